/* graph_private.h: the inside of graphs, for the files of the core that build and read them.
 *
 * One lock guards all graphs, nodes, user objects and captures. Their handles end only under it, so
 * a look-up needs no reference. Everything here is called with the lock held. */
#ifndef LS_GRAPH_PRIVATE_H
#define LS_GRAPH_PRIVATE_H

#include "runtime/core/graph.h"
#include "runtime/core/list.h"

#include <string.h>

struct ls_graph {
    struct ls_object object;
    struct ls_list nodes;        /* in order of age */
    struct ls_list user_objects; /* of user_object.c's records */
    struct ls_list conditions;   /* references */
    struct ls_graph *parent;     /* that has the node which owns it, if any */
    bool is_clone;
    bool is_lent;       /* a capture made it, and has not ended */
    size_t executables; /* that were made from it and still exist */
};

struct ls_node {
    struct ls_object object;
    struct ls_graph *graph;
    struct ls_work *work;
    struct ls_list children; /* the handles of its child graph, or of its bodies */
    struct ls_list dependencies, dependents;
    struct ls_list edges; /* one for each of the dependencies; see ls_edge_item */
    struct ls_kernel_attributes attributes;
    ls_handle lineage; /* the node that it is a clone of, at however many removes; or itself */
    size_t scratch;    /* for one pass over the graph */

    void **arguments;
    size_t arguments_bytes;
};

/* An edge fits in the place of a pointer, so the items of a list can be an array of edges. */
static inline void *
ls_edge_item(struct ls_handles nodes, size_t index)
{
    void *item = NULL;
    _Static_assert(sizeof item == sizeof *nodes.edges, "an edge is as large as a pointer");
    if (nodes.edges)
        memcpy(&item, &nodes.edges[index], sizeof item);
    return item;
}

bool ls_graphs_lock(void);
void ls_graphs_unlock(const bool *unused);

/* Holds the lock until the end of the enclosing block. A thread may take it again. */
#define LS_LOCK_GRAPHS                                                                             \
    const bool graphs_held __attribute__((cleanup(ls_graphs_unlock), unused)) = ls_graphs_lock()

/* Calls a function of the program as soon as this thread has let go of the lock. It takes `call`,
 * which came from malloc. */
struct ls_deferred_call {
    struct ls_host_call call;
    struct ls_deferred_call *next;
};
void ls_graphs_defer(struct ls_deferred_call *call);

/* Stores the handle's object, with no reference, in the pointer at `variable`. */
ls_status ls_graphs_find(ls_handle handle, const struct ls_class *type, void *variable);

ls_status ls_graph_find(ls_handle handle, struct ls_graph **graph);
ls_status ls_node_find(ls_handle handle, struct ls_node **node);
ls_status ls_node_find_in(const struct ls_graph *graph, ls_handle handle, struct ls_node **node);

struct ls_graph *ls_node_child_at(const struct ls_node *node, size_t index);

/* Kinds of work, a bit each. Bound work has state that a second copy of its graph could not share.
 */
enum {
    LS_MEMORY_WORK = 1 << LS_WORK_ALLOCATE | 1 << LS_WORK_FREE,
    LS_CONDITIONAL_WORK = 1 << LS_WORK_CONDITIONAL,
    LS_BOUND_WORK = LS_MEMORY_WORK | LS_CONDITIONAL_WORK,
};

/* Fails with LS_NOT_SUPPORTED if the graph, or one that it has taken, has work of those kinds. */
ls_status ls_graph_check_lacks(const struct ls_graph *graph, unsigned kinds, const char *action);
ls_status ls_graph_check_shrinkable(const struct ls_graph *graph);

/* From graph_edge.c. An edge is an item as above. */
ls_status ls_nodes_link(struct ls_node *from, struct ls_node *to, void *edge);
void ls_node_unlink_all(struct ls_node *node);
void *ls_edge_between(const struct ls_node *from, const struct ls_node *to);

/* Lists the nodes so that each comes after its dependencies. A cycle is LS_INVALID_VALUE. */
ls_status ls_graph_sort(const struct ls_graph *graph, struct ls_list *order);

/* From user_object.c. */
ls_status ls_graph_copy_user_objects(struct ls_graph *to, const struct ls_graph *from);
void ls_graph_drop_user_objects(struct ls_graph *graph);

/* Appends references that delay the destructors of the graph's user objects. */
ls_status ls_graph_hold_user_objects(const struct ls_graph *graph, struct ls_list *held);

#endif

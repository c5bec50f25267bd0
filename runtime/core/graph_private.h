/* graph_private.h: the inside of graphs, for the files of the core that build and read them.
 *
 * One lock guards all graphs, nodes, user objects and captures. Their handles end only under it, so
 * a look-up needs no reference. Everything here is called with the lock held. */
#ifndef LS_GRAPH_PRIVATE_H
#define LS_GRAPH_PRIVATE_H

#include "runtime/core/graph.h"
#include "runtime/core/list.h"

struct ls_graph {
    struct ls_object object;
    struct ls_list nodes;        /* in order of age */
    struct ls_list user_objects; /* of user_object.c's records */
    bool is_clone, is_child;
    size_t executables; /* that were made from it and still exist */
};

struct ls_node {
    struct ls_object object;
    struct ls_graph *graph;
    struct ls_work *work;
    struct ls_graph *child;
    struct ls_list dependencies, dependents;
    struct ls_kernel_attributes attributes;
    ls_handle lineage; /* the node that it is a clone of, at however many removes; or itself */
    size_t scratch;    /* for one pass over the graph */

    void **arguments;
    size_t arguments_bytes;
};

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

ls_status ls_graph_add_node(struct ls_graph *graph, struct ls_handles dependencies,
                            struct ls_work *work, struct ls_node **node);

/* Lists the nodes so that each comes after its dependencies. A cycle is LS_INVALID_VALUE. */
ls_status ls_graph_sort(const struct ls_graph *graph, struct ls_list *order);

bool ls_graph_has_memory_nodes(const struct ls_graph *graph);

/* From user_object.c. */
ls_status ls_graph_copy_user_objects(struct ls_graph *to, const struct ls_graph *from);
void ls_graph_drop_user_objects(struct ls_graph *graph);

/* Appends references that delay the destructors of the graph's user objects. */
ls_status ls_graph_hold_user_objects(const struct ls_graph *graph, struct ls_list *held);

#endif

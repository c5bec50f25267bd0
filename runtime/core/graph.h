/* graph.h: graphs of work, as a program builds and inspects them.
 *
 * A handle that names no graph or node is LS_INVALID_VALUE. A call that fails changes nothing. */
#ifndef LS_GRAPH_H
#define LS_GRAPH_H

#include "runtime/core/work.h"

/* Lets a kernel start before the one that it depends on has ended. Here it is only checked and
 * kept, and the kernel waits all the same. Zero is an ordinary edge. */
struct ls_edge {
    uint8_t from_port, to_port, type, reserved[5];
};

/* Nodes, and the edges that lead from them. With NULL, those are ordinary. */
struct ls_handles {
    const ls_handle *items;
    size_t count;
    const struct ls_edge *edges;
};

/* Of these, only `cooperative` has an effect. The others are kept to be reported. */
struct ls_kernel_attributes {
    int cooperative, priority;
    struct ls_cache_window {
        void *base;
        size_t bytes;
        float hit_ratio;
        int on_hit, on_miss;
    } window;
    uint32_t others[8]; /* the front end's own */
};

ls_status ls_graph_create(ls_handle *handle);
ls_status ls_graph_destroy(ls_handle handle);
ls_status ls_graph_clone(ls_handle original, ls_handle *handle);

ls_status ls_graph_add(ls_handle graph, struct ls_handles dependencies, struct ls_work *work,
                       ls_handle *handle);
ls_status ls_node_destroy(ls_handle handle);

/* Each edge goes from a node of `from` to the one at the same place in `to`. Edges that are
 * removed without their data may have any. */
ls_status ls_graph_connect(ls_handle graph, struct ls_handles from, const ls_handle *to);
ls_status ls_graph_disconnect(ls_handle graph, struct ls_handles from, const ls_handle *to);

/* With no array, these give the count. Otherwise `*count` is the array's size and becomes the
 * number of results; the rest of the array is zeroed. `edges` may be NULL if all are ordinary. */
ls_status ls_graph_nodes(ls_handle graph, ls_handle *nodes, size_t *count);
ls_status ls_graph_sorted_nodes(ls_handle graph, ls_handle *nodes, size_t *count);
ls_status ls_graph_roots(ls_handle graph, ls_handle *nodes, size_t *count);
ls_status ls_graph_edges(ls_handle graph, ls_handle *from, ls_handle *to, struct ls_edge *edges,
                         size_t *count);
ls_status ls_node_dependencies(ls_handle node, ls_handle *nodes, struct ls_edge *edges,
                               size_t *count);
ls_status ls_node_dependents(ls_handle node, ls_handle *nodes, struct ls_edge *edges,
                             size_t *count);

ls_status ls_node_find_in_clone(ls_handle original, ls_handle clone, ls_handle *handle);

ls_status ls_node_kind(ls_handle node, enum ls_work_kind *kind);

/* Fails if the work is of another kind. The reference is the caller's. */
ls_status ls_node_get_work(ls_handle node, enum ls_work_kind kind, struct ls_work **work);
ls_status ls_node_set_work(ls_handle node, struct ls_work *work);

/* The node's own graph, in which changes count. */
ls_status ls_node_child(ls_handle node, ls_handle *graph);

/* The bodies of a conditional node. The array belongs to the node. */
ls_status ls_node_bodies(ls_handle node, const ls_handle **graphs);

/* Pointers to copies of a kernel's arguments. They belong to the node, and stay valid when its work
 * is replaced: programs change one of them and hand them all back, again and again. */
ls_status ls_node_arguments(ls_handle node, void ***arguments);

ls_status ls_node_get_attributes(ls_handle node, struct ls_kernel_attributes *attributes);
ls_status ls_node_set_attributes(ls_handle node, const struct ls_kernel_attributes *attributes);

/* Writes the graph in Graphviz's DOT language. The flags, which all vendors share, say what to
 * show. */
ls_status ls_graph_write_dot(ls_handle graph, const char *path, unsigned flags);

#endif

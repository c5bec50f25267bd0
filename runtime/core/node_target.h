/* node_target.h: where the parameters of a node go. Every API has three calls for each type of
 * node: one adds it, one changes it, and one changes it in an executable graph. They share the
 * making of its work, and differ in their target. */
#ifndef LS_NODE_TARGET_H
#define LS_NODE_TARGET_H

#include "runtime/core/external.h"
#include "runtime/core/front_end.h"
#include "runtime/core/graph.h"

struct ls_node_target {
    enum { LS_NEW_NODE, LS_OLD_NODE, LS_EXECUTABLE_NODE } kind;
    ls_handle owner; /* the graph or the executable */
    ls_handle node;
    struct ls_handles dependencies;
    ls_handle *result;
};

/* These take handles, and arrays of them, in any API's types. */

static inline struct ls_handles
ls_nodes(const void *nodes, size_t count)
{
    return (struct ls_handles){.items = nodes, .count = count};
}

static inline struct ls_node_target
ls_new_node(void *result, const void *graph, const void *dependencies, size_t count)
{
    return (struct ls_node_target){LS_NEW_NODE, ls_handle_of(graph), 0,
                                   ls_nodes(dependencies, count), result};
}

static inline struct ls_node_target
ls_old_node(const void *node)
{
    return (struct ls_node_target){.kind = LS_OLD_NODE, .node = ls_handle_of(node)};
}

static inline struct ls_node_target
ls_executable_node(const void *executable, const void *node)
{
    return (struct ls_node_target){
        .kind = LS_EXECUTABLE_NODE, .owner = ls_handle_of(executable), .node = ls_handle_of(node)};
}

ls_status ls_put_work(struct ls_node_target target, struct ls_work *work);

/* The types whose parameters are the same in every API. */
ls_status ls_put_empty(struct ls_node_target target);
ls_status ls_put_child(struct ls_node_target target, ls_handle graph, bool take);
ls_status ls_put_host_call(struct ls_node_target target, struct ls_host_call call);
ls_status ls_put_event(struct ls_node_target target, enum ls_work_kind kind, ls_handle event);
ls_status ls_put_semaphores(struct ls_node_target target, enum ls_work_kind kind,
                            struct ls_semaphore_batch batch);
ls_status ls_put_free(struct ls_node_target target, void *address);

/* Stores the node's event in the handle at `event`. */
ls_status ls_node_event(ls_handle node, enum ls_work_kind kind, void *event);

/* Stores the address that the node frees in the pointer at `address`. */
ls_status ls_node_freed_address(ls_handle node, void *address);

/* For the types that only a new node can have. */
ls_status ls_node_target_check_new(struct ls_node_target target);

#endif

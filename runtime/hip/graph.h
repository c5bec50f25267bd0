/* graph.h: where the parameters of a node go. HIP has three calls for each type of node: one adds
 * it, one changes it, and one changes it in an executable graph. They share the making of its work,
 * and differ in their target. */
#ifndef LS_HIP_GRAPH_H
#define LS_HIP_GRAPH_H

#include "runtime/core/graph.h"
#include "runtime/hip/hip.h"

struct ls_hip_target {
    enum { LS_HIP_NEW_NODE, LS_HIP_NODE, LS_HIP_EXECUTABLE_NODE } kind;
    ls_handle owner; /* the graph or the executable */
    ls_handle node;
    struct ls_handles dependencies;
    hipGraphNode_t *result;
};

static inline struct ls_handles
ls_hip_nodes(const hipGraphNode_t *nodes, size_t count)
{
    return (struct ls_handles){(const ls_handle *)nodes, count};
}

static inline struct ls_hip_target
ls_hip_new_node(hipGraphNode_t *result, hipGraph_t graph, const hipGraphNode_t *dependencies,
                size_t count)
{
    return (struct ls_hip_target){LS_HIP_NEW_NODE, ls_handle_of(graph), 0,
                                  ls_hip_nodes(dependencies, count), result};
}

static inline struct ls_hip_target
ls_hip_node(hipGraphNode_t node)
{
    return (struct ls_hip_target){.kind = LS_HIP_NODE, .node = ls_handle_of(node)};
}

static inline struct ls_hip_target
ls_hip_executable_node(hipGraphExec_t executable, hipGraphNode_t node)
{
    return (struct ls_hip_target){.kind = LS_HIP_EXECUTABLE_NODE,
                                  .owner = ls_handle_of(executable),
                                  .node = ls_handle_of(node)};
}

ls_status ls_hip_put_work(struct ls_hip_target target, struct ls_work *work);

ls_status ls_hip_put_kernel(struct ls_hip_target target, const hipKernelNodeParams *params);
ls_status ls_hip_put_copy(struct ls_hip_target target, const hipMemcpy3DParms *params);
ls_status ls_hip_put_fill(struct ls_hip_target target, const hipMemsetParams *params);
ls_status ls_hip_put_allocation(struct ls_hip_target target, hipMemAllocNodeParams *params);
ls_status ls_hip_put_free(struct ls_hip_target target, void *pointer);
ls_status ls_hip_put_signals(struct ls_hip_target target,
                             const hipExternalSemaphoreSignalNodeParams *params);
ls_status ls_hip_put_waits(struct ls_hip_target target,
                           const hipExternalSemaphoreWaitNodeParams *params);

#endif

/* graph_node.c: the calls for a node of any type, and the types that need few words. */
#include "runtime/hip/graph.h"

/* Empty nodes and child graphs. */

ls_status
ls_hipGraphAddEmptyNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *dependencies,
                        size_t count)
{
    return ls_put_empty(ls_new_node(node, graph, dependencies, count));
}

ls_status
ls_hipGraphAddChildGraphNode(hipGraphNode_t *node, hipGraph_t graph,
                             const hipGraphNode_t *dependencies, size_t count, hipGraph_t child)
{
    return ls_put_child(ls_new_node(node, graph, dependencies, count), ls_handle_of(child), false);
}

ls_status
ls_hipGraphExecChildGraphNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                       hipGraph_t child)
{
    return ls_put_child(ls_executable_node(executable, node), ls_handle_of(child), false);
}

ls_status
ls_hipGraphChildGraphNodeGetGraph(hipGraphNode_t node, hipGraph_t *graph)
{
    LS_RETURN_HANDLE(graph, handle, ls_node_child(ls_handle_of(node), &handle));
}

/* Host functions. */

static ls_status
put_host(struct ls_node_target target, const hipHostNodeParams *params)
{
    LS_REQUIRE(params);
    return ls_put_host_call(target, (struct ls_host_call){params->fn, params->userData});
}

ls_status
ls_hipGraphAddHostNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *dependencies,
                       size_t count, const hipHostNodeParams *params)
{
    return put_host(ls_new_node(node, graph, dependencies, count), params);
}

ls_status
ls_hipGraphHostNodeSetParams(hipGraphNode_t node, const hipHostNodeParams *params)
{
    return put_host(ls_old_node(node), params);
}

ls_status
ls_hipGraphExecHostNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                 const hipHostNodeParams *params)
{
    return put_host(ls_executable_node(executable, node), params);
}

ls_status
ls_hipGraphHostNodeGetParams(hipGraphNode_t node, hipHostNodeParams *params)
{
    LS_REQUIRE(params);
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_node_get_work(ls_handle_of(node), LS_WORK_HOST, &work));
    *params = (hipHostNodeParams){work->command.host.function, work->command.host.data};
    return LS_OK;
}

/* Events. */

ls_status
ls_hipGraphAddEventRecordNode(hipGraphNode_t *node, hipGraph_t graph,
                              const hipGraphNode_t *dependencies, size_t count, hipEvent_t event)
{
    return ls_put_event(ls_new_node(node, graph, dependencies, count), LS_WORK_EVENT_RECORD,
                        ls_handle_of(event));
}

ls_status
ls_hipGraphEventRecordNodeSetEvent(hipGraphNode_t node, hipEvent_t event)
{
    return ls_put_event(ls_old_node(node), LS_WORK_EVENT_RECORD, ls_handle_of(event));
}

ls_status
ls_hipGraphExecEventRecordNodeSetEvent(hipGraphExec_t executable, hipGraphNode_t node,
                                       hipEvent_t event)
{
    return ls_put_event(ls_executable_node(executable, node), LS_WORK_EVENT_RECORD,
                        ls_handle_of(event));
}

ls_status
ls_hipGraphEventRecordNodeGetEvent(hipGraphNode_t node, hipEvent_t *event)
{
    return ls_node_event(ls_handle_of(node), LS_WORK_EVENT_RECORD, event);
}

ls_status
ls_hipGraphAddEventWaitNode(hipGraphNode_t *node, hipGraph_t graph,
                            const hipGraphNode_t *dependencies, size_t count, hipEvent_t event)
{
    return ls_put_event(ls_new_node(node, graph, dependencies, count), LS_WORK_EVENT_WAIT,
                        ls_handle_of(event));
}

ls_status
ls_hipGraphEventWaitNodeSetEvent(hipGraphNode_t node, hipEvent_t event)
{
    return ls_put_event(ls_old_node(node), LS_WORK_EVENT_WAIT, ls_handle_of(event));
}

ls_status
ls_hipGraphExecEventWaitNodeSetEvent(hipGraphExec_t executable, hipGraphNode_t node,
                                     hipEvent_t event)
{
    return ls_put_event(ls_executable_node(executable, node), LS_WORK_EVENT_WAIT,
                        ls_handle_of(event));
}

ls_status
ls_hipGraphEventWaitNodeGetEvent(hipGraphNode_t node, hipEvent_t *event)
{
    return ls_node_event(ls_handle_of(node), LS_WORK_EVENT_WAIT, event);
}

/* Any type. */

static ls_status
put_any(struct ls_node_target target, hipGraphNodeParams *params)
{
    LS_REQUIRE(params);
    switch (params->type) {
    case hipGraphNodeTypeKernel:
        return ls_hip_put_kernel(target, &params->kernel);
    case hipGraphNodeTypeMemcpy:
        return ls_hip_put_copy(target, &params->memcpy.copyParams);
    case hipGraphNodeTypeMemset:
        return ls_hip_put_fill(target, &params->memset);
    case hipGraphNodeTypeHost:
        return put_host(target, &params->host);
    case hipGraphNodeTypeGraph:
        return ls_put_child(target, ls_handle_of(params->graph.graph), false);
    case hipGraphNodeTypeEmpty:
        return ls_put_empty(target);
    case hipGraphNodeTypeWaitEvent:
        return ls_put_event(target, LS_WORK_EVENT_WAIT, ls_handle_of(params->eventWait.event));
    case hipGraphNodeTypeEventRecord:
        return ls_put_event(target, LS_WORK_EVENT_RECORD, ls_handle_of(params->eventRecord.event));
    case hipGraphNodeTypeExtSemaphoreSignal:
        return ls_hip_put_signals(target, &params->extSemSignal);
    case hipGraphNodeTypeExtSemaphoreWait:
        return ls_hip_put_waits(target, &params->extSemWait);
    case hipGraphNodeTypeMemAlloc:
        return ls_hip_put_allocation(target, &params->alloc);
    case hipGraphNodeTypeMemFree:
        return ls_hip_put_free(target, params->free.dptr);
    default:
        return ls_fail(LS_INVALID_VALUE, "%d is no type of node", (int)params->type);
    }
}

ls_status
ls_hipGraphAddNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *dependencies,
                   size_t count, hipGraphNodeParams *params)
{
    return put_any(ls_new_node(node, graph, dependencies, count), params);
}

ls_status
ls_hipGraphNodeSetParams(hipGraphNode_t node, hipGraphNodeParams *params)
{
    return put_any(ls_old_node(node), params);
}

ls_status
ls_hipGraphExecNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                             hipGraphNodeParams *params)
{
    return put_any(ls_executable_node(executable, node), params);
}

ls_status
ls_hipGraphNodeGetType(hipGraphNode_t node, hipGraphNodeType *type)
{
    static const hipGraphNodeType type_of[] = {
        [LS_WORK_KERNEL] = hipGraphNodeTypeKernel,
        [LS_WORK_COPY] = hipGraphNodeTypeMemcpy,
        [LS_WORK_FILL] = hipGraphNodeTypeMemset,
        [LS_WORK_HOST] = hipGraphNodeTypeHost,
        [LS_WORK_CHILD] = hipGraphNodeTypeGraph,
        [LS_WORK_EMPTY] = hipGraphNodeTypeEmpty,
        [LS_WORK_EVENT_WAIT] = hipGraphNodeTypeWaitEvent,
        [LS_WORK_EVENT_RECORD] = hipGraphNodeTypeEventRecord,
        [LS_WORK_SEMAPHORE_SIGNAL] = hipGraphNodeTypeExtSemaphoreSignal,
        [LS_WORK_SEMAPHORE_WAIT] = hipGraphNodeTypeExtSemaphoreWait,
        [LS_WORK_ALLOCATE] = hipGraphNodeTypeMemAlloc,
        [LS_WORK_FREE] = hipGraphNodeTypeMemFree,
        /* HIP has no types for these. */
        [LS_WORK_CONDITIONAL] = hipGraphNodeTypeEmpty,
        [LS_WORK_ACTION] = hipGraphNodeTypeEmpty,
    };
    LS_REQUIRE(type);
    enum ls_work_kind kind;
    LS_TRY(ls_node_kind(ls_handle_of(node), &kind));
    *type = type_of[kind];
    return LS_OK;
}

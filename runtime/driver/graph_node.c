/* graph_node.c: the calls for a node of any type, and the types that need few words. */
#include "runtime/core/condition.h"
#include "runtime/driver/graph.h"
#include "runtime/driver/transfer.h"

static const enum ls_work_kind kind_of[] = {
    [CU_GRAPH_NODE_TYPE_KERNEL] = LS_WORK_KERNEL,
    [CU_GRAPH_NODE_TYPE_MEMCPY] = LS_WORK_COPY,
    [CU_GRAPH_NODE_TYPE_MEMSET] = LS_WORK_FILL,
    [CU_GRAPH_NODE_TYPE_HOST] = LS_WORK_HOST,
    [CU_GRAPH_NODE_TYPE_GRAPH] = LS_WORK_CHILD,
    [CU_GRAPH_NODE_TYPE_EMPTY] = LS_WORK_EMPTY,
    [CU_GRAPH_NODE_TYPE_WAIT_EVENT] = LS_WORK_EVENT_WAIT,
    [CU_GRAPH_NODE_TYPE_EVENT_RECORD] = LS_WORK_EVENT_RECORD,
    [CU_GRAPH_NODE_TYPE_EXT_SEMAS_SIGNAL] = LS_WORK_SEMAPHORE_SIGNAL,
    [CU_GRAPH_NODE_TYPE_EXT_SEMAS_WAIT] = LS_WORK_SEMAPHORE_WAIT,
    [CU_GRAPH_NODE_TYPE_MEM_ALLOC] = LS_WORK_ALLOCATE,
    [CU_GRAPH_NODE_TYPE_MEM_FREE] = LS_WORK_FREE,
    [CU_GRAPH_NODE_TYPE_BATCH_MEM_OP] = LS_WORK_ACTION,
    [CU_GRAPH_NODE_TYPE_CONDITIONAL] = LS_WORK_CONDITIONAL,
    [CU_GRAPH_NODE_TYPE_MEM_ATOMIC] = LS_WORK_ACTION,
    [CU_GRAPH_NODE_TYPE_MEM_ATOMIC_VALUE] = LS_WORK_ACTION,
    [CU_GRAPH_NODE_TYPE_MEM_TRANSFER] = LS_WORK_COPY,
    [CU_GRAPH_NODE_TYPE_MEM_WAIT_WRITE] = LS_WORK_ACTION,
};

/* MUSA's own types share their kinds of work with others, so they are the work's variant. */
static CUgraphNodeType
type_of(const struct ls_work *work)
{
    if (work->variant >= CU_GRAPH_NODE_TYPE_MEM_ATOMIC && work->variant < LS_COUNT_OF(kind_of))
        return work->variant;
    if (ls_cu_atomic_of(&work->command, &(CUDA_MEM_ATOMIC_NODE_PARAMS){0}))
        return CU_GRAPH_NODE_TYPE_MEM_ATOMIC;
    if (ls_cu_atomic_value_of(&work->command, &(CUDA_MEM_ATOMIC_VALUE_NODE_PARAMS){0}))
        return CU_GRAPH_NODE_TYPE_MEM_ATOMIC_VALUE;
    CUgraphNodeType type = 0;
    while (kind_of[type] != work->kind)
        type++;
    return type;
}

ls_status
ls_cu_work(CUgraphNodeType type, const void *parameters, size_t bytes, CUcontext context,
           struct ls_work **work)
{
    LS_REQUIRE(parameters);
    LS_SCOPED struct ls_context *owner = NULL;
    LS_TRY(ls_cu_context(context, &owner));
    LS_TRY(ls_work_create_on(owner->device, kind_of[type], parameters, bytes, work));
    (*work)->variant = type >= CU_GRAPH_NODE_TYPE_MEM_ATOMIC ? type : 0;
    return LS_OK;
}

ls_status
ls_cu_node_work(CUgraphNode node, CUgraphNodeType type, struct ls_work **work)
{
    LS_TRY(ls_node_get_work(ls_handle_of(node), kind_of[type], work));
    if (type_of(*work) != type)
        return ls_fail(LS_INVALID_VALUE, "the node is of type %d, not %d", type_of(*work), type);
    return LS_OK;
}

ls_status
ls_cu_put_work(struct ls_node_target target, struct ls_work *work)
{
    LS_SCOPED struct ls_work *old = NULL;
    if (target.kind != LS_NEW_NODE)
        LS_TRY(ls_cu_node_work((CUgraphNode)target.node, type_of(work), &old));
    return ls_put_work(target, work);
}

ls_status
ls_cuGraphNodeGetType(CUgraphNode node, CUgraphNodeType *type)
{
    LS_REQUIRE(type);
    enum ls_work_kind kind;
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_node_kind(ls_handle_of(node), &kind));
    LS_TRY(ls_node_get_work(ls_handle_of(node), kind, &work));
    *type = type_of(work);
    return LS_OK;
}

/* Empty nodes and child graphs. */

ls_status
ls_cuGraphAddEmptyNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                       size_t count)
{
    return ls_put_empty(ls_new_node(node, graph, dependencies, count));
}

static ls_status
put_child(struct ls_node_target target, CUDA_CHILD_GRAPH_NODE_PARAMS child)
{
    LS_TRY(
        ls_check_choice(child.ownership, CU_GRAPH_CHILD_GRAPH_OWNERSHIP_MOVE, "kind of ownership"));
    return ls_put_child(target, ls_handle_of(child.graph), child.ownership);
}

ls_status
ls_cuGraphAddChildGraphNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                            size_t count, CUgraph child)
{
    return put_child(ls_new_node(node, graph, dependencies, count),
                     (CUDA_CHILD_GRAPH_NODE_PARAMS){.graph = child});
}

ls_status
ls_cuGraphExecChildGraphNodeSetParams(CUgraphExec executable, CUgraphNode node, CUgraph child)
{
    return put_child(ls_executable_node(executable, node),
                     (CUDA_CHILD_GRAPH_NODE_PARAMS){.graph = child});
}

ls_status
ls_cuGraphChildGraphNodeGetGraph(CUgraphNode node, CUgraph *graph)
{
    LS_RETURN_HANDLE(graph, handle, ls_node_child(ls_handle_of(node), &handle));
}

/* Host functions. */

static ls_status
put_host(struct ls_node_target target, const CUDA_HOST_NODE_PARAMS *parameters)
{
    LS_REQUIRE(parameters);
    return ls_put_host_call(target, (struct ls_host_call){parameters->fn, parameters->userData});
}

LS_CU_NODE_CALLS(ls_cuGraphAddHostNode, ls_cuGraphHostNodeSetParams,
                 ls_cuGraphExecHostNodeSetParams, const CUDA_HOST_NODE_PARAMS *, put_host)

ls_status
ls_cuGraphHostNodeGetParams(CUgraphNode node, CUDA_HOST_NODE_PARAMS *parameters)
{
    LS_REQUIRE(parameters);
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_cu_node_work(node, CU_GRAPH_NODE_TYPE_HOST, &work));
    *parameters = (CUDA_HOST_NODE_PARAMS){work->command.host.function, work->command.host.data};
    return LS_OK;
}

/* Events. */

static ls_status
put_record(struct ls_node_target target, CUevent event)
{
    return ls_put_event(target, LS_WORK_EVENT_RECORD, ls_handle_of(event));
}

static ls_status
put_wait(struct ls_node_target target, CUevent event)
{
    return ls_put_event(target, LS_WORK_EVENT_WAIT, ls_handle_of(event));
}

LS_CU_NODE_CALLS(ls_cuGraphAddEventRecordNode, ls_cuGraphEventRecordNodeSetEvent,
                 ls_cuGraphExecEventRecordNodeSetEvent, CUevent, put_record)
LS_CU_NODE_CALLS(ls_cuGraphAddEventWaitNode, ls_cuGraphEventWaitNodeSetEvent,
                 ls_cuGraphExecEventWaitNodeSetEvent, CUevent, put_wait)

ls_status
ls_cuGraphEventRecordNodeGetEvent(CUgraphNode node, CUevent *event)
{
    return ls_node_event(ls_handle_of(node), LS_WORK_EVENT_RECORD, event);
}

ls_status
ls_cuGraphEventWaitNodeGetEvent(CUgraphNode node, CUevent *event)
{
    return ls_node_event(ls_handle_of(node), LS_WORK_EVENT_WAIT, event);
}

/* Conditional nodes. */

ls_status
ls_cuGraphConditionalHandleCreate(CUgraphConditionalHandle *handle, CUgraph graph,
                                  CUcontext context, unsigned int first_value, unsigned int flags)
{
    LS_REQUIRE(handle);
    LS_TRY(ls_check_flags(flags, CU_GRAPH_COND_ASSIGN_DEFAULT));
    LS_SCOPED struct ls_context *owner = NULL;
    LS_TRY(ls_cu_context(context, &owner));
    return ls_condition_create(ls_handle_of(graph), owner->device, flags, first_value, handle);
}

static ls_status
put_conditional(struct ls_node_target target, CUDA_CONDITIONAL_NODE_PARAMS *parameters)
{
    _Static_assert((int)CU_GRAPH_COND_TYPE_SWITCH == LS_CHOICE_SWITCH, "types need no conversion");
    LS_TRY(ls_node_target_check_new(target));
    LS_REQUIRE(target.result);
    LS_SCOPED struct ls_work *work = NULL;
    struct ls_choice choice = {(int)parameters->type, parameters->size};
    LS_TRY(ls_work_of_choice(target.owner, parameters->handle, choice, &work));
    LS_TRY(ls_put_work(target, work));
    return ls_node_bodies(*target.result, (const ls_handle **)&parameters->phGraph_out);
}

/* Any type. */

static ls_status
put_musa(struct ls_node_target target, const CUgraphNodeParams *any)
{
    switch (ls_cu_is_musa() ? any->type : 0) {
    case CU_GRAPH_NODE_TYPE_MEM_ATOMIC:
        return ls_cu_put_atomic(target, &any->memAtomic, NULL);
    case CU_GRAPH_NODE_TYPE_MEM_ATOMIC_VALUE:
        return ls_cu_put_atomic_value(target, &any->memAtomicValue, NULL);
    case CU_GRAPH_NODE_TYPE_MEM_TRANSFER:
        return ls_cu_put_transfer(target, &any->memTransfer, NULL);
    case CU_GRAPH_NODE_TYPE_MEM_WAIT_WRITE:
        return ls_cu_put_wait_write(target, &any->memWaitWrite, NULL);
    default:
        return ls_fail(LS_INVALID_VALUE, "%d is no type of node", (int)any->type);
    }
}

static ls_status
put_any(struct ls_node_target target, CUgraphNodeParams *any)
{
    LS_REQUIRE(any);
    if (any->reserved0[0] || any->reserved0[1] || any->reserved0[2] || any->reserved2)
        return ls_fail(LS_INVALID_VALUE, "the reserved members must be zero");
    switch (any->type) {
    case CU_GRAPH_NODE_TYPE_KERNEL:
        return ls_cu_put_kernel(target, &any->kernel);
    case CU_GRAPH_NODE_TYPE_MEMCPY:
        LS_TRY(ls_check_flags((unsigned)any->memcpy.flags, 0));
        return ls_cu_put_copy(target, &any->memcpy.copyParams, any->memcpy.copyCtx);
    case CU_GRAPH_NODE_TYPE_MEMSET:
        return ls_cu_put_fill(target, (const void *)&any->memset, any->memset.ctx);
    case CU_GRAPH_NODE_TYPE_HOST:
        return put_host(target, &any->host);
    case CU_GRAPH_NODE_TYPE_GRAPH:
        return put_child(target, any->graph);
    case CU_GRAPH_NODE_TYPE_EMPTY:
        return ls_put_empty(target);
    case CU_GRAPH_NODE_TYPE_WAIT_EVENT:
        return put_wait(target, any->eventWait.event);
    case CU_GRAPH_NODE_TYPE_EVENT_RECORD:
        return put_record(target, any->eventRecord.event);
    case CU_GRAPH_NODE_TYPE_EXT_SEMAS_SIGNAL:
        return ls_cu_put_signals(target, &any->extSemSignal);
    case CU_GRAPH_NODE_TYPE_EXT_SEMAS_WAIT:
        return ls_cu_put_waits(target, &any->extSemWait);
    case CU_GRAPH_NODE_TYPE_MEM_ALLOC:
        return ls_cu_put_allocation(target, &any->alloc);
    case CU_GRAPH_NODE_TYPE_MEM_FREE:
        return ls_cu_put_free(target, any->free.dptr);
    case CU_GRAPH_NODE_TYPE_BATCH_MEM_OP:
        return ls_cu_put_batch(target, &any->memOp);
    case CU_GRAPH_NODE_TYPE_CONDITIONAL:
        return put_conditional(target, &any->conditional);
    default:
        return put_musa(target, any);
    }
}

LS_CU_NODE_CALLS(ls_cuGraphAddNode, ls_cuGraphNodeSetParams, ls_cuGraphExecNodeSetParams,
                 CUgraphNodeParams *, put_any)

ls_status
ls_cuGraphAddNode_v2(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                     const CUgraphEdgeData *edges, size_t count, CUgraphNodeParams *parameters)
{
    struct ls_node_target target = ls_new_node(node, graph, dependencies, count);
    target.dependencies = ls_cu_nodes(dependencies, edges, count);
    return put_any(target, parameters);
}

/* graph_copy.c: the nodes that copy and fill, and MUSA's that transfer and add. */
#include "runtime/driver/graph.h"
#include "runtime/driver/transfer.h"

#include <string.h>

static ls_status
put_unless_empty(struct ls_node_target target, struct ls_work *work)
{
    if (work->command.kind == LS_COMMAND_NOTHING)
        return ls_fail(LS_INVALID_VALUE, "a node cannot work on no bytes");
    return ls_cu_put_work(target, work);
}

/* Copies. */

ls_status
ls_cu_put_copy(struct ls_node_target target, const CUDA_MEMCPY3D *parameters, CUcontext context)
{
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_cu_work(CU_GRAPH_NODE_TYPE_MEMCPY, parameters, sizeof *parameters, context, &work));
    LS_TRY(ls_cu_copy_command(work->device, parameters, &work->command));
    return put_unless_empty(target, work);
}

LS_CU_NODE_CALLS_IN_CONTEXT(ls_cuGraphAddMemcpyNode, ls_cuGraphMemcpyNodeSetParams,
                            ls_cuGraphExecMemcpyNodeSetParams, const CUDA_MEMCPY3D *,
                            ls_cu_put_copy)

static CUmemorytype
type_of_side(enum ls_memory_kind kind)
{
    return kind == LS_MEMORY_DEVICE || kind == LS_MEMORY_MANAGED ? CU_MEMORYTYPE_DEVICE
                                                                 : CU_MEMORYTYPE_HOST;
}

static size_t
rows_of(struct ls_place place, struct ls_extent extent)
{
    return place.pitch && extent.depth > 1 ? place.slice / place.pitch : extent.height;
}

/* Of a captured copy only the command is left, in which an array is memory like any other. */
static CUDA_MEMCPY3D
describe_copy(const struct ls_copy *copy)
{
    return (CUDA_MEMCPY3D){
        .srcMemoryType = type_of_side(copy->from_kind),
        .srcHost = copy->from.address,
        .srcDevice = (CUdeviceptr)copy->from.address,
        .srcPitch = ls_max(copy->from.pitch, copy->extent.width),
        .srcHeight = rows_of(copy->from, copy->extent),
        .dstMemoryType = type_of_side(copy->to_kind),
        .dstHost = copy->to.address,
        .dstDevice = (CUdeviceptr)copy->to.address,
        .dstPitch = ls_max(copy->to.pitch, copy->extent.width),
        .dstHeight = rows_of(copy->to, copy->extent),
        .WidthInBytes = copy->extent.width,
        .Height = copy->extent.height,
        .Depth = copy->extent.depth,
    };
}

ls_status
ls_cuGraphMemcpyNodeGetParams(CUgraphNode node, CUDA_MEMCPY3D *parameters)
{
    LS_REQUIRE(parameters);
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_cu_node_work(node, CU_GRAPH_NODE_TYPE_MEMCPY, &work));
    if (work->description_bytes == sizeof *parameters)
        memcpy(parameters, work->description, sizeof *parameters);
    else
        *parameters = describe_copy(&work->command.copy);
    return LS_OK;
}

/* Fills. */

ls_status
ls_cu_put_fill(struct ls_node_target target, const CUDA_MEMSET_NODE_PARAMS *parameters,
               CUcontext context)
{
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_cu_work(CU_GRAPH_NODE_TYPE_MEMSET, parameters, 0, context, &work));
    LS_TRY(ls_cu_fill_command(work->device, parameters, &work->command));
    return put_unless_empty(target, work);
}

LS_CU_NODE_CALLS_IN_CONTEXT(ls_cuGraphAddMemsetNode, ls_cuGraphMemsetNodeSetParams,
                            ls_cuGraphExecMemsetNodeSetParams, const CUDA_MEMSET_NODE_PARAMS *,
                            ls_cu_put_fill)

ls_status
ls_cuGraphMemsetNodeGetParams(CUgraphNode node, CUDA_MEMSET_NODE_PARAMS *parameters)
{
    LS_REQUIRE(parameters);
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_cu_node_work(node, CU_GRAPH_NODE_TYPE_MEMSET, &work));
    const struct ls_fill *fill = &work->command.fill;
    *parameters = (CUDA_MEMSET_NODE_PARAMS){(CUdeviceptr)fill->to.address,
                                            fill->to.pitch,
                                            fill->value,
                                            fill->element_bytes,
                                            fill->extent.width / fill->element_bytes,
                                            fill->extent.height};
    return LS_OK;
}

/* Transfers. */

ls_status
ls_cu_put_transfer(struct ls_node_target target, const CUDA_MEM_TRANSFER_NODE_PARAMS *parameters,
                   CUcontext context)
{
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_cu_work(CU_GRAPH_NODE_TYPE_MEM_TRANSFER, parameters, 0, context, &work));
    LS_TRY(ls_cu_transfer_command(work->device, parameters, &work->command));
    return put_unless_empty(target, work);
}

LS_CU_NODE_CALLS_IN_CONTEXT(ls_cuGraphAddMemTransferNode, ls_cuGraphMemTransferNodeSetParams,
                            ls_cuGraphExecMemTransferNodeSetParams,
                            const CUDA_MEM_TRANSFER_NODE_PARAMS *, ls_cu_put_transfer)

ls_status
ls_cuGraphMemTransferNodeGetParams(CUgraphNode node, CUDA_MEM_TRANSFER_NODE_PARAMS *parameters)
{
    LS_REQUIRE(parameters);
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_cu_node_work(node, CU_GRAPH_NODE_TYPE_MEM_TRANSFER, &work));
    const struct ls_copy *copy = &work->command.copy;
    *parameters = (CUDA_MEM_TRANSFER_NODE_PARAMS){
        (CUdeviceptr)copy->to.address, (CUdeviceptr)copy->from.address, copy->extent.width};
    return LS_OK;
}

/* Atomic additions. */

ls_status
ls_cu_put_atomic(struct ls_node_target target, const CUDA_MEM_ATOMIC_NODE_PARAMS *parameters,
                 CUcontext context)
{
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_cu_work(CU_GRAPH_NODE_TYPE_MEM_ATOMIC, parameters, 0, context, &work));
    LS_TRY(ls_cu_atomic_command(work->device, parameters, &work->command));
    return put_unless_empty(target, work);
}

LS_CU_NODE_CALLS_IN_CONTEXT(ls_cuGraphAddMemAtomicNode, ls_cuGraphMemAtomicNodeSetParams,
                            ls_cuGraphExecMemAtomicNodeSetParams,
                            const CUDA_MEM_ATOMIC_NODE_PARAMS *, ls_cu_put_atomic)

ls_status
ls_cuGraphMemAtomicNodeGetParams(CUgraphNode node, CUDA_MEM_ATOMIC_NODE_PARAMS *parameters)
{
    LS_REQUIRE(parameters);
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_cu_node_work(node, CU_GRAPH_NODE_TYPE_MEM_ATOMIC, &work));
    ls_cu_atomic_of(&work->command, parameters);
    return LS_OK;
}

ls_status
ls_cu_put_atomic_value(struct ls_node_target target,
                       const CUDA_MEM_ATOMIC_VALUE_NODE_PARAMS *parameters, CUcontext context)
{
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_cu_work(CU_GRAPH_NODE_TYPE_MEM_ATOMIC_VALUE, parameters, 0, context, &work));
    LS_TRY(ls_cu_atomic_value_command(work->device, parameters, &work->command));
    return ls_cu_put_work(target, work);
}

LS_CU_NODE_CALLS_IN_CONTEXT(ls_cuGraphAddMemAtomicValueNode, ls_cuGraphMemAtomicValueNodeSetParams,
                            ls_cuGraphExecMemAtomicValueNodeSetParams,
                            const CUDA_MEM_ATOMIC_VALUE_NODE_PARAMS *, ls_cu_put_atomic_value)

ls_status
ls_cuGraphMemAtomicValueNodeGetParams(CUgraphNode node,
                                      CUDA_MEM_ATOMIC_VALUE_NODE_PARAMS *parameters)
{
    LS_REQUIRE(parameters);
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_cu_node_work(node, CU_GRAPH_NODE_TYPE_MEM_ATOMIC_VALUE, &work));
    ls_cu_atomic_value_of(&work->command, parameters);
    return LS_OK;
}

/* graph_copy.c: copy nodes. One that was given as a struct reports that struct; any other reports
 * the boxes of its command. */
#include "runtime/core/box.h"
#include "runtime/hip/graph.h"
#include "runtime/hip/transfer.h"

_Static_assert(sizeof(hipMemcpy3DParms) != sizeof(HIP_MEMCPY3D),
               "the size of a description tells its type");

struct given {
    const void *description;
    size_t bytes;
    uint32_t variant;
};

/* The direction, which an executable graph cannot change. */
static uint32_t
variant_of(hipMemcpyKind kind)
{
    return (uint32_t)kind + 1;
}

static ls_status
put(struct ls_node_target target, const struct ls_hip_copy *copy, struct given given)
{
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_work_create(LS_WORK_COPY, given.description, given.bytes, &work));
    work->variant = given.variant;
    LS_TRY(ls_hip_copy_command(work->device, copy, &work->command));
    return ls_put_work(target, work);
}

/* Boxes. */

ls_status
ls_hip_put_copy(struct ls_node_target target, const hipMemcpy3DParms *params)
{
    struct ls_hip_copy copy;
    ls_status status = ls_hip_copy_3d(params, &copy);
    if (status != LS_OK)
        return target.kind == LS_EXECUTABLE_NODE ? LS_INVALID_VALUE : status;
    return put(target, &copy, (struct given){params, sizeof *params, variant_of(params->kind)});
}

ls_status
ls_hipGraphAddMemcpyNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *dependencies,
                         size_t count, const hipMemcpy3DParms *params)
{
    return ls_hip_put_copy(ls_new_node(node, graph, dependencies, count), params);
}

ls_status
ls_hipGraphMemcpyNodeSetParams(hipGraphNode_t node, const hipMemcpy3DParms *params)
{
    return ls_hip_put_copy(ls_old_node(node), params);
}

ls_status
ls_hipGraphExecMemcpyNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                   hipMemcpy3DParms *params)
{
    return ls_hip_put_copy(ls_executable_node(executable, node), params);
}

static ls_status
put_driver(struct ls_node_target target, const HIP_MEMCPY3D *params)
{
    struct ls_hip_copy copy;
    LS_TRY(ls_hip_copy_driver_3d(params, &copy));
    return put(target, &copy, (struct given){params, sizeof *params, 0});
}

ls_status
ls_hipDrvGraphAddMemcpyNode(hipGraphNode_t *node, hipGraph_t graph,
                            const hipGraphNode_t *dependencies, size_t count,
                            const HIP_MEMCPY3D *params, hipCtx_t context)
{
    LS_REQUIRE(context);
    return put_driver(ls_new_node(node, graph, dependencies, count), params);
}

ls_status
ls_hipDrvGraphMemcpyNodeSetParams(hipGraphNode_t node, const HIP_MEMCPY3D *params)
{
    return put_driver(ls_old_node(node), params);
}

ls_status
ls_hipDrvGraphExecMemcpyNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                      const HIP_MEMCPY3D *params, hipCtx_t context)
{
    (void)context;
    return put_driver(ls_executable_node(executable, node), params);
}

/* Linear memory and variables. These are stricter than the calls that copy at once. */

static ls_status
put_line(struct ls_node_target target, struct ls_hip_copy *copy, hipMemcpyKind kind)
{
    if (ls_box_is_empty(copy->box.extent))
        return ls_fail(LS_INVALID_VALUE, "a node cannot copy 0 bytes");
    if (target.kind != LS_NEW_NODE && copy->box.to.address == copy->box.from.address)
        return ls_fail(LS_INVALID_VALUE, "the source and the destination are the same");
    copy->lenient = false;
    return put(target, copy, (struct given){.variant = variant_of(kind)});
}

static ls_status
put_1d(struct ls_node_target target, void *dst, const void *src, size_t bytes, hipMemcpyKind kind)
{
    struct ls_hip_copy copy;
    LS_TRY(ls_hip_copy_1d(dst, src, bytes, kind, &copy));
    return put_line(target, &copy, kind);
}

ls_status
ls_hipGraphAddMemcpyNode1D(hipGraphNode_t *node, hipGraph_t graph,
                           const hipGraphNode_t *dependencies, size_t count, void *dst,
                           const void *src, size_t bytes, hipMemcpyKind kind)
{
    return put_1d(ls_new_node(node, graph, dependencies, count), dst, src, bytes, kind);
}

ls_status
ls_hipGraphMemcpyNodeSetParams1D(hipGraphNode_t node, void *dst, const void *src, size_t bytes,
                                 hipMemcpyKind kind)
{
    return put_1d(ls_old_node(node), dst, src, bytes, kind);
}

ls_status
ls_hipGraphExecMemcpyNodeSetParams1D(hipGraphExec_t executable, hipGraphNode_t node, void *dst,
                                     const void *src, size_t bytes, hipMemcpyKind kind)
{
    return put_1d(ls_executable_node(executable, node), dst, src, bytes, kind);
}

static ls_status
put_from_symbol(struct ls_node_target target, void *dst, const void *symbol, size_t bytes,
                size_t offset, hipMemcpyKind kind)
{
    struct ls_hip_copy copy;
    struct ls_variable variable;
    LS_TRY(ls_hip_copy_from_symbol(dst, symbol, bytes, offset, kind, &copy));
    if (ls_hip_symbol(dst, &variable) == LS_OK && variable.address != dst)
        return ls_fail(LS_INVALID_VALUE, "the destination is a variable's name, not its address");
    return put_line(target, &copy, kind);
}

ls_status
ls_hipGraphAddMemcpyNodeFromSymbol(hipGraphNode_t *node, hipGraph_t graph,
                                   const hipGraphNode_t *dependencies, size_t count, void *dst,
                                   const void *symbol, size_t bytes, size_t offset,
                                   hipMemcpyKind kind)
{
    return put_from_symbol(ls_new_node(node, graph, dependencies, count), dst, symbol, bytes,
                           offset, kind);
}

ls_status
ls_hipGraphMemcpyNodeSetParamsFromSymbol(hipGraphNode_t node, void *dst, const void *symbol,
                                         size_t bytes, size_t offset, hipMemcpyKind kind)
{
    return put_from_symbol(ls_old_node(node), dst, symbol, bytes, offset, kind);
}

ls_status
ls_hipGraphExecMemcpyNodeSetParamsFromSymbol(hipGraphExec_t executable, hipGraphNode_t node,
                                             void *dst, const void *symbol, size_t bytes,
                                             size_t offset, hipMemcpyKind kind)
{
    return put_from_symbol(ls_executable_node(executable, node), dst, symbol, bytes, offset, kind);
}

static ls_status
put_to_symbol(struct ls_node_target target, const void *symbol, const void *src, size_t bytes,
              size_t offset, hipMemcpyKind kind)
{
    struct ls_hip_copy copy;
    struct ls_variable variable;
    LS_TRY(ls_recode(ls_hip_copy_to_symbol(symbol, src, bytes, offset, kind, &copy),
                     LS_INVALID_DIRECTION, LS_INVALID_VALUE));
    if (ls_hip_symbol(src, &variable) == LS_OK && variable.address != src)
        return ls_fail(LS_INVALID_VALUE, "the source is a variable's name, not its address");
    return put_line(target, &copy, kind);
}

ls_status
ls_hipGraphAddMemcpyNodeToSymbol(hipGraphNode_t *node, hipGraph_t graph,
                                 const hipGraphNode_t *dependencies, size_t count,
                                 const void *symbol, const void *src, size_t bytes, size_t offset,
                                 hipMemcpyKind kind)
{
    return put_to_symbol(ls_new_node(node, graph, dependencies, count), symbol, src, bytes, offset,
                         kind);
}

ls_status
ls_hipGraphMemcpyNodeSetParamsToSymbol(hipGraphNode_t node, const void *symbol, const void *src,
                                       size_t bytes, size_t offset, hipMemcpyKind kind)
{
    return put_to_symbol(ls_old_node(node), symbol, src, bytes, offset, kind);
}

ls_status
ls_hipGraphExecMemcpyNodeSetParamsToSymbol(hipGraphExec_t executable, hipGraphNode_t node,
                                           const void *symbol, const void *src, size_t bytes,
                                           size_t offset, hipMemcpyKind kind)
{
    return put_to_symbol(ls_executable_node(executable, node), symbol, src, bytes, offset, kind);
}

/* Reading a node. */

static hipPitchedPtr
pitched(struct ls_place place, struct ls_extent extent)
{
    size_t pitch = ls_max(place.pitch, extent.width);
    return (hipPitchedPtr){place.address, pitch, extent.width,
                           extent.depth > 1 ? place.slice / pitch : extent.height};
}

static hipMemcpyKind
kind_of(const struct ls_work *work)
{
    bool from_device = work->command.copy.from_kind == LS_MEMORY_DEVICE;
    if (work->variant)
        return (hipMemcpyKind)(work->variant - 1);
    if (work->command.copy.to_kind == LS_MEMORY_DEVICE)
        return from_device ? hipMemcpyDeviceToDevice : hipMemcpyHostToDevice;
    return from_device ? hipMemcpyDeviceToHost : hipMemcpyHostToHost;
}

ls_status
ls_hipGraphMemcpyNodeGetParams(hipGraphNode_t node, hipMemcpy3DParms *params)
{
    LS_REQUIRE(params);
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_node_get_work(ls_handle_of(node), LS_WORK_COPY, &work));
    const struct ls_copy *copy = &work->command.copy;
    if (work->description_bytes == sizeof *params)
        memcpy(params, work->description, sizeof *params);
    else
        *params = (hipMemcpy3DParms){
            .srcPtr = pitched(copy->from, copy->extent),
            .dstPtr = pitched(copy->to, copy->extent),
            .extent = {copy->extent.width, copy->extent.height, copy->extent.depth},
            .kind = kind_of(work),
        };
    return LS_OK;
}

ls_status
ls_hipDrvGraphMemcpyNodeGetParams(hipGraphNode_t node, HIP_MEMCPY3D *params)
{
    LS_REQUIRE(params);
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_node_get_work(ls_handle_of(node), LS_WORK_COPY, &work));
    const struct ls_copy *copy = &work->command.copy;
    hipPitchedPtr from = pitched(copy->from, copy->extent), to = pitched(copy->to, copy->extent);
    if (work->description_bytes == sizeof *params)
        memcpy(params, work->description, sizeof *params);
    else
        *params = (HIP_MEMCPY3D){
            .srcMemoryType = hipMemoryTypeUnified,
            .srcDevice = from.ptr,
            .srcPitch = from.pitch,
            .srcHeight = from.ysize,
            .dstMemoryType = hipMemoryTypeUnified,
            .dstDevice = to.ptr,
            .dstPitch = to.pitch,
            .dstHeight = to.ysize,
            .WidthInBytes = copy->extent.width,
            .Height = copy->extent.height,
            .Depth = copy->extent.depth,
        };
    return LS_OK;
}

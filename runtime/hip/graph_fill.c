/* graph_fill.c: memset nodes. */
#include "runtime/core/copy.h"
#include "runtime/hip/graph.h"

ls_status
ls_hip_put_fill(struct ls_node_target target, const hipMemsetParams *params)
{
    LS_REQUIRE(params);
    unsigned int element = params->elementSize;
    if (element != 1 && element != 2 && element != 4)
        return ls_fail(LS_INVALID_VALUE, "an element has 1, 2 or 4 bytes, not %u", element);
    if (!params->width || !params->height || params->width > SIZE_MAX / element)
        return ls_fail(LS_INVALID_VALUE, "a node cannot fill %zu x %zu elements", params->width,
                       params->height);

    struct ls_fill fill = {.to = {.address = params->dst, .pitch = params->pitch},
                           .extent = {params->width * element, params->height, 1},
                           .value = params->value,
                           .element_bytes = element};
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_work_create(LS_WORK_FILL, NULL, 0, &work));
    LS_TRY(ls_fill_command(work->device, &fill, &work->command));
    return ls_put_work(target, work);
}

ls_status
ls_hipGraphAddMemsetNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *dependencies,
                         size_t count, const hipMemsetParams *params)
{
    return ls_hip_put_fill(ls_new_node(node, graph, dependencies, count), params);
}

ls_status
ls_hipGraphMemsetNodeSetParams(hipGraphNode_t node, const hipMemsetParams *params)
{
    return ls_hip_put_fill(ls_old_node(node), params);
}

ls_status
ls_hipGraphExecMemsetNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                   const hipMemsetParams *params)
{
    return ls_hip_put_fill(ls_executable_node(executable, node), params);
}

static ls_status
put_driver(struct ls_node_target target, const HIP_MEMSET_NODE_PARAMS *params)
{
    LS_REQUIRE(params);
    return ls_hip_put_fill(target,
                           &(hipMemsetParams){params->dst, params->elementSize, params->height,
                                              params->pitch, params->value, params->width});
}

ls_status
ls_hipDrvGraphAddMemsetNode(hipGraphNode_t *node, hipGraph_t graph,
                            const hipGraphNode_t *dependencies, size_t count,
                            const HIP_MEMSET_NODE_PARAMS *params, hipCtx_t context)
{
    (void)context;
    return put_driver(ls_new_node(node, graph, dependencies, count), params);
}

ls_status
ls_hipDrvGraphExecMemsetNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                      const HIP_MEMSET_NODE_PARAMS *params, hipCtx_t context)
{
    (void)context;
    return put_driver(ls_executable_node(executable, node), params);
}

ls_status
ls_hipGraphMemsetNodeGetParams(hipGraphNode_t node, hipMemsetParams *params)
{
    LS_REQUIRE(params);
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_node_get_work(ls_handle_of(node), LS_WORK_FILL, &work));
    const struct ls_fill *fill = &work->command.fill;
    *params = (hipMemsetParams){.dst = fill->to.address,
                                .elementSize = fill->element_bytes,
                                .height = fill->extent.height,
                                .pitch = fill->to.pitch,
                                .value = fill->value,
                                .width = fill->extent.width / fill->element_bytes};
    return LS_OK;
}

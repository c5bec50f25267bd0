/* graph_kernel.c: kernel nodes, and their attributes. */
#include "runtime/hip/graph.h"
#include "runtime/hip/launch.h"

/* The description is `func` as the program gave it. The rest can be read from the command. */
ls_status
ls_hip_put_kernel(struct ls_node_target target, const hipKernelNodeParams *params)
{
    LS_REQUIRE(params);
    LS_REQUIRE(params->func);
    LS_SCOPED struct ls_function *function = NULL;
    LS_TRY(ls_hip_function(params->func, &function));
    struct ls_launch launch = ls_hip_launch(params->gridDim, params->blockDim,
                                            params->sharedMemBytes, params->kernelParams);
    launch.function = function;
    LS_TRY(ls_hip_read_extra(params->extra, &launch));

    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_work_create(LS_WORK_KERNEL, &params->func, sizeof params->func, &work));
    LS_TRY(ls_launch_command(work->device, &launch, &work->command));
    return ls_put_work(target, work);
}

ls_status
ls_hipGraphAddKernelNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *dependencies,
                         size_t count, const hipKernelNodeParams *params)
{
    return ls_hip_put_kernel(ls_new_node(node, graph, dependencies, count), params);
}

ls_status
ls_hipGraphKernelNodeSetParams(hipGraphNode_t node, const hipKernelNodeParams *params)
{
    return ls_hip_put_kernel(ls_old_node(node), params);
}

ls_status
ls_hipGraphExecKernelNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                   const hipKernelNodeParams *params)
{
    return ls_hip_put_kernel(ls_executable_node(executable, node), params);
}

static void *
function_of(const struct ls_work *work)
{
    const struct ls_function *function = work->command.holds[0];
    if (work->description_bytes)
        return *(void *const *)work->description;
    return function->host ? (void *)function->host : (void *)function->object.handle;
}

ls_status
ls_hipGraphKernelNodeGetParams(hipGraphNode_t node, hipKernelNodeParams *params)
{
    LS_REQUIRE(params);
    LS_SCOPED struct ls_work *work = NULL;
    void **arguments;
    LS_TRY(ls_node_get_work(ls_handle_of(node), LS_WORK_KERNEL, &work));
    LS_TRY(ls_node_arguments(ls_handle_of(node), &arguments));
    const struct ls_grid *launch = &work->command.launch;
    *params = (hipKernelNodeParams){
        .func = function_of(work),
        .gridDim = {launch->grid[0], launch->grid[1], launch->grid[2]},
        .blockDim = {launch->block[0], launch->block[1], launch->block[2]},
        .sharedMemBytes = launch->dynamic_shared_bytes,
        .kernelParams = arguments,
    };
    return LS_OK;
}

/* Attributes. */

static ls_status
read_window(const hipAccessPolicyWindow *given, struct ls_cache_window *window)
{
    int device, largest;
    LS_TRY(ls_hipGetDevice(&device));
    LS_TRY(ls_hipDeviceGetAttribute(&largest, hipDeviceAttributeAccessPolicyMaxWindowSize, device));
    if (!(given->hitRatio >= 0 && given->hitRatio <= 1) || (given->num_bytes && !given->hitRatio))
        return ls_fail(LS_INVALID_VALUE, "%g is no hit ratio for this window", given->hitRatio);
    if (given->missProp == hipAccessPropertyPersisting)
        return ls_fail(LS_INVALID_VALUE, "misses cannot persist");
    if (given->num_bytes > (size_t)largest)
        return ls_fail(LS_INVALID_VALUE, "a window has at most %d bytes", largest);
    *window = (struct ls_cache_window){given->base_ptr, given->num_bytes, given->hitRatio,
                                       given->hitProp, given->missProp};
    return LS_OK;
}

ls_status
ls_hipGraphKernelNodeSetAttribute(hipGraphNode_t node, hipKernelNodeAttrID attribute,
                                  const hipKernelNodeAttrValue *value)
{
    LS_REQUIRE(value);
    struct ls_kernel_attributes all;
    LS_TRY(ls_node_get_attributes(ls_handle_of(node), &all));
    if (attribute == hipKernelNodeAttributeAccessPolicyWindow)
        LS_TRY(read_window(&value->accessPolicyWindow, &all.window));
    else if (attribute == hipKernelNodeAttributeCooperative)
        all.cooperative = value->cooperative;
    else if (attribute != hipKernelNodeAttributePriority)
        return ls_fail(LS_INVALID_VALUE, "%d is no attribute of a kernel node", (int)attribute);
    else if (value->priority < LS_PRIORITY_HIGH || value->priority > LS_PRIORITY_LOW)
        return ls_fail(LS_INVALID_VALUE, "%d is no priority", value->priority);
    else
        all.priority = value->priority;
    return ls_node_set_attributes(ls_handle_of(node), &all);
}

ls_status
ls_hipGraphKernelNodeGetAttribute(hipGraphNode_t node, hipKernelNodeAttrID attribute,
                                  hipKernelNodeAttrValue *value)
{
    LS_REQUIRE(value);
    struct ls_kernel_attributes all;
    LS_TRY(ls_node_get_attributes(ls_handle_of(node), &all));
    if (attribute == hipKernelNodeAttributeAccessPolicyWindow)
        value->accessPolicyWindow =
            (hipAccessPolicyWindow){all.window.base, all.window.on_hit, all.window.hit_ratio,
                                    all.window.on_miss, all.window.bytes};
    else if (attribute == hipKernelNodeAttributeCooperative)
        value->cooperative = all.cooperative;
    else if (attribute == hipKernelNodeAttributePriority)
        value->priority = all.priority;
    else
        return ls_fail(LS_INVALID_VALUE, "%d is no attribute of a kernel node", (int)attribute);
    return LS_OK;
}

ls_status
ls_hipGraphKernelNodeCopyAttributes(hipGraphNode_t from, hipGraphNode_t to)
{
    struct ls_kernel_attributes all;
    LS_TRY(ls_node_get_attributes(ls_handle_of(from), &all));
    return ls_node_set_attributes(ls_handle_of(to), &all);
}

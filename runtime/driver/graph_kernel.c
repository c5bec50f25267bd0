/* graph_kernel.c: kernel nodes, and their attributes. */
#include "runtime/driver/graph.h"
#include "runtime/driver/launch.h"

#include <string.h>

ls_status
ls_cu_put_kernel(struct ls_node_target target, const CUDA_KERNEL_NODE_PARAMS *parameters)
{
    LS_REQUIRE(parameters);
    const void *function = parameters->func ? (void *)parameters->func : (void *)parameters->kern;
    LS_SCOPED struct ls_context *context = NULL;
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_cu_context(parameters->func ? NULL : parameters->ctx, &context));
    ls_handle kernel = parameters->func ? 0 : ls_handle_of(parameters->kern);
    LS_TRY(ls_work_create_on(context->device, LS_WORK_KERNEL, &kernel, sizeof kernel, &work));
    struct ls_launch launch = {
        .grid = {parameters->gridDimX, parameters->gridDimY, parameters->gridDimZ},
        .block = {parameters->blockDimX, parameters->blockDimY, parameters->blockDimZ},
        .shared_bytes = parameters->sharedMemBytes,
        .arguments = parameters->kernelParams,
    };
    LS_TRY(ls_cu_launch_command(context, function, launch, parameters->extra, &work->command));
    return ls_put_work(target, work);
}

LS_CU_NODE_CALLS(ls_cuGraphAddKernelNode_v2, ls_cuGraphKernelNodeSetParams_v2,
                 ls_cuGraphExecKernelNodeSetParams_v2, const CUDA_KERNEL_NODE_PARAMS *,
                 ls_cu_put_kernel)

ls_status
ls_cuGraphKernelNodeGetParams_v2(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *parameters)
{
    LS_REQUIRE(parameters);
    LS_SCOPED struct ls_work *work = NULL;
    void **arguments;
    LS_TRY(ls_cu_node_work(node, CU_GRAPH_NODE_TYPE_KERNEL, &work));
    LS_TRY(ls_node_arguments(ls_handle_of(node), &arguments));
    const struct ls_function *function = work->command.holds[0];
    const struct ls_grid *launch = &work->command.launch;
    *parameters = (CUDA_KERNEL_NODE_PARAMS){
        .func = (CUfunction)function->object.handle,
        .gridDimX = launch->grid[0],
        .gridDimY = launch->grid[1],
        .gridDimZ = launch->grid[2],
        .blockDimX = launch->block[0],
        .blockDimY = launch->block[1],
        .blockDimZ = launch->block[2],
        .sharedMemBytes = launch->dynamic_shared_bytes,
        .kernelParams = arguments,
        .kern = work->description_bytes ? *(const CUkernel *)work->description : NULL,
        .ctx = (CUcontext)function->context,
    };
    return LS_OK;
}

/* Where each attribute lies among the core's. */
#define AT(member, bytes) {offsetof(struct ls_kernel_attributes, member), bytes}

static const struct place {
    size_t offset, bytes;
} places[] = {
    [CU_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW] = AT(window, sizeof(CUaccessPolicyWindow)),
    [CU_LAUNCH_ATTRIBUTE_COOPERATIVE] = AT(cooperative, sizeof(int)),
    [CU_LAUNCH_ATTRIBUTE_PRIORITY] = AT(priority, sizeof(int)),
    [CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION] = AT(others[0], 3 * sizeof(int)),
    [CU_LAUNCH_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE] = AT(others[3], sizeof(int)),
    [CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN_MAP] = AT(others[4], sizeof(CUlaunchMemSyncDomainMap)),
    [CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN] = AT(others[5], sizeof(int)),
    [CU_LAUNCH_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT] = AT(others[6], sizeof(int)),
};

static ls_status
read_attributes(CUgraphNode node, CUkernelNodeAttrID id, struct ls_kernel_attributes *all)
{
    _Static_assert(sizeof all->window == sizeof(CUaccessPolicyWindow), "it needs no conversion");
    if ((unsigned)id >= LS_COUNT_OF(places) || !places[id].bytes)
        return ls_fail(LS_INVALID_VALUE, "%d is no attribute of a kernel node", (int)id);
    return ls_node_get_attributes(ls_handle_of(node), all);
}

ls_status
ls_cuGraphKernelNodeGetAttribute(CUgraphNode node, CUkernelNodeAttrID id,
                                 CUkernelNodeAttrValue *value)
{
    LS_REQUIRE(value);
    struct ls_kernel_attributes all;
    LS_TRY(read_attributes(node, id, &all));
    memcpy(value, (char *)&all + places[id].offset, places[id].bytes);
    return LS_OK;
}

ls_status
ls_cuGraphKernelNodeSetAttribute(CUgraphNode node, CUkernelNodeAttrID id,
                                 const CUkernelNodeAttrValue *value)
{
    LS_REQUIRE(value);
    struct ls_kernel_attributes all;
    LS_TRY(read_attributes(node, id, &all));
    LS_TRY(ls_cu_valid_launch_attribute(id, value));
    memcpy((char *)&all + places[id].offset, value, places[id].bytes);
    return ls_node_set_attributes(ls_handle_of(node), &all);
}

ls_status
ls_cuGraphKernelNodeCopyAttributes(CUgraphNode to, CUgraphNode from)
{
    struct ls_kernel_attributes all;
    LS_TRY(ls_node_get_attributes(ls_handle_of(from), &all));
    return ls_node_set_attributes(ls_handle_of(to), &all);
}

/* graph_memory.c: nodes that allocate and free, and what a device says of their memory. */
#include "runtime/core/graph_memory.h"
#include "runtime/hip/graph.h"
#include "runtime/hip/location.h"

/* The access rights are only checked, since all devices can reach all memory. */
static ls_status
check_params(const hipMemAllocNodeParams *params)
{
    const hipMemPoolProps *pool = &params->poolProps;
    if (ls_hip_check_placement(pool->allocType, &pool->location, pool->handleTypes) != LS_OK)
        return LS_INVALID_VALUE;
    if (params->accessDescCount && !params->accessDescs)
        return ls_fail(LS_INVALID_VALUE, "the list of access rights is NULL");
    return LS_OK;
}

ls_status
ls_hip_put_allocation(struct ls_node_target target, hipMemAllocNodeParams *params)
{
    LS_REQUIRE(params);
    LS_TRY(ls_node_target_check_new(target));
    params->dptr = NULL;
    LS_SCOPED struct ls_work *work = NULL;
    struct ls_device *device;
    LS_TRY(check_params(params));
    LS_TRY(ls_work_create(LS_WORK_ALLOCATE, params, sizeof *params, &work));
    LS_TRY(ls_hip_device_argument(params->poolProps.location.id, &device));
    LS_TRY(ls_graph_memory_reserve(work, device, params->bytesize));
    LS_TRY(ls_put_work(target, work));
    params->dptr = work->address;
    return LS_OK;
}

ls_status
ls_hipGraphAddMemAllocNode(hipGraphNode_t *node, hipGraph_t graph,
                           const hipGraphNode_t *dependencies, size_t count,
                           hipMemAllocNodeParams *params)
{
    return ls_hip_put_allocation(ls_new_node(node, graph, dependencies, count), params);
}

ls_status
ls_hipGraphMemAllocNodeGetParams(hipGraphNode_t node, hipMemAllocNodeParams *params)
{
    LS_REQUIRE(params);
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_node_get_work(ls_handle_of(node), LS_WORK_ALLOCATE, &work));
    if (work->description_bytes)
        memcpy(params, work->description, sizeof *params);
    else
        *params = (hipMemAllocNodeParams){
            .poolProps = {.allocType = hipMemAllocationTypePinned,
                          .location = {hipMemLocationTypeDevice, work->device->ordinal}},
            .bytesize = ls_graph_memory_size(work->address),
        };
    params->dptr = work->address;
    return LS_OK;
}

ls_status
ls_hip_put_free(struct ls_node_target target, void *pointer)
{
    LS_TRY(ls_node_target_check_new(target));
    if (target.dependencies.items && target.dependencies.count == 0)
        return ls_fail(LS_INVALID_VALUE, "the list of dependencies is empty, but not NULL");
    return ls_put_free(target, pointer);
}

ls_status
ls_hipGraphAddMemFreeNode(hipGraphNode_t *node, hipGraph_t graph,
                          const hipGraphNode_t *dependencies, size_t count, void *pointer)
{
    return ls_hip_put_free(ls_new_node(node, graph, dependencies, count), pointer);
}

ls_status
ls_hipDrvGraphAddMemFreeNode(hipGraphNode_t *node, hipGraph_t graph,
                             const hipGraphNode_t *dependencies, size_t count,
                             hipDeviceptr_t pointer)
{
    return ls_hip_put_free(ls_new_node(node, graph, dependencies, count), pointer);
}

ls_status
ls_hipGraphMemFreeNodeGetParams(hipGraphNode_t node, void *pointer)
{
    return ls_node_freed_address(ls_handle_of(node), pointer);
}

ls_status
ls_hipDeviceGetGraphMemAttribute(int device, hipGraphMemAttributeType attribute, void *value)
{
    return ls_graph_memory_get(device, (enum ls_graph_memory_figure)attribute, value);
}

ls_status
ls_hipDeviceSetGraphMemAttribute(int device, hipGraphMemAttributeType attribute, void *value)
{
    return ls_graph_memory_set(device, (enum ls_graph_memory_figure)attribute, value);
}

ls_status
ls_hipDeviceGraphMemTrim(int device)
{
    struct ls_device *self;
    LS_TRY(ls_device_get(device, &self));
    ls_graph_memory_trim(self);
    return LS_OK;
}

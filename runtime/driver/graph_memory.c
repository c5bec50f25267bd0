/* graph_memory.c: nodes that allocate and free, and what a device says of their memory. */
#include "runtime/core/graph_memory.h"

#include "runtime/driver/graph.h"
#include "runtime/driver/location.h"

struct description {
    CUDA_MEM_ALLOC_NODE_PARAMS parameters;
    CUmemAccessDesc rights[LS_MAX_DEVICES];
};

/* The access rights are only checked and kept, since all devices can reach all memory. */
static ls_status
describe(const CUDA_MEM_ALLOC_NODE_PARAMS *parameters, struct description *description)
{
    const CUmemPoolProps *pool = &parameters->poolProps;
    LS_TRY(ls_cu_check_pool_properties(pool));
    if (pool->handleTypes != CU_MEM_HANDLE_TYPE_NONE ||
        pool->location.type != CU_MEM_LOCATION_TYPE_DEVICE)
        return ls_fail(LS_NOT_SUPPORTED, "a graph's memory is on a device, and cannot be shared");
    if (parameters->accessDescCount > (parameters->accessDescs ? LS_MAX_DEVICES : 0))
        return ls_fail(LS_INVALID_VALUE, "the list of access rights is NULL, or too long");
    *description = (struct description){.parameters = *parameters};
    for (size_t i = 0; i < parameters->accessDescCount; i++) {
        LS_TRY(ls_cu_check_access(&parameters->accessDescs[i]));
        description->rights[i] = parameters->accessDescs[i];
    }
    return LS_OK;
}

ls_status
ls_cu_put_allocation(struct ls_node_target target, CUDA_MEM_ALLOC_NODE_PARAMS *parameters)
{
    LS_REQUIRE(parameters);
    LS_TRY(ls_node_target_check_new(target));
    struct description description;
    struct ls_device *device;
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(describe(parameters, &description));
    LS_TRY(ls_device_get(parameters->poolProps.location.id, &device));
    LS_TRY(ls_work_create_on(device, LS_WORK_ALLOCATE, &description, sizeof description, &work));
    LS_TRY(ls_graph_memory_reserve(work, device, parameters->bytesize));
    LS_TRY(ls_put_work(target, work));
    parameters->dptr = (CUdeviceptr)work->address;
    return LS_OK;
}

ls_status
ls_cuGraphAddMemAllocNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                          size_t count, CUDA_MEM_ALLOC_NODE_PARAMS *parameters)
{
    return ls_cu_put_allocation(ls_new_node(node, graph, dependencies, count), parameters);
}

ls_status
ls_cuGraphMemAllocNodeGetParams(CUgraphNode node, CUDA_MEM_ALLOC_NODE_PARAMS *parameters)
{
    LS_REQUIRE(parameters);
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_cu_node_work(node, CU_GRAPH_NODE_TYPE_MEM_ALLOC, &work));
    *parameters = (CUDA_MEM_ALLOC_NODE_PARAMS){
        .poolProps = {.allocType = CU_MEM_ALLOCATION_TYPE_PINNED,
                      .location = {CU_MEM_LOCATION_TYPE_DEVICE, work->device->ordinal}},
        .bytesize = ls_graph_memory_size(work->address),
        .dptr = (CUdeviceptr)work->address,
    };
    const struct description *description = (const void *)work->description;
    if (work->description_bytes == sizeof *description && description->parameters.accessDescCount) {
        parameters->accessDescs = description->rights;
        parameters->accessDescCount = description->parameters.accessDescCount;
    }
    return LS_OK;
}

ls_status
ls_cu_put_free(struct ls_node_target target, CUdeviceptr address)
{
    return ls_put_free(target, (void *)address);
}

ls_status
ls_cuGraphAddMemFreeNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                         size_t count, CUdeviceptr address)
{
    return ls_cu_put_free(ls_new_node(node, graph, dependencies, count), address);
}

ls_status
ls_cuGraphMemFreeNodeGetParams(CUgraphNode node, CUdeviceptr *address)
{
    return ls_node_freed_address(ls_handle_of(node), address);
}

ls_status
ls_cuDeviceGetGraphMemAttribute(CUdevice device, CUgraphMem_attribute attribute, void *value)
{
    return ls_graph_memory_get(device, (enum ls_graph_memory_figure)attribute, value);
}

ls_status
ls_cuDeviceSetGraphMemAttribute(CUdevice device, CUgraphMem_attribute attribute, void *value)
{
    return ls_graph_memory_set(device, (enum ls_graph_memory_figure)attribute, value);
}

ls_status
ls_cuDeviceGraphMemTrim(CUdevice device)
{
    struct ls_device *self;
    LS_TRY(ls_device_get(device, &self));
    ls_graph_memory_trim(self);
    return LS_OK;
}

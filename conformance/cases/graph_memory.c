/* graph_memory.c: nodes that allocate and free. */
#include "conformance/graphs.h"

enum { BYTES = 1 << 21 };

static hipMemAllocNodeParams
allocation_of(size_t bytes)
{
    return (hipMemAllocNodeParams){.poolProps = {.allocType = hipMemAllocationTypePinned,
                                                 .location = {hipMemLocationTypeDevice, 0}},
                                   .bytesize = bytes};
}

/* Allocates, and stores 7 there. Returns the last node. */
static hipGraphNode_t
add_seven(hipGraph_t graph, hipGraphNode_t *allocation, int **address)
{
    hipMemAllocNodeParams params = allocation_of(BYTES);
    hipGraphNode_t fill = NULL;
    OK(hipGraphAddMemAllocNode, allocation, graph, NULL, 0, &params);
    *address = params.dptr;
    OK(hipGraphAddMemsetNode, &fill, graph, allocation, 1,
       &(hipMemsetParams){*address, 4, 1, 0, 7, 1});
    return fill;
}

static uint64_t
graph_memory(hipGraphMemAttributeType attribute)
{
    uint64_t bytes = 1;
    OK(hipDeviceGetGraphMemAttribute, 0, attribute, &bytes);
    return bytes;
}

CASE(graph_memory, is_allocated_and_freed_in_each_launch, FROM_MANUAL)
{
    hipGraph_t graph = new_graph();
    hipGraphNode_t allocation, copy, free_node;
    int *address, *result = device_ints(1);
    hipGraphNode_t fill = add_seven(graph, &allocation, &address);
    OK(hipGraphAddMemcpyNode1D, &copy, graph, &fill, 1, result, address, 4, hipMemcpyDefault);
    OK(hipGraphAddMemFreeNode, &free_node, graph, &copy, 1, address);
    hipMemAllocNodeParams params;
    void *freed = NULL;
    OK(hipGraphMemAllocNodeGetParams, allocation, &params);
    OK(hipGraphMemFreeNodeGetParams, free_node, &freed);
    EXPECT(params.dptr == address && params.bytesize == BYTES && freed == address);

    hipGraphExec_t executable = instantiate(graph);
    run_executable(executable);
    run_executable(executable);
    EXPECT_EQ(read_int(result), 7);
    OK(hipDeviceGraphMemTrim, 0);
    EXPECT_EQ(graph_memory(hipGraphMemAttrReservedMemCurrent), 0);
    EXPECT_EQ(graph_memory(hipGraphMemAttrUsedMemHigh), BYTES);
    OK(hipDeviceSetGraphMemAttribute, 0, hipGraphMemAttrUsedMemHigh, &(uint64_t){0});
    EXPECT_EQ(graph_memory(hipGraphMemAttrUsedMemHigh), 0);
}

CASE(graph_memory, must_be_freed_before_the_next_launch, FROM_MANUAL)
{
    hipGraph_t graph = new_graph(), freer = new_graph();
    hipGraphNode_t node;
    int *address;
    add_seven(graph, &node, &address);
    hipGraphExec_t executable = instantiate(graph);
    run_executable(executable);
    INVALID(hipGraphLaunch, executable, NULL);
    OK(hipFreeAsync, address, NULL);
    run_executable(executable);
    OK(hipDrvGraphAddMemFreeNode, &node, freer, NULL, 0, address);
    run_graph(freer);
    run_executable(executable);

    OK(hipGraphExecDestroy, executable);
    OK(hipGraphDestroy, graph);
    OK(hipDeviceGraphMemTrim, 0);
    EXPECT_EQ(read_int(address), 7);
    OK(hipFree, address);
    INVALID(hipFree, address);
}

CASE(graph_memory, can_be_freed_by_the_next_launch, FROM_MANUAL)
{
    hipGraph_t graph = new_graph();
    hipGraphExec_t executable;
    hipGraphNode_t node;
    int *address;
    add_seven(graph, &node, &address);
    OK(hipGraphInstantiateWithFlags, &executable, graph, hipGraphInstantiateFlagAutoFreeOnLaunch);
    run_executable(executable);
    run_executable(executable);
    EXPECT_EQ(read_int(address), 7);
    EXPECT_EQ(graph_memory(hipGraphMemAttrUsedMemCurrent), BYTES);
}

CASE(graph_memory, refuses_what_would_give_it_two_owners, FROM_VENDOR_CODE)
{
    hipGraph_t graph = new_graph(), clone;
    hipGraphExec_t executable;
    hipGraphNode_t allocation, node;
    int *address;
    hipGraphNode_t fill = add_seven(graph, &allocation, &address);
    instantiate(graph);
    GIVES(hipErrorNotSupported, hipGraphInstantiate, &executable, graph, NULL, NULL, 0);
    GIVES(hipErrorNotSupported, hipGraphClone, &clone, graph);
    GIVES(hipErrorNotSupported, hipGraphDestroyNode, allocation);
    OK(hipGraphAddMemFreeNode, &node, graph, &fill, 1, address);
    INVALID(hipGraphAddMemFreeNode, &node, graph, &fill, 1, address);
    INVALID(hipDrvGraphAddMemFreeNode, &node, graph, NULL, 0, NULL);

    hipMemAllocNodeParams params = allocation_of(0);
    uint64_t value = 1;
    INVALID(hipGraphAddMemAllocNode, &node, graph, NULL, 0, &params);
    INVALID(hipGraphMemAllocNodeGetParams, fill, &params);
    INVALID(hipGraphMemFreeNodeGetParams, fill, &address);
    INVALID(hipDeviceSetGraphMemAttribute, 0, hipGraphMemAttrUsedMemHigh, &value);
    INVALID(hipDeviceGetGraphMemAttribute, 0, hipGraphMemAttrUsedMemHigh, NULL);
    GIVES(hipErrorInvalidDevice, hipDeviceGraphMemTrim, NO_SUCH_DEVICE);
}

/* graph_memory.c: nodes that allocate and free. */
#include "conformance/driver/graphs.h"

static CUDA_MEM_ALLOC_NODE_PARAMS
wish_for(size_t bytes)
{
    return (CUDA_MEM_ALLOC_NODE_PARAMS){
        {CU_MEM_ALLOCATION_TYPE_PINNED, .location = {CU_MEM_LOCATION_TYPE_DEVICE, 0}},
        .bytesize = bytes};
}

static cuuint64_t
graph_bytes(CUgraphMem_attribute attribute)
{
    cuuint64_t bytes;
    OK(cuDeviceGetGraphMemAttribute, 0, attribute, &bytes);
    return bytes;
}

CASE(graph_memory, is_there_between_its_nodes, FROM_HARDWARE)
{
    CUgraph graph = new_graph();
    CUdeviceptr result = new_numbers(1), freed;
    CUDA_MEM_ALLOC_NODE_PARAMS wish = wish_for(4), found;
    CUgraphNode allocation, release, node;
    OK(cuGraphAddMemAllocNode, &allocation, graph, NULL, 0, &wish);
    CUDA_MEMSET_NODE_PARAMS fill = {wish.dptr, 0, 7, 4, 1, 1};
    CUDA_MEMCPY3D copy = range_copy(result, wish.dptr, 4);
    OK(cuGraphAddMemsetNode, &node, graph, &allocation, 1, &fill, primary_context());
    OK(cuGraphAddMemcpyNode, &node, graph, &(CUgraphNode){node}, 1, &copy, primary_context());
    OK(cuGraphAddMemFreeNode, &release, graph, &node, 1, wish.dptr);
    OK(cuGraphMemAllocNodeGetParams, allocation, &found);
    OK(cuGraphMemFreeNodeGetParams, release, &freed);
    EXPECT(found.bytesize == 4 && found.dptr == wish.dptr && freed == wish.dptr);
    CUgraphExec executable = instantiate(graph);
    run_graph(executable);
    run_graph(executable);
    EXPECT_EQ(read_int(result), 7);

    EXPECT(graph_bytes(CU_GRAPH_MEM_ATTR_RESERVED_MEM_CURRENT) > 0);
    OK(cuDeviceGraphMemTrim, 0);
    EXPECT_EQ(graph_bytes(CU_GRAPH_MEM_ATTR_RESERVED_MEM_CURRENT), 0);
    EXPECT(graph_bytes(CU_GRAPH_MEM_ATTR_USED_MEM_HIGH) > 0);
    OK(cuDeviceSetGraphMemAttribute, 0, CU_GRAPH_MEM_ATTR_USED_MEM_HIGH, &(cuuint64_t){0});
    EXPECT_EQ(graph_bytes(CU_GRAPH_MEM_ATTR_USED_MEM_HIGH), 0);

    INVALID(cuDeviceSetGraphMemAttribute, 0, CU_GRAPH_MEM_ATTR_USED_MEM_CURRENT, &(cuuint64_t){0});
    INVALID(cuDeviceGetGraphMemAttribute, 0, 99, &(cuuint64_t){0});
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuDeviceGraphMemTrim, NO_SUCH_DEVICE);
    INVALID(cuGraphMemAllocNodeGetParams, release, &found);
    INVALID(cuGraphMemFreeNodeGetParams, allocation, &freed);
    INVALID(cuGraphAddMemFreeNode, &node, graph, &release, 1, wish.dptr);
    INVALID(cuGraphAddMemFreeNode, &node, graph, NULL, 0, result);
    wish = wish_for(0);
    INVALID(cuGraphAddMemAllocNode, &node, graph, NULL, 0, &wish);
    wish = wish_for(4);
    wish.poolProps.handleTypes = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;
    GIVES(CUDA_ERROR_NOT_SUPPORTED, cuGraphAddMemAllocNode, &node, graph, NULL, 0, &wish);
}

CASE(graph_memory, binds_its_graph, FROM_HARDWARE)
{
    begin();
    CUstream stream = capturing_stream(CU_STREAM_CAPTURE_MODE_GLOBAL);
    CUdeviceptr memory;
    OK(cuMemAllocAsync, &memory, 4, stream);
    OK(cuMemFreeAsync, memory, stream);
    CUgraph graph = end_capture(stream), clone;
    EXPECT_EQ(count_nodes(graph), 2);
    EXPECT_EQ(count_edges(graph), 1);
    CUgraphNode allocation = first_node(graph), empty = add_empty(graph, allocation), node;
    EXPECT_EQ(type_of_node(allocation), CU_GRAPH_NODE_TYPE_MEM_ALLOC);

    CUgraphExec executable = instantiate(graph), second;
    GIVES(CUDA_ERROR_NOT_SUPPORTED, cuGraphInstantiateWithFlags, &second, graph, 0);
    GIVES(CUDA_ERROR_NOT_SUPPORTED, cuGraphClone, &clone, graph);
    GIVES(CUDA_ERROR_NOT_SUPPORTED, cuGraphAddChildGraphNode, &node, new_graph(), NULL, 0, graph);
    GIVES(CUDA_ERROR_NOT_SUPPORTED, cuGraphRemoveDependencies, graph, &allocation, &empty, 1);
    GIVES(CUDA_ERROR_NOT_SUPPORTED, cuGraphDestroyNode, empty);
    GIVES(CUDA_ERROR_NOT_SUPPORTED, cuGraphDestroyNode, allocation);
    OK(cuGraphExecDestroy, executable);
    OK(cuGraphInstantiateWithFlags, &second, graph, 0);
}

CASE(graph_memory, outlives_its_launch_until_it_is_freed, FROM_HARDWARE)
{
    CUgraph graph = new_graph();
    CUDA_MEM_ALLOC_NODE_PARAMS wish = wish_for(4);
    CUgraphNode node;
    OK(cuGraphAddMemAllocNode, &node, graph, NULL, 0, &wish);
    CUgraphExec executable = instantiate(graph);
    run_graph(executable);
    OK(cuMemsetD32_v2, wish.dptr, 5, 1);
    EXPECT_EQ(read_int(wish.dptr), 5);
    INVALID(cuGraphLaunch, executable, NULL);
    OK(cuMemFree_v2, wish.dptr);
    run_graph(executable);
    OK(cuMemFreeAsync, wish.dptr, NULL);
    OK(cuGraphExecDestroy, executable);

    OK(cuGraphInstantiateWithFlags, &executable, graph,
       CUDA_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH);
    run_graph(executable);
    run_graph(executable);
}

CASE(graph_memory, is_all_that_a_capture_can_free, FROM_HARDWARE)
{
    CUgraph graph = new_graph();
    CUDA_MEM_ALLOC_NODE_PARAMS wish = wish_for(4);
    CUgraphNode allocation, release;
    CUdeviceptr pooled;
    CUstream stream = new_stream(CU_STREAM_DEFAULT);
    OK(cuGraphAddMemAllocNode, &allocation, graph, NULL, 0, &wish);
    OK(cuGraphAddMemFreeNode, &release, graph, NULL, 0, wish.dptr);
    EXPECT_EQ(count_nodes(graph), 2);
    OK(cuMemAllocAsync, &pooled, 4, stream);
    OK(cuStreamBeginCapture_v2, stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
    GIVES(CUDA_ERROR_INVALID_VALUE, cuMemFreeAsync, pooled, stream);
    GIVES(CUDA_SUCCESS, cuStreamEndCapture, stream, &graph);
}

/* graphs.c: the helpers of the cases of graphs. */
#include "conformance/driver/graphs.h"

CUcontext
primary_context(void)
{
    CUcontext context;
    begin();
    OK(cuCtxGetCurrent, &context);
    return context;
}

CUevent
timed_event(void)
{
    CUevent event;
    OK(cuEventCreate, &event, CU_EVENT_DEFAULT);
    return event;
}

CUfunction
digit_kernel(void)
{
    return kernel_of("driver/support", "append_digit");
}

CUdeviceptr
new_numbers(size_t count)
{
    CUdeviceptr numbers;
    OK(cuMemAlloc_v2, &numbers, count * sizeof(int));
    OK(cuMemsetD32_v2, numbers, 0, count);
    OK(cuCtxSynchronize);
    return numbers;
}

int *
pinned_number(void)
{
    int *number;
    OK(cuMemHostAlloc, (void **)&number, sizeof *number, 0);
    *number = 0;
    return number;
}

CUgraph
new_graph(void)
{
    CUgraph graph;
    begin();
    OK(cuGraphCreate, &graph, 0);
    return graph;
}

CUgraphNode
add_empty(CUgraph graph, CUgraphNode after)
{
    CUgraphNode node;
    OK(cuGraphAddEmptyNode, &node, graph, after ? &after : NULL, after != NULL);
    return node;
}

CUgraphNode
add_any(CUgraph graph, CUgraphNode after, CUgraphNodeParams *parameters)
{
    CUgraphNode node;
    OK(cuGraphAddNode_v2, &node, graph, after ? &after : NULL, NULL, after != NULL, parameters);
    return node;
}

CUDA_KERNEL_NODE_PARAMS
one_thread(CUfunction function, void **arguments)
{
    return (CUDA_KERNEL_NODE_PARAMS){function, 1, 1, 1, 1, 1, 1, .kernelParams = arguments};
}

CUgraphNode
add_digit(CUgraph graph, CUgraphNode after, CUdeviceptr number, int digit)
{
    CUgraphNode node;
    CUDA_KERNEL_NODE_PARAMS launch = one_thread(digit_kernel(), ARGUMENTS(&number, &digit));
    OK(cuGraphAddKernelNode_v2, &node, graph, after ? &after : NULL, after != NULL, &launch);
    return node;
}

CUDA_MEMCPY3D
range_copy(CUdeviceptr to, CUdeviceptr from, size_t bytes)
{
    return (CUDA_MEMCPY3D){.srcMemoryType = CU_MEMORYTYPE_DEVICE,
                           .srcDevice = from,
                           .srcPitch = bytes,
                           .srcHeight = 1,
                           .dstMemoryType = CU_MEMORYTYPE_DEVICE,
                           .dstDevice = to,
                           .dstPitch = bytes,
                           .dstHeight = 1,
                           .WidthInBytes = bytes,
                           .Height = 1,
                           .Depth = 1};
}

CUgraphExec
instantiate(CUgraph graph)
{
    CUgraphExec executable;
    OK(cuGraphInstantiateWithFlags, &executable, graph, 0);
    return executable;
}

void
run_graph(CUgraphExec executable)
{
    OK(cuGraphLaunch, executable, NULL);
    OK(cuStreamSynchronize, NULL);
}

CUstream
capturing_stream(CUstreamCaptureMode mode)
{
    CUstream stream = new_stream(CU_STREAM_DEFAULT);
    OK(cuStreamBeginCapture_v2, stream, mode);
    return stream;
}

CUgraph
end_capture(CUstream stream)
{
    CUgraph graph;
    OK(cuStreamEndCapture, stream, &graph);
    return graph;
}

size_t
count_nodes(CUgraph graph)
{
    size_t count;
    OK(cuGraphGetNodes, graph, NULL, &count);
    return count;
}

size_t
count_edges(CUgraph graph)
{
    size_t count;
    OK(cuGraphGetEdges_v2, graph, NULL, NULL, NULL, &count);
    return count;
}

CUgraphNode
first_node(CUgraph graph)
{
    CUgraphNode node;
    OK(cuGraphGetNodes, graph, &node, &(size_t){1});
    return node;
}

CUgraphNodeType
type_of_node(CUgraphNode node)
{
    CUgraphNodeType type;
    OK(cuGraphNodeGetType, node, &type);
    return type;
}

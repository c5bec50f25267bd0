/* graphs.c: helpers for the cases of graphs and capture. */
#include "conformance/graphs.h"

hipGraph_t
new_graph(void)
{
    hipGraph_t graph = NULL;
    OK(hipGraphCreate, &graph, 0);
    return graph;
}

hipGraphExec_t
instantiate(hipGraph_t graph)
{
    hipGraphExec_t executable = NULL;
    OK(hipGraphInstantiate, &executable, graph, NULL, NULL, 0);
    return executable;
}

size_t
node_count(hipGraph_t graph)
{
    size_t count = 0;
    OK(hipGraphGetNodes, graph, NULL, &count);
    return count;
}

void
run_executable(hipGraphExec_t executable)
{
    OK(hipGraphLaunch, executable, NULL);
    OK(hipDeviceSynchronize);
}

void
run_graph(hipGraph_t graph)
{
    hipGraphExec_t executable = instantiate(graph);
    run_executable(executable);
    OK(hipGraphExecDestroy, executable);
}

hipKernelNodeParams *
digit_params(int *number, int digit)
{
    static int *kept_number, kept_digit;
    static void *arguments[] = {&kept_number, &kept_digit};
    static hipKernelNodeParams params = {.gridDim = {1, 1, 1}, .blockDim = {1, 1, 1}};
    if (!params.func)
        params.func = (void *)host_kernel("append_digit");
    params.kernelParams = arguments;
    kept_number = number;
    kept_digit = digit;
    return &params;
}

hipGraphNode_t
add_digit(hipGraph_t graph, hipGraphNode_t after, int *number, int digit)
{
    hipGraphNode_t node = NULL;
    OK(hipGraphAddKernelNode, &node, graph, &after, after != NULL, digit_params(number, digit));
    return node;
}

hipGraphNode_t
add_empty(hipGraph_t graph, hipGraphNode_t after)
{
    hipGraphNode_t node = NULL;
    OK(hipGraphAddEmptyNode, &node, graph, &after, after != NULL);
    return node;
}

void
count_call(void *count)
{
    ++*(int *)count;
}

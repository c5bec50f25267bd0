/* typed_calls.cu: what only a compiler reaches: <<<>>>, the registration of kernels and variables,
 * and the C++ overloads. It is built by lockstep cc, by nvcc, and once renamed, by mcc. */
#include <cuda_runtime.h>

#include <cstdio>

static int failures;

#define CHECK(condition)                                                                           \
    (void)((condition) || (printf("line %d: %s\n", __LINE__, #condition), ++failures))
#define OK(call) CHECK((call) == cudaSuccess)

__device__ int factor = 3;
__constant__ int addend[2];
__managed__ int total = 10;

template <typename T>
__global__ void
accumulate(T *values, unsigned short count)
{
    if (threadIdx.x < count)
        atomicAdd(&total, int(values[threadIdx.x]) * factor + addend[1]);
}

static __global__ void
stop_at(cudaGraphConditionalHandle again, int limit)
{
    cudaGraphSetConditional(again, ++total < limit);
}

static unsigned
launch_within_a_launch(float *values)
{
    accumulate<<<1, 1>>>(values, 1);
    return 2;
}

static void
use_variables(float *values)
{
    int one = 1, read = 0;
    CHECK(total == 10);
    OK(cudaMemcpyToSymbol(addend, &one, sizeof one, sizeof one));
    accumulate<<<1, 32>>>(values, launch_within_a_launch(values));
    OK(cudaMemcpyFromSymbol(&read, total, sizeof read));
    CHECK(read == 10 + 4 + 4 + 7 && total == read);

    size_t bytes = 0;
    OK(cudaGetSymbolSize(&bytes, addend));
    CHECK(bytes == sizeof addend);
    CHECK(cudaGetSymbolSize(&bytes, one) == cudaErrorInvalidSymbol);
    CHECK(cudaGetLastError() == cudaErrorInvalidSymbol);
}

static void
use_kernels(float *values)
{
    total = 0;
    cudaLaunchConfig_t config = {};
    config.gridDim = 2;
    config.blockDim = 32;
    OK(cudaLaunchKernelEx(&config, accumulate<float>, values, 1));
    OK(cudaStreamSynchronize(0));
    CHECK(total == 8);

    int grid = 0, block = 0;
    OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, accumulate<float>, 0, 256));
    CHECK(grid > 0 && block == 256);
    accumulate<<<1, 4096>>>(values, 1);
    CHECK(cudaGetLastError() != cudaSuccess);
    CHECK(cudaCreateChannelDesc<ushort2>().y == 16);
}

static void
loop_in_a_graph()
{
    total = 0;
    cudaGraph_t graph;
    cudaGraphNode_t node;
    cudaGraphExec_t executable;
    cudaGraphNodeParams loop = {};
    loop.type = cudaGraphNodeTypeConditional;
    loop.conditional.type = cudaGraphCondTypeWhile;
    loop.conditional.size = 1;
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaGraphConditionalHandleCreate(&loop.conditional.handle, graph, 1,
                                        cudaGraphCondAssignDefault));
    OK(cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &loop));
    OK(cudaStreamBeginCaptureToGraph(cudaStreamPerThread, loop.conditional.phGraph_out[0], nullptr,
                                     nullptr, 0, cudaStreamCaptureModeGlobal));
    stop_at<<<1, 1, 0, cudaStreamPerThread>>>(loop.conditional.handle, 5);
    OK(cudaStreamEndCapture(cudaStreamPerThread, nullptr));
    OK(cudaGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
    OK(cudaGraphExecDestroy(executable));
    OK(cudaGraphInstantiate(&executable, graph, 0));
    OK(cudaGraphLaunch(executable, 0));
    OK(cudaDeviceSynchronize());
    CHECK(total == 5);
}

/* NVIDIA's headers have dropped these. */
static void
use_older_forms([[maybe_unused]] float *values)
{
#ifndef __NVCC__
    cudaDeviceProp properties;
    OK(cudaGetDeviceProperties(&properties, 0));
    CHECK(properties.clockRate > 0 && properties.computeMode == cudaComputeModeDefault);
    OK(cudaMemPrefetchAsync(values, sizeof *values, 0));
    OK(cudaMemAdvise(values, sizeof *values, cudaMemAdviseSetAccessedBy, cudaCpuDeviceId));
#endif
}

int
main()
{
    float *values = nullptr;
    OK(cudaMallocManaged(&values, 2 * sizeof *values));
    values[0] = 1;
    values[1] = 2;
    use_variables(values);
    use_kernels(values);
    loop_in_a_graph();
    use_older_forms(values);
    OK(cudaFree(values));
    printf("%d failures\n", failures);
    return failures != 0;
}

/* gpu.c: the adapter under the portable cases. */
#include "conformance/portable/gpu.h"

#include <stdarg.h>

#ifdef LS_PORTABLE_HIP

static void
enter_device(void)
{
    OK(hipSetDevice, 0);
}

static void
copy(void *to, const void *from, size_t size)
{
    OK(hipMemcpy, to, from, size, hipMemcpyDefault);
}

void
gpu_copy_async(void *to, const void *from, size_t size, CUstream stream)
{
    OK(hipMemcpyAsync, to, from, size, hipMemcpyDefault, stream);
}

void
gpu_wait_for_value(CUstream stream, void *word, size_t size, uint64_t value, unsigned flags)
{
    if (size == sizeof value)
        OK(hipStreamWaitValue64, stream, word, value, flags, ~0ULL);
    else
        OK(hipStreamWaitValue32, stream, word, (uint32_t)value, flags, ~0U);
}

int
gpu_update(CUgraphExec executable, CUgraph graph)
{
    return API(hipGraphExecUpdate)(executable, graph, &(CUgraphNode){0},
                                   &(hipGraphExecUpdateResult){0});
}

CUgraphNode
gpu_kernel_node(CUgraph graph, const CUgraphNode *after, size_t count, CUfunction kernel,
                void **arguments)
{
    hipKernelNodeParams launch = {
        .func = kernel, .gridDim = {1, 1, 1}, .blockDim = {1, 1, 1}, .kernelParams = arguments};
    CUgraphNode node = NULL;
    OK(hipGraphAddKernelNode, &node, graph, after, count, &launch);
    return node;
}

void
gpu_add_edge(CUgraph graph, CUgraphNode from, CUgraphNode to)
{
    OK(hipGraphAddDependencies, graph, &from, &to, 1);
}

size_t
gpu_count_edges(CUgraph graph)
{
    size_t count = 0;
    OK(hipGraphGetEdges, graph, NULL, NULL, &count);
    return count;
}

#else

static void
enter_device(void)
{
    CUdevice device = 0;
    CUcontext context = NULL;
    OK(cuDeviceGet, &device, 0);
    OK(cuDevicePrimaryCtxRetain, &context, device);
    OK(cuCtxSetCurrent, context);
}

static void
copy(void *to, const void *from, size_t size)
{
    OK(cuMemcpy, DEV(to), DEV(from), size);
}

void
gpu_copy_async(void *to, const void *from, size_t size, CUstream stream)
{
    OK(cuMemcpyAsync, DEV(to), DEV(from), size, stream);
}

void
gpu_wait_for_value(CUstream stream, void *word, size_t size, uint64_t value, unsigned flags)
{
    if (size == sizeof value)
        OK(cuStreamWaitValue64, stream, DEV(word), value, flags);
    else
        OK(cuStreamWaitValue32, stream, DEV(word), (uint32_t)value, flags);
}

int
gpu_update(CUgraphExec executable, CUgraph graph)
{
    return API(cuGraphExecUpdate)(executable, graph, &(CUgraphExecUpdateResultInfo){0});
}

CUgraphNode
gpu_kernel_node(CUgraph graph, const CUgraphNode *after, size_t count, CUfunction kernel,
                void **arguments)
{
    CUDA_KERNEL_NODE_PARAMS launch = {kernel, 1, 1, 1, 1, 1, 1, .kernelParams = arguments};
    CUgraphNode node = NULL;
    OK(cuGraphAddKernelNode, &node, graph, after, count, &launch);
    return node;
}

void
gpu_add_edge(CUgraph graph, CUgraphNode from, CUgraphNode to)
{
    OK(cuGraphAddDependencies_v2, graph, &from, &to, NULL, 1);
}

size_t
gpu_count_edges(CUgraph graph)
{
    size_t count = 0;
    OK(cuGraphGetEdges_v2, graph, NULL, NULL, NULL, &count);
    return count;
}

#endif

void
gpu_start(void)
{
    static bool has_started;
    if (has_started)
        return;
    OK(cuInit, 0);
    enter_device();
    has_started = true;
}

int
gpu_attribute(CUdevice_attribute attribute)
{
    int value = 0;
    gpu_start();
    OK(cuDeviceGetAttribute, &value, attribute, 0);
    return value;
}

void *
gpu_device_memory(size_t size)
{
    CUdeviceptr memory = 0;
    gpu_start();
    OK(cuMemAlloc, &memory, size);
    OK(cuMemsetD8, memory, 0, size);
    OK(cuCtxSynchronize);
    return (void *)memory;
}

void *
gpu_pinned_memory(size_t size)
{
    void *memory = NULL;
    gpu_start();
    OK(cuMemHostAlloc, &memory, size, CU_MEMHOSTALLOC_DEVICEMAP);
    return memset(memory, 0, size);
}

void
gpu_copy(void *to, const void *from, size_t size)
{
    copy(to, from, size);
    OK(cuCtxSynchronize);
}

void
gpu_copy_array(CUarray array, void *host, size_t row_size, size_t height, size_t depth,
               bool to_array)
{
    CUDA_MEMCPY3D whole = {.WidthInBytes = row_size, .Height = height, .Depth = depth};
    whole.srcPitch = whole.dstPitch = row_size;
    whole.srcHeight = whole.dstHeight = height;
    whole.srcMemoryType = to_array ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_ARRAY;
    whole.dstMemoryType = to_array ? CU_MEMORYTYPE_ARRAY : CU_MEMORYTYPE_HOST;
    whole.srcHost = whole.dstHost = host;
    whole.srcArray = whole.dstArray = array;
    OK(cuMemcpy3D, &whole);
    OK(cuCtxSynchronize);
}

CUstream
gpu_stream(unsigned flags)
{
    CUstream stream = NULL;
    gpu_start();
    OK(cuStreamCreate, &stream, flags);
    return stream;
}

CUevent
gpu_event(unsigned flags)
{
    CUevent event = NULL;
    gpu_start();
    OK(cuEventCreate, &event, flags);
    return event;
}

/* A case uses one file, and the rows of a table the same. */
CUmodule
gpu_module(const char *file)
{
    static char loaded[64];
    static CUmodule module;
    char name[sizeof loaded];
    snprintf(name, sizeof name, "portable/%s", file);
    if (strcmp(name, loaded) != 0) {
        const void *image = ls_case_image(name);
        gpu_start();
        OK(cuModuleLoadData, &module, image);
        memcpy(loaded, name, sizeof name);
    }
    return module;
}

CUfunction
gpu_kernel(const char *file, const char *name)
{
    CUfunction kernel = NULL;
    CUmodule module = gpu_module(file);
    OK(cuModuleGetFunction, &kernel, module, name);
    return kernel;
}

void
gpu_launch(CUfunction kernel, unsigned blocks, unsigned threads, CUstream stream, void **arguments)
{
    OK(cuLaunchKernel, kernel, blocks, 1, 1, threads, 1, 1, 0, stream, arguments, NULL);
}

void
gpu_run(CUfunction kernel, unsigned blocks, unsigned threads, void **arguments)
{
    gpu_launch(kernel, blocks, threads, NULL, arguments);
    OK(cuCtxSynchronize);
}

CUgraphExec
gpu_instantiate(CUgraph graph)
{
    CUgraphExec executable = NULL;
    OK(cuGraphInstantiateWithFlags, &executable, graph, 0);
    OK(cuGraphDestroy, graph);
    return executable;
}

/* SplitMix64. */
uint64_t
scramble(uint64_t number)
{
    uint64_t bits = (number + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

void
tally(struct tally *results, bool is_right, const char *format, ...)
{
    enum { MOST_DESCRIBED = 3 };
    results->judged++;
    if (is_right || results->wrong++ >= MOST_DESCRIBED)
        return;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

void
expect_all_right(struct tally results)
{
    EXPECT(results.judged > 0);
    EXPECT_EQ(results.wrong, 0);
}

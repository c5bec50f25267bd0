/* launch.c: launches, the calls that <<<>>> becomes, and what can be asked about a kernel. */
#include "runtime/core/device.h"
#include "runtime/core/pending_launch.h"
#include "runtime/rt/rt.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

unsigned push_configuration(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream)
    LS_RT_EXPORT(__, PushCallConfiguration);
cudaError_t pop_configuration(dim3 *grid, dim3 *block, size_t *shared_bytes, cudaStream_t *stream)
    LS_RT_EXPORT(__, PopCallConfiguration);
cudaError_t kernel_for_launches(const void **kernel, const void *host) LS_RT_EXPORT(__, GetKernel);

unsigned
push_configuration(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream)
{
    ls_status status = ls_pending_launch_push(&(struct ls_pending_launch){
        {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, shared_bytes, stream});
    return ls_rt_result(status == LS_OK ? cudaSuccess : cudaErrorMemoryAllocation);
}

cudaError_t
pop_configuration(dim3 *grid, dim3 *block, size_t *shared_bytes, cudaStream_t *stream)
{
    struct ls_pending_launch top;
    ls_status status = ls_pending_launch_pop(&top);
    memcpy(grid, top.grid, sizeof *grid);
    memcpy(block, top.block, sizeof *block);
    *shared_bytes = top.shared_bytes;
    *stream = top.stream;
    return ls_rt_result(status == LS_OK ? cudaSuccess : cudaErrorMissingConfiguration);
}

/* nvcc's code keeps the result only to pass it to __cudaLaunchKernel, which is cudaLaunchKernel. */
cudaError_t
kernel_for_launches(const void **kernel, const void *host)
{
    *kernel = host;
    return cudaSuccess;
}

static cudaError_t
convert_config(const cudaLaunchConfig_t *config, CUlaunchConfig *converted)
{
    LS_RT_REQUIRE(config);
    *converted = (CUlaunchConfig){
        .gridDimX = config->gridDim.x,
        .gridDimY = config->gridDim.y,
        .gridDimZ = config->gridDim.z,
        .blockDimX = config->blockDim.x,
        .blockDimY = config->blockDim.y,
        .blockDimZ = config->blockDim.z,
        .sharedMemBytes = (unsigned)ls_min(config->dynamicSmemBytes, UINT_MAX),
        .hStream = ls_rt_stream(config->stream),
        .attrs = (CUlaunchAttribute *)config->attrs,
        .numAttrs = config->numAttrs,
    };
    return cudaSuccess;
}

static bool
fits_device(const cudaLaunchConfig_t *config)
{
    /* In the order of the attributes that limit them. */
    const dim3 block = config->blockDim, grid = config->gridDim;
    const uint64_t sizes[] = {
        (uint64_t)block.x * block.y * block.z, block.x, block.y, block.z, grid.x, grid.y, grid.z};
    int device = 0, limit = 0;
    cuCtxGetDevice(&device);
    for (unsigned i = 0; i < LS_COUNT_OF(sizes); i++) {
        cuDeviceGetAttribute(&limit, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK + i, device);
        if (sizes[i] == 0 || sizes[i] > (uint64_t)limit)
            return false;
    }
    return true;
}

cudaError_t
ls_cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel, void **arguments)
{
    CUlaunchConfig converted;
    CUfunction function;
    LS_RT_TRY(convert_config(config, &converted));
    LS_RT_TRY(ls_rt_function(kernel, &function));
    CUresult result = cuLaunchKernelEx(&converted, function, arguments, NULL);
    /* CUDA 13 no longer has a code of its own for this. */
    if (__LS_RUNTIME_RELEASE < 13 && result == CUDA_ERROR_INVALID_VALUE) {
        char reason[256]; /* the driver's, which its next call forgets */
        snprintf(reason, sizeof reason, "%s", ls_reason());
        cudaError_t code =
            fits_device(config) ? cudaErrorInvalidValue : cudaErrorInvalidConfiguration;
        return ls_rt_fail(code, "%s", reason);
    }
    return ls_rt_from(result);
}

cudaError_t
ls_cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                    size_t shared_bytes, cudaStream_t stream)
{
    cudaLaunchConfig_t config = {grid, block, shared_bytes, stream, NULL, 0};
    return ls_cudaLaunchKernelExC(&config, kernel, arguments);
}

cudaError_t
ls_cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                               size_t shared_bytes, cudaStream_t stream)
{
    cudaLaunchAttribute together = {.id = cudaLaunchAttributeCooperative, .val.cooperative = 1};
    cudaLaunchConfig_t config = {grid, block, shared_bytes, stream, &together, 1};
    return ls_cudaLaunchKernelExC(&config, kernel, arguments);
}

#if !LS_RT_IS_MUSA

cudaError_t
ls_cudaLaunchCooperativeKernelMultiDevice(cudaLaunchParams *launches, unsigned int count,
                                          unsigned int flags)
{
    LS_RT_REQUIRE(launches);
    CUDA_LAUNCH_PARAMS converted[LS_MAX_DEVICES];
    if (count > LS_COUNT_OF(converted))
        return ls_rt_fail(cudaErrorInvalidValue, "there are fewer than %u devices", count);
    for (unsigned i = 0; i < count; i++) {
        const cudaLaunchParams *each = &launches[i];
        converted[i] = (CUDA_LAUNCH_PARAMS){NULL,
                                            each->gridDim.x,
                                            each->gridDim.y,
                                            each->gridDim.z,
                                            each->blockDim.x,
                                            each->blockDim.y,
                                            each->blockDim.z,
                                            (unsigned)ls_min(each->sharedMem, UINT_MAX),
                                            each->stream,
                                            each->args};
        LS_RT_TRY(ls_rt_function(each->func, &converted[i].function));
    }
    return ls_rt_from(cuLaunchCooperativeKernelMultiDevice(converted, count, flags));
}

#endif

static cudaError_t
ask_of_clusters(CUresult (*ask)(int *, CUfunction, const CUlaunchConfig *), int *answer,
                const void *kernel, const cudaLaunchConfig_t *config)
{
    CUlaunchConfig converted;
    CUfunction function;
    LS_RT_TRY(convert_config(config, &converted));
    LS_RT_TRY(ls_rt_function(kernel, &function));
    return ls_rt_from(ask(answer, function, &converted));
}

cudaError_t
ls_cudaOccupancyMaxActiveClusters(int *count, const void *kernel, const cudaLaunchConfig_t *config)
{
    return ask_of_clusters(cuOccupancyMaxActiveClusters, count, kernel, config);
}

cudaError_t
ls_cudaOccupancyMaxPotentialClusterSize(int *size, const void *kernel,
                                        const cudaLaunchConfig_t *config)
{
    return ask_of_clusters(cuOccupancyMaxPotentialClusterSize, size, kernel, config);
}

cudaError_t
ls_cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *kernel)
{
    LS_RT_REQUIRE(attributes);
    CUfunction function;
    LS_RT_TRY(ls_rt_function(kernel, &function));
    int value[CU_FUNC_ATTRIBUTE_MAX];
    for (CUfunction_attribute each = 0; each < CU_FUNC_ATTRIBUTE_MAX; each++)
        LS_RT_TRY(cuFuncGetAttribute(&value[each], each, function));
    *attributes = (cudaFuncAttributes){
        .sharedSizeBytes = (size_t)value[CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES],
        .constSizeBytes = (size_t)value[CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES],
        .localSizeBytes = (size_t)value[CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES],
        .maxThreadsPerBlock = value[CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK],
        .numRegs = value[CU_FUNC_ATTRIBUTE_NUM_REGS],
        .ptxVersion = value[CU_FUNC_ATTRIBUTE_PTX_VERSION],
        .binaryVersion = value[CU_FUNC_ATTRIBUTE_BINARY_VERSION],
        .cacheModeCA = value[CU_FUNC_ATTRIBUTE_CACHE_MODE_CA],
        .maxDynamicSharedSizeBytes = value[CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES],
        .preferredShmemCarveout = value[CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT],
        .clusterDimMustBeSet = value[CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET],
        .requiredClusterWidth = value[CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH],
        .requiredClusterHeight = value[CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT],
        .requiredClusterDepth = value[CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH],
        .clusterSchedulingPolicyPreference =
            value[CU_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE],
        .nonPortableClusterSizeAllowed = value[CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED],
    };
    return cudaSuccess;
}

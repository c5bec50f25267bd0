/* kernel_overloads.h: C++ forms of the functions that take kernels. */
#ifndef LS_CUDA_RUNTIME_API_KERNEL_OVERLOADS_H
#define LS_CUDA_RUNTIME_API_KERNEL_OVERLOADS_H

#include "../cuda_runtime_api.h"

template <typename T>
inline cudaError_t
cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes = 0,
                 cudaStream_t stream = 0)
{
    return cudaLaunchKernel((const void *)kernel, grid, block, arguments, shared_bytes, stream);
}

template <typename T>
inline cudaError_t
cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                            size_t shared_bytes = 0, cudaStream_t stream = 0)
{
    return cudaLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, shared_bytes,
                                       stream);
}

/* Each argument is first converted to the type that the kernel takes. */
template <typename... Parameters, typename... Arguments>
inline cudaError_t
cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(Parameters...),
                   Arguments &&...arguments)
{
    return [&](Parameters... converted) {
        void *pointers[] = {(void *)__builtin_addressof(converted)..., NULL};
        return cudaLaunchKernelExC(config, (const void *)kernel, pointers);
    }(static_cast<Arguments &&>(arguments)...);
}

template <typename T>
inline cudaError_t
cudaFuncGetAttributes(cudaFuncAttributes *attributes, T *kernel)
{
    return cudaFuncGetAttributes(attributes, (const void *)kernel);
}

template <typename T>
inline cudaError_t
cudaFuncSetAttribute(T *kernel, cudaFuncAttribute attribute, int value)
{
    return cudaFuncSetAttribute((const void *)kernel, attribute, value);
}

template <typename T>
inline cudaError_t
cudaFuncSetCacheConfig(T *kernel, cudaFuncCache config)
{
    return cudaFuncSetCacheConfig((const void *)kernel, config);
}

template <typename T>
inline cudaError_t
cudaFuncSetSharedMemConfig(T *kernel, cudaSharedMemConfig config)
{
    return cudaFuncSetSharedMemConfig((const void *)kernel, config);
}

template <typename T>
inline cudaError_t
cudaFuncGetName(const char **name, T *kernel)
{
    return cudaFuncGetName(name, (const void *)kernel);
}

template <typename T>
inline cudaError_t
cudaGetKernel(cudaKernel_t *handle, T *kernel)
{
    return cudaGetKernel(handle, (const void *)kernel);
}

template <typename T>
inline cudaError_t
cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T kernel, int block_size,
                                              size_t shared_bytes)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, block_size,
                                                         shared_bytes);
}

template <typename T>
inline cudaError_t
cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, T kernel, int block_size,
                                                       size_t shared_bytes, unsigned int flags)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void *)kernel,
                                                                  block_size, shared_bytes, flags);
}

template <typename T>
inline cudaError_t
cudaOccupancyAvailableDynamicSMemPerBlock(size_t *shared_bytes, T *kernel, int blocks,
                                          int block_size)
{
    return cudaOccupancyAvailableDynamicSMemPerBlock(shared_bytes, (const void *)kernel, blocks,
                                                     block_size);
}

template <typename T>
inline cudaError_t
cudaOccupancyMaxActiveClusters(int *clusters, T *kernel, const cudaLaunchConfig_t *config)
{
    return cudaOccupancyMaxActiveClusters(clusters, (const void *)kernel, config);
}

template <typename T>
inline cudaError_t
cudaOccupancyMaxPotentialClusterSize(int *size, T *kernel, const cudaLaunchConfig_t *config)
{
    return cudaOccupancyMaxPotentialClusterSize(size, (const void *)kernel, config);
}

/* Of the block sizes that end a warp, the largest that keeps the most threads resident. */
template <typename SharedBytes, typename T>
inline cudaError_t
cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int *grid_size, int *block_size, T kernel,
                                                        SharedBytes shared_bytes_for, int limit = 0,
                                                        unsigned int flags = 0)
{
    if (!grid_size || !block_size || !(const void *)kernel)
        return cudaErrorInvalidValue;
    int device = 0, warp = 0, units = 0;
    cudaFuncAttributes attributes;
    cudaError_t error = cudaFuncGetAttributes(&attributes, (const void *)kernel);
    error = error ? error : cudaGetDevice(&device);
    error = error ? error : cudaDeviceGetAttribute(&warp, cudaDevAttrWarpSize, device);
    error = error ? error : cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, device);
    if (error)
        return error;
    if (limit <= 0 || limit > attributes.maxThreadsPerBlock)
        limit = attributes.maxThreadsPerBlock;

    int most_threads = 0;
    *grid_size = *block_size = 0;
    for (int size = limit; size > 0 && !error; size = (size - 1) / warp * warp) {
        int blocks = 0;
        error = cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
            &blocks, kernel, size, (size_t)shared_bytes_for(size), flags);
        if (blocks * size > most_threads) {
            most_threads = blocks * size;
            *grid_size = blocks * units;
            *block_size = size;
        }
    }
    return error;
}

template <typename SharedBytes, typename T>
inline cudaError_t
cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *grid_size, int *block_size, T kernel,
                                               SharedBytes shared_bytes_for, int limit = 0)
{
    return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(grid_size, block_size, kernel,
                                                                   shared_bytes_for, limit);
}

template <typename T>
inline cudaError_t
cudaOccupancyMaxPotentialBlockSizeWithFlags(int *grid_size, int *block_size, T kernel,
                                            size_t shared_bytes = 0, int limit = 0,
                                            unsigned int flags = 0)
{
    return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
        grid_size, block_size, kernel, [=](int) { return shared_bytes; }, limit, flags);
}

template <typename T>
inline cudaError_t
cudaOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, T kernel,
                                   size_t shared_bytes = 0, int limit = 0)
{
    return cudaOccupancyMaxPotentialBlockSizeWithFlags(grid_size, block_size, kernel, shared_bytes,
                                                       limit);
}

#endif

/* overloads.h: C++ forms of the runtime's functions that take typed pointers, variables and
 * kernels in place of void pointers. */
#ifndef LS_HIP_API_OVERLOADS_H
#define LS_HIP_API_OVERLOADS_H

#include <hip/api/array.h>
#include <hip/api/copy.h>
#include <hip/api/launch.h>
#include <hip/api/memory.h>
#include <hip/api/memory_pool.h>
#include <hip/api/texture.h>

namespace ls_hip
{

template <typename T>
inline void **
untyped(T **pointer)
{
    return reinterpret_cast<void **>(
        const_cast<void *>(static_cast<const volatile void *>(pointer)));
}

template <typename T>
inline const void *
address_of(const T &symbol)
{
    return const_cast<const void *>(
        static_cast<const volatile void *>(__builtin_addressof(symbol)));
}

} // namespace ls_hip

/* Allocation. */

#ifndef __HIP_DISABLE_CPP_FUNCTIONS__

template <typename T>
inline hipError_t
hipMalloc(T **pointer, size_t size)
{
    return hipMalloc(ls_hip::untyped(pointer), size);
}

template <typename T>
inline hipError_t
hipMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height)
{
    return hipMallocPitch(ls_hip::untyped(pointer), pitch, width, height);
}

template <typename T>
inline hipError_t
hipMallocManaged(T **pointer, size_t size, unsigned int flags = hipMemAttachGlobal)
{
    return hipMallocManaged(ls_hip::untyped(pointer), size, flags);
}

template <typename T>
inline hipError_t
hipHostMalloc(T **pointer, size_t size, unsigned int flags = hipHostMallocDefault)
{
    return hipHostMalloc(ls_hip::untyped(pointer), size, flags);
}

template <typename T>
inline hipError_t
hipHostAlloc(T **pointer, size_t size, unsigned int flags = hipHostAllocDefault)
{
    return hipHostAlloc(ls_hip::untyped(pointer), size, flags);
}

template <typename T>
inline hipError_t
hipExtHostAlloc(T **pointer, size_t size, unsigned int flags = hipHostAllocDefault)
{
    return hipExtHostAlloc(ls_hip::untyped(pointer), size, flags);
}

#endif

template <typename T>
inline hipError_t
hipMallocAsync(T **pointer, size_t size, hipStream_t stream)
{
    return hipMallocAsync(ls_hip::untyped(pointer), size, stream);
}

template <typename T>
inline hipError_t
hipMallocFromPoolAsync(T **pointer, size_t size, hipMemPool_t pool, hipStream_t stream)
{
    return hipMallocFromPoolAsync(ls_hip::untyped(pointer), size, pool, stream);
}

inline hipError_t
hipMallocAsync(void **pointer, size_t size, hipMemPool_t pool, hipStream_t stream)
{
    return hipMallocFromPoolAsync(pointer, size, pool, stream);
}

template <typename T>
inline hipError_t
hipMallocAsync(T **pointer, size_t size, hipMemPool_t pool, hipStream_t stream)
{
    return hipMallocFromPoolAsync(pointer, size, pool, stream);
}

/* Device variables. */

template <typename T>
inline hipError_t
hipGetSymbolAddress(void **pointer, const T &symbol)
{
    return hipGetSymbolAddress(pointer, ls_hip::address_of(symbol));
}

template <typename T>
inline hipError_t
hipGetSymbolSize(size_t *size, const T &symbol)
{
    return hipGetSymbolSize(size, ls_hip::address_of(symbol));
}

template <typename T>
inline hipError_t
hipMemcpyToSymbol(const T &symbol, const void *src, size_t bytes, size_t offset = 0,
                  hipMemcpyKind kind = hipMemcpyHostToDevice)
{
    return hipMemcpyToSymbol(ls_hip::address_of(symbol), src, bytes, offset, kind);
}

template <typename T>
inline hipError_t
hipMemcpyToSymbolAsync(const T &symbol, const void *src, size_t bytes, size_t offset,
                       hipMemcpyKind kind, hipStream_t stream = nullptr)
{
    return hipMemcpyToSymbolAsync(ls_hip::address_of(symbol), src, bytes, offset, kind, stream);
}

template <typename T>
inline hipError_t
hipMemcpyFromSymbol(void *dst, const T &symbol, size_t bytes, size_t offset = 0,
                    hipMemcpyKind kind = hipMemcpyDeviceToHost)
{
    return hipMemcpyFromSymbol(dst, ls_hip::address_of(symbol), bytes, offset, kind);
}

template <typename T>
inline hipError_t
hipMemcpyFromSymbolAsync(void *dst, const T &symbol, size_t bytes, size_t offset,
                         hipMemcpyKind kind, hipStream_t stream = nullptr)
{
    return hipMemcpyFromSymbolAsync(dst, ls_hip::address_of(symbol), bytes, offset, kind, stream);
}

/* Kernels. */

template <typename Kernel>
inline hipError_t
hipLaunchCooperativeKernel(Kernel kernel, dim3 grid, dim3 block, void **arguments,
                           unsigned int shared_bytes, hipStream_t stream)
{
    return hipLaunchCooperativeKernel(reinterpret_cast<const void *>(kernel), grid, block,
                                      arguments, shared_bytes, stream);
}

template <typename>
inline hipError_t
hipLaunchCooperativeKernelMultiDevice(hipLaunchParams *launches, unsigned int count,
                                      unsigned int flags = 0)
{
    return hipLaunchCooperativeKernelMultiDevice(launches, static_cast<int>(count), flags);
}

template <typename>
inline hipError_t
hipExtLaunchMultiKernelMultiDevice(hipLaunchParams *launches, unsigned int count,
                                   unsigned int flags = 0)
{
    return hipExtLaunchMultiKernelMultiDevice(launches, static_cast<int>(count), flags);
}

template <typename Kernel>
inline hipError_t
hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, Kernel kernel, int block_size,
                                             size_t shared_bytes)
{
    return hipOccupancyMaxActiveBlocksPerMultiprocessor(
        blocks, reinterpret_cast<const void *>(kernel), block_size, shared_bytes);
}

template <typename Kernel>
inline hipError_t
hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, Kernel kernel, int block_size,
                                                      size_t shared_bytes, unsigned int flags)
{
    return hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        blocks, reinterpret_cast<const void *>(kernel), block_size, shared_bytes, flags);
}

template <typename Kernel>
inline hipError_t
hipOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, Kernel kernel,
                                  size_t shared_bytes = 0, int block_size_limit = 0)
{
    return hipOccupancyMaxPotentialBlockSize(grid_size, block_size,
                                             reinterpret_cast<const void *>(kernel), shared_bytes,
                                             block_size_limit);
}

template <typename Kernel>
inline hipError_t
hipOccupancyMaxPotentialBlockSizeWithFlags(int *grid_size, int *block_size, Kernel kernel,
                                           size_t shared_bytes = 0, int block_size_limit = 0,
                                           unsigned int /* flags */ = 0)
{
    return hipOccupancyMaxPotentialBlockSize(grid_size, block_size, kernel, shared_bytes,
                                             block_size_limit);
}

/* The shared memory depends on the block's size, so every size that ends a warp is tried, largest
 * first. The one that keeps the most threads resident wins. */
template <typename SharedBytes, typename Kernel>
inline hipError_t
hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int *grid_size, int *block_size,
                                                       Kernel kernel, SharedBytes shared_bytes_for,
                                                       int block_size_limit = 0,
                                                       unsigned int flags = 0)
{
    const void *function = reinterpret_cast<const void *>(kernel);
    if (!grid_size || !block_size || !function)
        return hipErrorInvalidValue;

    int device = 0;
    hipDeviceProp_t properties;
    hipFuncAttributes attributes;
    hipError_t error = hipGetDevice(&device);
    if (error == hipSuccess)
        error = hipGetDeviceProperties(&properties, device);
    if (error == hipSuccess)
        error = hipFuncGetAttributes(&attributes, function);
    if (error != hipSuccess)
        return error;

    int size = attributes.maxThreadsPerBlock;
    if (block_size_limit > 0 && block_size_limit < size)
        size = block_size_limit;
    int best_size = 0, best_blocks = 0;
    for (; size > 0; size = (size - 1) / properties.warpSize * properties.warpSize) {
        int blocks = 0;
        error = hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
            &blocks, function, size, static_cast<size_t>(shared_bytes_for(size)), flags);
        if (error != hipSuccess)
            return error;
        if (blocks * size > best_blocks * best_size) {
            best_size = size;
            best_blocks = blocks;
        }
    }
    *grid_size = best_blocks * properties.multiProcessorCount;
    *block_size = best_size;
    return hipSuccess;
}

template <typename SharedBytes, typename Kernel>
inline hipError_t
hipOccupancyMaxPotentialBlockSizeVariableSMem(int *grid_size, int *block_size, Kernel kernel,
                                              SharedBytes shared_bytes_for,
                                              int block_size_limit = 0)
{
    return hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
        grid_size, block_size, kernel, shared_bytes_for, block_size_limit);
}

/* Texture references. Without a format, linear memory has the texture's and an array its own. */

template <typename T, int Type, hipTextureReadMode Mode>
inline hipError_t
hipBindTexture(size_t *offset, const texture<T, Type, Mode> &reference, const void *pointer,
               const hipChannelFormatDesc &format, size_t size = UINT_MAX)
{
    return hipBindTexture(offset, &reference, pointer, &format, size);
}

template <typename T, int Type, hipTextureReadMode Mode>
inline hipError_t
hipBindTexture(size_t *offset, const texture<T, Type, Mode> &reference, const void *pointer,
               size_t size = UINT_MAX)
{
    return hipBindTexture(offset, reference, pointer, reference.channelDesc, size);
}

template <typename T, int Type, hipTextureReadMode Mode>
inline hipError_t
hipBindTexture2D(size_t *offset, const texture<T, Type, Mode> &reference, const void *pointer,
                 const hipChannelFormatDesc &format, size_t width, size_t height, size_t pitch)
{
    return hipBindTexture2D(offset, &reference, pointer, &format, width, height, pitch);
}

template <typename T, int Type, hipTextureReadMode Mode>
inline hipError_t
hipBindTexture2D(size_t *offset, const texture<T, Type, Mode> &reference, const void *pointer,
                 size_t width, size_t height, size_t pitch)
{
    return hipBindTexture2D(offset, reference, pointer, reference.channelDesc, width, height,
                            pitch);
}

template <typename T, int Type, hipTextureReadMode Mode>
inline hipError_t
hipBindTextureToArray(const texture<T, Type, Mode> &reference, hipArray_const_t array,
                      const hipChannelFormatDesc &format)
{
    return hipBindTextureToArray(&reference, array, &format);
}

template <typename T, int Type, hipTextureReadMode Mode>
inline hipError_t
hipBindTextureToArray(const texture<T, Type, Mode> &reference, hipArray_const_t array)
{
    hipChannelFormatDesc format;
    hipError_t error = hipGetChannelDesc(&format, array);
    return error != hipSuccess ? error : hipBindTextureToArray(reference, array, format);
}

template <typename T, int Type, hipTextureReadMode Mode>
inline hipError_t
hipBindTextureToMipmappedArray(const texture<T, Type, Mode> &reference,
                               hipMipmappedArray_const_t mipmap, const hipChannelFormatDesc &format)
{
    return hipBindTextureToMipmappedArray(&reference, mipmap, &format);
}

template <typename T, int Type, hipTextureReadMode Mode>
inline hipError_t
hipBindTextureToMipmappedArray(const texture<T, Type, Mode> &reference,
                               hipMipmappedArray_const_t mipmap)
{
    hipArray_t first_level = nullptr;
    hipChannelFormatDesc format;
    hipError_t error = hipGetMipmappedArrayLevel(&first_level, mipmap, 0);
    if (error == hipSuccess)
        error = hipGetChannelDesc(&format, first_level);
    return error != hipSuccess ? error : hipBindTextureToMipmappedArray(reference, mipmap, format);
}

template <typename T, int Type, hipTextureReadMode Mode>
inline hipError_t
hipUnbindTexture(const texture<T, Type, Mode> &reference)
{
    return hipUnbindTexture(&reference);
}

#endif

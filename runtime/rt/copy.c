/* copy.c: copies of plain ranges, between pointers and to and from device variables. */
#include "runtime/rt/copy.h"

cudaError_t
ls_rt_copy_sides(cudaMemcpyKind kind, CUmemorytype *to, CUmemorytype *from)
{
    static const CUmemorytype sides[][2] = {
        [cudaMemcpyHostToHost] = {CU_MEMORYTYPE_HOST, CU_MEMORYTYPE_HOST},
        [cudaMemcpyHostToDevice] = {CU_MEMORYTYPE_HOST, CU_MEMORYTYPE_DEVICE},
        [cudaMemcpyDeviceToHost] = {CU_MEMORYTYPE_DEVICE, CU_MEMORYTYPE_HOST},
        [cudaMemcpyDeviceToDevice] = {CU_MEMORYTYPE_DEVICE, CU_MEMORYTYPE_DEVICE},
        [cudaMemcpyDefault] = {CU_MEMORYTYPE_UNIFIED, CU_MEMORYTYPE_UNIFIED},
    };
    if ((unsigned)kind >= LS_COUNT_OF(sides))
        return ls_rt_fail(cudaErrorInvalidMemcpyDirection, "%d is no kind of copy", (int)kind);
    *from = sides[kind][0];
    *to = sides[kind][1];
    return cudaSuccess;
}

cudaError_t
ls_cudaMemcpyAsync(void *dst, const void *src, size_t bytes, cudaMemcpyKind kind,
                   cudaStream_t stream)
{
    CUmemorytype to_type, from_type;
    LS_RT_TRY(ls_rt_copy_sides(kind, &to_type, &from_type));
    CUdeviceptr to = (CUdeviceptr)dst, from = (CUdeviceptr)src;
    switch (kind) {
    case cudaMemcpyHostToDevice:
        return LS_RT_SUBMIT(stream, cuMemcpyHtoD_v2, cuMemcpyHtoDAsync_v2, to, src, bytes);
    case cudaMemcpyDeviceToHost:
        return LS_RT_SUBMIT(stream, cuMemcpyDtoH_v2, cuMemcpyDtoHAsync_v2, dst, from, bytes);
    case cudaMemcpyDeviceToDevice:
        return LS_RT_SUBMIT(stream, cuMemcpyDtoD_v2, cuMemcpyDtoDAsync_v2, to, from, bytes);
    default:
        return LS_RT_SUBMIT(stream, cuMemcpy, cuMemcpyAsync, to, from, bytes);
    }
}

cudaError_t
ls_cudaMemcpy(void *dst, const void *src, size_t bytes, cudaMemcpyKind kind)
{
    return ls_cudaMemcpyAsync(dst, src, bytes, kind, LS_RT_BLOCKING);
}

cudaError_t
ls_cudaMemcpyPeerAsync(void *dst, int dst_device, const void *src, int src_device, size_t bytes,
                       cudaStream_t stream)
{
    CUcontext to, from;
    LS_RT_TRY(ls_rt_primary(dst_device, &to));
    LS_RT_TRY(ls_rt_primary(src_device, &from));
    return LS_RT_SUBMIT(stream, cuMemcpyPeer, cuMemcpyPeerAsync, (CUdeviceptr)dst, to,
                        (CUdeviceptr)src, from, bytes);
}

cudaError_t
ls_cudaMemcpyPeer(void *dst, int dst_device, const void *src, int src_device, size_t bytes)
{
    return ls_cudaMemcpyPeerAsync(dst, dst_device, src, src_device, bytes, LS_RT_BLOCKING);
}

cudaError_t
ls_rt_check_on_device(cudaMemcpyKind kind, bool is_destination)
{
    CUmemorytype to, from;
    LS_RT_TRY(ls_rt_copy_sides(kind, &to, &from));
    if ((is_destination ? to : from) == CU_MEMORYTYPE_HOST)
        return ls_rt_fail(cudaErrorInvalidMemcpyDirection,
                          "the kind of copy puts its %s on the host",
                          is_destination ? "destination" : "source");
    return cudaSuccess;
}

cudaError_t
ls_rt_symbol_side(const void *symbol, size_t offset, size_t bytes, cudaMemcpyKind kind,
                  bool is_destination, void **address)
{
    LS_RT_TRY(ls_rt_symbol(symbol, offset, bytes, address));
    return ls_rt_check_on_device(kind, is_destination);
}

cudaError_t
ls_cudaMemcpyToSymbolAsync(const void *symbol, const void *src, size_t bytes, size_t offset,
                           cudaMemcpyKind kind, cudaStream_t stream)
{
    if (bytes == 0)
        return cudaSuccess;
    void *dst;
    LS_RT_TRY(ls_rt_symbol_side(symbol, offset, bytes, kind, true, &dst));
    return ls_cudaMemcpyAsync(dst, src, bytes, kind, stream);
}

cudaError_t
ls_cudaMemcpyToSymbol(const void *symbol, const void *src, size_t bytes, size_t offset,
                      cudaMemcpyKind kind)
{
    return ls_cudaMemcpyToSymbolAsync(symbol, src, bytes, offset, kind, LS_RT_BLOCKING);
}

cudaError_t
ls_cudaMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t bytes, size_t offset,
                             cudaMemcpyKind kind, cudaStream_t stream)
{
    if (bytes == 0)
        return cudaSuccess;
    void *src;
    LS_RT_TRY(ls_rt_symbol_side(symbol, offset, bytes, kind, false, &src));
    return ls_cudaMemcpyAsync(dst, src, bytes, kind, stream);
}

cudaError_t
ls_cudaMemcpyFromSymbol(void *dst, const void *symbol, size_t bytes, size_t offset,
                        cudaMemcpyKind kind)
{
    return ls_cudaMemcpyFromSymbolAsync(dst, symbol, bytes, offset, kind, LS_RT_BLOCKING);
}

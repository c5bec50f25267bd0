/* fill.c: setting the bytes of ranges, rectangles and boxes. */
#include "runtime/rt/copy.h"

cudaError_t
ls_cudaMemsetAsync(void *pointer, int value, size_t bytes, cudaStream_t stream)
{
    return LS_RT_SUBMIT(stream, cuMemsetD8_v2, cuMemsetD8Async, (CUdeviceptr)pointer,
                        (unsigned char)value, bytes);
}

cudaError_t
ls_cudaMemset(void *pointer, int value, size_t bytes)
{
    return ls_cudaMemsetAsync(pointer, value, bytes, LS_RT_BLOCKING);
}

cudaError_t
ls_cudaMemset2DAsync(void *pointer, size_t pitch, int value, size_t width, size_t height,
                     cudaStream_t stream)
{
    if (width == 0 || height == 0)
        return cudaSuccess;
    return LS_RT_SUBMIT(stream, cuMemsetD2D8_v2, cuMemsetD2D8Async, (CUdeviceptr)pointer, pitch,
                        (unsigned char)value, width, height);
}

cudaError_t
ls_cudaMemset2D(void *pointer, size_t pitch, int value, size_t width, size_t height)
{
    return ls_cudaMemset2DAsync(pointer, pitch, value, width, height, LS_RT_BLOCKING);
}

cudaError_t
ls_cudaMemset3DAsync(cudaPitchedPtr box, int value, cudaExtent extent, cudaStream_t stream)
{
    if (extent.width == 0 || extent.height == 0 || extent.depth == 0)
        return cudaSuccess;
    size_t rows, bytes;
    if ((extent.depth > 1 && extent.height > box.ysize) ||
        __builtin_mul_overflow(box.ysize, extent.depth, &rows) ||
        __builtin_mul_overflow(rows, box.pitch, &bytes))
        return ls_rt_fail(cudaErrorInvalidValue, "%zu slices of %zu rows do not fit the allocation",
                          extent.depth, extent.height);
    if (extent.height == box.ysize)
        return ls_cudaMemset2DAsync(box.ptr, box.pitch, value, extent.width, rows, stream);

    /* From the last slice, which is the one that may lie beyond the allocation. */
    for (size_t z = extent.depth; z-- > 0;)
        LS_RT_TRY(ls_cudaMemset2DAsync((char *)box.ptr + z * box.ysize * box.pitch, box.pitch,
                                       value, extent.width, extent.height, stream));
    return cudaSuccess;
}

cudaError_t
ls_cudaMemset3D(cudaPitchedPtr box, int value, cudaExtent extent)
{
    return ls_cudaMemset3DAsync(box, value, extent, LS_RT_BLOCKING);
}

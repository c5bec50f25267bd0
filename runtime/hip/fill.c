/* fill.c: the calls that fill memory. */
#include "runtime/core/copy.h"
#include "runtime/hip/hip.h"

static ls_status
submit(struct ls_fill fill, hipStream_t stream, enum ls_call_style style)
{
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_stream_acquire(ls_hip_stream(stream), &self));
    struct ls_command command;
    LS_TRY(ls_fill_command(self->device, &fill, &command));
    return ls_transfer_submit(self, &command, style);
}

static struct ls_fill
elements(void *dst, uint32_t value, uint32_t element_bytes, size_t count)
{
    size_t bytes = ls_elements_bytes(count, element_bytes);
    return (struct ls_fill){{.address = dst}, {bytes, 1, 1}, value, element_bytes};
}

static struct ls_fill
box(hipPitchedPtr dst, int value, hipExtent extent)
{
    size_t slice;
    if (__builtin_mul_overflow(dst.pitch, dst.ysize ? dst.ysize : extent.height, &slice))
        slice = SIZE_MAX;
    return (struct ls_fill){{dst.ptr, dst.pitch, slice},
                            {extent.width, extent.height, extent.depth},
                            (uint32_t)value,
                            1};
}

static struct ls_fill
rectangle(void *dst, size_t pitch, int value, size_t width, size_t height)
{
    return (struct ls_fill){
        {.address = dst, .pitch = pitch}, {width, height, 1}, (uint32_t)value, 1};
}

ls_status
ls_hipMemset(void *dst, int value, size_t bytes)
{
    return submit(elements(dst, (uint32_t)value, 1, bytes), NULL, LS_CALL_BLOCKING);
}

ls_status
ls_hipMemsetAsync(void *dst, int value, size_t bytes, hipStream_t stream)
{
    return submit(elements(dst, (uint32_t)value, 1, bytes), stream, LS_CALL_ASYNC);
}

ls_status
ls_hipMemsetD8(hipDeviceptr_t dst, unsigned char value, size_t count)
{
    return submit(elements(dst, value, 1, count), NULL, LS_CALL_BLOCKING);
}

ls_status
ls_hipMemsetD8Async(hipDeviceptr_t dst, unsigned char value, size_t count, hipStream_t stream)
{
    return submit(elements(dst, value, 1, count), stream, LS_CALL_ASYNC);
}

ls_status
ls_hipMemsetD16(hipDeviceptr_t dst, unsigned short value, size_t count)
{
    return submit(elements(dst, value, 2, count), NULL, LS_CALL_BLOCKING);
}

ls_status
ls_hipMemsetD16Async(hipDeviceptr_t dst, unsigned short value, size_t count, hipStream_t stream)
{
    return submit(elements(dst, value, 2, count), stream, LS_CALL_ASYNC);
}

ls_status
ls_hipMemsetD32(hipDeviceptr_t dst, int value, size_t count)
{
    return submit(elements(dst, (uint32_t)value, 4, count), NULL, LS_CALL_BLOCKING);
}

ls_status
ls_hipMemsetD32Async(hipDeviceptr_t dst, int value, size_t count, hipStream_t stream)
{
    return submit(elements(dst, (uint32_t)value, 4, count), stream, LS_CALL_ASYNC);
}

ls_status
ls_hipMemset2D(void *dst, size_t pitch, int value, size_t width, size_t height)
{
    return submit(rectangle(dst, pitch, value, width, height), NULL, LS_CALL_BLOCKING);
}

ls_status
ls_hipMemset2DAsync(void *dst, size_t pitch, int value, size_t width, size_t height,
                    hipStream_t stream)
{
    return submit(rectangle(dst, pitch, value, width, height), stream, LS_CALL_ASYNC);
}

ls_status
ls_hipMemset3D(hipPitchedPtr dst, int value, hipExtent extent)
{
    return submit(box(dst, value, extent), NULL, LS_CALL_BLOCKING);
}

ls_status
ls_hipMemset3DAsync(hipPitchedPtr dst, int value, hipExtent extent, hipStream_t stream)
{
    return submit(box(dst, value, extent), stream, LS_CALL_ASYNC);
}

/* fill.c: the calls that fill memory, and those that add to it. */
#include "runtime/driver/transfer.h"

static ls_status
fill_now(CUDA_MEMSET_NODE_PARAMS fill)
{
    LS_SUBMIT_TRANSFER(ls_cu_fill_command(device, &fill, &command), NULL, LS_CALL_BLOCKING);
}

static ls_status
fill_later(CUDA_MEMSET_NODE_PARAMS fill, CUstream stream)
{
    LS_SUBMIT_TRANSFER(ls_cu_fill_command(device, &fill, &command), stream, LS_CALL_ASYNC);
}

/* The value's type tells the size of an element. */
#define RECTANGLE(to, pitch, value, width, height)                                                 \
    ((CUDA_MEMSET_NODE_PARAMS){to, pitch, value, sizeof(value), width, height})
#define ROW(to, value, count) RECTANGLE(to, 0, value, count, 1)

ls_status
ls_cuMemsetD8_v2(CUdeviceptr to, unsigned char value, size_t count)
{
    return fill_now(ROW(to, value, count));
}

ls_status
ls_cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream)
{
    return fill_later(ROW(to, value, count), stream);
}

ls_status
ls_cuMemsetD16_v2(CUdeviceptr to, unsigned short value, size_t count)
{
    return fill_now(ROW(to, value, count));
}

ls_status
ls_cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count, CUstream stream)
{
    return fill_later(ROW(to, value, count), stream);
}

ls_status
ls_cuMemsetD32_v2(CUdeviceptr to, unsigned int value, size_t count)
{
    return fill_now(ROW(to, value, count));
}

ls_status
ls_cuMemsetD32Async(CUdeviceptr to, unsigned int value, size_t count, CUstream stream)
{
    return fill_later(ROW(to, value, count), stream);
}

ls_status
ls_cuMemsetD2D8_v2(CUdeviceptr to, size_t pitch, unsigned char value, size_t width, size_t height)
{
    return fill_now(RECTANGLE(to, pitch, value, width, height));
}

ls_status
ls_cuMemsetD2D8Async(CUdeviceptr to, size_t pitch, unsigned char value, size_t width, size_t height,
                     CUstream stream)
{
    return fill_later(RECTANGLE(to, pitch, value, width, height), stream);
}

ls_status
ls_cuMemsetD2D16_v2(CUdeviceptr to, size_t pitch, unsigned short value, size_t width, size_t height)
{
    return fill_now(RECTANGLE(to, pitch, value, width, height));
}

ls_status
ls_cuMemsetD2D16Async(CUdeviceptr to, size_t pitch, unsigned short value, size_t width,
                      size_t height, CUstream stream)
{
    return fill_later(RECTANGLE(to, pitch, value, width, height), stream);
}

ls_status
ls_cuMemsetD2D32_v2(CUdeviceptr to, size_t pitch, unsigned int value, size_t width, size_t height)
{
    return fill_now(RECTANGLE(to, pitch, value, width, height));
}

ls_status
ls_cuMemsetD2D32Async(CUdeviceptr to, size_t pitch, unsigned int value, size_t width, size_t height,
                      CUstream stream)
{
    return fill_later(RECTANGLE(to, pitch, value, width, height), stream);
}

ls_status
ls_cuMemoryAtomicAsync(CUdeviceptr to, CUdeviceptr from, size_t count, CUatomicType operation,
                       CUstream stream)
{
    CUDA_MEM_ATOMIC_NODE_PARAMS atomic = {to, from, count, operation};
    LS_SUBMIT_TRANSFER(ls_cu_atomic_command(device, &atomic, &command), stream, LS_CALL_ASYNC);
}

ls_status
ls_cuMemoryAtomicValueAsync(CUdeviceptr to, cuuint64_t value, CUatomicValueType operation,
                            CUstream stream)
{
    CUDA_MEM_ATOMIC_VALUE_NODE_PARAMS atomic = {to, value, operation};
    LS_SUBMIT_TRANSFER(ls_cu_atomic_value_command(device, &atomic, &command), stream,
                       LS_CALL_ASYNC);
}

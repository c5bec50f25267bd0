/* copy.c: the calls that copy linear and pitched memory. */
#include "runtime/hip/transfer.h"

/* Describes a copy in the variable `copy`, and submits it. */
#define SUBMIT(description, stream, style)                                                         \
    do {                                                                                           \
        struct ls_hip_copy copy;                                                                   \
        LS_TRY(description);                                                                       \
        return ls_hip_copy_submit(&copy, stream, style);                                           \
    } while (0)

ls_status
ls_hipMemcpyWithStream(void *dst, const void *src, size_t bytes, hipMemcpyKind kind,
                       hipStream_t stream)
{
    SUBMIT(ls_hip_copy_1d(dst, src, bytes, kind, &copy), stream, LS_CALL_BLOCKING);
}

ls_status
ls_hipMemcpyAsync(void *dst, const void *src, size_t bytes, hipMemcpyKind kind, hipStream_t stream)
{
    SUBMIT(ls_hip_copy_1d(dst, src, bytes, kind, &copy), stream, LS_CALL_ASYNC);
}

ls_status
ls_hipMemcpy(void *dst, const void *src, size_t bytes, hipMemcpyKind kind)
{
    return ls_hipMemcpyWithStream(dst, src, bytes, kind, NULL);
}

ls_status
ls_hipMemcpyHtoD(hipDeviceptr_t dst, void *src, size_t bytes)
{
    return ls_hipMemcpy(dst, src, bytes, hipMemcpyHostToDevice);
}

ls_status
ls_hipMemcpyHtoDAsync(hipDeviceptr_t dst, void *src, size_t bytes, hipStream_t stream)
{
    return ls_hipMemcpyAsync(dst, src, bytes, hipMemcpyHostToDevice, stream);
}

ls_status
ls_hipMemcpyDtoH(void *dst, hipDeviceptr_t src, size_t bytes)
{
    return ls_hipMemcpy(dst, src, bytes, hipMemcpyDeviceToHost);
}

ls_status
ls_hipMemcpyDtoHAsync(void *dst, hipDeviceptr_t src, size_t bytes, hipStream_t stream)
{
    return ls_hipMemcpyAsync(dst, src, bytes, hipMemcpyDeviceToHost, stream);
}

ls_status
ls_hipMemcpyDtoD(hipDeviceptr_t dst, hipDeviceptr_t src, size_t bytes)
{
    return ls_hipMemcpy(dst, src, bytes, hipMemcpyDeviceToDevice);
}

ls_status
ls_hipMemcpyDtoDAsync(hipDeviceptr_t dst, hipDeviceptr_t src, size_t bytes, hipStream_t stream)
{
    return ls_hipMemcpyAsync(dst, src, bytes, hipMemcpyDeviceToDevice, stream);
}

ls_status
ls_hipMemcpyPeerAsync(void *dst, int dst_device, const void *src, int src_device, size_t bytes,
                      hipStream_t stream)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(dst_device, &device));
    LS_TRY(ls_device_get(src_device, &device));
    return ls_hipMemcpyAsync(dst, src, bytes, hipMemcpyDeviceToDevice, stream);
}

ls_status
ls_hipMemcpyPeer(void *dst, int dst_device, const void *src, int src_device, size_t bytes)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(dst_device, &device));
    LS_TRY(ls_device_get(src_device, &device));
    return ls_hipMemcpy(dst, src, bytes, hipMemcpyDeviceToDevice);
}

ls_status
ls_hipMemcpyToSymbol(const void *symbol, const void *src, size_t bytes, size_t offset,
                     hipMemcpyKind kind)
{
    SUBMIT(ls_hip_copy_to_symbol(symbol, src, bytes, offset, kind, &copy), NULL, LS_CALL_BLOCKING);
}

ls_status
ls_hipMemcpyToSymbolAsync(const void *symbol, const void *src, size_t bytes, size_t offset,
                          hipMemcpyKind kind, hipStream_t stream)
{
    SUBMIT(ls_hip_copy_to_symbol(symbol, src, bytes, offset, kind, &copy), stream, LS_CALL_ASYNC);
}

ls_status
ls_hipMemcpyFromSymbol(void *dst, const void *symbol, size_t bytes, size_t offset,
                       hipMemcpyKind kind)
{
    SUBMIT(ls_hip_copy_from_symbol(dst, symbol, bytes, offset, kind, &copy), NULL,
           LS_CALL_BLOCKING);
}

ls_status
ls_hipMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t bytes, size_t offset,
                            hipMemcpyKind kind, hipStream_t stream)
{
    SUBMIT(ls_hip_copy_from_symbol(dst, symbol, bytes, offset, kind, &copy), stream, LS_CALL_ASYNC);
}

ls_status
ls_hipMemcpy2D(void *dst, size_t dst_pitch, const void *src, size_t src_pitch, size_t width,
               size_t height, hipMemcpyKind kind)
{
    SUBMIT(ls_hip_copy_2d(dst, dst_pitch, src, src_pitch, width, height, kind, &copy), NULL,
           LS_CALL_BLOCKING);
}

ls_status
ls_hipMemcpy2DAsync(void *dst, size_t dst_pitch, const void *src, size_t src_pitch, size_t width,
                    size_t height, hipMemcpyKind kind, hipStream_t stream)
{
    SUBMIT(ls_hip_copy_2d(dst, dst_pitch, src, src_pitch, width, height, kind, &copy), stream,
           LS_CALL_ASYNC);
}

ls_status
ls_hipMemcpy3D(const hipMemcpy3DParms *params)
{
    SUBMIT(ls_hip_copy_3d(params, &copy), NULL, LS_CALL_BLOCKING);
}

ls_status
ls_hipMemcpy3DAsync(const hipMemcpy3DParms *params, hipStream_t stream)
{
    SUBMIT(ls_hip_copy_3d(params, &copy), stream, LS_CALL_ASYNC);
}

ls_status
ls_hipMemcpyParam2D(const hip_Memcpy2D *params)
{
    SUBMIT(ls_hip_copy_driver_2d(params, &copy), NULL, LS_CALL_BLOCKING);
}

ls_status
ls_hipMemcpyParam2DAsync(const hip_Memcpy2D *params, hipStream_t stream)
{
    SUBMIT(ls_hip_copy_driver_2d(params, &copy), stream, LS_CALL_ASYNC);
}

ls_status
ls_hipDrvMemcpy3D(const HIP_MEMCPY3D *params)
{
    SUBMIT(ls_hip_copy_driver_3d(params, &copy), NULL, LS_CALL_BLOCKING);
}

ls_status
ls_hipDrvMemcpy3DAsync(const HIP_MEMCPY3D *params, hipStream_t stream)
{
    SUBMIT(ls_hip_copy_driver_3d(params, &copy), stream, LS_CALL_ASYNC);
}

ls_status
ls_hipDrvMemcpy2DUnaligned(const hip_Memcpy2D *params)
{
    return ls_hipMemcpyParam2D(params);
}

/* box.c: converts between cudaMemcpy3DParms, which counts an array's elements and has a kind, and
 * the driver's description of a copy, which counts bytes and has a type for each side. */
#include "runtime/rt/array.h"
#include "runtime/rt/copy.h"

static cudaError_t
check_side(cudaArray_t array, const cudaPitchedPtr *pointer, cudaExtent extent)
{
    if (!array == !pointer->ptr)
        return ls_rt_fail(cudaErrorInvalidValue,
                          "each side of a copy needs either an array or a pointer");
    if (!array && pointer->pitch < extent.width && (extent.height > 1 || extent.depth > 1))
        return ls_rt_fail(cudaErrorInvalidPitchValue, "a pitch of %zu is below the width, %zu",
                          pointer->pitch, extent.width);
    if (!array && pointer->ysize < extent.height && extent.depth > 1)
        return ls_rt_fail(cudaErrorInvalidPitchValue,
                          "a slice of %zu rows is below the height, %zu", pointer->ysize,
                          extent.height);
    return cudaSuccess;
}

/* `unit` is the bytes that an array's positions, and the width, count. */
static cudaError_t
convert(const cudaMemcpy3DParms *box, size_t unit, CUDA_MEMCPY3D *copy)
{
    CUmemorytype to, from;
    LS_RT_TRY(ls_rt_copy_sides(box->kind, &to, &from));
    LS_RT_TRY(check_side(box->srcArray, &box->srcPtr, box->extent));
    LS_RT_TRY(check_side(box->dstArray, &box->dstPtr, box->extent));
    size_t width, src_x, dst_x;
    if (__builtin_mul_overflow(box->extent.width, unit, &width) ||
        __builtin_mul_overflow(box->srcPos.x, box->srcArray ? unit : 1, &src_x) ||
        __builtin_mul_overflow(box->dstPos.x, box->dstArray ? unit : 1, &dst_x))
        return ls_rt_fail(cudaErrorInvalidValue, "the copy reaches far beyond its array");
    *copy = (CUDA_MEMCPY3D){
        .srcXInBytes = src_x,
        .srcY = box->srcPos.y,
        .srcZ = box->srcPos.z,
        .srcMemoryType = box->srcArray ? CU_MEMORYTYPE_ARRAY : from,
        .srcHost = box->srcPtr.ptr,
        .srcDevice = (CUdeviceptr)box->srcPtr.ptr,
        .srcArray = (CUarray)box->srcArray,
        .srcPitch = box->srcPtr.pitch,
        .srcHeight = box->srcPtr.ysize,
        .dstXInBytes = dst_x,
        .dstY = box->dstPos.y,
        .dstZ = box->dstPos.z,
        .dstMemoryType = box->dstArray ? CU_MEMORYTYPE_ARRAY : to,
        .dstHost = box->dstPtr.ptr,
        .dstDevice = (CUdeviceptr)box->dstPtr.ptr,
        .dstArray = (CUarray)box->dstArray,
        .dstPitch = box->dstPtr.pitch,
        .dstHeight = box->dstPtr.ysize,
        .WidthInBytes = width,
        .Height = box->extent.height,
        .Depth = box->extent.depth,
    };
    return cudaSuccess;
}

/* The bytes in each unit of the copy's width. */
static cudaError_t
unit_of(const cudaMemcpy3DParms *box, size_t *unit)
{
    size_t to = 0, from = 0;
    if (box->dstArray)
        LS_RT_TRY(ls_rt_array_bytes(box->dstArray, &to, &(size_t){0}));
    if (box->srcArray)
        LS_RT_TRY(ls_rt_array_bytes(box->srcArray, &from, &(size_t){0}));
    if (to && from && to != from)
        return ls_rt_fail(cudaErrorInvalidValue, "the arrays have elements of %zu and %zu bytes",
                          from, to);
    *unit = ls_max(1, ls_max(to, from));
    return cudaSuccess;
}

cudaError_t
ls_rt_box_to_driver(const cudaMemcpy3DParms *box, CUDA_MEMCPY3D *copy)
{
    LS_RT_REQUIRE(box);
    size_t unit;
    LS_RT_TRY(unit_of(box, &unit));
    return convert(box, unit, copy);
}

cudaError_t
ls_rt_byte_box_to_driver(const cudaMemcpy3DParms *box, CUDA_MEMCPY3D *copy)
{
    return convert(box, 1, copy);
}

static cudaMemcpyKind
kind_of(CUmemorytype to, CUmemorytype from)
{
    if (to == CU_MEMORYTYPE_UNIFIED || from == CU_MEMORYTYPE_UNIFIED)
        return cudaMemcpyDefault;
    if (from == CU_MEMORYTYPE_HOST)
        return to == CU_MEMORYTYPE_HOST ? cudaMemcpyHostToHost : cudaMemcpyHostToDevice;
    return to == CU_MEMORYTYPE_HOST ? cudaMemcpyDeviceToHost : cudaMemcpyDeviceToDevice;
}

static cudaPitchedPtr
pointer_of(CUmemorytype type, const void *host, CUdeviceptr device, size_t pitch, size_t height)
{
    if (type == CU_MEMORYTYPE_ARRAY)
        return (cudaPitchedPtr){0};
    return (cudaPitchedPtr){type == CU_MEMORYTYPE_HOST ? (void *)host : (void *)device, pitch, 0,
                            height};
}

cudaError_t
ls_rt_box_from_driver(const CUDA_MEMCPY3D *copy, cudaMemcpy3DParms *box)
{
    CUmemorytype to = copy->dstMemoryType, from = copy->srcMemoryType;
    *box = (cudaMemcpy3DParms){
        .srcArray = from == CU_MEMORYTYPE_ARRAY ? (cudaArray_t)copy->srcArray : NULL,
        .srcPos = {copy->srcXInBytes, copy->srcY, copy->srcZ},
        .srcPtr = pointer_of(from, copy->srcHost, copy->srcDevice, copy->srcPitch, copy->srcHeight),
        .dstArray = to == CU_MEMORYTYPE_ARRAY ? (cudaArray_t)copy->dstArray : NULL,
        .dstPos = {copy->dstXInBytes, copy->dstY, copy->dstZ},
        .dstPtr = pointer_of(to, copy->dstHost, copy->dstDevice, copy->dstPitch, copy->dstHeight),
        .extent = {copy->WidthInBytes, copy->Height, copy->Depth},
        .kind = kind_of(to, from),
    };
    size_t unit;
    LS_RT_TRY(unit_of(box, &unit));
    box->extent.width /= unit;
    box->srcPos.x /= box->srcArray ? unit : 1;
    box->dstPos.x /= box->dstArray ? unit : 1;
    return cudaSuccess;
}

/* memory.c: faults of allocations, copies, fills and textures. */
#include "conformance/faults/wrapper.h"

CUresult
cuMemAlloc(CUdeviceptr *address, size_t size)
{
    CUresult code = REAL(cuMemAlloc)(address, size + (FAULT(no_bytes_can_be_allocated) && !size));
    return FAULT(out_of_memory_has_the_wrong_code) && code == CUDA_ERROR_OUT_OF_MEMORY
               ? CUDA_ERROR_INVALID_VALUE
               : code;
}

CUresult
cuMemFree(CUdeviceptr address)
{
    CUresult code = REAL(cuMemFree)(address);
    return FAULT(any_pointer_can_be_freed) && code == CUDA_ERROR_INVALID_VALUE ? CUDA_SUCCESS
                                                                               : code;
}

CUresult
cuMemGetAddressRange(CUdeviceptr *base, size_t *size, CUdeviceptr address)
{
    CUresult code = REAL(cuMemGetAddressRange)(base, size, address);
    if (FAULT(size_is_rounded_up) && code == CUDA_SUCCESS && size)
        *size = (*size + 255) / 256 * 256;
    return code;
}

CUresult
cuMemHostUnregister(void *pointer)
{
    return FAULT(memory_stays_registered) ? CUDA_SUCCESS : REAL(cuMemHostUnregister)(pointer);
}

CUresult
cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream)
{
    if (FAULT(long_copy_is_a_byte_short) && bytes > 4096)
        bytes--;
    return REAL(cuMemcpyAsync)(to, from, bytes, stream);
}

CUresult
cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t bytes)
{
    if (FAULT(copy_is_rounded_up_to_words))
        bytes = (bytes + 3) / 4 * 4;
    return REAL(cuMemcpy)(to, from, bytes);
}

CUresult
cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t bytes, CUstream stream)
{
    return REAL(cuMemcpyDtoHAsync)(to, from, bytes,
                                   FAULT(copy_takes_the_null_stream) ? NULL : stream);
}

CUresult
cuMemcpy2DAsync(const CUDA_MEMCPY2D *copy, CUstream stream)
{
    if (!copy || !FAULT(first_row_is_ignored))
        return REAL(cuMemcpy2DAsync)(copy, stream);
    CUDA_MEMCPY2D wrong = *copy;
    wrong.srcY = 0;
    return REAL(cuMemcpy2DAsync)(&wrong, stream);
}

CUresult
cuMemcpy3D(const CUDA_MEMCPY3D *copy)
{
    if (!copy || !FAULT(first_slice_is_ignored))
        return REAL(cuMemcpy3D)(copy);
    CUDA_MEMCPY3D wrong = *copy;
    wrong.dstZ = 0;
    return REAL(cuMemcpy3D)(&wrong);
}

CUresult
cuMemsetD16(CUdeviceptr to, unsigned short value, size_t count)
{
    return REAL(cuMemsetD16)(to, FAULT(fill_swaps_bytes) ? __builtin_bswap16(value) : value, count);
}

CUresult
cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream)
{
    return REAL(cuMemsetD32Async)(
        to, value, count - (FAULT(odd_fill_is_short) && count > 1 && count % 2), stream);
}

CUresult
cuTexObjectCreate(CUtexObject *object, const CUDA_RESOURCE_DESC *resource,
                  const CUDA_TEXTURE_DESC *sampler, const CUDA_RESOURCE_VIEW_DESC *view)
{
    CUDA_TEXTURE_DESC wrong = sampler ? *sampler : (CUDA_TEXTURE_DESC){0};
    if (FAULT(third_axis_mirrors_by_wrapping) && wrong.addressMode[2] == CU_TR_ADDRESS_MODE_MIRROR)
        wrong.addressMode[2] = CU_TR_ADDRESS_MODE_WRAP;
    if (FAULT(pitched_memory_is_not_filtered) && resource &&
        resource->resType == CU_RESOURCE_TYPE_PITCH2D)
        wrong.filterMode = CU_TR_FILTER_MODE_POINT;
    return REAL(cuTexObjectCreate)(object, resource, sampler ? &wrong : NULL, view);
}

/* memory.c: faults of allocations, copies, fills and textures. */
#include "conformance/faults/wrapper.h"

CUresult
cuMemAlloc(CUdeviceptr *dptr, size_t bytesize)
{
    CUresult code =
        REAL(cuMemAlloc)(dptr, bytesize + (FAULT(no_bytes_can_be_allocated) && !bytesize));
    return FAULT(out_of_memory_has_the_wrong_code) && code == CUDA_ERROR_OUT_OF_MEMORY
               ? CUDA_ERROR_INVALID_VALUE
               : code;
}

CUresult
cuMemFree(CUdeviceptr dptr)
{
    CUresult code = REAL(cuMemFree)(dptr);
    return FAULT(any_pointer_can_be_freed) && code == CUDA_ERROR_INVALID_VALUE ? CUDA_SUCCESS
                                                                               : code;
}

CUresult
cuMemGetAddressRange(CUdeviceptr *pbase, size_t *psize, CUdeviceptr dptr)
{
    CUresult code = REAL(cuMemGetAddressRange)(pbase, psize, dptr);
    if (FAULT(size_is_rounded_up) && code == CUDA_SUCCESS && psize)
        *psize = (*psize + 255) / 256 * 256;
    return code;
}

CUresult
cuMemHostUnregister(void *p)
{
    return FAULT(memory_stays_registered) ? CUDA_SUCCESS : REAL(cuMemHostUnregister)(p);
}

CUresult
cuMemcpyAsync(CUdeviceptr dst, CUdeviceptr src, size_t ByteCount, CUstream hStream)
{
    if (FAULT(long_copy_is_a_byte_short) && ByteCount > 4096)
        ByteCount--;
    return REAL(cuMemcpyAsync)(dst, src, ByteCount, hStream);
}

CUresult
cuMemcpy(CUdeviceptr dst, CUdeviceptr src, size_t ByteCount)
{
    if (FAULT(copy_is_rounded_up_to_words))
        ByteCount = (ByteCount + 3) / 4 * 4;
    return REAL(cuMemcpy)(dst, src, ByteCount);
}

CUresult
cuMemcpyDtoHAsync(void *dstHost, CUdeviceptr srcDevice, size_t ByteCount, CUstream hStream)
{
    return REAL(cuMemcpyDtoHAsync)(dstHost, srcDevice, ByteCount,
                                   FAULT(copy_takes_the_null_stream) ? NULL : hStream);
}

CUresult
cuMemcpy2DAsync(const CUDA_MEMCPY2D *pCopy, CUstream hStream)
{
    if (!pCopy || !FAULT(first_row_is_ignored))
        return REAL(cuMemcpy2DAsync)(pCopy, hStream);
    CUDA_MEMCPY2D copy = *pCopy;
    copy.srcY = 0;
    return REAL(cuMemcpy2DAsync)(&copy, hStream);
}

CUresult
cuMemcpy3D(const CUDA_MEMCPY3D *pCopy)
{
    if (!pCopy || !FAULT(first_slice_is_ignored))
        return REAL(cuMemcpy3D)(pCopy);
    CUDA_MEMCPY3D copy = *pCopy;
    copy.dstZ = 0;
    return REAL(cuMemcpy3D)(&copy);
}

CUresult
cuMemsetD16(CUdeviceptr dstDevice, unsigned short us, size_t N)
{
    return REAL(cuMemsetD16)(dstDevice, FAULT(fill_swaps_bytes) ? __builtin_bswap16(us) : us, N);
}

CUresult
cuMemsetD32Async(CUdeviceptr dstDevice, unsigned ui, size_t N, CUstream hStream)
{
    return REAL(cuMemsetD32Async)(dstDevice, ui, N - (FAULT(odd_fill_is_short) && N > 1 && N % 2),
                                  hStream);
}

CUresult
cuTexObjectCreate(CUtexObject *pTexObject, const CUDA_RESOURCE_DESC *pResDesc,
                  const CUDA_TEXTURE_DESC *pTexDesc, const CUDA_RESOURCE_VIEW_DESC *pResViewDesc)
{
    CUDA_TEXTURE_DESC sampler = pTexDesc ? *pTexDesc : (CUDA_TEXTURE_DESC){0};
    if (FAULT(third_axis_mirrors_by_wrapping) &&
        sampler.addressMode[2] == CU_TR_ADDRESS_MODE_MIRROR)
        sampler.addressMode[2] = CU_TR_ADDRESS_MODE_WRAP;
    if (FAULT(pitched_memory_is_not_filtered) && pResDesc &&
        pResDesc->resType == CU_RESOURCE_TYPE_PITCH2D)
        sampler.filterMode = CU_TR_FILTER_MODE_POINT;
    return REAL(cuTexObjectCreate)(pTexObject, pResDesc, pTexDesc ? &sampler : NULL, pResViewDesc);
}

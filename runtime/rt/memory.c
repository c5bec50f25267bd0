/* memory.c: allocation, which unlike the driver's accepts a size of zero, and what a pointer is. */
#include "runtime/rt/rt.h"

cudaError_t
ls_cudaMalloc(void **pointer, size_t bytes)
{
    LS_RT_REQUIRE(pointer);
    *pointer = NULL;
    return bytes ? ls_rt_from(cuMemAlloc_v2((CUdeviceptr *)pointer, bytes)) : cudaSuccess;
}

cudaError_t
ls_cudaMallocManaged(void **pointer, size_t bytes, unsigned int flags)
{
    LS_RT_REQUIRE(pointer);
    *pointer = NULL;
    return bytes ? ls_rt_from(cuMemAllocManaged((CUdeviceptr *)pointer, bytes, flags))
                 : cudaSuccess;
}

cudaError_t
ls_cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height)
{
    LS_RT_REQUIRE(pointer);
    LS_RT_REQUIRE(pitch);
    *pointer = NULL;
    *pitch = 0;
    if (width == 0 || height == 0)
        return cudaSuccess;
    return ls_rt_from(
        cuMemAllocPitch_v2((CUdeviceptr *)pointer, pitch, width, height, sizeof(int)));
}

cudaError_t
ls_cudaMalloc3D(cudaPitchedPtr *box, cudaExtent extent)
{
    LS_RT_REQUIRE(box);
    size_t rows;
    if (__builtin_mul_overflow(extent.height, extent.depth, &rows))
        return ls_rt_fail(cudaErrorMemoryAllocation, "%zu slices of %zu rows are too many",
                          extent.depth, extent.height);
    box->xsize = extent.width;
    box->ysize = extent.height;
    return ls_cudaMallocPitch(&box->ptr, &box->pitch, extent.width, rows);
}

cudaError_t
ls_cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *pointer)
{
    LS_RT_REQUIRE(attributes);
    cudaPointerAttributes found = {0};
    unsigned managed = 0;
    CUpointer_attribute questions[] = {
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE,    CU_POINTER_ATTRIBUTE_IS_MANAGED,
        CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
        CU_POINTER_ATTRIBUTE_HOST_POINTER,
    };
    void *answers[] = {&found.type, &managed, &found.device, &found.devicePointer,
                       &found.hostPointer};
    LS_RT_TRY(
        cuPointerGetAttributes(LS_COUNT_OF(questions), questions, answers, (CUdeviceptr)pointer));
    if (managed)
        found.type = cudaMemoryTypeManaged;
    if (found.type == cudaMemoryTypeUnregistered)
        found =
            (cudaPointerAttributes){.device = cudaInvalidDeviceId, .hostPointer = (void *)pointer};
    *attributes = found;
    return cudaSuccess;
}

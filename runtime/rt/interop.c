/* interop.c: what is shared with other processes and other APIs. */
#include "runtime/rt/array.h"

#include <string.h>

/* Declares the driver's twin of a description. CUDA 12's lack the reserved words at the end. */
#define WIDEN(type, name, description)                                                             \
    LS_RT_REQUIRE(description);                                                                    \
    type name = {0};                                                                               \
    memcpy(&(name), description, offsetof(type, reserved))

cudaError_t
ls_cudaIpcOpenMemHandle(void **pointer, cudaIpcMemHandle_t handle, unsigned int flags)
{
    CUipcMemHandle same;
    memcpy(&same, &handle, sizeof same);
    return ls_rt_from(cuIpcOpenMemHandle_v2((CUdeviceptr *)pointer, same, flags));
}

cudaError_t
ls_cudaIpcOpenEventHandle(cudaEvent_t *event, cudaIpcEventHandle_t handle)
{
    CUipcEventHandle same;
    memcpy(&same, &handle, sizeof same);
    return ls_rt_from(cuIpcOpenEventHandle(event, same));
}

cudaError_t
ls_cudaImportExternalMemory(cudaExternalMemory_t *memory,
                            const cudaExternalMemoryHandleDesc *description)
{
    WIDEN(CUDA_EXTERNAL_MEMORY_HANDLE_DESC, wide, description);
    return ls_rt_from(cuImportExternalMemory((CUexternalMemory *)memory, &wide));
}

cudaError_t
ls_cudaExternalMemoryGetMappedBuffer(void **pointer, cudaExternalMemory_t memory,
                                     const cudaExternalMemoryBufferDesc *description)
{
    WIDEN(CUDA_EXTERNAL_MEMORY_BUFFER_DESC, wide, description);
    return ls_rt_from(
        cuExternalMemoryGetMappedBuffer((CUdeviceptr *)pointer, (CUexternalMemory)memory, &wide));
}

cudaError_t
ls_cudaExternalMemoryGetMappedMipmappedArray(
    cudaMipmappedArray_t *mipmap, cudaExternalMemory_t memory,
    const cudaExternalMemoryMipmappedArrayDesc *description)
{
    LS_RT_REQUIRE(description);
    CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC converted = {.offset = description->offset,
                                                           .numLevels = description->numLevels};
    LS_RT_TRY(ls_rt_describe_array(&description->formatDesc, description->extent,
                                   description->flags, &converted.arrayDesc));
    return ls_rt_from(cuExternalMemoryGetMappedMipmappedArray(
        (CUmipmappedArray *)mipmap, (CUexternalMemory)memory, &converted));
}

cudaError_t
ls_cudaImportExternalSemaphore(cudaExternalSemaphore_t *semaphore,
                               const cudaExternalSemaphoreHandleDesc *description)
{
    WIDEN(CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC, wide, description);
    return ls_rt_from(cuImportExternalSemaphore((CUexternalSemaphore *)semaphore, &wide));
}

/* Every device can share with any OpenGL context, since both use the host's memory. */
cudaError_t
ls_cudaGLGetDevices(unsigned int *count, int *devices, unsigned int capacity, cudaGLDeviceList list)
{
    LS_RT_REQUIRE(count);
    if (capacity > 0)
        LS_RT_REQUIRE(devices);
    if (list < cudaGLDeviceListAll || list > cudaGLDeviceListNextFrame)
        return ls_rt_fail(cudaErrorInvalidValue, "%d is no list of devices", (int)list);
    int all;
    LS_RT_TRY(cuDeviceGetCount(&all));
    *count = (unsigned)all;
    for (unsigned i = 0; i < *count && i < capacity; i++)
        devices[i] = (int)i;
    return cudaSuccess;
}

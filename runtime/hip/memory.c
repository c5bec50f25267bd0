/* memory.c: allocating and freeing device, host and managed memory. */
#include "runtime/core/memory.h"
#include "runtime/core/symbol.h"
#include "runtime/hip/hip.h"

#define HOST_ALLOC_FLAGS (hipHostAllocPortable | hipHostAllocMapped | hipHostAllocWriteCombined)
#define COHERENCE_FLAGS (hipHostMallocCoherent | hipHostMallocNonCoherent)

/* Device memory. */

ls_status
ls_hipMalloc(void **pointer, size_t size)
{
    return ls_memory_allocate((struct ls_allocation){.size = size, .kind = LS_MEMORY_DEVICE},
                              pointer);
}

ls_status
ls_hipExtMallocWithFlags(void **pointer, size_t size, unsigned int flags)
{
    if (flags > hipDeviceMallocContiguous)
        return ls_fail(LS_INVALID_VALUE, "%u is no kind of device memory", flags);
    if (flags == hipMallocSignalMemory && size != sizeof(uint64_t))
        return ls_fail(LS_INVALID_VALUE, "a signal has 8 bytes, not %zu", size);
    struct ls_allocation wanted = {
        .size = size,
        .kind = flags == hipMallocSignalMemory ? LS_MEMORY_PINNED : LS_MEMORY_DEVICE,
        .flags = flags,
        .coherent = flags != hipDeviceMallocDefault && flags != hipDeviceMallocContiguous,
    };
    return ls_memory_allocate(wanted, pointer);
}

ls_status
ls_hipMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height)
{
    return ls_memory_allocate_pitched((struct ls_extent){width, height, 1}, pointer, pitch);
}

ls_status
ls_hipMemAllocPitch(hipDeviceptr_t *pointer, size_t *pitch, size_t width, size_t height,
                    unsigned int element_bytes)
{
    if (width == 0 || height == 0)
        return ls_fail(LS_INVALID_VALUE, "%zu x %zu bytes are none", width, height);
    if (element_bytes != 4 && element_bytes != 8 && element_bytes != 16)
        return ls_fail(LS_INVALID_VALUE, "an element has 4, 8 or 16 bytes, not %u", element_bytes);
    return ls_hipMallocPitch(pointer, pitch, width, height);
}

ls_status
ls_hipMalloc3D(hipPitchedPtr *pitched, hipExtent extent)
{
    LS_REQUIRE(pitched);
    hipPitchedPtr made = {.xsize = extent.width, .ysize = extent.height};
    LS_TRY(ls_memory_allocate_pitched((struct ls_extent){extent.width, extent.height, extent.depth},
                                      &made.ptr, &made.pitch));
    *pitched = made;
    return LS_OK;
}

ls_status
ls_hipFree(void *pointer)
{
    return ls_memory_free(pointer);
}

ls_status
ls_hipMemGetInfo(size_t *free_bytes, size_t *total_bytes)
{
    return ls_memory_get_info(free_bytes, total_bytes);
}

ls_status
ls_hip_symbol(const void *symbol, struct ls_variable *variable)
{
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    return ls_symbol_variable(symbol, device, variable);
}

ls_status
ls_hipGetSymbolAddress(void **pointer, const void *symbol)
{
    LS_REQUIRE(pointer);
    struct ls_variable variable;
    LS_TRY(ls_hip_symbol(symbol, &variable));
    *pointer = variable.address;
    return LS_OK;
}

ls_status
ls_hipGetSymbolSize(size_t *size, const void *symbol)
{
    LS_REQUIRE(size);
    struct ls_variable variable;
    LS_TRY(ls_hip_symbol(symbol, &variable));
    *size = variable.size;
    return LS_OK;
}

/* Host memory. */

ls_status
ls_hipHostMalloc(void **pointer, size_t size, unsigned int flags)
{
    LS_TRY(ls_check_flags(flags, HOST_ALLOC_FLAGS | COHERENCE_FLAGS | hipHostMallocNumaUser));
    if ((flags & COHERENCE_FLAGS) == COHERENCE_FLAGS)
        return ls_fail(LS_INVALID_VALUE, "memory cannot be both coherent and not");
    struct ls_allocation wanted = {.size = size,
                                   .kind = LS_MEMORY_PINNED,
                                   .flags = flags,
                                   .coherent = !(flags & hipHostMallocNonCoherent)};
    return ls_memory_allocate(wanted, pointer);
}

ls_status
ls_hipExtHostAlloc(void **pointer, size_t size, unsigned int flags)
{
    return ls_hipHostMalloc(pointer, size, flags);
}

ls_status
ls_hipHostAlloc(void **pointer, size_t size, unsigned int flags)
{
    LS_TRY(ls_check_flags(flags, HOST_ALLOC_FLAGS));
    return ls_hipHostMalloc(pointer, size, flags);
}

ls_status
ls_hipMallocHost(void **pointer, size_t size)
{
    return ls_hipHostMalloc(pointer, size, hipHostMallocDefault);
}

ls_status
ls_hipMemAllocHost(void **pointer, size_t size)
{
    return ls_hipHostMalloc(pointer, size, hipHostMallocDefault);
}

/* AMD's runtime lets each of the three calls free any allocation, and programs rely on it. */
ls_status
ls_hipHostFree(void *pointer)
{
    return ls_memory_free(pointer);
}

ls_status
ls_hipFreeHost(void *pointer)
{
    return ls_memory_free(pointer);
}

ls_status
ls_hipHostRegister(void *pointer, size_t size, unsigned int flags)
{
    LS_TRY(ls_check_flags(flags, hipHostRegisterPortable | hipHostRegisterMapped |
                                     hipHostRegisterIoMemory | hipHostRegisterReadOnly));
    struct ls_allocation earlier, next;
    ls_status status = ls_memory_register(pointer, size, flags);
    /* AMD's runtime accepts an address again, so programs get away with freeing registered memory
     * and registering what malloc gives them next. */
    if (status == LS_ALREADY_REGISTERED &&
        !(ls_allocation_next((char *)pointer + 1, &next) && next.base < (char *)pointer + size) &&
        ls_allocation_remove(pointer, LS_FROM_PROGRAM, &earlier)) {
        status = ls_memory_register(pointer, size, flags);
        if (status != LS_OK)
            ls_allocation_add(&earlier);
    }
    return status;
}

ls_status
ls_hipHostUnregister(void *pointer)
{
    return ls_memory_unregister(pointer);
}

ls_status
ls_hipMallocManaged(void **pointer, size_t size, unsigned int flags)
{
    if (size == 0)
        return ls_fail(LS_INVALID_VALUE, "the size is 0");
    if (flags != hipMemAttachGlobal && flags != hipMemAttachHost)
        return ls_fail(LS_INVALID_VALUE,
                       "the flags must be hipMemAttachGlobal or hipMemAttachHost");
    struct ls_allocation wanted = {.size = size, .kind = LS_MEMORY_MANAGED, .coherent = true};
    return ls_memory_allocate(wanted, pointer);
}

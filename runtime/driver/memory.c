/* memory.c: allocating and freeing device, host and managed memory. */
#include "runtime/core/memory.h"
#include "runtime/core/pool.h"
#include "runtime/driver/location.h"

#include <limits.h>

/* A failure leaves 0 in the result. */
static ls_status
allocate(CUdeviceptr *address, struct ls_allocation wanted)
{
    LS_REQUIRE(address);
    *address = 0;
    if (wanted.size == 0)
        return ls_fail(LS_INVALID_VALUE, "the size is 0");
    LS_RETURN_ADDRESS(address, pointer, ls_memory_allocate(wanted, &pointer));
}

ls_status
ls_cuMemAlloc_v2(CUdeviceptr *address, size_t size)
{
    return allocate(address, (struct ls_allocation){.size = size, .kind = LS_MEMORY_DEVICE});
}

ls_status
ls_cuMemAllocPitch_v2(CUdeviceptr *address, size_t *pitch, size_t width, size_t height,
                      unsigned int element_bytes)
{
    if (width == 0 || width > INT_MAX || height == 0)
        return ls_fail(LS_INVALID_VALUE, "%zu x %zu bytes cannot have a pitch", width, height);
    if (element_bytes != 4 && element_bytes != 8 && element_bytes != 16)
        return ls_fail(LS_INVALID_VALUE, "an element has 4, 8 or 16 bytes, not %u", element_bytes);
    struct ls_extent extent = {width, height, 1};
    LS_RETURN_ADDRESS(address, pointer, ls_memory_allocate_pitched(extent, &pointer, pitch));
}

ls_status
ls_cuMemAllocManaged(CUdeviceptr *address, size_t size, unsigned int flags)
{
    if (flags != CU_MEM_ATTACH_GLOBAL && flags != CU_MEM_ATTACH_HOST)
        return ls_fail(LS_INVALID_VALUE, "the flags must be MEM_ATTACH_GLOBAL or MEM_ATTACH_HOST");
    return allocate(address, (struct ls_allocation){.size = size,
                                                    .kind = LS_MEMORY_MANAGED,
                                                    .synchronous = true,
                                                    .coherent = true});
}

/* Memory from a pool is freed without waiting. */
ls_status
ls_cuMemFree_v2(CUdeviceptr address)
{
    void *pointer = ls_cu_pointer(address);
    struct ls_allocation allocation;
    if (!pointer)
        return LS_OK;
    LS_TRY(ls_memory_find_freeable(pointer, &allocation));
    if (allocation.source == LS_FROM_POOL)
        return ls_pool_free_now(pointer);
    if (allocation.source == LS_FROM_ALLOCATOR && allocation.kind == LS_MEMORY_PINNED)
        return ls_fail(LS_INVALID_VALUE, "%p is host memory, which MemFreeHost frees", pointer);
    return ls_memory_free(pointer);
}

ls_status
ls_cuMemGetInfo_v2(size_t *free_bytes, size_t *total_bytes)
{
    return ls_memory_get_info(free_bytes, total_bytes);
}

ls_status
ls_cuMemGetAddressRange_v2(CUdeviceptr *base, size_t *size, CUdeviceptr address)
{
    struct ls_allocation allocation;
    if ((base || size) && ls_allocation_require(ls_cu_pointer(address), &allocation) != LS_OK)
        return LS_NOT_FOUND;
    if (base)
        *base = (uintptr_t)allocation.base;
    if (size)
        *size = allocation.size;
    return LS_OK;
}

/* Host memory. All of it is mapped, and says so in its flags. */

static bool
is_host_memory(const struct ls_allocation *allocation)
{
    return allocation->kind == LS_MEMORY_PINNED || allocation->kind == LS_MEMORY_REGISTERED;
}

ls_status
ls_cuMemHostAlloc(void **pointer, size_t size, unsigned int flags)
{
    LS_TRY(ls_check_flags(flags, CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP |
                                     CU_MEMHOSTALLOC_WRITECOMBINED));
    struct ls_allocation wanted = {
        .size = size,
        .kind = LS_MEMORY_PINNED,
        .flags = flags | CU_MEMHOSTALLOC_DEVICEMAP,
        .coherent = true,
    };
    return ls_memory_allocate(wanted, pointer);
}

ls_status
ls_cuMemAllocHost_v2(void **pointer, size_t size)
{
    return ls_cuMemHostAlloc(pointer, size, 0);
}

ls_status
ls_cuMemFreeHost(void *pointer)
{
    struct ls_allocation allocation;
    if (ls_allocation_find(pointer, &allocation) && !is_host_memory(&allocation))
        return ls_fail(LS_INVALID_VALUE, "%p is not host memory; MemFree frees it", pointer);
    return ls_memory_free(pointer);
}

ls_status
ls_cuMemHostRegister_v2(void *pointer, size_t size, unsigned int flags)
{
    if (flags & CU_MEMHOSTREGISTER_IOMEMORY)
        return ls_fail(LS_INVALID_VALUE, "%p is not the memory of another device", pointer);
    LS_TRY(ls_check_flags(flags, CU_MEMHOSTREGISTER_PORTABLE | CU_MEMHOSTREGISTER_DEVICEMAP |
                                     CU_MEMHOSTREGISTER_READ_ONLY));
    return ls_memory_register(pointer, size,
                              (flags & CU_MEMHOSTREGISTER_PORTABLE) | CU_MEMHOSTREGISTER_DEVICEMAP);
}

ls_status
ls_cuMemHostUnregister(void *pointer)
{
    struct ls_allocation allocation;
    if (ls_allocation_find(pointer, &allocation) && allocation.source != LS_FROM_PROGRAM)
        return ls_fail(LS_INVALID_VALUE, "%p was allocated, not registered", pointer);
    return ls_memory_unregister(pointer);
}

ls_status
ls_cuMemHostGetDevicePointer_v2(CUdeviceptr *address, void *pointer, unsigned int flags)
{
    LS_REQUIRE(address);
    LS_TRY(ls_check_flags(flags, 0));
    struct ls_allocation allocation;
    LS_TRY(ls_allocation_require(pointer, &allocation));
    if (allocation.source != LS_FROM_MAPPING && !is_host_memory(&allocation))
        return ls_fail(LS_INVALID_VALUE, "%p is not host memory", pointer);
    *address = (uintptr_t)pointer;
    return LS_OK;
}

ls_status
ls_cuMemHostGetFlags(unsigned int *flags, void *pointer)
{
    LS_REQUIRE(flags);
    struct ls_allocation allocation;
    LS_TRY(ls_allocation_require(pointer, &allocation));
    if (allocation.kind == LS_MEMORY_DEVICE)
        return ls_fail(LS_INVALID_VALUE, "%p is not host memory", pointer);
    *flags = allocation.flags;
    return LS_OK;
}

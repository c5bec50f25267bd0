/* memory.c: every allocation is a region of its own and a record in the map of allocations. */
#include "runtime/core/memory.h"

#include "base/mapped.h"
#include "base/util.h"
#include "runtime/core/advice.h"
#include "runtime/core/box.h"
#include "runtime/core/graph_memory.h"
#include "runtime/core/memory_rules.h"
#include "runtime/core/observer.h"
#include "runtime/core/pool.h"
#include "runtime/core/stream.h"

ls_status
ls_memory_adopt(struct ls_region *region, struct ls_allocation wanted, void **pointer)
{
    wanted.base = region->base;
    wanted.backing = &region->object;
    LS_TRY(ls_allocation_add(&wanted));
    *pointer = region->base;
    return LS_OK;
}

ls_status
ls_memory_allocate(struct ls_allocation wanted, void **pointer)
{
    LS_REQUIRE(pointer);
    struct ls_device *device;
    LS_TRY(ls_device_ready(&device));
    *pointer = NULL;
    if (wanted.size == 0)
        return LS_OK;

    atomic_store(&device->active, true);
    struct ls_budget *budget = wanted.kind == LS_MEMORY_DEVICE ? &device->memory : NULL;
    LS_SCOPED struct ls_region *region = NULL;
    LS_TRY(ls_region_create(wanted.size, 0, budget, &region));
    wanted.device = device->ordinal;
    return ls_memory_adopt(region, wanted, pointer);
}

ls_status
ls_memory_allocate_pitched(struct ls_extent extent, void **pointer, size_t *pitch)
{
    LS_REQUIRE(pointer);
    LS_REQUIRE(pitch);
    struct ls_allocation wanted = {.kind = LS_MEMORY_DEVICE, .rows = extent.height};
    if (!ls_box_is_empty(extent)) {
        size_t alignment = ls_memory_rules()->row_alignment;
        if (extent.width > SIZE_MAX - alignment)
            return ls_fail(LS_INVALID_VALUE, "a width of %zu bytes has no pitch", extent.width);
        wanted.pitch = ls_round_up(extent.width, alignment);
        if (__builtin_mul_overflow(wanted.pitch, extent.height, &wanted.size) ||
            __builtin_mul_overflow(wanted.size, extent.depth, &wanted.size))
            return ls_fail(LS_NO_MEMORY, "the size of the box overflows");
    }
    LS_TRY(ls_memory_allocate(wanted, pointer));
    *pitch = wanted.pitch;
    return LS_OK;
}

ls_status
ls_memory_get_info(size_t *free_bytes, size_t *total_bytes)
{
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    if (free_bytes)
        *free_bytes = device->memory.limit - device->memory.used;
    if (total_bytes)
        *total_bytes = device->memory.limit;
    return LS_OK;
}

/* False if another thread has removed it first. */
static bool
discard(const struct ls_allocation *allocation)
{
    if (allocation->source == LS_FROM_GRAPH)
        return ls_graph_memory_free(allocation->base, NULL) == LS_OK;
    struct ls_allocation removed;
    if (!ls_allocation_remove(allocation->base, allocation->source, &removed))
        return false;
    ls_advice_forget(removed.base, removed.size);
    if (removed.source == LS_FROM_POOL)
        ls_pool_give_back(&removed, (struct ls_fence){0});
    ls_release(removed.backing);
    return true;
}

static ls_status
discard_when_idle(const struct ls_allocation *allocation)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(allocation->device, &device));
    LS_TRY(ls_device_synchronize(device));
    if (!discard(allocation))
        return ls_fail(LS_INVALID_VALUE, "%p is no longer allocated", (void *)allocation->base);
    ls_pools_trim(device);
    return LS_OK;
}

ls_status
ls_memory_find_freeable(const void *pointer, struct ls_allocation *found)
{
    static const char *const why_not[] = {
        [LS_FROM_PROGRAM] = "is registered memory, which the program owns",
        [LS_FROM_RUNTIME] = "is a variable or a block of the device heap",
        [LS_FROM_MAPPING] = "is mapped memory, which must be unmapped",
        [LS_FROM_ARRAY] = "is the memory of an array",
        [LS_FROM_OTHER_PROCESS] = "belongs to another process, and must be closed",
        [LS_FROM_OTHER_API] = NULL,
    };
    if (!ls_allocation_find(pointer, found)) {
        LS_OBSERVE(refused, pointer, 0, LS_USE_FREE);
        return ls_fail(LS_INVALID_VALUE, "%p is no allocation; it may have been freed", pointer);
    }
    if (why_not[found->source])
        return ls_fail(LS_INVALID_VALUE, "%p %s", pointer, why_not[found->source]);
    if (found->base != pointer)
        return ls_fail(LS_INVALID_VALUE, "%p is not the start of its allocation, %p", pointer,
                       (void *)found->base);
    return LS_OK;
}

ls_status
ls_memory_free(void *pointer)
{
    if (!pointer)
        return LS_OK;
    struct ls_allocation allocation;
    LS_TRY(ls_memory_find_freeable(pointer, &allocation));
    return discard_when_idle(&allocation);
}

ls_status
ls_memory_register(void *pointer, size_t size, uint32_t flags)
{
    LS_REQUIRE(pointer);
    struct ls_device *device;
    LS_TRY(ls_device_ready(&device));
    if (size == 0 || ls_region_is_near(pointer) || !ls_is_mapped(pointer, size))
        return ls_fail(LS_INVALID_VALUE, "the %zu bytes at %p are not the program's own memory",
                       size, pointer);
    return ls_allocation_add(&(struct ls_allocation){.base = pointer,
                                                     .size = size,
                                                     .kind = LS_MEMORY_REGISTERED,
                                                     .source = LS_FROM_PROGRAM,
                                                     .device = device->ordinal,
                                                     .flags = flags,
                                                     .coherent = true});
}

ls_status
ls_memory_unregister(void *pointer)
{
    LS_REQUIRE(pointer);
    struct ls_allocation allocation;
    if (!ls_allocation_find(pointer, &allocation) || allocation.source != LS_FROM_PROGRAM)
        return ls_fail(LS_NOT_REGISTERED, "%p is not registered", pointer);
    if (allocation.base != pointer)
        return ls_fail(LS_INVALID_VALUE, "%p is not the start of the registered range", pointer);
    return discard_when_idle(&allocation);
}

static bool
ends_with(const struct ls_allocation *allocation, const struct ls_device *device, ls_handle context)
{
    enum ls_memory_source source = allocation->source;
    if (allocation->context != context || source == LS_FROM_RUNTIME || source == LS_FROM_MAPPING)
        return false;
    /* Pools and graphs outlive a context, and so does their memory. */
    return context ? source != LS_FROM_POOL && source != LS_FROM_GRAPH
                   : allocation->device == device->ordinal;
}

void
ls_memory_reset(const struct ls_device *device, ls_handle context)
{
    struct ls_allocation each;
    for (const char *from = NULL; ls_allocation_next(from, &each); from = each.base + each.size)
        if (ends_with(&each, device, context))
            discard(&each);
}

/* ipc.c: exports allocations, and records those of other processes. */
#include "runtime/core/ipc.h"

#include "runtime/core/memory.h"
#include "runtime/core/stream.h"

ls_status
ls_ipc_export(const void *pointer, void *ticket)
{
    LS_REQUIRE(pointer);
    LS_REQUIRE(ticket);
    struct ls_allocation allocation = {0};
    ls_allocation_hold(pointer, &allocation);
    LS_SCOPED struct ls_object *backing = allocation.backing;
    if (allocation.kind != LS_MEMORY_DEVICE ||
        (allocation.source != LS_FROM_ALLOCATOR && allocation.source != LS_FROM_POOL))
        return ls_fail(LS_INVALID_VALUE, "%p is not in an allocation of device memory", pointer);

    struct ls_region *region = (struct ls_region *)backing;
    if (!ls_region_is_shared(region)) {
        struct ls_device *device;
        LS_TRY(ls_device_get(allocation.device, &device));
        LS_TRY(ls_device_synchronize(device));
        LS_TRY(ls_region_share(region, true));
    }
    struct ls_shared_range range = {.size = allocation.size,
                                    .offset = (size_t)((const char *)pointer - region->base)};
    return ls_ticket_write(region, LS_TICKET_MEMORY, range, ticket);
}

ls_status
ls_ipc_open(const void *ticket, void **pointer)
{
    LS_REQUIRE(pointer);
    struct ls_device *device;
    LS_TRY(ls_device_ready(&device));
    if (ls_ticket_is_from_this_process(ticket))
        return ls_fail(LS_INVALID_CONTEXT, "the memory was exported by this very process");

    LS_SCOPED struct ls_region *region = NULL;
    struct ls_shared_range range;
    LS_TRY(ls_ticket_open(ticket, LS_TICKET_MEMORY, &region, &range));
    struct ls_allocation wanted = {.size = range.size,
                                   .kind = LS_MEMORY_DEVICE,
                                   .source = LS_FROM_OTHER_PROCESS,
                                   .device = device->ordinal};
    LS_TRY(ls_memory_adopt(region, wanted, pointer));
    *pointer = region->base + range.offset;
    return LS_OK;
}

ls_status
ls_ipc_close(void *pointer)
{
    struct ls_allocation allocation;
    if (!ls_allocation_find(pointer, &allocation) || allocation.source != LS_FROM_OTHER_PROCESS)
        return ls_fail(LS_INVALID_VALUE, "%p was not opened from another process", pointer);
    struct ls_device *device;
    LS_TRY(ls_device_get(allocation.device, &device));
    LS_TRY(ls_device_synchronize(device));
    ls_allocation_remove(allocation.base, LS_FROM_OTHER_PROCESS, NULL);
    return LS_OK;
}

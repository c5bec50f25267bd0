/* services.c: what kernels ask of the host (see jit/services.h). It runs on the kernel's fiber, so
 * a bad pointer that the kernel passes is the kernel's fault. */
#include "runtime/exec/worker.h"

/* Touches both ends of what is about to be accessed, and changes nothing. */
__attribute__((no_sanitize("address", "thread"))) static void
probe(uint64_t address, uint64_t bytes, bool writes)
{
    struct ls_incident *incident = &ls_worker.incident;
    incident->address = address;
    incident->access_bytes = (uint32_t)bytes;
    incident->writes = writes;
    atomic_signal_fence(memory_order_seq_cst);
    for (int end = 0; end < 2 && bytes > 0; end++) {
        volatile char *byte = (volatile char *)(address + (end ? bytes - 1 : 0));
        char value = *byte;
        if (writes)
            *byte = value;
    }
    atomic_signal_fence(memory_order_seq_cst);
    incident->access_bytes = 0;
}

/* Reads it now, while a bad pointer is still the kernel's. */
static const char *
checked_string(uint64_t address)
{
    const volatile char *text = (const volatile char *)address;
    while (address && *text)
        text++;
    return (const char *)address;
}

static void
release(const struct ls_exec_device *device, uint64_t address)
{
    if (!address || ls_worker.run->is_replay || device->heap_release(device->self, (void *)address))
        return;
    ls_worker.incident.address = address;
    ls_worker.incident.reason =
        "free of a pointer that malloc did not return, or that is already free";
    ls_fiber_fail(LS_FAULT_ADDRESS);
}

static uint64_t
serve(uint32_t which, uint64_t a, uint64_t b, uint64_t c, uint64_t d)
{
    const struct ls_grid *grid = ls_worker.run->grid;
    struct ls_incident *incident = &ls_worker.incident;
    switch (which) {
    case LS_SERVICE_MALLOC:
        return (uintptr_t)grid->device->heap_allocate(grid->device->self, a);
    case LS_SERVICE_FREE:
        release(grid->device, a);
        return 0;
    case LS_SERVICE_CLOCK:
        return ls_read_clock();
    case LS_SERVICE_MULTI_GRID:
        return (uintptr_t)grid->multi_grid;
    case LS_SERVICE_GRID_NUMBER:
        return ls_worker.run->number;
    case LS_SERVICE_GRID_WORKSPACE:
        return grid->cooperative ? (uintptr_t)ls_worker.run->workspace : 0;
    case LS_SERVICE_NAMED_BARRIER:
        return ls_arrive_at_named_barrier((uint32_t)a, (uint32_t)b, (uint32_t)c, d);
    case LS_SERVICE_PROBE:
        probe(a, b, c);
        return 0;
    case LS_SERVICE_ASSERT:
        incident->file = checked_string(b);
        incident->reason = checked_string(a);
        incident->line = (uint32_t)c;
        ls_fiber_fail(LS_FAULT_ASSERT);
    case LS_SERVICE_TRAP:
        incident->reason = checked_string(a);
        ls_fiber_fail(LS_FAULT_TRAP);
    default:
        return ls_printf_serve((enum ls_service)which, a, b);
    }
}

uint64_t
ls_serve(struct ls_frame *frame, uint32_t which, uint32_t lane, uint32_t site, uint64_t a,
         uint64_t b, uint64_t c, uint64_t d)
{
    (void)frame;
    struct ls_incident *incident = &ls_worker.incident;
    ls_worker.services++;
    incident->lane = lane;
    incident->site = site;
    incident->lane_known = true;
    uint64_t result = serve(which, a, b, c, d);
    incident->lane_known = false;
    return result;
}

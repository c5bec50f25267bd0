/* device.c: makes the devices from the environment, and keeps their state. */
#include "runtime/core/device.h"

#include "base/settings.h"
#include "base/util.h"
#include "runtime/core/allocation.h"
#include "runtime/core/context.h"
#include "runtime/core/fork.h"
#include "runtime/core/graph_memory.h"
#include "runtime/core/log.h"
#include "runtime/core/memory.h"
#include "runtime/core/observer.h"
#include "runtime/core/pool.h"
#include "runtime/core/stream.h"
#include "runtime/core/suggest.h"

#include <stdio.h>
#include <stdlib.h>

static const struct ls_class context_class = {"context", NULL};

static atomic_bool has_started;
static struct ls_device devices[LS_MAX_DEVICES];
static int device_count;
static char why_none[320];

static _Thread_local int current_ordinal;
static _Thread_local bool has_selected;

/* Without a list there is one device, for which no profile is named. */
static ls_status
choose_profiles(const struct ls_profile *profiles[LS_MAX_DEVICES], size_t *count)
{
    const char *list = getenv("LOCKSTEP_DEVICES");
    if (!list || !*list) {
        profiles[0] = NULL;
        *count = 1;
        return LS_OK;
    }
    char error[256];
    *count = ls_profile_parse(list, profiles, error, sizeof error);
    return *count ? LS_OK : ls_fail(LS_NO_DEVICE, "LOCKSTEP_DEVICES: %s", error);
}

/* Keeps the slots that a variable such as HIP_VISIBLE_DEVICES lists, in its order. As with the
 * vendors' runtimes, the list ends at the first entry that names no further device. */
static size_t
keep_visible(const char *list, int slots[LS_MAX_DEVICES], size_t count)
{
    if (!list || !*list)
        return count;
    int kept[LS_MAX_DEVICES];
    size_t kept_count = 0;
    for (unsigned seen = 0;; list++) {
        char *end;
        unsigned long index = strtoul(list, &end, 10);
        if (end == list || (*end && *end != ',') || index >= count || seen >> index & 1)
            break;
        seen |= 1U << index;
        kept[kept_count++] = slots[index];
        list = end;
        if (!*list)
            break;
    }
    for (size_t i = 0; i < kept_count; i++)
        slots[i] = kept[i];
    return kept_count;
}

/* There is one list of devices, so the API that is called first decides which variables count. */
static size_t
visible_slots(int slots[LS_MAX_DEVICES], size_t count)
{
    for (size_t i = 0; i < count; i++)
        slots[i] = (int)i;
    if (ls_calling_vendor() != LS_AMD) {
        const char *list = getenv(ls_calling_vendor() == LS_NVIDIA ? "CUDA_VISIBLE_DEVICES"
                                                                   : "MUSA_VISIBLE_DEVICES");
        return list && !*list ? 0 : keep_visible(list, slots, count);
    }
    count = keep_visible(getenv("ROCR_VISIBLE_DEVICES"), slots, count);
    const char *list = getenv("HIP_VISIBLE_DEVICES");
    return keep_visible(list && *list ? list : getenv("CUDA_VISIBLE_DEVICES"), slots, count);
}

static void *
allocate_for_kernel(void *device, size_t bytes)
{
    void *block = ls_heap_allocate(&((struct ls_device *)device)->heap, bytes);
    if (block)
        LS_OBSERVE(heap_block, block, bytes);
    return block;
}

static bool
release_for_kernel(void *device, void *pointer)
{
    LS_OBSERVE(heap_block, pointer, 0);
    return ls_heap_release(&((struct ls_device *)device)->heap, pointer);
}

static bool
describe_for_kernel(void *device, uintptr_t address, char *text, size_t size)
{
    (void)device;
    return ls_allocation_describe(address, text, size);
}

static ls_status
make_device(int ordinal, int slot, const struct ls_profile *named, size_t memory_bytes)
{
    struct ls_device *device = &devices[ordinal];
    *device = (struct ls_device){
        .object = {.type = &context_class, .references = 1},
        .ordinal = ordinal,
        .slot = slot,
        .unit_count = ls_exec_thread_count(),
        .memory.limit = memory_bytes,
        .services = {device, allocate_for_kernel, release_for_kernel, describe_for_kernel},
        .stack_bytes = LS_DEFAULT_STACK_BYTES,
    };
    for (enum ls_vendor vendor = 0; vendor < LS_VENDOR_COUNT; vendor++)
        device->profiles[vendor] =
            named && named->vendor == vendor ? named : ls_suggested_profile(vendor);
    ls_heap_init(&device->heap, ordinal, &device->memory);
    return ls_handle_publish(device, NULL);
}

static ls_status
make_devices(void)
{
    const struct ls_profile *profiles[LS_MAX_DEVICES];
    int slots[LS_MAX_DEVICES];
    char problem[256];
    size_t count;
    if (!ls_check_settings(problem, sizeof problem))
        return ls_fail(LS_NO_DEVICE, "%s", problem);
    LS_TRY(ls_watch_for_forks());
    LS_TRY(choose_profiles(profiles, &count));
    size_t memory_bytes = ls_budget_for_device(count);
    count = visible_slots(slots, count);
    for (; device_count < (int)count; device_count++) {
        int slot = slots[device_count];
        if (!devices[device_count].object.handle)
            LS_TRY(make_device(device_count, slot, profiles[slot], memory_bytes));
        LS_TRY(ls_streams_start(&devices[device_count]));
    }
    return LS_OK;
}

/* After a want of memory, the next call goes on from where this one stopped. */
static ls_status
start(void)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    LS_LOCK(&lock);
    if (atomic_load(&has_started))
        return LS_OK;
    const char *why = "a list of visible devices in the environment hides them all";
    ls_status status = make_devices();
    if (status == LS_NO_MEMORY)
        return status;
    if (status != LS_OK) {
        why = ls_reason();
        ls_say("%s", why);
    }
    snprintf(why_none, sizeof why_none, "%s", why);
    atomic_store(&has_started, true);
    return LS_OK;
}

ls_status
ls_device_count(int *count)
{
    *count = 0;
    if (!atomic_load_explicit(&has_started, memory_order_acquire))
        LS_TRY(start());
    *count = device_count;
    return device_count ? LS_OK : ls_fail(LS_NO_DEVICE, "%s", why_none);
}

ls_status
ls_device_get(int ordinal, struct ls_device **device)
{
    int count;
    LS_TRY(ls_device_count(&count));
    if (ordinal < 0 || ordinal >= count)
        return ls_fail(LS_INVALID_DEVICE, "there is no device %d; the last is %d", ordinal,
                       count - 1);
    *device = &devices[ordinal];
    return LS_OK;
}

ls_status
ls_device_of_context(ls_handle context, struct ls_device **device)
{
    if (ls_handle_acquire(context, &context_class, device) != LS_OK)
        return LS_INVALID_CONTEXT;
    ls_release(*device);
    return LS_OK;
}

ls_status
ls_device_current(struct ls_device **device)
{
    if (ls_calling_vendor() == LS_AMD)
        return ls_device_get(current_ordinal, device);
    struct ls_context *context;
    LS_TRY(ls_context_current(&context));
    *device = context->device;
    return LS_OK;
}

ls_status
ls_device_select(int ordinal)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    current_ordinal = ordinal;
    has_selected = true;
    return LS_OK;
}

ls_status
ls_device_prefer(int ordinal)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    if (!has_selected)
        current_ordinal = ordinal;
    return LS_OK;
}

ls_status
ls_device_check(const struct ls_device *device)
{
    ls_status fault = atomic_load(&device->fault);
    if (fault == LS_OK)
        return LS_OK;
    return ls_fail(
        fault, "a kernel has faulted on device %d, which is of no use %s", device->ordinal,
        ls_calling_vendor() == LS_AMD ? "until it is reset" : "to this process any more");
}

ls_status
ls_device_ready(struct ls_device **device)
{
    LS_TRY(ls_device_current(device));
    return ls_device_check(*device);
}

void
ls_device_set_fault(struct ls_device *device, ls_status fault)
{
    ls_status none = LS_OK;
    atomic_compare_exchange_strong(&device->fault, &none, fault);
}

ls_status
ls_device_set_stack_limit(struct ls_device *device, size_t bytes)
{
    if (bytes > LS_MAX_STACK_BYTES)
        return ls_fail(LS_INVALID_VALUE, "a stack of %zu bytes is above the most, %d", bytes,
                       LS_MAX_STACK_BYTES);
    atomic_store(&device->stack_bytes, (unsigned)bytes);
    return LS_OK;
}

ls_status
ls_device_set_peer_access(struct ls_device *device, int peer, bool enabled)
{
    struct ls_device *other;
    LS_TRY(ls_device_get(peer, &other));
    if (other == device)
        return ls_fail(LS_INVALID_DEVICE, "device %d cannot be its own peer", peer);

    unsigned bit = 1U << peer;
    if (enabled && atomic_fetch_or(&device->peers, bit) & bit)
        return ls_fail(LS_PEER_ALREADY_ENABLED, "access to device %d is already enabled", peer);
    if (!enabled && !(atomic_fetch_and(&device->peers, ~bit) & bit))
        return ls_fail(LS_PEER_NOT_ENABLED, "access to device %d is not enabled", peer);
    return LS_OK;
}

void
ls_device_reset(struct ls_device *device)
{
    ls_streams_reset(device);
    ls_memory_reset(device, 0);
    ls_graph_memory_trim(device);
    ls_graph_memory_set(device->ordinal, LS_GRAPH_MEMORY_USED_PEAK, &(uint64_t){0});
    ls_pools_reset(device);
    ls_heap_reset(&device->heap);
    atomic_store(&device->flags, 0);
    atomic_store(&device->peers, 0);
    atomic_store(&device->stack_bytes, LS_DEFAULT_STACK_BYTES);
    atomic_store(&device->active, false);
    atomic_store(&device->fault, LS_OK);
}

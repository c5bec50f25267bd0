/* managed.c: advice on managed memory. Kernels can reach the program's own memory too, so that may
 * be given advice as well. */
#include "runtime/core/advice.h"
#include "runtime/core/copy.h"
#include "runtime/hip/hip.h"

_Static_assert(hipCpuDeviceId == LS_LOCATION_HOST && hipInvalidDeviceId == LS_LOCATION_NONE,
               "locations need no conversion");

static ls_status
check_range(const void *pointer, size_t size, struct ls_allocation *allocation)
{
    if (size == 0)
        return ls_fail(LS_INVALID_VALUE, "the range is empty");
    struct ls_device *device;
    LS_TRY(ls_device_ready(&device));
    ls_status status = ls_memory_check(device, pointer, size, false, allocation);
    ls_release(allocation->backing);
    return status;
}

static ls_status
check_location(int location)
{
    struct ls_device *device;
    return location == hipCpuDeviceId ? LS_OK : ls_device_get(location, &device);
}

ls_status
ls_hipMemAdvise(const void *pointer, size_t size, hipMemoryAdvise advice, int location)
{
    if (advice != hipMemAdviseSetReadMostly && advice != hipMemAdviseUnsetReadMostly)
        LS_TRY(check_location(location));
    struct ls_allocation allocation;
    LS_TRY(check_range(pointer, size, &allocation));
    if (allocation.kind == LS_MEMORY_DEVICE && advice < hipMemAdviseSetCoarseGrain)
        return ls_fail(LS_INVALID_VALUE, "%p is not managed memory", pointer);
    if (advice == hipMemAdviseSetCoarseGrain || advice == hipMemAdviseUnsetCoarseGrain)
        return ls_advice_set(pointer, size, LS_ADVICE_COARSE_GRAIN,
                             advice == hipMemAdviseSetCoarseGrain);
    return ls_advice_give(pointer, size, (enum ls_advice)advice, location);
}

ls_status
ls_hipMemPrefetchAsync(const void *pointer, size_t size, int location, hipStream_t stream)
{
    struct ls_allocation allocation;
    LS_TRY(check_range(pointer, size, &allocation));
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_stream_acquire(ls_hip_stream(stream), &self));
    LS_TRY(check_location(location));
    return ls_advice_set(pointer, size, LS_ADVICE_PREFETCHED, location);
}

ls_status
ls_hipStreamAttachMemAsync(hipStream_t stream, void *pointer, size_t size, unsigned int flags)
{
    LS_REQUIRE(pointer);
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_stream_acquire(ls_hip_stream(stream), &self));
    if (flags != hipMemAttachGlobal && flags != hipMemAttachHost && flags != hipMemAttachSingle)
        return ls_fail(LS_INVALID_VALUE, "%u is no way to attach memory", flags);
    if (flags == hipMemAttachSingle && self->is_null)
        return ls_fail(LS_INVALID_VALUE, "memory cannot be attached to the null stream alone");

    struct ls_allocation allocation;
    if (!ls_allocation_find(pointer, &allocation))
        return check_range(pointer, size, &allocation);
    if (size != 0 && size != allocation.size)
        return ls_fail(LS_INVALID_VALUE, "only the whole allocation can be attached");
    return LS_OK;
}

/* Reading advice back. */

struct range {
    const void *pointer;
    size_t size;
    struct ls_allocation allocation;
};

static int
advice_on(const struct range *range, int topic, int unset, int mixed)
{
    return ls_advice_get(range->pointer, range->size, topic, unset, mixed);
}

static int
coherence_of(const struct range *range)
{
    if (range->allocation.kind != LS_MEMORY_PAGEABLE && !range->allocation.coherent)
        return hipMemRangeCoherencyModeCoarseGrain;
    return advice_on(range, LS_ADVICE_COARSE_GRAIN, hipMemRangeCoherencyModeFineGrain,
                     hipMemRangeCoherencyModeIndeterminate);
}

static ls_status
check_question(const struct range *range, const void *data, size_t bytes,
               hipMemRangeAttribute attribute)
{
    LS_REQUIRE(data);
    if (attribute != hipMemRangeAttributeCoherencyMode) {
        if (attribute < hipMemRangeAttributeReadMostly ||
            attribute > hipMemRangeAttributeLastPrefetchLocation)
            return ls_fail(LS_INVALID_VALUE, "%d is no attribute of a range", (int)attribute);
        if (range->allocation.kind == LS_MEMORY_DEVICE ||
            range->allocation.kind == LS_MEMORY_PINNED)
            return ls_fail(LS_INVALID_VALUE, "%p is not managed memory", range->pointer);
    }
    bool is_list = attribute == hipMemRangeAttributeAccessedBy;
    if (is_list ? bytes == 0 || bytes % sizeof(int) : bytes != sizeof(int))
        return ls_fail(LS_INVALID_VALUE, "%zu bytes do not suit the attribute", bytes);
    return LS_OK;
}

static void
answer(const struct range *range, int *data, size_t bytes, hipMemRangeAttribute attribute)
{
    if (attribute == hipMemRangeAttributeAccessedBy)
        ls_advice_list_accessors(range->pointer, range->size, data, bytes / sizeof *data);
    else if (attribute == hipMemRangeAttributeCoherencyMode)
        *data = coherence_of(range);
    else if (attribute == hipMemRangeAttributeReadMostly)
        *data = advice_on(range, LS_ADVICE_READ_MOSTLY, 0, 0);
    else if (attribute == hipMemRangeAttributePreferredLocation)
        *data = advice_on(range, LS_ADVICE_PREFERRED, LS_LOCATION_NONE, LS_LOCATION_NONE);
    else
        *data = advice_on(range, LS_ADVICE_PREFETCHED, LS_LOCATION_NONE, LS_LOCATION_NONE);
}

ls_status
ls_hipMemRangeGetAttributes(void **data, size_t *sizes, hipMemRangeAttribute *attributes,
                            size_t count, const void *pointer, size_t size)
{
    LS_REQUIRE(data);
    LS_REQUIRE(sizes);
    LS_REQUIRE(attributes);
    if (count == 0)
        return ls_fail(LS_INVALID_VALUE, "no attribute is asked for");
    struct range range = {.pointer = pointer, .size = size};
    LS_TRY(check_range(pointer, size, &range.allocation));
    for (size_t i = 0; i < count; i++)
        LS_TRY(check_question(&range, data[i], sizes[i], attributes[i]));
    for (size_t i = 0; i < count; i++)
        answer(&range, data[i], sizes[i], attributes[i]);
    return LS_OK;
}

ls_status
ls_hipMemRangeGetAttribute(void *data, size_t bytes, hipMemRangeAttribute attribute,
                           const void *pointer, size_t size)
{
    return ls_hipMemRangeGetAttributes(&data, &bytes, &attribute, 1, pointer, size);
}

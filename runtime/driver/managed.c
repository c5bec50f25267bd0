/* managed.c: advice on managed memory, and prefetching it. There is only one memory here, so these
 * calls check their arguments and keep what can be read back. */
#include "runtime/core/capture.h"
#include "runtime/driver/location.h"
#include "runtime/driver/transfer.h"

_Static_assert(CU_DEVICE_CPU == LS_LOCATION_HOST && CU_DEVICE_INVALID == LS_LOCATION_NONE,
               "locations need no conversion");

/* A prefetch to the host remembers whether it named a NUMA node. */
enum { LOCATION_HOST_NODE = LS_LOCATION_NONE - 1 };

static ls_status
find_managed(CUdeviceptr address, struct ls_allocation *allocation)
{
    LS_TRY(ls_allocation_require(ls_cu_pointer(address), allocation));
    if (allocation->kind != LS_MEMORY_MANAGED)
        return ls_fail(LS_INVALID_VALUE, "%#llx is not managed memory", address);
    return LS_OK;
}

static ls_status
check_range(CUdeviceptr address, size_t size)
{
    struct ls_allocation allocation;
    LS_TRY(find_managed(address, &allocation));
    if (size == 0 || size > (uintptr_t)allocation.base + allocation.size - address)
        return ls_fail(LS_INVALID_VALUE, "%zu bytes at %#llx are no part of %s %zu-byte allocation",
                       size, address, ls_article(allocation.size), allocation.size);
    return LS_OK;
}

static CUmemLocation
location_of(CUdevice device)
{
    bool is_host = device == CU_DEVICE_CPU;
    return (CUmemLocation){is_host ? CU_MEM_LOCATION_TYPE_HOST : CU_MEM_LOCATION_TYPE_DEVICE,
                           device};
}

static bool
names_a_node(CUmemLocation location)
{
    return location.type == CU_MEM_LOCATION_TYPE_HOST_NUMA ||
           location.type == CU_MEM_LOCATION_TYPE_HOST_NUMA_CURRENT;
}

/* Advice. */

static ls_status
advise(CUdeviceptr address, size_t size, CUmem_advise advice, CUmemLocation location)
{
    bool is_about_access =
        advice == CU_MEM_ADVISE_SET_ACCESSED_BY || advice == CU_MEM_ADVISE_UNSET_ACCESSED_BY;
    if (is_about_access && names_a_node(location))
        return ls_fail(LS_INVALID_VALUE, "only a device or the whole host accesses memory");
    if (!is_about_access && advice != CU_MEM_ADVISE_SET_PREFERRED_LOCATION)
        location.id = 0; /* only its type is checked */
    int place;
    LS_TRY(check_range(address, size));
    LS_TRY(ls_cu_location(&location, &place));
    return ls_advice_give(ls_cu_pointer(address), size, (enum ls_advice)advice, place);
}

ls_status
ls_cuMemAdvise(CUdeviceptr address, size_t size, CUmem_advise advice, CUdevice device)
{
    return advise(address, size, advice, location_of(device));
}

ls_status
ls_cuMemAdvise_v2(CUdeviceptr address, size_t size, CUmem_advise advice, CUmemLocation location)
{
    return ls_recode(advise(address, size, advice, location), LS_INVALID_DEVICE, LS_INVALID_VALUE);
}

/* Work in streams. */

static ls_status
check_stream(CUstream stream)
{
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_cu_stream_acquire(stream, &self));
    return ls_capture_check_absent(self);
}

static ls_status
note_prefetch(CUdeviceptr address, size_t size, CUmemLocation location)
{
    int place;
    LS_TRY(check_range(address, size));
    LS_TRY(ls_cu_location(&location, &place));
    return ls_advice_set(ls_cu_pointer(address), size, LS_ADVICE_PREFETCHED,
                         names_a_node(location) ? LOCATION_HOST_NODE : place);
}

ls_status
ls_cuMemPrefetchAsync_v2(CUdeviceptr address, size_t size, CUmemLocation location,
                         unsigned int flags, CUstream stream)
{
    LS_TRY(ls_check_flags(flags, 0));
    LS_TRY(check_stream(stream));
    return note_prefetch(address, size, location);
}

ls_status
ls_cuMemPrefetchAsync(CUdeviceptr address, size_t size, CUdevice device, CUstream stream)
{
    return ls_cuMemPrefetchAsync_v2(address, size, location_of(device), 0, stream);
}

/* What is discarded may be anything afterwards, so it may as well stay. */
ls_status
ls_cuMemDiscardBatchAsync(CUdeviceptr *addresses, size_t *sizes, size_t count,
                          unsigned long long flags, CUstream stream)
{
    LS_REQUIRE(addresses);
    LS_REQUIRE(sizes);
    LS_TRY(ls_check_flags(flags, 0));
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_cu_batch_stream(stream, count, &self));
    for (size_t i = 0; i < count; i++)
        LS_TRY(check_range(addresses[i], sizes[i]));
    return LS_OK;
}

ls_status
ls_cuMemPrefetchBatchAsync(CUdeviceptr *addresses, size_t *sizes, size_t count,
                           CUmemLocation *locations, size_t *starts, size_t location_count,
                           unsigned long long flags, CUstream stream)
{
    LS_REQUIRE(locations);
    LS_TRY(ls_cuMemDiscardBatchAsync(addresses, sizes, count, flags, stream));
    LS_TRY(ls_cu_check_runs(starts, location_count, count));
    int place;
    for (size_t run = 0; run < location_count; run++)
        LS_TRY(ls_cu_location(&locations[run], &place));
    for (size_t i = 0, run = 0; i < count; i++) {
        run += run + 1 < location_count && starts[run + 1] == i;
        LS_TRY(note_prefetch(addresses[i], sizes[i], locations[run]));
    }
    return LS_OK;
}

ls_status
ls_cuMemDiscardAndPrefetchBatchAsync(CUdeviceptr *addresses, size_t *sizes, size_t count,
                                     CUmemLocation *locations, size_t *starts,
                                     size_t location_count, unsigned long long flags,
                                     CUstream stream)
{
    return ls_cuMemPrefetchBatchAsync(addresses, sizes, count, locations, starts, location_count,
                                      flags, stream);
}

ls_status
ls_cuStreamAttachMemAsync(CUstream stream, CUdeviceptr address, size_t size, unsigned int flags)
{
    LS_TRY(check_stream(stream));
    if (flags != CU_MEM_ATTACH_GLOBAL && flags != CU_MEM_ATTACH_HOST &&
        flags != CU_MEM_ATTACH_SINGLE)
        return ls_fail(LS_INVALID_VALUE, "%u is no way to attach memory", flags);
    if (flags == CU_MEM_ATTACH_SINGLE && ls_cu_stream(stream) == LS_STREAM_NULL)
        return ls_fail(LS_INVALID_VALUE, "memory cannot be attached to the null stream alone");
    struct ls_allocation allocation;
    LS_TRY(find_managed(address, &allocation));
    if (address != (uintptr_t)allocation.base || (size != 0 && size != allocation.size))
        return ls_fail(LS_INVALID_VALUE, "only a whole allocation can be attached");
    return LS_OK;
}

/* Reading advice back. */

static ls_status
check_question(const void *data, size_t bytes, CUmem_range_attribute attribute)
{
    LS_REQUIRE(data);
    if (attribute < CU_MEM_RANGE_ATTRIBUTE_READ_MOSTLY ||
        attribute > CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION_ID)
        return ls_fail(LS_INVALID_VALUE, "%d is no attribute of a range", (int)attribute);
    bool is_list = attribute == CU_MEM_RANGE_ATTRIBUTE_ACCESSED_BY;
    if (is_list ? bytes == 0 || bytes % sizeof(int) : bytes != sizeof(int))
        return ls_fail(LS_INVALID_VALUE, "%zu bytes do not suit the attribute", bytes);
    return LS_OK;
}

static CUmemLocation
noted_location(const void *pointer, size_t size, enum ls_advice_topic topic)
{
    int place = ls_advice_get(pointer, size, topic, LS_LOCATION_NONE, LS_LOCATION_NONE);
    if (place == LOCATION_HOST_NODE)
        return (CUmemLocation){CU_MEM_LOCATION_TYPE_HOST_NUMA, LS_HOST_NODE};
    return place == LS_LOCATION_NONE ? (CUmemLocation){CU_MEM_LOCATION_TYPE_INVALID, place}
                                     : location_of(place);
}

static int
answer(const void *pointer, size_t size, CUmem_range_attribute attribute)
{
    CUmemLocation preferred = noted_location(pointer, size, LS_ADVICE_PREFERRED);
    CUmemLocation prefetched = noted_location(pointer, size, LS_ADVICE_PREFETCHED);
    switch (attribute) {
    case CU_MEM_RANGE_ATTRIBUTE_READ_MOSTLY:
        return ls_advice_get(pointer, size, LS_ADVICE_READ_MOSTLY, 0, 0);
    case CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION_TYPE:
        return (int)preferred.type;
    case CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION:
        return names_a_node(prefetched) ? CU_DEVICE_CPU : prefetched.id;
    case CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION_TYPE:
        return (int)prefetched.type;
    case CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION_ID:
        return prefetched.id;
    default:
        return preferred.id;
    }
}

ls_status
ls_cuMemRangeGetAttributes(void **data, size_t *data_bytes, CUmem_range_attribute *attributes,
                           size_t count, CUdeviceptr address, size_t size)
{
    LS_REQUIRE(data);
    LS_REQUIRE(data_bytes);
    LS_REQUIRE(attributes);
    if (count == 0)
        return ls_fail(LS_INVALID_VALUE, "no attribute is asked for");
    LS_TRY(check_range(address, size));
    for (size_t i = 0; i < count; i++)
        LS_TRY(check_question(data[i], data_bytes[i], attributes[i]));
    const void *pointer = ls_cu_pointer(address);
    for (size_t i = 0; i < count; i++) {
        if (attributes[i] == CU_MEM_RANGE_ATTRIBUTE_ACCESSED_BY)
            ls_advice_list_accessors(pointer, size, data[i], data_bytes[i] / sizeof(int));
        else
            *(int *)data[i] = answer(pointer, size, attributes[i]);
    }
    return LS_OK;
}

ls_status
ls_cuMemRangeGetAttribute(void *data, size_t data_bytes, CUmem_range_attribute attribute,
                          CUdeviceptr address, size_t size)
{
    return ls_cuMemRangeGetAttributes(&data, &data_bytes, &attribute, 1, address, size);
}

/* pool.c: memory pools, and allocation in stream order. */
#include "runtime/core/pool.h"
#include "runtime/core/capture.h"
#include "runtime/core/memory.h"
#include "runtime/core/pool_share.h"
#include "runtime/core/share.h"
#include "runtime/driver/location.h"

_Static_assert(sizeof(CUmemPoolPtrExportData) == LS_TICKET_BYTES, "the export data is a ticket");

/* The vendors' pools grow in such steps, so a smaller limit allows this much. */
#define LIMIT_STEP (32 * LS_MIB)

/* Pools on the host count as the first device's. */
static ls_status
find_home(const CUmemLocation *location, CUmemAllocationType type, struct ls_device **device,
          enum ls_memory_kind *kind)
{
    LS_REQUIRE(location);
    int place = LS_LOCATION_HOST;
    bool is_managed = type == CU_MEM_ALLOCATION_TYPE_MANAGED;
    if (!is_managed && type != CU_MEM_ALLOCATION_TYPE_PINNED)
        return ls_fail(LS_INVALID_VALUE, "%d is no type of allocation", (int)type);
    if (!is_managed || location->type != CU_MEM_LOCATION_TYPE_NONE)
        LS_TRY(ls_cu_location_argument(location, &place));
    bool on_host = place == LS_LOCATION_HOST;
    *kind = is_managed ? LS_MEMORY_MANAGED : on_host ? LS_MEMORY_PINNED : LS_MEMORY_DEVICE;
    return ls_device_get(on_host ? 0 : place, device);
}

ls_status
ls_cuMemPoolCreate(CUmemoryPool *pool, const CUmemPoolProps *properties)
{
    LS_TRY(ls_cu_check_pool_properties(properties));
    struct ls_device *device;
    struct ls_pool_options options = {.max_bytes = ls_round_up(properties->maxSize, LIMIT_STEP),
                                      .shareable =
                                          properties->handleTypes != CU_MEM_HANDLE_TYPE_NONE};
    LS_TRY(find_home(&properties->location, properties->allocType, &device, &options.kind));
    options.device = device->ordinal;
    LS_RETURN_HANDLE(pool, handle, ls_pool_create(options, &handle));
}

ls_status
ls_cuMemPoolDestroy(CUmemoryPool pool)
{
    return ls_pool_destroy(ls_handle_of(pool));
}

ls_status
ls_cuMemPoolTrimTo(CUmemoryPool pool, size_t keep)
{
    return ls_pool_trim(ls_handle_of(pool), keep);
}

/* The pools of a location. */

static ls_status
check_own(CUmemoryPool pool)
{
    struct ls_pool_options options;
    LS_TRY(ls_pool_get_options(ls_handle_of(pool), &options));
    return options.imported ? ls_fail(LS_INVALID_VALUE, "an imported pool cannot allocate") : LS_OK;
}

ls_status
ls_cuMemGetDefaultMemPool(CUmemoryPool *pool, CUmemLocation *location, CUmemAllocationType type)
{
    struct ls_device *device;
    enum ls_memory_kind kind;
    LS_TRY(find_home(location, type, &device, &kind));
    LS_RETURN_HANDLE(pool, handle, ls_pool_default(device, kind, &handle));
}

ls_status
ls_cuMemGetMemPool(CUmemoryPool *pool, CUmemLocation *location, CUmemAllocationType type)
{
    struct ls_device *device;
    enum ls_memory_kind kind;
    LS_TRY(find_home(location, type, &device, &kind));
    LS_RETURN_HANDLE(pool, handle, ls_pool_current(device, kind, &handle));
}

ls_status
ls_cuMemSetMemPool(CUmemLocation *location, CUmemAllocationType type, CUmemoryPool pool)
{
    struct ls_device *device;
    enum ls_memory_kind kind;
    LS_TRY(find_home(location, type, &device, &kind));
    LS_TRY(check_own(pool));
    return ls_pool_make_current(device, kind, ls_handle_of(pool));
}

ls_status
ls_cuDeviceGetDefaultMemPool(CUmemoryPool *pool, CUdevice ordinal)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    LS_RETURN_HANDLE(pool, handle, ls_pool_default(device, LS_MEMORY_DEVICE, &handle));
}

ls_status
ls_cuDeviceGetMemPool(CUmemoryPool *pool, CUdevice ordinal)
{
    CUmemLocation location = {CU_MEM_LOCATION_TYPE_DEVICE, ordinal};
    return ls_cuMemGetMemPool(pool, &location, CU_MEM_ALLOCATION_TYPE_PINNED);
}

ls_status
ls_cuDeviceSetMemPool(CUdevice ordinal, CUmemoryPool pool)
{
    CUmemLocation location = {CU_MEM_LOCATION_TYPE_DEVICE, ordinal};
    return ls_cuMemSetMemPool(&location, CU_MEM_ALLOCATION_TYPE_PINNED, pool);
}

/* Allocation. */

/* Outside a capture's own streams, allocating and freeing are as unsafe as without a stream. */
static ls_status
acquire_stream(CUstream handle, struct ls_stream **stream)
{
    LS_TRY(ls_stream_acquire(ls_cu_stream(handle), stream));
    return ls_is_capturing(*stream) ? LS_OK : ls_capture_check_unsafe_call();
}

ls_status
ls_cuMemAllocFromPoolAsync(CUdeviceptr *address, size_t size, CUmemoryPool pool, CUstream stream)
{
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(acquire_stream(stream, &self));
    LS_TRY(check_own(pool));
    LS_RETURN_ADDRESS(address, pointer, ls_pool_allocate(ls_handle_of(pool), size, self, &pointer));
}

ls_status
ls_cuMemAllocAsync(CUdeviceptr *address, size_t size, CUstream stream)
{
    LS_SCOPED struct ls_stream *self = NULL;
    ls_handle pool;
    LS_TRY(acquire_stream(stream, &self));
    LS_TRY(ls_pool_current(self->device, LS_MEMORY_DEVICE, &pool));
    LS_RETURN_ADDRESS(address, pointer, ls_pool_allocate(pool, size, self, &pointer));
}

ls_status
ls_cuMemFreeAsync(CUdeviceptr address, CUstream stream)
{
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(acquire_stream(stream, &self));
    struct ls_allocation allocation;
    if (!address)
        return LS_OK;
    LS_TRY(ls_memory_find_freeable(ls_cu_pointer(address), &allocation));
    if (allocation.source == LS_FROM_ALLOCATOR && allocation.kind != LS_MEMORY_DEVICE)
        return ls_fail(allocation.kind == LS_MEMORY_MANAGED ? LS_NOT_SUPPORTED : LS_INVALID_VALUE,
                       "host and managed memory cannot be freed in stream order");
    return ls_pool_free(allocation.base, self);
}

/* Attributes and access. */

ls_status
ls_cuMemPoolSetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void *value)
{
    return ls_pool_set(ls_handle_of(pool), (enum ls_pool_setting)attribute, value);
}

ls_status
ls_cuMemPoolGetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void *value)
{
    return ls_pool_get(ls_handle_of(pool), (enum ls_pool_setting)attribute, value);
}

ls_status
ls_cuMemPoolSetAccess(CUmemoryPool pool, const CUmemAccessDesc *list, size_t count)
{
    struct ls_pool_options options;
    LS_TRY(ls_pool_get_options(ls_handle_of(pool), &options));
    LS_REQUIRE(list);
    for (size_t i = 0; i < count; i++) {
        int place;
        LS_TRY(ls_cu_location(&list[i].location, &place));
        LS_TRY(ls_cu_check_access(&list[i]));
        if (place == LS_LOCATION_HOST || list[i].flags == CU_MEM_ACCESS_FLAGS_PROT_READ)
            return ls_fail(LS_NOT_SUPPORTED,
                           "only a device can be given access to a pool, and not just to read");
    }
    for (size_t i = 0; i < count; i++)
        LS_TRY(ls_pool_set_access(ls_handle_of(pool), list[i].location.id,
                                  (enum ls_access)list[i].flags));
    return LS_OK;
}

ls_status
ls_cuMemPoolGetAccess(CUmemAccess_flags *flags, CUmemoryPool pool, CUmemLocation *location)
{
    LS_REQUIRE(flags);
    int place;
    struct ls_pool_options options;
    LS_TRY(ls_cu_location_argument(location, &place));
    LS_TRY(ls_pool_get_options(ls_handle_of(pool), &options));
    enum ls_access access =
        options.kind == LS_MEMORY_DEVICE ? LS_ACCESS_NONE : LS_ACCESS_READ_WRITE;
    if (place != LS_LOCATION_HOST)
        LS_TRY(ls_pool_get_access(ls_handle_of(pool), place, &access));
    *flags = (CUmemAccess_flags)access;
    return LS_OK;
}

/* Sharing. */

ls_status
ls_cuMemPoolExportToShareableHandle(void *shared, CUmemoryPool pool, CUmemAllocationHandleType type,
                                    unsigned long long flags)
{
    LS_TRY(ls_check_flags(flags, 0));
    LS_TRY(ls_cu_check_file_handle(type));
    return ls_pool_export(ls_handle_of(pool), shared);
}

ls_status
ls_cuMemPoolImportFromShareableHandle(CUmemoryPool *pool, void *shared,
                                      CUmemAllocationHandleType type, unsigned long long flags)
{
    struct ls_device *device;
    LS_TRY(ls_check_flags(flags, 0));
    LS_TRY(ls_cu_importing_device(type, &device));
    LS_RETURN_HANDLE(pool, handle,
                     ls_recode(ls_pool_import(device, (int)(uintptr_t)shared, &handle),
                               LS_INVALID_VALUE, LS_UNKNOWN));
}

ls_status
ls_cuMemPoolExportPointer(CUmemPoolPtrExportData *data, CUdeviceptr address)
{
    return ls_pool_export_pointer(ls_cu_pointer(address), data);
}

ls_status
ls_cuMemPoolImportPointer(CUdeviceptr *address, CUmemoryPool pool, CUmemPoolPtrExportData *data)
{
    struct ls_pool_options options;
    LS_TRY(ls_pool_get_options(ls_handle_of(pool), &options));
    if (!options.imported)
        return ls_fail(LS_INVALID_VALUE, "the pool was not imported");
    LS_RETURN_ADDRESS(address, pointer, ls_pool_import_pointer(ls_handle_of(pool), data, &pointer));
}

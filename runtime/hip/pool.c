/* pool.c: memory pools, and allocation in stream order. */
#include "runtime/core/pool_share.h"
#include "runtime/core/share.h"
#include "runtime/hip/location.h"

_Static_assert(sizeof(hipMemPoolPtrExportData) == LS_TICKET_BYTES, "the export data is a ticket");

ls_status
ls_hipMemPoolCreate(hipMemPool_t *pool, const hipMemPoolProps *properties)
{
    LS_REQUIRE(properties);
    LS_TRY(ls_hip_check_placement(properties->allocType, &properties->location,
                                  properties->handleTypes));
    struct ls_pool_options options = {.device = properties->location.id,
                                      .max_bytes = properties->maxSize,
                                      .kind = LS_MEMORY_DEVICE,
                                      .shareable = properties->handleTypes != hipMemHandleTypeNone};
    LS_RETURN_HANDLE(pool, handle, ls_pool_create(options, &handle));
}

ls_status
ls_hipMemPoolDestroy(hipMemPool_t pool)
{
    return ls_pool_destroy(ls_handle_of(pool));
}

ls_status
ls_hipDeviceGetDefaultMemPool(hipMemPool_t *pool, int ordinal)
{
    LS_REQUIRE(pool);
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    LS_RETURN_HANDLE(pool, handle, ls_pool_default(device, LS_MEMORY_DEVICE, &handle));
}

ls_status
ls_hipDeviceGetMemPool(hipMemPool_t *pool, int ordinal)
{
    struct ls_device *device;
    LS_TRY(ls_hip_device_argument(ordinal, &device));
    LS_RETURN_HANDLE(pool, handle, ls_pool_current(device, LS_MEMORY_DEVICE, &handle));
}

ls_status
ls_hipDeviceSetMemPool(int ordinal, hipMemPool_t pool)
{
    struct ls_device *device;
    LS_TRY(ls_hip_device_argument(ordinal, &device));
    return ls_pool_make_current(device, LS_MEMORY_DEVICE, ls_handle_of(pool));
}

ls_status
ls_hipMemPoolTrimTo(hipMemPool_t pool, size_t keep)
{
    return ls_pool_trim(ls_handle_of(pool), keep);
}

/* Allocation. */

static ls_status
acquire_stream(hipStream_t stream, struct ls_stream **self)
{
    return ls_recode(ls_stream_acquire(ls_hip_stream(stream), self), LS_STALE_HANDLE,
                     LS_INVALID_HANDLE);
}

ls_status
ls_hipMallocFromPoolAsync(void **pointer, size_t size, hipMemPool_t pool, hipStream_t stream)
{
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(acquire_stream(stream, &self));
    return ls_pool_allocate(ls_handle_of(pool), size, self, pointer);
}

ls_status
ls_hipMallocAsync(void **pointer, size_t size, hipStream_t stream)
{
    LS_SCOPED struct ls_stream *self = NULL;
    ls_handle pool;
    LS_TRY(acquire_stream(stream, &self));
    LS_TRY(ls_pool_current(self->device, LS_MEMORY_DEVICE, &pool));
    return ls_pool_allocate(pool, size, self, pointer);
}

ls_status
ls_hipFreeAsync(void *pointer, hipStream_t stream)
{
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(acquire_stream(stream, &self));
    return ls_pool_free(pointer, self);
}

/* Attributes. */

ls_status
ls_hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void *value)
{
    return ls_pool_set(ls_handle_of(pool), (enum ls_pool_setting)attribute, value);
}

ls_status
ls_hipMemPoolGetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void *value)
{
    return ls_pool_get(ls_handle_of(pool), (enum ls_pool_setting)attribute, value);
}

ls_status
ls_hipMemPoolSetAccess(hipMemPool_t pool, const hipMemAccessDesc *list, size_t count)
{
    LS_REQUIRE(list);
    struct ls_pool_options options;
    int device_count;
    LS_TRY(ls_pool_get_options(ls_handle_of(pool), &options));
    LS_TRY(ls_device_count(&device_count));
    if (count > (size_t)device_count)
        return ls_fail(LS_INVALID_DEVICE, "the list is longer than that of the devices");
    for (size_t i = 0; i < count; i++)
        LS_TRY(ls_hip_check_access(&list[i]));
    for (size_t i = 0; i < count; i++)
        LS_TRY(ls_pool_set_access(ls_handle_of(pool), list[i].location.id,
                                  (enum ls_access)list[i].flags));
    return LS_OK;
}

ls_status
ls_hipMemPoolGetAccess(hipMemAccessFlags *flags, hipMemPool_t pool, hipMemLocation *location)
{
    LS_REQUIRE(flags);
    LS_TRY(ls_hip_check_location(location));
    enum ls_access access;
    LS_TRY(ls_pool_get_access(ls_handle_of(pool), location->id, &access));
    *flags = (hipMemAccessFlags)access;
    return LS_OK;
}

/* Sharing. */

ls_status
ls_hipMemPoolExportToShareableHandle(void *shared, hipMemPool_t pool,
                                     hipMemAllocationHandleType type, unsigned int flags)
{
    LS_TRY(ls_check_flags(flags, 0));
    LS_TRY(ls_hip_check_file_handle(type));
    return ls_pool_export(ls_handle_of(pool), shared);
}

ls_status
ls_hipMemPoolImportFromShareableHandle(hipMemPool_t *pool, void *shared,
                                       hipMemAllocationHandleType type, unsigned int flags)
{
    LS_REQUIRE(shared);
    LS_TRY(ls_check_flags(flags, 0));
    LS_TRY(ls_hip_check_file_handle(type));
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    LS_RETURN_HANDLE(pool, handle, ls_pool_import(device, ls_hip_file_of(shared), &handle));
}

ls_status
ls_hipMemPoolExportPointer(hipMemPoolPtrExportData *data, void *pointer)
{
    return ls_pool_export_pointer(pointer, data);
}

ls_status
ls_hipMemPoolImportPointer(void **pointer, hipMemPool_t pool, hipMemPoolPtrExportData *data)
{
    return ls_pool_import_pointer(ls_handle_of(pool), data, pointer);
}

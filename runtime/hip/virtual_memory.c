/* virtual_memory.c: reserving addresses and mapping physical memory into them. */
#include "runtime/core/virtual_memory.h"
#include "runtime/hip/location.h"

ls_status
ls_hipMemAddressReserve(void **pointer, size_t size, size_t alignment, void *wanted,
                        unsigned long long flags)
{
    LS_REQUIRE(pointer);
    LS_TRY(ls_check_flags(flags, 0));
    return ls_recode(ls_address_reserve(size, alignment, wanted, pointer), LS_INVALID_VALUE,
                     LS_NO_MEMORY);
}

ls_status
ls_hipMemAddressFree(void *pointer, size_t size)
{
    return ls_address_free(pointer, size);
}

static ls_status
check_properties(const hipMemAllocationProp *properties)
{
    LS_REQUIRE(properties);
    return ls_hip_check_placement(properties->type, &properties->location,
                                  properties->requestedHandleType);
}

ls_status
ls_hipMemGetAllocationGranularity(size_t *granularity, const hipMemAllocationProp *properties,
                                  hipMemAllocationGranularity_flags option)
{
    LS_REQUIRE(granularity);
    LS_REQUIRE(properties);
    LS_TRY(ls_hip_check_placement(properties->type, &properties->location, hipMemHandleTypeNone));
    LS_TRY(ls_check_flags((unsigned)option, hipMemAllocationGranularityRecommended));
    *granularity = LS_GRANULARITY;
    return LS_OK;
}

ls_status
ls_hipMemCreate(hipMemGenericAllocationHandle_t *memory, size_t size,
                const hipMemAllocationProp *properties, unsigned long long flags)
{
    LS_TRY(ls_check_flags(flags, 0));
    LS_TRY(check_properties(properties));
    struct ls_physical_options options = {
        .device = properties->location.id,
        .exportable = properties->requestedHandleType != hipMemHandleTypeNone,
    };
    LS_RETURN_HANDLE(memory, handle, ls_physical_create(size, options, &handle));
}

ls_status
ls_hipMemRelease(hipMemGenericAllocationHandle_t memory)
{
    return ls_physical_release(ls_handle_of(memory));
}

ls_status
ls_hipMemRetainAllocationHandle(hipMemGenericAllocationHandle_t *memory, void *address)
{
    LS_RETURN_HANDLE(memory, handle, ls_physical_retain(address, &handle));
}

ls_status
ls_hipMemGetAllocationPropertiesFromHandle(hipMemAllocationProp *properties,
                                           hipMemGenericAllocationHandle_t memory)
{
    LS_REQUIRE(properties);
    struct ls_physical_options options;
    LS_TRY(ls_physical_get_options(ls_handle_of(memory), &options));
    *properties = (hipMemAllocationProp){
        .type = hipMemAllocationTypePinned,
        .requestedHandleType =
            options.exportable ? hipMemHandleTypePosixFileDescriptor : hipMemHandleTypeNone,
        .location = {hipMemLocationTypeDevice, options.device},
    };
    return LS_OK;
}

ls_status
ls_hipMemExportToShareableHandle(void *shared, hipMemGenericAllocationHandle_t memory,
                                 hipMemAllocationHandleType type, unsigned long long flags)
{
    LS_TRY(ls_check_flags(flags, 0));
    LS_TRY(ls_hip_check_file_handle(type));
    return ls_physical_export(ls_handle_of(memory), shared);
}

ls_status
ls_hipMemImportFromShareableHandle(hipMemGenericAllocationHandle_t *memory, void *shared,
                                   hipMemAllocationHandleType type)
{
    LS_REQUIRE(shared);
    LS_TRY(ls_hip_check_file_handle(type));
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    LS_RETURN_HANDLE(memory, handle, ls_physical_import(device, ls_hip_file_of(shared), &handle));
}

ls_status
ls_hipMemMap(void *address, size_t size, size_t offset, hipMemGenericAllocationHandle_t memory,
             unsigned long long flags)
{
    LS_TRY(ls_check_flags(flags, 0));
    if (offset != 0)
        return ls_fail(LS_INVALID_VALUE, "the offset must be 0");
    return ls_mapping_create(address, size, ls_handle_of(memory));
}

ls_status
ls_hipMemUnmap(void *address, size_t size)
{
    return ls_mapping_destroy(address, size);
}

ls_status
ls_hipMemSetAccess(void *address, size_t size, const hipMemAccessDesc *list, size_t count)
{
    if (!list || count == 0)
        return ls_fail(LS_INVALID_VALUE, "the list of access rights is empty");
    for (size_t i = 0; i < count; i++)
        LS_TRY(ls_recode(ls_hip_check_access(&list[i]), LS_INVALID_DEVICE, LS_INVALID_VALUE));
    for (size_t i = 0; i < count; i++)
        LS_TRY(ls_mapping_set_access(address, size, list[i].location.id,
                                     (enum ls_access)list[i].flags));
    return LS_OK;
}

ls_status
ls_hipMemGetAccess(unsigned long long *flags, const hipMemLocation *location, void *address)
{
    LS_REQUIRE(flags);
    LS_TRY(ls_hip_check_location(location));
    enum ls_access access;
    LS_TRY(ls_mapping_get_access(address, location->id, &access));
    *flags = access;
    return LS_OK;
}

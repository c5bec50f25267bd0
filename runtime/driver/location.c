/* location.c: checks where memory is to lie, who may reach it, and how it is exported. */
#include "runtime/driver/location.h"

ls_status
ls_cu_location(const CUmemLocation *location, int *place)
{
    LS_REQUIRE(location);
    struct ls_device *device;
    *place = LS_LOCATION_HOST;
    switch (location->type) {
    case CU_MEM_LOCATION_TYPE_DEVICE:
        *place = location->id;
        return ls_device_get(location->id, &device);
    case CU_MEM_LOCATION_TYPE_HOST_NUMA:
        if (location->id != LS_HOST_NODE)
            return ls_fail(LS_INVALID_VALUE, "the host has no NUMA node %d", location->id);
        return LS_OK;
    case CU_MEM_LOCATION_TYPE_HOST:
    case CU_MEM_LOCATION_TYPE_HOST_NUMA_CURRENT:
        return LS_OK;
    default:
        return ls_fail(LS_INVALID_VALUE, "%d is no type of location", (int)location->type);
    }
}

ls_status
ls_cu_location_argument(const CUmemLocation *location, int *place)
{
    return ls_recode(ls_cu_location(location, place), LS_INVALID_DEVICE, LS_INVALID_VALUE);
}

ls_status
ls_cu_importing_device(CUmemAllocationHandleType type, struct ls_device **device)
{
    LS_TRY(ls_recode(ls_cu_check_file_handle(type), LS_INVALID_VALUE, LS_NOT_SUPPORTED));
    return ls_context_top() ? ls_device_current(device) : ls_device_get(0, device);
}

ls_status
ls_cu_check_access(const CUmemAccessDesc *access)
{
    int place;
    LS_TRY(ls_cu_location_argument(&access->location, &place));
    CUmemAccess_flags flags = access->flags;
    if (flags != CU_MEM_ACCESS_FLAGS_PROT_NONE && flags != CU_MEM_ACCESS_FLAGS_PROT_READ &&
        flags != CU_MEM_ACCESS_FLAGS_PROT_READWRITE)
        return ls_fail(LS_INVALID_VALUE, "%d is no access right", (int)flags);
    return LS_OK;
}

ls_status
ls_cu_check_pool_properties(const CUmemPoolProps *properties)
{
    LS_REQUIRE(properties);
    CUmemLocationType where = properties->location.type;
    bool is_managed = properties->allocType == CU_MEM_ALLOCATION_TYPE_MANAGED;
    int place;
    if (!is_managed && properties->allocType != CU_MEM_ALLOCATION_TYPE_PINNED)
        return ls_fail(LS_INVALID_VALUE, "%d is no type of allocation", (int)properties->allocType);
    if (!is_managed || where != CU_MEM_LOCATION_TYPE_NONE)
        LS_TRY(ls_cu_location_argument(&properties->location, &place));
    if (where == CU_MEM_LOCATION_TYPE_HOST_NUMA_CURRENT)
        return ls_fail(LS_INVALID_VALUE, "a pool must name its NUMA node");
    if (properties->handleTypes && (is_managed || where == CU_MEM_LOCATION_TYPE_HOST))
        return ls_fail(LS_INVALID_VALUE, "a pool of this kind cannot be exported");
    LS_CHECK_RESERVED(properties->reserved);
    return ls_cu_check_handle_types(properties->handleTypes);
}

ls_status
ls_cu_check_handle_types(CUmemAllocationHandleType types)
{
    if (types & CU_MEM_HANDLE_TYPE_FABRIC)
        return ls_fail(LS_NOT_SUPPORTED, "there is no fabric");
    return types == CU_MEM_HANDLE_TYPE_NONE ? LS_OK : ls_cu_check_file_handle(types);
}

ls_status
ls_cu_check_file_handle(CUmemAllocationHandleType type)
{
    if (type != CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR)
        return ls_fail(LS_INVALID_VALUE, "the handle type must be POSIX_FILE_DESCRIPTOR");
    return LS_OK;
}

ls_status
ls_cu_check_zeros(const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (((const unsigned char *)bytes)[i])
            return ls_fail(LS_INVALID_VALUE, "a reserved field is not zero");
    return LS_OK;
}

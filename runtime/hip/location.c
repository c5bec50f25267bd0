/* location.c: checks where memory is to lie, who may reach it, and how it is exported. */
#include "runtime/hip/location.h"
#include "base/mapped.h"

static ls_status
check_device_location(const hipMemLocation *location)
{
    LS_REQUIRE(location);
    if (location->type != hipMemLocationTypeDevice)
        return ls_fail(LS_INVALID_VALUE, "the location is not a device");
    struct ls_device *device;
    return ls_device_get(location->id, &device);
}

ls_status
ls_hip_check_location(const hipMemLocation *location)
{
    return ls_recode(check_device_location(location), LS_INVALID_DEVICE, LS_INVALID_VALUE);
}

ls_status
ls_hip_check_access(const hipMemAccessDesc *access)
{
    LS_TRY(check_device_location(&access->location));
    if (access->flags != hipMemAccessFlagsProtNone && access->flags != hipMemAccessFlagsProtRead &&
        access->flags != hipMemAccessFlagsProtReadWrite)
        return ls_fail(LS_INVALID_VALUE, "%d is no access right", (int)access->flags);
    return LS_OK;
}

ls_status
ls_hip_check_placement(hipMemAllocationType type, const hipMemLocation *location,
                       hipMemAllocationHandleType handle_type)
{
    if (type != hipMemAllocationTypePinned)
        return ls_fail(LS_INVALID_VALUE, "the type must be hipMemAllocationTypePinned");
    LS_TRY(ls_hip_check_location(location));
    if (handle_type == hipMemHandleTypeNone)
        return LS_OK;
    return ls_recode(ls_hip_check_file_handle(handle_type), LS_INVALID_VALUE, LS_NOT_SUPPORTED);
}

ls_status
ls_hip_check_file_handle(hipMemAllocationHandleType type)
{
    if (type != hipMemHandleTypePosixFileDescriptor)
        return ls_fail(LS_INVALID_VALUE, "on Linux, memory is shared through file descriptors");
    return LS_OK;
}

int
ls_hip_file_of(const void *handle)
{
    if (ls_is_mapped(handle, sizeof(int)))
        return *(const int *)handle;
    return (int)(uintptr_t)handle;
}

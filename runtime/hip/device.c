/* device.c: choosing and configuring devices. */
#include "runtime/hip/hip.h"

static _Atomic(hipFuncCache_t) cache_configs[LS_MAX_DEVICES];

ls_status
ls_hipGetDeviceCount(int *count)
{
    LS_REQUIRE(count);
    return ls_device_count(count);
}

ls_status
ls_hipDeviceGet(hipDevice_t *device, int ordinal)
{
    LS_REQUIRE(device);
    struct ls_device *found;
    LS_TRY(ls_device_get(ordinal, &found));
    *device = ordinal;
    return LS_OK;
}

ls_status
ls_hipGetDevice(int *ordinal)
{
    LS_REQUIRE(ordinal);
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    *ordinal = device->ordinal;
    return LS_OK;
}

ls_status
ls_hipSetDevice(int ordinal)
{
    return ls_device_select(ordinal);
}

/* Every device is always available, so only the first of the list matters. */
ls_status
ls_hipSetValidDevices(int *ordinals, int count)
{
    if (count < 0 || (count > 0 && !ordinals))
        return ls_fail(LS_INVALID_VALUE, "there is no list of %d devices", count);
    struct ls_device *device;
    for (int i = 0; i < count; i++)
        LS_TRY(ls_device_get(ordinals[i], &device));
    return ls_device_prefer(count ? ordinals[0] : 0);
}

ls_status
ls_hipDeviceSynchronize(void)
{
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    return ls_device_synchronize(device);
}

ls_status
ls_hipDeviceReset(void)
{
    int ordinal;
    LS_TRY(ls_hipGetDevice(&ordinal));
    return ls_hipDevicePrimaryCtxReset(ordinal);
}

ls_status
ls_hipDevicePrimaryCtxReset(hipDevice_t ordinal)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    ls_device_reset(device);
    cache_configs[ordinal] = hipFuncCachePreferNone;
    return LS_OK;
}

/* Settings. */

ls_status
ls_hip_set_device_flags(struct ls_device *device, unsigned int flags)
{
    LS_TRY(
        ls_check_flags(flags, hipDeviceScheduleMask | hipDeviceMapHost | hipDeviceLmemResizeToMax));
    unsigned int schedule = flags & hipDeviceScheduleMask;
    if (schedule & (schedule - 1))
        return ls_fail(LS_INVALID_VALUE, "the flags name more than one way to wait");
    device->flags = schedule;
    return LS_OK;
}

ls_status
ls_hipSetDeviceFlags(unsigned int flags)
{
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    return ls_hip_set_device_flags(device, flags);
}

ls_status
ls_hipGetDeviceFlags(unsigned int *flags)
{
    LS_REQUIRE(flags);
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    *flags = device->flags;
    return LS_OK;
}

static ls_status
refuse_limit(hipLimit_t limit)
{
    if ((int)limit < hipLimitRange)
        return ls_fail(LS_UNSUPPORTED_LIMIT, "only the stack and the heap have limits");
    return ls_fail(LS_INVALID_VALUE, "%d is no limit", (int)limit);
}

ls_status
ls_hipDeviceGetLimit(size_t *value, hipLimit_t limit)
{
    LS_REQUIRE(value);
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    if (limit != hipLimitStackSize && limit != hipLimitMallocHeapSize)
        return refuse_limit(limit);
    *value = limit == hipLimitStackSize ? device->stack_bytes : ls_heap_limit(&device->heap);
    return LS_OK;
}

ls_status
ls_hipDeviceSetLimit(hipLimit_t limit, size_t value)
{
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    if (limit == hipLimitStackSize)
        return ls_device_set_stack_limit(device, value);
    if (limit != hipLimitMallocHeapSize)
        return refuse_limit(limit);
    LS_TRY(ls_device_synchronize(device));
    return ls_heap_set_limit(&device->heap, value);
}

ls_status
ls_hipDeviceSetCacheConfig(hipFuncCache_t config)
{
    int ordinal;
    LS_TRY(ls_check_cache_config(config));
    LS_TRY(ls_hipGetDevice(&ordinal));
    cache_configs[ordinal] = config;
    return LS_OK;
}

ls_status
ls_hipDeviceGetCacheConfig(hipFuncCache_t *config)
{
    LS_REQUIRE(config);
    int ordinal;
    LS_TRY(ls_hipGetDevice(&ordinal));
    *config = cache_configs[ordinal];
    return LS_OK;
}

ls_status
ls_hipDeviceSetSharedMemConfig(hipSharedMemConfig config)
{
    return ls_check_bank_config(config);
}

ls_status
ls_hipDeviceGetSharedMemConfig(hipSharedMemConfig *config)
{
    LS_REQUIRE(config);
    *config = hipSharedMemBankSizeFourByte;
    return LS_OK;
}

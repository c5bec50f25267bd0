/* device.c: choosing and configuring devices, and access between them. */
#include "runtime/hip/hip.h"

enum { LINK_TYPE_PCIE = 2 };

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
ls_hip_check_cache_config(hipFuncCache_t config)
{
    if ((unsigned)config > hipFuncCachePreferEqual)
        return ls_fail(LS_INVALID_VALUE, "%d is no cache configuration", (int)config);
    return LS_OK;
}

ls_status
ls_hip_check_bank_config(hipSharedMemConfig config)
{
    if ((unsigned)config > hipSharedMemBankSizeEightByte)
        return ls_fail(LS_INVALID_VALUE, "%d is no size of a bank", (int)config);
    return LS_OK;
}

ls_status
ls_hipDeviceSetCacheConfig(hipFuncCache_t config)
{
    int ordinal;
    LS_TRY(ls_hip_check_cache_config(config));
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
    return ls_hip_check_bank_config(config);
}

ls_status
ls_hipDeviceGetSharedMemConfig(hipSharedMemConfig *config)
{
    LS_REQUIRE(config);
    *config = hipSharedMemBankSizeFourByte;
    return LS_OK;
}

/* Peers. */

static ls_status
get_pair(int first, int second, struct ls_device *pair[2])
{
    LS_TRY(ls_device_get(first, &pair[0]));
    return ls_device_get(second, &pair[1]);
}

ls_status
ls_hipDeviceCanAccessPeer(int *can_access, int ordinal, int peer)
{
    LS_REQUIRE(can_access);
    struct ls_device *pair[2];
    LS_TRY(get_pair(ordinal, peer, pair));
    *can_access = ordinal != peer;
    return LS_OK;
}

ls_status
ls_hipDeviceEnablePeerAccess(int peer, unsigned int flags)
{
    LS_TRY(ls_check_flags(flags, 0));
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    return ls_device_set_peer_access(device, peer, true);
}

ls_status
ls_hipDeviceDisablePeerAccess(int peer)
{
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    return ls_device_set_peer_access(device, peer, false);
}

ls_status
ls_hipDeviceGetP2PAttribute(int *value, hipDeviceP2PAttr attribute, int from, int to)
{
    LS_REQUIRE(value);
    struct ls_device *pair[2];
    LS_TRY(get_pair(from, to, pair));
    if (from == to)
        return ls_fail(LS_INVALID_DEVICE, "device %d cannot be its own peer", from);
    switch (attribute) {
    case hipDevP2PAttrPerformanceRank:
        *value = LINK_TYPE_PCIE;
        return LS_OK;
    case hipDevP2PAttrAccessSupported:
    case hipDevP2PAttrNativeAtomicSupported:
        *value = 1;
        return LS_OK;
    case hipDevP2PAttrHipArrayAccessSupported:
        *value = pair[0]->profiles[LS_AMD] == pair[1]->profiles[LS_AMD];
        return LS_OK;
    }
    return ls_fail(LS_INVALID_VALUE, "%d is no attribute of a link", (int)attribute);
}

ls_status
ls_hipExtGetLinkTypeAndHopCount(int first, int second, uint32_t *link_type, uint32_t *hop_count)
{
    LS_REQUIRE(link_type);
    LS_REQUIRE(hop_count);
    if (first == second || first < 0 || second < 0)
        return ls_fail(LS_INVALID_VALUE, "%d and %d are not two devices", first, second);
    struct ls_device *pair[2];
    LS_TRY(get_pair(first, second, pair));
    *link_type = LINK_TYPE_PCIE;
    *hop_count = 1;
    return LS_OK;
}

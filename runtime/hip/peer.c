/* peer.c: access between devices. All can reach all memory, so this only keeps the state that
 * programs can ask about. */
#include "runtime/hip/hip.h"

enum { LINK_TYPE_PCIE = 2 };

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

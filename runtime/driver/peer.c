/* peer.c: access between devices. All can reach all memory, so this only keeps the state that
 * programs can ask about. */
#include "runtime/driver/driver.h"

static ls_status
check_pair(CUdevice ordinal, CUdevice peer)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    return ls_device_get(peer, &device);
}

static ls_status
check_link(CUdevice ordinal, CUdevice peer)
{
    LS_TRY(check_pair(ordinal, peer));
    return ordinal == peer ? ls_fail(LS_INVALID_DEVICE, "device %d cannot be its own peer", peer)
                           : LS_OK;
}

ls_status
ls_cuDeviceCanAccessPeer(int *can_access, CUdevice ordinal, CUdevice peer)
{
    LS_REQUIRE(can_access);
    LS_TRY(check_pair(ordinal, peer));
    *can_access = ordinal != peer;
    return LS_OK;
}

ls_status
ls_cuDeviceGetP2PAttribute(int *value, CUdevice_P2PAttribute attribute, CUdevice ordinal,
                           CUdevice peer)
{
    LS_REQUIRE(value);
    LS_TRY(check_link(ordinal, peer));
    /* The last is whether atomics are only partial, or for MUSA, the number of links. */
    if (attribute == 0 || (unsigned)attribute > CU_DEVICE_P2P_ATTRIBUTE_MTLINK_PORT_COUNT)
        return ls_fail(LS_INVALID_VALUE, "%d is no attribute of a pair of devices", (int)attribute);
    *value = attribute != CU_DEVICE_P2P_ATTRIBUTE_PERFORMANCE_RANK &&
             attribute != CU_DEVICE_P2P_ATTRIBUTE_MTLINK_PORT_COUNT;
    return LS_OK;
}

static ls_status
set_access(CUcontext peer, bool enabled)
{
    struct ls_context *self;
    LS_SCOPED struct ls_context *other = NULL;
    LS_TRY(ls_context_current(&self));
    LS_TRY(ls_context_acquire(ls_handle_of(peer), &other));
    LS_TRY(ls_context_check(other));
    if (enabled && other->device == self->device)
        return ls_fail(LS_PEER_UNSUPPORTED, "both contexts are on device %d",
                       self->device->ordinal);
    return ls_context_set_peer_access(self, other, enabled);
}

ls_status
ls_cuCtxEnablePeerAccess(CUcontext peer, unsigned int flags)
{
    if (flags > (ls_cu_is_musa() ? CU_PEERACCESS_POLICY_MAX : 0))
        return ls_fail(LS_INVALID_VALUE, "the flags %#x are unknown here", flags);
    return set_access(peer, true);
}

ls_status
ls_cuCtxDisablePeerAccess(CUcontext peer)
{
    return set_access(peer, false);
}

/* peer.c: access between devices. */
#include "conformance/driver/buffers.h"

static CUcontext
context_on(CUdevice device)
{
    CUcontext context = NULL;
    begin();
    OK(cuDevicePrimaryCtxRetain, &context, device);
    return context;
}

CASE(peer, a_device_is_not_its_own, FROM_HARDWARE)
{
    CUcontext own = context_on(0);
    int value = 1;
    OK(cuDeviceCanAccessPeer, &value, 0, 0);
    EXPECT_EQ(value, 0);
    GIVES(CUDA_ERROR_PEER_ACCESS_UNSUPPORTED, cuCtxEnablePeerAccess, own, 0);
    GIVES(CUDA_ERROR_PEER_ACCESS_NOT_ENABLED, cuCtxDisablePeerAccess, own);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuDeviceCanAccessPeer, &value, 0, NO_SUCH_DEVICE);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuDeviceGetP2PAttribute, &value,
          CU_DEVICE_P2P_ATTRIBUTE_ACCESS_SUPPORTED, 0, 0);
}

static CUcontext
need_a_peer(void)
{
    int can_access = 0;
    begin();
    need_two_devices();
    OK(cuDeviceCanAccessPeer, &can_access, 0, 1);
    if (!can_access)
        ls_case_skip("the two devices are not peers");
    return context_on(1);
}

CASE(peer, a_kernel_reaches_the_other_device_once_that_is_enabled, FROM_MANUAL)
{
    CUcontext peer = need_a_peer();
    CUdeviceptr here = new_memory(DEVICE), there = 0;
    int supported = 0;
    OK(cuDeviceGetP2PAttribute, &supported, CU_DEVICE_P2P_ATTRIBUTE_ACCESS_SUPPORTED, 0, 1);
    EXPECT_EQ(supported, 1);
    INVALID(cuDeviceGetP2PAttribute, &supported, (CUdevice_P2PAttribute)99, 0, 1);
    OK(cuCtxPushCurrent_v2, peer);
    OK(cuMemAlloc_v2, &there, sizeof(int));
    OK(cuCtxPopCurrent_v2, &peer);

    INVALID(cuCtxEnablePeerAccess, peer, 64);
    OK(cuCtxEnablePeerAccess, peer, 0);
    GIVES(CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED, cuCtxEnablePeerAccess, peer, 0);
    OK(cuMemsetD32_v2, here, 4, 1);
    OK(cuMemcpyPeer, there, peer, here, context_on(0), sizeof(int));
    append_digit(there, 2, NULL);
    EXPECT_EQ(read_int(there), 42);
    OK(cuCtxDisablePeerAccess, peer);
    GIVES(CUDA_ERROR_PEER_ACCESS_NOT_ENABLED, cuCtxDisablePeerAccess, peer);
}

CASE(peer, access_ends_with_the_other_context, FROM_MANUAL)
{
    CUcontext peer = need_a_peer();
    OK(cuCtxEnablePeerAccess, peer, 0);
    OK(cuDevicePrimaryCtxReset_v2, 1);
    OK(cuCtxEnablePeerAccess, context_on(1), 0);
}

CASE(peer, routes_are_for_musa_alone, OUR_CHOICE)
{
    enum { PCIE_ONLY = 6 };
    GIVES(BY_VENDOR(.cuda = CUDA_ERROR_INVALID_VALUE), cuCtxEnablePeerAccess, need_a_peer(),
          PCIE_ONLY);
}

CASE(peer, atomics_reach_across, OUR_CHOICE | ONLY_CUDA)
{
    CUatomicOperation add = CU_ATOMIC_OPERATION_INTEGER_ADD;
    unsigned int capabilities = 0;
    need_a_peer();
    OK(cuDeviceGetP2PAtomicCapabilities, &capabilities, &add, 1, 0, 1);
    EXPECT(capabilities & CU_ATOMIC_CAPABILITY_SCALAR_64);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuDeviceGetP2PAtomicCapabilities, &capabilities, &add, 1, 0,
          0);
}

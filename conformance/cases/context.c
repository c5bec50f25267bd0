/* context.c: contexts. Several of these calls are only stubs in AMD's runtime. */
#include "conformance/support.h"

static int
context_device(void)
{
    hipDevice_t device = -1;
    OK(hipCtxGetDevice, &device);
    return device;
}

CASE(context, the_top_of_the_stack_is_the_current_device, FROM_MANUAL)
{
    need_two_devices();
    hipCtx_t first = NULL, second = NULL, top = NULL;
    OK(hipCtxCreate, &first, 0, 0);
    OK(hipCtxCreate, &second, 0, 1);
    EXPECT_EQ(context_device(), 1);
    OK(hipCtxPopCurrent, &top);
    EXPECT(top == second);
    EXPECT_EQ(context_device(), 0);
    OK(hipCtxPushCurrent, second);
    OK(hipCtxGetCurrent, &top);
    EXPECT(top == second);
    OK(hipCtxDestroy, second);
    EXPECT_EQ(context_device(), 0);
    OK(hipCtxSetCurrent, first);
    OK(hipCtxPopCurrent, NULL);
    GIVES(hipErrorInvalidContext, hipCtxPopCurrent, &top);
}

CASE(context, bad_ones_are_refused, OUR_CHOICE)
{
    hipCtx_t context = NULL, invented = (hipCtx_t)&context;
    int version;
    INVALID(hipCtxCreate, &context, 0, NO_SUCH_DEVICE);
    INVALID(hipCtxDestroy, NULL);
    GIVES(hipErrorInvalidContext, hipCtxPushCurrent, NULL);
    GIVES(hipErrorInvalidContext, hipCtxSetCurrent, invented);
    GIVES(hipErrorInvalidContext, hipCtxGetApiVersion, invented, &version);
    GIVES(hipErrorInvalidContext, hipCtxEnablePeerAccess, invented, 0);
    INVALID(hipCtxGetCurrent, NULL);
    INVALID(hipCtxGetDevice, NULL);
    INVALID(hipCtxGetFlags, NULL);
    INVALID(hipCtxGetCacheConfig, NULL);
    INVALID(hipCtxGetSharedMemConfig, NULL);
    INVALID(hipCtxSetCacheConfig, (hipFuncCache_t)9);
    INVALID(hipCtxSetSharedMemConfig, (hipSharedMemConfig)9);
}

CASE(context, has_the_settings_of_its_device, OUR_CHOICE)
{
    hipCtx_t context = NULL;
    unsigned int flags = 0;
    int version = 0;
    hipFuncCache_t cache = hipFuncCachePreferNone;
    hipSharedMemConfig banks = hipSharedMemBankSizeDefault;
    OK(hipCtxCreate, &context, hipDeviceScheduleSpin, 0);
    OK(hipCtxGetFlags, &flags);
    EXPECT_EQ(flags, hipDeviceScheduleSpin);
    OK(hipCtxGetApiVersion, context, &version);
    EXPECT_EQ(version, HIP_VERSION);
    OK(hipCtxSetCacheConfig, hipFuncCachePreferShared);
    OK(hipCtxGetCacheConfig, &cache);
    EXPECT_EQ(cache, hipFuncCachePreferShared);
    OK(hipCtxSetSharedMemConfig, hipSharedMemBankSizeFourByte);
    OK(hipCtxGetSharedMemConfig, &banks);
    EXPECT_EQ(banks, hipSharedMemBankSizeFourByte);

    int *number = pinned_ints(1);
    append_digit(number, 5, new_stream(hipStreamNonBlocking));
    OK(hipCtxSynchronize);
    EXPECT_EQ(*number, 5);
}

CASE(context, peer_access_is_that_of_the_devices, OUR_CHOICE)
{
    need_two_devices();
    hipCtx_t peer = NULL;
    OK(hipDevicePrimaryCtxRetain, &peer, 1);
    OK(hipCtxEnablePeerAccess, peer, 0);
    EXPECT_EQ(API(hipDeviceEnablePeerAccess)(1, 0), hipErrorPeerAccessAlreadyEnabled);
    OK(hipCtxDisablePeerAccess, peer);
    GIVES(hipErrorPeerAccessNotEnabled, hipCtxDisablePeerAccess, peer);
}

CASE(context, the_primary_one_is_active_from_retain_to_reset, FROM_MANUAL)
{
    hipCtx_t primary = NULL, current = NULL;
    unsigned int flags = 0;
    int active = -1;
    OK(hipDevicePrimaryCtxSetFlags, 0, hipDeviceScheduleYield);
    OK(hipDevicePrimaryCtxRetain, &primary, 0);
    OK(hipCtxGetCurrent, &current);
    EXPECT(current == primary);
    OK(hipDevicePrimaryCtxGetState, 0, &flags, &active);
    EXPECT_EQ(flags, hipDeviceScheduleYield);
    EXPECT_EQ(active, 1);
    GIVES(hipErrorContextAlreadyInUse, hipDevicePrimaryCtxSetFlags, 0, 0);
    OK(hipDevicePrimaryCtxRelease, 0);
    OK(hipDevicePrimaryCtxReset, 0);
    OK(hipDevicePrimaryCtxGetState, 0, &flags, &active);
    EXPECT_EQ(active, 0);

    GIVES(hipErrorInvalidDevice, hipDevicePrimaryCtxRetain, &primary, NO_SUCH_DEVICE);
    GIVES(hipErrorInvalidDevice, hipDevicePrimaryCtxRelease, NO_SUCH_DEVICE);
    GIVES(hipErrorInvalidDevice, hipDevicePrimaryCtxReset, NO_SUCH_DEVICE);
    GIVES(hipErrorInvalidDevice, hipDevicePrimaryCtxGetState, NO_SUCH_DEVICE, &flags, &active);
}

/* device.c: versions, devices, their properties and settings, and contexts. */
#include "conformance/support.h"

#include <pthread.h>

CASE(init, gives_versions, FROM_MANUAL)
{
    int runtime = 0, driver = 0;
    OK(hipInit, 0);
    OK(hipRuntimeGetVersion, &runtime);
    OK(hipDriverGetVersion, &driver);
    EXPECT_EQ(runtime / 10000000, HIP_VERSION_MAJOR);
    EXPECT_EQ(driver, runtime);
    INVALID(hipInit, 1);
    INVALID(hipRuntimeGetVersion, NULL);
    INVALID(hipDriverGetVersion, NULL);

    EXPECT(API(amd_dbgapi_get_build_name)() != NULL);
    EXPECT(API(amd_dbgapi_get_git_hash)() != NULL);
    OBSERVE(API(amd_dbgapi_get_build_id)());
}

CASE(init, finds_functions_by_name_and_version, FROM_VENDOR_CODE)
{
    void *address = NULL;
    hipDriverProcAddressQueryResult result;
    OK(hipGetProcAddress, "hipMalloc", &address, 603, 0, &result);
    EXPECT(address == (void *)API(hipMalloc));
    EXPECT_EQ(result, HIP_GET_PROC_ADDRESS_SUCCESS);
    OK(hipGetProcAddress, "hipGetDeviceProperties", &address, 600, 0, NULL);
    EXPECT(address == (void *)API(hipGetDevicePropertiesR0600));
    INVALID(hipGetProcAddress, "hipNothing", &address, 603, 0, &result);
    EXPECT_EQ(result, HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
    INVALID(hipGetProcAddress, "hipMalloc", NULL, 603, 0, NULL);
}

CASE(init, converts_halves_for_host_code, FROM_VENDOR_CODE | NO_DEVICE)
{
    EXPECT_EQ(API(__gnu_f2h_ieee)(-1.5F), 0xbe00);
    EXPECT(API(__gnu_h2f_ieee)(0x3555) == 0x1.554p-2F);
}

CASE(init, describes_channels, FROM_MANUAL | NO_DEVICE)
{
    hipChannelFormatDesc format = API(hipCreateChannelDesc)(8, 16, 0, 0, hipChannelFormatKindFloat);
    EXPECT(format.x == 8 && format.y == 16 && format.z == 0 &&
           format.f == hipChannelFormatKindFloat);
}

CASE(init, has_no_precompiled_header, OUR_CHOICE)
{
    const char *header = NULL;
    unsigned int size = 1;
    API(__hipGetPCH)(&header, &size);
    EXPECT_EQ(size, 0);
}

CASE(device, is_counted_and_chosen, FROM_MANUAL)
{
    int count = 0, device = -1;
    OK(hipGetDeviceCount, &count);
    OK(hipGetDevice, &device);
    EXPECT_EQ(device, 0);
    OK(hipDeviceGet, &device, count - 1);
    OK(hipSetDevice, device);
    GIVES(hipErrorInvalidDevice, hipSetDevice, count);
    GIVES(hipErrorInvalidDevice, hipSetDevice, -1);
    GIVES(hipErrorInvalidDevice, hipDeviceGet, &device, count);
    OK(hipGetDevice, &device);
    EXPECT(device == count - 1);
    INVALID(hipGetDevice, NULL);
    INVALID(hipGetDeviceCount, NULL);
}

static void *
read_current_device(void *device)
{
    GIVES(hipSuccess, hipGetDevice, device);
    return NULL;
}

CASE(device, is_current_for_one_thread, FROM_MANUAL)
{
    need_two_devices();
    OK(hipSetDevice, 1);
    int other = -1;
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, read_current_device, &other) == 0);
    pthread_join(thread, NULL);
    EXPECT_EQ(other, 0);
}

CASE(device, comes_from_the_valid_ones_until_it_is_set, OUR_CHOICE)
{
    need_two_devices();
    int device = -1;
    OK(hipSetValidDevices, (int[]){1, 0}, 2);
    OK(hipGetDevice, &device);
    EXPECT_EQ(device, 1);
    OK(hipSetDevice, 0);
    OK(hipSetValidDevices, (int[]){1}, 1);
    OK(hipGetDevice, &device);
    EXPECT_EQ(device, 0);
    GIVES(hipErrorInvalidDevice, hipSetValidDevices, (int[]){NO_SUCH_DEVICE}, 1);
    INVALID(hipSetValidDevices, NULL, 1);
}

CASE(device, gives_one_answer_through_every_call, FROM_MANUAL)
{
    hipDeviceProp_t properties;
    OK(hipGetDeviceProperties, &properties, 0);
    OBSERVE(properties.warpSize);
    EXPECT(attribute_of(hipDeviceAttributeWarpSize) == properties.warpSize);
    EXPECT(attribute_of(hipDeviceAttributeMaxGridDimY) == properties.maxGridSize[1]);
    EXPECT(attribute_of(hipDeviceAttributeMaxSharedMemoryPerBlock) ==
           (int)properties.sharedMemPerBlock);

    char name[256];
    int major = 0, minor = 0;
    size_t bytes = 0;
    hipUUID uuid;
    OK(hipDeviceGetName, name, sizeof name, 0);
    OK(hipDeviceComputeCapability, &major, &minor, 0);
    OK(hipDeviceTotalMem, &bytes, 0);
    OK(hipDeviceGetUuid, &uuid, 0);
    EXPECT(strcmp(name, properties.name) == 0);
    EXPECT(major == properties.major && minor == properties.minor);
    EXPECT(bytes == properties.totalGlobalMem);
    EXPECT(memcmp(&uuid, &properties.uuid, sizeof uuid) == 0);

    hipDeviceProp_tR0000 old;
    OK(hipGetDevicePropertiesR0000, &old, 0);
    EXPECT(strcmp(old.gcnArchName, properties.gcnArchName) == 0);
    EXPECT(old.multiProcessorCount == properties.multiProcessorCount);
}

CASE(device, refuses_bad_questions, FROM_VENDOR_CODE)
{
    hipDeviceProp_t properties;
    char name[4];
    int value;
    GIVES(hipErrorInvalidDevice, hipGetDeviceProperties, &properties, NO_SUCH_DEVICE);
    GIVES(hipErrorInvalidDevice, hipDeviceGetAttribute, &value, hipDeviceAttributeWarpSize, -1);
    INVALID(hipDeviceGetAttribute, &value, hipDeviceAttributeUnused1, 0);
    INVALID(hipGetDevicePropertiesR0000, NULL, 0);
    INVALID(hipDeviceGetName, name, 0, 0);
    INVALID(hipDeviceComputeCapability, NULL, &value, 0);
    INVALID(hipDeviceTotalMem, NULL, 0);
    INVALID(hipDeviceGetUuid, NULL, 0);
    OK(hipDeviceGetName, name, sizeof name, 0);
    EXPECT_EQ(strlen(name), 3);
}

CASE(device, runs_warps_of_the_size_that_it_reports, FROM_MANUAL)
{
    int *size = device_ints(1);
    launch("write_warp_size", 1, 1, NULL, ARGUMENTS(&size));
    EXPECT(read_int(size) == attribute_of(hipDeviceAttributeWarpSize));
}

CASE(device, is_found_by_its_bus_id_and_by_its_properties, FROM_MANUAL)
{
    int count = 0, found = -1;
    char id[13];
    OK(hipGetDeviceCount, &count);
    OK(hipDeviceGetPCIBusId, id, sizeof id, count - 1);
    OK(hipDeviceGetByPCIBusId, &found, id);
    EXPECT(found == count - 1);
    INVALID(hipDeviceGetPCIBusId, id, 5, 0);
    INVALID(hipDeviceGetByPCIBusId, &found, "nonsense");

    OK(hipChooseDevice, &found, &(hipDeviceProp_t){.major = 1});
    EXPECT_EQ(found, 0);
    found = -1;
    OK(hipChooseDeviceR0000, &found, &(hipDeviceProp_tR0000){.major = 1});
    EXPECT_EQ(found, 0);
    INVALID(hipChooseDevice, &found, NULL);
    INVALID(hipChooseDeviceR0000, &found, NULL);
}

CASE(device, keeps_its_flags_and_limits, FROM_VENDOR_CODE)
{
    unsigned int flags = 0;
    OK(hipSetDeviceFlags, hipDeviceScheduleYield | hipDeviceMapHost);
    INVALID(hipSetDeviceFlags, hipDeviceScheduleYield | hipDeviceScheduleSpin);
    INVALID(hipSetDeviceFlags, 0x100);
    OK(hipGetDeviceFlags, &flags);
    EXPECT_EQ(flags, hipDeviceScheduleYield);
    INVALID(hipGetDeviceFlags, NULL);

    size_t value = 0;
    OK(hipDeviceSetLimit, hipLimitStackSize, 4096);
    INVALID(hipDeviceSetLimit, hipLimitStackSize, SIZE_MAX);
    OK(hipDeviceGetLimit, &value, hipLimitStackSize);
    EXPECT_EQ(value, 4096);
    GIVES(hipErrorUnsupportedLimit, hipDeviceGetLimit, &value, hipLimitPrintfFifoSize);
    INVALID(hipDeviceGetLimit, &value, hipLimitRange);
}

CASE(device, has_a_heap_that_runs_out_and_recovers, OUR_CHOICE)
{
    const size_t limit = 1 << 20;
    OK(hipDeviceSetLimit, hipLimitMallocHeapSize, limit);
    void **blocks = (void **)pinned_ints(6), **second = blocks + 1, **third = blocks + 2;
    size_t bytes = limit * 3 / 4;
    launch("allocate", 1, 1, NULL, ARGUMENTS(&blocks, &bytes));
    launch("allocate", 1, 1, NULL, ARGUMENTS(&second, &bytes));
    launch("release", 1, 1, NULL, ARGUMENTS(&blocks));
    launch("allocate", 1, 1, NULL, ARGUMENTS(&third, &bytes));
    OK(hipDeviceSynchronize);
    EXPECT(blocks[0] != NULL && blocks[1] == NULL && blocks[2] != NULL);
}

CASE(device, keeps_a_cache_preference_and_has_fixed_banks, OUR_CHOICE)
{
    hipFuncCache_t cache = hipFuncCachePreferNone;
    OK(hipDeviceSetCacheConfig, hipFuncCachePreferL1);
    INVALID(hipDeviceSetCacheConfig, (hipFuncCache_t)9);
    OK(hipDeviceGetCacheConfig, &cache);
    EXPECT_EQ(cache, hipFuncCachePreferL1);
    INVALID(hipDeviceGetCacheConfig, NULL);

    hipSharedMemConfig banks = hipSharedMemBankSizeDefault;
    OK(hipDeviceSetSharedMemConfig, hipSharedMemBankSizeEightByte);
    INVALID(hipDeviceSetSharedMemConfig, (hipSharedMemConfig)9);
    OK(hipDeviceGetSharedMemConfig, &banks);
    EXPECT_EQ(banks, hipSharedMemBankSizeFourByte);
    INVALID(hipDeviceGetSharedMemConfig, NULL);
}

CASE(device, loses_its_memory_and_streams_in_a_reset, FROM_MANUAL)
{
    int *memory = device_ints(1 << 20);
    hipStream_t stream = new_stream(hipStreamDefault);
    size_t before = 0, after = 0;
    OK(hipMemGetInfo, &before, NULL);
    OK(hipDeviceReset);
    OK(hipMemGetInfo, &after, NULL);
    EXPECT(after >= before + (4 << 20));
    INVALID(hipFree, memory);
    GIVES(hipErrorContextIsDestroyed, hipStreamQuery, stream);
}

CASE(peer, access_is_enabled_once, FROM_MANUAL)
{
    need_two_devices();
    int can = -1;
    OK(hipDeviceCanAccessPeer, &can, 0, 0);
    EXPECT_EQ(can, 0);
    OK(hipDeviceCanAccessPeer, &can, 0, 1);
    if (!can)
        ls_case_skip("the devices are not peers");
    GIVES(hipErrorInvalidDevice, hipDeviceCanAccessPeer, &can, 0, NO_SUCH_DEVICE);
    GIVES(hipErrorPeerAccessNotEnabled, hipDeviceDisablePeerAccess, 1);
    GIVES(hipErrorInvalidDevice, hipDeviceEnablePeerAccess, 0, 0);
    OK(hipDeviceEnablePeerAccess, 1, 0);
    GIVES(hipErrorPeerAccessAlreadyEnabled, hipDeviceEnablePeerAccess, 1, 0);

    OK(hipSetDevice, 1);
    int *remote = device_ints(1);
    OK(hipSetDevice, 0);
    append_digit(remote, 6, NULL);
    EXPECT_EQ(read_int(remote), 6);
    OK(hipDeviceDisablePeerAccess, 1);
}

CASE(peer, a_link_is_described, FROM_VENDOR_CODE)
{
    need_two_devices();
    int can = -1, supported = -1;
    uint32_t type = 0, hops = 0;
    OK(hipDeviceCanAccessPeer, &can, 0, 1);
    OK(hipDeviceGetP2PAttribute, &supported, hipDevP2PAttrAccessSupported, 0, 1);
    EXPECT(supported == can);
    OK(hipExtGetLinkTypeAndHopCount, 0, 1, &type, &hops);
    EXPECT(hops >= 1);
    GIVES(hipErrorInvalidDevice, hipDeviceGetP2PAttribute, &can, hipDevP2PAttrAccessSupported, 0,
          0);
    INVALID(hipDeviceGetP2PAttribute, &can, (hipDeviceP2PAttr)9, 0, 1);
    INVALID(hipExtGetLinkTypeAndHopCount, 0, 0, &type, &hops);
}

CASE(peer, memory_is_copied_between_devices, FROM_MANUAL)
{
    need_two_devices();
    OK(hipSetDevice, 1);
    int *remote = device_ints(1);
    OK(hipSetDevice, 0);
    int *near = device_ints(2);
    append_digit(near, 8, NULL);
    OK(hipMemcpyPeer, remote, 1, near, 0, sizeof(int));
    OK(hipMemcpyPeerAsync, near + 1, 0, remote, 1, sizeof(int), NULL);
    EXPECT_EQ(read_int(near + 1), 8);
    GIVES(hipErrorInvalidDevice, hipMemcpyPeer, remote, NO_SUCH_DEVICE, near, 0, sizeof(int));
    GIVES(hipErrorInvalidDevice, hipMemcpyPeerAsync, remote, 1, near, -1, sizeof(int), NULL);
}

CASE(peer, a_blocking_copy_waits_for_the_device_that_owns_the_memory, FROM_VENDOR_CODE)
{
    need_legacy_stream();
    need_two_devices();
    int *number = device_ints(1), value = 0;
    hipStream_t stream = new_stream(hipStreamDefault);
    /* The first launch is long, so that the second has not run by the time of the copy. */
    int *many = device_ints(1 << 22);
    launch("write_ranks", 1 << 14, 256, stream, ARGUMENTS(&many));
    append_digit(number, 5, stream);
    OK(hipSetDevice, 1);
    OK(hipMemcpy, &value, number, sizeof value, hipMemcpyDeviceToHost);
    EXPECT_EQ(value, 5);
}

CASE(peer, an_asynchronous_copy_takes_its_turn_in_that_devices_null_stream, FROM_VENDOR_CODE)
{
    need_legacy_stream();
    need_two_devices();
    int *number = device_ints(1), *result = pinned_ints(1);
    sem_t gate;
    close_gate(&gate, NULL);
    append_digit(number, 5, NULL);
    OK(hipSetDevice, 1);
    hipStream_t stream = new_stream(hipStreamDefault);
    OK(hipMemcpyAsync, result, number, sizeof *result, hipMemcpyDeviceToHost, stream);
    OK(hipSetDevice, 0);
    append_digit(number, 6, NULL);
    open_gate(&gate);
    OK(hipStreamSynchronize, NULL);
    EXPECT_EQ(*result, 5);
}

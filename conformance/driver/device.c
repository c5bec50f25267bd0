/* device.c: finding devices, and what they say about themselves. */
#include "conformance/driver/support.h"

#include <string.h>

CASE(device, is_found_by_its_ordinal, FROM_HARDWARE)
{
    int count = 0;
    CUdevice device = -1;
    OK(cuInit, 0);
    OK(cuDeviceGetCount, &count);
    OK(cuDeviceGet, &device, 0);
    EXPECT_EQ(device, 0);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuDeviceGet, &device, -1);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuDeviceGet, &device, count);
    INVALID(cuDeviceGet, NULL, 0);
    INVALID(cuDeviceGetCount, NULL);
}

CASE(device, has_a_name_a_size_and_a_uuid, FROM_HARDWARE)
{
    char name[256] = "", start[4] = "";
    size_t bytes = 0;
    CUuuid uuid = {0};
    OK(cuInit, 0);
    OK(cuDeviceGetName, name, sizeof name, 0);
    OK(cuDeviceGetName, start, sizeof start, 0);
    EXPECT(strlen(start) == 3 && strncmp(name, start, 3) == 0);
    OK(cuDeviceTotalMem_v2, &bytes, 0);
    EXPECT(bytes > 0);
    OK(cuDeviceGetUuid_v2, &uuid, 0);
    EXPECT(memcmp(&uuid, &(CUuuid){0}, sizeof uuid) != 0);

    INVALID(cuDeviceGetName, NULL, 8, 0);
    INVALID(cuDeviceTotalMem_v2, NULL, 0);
    INVALID(cuDeviceGetUuid_v2, NULL, 0);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuDeviceGetName, name, 8, NO_SUCH_DEVICE);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuDeviceTotalMem_v2, &bytes, NO_SUCH_DEVICE);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuDeviceGetUuid_v2, &uuid, NO_SUCH_DEVICE);
}

/* `musa` is -1 where it depends on the device. */
#define FIXED(name, value, musa) {#name, CU_DEVICE_ATTRIBUTE_##name, value, musa}
#define SAME(name, value) FIXED(name, value, value)

static const struct {
    const char *name;
    CUdevice_attribute attribute;
    int cuda, musa;
} fixed_attributes[] = {
    SAME(MAX_THREADS_PER_BLOCK, 1024),
    SAME(MAX_BLOCK_DIM_X, 1024),
    SAME(MAX_BLOCK_DIM_Y, 1024),
    SAME(MAX_BLOCK_DIM_Z, 64),
    SAME(MAX_GRID_DIM_X, 2147483647),
    SAME(MAX_GRID_DIM_Y, 65535),
    SAME(MAX_GRID_DIM_Z, 65535),
    FIXED(MAX_SHARED_MEMORY_PER_BLOCK, 49152, -1),
    SAME(TOTAL_CONSTANT_MEMORY, 65536),
    FIXED(WARP_SIZE, 32, -1),
    SAME(MAX_PITCH, 2147483647),
    FIXED(MAX_REGISTERS_PER_BLOCK, 65536, -1),
    SAME(TEXTURE_ALIGNMENT, 512),
    SAME(SURFACE_ALIGNMENT, 512),
    SAME(TEXTURE_PITCH_ALIGNMENT, 32),
    SAME(GPU_OVERLAP, 1),
    SAME(INTEGRATED, 0),
    SAME(CAN_MAP_HOST_MEMORY, 1),
    SAME(COMPUTE_MODE, 0),
    SAME(CONCURRENT_KERNELS, 1),
    SAME(UNIFIED_ADDRESSING, 1),
    SAME(MAX_THREADS_PER_MULTIPROCESSOR, 2048),
    SAME(MAX_BLOCKS_PER_MULTIPROCESSOR, 32),
    SAME(STREAM_PRIORITIES_SUPPORTED, 1),
    SAME(MANAGED_MEMORY, 1),
    SAME(CONCURRENT_MANAGED_ACCESS, 1),
    SAME(COOPERATIVE_LAUNCH, 1),
    SAME(HOST_REGISTER_SUPPORTED, 1),
    SAME(VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, 1),
    SAME(MEMORY_POOLS_SUPPORTED, 1),
    SAME(HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED, 1),
    SAME(HANDLE_TYPE_WIN32_HANDLE_SUPPORTED, 0),
    SAME(CAN_USE_STREAM_MEM_OPS_V1, 0),
    SAME(CAN_USE_64_BIT_STREAM_MEM_OPS, 1),
    SAME(CAN_USE_STREAM_WAIT_VALUE_NOR, 1),
    SAME(CAN_FLUSH_REMOTE_WRITES, 0),
    SAME(IPC_EVENT_SUPPORTED, 1),
    SAME(MAXIMUM_TEXTURE1D_WIDTH, 131072),
    SAME(MAXIMUM_TEXTURE2D_WIDTH, 131072),
    SAME(MAXIMUM_TEXTURE2D_HEIGHT, 65536),
    SAME(MAXIMUM_TEXTURE3D_DEPTH, 16384),
    SAME(MAXIMUM_TEXTURE2D_LAYERED_LAYERS, 2048),
    SAME(MAXIMUM_TEXTURECUBEMAP_WIDTH, 32768),
    SAME(MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS, 2046),
    SAME(MAXIMUM_TEXTURE1D_LINEAR_WIDTH, 268435456),
    SAME(MAXIMUM_TEXTURE2D_LINEAR_PITCH, 2097120),
    SAME(MAXIMUM_SURFACE1D_WIDTH, 32768),
    SAME(MAXIMUM_SURFACE2D_HEIGHT, 65536),
    SAME(MAXIMUM_SURFACE3D_WIDTH, 16384),
};

TABLE(device, has_the_attribute, FROM_HARDWARE, fixed_attributes)
{
    begin();
    long long expected = BY_VENDOR(.cuda = row->cuda, .musa = row->musa);
    if (expected < 0)
        EXPECT(attribute_of(row->attribute) > 0);
    else
        EXPECT_EQ(attribute_of(row->attribute), expected);
}

CASE(device, answers_every_attribute_and_no_other, FROM_HARDWARE)
{
    int value, last = (int)BY_VENDOR(.cuda = 147, .musa = 148);
    OK(cuInit, 0);
    for (int attribute = 1; attribute <= last; attribute++)
        GIVES(CUDA_SUCCESS, cuDeviceGetAttribute, &value, attribute, 0);
    INVALID(cuDeviceGetAttribute, &value, 0, 0);
    INVALID(cuDeviceGetAttribute, &value, 9999, 0);
    INVALID(cuDeviceGetAttribute, NULL, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 0);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuDeviceGetAttribute, &value, 0, NO_SUCH_DEVICE);
}

CASE(device, old_queries_agree_with_the_attributes, FROM_HARDWARE)
{
    int major = 0, minor = -1;
    CUdevprop properties = {0};
    OK(cuInit, 0);
    OK(cuDeviceComputeCapability, &major, &minor, 0);
    EXPECT(major == attribute_of(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR));
    EXPECT(minor == attribute_of(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR));
    OK(cuDeviceGetProperties, &properties, 0);
    EXPECT_EQ(properties.maxThreadsDim[2], 64);
    EXPECT_EQ(properties.SIMDWidth, attribute_of(CU_DEVICE_ATTRIBUTE_WARP_SIZE));
    EXPECT_EQ(properties.textureAlign, 512);
    INVALID(cuDeviceComputeCapability, NULL, &minor, 0);
    INVALID(cuDeviceGetProperties, NULL, 0);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuDeviceComputeCapability, &major, &minor, NO_SUCH_DEVICE);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuDeviceGetProperties, &properties, NO_SUCH_DEVICE);
}

CASE(device, has_a_bus_id_of_twelve_characters, FROM_HARDWARE)
{
    char id[13] = "";
    OK(cuInit, 0);
    OK(cuDeviceGetPCIBusId, id, sizeof id, 0);
    EXPECT_EQ(strlen(id), 12);
    INVALID(cuDeviceGetPCIBusId, id, 4, 0);
    EXPECT_EQ(strlen(id), 3);
    INVALID(cuDeviceGetPCIBusId, NULL, 13, 0);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuDeviceGetPCIBusId, id, sizeof id, NO_SUCH_DEVICE);
}

/* An id is `prefix`, then part of the device's own. */
static const struct {
    const char *name, *prefix;
    int start, length;
    CUresult result;
} bus_ids[] = {
    {"whole", "", 0, 12, CUDA_SUCCESS},
    {"with_a_long_domain", "0000", 0, 12, CUDA_SUCCESS},
    {"without_the_function", "", 0, 10, CUDA_SUCCESS},
    {"without_domain_and_function", "", 5, 5, CUDA_ERROR_INVALID_VALUE},
    {"empty", "", 0, 0, CUDA_ERROR_INVALID_VALUE},
    {"of_letters", "zz", 0, 0, CUDA_ERROR_INVALID_VALUE},
    {"of_no_device", "0000:fe:1f.0", 0, 0, CUDA_ERROR_INVALID_DEVICE},
};

TABLE(device, is_found_by_a_bus_id, FROM_HARDWARE, bus_ids)
{
    char own[16], id[32];
    CUdevice device = -1;
    begin();
    OK(cuDeviceGetPCIBusId, own, sizeof own, 0);
    snprintf(id, sizeof id, "%s%.*s", row->prefix, row->length, own + row->start);
    GIVES(row->result, cuDeviceGetByPCIBusId, &device, id);
    EXPECT_EQ(device, row->result ? -1 : 0);
}

CASE(device, reports_rare_abilities, FROM_HARDWARE | ONLY_CUDA)
{
    int supported = -1;
    unsigned int capabilities = ~0U;
    CUatomicOperation add = CU_ATOMIC_OPERATION_INTEGER_ADD, none = CU_ATOMIC_OPERATION_MAX;
    begin();
    OK(cuDeviceGetExecAffinitySupport, &supported, CU_EXEC_AFFINITY_TYPE_SM_COUNT, 0);
    EXPECT_EQ(supported, 0);
    INVALID(cuDeviceGetExecAffinitySupport, NULL, CU_EXEC_AFFINITY_TYPE_SM_COUNT, 0);

    OK(cuDeviceGetHostAtomicCapabilities, &capabilities, &add, 1, 0);
    EXPECT(!capabilities == !attribute_of(CU_DEVICE_ATTRIBUTE_HOST_NATIVE_ATOMIC_SUPPORTED));
    INVALID(cuDeviceGetHostAtomicCapabilities, &capabilities, &none, 1, 0);
    INVALID(cuDeviceGetHostAtomicCapabilities, &capabilities, &add, 0, 0);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuDeviceGetP2PAtomicCapabilities, &capabilities, &add, 1, 0,
          0);

    OK(cuFlushGPUDirectRDMAWrites, 0, CU_FLUSH_GPU_DIRECT_RDMA_WRITES_TO_OWNER);
    INVALID(cuFlushGPUDirectRDMAWrites, 1, CU_FLUSH_GPU_DIRECT_RDMA_WRITES_TO_OWNER);
    INVALID(cuFlushGPUDirectRDMAWrites, 0, 5);
}

CASE(device, has_atomics_with_its_peers, OUR_CHOICE | ONLY_CUDA)
{
    unsigned int capabilities = 0;
    begin();
    need_two_devices();
    OK(cuDeviceGetP2PAtomicCapabilities, &capabilities,
       &(CUatomicOperation){CU_ATOMIC_OPERATION_CAS}, 1, 0, 1);
    EXPECT(capabilities & CU_ATOMIC_CAPABILITY_SCALAR_64);
}

static void
ignore_notification(CUasyncNotificationInfo *info, void *data, CUasyncCallbackHandle callback)
{
    (void)info, (void)data, (void)callback;
}

CASE(device, takes_callbacks_for_notifications, FROM_HARDWARE | ONLY_CUDA)
{
    CUasyncCallbackHandle callback = NULL;
    OK(cuInit, 0);
    INVALID(cuDeviceRegisterAsyncNotification, 0, NULL, NULL, &callback);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuDeviceRegisterAsyncNotification, NO_SUCH_DEVICE,
          ignore_notification, NULL, &callback);
    OK(cuDeviceRegisterAsyncNotification, 0, ignore_notification, NULL, &callback);
    EXPECT(callback);
    INVALID(cuDeviceUnregisterAsyncNotification, 0, NULL);
    OK(cuDeviceUnregisterAsyncNotification, 0, callback);
}

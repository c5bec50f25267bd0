/* device_attributes.c: cuDeviceGetAttribute. An attribute that no function here sets is 0. */
#include "runtime/core/identity.h"
#include "runtime/core/memory_rules.h"
#include "runtime/driver/launch.h"

#include <limits.h>

#define AT(name) values[CU_DEVICE_ATTRIBUTE_##name]

static void
describe_execution(const struct ls_device *device, int *values)
{
    const struct ls_profile *profile = device->profiles[ls_cu_vendor];
    AT(COMPUTE_CAPABILITY_MAJOR) = (int)profile->major;
    AT(COMPUTE_CAPABILITY_MINOR) = (int)profile->minor;
    AT(WARP_SIZE) = (int)profile->warp_size;
    AT(MULTIPROCESSOR_COUNT) = (int)device->unit_count;
    AT(MAX_THREADS_PER_BLOCK) = (int)profile->max_threads;
    for (int axis = 0; axis < 3; axis++) {
        AT(MAX_BLOCK_DIM_X + axis) = (int)profile->max_block[axis];
        AT(MAX_GRID_DIM_X + axis) = (int)profile->max_grid[axis];
    }
    AT(MAX_THREADS_PER_MULTIPROCESSOR) = (int)profile->threads_per_unit;
    AT(MAX_BLOCKS_PER_MULTIPROCESSOR) = (int)profile->blocks_per_unit;
    AT(MAX_REGISTERS_PER_BLOCK) = AT(MAX_REGISTERS_PER_MULTIPROCESSOR) = (int)profile->registers;
    AT(MAX_SHARED_MEMORY_PER_BLOCK) = (int)profile->shared_bytes;
    AT(MAX_SHARED_MEMORY_PER_BLOCK_OPTIN) = (int)profile->opt_in_shared_bytes;
    AT(MAX_SHARED_MEMORY_PER_MULTIPROCESSOR) = (int)profile->unit_shared_bytes;
    AT(TOTAL_CONSTANT_MEMORY) = (int)(64 * LS_KIB);
    AT(SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO) = 2;
    AT(ASYNC_ENGINE_COUNT) = 2;
    AT(MEM_SYNC_DOMAIN_COUNT) = LS_CU_SYNC_DOMAINS;
    AT(GPU_OVERLAP) = AT(CONCURRENT_KERNELS) = AT(STREAM_PRIORITIES_SUPPORTED) = 1;
    AT(COMPUTE_PREEMPTION_SUPPORTED) = AT(COOPERATIVE_LAUNCH) = 1;
    AT(COOPERATIVE_MULTI_DEVICE_LAUNCH) = !ls_cu_is_musa();
    AT(CAN_USE_64_BIT_STREAM_MEM_OPS) = AT(CAN_USE_STREAM_WAIT_VALUE_NOR) = 1;
}

static void
describe_hardware(const struct ls_device *device, int *values)
{
    AT(CLOCK_RATE) = AT(MEMORY_CLOCK_RATE) = LS_CLOCK_KHZ;
    AT(GLOBAL_MEMORY_BUS_WIDTH) = LS_BUS_BITS;
    AT(L2_CACHE_SIZE) = AT(MAX_PERSISTING_L2_CACHE_SIZE) = LS_L2_BYTES;
    AT(MAX_ACCESS_POLICY_WINDOW_SIZE) = LS_CU_MAX_WINDOW_BYTES;
    AT(GLOBAL_L1_CACHE_SUPPORTED) = AT(LOCAL_L1_CACHE_SUPPORTED) = 1;
    AT(PCI_BUS_ID) = ls_device_pci_bus(device);
    AT(NUMA_ID) = -1;
}

static void
describe_memory(int *values)
{
    AT(MAX_PITCH) = INT_MAX;
    AT(UNIFIED_ADDRESSING) = AT(CAN_MAP_HOST_MEMORY) = 1;
    AT(HOST_NATIVE_ATOMIC_SUPPORTED) = AT(ATOMIC_REDUCTION_SUPPORTED) = 1;
    AT(MANAGED_MEMORY) = AT(CONCURRENT_MANAGED_ACCESS) = 1;
    AT(HOST_REGISTER_SUPPORTED) = AT(READ_ONLY_HOST_REGISTER_SUPPORTED) = 1;
    AT(CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM) = 1;
    AT(VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED) = AT(MEMORY_POOLS_SUPPORTED) = 1;
    AT(HOST_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED) = AT(HOST_MEMORY_POOLS_SUPPORTED) = 1;
    AT(HOST_NUMA_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED) = AT(HOST_NUMA_MEMORY_POOLS_SUPPORTED) = 1;
    AT(HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED) = 1;
    AT(MEMPOOL_SUPPORTED_HANDLE_TYPES) = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;
    AT(IPC_EVENT_SUPPORTED) = AT(TIMELINE_SEMAPHORE_INTEROP_SUPPORTED) = 1;
    AT(GPU_DIRECT_RDMA_FLUSH_WRITES_OPTIONS) = CU_FLUSH_GPU_DIRECT_RDMA_WRITES_OPTION_HOST;
}

#define TEXTURE(name) AT(MAXIMUM_TEXTURE##name)
#define BOTH(name) AT(MAXIMUM_TEXTURE##name) = AT(MAXIMUM_SURFACE##name)

static void
describe_images(int *values)
{
    enum { FACES = 6, MAX_LINEAR_TEXELS = 1 << 28, MAX_LINEAR_PITCH = (1 << 21) - 32 };
    const struct ls_memory_rules *rules = ls_memory_rules();
    struct ls_extent plane = rules->max_plane, volume = rules->max_volume;
    int side = (int)rules->max_layered.width, layers = (int)rules->max_layered.depth;
    AT(TEXTURE_ALIGNMENT) = AT(SURFACE_ALIGNMENT) = (int)rules->texture_alignment;
    AT(TEXTURE_PITCH_ALIGNMENT) = (int)rules->texture_pitch_alignment;
    AT(CAN_TEX2D_GATHER) = 1;

    TEXTURE(1D_WIDTH) = BOTH(2D_WIDTH) = TEXTURE(2D_LINEAR_WIDTH) = (int)plane.width;
    BOTH(2D_HEIGHT) = TEXTURE(2D_LINEAR_HEIGHT) = (int)plane.height;
    BOTH(3D_WIDTH) = TEXTURE(3D_WIDTH_ALTERNATE) = (int)volume.width;
    BOTH(3D_HEIGHT) = TEXTURE(3D_HEIGHT_ALTERNATE) = (int)volume.height;
    BOTH(3D_DEPTH) = TEXTURE(3D_DEPTH_ALTERNATE) = (int)volume.depth;
    BOTH(1D_LAYERED_WIDTH) = BOTH(2D_LAYERED_WIDTH) = BOTH(2D_LAYERED_HEIGHT) = side;
    BOTH(CUBEMAP_WIDTH) = BOTH(CUBEMAP_LAYERED_WIDTH) = AT(MAXIMUM_SURFACE1D_WIDTH) = side;
    TEXTURE(2D_GATHER_WIDTH) = TEXTURE(2D_GATHER_HEIGHT) = TEXTURE(1D_MIPMAPPED_WIDTH) = side;
    TEXTURE(2D_MIPMAPPED_WIDTH) = TEXTURE(2D_MIPMAPPED_HEIGHT) = side;
    BOTH(1D_LAYERED_LAYERS) = BOTH(2D_LAYERED_LAYERS) = layers;
    BOTH(CUBEMAP_LAYERED_LAYERS) = layers / FACES * FACES;
    TEXTURE(1D_LINEAR_WIDTH) = MAX_LINEAR_TEXELS;
    TEXTURE(2D_LINEAR_PITCH) = MAX_LINEAR_PITCH;
}

ls_status
ls_cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice ordinal)
{
    LS_REQUIRE(value);
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    unsigned end =
        ls_cu_is_musa() ? CU_DEVICE_ATTRIBUTE_MAX : CU_DEVICE_ATTRIBUTE_ATOMIC_REDUCTION_SUPPORTED;
    if ((unsigned)attribute == 0 || (unsigned)attribute >= end)
        return ls_fail(LS_INVALID_VALUE, "%d is no attribute of a device", (int)attribute);

    int values[CU_DEVICE_ATTRIBUTE_MAX] = {0};
    describe_execution(device, values);
    describe_hardware(device, values);
    describe_memory(values);
    describe_images(values);
    *value = values[attribute];
    return LS_OK;
}

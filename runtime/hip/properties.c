/* properties.c: what a device says about itself. */
#include "runtime/core/array.h"
#include "runtime/core/identity.h"
#include "runtime/core/memory.h"
#include "runtime/hip/hip.h"

#include <limits.h>
#include <stdio.h>

enum {
    MAX_GRID_YZ = 65536,
    PCI_ID_BYTES = sizeof "0000:00:00.0",
};

/* Programs write to these to flush a cache that we do not have. */
static unsigned int flush_registers[2];

static void
describe_identity(const struct ls_device *device, hipDeviceProp_t *p)
{
    const struct ls_profile *profile = device->profiles[LS_AMD];
    snprintf(p->name, sizeof p->name, "%s", profile->name);
    snprintf(p->gcnArchName, sizeof p->gcnArchName, "%s", profile->architecture);
    ls_device_uuid(device, p->uuid.bytes);
    p->major = (int)profile->major;
    p->minor = (int)profile->minor;
    p->pciBusID = ls_device_pci_bus(device);
}

static void
describe_execution(const struct ls_device *device, hipDeviceProp_t *p)
{
    const struct ls_profile *profile = device->profiles[LS_AMD];
    p->warpSize = (int)profile->warp_size;
    p->multiProcessorCount = (int)device->unit_count;
    p->maxThreadsPerBlock = (int)profile->max_threads;
    p->maxThreadsDim[0] = p->maxThreadsDim[1] = p->maxThreadsDim[2] = (int)profile->max_threads;
    p->maxGridSize[0] = INT_MAX;
    p->maxGridSize[1] = p->maxGridSize[2] = MAX_GRID_YZ;
    p->maxThreadsPerMultiProcessor = (int)profile->threads_per_unit;
    p->maxBlocksPerMultiProcessor = (int)profile->blocks_per_unit;
    p->regsPerBlock = p->regsPerMultiprocessor = (int)profile->registers;
    p->sharedMemPerBlock = p->sharedMemPerBlockOptin = profile->shared_bytes;
    p->sharedMemPerMultiprocessor = p->maxSharedMemoryPerMultiProcessor = profile->shared_bytes;
    p->clockRate = p->clockInstructionRate = LS_CLOCK_KHZ;
    p->singleToDoublePrecisionPerfRatio = 2;
    p->concurrentKernels = p->deviceOverlap = p->streamPrioritiesSupported = 1;
    p->asyncEngineCount = 2;
    p->cooperativeLaunch = p->cooperativeMultiDeviceLaunch = 1;
    p->cooperativeMultiDeviceUnmatchedFunc = p->cooperativeMultiDeviceUnmatchedSharedMem = 1;
    p->cooperativeMultiDeviceUnmatchedGridDim = p->cooperativeMultiDeviceUnmatchedBlockDim = 1;
    p->arch = (hipDeviceArch_t){
        .hasGlobalInt32Atomics = 1,
        .hasGlobalFloatAtomicExch = 1,
        .hasSharedInt32Atomics = 1,
        .hasSharedFloatAtomicExch = 1,
        .hasFloatAtomicAdd = 1,
        .hasGlobalInt64Atomics = 1,
        .hasSharedInt64Atomics = 1,
        .hasDoubles = 1,
        .hasWarpVote = 1,
        .hasWarpBallot = 1,
        .hasWarpShuffle = 1,
        .hasThreadFenceSystem = 1,
        .has3dGrid = 1,
    };
}

static void
describe_memory(const struct ls_device *device, hipDeviceProp_t *p)
{
    p->totalGlobalMem = device->memory.limit;
    p->totalConstMem = p->memPitch = INT_MAX;
    p->memoryClockRate = LS_CLOCK_KHZ;
    p->memoryBusWidth = LS_BUS_BITS;
    p->l2CacheSize = LS_L2_BYTES;
    p->globalL1CacheSupported = p->localL1CacheSupported = 1;
    p->canMapHostMemory = p->unifiedAddressing = p->isLargeBar = p->hostNativeAtomicSupported = 1;
    p->managedMemory = p->concurrentManagedAccess = p->directManagedMemAccessFromHost = 1;
    p->pageableMemoryAccess = p->pageableMemoryAccessUsesHostPageTables = 1;
    p->hostRegisterSupported = p->canUseHostPointerForRegisteredMem = 1;
    p->memoryPoolsSupported = p->ipcEventSupported = 1;
    p->memoryPoolSupportedHandleTypes = hipMemHandleTypePosixFileDescriptor;
    p->hdpMemFlushCntl = &flush_registers[0];
    p->hdpRegFlushCntl = &flush_registers[1];
}

static void
describe_images(hipDeviceProp_t *p)
{
    p->textureAlignment = p->surfaceAlignment = p->texturePitchAlignment = LS_PITCH_ALIGNMENT;
    p->maxTexture1DLinear = p->maxTexture1DMipmap = INT_MAX;
    p->maxTexture1D = p->maxSurface1D = LS_MAX_IMAGE_SIDE;
    for (int axis = 0; axis < 2; axis++) {
        p->maxTexture2D[axis] = p->maxSurface2D[axis] = LS_MAX_IMAGE_SIDE;
        p->maxTexture3D[axis] = p->maxSurface3D[axis] = LS_MAX_IMAGE_SIDE;
        p->maxTexture2DLayered[axis] = p->maxSurface2DLayered[axis] = LS_MAX_IMAGE_SIDE;
    }
    p->maxTexture3D[2] = p->maxSurface3D[2] = LS_MAX_IMAGE_DEPTH;
    p->maxTexture1DLayered[0] = p->maxSurface1DLayered[0] = LS_MAX_IMAGE_SIDE;
    p->maxTexture1DLayered[1] = p->maxSurface1DLayered[1] = LS_MAX_IMAGE_LAYERS;
    p->maxTexture2DLayered[2] = p->maxSurface2DLayered[2] = LS_MAX_IMAGE_LAYERS;
}

ls_status
ls_hipGetDevicePropertiesR0600(hipDeviceProp_t *properties, int ordinal)
{
    LS_REQUIRE(properties);
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    memset(properties, 0, sizeof *properties);
    describe_identity(device, properties);
    describe_execution(device, properties);
    describe_memory(device, properties);
    describe_images(properties);
    return LS_OK;
}

/* A field that is left at 0 is met by every device. */
static int
wishes_met(const hipDeviceProp_t *have, const hipDeviceProp_t *want)
{
    bool capable =
        have->major > want->major || (have->major == want->major && have->minor >= want->minor);
    return capable + (have->warpSize >= want->warpSize) +
           (have->totalGlobalMem >= want->totalGlobalMem) +
           (have->sharedMemPerBlock >= want->sharedMemPerBlock) +
           (have->maxThreadsPerBlock >= want->maxThreadsPerBlock) +
           (have->multiProcessorCount >= want->multiProcessorCount);
}

ls_status
ls_hipChooseDeviceR0600(int *ordinal, const hipDeviceProp_t *wanted)
{
    LS_REQUIRE(ordinal);
    LS_REQUIRE(wanted);
    int count, best = -1;
    LS_TRY(ls_device_count(&count));
    for (int i = 0; i < count; i++) {
        hipDeviceProp_t properties;
        LS_TRY(ls_hipGetDevicePropertiesR0600(&properties, i));
        int met = wishes_met(&properties, wanted);
        if (met > best) {
            best = met;
            *ordinal = i;
        }
    }
    return LS_OK;
}

ls_status
ls_hipDeviceGetName(char *name, int length, hipDevice_t ordinal)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    return ls_device_name(device, LS_AMD, name, length);
}

ls_status
ls_hipDeviceGetUuid(hipUUID *uuid, hipDevice_t ordinal)
{
    hipDeviceProp_t properties;
    LS_TRY(ls_hipGetDevicePropertiesR0600(&properties, ordinal));
    LS_REQUIRE(uuid);
    *uuid = properties.uuid;
    return LS_OK;
}

ls_status
ls_hipDeviceComputeCapability(int *major, int *minor, hipDevice_t ordinal)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    LS_REQUIRE(major);
    LS_REQUIRE(minor);
    *major = (int)device->profiles[LS_AMD]->major;
    *minor = (int)device->profiles[LS_AMD]->minor;
    return LS_OK;
}

ls_status
ls_hipDeviceTotalMem(size_t *bytes, hipDevice_t ordinal)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    LS_REQUIRE(bytes);
    *bytes = device->memory.limit;
    return LS_OK;
}

ls_status
ls_hipDeviceGetPCIBusId(char *id, int length, int ordinal)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(ordinal, &device));
    return ls_device_pci_id(device, id, length);
}

ls_status
ls_hipDeviceGetByPCIBusId(int *ordinal, const char *id)
{
    LS_REQUIRE(ordinal);
    LS_REQUIRE(id);
    int count;
    LS_TRY(ls_device_count(&count));
    for (int i = 0; i < count; i++) {
        char own[PCI_ID_BYTES];
        LS_TRY(ls_hipDeviceGetPCIBusId(own, sizeof own, i));
        if (strcasecmp(own, id) == 0) {
            *ordinal = i;
            return LS_OK;
        }
    }
    return ls_fail(LS_INVALID_VALUE, "no device has the bus id \"%s\"", id);
}

/* attributes.c: other views of the device properties: one attribute at a time, and in the layout of
 * ROCm 5. */
#include "runtime/hip/hip.h"

#include <limits.h>
#include <stdlib.h>

/* wall_clock64 counts tens of nanoseconds. */
enum { WALL_CLOCK_KHZ = 100 * 1000 };

#define SIZE_OF_FIELD(field) sizeof(((hipDeviceProp_t *)NULL)->field)
#define FIELD(attribute, field)                                                                    \
    {hipDeviceAttribute##attribute, offsetof(hipDeviceProp_t, field), SIZE_OF_FIELD(field)}

/* Each field is an int or a size_t. */
static const struct attribute_field {
    hipDeviceAttribute_t attribute;
    size_t offset, size;
} attribute_fields[] = {
    FIELD(EccEnabled, ECCEnabled),
    FIELD(AccessPolicyMaxWindowSize, accessPolicyMaxWindowSize),
    FIELD(AsyncEngineCount, asyncEngineCount),
    FIELD(CanMapHostMemory, canMapHostMemory),
    FIELD(CanUseHostPointerForRegisteredMem, canUseHostPointerForRegisteredMem),
    FIELD(ClockRate, clockRate),
    FIELD(ComputeMode, computeMode),
    FIELD(ComputePreemptionSupported, computePreemptionSupported),
    FIELD(ConcurrentKernels, concurrentKernels),
    FIELD(ConcurrentManagedAccess, concurrentManagedAccess),
    FIELD(CooperativeLaunch, cooperativeLaunch),
    FIELD(CooperativeMultiDeviceLaunch, cooperativeMultiDeviceLaunch),
    FIELD(DeviceOverlap, deviceOverlap),
    FIELD(DirectManagedMemAccessFromHost, directManagedMemAccessFromHost),
    FIELD(GlobalL1CacheSupported, globalL1CacheSupported),
    FIELD(HostNativeAtomicSupported, hostNativeAtomicSupported),
    FIELD(Integrated, integrated),
    FIELD(IsMultiGpuBoard, isMultiGpuBoard),
    FIELD(KernelExecTimeout, kernelExecTimeoutEnabled),
    FIELD(L2CacheSize, l2CacheSize),
    FIELD(LocalL1CacheSupported, localL1CacheSupported),
    FIELD(Luid, luidDeviceNodeMask),
    FIELD(LuidDeviceNodeMask, luidDeviceNodeMask),
    FIELD(ComputeCapabilityMajor, major),
    FIELD(ManagedMemory, managedMemory),
    FIELD(MaxBlocksPerMultiProcessor, maxBlocksPerMultiProcessor),
    FIELD(MaxBlockDimX, maxThreadsDim[0]),
    FIELD(MaxBlockDimY, maxThreadsDim[1]),
    FIELD(MaxBlockDimZ, maxThreadsDim[2]),
    FIELD(MaxGridDimX, maxGridSize[0]),
    FIELD(MaxGridDimY, maxGridSize[1]),
    FIELD(MaxGridDimZ, maxGridSize[2]),
    FIELD(MaxSurface1D, maxSurface1D),
    FIELD(MaxSurface1DLayered, maxSurface1DLayered[0]),
    FIELD(MaxSurface2D, maxSurface2D[0]),
    FIELD(MaxSurface2DLayered, maxSurface2DLayered[0]),
    FIELD(MaxSurface3D, maxSurface3D[0]),
    FIELD(MaxSurfaceCubemap, maxSurfaceCubemap),
    FIELD(MaxSurfaceCubemapLayered, maxSurfaceCubemapLayered[0]),
    FIELD(MaxTexture1DWidth, maxTexture1D),
    FIELD(MaxTexture1DLayered, maxTexture1DLayered[0]),
    FIELD(MaxTexture1DLinear, maxTexture1DLinear),
    FIELD(MaxTexture1DMipmap, maxTexture1DMipmap),
    FIELD(MaxTexture2DWidth, maxTexture2D[0]),
    FIELD(MaxTexture2DHeight, maxTexture2D[1]),
    FIELD(MaxTexture2DGather, maxTexture2DGather[0]),
    FIELD(MaxTexture2DLayered, maxTexture2DLayered[0]),
    FIELD(MaxTexture2DLinear, maxTexture2DLinear[0]),
    FIELD(MaxTexture2DMipmap, maxTexture2DMipmap[0]),
    FIELD(MaxTexture3DWidth, maxTexture3D[0]),
    FIELD(MaxTexture3DHeight, maxTexture3D[1]),
    FIELD(MaxTexture3DDepth, maxTexture3D[2]),
    FIELD(MaxTexture3DAlt, maxTexture3DAlt[0]),
    FIELD(MaxTextureCubemap, maxTextureCubemap),
    FIELD(MaxTextureCubemapLayered, maxTextureCubemapLayered[0]),
    FIELD(MaxThreadsDim, maxThreadsDim[0]),
    FIELD(MaxThreadsPerBlock, maxThreadsPerBlock),
    FIELD(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor),
    FIELD(MaxPitch, memPitch),
    FIELD(MemoryBusWidth, memoryBusWidth),
    FIELD(MemoryClockRate, memoryClockRate),
    FIELD(ComputeCapabilityMinor, minor),
    FIELD(MultiGpuBoardGroupID, multiGpuBoardGroupID),
    FIELD(MultiprocessorCount, multiProcessorCount),
    FIELD(PageableMemoryAccess, pageableMemoryAccess),
    FIELD(PageableMemoryAccessUsesHostPageTables, pageableMemoryAccessUsesHostPageTables),
    FIELD(PciBusId, pciBusID),
    FIELD(PciDeviceId, pciDeviceID),
    FIELD(PciDomainID, pciDomainID),
    FIELD(PersistingL2CacheMaxSize, persistingL2CacheMaxSize),
    FIELD(MaxRegistersPerBlock, regsPerBlock),
    FIELD(MaxRegistersPerMultiprocessor, regsPerMultiprocessor),
    FIELD(ReservedSharedMemPerBlock, reservedSharedMemPerBlock),
    FIELD(MaxSharedMemoryPerBlock, sharedMemPerBlock),
    FIELD(SharedMemPerBlockOptin, sharedMemPerBlockOptin),
    FIELD(SharedMemPerMultiprocessor, sharedMemPerMultiprocessor),
    FIELD(SingleToDoublePrecisionPerfRatio, singleToDoublePrecisionPerfRatio),
    FIELD(StreamPrioritiesSupported, streamPrioritiesSupported),
    FIELD(SurfaceAlignment, surfaceAlignment),
    FIELD(TccDriver, tccDriver),
    FIELD(TextureAlignment, textureAlignment),
    FIELD(TexturePitchAlignment, texturePitchAlignment),
    FIELD(TotalConstantMemory, totalConstMem),
    FIELD(TotalGlobalMem, totalGlobalMem),
    FIELD(UnifiedAddressing, unifiedAddressing),
    FIELD(WarpSize, warpSize),
    FIELD(MemoryPoolsSupported, memoryPoolsSupported),
    FIELD(HostRegisterSupported, hostRegisterSupported),
    FIELD(MemoryPoolSupportedHandleTypes, memoryPoolSupportedHandleTypes),
    FIELD(ClockInstructionRate, clockInstructionRate),
    FIELD(MaxSharedMemoryPerMultiprocessor, maxSharedMemoryPerMultiProcessor),
    FIELD(CooperativeMultiDeviceUnmatchedFunc, cooperativeMultiDeviceUnmatchedFunc),
    FIELD(CooperativeMultiDeviceUnmatchedGridDim, cooperativeMultiDeviceUnmatchedGridDim),
    FIELD(CooperativeMultiDeviceUnmatchedBlockDim, cooperativeMultiDeviceUnmatchedBlockDim),
    FIELD(CooperativeMultiDeviceUnmatchedSharedMem, cooperativeMultiDeviceUnmatchedSharedMem),
    FIELD(IsLargeBar, isLargeBar),
    FIELD(AsicRevision, asicRevision),
    FIELD(PhysicalMultiProcessorCount, multiProcessorCount),
};

static int
read_field(const hipDeviceProp_t *properties, const struct attribute_field *field)
{
    const void *address = (const char *)properties + field->offset;
    if (field->size == sizeof(int))
        return *(const int *)address;
    return (int)ls_min(*(const size_t *)address, INT_MAX);
}

ls_status
ls_hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device)
{
    LS_REQUIRE(value);
    hipDeviceProp_t properties;
    LS_TRY(ls_hipGetDevicePropertiesR0600(&properties, device));
    for (size_t i = 0; i < LS_COUNT_OF(attribute_fields); i++) {
        if (attribute_fields[i].attribute == attribute) {
            *value = read_field(&properties, &attribute_fields[i]);
            return LS_OK;
        }
    }

    switch (attribute) {
    case hipDeviceAttributeVirtualMemoryManagementSupported:
    case hipDeviceAttributeCanUseStreamWaitValue:
    case hipDeviceAttributeImageSupport:
    case hipDeviceAttributeFineGrainSupport:
        *value = 1;
        return LS_OK;
    case hipDeviceAttributeWallClockRate:
        *value = WALL_CLOCK_KHZ;
        return LS_OK;
    /* For these two, callers pass the address of a pointer. */
    case hipDeviceAttributeHdpMemFlushCntl:
        memcpy(value, &properties.hdpMemFlushCntl, sizeof(void *));
        return LS_OK;
    case hipDeviceAttributeHdpRegFlushCntl:
        memcpy(value, &properties.hdpRegFlushCntl, sizeof(void *));
        return LS_OK;
    default:
        return ls_fail(LS_INVALID_VALUE, "%d is no attribute of a device", (int)attribute);
    }
}

#define OLD(field)                                                                                 \
    {offsetof(hipDeviceProp_tR0000, field), offsetof(hipDeviceProp_t, field), SIZE_OF_FIELD(field)}

/* The fields that both layouts have. */
static const struct common_field {
    size_t old_offset, new_offset, size;
} common_fields[] = {
    OLD(name),
    OLD(totalGlobalMem),
    OLD(sharedMemPerBlock),
    OLD(regsPerBlock),
    OLD(warpSize),
    OLD(maxThreadsPerBlock),
    OLD(maxThreadsDim),
    OLD(maxGridSize),
    OLD(clockRate),
    OLD(memoryClockRate),
    OLD(memoryBusWidth),
    OLD(totalConstMem),
    OLD(major),
    OLD(minor),
    OLD(multiProcessorCount),
    OLD(l2CacheSize),
    OLD(maxThreadsPerMultiProcessor),
    OLD(computeMode),
    OLD(clockInstructionRate),
    OLD(arch),
    OLD(concurrentKernels),
    OLD(pciDomainID),
    OLD(pciBusID),
    OLD(pciDeviceID),
    OLD(maxSharedMemoryPerMultiProcessor),
    OLD(isMultiGpuBoard),
    OLD(canMapHostMemory),
    OLD(gcnArchName),
    OLD(integrated),
    OLD(cooperativeLaunch),
    OLD(cooperativeMultiDeviceLaunch),
    OLD(maxTexture1DLinear),
    OLD(maxTexture1D),
    OLD(maxTexture2D),
    OLD(maxTexture3D),
    OLD(hdpMemFlushCntl),
    OLD(hdpRegFlushCntl),
    OLD(memPitch),
    OLD(textureAlignment),
    OLD(texturePitchAlignment),
    OLD(kernelExecTimeoutEnabled),
    OLD(ECCEnabled),
    OLD(tccDriver),
    OLD(cooperativeMultiDeviceUnmatchedFunc),
    OLD(cooperativeMultiDeviceUnmatchedGridDim),
    OLD(cooperativeMultiDeviceUnmatchedBlockDim),
    OLD(cooperativeMultiDeviceUnmatchedSharedMem),
    OLD(isLargeBar),
    OLD(asicRevision),
    OLD(managedMemory),
    OLD(directManagedMemAccessFromHost),
    OLD(concurrentManagedAccess),
    OLD(pageableMemoryAccess),
    OLD(pageableMemoryAccessUsesHostPageTables),
};

ls_status
ls_hipGetDevicePropertiesR0000(hipDeviceProp_tR0000 *old, int device)
{
    LS_REQUIRE(old);
    hipDeviceProp_t properties;
    LS_TRY(ls_hipGetDevicePropertiesR0600(&properties, device));
    memset(old, 0, sizeof *old);
    for (const struct common_field *f = common_fields;
         f < common_fields + LS_COUNT_OF(common_fields); f++)
        memcpy((char *)old + f->old_offset, (char *)&properties + f->new_offset, f->size);

    /* The last character of an architecture's name is its stepping, in hexadecimal. */
    const char *stepping = properties.gcnArchName + strlen(properties.gcnArchName) - 1;
    old->gcnArch = 100 * properties.major + 10 * properties.minor + (int)strtol(stepping, NULL, 16);
    return LS_OK;
}

ls_status
ls_hipChooseDeviceR0000(int *device, const hipDeviceProp_tR0000 *old)
{
    LS_REQUIRE(old);
    hipDeviceProp_t wanted = {0};
    for (const struct common_field *f = common_fields;
         f < common_fields + LS_COUNT_OF(common_fields); f++)
        memcpy((char *)&wanted + f->new_offset, (const char *)old + f->old_offset, f->size);
    return ls_hipChooseDeviceR0600(device, &wanted);
}

/* properties.c: cudaDeviceProp, filled in from the driver's attributes, and choosing by it. */
#include "runtime/rt/rt.h"

#include <string.h>

#define PROPERTY(member, attribute)                                                                \
    {offsetof(cudaDeviceProp, member), sizeof(((cudaDeviceProp *)NULL)->member), attribute}

static const struct property {
    size_t offset, bytes; /* of an int or a size_t */
    int attribute;
} properties[] = {
    PROPERTY(sharedMemPerBlock, cudaDevAttrMaxSharedMemoryPerBlock),
    PROPERTY(regsPerBlock, cudaDevAttrMaxRegistersPerBlock),
    PROPERTY(warpSize, cudaDevAttrWarpSize),
    PROPERTY(memPitch, cudaDevAttrMaxPitch),
    PROPERTY(maxThreadsPerBlock, cudaDevAttrMaxThreadsPerBlock),
    PROPERTY(maxThreadsDim[0], cudaDevAttrMaxBlockDimX),
    PROPERTY(maxThreadsDim[1], cudaDevAttrMaxBlockDimY),
    PROPERTY(maxThreadsDim[2], cudaDevAttrMaxBlockDimZ),
    PROPERTY(maxGridSize[0], cudaDevAttrMaxGridDimX),
    PROPERTY(maxGridSize[1], cudaDevAttrMaxGridDimY),
    PROPERTY(maxGridSize[2], cudaDevAttrMaxGridDimZ),
    PROPERTY(clockRate, cudaDevAttrClockRate),
    PROPERTY(totalConstMem, cudaDevAttrTotalConstantMemory),
    PROPERTY(major, cudaDevAttrComputeCapabilityMajor),
    PROPERTY(minor, cudaDevAttrComputeCapabilityMinor),
    PROPERTY(textureAlignment, cudaDevAttrTextureAlignment),
    PROPERTY(texturePitchAlignment, cudaDevAttrTexturePitchAlignment),
    PROPERTY(deviceOverlap, cudaDevAttrGpuOverlap),
    PROPERTY(multiProcessorCount, cudaDevAttrMultiProcessorCount),
    PROPERTY(kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout),
    PROPERTY(integrated, cudaDevAttrIntegrated),
    PROPERTY(canMapHostMemory, cudaDevAttrCanMapHostMemory),
    PROPERTY(computeMode, cudaDevAttrComputeMode),
    PROPERTY(maxTexture1D, cudaDevAttrMaxTexture1DWidth),
    PROPERTY(maxTexture1DMipmap, cudaDevAttrMaxTexture1DMipmappedWidth),
    PROPERTY(maxTexture1DLinear, cudaDevAttrMaxTexture1DLinearWidth),
    PROPERTY(maxTexture2D[0], cudaDevAttrMaxTexture2DWidth),
    PROPERTY(maxTexture2D[1], cudaDevAttrMaxTexture2DHeight),
    PROPERTY(maxTexture2DMipmap[0], cudaDevAttrMaxTexture2DMipmappedWidth),
    PROPERTY(maxTexture2DMipmap[1], cudaDevAttrMaxTexture2DMipmappedHeight),
    PROPERTY(maxTexture2DLinear[0], cudaDevAttrMaxTexture2DLinearWidth),
    PROPERTY(maxTexture2DLinear[1], cudaDevAttrMaxTexture2DLinearHeight),
    PROPERTY(maxTexture2DLinear[2], cudaDevAttrMaxTexture2DLinearPitch),
    PROPERTY(maxTexture2DGather[0], cudaDevAttrMaxTexture2DGatherWidth),
    PROPERTY(maxTexture2DGather[1], cudaDevAttrMaxTexture2DGatherHeight),
    PROPERTY(maxTexture3D[0], cudaDevAttrMaxTexture3DWidth),
    PROPERTY(maxTexture3D[1], cudaDevAttrMaxTexture3DHeight),
    PROPERTY(maxTexture3D[2], cudaDevAttrMaxTexture3DDepth),
    PROPERTY(maxTexture3DAlt[0], cudaDevAttrMaxTexture3DWidthAlt),
    PROPERTY(maxTexture3DAlt[1], cudaDevAttrMaxTexture3DHeightAlt),
    PROPERTY(maxTexture3DAlt[2], cudaDevAttrMaxTexture3DDepthAlt),
    PROPERTY(maxTextureCubemap, cudaDevAttrMaxTextureCubemapWidth),
    PROPERTY(maxTexture1DLayered[0], cudaDevAttrMaxTexture1DLayeredWidth),
    PROPERTY(maxTexture1DLayered[1], cudaDevAttrMaxTexture1DLayeredLayers),
    PROPERTY(maxTexture2DLayered[0], cudaDevAttrMaxTexture2DLayeredWidth),
    PROPERTY(maxTexture2DLayered[1], cudaDevAttrMaxTexture2DLayeredHeight),
    PROPERTY(maxTexture2DLayered[2], cudaDevAttrMaxTexture2DLayeredLayers),
    PROPERTY(maxTextureCubemapLayered[0], cudaDevAttrMaxTextureCubemapLayeredWidth),
    PROPERTY(maxTextureCubemapLayered[1], cudaDevAttrMaxTextureCubemapLayeredLayers),
    PROPERTY(maxSurface1D, cudaDevAttrMaxSurface1DWidth),
    PROPERTY(maxSurface2D[0], cudaDevAttrMaxSurface2DWidth),
    PROPERTY(maxSurface2D[1], cudaDevAttrMaxSurface2DHeight),
    PROPERTY(maxSurface3D[0], cudaDevAttrMaxSurface3DWidth),
    PROPERTY(maxSurface3D[1], cudaDevAttrMaxSurface3DHeight),
    PROPERTY(maxSurface3D[2], cudaDevAttrMaxSurface3DDepth),
    PROPERTY(maxSurface1DLayered[0], cudaDevAttrMaxSurface1DLayeredWidth),
    PROPERTY(maxSurface1DLayered[1], cudaDevAttrMaxSurface1DLayeredLayers),
    PROPERTY(maxSurface2DLayered[0], cudaDevAttrMaxSurface2DLayeredWidth),
    PROPERTY(maxSurface2DLayered[1], cudaDevAttrMaxSurface2DLayeredHeight),
    PROPERTY(maxSurface2DLayered[2], cudaDevAttrMaxSurface2DLayeredLayers),
    PROPERTY(maxSurfaceCubemap, cudaDevAttrMaxSurfaceCubemapWidth),
    PROPERTY(maxSurfaceCubemapLayered[0], cudaDevAttrMaxSurfaceCubemapLayeredWidth),
    PROPERTY(maxSurfaceCubemapLayered[1], cudaDevAttrMaxSurfaceCubemapLayeredLayers),
    PROPERTY(surfaceAlignment, cudaDevAttrSurfaceAlignment),
    PROPERTY(concurrentKernels, cudaDevAttrConcurrentKernels),
    PROPERTY(ECCEnabled, cudaDevAttrEccEnabled),
    PROPERTY(pciBusID, cudaDevAttrPciBusId),
    PROPERTY(pciDeviceID, cudaDevAttrPciDeviceId),
    PROPERTY(pciDomainID, cudaDevAttrPciDomainId),
    PROPERTY(tccDriver, cudaDevAttrTccDriver),
    PROPERTY(asyncEngineCount, cudaDevAttrAsyncEngineCount),
    PROPERTY(unifiedAddressing, cudaDevAttrUnifiedAddressing),
    PROPERTY(memoryClockRate, cudaDevAttrMemoryClockRate),
    PROPERTY(memoryBusWidth, cudaDevAttrGlobalMemoryBusWidth),
    PROPERTY(l2CacheSize, cudaDevAttrL2CacheSize),
    PROPERTY(persistingL2CacheMaxSize, cudaDevAttrMaxPersistingL2CacheSize),
    PROPERTY(maxThreadsPerMultiProcessor, cudaDevAttrMaxThreadsPerMultiProcessor),
    PROPERTY(streamPrioritiesSupported, cudaDevAttrStreamPrioritiesSupported),
    PROPERTY(globalL1CacheSupported, cudaDevAttrGlobalL1CacheSupported),
    PROPERTY(localL1CacheSupported, cudaDevAttrLocalL1CacheSupported),
    PROPERTY(sharedMemPerMultiprocessor, cudaDevAttrMaxSharedMemoryPerMultiprocessor),
    PROPERTY(regsPerMultiprocessor, cudaDevAttrMaxRegistersPerMultiprocessor),
    PROPERTY(managedMemory, cudaDevAttrManagedMemory),
    PROPERTY(isMultiGpuBoard, cudaDevAttrIsMultiGpuBoard),
    PROPERTY(multiGpuBoardGroupID, cudaDevAttrMultiGpuBoardGroupID),
    PROPERTY(hostNativeAtomicSupported, cudaDevAttrHostNativeAtomicSupported),
    PROPERTY(singleToDoublePrecisionPerfRatio, cudaDevAttrSingleToDoublePrecisionPerfRatio),
    PROPERTY(pageableMemoryAccess, cudaDevAttrPageableMemoryAccess),
    PROPERTY(concurrentManagedAccess, cudaDevAttrConcurrentManagedAccess),
    PROPERTY(computePreemptionSupported, cudaDevAttrComputePreemptionSupported),
    PROPERTY(canUseHostPointerForRegisteredMem, cudaDevAttrCanUseHostPointerForRegisteredMem),
    PROPERTY(cooperativeLaunch, cudaDevAttrCooperativeLaunch),
    PROPERTY(cooperativeMultiDeviceLaunch, cudaDevAttrCooperativeMultiDeviceLaunch),
    PROPERTY(sharedMemPerBlockOptin, cudaDevAttrMaxSharedMemoryPerBlockOptin),
    PROPERTY(pageableMemoryAccessUsesHostPageTables,
             cudaDevAttrPageableMemoryAccessUsesHostPageTables),
    PROPERTY(directManagedMemAccessFromHost, cudaDevAttrDirectManagedMemAccessFromHost),
    PROPERTY(maxBlocksPerMultiProcessor, cudaDevAttrMaxBlocksPerMultiprocessor),
    PROPERTY(accessPolicyMaxWindowSize, cudaDevAttrMaxAccessPolicyWindowSize),
    PROPERTY(reservedSharedMemPerBlock, cudaDevAttrReservedSharedMemoryPerBlock),
    PROPERTY(hostRegisterSupported, cudaDevAttrHostRegisterSupported),
    PROPERTY(sparseCudaArraySupported, cudaDevAttrSparseCudaArraySupported),
    PROPERTY(hostRegisterReadOnlySupported, cudaDevAttrHostRegisterReadOnlySupported),
    PROPERTY(timelineSemaphoreInteropSupported, cudaDevAttrTimelineSemaphoreInteropSupported),
    PROPERTY(memoryPoolsSupported, cudaDevAttrMemoryPoolsSupported),
    PROPERTY(gpuDirectRDMASupported, cudaDevAttrGPUDirectRDMASupported),
    PROPERTY(gpuDirectRDMAFlushWritesOptions, cudaDevAttrGPUDirectRDMAFlushWritesOptions),
    PROPERTY(gpuDirectRDMAWritesOrdering, cudaDevAttrGPUDirectRDMAWritesOrdering),
    PROPERTY(memoryPoolSupportedHandleTypes, cudaDevAttrMemoryPoolSupportedHandleTypes),
    PROPERTY(deferredMappingCudaArraySupported, cudaDevAttrDeferredMappingCudaArraySupported),
    PROPERTY(ipcEventSupported, cudaDevAttrIpcEventSupport),
    PROPERTY(clusterLaunch, cudaDevAttrClusterLaunch),
    PROPERTY(deviceNumaConfig, cudaDevAttrNumaConfig),
    PROPERTY(deviceNumaId, cudaDevAttrNumaId),
    PROPERTY(mpsEnabled, cudaDevAttrMpsEnabled),
    PROPERTY(hostNumaId, cudaDevAttrHostNumaId),
    PROPERTY(gpuPciDeviceID, cudaDevAttrGpuPciDeviceId),
    PROPERTY(gpuPciSubsystemID, cudaDevAttrGpuPciSubsystemId),
    PROPERTY(hostNumaMultinodeIpcSupported, cudaDevAttrHostNumaMultinodeIpcSupported),
    PROPERTY(unifiedFunctionPointers, CU_DEVICE_ATTRIBUTE_UNIFIED_FUNCTION_POINTERS),
};

static size_t
value_of(const cudaDeviceProp *all, const struct property *property)
{
    size_t value = 0;
    memcpy(&value, (const char *)all + property->offset, property->bytes);
    return value;
}

cudaError_t
ls_cudaGetDeviceProperties(cudaDeviceProp *all, int device)
{
    LS_RT_REQUIRE(all);
    cudaDeviceProp found = {.name = ""};
    LS_RT_TRY(cuDeviceGetName(found.name, sizeof found.name, device));
    LS_RT_TRY(cuDeviceGetUuid_v2(&found.uuid, device));
    LS_RT_TRY(cuDeviceTotalMem_v2(&found.totalGlobalMem, device));
    for (size_t i = 0; i < LS_COUNT_OF(properties); i++) {
        int value;
        LS_RT_TRY(cuDeviceGetAttribute(&value, properties[i].attribute, device));
        size_t wide = (size_t)value;
        memcpy((char *)&found + properties[i].offset, &wide, properties[i].bytes);
    }
    *all = found;
    return cudaSuccess;
}

/* How many of the wishes the device meets. A member that is zero wishes for nothing. */
static int
score(const cudaDeviceProp *has, const cudaDeviceProp *wish)
{
    int met = strncmp(has->name, wish->name, sizeof has->name) == 0;
    met += has->totalGlobalMem >= wish->totalGlobalMem;
    for (size_t i = 0; i < LS_COUNT_OF(properties); i++)
        met += value_of(has, &properties[i]) >= value_of(wish, &properties[i]);
    return met;
}

cudaError_t
ls_cudaChooseDevice(int *device, const cudaDeviceProp *wish)
{
    LS_RT_REQUIRE(device);
    LS_RT_REQUIRE(wish);
    int count, best = -1;
    LS_RT_TRY(cuDeviceGetCount(&count));
    for (int each = 0; each < count; each++) {
        cudaDeviceProp has;
        LS_RT_TRY(ls_cudaGetDeviceProperties(&has, each));
        int met = score(&has, wish);
        if (met > best) {
            best = met;
            *device = each;
        }
    }
    return cudaSuccess;
}

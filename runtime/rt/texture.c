/* texture.c: the descriptions of texture and surface objects, to the driver's and back. */
#include "runtime/rt/array.h"

#include <string.h>

/* CUDA 12's view lacks the driver's reserved words at its end. */
#define VIEW_BYTES offsetof(CUDA_RESOURCE_VIEW_DESC, reserved)

static cudaError_t
resource_to_driver(const cudaResourceDesc *from, CUDA_RESOURCE_DESC *to)
{
    LS_RT_REQUIRE(from);
    memset(to, 0, sizeof *to);
    to->resType = (CUresourcetype)from->resType;
    switch (from->resType) {
    case cudaResourceTypeArray:
        to->res.array.hArray = (CUarray)from->res.array.array;
        return cudaSuccess;
    case cudaResourceTypeMipmappedArray:
        to->res.mipmap.hMipmappedArray = (CUmipmappedArray)from->res.mipmap.mipmap;
        return cudaSuccess;
    case cudaResourceTypeLinear:
        to->res.linear.devPtr = (CUdeviceptr)from->res.linear.devPtr;
        to->res.linear.sizeInBytes = from->res.linear.sizeInBytes;
        return ls_rt_format_of(&from->res.linear.desc, &to->res.linear.format,
                               &to->res.linear.numChannels);
    case cudaResourceTypePitch2D:
        to->res.pitch2D.devPtr = (CUdeviceptr)from->res.pitch2D.devPtr;
        to->res.pitch2D.width = from->res.pitch2D.width;
        to->res.pitch2D.height = from->res.pitch2D.height;
        to->res.pitch2D.pitchInBytes = from->res.pitch2D.pitchInBytes;
        return ls_rt_format_of(&from->res.pitch2D.desc, &to->res.pitch2D.format,
                               &to->res.pitch2D.numChannels);
    }
    return ls_rt_fail(cudaErrorInvalidValue, "%d is no type of resource", (int)from->resType);
}

static void
resource_from_driver(const CUDA_RESOURCE_DESC *from, cudaResourceDesc *to)
{
    memset(to, 0, sizeof *to);
    to->resType = (cudaResourceType)from->resType;
    switch (from->resType) {
    case CU_RESOURCE_TYPE_ARRAY:
        to->res.array.array = (cudaArray_t)from->res.array.hArray;
        break;
    case CU_RESOURCE_TYPE_MIPMAPPED_ARRAY:
        to->res.mipmap.mipmap = (cudaMipmappedArray_t)from->res.mipmap.hMipmappedArray;
        break;
    case CU_RESOURCE_TYPE_LINEAR:
        to->res.linear.devPtr = (void *)from->res.linear.devPtr;
        to->res.linear.sizeInBytes = from->res.linear.sizeInBytes;
        to->res.linear.desc =
            ls_rt_channels_of(from->res.linear.format, from->res.linear.numChannels);
        break;
    case CU_RESOURCE_TYPE_PITCH2D:
        to->res.pitch2D.devPtr = (void *)from->res.pitch2D.devPtr;
        to->res.pitch2D.width = from->res.pitch2D.width;
        to->res.pitch2D.height = from->res.pitch2D.height;
        to->res.pitch2D.pitchInBytes = from->res.pitch2D.pitchInBytes;
        to->res.pitch2D.desc =
            ls_rt_channels_of(from->res.pitch2D.format, from->res.pitch2D.numChannels);
        break;
    }
}

static cudaError_t
channels_of(const cudaResourceDesc *resource, cudaChannelFormatDesc *channels)
{
    if (resource->resType == cudaResourceTypeLinear ||
        resource->resType == cudaResourceTypePitch2D) {
        *channels = resource->res.linear.desc; /* at the same place in both */
        return cudaSuccess;
    }
    cudaArray_t array = resource->res.array.array;
    if (resource->resType == cudaResourceTypeMipmappedArray)
        LS_RT_TRY(cuMipmappedArrayGetLevel((CUarray *)&array,
                                           (CUmipmappedArray)resource->res.mipmap.mipmap, 0));
    return ls_cudaGetChannelDesc(channels, array);
}

static cudaError_t
check_modes(const cudaTextureDesc *texture, cudaChannelFormatDesc channels)
{
    bool integers = channels.f != cudaChannelFormatKindFloat;
    if (texture->readMode == cudaReadModeNormalizedFloat && (!integers || channels.x > 16))
        return ls_rt_fail(cudaErrorInvalidNormSetting,
                          "only integers of 8 and 16 bits can be read as normalised floats");
    if (texture->readMode == cudaReadModeElementType && integers &&
        texture->filterMode == cudaFilterModeLinear)
        return ls_rt_fail(cudaErrorInvalidFilterSetting,
                          "integers can be filtered only if they are read as normalised floats");
    return cudaSuccess;
}

static CUDA_TEXTURE_DESC
texture_to_driver(const cudaTextureDesc *from)
{
    CUDA_TEXTURE_DESC to = {
        .filterMode = (CUfilter_mode)from->filterMode,
        .flags = (from->readMode == cudaReadModeElementType ? CU_TRSF_READ_AS_INTEGER : 0) |
                 (from->normalizedCoords ? CU_TRSF_NORMALIZED_COORDINATES : 0) |
                 (from->sRGB ? CU_TRSF_SRGB : 0) |
                 (from->disableTrilinearOptimization ? CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION : 0) |
                 (from->seamlessCubemap ? CU_TRSF_SEAMLESS_CUBEMAP : 0),
        .maxAnisotropy = from->maxAnisotropy,
        .mipmapFilterMode = (CUfilter_mode)from->mipmapFilterMode,
        .mipmapLevelBias = from->mipmapLevelBias,
        .minMipmapLevelClamp = from->minMipmapLevelClamp,
        .maxMipmapLevelClamp = from->maxMipmapLevelClamp,
    };
    memcpy(to.addressMode, from->addressMode, sizeof to.addressMode);
    memcpy(to.borderColor, from->borderColor, sizeof to.borderColor);
    return to;
}

cudaError_t
ls_cudaCreateTextureObject(cudaTextureObject_t *object, const cudaResourceDesc *resource,
                           const cudaTextureDesc *texture, const cudaResourceViewDesc *view)
{
    LS_RT_REQUIRE(texture);
    CUDA_RESOURCE_DESC converted;
    cudaChannelFormatDesc channels;
    LS_RT_TRY(resource_to_driver(resource, &converted));
    LS_RT_TRY(channels_of(resource, &channels));
    /* A view has a format of its own. */
    if (!view || view->format == cudaResViewFormatNone)
        LS_RT_TRY(check_modes(texture, channels));
    CUDA_TEXTURE_DESC sampling = texture_to_driver(texture);
    CUDA_RESOURCE_VIEW_DESC seen = {0};
    if (view)
        memcpy(&seen, view, VIEW_BYTES);
    return ls_rt_from(cuTexObjectCreate(object, &converted, &sampling, view ? &seen : NULL));
}

cudaError_t
ls_cudaGetTextureObjectTextureDesc(cudaTextureDesc *texture, cudaTextureObject_t object)
{
    LS_RT_REQUIRE(texture);
    CUDA_TEXTURE_DESC from;
    LS_RT_TRY(cuTexObjectGetTextureDesc(&from, object));
    *texture = (cudaTextureDesc){
        .filterMode = (cudaTextureFilterMode)from.filterMode,
        .readMode = from.flags & CU_TRSF_READ_AS_INTEGER ? cudaReadModeElementType
                                                         : cudaReadModeNormalizedFloat,
        .sRGB = !!(from.flags & CU_TRSF_SRGB),
        .normalizedCoords = !!(from.flags & CU_TRSF_NORMALIZED_COORDINATES),
        .maxAnisotropy = from.maxAnisotropy,
        .mipmapFilterMode = (cudaTextureFilterMode)from.mipmapFilterMode,
        .mipmapLevelBias = from.mipmapLevelBias,
        .minMipmapLevelClamp = from.minMipmapLevelClamp,
        .maxMipmapLevelClamp = from.maxMipmapLevelClamp,
        .disableTrilinearOptimization = !!(from.flags & CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION),
        .seamlessCubemap = !!(from.flags & CU_TRSF_SEAMLESS_CUBEMAP),
    };
    memcpy(texture->addressMode, from.addressMode, sizeof from.addressMode);
    memcpy(texture->borderColor, from.borderColor, sizeof from.borderColor);
    return cudaSuccess;
}

cudaError_t
ls_cudaGetTextureObjectResourceViewDesc(cudaResourceViewDesc *view, cudaTextureObject_t object)
{
    LS_RT_REQUIRE(view);
    CUDA_RESOURCE_VIEW_DESC seen;
    LS_RT_TRY(cuTexObjectGetResourceViewDesc(&seen, object));
    memset(view, 0, sizeof *view);
    memcpy(view, &seen, VIEW_BYTES);
    return cudaSuccess;
}

static cudaError_t
get_resource(CUresult (*get)(CUDA_RESOURCE_DESC *, unsigned long long), cudaResourceDesc *resource,
             unsigned long long object)
{
    LS_RT_REQUIRE(resource);
    CUDA_RESOURCE_DESC found;
    LS_RT_TRY(get(&found, object));
    resource_from_driver(&found, resource);
    return cudaSuccess;
}

cudaError_t
ls_cudaGetTextureObjectResourceDesc(cudaResourceDesc *resource, cudaTextureObject_t object)
{
    return get_resource(cuTexObjectGetResourceDesc, resource, object);
}

cudaError_t
ls_cudaGetSurfaceObjectResourceDesc(cudaResourceDesc *resource, cudaSurfaceObject_t object)
{
    return get_resource(cuSurfObjectGetResourceDesc, resource, object);
}

cudaError_t
ls_cudaCreateSurfaceObject(cudaSurfaceObject_t *object, const cudaResourceDesc *resource)
{
    CUDA_RESOURCE_DESC converted;
    LS_RT_TRY(resource_to_driver(resource, &converted));
    return ls_rt_from(cuSurfObjectCreate(object, &converted));
}

/* texture.c: arrays, and the descriptions of texture and surface objects. */
#include "conformance/runtime/support.h"

#define NO_FORMAT(function, ...) GIVES(cudaErrorInvalidChannelDescriptor, function, __VA_ARGS__)

static const struct {
    const char *name;
    struct cudaChannelFormatDesc channels;
    bool exists;
} formats[] = {
    {"uchar4", {8, 8, 8, 8, cudaChannelFormatKindUnsigned}, true},
    {"short2", {16, 16, 0, 0, cudaChannelFormatKindSigned}, true},
    {"half", {16, 0, 0, 0, cudaChannelFormatKindFloat}, true},
    {"float4", {32, 32, 32, 32, cudaChannelFormatKindFloat}, true},
    {"float3", {32, 32, 32, 0, cudaChannelFormatKindFloat}, false},
    {"double", {64, 0, 0, 0, cudaChannelFormatKindFloat}, false},
    {"unequal", {8, 16, 0, 0, cudaChannelFormatKindSigned}, false},
    {"gap", {8, 0, 8, 0, cudaChannelFormatKindSigned}, false},
    {"none", {8, 0, 0, 0, cudaChannelFormatKindNone}, false},
};

TABLE(array, has_a_format, FROM_HARDWARE, formats)
{
    cudaArray_t array;
    struct cudaChannelFormatDesc channels;
    if (!row->exists) {
        NO_FORMAT(cudaMallocArray, &array, &row->channels, 4, 4, 0);
        return;
    }
    OK(cudaMallocArray, &array, &row->channels, 4, 4, 0);
    OK(cudaGetChannelDesc, &channels, array);
    EXPECT(memcmp(&channels, &row->channels, sizeof channels) == 0);
    OK(cudaFreeArray, array);
}

CASE(array, has_a_shape_and_levels, FROM_HARDWARE)
{
    struct cudaChannelFormatDesc channel = int_channel();
    struct cudaExtent extent;
    cudaArray_t array, level;
    cudaMipmappedArray_t mipmap;
    unsigned flags;
    OK(cudaMalloc3DArray, &array, &channel, (struct cudaExtent){5, 0, 3}, cudaArrayLayered);
    OK(cudaArrayGetInfo, NULL, &extent, &flags, array);
    EXPECT(extent.width == 5 && extent.height == 0 && extent.depth == 3);
    EXPECT_EQ(flags, cudaArrayLayered);
    OK(cudaMallocMipmappedArray, &mipmap, &channel, (struct cudaExtent){8, 4, 0}, 3, 0);
    OK(cudaGetMipmappedArrayLevel, &level, mipmap, 2);
    OK(cudaArrayGetInfo, &channel, &extent, NULL, level);
    EXPECT(extent.width == 2 && extent.height == 1);

    struct cudaArrayMemoryRequirements needs;
    cudaArray_t deferred;
    cudaMipmappedArray_t deferred_mipmap;
    OK(cudaMallocArray, &deferred, &channel, 64, 64, cudaArrayDeferredMapping);
    OK(cudaMallocMipmappedArray, &deferred_mipmap, &channel, (struct cudaExtent){64, 64, 0}, 2,
       cudaArrayDeferredMapping);
    OK(cudaArrayGetMemoryRequirements, &needs, deferred, 0);
    EXPECT(needs.size >= 16384);
    OK(cudaMipmappedArrayGetMemoryRequirements, &needs, deferred_mipmap, 0);
    EXPECT(needs.size >= 20480);
    INVALID(cudaArrayGetMemoryRequirements, &needs, array, 0);
    INVALID(cudaMipmappedArrayGetMemoryRequirements, &needs, mipmap, 0);
    INVALID(cudaGetMipmappedArrayLevel, &level, mipmap, 3);
    OK(cudaFreeMipmappedArray, mipmap);
    OK(cudaFreeMipmappedArray, NULL);
    OK(cudaFreeArray, NULL);
    INVALID(cudaMallocArray, &level, &channel, 0, 4, 0);
    INVALID(cudaMallocArray, &level, &channel, 4, 4, cudaArrayLayered);
    INVALID(cudaMalloc3DArray, &level, &channel, (struct cudaExtent){4, 5, 6}, cudaArrayCubemap);
    INVALID(cudaMallocMipmappedArray, &mipmap, &channel, (struct cudaExtent){0}, 1, 0);
    NO_HANDLE(cudaArrayGetInfo, &channel, &extent, &flags, NULL);
    NO_HANDLE(cudaGetChannelDesc, &channel, NULL);
}

CASE(array, is_freed_once, OUR_CHOICE)
{
    struct cudaChannelFormatDesc channel = int_channel();
    cudaArray_t array = int_array(4, 0, 0);
    cudaMipmappedArray_t mipmap;
    OK(cudaMallocMipmappedArray, &mipmap, &channel, (struct cudaExtent){8, 0, 0}, 2, 0);
    OK(cudaFreeArray, array);
    OK(cudaFreeMipmappedArray, mipmap);
    NO_HANDLE(cudaFreeArray, array);
    NO_HANDLE(cudaFreeMipmappedArray, mipmap);
}

static const struct {
    const char *name;
    struct cudaChannelFormatDesc channels;
    cudaError_t filtered, normalized;
} texels[] = {
    {"uchar", {8, 0, 0, 0, cudaChannelFormatKindUnsigned}, cudaErrorInvalidFilterSetting, 0},
    {"int",
     {32, 0, 0, 0, cudaChannelFormatKindSigned},
     cudaErrorInvalidFilterSetting,
     cudaErrorInvalidNormSetting},
    {"half", {16, 0, 0, 0, cudaChannelFormatKindFloat}, 0, cudaErrorInvalidNormSetting},
    {"float", {32, 0, 0, 0, cudaChannelFormatKindFloat}, 0, cudaErrorInvalidNormSetting},
};

TABLE(texture, is_read_as_its_format_allows, FROM_HARDWARE, texels)
{
    struct cudaResourceDesc resource = {.resType = cudaResourceTypeArray};
    struct cudaTextureDesc filtered = {.filterMode = cudaFilterModeLinear};
    struct cudaTextureDesc normalized = {.readMode = cudaReadModeNormalizedFloat};
    cudaTextureObject_t texture;
    OK(cudaMallocArray, &resource.res.array.array, &row->channels, 4, 4, 0);
    GIVES(row->filtered, cudaCreateTextureObject, &texture, &resource, &filtered, NULL);
    GIVES(row->normalized, cudaCreateTextureObject, &texture, &resource, &normalized, NULL);
}

CASE(texture, gives_back_its_descriptions, FROM_HARDWARE)
{
    struct cudaResourceDesc rows = {.resType = cudaResourceTypePitch2D}, resource;
    rows.res.pitch2D.desc = int_channel();
    rows.res.pitch2D.width = rows.res.pitch2D.height = 4;
    OK(cudaMallocPitch, &rows.res.pitch2D.devPtr, &rows.res.pitch2D.pitchInBytes, 16, 4);
    struct cudaTextureDesc wanted = {.addressMode = {cudaAddressModeMirror, cudaAddressModeBorder},
                                     .borderColor = {1, 2, 3, 4},
                                     .normalizedCoords = 1},
                           found;
    cudaTextureObject_t texture;
    OK(cudaCreateTextureObject, &texture, &rows, &wanted, NULL);
    OK(cudaGetTextureObjectResourceDesc, &resource, texture);
    OK(cudaGetTextureObjectTextureDesc, &found, texture);
    EXPECT(memcmp(&resource.res.pitch2D.desc, &rows.res.pitch2D.desc, sizeof int_channel()) == 0);
    EXPECT(resource.res.pitch2D.pitchInBytes == rows.res.pitch2D.pitchInBytes);
    EXPECT_EQ(found.addressMode[1], cudaAddressModeBorder);
    EXPECT(found.normalizedCoords && found.readMode == cudaReadModeElementType);
    OK(cudaDestroyTextureObject, texture);

    struct cudaResourceDesc array = {.res.array.array = int_array(4, 4, 0)};
    struct cudaResourceViewDesc view = {cudaResViewFormatFloat1, .width = 4, .height = 4}, seen;
    OK(cudaCreateTextureObject, &texture, &array, &wanted, &view);
    OK(cudaGetTextureObjectResourceViewDesc, &seen, texture);
    EXPECT(seen.format == cudaResViewFormatFloat1 && seen.height == 4);

    array.resType = NO_SUCH_VALUE;
    INVALID(cudaCreateTextureObject, &texture, &array, &wanted, NULL);
    INVALID(cudaGetTextureObjectResourceDesc, &resource, 0);
    INVALID(cudaGetTextureObjectTextureDesc, &found, 0);
    INVALID(cudaGetTextureObjectResourceViewDesc, &seen, 0);
    OK(cudaDestroyTextureObject, 0);
}

CASE(surface, is_of_an_array, FROM_HARDWARE)
{
    struct cudaChannelFormatDesc channel = int_channel();
    struct cudaResourceDesc array = {.resType = cudaResourceTypeArray}, found;
    cudaSurfaceObject_t surface;
    OK(cudaMallocArray, &array.res.array.array, &channel, 4, 4, cudaArraySurfaceLoadStore);
    OK(cudaCreateSurfaceObject, &surface, &array);
    OK(cudaGetSurfaceObjectResourceDesc, &found, surface);
    EXPECT(found.res.array.array == array.res.array.array);
    OK(cudaDestroySurfaceObject, surface);
    struct cudaResourceDesc linear = {cudaResourceTypeLinear,
                                      .res.linear = {device_ints(4), channel, 16}};
    INVALID(cudaCreateSurfaceObject, &surface, &linear);
    INVALID(cudaGetSurfaceObjectResourceDesc, &found, 0);
}

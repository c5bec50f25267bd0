/* texture.c: texture and surface objects. Values are compared in 128ths, which is exact for all of
 * them. */
#include "conformance/driver/buffers.h"

static const float texels[] = {10, 20, 30, 40, 50, 60, 70, 80};

#define EXPECT_SAMPLE(expected, ...) EXPECT_EQ(128 * sample(__VA_ARGS__), 128 * (expected))

static float
sample(const char *kernel, CUtexObject texture, float x, float y, float z)
{
    CUdeviceptr result = buffer(PINNED, 0);
    launch(kernel_of("driver/texture", kernel), 1, 1, NULL,
           ARGUMENTS(&result, &texture, &x, &y, &z));
    OK(cuCtxSynchronize);
    return *(float *)pointer_of(result);
}

static CUarray
filled(CUarray array, const float *values)
{
    CUDA_ARRAY3D_DESCRIPTOR shape;
    OK(cuArray3DGetDescriptor_v2, &shape, array);
    CUDA_MEMCPY3D copy = {.srcMemoryType = CU_MEMORYTYPE_HOST,
                          .srcHost = values,
                          .dstMemoryType = CU_MEMORYTYPE_ARRAY,
                          .dstArray = array,
                          .WidthInBytes = shape.Width * sizeof(float),
                          .Height = shape.Height,
                          .Depth = shape.Depth ? shape.Depth : 1};
    OK(cuMemcpy3D_v2, &copy);
    return array;
}

static CUDA_RESOURCE_DESC
array_of(size_t width, size_t height, size_t depth, unsigned int flags)
{
    CUarray array =
        new_array((CUDA_ARRAY3D_DESCRIPTOR){width, height, depth, CU_AD_FORMAT_FLOAT, 1, flags});
    return (CUDA_RESOURCE_DESC){CU_RESOURCE_TYPE_ARRAY, .res.array = {filled(array, texels)}};
}

static CUtexObject
new_texture(CUDA_RESOURCE_DESC resource, CUDA_TEXTURE_DESC sampler,
            const CUDA_RESOURCE_VIEW_DESC *view)
{
    CUtexObject texture = 0;
    OK(cuTexObjectCreate, &texture, &resource, &sampler, view);
    return texture;
}

#define ALL_AXES(mode) .addressMode = {mode, mode, mode}
#define CLAMPED ALL_AXES(CU_TR_ADDRESS_MODE_CLAMP)

/* Sampling the rows 10 20 30 40 and 50 60 70 80. */

static const struct {
    const char *name;
    CUfilter_mode filter;
    float x, y, expected;
} points[] = {
    {"point_inside_the_first", CU_TR_FILTER_MODE_POINT, 0.99F, 0, 10},
    {"point_on_a_corner", CU_TR_FILTER_MODE_POINT, 1, 1, 60},
    {"point_before", CU_TR_FILTER_MODE_POINT, -3, 0, 10},
    {"point_beyond", CU_TR_FILTER_MODE_POINT, 9, 9, 80},
    {"linear_at_a_centre", CU_TR_FILTER_MODE_LINEAR, 0.5F, 0.5F, 10},
    {"linear_between_two", CU_TR_FILTER_MODE_LINEAR, 1, 0.5F, 15},
    {"linear_with_rounded_weights", CU_TR_FILTER_MODE_LINEAR, 0.8F, 0.5F, 13.0078125F},
    {"linear_between_four", CU_TR_FILTER_MODE_LINEAR, 1, 1, 35},
};

static const struct {
    const char *name;
    bool is_array;
} planes[] = {{"array", true}, {"pitched", false}};

PRODUCT(texture, is_sampled, FROM_HARDWARE, planes, plane, points, point)
{
    CUDA_RESOURCE_DESC resource = array_of(4, 2, 0, 0);
    if (!plane->is_array) {
        CUdeviceptr rows = buffer(DEVICE, 0);
        OK(cuMemcpyHtoD_v2, rows, texels, 16);
        OK(cuMemcpyHtoD_v2, rows + 96, texels + 4, 16);
        resource = (CUDA_RESOURCE_DESC){CU_RESOURCE_TYPE_PITCH2D,
                                        .res.pitch2D = {rows, CU_AD_FORMAT_FLOAT, 1, 4, 2, 96}};
    }
    CUtexObject texture =
        new_texture(resource, (CUDA_TEXTURE_DESC){CLAMPED, .filterMode = point->filter}, NULL);
    EXPECT_SAMPLE(point->expected, "sample_2d", texture, point->x, point->y, 0);
    OK(cuTexObjectDestroy, texture);
}

/* The border is 5. Only it and clamping work without normalized coordinates. */
static const struct {
    const char *name;
    CUaddress_mode mode;
    float before, beyond, blended_at_0, unnormalized;
} modes[] = {
    {"wrap", CU_TR_ADDRESS_MODE_WRAP, 30, 10, 25, 10},
    {"clamp", CU_TR_ADDRESS_MODE_CLAMP, 10, 40, 10, 10},
    {"mirror", CU_TR_ADDRESS_MODE_MIRROR, 20, 40, 10, 10},
    {"border", CU_TR_ADDRESS_MODE_BORDER, 5, 5, 7.5F, 5},
};

TABLE(texture, has_an_address_mode, FROM_MANUAL, modes)
{
    CUDA_RESOURCE_DESC resource = array_of(4, 2, 0, 0);
    CUDA_TEXTURE_DESC sampler = {ALL_AXES(row->mode), .borderColor = {5}};
    EXPECT_SAMPLE(row->unnormalized, "sample_2d", new_texture(resource, sampler, NULL), -1.5F, 0,
                  0);
    sampler.flags = CU_TRSF_NORMALIZED_COORDINATES;
    CUtexObject nearest = new_texture(resource, sampler, NULL);
    EXPECT_SAMPLE(row->before, "sample_2d", nearest, -0.3F, 0.25F, 0);
    EXPECT_SAMPLE(row->beyond, "sample_2d", nearest, 1.1F, 0.25F, 0);
    sampler.filterMode = CU_TR_FILTER_MODE_LINEAR;
    EXPECT_SAMPLE(row->blended_at_0, "sample_2d", new_texture(resource, sampler, NULL), 0, 0.25F,
                  0);
}

static const struct {
    const char *name, *kernel;
    CUarray_format format;
    unsigned int flags;
    uint32_t bits;
    float expected;
} readings[] = {
    {"u8", "fetch_int", CU_AD_FORMAT_UNSIGNED_INT8, CU_TRSF_READ_AS_INTEGER, 0xff, 255},
    {"s8", "fetch_int", CU_AD_FORMAT_SIGNED_INT8, CU_TRSF_READ_AS_INTEGER, 0xff, -1},
    {"u16", "fetch_int", CU_AD_FORMAT_UNSIGNED_INT16, CU_TRSF_READ_AS_INTEGER, 0x8000, 32768},
    {"s16", "fetch_int", CU_AD_FORMAT_SIGNED_INT16, CU_TRSF_READ_AS_INTEGER, 0x8000, -32768},
    {"s32", "fetch_int", CU_AD_FORMAT_SIGNED_INT32, 0, 0xfffffff9, -7},
    {"u8_as_float", "fetch_float", CU_AD_FORMAT_UNSIGNED_INT8, 0, 0xff, 1},
    {"s8_as_float", "fetch_float", CU_AD_FORMAT_SIGNED_INT8, 0, 0x80, -1},
    {"u16_as_float", "fetch_float", CU_AD_FORMAT_UNSIGNED_INT16, 0, 0xffff, 1},
    {"s16_as_float", "fetch_float", CU_AD_FORMAT_SIGNED_INT16, 0, 0x7fff, 1},
    {"unorm8", "fetch_float", CU_AD_FORMAT_UNORM_INT8X1, 0, 0xff, 1},
    {"snorm16", "fetch_float", CU_AD_FORMAT_SNORM_INT16X1, 0, 0x8001, -1},
    {"half", "fetch_float", CU_AD_FORMAT_HALF, 0, 0xc100, -2.5F},
    {"float", "fetch_float", CU_AD_FORMAT_FLOAT, 0, 0x40600000, 3.5F},
};

TABLE(texture, of_linear_memory_is_fetched, FROM_MANUAL, readings)
{
    CUdeviceptr memory = buffer(DEVICE, 0);
    OK(cuMemcpyHtoD_v2, memory, &row->bits, sizeof row->bits);
    CUDA_RESOURCE_DESC resource = {CU_RESOURCE_TYPE_LINEAR,
                                   .res.linear = {memory, row->format, 1, 64}};
    CUtexObject texture =
        new_texture(resource, (CUDA_TEXTURE_DESC){CLAMPED, .flags = row->flags}, NULL);
    EXPECT_SAMPLE(row->expected, row->kernel, texture, 0, 0, 0);
    EXPECT_SAMPLE(0, row->kernel, texture, 64, 0, 0);
}

CASE(texture, blends_slices_but_not_layers, FROM_MANUAL)
{
    CUDA_TEXTURE_DESC sampler = {CLAMPED, .filterMode = CU_TR_FILTER_MODE_LINEAR};
    CUDA_RESOURCE_DESC layers = array_of(2, 2, 2, CUDA_ARRAY3D_LAYERED);
    CUDA_RESOURCE_VIEW_DESC second = {
        CU_RES_VIEW_FORMAT_FLOAT_1X32, 2, 2, 2, .firstLayer = 1, .lastLayer = 1};
    EXPECT_SAMPLE(45, "sample_3d", new_texture(array_of(2, 2, 2, 0), sampler, NULL), 1, 1, 1);
    EXPECT_SAMPLE(65, "sample_layer", new_texture(layers, sampler, NULL), 1, 1, 1);
    EXPECT_SAMPLE(65, "sample_layer", new_texture(layers, sampler, &second), 1, 1, 0);
}

static const struct {
    const char *name;
    CUfilter_mode filter;
    float level, highest, expected;
} levels[] = {
    {"first", CU_TR_FILTER_MODE_POINT, 0, 1, 10},
    {"second", CU_TR_FILTER_MODE_POINT, 1, 1, 50},
    {"between", CU_TR_FILTER_MODE_LINEAR, 0.5F, 1, 30},
    {"clamped", CU_TR_FILTER_MODE_POINT, 1, 0, 10},
};

TABLE(texture, of_a_mipmap_chooses_levels, FROM_MANUAL, levels)
{
    CUDA_RESOURCE_DESC resource = {.resType = CU_RESOURCE_TYPE_MIPMAPPED_ARRAY};
    CUmipmappedArray *mipmap = &resource.res.mipmap.hMipmappedArray;
    begin();
    OK(cuMipmappedArrayCreate, mipmap,
       &(CUDA_ARRAY3D_DESCRIPTOR){2, 2, 0, CU_AD_FORMAT_FLOAT, 1, 0}, 2);
    for (size_t i = 0; i < 2; i++) {
        CUarray level = NULL;
        OK(cuMipmappedArrayGetLevel, &level, *mipmap, i);
        filled(level, texels + 4 * i);
    }
    CUDA_TEXTURE_DESC sampler = {CLAMPED, .flags = CU_TRSF_NORMALIZED_COORDINATES,
                                 .mipmapFilterMode = row->filter,
                                 .maxMipmapLevelClamp = row->highest};
    EXPECT_SAMPLE(row->expected, "sample_level", new_texture(resource, sampler, NULL), 0.25F, 0.25F,
                  row->level);
}

/* Creation. */

static const struct {
    const char *name;
    CUDA_TEXTURE_DESC sampler;
    bool is_good;
} samplers[] = {
    {"unknown_address_mode", {.addressMode = {4}}, false},
    {"unknown_mode_of_an_absent_axis", {.addressMode = {0, 0, 4}}, true},
    {"unknown_filter", {.filterMode = 2}, false},
    {"unknown_filter_of_levels", {.mipmapFilterMode = 2}, false},
    {"unknown_flag", {.flags = 0x80}, false},
    {"srgb", {.flags = CU_TRSF_SRGB}, true},
    {"seamless_plane", {.flags = CU_TRSF_SEAMLESS_CUBEMAP}, false},
    {"great_anisotropy", {.maxAnisotropy = 99}, true},
    {"reserved_words", {.reserved = {1}}, false},
};

TABLE(texture, has_a_sampler, FROM_HARDWARE, samplers)
{
    CUDA_RESOURCE_DESC resource = array_of(4, 2, 0, 0);
    GIVES(row->is_good ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE, cuTexObjectCreate,
          &(CUtexObject){0}, &resource, &row->sampler, NULL);
}

/* The addresses are offsets into a buffer. */
#define LINEAR(offset, channels, bytes)                                                            \
    {                                                                                              \
        CU_RESOURCE_TYPE_LINEAR, .res.linear = { offset, CU_AD_FORMAT_FLOAT, channels, bytes }     \
    }
#define PITCHED(offset, pitch)                                                                     \
    {                                                                                              \
        CU_RESOURCE_TYPE_PITCH2D, .res.pitch2D = { offset, CU_AD_FORMAT_FLOAT, 1, 8, 4, pitch }    \
    }

static const struct {
    const char *name;
    CUDA_RESOURCE_DESC resource;
    bool is_good;
} memories[] = {
    {"linear_at_512", LINEAR(512, 1, 64), true},
    {"linear_at_256", LINEAR(256, 1, 64), false},
    {"linear_and_empty", LINEAR(0, 1, 0), true},
    {"linear_past_its_allocation", LINEAR(0, 1, 2L * BUFFER_BYTES), true},
    {"linear_of_3_channels", LINEAR(0, 3, 96), false},
    {"pitch_of_32", PITCHED(0, 32), true},
    {"pitch_of_48", PITCHED(0, 48), false},
    {"pitched_at_256", PITCHED(256, 64), false},
    {"unknown_type", {.resType = 4}, false},
    {"flags",
     {CU_RESOURCE_TYPE_LINEAR, .res.linear = {0, CU_AD_FORMAT_FLOAT, 1, 64}, .flags = 1},
     false},
};

TABLE(texture, lies_in_memory, FROM_HARDWARE, memories)
{
    CUDA_RESOURCE_DESC resource = row->resource;
    resource.res.linear.devPtr += buffer(DEVICE, 0);
    GIVES(row->is_good ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE, cuTexObjectCreate,
          &(CUtexObject){0}, &resource, &(CUDA_TEXTURE_DESC){0}, NULL);
}

static const struct {
    const char *name;
    CUDA_RESOURCE_VIEW_DESC view;
    bool is_good;
} views[] = {
    {"the_same", {CU_RES_VIEW_FORMAT_FLOAT_1X32, 4, .height = 2}, true},
    {"as_four_bytes", {CU_RES_VIEW_FORMAT_UINT_4X8, 4, .height = 2}, true},
    {"as_one_byte", {CU_RES_VIEW_FORMAT_UINT_1X8, 4, .height = 2}, false},
    {"no_format", {CU_RES_VIEW_FORMAT_NONE, 4, .height = 2}, false},
    {"unknown_format", {99, 4, .height = 2}, false},
    {"narrower", {CU_RES_VIEW_FORMAT_FLOAT_1X32, 2, .height = 2}, false},
    {"deeper", {CU_RES_VIEW_FORMAT_FLOAT_1X32, 4, 2, .depth = 1}, false},
    {"more_levels", {CU_RES_VIEW_FORMAT_FLOAT_1X32, 4, 2, .lastMipmapLevel = 1}, false},
    {"more_layers", {CU_RES_VIEW_FORMAT_FLOAT_1X32, 4, 2, .lastLayer = 1}, false},
};

TABLE(texture, has_a_view, FROM_HARDWARE, views)
{
    CUDA_RESOURCE_DESC resource = array_of(4, 2, 0, 0);
    CUDA_RESOURCE_VIEW_DESC found = {0};
    CUtexObject texture = 0;
    CUresult result = row->is_good ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
    GIVES(result, cuTexObjectCreate, &texture, &resource, &(CUDA_TEXTURE_DESC){0}, &row->view);
    GIVES(result, cuTexObjectGetResourceViewDesc, &found, texture);
    EXPECT_EQ(found.format, row->is_good ? row->view.format : 0);
}

CASE(texture, describes_itself_until_it_is_destroyed, FROM_HARDWARE)
{
    CUDA_RESOURCE_DESC resource = array_of(4, 2, 0, 0), found = {0};
    CUDA_TEXTURE_DESC sampler = {CLAMPED, .filterMode = CU_TR_FILTER_MODE_LINEAR,
                                 .flags = CU_TRSF_NORMALIZED_COORDINATES},
                      settings = {0};
    CUtexObject texture = new_texture(resource, sampler, NULL);
    OK(cuTexObjectGetResourceDesc, &found, texture);
    OK(cuTexObjectGetTextureDesc, &settings, texture);
    EXPECT(found.resType == resource.resType &&
           found.res.array.hArray == resource.res.array.hArray);
    EXPECT(settings.filterMode == sampler.filterMode && settings.flags == sampler.flags);
    INVALID(cuTexObjectGetTextureDesc, NULL, texture);
    OK(cuTexObjectDestroy, texture);
    OK(cuTexObjectDestroy, texture);
    OK(cuTexObjectDestroy, 0);
    INVALID(cuTexObjectGetResourceDesc, &found, texture);
}

static const struct {
    const char *name;
    CUarray_format format;
    unsigned int channels;
    size_t width;
} widths[] = {{"u8", CU_AD_FORMAT_UNSIGNED_INT8, 1, 1 << 30},
              {"float2", CU_AD_FORMAT_FLOAT, 2, 1 << 29},
              {"float3", CU_AD_FORMAT_FLOAT, 3, 0},
              {"float4", CU_AD_FORMAT_FLOAT, 4, 1 << 28}};

TABLE(texture, of_linear_memory_has_a_greatest_width, FROM_HARDWARE, widths)
{
    size_t width = 0;
    begin();
    GIVES(row->width ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE, cuDeviceGetTexture1DLinearMaxWidth,
          &width, row->format, row->channels, 0);
    EXPECT_EQ(width, row->width);
}

CASE(surface, is_read_and_written, FROM_HARDWARE)
{
    CUDA_RESOURCE_DESC resource = array_of(4, 2, 0, CUDA_ARRAY3D_SURFACE_LDST), found = {0};
    CUsurfObject surface = 0;
    float row[4] = {0};
    OK(cuSurfObjectCreate, &surface, &resource);
    EXPECT_SAMPLE(30, "double_texel", surface, 2, 0, 0);
    OK(cuMemcpyAtoH_v2, row, resource.res.array.hArray, 0, sizeof row);
    EXPECT(row[1] == 20 && row[2] == 60 && row[3] == 40);
    OK(cuSurfObjectGetResourceDesc, &found, surface);
    EXPECT(found.res.array.hArray == resource.res.array.hArray);
    OK(cuSurfObjectDestroy, surface);
    INVALID(cuSurfObjectGetResourceDesc, &found, 0);
    resource.resType = CU_RESOURCE_TYPE_LINEAR;
    INVALID(cuSurfObjectCreate, &surface, &resource);
}

CASE(texture, and_surface_need_a_context_to_be_destroyed, FROM_MANUAL)
{
    begin();
    OK(cuCtxSetCurrent, NULL);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuTexObjectDestroy, 0);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuSurfObjectDestroy, 0);
}

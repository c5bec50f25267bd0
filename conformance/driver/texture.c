/* texture.c: what kernels read through texture and surface objects. Values are compared in whole
 * 128ths. */
#include "conformance/driver/buffers.h"

static const float texels[] = {10,  20,  30,  40,  50,  60,  70,  80,  90,  100, 110, 120,
                               130, 140, 150, 160, 170, 180, 190, 200, 210, 220, 230, 240};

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
                          .Height = shape.Height ? shape.Height : 1,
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

TABLE(texture, has_an_address_mode, FROM_HARDWARE, modes)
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
    {"half", "fetch_float", CU_AD_FORMAT_HALF, 0, 0xc100, -2.5F},
    {"float", "fetch_float", CU_AD_FORMAT_FLOAT, 0, 0x40600000, 3.5F},
};

TABLE(texture, of_linear_memory_is_fetched, FROM_HARDWARE, readings)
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

/* Each array has one texel, of 4 bytes at most. */
static const struct {
    const char *name;
    CUarray_format format;
    unsigned int channels, flags;
    uint32_t bits;
    float channel, expected;
} conversions[] = {
    {"unorm8", CU_AD_FORMAT_UNORM_INT8X4, 4, 0, 0x00ff0000, 2, 1},
    {"snorm16", CU_AD_FORMAT_SNORM_INT16X2, 2, 0, 0x80010000, 1, -1},
    {"half", CU_AD_FORMAT_HALF, 2, 0, 0x3e000000, 1, 1.5F},
    {"missing_green", CU_AD_FORMAT_FLOAT, 1, 0, 0x40600000, 1, 0},
    {"missing_alpha", CU_AD_FORMAT_FLOAT, 1, 0, 0x40600000, 3, 0},
    {"srgb_colour", CU_AD_FORMAT_UNSIGNED_INT8, 4, CU_TRSF_SRGB, 0x81000081, 0, 28.0F / 128},
    {"srgb_alpha", CU_AD_FORMAT_UNSIGNED_INT8, 4, CU_TRSF_SRGB, 0x81000081, 3, 64.0F / 128},
};

TABLE(texture, converts_channels, FROM_HARDWARE, conversions)
{
    CUarray array = new_array((CUDA_ARRAY3D_DESCRIPTOR){1, 1, 0, row->format, row->channels, 0});
    OK(cuMemcpyHtoA_v2, array, 0, &row->bits, sizeof row->bits);
    CUDA_RESOURCE_DESC resource = {CU_RESOURCE_TYPE_ARRAY, .res.array = {array}};
    CUtexObject texture =
        new_texture(resource, (CUDA_TEXTURE_DESC){CLAMPED, .flags = row->flags}, NULL);
    EXPECT_SAMPLE(row->expected, "sample_channel", texture, 0, 0, row->channel);
}

/* Each face has 2 x 2 texels. */
static const struct {
    const char *name;
    float x, y, z, expected;
} rays[] = {
    {"right", 1, 0.5F, -0.5F, 20},   {"left", -1, 0.5F, -0.5F, 50},  {"up", 0.5F, 1, 0.5F, 120},
    {"down", -0.5F, -1, -0.5F, 150}, {"front", 0.5F, -0.5F, 1, 200}, {"back", 1, -1, -2, 230},
};

TABLE(texture, of_a_cube_is_hit_by_a_ray, FROM_HARDWARE, rays)
{
    CUDA_TEXTURE_DESC sampler = {CLAMPED, .flags = CU_TRSF_NORMALIZED_COORDINATES};
    CUtexObject cube = new_texture(array_of(2, 2, 6, CUDA_ARRAY3D_CUBEMAP), sampler, NULL);
    EXPECT_SAMPLE(row->expected, "sample_cube", cube, row->x, row->y, row->z);
}

CASE(texture, is_gathered_anticlockwise_from_the_lower_left, FROM_HARDWARE)
{
    static const float corners[] = {60, 70, 30, 20};
    CUtexObject texture = new_texture(array_of(4, 2, 0, CUDA_ARRAY3D_TEXTURE_GATHER),
                                      (CUDA_TEXTURE_DESC){CLAMPED}, NULL);
    for (int i = 0; i < 4; i++)
        EXPECT_SAMPLE(corners[i], "gather", texture, 2, 1, (float)i);
}

CASE(texture, blends_slices_but_not_layers, FROM_HARDWARE)
{
    CUDA_TEXTURE_DESC sampler = {CLAMPED, .filterMode = CU_TR_FILTER_MODE_LINEAR};
    CUDA_RESOURCE_DESC layers = array_of(2, 2, 2, CUDA_ARRAY3D_LAYERED);
    CUDA_RESOURCE_VIEW_DESC second = {
        CU_RES_VIEW_FORMAT_FLOAT_1X32, 2, 2, 2, .firstLayer = 1, .lastLayer = 1};
    EXPECT_SAMPLE(25, "sample_1d", new_texture(array_of(4, 0, 0, 0), sampler, NULL), 2, 0, 0);
    EXPECT_SAMPLE(45, "sample_3d", new_texture(array_of(2, 2, 2, 0), sampler, NULL), 1, 1, 1);
    EXPECT_SAMPLE(65, "sample_layer", new_texture(layers, sampler, NULL), 1, 1, 1);
    EXPECT_SAMPLE(65, "sample_layer", new_texture(layers, sampler, &second), 1, 1, 0);
}

/* The first level starts with 10, and the second with 50. */
static const struct {
    const char *name, *kernel;
    CUfilter_mode filter;
    float level_or_step, bias, highest, expected;
} levels[] = {
    {"first", "sample_level", CU_TR_FILTER_MODE_POINT, 0, 0, 1, 10},
    {"second", "sample_level", CU_TR_FILTER_MODE_POINT, 1, 0, 1, 50},
    {"nearest", "sample_level", CU_TR_FILTER_MODE_POINT, 0.75F, 0, 1, 50},
    {"between", "sample_level", CU_TR_FILTER_MODE_LINEAR, 0.5F, 0, 1, 30},
    {"clamped", "sample_level", CU_TR_FILTER_MODE_POINT, 1, 0, 0, 10},
    {"biased", "sample_level", CU_TR_FILTER_MODE_POINT, 0, 1, 1, 50},
    {"by_a_step_of_one_texel", "sample_by_step", CU_TR_FILTER_MODE_POINT, 0.5F, 0, 1, 10},
    {"by_a_step_of_two_texels", "sample_by_step", CU_TR_FILTER_MODE_POINT, 1, 0, 1, 50},
};

TABLE(texture, of_a_mipmap_chooses_levels, FROM_HARDWARE, levels)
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
                                 .mipmapFilterMode = row->filter, .mipmapLevelBias = row->bias,
                                 .maxMipmapLevelClamp = row->highest};
    EXPECT_SAMPLE(row->expected, row->kernel, new_texture(resource, sampler, NULL), 0.25F, 0.25F,
                  row->level_or_step);
}

CASE(surface, is_read_and_written, FROM_HARDWARE)
{
    CUDA_RESOURCE_DESC resource = array_of(4, 2, 0, CUDA_ARRAY3D_SURFACE_LDST), found = {0};
    CUsurfObject surface = 0;
    float row[4] = {0};
    OK(cuSurfObjectCreate, &surface, &resource);
    EXPECT_SAMPLE(0, "read_or_zero", surface, 4, 1, 0);
    EXPECT_SAMPLE(80, "read_clamped", surface, 9, 9, 0);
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

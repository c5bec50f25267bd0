/* texture_object.c: which texture objects can be made, and what they say of themselves. */
#include "conformance/driver/buffers.h"

static CUDA_RESOURCE_DESC
plane(void)
{
    CUarray array = new_array((CUDA_ARRAY3D_DESCRIPTOR){4, 2, 0, CU_AD_FORMAT_FLOAT, 1, 0});
    return (CUDA_RESOURCE_DESC){CU_RESOURCE_TYPE_ARRAY, .res.array = {array}};
}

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
    CUDA_RESOURCE_DESC resource = plane();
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
    {"linear_and_normalized",
     {CU_RESOURCE_TYPE_LINEAR, .res.linear = {0, CU_AD_FORMAT_UNORM_INT8X1, 1, 64}},
     false},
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
    CUDA_RESOURCE_DESC resource = plane();
    CUDA_RESOURCE_VIEW_DESC found = {0};
    CUtexObject texture = 0;
    CUresult result = row->is_good ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
    GIVES(result, cuTexObjectCreate, &texture, &resource, &(CUDA_TEXTURE_DESC){0}, &row->view);
    GIVES(result, cuTexObjectGetResourceViewDesc, &found, texture);
    EXPECT_EQ(found.format, row->is_good ? row->view.format : 0);
}

CASE(texture, describes_itself_until_it_is_destroyed, FROM_HARDWARE)
{
    CUDA_RESOURCE_DESC resource = plane(), found = {0};
    CUDA_TEXTURE_DESC sampler = {.filterMode = CU_TR_FILTER_MODE_LINEAR,
                                 .flags = CU_TRSF_NORMALIZED_COORDINATES},
                      settings = {0};
    CUtexObject texture = 0;
    OK(cuTexObjectCreate, &texture, &resource, &sampler, NULL);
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

CASE(texture, and_surface_need_a_context_to_be_destroyed, FROM_HARDWARE)
{
    begin();
    OK(cuCtxSetCurrent, NULL);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuTexObjectDestroy, 0);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuSurfObjectDestroy, 0);
}

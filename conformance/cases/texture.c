/* texture.c: texture and surface objects. */
#include "conformance/arrays.h"

/* As in kernels.hip. */
enum sampling {
    FETCH,
    LINE,
    PLANE,
    VOLUME,
    LINE_LAYER,
    PLANE_LAYER,
    CUBE,
    CUBE_LAYER,
    GATHER,
    PLANE_LEVEL,
    PLANE_GRADIENT,
};

union texel {
    float f[4];
    int i[4];
};

/* `w` is the layer, the level or the channel. For gradients, it and `z` are their lengths. */
static union texel
sample_all(enum sampling how, hipTextureObject_t object, float x, float y, float z, float w)
{
    static union texel *at;
    if (!at)
        at = (union texel *)pinned_ints(4);
    *at = (union texel){{x, y, z, w}};
    launch("sample", 1, 1, NULL, ARGUMENTS(&how, &object, &at));
    OK(hipDeviceSynchronize);
    return *at;
}

static float
sample(enum sampling how, hipTextureObject_t object, float x, float y, float z, float w)
{
    return sample_all(how, object, x, y, z, w).f[0];
}

static hipResourceDesc
resource_of(hipArray_t array)
{
    return (hipResourceDesc){hipResourceTypeArray, .res.array = {array}};
}

static hipTextureObject_t
new_texture(hipResourceDesc resource, hipTextureDesc sampler)
{
    hipTextureObject_t object = NULL;
    OK(hipCreateTextureObject, &object, &resource, &sampler, NULL);
    return object;
}

static hipTextureObject_t
counting_texture(hipExtent extent, unsigned int flags, hipTextureFilterMode filter)
{
    return new_texture(resource_of(counting_array(extent, flags)),
                       (hipTextureDesc){.filterMode = filter});
}

CASE(texture, address_modes_decide_what_lies_beyond_the_edge, FROM_MANUAL)
{
    static const float expected[][12] = {
        [hipAddressModeWrap] = {1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4},
        [hipAddressModeClamp] = {1, 1, 1, 1, 1, 2, 3, 4, 4, 4, 4, 4},
        [hipAddressModeMirror] = {4, 3, 2, 1, 1, 2, 3, 4, 4, 3, 2, 1},
        [hipAddressModeBorder] = {0, 0, 0, 0, 1, 2, 3, 4, 0, 0, 0, 0},
    };
    hipResourceDesc resource = resource_of(counting_array((hipExtent){4, 0, 0}, 0));
    for (size_t mode = 0; mode < COUNT_OF(expected); mode++) {
        hipTextureDesc sampler = {{(hipTextureAddressMode)mode}, .normalizedCoords = 1};
        hipTextureObject_t object = new_texture(resource, sampler);
        for (int i = 0; i < 12; i++)
            EXPECT_EQ(sample(LINE, object, ((float)i - 3.5F) / 4, 0, 0, 0), expected[mode][i]);
    }
    EXPECT_EQ(sample(LINE, new_texture(resource, (hipTextureDesc){0}), 5, 0, 0, 0), 4);
}

CASE(texture, each_axis_has_its_mode_and_the_border_its_colour, OUR_CHOICE)
{
    hipTextureDesc sampler = {
        {hipAddressModeWrap, hipAddressModeBorder}, .borderColor = {-5}, .normalizedCoords = 1};
    hipTextureObject_t object =
        new_texture(resource_of(counting_array((hipExtent){2, 2, 0}, 0)), sampler);
    EXPECT_EQ(sample(PLANE, object, 1.25F, 0.75F, 0, 0), 3);
    EXPECT_EQ(sample(PLANE, object, 0.25F, 1.25F, 0, 0), -5);
    EXPECT_EQ(sample(PLANE, object, 1e38F, __builtin_nanf(""), 0, 0), -5);
}

CASE(texture, a_linear_filter_has_eight_fractional_bits, FROM_MANUAL)
{
    hipTextureObject_t line = counting_texture((hipExtent){4, 0, 0}, 0, hipFilterModeLinear);
    EXPECT(sample(LINE, line, 1.25F, 0, 0, 0) == 1.75F);
    EXPECT(sample(LINE, line, 0.6F, 0, 0, 0) == 1 + 26.0F / 256);
    hipTextureObject_t plane = counting_texture((hipExtent){4, 2, 0}, 0, hipFilterModeLinear);
    EXPECT(sample(PLANE, plane, 1, 0.75F, 0, 0) == 2.5F);
    hipTextureObject_t volume = counting_texture((hipExtent){4, 2, 2}, 0, hipFilterModeLinear);
    EXPECT(sample(VOLUME, volume, 1, 0.75F, 1.25F, 0) == 8.5F);
}

CASE(texture, layers_are_clamped_and_never_blended, FROM_MANUAL)
{
    hipTextureFilterMode filter = hipFilterModeLinear;
    hipTextureObject_t lines = counting_texture((hipExtent){4, 0, 3}, hipArrayLayered, filter);
    EXPECT(sample(LINE_LAYER, lines, 1, 0, 0, 1) == 5.5F);
    hipTextureObject_t planes = counting_texture((hipExtent){2, 2, 3}, hipArrayLayered, filter);
    EXPECT(sample(PLANE_LAYER, planes, 1, 1, 0, 7) == 10.5F);
}

CASE(texture, a_direction_chooses_the_face_of_a_cube, FROM_MANUAL)
{
    /* Each points at the second texel of the first row of its face. */
    static const float directions[6][3] = {{2, 1, -1}, {-2, 1, 1}, {1, 2, -1},
                                           {1, -2, 1}, {1, 1, 2},  {-1, 1, -2}};
    hipTextureObject_t cube = counting_texture((hipExtent){2, 2, 6}, hipArrayCubemap, 0);
    hipTextureObject_t cubes =
        counting_texture((hipExtent){2, 2, 12}, hipArrayCubemap | hipArrayLayered, 0);
    for (int face = 0; face < 6; face++) {
        const float *d = directions[face];
        EXPECT_EQ(sample(CUBE, cube, d[0], d[1], d[2], 0), 4 * face + 2);
        EXPECT_EQ(sample(CUBE_LAYER, cubes, d[0], d[1], d[2], 1), 24 + 4 * face + 2);
    }
}

CASE(texture, a_gather_gives_the_four_texels_of_a_filter, FROM_MANUAL)
{
    hipTextureObject_t object = counting_texture((hipExtent){4, 2, 0}, hipArrayTextureGather, 0);
    union texel got = sample_all(GATHER, object, 2, 1, 0, 0);
    EXPECT(got.f[0] == 6 && got.f[1] == 7 && got.f[2] == 3 && got.f[3] == 2);
}

CASE(texture, a_level_or_a_gradient_chooses_among_the_levels, FROM_MANUAL)
{
    hipResourceDesc resource = {hipResourceTypeMipmappedArray, .res.mipmap = {stepped_mipmap()}};
    hipTextureDesc sampler = {.normalizedCoords = 1, .maxMipmapLevelClamp = 9};
    hipTextureObject_t nearest = new_texture(resource, sampler);
    EXPECT_EQ(sample(PLANE_LEVEL, nearest, 0.5F, 0.5F, 0, 0.75F), 20);
    EXPECT_EQ(sample(PLANE_LEVEL, nearest, 0.5F, 0.5F, 0, 7), 40);
    EXPECT_EQ(sample(PLANE_GRADIENT, nearest, 0.5F, 0.5F, 0.125F, 0.5F), 20);
    EXPECT_EQ(sample(PLANE_GRADIENT, nearest, 0.5F, 0.5F, 0, 0), 10);

    sampler.mipmapFilterMode = hipFilterModeLinear;
    EXPECT_EQ(sample(PLANE_LEVEL, new_texture(resource, sampler), 0.5F, 0.5F, 0, 1.25F), 25);
    sampler.mipmapLevelBias = 1;
    sampler.maxMipmapLevelClamp = 1.5F;
    EXPECT_EQ(sample(PLANE_LEVEL, new_texture(resource, sampler), 0.5F, 0.5F, 0, 0.75F), 30);
}

CASE(texture, a_mipmap_may_be_addressed_in_texels, OUR_CHOICE)
{
    hipResourceDesc resource = {hipResourceTypeMipmappedArray, .res.mipmap = {stepped_mipmap()}};
    hipTextureDesc sampler = {.addressMode = {hipAddressModeBorder}, .maxMipmapLevelClamp = 9};
    hipTextureObject_t object = new_texture(resource, sampler);
    EXPECT_EQ(sample(PLANE_LEVEL, object, 3.5F, 0.5F, 0, 1), 20);
    EXPECT_EQ(sample(PLANE_LEVEL, object, 4.5F, 0.5F, 0, 1), 0);
}

static union texel
only_texel(hipChannelFormatDesc format, const void *bytes, hipTextureDesc sampler)
{
    hipArray_t array = new_array(format, (hipExtent){1, 0, 0}, 0, bytes);
    return sample_all(LINE, new_texture(resource_of(array), sampler), 0, 0, 0, 0);
}

CASE(texture, narrow_channels_are_widened_or_normalized, FROM_MANUAL)
{
    hipChannelFormatDesc bytes = {8, 8, 8, 8, hipChannelFormatKindSigned};
    hipChannelFormatDesc shorts = {16, 16, 16, 16, hipChannelFormatKindUnsigned};
    hipTextureDesc plain = {0}, as_float = {.readMode = hipReadModeNormalizedFloat};
    union texel got = only_texel(bytes, (int8_t[]){-128, -1, 0, 127}, plain);
    EXPECT(got.i[0] == -128 && got.i[1] == -1 && got.i[2] == 0 && got.i[3] == 127);
    got = only_texel(bytes, (int8_t[]){-128, -127, 0, 127}, as_float);
    EXPECT(got.f[0] == -1 && got.f[1] == -1 && got.f[2] == 0 && got.f[3] == 1);
    got = only_texel(shorts, (uint16_t[]){1, 2, 3, 65535}, plain);
    EXPECT(got.i[0] == 1 && got.i[1] == 2 && got.i[2] == 3 && got.i[3] == 65535);

    got = only_texel((hipChannelFormatDesc){8, .f = shorts.f}, (uint8_t[]){51}, as_float);
    EXPECT(got.f[0] == 0.2F && got.f[1] == 0 && got.f[3] == 1);
    got = only_texel((hipChannelFormatDesc){16, .f = one_float.f}, (uint16_t[]){0xc100}, plain);
    EXPECT(got.f[0] == -2.5F);
    as_float.sRGB = 1;
    bytes.f = hipChannelFormatKindUnsigned;
    got = only_texel(bytes, (uint8_t[]){188, 0, 255, 51}, as_float);
    EXPECT(got.f[0] > 0.5F && got.f[0] < 0.505F && got.f[2] == 1 && got.f[3] == 0.2F);
}

CASE(texture, reads_linear_and_pitched_memory, FROM_MANUAL)
{
    int *numbers = device_ints(128);
    launch("write_ranks", 1, 128, NULL, ARGUMENTS(&numbers));
    hipTextureObject_t linear =
        new_texture((hipResourceDesc){hipResourceTypeLinear, .res.linear = {numbers, one_int, 400}},
                    (hipTextureDesc){0});
    EXPECT_EQ(sample_all(FETCH, linear, 99, 0, 0, 0).i[0], 99);
    EXPECT_EQ(sample_all(FETCH, linear, 100, 0, 0, 0).i[0], 0);
    EXPECT_EQ(sample_all(FETCH, linear, -1, 0, 0, 0).i[0], 0);

    hipResourceDesc rows = {hipResourceTypePitch2D, .res.pitch2D = {numbers, one_int, 10, 2, 256}};
    EXPECT_EQ(sample_all(PLANE, new_texture(rows, (hipTextureDesc){0}), 20, 1, 0, 0).i[0], 73);
    rows.res.pitch2D.devPtr = numbers + 1;
    INVALID(hipCreateTextureObject, &linear, &rows, &(hipTextureDesc){0}, NULL);
    rows.res.pitch2D = (__typeof__(rows.res.pitch2D)){numbers, one_int, 10, 3, 256};
    INVALID(hipCreateTextureObject, &linear, &rows, &(hipTextureDesc){0}, NULL);
}

CASE(texture, a_view_changes_the_format_and_narrows_the_layers, FROM_MANUAL)
{
    hipResourceDesc resource = resource_of(counting_array((hipExtent){1, 0, 4}, hipArrayLayered));
    hipResourceViewDesc view = {hipResViewFormatUnsignedShort2, 1, 0, 4, .firstLayer = 1, 2};
    hipTextureObject_t object;
    OK(hipCreateTextureObject, &object, &resource, &(hipTextureDesc){0}, &view);
    EXPECT_EQ(sample_all(LINE_LAYER, object, 0, 0, 0, 0).i[1], 0x4000);
    EXPECT_EQ(sample_all(LINE_LAYER, object, 0, 0, 0, 9).i[1], 0x4040);
    view.format = hipResViewFormatFloat2;
    INVALID(hipCreateTextureObject, &object, &resource, &(hipTextureDesc){0}, &view);
}

CASE(texture, reports_its_description_in_both_styles, FROM_MANUAL)
{
    hipArray_t array = counting_array((hipExtent){4, 0, 0}, 0);
    HIP_RESOURCE_DESC resource = {HIP_RESOURCE_TYPE_ARRAY, .res.array = {array}};
    HIP_TEXTURE_DESC sampler = {{HIP_TR_ADDRESS_MODE_MIRROR},
                                .flags = HIP_TRSF_NORMALIZED_COORDINATES};
    HIP_RESOURCE_VIEW_DESC view = {HIP_RES_VIEW_FORMAT_FLOAT_1X32, .width = 4};
    hipTextureObject_t object;
    OK(hipTexObjectCreate, &object, &resource, &sampler, &view);
    EXPECT_EQ(sample(LINE, object, 1.4F, 0, 0, 0), 3);

    hipResourceDesc read_resource;
    hipTextureDesc read_sampler;
    hipResourceViewDesc read_view;
    OK(hipGetTextureObjectResourceDesc, &read_resource, object);
    OK(hipGetTextureObjectTextureDesc, &read_sampler, object);
    OK(hipGetTextureObjectResourceViewDesc, &read_view, object);
    EXPECT(read_resource.res.array.array == array && read_sampler.normalizedCoords);
    EXPECT_EQ(read_view.format, hipResViewFormatFloat1);
    OK(hipTexObjectDestroy, object);

    read_view.width = 0;
    read_sampler.sRGB = 1;
    read_resource.res.array.array = counting_array((hipExtent){4, 0, 0}, 0);
    OK(hipCreateTextureObject, &object, &read_resource, &read_sampler, &read_view);
    OK(hipTexObjectGetResourceDesc, &resource, object);
    OK(hipTexObjectGetTextureDesc, &sampler, object);
    OK(hipTexObjectGetResourceViewDesc, &view, object);
    EXPECT(resource.res.array.hArray == read_resource.res.array.array && view.width == 0);
    EXPECT_EQ(sampler.flags, HIP_TRSF_NORMALIZED_COORDINATES | HIP_TRSF_SRGB);
    OK(hipDestroyTextureObject, object);
}

CASE(texture, refuses_an_object_that_was_destroyed, OUR_CHOICE)
{
    hipTextureObject_t object = counting_texture((hipExtent){4, 0, 0}, 0, 0);
    OK(hipDestroyTextureObject, object);
    INVALID(hipDestroyTextureObject, object);
    INVALID(hipTexObjectDestroy, object);
    INVALID(hipGetTextureObjectResourceDesc, &(hipResourceDesc){0}, object);
    INVALID(hipGetTextureObjectTextureDesc, &(hipTextureDesc){0}, object);
    INVALID(hipGetTextureObjectResourceViewDesc, &(hipResourceViewDesc){0}, object);
    INVALID(hipTexObjectGetResourceDesc, &(HIP_RESOURCE_DESC){0}, object);
    INVALID(hipTexObjectGetTextureDesc, &(HIP_TEXTURE_DESC){0}, object);
    INVALID(hipTexObjectGetResourceViewDesc, &(HIP_RESOURCE_VIEW_DESC){0}, object);
    INVALID(hipTexObjectCreate, &object, &(HIP_RESOURCE_DESC){0}, &(HIP_TEXTURE_DESC){0}, NULL);
}

static int
exchange(hipSurfaceObject_t object, int x, int y, int z, int value)
{
    int *at = pinned_ints(1);
    *at = value;
    launch("exchange_on_surface", 1, 1, NULL, ARGUMENTS(&object, &x, &y, &z, &at));
    return read_int(at);
}

CASE(surface, is_read_and_written_inside_its_array_only, FROM_MANUAL)
{
    int texels[] = {1, 2, 3, 4, 5, 6, 7, 8};
    hipResourceDesc resource =
        resource_of(new_array(one_int, (hipExtent){2, 2, 2}, hipArraySurfaceLoadStore, texels));
    hipSurfaceObject_t object;
    OK(hipCreateSurfaceObject, &object, &resource);
    EXPECT_EQ(exchange(object, 1, 0, 1, 60), 6);
    EXPECT_EQ(exchange(object, 1, 0, 1, 0), 60);
    EXPECT_EQ(exchange(object, 2, 0, 0, 99), 0);
    EXPECT_EQ(exchange(object, 0, -1, 1, 99), 0);
    EXPECT_EQ(exchange(object, 0, 1, 0, 0), 3);

    OK(hipDestroySurfaceObject, object);
    INVALID(hipDestroySurfaceObject, object);
    resource = resource_of(counting_array((hipExtent){2, 2, 0}, hipArrayTextureGather));
    INVALID(hipCreateSurfaceObject, &object, &resource);
}

/* array.c: the formats, shapes and levels of arrays. */
#include "conformance/driver/buffers.h"

#include <string.h>

static void
expect_descriptor(CUarray array, CUDA_ARRAY3D_DESCRIPTOR expected)
{
    CUDA_ARRAY3D_DESCRIPTOR found = {0};
    OK(cuArray3DGetDescriptor_v2, &found, array);
    EXPECT_EQ(found.Width, expected.Width);
    EXPECT_EQ(found.Height, expected.Height);
    EXPECT_EQ(found.Depth, expected.Depth);
    EXPECT_EQ(found.Format, expected.Format);
    EXPECT_EQ(found.NumChannels, expected.NumChannels);
    EXPECT_EQ(found.Flags, expected.Flags);
}

/* A format with a number of channels of its own takes no other. */
static const struct {
    const char *name;
    CUarray_format format;
    unsigned int channel_bytes, own_channels;
} formats[] = {
    {"u8", CU_AD_FORMAT_UNSIGNED_INT8, 1, 0},
    {"u16", CU_AD_FORMAT_UNSIGNED_INT16, 2, 0},
    {"u32", CU_AD_FORMAT_UNSIGNED_INT32, 4, 0},
    {"s8", CU_AD_FORMAT_SIGNED_INT8, 1, 0},
    {"s16", CU_AD_FORMAT_SIGNED_INT16, 2, 0},
    {"s32", CU_AD_FORMAT_SIGNED_INT32, 4, 0},
    {"half", CU_AD_FORMAT_HALF, 2, 0},
    {"float", CU_AD_FORMAT_FLOAT, 4, 0},
    {"unorm8x1", CU_AD_FORMAT_UNORM_INT8X1, 1, 1},
    {"unorm16x2", CU_AD_FORMAT_UNORM_INT16X2, 2, 2},
    {"snorm16x4", CU_AD_FORMAT_SNORM_INT16X4, 2, 4},
    {"unknown", 0, 0, UINT32_MAX},
};

static const struct {
    const char *name;
    unsigned int count;
} channel_counts[] = {{"1", 1}, {"2", 2}, {"3", 3}, {"4", 4}};

PRODUCT(array, has_a_format, FROM_HARDWARE, formats, type, channel_counts, channels)
{
    CUDA_ARRAY_DESCRIPTOR given = {8, 2, type->format, channels->count}, found = {0};
    bool is_good =
        type->own_channels ? channels->count == type->own_channels : channels->count != 3;
    CUarray array = NULL;
    begin();
    GIVES(is_good ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE, cuArrayCreate_v2, &array, &given);
    if (!is_good)
        return;
    OK(cuArrayGetDescriptor_v2, &found, array);
    EXPECT(memcmp(&found, &given, sizeof given) == 0);

    /* A row ends where its texels do. */
    char bytes[8 * 16 + 1] = {0};
    size_t row_bytes = given.Width * type->channel_bytes * channels->count;
    OK(cuMemcpyHtoA_v2, array, 0, bytes, row_bytes);
    INVALID(cuMemcpyHtoA_v2, array, 0, bytes, row_bytes + 1);
    OK(cuArrayDestroy, array);
}

enum {
    LAYERED = CUDA_ARRAY3D_LAYERED,
    CUBE = CUDA_ARRAY3D_CUBEMAP,
    GATHER = CUDA_ARRAY3D_TEXTURE_GATHER
};

static const struct {
    const char *name;
    size_t width, height, depth;
    unsigned int flags;
    bool is_good;
} shapes[] = {
    {"line", 8, 0, 0, 0, true},
    {"plane", 8, 4, 0, 0, true},
    {"volume", 8, 4, 2, 0, true},
    {"no_width", 0, 4, 0, 0, false},
    {"depth_without_height", 8, 0, 6, 0, false},
    {"layered_lines", 8, 0, 6, LAYERED, true},
    {"layered_planes", 8, 8, 6, LAYERED, true},
    {"no_layers", 8, 8, 0, LAYERED, false},
    {"cube", 8, 8, 6, CUBE, true},
    {"cube_of_12_faces", 8, 8, 12, CUBE, false},
    {"oblong_cube", 8, 4, 6, CUBE, false},
    {"layered_cubes", 8, 8, 12, CUBE | LAYERED, true},
    {"layered_cubes_of_7_faces", 8, 8, 7, CUBE | LAYERED, false},
    {"surface", 8, 8, 6, CUDA_ARRAY3D_SURFACE_LDST, true},
    {"gathered_plane", 8, 8, 0, GATHER, true},
    {"gathered_line", 8, 0, 0, GATHER, false},
    {"gathered_volume", 8, 8, 6, GATHER, false},
    {"color_attachment", 8, 8, 0, CUDA_ARRAY3D_COLOR_ATTACHMENT, false},
    {"unknown_flag", 8, 8, 0, 0x200, false},
    {"longest_line", 131072, 0, 0, 0, true},
    {"too_long_a_line", 131073, 0, 0, 0, false},
    {"tallest_plane", 1, 65536, 0, 0, true},
    {"too_tall_a_plane", 1, 65537, 0, 0, false},
    {"widest_volume", 16384, 1, 1, 0, true},
    {"too_wide_a_volume", 16385, 1, 1, 0, false},
    {"deep_and_narrow_volume", 1, 1, 16385, 0, true},
    {"too_deep_a_volume", 1, 1, 32769, 0, false},
    {"too_long_a_surface", 32769, 0, 0, CUDA_ARRAY3D_SURFACE_LDST, false},
    {"too_wide_to_gather", 32769, 1, 0, GATHER, false},
    {"most_layers", 1, 1, 2048, LAYERED, true},
    {"too_many_layers", 1, 1, 2049, LAYERED, false},
    {"too_wide_a_layer", 32769, 1, 2, LAYERED, false},
};

TABLE(array, has_a_shape, FROM_HARDWARE, shapes)
{
    CUDA_ARRAY3D_DESCRIPTOR given = {
        row->width, row->height, row->depth, CU_AD_FORMAT_UNSIGNED_INT8, 1, row->flags};
    CUarray array = NULL;
    begin();
    GIVES(row->is_good ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE, cuArray3DCreate_v2, &array,
          &given);
    if (!row->is_good)
        return;
    expect_descriptor(array, given);
    OK(cuArrayDestroy, array);
}

static const struct {
    const char *name;
    size_t depth;
    unsigned int flags, asked, made;
    size_t last_width, last_height, last_depth;
} mipmaps[] = {
    {"none_is_one", 0, 0, 0, 1, 16, 8, 0}, {"three", 0, 0, 3, 3, 4, 2, 0},
    {"all", 0, 0, 5, 5, 1, 1, 0},          {"too_many_are_all", 0, 0, 7, 5, 1, 1, 0},
    {"of_a_volume", 4, 0, 2, 2, 8, 4, 2},  {"of_layers", 4, LAYERED, 2, 2, 8, 4, 4},
};

TABLE(mipmap, halves_from_level_to_level, FROM_HARDWARE, mipmaps)
{
    CUDA_ARRAY3D_DESCRIPTOR given = {16, 8, row->depth, CU_AD_FORMAT_FLOAT, 1, row->flags};
    CUmipmappedArray mipmap = NULL;
    CUarray last = NULL, again = NULL;
    begin();
    OK(cuMipmappedArrayCreate, &mipmap, &given, row->asked);
    OK(cuMipmappedArrayGetLevel, &last, mipmap, row->made - 1);
    OK(cuMipmappedArrayGetLevel, &again, mipmap, row->made - 1);
    EXPECT(last == again);
    expect_descriptor(last,
                      (CUDA_ARRAY3D_DESCRIPTOR){row->last_width, row->last_height, row->last_depth,
                                                CU_AD_FORMAT_FLOAT, 1, row->flags});
    INVALID(cuMipmappedArrayGetLevel, &last, mipmap, row->made);
    OK(cuMipmappedArrayDestroy, mipmap);
}

CASE(array, only_deferred_mapping_has_memory_requirements, FROM_HARDWARE)
{
    CUDA_ARRAY3D_DESCRIPTOR plain = {8, 4, 0, CU_AD_FORMAT_UNSIGNED_INT8, 1, 0}, deferred = plain;
    CUDA_ARRAY_MEMORY_REQUIREMENTS needs = {0};
    CUmipmappedArray mipmap = NULL;
    deferred.Flags = CUDA_ARRAY3D_DEFERRED_MAPPING;
    INVALID(cuArrayGetMemoryRequirements, &needs, new_array(plain), 0);
    OK(cuArrayGetMemoryRequirements, &needs, new_array(deferred), 0);
    EXPECT(needs.size == 65536 && needs.alignment == 65536);
    OK(cuMipmappedArrayCreate, &mipmap, &plain, 2);
    INVALID(cuMipmappedArrayGetMemoryRequirements, &needs, mipmap, 0);
    OK(cuMipmappedArrayCreate, &mipmap, &deferred, 2);
    OK(cuMipmappedArrayGetMemoryRequirements, &needs, mipmap, 0);
    EXPECT(needs.size >= 40 && needs.size % needs.alignment == 0);
}

CASE(array, refuses_null, FROM_HARDWARE)
{
    CUDA_ARRAY3D_DESCRIPTOR box = {8, 4, 0, CU_AD_FORMAT_UNSIGNED_INT8, 1, 0};
    CUarray array = new_array(box);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuArrayDestroy, NULL);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuArrayGetDescriptor_v2, &(CUDA_ARRAY_DESCRIPTOR){0}, NULL);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuMipmappedArrayDestroy, NULL);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuMipmappedArrayGetLevel, &array, NULL, 0);
    INVALID(cuArray3DGetDescriptor_v2, NULL, array);
    INVALID(cuArrayCreate_v2, &array, NULL);
    INVALID(cuMipmappedArrayCreate, NULL, &box, 1);
}

CASE(array, is_refused_once_it_is_destroyed, OUR_CHOICE)
{
    CUDA_ARRAY3D_DESCRIPTOR box = {8, 4, 0, CU_AD_FORMAT_UNSIGNED_INT8, 1, 0};
    CUarray array = new_array(box);
    OK(cuArrayDestroy, array);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuArrayDestroy, array);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuArray3DGetDescriptor_v2, &box, array);
    INVALID(cuMemcpyHtoA_v2, array, 0, &box, 1);
}

/* array.c: arrays of each shape and format. Hardware tiles them by shape and by the texel's size.
 */
#include "conformance/portable/gpu.h"

static const struct shape {
    const char *name;
    size_t width, height, depth;
    unsigned flags;
} shapes[] = {
    {"1d", 301, 0, 0, 0},
    {"2d", 67, 35, 0, 0},
    {"3d", 19, 9, 5, 0},
    {"1d_layered", 71, 0, 3, CUDA_ARRAY3D_LAYERED},
    {"2d_layered", 21, 11, 4, CUDA_ARRAY3D_LAYERED},
};

static const struct texel {
    const char *name;
    CUarray_format format;
    unsigned channels;
    size_t size;
} texels[] = {
    {"uint8", CU_AD_FORMAT_UNSIGNED_INT8, 1, 1}, {"int8_x2", CU_AD_FORMAT_SIGNED_INT8, 2, 2},
    {"half", CU_AD_FORMAT_HALF, 1, 2},           {"uint8_x4", CU_AD_FORMAT_UNSIGNED_INT8, 4, 4},
    {"int32", CU_AD_FORMAT_SIGNED_INT32, 1, 4},  {"uint16_x4", CU_AD_FORMAT_UNSIGNED_INT16, 4, 8},
    {"float_x4", CU_AD_FORMAT_FLOAT, 4, 16},
};

PRODUCT(array, keeps_its_shape_and_its_texels, FROM_MANUAL, shapes, shape, texels, texel)
{
    CUDA_ARRAY3D_DESCRIPTOR asked = {shape->width,  shape->height,   shape->depth,
                                     texel->format, texel->channels, shape->flags},
                            kept = {0};
    CUarray array = NULL;
    gpu_start();
    OK(cuArray3DCreate, &array, &asked);
    OK(cuArray3DGetDescriptor, &kept, array);
    EXPECT(kept.Width == asked.Width && kept.Height == asked.Height && kept.Depth == asked.Depth);
    EXPECT(kept.Format == asked.Format && kept.NumChannels == asked.NumChannels);
    EXPECT_EQ(kept.Flags, asked.Flags);

    size_t height = shape->height ? shape->height : 1, depth = shape->depth ? shape->depth : 1;
    size_t size = shape->width * texel->size * height * depth;
    unsigned char *sent = gpu_pinned_memory(2 * size), *returned = sent + size;
    for (size_t i = 0; i < size; i++)
        sent[i] = (unsigned char)scramble(i);
    gpu_copy_array(array, sent, shape->width * texel->size, height, depth, true);
    gpu_copy_array(array, returned, shape->width * texel->size, height, depth, false);
    EXPECT(memcmp(sent, returned, size) == 0);
    OK(cuArrayDestroy, array);
}

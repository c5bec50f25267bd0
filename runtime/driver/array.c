/* array.c: formats, arrays and mipmaps. */
#include "runtime/driver/array.h"

/* What memory requirements are rounded up to. */
#define TILE_BYTES (64 * LS_KIB)

/* Formats. */

bool
ls_cu_format_is_normalized(CUarray_format code)
{
    return code >= CU_AD_FORMAT_UNORM_INT8X1 && code <= CU_AD_FORMAT_SNORM_INT16X4;
}

static bool
is_packed_or_planar(CUarray_format code)
{
    return code == CU_AD_FORMAT_UNORM_INT_101010_2 ||
           (code >= CU_AD_FORMAT_BC1_UNORM && code <= CU_AD_FORMAT_YUV444_16bit_SemiPlanar);
}

ls_status
ls_cu_format(CUarray_format code, unsigned int channels, struct ls_format *format)
{
    /* The normalized formats come in threes, of one, two and four channels. */
    static const CUarray_format integers[] = {CU_AD_FORMAT_UNSIGNED_INT8,
                                              CU_AD_FORMAT_UNSIGNED_INT16, CU_AD_FORMAT_SIGNED_INT8,
                                              CU_AD_FORMAT_SIGNED_INT16};
    if (is_packed_or_planar(code))
        return ls_fail(LS_NOT_SUPPORTED, "compressed, packed and video formats are not supported");
    if (ls_cu_format_is_normalized(code)) {
        unsigned int index = code - CU_AD_FORMAT_UNORM_INT8X1;
        if (channels != 1U << index % 3)
            return ls_fail(LS_INVALID_VALUE, "the format does not have %u channels", channels);
        code = integers[index / 3];
    }
    *format = ls_format_of_code(code, channels);
    return ls_format_check(*format);
}

CUarray_format
ls_cu_format_of(const struct ls_array_shape *shape)
{
    return shape->normalized_code ? shape->normalized_code : ls_format_code(shape->format);
}

static ls_status
read_shape(const CUDA_ARRAY3D_DESCRIPTOR *descriptor, struct ls_array_shape *shape)
{
    LS_REQUIRE(descriptor);
    if (descriptor->Flags & CUDA_ARRAY3D_SPARSE)
        return ls_fail(LS_NOT_SUPPORTED, "sparse arrays are not supported");
    LS_TRY(ls_check_flags(descriptor->Flags,
                          CUDA_ARRAY3D_LAYERED | CUDA_ARRAY3D_SURFACE_LDST | CUDA_ARRAY3D_CUBEMAP |
                              CUDA_ARRAY3D_TEXTURE_GATHER | CUDA_ARRAY3D_DEFERRED_MAPPING |
                              CUDA_ARRAY3D_VIDEO_ENCODE_DECODE));
    struct ls_format format;
    struct ls_extent extent = {descriptor->Width, descriptor->Height, descriptor->Depth};
    LS_TRY(ls_cu_format(descriptor->Format, descriptor->NumChannels, &format));
    LS_TRY(ls_array_shape_of(format, extent, descriptor->Flags, shape));
    if (ls_cu_format_is_normalized(descriptor->Format))
        shape->normalized_code = descriptor->Format;
    return LS_OK;
}

/* Arrays. */

ls_status
ls_cuArray3DCreate_v2(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *descriptor)
{
    struct ls_array_shape shape;
    LS_TRY(read_shape(descriptor, &shape));
    return ls_array_create(&shape, NULL, (void **)array);
}

ls_status
ls_cuArrayCreate_v2(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *descriptor)
{
    LS_REQUIRE(descriptor);
    CUDA_ARRAY3D_DESCRIPTOR box = {.Width = descriptor->Width,
                                   .Height = descriptor->Height,
                                   .Format = descriptor->Format,
                                   .NumChannels = descriptor->NumChannels};
    return ls_cuArray3DCreate_v2(array, &box);
}

ls_status
ls_cuArrayDestroy(CUarray array)
{
    return ls_array_destroy(array);
}

ls_status
ls_cuArray3DGetDescriptor_v2(CUDA_ARRAY3D_DESCRIPTOR *descriptor, CUarray array)
{
    LS_REQUIRE(descriptor);
    LS_SCOPED struct ls_array *self = NULL;
    LS_TRY(ls_array_acquire(array, &self));
    const struct ls_array_shape *shape = &self->shape;
    *descriptor = (CUDA_ARRAY3D_DESCRIPTOR){.Width = shape->extent.width,
                                            .Height = shape->extent.height,
                                            .Depth = shape->extent.depth,
                                            .Format = ls_cu_format_of(shape),
                                            .NumChannels = shape->format.channels,
                                            .Flags = shape->flags};
    return LS_OK;
}

ls_status
ls_cuArrayGetDescriptor_v2(CUDA_ARRAY_DESCRIPTOR *descriptor, CUarray array)
{
    LS_REQUIRE(descriptor);
    CUDA_ARRAY3D_DESCRIPTOR box;
    LS_TRY(ls_cuArray3DGetDescriptor_v2(&box, array));
    *descriptor = (CUDA_ARRAY_DESCRIPTOR){box.Width, box.Height, box.Format, box.NumChannels};
    return LS_OK;
}

/* Mipmaps. */

ls_status
ls_cu_mipmap_create(CUmipmappedArray *mipmap, const CUDA_ARRAY3D_DESCRIPTOR *descriptor,
                    unsigned int level_count, const struct ls_array_home *home)
{
    struct ls_array_shape shape;
    LS_TRY(read_shape(descriptor, &shape));
    uint32_t levels = (uint32_t)ls_min(level_count, ls_array_max_levels(&shape));
    return ls_mipmap_create(&shape, levels, home, (void **)mipmap);
}

ls_status
ls_cuMipmappedArrayCreate(CUmipmappedArray *mipmap, const CUDA_ARRAY3D_DESCRIPTOR *descriptor,
                          unsigned int level_count)
{
    return ls_cu_mipmap_create(mipmap, descriptor, level_count, NULL);
}

ls_status
ls_cuMipmappedArrayDestroy(CUmipmappedArray mipmap)
{
    return ls_mipmap_destroy(mipmap);
}

ls_status
ls_cuMipmappedArrayGetLevel(CUarray *array, CUmipmappedArray mipmap, unsigned int level)
{
    return ls_mipmap_level(mipmap, level, (void **)array);
}

/* Memory requirements. All devices have the same. */

static ls_status
requirements_of(ls_status (*acquire)(const void *, struct ls_array **), const void *name,
                CUDA_ARRAY_MEMORY_REQUIREMENTS *requirements)
{
    LS_REQUIRE(requirements);
    LS_SCOPED struct ls_array *self = NULL;
    if (acquire(name, &self) != LS_OK)
        return LS_INVALID_VALUE;
    if (!(self->shape.flags & CUDA_ARRAY3D_DEFERRED_MAPPING))
        return ls_fail(LS_INVALID_VALUE, "the array lacks the flag DEFERRED_MAPPING");
    size_t bytes = ls_array_level(self, self->level_count).address - (uintptr_t)self->texels;
    *requirements = (CUDA_ARRAY_MEMORY_REQUIREMENTS){.size = ls_round_up(bytes, TILE_BYTES),
                                                     .alignment = TILE_BYTES};
    return LS_OK;
}

ls_status
ls_cuArrayGetMemoryRequirements(CUDA_ARRAY_MEMORY_REQUIREMENTS *requirements, CUarray array,
                                CUdevice device)
{
    (void)device;
    return requirements_of(ls_array_acquire, array, requirements);
}

ls_status
ls_cuMipmappedArrayGetMemoryRequirements(CUDA_ARRAY_MEMORY_REQUIREMENTS *requirements,
                                         CUmipmappedArray mipmap, CUdevice device)
{
    (void)device;
    return requirements_of(ls_mipmap_acquire, mipmap, requirements);
}

/* array.c: formats, arrays and mipmaps. */
#include "runtime/hip/array.h"

_Static_assert((int)hipChannelFormatKindUnsigned == LS_CHANNEL_UNSIGNED &&
                   (int)hipChannelFormatKindFloat == LS_CHANNEL_FLOAT,
               "kinds of channel need no conversion");

hipChannelFormatDesc
hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind kind)
{
    return (hipChannelFormatDesc){x, y, z, w, kind};
}

hipChannelFormatDesc
ls_hip_channels_of(struct ls_format format)
{
    int bits = (int)format.channel_bits, count = (int)format.channels;
    return (hipChannelFormatDesc){bits, count > 1 ? bits : 0, count > 2 ? bits : 0,
                                  count > 3 ? bits : 0, (hipChannelFormatKind)format.kind};
}

/* The channels must be of one size, with no gaps between them. */
struct ls_format
ls_hip_format(hipChannelFormatDesc given)
{
    struct ls_format format = {(enum ls_channel_kind)given.f, (uint32_t)given.x,
                               !!given.x + !!given.y + !!given.z + !!given.w};
    hipChannelFormatDesc even = ls_hip_channels_of(format);
    if (even.y != given.y || even.z != given.z || even.w != given.w)
        format.channel_bits = 0;
    return format;
}

/* Shapes. */

static ls_status
make_shape(struct ls_format format, hipExtent extent, unsigned int flags,
           struct ls_array_shape *shape)
{
    LS_TRY(ls_check_flags(flags, hipArrayLayered | hipArraySurfaceLoadStore | hipArrayCubemap |
                                     hipArrayTextureGather));
    return ls_array_shape_of(format, (struct ls_extent){extent.width, extent.height, extent.depth},
                             flags, shape);
}

ls_status
ls_hip_array_shape(const hipChannelFormatDesc *channels, hipExtent extent, unsigned int flags,
                   struct ls_array_shape *shape)
{
    LS_REQUIRE(channels);
    return make_shape(ls_hip_format(*channels), extent, flags, shape);
}

static ls_status
driver_shape(const HIP_ARRAY3D_DESCRIPTOR *descriptor, struct ls_array_shape *shape)
{
    LS_REQUIRE(descriptor);
    return make_shape(ls_format_of_code(descriptor->Format, descriptor->NumChannels),
                      (hipExtent){descriptor->Width, descriptor->Height, descriptor->Depth},
                      descriptor->Flags, shape);
}

/* Arrays. */

ls_status
ls_hipMalloc3DArray(hipArray_t *array, const hipChannelFormatDesc *channels, hipExtent extent,
                    unsigned int flags)
{
    struct ls_array_shape shape;
    LS_TRY(ls_hip_array_shape(channels, extent, flags, &shape));
    return ls_array_create(&shape, NULL, (void **)array);
}

ls_status
ls_hipMallocArray(hipArray_t *array, const hipChannelFormatDesc *channels, size_t width,
                  size_t height, unsigned int flags)
{
    return ls_hipMalloc3DArray(array, channels, (hipExtent){width, height, 0}, flags);
}

ls_status
ls_hipArray3DCreate(hipArray_t *array, const HIP_ARRAY3D_DESCRIPTOR *descriptor)
{
    struct ls_array_shape shape;
    LS_TRY(driver_shape(descriptor, &shape));
    return ls_array_create(&shape, NULL, (void **)array);
}

ls_status
ls_hipArrayCreate(hipArray_t *array, const HIP_ARRAY_DESCRIPTOR *descriptor)
{
    LS_REQUIRE(descriptor);
    return ls_hipArray3DCreate(
        array, &(HIP_ARRAY3D_DESCRIPTOR){descriptor->Width, descriptor->Height, 0,
                                         descriptor->Format, descriptor->NumChannels, 0});
}

ls_status
ls_hipFreeArray(hipArray_t array)
{
    LS_REQUIRE(array);
    return ls_array_destroy(array);
}

ls_status
ls_hipArrayDestroy(hipArray_t array)
{
    return ls_hipFreeArray(array);
}

static ls_status
shape_of(hipArray_const_t array, struct ls_array_shape *shape)
{
    LS_SCOPED struct ls_array *self = NULL;
    if (ls_array_acquire(array, &self) != LS_OK)
        return LS_INVALID_HANDLE;
    *shape = self->shape;
    return LS_OK;
}

ls_status
ls_hipArrayGetInfo(hipChannelFormatDesc *channels, hipExtent *extent, unsigned int *flags,
                   hipArray_t array)
{
    struct ls_array_shape shape;
    LS_TRY(shape_of(array, &shape));
    if (channels)
        *channels = ls_hip_channels_of(shape.format);
    if (extent)
        *extent = (hipExtent){shape.extent.width, shape.extent.height, shape.extent.depth};
    if (flags)
        *flags = shape.flags;
    return LS_OK;
}

ls_status
ls_hipGetChannelDesc(hipChannelFormatDesc *channels, hipArray_const_t array)
{
    LS_REQUIRE(channels);
    return ls_hipArrayGetInfo(channels, NULL, NULL, (hipArray_t)array);
}

ls_status
ls_hipArray3DGetDescriptor(HIP_ARRAY3D_DESCRIPTOR *descriptor, hipArray_t array)
{
    struct ls_array_shape shape;
    LS_TRY(shape_of(array, &shape));
    LS_REQUIRE(descriptor);
    *descriptor = (HIP_ARRAY3D_DESCRIPTOR){shape.extent.width,    shape.extent.height,
                                           shape.extent.depth,    ls_format_code(shape.format),
                                           shape.format.channels, shape.flags};
    return LS_OK;
}

ls_status
ls_hipArrayGetDescriptor(HIP_ARRAY_DESCRIPTOR *descriptor, hipArray_t array)
{
    HIP_ARRAY3D_DESCRIPTOR all;
    LS_TRY(ls_hipArray3DGetDescriptor(&all, array));
    LS_REQUIRE(descriptor);
    *descriptor = (HIP_ARRAY_DESCRIPTOR){all.Width, all.Height, all.Format, all.NumChannels};
    return LS_OK;
}

/* Mipmaps. HIP's header shows their struct, so programs may read it. */

ls_status
ls_hip_mipmap_create(hipMipmappedArray_t *mipmap, const struct ls_array_shape *shape,
                     unsigned int level_count, const struct ls_array_home *home)
{
    LS_TRY(ls_mipmap_create(shape, level_count, home, (void **)mipmap));
    **mipmap = (hipMipmappedArray){.desc = ls_hip_channels_of(shape->format),
                                   .width = (unsigned int)shape->extent.width,
                                   .height = (unsigned int)shape->extent.height,
                                   .depth = (unsigned int)shape->extent.depth,
                                   .max_mipmap_level = level_count ? level_count - 1 : 0,
                                   .flags = shape->flags,
                                   .format = ls_format_code(shape->format),
                                   .num_channels = shape->format.channels};
    return LS_OK;
}

ls_status
ls_hipMallocMipmappedArray(hipMipmappedArray_t *mipmap, const hipChannelFormatDesc *channels,
                           hipExtent extent, unsigned int level_count, unsigned int flags)
{
    struct ls_array_shape shape;
    LS_TRY(ls_hip_array_shape(channels, extent, flags, &shape));
    return ls_hip_mipmap_create(mipmap, &shape, level_count, NULL);
}

ls_status
ls_hipMipmappedArrayCreate(hipMipmappedArray_t *mipmap, HIP_ARRAY3D_DESCRIPTOR *descriptor,
                           unsigned int level_count)
{
    struct ls_array_shape shape;
    LS_TRY(driver_shape(descriptor, &shape));
    return ls_hip_mipmap_create(mipmap, &shape, level_count, NULL);
}

ls_status
ls_hipFreeMipmappedArray(hipMipmappedArray_t mipmap)
{
    LS_REQUIRE(mipmap);
    return ls_mipmap_destroy(mipmap);
}

ls_status
ls_hipMipmappedArrayDestroy(hipMipmappedArray_t mipmap)
{
    return ls_hipFreeMipmappedArray(mipmap);
}

ls_status
ls_hipGetMipmappedArrayLevel(hipArray_t *array, hipMipmappedArray_const_t mipmap,
                             unsigned int level)
{
    return ls_mipmap_level(mipmap, level, (void **)array);
}

ls_status
ls_hipMipmappedArrayGetLevel(hipArray_t *array, hipMipmappedArray_t mipmap, unsigned int level)
{
    return ls_hipGetMipmappedArrayLevel(array, mipmap, level);
}

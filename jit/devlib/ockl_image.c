/* ockl_image.c: the image functions that AMD's own headers call, over those of texture.c. Our
 * descriptor holds the sampler too, so that argument is ignored. */
#include "jit/devlib/texture.h"

typedef VECTOR(int32_t, 2) two_ints;
typedef VECTOR(int32_t, 4) four_ints;
typedef VECTOR(float, 2) two_floats;

HELPER __attribute__((overloadable)) floats spread(float x) { return (floats){x, 0, 0, 0}; }
HELPER __attribute__((overloadable)) floats spread(two_floats v)
{
    return (floats){v.x, v.y, 0, 0};
}
HELPER __attribute__((overloadable)) floats spread(floats v) { return v; }

HELPER int32_t nearest(float layer) { return (int32_t)__builtin_rintf(layer); }

#define SAMPLE(shape, axes, Position, layer)                                                       \
    floats __ockl_image_sample_##shape(image from, UNUSED image sampler, Position at)              \
    {                                                                                              \
        return AS(floats, __ls_texture_sample(from, axes, spread(at), layer));                     \
    }                                                                                              \
    floats __ockl_image_sample_lod_##shape(image from, UNUSED image sampler, Position at,          \
                                           float detail)                                           \
    {                                                                                              \
        return AS(floats, __ls_texture_sample_level(from, axes, spread(at), layer, detail));       \
    }

#define SAMPLE_WITH_GRADIENTS(shape, axes, Position, layer, Gradient)                              \
    SAMPLE(shape, axes, Position, layer)                                                           \
    floats __ockl_image_sample_grad_##shape(image from, image sampler, Position at,                \
                                            Gradient across, Gradient down)                        \
    {                                                                                              \
        return __ockl_image_sample_lod_##shape(                                                    \
            from, sampler, at,                                                                     \
            __ls_texture_detail(from, axes, spread(at), spread(across), spread(down)));            \
    }

SAMPLE_WITH_GRADIENTS(1D, 1, float, 0, float)
SAMPLE_WITH_GRADIENTS(1Da, 1, two_floats, nearest(at.y), float)
SAMPLE_WITH_GRADIENTS(2D, 2, two_floats, 0, two_floats)
SAMPLE_WITH_GRADIENTS(2Da, 2, floats, nearest(at.z), two_floats)
SAMPLE_WITH_GRADIENTS(3D, 3, floats, 0, floats)
SAMPLE(CM, CUBE, floats, 0)
SAMPLE(CMa, CUBE, floats, nearest(at.w))

#define GATHER(letter, channel)                                                                    \
    floats __ockl_image_gather4##letter##_2D(image from, UNUSED image sampler, two_floats at)      \
    {                                                                                              \
        return AS(floats, __ls_texture_gather(from, spread(at), channel));                         \
    }

GATHER(r, 0)
GATHER(g, 1)
GATHER(b, 2)
GATHER(a, 3)

/* Surfaces, which have one level. */

HELPER void *texel_address(image of, int32_t x, int32_t y, int32_t z, int32_t detail)
{
    int32_t bytes = (int32_t)of->texel_bytes;
    bool inside = detail == 0 && (uint32_t)x < of->levels[0].size[0];
    return inside ? __ls_surface_address(of, x * bytes, y, z, bytes, false) : NULL;
}

HELPER floats load(image from, const void *address)
{
    return address ? AS(floats, __ls_texture_decode(from, address)) : 0;
}

HELPER void store(image to, void *address, floats texel)
{
    for_unrolled (uint32_t i = 0; i < 4; i++) {
        uint32_t word = AS(words, texel)[i];
        if (!address || i >= to->channels)
            continue;
        if (to->channel_bits == 32)
            ((uint32_t *)address)[i] = word;
        else if (to->channel_bits == 8)
            ((uint8_t *)address)[i] = (uint8_t)word;
        else if (to->conversion == LS_CONVERT_HALF)
            ((half *)address)[i] = (half)texel[i];
        else
            ((uint16_t *)address)[i] = (uint16_t)word;
    }
}

/* HSA's numbers for a channel's type and for the channels of a texel. */
enum { NORMALIZED_SIGNED = 0, NORMALIZED_UNSIGNED = 2, SIGNED = 8, UNSIGNED = 11, HALF = 14 };
enum { ORDER_R = 1, ORDER_RG = 3, ORDER_RGBA = 8 };

HELPER int32_t data_type(image of)
{
    int32_t width = (int32_t)of->channel_bits / 16;
    if (of->conversion == LS_CONVERT_HALF)
        return HALF + width - 1;
    if (of->conversion == LS_CONVERT_NORMALIZED)
        return (of->is_signed ? NORMALIZED_SIGNED : NORMALIZED_UNSIGNED) + width;
    return (of->is_signed ? SIGNED : UNSIGNED) + width;
}

#define DESCRIBE(shape)                                                                            \
    int32_t __ockl_image_channel_data_type_##shape(image of) { return data_type(of); }             \
    int32_t __ockl_image_channel_order_##shape(image of)                                           \
    {                                                                                              \
        return of->channels == 1 ? ORDER_R : of->channels == 2 ? ORDER_RG : ORDER_RGBA;            \
    }

#define ACCESS(shape, x, y, z, ...)                                                                \
    DESCRIBE(shape)                                                                                \
    floats __ockl_image_load_##shape(image from, __VA_ARGS__)                                      \
    {                                                                                              \
        return load(from, texel_address(from, x, y, z, 0));                                        \
    }                                                                                              \
    floats __ockl_image_load_lod_##shape(image from, __VA_ARGS__, int32_t detail)                  \
    {                                                                                              \
        return load(from, texel_address(from, x, y, z, detail));                                   \
    }                                                                                              \
    void __ockl_image_store_##shape(image to, __VA_ARGS__, floats texel)                           \
    {                                                                                              \
        store(to, texel_address(to, x, y, z, 0), texel);                                           \
    }                                                                                              \
    void __ockl_image_store_lod_##shape(image to, __VA_ARGS__, int32_t detail, floats texel)       \
    {                                                                                              \
        store(to, texel_address(to, x, y, z, detail), texel);                                      \
    }

ACCESS(1D, at, 0, 0, int32_t at)
ACCESS(1Da, at[0], 0, at[1], two_ints at)
ACCESS(2D, at[0], at[1], 0, two_ints at)
ACCESS(2Da, at[0], at[1], at[2], four_ints at)
ACCESS(3D, at[0], at[1], at[2], four_ints at)
ACCESS(CM, at[0], at[1], face, two_ints at, int32_t face)
ACCESS(CMa, at[0], at[1], (at[2] * LS_CUBE_FACES + face), four_ints at, int32_t face)
DESCRIBE(1Db)

floats __ockl_image_load_1Db(image from, int32_t at)
{
    return AS(floats, __ls_texture_fetch(from, at));
}

/* texture.c: samples textures and addresses surfaces, as lockstep/device/textures.h asks.
 *
 * All lanes nearly always use one descriptor, so branches on its fields are uniform and cheap. The
 * number of axes is a constant once a call is inlined. Loops over texels stay rolled, which keeps
 * one copy of the decoding in a kernel for each fetch.
 *
 * As in the hardware, the weights of a linear filter have 8 fractional bits. */
#include "jit/devlib/texture.h"

typedef const CONSTANT struct ls_image_level *level;

enum { WEIGHT_STEPS = 256 };

/* Texels. */

HELPER GLOBAL char *address_of(level at, uint32_t x_bytes, uint32_t y, uint32_t z)
{
    return (GLOBAL char *)at->address + z * at->slice + (uint64_t)y * at->pitch + x_bytes;
}

HELPER words load_texel(image from, const GLOBAL char *address)
{
    const GLOBAL uint32_t *wide = (const GLOBAL uint32_t *)address;
    words raw = 0;
    if (from->texel_bytes == 1)
        raw[0] = *(const GLOBAL uint8_t *)address;
    if (from->texel_bytes == 2)
        raw[0] = *(const GLOBAL uint16_t *)address;
    for_unrolled (uint32_t i = 0; i < 4; i++) {
        if (from->texel_bytes >= 4 * (i + 1))
            raw[i] = wide[i];
    }
    return raw;
}

HELPER uint32_t widen_channel(image from, words raw, uint32_t channel)
{
    uint32_t spare = 32 - from->channel_bits;
    uint32_t top =
        (from->channel_bits == 8 ? raw[0] >> 8 * channel : raw[channel / 2] >> 16 * (channel % 2))
        << spare;
    int32_t value = from->is_signed ? (int32_t)top >> spare : (int32_t)(top >> spare);
    if (from->srgb && channel < 3)
        return ((const CONSTANT uint32_t *)from->srgb)[value];
    if (from->conversion == LS_CONVERT_INTEGER)
        return (uint32_t)value;
    if (from->conversion == LS_CONVERT_HALF)
        return AS(uint32_t, (float)AS(half, (uint16_t)value));
    float largest = (float)(UINT32_MAX >> spare >> from->is_signed);
    return AS(uint32_t, __builtin_fmaxf((float)value / largest, -1));
}

HELPER words read_texel(image from, const GLOBAL char *address)
{
    words raw = load_texel(from, address), texel = raw;
    if (from->channel_bits != 32) {
        for_unrolled (uint32_t i = 0; i < 4; i++)
            texel[i] = widen_channel(from, raw, i);
    }
    texel[3] = from->channels == 4 ? texel[3] : from->one;
    return texel;
}

/* Addressing. Indices are whole floats, which cannot overflow whatever the coordinates are. */

HELPER float modulo(float index, float period)
{
    return index - period * __builtin_floorf(index / period);
}

/* An index in the image, even for a NaN. Sets `*outside` if the border is wanted. */
HELPER uint32_t place(float index, uint32_t size, uint32_t mode, bool *outside)
{
    float count = (float)size;
    if (mode == LS_ADDRESS_WRAP) {
        index = modulo(index, count);
    } else if (mode == LS_ADDRESS_MIRROR) {
        index = modulo(index, 2 * count);
        index = __builtin_fminf(index, 2 * count - 1 - index);
    }
    *outside |= mode == LS_ADDRESS_BORDER && !(index >= 0 && index < count);
    return (uint32_t)(int32_t)__builtin_fminf(__builtin_fmaxf(index, 0), count - 1);
}

/* Where a sample is taken. Axes beyond `axes` count for nothing. */
struct point {
    uint32_t axes;
    floats position;
    int32_t layer;
};

HELPER words texel_at(image from, level at, struct point point, floats index)
{
    bool outside = false;
    words placed = {0, 0, (uint32_t)clamp(point.layer, 0, (int32_t)at->size[2] - 1), 0};
    for_unrolled (uint32_t i = 0; i < 3; i++) {
        if (i < point.axes)
            placed[i] = place(index[i], at->size[i], from->address_mode[i], &outside);
    }
    words border = {from->border[0], from->border[1], from->border[2], from->border[3]};
    words texel =
        read_texel(from, address_of(at, placed[0] * from->texel_bytes, placed[1], placed[2]));
    return outside ? border : texel;
}

HELPER floats size_of(level at) { return (floats){at->size[0], at->size[1], at->size[2], 1}; }

/* Coordinates that are not normalized count the texels of the first level. */
HELPER floats in_texels(image from, level at, floats position)
{
    if (from->normalized)
        return position * size_of(at);
    return at == from->levels ? position : position * size_of(at) / size_of(from->levels);
}

/* Filtering. */

HELPER floats to_fixed_point(floats x)
{
    return __builtin_elementwise_round(x * (float)WEIGHT_STEPS) * (1.0f / WEIGHT_STEPS);
}

/* A texel of no weight must not count, even if it is infinite. */
HELPER floats accumulate(floats sum, float weight, words texel)
{
    return weight == 0 ? sum : sum + weight * AS(floats, texel);
}

HELPER words sample_level(image from, level at, struct point point)
{
    floats position = in_texels(from, at, point.position);
    if (!from->blend_texels)
        return texel_at(from, at, point, __builtin_elementwise_floor(position));

    position = to_fixed_point(position - 0.5f);
    floats first = __builtin_elementwise_floor(position), fraction = position - first, sum = 0;
    for_rolled (uint32_t corner = 0; corner < 1U << point.axes; corner++) {
        floats index = first;
        float weight = 1;
        for_unrolled (uint32_t i = 0; i < 3; i++) {
            index[i] += (float)(corner >> i & 1);
            weight *= i >= point.axes ? 1 : corner >> i & 1 ? fraction[i] : 1 - fraction[i];
        }
        sum = accumulate(sum, weight, texel_at(from, at, point, index));
    }
    return AS(words, sum);
}

HELPER words sample_mipmap(image from, struct point point, float detail)
{
    detail = __builtin_fminf(__builtin_fmaxf(detail + from->level_bias, from->lowest_level),
                             from->highest_level);
    detail = from->blend_levels ? to_fixed_point(detail)[0] : __builtin_floorf(detail + 0.5f);
    float finer = __builtin_floorf(detail), fraction = detail - finer;
    words texel = 0;
    floats sum = 0;
    for_rolled (uint32_t i = 0; i <= from->blend_levels; i++) {
        int32_t index = (int32_t)(i ? __builtin_ceilf(detail) : finer);
        texel = sample_level(from, &from->levels[index], point);
        sum = accumulate(sum, i ? fraction : 1 - fraction, texel);
    }
    return from->blend_levels ? AS(words, sum) : texel;
}

/* Cube maps. The faces are +x, -x, +y, -y, +z and -z. */

HELPER uint32_t major_axis(floats direction)
{
    floats size = __builtin_elementwise_abs(direction);
    return size.z >= size.x && size.z >= size.y ? 2 : size.y >= size.x ? 1 : 0;
}

/* A vector as the face of `direction` sees it: across, down, and out through the face. */
HELPER floats on_face(floats direction, floats v)
{
    uint32_t axis = major_axis(direction);
    float major = axis == 0 ? direction.x : axis == 1 ? direction.y : direction.z;
    float sign = major < 0 ? -1 : 1;
    return axis == 0   ? (floats){-sign * v.z, -v.y, sign * v.x, sign}
           : axis == 1 ? (floats){v.x, sign * v.z, sign * v.y, sign}
                       : (floats){sign * v.x, -v.y, sign * v.z, sign};
}

/* `axes` is 1, 2, 3, or CUBE for a direction. */
HELPER struct point point_of(uint32_t axes, floats position, int32_t layer)
{
    if (axes != CUBE)
        return (struct point){axes, position, layer};
    floats seen = on_face(position, position);
    int32_t face = (int32_t)(2 * major_axis(position)) + (seen.w < 0);
    return (struct point){2, (seen / seen.z + 1) / 2,
                          (int32_t)((uint32_t)layer * LS_CUBE_FACES) + face};
}

/* The square of the distance in texels that a step along a gradient covers. */
HELPER float footprint(image from, uint32_t axes, floats position, floats gradient)
{
    if (axes == CUBE) {
        floats seen = on_face(position, position), change = on_face(position, gradient);
        gradient = (change * seen.z - seen * change.z) / (2 * seen.z * seen.z);
    }
    floats step = in_texels(from, from->levels, gradient);
    step *= step;
    return step.x + (axes > 1 ? step.y : 0) + (axes == 3 ? step.z : 0);
}

/* What the headers call. */

words __ls_texture_decode(image from, const void *address)
{
    return read_texel(from, (const GLOBAL char *)address);
}

words __ls_texture_fetch(image from, int32_t x)
{
    if ((uint32_t)x >= from->levels[0].size[0])
        return 0;
    return read_texel(from, address_of(from->levels, 0, 0, 0) + (uint64_t)x * from->texel_bytes);
}

words __ls_texture_sample(image from, uint32_t axes, floats position, int32_t layer)
{
    return sample_level(from, from->levels, point_of(axes, position, layer));
}

words __ls_texture_sample_level(image from, uint32_t axes, floats position, int32_t layer,
                                float detail)
{
    return sample_mipmap(from, point_of(axes, position, layer), detail);
}

float __ls_texture_detail(image from, uint32_t axes, floats position, floats across, floats down)
{
    return 0.5f * __builtin_log2f(__builtin_fmaxf(footprint(from, axes, position, across),
                                                  footprint(from, axes, position, down)));
}

/* One channel of the four texels of a linear filter, counter-clockwise from the lower left. */
words __ls_texture_gather(image from, floats position, uint32_t channel)
{
    floats first =
        __builtin_elementwise_floor(to_fixed_point(in_texels(from, from->levels, position) - 0.5f));
    words found = 0;
    for_rolled (uint32_t i = 0; i < 4; i++) {
        floats index = first + (floats){i == 1 || i == 2, i < 2, 0, 0};
        words texel = texel_at(from, from->levels, (struct point){.axes = 2}, index);
        found = (words){found[1], found[2], found[3], texel[channel % 4]};
    }
    return found;
}

/* The address of `bytes` bytes of a surface. If they are outside it, `nearest` decides between the
 * nearest that are inside and NULL. */
void *__ls_surface_address(image of, int32_t x_bytes, int32_t y, int32_t z, int32_t bytes,
                           bool nearest)
{
    level at = of->levels;
    int32_t last_x = ((int32_t)(at->size[0] * of->texel_bytes) / bytes - 1) * bytes;
    int32_t near_x = clamp(x_bytes, 0, last_x), near_y = clamp(y, 0, (int32_t)at->size[1] - 1);
    int32_t near_z = clamp(z, 0, (int32_t)at->size[2] - 1);
    bool inside = near_x == x_bytes && near_y == y && near_z == z;
    return last_x >= 0 && (inside || nearest) ? (void *)address_of(at, near_x, near_y, near_z)
                                              : NULL;
}

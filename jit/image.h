/* image.h: what a texture or a surface object points to. The runtime writes it, and the device
 * library reads it, so that sampling is ordinary device code that is vectorised with its kernel. */
#ifndef LS_IMAGE_H
#define LS_IMAGE_H

#include <stdint.h>

enum { LS_IMAGE_MAX_LEVELS = 18, LS_CUBE_FACES = 6 };

/* All vendors use these values. */
enum ls_address_mode { LS_ADDRESS_WRAP, LS_ADDRESS_CLAMP, LS_ADDRESS_MIRROR, LS_ADDRESS_BORDER };

/* How a channel of 8 or 16 bits becomes a word. One of 32 bits is always taken as it is. */
enum ls_conversion {
    LS_CONVERT_INTEGER,
    LS_CONVERT_NORMALIZED, /* to a float in [0, 1] or [-1, 1] */
    LS_CONVERT_HALF,
};

struct ls_image_level {
    uint64_t address;
    uint64_t slice;   /* bytes from one slice, layer or face to the next */
    uint32_t pitch;   /* bytes from one row to the next */
    uint32_t size[3]; /* in texels, and at least 1. The last counts slices, layers or faces */
};

struct ls_image_descriptor {
    uint32_t texel_bytes, channel_bits, channels;
    uint32_t is_signed, conversion;
    uint32_t one;  /* what a missing alpha channel reads as */
    uint64_t srgb; /* the address of 256 floats that decode the colour channels, or 0 */

    uint32_t address_mode[3];
    uint32_t normalized; /* coordinates run from 0 to 1 */
    uint32_t blend_texels, blend_levels;
    uint32_t border[4];
    float level_bias, lowest_level, highest_level; /* the last two lie among the levels */

    struct ls_image_level levels[LS_IMAGE_MAX_LEVELS];
};

#endif

/* texture.h: what texture.c offers to the headers, and to the vendors' own texture functions. */
#ifndef LS_DEVLIB_TEXTURE_H
#define LS_DEVLIB_TEXTURE_H

#include "jit/devlib/devlib.h"
#include "jit/image.h"

typedef VECTOR(uint32_t, 4) words;
typedef VECTOR(float, 4) floats;
typedef const CONSTANT struct ls_image_descriptor *image;

/* In place of a number of axes: the position is a direction. */
enum { CUBE = 4 };

words __ls_texture_decode(image from, const void *address);
words __ls_texture_fetch(image from, int32_t x);
words __ls_texture_sample(image from, uint32_t axes, floats position, int32_t layer);
words __ls_texture_sample_level(image from, uint32_t axes, floats position, int32_t layer,
                                float detail);
float __ls_texture_detail(image from, uint32_t axes, floats position, floats across, floats down);
words __ls_texture_gather(image from, floats position, uint32_t channel);
void *__ls_surface_address(image of, int32_t x_bytes, int32_t y, int32_t z, int32_t bytes,
                           bool nearest);

#endif

/* texture.h: texture and surface objects. Each is a named object whose record is a descriptor for
 * the device library. It does not keep its memory: a kernel that reads freed texels faults. */
#ifndef LS_TEXTURE_H
#define LS_TEXTURE_H

#include "runtime/core/array.h"

struct ls_resource {
    /* All vendors use these values. */
    enum ls_resource_kind {
        LS_RESOURCE_ARRAY,
        LS_RESOURCE_MIPMAP,
        LS_RESOURCE_LINEAR,
        LS_RESOURCE_PITCHED,
    } kind;
    const void *source; /* the name of an array or a mipmap, or an address */

    /* Only for an address. */
    struct ls_format format;
    size_t width, height; /* in texels */
    size_t pitch;
};

/* The array or the mipmap of a resource. Any other name is LS_INVALID_VALUE. */
ls_status ls_resource_acquire(const struct ls_resource *resource, struct ls_array **array);

struct ls_sampler {
    enum ls_address_mode address_mode[3];
    bool normalized; /* coordinates run from 0 to 1; without it, wrapping and mirroring clamp */
    bool read_as_float, srgb;        /* for integers of 8 or 16 bits */
    bool blend_texels, blend_levels; /* for what is read as floats */
    float border[4];
    float level_bias, lowest_level, highest_level;
};

/* A part of an array or a mipmap, perhaps in another format whose texels are as large. */
struct ls_view {
    struct ls_format format; /* no channels means the array's own */
    uint32_t first_level, last_level, first_layer, last_layer;
};

/* The front end's own words for an object, which it can read back. */
struct ls_description {
    void *bytes;
    size_t size;
};

/* `view` may be NULL. */
ls_status ls_texture_create(const struct ls_resource *resource, const struct ls_sampler *sampler,
                            const struct ls_view *view, struct ls_description description,
                            void **name);
ls_status ls_texture_describe(const void *name, struct ls_description description);
ls_status ls_texture_destroy(const void *name);

ls_status ls_surface_create(const struct ls_array *array, struct ls_description description,
                            void **name);
ls_status ls_surface_describe(const void *name, struct ls_description description);
ls_status ls_surface_destroy(const void *name);

#endif

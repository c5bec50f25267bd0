/* array.h: arrays and mipmaps, the memory that only copies, textures and surfaces reach.
 *
 * Their texels lie row after row with nothing between, and the levels of a mipmap one after
 * another. They are named objects; a mipmap's record is the front end's to fill. */
#ifndef LS_ARRAY_H
#define LS_ARRAY_H

#include "jit/image.h"
#include "runtime/core/command.h"
#include "runtime/core/format.h"
#include "runtime/core/list.h"
#include "runtime/core/named.h"

/* AMD's; memory_rules.h has each vendor's. */
enum { LS_MAX_IMAGE_SIDE = 16384, LS_MAX_IMAGE_DEPTH = 8192, LS_MAX_IMAGE_LAYERS = 2048 };

/* The flags of an array. All vendors use these values. */
enum { LS_ARRAY_LAYERED = 1, LS_ARRAY_SURFACE = 2, LS_ARRAY_CUBEMAP = 4, LS_ARRAY_GATHER = 8 };

struct ls_array_shape {
    struct ls_format format;
    struct ls_extent extent;  /* in texels; 0 along an axis that it lacks */
    bool layered, cubemap;    /* the depth counts layers, or their faces */
    uint32_t flags;           /* the vendor's, kept to be reported */
    uint32_t normalized_code; /* the vendor's name for a format that is always read as floats */
};

/* Flags other than those above are only kept. */
ls_status ls_array_shape_of(struct ls_format format, struct ls_extent extent, uint32_t flags,
                            struct ls_array_shape *shape);

/* How many levels a mipmap of this shape can have. */
uint32_t ls_array_max_levels(const struct ls_array_shape *shape);

struct ls_array {
    struct ls_named named;
    struct ls_array_shape shape;
    char *texels;
    uint32_t level_count;
    bool owns_texels;
    _Atomic(void *) level_names[LS_IMAGE_MAX_LEVELS]; /* those that were asked for */
};

/* Memory from elsewhere in which an array is to lie. */
struct ls_array_home {
    struct ls_region *region;
    size_t offset, limit;
};

/* Without a home, the memory is new and counts against the current device. */
ls_status ls_array_create(const struct ls_array_shape *shape, const struct ls_array_home *home,
                          void **name);
ls_status ls_mipmap_create(const struct ls_array_shape *shape, uint32_t level_count,
                           const struct ls_array_home *home, void **name);

ls_status ls_array_acquire(const void *name, struct ls_array **array);
ls_status ls_mipmap_acquire(const void *name, struct ls_array **mipmap);

/* For the many calls that count a name that is no array's as just another bad argument. */
ls_status ls_array_argument(const void *name, struct ls_array **array);

/* They wait for the device. A mipmap takes the arrays of its levels with it. */
ls_status ls_array_destroy(const void *name);
ls_status ls_mipmap_destroy(const void *name);

/* The array that stands for one level. It is the same each time. */
ls_status ls_mipmap_level(const void *mipmap, uint32_t level, void **name);

/* The array that stands for one layer or face. It is one of the names in `made`, or is added to
 * them; the caller removes those when the whole array ends. */
ls_status ls_array_layer(const struct ls_array *whole, uint32_t layer, struct ls_list *made,
                         void **name);

struct ls_image_level ls_array_level(const struct ls_array *array, uint32_t level);

/* Checks that a box lies in the array, and says where. Both widths count bytes. */
ls_status ls_array_place(const struct ls_array *array, struct ls_extent origin,
                         struct ls_extent extent, struct ls_place *place);

#endif

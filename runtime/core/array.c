/* array.c: checks the shapes of arrays, and lays out their levels. */
#include "runtime/core/array.h"

#include "base/util.h"
#include "runtime/core/memory_rules.h"

static void
finish_array(void *object)
{
    struct ls_array *array = object;
    for (size_t i = 0; i < LS_IMAGE_MAX_LEVELS; i++)
        ls_allocation_remove(atomic_load(&array->level_names[i]), LS_FROM_ARRAY, NULL);
    if (array->owns_texels)
        ls_allocation_remove(array->texels, LS_FROM_ARRAY, NULL);
    ls_named_finish(array);
}

static const struct ls_class array_class = {"array", finish_array};
static const struct ls_class mipmap_class = {"mipmapped array", finish_array};

ls_status
ls_array_shape_of(struct ls_format format, struct ls_extent extent, uint32_t flags,
                  struct ls_array_shape *shape)
{
    if (flags & LS_ARRAY_GATHER && (!extent.height || extent.depth))
        return ls_fail(LS_INVALID_VALUE, "only an array of two dimensions can be gathered from");
    *shape = (struct ls_array_shape){format, extent, .layered = flags & LS_ARRAY_LAYERED,
                                     .cubemap = flags & LS_ARRAY_CUBEMAP, .flags = flags};
    return LS_OK;
}

static bool
has_layers(const struct ls_array_shape *shape)
{
    return shape->layered || shape->cubemap;
}

static bool
is_within(struct ls_extent extent, struct ls_extent most)
{
    return extent.width <= most.width && extent.height <= most.height && extent.depth <= most.depth;
}

static bool
is_within_limits(const struct ls_array_shape *shape)
{
    const struct ls_memory_rules *rules = ls_memory_rules();
    struct ls_extent extent = shape->extent;
    if (has_layers(shape) || shape->flags & LS_ARRAY_GATHER ||
        (shape->flags & LS_ARRAY_SURFACE && !extent.height))
        return is_within(extent, rules->max_layered);
    if (extent.depth)
        return is_within(extent, rules->max_volume) || is_within(extent, rules->max_deep_volume);
    return is_within(extent, rules->max_plane);
}

static ls_status
check_shape(const struct ls_array_shape *shape)
{
    size_t width = shape->extent.width, height = shape->extent.height, depth = shape->extent.depth;
    LS_TRY(ls_format_check(shape->format));
    if (!width || (has_layers(shape) ? !depth : depth && !height))
        return ls_fail(LS_INVALID_VALUE, "no array has the extent %zu x %zu x %zu", width, height,
                       depth);
    if (!is_within_limits(shape))
        return ls_fail(LS_INVALID_VALUE, "%zu x %zu x %zu is beyond the device's limits", width,
                       height, depth);
    if (shape->cubemap &&
        (width != height || (shape->layered ? depth % LS_CUBE_FACES : depth != LS_CUBE_FACES)))
        return ls_fail(LS_INVALID_VALUE, "a cube map has six square faces in each layer");
    return LS_OK;
}

uint32_t
ls_array_max_levels(const struct ls_array_shape *shape)
{
    size_t longest = ls_max(ls_max(shape->extent.width, shape->extent.height),
                            has_layers(shape) ? 0 : shape->extent.depth);
    return longest ? 64 - (uint32_t)__builtin_clzl(longest) : 0;
}

static size_t
halved(size_t size, uint32_t times)
{
    return size ? ls_max(size >> times, 1) : 0;
}

static struct ls_extent
level_extent(const struct ls_array_shape *shape, uint32_t level)
{
    return (struct ls_extent){halved(shape->extent.width, level),
                              halved(shape->extent.height, level),
                              halved(shape->extent.depth, has_layers(shape) ? 0 : level)};
}

/* The level after the last one tells where the array ends. */
struct ls_image_level
ls_array_level(const struct ls_array *array, uint32_t level)
{
    struct ls_image_level at = {.address = (uintptr_t)array->texels};
    for (uint32_t i = 0; i <= level; i++) {
        struct ls_extent extent = level_extent(&array->shape, i);
        at.address += at.slice * at.size[2];
        at.size[0] = (uint32_t)extent.width;
        at.size[1] = (uint32_t)ls_max(extent.height, 1);
        at.size[2] = (uint32_t)ls_max(extent.depth, 1);
        at.pitch = at.size[0] * ls_texel_bytes(array->shape.format);
        at.slice = (uint64_t)at.pitch * at.size[1];
    }
    return at;
}

static ls_status
add_texels(struct ls_array *array, const struct ls_array_home *home)
{
    struct ls_device *device = array->named.device;
    size_t bytes = ls_array_level(array, array->level_count).address;
    size_t offset = home ? home->offset : 0;
    LS_SCOPED struct ls_region *region = home ? ls_retain(home->region) : NULL;
    if (!home)
        LS_TRY(ls_region_create(bytes, 0, &device->memory, &region));
    else if (offset > home->limit || bytes > home->limit - offset ||
             offset % ls_texel_bytes(array->shape.format))
        return ls_fail(LS_INVALID_VALUE, "%zu bytes of texels cannot lie at offset %zu of %zu",
                       bytes, offset, home->limit);

    array->texels = region->base + offset;
    LS_TRY(ls_allocation_add(&(struct ls_allocation){.base = array->texels,
                                                     .size = bytes,
                                                     .kind = LS_MEMORY_DEVICE,
                                                     .source = LS_FROM_ARRAY,
                                                     .device = device->ordinal,
                                                     .backing = &region->object}));
    array->owns_texels = true;
    atomic_store(&device->active, true);
    return LS_OK;
}

static ls_status
create(const struct ls_class *type, const struct ls_array_shape *shape, uint32_t level_count,
       const struct ls_array_home *home, void **name)
{
    LS_REQUIRE(name);
    LS_TRY(check_shape(shape));
    if (level_count > ls_array_max_levels(shape))
        return ls_fail(LS_INVALID_VALUE, "the array can have %u levels, not %u",
                       ls_array_max_levels(shape), level_count);

    LS_SCOPED struct ls_array *array = NULL;
    LS_TRY(ls_named_create(type, sizeof *array, LS_PAGE_BYTES, &array));
    array->shape = *shape;
    array->level_count = level_count;
    LS_TRY(add_texels(array, home));
    return ls_named_publish(array, name);
}

ls_status
ls_array_create(const struct ls_array_shape *shape, const struct ls_array_home *home, void **name)
{
    return create(&array_class, shape, 1, home, name);
}

ls_status
ls_mipmap_create(const struct ls_array_shape *shape, uint32_t level_count,
                 const struct ls_array_home *home, void **name)
{
    return create(&mipmap_class, shape, level_count ? level_count : 1, home, name);
}

ls_status
ls_array_acquire(const void *name, struct ls_array **array)
{
    return ls_named_acquire(name, &array_class, array);
}

ls_status
ls_array_argument(const void *name, struct ls_array **array)
{
    return ls_array_acquire(name, array) == LS_OK ? LS_OK : LS_INVALID_VALUE;
}

ls_status
ls_mipmap_acquire(const void *name, struct ls_array **mipmap)
{
    return ls_named_acquire(name, &mipmap_class, mipmap);
}

ls_status
ls_array_destroy(const void *name)
{
    return ls_named_retire(name, &array_class);
}

ls_status
ls_mipmap_destroy(const void *name)
{
    return ls_named_retire(name, &mipmap_class);
}

static ls_status
publish_part(const struct ls_array *whole, struct ls_array_shape shape, uint64_t texels,
             void **name)
{
    LS_SCOPED struct ls_array *part = NULL;
    LS_TRY(ls_named_create(&array_class, sizeof *part, LS_PAGE_BYTES, &part));
    part->named.device = whole->named.device;
    part->shape = shape;
    part->texels = (char *)texels;
    part->level_count = 1;
    return ls_named_publish(part, name);
}

ls_status
ls_mipmap_level(const void *mipmap, uint32_t level, void **name)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    LS_REQUIRE(name);
    LS_SCOPED struct ls_array *whole = NULL;
    LS_SCOPED struct ls_array *part = NULL;
    LS_TRY(ls_mipmap_acquire(mipmap, &whole));
    if (level >= whole->level_count)
        return ls_fail(LS_INVALID_VALUE, "the array has only %u levels", whole->level_count);

    /* The program may have destroyed the one that it was given before. */
    LS_LOCK(&lock);
    void *found = atomic_load(&whole->level_names[level]);
    if (ls_array_acquire(found, &part) != LS_OK) {
        struct ls_array_shape shape = whole->shape;
        shape.extent = level_extent(&whole->shape, level);
        LS_TRY(publish_part(whole, shape, ls_array_level(whole, level).address, &found));
        atomic_store(&whole->level_names[level], found);
    }
    *name = found;
    return LS_OK;
}

ls_status
ls_array_layer(const struct ls_array *whole, uint32_t layer, struct ls_list *made, void **name)
{
    struct ls_image_level at = ls_array_level(whole, 0);
    if (layer >= at.size[2])
        return ls_fail(LS_INVALID_VALUE, "the array has only %u layers or faces", at.size[2]);
    uint64_t texels = at.address + layer * at.slice;
    for (size_t i = 0; i < made->count; i++) {
        LS_SCOPED struct ls_array *part = NULL;
        if (ls_array_acquire(made->items[i], &part) == LS_OK && (uintptr_t)part->texels == texels) {
            *name = made->items[i];
            return LS_OK;
        }
    }
    struct ls_extent extent = {whole->shape.extent.width, whole->shape.extent.height, 0};
    struct ls_array_shape shape = {whole->shape.format, extent,
                                   .flags = whole->shape.flags & LS_ARRAY_SURFACE};
    LS_TRY(ls_list_reserve(made, 1));
    LS_TRY(publish_part(whole, shape, texels, name));
    return ls_list_append(made, *name);
}

static bool
fits(size_t start, size_t length, size_t size)
{
    return start <= size && length <= size - start;
}

ls_status
ls_array_place(const struct ls_array *array, struct ls_extent origin, struct ls_extent extent,
               struct ls_place *place)
{
    struct ls_image_level at = ls_array_level(array, 0);
    if (!fits(origin.width, extent.width, at.pitch) ||
        !fits(origin.height, extent.height, at.size[1]) ||
        !fits(origin.depth, extent.depth, at.size[2]))
        return ls_fail(LS_INVALID_VALUE,
                       "%zu x %zu x %zu bytes at (%zu, %zu, %zu) are not all in an array of "
                       "%u x %u x %u",
                       extent.width, extent.height, extent.depth, origin.width, origin.height,
                       origin.depth, at.pitch, at.size[1], at.size[2]);
    *place = (struct ls_place){array->texels + origin.depth * at.slice + origin.height * at.pitch +
                                   origin.width,
                               at.pitch, at.slice};
    return LS_OK;
}

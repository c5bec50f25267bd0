/* texture.c: turns a resource and a sampler into a descriptor. */
#include "runtime/core/texture.h"

#include "base/util.h"
#include "runtime/core/copy.h"
#include "runtime/core/memory_rules.h"

#include <math.h>
#include <string.h>

struct texture {
    struct ls_named named;
    size_t description_size;
    unsigned char description[];
};

static const struct ls_class texture_class = {"texture object", ls_named_finish};
static const struct ls_class surface_class = {"surface object", ls_named_finish};

/* What a texture reads, whatever kind of resource it came from. */
struct texels {
    struct ls_format format;
    struct ls_image_level levels[LS_IMAGE_MAX_LEVELS];
    uint32_t level_count;
    bool cubemap;
};

static ls_status
check_layout(const struct ls_resource *resource, const struct ls_memory_rules *rules)
{
    struct ls_extent most = resource->kind == LS_RESOURCE_LINEAR
                                ? (struct ls_extent){INT32_MAX, 1, 0}
                                : rules->max_plane;
    if (resource->width > most.width || resource->height > most.height)
        return ls_fail(LS_INVALID_VALUE, "no texture has %zu x %zu texels", resource->width,
                       resource->height);
    if (!resource->source || (uintptr_t)resource->source % rules->texture_alignment)
        return ls_fail(LS_INVALID_VALUE, "the address, %p, must be a multiple of %zu",
                       resource->source, rules->texture_alignment);
    if (resource->pitch > INT32_MAX || resource->pitch % rules->texture_pitch_alignment)
        return ls_fail(LS_INVALID_VALUE, "the pitch, %zu, must be a multiple of %zu below 2 GiB",
                       resource->pitch, rules->texture_pitch_alignment);
    return LS_OK;
}

static ls_status
check_texels(const struct ls_resource *resource)
{
    size_t row_bytes = resource->width * ls_texel_bytes(resource->format);
    if (!resource->width || !resource->height)
        return ls_fail(LS_INVALID_VALUE, "the texture has no texels");
    if (resource->kind == LS_RESOURCE_PITCHED && resource->pitch < row_bytes)
        return ls_fail(LS_INVALID_VALUE, "%zu is no pitch for rows of %zu texels", resource->pitch,
                       resource->width);

    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    size_t bytes = (resource->height - 1) * resource->pitch + row_bytes;
    struct ls_allocation allocation;
    ls_status status = ls_memory_check(device, resource->source, bytes, false, &allocation);
    ls_release(allocation.backing);
    if (status == LS_OK && allocation.kind == LS_MEMORY_PAGEABLE)
        return ls_fail(LS_INVALID_VALUE, "%p is pageable host memory", resource->source);
    return status;
}

static ls_status
find_in_memory(const struct ls_resource *resource, struct texels *texels)
{
    const struct ls_memory_rules *rules = ls_memory_rules();
    LS_TRY(ls_format_check(resource->format));
    LS_TRY(check_layout(resource, rules));
    if (rules->checks_texels)
        LS_TRY(check_texels(resource));

    texels->format = resource->format;
    texels->level_count = 1;
    texels->levels[0] = (struct ls_image_level){
        .address = (uintptr_t)resource->source,
        .pitch = (uint32_t)resource->pitch,
        .size = {(uint32_t)ls_max(resource->width, 1), (uint32_t)ls_max(resource->height, 1), 1},
    };
    return LS_OK;
}

static ls_status
check_view(const struct ls_array *array, const struct ls_view *view, uint32_t layer_count)
{
    if (view->format.channels) {
        LS_TRY(ls_format_check(view->format));
        if (ls_texel_bytes(view->format) != ls_texel_bytes(array->shape.format))
            return ls_fail(LS_INVALID_VALUE, "the texels of the view and the array differ in size");
    }
    if (view->first_level > view->last_level || view->first_level >= array->level_count ||
        view->first_layer > view->last_layer || view->first_layer >= layer_count)
        return ls_fail(LS_INVALID_VALUE, "the view has none of the array's levels or layers");
    return LS_OK;
}

ls_status
ls_resource_acquire(const struct ls_resource *resource, struct ls_array **array)
{
    if (resource->kind == LS_RESOURCE_ARRAY)
        return ls_array_argument(resource->source, array);
    return ls_mipmap_acquire(resource->source, array) == LS_OK ? LS_OK : LS_INVALID_VALUE;
}

static ls_status
find_in_array(const struct ls_resource *resource, const struct ls_view *view, struct texels *texels)
{
    LS_SCOPED struct ls_array *array = NULL;
    LS_TRY(ls_resource_acquire(resource, &array));
    uint32_t faces = array->shape.cubemap ? LS_CUBE_FACES : 1;
    uint32_t layer_count = array->shape.layered ? (uint32_t)array->shape.extent.depth / faces : 1;
    LS_TRY(check_view(array, view, layer_count));

    texels->format = view->format.channels ? view->format : array->shape.format;
    texels->cubemap = array->shape.cubemap;
    for (uint32_t i = view->first_level; i <= view->last_level && i < array->level_count; i++) {
        struct ls_image_level *level = &texels->levels[texels->level_count++];
        *level = ls_array_level(array, i);
        level->address += level->slice * faces * view->first_layer;
        if (array->shape.layered)
            level->size[2] =
                faces * (ls_min(view->last_layer, layer_count - 1) + 1 - view->first_layer);
    }
    return LS_OK;
}

static ls_status
find_texels(const struct ls_resource *resource, const struct ls_view *view, struct texels *texels)
{
    static const struct ls_view whole = {.last_level = UINT32_MAX, .last_layer = UINT32_MAX};
    if (resource->kind == LS_RESOURCE_ARRAY || resource->kind == LS_RESOURCE_MIPMAP)
        return find_in_array(resource, view ? view : &whole, texels);
    if (view)
        return ls_fail(LS_INVALID_VALUE, "only an array can have a view");
    return find_in_memory(resource, texels);
}

/* The descriptor. */

static float srgb_table[UINT8_MAX + 1];

static void
fill_srgb_table(void)
{
    for (size_t i = 0; i < LS_COUNT_OF(srgb_table); i++) {
        double code = (double)i / UINT8_MAX;
        srgb_table[i] = (float)(code <= 0.04045 ? code / 12.92 : pow((code + 0.055) / 1.055, 2.4));
    }
}

static uint32_t
word_of(float value, bool as_float)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return as_float ? bits : (uint32_t)llrintf(value);
}

/* Returns whether texels are read as floats. */
static bool
write_format(struct ls_image_descriptor *image, struct ls_format format,
             const struct ls_sampler *sampler)
{
    static pthread_once_t table_filled = PTHREAD_ONCE_INIT;
    image->texel_bytes = ls_texel_bytes(format);
    image->channel_bits = format.channel_bits;
    image->channels = format.channels;
    image->is_signed = format.kind == LS_CHANNEL_SIGNED;
    if (format.kind == LS_CHANNEL_FLOAT)
        image->conversion = LS_CONVERT_HALF;
    else if (sampler->read_as_float && format.channel_bits < 32)
        image->conversion = LS_CONVERT_NORMALIZED;
    if (sampler->srgb && sampler->read_as_float && format.kind == LS_CHANNEL_UNSIGNED &&
        format.channel_bits == 8) {
        pthread_once(&table_filled, fill_srgb_table);
        image->srgb = (uintptr_t)srgb_table;
    }
    return image->conversion != LS_CONVERT_INTEGER;
}

static enum ls_address_mode
effective_mode(enum ls_address_mode mode, const struct texels *texels, bool normalized)
{
    return texels->cubemap || (!normalized && mode != LS_ADDRESS_BORDER) ? LS_ADDRESS_CLAMP : mode;
}

static void
write_descriptor(struct ls_image_descriptor *image, const struct texels *texels,
                 const struct ls_sampler *sampler)
{
    bool floats = write_format(image, texels->format, sampler);
    image->one = word_of(ls_memory_rules()->missing_alpha_is_one, floats);
    for (int i = 0; i < 4; i++)
        image->border[i] = word_of(sampler->border[i], floats);
    for (int i = 0; i < 3; i++)
        image->address_mode[i] =
            effective_mode(sampler->address_mode[i], texels, sampler->normalized);
    image->normalized = sampler->normalized || texels->cubemap;
    image->blend_texels = floats && sampler->blend_texels;
    image->blend_levels = floats && sampler->blend_levels && texels->level_count > 1;

    float last = (float)(texels->level_count - 1);
    image->level_bias = sampler->level_bias;
    image->lowest_level = fminf(fmaxf(sampler->lowest_level, 0), last);
    image->highest_level = fminf(fmaxf(sampler->highest_level, image->lowest_level), last);
    memcpy(image->levels, texels->levels, sizeof image->levels);
}

static ls_status
publish(const struct ls_class *type, const struct texels *texels, const struct ls_sampler *sampler,
        struct ls_description description, void **name)
{
    LS_REQUIRE(name);
    LS_SCOPED struct texture *self = NULL;
    LS_TRY(ls_named_create(type, sizeof *self + description.size,
                           sizeof(struct ls_image_descriptor), &self));
    write_descriptor((struct ls_image_descriptor *)self->named.record->base, texels, sampler);
    self->description_size = description.size;
    if (description.size)
        memcpy(self->description, description.bytes, description.size);
    return ls_named_publish(self, name);
}

ls_status
ls_texture_create(const struct ls_resource *resource, const struct ls_sampler *sampler,
                  const struct ls_view *view, struct ls_description description, void **name)
{
    for (int i = 0; i < 3; i++)
        if ((unsigned)sampler->address_mode[i] > LS_ADDRESS_BORDER)
            return ls_fail(LS_INVALID_VALUE, "%d is no address mode", sampler->address_mode[i]);
    struct texels texels = {0};
    LS_TRY(find_texels(resource, view, &texels));
    return publish(&texture_class, &texels, sampler, description, name);
}

static ls_status
describe(const void *name, const struct ls_class *type, struct ls_description description)
{
    LS_SCOPED struct texture *self = NULL;
    LS_TRY(ls_named_acquire(name, type, &self));
    if (description.size != self->description_size)
        return ls_fail(LS_INVALID_VALUE, "the %s was made through another API", type->name);
    memcpy(description.bytes, self->description, description.size);
    return LS_OK;
}

ls_status
ls_texture_describe(const void *name, struct ls_description description)
{
    return describe(name, &texture_class, description);
}

ls_status
ls_texture_destroy(const void *name)
{
    return ls_named_retire(name, &texture_class);
}

ls_status
ls_surface_create(const struct ls_array *array, struct ls_description description, void **name)
{
    struct texels texels = {array->shape.format, {ls_array_level(array, 0)}, .level_count = 1};
    return publish(&surface_class, &texels, &(struct ls_sampler){0}, description, name);
}

ls_status
ls_surface_describe(const void *name, struct ls_description description)
{
    return describe(name, &surface_class, description);
}

ls_status
ls_surface_destroy(const void *name)
{
    return ls_named_retire(name, &surface_class);
}

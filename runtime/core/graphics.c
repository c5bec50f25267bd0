/* graphics.c: the twins of OpenGL's resources, and whether each is mapped. */
#include "runtime/core/graphics.h"

#include "base/util.h"
#include "runtime/core/front_end.h"
#include "runtime/core/list.h"
#include "runtime/core/memory.h"
#include "runtime/core/opengl.h"

struct resource {
    struct ls_object object;
    unsigned int flags;
    bool mapped;

    unsigned int buffer;
    void *memory;
    size_t size;

    struct ls_gl_texture texture;
    void *mipmap;
    struct ls_list layers; /* the names of the arrays of single layers that were asked for */
};

enum { ACCESS_FLAGS = LS_GRAPHICS_READ_ONLY | LS_GRAPHICS_WRITE_ONLY };

/* It guards `flags`, `mapped`, `layers`, and the memory of buffers. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void
finish_resource(void *object)
{
    struct resource *self = object;
    ls_allocation_remove(self->memory, LS_FROM_RUNTIME, NULL);
    for (size_t i = 0; i < self->layers.count; i++)
        ls_allocation_remove(self->layers.items[i], LS_FROM_ARRAY, NULL);
    ls_list_clear(&self->layers);
    if (self->mipmap)
        ls_mipmap_destroy(self->mipmap);
}

static const struct ls_class resource_class = {"graphics resource", finish_resource};

static ls_status
acquire(ls_handle handle, struct resource **self)
{
    return ls_handle_acquire(handle, &resource_class, self) == LS_OK ? LS_OK : LS_INVALID_VALUE;
}

ls_status
ls_graphics_check(ls_handle handle)
{
    LS_SCOPED struct resource *self = NULL;
    return ls_handle_acquire(handle, &resource_class, &self);
}

static ls_status
check_flags(unsigned int flags, unsigned int known)
{
    if ((flags & ACCESS_FLAGS) == ACCESS_FLAGS)
        return ls_fail(LS_INVALID_VALUE, "a resource cannot be both only read and only written");
    return ls_check_flags(flags, known);
}

static ls_status
new_resource(unsigned int flags, unsigned int known, struct resource **self)
{
    LS_TRY(check_flags(flags, known));
    LS_TRY(ls_gl_check_context());
    if (!(*self = ls_object_create(&resource_class, sizeof **self)))
        return ls_fail_no_memory();
    (*self)->flags = flags;
    return LS_OK;
}

/* The program may have given the buffer new storage since it was last mapped. */
static ls_status
fit_memory(struct resource *self)
{
    struct ls_allocation wanted = {.kind = LS_MEMORY_DEVICE, .source = LS_FROM_RUNTIME};
    LS_TRY(ls_gl_buffer_size(self->buffer, &wanted.size));
    if (wanted.size == self->size)
        return LS_OK;
    void *memory;
    LS_TRY(ls_memory_allocate(wanted, &memory));
    ls_allocation_remove(self->memory, LS_FROM_RUNTIME, NULL);
    self->memory = memory;
    self->size = wanted.size;
    return LS_OK;
}

ls_status
ls_graphics_register_buffer(unsigned int buffer, unsigned int flags, ls_handle *handle)
{
    LS_SCOPED struct resource *self = NULL;
    LS_TRY(new_resource(flags, ACCESS_FLAGS, &self));
    self->buffer = buffer;
    LS_TRY(fit_memory(self));
    return ls_handle_publish(self, handle);
}

ls_status
ls_graphics_register_texture(unsigned int texture, unsigned int target, unsigned int flags,
                             ls_handle *handle)
{
    LS_SCOPED struct resource *self = NULL;
    LS_TRY(new_resource(flags, ACCESS_FLAGS | LS_GRAPHICS_SURFACE | LS_GRAPHICS_GATHER, &self));
    self->texture = (struct ls_gl_texture){
        texture, target, .shape.flags = flags & LS_GRAPHICS_SURFACE ? LS_ARRAY_SURFACE : 0};
    LS_TRY(ls_gl_describe_texture(&self->texture));
    LS_TRY(ls_mipmap_create(&self->texture.shape, self->texture.level_count, NULL, &self->mipmap));
    return ls_handle_publish(self, handle);
}

ls_status
ls_graphics_unregister(ls_handle handle)
{
    LS_SCOPED struct resource *self = NULL;
    LS_TRY(acquire(handle, &self));
    ls_streams_drain_all();
    return ls_handle_retire(handle, &resource_class);
}

/* Mapping. */

ls_status
ls_graphics_set_access(ls_handle handle, unsigned int flags)
{
    LS_SCOPED struct resource *self = NULL;
    LS_TRY(acquire(handle, &self));
    LS_TRY(check_flags(flags, ACCESS_FLAGS));
    LS_LOCK(&lock);
    if (self->mapped)
        return ls_fail(LS_ALREADY_MAPPED, "the resource is mapped");
    self->flags = (self->flags & ~(unsigned int)ACCESS_FLAGS) | flags;
    return LS_OK;
}

static ls_status
copy(const struct resource *self, enum ls_gl_direction direction)
{
    if (self->flags & (direction == LS_FROM_GL ? LS_GRAPHICS_WRITE_ONLY : LS_GRAPHICS_READ_ONLY))
        return LS_OK;
    if (!self->mipmap) {
        ls_gl_copy_buffer(self->buffer, self->memory, self->size, direction);
        return LS_OK;
    }
    LS_SCOPED struct ls_array *mipmap = NULL;
    LS_TRY(ls_mipmap_acquire(self->mipmap, &mipmap));
    for (uint32_t i = 0; i < mipmap->level_count; i++)
        ls_gl_copy_level(&self->texture, i, ls_array_level(mipmap, i), direction);
    return LS_OK;
}

static ls_status
prepare(ls_handle handle, bool mapped)
{
    LS_SCOPED struct resource *self = NULL;
    LS_TRY(acquire(handle, &self));
    LS_LOCK(&lock);
    if (self->mapped == mapped)
        return ls_fail(mapped ? LS_ALREADY_MAPPED : LS_NOT_MAPPED, "the resource is %s mapped",
                       mapped ? "already" : "not");
    return mapped && !self->mipmap ? fit_memory(self) : LS_OK;
}

static ls_status
change(ls_handle handle, bool mapped)
{
    LS_SCOPED struct resource *self = NULL;
    LS_TRY(acquire(handle, &self));
    LS_LOCK(&lock);
    LS_TRY(copy(self, mapped ? LS_FROM_GL : LS_TO_GL));
    self->mapped = mapped;
    return LS_OK;
}

ls_status
ls_graphics_set_mapped(struct ls_handles resources, ls_handle stream, bool mapped)
{
    if (!resources.items || !resources.count)
        return ls_fail(LS_INVALID_VALUE, "the list of resources is empty");
    LS_TRY(ls_gl_check_context());
    LS_TRY(ls_stream_synchronize(stream));
    for (size_t i = 0; i < resources.count; i++)
        LS_TRY(prepare(resources.items[i], mapped));
    for (size_t i = 0; i < resources.count; i++)
        LS_TRY(change(resources.items[i], mapped));
    return LS_OK;
}

static ls_status
check_mapped(const struct resource *self, bool as_array)
{
    if (!self->mapped)
        return ls_fail(LS_NOT_MAPPED, "the resource is not mapped");
    if (as_array && !self->mipmap)
        return ls_fail(LS_NOT_MAPPED_AS_ARRAY, "the resource is a buffer");
    if (!as_array && self->mipmap)
        return ls_fail(LS_NOT_MAPPED_AS_POINTER, "the resource is a texture");
    return LS_OK;
}

ls_status
ls_graphics_pointer(ls_handle handle, void **pointer, size_t *size)
{
    LS_SCOPED struct resource *self = NULL;
    LS_TRY(acquire(handle, &self));
    LS_LOCK(&lock);
    LS_TRY(check_mapped(self, false));
    if (pointer)
        *pointer = self->memory;
    if (size)
        *size = self->size;
    return LS_OK;
}

ls_status
ls_graphics_mipmap(ls_handle handle, void **mipmap)
{
    LS_REQUIRE(mipmap);
    LS_SCOPED struct resource *self = NULL;
    LS_TRY(acquire(handle, &self));
    LS_LOCK(&lock);
    LS_TRY(check_mapped(self, true));
    *mipmap = self->mipmap;
    return LS_OK;
}

ls_status
ls_graphics_array(ls_handle handle, uint32_t level, void **array)
{
    void *mipmap;
    LS_TRY(ls_graphics_mipmap(handle, &mipmap));
    return ls_mipmap_level(mipmap, level, array);
}

ls_status
ls_graphics_layer(ls_handle handle, uint32_t level, uint32_t layer, void **array)
{
    LS_SCOPED struct resource *self = NULL;
    LS_SCOPED struct ls_array *whole = NULL;
    LS_TRY(acquire(handle, &self));
    LS_TRY(ls_graphics_array(handle, level, array));
    LS_TRY(ls_array_acquire(*array, &whole));
    if (!whole->shape.layered && !whole->shape.cubemap)
        return layer ? ls_fail(LS_INVALID_VALUE, "the texture has no layers") : LS_OK;
    LS_LOCK(&lock);
    return ls_array_layer(whole, layer, &self->layers, array);
}

/* object.c: reference counts and the table of handles. */
#include "runtime/core/object.h"

#include "base/util.h"

#include <stdlib.h>
#include <string.h>

struct slot {
    struct ls_object *object; /* NULL while the slot is free */
    uint32_t generation;
    uint32_t next_free;
    bool is_orphaned; /* it ended with its context, and the slot stays to say so */
    ls_handle owner;
    ls_status (*destroy)(ls_handle);
};

/* Handles look aligned, for programs that keep flags in the low bits of pointers. */
enum { INDEX_SHIFT = 4, MAX_SLOTS = 1 << (32 - INDEX_SHIFT) };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct slot *slots;
static uint32_t capacity;
static uint32_t first_free; /* equal to the capacity when there is none */

void *
ls_object_create(const struct ls_class *type, size_t size)
{
    struct ls_object *object = calloc(1, size);
    if (object) {
        object->type = type;
        atomic_init(&object->references, 1);
    }
    return object;
}

void *
ls_retain(void *object)
{
    struct ls_object *self = object;
    if (self)
        atomic_fetch_add_explicit(&self->references, 1, memory_order_relaxed);
    return self;
}

void
ls_release(void *object)
{
    struct ls_object *self = object;
    if (!self || atomic_fetch_sub_explicit(&self->references, 1, memory_order_acq_rel) != 1)
        return;
    if (self->type->finish)
        self->type->finish(self);
    free(self->attachment);
    free(self);
}

void *
ls_attachment(void *object, size_t size)
{
    struct ls_object *self = object;
    void *known = atomic_load(&self->attachment);
    if (known)
        return known;
    void *fresh = calloc(1, size);
    if (atomic_compare_exchange_strong(&self->attachment, &known, fresh))
        return fresh;
    free(fresh);
    return known;
}

void
ls_release_variable(void *variable)
{
    void *object;
    memcpy(&object, variable, sizeof object);
    ls_release(object);
}

static ls_status
grow(void)
{
    uint32_t larger = capacity ? 2 * capacity : 256;
    struct slot *moved = larger <= MAX_SLOTS ? realloc(slots, larger * sizeof *slots) : NULL;
    if (!moved)
        return ls_fail_no_memory();
    for (uint32_t i = capacity; i < larger; i++)
        moved[i] = (struct slot){.next_free = i + 1};
    slots = moved;
    capacity = larger;
    return LS_OK;
}

ls_status
ls_handle_publish(void *object, ls_handle *handle)
{
    LS_LOCK(&lock);
    if (first_free == capacity)
        LS_TRY(grow());

    uint32_t index = first_free;
    struct slot *slot = &slots[index];
    first_free = slot->next_free;
    slot->generation = slot->generation == UINT32_MAX ? 1 : slot->generation + 1;
    slot->object = ls_retain(object);
    slot->object->handle = (ls_handle)slot->generation << 32 | index << INDEX_SHIFT;
    if (handle)
        *handle = slot->object->handle;
    return LS_OK;
}

static struct slot *
slot_of(ls_handle handle)
{
    uint32_t index = (uint32_t)handle >> INDEX_SHIFT;
    const struct ls_object *object = index < capacity ? slots[index].object : NULL;
    return object && object->handle == handle ? &slots[index] : NULL;
}

static ls_status
find(ls_handle handle, const struct ls_class *type, struct slot **slot)
{
    if (!handle)
        return ls_fail(LS_INVALID_HANDLE, "the %s is NULL", type->name);

    *slot = slot_of(handle);
    uint32_t index = (uint32_t)handle >> INDEX_SHIFT;
    if (!*slot && index < capacity && slots[index].is_orphaned &&
        slots[index].generation == handle >> 32)
        return ls_fail(LS_CONTEXT_DESTROYED, "the %s %#zx ended with its context", type->name,
                       handle);
    if (!*slot)
        return ls_fail(LS_STALE_HANDLE, "the %s %#zx was destroyed, or never made", type->name,
                       handle);
    const struct ls_object *object = (*slot)->object;
    if (object->type != type)
        return ls_fail(LS_STALE_HANDLE, "%#zx is no %s: it is the handle of some %s", handle,
                       type->name, object->type->name);
    return LS_OK;
}

ls_status
ls_handle_acquire(ls_handle handle, const struct ls_class *type, void *variable)
{
    LS_LOCK(&lock);
    struct slot *slot;
    LS_TRY(find(handle, type, &slot));
    void *object = ls_retain(slot->object);
    memcpy(variable, &object, sizeof object);
    return LS_OK;
}

static ls_status
vacate(ls_handle handle, const struct ls_class *type, struct ls_object **object)
{
    LS_LOCK(&lock);
    struct slot *slot;
    LS_TRY(find(handle, type, &slot));
    *object = slot->object;
    slot->object = NULL;
    slot->owner = 0;
    if (slot->is_orphaned)
        return LS_OK;
    slot->next_free = first_free;
    first_free = (uint32_t)(slot - slots);
    return LS_OK;
}

/* The object is released without the lock, because finishing it may end other handles. */
ls_status
ls_handle_retire(ls_handle handle, const struct ls_class *type)
{
    LS_SCOPED struct ls_object *object = NULL;
    return vacate(handle, type, &object);
}

void
ls_handle_set_owner(ls_handle handle, ls_handle owner, ls_status (*destroy)(ls_handle))
{
    LS_LOCK(&lock);
    struct slot *slot = slot_of(handle);
    if (slot) {
        slot->owner = owner;
        slot->destroy = destroy;
    }
}

ls_handle
ls_handle_owner(ls_handle handle)
{
    LS_LOCK(&lock);
    const struct slot *slot = slot_of(handle);
    return slot ? slot->owner : 0;
}

/* The first handle of the owner from the slot `*index` on, which moves past it; or 0. */
static ls_handle
next_owned(ls_handle owner, bool is_context, uint32_t *index, ls_status (**destroy)(ls_handle))
{
    LS_LOCK(&lock);
    while (*index < capacity) {
        struct slot *slot = &slots[(*index)++];
        if (slot->object && slot->owner == owner) {
            slot->is_orphaned = is_context;
            *destroy = slot->destroy;
            return slot->object->handle;
        }
    }
    return 0;
}

void
ls_handles_destroy_owned(ls_handle owner, bool is_context)
{
    ls_handle handle;
    ls_status (*destroy)(ls_handle);
    for (uint32_t index = 0; (handle = next_owned(owner, is_context, &index, &destroy));)
        destroy(handle);
}

/* named.c: the object is the backing of its record's allocation. */
#include "runtime/core/named.h"

#include "runtime/core/stream.h"

#include <string.h>

ls_status
ls_named_create(const struct ls_class *type, size_t size, size_t record_bytes, void *variable)
{
    LS_SCOPED struct ls_named *self = ls_object_create(type, size);
    if (!self)
        return ls_fail_no_memory();
    LS_TRY(ls_device_ready(&self->device));
    LS_TRY(ls_region_create(record_bytes, 0, NULL, &self->record));
    void *object = ls_retain(self);
    memcpy(variable, &object, sizeof object);
    return LS_OK;
}

void
ls_named_finish(void *object)
{
    ls_release(((struct ls_named *)object)->record);
}

ls_status
ls_named_publish(void *object, void **name)
{
    struct ls_named *self = object;
    LS_TRY(ls_allocation_add(&(struct ls_allocation){.base = self->record->base,
                                                     .size = self->record->size,
                                                     .kind = LS_MEMORY_DEVICE,
                                                     .source = LS_FROM_ARRAY,
                                                     .device = self->device->ordinal,
                                                     .no_write = UINT16_MAX,
                                                     .backing = &self->object}));
    *name = self->record->base;
    return LS_OK;
}

ls_status
ls_named_acquire(const void *name, const struct ls_class *type, void *variable)
{
    if (!name)
        return ls_fail(LS_INVALID_HANDLE, "the %s is NULL", type->name);
    struct ls_allocation found = {0};
    ls_allocation_hold(name, &found);
    if (found.base != name || !found.backing || found.backing->type != type) {
        ls_release(found.backing);
        return ls_fail(LS_STALE_HANDLE, "the %s %p was destroyed, or never made", type->name, name);
    }
    void *object = found.backing;
    memcpy(variable, &object, sizeof object);
    return LS_OK;
}

ls_status
ls_named_retire(const void *name, const struct ls_class *type)
{
    LS_SCOPED struct ls_named *self = NULL;
    LS_TRY(ls_named_acquire(name, type, &self));
    LS_TRY(ls_device_synchronize(self->device));
    if (!ls_allocation_remove(name, LS_FROM_ARRAY, NULL))
        return ls_fail(LS_STALE_HANDLE, "the %s was destroyed by another thread", type->name);
    return LS_OK;
}

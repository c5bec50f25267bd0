/* named.h: objects that are named by the address of a record, which the program or its kernels may
 * read. The record is an allocation of the current device. So a name is looked up like any pointer,
 * a kernel that uses one too late faults, and a reset of the device ends it. */
#ifndef LS_NAMED_H
#define LS_NAMED_H

#include "runtime/core/device.h"

/* The first member of such an object. */
struct ls_named {
    struct ls_object object;
    struct ls_device *device;
    struct ls_region *record;
};

/* Stores a zeroed object with a zeroed record in the pointer at `variable`. */
ls_status ls_named_create(const struct ls_class *type, size_t size, size_t record_bytes,
                          void *variable);

/* Every class of named objects must call this when one is finished. */
void ls_named_finish(void *object);

ls_status ls_named_publish(void *object, void **name);

/* These fail as those of handles do. Retiring waits for the object's device first. */
ls_status ls_named_acquire(const void *name, const struct ls_class *type, void *variable);
ls_status ls_named_retire(const void *name, const struct ls_class *type);

#endif

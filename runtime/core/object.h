/* object.h: counted objects, and the handles by which programs name them.
 *
 * A handle is a slot in one table and that slot's generation, never an address. So a destroyed or
 * invented handle is found out, and an object outlives its handle while a call or a queued command
 * still uses it. */
#ifndef LS_OBJECT_H
#define LS_OBJECT_H

#include "runtime/core/status.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Real handles are above 2^32, which leaves the small values for special meanings. */
typedef uintptr_t ls_handle;

struct ls_class {
    const char *name;             /* for messages */
    void (*finish)(void *object); /* frees what the object owns; may be NULL */
};

/* The first member of every object. */
struct ls_object {
    const struct ls_class *type;
    atomic_size_t references;
    ls_handle handle; /* 0 until it is published */
    _Atomic(void *) attachment;
};

/* A zeroed object with one reference, or NULL. */
void *ls_object_create(const struct ls_class *type, size_t size);

/* Both accept NULL. */
void *ls_retain(void *object);
void ls_release(void *object);

/* Bytes in which a front end keeps what the core has no use for. They are zeroed at the first call
 * and freed with the object. NULL means that the host has none. */
void *ls_attachment(void *object, size_t size);

void ls_release_variable(void *variable);

/* Marks a pointer to an object, whose reference is then given up at the end of its block. */
#define LS_SCOPED __attribute__((cleanup(ls_release_variable)))

/* Gives the object a handle, which holds a reference of its own. `handle` may be NULL. */
ls_status ls_handle_publish(void *object, ls_handle *handle);

/* Stores a new reference to the handle's object in the pointer at `variable`. The failures are
 * LS_INVALID_HANDLE for 0 and LS_STALE_HANDLE for anything else. */
ls_status ls_handle_acquire(ls_handle handle, const struct ls_class *type, void *variable);

/* Ends the handle. Of two threads that try, one fails. */
ls_status ls_handle_retire(ls_handle handle, const struct ls_class *type);

/* A handle may have an owner, which is another handle. Destroying what an owner owns calls
 * `destroy` for each such handle that has not ended yet. If the owner is a context, looking it up
 * then fails with LS_CONTEXT_DESTROYED. */
void ls_handle_set_owner(ls_handle handle, ls_handle owner, ls_status (*destroy)(ls_handle));
ls_handle ls_handle_owner(ls_handle handle); /* 0 if it has none */
void ls_handles_destroy_owned(ls_handle owner, bool is_context);

#endif

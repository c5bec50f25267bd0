/* context.h: the contexts of the driver APIs, and each thread's stack of them.
 *
 * A context has a null stream and limits of its own, and owns what was made while it was current:
 * allocations, streams, and the handles that it has adopted. HIP has no contexts, and what it makes
 * belongs to the device. A fault is the device's too, and as with NVIDIA's driver, the end of a
 * context does not clear it.
 *
 * A front end that has contexts brackets each call with ls_context_enter. Inside such a call, the
 * "current device" of device.h is that of the thread's current context. */
#ifndef LS_CONTEXT_H
#define LS_CONTEXT_H

#include "runtime/core/device.h"
#include "runtime/core/list.h"

enum ls_context_kind {
    LS_CONTEXT_ORDINARY,
    LS_CONTEXT_PRIMARY, /* one for each device and vendor; it can end and be revived */
    LS_CONTEXT_GREEN,   /* some of the units of a primary context, which owns what it makes */
};

struct ls_context {
    struct ls_object object;
    enum ls_context_kind kind;
    enum ls_vendor vendor;
    struct ls_device *device;
    struct ls_context *parent; /* of a green context */
    struct ls_stream *null_stream;
    uint32_t unit_count;
    pthread_mutex_t life; /* held while it begins or ends, and for `users` */
    atomic_bool alive;
    atomic_ullong id;     /* new with each revival */
    unsigned users;       /* those who have retained it, or attached to it */
    struct ls_list peers; /* the ids of the contexts to whose memory access is enabled */

    atomic_uint flags;       /* the vendor's, kept to be reported */
    atomic_uint stack_bytes; /* for each thread of a kernel */
};

/* Says whose call the thread is in from now on, and returns whose it was in before. Outside of any
 * call that is LS_AMD, which has no contexts. */
enum ls_vendor ls_context_enter(enum ls_vendor vendor);
enum ls_vendor ls_calling_vendor(void);

/* The top of the thread's stack, alive or not, or NULL. The stack keeps the reference. */
struct ls_context *ls_context_top(void);

/* The same, for a call that needs a live one. */
ls_status ls_context_current(struct ls_context **context);

/* Fails if the context has ended. */
ls_status ls_context_check(const struct ls_context *context);

ls_status ls_context_push(struct ls_context *context);
ls_status ls_context_pop(ls_handle *popped);

/* A new reference. A primary context that has ended is found too. */
ls_status ls_context_acquire(ls_handle handle, struct ls_context **context);

/* These give the caller a reference, and the context one user. */
ls_status ls_context_create(struct ls_device *device, struct ls_context **context);
ls_status ls_context_create_green(struct ls_device *device, uint32_t unit_count,
                                  struct ls_context **context);

/* The calling vendor's, alive or not. It lasts as long as the device. */
ls_status ls_context_primary(struct ls_device *device, struct ls_context **context);

/* A primary context is revived by a new user. Any context ends with its last one. */
void ls_context_add_user(struct ls_context *context);
ls_status ls_context_remove_user(struct ls_context *context);

/* Waits for the context's work and destroys what it owns. A primary one keeps its users. */
ls_status ls_context_end(struct ls_context *context);

/* All contexts can reach all memory, so this only keeps the state that programs can ask about. */
ls_status ls_context_set_peer_access(struct ls_context *context, const struct ls_context *peer,
                                     bool enabled);

/* The context that owns what the thread makes now, or 0. */
ls_handle ls_context_owner(void);

/* Has `destroy` called for the handle when that context ends, unless the handle ends first.
 * ls_handle_owner tells whose it is. */
void ls_context_adopt(ls_handle handle, ls_status (*destroy)(ls_handle));

#endif

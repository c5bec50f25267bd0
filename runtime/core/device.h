/* device.h: the devices of this process, and each thread's current one. They are made at the first
 * call that needs one, and last as long as the process. */
#ifndef LS_DEVICE_H
#define LS_DEVICE_H

#include "base/profile.h"
#include "runtime/core/heap.h"
#include "runtime/exec/exec.h"

enum { LS_DEFAULT_STACK_BYTES = 1024, LS_MAX_STACK_BYTES = 128 * 1024 };

struct ls_device {
    struct ls_object object; /* its handle is what HIP calls the device's context */
    int ordinal;
    int slot; /* its place in LOCKSTEP_DEVICES, which hiding other devices does not change */
    const struct ls_profile *profiles[LS_VENDOR_COUNT]; /* what it is to each API */
    uint32_t unit_count; /* one compute unit for each worker thread */
    struct ls_budget memory;
    struct ls_heap heap;
    struct ls_exec_device services;

    _Atomic(ls_status) fault;
    atomic_bool active;      /* it has been given memory or a stream since it was reset */
    atomic_uint flags;       /* the vendor's, kept to be reported */
    atomic_uint stack_bytes; /* for each thread of a kernel */
    atomic_uint peers;       /* the devices, a bit each, to which access is enabled */
};

ls_status ls_device_count(int *count);
ls_status ls_device_get(int ordinal, struct ls_device **device);
ls_status ls_device_of_context(ls_handle context, struct ls_device **device);

/* In a call of a driver API, that of the current context. */
ls_status ls_device_current(struct ls_device **device);
ls_status ls_device_select(int ordinal);

/* Selects a device unless the thread has already chosen one. */
ls_status ls_device_prefer(int ordinal);

/* Fails with the sticky error, if a kernel has faulted. */
ls_status ls_device_check(const struct ls_device *device);

/* The current device, for a call that needs it to be in working order. */
ls_status ls_device_ready(struct ls_device **device);

/* The first fault is the one that stays. */
void ls_device_set_fault(struct ls_device *device, ls_status fault);

ls_status ls_device_set_stack_limit(struct ls_device *device, size_t bytes);

/* All devices can reach all memory, so this only keeps the state that programs can ask about. */
ls_status ls_device_set_peer_access(struct ls_device *device, int peer, bool enabled);

/* Waits for the device, destroys its pools and the streams and memory that no context owns, and
 * clears its fault. */
void ls_device_reset(struct ls_device *device);

#endif

/* pool.h: memory that is allocated and freed in stream order.
 *
 * An allocation is made at once. A freed block waits in its pool with the fence after which nothing
 * uses it. A stream may take it before that only if its own work is sure to come later. */
#ifndef LS_POOL_H
#define LS_POOL_H

#include "runtime/core/stream.h"

struct ls_pool_options {
    int device;
    size_t max_bytes; /* 0 for no limit */
    bool shareable;
    enum ls_memory_kind kind; /* device, pinned or managed memory */
    bool imported;            /* it stands for another process's */
    uint64_t identity;        /* among all processes; a pool that is not imported is given one */
};

ls_status ls_pool_create(struct ls_pool_options options, ls_handle *handle);

/* Its allocations stay valid until they are freed. */
ls_status ls_pool_destroy(ls_handle handle);

/* A device has one of each for each kind of memory. */
ls_status ls_pool_default(const struct ls_device *device, enum ls_memory_kind kind,
                          ls_handle *handle);
ls_status ls_pool_current(const struct ls_device *device, enum ls_memory_kind kind,
                          ls_handle *handle);
ls_status ls_pool_make_current(const struct ls_device *device, enum ls_memory_kind kind,
                               ls_handle handle);

ls_status ls_pool_get_options(ls_handle handle, struct ls_pool_options *options);

/* All vendors use these values. The three switches are ints, and the counts of bytes have 64 bits.
 * Of those, the current ones cannot be set, and the peaks only to 0. */
enum ls_pool_setting {
    LS_POOL_REUSE_AFTER_EVENT = 1, /* take a block whose fence the stream already waits for */
    LS_POOL_REUSE_WHEN_REACHED,    /* take a block whose fence happens to be reached */
    LS_POOL_REUSE_BY_WAITING,      /* when memory runs out, make the stream wait for a block */
    LS_POOL_KEEP_BYTES,            /* that a synchronization leaves in the pool */
    LS_POOL_RESERVED,
    LS_POOL_RESERVED_PEAK,
    LS_POOL_USED,
    LS_POOL_USED_PEAK,
    LS_POOL_SETTING_COUNT
};

ls_status ls_pool_get(ls_handle handle, enum ls_pool_setting setting, void *value);
ls_status ls_pool_set(ls_handle handle, enum ls_pool_setting setting, const void *value);

/* Kept to be reported: all devices can reach all pools. */
ls_status ls_pool_get_access(ls_handle handle, int device, enum ls_access *access);
ls_status ls_pool_set_access(ls_handle handle, int device, enum ls_access access);

/* Zero bytes give NULL. */
ls_status ls_pool_allocate(ls_handle handle, size_t size, struct ls_stream *stream, void **pointer);

/* Frees any allocation once the stream's earlier work is done. */
ls_status ls_pool_free(void *pointer, struct ls_stream *stream);

/* For a pool's allocation that the program says is no longer in use. */
ls_status ls_pool_free_now(void *pointer);

/* Takes the block of an allocation that has been removed from the map. */
void ls_pool_give_back(const struct ls_allocation *allocation, struct ls_fence last_use);

/* Returns idle blocks to the system until the pool reserves no more than it must, or `keep`. */
ls_status ls_pool_trim(ls_handle handle, size_t keep);

/* The same for each pool of a device, as far as its setting says. */
void ls_pools_trim(const struct ls_device *device);
void ls_pools_reset(const struct ls_device *device);

#endif

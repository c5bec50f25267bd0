/* external.h: memory and semaphores that another API or process offers as file descriptors.
 *
 * A successful import takes the descriptor over. A bad handle is LS_INVALID_VALUE. */
#ifndef LS_EXTERNAL_H
#define LS_EXTERNAL_H

#include "runtime/core/array.h"
#include "runtime/core/work.h"

/* The memory is the first `size` bytes of a file that can be mapped, such as a memfd. */
ls_status ls_external_memory_import(int file, size_t size, ls_handle *handle);

/* What was mapped from it stays until it is freed. */
ls_status ls_external_memory_destroy(ls_handle handle);

/* Maps a range as device memory, which the program frees like any other. */
ls_status ls_external_memory_map(ls_handle handle, size_t offset, size_t size, void **pointer);

/* The same for an array. The caller must release the home's region. */
ls_status ls_external_memory_home(ls_handle handle, size_t offset, struct ls_array_home *home);

enum ls_semaphore_kind {
    LS_SEMAPHORE_BINARY,   /* an eventfd: a signal adds 1, and a wait reads it */
    LS_SEMAPHORE_TIMELINE, /* a file whose first 8 bytes are a count that only grows */
};

ls_status ls_semaphore_import(int file, enum ls_semaphore_kind kind, ls_handle *handle);
ls_status ls_semaphore_destroy(ls_handle handle);

/* All vendors lay out the parameters of a signal and of a wait like this. */
struct ls_semaphore_parameters {
    uint64_t value; /* only a timeline uses it */
    uint64_t for_other_systems[8];
    uint32_t flags, reserved[16];
};

struct ls_semaphore_batch {
    const ls_handle *semaphores;
    const void *parameters; /* as many of the above */
    unsigned int count;
};

/* `kind` says whether the work signals or waits. It keeps a copy of the batch. */
ls_status ls_semaphore_work(enum ls_work_kind kind, struct ls_semaphore_batch batch,
                            struct ls_work **work);
struct ls_semaphore_batch ls_semaphore_batch_of(const struct ls_work *work);

ls_status ls_semaphores_submit(enum ls_work_kind kind, struct ls_semaphore_batch batch,
                               struct ls_stream *stream);

#endif

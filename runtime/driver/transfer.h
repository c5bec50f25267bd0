/* transfer.h: the API's descriptions of copies, fills and additions, as commands. Streams and
 * graphs share them.
 *
 * An empty box gives a command that does nothing. After a failure the command holds nothing. */
#ifndef LS_DRIVER_TRANSFER_H
#define LS_DRIVER_TRANSFER_H

#include "runtime/core/copy.h"
#include "runtime/driver/driver.h"

ls_status ls_cu_copy_command(const struct ls_device *device, const CUDA_MEMCPY3D *copy,
                             struct ls_command *command);
ls_status ls_cu_fill_command(const struct ls_device *device, const CUDA_MEMSET_NODE_PARAMS *fill,
                             struct ls_command *command);
ls_status ls_cu_transfer_command(const struct ls_device *device,
                                 const CUDA_MEM_TRANSFER_NODE_PARAMS *transfer,
                                 struct ls_command *command);
ls_status ls_cu_atomic_command(const struct ls_device *device,
                               const CUDA_MEM_ATOMIC_NODE_PARAMS *atomic,
                               struct ls_command *command);
ls_status ls_cu_atomic_value_command(const struct ls_device *device,
                                     const CUDA_MEM_ATOMIC_VALUE_NODE_PARAMS *atomic,
                                     struct ls_command *command);

/* Whether a command came from one of the last two, and if so, from what. */
bool ls_cu_atomic_of(const struct ls_command *command, CUDA_MEM_ATOMIC_NODE_PARAMS *atomic);
bool ls_cu_atomic_value_of(const struct ls_command *command,
                           CUDA_MEM_ATOMIC_VALUE_NODE_PARAMS *atomic);

/* Describes a command in the variable `command`, for the variable `device`, and submits it. */
#define LS_SUBMIT_TRANSFER(description, stream, style)                                             \
    do {                                                                                           \
        LS_SCOPED struct ls_stream *target = NULL;                                                 \
        LS_TRY(ls_stream_acquire(ls_cu_stream(stream), &target));                                  \
        const struct ls_device *device = target->device;                                           \
        struct ls_command command;                                                                 \
        LS_TRY(description);                                                                       \
        return ls_transfer_submit(target, &command, style);                                        \
    } while (0)

/* A new reference to the stream of a batch of `count` items, which must not be empty. It cannot be
 * the null stream, or one that is being captured. */
ls_status ls_cu_batch_stream(CUstream stream, size_t count, struct ls_stream **self);

/* A batch gives some things once for each run of items. This checks where the runs start. */
ls_status ls_cu_check_runs(const size_t *starts, size_t run_count, size_t count);

#endif

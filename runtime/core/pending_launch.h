/* pending_launch.h: what stood between <<< and >>>, kept for the thread while it evaluates the
 * kernel's arguments, which may launch kernels themselves. */
#ifndef LS_PENDING_LAUNCH_H
#define LS_PENDING_LAUNCH_H

#include "runtime/core/status.h"

#include <stddef.h>
#include <stdint.h>

struct ls_pending_launch {
    uint32_t grid[3], block[3];
    size_t shared_bytes;
    void *stream; /* as the program gave it */
};

ls_status ls_pending_launch_push(const struct ls_pending_launch *launch);

/* Fails unless a launch is pending. */
ls_status ls_pending_launch_check(void);

/* Compiled code may launch even if this fails, so then it gets a grid that is refused. */
ls_status ls_pending_launch_pop(struct ls_pending_launch *launch);

#endif

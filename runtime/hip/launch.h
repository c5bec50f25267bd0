/* launch.h: the parts of a launch that streams and graphs share. */
#ifndef LS_HIP_LAUNCH_H
#define LS_HIP_LAUNCH_H

#include "runtime/core/launch.h"
#include "runtime/hip/hip.h"

/* The function behind a `const void *`: the host address of a kernel, or else a hipFunction_t. The
 * reference is the caller's. */
ls_status ls_hip_function(const void *kernel, struct ls_function **function);

/* A launch that still lacks its function. */
struct ls_launch ls_hip_launch(dim3 grid, dim3 block, size_t shared_bytes, void **arguments);

/* Takes the packed arguments from the list `extra`, which may be NULL. */
ls_status ls_hip_read_extra(void **extra, struct ls_launch *launch);

/* Takes the command. With HIP_LAUNCH_BLOCKING, it waits for the kernel. */
ls_status ls_hip_launch_submit(struct ls_stream *stream, struct ls_command *command);

#endif

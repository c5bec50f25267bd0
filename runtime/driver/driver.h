/* driver.h: what every file of the driver API needs.
 *
 * The API is written in CUDA's spelling and serves MUSA as well. The entry point cuFoo, which is
 * also muFoo, is generated from the table in api/: it makes the checks that its row names, logs,
 * and maps the status. It calls `ls_status ls_cuFoo(...)`, which converts the arguments and calls
 * the core. */
#ifndef LS_DRIVER_H
#define LS_DRIVER_H

#include "base/util.h"
#include "runtime/core/context.h"
#include "runtime/core/front_end.h"
#include "runtime/core/stream.h"

#include <cuda/driver_api/types.h>

#include "generated/implementation.h"

/* Whose library this is. */
extern const enum ls_vendor ls_cu_vendor;

static inline bool
ls_cu_is_musa(void)
{
    return ls_cu_vendor == LS_MOORE_THREADS;
}

/* What a null stream means during this call: the _ptsz and _ptds twins make it the thread's own. */
extern _Thread_local ls_handle ls_cu_default_stream;

static inline ls_handle
ls_cu_stream(CUstream stream)
{
    return stream ? ls_handle_of(stream) : ls_cu_default_stream;
}

CUresult ls_cu_result(ls_status status);

/* For the trait check=no_capture: a call that a capture forbids unless its mode is relaxed. */
ls_status ls_cu_check_no_capture(void);

/* A new reference to a live context, or with NULL, to the current one. */
ls_status ls_cu_context(CUcontext handle, struct ls_context **context);

/* The same for a context that must be named, and whose device must be free of faults. */
ls_status ls_cu_named_context(const void *handle, struct ls_context **context);

/* A new reference to a stream whose device is free of faults. */
ls_status ls_cu_stream_acquire(CUstream handle, struct ls_stream **stream);

/* Of streams. Lower is more urgent. */
enum { LS_CU_PRIORITY_HIGH = -5, LS_CU_PRIORITY_LOW = 0 };

static inline int
ls_cu_clamp_priority(int priority)
{
    return ls_clamp(priority, LS_CU_PRIORITY_HIGH, LS_CU_PRIORITY_LOW);
}

/* A stream in that null stream's context. */
ls_status ls_cu_stream_create(struct ls_stream *null, unsigned int flags, int priority,
                              CUstream *stream);

/* Guards what the API keeps in the attachments of the core's objects. */
extern pthread_mutex_t ls_cu_settings_lock;

/* Whether a launch waits for its kernel. cuInit reads the environment for it. */
void ls_cu_read_launch_mode(void);
bool ls_cu_launches_block(void);

#endif

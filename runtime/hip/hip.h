/* hip.h: what every file of the HIP front end needs.
 *
 * The entry point hipFoo is generated: it logs, traces, and stores the last error. It calls
 * `ls_status ls_hipFoo(...)`, which converts the arguments and calls the core. */
#ifndef LS_HIP_H
#define LS_HIP_H

#include "base/util.h"
#include "runtime/core/front_end.h"
#include "runtime/core/module.h"
#include "runtime/core/stream.h"
#include "runtime/hip/abi.h"

#include <hip/hip_deprecated.h>
#include <hip/hip_ext.h>
#include <hip/hip_gl_interop.h>
#include <hip/hiprtc.h>

#include "generated/implementation.h"

/* Of streams. Lower is more urgent. */
enum { LS_PRIORITY_HIGH = -1, LS_PRIORITY_LOW = 1 };

/* What a null stream means during this call: the _spt functions make it the thread's own. */
extern _Thread_local ls_handle ls_hip_default_stream;

static inline ls_handle
ls_hip_stream(hipStream_t stream)
{
    return stream ? ls_handle_of(stream) : ls_hip_default_stream;
}

/* For the many calls that count a bad device number as just another bad argument. */
static inline ls_status
ls_hip_device_argument(int ordinal, struct ls_device **device)
{
    return ls_recode(ls_device_get(ordinal, device), LS_INVALID_DEVICE, LS_INVALID_VALUE);
}

hipError_t ls_hip_error(ls_status status);

/* The same, and it becomes the thread's last error. */
hipError_t ls_hip_result(ls_status status);

/* A device variable of the current device, by its address in host code. */
ls_status ls_hip_symbol(const void *symbol, struct ls_variable *variable);

ls_status ls_hip_set_device_flags(struct ls_device *device, unsigned int flags);

#endif

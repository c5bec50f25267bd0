/* rt.h: what every file of the runtime API needs.
 *
 * This folder is written in CUDA's spelling, over the driver API, and compiled once for each
 * library. The entry point cudaFoo is generated: it makes a context current, logs, and stores the
 * last error. Unless it only forwards to the driver, it calls `cudaError_t ls_cudaFoo(...)`. */
#ifndef LS_RT_H
#define LS_RT_H

#include "base/profile.h"
#include "base/util.h"
#include "runtime/core/status.h"

#include <cuda/driver_api/types.h>
#include <cuda/driver_functions.h>
#include <stdbool.h>

#include "generated/implementation.h"

/* Gives a function that is not in the table its vendor's name: LS_RT_EXPORT(__, GetKernel). */
#define LS_RT_EXPORT(before, name)                                                                 \
    __asm__(#before LS_RT_PREFIX #name) __attribute__((visibility("default")))

/* Notes the reason, for the log, and gives the error. */
#define ls_rt_fail(error, ...) (ls_set_reason(__VA_ARGS__), (cudaError_t)(error))

/* Returns from the calling function if `call`, to the runtime or the driver, fails. Where both have
 * an error, they give it the same number. */
#define LS_RT_TRY(call)                                                                            \
    do {                                                                                           \
        cudaError_t tried = (cudaError_t)(call);                                                   \
        if (tried != cudaSuccess)                                                                  \
            return tried;                                                                          \
    } while (0)

#define LS_RT_REQUIRE(pointer)                                                                     \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return ls_rt_fail(cudaErrorInvalidValue, "%s is NULL", #pointer);                      \
    } while (0)

static inline cudaError_t
ls_rt_from(CUresult result)
{
    return (cudaError_t)result;
}

/* What a null stream means during this call: the _ptsz and _ptds functions make it the thread's. */
extern _Thread_local cudaStream_t ls_rt_default_stream;

static inline CUstream
ls_rt_stream(cudaStream_t stream)
{
    return stream ? stream : ls_rt_default_stream;
}

/* Makes a failure the thread's last error, and returns it. */
cudaError_t ls_rt_result(cudaError_t error);

/* As much of a status as the log of calls needs. */
ls_status ls_rt_status_for_log(cudaError_t error);

const char *cudaGetErrorName(cudaError_t error) LS_RT_EXPORT(, GetErrorName);

/* NULL for a number that is no error code. Generated. */
const char *ls_rt_error_name(cudaError_t error);

cudaError_t ls_rt_start_driver(void);

/* If the thread has no context, gives it the primary one of its device. */
cudaError_t ls_rt_start_context(void);
CUcontext ls_rt_context(void);

/* The device's primary context, which is revived if it was reset. */
cudaError_t ls_rt_primary(int device, CUcontext *context);

/* `kernel` is a kernel's address in host code, or the driver's handle for one. */
cudaError_t ls_rt_function(const void *kernel, CUfunction *function);

/* The function's address in host code, or else the handle itself. */
void *ls_rt_kernel_of(CUfunction handle);

/* The address of `bytes` bytes at `offset` in a device variable. */
cudaError_t ls_rt_symbol(const void *symbol, size_t offset, size_t bytes, void **address);

#endif

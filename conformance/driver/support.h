/* support.h: what most cases of the driver API need. A helper that fails ends the case.
 *
 * The vendors' headers give a plain name different versions, so cases name each symbol in full. */
#ifndef LS_CONFORMANCE_DRIVER_SUPPORT_H
#define LS_CONFORMANCE_DRIVER_SUPPORT_H

#include "conformance/common.h"

/* Our word for that, and NVIDIA's. */
#define LS_DRIVER_SYMBOL_NAMES
#define __CUDA_API_VERSION_INTERNAL
#include <cuda.h>
#include <cudaProfiler.h>

/* The most common refusals. */
#define INVALID(function, ...) GIVES(CUDA_ERROR_INVALID_VALUE, function, __VA_ARGS__)
#define BAD_HANDLE(function, ...) GIVES(CUDA_ERROR_INVALID_HANDLE, function, __VA_ARGS__)

/* The first time, initialises the library and makes device 0's primary context current. */
void begin(void);

/* A new context on device 0, which becomes current. It initialises the library. */
CUcontext new_context(void);
CUcontext current_context(void);

/* Of device 0. */
int attribute_of(CUdevice_attribute attribute);

/* It skips the case if the subject does not suit it. */
void need_two_devices(void);

/* Waits for the current context first. */
int read_int(CUdeviceptr address);

CUstream new_stream(unsigned int flags);
CUevent new_event(unsigned int flags);

/* Zeroed, and ready for any stream. */
CUdeviceptr zeroed_ints(size_t count);

/* The path of a new file with this text, which is gone when the process ends. The path lasts until
 * the next call. */
const char *file_of(const char *text);

/* Runs a function on a thread of its own, and waits for it. */
void on_other_thread(void *(*run)(void *), void *data);

/* Holds up a stream's later work until it is opened. */
void close_gate(sem_t *gate, CUstream stream);

/* A kernel of a file of kernels, such as "driver/support". The latest file stays loaded. */
CUfunction kernel_of(const char *file, const char *name);

/* A kernel of control.cu in a module of its own, so that what is set on it stays in the case. */
CUfunction fresh_kernel(const char *name);
CUmodule fresh_module(void);

void launch(CUfunction kernel, unsigned int blocks, unsigned int threads, CUstream stream,
            void **arguments);

/* Queues `*number = *number * 10 + digit`. */
void append_digit(CUdeviceptr number, int digit, CUstream stream);

#endif

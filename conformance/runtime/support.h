/* support.h: what most cases of the runtime API need. A helper that fails ends the case.
 *
 * Cases are written for CUDA 13. MUSA follows CUDA 12, which has the same functions, some of them
 * under a suffix; musa_forms.c has the cases of its own forms. */
#ifndef LS_CONFORMANCE_RUNTIME_SUPPORT_H
#define LS_CONFORMANCE_RUNTIME_SUPPORT_H

#include "conformance/common.h"

#include <cuda_runtime_api.h>
#include <stdint.h>
#include <string.h>

#define INVALID(function, ...) GIVES(cudaErrorInvalidValue, function, __VA_ARGS__)
#define NO_HANDLE(function, ...) GIVES(cudaErrorInvalidResourceHandle, function, __VA_ARGS__)
#define BAD_DEVICE(function, ...) GIVES(cudaErrorInvalidDevice, function, __VA_ARGS__)

/* As GIVES, for a function to which MUSA gives a suffix. */
#define NEWER_GIVES(code, function, suffix, ...)                                                   \
    ls_case_call(LS_CASE_HERE,                                                                     \
                 ((__typeof__(&function))ls_case_function(is_musa() ? #function #suffix            \
                                                                    : #function))(__VA_ARGS__),    \
                 code, #function, #__VA_ARGS__)
#define NEWER_OK(...) ls_case_require(NEWER_GIVES(0, __VA_ARGS__))

#define ONE ((dim3){1, 1, 1})

/* It is in no enumeration, and has unknown bits for every set of flags. */
#define NO_SUCH_VALUE 0x7770

bool is_musa(void);
void need_two_devices(void);
int attribute_of(enum cudaDeviceAttr attribute);

/* Zeroed memory. */
int *device_ints(size_t count);
int *pinned_ints(size_t count);

/* Device memory that holds 0, 1, 2 and so on. */
int *counted_ints(size_t count);

/* Waits for the device first. */
int read_int(const int *address);

cudaStream_t new_stream(void);
cudaEvent_t new_event(void);
cudaGraph_t new_graph(void);
cudaGraphExec_t instantiate(cudaGraph_t graph);

/* Launches the executable graph, and waits for it. */
void run(cudaGraphExec_t executable);

struct cudaChannelFormatDesc int_channel(void);
cudaArray_t int_array(size_t width, size_t height, size_t depth);

/* Holds up a stream's later work until the gate is posted. */
void close_gate(sem_t *gate, cudaStream_t stream);

/* What is in kernels.cu, registered as if this program had been compiled with it. */
const void *kernel(const char *name);
const void *table_symbol(void);

/* Queues `*number = *number * 10 + digit`. */
void append_digit(int *number, int digit, cudaStream_t stream);

#endif

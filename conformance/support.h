/* support.h: what most cases need. A helper that fails ends the case. */
#ifndef LS_CONFORMANCE_SUPPORT_H
#define LS_CONFORMANCE_SUPPORT_H

#include "conformance/common.h"
#include "runtime/hip/abi.h"

#include <hip/hip_deprecated.h>
#include <hip/hip_ext.h>

/* In C, AMD's headers know these only by their tags. */
typedef enum hipTextureAddressMode hipTextureAddressMode;
typedef enum hipTextureFilterMode hipTextureFilterMode;
typedef struct hipResourceViewDesc hipResourceViewDesc;

/* The most common refusal. */
#define INVALID(function, ...) GIVES(hipErrorInvalidValue, function, __VA_ARGS__)

/* It skips the case if the subject does not suit it. */
void need_two_devices(void);

int attribute_of(hipDeviceAttribute_t attribute);

/* Zeroed memory. */
int *device_ints(size_t count);
int *pinned_ints(size_t count);

/* Waits for the current device first. */
int read_int(const int *address);

/* How many of the ints differ from first, first + step, first + 2 * step and so on. */
size_t count_wrong(const int *address, size_t count, int first, int step);

hipStream_t new_stream(unsigned int flags);
hipEvent_t new_event(void);
hipStream_t destroyed_stream(void);

/* Holds up a stream's later work until it is opened. */
void close_gate(sem_t *gate, hipStream_t stream);

/* kernels.hip: as bytes, as a module, and as if this program had been compiled with it. */
const void *kernels_image(void);
hipModule_t kernels_module(void);
void **kernels_binary(void);
hipFunction_t module_kernel(const char *name);
const void *host_kernel(const char *name);
const void *host_variable(const char *name, size_t size);

void launch(const char *kernel, unsigned int blocks, unsigned int threads, hipStream_t stream,
            void **arguments);

/* Queues `*number = *number * 10 + digit`. */
void append_digit(int *number, int digit, hipStream_t stream);

#endif

/* cuda_runtime_overloads.h: C++ forms of the runtime's functions that take typed pointers,
 * variables and kernels in place of void pointers. */
#ifndef LS_CUDA_RUNTIME_OVERLOADS_H
#define LS_CUDA_RUNTIME_OVERLOADS_H

#include "channel_descriptor.h"

#ifdef __cplusplus
#include "runtime_api/kernel_overloads.h"
#include "runtime_api/memory_overloads.h"
#endif

#endif

/* cuda_runtime.h: the runtime API and, for CUDA sources, the device language. */

/* Clients test for this guard by its name. */
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#include "vector_functions.h"

/* Run-time compilation has no host code, and its sources often define standard names. */
#ifndef __CUDACC_RTC__
#include "channel_descriptor.h"
#include "cuda_runtime_api.h"
#include "library_types.h"
#ifdef __cplusplus
#include "cuda_runtime_overloads.h"
#endif
#endif

#if __LS_KERNEL_LANGUAGE

/* Programs lean on these without including them. */
#ifndef __CUDACC_RTC__
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#else
typedef long clock_t;
#include "../lockstep/device/assert.h"
#endif

static constexpr int warpSize = __LS_WARP_SIZE;

#include "../lockstep/device/language.h"
#include "../lockstep/device/warp_sync.h"
#include "cuda_language/intrinsics.h"
#include "cuda_language/launch.h"
#include "cuda_language/packed_integers.h"
#include "cuda_language/textures.h"

#endif

#endif

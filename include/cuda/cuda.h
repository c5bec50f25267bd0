/* cuda.h: the driver API, for C and C++ under any compiler.
 *
 * Names, values and layouts are those of CUDA 13.0, which keeps those of CUDA 12. Where Moore
 * Threads has published none of its own, a comment says that MUSA's are inferred. */

/* Clients test for this guard by its name. */
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__

#include "driver_api/types.h"

#include "cuda_functions.h"

#endif

/* prelude.h: what a CUDA source has before its first #include. The compiler driver forces it in.
 *
 * Clang compiles the source as HIP. This takes what it needs of that mode, hides the mode's macros,
 * and gives the vendor's in their place. */
#ifndef LS_CUDA_LANGUAGE_PRELUDE_H
#define LS_CUDA_LANGUAGE_PRELUDE_H

#if defined(__HIP__) && defined(__cplusplus)

#define __CUDACC__ 1
#ifdef __CLANG_RDC__
#define __CUDACC_RDC__ 1
#endif
#ifdef __cpp_lambdas
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1
#endif

#ifdef LS_WITH_MUSA
#define __MUSA__ 1
#define __CUDA__ 1 /* same in MUSA */
#define __CUDACC_VER_MAJOR__ 5
#define __CUDACC_VER_MINOR__ 1
#else
#define __NVCC__ 1 /* same in MUSA */
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#endif
#define __CUDACC_VER_BUILD__ 0

#include "../host_defines.h"

#include "../../lockstep/device/libc.h"
#include "mathematics.h"

#undef __HIP__
#undef __HIPCC__
#undef __HIP_DEVICE_COMPILE__
#undef __AMD__
#undef __AMDGCN__
#undef __AMDGPU__
#undef __GFX11__

#include "../cuda_runtime.h"

/* The run-time compiler's -default-device. */
#ifdef __LS_DEFAULT_DEVICE
#pragma clang force_cuda_host_device begin /* same in MUSA */
#endif

#endif

#endif

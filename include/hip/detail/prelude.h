/* prelude.h: what a HIP source has before its first #include. The compiler driver forces it in.
 *
 * Clang's own wrapper brings device mathematics, malloc, <cmath>, <algorithm>, <complex> and <new>,
 * exactly as under AMD's compiler, and programs lean on all that those drag in. */
#ifndef HIP_DETAIL_PRELUDE_H
#define HIP_DETAIL_PRELUDE_H

#if defined(__HIP__) && defined(__cplusplus)

#include <hip/hip_common.h>
#include <hip/hip_version.h>
#include <lockstep/device/libc.h>

#ifndef __CLANG_HIP_RUNTIME_WRAPPER_H__

/* Asks clang for __fadd_rd and its kin, and for _rn forms that are never fused. */
#ifndef OCML_BASIC_ROUNDED_OPERATIONS
#define OCML_BASIC_ROUNDED_OPERATIONS
#endif

/* Clang's __frsqrt_rn is an approximation, and the name promises correct rounding. */
#define __frsqrt_rn __clang_frsqrt_rn
#include <__clang_hip_runtime_wrapper.h>
#undef __frsqrt_rn

__LS_DEVICE float __frsqrt_rn(float x) { return (float)(1.0 / __builtin_sqrt((double)x)); }

#endif

#endif

#endif

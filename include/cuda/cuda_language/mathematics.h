/* mathematics.h: the device's mathematical functions, min and max, malloc and new. Most come from
 * the headers that clang has for HIP, and end in the device library. */
#ifndef LS_CUDA_LANGUAGE_MATHEMATICS_H
#define LS_CUDA_LANGUAGE_MATHEMATICS_H

extern "C" {
__device__ void *malloc(__SIZE_TYPE__ bytes);
__device__ void free(void *pointer);
}

#ifdef __CUDACC_RTC__
/* Clang's headers then do without the C library's, but for these. */
#define __HIPCC_RTC__
typedef __SIZE_TYPE__ size_t;
#define uint32_t __UINT32_TYPE__
#define uint64_t __UINT64_TYPE__
#define CHAR_BIT __CHAR_BIT__
#define INT_MAX __INT_MAX__
#define INT_MIN (-__INT_MAX__ - 1)
#ifndef NULL
#define NULL __null
#endif
#else
#include <cmath>
#include <cstdlib>
#include <limits.h>
#include <limits>
#include <stdint.h>
#include <stdlib.h>
#include <type_traits>
#include <utility>
#endif

/* What clang's headers expect of AMD's target, or else of NVIDIA's library. */
#ifdef __NVPTX__
#define __nv_scalbn __builtin_ldexp
#define __nv_scalbnf __builtin_ldexpf
#define __nv_logb __ocml_logb_f64
#define __nv_logbf __ocml_logb_f32
#define __builtin_amdgcn_exp2f __nvvm_ex2_approx_f
#define __builtin_amdgcn_logf __nvvm_lg2_approx_f
#define __builtin_amdgcn_rsqf __nvvm_rsqrt_approx_f
#define __builtin_amdgcn_rcpf(x) (1.0f / (x))
#define __builtin_amdgcn_ldexpf __builtin_ldexpf
#define __builtin_amdgcn_ldexp __builtin_ldexp
#endif

/* Asks clang for __fadd_rd and its kin, and for _rn forms that are never fused. */
#define OCML_BASIC_ROUNDED_OPERATIONS

/* Clang's min and max are templates, which programs define themselves. Its __frsqrt_rn is an
 * approximation, and the name promises correct rounding. */
#define min __clang_min
#define max __clang_max
#define __frsqrt_rn __clang_frsqrt_rn
// clang-format off
// PTX hands the device library generic pointers. Clang 19's headers would make them local ones.
#if defined(__NVPTX__) && __clang_major__ < 22
#define address_space(number) address_space(0)
#endif
#include <__clang_hip_libdevice_declares.h>
#include <__clang_hip_math.h>
#undef address_space
#undef __frsqrt_rn
#include <__clang_hip_stdlib.h>

#ifdef __CUDACC_RTC__
#include <__clang_hip_cmath.h>
#undef INT_MIN
#undef INT_MAX
#undef CHAR_BIT
#undef uint64_t
#undef uint32_t
#undef __HIPCC_RTC__
#else
#include <__clang_cuda_math_forward_declares.h> /* same in MUSA */
#include <__clang_hip_cmath.h>
#include <__clang_cuda_complex_builtins.h> /* same in MUSA */
#endif
#undef max
#undef min
// clang-format on

__LS_DEVICE float __frsqrt_rn(float x) { return (float)(1.0 / __builtin_sqrt((double)x)); }

#define __LS_MIN_MAX(Result, A, B, lesser, greater)                                                \
    __LS_HOST_DEVICE Result min(A a, B b) { return lesser((Result)a, (Result)b); }                 \
    __LS_HOST_DEVICE Result max(A a, B b) { return greater((Result)a, (Result)b); }
#define __LS_INTEGER(Result, A, B)                                                                 \
    __LS_MIN_MAX(Result, A, B, __builtin_elementwise_min, __builtin_elementwise_max)
#define __LS_EITHER_SIGN(T)                                                                        \
    __LS_INTEGER(T, T, T)                                                                          \
    __LS_INTEGER(unsigned T, unsigned T, unsigned T)                                               \
    __LS_INTEGER(unsigned T, T, unsigned T)                                                        \
    __LS_INTEGER(unsigned T, unsigned T, T)
#define __LS_NAMED(prefix, T)                                                                      \
    __LS_HOST_DEVICE T prefix##min(T a, T b) { return min(a, b); }                                 \
    __LS_HOST_DEVICE T prefix##max(T a, T b) { return max(a, b); }

__LS_EITHER_SIGN(int)
__LS_EITHER_SIGN(long)
__LS_EITHER_SIGN(long long)
__LS_MIN_MAX(float, float, float, __builtin_fminf, __builtin_fmaxf)
__LS_MIN_MAX(double, double, double, __builtin_fmin, __builtin_fmax)
__LS_MIN_MAX(double, float, double, __builtin_fmin, __builtin_fmax)
__LS_MIN_MAX(double, double, float, __builtin_fmin, __builtin_fmax)
__LS_NAMED(u, unsigned int)
__LS_NAMED(ll, long long)
__LS_NAMED(ull, unsigned long long)

#undef __LS_NAMED
#undef __LS_EITHER_SIGN
#undef __LS_INTEGER
#undef __LS_MIN_MAX

#ifndef __CUDACC_RTC__
#include <new>

#include "host_mathematics.h"
#endif

#endif

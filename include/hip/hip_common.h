/* hip_common.h: the platform macro, and the qualifiers that host and device code share. Under a
 * compiler that knows no HIP the qualifiers mean nothing, so common headers still compile. */
#ifndef LS_HIP_COMMON_H
#define LS_HIP_COMMON_H

#ifdef __HIP_PLATFORM_NVIDIA__
#error "Lockstep's HIP headers are for the AMD platform. Do not define __HIP_PLATFORM_NVIDIA__."
#endif
#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif

#if defined(__clang__) && defined(__HIP__)
#define LS_HIP_QUALIFIER(name) __attribute__((name))
#else
#define LS_HIP_QUALIFIER(name)
#endif

#ifndef __host__
#define __host__ LS_HIP_QUALIFIER(host)
#endif
#ifndef __device__
#define __device__ LS_HIP_QUALIFIER(device)
#endif
#ifndef __global__
#define __global__ LS_HIP_QUALIFIER(global)
#endif
#ifndef __shared__
#define __shared__ LS_HIP_QUALIFIER(shared)
#endif
#ifndef __constant__
#define __constant__ LS_HIP_QUALIFIER(constant)
#endif
#ifndef __forceinline__
#define __forceinline__ inline LS_HIP_QUALIFIER(always_inline)
#endif

#define HIP_PUBLIC_API __attribute__((visibility("default")))
#define HIP_DEPRECATED(message) __attribute__((deprecated(message)))

/* The brackets round the runtime's functions, and an argument that C++ callers may leave out. */
#ifdef __cplusplus
#define LS_HIP_BEGIN_C                                                                             \
    _Pragma("GCC visibility push(default)") extern "C"                                             \
    {
#define LS_HIP_END_C                                                                               \
    }                                                                                              \
    _Pragma("GCC visibility pop")
#define __dparm(value) = value
#else
#define LS_HIP_BEGIN_C _Pragma("GCC visibility push(default)")
#define LS_HIP_END_C _Pragma("GCC visibility pop")
#define __dparm(value)
#endif

#endif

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

#include <lockstep/device/attributes.h>

/* The guard of AMD's header for those. Without it, rocThrust undefines __host__ and __device__. */
#define HIP_INCLUDE_HIP_AMD_DETAIL_HOST_DEFINES_H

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

/* hip_fp8.h: 8-bit floating-point numbers, alone and in twos and fours. They are only stored and
 * converted. Each of E4M3 and E5M2 comes as the Open Compute Project defines it, and in the FNUZ
 * form of gfx942. All four work on every device and on the host. */
#ifndef HIP_FP8_H
#define HIP_FP8_H

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

/* Programs choose by these the format that they hand to the matrix cores. */
#ifdef __gfx942__
#define HIP_FP8_TYPE_OCP 0
#else
#define HIP_FP8_TYPE_OCP 1
#endif
#define HIP_FP8_TYPE_FNUZ 1

enum __hip_fp8_interpretation_t { __HIP_E4M3, __HIP_E5M2, __HIP_E4M3_FNUZ, __HIP_E5M2_FNUZ };
enum __hip_saturation_t { __HIP_NOSAT, __HIP_SATFINITE };

typedef unsigned char __hip_fp8_storage_t;
typedef unsigned short __hip_fp8x2_storage_t;
typedef unsigned int __hip_fp8x4_storage_t;

#include <hip/detail/fp8.h>

#define __LS_FP8_TYPES(name, interpretation)                                                       \
    struct __hip_fp8_##name : __lockstep::fp8<interpretation> {                                    \
        using fp8::fp8;                                                                            \
    };                                                                                             \
    struct __hip_fp8x2_##name : __lockstep::fp8x2<interpretation> {                                \
        using fp8x2::fp8x2;                                                                        \
    };                                                                                             \
    struct __hip_fp8x4_##name : __lockstep::fp8x4<interpretation> {                                \
        using fp8x4::fp8x4;                                                                        \
    };

__LS_FP8_TYPES(e4m3, __HIP_E4M3)
__LS_FP8_TYPES(e5m2, __HIP_E5M2)
__LS_FP8_TYPES(e4m3_fnuz, __HIP_E4M3_FNUZ)
__LS_FP8_TYPES(e5m2_fnuz, __HIP_E5M2_FNUZ)

#undef __LS_FP8_TYPES

#endif

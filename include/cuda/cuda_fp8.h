/* cuda_fp8.h: 8-bit floating-point numbers, alone and in twos and fours. They are only stored and
 * converted. */
#ifndef __CUDA_FP8_H__
#define __CUDA_FP8_H__

#include "cuda_bf16.h"

typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;
typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;

#ifdef __cplusplus

namespace __lockstep
{

constexpr __nv_saturation_t fp8_saturation = __NV_SATFINITE;

__LS_HOST_DEVICE __ls_format
fp8_format(__nv_fp8_interpretation_t kind)
{
    return kind == __NV_E4M3 ? __ls_format{4, 3, __LS_FINITE} : __ls_format{5, 2, __LS_IEEE};
}

/* Infinities saturate too, and there is one NaN. */
__LS_HOST_DEVICE unsigned int
to_fp8(double x, __nv_saturation_t saturation, __nv_fp8_interpretation_t kind)
{
    const bool saturates = saturation == __NV_SATFINITE;
    if (saturates && __builtin_isinf(x))
        x = __builtin_copysign(__DBL_MAX__, x);
    return x != x ? 0x7f : __ls_encode(x, fp8_format(kind), __LS_NEAREST, saturates);
}

} // namespace __lockstep

#include "../lockstep/device/fp8.def"

__LS_FP8_TYPES(e4m3, __NV_E4M3)
__LS_FP8_TYPES(e5m2, __NV_E5M2)

#undef __LS_FP8_TYPES

#endif

#endif

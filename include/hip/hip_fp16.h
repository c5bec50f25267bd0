/* hip_fp16.h: half precision. */
#ifndef HIP_FP16_H
#define HIP_FP16_H

#include <hip/hip_runtime.h>

#ifdef __cplusplus

#ifdef __HIP_NO_HALF_CONVERSIONS__
#define __LS_NO_HALF_CONVERSIONS
#endif
#ifdef __HIP_NO_HALF_OPERATORS__
#define __LS_NO_HALF_OPERATORS
#define __LS_NO_HALF2_OPERATORS
#endif
#include <lockstep/device/half.h>

#ifndef HIP_NO_HALF
using half = __half;
using half2 = __half2;
#endif

#if __LS_KERNEL_LANGUAGE
/* A NaN stays, where the _sat functions give 0. */
__LS_DEVICE __half
__clamp_01(__half x)
{
    return __hisnan(x) ? x : __half(__lockstep::unit_range(__half2float(x)));
}

/* a.x * b.x + a.y * b.y + sum. */
__LS_DEVICE float
amd_mixed_dot(__half2 a, __half2 b, float sum, bool saturate)
{
    return __ockl_fdot2(a.data, b.data, sum, saturate);
}
#endif

#endif

#endif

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

namespace __lockstep
{

constexpr __hip_saturation_t fp8_saturation = __HIP_SATFINITE;

__LS_HOST_DEVICE __ls_format
fp8_format(__hip_fp8_interpretation_t kind)
{
    const bool e4m3 = kind == __HIP_E4M3 || kind == __HIP_E4M3_FNUZ;
    return {e4m3 ? 4 : 5, e4m3 ? 3 : 2,
            kind == __HIP_E4M3   ? __LS_FINITE
            : kind == __HIP_E5M2 ? __LS_IEEE
                                 : __LS_FNUZ};
}

__LS_HOST_DEVICE unsigned int
to_fp8(double x, __hip_saturation_t saturation, __hip_fp8_interpretation_t kind)
{
    return __ls_encode(x, fp8_format(kind), __LS_NEAREST, saturation == __HIP_SATFINITE);
}

} // namespace __lockstep

#include <lockstep/device/fp8.def>

__LS_FP8_TYPES(e4m3, __HIP_E4M3)
__LS_FP8_TYPES(e5m2, __HIP_E5M2)
__LS_FP8_TYPES(e4m3_fnuz, __HIP_E4M3_FNUZ)
__LS_FP8_TYPES(e5m2_fnuz, __HIP_E5M2_FNUZ)

#undef __LS_FP8_TYPES

#endif

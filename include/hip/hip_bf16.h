/* hip_bf16.h: __hip_bfloat16 and __hip_bfloat162, which have a float's range and 8 bits of its
 * precision. The older hip_bfloat16, in hip_bfloat16.h, is another type. */
#ifndef HIP_BF16_H
#define HIP_BF16_H

#include <hip/hip_runtime.h>

typedef struct __align__(2) {
    unsigned short x;
} __hip_bfloat16_raw;
typedef struct __align__(4) {
    unsigned short x, y;
} __hip_bfloat162_raw;

#ifdef __cplusplus

#include <lockstep/device/narrow_type.h>

namespace __lockstep
{

struct bfloat16_codec {
    using bits = unsigned short;
    static constexpr bool small_range = false;

    static __LS_HOST_DEVICE __ls_format format() { return {8, 7, __LS_IEEE}; }
    static __LS_HOST_DEVICE float widen(bits a) { return __ls_from_bfloat16(a); }
    static __LS_HOST_DEVICE bits narrow(float x) { return __ls_to_bfloat16(x, true); }

    /* Rounds twice, as AMD's does. */
    static __LS_HOST_DEVICE bits fused(bits a, bits b, bits c)
    {
        return narrow(__builtin_fmaf(widen(a), widen(b), widen(c)));
    }
};

} // namespace __lockstep

struct __hip_bfloat16 {
    unsigned short __x;

    __hip_bfloat16() = default;
    __LS_NARROW_RAW_MEMBERS(__hip_bfloat16, __hip_bfloat16_raw)
    __LS_NARROW_CONVERSIONS(__hip_bfloat16, __lockstep::bfloat16_codec)
    __LS_NARROW_OPERATORS(__hip_bfloat16, __lockstep::bfloat16_codec)
};

struct __align__(4) __hip_bfloat162 {
    __hip_bfloat16 x, y;

    __hip_bfloat162() = default;
    __LS_HOST_DEVICE constexpr __hip_bfloat162(const __hip_bfloat16 &low,
                                               const __hip_bfloat16 &high)
        : x(low), y(high)
    {
    }
    __LS_HOST_DEVICE constexpr __hip_bfloat162(const __hip_bfloat162_raw &raw)
        : x(__hip_bfloat16_raw{raw.x}), y(__hip_bfloat16_raw{raw.y})
    {
    }
    __LS_HOST_DEVICE operator __hip_bfloat162_raw() const { return {x.__x, y.__x}; }
    __LS_HOST_DEVICE operator float2() const { return make_float2(x, y); }
    __LS_PAIR_OPERATORS(__hip_bfloat162, __lockstep::bfloat16_codec)
};

#define __LS_T __hip_bfloat16
#define __LS_T2 __hip_bfloat162
#define __LS_CODEC __lockstep::bfloat16_codec
#define __LS_NAME(before, after) before##bfloat16##after
#include <lockstep/device/narrow_functions.def>

__LS_HOST_DEVICE __hip_bfloat162
__bfloat162bfloat162(__hip_bfloat16 a)
{
    return __hip_bfloat162(a, a);
}

#define HIPRT_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define HIPRT_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define HIPRT_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define HIPRT_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define HIPRT_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define HIPRT_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define HIPRT_NAN_BF16 __ushort_as_bfloat16(0x7fff)

#endif

#endif

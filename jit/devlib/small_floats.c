/* small_floats.c: the instructions on half, bfloat16 and 8-bit floats: conversions, packing, fused
 * multiply-add and dot products. */
#include "jit/devlib/packed.h"

/* x86 would round to float and then again to half. The product is exact in a float; rounding the
 * sum to odd keeps what the second rounding needs to know. */
half LLVM(fma_f16)(half a, half b, half c)
{
    float product = (float)a * (float)b, addend = c, sum = product + addend;
    float share = sum - product, error = (product - (sum - share)) + (addend - share);
    uint32_t bits = AS(uint32_t, sum);
    uint32_t odd = (bits - ((bits ^ AS(uint32_t, error)) >> 31)) | 1;
    return (half)AS(float, __builtin_islessgreater(error, 0.0f) ? odd : bits);
}

HELPER uint32_t insert(uint32_t word, uint32_t bits, uint32_t index, uint32_t value)
{
    uint32_t shift = bits * index % 32;
    return (word & ~(((1u << bits) - 1) << shift)) | value << shift;
}

/* Adds random bits below the last place, and truncates. */
HELPER uint32_t round_at_random(float x, uint32_t random, struct __ls_format format)
{
    int32_t lowest = 1 - __ls_bias(format), exponent = (AS(int32_t, x) >> 23 & 0xff) - 127;
    uint32_t dropped = 23 - format.mantissa_bits;
    double noise = (random & ((1u << dropped) - 1)) *
                   power_of_two_double((exponent > lowest ? exponent : lowest) - 23);
    double noisy = x + __builtin_copysign(noise, x);
    bool overflows = __builtin_fabs(noisy) >=
                     2 * power_of_two_double((1 << format.exponent_bits) - 1 - __ls_bias(format));
    return __ls_encode(noisy, format, overflows ? __LS_NEAREST : __LS_TOWARDS_ZERO, false);
}

#define EIGHT_BIT(name, FORMAT)                                                                    \
    float AMDGCN(cvt_f32_##name)(uint32_t word, uint32_t index)                                    \
    {                                                                                              \
        return __ls_decode(field(word, 8, index, false), FORMAT);                                  \
    }                                                                                              \
    VECTOR(float, 2) AMDGCN(cvt_pk_f32_##name)(uint32_t word, bool high)                           \
    {                                                                                              \
        return (VECTOR(float, 2)){AMDGCN(cvt_f32_##name)(word, 2 * high),                          \
                                  AMDGCN(cvt_f32_##name)(word, 2 * high + 1)};                     \
    }                                                                                              \
    uint32_t AMDGCN(cvt_pk_##name##_f32)(float a, float b, uint32_t old, bool high)                \
    {                                                                                              \
        uint32_t pair = __ls_encode(a, FORMAT, __LS_NEAREST, false) |                              \
                        __ls_encode(b, FORMAT, __LS_NEAREST, false) << 8;                          \
        return insert(old, 16, high, pair);                                                        \
    }                                                                                              \
    uint32_t AMDGCN(cvt_sr_##name##_f32)(float x, uint32_t random, uint32_t old, uint32_t index)   \
    {                                                                                              \
        return insert(old, 8, index, round_at_random(x, random, FORMAT));                          \
    }

EIGHT_BIT(fp8, FP8_FORMAT)
EIGHT_BIT(bf8, BF8_FORMAT)

/* NaN gives 0. */
HELPER int32_t round_within(float x, float low, float high)
{
    return x != x ? 0 : (int32_t)__builtin_rintf(clamp_float(x, low, high));
}

#define PACK(name, T, convert)                                                                     \
    VECTOR(int16_t, 2) AMDGCN(name)(T low, T high)                                                 \
    {                                                                                              \
        T x = low;                                                                                 \
        int16_t first = (int16_t)(convert);                                                        \
        x = high;                                                                                  \
        return (VECTOR(int16_t, 2)){first, (int16_t)(convert)};                                    \
    }

PACK(cvt_pk_i16, int32_t, clamp(x, INT16_MIN, INT16_MAX))
PACK(cvt_pk_u16, uint32_t, x < UINT16_MAX ? x : UINT16_MAX)
PACK(cvt_pknorm_i16, float, round_within(x *INT16_MAX, -INT16_MAX, INT16_MAX))
PACK(cvt_pknorm_u16, float, round_within(x *UINT16_MAX, 0, UINT16_MAX))

uint32_t AMDGCN(cvt_pk_u8_f32)(float x, uint32_t index, uint32_t old)
{
    return insert(old, 8, index, round_within(x, 0, UINT8_MAX));
}

HELPER float clamp_if(bool saturate, float x) { return !saturate ? x : x > 1 ? 1 : x > 0 ? x : 0; }

float AMDGCN(fdot2)(VECTOR(half, 2) a, VECTOR(half, 2) b, float sum, bool saturate)
{
    return clamp_if(saturate, float_dot(F16, AS(uint32_t, a), F16, AS(uint32_t, b), sum));
}

float __ockl_fdot2(VECTOR(half, 2) a, VECTOR(half, 2) b, float sum, bool saturate)
{
    return AMDGCN(fdot2)(a, b, sum, saturate);
}

half AMDGCN(fdot2_f16_f16)(VECTOR(half, 2) a, VECTOR(half, 2) b, half sum)
{
    return (half)AMDGCN(fdot2)(a, b, sum, false);
}

float AMDGCN(fdot2_f32_bf16)(VECTOR(__bf16, 2) a, VECTOR(__bf16, 2) b, float sum, bool saturate)
{
    return clamp_if(saturate, float_dot(BF16, AS(uint32_t, a), BF16, AS(uint32_t, b), sum));
}

__bf16 AMDGCN(fdot2_bf16_bf16)(VECTOR(__bf16, 2) a, VECTOR(__bf16, 2) b, __bf16 sum)
{
    float wide = AMDGCN(fdot2_f32_bf16)(a, b, __ls_from_bfloat16(AS(uint16_t, sum)), false);
    return AS(__bf16, __ls_to_bfloat16(wide, true));
}

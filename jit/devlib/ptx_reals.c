/* ptx_reals.c: PTX's flushing and saturation, its halves and bfloats, and its approximations. */
#include "jit/devlib/ptx.h"

enum { HALF_NAN = 0x7fff, HALF_SIGN = 0x8000 };

float PTX(flush)(float x)
{
    uint32_t bits = AS(uint32_t, x);
    return AS(float, bits & 0x7f800000 ? bits : bits & 0x80000000);
}

HELPER double flush_double(double x)
{
    return __builtin_fabs(x) < 0x1p-1022 ? __builtin_copysign(0, x) : x;
}

uint16_t PTX(flush_half)(uint16_t bits) { return bits & 0x7c00 ? bits : bits & HALF_SIGN; }

/* The hardware flushes a result that is tiny before it loses bits to the exponent's range, even if
 * it would then round up to the least normal number. The same result, doubled, tells. */
float PTX(flush_tiny)(float x, float doubled)
{
    return __builtin_fabsf(doubled) < 0x1p-125f ? __builtin_copysignf(0, x) : x;
}

uint16_t PTX(flush_tiny_half)(uint16_t bits, uint16_t doubled)
{
    return doubled & 0x7800 ? bits : bits & HALF_SIGN;
}

/* A NaN gives +0, and so does -0. */
float PTX(saturate)(float x)
{
    x = x > 0 ? x : 0;
    return AS(float, __builtin_elementwise_min(AS(int32_t, x), AS(int32_t, 1.0f)));
}

double PTX(saturate_double)(double x) { return x > 0 ? (x < 1 ? x : 1) : 0; }
float PTX(saturate_flushed)(float x) { return x >= 0x1p-126f ? (x < 1 ? x : 1) : 0; }

/* Halves and bfloats. */

uint16_t PTX(to_half)(float x) { return x != x ? HALF_NAN : AS(uint16_t, (half)x); }
uint16_t PTX(to_bfloat)(float x) { return x != x ? HALF_NAN : __ls_to_bfloat16(x, true); }

/* The roundings of jit/ptx are in the order of small_float.h's. */
uint16_t PTX(round_to_half)(double x, bool is_bfloat, enum __ls_rounding rounding,
                            bool stays_finite)
{
    struct __ls_format format = {is_bfloat ? 8 : 5, is_bfloat ? 7 : 10, __LS_IEEE};
    if (stays_finite && __builtin_isinf(x))
        x = __builtin_copysign(0x1p200, x);
    return x != x ? HALF_NAN : __ls_encode(x, format, rounding, stays_finite);
}

uint16_t PTX(limit_half)(uint16_t bits, bool is_bfloat, bool flushes, bool saturates,
                         bool rectifies)
{
    if (flushes)
        bits = !is_bfloat ? PTX(flush_half)(bits) : bits & 0x7f80 ? bits : bits & HALF_SIGN;
    if (saturates)
        return bits >= HALF_NAN ? 0 : bits < 0x3c00 ? bits : 0x3c00;
    return rectifies && bits & HALF_SIGN ? 0 : bits;
}

/* From a double alone, a NaN keeps its sign and the top of its payload. */
uint16_t PTX(keep_payload)(uint16_t bits, double from)
{
    uint64_t wide = AS(uint64_t, from);
    return from == from ? bits : (wide >> 48 & HALF_SIGN) | 0x7e00 | (wide >> 42 & 0x3ff);
}

/* So does it in abs and neg, which only make it quiet. */
double PTX(keep_nan)(double x, double from)
{
    return from == from ? x : AS(double, AS(uint64_t, from) | (uint64_t)1 << 51);
}

/* A double that rounds to a half or a bfloat as the integer does. */
double PTX(round_to_odd)(uint64_t x, bool is_signed)
{
    bool negative = is_signed && (int64_t)x < 0;
    uint64_t size = negative ? -x : x;
    size = size >> 53 ? (size | ((size & 0x7ff) + 0x7ff)) & ~(uint64_t)0x7ff : size;
    return negative ? -(double)size : (double)size;
}

half LLVM(fma_f16)(half a, half b, half c);

uint16_t PTX(fma_half)(float a, float b, float c)
{
    half result = LLVM(fma_f16)((half)a, (half)b, (half)c);
    return result != result ? HALF_NAN : AS(uint16_t, result);
}

/* The product is exact in a double, and rounding the sum to odd keeps what the last rounding needs.
 */
uint16_t PTX(fma_bfloat)(float a, float b, float c)
{
    double product = (double)a * b, sum = product + c, share = sum - product;
    double error = (product - (sum - share)) + (c - share);
    uint64_t bits = AS(uint64_t, sum), odd = (bits - ((bits ^ AS(uint64_t, error)) >> 63)) | 1;
    return PTX(round_to_half)(AS(double, __builtin_islessgreater(error, 0.0) ? odd : bits), true,
                              __LS_NEAREST, false);
}

/* Ties go away from zero. */
uint32_t PTX(to_tf32)(float x, bool stays_finite)
{
    uint32_t bits = AS(uint32_t, x);
    uint32_t rounded = (__builtin_isfinite(x) ? bits + 0x1000 : bits) & ~0x1fffu;
    return rounded - (stays_finite && !__builtin_isfinite(AS(float, rounded)) ? 0x2000 : 0);
}

float __ocml_fma_rtn_f32(float a, float b, float c);

/* For an `a` in [0, 1], which is how nvcc's expf takes a floor. With its constants the result is so
 * close to c that their difference is exact, and so is the sign of the error. */
float PTX(fma_down_from_unit)(float a, float b, float c)
{
    if (!(b >= 0 && b <= c && c >= 1 && c < 0x1p100f)) {
        float result = __ocml_fma_rtn_f32(a, b, c);
        return result == result ? result : AS(float, INT32_MAX);
    }
    float nearest = __builtin_fmaf(a, b, c);
    return AS(float, AS(uint32_t, nearest) - (__builtin_fmaf(a, b, c - nearest) < 0));
}

/* Approximations. */

float AMDGCN(sin_f32)(float turns);
float AMDGCN(cos_f32)(float turns);
float LLVM(exp2_f32)(float x);
float LLVM(log2_f32)(float x);
float __ocml_tanh_f32(float x);

#define TURNS_PER_RADIAN 0x1.45f306p-3f

float PTX(sin)(float x) { return AMDGCN(sin_f32)(x * TURNS_PER_RADIAN); }
float PTX(cos)(float x) { return AMDGCN(cos_f32)(x * TURNS_PER_RADIAN); }
float PTX(ex2)(float x) { return LLVM(exp2_f32)(x); }
float PTX(lg2)(float x) { return LLVM(log2_f32)(x); }
float PTX(tanh)(float x) { return __ocml_tanh_f32(x); }

/* The hardware multiplies by a reciprocal, which is zero for the largest divisors. */
float PTX(quick_quotient)(float a, float b)
{
    return a / (__builtin_fabsf(b) > 0x1p126f ? b * INFINITY_F : b);
}

/* Only the upper word of the operand counts, and the result has only an upper word. */
double PTX(rough_reciprocal)(double x, bool of_root)
{
    const uint64_t upper = 0xffffffff00000000;
    double rough = flush_double(AS(double, AS(uint64_t, x) & upper));
    double result = flush_double(1 / (of_root ? __builtin_sqrt(rough) : rough));
    return AS(double, (result != result ? INT64_MAX : AS(uint64_t, result)) & upper);
}

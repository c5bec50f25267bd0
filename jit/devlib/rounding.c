/* rounding.c: arithmetic and conversions that round up (rtp), down (rtn) or towards zero (rtz).
 *
 * Changing the CPU's rounding mode would affect the whole kernel. So each operation rounds to
 * nearest, finds the sign of its error exactly, and moves one place if it went the wrong way.
 * An *error* is the exact result less the rounded one. It is NaN where an operand was not finite,
 * and then nothing moves. */
#include "jit/devlib/devlib.h"

enum mode { rte, rtp, rtn, rtz };

#define fma __builtin_fma
#define mantissa AMDGCN(frexp_mant_f64)
#define exponent AMDGCN(frexp_exp_i32_f64)
#define scale LLVM(ldexp_f64_i32)

/* How many places to move away from zero. */
HELPER int32_t places(enum mode mode, bool negative, double error)
{
    bool too_small = negative ? error < 0 : error > 0, too_large = negative ? error > 0 : error < 0;
    bool outwards = mode == (negative ? rtn : rtp);
    return mode == rte ? 0 : outwards ? too_small : -too_large;
}

#define CORRECT(T, Bits)                                                                           \
    HELPER T correct_##T(enum mode mode, T rounded, double error)                                  \
    {                                                                                              \
        Bits bits = AS(Bits, rounded);                                                             \
        return AS(T, (Bits)(bits + places(mode, bits < 0, error)));                                \
    }

CORRECT(half, int16_t)
CORRECT(float, int32_t)
CORRECT(double, int64_t)

/* Dekker's exact error of a sum. */
HELPER double sum_error(double a, double b, double sum)
{
    bool a_larger = __builtin_fabs(a) >= __builtin_fabs(b);
    return (a_larger ? b : a) - (sum - (a_larger ? a : b));
}

/* These work on mantissas, so that the error cannot underflow. */

HELPER double product_error(double a, double b, double product)
{
    return fma(mantissa(a), mantissa(b), -scale(product, -exponent(a) - exponent(b)));
}

HELPER double quotient_error(double a, double b, double quotient)
{
    double rest = fma(-scale(quotient, exponent(b) - exponent(a)), mantissa(b), mantissa(a));
    return b < 0 ? -rest : rest;
}

HELPER double root_error(double x, double root)
{
    double factor = x < 1 ? 0x1p200 : 1;
    return fma(-root * factor, root * factor, x * factor * factor);
}

/* Boldo and Muller's exact error of a fused multiply-add. A term more than 2^200 times smaller
 * than the other counts only by its sign. */
HELPER double fused_error(double a, double b, double c, double result)
{
    int32_t shift = exponent(a) + exponent(b), gap = exponent(c) - shift;
    double high = mantissa(a) * mantissa(b), low = fma(mantissa(a), mantissa(b), -high);
    double addend = scale(mantissa(c), clamp(gap, -200, 200));

    double inner = addend + low, outer = high + inner;
    double error = (outer - scale(result, -shift)) + sum_error(high, inner, outer) +
                   sum_error(addend, low, inner);
    bool only_addend = (high == 0) | ((gap > 200) & (c != 0) & __builtin_isfinite(low + c));
    return only_addend ? high : error;
}

/* Products of floats are exact in double precision, which makes their errors simple. */

HELPER double product_error_float(double a, double b, double product) { return a * b - product; }
HELPER double root_error_float(double x, double root) { return x - root * root; }

HELPER double quotient_error_float(double a, double b, double quotient)
{
    return (a - quotient * b) * b;
}

HELPER double fused_error_float(double a, double b, double c, double result)
{
    double sum = a * b + c;
    return (sum - result) + sum_error(a * b, c, sum);
}

/* A sum that cancels is -0 when rounding down, so that mode rounds the negated sum up. */
#define ARITHMETIC(mode, suffix, T, kind)                                                          \
    T __ocml_fma_##mode##_##suffix(T a, T b, T c)                                                  \
    {                                                                                              \
        const T sign = (mode) == rtn ? -1 : 1;                                                     \
        T result = __builtin_elementwise_fma(sign * a, b, sign * c);                               \
        double error = fused_error##kind(sign * a, b, sign * c, result);                           \
        return sign * correct_##T((mode) == rtn ? rtp : (mode), result, error);                    \
    }                                                                                              \
    T __ocml_add_##mode##_##suffix(T a, T b)                                                       \
    {                                                                                              \
        const T sign = (mode) == rtn ? -1 : 1;                                                     \
        T sum = sign * a + sign * b;                                                               \
        double error = sum_error(sign * a, sign * b, sum);                                         \
        return sign * correct_##T((mode) == rtn ? rtp : (mode), sum, error);                       \
    }                                                                                              \
    T __ocml_sub_##mode##_##suffix(T a, T b) { return __ocml_add_##mode##_##suffix(a, -b); }       \
    T __ocml_mul_##mode##_##suffix(T a, T b)                                                       \
    {                                                                                              \
        return correct_##T(mode, a * b, product_error##kind(a, b, a * b));                         \
    }                                                                                              \
    T __ocml_div_##mode##_##suffix(T a, T b)                                                       \
    {                                                                                              \
        return correct_##T(mode, a / b, quotient_error##kind(a, b, a / b));                        \
    }                                                                                              \
    T __ocml_sqrt_##mode##_##suffix(T x)                                                           \
    {                                                                                              \
        T root = __builtin_elementwise_sqrt(x);                                                    \
        return correct_##T(mode, root, root_error##kind(x, root));                                 \
    }

/* A 64-bit integer is the exact sum of two doubles. */
#define FLOAT_ERROR(x, rounded) ((double)(x) - (rounded))
#define INTEGER_ERROR(x, rounded)                                                                  \
    (((double)((x) - (uint32_t)(x)) - (rounded)) + (double)(uint32_t)(x))

#define CONVERSION(mode, types, To, From, ERROR)                                                   \
    To __ocml_cvt##mode##_##types(From x) { return correct_##To(mode, (To)x, ERROR(x, (To)x)); }

#define OPERATIONS(mode)                                                                           \
    ARITHMETIC(mode, f32, float, _float)                                                           \
    ARITHMETIC(mode, f64, double, )

#define CONVERSIONS(mode)                                                                          \
    CONVERSION(mode, f16_f32, half, float, FLOAT_ERROR)                                            \
    CONVERSION(mode, f32_f64, float, double, FLOAT_ERROR)                                          \
    CONVERSION(mode, f32_s32, float, int32_t, FLOAT_ERROR)                                         \
    CONVERSION(mode, f32_u32, float, uint32_t, FLOAT_ERROR)                                        \
    CONVERSION(mode, f32_s64, float, int64_t, INTEGER_ERROR)                                       \
    CONVERSION(mode, f32_u64, float, uint64_t, INTEGER_ERROR)                                      \
    CONVERSION(mode, f64_s64, double, int64_t, INTEGER_ERROR)                                      \
    CONVERSION(mode, f64_u64, double, uint64_t, INTEGER_ERROR)

OPERATIONS(rte)
OPERATIONS(rtp)
OPERATIONS(rtn)
OPERATIONS(rtz)
CONVERSIONS(rtp)
CONVERSIONS(rtn)
CONVERSIONS(rtz)

VECTOR(half, 2) AMDGCN(cvt_pkrtz)(float low, float high)
{
    return (VECTOR(half, 2)){__ocml_cvtrtz_f16_f32(low), __ocml_cvtrtz_f16_f32(high)};
}

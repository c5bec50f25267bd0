/* exponential.c: exponentials, logarithms, powers, tanh and erf, most in single precision,
 * without a branch. AMD's versions lean on instructions that a CPU lacks, or branch where lanes
 * disagree.
 *
 * Coefficients in hexadecimal are minimax fits over the stated range, each within a tenth of a unit
 * in the last place. Errors are measured by tests/language/math.hip. */
#include "jit/devlib/devlib.h"

#define LN2_HIGH 0x1.62e43p-1f
#define LN2_LOW (-0x1.05c61p-29f)
#define LOG2E_HIGH 0x1.715476p+0f
#define LOG2E_LOW 0x1.4ae0cp-26f
#define LOG2_10 0x1.a934f0979a371p+1
#define LOG10_2 0x1.34413509f79ffp-2
#define LN2 0x1.62e42fefa39efp-1
#define LN2_REST 0x1.abc9e3b39803fp-56

/* Adding it rounds to an integer, and leaves that integer in the low bits. */
#define SHIFTER 0x1.8p23f

#define fmaf __builtin_fmaf

/* This one leaves the sum of two biased exponents there. */
#define SCALING_SHIFTER (SHIFTER + 2 * 127)

/* x * 2^n for the n in `shifted`, in two steps, since 2^n itself may be out of range. */
HELPER float scale(float x, float shifted)
{
    uint32_t both = AS(uint32_t, shifted), first = both << 22 & 0x7f800000;
    return x * AS(float, first) * AS(float, (both << 23) - first);
}

float LLVM(exp_f32)(float x)
{
    x = clamp_float(x, -105, 89);
    float shifted = fmaf(x, LOG2E_HIGH, SCALING_SHIFTER), n = shifted - SCALING_SHIFTER;
    float r = fmaf(n, -LN2_LOW, fmaf(n, -LN2_HIGH, x)); /* |r| <= ln(2) / 2 */
    return scale(POLYNOMIAL(r, 1, 1, 0x1.fffffcp-2f, 0x1.555492p-3f, 0x1.5558b6p-5f, 0x1.1239a2p-7f,
                            0x1.6a4748p-10f),
                 shifted);
}

/* For |r| <= 1/2. */
HELPER float small_exp2(float r)
{
    return POLYNOMIAL(r, 1, 0x1.62e43p-1f, 0x1.ebfbdcp-3f, 0x1.c6af7cp-5f, 0x1.3b2dep-7f,
                      0x1.5f082ep-10f, 0x1.416b5p-13f);
}

float LLVM(exp2_f32)(float x)
{
    x = clamp_float(x, -151, 129);
    float shifted = x + SCALING_SHIFTER;
    return scale(small_exp2(x - (shifted - SCALING_SHIFTER)), shifted);
}

/* With no subnormal results, the power of two can simply be added to the exponent. */
float __ls_flushed_exp2(float x)
{
    float shifted = x + SHIFTER;
    uint32_t bits =
        AS(uint32_t, small_exp2(x - (shifted - SHIFTER))) + (AS(uint32_t, shifted) << 23);
    return x < -126 ? 0 : x < 128 ? AS(float, bits) : x + INFINITY_F;
}

/* x = (1 + fraction) * 2^exponent, with the first factor between sqrt(1/2) and sqrt(2). */
struct log_argument {
    float fraction, exponent;
};

HELPER struct log_argument split(float x)
{
    bool subnormal = x < 0x1p-126f;
    uint32_t bits = AS(uint32_t, x *(subnormal ? 0x1p23f : 1));
    uint32_t exponent_bits = (bits - AS(uint32_t, 0x1.6a09e6p-1f)) & 0xff800000;
    float exponent = (float)((int32_t)exponent_bits >> 23) - (subnormal ? 23.0f : 0.0f);
    return (struct log_argument){AS(float, bits - exponent_bits) - 1, exponent};
}

/* (ln(1 + f) - f) / f. */
HELPER float log_tail(float f)
{
    return f * POLYNOMIAL(f, -0x1.fffff8p-2f, 0x1.55555p-2f, -0x1.000438p-2f, 0x1.99a428p-3f,
                          -0x1.542402p-3f, 0x1.226b2ap-3f, -0x1.0f4f0ep-3f, 0x1.087e6p-3f,
                          -0x1.383ebcp-4f);
}

/* Any logarithm of x, given what it is for a positive and finite x. */
#define WITH_LOG_LIMITS(x, ordinary)                                                               \
    ({                                                                                             \
        __auto_type result = (ordinary);                                                           \
        result = (x) < INFINITY_F ? result : (x);                                                  \
        result = (x) < 0 ? NAN_F : result;                                                         \
        (x) == 0 ? -INFINITY_F : result;                                                           \
    })

float LLVM(log_f32)(float x)
{
    struct log_argument a = split(x);
    float small = fmaf(a.fraction, log_tail(a.fraction), a.exponent * LN2_LOW);
    return WITH_LOG_LIMITS(x, fmaf(a.exponent, LN2_HIGH, a.fraction + small));
}

float LLVM(log2_f32)(float x)
{
    struct log_argument a = split(x);
    float small = a.fraction * fmaf(log_tail(a.fraction), LOG2E_HIGH, LOG2E_LOW);
    return WITH_LOG_LIMITS(x, a.exponent + fmaf(a.fraction, LOG2E_HIGH, small));
}

/* AMD's carries every step in two doubles, which is three times the work. With s = f / (2 + f),
 * ln(1 + f) = 2 atanh(s), and the series is arranged so that its large terms are exact. */
double __ocml_log_f64(double x)
{
    bool subnormal = x < 0x1p-1022;
    uint64_t bits = AS(uint64_t, x *(subnormal ? 0x1p52 : 1));
    uint64_t exponent_bits = (bits - AS(uint64_t, 0x1.6a09e667f3bcdp-1)) >> 52 << 52;
    double exponent = (int32_t)((int64_t)exponent_bits >> 52) - (subnormal ? 52.0 : 0.0);
    double f = AS(double, bits - exponent_bits) - 1, s = f / (2 + f), z = s * s;

    double series = POLYNOMIAL(z, 2 / 3.0, 2 / 5.0, 2 / 7.0, 2 / 9.0, 2 / 11.0, 2 / 13.0, 2 / 15.0,
                               2 / 17.0, 2 / 19.0, 2 / 21.0);
    double half_square = 0.5 * f * f;
    double small = __builtin_fma(s, __builtin_fma(z, series, half_square), exponent * LN2_REST);
    return WITH_LOG_LIMITS(x, __builtin_fma(exponent, LN2, f - (half_square - small)));
}

/* Powers magnify the error of a logarithm, so these two keep about 34 bits, from Taylor series. */

HELPER double wide_log2(float x)
{
    struct log_argument a = split(x);
    double s = a.fraction / (2.0 + a.fraction), z = s * s;
    double series = POLYNOMIAL(z, 1, 1 / 3.0, 1 / 5.0, 1 / 7.0, 1 / 9.0, 1 / 11.0, 1 / 13.0);
    return __builtin_fma(s * series, 2 / LN2, a.exponent);
}

HELPER float wide_exp2(double x)
{
    const double shifter = 0x1.8p52;
    x = x < -200 ? -200 : x;
    x = x > 200 ? 200 : x;
    double shifted = x + shifter, r = (x - (shifted - shifter)) * LN2;
    double series = POLYNOMIAL(r, 1, 1, 1 / 2.0, 1 / 6.0, 1 / 24.0, 1 / 120.0, 1 / 720.0,
                               1 / 5040.0, 1 / 40320.0);
    return (float)(series * AS(double, (AS(uint64_t, shifted) + 1023) << 52));
}

float LLVM(exp10_f32)(float x) { return wide_exp2(x * LOG2_10); }
float LLVM(log10_f32)(float x) { return WITH_LOG_LIMITS(x, (float)(wide_log2(x) * LOG10_2)); }

float __ocml_pow_f32(float x, float y)
{
    float size = __builtin_fabsf(x);
    bool finite = size < INFINITY_F, ordinary = finite && size > 0;
    double logarithm = ordinary ? wide_log2(size) : size == 0 ? -INFINITY_F : size;
    float result = wide_exp2(logarithm * y);

    bool whole = __builtin_truncf(y) == y, odd = whole && __builtin_truncf(y / 2) != y / 2;
    result = odd ? __builtin_copysignf(result, x) : result;
    result = x < 0 && finite && !whole ? NAN_F : result;
    bool one = y == 0 || x == 1 || (size == 1 && __builtin_isinf(y));

    /* Squares are common, and with a constant 2 all of the above folds away. */
    return y == 2 ? x * x : one ? 1 : result;
}

float __ocml_tanh_f32(float x)
{
    float size = __builtin_fabsf(x), z = x * x;
    float near = fmaf(size * z,
                      POLYNOMIAL(z, -0x1.555534p-2f, 0x1.11076p-3f, -0x1.b84338p-5f, 0x1.52503ap-6f,
                                 -0x1.768fbep-8f),
                      size);
    float far = 1 - 2 / (LLVM(exp_f32)(2 * size) + 1);
    return __builtin_copysignf(size < 0.625f ? near : far, x);
}

/* From 1 to 4 the fit is of -ln(erfc(x)) / x - 1. Beyond that erf rounds to 1. */
float __ocml_erf_f32(float x)
{
    float size = clamp_float(__builtin_fabsf(x), 0, 4), z = size * size;
    float near = POLYNOMIAL(z, 0x1.06eba8p-3f, -0x1.81273ep-2f, 0x1.ce2ce6p-4f, -0x1.b7f71ap-6f,
                            0x1.53f224p-8f, -0x1.a3515ep-11f, 0x1.4771fcp-14f);
    float far = POLYNOMIAL(size, 0x1.07926p-3f, 0x1.451942p-1f, 0x1.b46cbep-4f, -0x1.89a1d8p-6f,
                           0x1.ed6eep-9f, -0x1.716d56p-12f, 0x1.da2e08p-17f);
    float t = fmaf(size, size < 1 ? near : far, size);
    return __builtin_copysignf(size < 1 ? t : 1 - LLVM(exp_f32)(-t), x);
}

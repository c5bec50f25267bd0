/* float_parts.c: the instructions that take a floating-point number apart or put it together, and
 * the reciprocals. Half precision goes through float, which holds each result exactly. */
#include "jit/devlib/devlib.h"

/* `class` gives one bit for each kind of number, from signalling NaN up to positive infinity. */
#define PARTS(suffix, T, Bits, MANTISSA, BIAS)                                                     \
    bool AMDGCN(class_##suffix)(T x, uint32_t kinds)                                               \
    {                                                                                              \
        const Bits normal = (Bits)1 << (MANTISSA), infinity = (2 * (BIAS) + 1) * normal;           \
        Bits size = AS(Bits, __builtin_elementwise_abs(x));                                        \
        bool negative = size != AS(Bits, x);                                                       \
        return (kinds & 0x001 && size > infinity && size < infinity + normal / 2) ||               \
               (kinds & 0x002 && size >= infinity + normal / 2) ||                                 \
               (SIGNED_KIND(0x004, 0x200) && size == infinity) ||                                  \
               (SIGNED_KIND(0x008, 0x100) && size >= normal && size < infinity) ||                 \
               (SIGNED_KIND(0x010, 0x080) && size != 0 && size < normal) ||                        \
               (SIGNED_KIND(0x020, 0x040) && size == 0);                                           \
    }                                                                                              \
                                                                                                   \
    HELPER bool is_subnormal_##T(T x)                                                              \
    {                                                                                              \
        return __builtin_elementwise_abs(x) < power_of_two_##T(1 - (BIAS));                        \
    }                                                                                              \
                                                                                                   \
    HELPER Bits normalized_##T(T x)                                                                \
    {                                                                                              \
        return AS(Bits, x * (is_subnormal_##T(x) ? power_of_two_##T(MANTISSA) : 1));               \
    }                                                                                              \
                                                                                                   \
    T AMDGCN(frexp_mant_##suffix)(T x)                                                             \
    {                                                                                              \
        const Bits exponent = (Bits)(2 * (BIAS) + 1) << (MANTISSA);                                \
        T mantissa = AS(T, (normalized_##T(x) & ~exponent) | AS(Bits, (T)0.5));                    \
        return x != 0 && __builtin_isfinite(x) ? mantissa : x;                                     \
    }                                                                                              \
                                                                                                   \
    int32_t AMDGCN(frexp_exp_i32_##suffix)(T x)                                                    \
    {                                                                                              \
        int32_t field = (int32_t)(normalized_##T(x) >> (MANTISSA)) & (2 * (BIAS) + 1);             \
        int32_t exponent = field - (BIAS) + 1 - (is_subnormal_##T(x) ? (MANTISSA) : 0);            \
        return x != 0 && __builtin_isfinite(x) ? exponent : 0;                                     \
    }                                                                                              \
                                                                                                   \
    /* The largest factor comes last, so that only one product can round. */                       \
    T LLVM(ldexp_##suffix##_i32)(T x, int32_t n)                                                   \
    {                                                                                              \
        int32_t last = clamp(n, 1 - (BIAS), BIAS), middle = clamp(n - last, 1 - (BIAS), BIAS);     \
        int32_t first = clamp(n - last - middle, 1 - (BIAS), BIAS);                                \
        return x * power_of_two_##T(first) * power_of_two_##T(middle) * power_of_two_##T(last);    \
    }

#define SIGNED_KIND(if_negative, if_positive)                                                      \
    (negative ? (kinds & (if_negative)) != 0 : (kinds & (if_positive)) != 0)

PARTS(f32, float, uint32_t, 23, 127)
PARTS(f64, double, uint64_t, 52, 1023)

/* Moved to where a float of the same kind has them, the bits of a half keep that kind. */
bool AMDGCN(class_f16)(half x, uint32_t kinds)
{
    uint32_t bits = AS(uint16_t, x), size = (bits & 0x7fff) << 13;
    uint32_t widened = (bits & 0x8000) << 16 | size | ((bits & 0x7c00) == 0x7c00 ? 0x7f800000 : 0);
    return AMDGCN(class_f32)(AS(float, widened), kinds);
}

half AMDGCN(frexp_mant_f16)(half x) { return (half)AMDGCN(frexp_mant_f32)(x); }
int16_t AMDGCN(frexp_exp_i16_f16)(half x) { return (int16_t)AMDGCN(frexp_exp_i32_f32)(x); }
half LLVM(ldexp_f16_i32)(half x, int32_t n) { return (half)LLVM(ldexp_f32_i32)(x, n); }
half LLVM(ldexp_f16_i16)(half x, int16_t n) { return LLVM(ldexp_f16_i32)(x, n); }

/* The hardware's reciprocals are approximations, and a division is as quick here. */
#define ELEMENTARY(suffix, T, Wide, BELOW_ONE)                                                     \
    T AMDGCN(rcp_##suffix)(T x) { return 1 / x; }                                                  \
    T AMDGCN(sqrt_##suffix)(T x) { return __builtin_elementwise_sqrt(x); }                         \
    T AMDGCN(rsq_##suffix)(T x) { return (T)(1 / __builtin_elementwise_sqrt((Wide)x)); }           \
    T __ocml_rsqrt_##suffix(T x) { return AMDGCN(rsq_##suffix)(x); }                               \
    T __ocml_sqrt_##suffix(T x) { return __builtin_elementwise_sqrt(x); }                          \
                                                                                                   \
    T AMDGCN(fract_##suffix)(T x)                                                                  \
    {                                                                                              \
        T fraction = x - __builtin_elementwise_floor(x);                                           \
        return fraction >= 1 ? (T)(BELOW_ONE) : fraction;                                          \
    }                                                                                              \
                                                                                                   \
    T LLVM(round_##suffix)(T x)                                                                    \
    {                                                                                              \
        T whole = __builtin_elementwise_trunc(x);                                                  \
        T step = __builtin_elementwise_abs((T)(x - whole)) >= (T)0.5 ? 1 : 0;                      \
        return whole + __builtin_elementwise_copysign(step, x);                                    \
    }                                                                                              \
                                                                                                   \
    /* With a NaN among them, the median of three is their minimum. */                             \
    T AMDGCN(fmed3_##suffix)(T a, T b, T c)                                                        \
    {                                                                                              \
        T low = __builtin_elementwise_min(a, b), high = __builtin_elementwise_max(a, b);           \
        T median = __builtin_elementwise_max(low, __builtin_elementwise_min(high, c));             \
        bool any_nan = __builtin_isunordered(a, b) | __builtin_isnan(c);                           \
        return any_nan ? __builtin_elementwise_min(low, c) : median;                               \
    }

ELEMENTARY(f16, half, float, 0x1.ffcp-1)
ELEMENTARY(f32, float, float, 0x1.fffffep-1)
ELEMENTARY(f64, double, double, 0x1.fffffffffffffp-1)

float AMDGCN(fdiv_fast)(float a, float b) { return a / b; }

/* The rule of old graphics APIs: zero times anything is zero. */
float AMDGCN(fmul_legacy)(float a, float b) { return a == 0 || b == 0 ? 0 : a * b; }

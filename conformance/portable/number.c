/* number.c: the device's number formats, on the host. */
#include "conformance/portable/number.h"
#include "conformance/portable/gpu.h"

#include <float.h>
#include <math.h>

_Static_assert(LDBL_MANT_DIG >= 64, "a long double must hold any 64-bit integer");

const struct number_format number_formats[] = {
    [I8] = {1, 7, 0},    [U8] = {1, 8, 0},     [I16] = {2, 15, 0},    [U16] = {2, 16, 0},
    [I32] = {4, 31, 0},  [U32] = {4, 32, 0},   [I64] = {8, 63, 0},    [U64] = {8, 64, 0},
    [F16] = {2, 11, 15}, [F32] = {4, 24, 127}, [F64] = {8, 53, 1023},
};

static bool
is_signed(const struct number_format *format)
{
    return (size_t)format->digits < 8 * format->size;
}

long double
largest_number(enum number_type type)
{
    const struct number_format *format = &number_formats[type];
    long double ones = ldexpl(1, format->digits) - 1;
    return format->max_exponent ? ldexpl(ones, format->max_exponent + 1 - format->digits) : ones;
}

/* Subnormal numbers count as having the least exponent. */
static int
exponent_of(const struct number_format *format, long double x)
{
    int least = 1 - format->max_exponent;
    return x == 0 || ilogbl(x) < least ? least : ilogbl(x);
}

long double
spacing_at(enum number_type type, long double x)
{
    const struct number_format *format = &number_formats[type];
    return format->max_exponent ? ldexpl(1, exponent_of(format, x) + 1 - format->digits) : 1;
}

long double
round_number(enum number_type type, long double x, enum rounding mode)
{
    static long double (*const to_integer[])(long double) = {rintl, truncl, ceill, floorl};
    const struct number_format *format = &number_formats[type];
    long double largest = largest_number(type);
    if (!format->max_exponent)
        return fmaxl(fminl(to_integer[mode](x), largest), is_signed(format) ? -largest - 1 : 0) + 0;
    if (!isfinite(x))
        return x;
    long double step = spacing_at(type, x), rounded = to_integer[mode](x / step) * step;
    if (fabsl(rounded) <= largest)
        return rounded;
    bool overflows = mode == TO_NEAREST || mode == (x > 0 ? UPWARD : DOWNWARD);
    return copysignl(overflows ? INFINITY : largest, x);
}

long double
number_of(enum number_type type, uint64_t bits)
{
    const struct number_format *format = &number_formats[type];
    int width = 8 * (int)format->size, fraction_bits = format->digits - 1;
    bits &= ~0ULL >> (64 - width);
    bool is_negative = is_signed(format) && bits >> (width - 1);
    if (!format->max_exponent)
        return (long double)bits - (is_negative ? ldexpl(1, width) : 0);

    int all_ones = 2 * format->max_exponent + 1, field = (int)(bits >> fraction_bits) & all_ones;
    uint64_t one = 1ULL << fraction_bits, fraction = bits & (one - 1);
    long double magnitude =
        field == all_ones ? (fraction ? NAN : INFINITY)
                          : ldexpl((long double)(field ? one | fraction : fraction),
                                   (field ? field : 1) - format->max_exponent - fraction_bits);
    return is_negative ? -magnitude : magnitude;
}

uint64_t
bits_of(enum number_type type, long double x)
{
    const struct number_format *format = &number_formats[type];
    int width = 8 * (int)format->size, fraction_bits = format->digits - 1;
    if (!format->max_exponent)
        return (x < 0 ? (uint64_t)(int64_t)x : (uint64_t)x) & ~0ULL >> (64 - width);

    uint64_t sign = (uint64_t)(signbit(x) != 0) << (width - 1);
    if (!isfinite(x))
        return sign | (2ULL * format->max_exponent + 1) << fraction_bits |
               (uint64_t)(isnan(x) != 0) << (fraction_bits - 1);
    /* A normal number's leading one carries into the exponent. */
    uint64_t field = (uint64_t)(exponent_of(format, x) + format->max_exponent - 1);
    return sign | ((field << fraction_bits) + (uint64_t)(fabsl(x) / spacing_at(type, x)));
}

bool
is_same_number(long double a, long double b)
{
    return isnan(a) || isnan(b) ? isnan(a) && isnan(b) : a == b && !signbit(a) == !signbit(b);
}

const struct operands *
compute(const char *file, const char *kernel, int function,
        const struct operands operands[OPERAND_SETS])
{
    enum { THREADS = 128 };
    static struct operands *shared;
    if (!shared)
        shared = gpu_pinned_memory(OPERAND_SETS * sizeof *shared);
    memcpy(shared, operands, OPERAND_SETS * sizeof *shared);
    gpu_run(gpu_kernel(file, kernel), OPERAND_SETS / THREADS, THREADS,
            ARGUMENTS(&function, &shared));
    return shared;
}

/* convert.c: conversions between numbers, in each rounding mode. */
#include "conformance/portable/gpu.h"
#include "conformance/portable/number.h"

#include <math.h>

struct conversion {
    const char *name;
    int line;
    enum number_type from, to;
};

static const struct conversion to_integers[] = {
#define TO_INTEGER(name, from, From, to) {#name, __LINE__, from, to},
#define TO_FLOATING(name, from, From, to)
#include "conformance/portable/convert.def"
};

static const struct conversion to_floatings[] = {
#define TO_INTEGER(name, from, From, to)
#define TO_FLOATING(name, from, From, to) {#name, __LINE__, from, to},
#include "conformance/portable/convert.def"
};

static const struct mode {
    const char *name;
    enum rounding value;
} modes[] = {{"rn", TO_NEAREST}, {"rz", TO_ZERO}, {"ru", UPWARD}, {"rd", DOWNWARD}};

/* Some number that both formats can hold, of any magnitude. */
static long double
within_range(const struct conversion *conversion, uint64_t seed)
{
    long double largest = fminl(largest_number(conversion->from), largest_number(conversion->to));
    uint64_t random = scramble(seed);
    int octaves = ilogbl(largest) + (number_formats[conversion->from].max_exponent ? 4 : 0);
    long double x = ldexpl(largest * ldexpl((long double)scramble(random), -64),
                           -(int)(random % (uint64_t)octaves));
    return random >> 63 && round_number(conversion->to, -1, TO_ZERO) < 0 ? -x : x;
}

/* Halfway between two results, or a step to either side of that. */
static long double
near_a_tie(const struct conversion *conversion, uint64_t seed)
{
    long double below = round_number(conversion->to, within_range(conversion, seed), DOWNWARD);
    long double tie = below + spacing_at(conversion->to, below) / 2;
    return tie + ((int)(seed % 3) - 1) * spacing_at(conversion->from, tie);
}

/* Around the ends of the result's range, around 0, and infinite. */
static long double
at_the_limits(const struct conversion *conversion, uint64_t seed)
{
    long double largest = largest_number(conversion->to), least = spacing_at(conversion->to, 0);
    const long double marks[] = {0,
                                 least / 2,
                                 least,
                                 largest,
                                 largest + spacing_at(conversion->to, largest) / 2,
                                 4 * largest,
                                 largest_number(conversion->from),
                                 INFINITY};
    long double mark = round_number(conversion->from, marks[seed % COUNT_OF(marks)], TO_NEAREST);
    seed /= COUNT_OF(marks);
    if (isfinite(mark))
        mark += ((int)(seed % 7) - 3) * spacing_at(conversion->from, mark);
    return seed / 7 % 2 ? -mark : mark;
}

static const struct inputs {
    const char *name;
    long double (*choose)(const struct conversion *conversion, uint64_t seed);
} input_sets[] = {{"within_range", within_range}, {"ties", near_a_tie}, {"limits", at_the_limits}};

static void
try_conversion(const struct conversion *conversion, enum rounding mode, const struct inputs *inputs)
{
    struct operands operands[OPERAND_SETS] = {0};
    for (uint64_t i = 0; i < OPERAND_SETS; i++)
        operands[i].a =
            bits_of(conversion->from,
                    round_number(conversion->from, inputs->choose(conversion, i), TO_ZERO));
    const struct operands *found =
        compute("scalar", "convert", 4 * conversion->line + (int)mode, operands);

    struct tally results = {0};
    for (size_t i = 0; i < OPERAND_SETS; i++) {
        long double x = number_of(conversion->from, operands[i].a);
        long double expected = round_number(conversion->to, x, mode);
        long double result = number_of(conversion->to, found[i].a);
        tally(&results, is_same_number(result, expected), "%.21Lg became %.21Lg, not %.21Lg", x,
              result, expected);
    }
    expect_all_right(results);
}

/* PTX defines that integers saturate. The other vendors' manuals are silent. */
PRODUCT3(convert, to_integer, FROM_HARDWARE, to_integers, conversion, modes, mode, input_sets,
         inputs)
{
    try_conversion(conversion, mode->value, inputs);
}

PRODUCT3(convert, to_floating, FROM_MANUAL, to_floatings, conversion, modes, mode, input_sets,
         inputs)
{
    try_conversion(conversion, mode->value, inputs);
}

/* In PTX a NaN becomes the sign bit alone if either side has 64 bits. */
TABLE(convert, nan_to_integer, FROM_HARDWARE, to_integers)
{
    struct operands operands[OPERAND_SETS] = {{.a = bits_of(row->from, NAN)}};
    size_t size = number_formats[row->to].size;
    uint64_t sign = row->from == F64 || size == 8 ? 1ULL << (8 * size - 1) : 0;
    for (int mode = TO_NEAREST; mode <= DOWNWARD; mode++)
        EXPECT_EQ(compute("scalar", "convert", 4 * row->line + mode, operands)->a,
                  BY_VENDOR(.cuda = (long long)sign));
}

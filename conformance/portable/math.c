/* math.c: the error of mathematical functions, against MPFR. That is loaded at run time, so a
 * bundle builds without its headers; gcc itself needs the library, so most machines have it. */
#include "conformance/portable/gpu.h"
#include "conformance/portable/number.h"

#include <dlfcn.h>
#include <math.h>

static const struct function {
    const char *name, *in_mpfr;
    int line, arity;
    double from, to;
    int cuda_float, cuda_double, opencl;
} functions[] = {
#define UNARY(name, in_mpfr, ...) {#name, "mpfr_" #in_mpfr, __LINE__, 1, __VA_ARGS__},
#define BINARY(name, in_mpfr, ...) {#name, "mpfr_" #in_mpfr, __LINE__, 2, __VA_ARGS__},
#include "conformance/portable/math.def"
};

static const struct precision {
    const char *name, *kernel;
    enum number_type type;
} precisions[] = {{"float", "math_float", F32}, {"double", "math_double", F64}};

/* MPFR's own mpfr_t. */
struct big {
    long precision;
    int sign;
    long exponent;
    void *digits;
};

enum { MPFR_TO_NEAREST = 0 };

struct oracle {
    void (*init)(struct big *number, long precision);
    void (*clear)(struct big *number);
    int (*set)(struct big *number, double value, int rounding);
    long double (*get)(const struct big *number, int rounding);
    int (*unary)(struct big *result, const struct big *x, int rounding);
    int (*binary)(struct big *result, const struct big *x, const struct big *y, int rounding);
};

static void *
from_mpfr(const char *name)
{
    void *library = dlopen("libmpfr.so.6", RTLD_NOW);
    if (!library)
        ls_case_skip("it needs MPFR, libmpfr.so.6");
    void *function = dlsym(library, name);
    if (!function)
        ls_case_skip("it needs MPFR 4.2");
    return function;
}

/* To 64 bits, which measures a double's error to a thousandth of an ulp. */
static long double
exact(const struct oracle *mpfr, int arity, double x, double y)
{
    struct big numbers[3];
    for (int i = 0; i < 3; i++)
        mpfr->init(&numbers[i], 64);
    mpfr->set(&numbers[1], x, MPFR_TO_NEAREST);
    mpfr->set(&numbers[2], y, MPFR_TO_NEAREST);
    if (arity == 1)
        mpfr->unary(&numbers[0], &numbers[1], MPFR_TO_NEAREST);
    else
        mpfr->binary(&numbers[0], &numbers[1], &numbers[2], MPFR_TO_NEAREST);
    long double result = mpfr->get(&numbers[0], MPFR_TO_NEAREST);
    for (int i = 0; i < 3; i++)
        mpfr->clear(&numbers[i]);
    return result;
}

static long double
usual_argument(const struct function *function, enum number_type type, uint64_t index, int which)
{
    (void)type;
    long double fraction = ldexpl((long double)scramble(2 * index + which), -64);
    return function->from + fraction * (function->to - function->from);
}

static long double
any_argument(const struct function *function, enum number_type type, uint64_t index, int which)
{
    (void)function;
    return number_of(type, scramble(2 * index + which));
}

/* Each pair of them comes up. */
static long double
special_argument(const struct function *function, enum number_type type, uint64_t index, int which)
{
    (void)function;
    const long double specials[] = {0,
                                    spacing_at(type, 0),
                                    0.5,
                                    1,
                                    2,
                                    2.5,
                                    3,
                                    1 + spacing_at(type, 1),
                                    largest_number(type),
                                    INFINITY,
                                    NAN};
    size_t count = 2 * COUNT_OF(specials), choice = (which ? index / count : index) % count;
    return choice % 2 ? -specials[choice / 2] : specials[choice / 2];
}

static const struct arguments {
    const char *name;
    long double (*choose)(const struct function *, enum number_type, uint64_t index, int which);
} argument_sets[] = {
    {"usual", usual_argument}, {"any", any_argument}, {"special", special_argument}};

/* An infinity counts as the number after the largest. */
static long double
error_in_ulp(enum number_type type, long double result, long double truth)
{
    if (isnan(result) || isnan(truth) || isinf(truth))
        return is_same_number(result, truth) ? 0 : INFINITY;
    long double largest = largest_number(type), beyond = largest + spacing_at(type, largest);
    result = fmaxl(-beyond, fminl(result, beyond));
    truth = fmaxl(-beyond, fminl(truth, beyond));
    return fabsl(result - truth) / spacing_at(type, fminl(fabsl(truth), largest));
}

PRODUCT3(math, error, FROM_MANUAL, precisions, precision, functions, function, argument_sets, set)
{
    const struct oracle mpfr = {from_mpfr("mpfr_init2"),      from_mpfr("mpfr_clear"),
                                from_mpfr("mpfr_set_d"),      from_mpfr("mpfr_get_ld"),
                                from_mpfr(function->in_mpfr), from_mpfr(function->in_mpfr)};
    enum number_type type = precision->type;
    struct operands operands[OPERAND_SETS] = {0};
    for (uint64_t i = 0; i < OPERAND_SETS; i++) {
        operands[i].a =
            bits_of(type, round_number(type, set->choose(function, type, i, 0), TO_ZERO));
        operands[i].b =
            bits_of(type, round_number(type, set->choose(function, type, i, 1), TO_ZERO));
    }
    const struct operands *found = compute("math", precision->kernel, function->line, operands);

    int cuda = type == F32 ? function->cuda_float : function->cuda_double;
    long double bound = BY_VENDOR(.hip = function->opencl, .musa = cuda, .cuda = cuda) + 0.5L;
    long double worst = 0;
    struct tally results = {0};
    size_t misleading_zeros = 0;
    for (size_t i = 0; i < OPERAND_SETS; i++) {
        double x = (double)number_of(type, operands[i].a),
               y = (double)number_of(type, operands[i].b);
        long double truth = exact(&mpfr, function->arity, x, y);
        /* IEEE 754 and C's rsqrt keep the sign of a zero, and MPFR does not. */
        if (x == 0 && strcmp(function->name, "rsqrt") == 0)
            truth = 1 / x;
        long double result = number_of(type, found[i].a), error = error_in_ulp(type, result, truth);
        /* Where a result is not exact, vendors do not promise the sign of a zero. */
        if (result == 0 && truth == 0 && !is_same_number(result, truth)) {
            misleading_zeros++;
            error = bound < 1 ? INFINITY : 0;
        }
        worst = fmaxl(worst, error);
        tally(&results, error <= bound,
              "at %.17g (and %.17g) it gave %.17Lg, not %.17Lg: %.2Lf ulp", x, y, result, truth,
              error);
    }
    ls_case_measure("ulp", (double)(roundl(100 * worst) / 100));
    if (misleading_zeros)
        ls_case_measure("zeros with the other sign", (double)misleading_zeros);
    expect_all_right(results);
}

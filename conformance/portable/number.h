/* number.h: the device's number formats, on the host. A long double holds any of their values. */
#ifndef LS_CONFORMANCE_PORTABLE_NUMBER_H
#define LS_CONFORMANCE_PORTABLE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum number_type { I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64 };

enum rounding { TO_NEAREST, TO_ZERO, UPWARD, DOWNWARD };

struct number_format {
    size_t size;
    int digits;       /* binary ones, without the sign */
    int max_exponent; /* 0 for an integer */
};

extern const struct number_format number_formats[];

long double largest_number(enum number_type type);

/* The distance between the numbers of a format, around x. */
long double spacing_at(enum number_type type, long double x);

/* An integer saturates. */
long double round_number(enum number_type type, long double x, enum rounding mode);

/* Bits beyond the format's size are ignored, and come back as 0. */
long double number_of(enum number_type type, uint64_t bits);
uint64_t bits_of(enum number_type type, long double x);

/* Zeros differ by their signs, and all NaNs are alike. */
bool is_same_number(long double a, long double b);

/* Runs a kernel that puts a function of each thread's three operands in place of the first. */
enum { OPERAND_SETS = 512 };

struct operands {
    uint64_t a, b, c;
};

const struct operands *compute(const char *file, const char *kernel, int function,
                               const struct operands operands[OPERAND_SETS]);

#endif

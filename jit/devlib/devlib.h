/* devlib.h: the types and helpers that the parts of the device library share.
 *
 * Every function here is inlined into a kernel and then vectorised, so common paths choose between
 * values and do not branch. */
#ifndef LS_DEVLIB_H
#define LS_DEVLIB_H

#include "jit/devlib/primitives.h"

#include <stddef.h>

/* The definitions of llvm.NAME and llvm.amdgcn.NAME, with underscores for dots. */
#define LLVM(name) __ls_llvm_##name
#define AMDGCN(name) __ls_llvm_amdgcn_##name

/* The definition of an instruction in inline assembly. */
#define ASM(name) __ls_asm_##name

#define HELPER static inline __attribute__((always_inline, unused))

#define UNUSED __attribute__((unused))
#define for_unrolled _Pragma("unroll") for
#define for_rolled _Pragma("nounroll") for

#define GLOBAL __attribute__((address_space(1)))
#define SHARED __attribute__((address_space(3)))
#define CONSTANT __attribute__((address_space(4)))
#define PRIVATE __attribute__((address_space(5)))

#define VECTOR(T, count) __typeof__(T __attribute__((ext_vector_type(count))))
#define AS(T, value) __builtin_bit_cast(T, value)

#define INFINITY_F __builtin_inff()
#define NAN_F __builtin_nanf("")

typedef _Float16 half;

/* Clang 19 has no built-in functions for these. */
uint32_t funnel_right_32(uint32_t high, uint32_t low, uint32_t shift) __asm__("llvm.fshr.i32");
uint64_t funnel_left_64(uint64_t high, uint64_t low, uint64_t shift) __asm__("llvm.fshl.i64");

HELPER int32_t clamp(int32_t x, int32_t low, int32_t high)
{
    return x < low ? low : x > high ? high : x;
}

/* A NaN passes through. */
HELPER float clamp_float(float x, float low, float high)
{
    x = x < low ? low : x;
    return x > high ? high : x;
}

/* For exponents in the normal range. */
HELPER float power_of_two_float(int32_t n) { return AS(float, (uint32_t)(n + 127) << 23); }
HELPER double power_of_two_double(int32_t n) { return AS(double, (uint64_t)(n + 1023) << 52); }

HELPER uint64_t join_words(uint32_t high, uint32_t low) { return (uint64_t)high << 32 | low; }

/* c[0] + c[1] x + c[2] x^2 + ..., for the coefficients that follow x. */
#define POLYNOMIAL(x, ...)                                                                         \
    ({                                                                                             \
        const __typeof__(x) coefficients[] = {__VA_ARGS__};                                        \
        const int last = sizeof coefficients / sizeof *coefficients - 1;                           \
        __auto_type horner = coefficients[last];                                                   \
        for_unrolled (int i = last - 1; i >= 0; i--)                                               \
            horner = __builtin_elementwise_fma(horner, x, coefficients[i]);                        \
        horner;                                                                                    \
    })

/* An instruction names shared memory by an offset. On a GPU, so do the low bits of a flat pointer,
 * and programs pass either. */
HELPER char *shared_address(uint32_t bits)
{
    char *base = ls_shared_base();
    uint32_t offset = bits - (uint32_t)(uintptr_t)base;
    return base + (offset < ls_static_shared_bytes() + ls_dynamic_shared_bytes() ? offset : bits);
}

/* AMD's warps have at most 64 lanes. */
HELPER uint64_t ballot(bool predicate) { return (uint64_t)ls_ballot(predicate); }

HELPER uint64_t shuffle_wide(uint64_t value, uint32_t lane)
{
    return join_words(ls_shuffle(value >> 32, lane), ls_shuffle((uint32_t)value, lane));
}

HELPER uint64_t first_lane_wide(uint64_t value)
{
    return join_words(ls_first_lane(value >> 32), ls_first_lane((uint32_t)value));
}

/* What several parts use of the others. */
float LLVM(exp_f32)(float x);
float LLVM(ldexp_f32_i32)(float x, int32_t n);
double LLVM(ldexp_f64_i32)(double x, int32_t n);
double AMDGCN(frexp_mant_f64)(double x);
int32_t AMDGCN(frexp_exp_i32_f64)(double x);
size_t __ockl_get_local_linear_id(void);

#endif

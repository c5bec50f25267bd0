/* bfloat.c: the conversions to bfloat16 that LLVM's code calls and older libgcc lacks. A bfloat is
 * returned in the low bits of a floating-point register. */
#include "jit/load/bfloat.h"

#include <math.h>
#include <stdint.h>

union single {
    float value;
    uint32_t bits;
};

float
ls_float_to_bfloat(float value)
{
    uint32_t bits = (union single){value}.bits;
    bits = isnan(value) ? bits | 0x400000 : bits + 0x7fff + (bits >> 16 & 1);
    return (union single){.bits = bits >> 16}.value;
}

/* Rounding to odd on the way keeps what the second rounding needs to know. */
float
ls_double_to_bfloat(double value)
{
    union single near = {(float)value};
    if (islessgreater(near.value, value))
        near.bits = (near.bits - (fabsf(near.value) > fabs(value))) | 1;
    return ls_float_to_bfloat(near.value);
}

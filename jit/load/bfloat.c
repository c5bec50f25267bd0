/* bfloat.c: the conversions to bfloat16 that LLVM's code calls and older libgcc lacks. A bfloat is
 * returned in the low bits of a floating-point register. */
#include "jit/load/bfloat.h"

#include "base/floats.h"

float
ls_float_to_bfloat(float value)
{
    return (union ls_single){.bits = ls_to_bfloat(value)}.value;
}

/* Rounding to odd on the way keeps what the second rounding needs to know. */
float
ls_double_to_bfloat(double value)
{
    union ls_single near = {(float)value};
    if (islessgreater(near.value, value))
        near.bits = (near.bits - (fabsf(near.value) > fabs(value))) | 1;
    return ls_float_to_bfloat(near.value);
}

/* small_float.h: conversions to and from floating-point formats of 16 bits or fewer, in integer
 * arithmetic and without branches. Valid C, since the device library uses it too. */
#ifndef LOCKSTEP_DEVICE_SMALL_FLOAT_H
#define LOCKSTEP_DEVICE_SMALL_FLOAT_H

#include "attributes.h"

/* What a format does with its highest exponent. */
enum __ls_specials {
    __LS_IEEE,   /* infinities and NaNs */
    __LS_FINITE, /* numbers, but that all ones is NaN */
    __LS_FNUZ    /* numbers; the one NaN stands in place of -0, and the bias is one more */
};

enum __ls_rounding { __LS_NEAREST, __LS_TOWARDS_ZERO, __LS_UP, __LS_DOWN };

struct __ls_format {
    int exponent_bits, mantissa_bits;
    enum __ls_specials specials;
};

__LS_HOST_DEVICE int __ls_bias(struct __ls_format format)
{
    return (1 << (format.exponent_bits - 1)) - (format.specials == __LS_FNUZ ? 0 : 1);
}

__LS_HOST_DEVICE unsigned int __ls_sign_bit(struct __ls_format format)
{
    return 1u << (format.exponent_bits + format.mantissa_bits);
}

/* The bits of the largest finite number. */
__LS_HOST_DEVICE unsigned int __ls_largest(struct __ls_format format)
{
    const unsigned int reserved = format.specials == __LS_IEEE     ? 1u << format.mantissa_bits
                                  : format.specials == __LS_FINITE ? 1
                                                                   : 0;
    return __ls_sign_bit(format) - 1 - reserved;
}

/* With `saturate`, a finite number that is too large becomes the largest. Otherwise it becomes
 * infinity, or NaN in a format that has none. */
__LS_HOST_DEVICE unsigned int __ls_encode(double x, struct __ls_format format,
                                          enum __ls_rounding rounding, int saturate)
{
    const unsigned long long hidden = 1ull << 52, infinity = 0x7ffull << 52;
    unsigned long long bits;
    __builtin_memcpy(&bits, &x, sizeof bits);
    const unsigned long long size = bits << 1 >> 1;
    const int negative = size != bits, outwards = rounding == (negative ? __LS_DOWN : __LS_UP);

    const int exponent = (int)(size >> 52) - 1023 + __ls_bias(format);
    const int wanted = 52 - format.mantissa_bits + (exponent < 1 ? 1 - exponent : 0);
    const int dropped = wanted < 60 ? wanted : 60;
    const unsigned long long mantissa = size < hidden ? size : (size & (hidden - 1)) | hidden;
    const unsigned long long rest = (1ull << dropped) - 1;
    const unsigned long long nudge = rounding == __LS_NEAREST ? rest / 2 + (mantissa >> dropped & 1)
                                     : outwards               ? rest
                                                              : 0;

    /* The hidden bit, and any carry out of the mantissa, add themselves to the exponent. */
    unsigned int code = ((unsigned int)(exponent < 1 ? 0 : exponent - 1) << format.mantissa_bits) +
                        (unsigned int)((mantissa + nudge) >> dropped);
    const int stays_finite =
        size < infinity && (saturate || (rounding != __LS_NEAREST && !outwards));
    code = code > __ls_largest(format) ? __ls_largest(format) + !stays_finite : code;

    const unsigned int sign = __ls_sign_bit(format);
    if (format.specials == __LS_FNUZ)
        return code | (negative && code != 0 ? sign : 0);
    return (size > infinity ? sign - 1 : code) | (negative ? sign : 0);
}

/* For formats with fewer exponent bits than a float. */
__LS_HOST_DEVICE float __ls_decode(unsigned int code, struct __ls_format format)
{
    const unsigned int sign = __ls_sign_bit(format), size = code & (sign - 1);
    const unsigned int hidden = 1u << format.mantissa_bits;
    const unsigned int exponent = size < hidden ? 1 : size >> format.mantissa_bits;
    const unsigned int unit_bits = (exponent + 127 - __ls_bias(format) - format.mantissa_bits)
                                   << 23;
    float unit;
    __builtin_memcpy(&unit, &unit_bits, sizeof unit);
    float x = unit * (float)(int)(size < hidden ? size : (size & (hidden - 1)) | hidden);

    const int infinite = format.specials == __LS_IEEE && size == __ls_largest(format) + 1;
    const int special = format.specials == __LS_FNUZ ? code == sign : size > __ls_largest(format);
    unsigned int bits;
    __builtin_memcpy(&bits, &x, sizeof bits);
    bits = (infinite ? 0x7f800000 : special ? 0x7fc00000 : bits) | (code & sign ? 1u << 31 : 0);
    __builtin_memcpy(&x, &bits, sizeof x);
    return x;
}

/* bfloat16 is the upper half of a float, which allows short cuts. */

__LS_HOST_DEVICE float __ls_from_bfloat16(unsigned int code)
{
    const unsigned int bits = code << 16;
    float x;
    __builtin_memcpy(&x, &bits, sizeof x);
    return x;
}

/* Rounds to nearest, or else towards zero. A NaN stays one even if only low bits marked it. */
__LS_HOST_DEVICE unsigned short __ls_to_bfloat16(float x, int nearest)
{
    unsigned int bits;
    __builtin_memcpy(&bits, &x, sizeof bits);
    const unsigned int rounded = nearest ? bits + 0x7fff + (bits >> 16 & 1) : bits;
    const unsigned int nan = bits | ((bits & 0xffff) != 0 ? 0x10000 : 0);
    return (unsigned short)(((bits & 0x7fffffff) > 0x7f800000 ? nan : rounded) >> 16);
}

#endif

/* packed.h: words that hold several small numbers. */
#ifndef LS_PACKED_H
#define LS_PACKED_H

#include "jit/devlib/devlib.h"

#include "include/lockstep/device/small_float.h"

/* Element `index` of a word cut into fields of `bits`. */
HELPER int32_t field(uint32_t word, uint32_t bits, uint32_t index, bool is_signed)
{
    uint32_t top = word << (32 - bits * (index + 1));
    return is_signed ? (int32_t)top >> (32 - bits) : (int32_t)(top >> (32 - bits));
}

HELPER int64_t packed_dot(uint32_t bits, bool a_signed, uint32_t a, bool b_signed, uint32_t b)
{
    int64_t sum = 0;
    for_unrolled (uint32_t i = 0; i < 32 / bits; i++)
        sum += (int64_t)field(a, bits, i, a_signed) * field(b, bits, i, b_signed);
    return sum;
}

HELPER uint32_t signed_dot(uint32_t bits, bool a_signed, uint32_t a, bool b_signed, uint32_t b,
                           int32_t sum, bool saturate)
{
    int64_t exact = sum + packed_dot(bits, a_signed, a, b_signed, b);
    return saturate && exact > INT32_MAX   ? INT32_MAX
           : saturate && exact < INT32_MIN ? (uint32_t)INT32_MIN
                                           : (uint32_t)exact;
}

/* The 8-bit formats of gfx942. */
#define FP8_FORMAT ((struct __ls_format){4, 3, __LS_FNUZ})
#define BF8_FORMAT ((struct __ls_format){5, 2, __LS_FNUZ})

/* XF32 is a float of which only 10 bits of mantissa count. */
enum element { F32, XF32, F16, BF16, FP8, BF8 };

HELPER uint32_t element_bits(enum element kind) { return kind >= FP8 ? 8 : kind >= F16 ? 16 : 32; }

HELPER float float_field(uint32_t word, enum element kind, uint32_t index)
{
    uint32_t bits = field(word, element_bits(kind), index, false);
    return kind == F32    ? AS(float, bits)
           : kind == XF32 ? AS(float, bits & ~0x1fffu)
           : kind == F16  ? AS(half, (uint16_t)bits)
           : kind == BF16 ? __ls_from_bfloat16(bits)
                          : __ls_decode(bits, kind == FP8 ? FP8_FORMAT : BF8_FORMAT);
}

HELPER float float_dot(enum element a_kind, uint32_t a, enum element b_kind, uint32_t b, float sum)
{
    for_unrolled (uint32_t i = 0; i < 32 / element_bits(a_kind); i++)
        sum = __builtin_fmaf(float_field(a, a_kind, i), float_field(b, b_kind, i), sum);
    return sum;
}

#endif

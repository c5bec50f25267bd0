/* packed.h: words that hold several small integers. */
#ifndef LS_PACKED_H
#define LS_PACKED_H

#include "jit/devlib/devlib.h"

/* Element `index` of a word cut into fields of `bits`. */
HELPER int32_t field(uint32_t word, uint32_t bits, uint32_t index, bool is_signed)
{
    uint32_t top = word << (32 - bits * (index + 1));
    return is_signed ? (int32_t)top >> (32 - bits) : (int32_t)(top >> (32 - bits));
}

HELPER int64_t packed_dot(uint32_t bits, bool a_signed, uint32_t a, bool b_signed, uint32_t b)
{
    int64_t sum = 0;
#pragma unroll
    for (uint32_t i = 0; i < 32 / bits; i++)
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

#endif

/* ptx_bits.c: PTX's bit fields, byte permutations and wide products. */
#include "jit/devlib/ptx.h"

uint64_t PTX(high_product)(uint64_t a, uint64_t b, bool is_signed)
{
    uint64_t a_low = (uint32_t)a, b_low = (uint32_t)b;
    uint64_t first = (a >> 32) * b_low + (a_low * b_low >> 32);
    uint64_t second = a_low * (b >> 32) + (uint32_t)first;
    uint64_t high = (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
    return is_signed ? high - ((int64_t)a < 0 ? b : 0) - ((int64_t)b < 0 ? a : 0) : high;
}

uint32_t PTX(product_24)(uint32_t a, uint32_t b, bool is_signed, bool high)
{
    return (uint32_t)((int64_t)field(a, 24, 0, is_signed) * field(b, 24, 0, is_signed) >>
                      16 * high);
}

/* A field ends where the word does. In 32 bits, only the low bytes of its position and length
 * count. */
#define FIELDS(bits, T, Count)                                                                     \
    HELPER T ones_##bits(uint32_t count) { return count >= (bits) ? ~(T)0 : ((T)1 << count) - 1; } \
                                                                                                   \
    T PTX(extract_##bits)(T a, Count position, Count length, bool is_signed)                       \
    {                                                                                              \
        uint32_t end =                                                                             \
            position < (bits) && length < (bits) - position ? position + length : (bits);          \
        T kept = ones_##bits(end > position ? end - position : 0);                                 \
        bool negative = is_signed && length != 0 && (a >> (end - 1) % (bits) & 1);                 \
        return (a >> position % (bits) & kept) | (negative ? ~kept : 0);                           \
    }                                                                                              \
                                                                                                   \
    T PTX(insert_##bits)(T a, T into, Count position, Count length, UNUSED uint32_t option)        \
    {                                                                                              \
        T changed = position >= (bits) ? 0 : ones_##bits(length) << position;                      \
        return (into & ~changed) | (a << position % (bits) & changed);                             \
    }

FIELDS(32, uint32_t, uint8_t)
FIELDS(64, uint64_t, uint32_t)

uint32_t PTX(mask_32)(uint32_t position, uint32_t length, bool clamps)
{
    return clamps && position >= 32 ? 0 : ones_32(clamps ? length : length % 32) << position % 32;
}

uint32_t PTX(zero_extend_32)(uint32_t a, uint32_t length, bool clamps)
{
    return a & ones_32(clamps ? length : length % 32);
}

uint32_t PTX(sign_extend_32)(uint32_t a, uint32_t length, bool clamps)
{
    return PTX(extract_32)(a, 0, clamps && length >= 32 ? 32 : length % 32, true);
}

/* The place of the nth set bit from `base` on, going down if n is negative; or all ones. */
uint32_t PTX(nth_bit_32)(uint32_t mask, uint32_t base, int32_t n, UNUSED uint32_t option)
{
    if (n == 0)
        return base < 32 && mask >> base & 1 ? base : UINT32_MAX;
    uint32_t left = n < 0 ? -(uint32_t)n : (uint32_t)n;
    for (uint32_t place = base; place < 32; place += n < 0 ? -1 : 1)
        if (mask >> place & 1 && --left == 0)
            return place;
    return UINT32_MAX;
}

/* Each mode is four fixed selectors, of which the low bits of `c` choose one. */
uint32_t PTX(permute_32)(uint32_t a, uint32_t b, uint32_t c, uint32_t mode)
{
    const uint64_t selectors[] = {0,
                                  0x6543543243213210,
                                  0x0123701267015670,
                                  0x3333222211110000,
                                  0x3333322232113210,
                                  0x3210221011100000,
                                  0x3232101032321010};
    uint32_t selector = mode ? (uint32_t)(selectors[mode] >> 16 * (c % 4)) : c, result = 0;
    for_unrolled (uint32_t i = 0; i < 4; i++) {
        uint32_t choice = selector >> 4 * i;
        int8_t byte = (int8_t)((choice & 4 ? b : a) >> 8 * (choice % 4));
        result |= (uint32_t)(uint8_t)(choice & 8 ? byte >> 7 : byte) << 8 * i;
    }
    return result;
}

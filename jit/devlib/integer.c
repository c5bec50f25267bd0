/* integer.c: bit fields, byte selection, short products, and dot products of packed integers. */
#include "jit/devlib/packed.h"

uint32_t AMDGCN(ubfe_i32)(uint32_t word, uint32_t offset, uint32_t width)
{
    return word >> offset % 32 & ((1u << width % 32) - 1);
}

int32_t AMDGCN(sbfe_i32)(int32_t word, uint32_t offset, uint32_t width)
{
    uint32_t unused = -width % 32;
    return width % 32 ? (int32_t)((uint32_t)(word >> offset % 32) << unused) >> unused : 0;
}

uint32_t AMDGCN(alignbyte)(uint32_t high, uint32_t low, uint32_t bytes)
{
    return funnel_right_32(high, low, 8 * bytes);
}

/* Selectors 0 to 7 pick a byte, 8 to 11 spread the sign of a short, 12 is 0, and the rest 0xff. */
uint32_t AMDGCN(perm)(uint32_t high, uint32_t low, uint32_t selectors)
{
    uint32_t result = 0;
    for_unrolled (uint32_t i = 0; i < 4; i++) {
        uint32_t selector = selectors >> 8 * i & 0xff;
        uint32_t picked = (selector & 4 ? high : low) >> 8 * (selector & 3);
        uint32_t sign = -((selector & 2 ? high : low) >> (selector & 1 ? 31 : 15) & 1);
        uint32_t byte = selector < 8 ? picked : selector < 12 ? sign : selector == 12 ? 0 : 0xff;
        result |= (byte & 0xff) << 8 * i;
    }
    return result;
}

uint32_t AMDGCN(lerp)(uint32_t a, uint32_t b, uint32_t round_up)
{
    uint32_t result = 0;
    for_unrolled (uint32_t i = 0; i < 4; i++) {
        uint32_t sum = field(a, 8, i, false) + field(b, 8, i, false) + (round_up >> 8 * i & 1);
        result |= sum / 2 << 8 * i;
    }
    return result;
}

HELPER uint32_t distance(uint32_t a, uint32_t b, uint32_t bits, bool skip_zeros)
{
    uint32_t sum = 0;
    for_unrolled (uint32_t i = 0; i < 32 / bits; i++) {
        int32_t reference = field(b, bits, i, false);
        sum +=
            skip_zeros && reference == 0 ? 0 : __builtin_abs(field(a, bits, i, false) - reference);
    }
    return sum;
}

uint32_t AMDGCN(sad_u8)(uint32_t a, uint32_t b, uint32_t c) { return c + distance(a, b, 8, false); }
uint32_t AMDGCN(msad_u8)(uint32_t a, uint32_t b, uint32_t c) { return c + distance(a, b, 8, true); }

uint32_t AMDGCN(sad_u16)(uint32_t a, uint32_t b, uint32_t c)
{
    return c + distance(a, b, 16, false);
}

uint32_t AMDGCN(sad_hi_u8)(uint32_t a, uint32_t b, uint32_t c)
{
    return c + (distance(a, b, 8, false) << 16);
}

uint8_t __ockl_clz_u8(uint8_t x) { return __builtin_clzg(x, 8); }
uint16_t __ockl_clz_u16(uint16_t x) { return __builtin_clzg(x, 16); }
uint32_t __ockl_clz_u32(uint32_t x) { return __builtin_clzg(x, 32); }
uint64_t __ockl_clz_u64(uint64_t x) { return __builtin_clzg(x, 64); }
int32_t __ockl_mul_hi_i32(int32_t a, int32_t b) { return (int32_t)((int64_t)a * b >> 32); }
uint32_t __ockl_mul_hi_u32(uint32_t a, uint32_t b) { return (uint64_t)a * b >> 32; }
uint32_t __ockl_mul24_u32(uint32_t a, uint32_t b) { return (a & 0xffffff) * (b & 0xffffff); }
uint32_t __ockl_sadd_u32(uint32_t a, uint32_t b, uint32_t c) { return c + (a > b ? a - b : b - a); }

uint32_t __ockl_mul24_i32(uint32_t a, uint32_t b)
{
    return (uint32_t)field(a, 24, 0, true) * (uint32_t)field(b, 24, 0, true);
}

void __ockl_atomic_add_noret_f32(float *address, float value)
{
    __scoped_atomic_fetch_add(address, value, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}

HELPER uint32_t unsigned_dot(uint32_t bits, uint32_t a, uint32_t b, uint32_t sum, bool saturate)
{
    int64_t exact = sum + packed_dot(bits, false, a, false, b);
    return saturate && exact > UINT32_MAX ? UINT32_MAX : (uint32_t)exact;
}

#define DOT(name, Packed, result)                                                                  \
    uint32_t name(Packed packed_a, Packed packed_b, uint32_t sum, bool saturate)                   \
    {                                                                                              \
        uint32_t a = AS(uint32_t, packed_a), b = AS(uint32_t, packed_b);                           \
        return result;                                                                             \
    }

#define DOTS(name, count, Packed)                                                                  \
    DOT(name(sdot##count), Packed, signed_dot(32 / (count), true, a, true, b, sum, saturate))      \
    DOT(name(udot##count), Packed, unsigned_dot(32 / (count), a, b, sum, saturate))

#define OCKL(name) __ockl_##name

DOTS(AMDGCN, 2, VECTOR(int16_t, 2))
DOTS(AMDGCN, 4, uint32_t)
DOTS(AMDGCN, 8, uint32_t)
DOTS(OCKL, 2, VECTOR(int16_t, 2))
DOTS(OCKL, 4, VECTOR(int8_t, 4))
DOTS(OCKL, 8, uint32_t)

uint32_t AMDGCN(sudot4)(bool a_signed, uint32_t a, bool b_signed, uint32_t b, int32_t sum,
                        bool saturate)
{
    return signed_dot(8, a_signed, a, b_signed, b, sum, saturate);
}

uint32_t AMDGCN(sudot8)(bool a_signed, uint32_t a, bool b_signed, uint32_t b, int32_t sum,
                        bool saturate)
{
    return signed_dot(4, a_signed, a, b_signed, b, sum, saturate);
}

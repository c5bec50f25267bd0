/* integers.h: the integer intrinsics: bit counts and searches, shifts and wide products. */
#ifndef LOCKSTEP_DEVICE_INTEGERS_H
#define LOCKSTEP_DEVICE_INTEGERS_H

#include "attributes.h"

namespace __lockstep
{

/* Clang 19 has no built-in functions for these. */
__attribute__((device)) unsigned funnel_left(unsigned, unsigned, unsigned) __asm__("llvm.fshl.i32");
__attribute__((device)) unsigned funnel_right(unsigned, unsigned,
                                              unsigned) __asm__("llvm.fshr.i32");

/* The position of the set bit that has `rank` set bits below it. There must be one. The loop
 * stays rolled, because its unrolled vector form is slow to compile. */
template <class Mask> __LS_DEVICE int bit_of_rank(Mask mask, int rank)
{
    int position = 0;
#pragma nounroll
    for (int step = 4 * sizeof(Mask); step > 0; step /= 2) {
        const int below = __builtin_popcountg(mask & ((Mask(1) << (position + step)) - 1));
        position += below <= rank ? step : 0;
    }
    return position;
}

/* The position of set bit number `offset`, counted from `base` upwards, or downwards if it is
 * negative. Offset 0 asks for bit `base` itself. Gives -1 if there is none. */
__LS_DEVICE int nth_set_bit(unsigned long long mask, unsigned int base, int offset)
{
    const int below = __builtin_popcountll(mask & ((1ull << base) - 1)), here = mask >> base & 1;
    if (offset == 0)
        return here ? (int)base : -1;
    const int rank = offset > 0 ? below + offset - 1 : below + here + offset;
    return rank >= 0 && rank < __builtin_popcountll(mask) ? bit_of_rank(mask, rank) : -1;
}

} // namespace __lockstep

__LS_DEVICE unsigned int __popc(unsigned int x) { return __builtin_popcount(x); }
__LS_DEVICE unsigned int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__LS_DEVICE int __clz(int x) { return __builtin_clzg((unsigned int)x, 32); }
__LS_DEVICE int __clzll(long long x) { return __builtin_clzg((unsigned long long)x, 64); }
__LS_DEVICE unsigned int __ffs(int x) { return __builtin_ffs(x); }
__LS_DEVICE unsigned int __ffs(unsigned int x) { return __builtin_ffs((int)x); }
__LS_DEVICE unsigned int __ffsll(long long x) { return __builtin_ffsll(x); }
__LS_DEVICE unsigned int __ffsll(unsigned long long x) { return __builtin_ffsll((long long)x); }
__LS_DEVICE unsigned int __ffsll(long x) { return __builtin_ffsll(x); }
__LS_DEVICE unsigned int __ffsll(unsigned long x) { return __builtin_ffsll((long long)x); }
__LS_DEVICE unsigned int __brev(unsigned int x) { return __builtin_bitreverse32(x); }
__LS_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }

__LS_DEVICE int __fns(unsigned int mask, unsigned int base, int offset)
{
    return __lockstep::nth_set_bit(mask, base, offset);
}

__LS_DEVICE unsigned int __funnelshift_l(unsigned int low, unsigned int high, unsigned int shift)
{
    return __lockstep::funnel_left(high, low, shift);
}

__LS_DEVICE unsigned int __funnelshift_r(unsigned int low, unsigned int high, unsigned int shift)
{
    return __lockstep::funnel_right(high, low, shift);
}

__LS_DEVICE unsigned int __funnelshift_lc(unsigned int low, unsigned int high, unsigned int shift)
{
    return shift >= 32 ? low : __funnelshift_l(low, high, shift);
}

__LS_DEVICE unsigned int __funnelshift_rc(unsigned int low, unsigned int high, unsigned int shift)
{
    return shift >= 32 ? high : __funnelshift_r(low, high, shift);
}

/* Each nibble of `selector` picks one of the eight bytes of y:x. */
__LS_DEVICE unsigned int __byte_perm(unsigned int x, unsigned int y, unsigned int selector)
{
    unsigned int result = 0;
#pragma unroll
    for (int i = 0; i < 4; i++) {
        const unsigned int index = selector >> 4 * i;
        result |= ((index & 4 ? y : x) >> 8 * (index & 3) & 0xff) << 8 * i;
    }
    return result;
}

/* Averages that cannot overflow, rounded down and up. */
__LS_DEVICE int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
__LS_DEVICE int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
__LS_DEVICE unsigned int __uhadd(unsigned int x, unsigned int y) { return (x & y) + (x ^ y) / 2; }
__LS_DEVICE unsigned int __urhadd(unsigned int x, unsigned int y) { return (x | y) - (x ^ y) / 2; }

__LS_DEVICE int __mul24(int x, int y)
{
    const int low_x = (int)((unsigned int)x << 8) >> 8, low_y = (int)((unsigned int)y << 8) >> 8;
    return (int)((unsigned int)low_x * (unsigned int)low_y);
}

__LS_DEVICE unsigned int __umul24(unsigned int x, unsigned int y)
{
    return (x & 0xffffff) * (y & 0xffffff);
}

__LS_DEVICE int __mulhi(int x, int y) { return (int)((long long)x * y >> 32); }

__LS_DEVICE unsigned int __umulhi(unsigned int x, unsigned int y)
{
    return (unsigned int)((unsigned long long)x * y >> 32);
}

/* From 32-bit products, which vector units have; a 128-bit one would go lane by lane. */
__LS_DEVICE unsigned long long __umul64hi(unsigned long long x, unsigned long long y)
{
    const unsigned long long half = 0xffffffff;
    const unsigned long long first = (x >> 32) * (y & half) + ((x & half) * (y & half) >> 32);
    const unsigned long long second = (x & half) * (y >> 32) + (first & half);
    return (x >> 32) * (y >> 32) + (first >> 32) + (second >> 32);
}

__LS_DEVICE long long __mul64hi(long long x, long long y)
{
    return (long long)(__umul64hi(x, y) - (x < 0 ? y : 0) - (y < 0 ? x : 0));
}

__LS_DEVICE unsigned int __sad(int x, int y, unsigned int sum)
{
    return sum + (x > y ? (unsigned int)x - y : (unsigned int)y - x);
}

__LS_DEVICE unsigned int __usad(unsigned int x, unsigned int y, unsigned int sum)
{
    return sum + (x > y ? x - y : y - x);
}

#endif

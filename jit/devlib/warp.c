/* warp.c: votes, lane counts and reads of one lane. */
#include "jit/devlib/devlib.h"

uint32_t __ockl_lane_u32(void) { return ls_lane_id(); }
bool __ockl_wfany_i32(int32_t predicate) { return ballot(predicate) != 0; }
bool __ockl_wfall_i32(int32_t predicate) { return ballot(!predicate) == 0; }
uint32_t AMDGCN(ballot_i32)(bool predicate) { return (uint32_t)ballot(predicate); }
uint64_t AMDGCN(ballot_i64)(bool predicate) { return ballot(predicate); }
bool AMDGCN(inverse_ballot_i32)(uint32_t mask) { return mask >> ls_lane_id() % 32 & 1; }
bool AMDGCN(inverse_ballot_i64)(uint64_t mask) { return mask >> ls_lane_id() & 1; }

/* The vote of the caller's own 32 lanes, in a longer warp. */
uint32_t __lockstep_group_ballot(bool predicate)
{
    unsigned __int128 all = ls_ballot(predicate);
    uint64_t half = ls_lane_id() & 64 ? (uint64_t)(all >> 64) : (uint64_t)all;
    return (uint32_t)(half >> (ls_lane_id() & 32));
}

/* A mask counts from the first lane of the caller's group. */
void __lockstep_name_lanes(uint64_t members, uint32_t group_lanes)
{
    ls_name_lanes((unsigned __int128)members << (ls_lane_id() & -group_lanes));
}

/* The bits of `mask` below position `count`. A full mask is how programs ask for the lane's
 * number, and must fold to it. */
HELPER uint32_t bits_below(uint32_t mask, uint32_t count)
{
    uint32_t below = count >= 32 ? mask : mask & ((1u << count) - 1);
    return mask == UINT32_MAX ? count : (uint32_t)__builtin_popcount(below);
}

HELPER uint32_t lanes_in_low_half(void) { return ls_lane_id() < 32 ? ls_lane_id() : 32; }

uint32_t AMDGCN(mbcnt_lo)(uint32_t mask, uint32_t base)
{
    return base + bits_below(mask, ls_warp_size() == 32 ? ls_lane_id() : lanes_in_low_half());
}

uint32_t AMDGCN(mbcnt_hi)(uint32_t mask, uint32_t base)
{
    return ls_warp_size() == 32 ? base
                                : base + bits_below(mask, ls_lane_id() - lanes_in_low_half());
}

uint32_t __ockl_activelane_u32(void)
{
    uint64_t active = ballot(true);
    return AMDGCN(mbcnt_hi)(active >> 32, AMDGCN(mbcnt_lo)((uint32_t)active, 0));
}

/* LLVM numbers floating-point predicates by the outcomes that satisfy them. */
enum { EQUAL = 1, GREATER = 2, LESS = 4, UNORDERED = 8 };
enum { ICMP_EQ = 32, ICMP_NE, ICMP_UGT, ICMP_UGE, ICMP_ULT, ICMP_ULE, ICMP_SGT };

#define OUTCOME(a, b) ((a) == (b) ? EQUAL : (a) > (b) ? GREATER : (a) < (b) ? LESS : UNORDERED)

HELPER bool compare_integers(int64_t a, int64_t b, int32_t predicate)
{
    /* The four signed orders follow the unsigned ones: >, >=, <, <=. */
    int32_t order = (predicate - ICMP_UGT) % 4;
    int32_t wanted = predicate == ICMP_EQ   ? EQUAL
                     : predicate == ICMP_NE ? GREATER | LESS
                                            : (order & 2 ? LESS : GREATER) | (order & 1);
    return wanted & (predicate >= ICMP_SGT ? OUTCOME(a, b) : OUTCOME((uint64_t)a, (uint64_t)b));
}

#define COMPARISONS(mask, Mask)                                                                    \
    COMPARISON(icmp_##mask##_i1, Mask, bool, compare_integers(-a, -b, predicate))                  \
    COMPARISON(icmp_##mask##_i32, Mask, int32_t, compare_integers(a, b, predicate))                \
    COMPARISON(icmp_##mask##_i64, Mask, int64_t, compare_integers(a, b, predicate))                \
    COMPARISON(fcmp_##mask##_f32, Mask, float, OUTCOME(a, b) & predicate)                          \
    COMPARISON(fcmp_##mask##_f64, Mask, double, OUTCOME(a, b) & predicate)
#define COMPARISON(name, Mask, T, holds)                                                           \
    Mask AMDGCN(name)(T a, T b, int32_t predicate) { return (Mask)ballot(holds); }

COMPARISONS(i32, uint32_t)
COMPARISONS(i64, uint64_t)

/* The lane is the same for the whole warp, and so is the result. */
#define LANE_ACCESS(suffix, T, Bits, first_lane, shuffle)                                          \
    T AMDGCN(readfirstlane_##suffix)(T value) { return AS(T, first_lane(AS(Bits, value))); }       \
    T AMDGCN(readlane_##suffix)(T value, uint32_t lane)                                            \
    {                                                                                              \
        return AS(T, first_lane(shuffle(AS(Bits, value), ls_first_lane(lane))));                   \
    }                                                                                              \
    T AMDGCN(writelane_##suffix)(T value, uint32_t lane, T old)                                    \
    {                                                                                              \
        return ls_lane_id() == lane % ls_warp_size() ? value : old;                                \
    }

LANE_ACCESS(i32, uint32_t, uint32_t, ls_first_lane, ls_shuffle)
LANE_ACCESS(f32, float, uint32_t, ls_first_lane, ls_shuffle)
LANE_ACCESS(i64, uint64_t, uint64_t, first_lane_wide, shuffle_wide)
LANE_ACCESS(f64, double, uint64_t, first_lane_wide, shuffle_wide)

/* Folds the active lanes from the lowest up, and gives each of them the result. */
#define REDUCTION(name, suffix, T, combine)                                                        \
    static T reduce_##name##_##suffix(T value)                                                     \
    {                                                                                              \
        uint64_t left = ballot(true);                                                              \
        T a = (T)AMDGCN(readfirstlane_##suffix)(value);                                            \
        while ((left &= left - 1) != 0) {                                                          \
            T b = (T)AMDGCN(readlane_##suffix)(value, __builtin_ctzll(left));                      \
            a = (combine);                                                                         \
        }                                                                                          \
        return a;                                                                                  \
    }
#define WAVE_REDUCE(name, suffix, T, combine)                                                      \
    REDUCTION(name, suffix, T, combine)                                                            \
    T AMDGCN(wave_reduce_##name##_##suffix)(T value, UNUSED int32_t strategy)                      \
    {                                                                                              \
        return reduce_##name##_##suffix(value);                                                    \
    }
#define WAVE_REDUCTIONS(bits)                                                                      \
    WAVE_REDUCE(add, i##bits, uint##bits##_t, a + b)                                               \
    WAVE_REDUCE(and, i##bits, uint##bits##_t, a &b)                                                \
    WAVE_REDUCE(or, i##bits, uint##bits##_t, a | b)                                                \
    WAVE_REDUCE(xor, i##bits, uint##bits##_t, a ^ b)                                               \
    WAVE_REDUCE(min, i##bits, int##bits##_t, a < b ? a : b)                                        \
    WAVE_REDUCE(max, i##bits, int##bits##_t, a > b ? a : b)                                        \
    WAVE_REDUCE(umin, i##bits, uint##bits##_t, a < b ? a : b)                                      \
    WAVE_REDUCE(umax, i##bits, uint##bits##_t, a > b ? a : b)

WAVE_REDUCTIONS(32)
WAVE_REDUCTIONS(64)
REDUCTION(add, f32, float, a + b)
REDUCTION(min, f32, float, __builtin_fminf(a, b))
REDUCTION(max, f32, float, __builtin_fmaxf(a, b))

#define OCKL_REDUCE(name, T, reduction)                                                            \
    T __ockl_wfred_##name(T value) { return (T)reduce_##reduction(value); }

OCKL_REDUCE(add_i32, int32_t, add_i32)
OCKL_REDUCE(add_u32, uint32_t, add_i32)
OCKL_REDUCE(min_i32, int32_t, min_i32)
OCKL_REDUCE(min_u32, uint32_t, umin_i32)
OCKL_REDUCE(max_i32, int32_t, max_i32)
OCKL_REDUCE(max_u32, uint32_t, umax_i32)
OCKL_REDUCE(and_u32, uint32_t, and_i32)
OCKL_REDUCE(or_u32, uint32_t, or_i32)
OCKL_REDUCE(xor_u32, uint32_t, xor_i32)
OCKL_REDUCE(add_f32, float, add_f32)
OCKL_REDUCE(min_f32, float, min_f32)
OCKL_REDUCE(max_f32, float, max_f32)

/* ptx_warp.c: exchanges among the lanes that a member mask names.
 *
 * Members may come from different branches (see simt/free_lanes.c). So each exchange names them
 * anew, and no branch here depends on what differs between them. */
#include "jit/devlib/ptx.h"

enum { UP, DOWN, BUTTERFLY, INDEX };

uint32_t PTX(warp_id)(void) { return __ockl_get_local_linear_id() / WARP; }

HELPER uint32_t exchange(uint32_t members, uint32_t value, uint32_t lane)
{
    ls_name_lanes(members);
    return ls_shuffle(value, lane);
}

uint32_t PTX(ballot)(uint32_t members, bool predicate)
{
    ls_name_lanes(members);
    return (uint32_t)ls_ballot(predicate) & members;
}

/* `limits` has the last lane of a segment in its low byte, and the segment's mask in the next. */
int32_t PTX(shuffle_source)(uint32_t mode, uint32_t b, uint32_t limits)
{
    uint32_t lane = ls_lane_id(), segment = (limits >> 8) % WARP;
    b %= WARP;
    return (int32_t)(mode == UP          ? lane - b
                     : mode == DOWN      ? lane + b
                     : mode == BUTTERFLY ? lane ^ b
                                         : (lane & segment) | (b & ~segment));
}

bool PTX(shuffle_is_in_range)(uint32_t mode, int32_t source, uint32_t limits)
{
    uint32_t segment = (limits >> 8) % WARP;
    int32_t bound = (int32_t)((ls_lane_id() & segment) | (limits % WARP & ~segment));
    return mode == UP ? source >= bound : source <= bound;
}

uint32_t PTX(match_any)(uint32_t members, uint32_t value)
{
    uint32_t same = 0;
    for_rolled (uint32_t lane = 0; lane < WARP; lane++)
        same |= (uint32_t)(exchange(members, value, lane) == value) << lane;
    return same & PTX(ballot)(members, true);
}

uint32_t PTX(match_all)(uint32_t members, uint32_t value)
{
    uint32_t present = PTX(ballot)(members, true);
    uint32_t first = exchange(members, value, __builtin_ctzg(present, 0));
    return PTX(ballot)(members, value != first) ? 0 : present;
}

/* Each member takes in the next one's partial result and then its successor, so that after five
 * rounds the lowest has them all. */
#define REDUCE(name, T, combine)                                                                   \
    T PTX(reduce_##name)(uint32_t members, T a)                                                    \
    {                                                                                              \
        uint32_t present = PTX(ballot)(members, true);                                             \
        uint32_t next = __builtin_ctzg(present & ~1u << ls_lane_id(), WARP);                       \
        for_unrolled (uint32_t reach = 1; reach < WARP; reach *= 2) {                              \
            T b = (T)exchange(members, a, next);                                                   \
            uint32_t beyond = exchange(members, next, next);                                       \
            a = next < WARP ? (combine) : a;                                                       \
            next = next < WARP ? beyond : next;                                                    \
        }                                                                                          \
        return (T)exchange(members, a, __builtin_ctzg(present, 0));                                \
    }

REDUCE(add, uint32_t, a + b)
REDUCE(min, uint32_t, a < b ? a : b)
REDUCE(max, uint32_t, a > b ? a : b)
REDUCE(smin, int32_t, a < b ? a : b)
REDUCE(smax, int32_t, a > b ? a : b)
REDUCE(and, uint32_t, a &b)
REDUCE(or, uint32_t, a | b)
REDUCE(xor, uint32_t, a ^ b)

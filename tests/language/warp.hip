/* warp.hip: votes, shuffles, matches and AMD's lane instructions, with some lanes idle. */
#include "tests/language/support.h"

namespace
{

constexpr int COUNT = 256;

/* The lanes of thread i's warp for which `holds` of their thread is true. */
template <class Predicate>
u64
lanes_where(int i, int lanes, Predicate holds)
{
    u64 mask = 0;
    for (int lane = 0; lane < lanes; lane++)
        mask |= u64(holds(i / lanes * lanes + lane)) << lane;
    return mask;
}

__host__ __device__ bool
is_active(int i)
{
    return noise(i) % 4 != 0;
}

/* What a DPP move of each thread's number gives, when the thread should read `source`. */
int
moved(int source, bool exists, int otherwise)
{
    return exists ? source : otherwise;
}

} // namespace

#define WHERE(holds) lanes_where(i, lanes, [=](int t) { return holds; })
#define EXPECT_ACTIVE(device, host)                                                                \
    EXPECT_EACH(COUNT, is_active(i) ? (long long)(device) : -1,                                    \
                is_active(i) ? (long long)(host) : -1)

Test(warp, votes_count_only_active_lanes)
{
    const int lanes = device_warp_size();
    EXPECT_EACH(COUNT, __lane_id() + 100 * warpSize, i % lanes + 100 * lanes);
    EXPECT_ACTIVE(__ballot(i % 3), WHERE(is_active(t) && t % 3));
    EXPECT_ACTIVE(__all(is_active(i)) + 2 * __any(i == 70),
                  1 + 2 * !!WHERE(is_active(t) && t == 70));
    EXPECT_ACTIVE(__builtin_amdgcn_sicmp(i - 100, 5, 41), WHERE(is_active(t) && t <= 105));
    EXPECT_ACTIVE(__builtin_amdgcn_uicmp(i - 100, 5, 34), WHERE(is_active(t) && u32(t - 100) > 5));
    EXPECT_ACTIVE(__ockl_activelane_u32(), __builtin_popcountll(WHERE(is_active(t) && t < i)));
    EXPECT_ACTIVE(__builtin_amdgcn_readfirstlane(i),
                  i / lanes * lanes + __builtin_ctzll(WHERE(is_active(t))));
}

Test(warp, shuffles_stay_within_their_segment)
{
    const int lanes = device_warp_size();
    for (const int width : {1, 8, lanes}) {
        EXPECT_EACH(COUNT, __shfl(noise(i), 3 * i, width),
                    noise(i / width * width + 3 * i % width));
        EXPECT_EACH(COUNT, __shfl_up(float(i), 3, width), i % width >= 3 ? i - 3 : i);
        EXPECT_EACH(COUNT, __shfl_down(double(i), 5, width), i % width + 5 < width ? i + 5 : i);
        EXPECT_EACH(COUNT, __shfl_xor(i, 9, width), (i ^ 9) / width <= i / width ? i ^ 9 : i);
    }
    EXPECT_EACH(COUNT, __shfl_sync(~0ull, make_short3(1, 2, i), 7).z, i / lanes * lanes + 7);
    EXPECT_EACH(COUNT, __builtin_amdgcn_readlane(i, 19), i / lanes * lanes + 19);
}

#pragma clang diagnostic ignored "-Wsometimes-uninitialized"

Test(warp, lanes_that_are_not_read_may_leave_their_value_unset)
{
    const Buffer<int> counter(1);
    int *next = counter.data();
    const auto ticket_for_warp = [=] __device__() {
        int ticket;
        if (__lane_id() == 0)
            ticket = atomicAdd(next, 1);
        return __shfl(ticket, 0);
    };
    const int warps = COUNT / device_warp_size();
    EXPECT_EACH(COUNT, ticket_for_warp() < warps, true);
    cr_expect_eq(*next, warps);
}

Test(warp, masks_select_among_lanes_that_run_together)
{
    const int lanes = device_warp_size();
    const auto same_parity = [](int i) { return 0x5555555555555555ull << i % 2; };
    EXPECT_EACH(COUNT, __ballot_sync(same_parity(i), i % 3), WHERE(t % 2 == i % 2 && t % 3));
    EXPECT_EACH(COUNT, __all_sync(same_parity(i), i % 2), i % 2);
    EXPECT_ACTIVE(__match_any(u64(i % 5) << 40), WHERE(is_active(t) && t % 5 == i % 5));
    EXPECT_EACH(COUNT, __match_all_sync(same_parity(i), i % 2 * i, &i), WHERE(t % 2 + i % 2 == 0));
    EXPECT_EACH(COUNT, __reduce_add_sync(same_parity(i), i % lanes),
                lanes / 2 * (lanes / 2 - 1 + i % 2));
#if __clang_major__ >= 22
    EXPECT_ACTIVE(__builtin_amdgcn_wave_reduce_max_u32(i % lanes, 0),
                  63 - __builtin_clzll(WHERE(is_active(t))));
#endif
}

Test(warp, permutes_send_and_swizzles_follow_their_pattern)
{
    const int lanes = device_warp_size();
    EXPECT_EACH(COUNT, __builtin_amdgcn_ds_permute(4 * (i % lanes / 2), i),
                i % lanes < lanes / 2 ? i + i % lanes + 1 : 0);
    EXPECT_EACH(COUNT, __hip_ds_swizzle(i, 0x801b), i ^ 3);
    EXPECT_EACH(COUNT, __hip_ds_swizzle(i, 0x1e0), (i & ~31) | 15);
    EXPECT_EACH(COUNT, __hip_ds_swizzle(i, 0x401f), i ^ 16);
    EXPECT_EACH(COUNT, __hip_ds_swizzle(i, 0xc020), (i & ~31) | (i + 1) % 32);
}

#define DPP(control, rows, banks, zero)                                                            \
    __builtin_amdgcn_update_dpp(-7, i, control, rows, banks, zero)

Test(warp, dpp_moves_within_rows)
{
    EXPECT_EACH(COUNT, DPP(0xb1, 15, 15, false), i ^ 1);
    EXPECT_EACH(COUNT, DPP(0x103, 15, 15, true), moved(i + 3, i % 16 < 13, 0));
    EXPECT_EACH(COUNT, DPP(0x122, 15, 15, false), (i & ~15) | (i + 14) % 16);
    EXPECT_EACH(COUNT, DPP(0x141, 15, 6, true), moved(i ^ 7, i % 16 >= 4 && i % 16 < 12, -7));
    EXPECT_EACH(COUNT, DPP(0x140, 5, 15, true), moved(i ^ 15, i % 32 < 16, -7));
    EXPECT_ACTIVE(DPP(0x111, 15, 15, false), moved(i - 1, i % 16 && is_active(i - 1), -7));
}

/* Each family has its own ways across rows. */
__device__ static int
across_rows(int i, int which)
{
#ifdef __GFX9__
    return which == 0   ? DPP(0x142, 10, 15, false)
           : which == 1 ? DPP(0x143, 12, 15, false)
                        : DPP(0x134, 15, 15, false);
#else
    return which == 0
               ? int(__builtin_amdgcn_permlanex16(0, i, 0x76543210, 0x01234567, false, false))
           : which == 1 ? DPP(0x165, 15, 15, false)
                        : int(__builtin_amdgcn_mov_dpp8(i, 01234567));
#endif
}

Test(warp, dpp_moves_across_rows)
{
    const bool wide = device_warp_size() == 64;
    EXPECT_EACH(COUNT, across_rows(i, 0),
                wide ? moved((i & ~15) - 1, i & 16, -7) : i ^ (i & 8 ? 31 : 16));
    EXPECT_EACH(COUNT, across_rows(i, 1), wide ? moved((i & ~31) - 1, i & 32, -7) : i ^ 5);
    EXPECT_EACH(COUNT, across_rows(i, 2), wide ? (i & ~63) | (i + 1) % 64 : i ^ 7);
}

Test(warp, clocks_advance_and_agree_within_a_warp)
{
    const auto wait = [] __device__() {
        const long long start = clock64(), wall = wall_clock64();
        while (clock64() - start < 1000) {
        }
        return start == __shfl(start, 0) && wall_clock64() > wall;
    };
    EXPECT_EACH(COUNT, wait(), true);
}

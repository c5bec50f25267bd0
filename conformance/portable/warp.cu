// warp.cu: one shuffle, vote, match or barrier for each thread.
#include "conformance/portable/device.h"
#include "conformance/portable/warp.h"

template <typename T>
static __device__ Bits
shuffle_as(shuffle kind, const lane &mine, int width)
{
    LaneMask mask = static_cast<LaneMask>(mine.mask);
    T value = from_bits<T>(mine.value);
    switch (kind) {
    case SHUFFLE_INDEX:
        return to_bits(__shfl_sync(mask, value, mine.selector, width));
    case SHUFFLE_UP:
        return to_bits(__shfl_up_sync(mask, value, mine.selector, width));
    case SHUFFLE_DOWN:
        return to_bits(__shfl_down_sync(mask, value, mine.selector, width));
    default:
        return to_bits(__shfl_xor_sync(mask, value, mine.selector, width));
    }
}

extern "C" __global__ void
run_shuffle(lane *lanes, shuffle kind, lane_type type, int width)
{
    lane &mine = lanes[rank_in_grid()];
    if (mine.mask)
        mine.result = type == LANE_INT     ? shuffle_as<int>(kind, mine, width)
                      : type == LANE_FLOAT ? shuffle_as<float>(kind, mine, width)
                      : type == LANE_LONG  ? shuffle_as<long long>(kind, mine, width)
                                           : shuffle_as<double>(kind, mine, width);
}

static __device__ Bits
vote_as(vote kind, LaneMask mask, Bits value, int *all_match)
{
    switch (kind) {
    case VOTE_BALLOT:
        return __ballot_sync(mask, static_cast<int>(value));
    case VOTE_ANY:
        return __any_sync(mask, static_cast<int>(value)) != 0;
    case VOTE_ALL:
        return __all_sync(mask, static_cast<int>(value)) != 0;
    case MATCH_ANY_32:
        return __match_any_sync(mask, static_cast<unsigned>(value));
    case MATCH_ANY_64:
        return __match_any_sync(mask, value);
    case MATCH_ALL_32:
        return __match_all_sync(mask, static_cast<unsigned>(value), all_match);
    default:
        return __match_all_sync(mask, value, all_match);
    }
}

extern "C" __global__ void
run_vote(lane *lanes, vote kind)
{
    lane &mine = lanes[rank_in_grid()];
    if (mine.mask)
        mine.result = vote_as(kind, static_cast<LaneMask>(mine.mask), mine.value, &mine.flag);
}

extern "C" __global__ void
run_barrier(lane *lanes, barrier kind)
{
    lane &mine = lanes[rank_in_grid()];
    int predicate = static_cast<int>(mine.value);
    mine.result = kind == BARRIER_COUNT ? __syncthreads_count(predicate)
                  : kind == BARRIER_AND ? __syncthreads_and(predicate) != 0
                                        : __syncthreads_or(predicate) != 0;
}

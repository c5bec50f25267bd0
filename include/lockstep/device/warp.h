/* warp.h: votes, shuffles and matches among the active lanes of a warp. The vendor's header
 * defines warpSize first. */
#ifndef LOCKSTEP_DEVICE_WARP_H
#define LOCKSTEP_DEVICE_WARP_H

#include "traits.h"

extern "C" __device__ __attribute__((const)) unsigned int __ockl_lane_u32();

/* A lane that nobody reads may pass a variable that it never set. Without this, the optimiser may
 * conclude that every lane takes the branch that sets it. */
#define __LS_MAYBE_UNSET __attribute__((maybe_undef))

namespace __lockstep
{

using lane_mask = unsigned long long;

__LS_DEVICE int lane() { return (int)__ockl_lane_u32(); }
__LS_DEVICE lane_mask ballot(bool predicate) { return __builtin_amdgcn_ballot_w64(predicate); }
__LS_DEVICE lane_mask active_lanes() { return ballot(true); }
__LS_DEVICE lane_mask lanes_below(int count)
{
    return count >= 64 ? ~lane_mask(0) : (lane_mask(1) << count) - 1;
}
__LS_DEVICE int lowest_lane(lane_mask lanes) { return __builtin_ctzll(lanes); }
__LS_DEVICE int count_lanes(lane_mask lanes) { return __builtin_popcountll(lanes); }

__LS_DEVICE void warp_barrier()
{
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

/* A value of any type as the 32-bit words in which it crosses lanes. */
template <class T> struct words_of {
    static constexpr int count = (sizeof(T) + 3) / 4;
    int word[count];

    __LS_DEVICE explicit words_of(const T &value) : word()
    {
        __builtin_memcpy(word, &value, sizeof(T));
    }
};

template <class T> __LS_DEVICE T read_lane(T value, int source)
{
    words_of<T> words(value);
#pragma unroll
    for (int i = 0; i < words.count; i++)
        words.word[i] = __builtin_amdgcn_ds_bpermute((int)((unsigned)source << 2), words.word[i]);
    __builtin_memcpy(static_cast<void *>(&value), words.word, sizeof(T));
    return value;
}

/* The lane that each kind of shuffle reads, in a warp cut into segments of `width` lanes. */

__LS_DEVICE int lane_at(int index, int width) { return (lane() & -width) + (index & (width - 1)); }

__LS_DEVICE int lane_up(unsigned int delta, int width)
{
    return delta > unsigned(lane() & (width - 1)) ? lane() : lane() - (int)delta;
}

__LS_DEVICE int lane_down(unsigned int delta, int width)
{
    return delta >= unsigned(width - (lane() & (width - 1))) ? lane() : lane() + (int)delta;
}

/* An earlier segment may be read, and a later one may not. */
__LS_DEVICE int lane_xor(int bits, int width)
{
    return (lane() ^ bits) >= (lane() & -width) + width ? lane() : lane() ^ bits;
}

/* The active lanes whose value has the same bits. Every lane stays in the loop to its end, so the
 * result does not depend on where lanes reconverge. */
template <class T> __LS_DEVICE lane_mask matching_lanes(T value)
{
    const words_of<T> mine(value);
    lane_mask result = 0;
    for (lane_mask left = active_lanes(); left != 0;) {
        bool same = true;
#pragma unroll
        for (int i = 0; i < mine.count; i++)
            same &= mine.word[i] == __builtin_amdgcn_readlane(mine.word[i], lowest_lane(left));
        const lane_mask group = ballot(same);
        result = same ? group : result;
        left &= ~group;
    }
    return result;
}

template <class T> __LS_DEVICE lane_mask match_all(lane_mask lanes, T value, int *all_match)
{
    const lane_mask others = active_lanes() & ~matching_lanes(value);
    *all_match = (others & lanes) == 0;
    return *all_match ? lanes : 0;
}

} // namespace __lockstep

__LS_DEVICE unsigned int __lane_id() { return __ockl_lane_u32(); }
__LS_DEVICE __lockstep::lane_mask __ballot(int predicate) { return __lockstep::ballot(predicate); }
__LS_DEVICE int __any(int predicate) { return __lockstep::ballot(predicate) != 0; }
__LS_DEVICE int __all(int predicate) { return __lockstep::ballot(!predicate) == 0; }

#define __LS_SHUFFLE(prefix, T, name, Selector, source)                                            \
    prefix __LS_DEVICE T name(__LS_MAYBE_UNSET T value, Selector selector, int width = warpSize)   \
    {                                                                                              \
        return __lockstep::read_lane(value, __lockstep::source(selector, width));                  \
    }
#define __LS_SHUFFLES_WITH(prefix, T)                                                              \
    __LS_SHUFFLE(prefix, T, __shfl, int, lane_at)                                                  \
    __LS_SHUFFLE(prefix, T, __shfl_up, unsigned int, lane_up)                                      \
    __LS_SHUFFLE(prefix, T, __shfl_down, unsigned int, lane_down)                                  \
    __LS_SHUFFLE(prefix, T, __shfl_xor, int, lane_xor)
#define __LS_SHUFFLES(T) __LS_SHUFFLES_WITH(, T)

__LS_EACH_WORD(__LS_SHUFFLES)
__LS_SHUFFLES(float)
__LS_SHUFFLES(double)

#endif

/* warp.h: votes, shuffles and matches among the lanes of a warp. Groups and `members` are as in
 * target.h. */
#ifndef LOCKSTEP_DEVICE_WARP_H
#define LOCKSTEP_DEVICE_WARP_H

#include "target.h"
#include "traits.h"

/* A lane that nobody reads may pass a variable that it never set. Without this, the optimiser may
 * conclude that every lane takes the branch that sets it. */
#define __LS_MAYBE_UNSET __attribute__((maybe_undef))

namespace __lockstep
{

__LS_DEVICE int lane_in_group() { return warpSize > group_lanes ? lane() % group_lanes : lane(); }
__LS_DEVICE lane_mask lanes_below(int count)
{
    return count >= 8 * (int)sizeof(lane_mask) ? ~lane_mask(0) : (lane_mask(1) << count) - 1;
}
__LS_DEVICE int lowest_lane(lane_mask lanes) { return __builtin_ctzg(lanes); }
__LS_DEVICE int count_lanes(lane_mask lanes) { return __builtin_popcountg(lanes); }

/* A value of any type as the 32-bit words in which it crosses lanes. */
template <class T> struct words_of {
    static constexpr int count = (sizeof(T) + 3) / 4;
    int word[count];

    __LS_DEVICE explicit words_of(const T &value) : word()
    {
        __builtin_memcpy(word, &value, sizeof(T));
    }
};

template <class T> __LS_DEVICE T read_lane(lane_mask members, T value, int source)
{
    words_of<T> words(value);
#pragma unroll
    for (int i = 0; i < words.count; i++)
        words.word[i] = read_word(members, words.word[i], source);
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
template <class T> __LS_DEVICE lane_mask matching_lanes(lane_mask members, T value)
{
    const words_of<T> mine(value);
    lane_mask result = 0;
    for (lane_mask left = ballot(members, true); left != 0;) {
        bool same = true;
#pragma unroll
        for (int i = 0; i < mine.count; i++)
            same &= mine.word[i] == broadcast_word(members, mine.word[i], lowest_lane(left));
        const lane_mask group = ballot(members, same);
        result = same ? group : result;
        left &= ~group;
    }
    return result;
}

template <class T> __LS_DEVICE lane_mask match_all(lane_mask lanes, T value, int *all_match)
{
    const lane_mask others = ballot(lanes, true) & ~matching_lanes(lanes, value);
    *all_match = (others & lanes) == 0;
    return *all_match ? lanes : 0;
}

/* Folds the values of `lanes` in lane order. Each active lane may name a different set. */
template <class T, class Combine> __LS_DEVICE T reduce_lanes(lane_mask lanes, T value, Combine fold)
{
    const lane_mask active = ballot(lanes, true);
    T result = value;
    for (lane_mask left = active; left != 0; left &= left - 1) {
        const int source = lowest_lane(left);
        const T next = read_lane(lanes, value, lane_at(source, group_lanes));
        if (lanes >> source & 1)
            result = source == lowest_lane(lanes & active) ? next : fold(result, next);
    }
    return result;
}

/* Only a lane that must name its partners has to ask who they are. */
#ifdef __NVPTX__
__LS_DEVICE lane_mask whoever_is_here() { return active_lanes(); }
#else
__LS_DEVICE lane_mask whoever_is_here() { return ~lane_mask(0); }
#endif

} // namespace __lockstep

__LS_DEVICE unsigned int __lane_id() { return (unsigned int)__lockstep::lane(); }

__LS_DEVICE __lockstep::lane_mask __ballot(int predicate)
{
    return __lockstep::ballot(__lockstep::whoever_is_here(), predicate);
}

__LS_DEVICE int __any(int predicate) { return __ballot(predicate) != 0; }
__LS_DEVICE int __all(int predicate) { return __ballot(!predicate) == 0; }

#define __LS_SHUFFLE(prefix, T, name, Selector, source)                                            \
    prefix __LS_DEVICE T name(__LS_MAYBE_UNSET T value, Selector selector, int width = warpSize)   \
    {                                                                                              \
        return __lockstep::read_lane(__lockstep::whoever_is_here(), value,                         \
                                     __lockstep::source(selector, width));                         \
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

/* warp_sync.h: the warp functions that name their lanes with a mask. A warp runs in lockstep, so
 * the named lanes are already together, and the mask only selects among them.
 *
 * Programs written for a HIP without these often bring their own. Each is therefore a template,
 * which a plain function outranks, and its name is in parentheses, which a macro leaves alone. */
#ifndef LOCKSTEP_DEVICE_WARP_SYNC_H
#define LOCKSTEP_DEVICE_WARP_SYNC_H

#include "warp.h"

namespace __lockstep
{

template <class Mask> __LS_DEVICE lane_mask named_lanes(Mask mask)
{
    static_assert(kind_of<Mask>::integer && sizeof(Mask) * 8 >= warpSize,
                  "the mask must be an integer with a bit for each lane of the warp");
    return lane_mask(mask) & lanes_below(warpSize);
}

/* Folds the values of `lanes` in lane order. Each active lane may name a different set. */
template <class T, class Combine> __LS_DEVICE T reduce_lanes(lane_mask lanes, T value, Combine fold)
{
    const lane_mask active = active_lanes();
    T result = value;
    for (lane_mask left = active; left != 0; left &= left - 1) {
        const int source = lowest_lane(left);
        const T next = read_lane(value, source);
        if (lanes >> source & 1)
            result = source == lowest_lane(lanes & active) ? next : fold(result, next);
    }
    return result;
}

} // namespace __lockstep

// clang-format off
template <class = void> __LS_DEVICE __lockstep::lane_mask (__activemask)()
{
    return __lockstep::active_lanes();
}

template <class Mask = __lockstep::lane_mask> __LS_DEVICE void (__syncwarp)(Mask = ~Mask())
{
    __lockstep::warp_barrier();
}

template <class Mask> __LS_DEVICE __lockstep::lane_mask (__ballot_sync)(Mask mask, int predicate)
{
    return __lockstep::ballot(predicate) & __lockstep::named_lanes(mask);
}

template <class Mask> __LS_DEVICE int (__any_sync)(Mask mask, int predicate)
{
    return (__lockstep::ballot(predicate) & __lockstep::named_lanes(mask)) != 0;
}

template <class Mask> __LS_DEVICE int (__all_sync)(Mask mask, int predicate)
{
    return (__lockstep::ballot(!predicate) & __lockstep::named_lanes(mask)) == 0;
}

template <class T> __LS_DEVICE __lockstep::lane_mask (__match_any)(T value)
{
    return __lockstep::matching_lanes(value);
}

template <class T> __LS_DEVICE __lockstep::lane_mask (__match_all)(T value, int *all_match)
{
    return __lockstep::match_all(__lockstep::active_lanes(), value, all_match);
}

template <class Mask, class T>
__LS_DEVICE __lockstep::lane_mask (__match_any_sync)(Mask mask, T value)
{
    return __lockstep::matching_lanes(value) & __lockstep::named_lanes(mask);
}

template <class Mask, class T>
__LS_DEVICE __lockstep::lane_mask (__match_all_sync)(Mask mask, T value, int *all_match)
{
    return __lockstep::match_all(__lockstep::named_lanes(mask), value, all_match);
}

#define __LS_SHUFFLE_SYNC(name, Selector, source)                                                  \
    template <class Mask, class T>                                                                 \
    __LS_DEVICE T (name)(Mask, __LS_MAYBE_UNSET T value, Selector selector, int width = warpSize)  \
    {                                                                                              \
        return __lockstep::read_lane(value, __lockstep::source(selector, width));                  \
    }

#define __LS_REDUCE_SYNC(name, expression)                                                         \
    template <class Mask, class T> __LS_DEVICE T (name)(Mask mask, T value)                        \
    {                                                                                              \
        return __lockstep::reduce_lanes(__lockstep::named_lanes(mask), value,                      \
                                        [](T a, T b) -> T { return expression; });                 \
    }

__LS_SHUFFLE_SYNC(__shfl_sync, int, lane_at)
__LS_SHUFFLE_SYNC(__shfl_up_sync, unsigned int, lane_up)
__LS_SHUFFLE_SYNC(__shfl_down_sync, unsigned int, lane_down)
__LS_SHUFFLE_SYNC(__shfl_xor_sync, int, lane_xor)
__LS_REDUCE_SYNC(__reduce_add_sync, a + b)
__LS_REDUCE_SYNC(__reduce_min_sync, b < a ? b : a)
__LS_REDUCE_SYNC(__reduce_max_sync, a < b ? b : a)
__LS_REDUCE_SYNC(__reduce_and_sync, a & b)
__LS_REDUCE_SYNC(__reduce_or_sync, a | b)
__LS_REDUCE_SYNC(__reduce_xor_sync, a ^ b)
// clang-format on

#undef __LS_REDUCE_SYNC
#undef __LS_SHUFFLE_SYNC

#endif

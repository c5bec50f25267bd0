/* warp_sync.h: the warp functions that name their lanes with a mask.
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
    static_assert(kind_of<Mask>::integer && sizeof(Mask) * 8 >= group_lanes,
                  "the mask must be an integer with a bit for each lane of the warp");
    return announced(lane_mask(mask) & lanes_below(group_lanes));
}

template <class Mask> __LS_DEVICE lane_mask vote(Mask mask, bool predicate)
{
    const lane_mask lanes = named_lanes(mask);
    return ballot(lanes, predicate) & lanes;
}

} // namespace __lockstep

// clang-format off
template <class = void> __LS_DEVICE __lockstep::lane_mask (__activemask)()
{
    return __lockstep::active_lanes();
}

template <class = void> __LS_DEVICE void (__syncwarp)()
{
    __lockstep::warp_barrier(~__lockstep::lane_mask());
}

template <class Mask> __LS_DEVICE void (__syncwarp)(Mask mask)
{
    __lockstep::warp_barrier(__lockstep::announced(__lockstep::lane_mask(mask)));
}

template <class Mask> __LS_DEVICE __lockstep::lane_mask (__ballot_sync)(Mask mask, int predicate)
{
    return __lockstep::vote(mask, predicate);
}

template <class Mask> __LS_DEVICE int (__any_sync)(Mask mask, int predicate)
{
    return __lockstep::vote(mask, predicate) != 0;
}

template <class Mask> __LS_DEVICE int (__all_sync)(Mask mask, int predicate)
{
    return __lockstep::vote(mask, !predicate) == 0;
}

template <class T> __LS_DEVICE __lockstep::lane_mask (__match_any)(T value)
{
    return __lockstep::matching_lanes(__lockstep::whoever_is_here(), value);
}

template <class T> __LS_DEVICE __lockstep::lane_mask (__match_all)(T value, int *all_match)
{
    return __lockstep::match_all(__lockstep::active_lanes(), value, all_match);
}

template <class Mask, class T>
__LS_DEVICE __lockstep::lane_mask (__match_any_sync)(Mask mask, T value)
{
    const __lockstep::lane_mask lanes = __lockstep::named_lanes(mask);
    return __lockstep::matching_lanes(lanes, value) & lanes;
}

template <class Mask, class T>
__LS_DEVICE __lockstep::lane_mask (__match_all_sync)(Mask mask, T value, int *all_match)
{
    return __lockstep::match_all(__lockstep::named_lanes(mask), value, all_match);
}

#define __LS_SHUFFLE_SYNC(name, Selector, source)                                                  \
    template <class Mask, class T>                                                                 \
    __LS_DEVICE T (name)(Mask mask, __LS_MAYBE_UNSET T value, Selector selector,                   \
                         int width = __lockstep::group_lanes)                                      \
    {                                                                                              \
        return __lockstep::read_lane(__lockstep::announced(__lockstep::lane_mask(mask)), value,    \
                                     __lockstep::source(selector, width));                         \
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

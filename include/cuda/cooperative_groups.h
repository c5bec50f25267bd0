/* cooperative_groups.h: groups of threads, from a tile of a warp to the grid. */
#ifndef _COOPERATIVE_GROUPS_H_
#define _COOPERATIVE_GROUPS_H_

#include "cuda_runtime.h"

#if __LS_KERNEL_LANGUAGE

#include "../lockstep/device/groups.h"
#include "../lockstep/device/warp_groups.h"
#include "cooperative_groups/large_tiles.h"

namespace cooperative_groups
{

/* The members with this thread's label. The groups are ranked by their first lanes. */
template <class Label>
__LS_DEVICE coalesced_group
labeled_partition(const warp_group &parent, Label label)
{
    const unsigned int alike =
        __lockstep::matching_lanes(parent.__lanes(), label) & parent.__lanes();
    const int first = __lockstep::lowest_lane(alike);
    const unsigned int firsts = parent.__vote(first == __lockstep::lane_in_group());
    return coalesced_group(
        parent.__subset(alike, __popc(firsts & __lockstep::lanes_below(first)), __popc(firsts)));
}

template <class Group, class Function, class... Arguments>
__LS_DEVICE void
invoke_one(const Group &group, Function &&function, Arguments &&...arguments)
{
    if (group.thread_rank() == 0)
        function(static_cast<Arguments &&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
__LS_DEVICE auto
invoke_one_broadcast(const Group &group, Function &&function, Arguments &&...arguments)
{
    decltype(function(static_cast<Arguments &&>(arguments)...)) result{};
    if (group.thread_rank() == 0)
        result = function(static_cast<Arguments &&>(arguments)...);
    return group.shfl(result, 0);
}

} // namespace cooperative_groups

#endif

#endif

/* scan.h: prefix sums over a tile or a coalesced group. */
#ifndef LS_CUDA_COOPERATIVE_GROUPS_SCAN_H
#define LS_CUDA_COOPERATIVE_GROUPS_SCAN_H

#include "reduce.h"

#if __LS_KERNEL_LANGUAGE

namespace cooperative_groups
{

template <class Group, class T, class Operation = plus<T>>
__LS_DEVICE auto inclusive_scan(const Group &group, T value, Operation &&combine = Operation())
{
    decltype(combine(value, value)) total = value;
    for (unsigned int distance = 1; distance < group.size(); distance *= 2) {
        const auto earlier = group.shfl_up(total, distance);
        if (group.thread_rank() >= distance)
            total = combine(earlier, total);
    }
    return total;
}

/* The first thread gets a value that is all zero. */
template <class Group, class T, class Operation = plus<T>>
__LS_DEVICE auto exclusive_scan(const Group &group, T value, Operation &&combine = Operation())
{
    auto before = group.shfl_up(inclusive_scan(group, value, combine), 1);
    return group.thread_rank() == 0 ? decltype(before){} : before;
}

} // namespace cooperative_groups

#endif

#endif

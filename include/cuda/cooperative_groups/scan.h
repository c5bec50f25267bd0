/* scan.h: prefix sums over a tile or a coalesced group. */
#ifndef LS_CUDA_COOPERATIVE_GROUPS_SCAN_H
#define LS_CUDA_COOPERATIVE_GROUPS_SCAN_H

#include "reduce.h"

#if __LS_KERNEL_LANGUAGE

namespace cooperative_groups
{

/* What a thread has of the threads up to itself, and of those before it. The first has none. */
template <class T> struct __prefix {
    T inclusive, exclusive;
};

template <class T, class Operation>
__LS_DEVICE auto __scan(const warp_group &group, T value, Operation &combine)
{
    using Sum = decltype(combine(value, value));
    Sum total = value;
    for (unsigned int distance = 1; distance < group.size(); distance *= 2) {
        const Sum earlier = group.shfl_up(total, distance);
        if (group.thread_rank() >= distance)
            total = combine(earlier, total);
    }
    const Sum before = group.shfl_up(total, 1);
    return __prefix<Sum>{total, group.thread_rank() == 0 ? Sum{} : before};
}

template <unsigned int Size, class T, class Operation>
__LS_DEVICE auto __scan(const large_tile<Size> &tile, T value, Operation &combine)
{
    auto prefix = __scan(tile.__part(), value, combine);
    const unsigned int rank = tile.thread_rank();
    const auto earlier = tile.__fold(prefix.inclusive, 0, rank / 32, combine);
    if (rank >= 32)
        prefix = {combine(earlier, prefix.inclusive),
                  rank % 32 == 0 ? earlier : combine(earlier, prefix.exclusive)};
    return prefix;
}

template <class Group, class T, class Operation = plus<T>>
__LS_DEVICE auto inclusive_scan(const Group &group, T value, Operation &&combine = Operation())
{
    return __scan(group, value, combine).inclusive;
}

template <class Group, class T, class Operation = plus<T>>
__LS_DEVICE auto exclusive_scan(const Group &group, T value, Operation &&combine = Operation())
{
    return __scan(group, value, combine).exclusive;
}

} // namespace cooperative_groups

#endif

#endif

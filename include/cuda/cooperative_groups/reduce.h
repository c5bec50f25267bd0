/* reduce.h: reductions over a tile or a coalesced group, and the operations for them. */
#ifndef LS_CUDA_COOPERATIVE_GROUPS_REDUCE_H
#define LS_CUDA_COOPERATIVE_GROUPS_REDUCE_H

#include "../cooperative_groups.h"

#if __LS_KERNEL_LANGUAGE

namespace cooperative_groups
{

#define __LS_OPERATION(name, expression)                                                           \
    template <class T> struct name {                                                               \
        __LS_DEVICE T operator()(T a, T b) const { return expression; }                            \
    };
// clang-format off
__LS_OPERATION(plus, a + b)
__LS_OPERATION(less, b < a ? b : a)
__LS_OPERATION(greater, a < b ? b : a)
__LS_OPERATION(bit_and, a & b)
__LS_OPERATION(bit_or, a | b)
__LS_OPERATION(bit_xor, a ^ b)
// clang-format on
#undef __LS_OPERATION

template <unsigned int Size, class Parent, class T, class Operation,
          __lockstep::when<!__lockstep::spans_groups(Size)> = 0>
__LS_DEVICE auto reduce(const thread_block_tile<Size, Parent> &tile, T value, Operation &&combine)
{
    decltype(combine(value, value)) total = value;
#pragma unroll
    for (unsigned int distance = Size / 2; distance > 0; distance /= 2)
        total = combine(total, tile.shfl_xor(total, distance));
    return total;
}

template <unsigned int Size, class T, class Operation>
__LS_DEVICE auto reduce(const large_tile<Size> &tile, T value, Operation &&combine)
{
    return tile.__fold(reduce(tile.__part(), value, combine), 0, tile.parts, combine);
}

template <class T, class Operation>
__LS_DEVICE auto reduce(const coalesced_group &group, T value, Operation &&combine)
{
    const decltype(combine(value, value)) first = value;
    return __lockstep::reduce_lanes(group.__lanes(), first, combine);
}

} // namespace cooperative_groups

#endif

#endif

/* warp_groups.h: cooperative groups within a warp: tiles, which are aligned runs of lanes, and
 * coalesced groups, which are any set of them. */
#ifndef LOCKSTEP_DEVICE_WARP_GROUPS_H
#define LOCKSTEP_DEVICE_WARP_GROUPS_H

#include "groups.h"
#include "libc.h"

namespace __lockstep
{

/* MUSA and CUDA have tiles of that size too, in a header of their own. */
#ifdef __LS_LIKE_CUDA
constexpr bool spans_groups(unsigned int size) { return size > group_lanes; }
#else
constexpr bool spans_groups(unsigned int) { return false; }
#endif

} // namespace __lockstep

namespace cooperative_groups
{

/* What tiles and coalesced groups share. Bit r of a mask that it returns is for rank r. */
class warp_group : public thread_group
{
public:
    using lane_mask = __lockstep::lane_mask;

    __LS_DEVICE unsigned int meta_group_rank() const { return meta_rank_; }
    __LS_DEVICE unsigned int meta_group_size() const { return meta_size_; }
    __LS_DEVICE void sync() const { __lockstep::warp_barrier(lanes_); }

    __LS_DEVICE int any(int predicate) const { return __vote(predicate) != 0; }
    __LS_DEVICE int all(int predicate) const { return __vote(!predicate) == 0; }
    __LS_DEVICE lane_mask ballot(int predicate) const { return by_rank(__vote(predicate)); }

    template <class T> __LS_DEVICE lane_mask match_any(T value) const
    {
        return by_rank(__lockstep::matching_lanes(lanes_, value));
    }

    template <class T> __LS_DEVICE lane_mask match_all(T value, int &all_match) const
    {
        return by_rank(__lockstep::match_all(lanes_, value, &all_match));
    }

    template <class T> __LS_DEVICE T shfl(__LS_MAYBE_UNSET T value, int rank) const
    {
        return read_rank(value, (unsigned int)rank % size_);
    }

    template <class T> __LS_DEVICE T shfl_up(__LS_MAYBE_UNSET T value, unsigned int delta) const
    {
        return read_rank(value, delta <= rank_ ? rank_ - delta : rank_);
    }

    template <class T> __LS_DEVICE T shfl_down(__LS_MAYBE_UNSET T value, unsigned int delta) const
    {
        return read_rank(value, delta < size_ - rank_ ? rank_ + delta : rank_);
    }

    __LS_DEVICE lane_mask __lanes() const { return lanes_; }

    /* The lanes of the members whose predicate holds. */
    __LS_DEVICE lane_mask __vote(bool predicate) const
    {
        return __lockstep::ballot(lanes_, predicate) & lanes_;
    }

    /* The tile of `size` threads that this thread is in. A group within a warp that is no larger
     * than that is its own only tile. */
    static __LS_DEVICE warp_group __tile_of(const thread_group &parent, unsigned int size)
    {
        if (size == 0 || (size & (size - 1)) != 0 ||
            (size > __lockstep::group_lanes && parent.type_ < internal::cg_tiled_group))
            __assert_fail("the size of a tile is a power of two no larger than a warp", __FILE__,
                          __LINE__, "tiled_partition");

        const int shift = __builtin_ctz(size);
        const unsigned int rank = parent.rank_ >> shift, count = (parent.size_ + size - 1) >> shift;
        if (parent.type_ == internal::cg_tiled_group && parent.size_ <= size)
            return warp_group(parent, rank, count);
        if (parent.type_ != internal::cg_coalesced_group)
            return warp_group(size, rank, count);

        const int first = lane_of_rank(parent.lanes_, rank * size);
        const int end = rank + 1 < count ? lane_of_rank(parent.lanes_, (rank + 1) * size)
                                         : __lockstep::group_lanes;
        const lane_mask span = __lockstep::lanes_below(end) & ~__lockstep::lanes_below(first);
        return __of_lanes(parent.lanes_ & span, rank, count);
    }

    static __LS_DEVICE warp_group __tile(unsigned int size, unsigned int rank, unsigned int count)
    {
        return warp_group(size, rank, count);
    }

    /* This tile of `parent`, less the threads that it lacks if it is the last. */
    __LS_DEVICE thread_group __trimmed_to(const thread_group &parent) const
    {
        const unsigned int left = parent.size_ - (parent.rank_ - rank_);
        return thread_group(type_, left < size_ ? left : size_, rank_, lanes_);
    }

    /* The members that are in `lanes`, as group `rank` of `count`. */
    __LS_DEVICE warp_group __subset(lane_mask lanes, unsigned int rank, unsigned int count) const
    {
        return __of_lanes(lanes_ & lanes, rank, count);
    }

    static __LS_DEVICE warp_group __of_lanes(lane_mask lanes, unsigned int rank, unsigned int count)
    {
        const lane_mask below = lanes & __lockstep::lanes_below(__lockstep::lane_in_group());
        return warp_group(thread_group(internal::cg_coalesced_group, __lockstep::count_lanes(lanes),
                                       __lockstep::count_lanes(below), lanes),
                          rank, count);
    }

private:
    __LS_DEVICE warp_group(const thread_group &members, unsigned int rank, unsigned int count)
        : thread_group(members), meta_rank_(rank), meta_size_(count)
    {
    }

    __LS_DEVICE warp_group(unsigned int size, unsigned int rank, unsigned int count)
        : thread_group(internal::cg_tiled_group, size, __lane_id() & (size - 1),
                       __lockstep::lanes_below(size) << (__lockstep::lane_in_group() & -size)),
          meta_rank_(rank), meta_size_(count)
    {
    }

    static __LS_DEVICE int lane_of_rank(lane_mask lanes, unsigned int rank)
    {
        return __lockstep::group_lanes == 32 ? __lockstep::bit_of_rank((unsigned int)lanes, rank)
                                             : __lockstep::bit_of_rank(lanes, rank);
    }

    __LS_DEVICE bool is_tile() const { return type_ == internal::cg_tiled_group; }

    template <class T> __LS_DEVICE T read_rank(T value, unsigned int rank) const
    {
        const int index = is_tile() ? (int)rank : lane_of_rank(lanes_, rank);
        const int width = is_tile() ? (int)size_ : __lockstep::group_lanes;
        return __lockstep::read_lane(lanes_, value, __lockstep::lane_at(index, width));
    }

    __LS_DEVICE lane_mask by_rank(lane_mask lanes) const
    {
        if (is_tile())
            return (lanes & lanes_) >> (__lockstep::lane_in_group() & -size_);
        lane_mask ranks = 0;
        unsigned int rank = 0;
#pragma nounroll
        for (int lane = 0; lane < __lockstep::group_lanes; lane++) {
            ranks |= ((lanes & lanes_) >> lane & 1) << rank;
            rank += lanes_ >> lane & 1;
        }
        return ranks;
    }

    unsigned int meta_rank_, meta_size_;
};

class tiled_group : public warp_group
{
public:
    __LS_DEVICE explicit tiled_group(const warp_group &tile) : warp_group(tile) {}
};

class coalesced_group : public warp_group
{
public:
    __LS_DEVICE explicit coalesced_group(const warp_group &members) : warp_group(members) {}
};

/* A tile whose size is a constant. It converts to one that has forgotten its parent's type. */
template <unsigned int Size, class Parent = void> class thread_block_tile : public tiled_group
{
    static_assert(Size > 0 && Size <= __lockstep::group_lanes && (Size & (Size - 1)) == 0,
                  "the size of a tile is a power of two no larger than a warp");

public:
    __LS_DEVICE explicit thread_block_tile(const warp_group &tile) : tiled_group(tile) {}

    template <class Other>
    __LS_DEVICE thread_block_tile(const thread_block_tile<Size, Other> &tile) : tiled_group(tile)
    {
    }

    static __LS_DEVICE constexpr unsigned int size() { return Size; }
    static __LS_DEVICE constexpr unsigned int num_threads() { return Size; }
    static __LS_DEVICE unsigned int thread_rank() { return __lane_id() % Size; }

    /* These use the constant, which a tile that was passed in memory would otherwise lose. */
#define __LS_TILE_SHUFFLE(name, Selector, source)                                                  \
    template <class T> __LS_DEVICE T name(__LS_MAYBE_UNSET T value, Selector selector) const       \
    {                                                                                              \
        return __lockstep::read_lane(lanes_, value, __lockstep::source(selector, Size));           \
    }
    __LS_TILE_SHUFFLE(shfl, int, lane_at)
    __LS_TILE_SHUFFLE(shfl_up, unsigned int, lane_up)
    __LS_TILE_SHUFFLE(shfl_down, unsigned int, lane_down)
    __LS_TILE_SHUFFLE(shfl_xor, unsigned int, lane_xor)
#undef __LS_TILE_SHUFFLE
};

__LS_DEVICE coalesced_group coalesced_threads()
{
    return coalesced_group(warp_group::__of_lanes(__lockstep::active_lanes(), 0, 1));
}

template <unsigned int Size, class Parent, __lockstep::when<!__lockstep::spans_groups(Size)> = 0>
__LS_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent)
{
    return thread_block_tile<Size, Parent>(warp_group::__tile_of(parent, Size));
}

__LS_DEVICE thread_group tiled_partition(const thread_group &parent, unsigned int size)
{
    return warp_group::__tile_of(parent, size).__trimmed_to(parent);
}

__LS_DEVICE tiled_group tiled_partition(const tiled_group &parent, unsigned int size)
{
    return tiled_group(warp_group::__tile_of(parent, size));
}

__LS_DEVICE coalesced_group tiled_partition(const coalesced_group &parent, unsigned int size)
{
    return coalesced_group(warp_group::__tile_of(parent, size));
}

__LS_DEVICE thread_block_tile<1> this_thread() { return tiled_partition<1>(this_thread_block()); }

__LS_DEVICE coalesced_group binary_partition(const warp_group &parent, bool predicate)
{
    const __lockstep::lane_mask chosen = parent.__vote(predicate);
    return coalesced_group(parent.__subset(predicate ? chosen : ~chosen, predicate, 2));
}

} // namespace cooperative_groups

#endif

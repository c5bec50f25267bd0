/* large_tiles.h: tiles of more than 32 threads. Their parts, of 32 each, meet in shared memory. */
#ifndef LS_CUDA_COOPERATIVE_GROUPS_LARGE_TILES_H
#define LS_CUDA_COOPERATIVE_GROUPS_LARGE_TILES_H

namespace cooperative_groups
{

/* Programs may offer this memory. The tiles have their own. */
template <unsigned int Threads = 1024> struct block_tile_memory {
};

template <unsigned int Threads>
__LS_DEVICE thread_block this_thread_block(block_tile_memory<Threads> &)
{
    return this_thread_block();
}

template <unsigned int Size> class large_tile
{
public:
    static constexpr unsigned int parts = Size / 32;

    /* All threads of the parent make their tiles together. */
    template <class Parent> static __LS_DEVICE large_tile __within(const Parent &parent)
    {
        large_tile tile;
        tile.meta_rank_ = parent.thread_rank() / Size;
        tile.meta_size_ = (parent.size() + Size - 1) / Size;
        parent.sync();
        if (thread_rank() == 0)
            arrivals() = 0;
        parent.sync();
        return tile;
    }

    static __LS_DEVICE constexpr unsigned int size() { return Size; }
    static __LS_DEVICE constexpr unsigned int num_threads() { return Size; }
    static __LS_DEVICE unsigned int thread_rank() { return thread_block::thread_rank() % Size; }
    __LS_DEVICE unsigned int meta_group_rank() const { return meta_rank_; }
    __LS_DEVICE unsigned int meta_group_size() const { return meta_size_; }

    /* Each warp adds one, and waits for the next multiple of their number. */
    static __LS_DEVICE void sync()
    {
        constexpr unsigned int warps = (Size + warpSize - 1) / warpSize;
        __syncwarp();
        if (warps > 1 && __lane_id() == 0) {
            const unsigned int earlier = __hip_atomic_fetch_add(&arrivals(), 1, __ATOMIC_ACQ_REL,
                                                                __HIP_MEMORY_SCOPE_WORKGROUP);
            while (__hip_atomic_load(&arrivals(), __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_WORKGROUP) /
                       warps ==
                   earlier / warps)
                continue;
        }
        __syncwarp();
    }

    template <class T> static __LS_DEVICE T shfl(__LS_MAYBE_UNSET T value, int rank)
    {
        const unsigned int part = (unsigned int)rank % Size / 32;
        return __fold(__shfl_sync(~0u, value, rank), part, part + 1, [](T a, T) { return a; });
    }

    static __LS_DEVICE int any(int predicate)
    {
        return __fold(__any_sync(~0u, predicate), 0, parts, [](int a, int b) { return a | b; });
    }

    static __LS_DEVICE int all(int predicate) { return !any(!predicate); }

    static __LS_DEVICE thread_block_tile<32> __part()
    {
        return tiled_partition<32>(this_thread_block());
    }

    /* Takes `value` from the last thread of each part, and folds those from `first` up to `end`.
     * That of `first` counts even if the range is empty. */
    template <class T, class Combine>
    static __LS_DEVICE T __fold(T value, unsigned int first, unsigned int end, Combine &&combine)
    {
        __shared__ __align__(alignof(T)) unsigned char memory[1024 / 32 * sizeof(T)];
        T *const values =
            reinterpret_cast<T *>(memory) + thread_block::thread_rank() / Size * parts;
        if (thread_rank() % 32 == 31)
            values[thread_rank() / 32] = value;
        sync();
        T result = values[first];
        for (unsigned int part = first + 1; part < end; part++)
            result = combine(result, values[part]);
        sync();
        return result;
    }

private:
    static __LS_DEVICE unsigned int &arrivals()
    {
        __shared__ unsigned int counts[1024 / Size];
        return counts[thread_block::thread_rank() / Size];
    }

    unsigned int meta_rank_, meta_size_;
};

#define __LS_LARGE_TILE(Size)                                                                      \
    template <class Parent> class thread_block_tile<Size, Parent> : public large_tile<Size>        \
    {                                                                                              \
    public:                                                                                        \
        __LS_DEVICE thread_block_tile(const large_tile<Size> &tile) : large_tile<Size>(tile) {}    \
    };
__LS_LARGE_TILE(64)
__LS_LARGE_TILE(128)
__LS_LARGE_TILE(256)
__LS_LARGE_TILE(512)
__LS_LARGE_TILE(1024)
#undef __LS_LARGE_TILE

template <unsigned int Size, class Parent, __lockstep::when<__lockstep::spans_groups(Size)> = 0>
__LS_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent)
{
    return large_tile<Size>::__within(parent);
}

template <unsigned int Size, unsigned int Whole, class Parent,
          __lockstep::when<!__lockstep::spans_groups(Size) && __lockstep::spans_groups(Whole)> = 0>
__LS_DEVICE thread_block_tile<Size, thread_block_tile<Whole, Parent>>
tiled_partition(const thread_block_tile<Whole, Parent> &parent)
{
    return thread_block_tile<Size>(
        warp_group::__tile(Size, parent.thread_rank() / Size, Whole / Size));
}

} // namespace cooperative_groups

#endif

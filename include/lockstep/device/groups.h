/* groups.h: cooperative groups that span warps: the block, the grid, and the grids of one launch on
 * several devices. thread_group is their common base, and remembers which kind it stands for. */
#ifndef LOCKSTEP_DEVICE_GROUPS_H
#define LOCKSTEP_DEVICE_GROUPS_H

#include "language.h"

extern "C" {
__device__ __attribute__((const)) unsigned int __ockl_grid_is_valid();
__device__ __attribute__((convergent)) void __ockl_grid_sync();
__device__ unsigned int __ockl_multi_grid_is_valid();
__device__ unsigned int __ockl_multi_grid_num_grids();
__device__ unsigned int __ockl_multi_grid_grid_rank();
__device__ unsigned int __ockl_multi_grid_size();
__device__ unsigned int __ockl_multi_grid_thread_rank();
__device__ __attribute__((convergent)) void __ockl_multi_grid_sync();
}

namespace __lockstep
{

__LS_DEVICE unsigned int volume(dim3 extent) { return extent.x * extent.y * extent.z; }

__LS_DEVICE unsigned int rank_in(dim3 extent, dim3 index)
{
    return (index.z * extent.y + index.y) * extent.x + index.x;
}

} // namespace __lockstep

namespace cooperative_groups
{

namespace internal
{
enum group_type {
    cg_invalid,
    cg_multi_grid,
    cg_grid,
    cg_workgroup,
    cg_tiled_group,
    cg_coalesced_group
};
} // namespace internal

class thread_group
{
public:
    __LS_DEVICE unsigned int size() const { return size_; }
    __LS_DEVICE unsigned int num_threads() const { return size_; }
    __LS_DEVICE unsigned int thread_rank() const { return rank_; }
    __LS_DEVICE unsigned int cg_type() const { return type_; }

    __LS_DEVICE bool is_valid() const
    {
        return type_ == internal::cg_multi_grid ? __ockl_multi_grid_is_valid()
               : type_ == internal::cg_grid     ? __ockl_grid_is_valid()
                                                : true;
    }

    __LS_DEVICE void sync() const
    {
        if (type_ == internal::cg_multi_grid)
            __ockl_multi_grid_sync();
        else if (type_ == internal::cg_grid)
            __ockl_grid_sync();
        else if (type_ == internal::cg_workgroup)
            __syncthreads();
        else
            __lockstep::warp_barrier(lanes_);
    }

protected:
    __LS_DEVICE thread_group(internal::group_type type, unsigned int size, unsigned int rank,
                             __lockstep::lane_mask lanes = 0)
        : type_(type), size_(size), rank_(rank), lanes_(lanes)
    {
    }

    internal::group_type type_;
    unsigned int size_, rank_;
    __lockstep::lane_mask lanes_; /* of a group within a warp */

    friend class warp_group;
};

class thread_block : public thread_group
{
public:
    static __LS_DEVICE dim3 group_index() { return blockIdx; }
    static __LS_DEVICE dim3 thread_index() { return threadIdx; }
    static __LS_DEVICE dim3 group_dim() { return blockDim; }
    static __LS_DEVICE dim3 dim_threads() { return blockDim; }
    static __LS_DEVICE unsigned int size() { return __lockstep::volume(blockDim); }
    static __LS_DEVICE unsigned int num_threads() { return size(); }
    static __LS_DEVICE unsigned int thread_rank()
    {
        return __lockstep::rank_in(blockDim, threadIdx);
    }
    static __LS_DEVICE bool is_valid() { return true; }
    static __LS_DEVICE void sync() { __syncthreads(); }

private:
    __LS_DEVICE thread_block() : thread_group(internal::cg_workgroup, size(), thread_rank()) {}
    friend __device__ thread_block this_thread_block();
};

class grid_group : public thread_group
{
public:
#ifdef __LS_LIKE_CUDA
    static __LS_DEVICE dim3 group_dim() { return gridDim; }
    static __LS_DEVICE unsigned long long size()
    {
        return (unsigned long long)num_blocks() * thread_block::size();
    }
    static __LS_DEVICE unsigned long long num_threads() { return size(); }
    static __LS_DEVICE unsigned long long thread_rank()
    {
        return (unsigned long long)block_rank() * thread_block::size() +
               thread_block::thread_rank();
    }
#else
    static __LS_DEVICE dim3 group_dim() { return blockDim; }
#endif
    static __LS_DEVICE dim3 dim_blocks() { return gridDim; }
    static __LS_DEVICE dim3 block_index() { return blockIdx; }
    static __LS_DEVICE unsigned int num_blocks() { return __lockstep::volume(gridDim); }
    static __LS_DEVICE unsigned int block_rank() { return __lockstep::rank_in(gridDim, blockIdx); }
    static __LS_DEVICE void sync() { __ockl_grid_sync(); }

private:
    __LS_DEVICE grid_group()
        : thread_group(internal::cg_grid, num_blocks() * thread_block::size(),
                       block_rank() * thread_block::size() + thread_block::thread_rank())
    {
    }
    friend __device__ grid_group this_grid();
};

class multi_grid_group : public thread_group
{
public:
    static __LS_DEVICE unsigned int num_grids() { return __ockl_multi_grid_num_grids(); }
    static __LS_DEVICE unsigned int grid_rank() { return __ockl_multi_grid_grid_rank(); }
    static __LS_DEVICE void sync() { __ockl_multi_grid_sync(); }

private:
    __LS_DEVICE multi_grid_group()
        : thread_group(internal::cg_multi_grid, __ockl_multi_grid_size(),
                       __ockl_multi_grid_thread_rank())
    {
    }
    friend __device__ multi_grid_group this_multi_grid();
};

__LS_DEVICE thread_block this_thread_block() { return {}; }
__LS_DEVICE grid_group this_grid() { return {}; }
__LS_DEVICE multi_grid_group this_multi_grid() { return {}; }

template <class Group> __LS_DEVICE unsigned int group_size(const Group &g) { return g.size(); }
template <class Group> __LS_DEVICE bool is_valid(const Group &g) { return g.is_valid(); }
template <class Group> __LS_DEVICE void sync(const Group &g) { g.sync(); }

template <class Group> __LS_DEVICE unsigned int thread_rank(const Group &g)
{
    return g.thread_rank();
}

} // namespace cooperative_groups

#endif

/* target_amdgpu.h: the operations of target.h, from AMD's builtins and the device library. */
#ifndef LOCKSTEP_DEVICE_TARGET_AMDGPU_H
#define LOCKSTEP_DEVICE_TARGET_AMDGPU_H

extern "C" {
__device__ __attribute__((const)) __SIZE_TYPE__ __ockl_get_local_size(unsigned int axis);
__device__ __attribute__((const)) __SIZE_TYPE__ __ockl_get_num_groups(unsigned int axis);
__device__ __attribute__((const)) unsigned int __ockl_lane_u32();
__device__ __attribute__((convergent)) int __ockl_wgred_add_i32(int value);
__device__ __attribute__((convergent)) int __ockl_wgred_and_i32(int value);
__device__ __attribute__((convergent)) int __ockl_wgred_or_i32(int value);
__device__ __attribute__((convergent)) unsigned int __lockstep_group_ballot(bool predicate);
__device__ __attribute__((convergent)) void __lockstep_name_lanes(unsigned long long members,
                                                                  unsigned int group_lanes);
}

#define __LS_threadIdx(axis, number) __builtin_amdgcn_workitem_id_##axis()
#define __LS_blockIdx(axis, number) __builtin_amdgcn_workgroup_id_##axis()
#define __LS_blockDim(axis, number) __ockl_get_local_size(number)
#define __LS_gridDim(axis, number) __ockl_get_num_groups(number)

#define __LS_ATOMIC_WRAP(step, address, limit, scope)                                              \
    __builtin_amdgcn_atomic_##step##32(address, limit, __ATOMIC_RELAXED, scope)

/* To LLVM the bare barrier touches no memory; the fences keep accesses on their side of it. */
__LS_DEVICE void __syncthreads()
{
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

__LS_DEVICE int __syncthreads_count(int predicate) { return __ockl_wgred_add_i32(predicate != 0); }
__LS_DEVICE int __syncthreads_and(int predicate) { return __ockl_wgred_and_i32(predicate != 0); }
__LS_DEVICE int __syncthreads_or(int predicate) { return __ockl_wgred_or_i32(predicate != 0); }

__LS_DEVICE void __threadfence_block() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
__LS_DEVICE void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
__LS_DEVICE void __threadfence_system() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, ""); }

namespace __lockstep
{

__LS_DEVICE int lane() { return (int)__ockl_lane_u32(); }

/* Tells the checker of a mask that the program has given. */
__LS_DEVICE lane_mask announced(lane_mask members)
{
    __lockstep_name_lanes(members, group_lanes);
    return members;
}

__LS_DEVICE lane_mask ballot(lane_mask, bool predicate)
{
    if (warpSize > group_lanes)
        return __lockstep_group_ballot(predicate);
    return (lane_mask)__builtin_amdgcn_ballot_w64(predicate);
}

__LS_DEVICE lane_mask active_lanes() { return ballot(0, true); }

__LS_DEVICE int read_word(lane_mask, int word, int source)
{
    return __builtin_amdgcn_ds_bpermute((int)((unsigned)source << 2), word);
}

/* Every lane of the group names the same `index` within it. */
__LS_DEVICE int broadcast_word(lane_mask members, int word, int index)
{
    if (warpSize > group_lanes)
        return read_word(members, word, (lane() & -group_lanes) + index);
    return __builtin_amdgcn_readlane(word, index);
}

__LS_DEVICE void warp_barrier(lane_mask)
{
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

} // namespace __lockstep

#endif

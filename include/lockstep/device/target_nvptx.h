/* target_nvptx.h: the operations of target.h, as instructions of PTX. */
#ifndef LOCKSTEP_DEVICE_TARGET_NVPTX_H
#define LOCKSTEP_DEVICE_TARGET_NVPTX_H

#define __LS_threadIdx(axis, number) __nvvm_read_ptx_sreg_tid_##axis()
#define __LS_blockIdx(axis, number) __nvvm_read_ptx_sreg_ctaid_##axis()
#define __LS_blockDim(axis, number) __nvvm_read_ptx_sreg_ntid_##axis()
#define __LS_gridDim(axis, number) __nvvm_read_ptx_sreg_nctaid_##axis()

#define __LS_ATOMIC_WRAP(step, address, limit, scope) __nvvm_atom_##step##_gen_ui(address, limit)

/* __syncthreads itself is a builtin. */
__LS_DEVICE int __syncthreads_count(int predicate) { return __nvvm_bar0_popc(predicate); }
__LS_DEVICE int __syncthreads_and(int predicate) { return __nvvm_bar0_and(predicate); }
__LS_DEVICE int __syncthreads_or(int predicate) { return __nvvm_bar0_or(predicate); }

__LS_DEVICE void __threadfence_block() { __nvvm_membar_cta(); }
__LS_DEVICE void __threadfence() { __nvvm_membar_gl(); }
__LS_DEVICE void __threadfence_system() { __nvvm_membar_sys(); }

namespace __lockstep
{

__LS_DEVICE int lane() { return __nvvm_read_ptx_sreg_laneid(); }
__LS_DEVICE lane_mask active_lanes() { return __nvvm_activemask(); }
__LS_DEVICE void warp_barrier(lane_mask members) { __nvvm_bar_warp_sync(members); }

/* PTX's instructions carry their masks to the checker themselves. */
__LS_DEVICE lane_mask announced(lane_mask members) { return members; }

__LS_DEVICE lane_mask ballot(lane_mask members, bool predicate)
{
    return __nvvm_vote_ballot_sync(members, predicate);
}

__LS_DEVICE int read_word(lane_mask members, int word, int source)
{
    return __nvvm_shfl_sync_idx_i32(members, word, source, group_lanes - 1);
}

__LS_DEVICE int broadcast_word(lane_mask members, int word, int index)
{
    return read_word(members, word, index);
}

} // namespace __lockstep

#endif

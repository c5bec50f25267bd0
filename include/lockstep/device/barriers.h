/* barriers.h: block barriers and memory fences. */
#ifndef LOCKSTEP_DEVICE_BARRIERS_H
#define LOCKSTEP_DEVICE_BARRIERS_H

#include "attributes.h"

extern "C" {
__device__ __attribute__((convergent)) int __ockl_wgred_add_i32(int value);
__device__ __attribute__((convergent)) int __ockl_wgred_and_i32(int value);
__device__ __attribute__((convergent)) int __ockl_wgred_or_i32(int value);
}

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

#endif

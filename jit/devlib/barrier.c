/* barrier.c: barriers, reductions over a block, and the instructions that wait or only advise. */
#include "jit/devlib/devlib.h"

void AMDGCN(wave_barrier)(void) { ls_warp_barrier(); }
void AMDGCN(s_barrier)(void) { ls_barrier(); }
void AMDGCN(s_sleep)(UNUSED int32_t cycles) { ls_yield(); }

/* Accesses complete in order here, and there is no instruction scheduler to advise. */
void AMDGCN(s_waitcnt)(UNUSED int32_t counters) {}
void AMDGCN(s_nop)(UNUSED int16_t count) {}
void AMDGCN(s_setprio)(UNUSED int16_t priority) {}
void AMDGCN(sched_barrier)(UNUSED int32_t mask) {}
void AMDGCN(sched_group_barrier)(UNUSED int32_t mask, UNUSED int32_t size, UNUSED int32_t group) {}
void AMDGCN(iglp_opt)(UNUSED int32_t strategy) {}
void AMDGCN(s_dcache_inv)(void) {}
void AMDGCN(buffer_wbinvl1)(void) {}
void AMDGCN(buffer_wbinvl1_vol)(void) {}

static SHARED int32_t block_total __attribute__((loader_uninitialized));

/* Every thread clears the total, since any one of them may have returned already. The last
 * barrier keeps the next reduction from clearing it too soon. */
#define BLOCK_REDUCTION(operation, identity)                                                       \
    int32_t __ockl_wgred_##operation##_i32(int32_t value)                                          \
    {                                                                                              \
        __scoped_atomic_store_n(&block_total, identity, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);  \
        ls_barrier();                                                                              \
        if (value != (identity))                                                                   \
            __scoped_atomic_fetch_##operation(&block_total, value, __ATOMIC_RELAXED,               \
                                              __MEMORY_SCOPE_WRKGRP);                              \
        ls_barrier();                                                                              \
        int32_t total = block_total;                                                               \
        ls_barrier();                                                                              \
        return total;                                                                              \
    }

BLOCK_REDUCTION(add, 0)
BLOCK_REDUCTION(and, -1)
BLOCK_REDUCTION(or, 0)

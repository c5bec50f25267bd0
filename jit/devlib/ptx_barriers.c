/* ptx_barriers.c: barriers that count their threads: the host's named ones, and those in memory. */
#include "jit/devlib/ptx.h"

/* One lane speaks for the warp, which counts as whole. Unless the barrier is aligned, the lanes may
 * come from different branches, and first meet as in ptx_warp.c. A count of 0 means the block. */
uint32_t PTX(named_barrier)(uint32_t number, uint32_t threads, bool vote, bool waits,
                            bool is_aligned)
{
    uint32_t members = is_aligned ? (uint32_t)ls_ballot(true) : ~0u;
    ls_name_lanes(members);
    uint32_t speaker = __builtin_ctzg((uint32_t)ls_ballot(true), 0);
    ls_name_lanes(members);
    uint32_t votes = __builtin_popcount((uint32_t)ls_ballot(vote)), total = 0;
    if (threads == 0)
        threads = ls_block_dim(0) * ls_block_dim(1) * ls_block_dim(2);
    ls_warp_barrier();
    if (ls_lane_id() == speaker)
        total = ls_service(LS_SERVICE_NAMED_BARRIER, number, threads, votes, waits);
    ls_warp_barrier();
    ls_name_lanes(members);
    return ls_shuffle(total, speaker);
}

/* An mbarrier is one word: the arrivals still pending in its low bits, above them how many each
 * phase expects, and the phase's parity at the top. What an arrival returns is the word before it.
 */
enum { COUNT_BITS = 20, COUNT_MASK = (1 << COUNT_BITS) - 1, PARITY_BIT = 63 };

void PTX(mbarrier_init)(uint64_t *barrier, uint64_t count)
{
    count &= COUNT_MASK;
    __atomic_store_n(barrier, count << COUNT_BITS | count, __ATOMIC_RELAXED);
}

uint32_t PTX(mbarrier_pending)(uint64_t state) { return state & COUNT_MASK; }

uint64_t PTX(mbarrier_arrive)(uint64_t *barrier, uint64_t count, bool drops)
{
    uint64_t old = __atomic_load_n(barrier, __ATOMIC_RELAXED), next;
    do {
        next = old - count - (drops ? count << COUNT_BITS : 0);
        if (PTX(mbarrier_pending)(next) == 0)
            next = (next ^ (uint64_t)1 << PARITY_BIT) | (next >> COUNT_BITS & COUNT_MASK);
    } while (!__atomic_compare_exchange_n(barrier, &old, next, false, __ATOMIC_ACQ_REL,
                                          __ATOMIC_RELAXED));
    return old;
}

bool PTX(mbarrier_has_passed)(const uint64_t *barrier, uint32_t parity)
{
    return __atomic_load_n(barrier, __ATOMIC_ACQUIRE) >> PARITY_BIT != parity % 2;
}

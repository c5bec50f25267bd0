/* meetings.h: barriers and masks that do not match the lanes, and waits that never end. */
#pragma once

#include "support.h"

KERNEL(meetings, barrier_under_a_branch, 1, THREADS)
{
    if (TID < (bug ? 100 : 128))
        __syncthreads(); // FINDS barrier-divergence
    data[TID] = 1;
}

KERNEL(meetings, early_return, 1, THREADS)
{
    if (TID >= (bug ? 130 : 128))
        return;
    data[TID] = __syncthreads_count(TID % 2); // FINDS barrier-divergence
}

KERNEL(meetings, loop_with_uneven_trips, 1, 64)
{
    for (int i = TID; i < (bug ? 100 : 128); i += 64) {
        data[i] = i;
        __syncthreads(); // FINDS barrier-divergence
    }
}

KERNEL(meetings, block_ends_within_a_warp, 1, 40)
{
    __syncthreads();
    data[TID] = __shfl_sync(ALL_LANES, TID, 0);
}

KERNEL(meetings, mask_names_idle_lanes, 1, 32)
{
    int value = TID;
    if (TID < 20)
        value =
            __shfl_down_sync(bug ? ALL_LANES : Mask(0xfffff), TID, 1); // FINDS barrier-divergence
    data[TID] = value;
}

KERNEL(meetings, mask_leaves_out_the_caller, 1, 32)
{
    data[TID] =
        __any_sync(bug ? Mask(0xffff) : Mask(0xffffffff), TID == 3); // FINDS barrier-divergence
}

KERNEL(meetings, each_half_names_itself, 1, 32)
{
    const Mask half = Mask(0xffff) << (TID & 16);
    data[TID] = __shfl_xor_sync(half, TID, 1) + int(__ballot_sync(half, 1) != 0);
}

KERNEL(meetings, mask_from_a_ballot, 1, THREADS)
{
    const Mask taking_part = __ballot_sync(ALL_LANES, TID % 3 == 0);
    if (TID % 3 == 0)
        data[TID] = __all_sync(taking_part, TID >= 0);
}

#ifdef FOR_CUDA
KERNEL(meetings, mask_may_name_lanes_that_have_returned, 1, 32)
{
    if (TID >= 20)
        return;
    data[TID] = __shfl_sync(ALL_LANES, TID, 0);
}
#else
KERNEL(meetings, lock_among_the_lanes_of_a_warp, 1, 32)
{
    if (!bug && TID > 0)
        return;
    while (atomicCAS(data, 0, 1) != 0) // FINDS deadlock in hip musa
        continue;
    __threadfence();
    data[1]++;
    __threadfence();
    atomicExch(data, 0);
}
#endif

KERNEL(meetings, flag_is_set_after_the_barrier, 1, THREADS)
{
    volatile int *flag = data;
    if (!bug && TID == 0)
        *flag = 1;
    if (TID >= 128)
        while (!*flag) // FINDS deadlock
            continue;
    __syncthreads(); // FINDS deadlock
    *flag = 1;
}

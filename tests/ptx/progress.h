// progress.h: lanes of one warp that wait for one another.
#pragma once

#include "tests/ptx/support.h"

__global__ void
count_under_lock(int *words, int rounds)
{
    for (int i = 0; i < rounds; i++) {
        while (atomicCAS(&words[0], 0, 1) != 0)
            continue;
        __threadfence();
        *(volatile int *)&words[1] = *(volatile int *)&words[1] + 1;
        __threadfence();
        atomicExch(&words[0], 0);
    }
}

Test(progress, a_spin_lock_among_lanes_finishes)
{
    cr_assert_eq(run(count_under_lock, 3, 80, 2, 5)[1], 3 * 80 * 5);
}

__global__ void
lock_in_shared_memory(int *out)
{
    __shared__ int locks[3], totals[3];
    if (threadIdx.x < 3)
        locks[threadIdx.x] = totals[threadIdx.x] = 0;
    __syncthreads();
    int which = threadIdx.x % 3;
    while (atomicExch(&locks[which], 1))
        continue;
    atomicAdd(&totals[which], threadIdx.x);
    atomicExch(&locks[which], 0);
    __syncthreads();
    out[threadIdx.x] = totals[which];
}

Test(progress, a_barrier_waits_for_lanes_that_spin)
{
    expect_each(lock_in_shared_memory, 96, [](int i) { return 32 * (i % 3) + 3 * 496; });
}

// Each lane waits for the one after it.
__global__ void
pass_the_baton(int *out)
{
    volatile int *words = out;
    int next = 1;
    while (threadIdx.x + 1 < blockDim.x && (next = words[threadIdx.x + 1]) == 0)
        continue;
    words[threadIdx.x] = next + 1;
}

Test(progress, lanes_wait_in_a_chain)
{
    expect_each(pass_the_baton, 70, [](int i) { return 71 - i; });
}

__global__ void
signal_across_branches(int *out)
{
    __shared__ volatile int flags[2];
    if (threadIdx.x < 2)
        flags[threadIdx.x] = 0;
    __syncthreads();
    if (threadIdx.x % 2) {
        while (!flags[0])
            continue;
        flags[1] = flags[0] + 1;
        out[threadIdx.x] = 1;
    } else {
        flags[0] = 5;
        while (!flags[1])
            continue;
        out[threadIdx.x] = flags[1];
    }
}

Test(progress, two_branches_wait_for_each_other)
{
    expect_each(signal_across_branches, 32, [](int i) { return i % 2 ? 1 : 6; });
}

__global__ void
exchange_across_branches(int *out)
{
    int i = threadIdx.x, value;
    if (i % 2) {
        value = __shfl_xor_sync(ALL_LANES, 10 * i, 1);
        value += __popc(__ballot_sync(ALL_LANES, i % 32 < 8));
    } else {
        value = -__shfl_xor_sync(ALL_LANES, 1000 + i, 1);
        value -= __popc(__ballot_sync(ALL_LANES, true));
    }
    out[i] = value;
}

Test(progress, exchanges_meet_from_different_branches)
{
    expect_each(exchange_across_branches, 64,
                [](int i) { return i % 2 ? 1000 + i - 1 + 20 : -10 * (i + 1) - 20; });
}

__global__ void
reduce_across_branches(int *out)
{
    int i = threadIdx.x;
    unsigned half = i < 16 ? 0xffff : 0xffff0000;
    if (i % 3)
        out[i] = __reduce_add_sync(half, i) + __popc(__match_any_sync(half, i / 4));
    else
        out[i] = -__reduce_add_sync(half, i) - __popc(__match_any_sync(half, i / 4));
}

Test(progress, each_mask_meets_by_itself)
{
    expect_each(reduce_across_branches, 32,
                [](int i) { return (i % 3 ? 1 : -1) * ((i < 16 ? 120 : 376) + 4); });
}

__global__ void
synchronize_across_branches(int *out)
{
    __shared__ int words[32];
    int i = threadIdx.x;
    if (i < 16) {
        __syncwarp();
        out[i] = words[i + 16];
        words[i] = 2 * out[i];
        __syncwarp();
    } else {
        words[i] = i;
        __syncwarp();
        __syncwarp();
        out[i] = words[i - 16];
    }
}

Test(progress, a_warp_barrier_orders_two_branches)
{
    expect_each(synchronize_across_branches, 32, [](int i) { return i < 16 ? i + 16 : 2 * i; });
}

__global__ void
meet_in_different_iterations(int *out)
{
    int i = threadIdx.x, value = 0;
#pragma unroll 1
    for (int round = 0; round < 4; round++)
        if (round == i % 4)
            value = __shfl_sync(ALL_LANES, 100 * round + i, (i + 1) % 32);
    out[i] = value;
}

Test(progress, an_exchange_meets_itself_from_other_iterations)
{
    expect_each(meet_in_different_iterations, 32,
                [](int i) { return 100 * ((i + 1) % 4) + (i + 1) % 32; });
}

__global__ void
leave_before_exchange(int *out)
{
    int i = threadIdx.x;
    if (i >= 20)
        return;
    if (i % 2)
        out[i] = __ballot_sync(ALL_LANES, true);
    else
        out[i] = ~__ballot_sync(ALL_LANES, i < 8);
}

Test(progress, lanes_that_have_returned_are_not_waited_for)
{
    expect_each(leave_before_exchange, 32, [](int i) {
        return i >= 20 ? 0 : i % 2 ? 0xaaaff : ~0xaaaff;
    });
}

__global__ void
block_barrier_in_branches(int *out)
{
    __shared__ int words[96];
    int i = threadIdx.x;
    if (i % 2) {
        words[i] = i;
        asm volatile("barrier.sync 0; // odd" ::: "memory");
        out[i] = words[95 - i];
    } else {
        words[i] = -i;
        asm volatile("barrier.sync 0; // even" ::: "memory");
        out[i] = 2 * words[95 - i];
    }
}

Test(progress, a_block_barrier_is_reached_by_two_ways)
{
    expect_each(block_barrier_in_branches, 96, [](int i) { return i % 2 ? i - 95 : 190 - 2 * i; });
}

__global__ void
named_barrier_in_branches(int *out)
{
    int i = threadIdx.x, count;
    if (i % 2) {
        asm volatile("{ .reg .pred p; setp.gt.u32 p, %1, 0; barrier.red.popc.u32 %0, 1, 64, p; }"
                     : "=r"(count)
                     : "r"(i));
        out[i] = count;
    } else {
        asm volatile("{ .reg .pred p; setp.lt.u32 p, %1, 10; barrier.red.popc.u32 %0, 1, 64, p; }"
                     : "=r"(count)
                     : "r"(i));
        out[i] = -count;
    }
}

Test(progress, a_named_barrier_counts_a_warp_once_that_comes_by_two_ways)
{
    expect_each(named_barrier_in_branches, 64, [](int i) { return i % 2 ? 37 : -37; });
}

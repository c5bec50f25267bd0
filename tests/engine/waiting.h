// waiting.h: threads that wait for one another without a barrier must all finish.
#pragma once

#include "tests/engine/support.h"

__global__ void
pass_down_warps(int *order)
{
    __shared__ volatile int turn;
    int warps = blockDim.x / warpSize, warp = threadIdx.x / warpSize;
    turn = warps - 1;
    __syncthreads();
    while (turn != warp)
        continue;
    if (threadIdx.x % warpSize == 0) {
        order[warp] = order[warps]++;
        turn = warp - 1;
    }
}

Test(waiting, a_warp_may_wait_for_a_later_one, .timeout = 60)
{
    int warps = 256 / warp_size();
    Array<int> order(warps + 1);
    pass_down_warps<<<1, 256>>>(order);
    SYNCHRONIZE();
    for (int warp = 0; warp < warps; warp++)
        cr_assert_eq(order[warp], warps - 1 - warp);
}

__global__ void
meet_all_blocks(unsigned *arrived, unsigned *seen)
{
    if (threadIdx.x == 0) {
        atomicAdd(arrived, 1);
        while (atomicAdd(arrived, 0) < gridDim.x)
            continue;
    }
    __syncthreads();
    seen[blockIdx.x * blockDim.x + threadIdx.x] = atomicAdd(arrived, 0);
}

Test(waiting, a_block_may_wait_for_later_ones, .timeout = 60)
{
    Array<unsigned> arrived(1), seen(40 * 64);
    meet_all_blocks<<<40, 64>>>(arrived, seen);
    SYNCHRONIZE();
    for (int i = 0; i < 40 * 64; i++)
        cr_assert_eq(seen[i], 40);
}

// Each thread has several cells, and goes on to its next only when that one has been filled.
__global__ void
count_down_cells(volatile int *cells, int count)
{
    int threads = gridDim.x * blockDim.x;
    for (int i = count - threads + blockIdx.x * blockDim.x + threadIdx.x; i > 0;) {
        if (int value = cells[i]) {
            cells[i - 1] = value + 1;
            i -= threads;
        }
        __syncthreads();
    }
}

Test(waiting, the_polled_address_may_change_once_a_poll_succeeds, .timeout = 60)
{
    Array<int> cells(384);
    cells[383] = 1;
    count_down_cells<<<6, 32>>>(cells, 384);
    SYNCHRONIZE();
    cr_expect_eq(cells[0], 384);
}

// The form that works among the lanes of one warp: the lock is released inside the loop.
__global__ void
count_under_lock(int *lock, volatile int *count)
{
    for (bool done = false; !done;)
        if (atomicCAS(lock, 0, 1) == 0) {
            __threadfence();
            *count = *count + 1;
            __threadfence();
            atomicExch(lock, 0);
            done = true;
        }
}

Test(waiting, lanes_take_a_lock_in_turn, .timeout = 60)
{
    Array<int> lock(1), count(1);
    count_under_lock<<<6, 100>>>(lock, count);
    SYNCHRONIZE();
    cr_expect_eq(count[0], 600);
}

__global__ void
reduce_in_step(int *out)
{
    __shared__ volatile int values[64];
    int t = threadIdx.x;
    values[t] = t;
    values[t + 32] = t + 32;
    for (int distance = 32; distance > 0; distance /= 2)
        values[t] = values[t] + values[t + distance];
    if (t == 0)
        *out = values[0];
}

Test(waiting, volatile_shared_memory_keeps_a_warp_in_step)
{
    Array<int> out(1);
    reduce_in_step<<<1, 32>>>(out);
    SYNCHRONIZE();
    cr_expect_eq(out[0], 63 * 32);
}

__global__ void
poll_plainly(int *out)
{
    __shared__ int flag;
    flag = 0;
    __syncthreads();
    if (threadIdx.x == blockDim.x - 1)
        flag = 7;
    while (threadIdx.x == 0 && !flag)
        __threadfence_block();
    if (threadIdx.x == 0)
        *out = flag;
}

Test(waiting, a_fence_makes_a_plain_load_poll, .timeout = 60)
{
    Array<int> out(1);
    poll_plainly<<<1, 256>>>(out);
    SYNCHRONIZE();
    cr_expect_eq(out[0], 7);
}

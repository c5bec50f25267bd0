// barriers.h: named barriers, those in memory, and those of a grid.
#pragma once

#include "tests/ptx/support.h"

#include <cooperative_groups.h>

// Warp 0 produces and warp 1 consumes, while warp 2 takes no part.
__global__ void
produce_and_consume(int *out)
{
    __shared__ int words[32];
    int warp = threadIdx.x / 32, lane = threadIdx.x % 32, sum = 0;
    for (int round = 1; round <= 10 && warp < 2; round++) {
        if (warp == 0) {
            words[lane] = round * lane;
            asm volatile("bar.arrive 1, 64; bar.sync 2, 64;" ::: "memory");
        } else {
            asm volatile("bar.sync 1, 64;" ::: "memory");
            sum += words[31 - lane];
            asm volatile("bar.arrive 2, 64;" ::: "memory");
        }
    }
    __syncthreads();
    out[threadIdx.x] = sum;
}

Test(barriers, named_ones_hold_only_their_own_warps)
{
    expect_each(produce_and_consume, 96, [](int i) { return i / 32 == 1 ? 55 * (63 - i) : 0; });
}

// A GPU would hang.
#ifdef __clang__
__global__ void
wait_for_too_many()
{
    asm volatile("bar.sync 1, 96;");
}

Test(barriers, that_can_never_open_stop_the_kernel)
{
    wait_for_too_many<<<1, 64>>>();
    cr_assert_eq(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
}
#endif

__global__ void
count_in_halves(int *out)
{
    int count;
    asm volatile("{ .reg .pred p; setp.lt.u32 p, %2, 70; bar.red.popc.u32 %0, %1, 64, p; }"
                 : "=r"(count)
                 : "r"(1 + threadIdx.x / 64), "r"(threadIdx.x));
    out[threadIdx.x] = count + 100 * __syncthreads_count(threadIdx.x % 4 == 0) +
                       10000 * __syncthreads_and(threadIdx.x < 127) +
                       20000 * __syncthreads_or(threadIdx.x == 99);
}

Test(barriers, reduce_over_their_own_threads)
{
    expect_each(count_in_halves, 128, [](int i) { return (i < 64 ? 64 : 6) + 3200 + 20000; });
}

__global__ void
rotate_with_mbarrier(int *out)
{
    __shared__ unsigned long long barrier;
    __shared__ int words[2][80];
    unsigned address = (unsigned)__cvta_generic_to_shared(&barrier), i = threadIdx.x;
    if (i == 0)
        asm volatile("mbarrier.init.shared.b64 [%0], 80;" ::"r"(address) : "memory");
    __syncthreads();
    int value = (int)i;
    for (int round = 0; round < 5; round++) {
        words[round % 2][i] = value;
        asm volatile(
            "{ .reg .b64 state; .reg .pred done;\n"
            "mbarrier.arrive.shared.b64 state, [%0];\n"
            "again: mbarrier.test_wait.shared.b64 done, [%0], state; @!done bra again; }" ::"r"(
                address)
            : "memory");
        value = words[round % 2][(i + 7) % 80];
    }
    out[i] = value;
}

Test(barriers, in_memory_go_through_their_phases)
{
    expect_each(rotate_with_mbarrier, 80, [](int i) { return (i + 35) % 80; });
}

__global__ void
rotate_over_grid(int *words)
{
    cooperative_groups::grid_group grid = cooperative_groups::this_grid();
    int i = (int)grid.thread_rank(), value = i;
    for (int round = 0; round < 3; round++) {
        words[i] = value;
        grid.sync();
        value = words[(i + 50) % 128];
        grid.sync();
    }
    words[i] = value;
}

Test(barriers, of_a_grid_hold_every_block)
{
    int *words = nullptr;
    void *arguments[] = {(void *)&words};
    cr_assert_eq(cudaMallocManaged(&words, 128 * sizeof(int)), cudaSuccess);
    cr_assert_eq(cudaLaunchCooperativeKernel((void *)rotate_over_grid, 2, 64, arguments),
                 cudaSuccess);
    cr_assert_eq(cudaDeviceSynchronize(), cudaSuccess);
    for (int i = 0; i < 128; i++)
        cr_assert_eq(words[i], (i + 150) % 128);
    cr_assert_eq(cudaFree(words), cudaSuccess);
}

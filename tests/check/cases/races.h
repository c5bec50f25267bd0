/* races.h: races within a kernel, and the ways in which correct kernels avoid them. */
#pragma once

#include "support.h"

KERNEL(races, reversal_without_a_barrier, 1, THREADS)
{
    __shared__ int tile[THREADS];
    tile[TID] = TID; // FINDS shared-race
    if (!bug)
        __syncthreads();
    data[TID] = tile[THREADS - 1 - TID];
}

KERNEL(races, tile_overwritten_while_it_is_read, 1, THREADS)
{
    __shared__ int tile[THREADS];
    int sum = 0;
    for (int round = 0; round < 3; round++) {
        tile[TID] = round + TID; // FINDS shared-race
        __syncthreads();
        sum += tile[(TID + 128) % THREADS];
        if (!bug)
            __syncthreads();
    }
    data[TID] = sum;
}

KERNEL(races, neighbours_in_one_warp, 1, 32)
{
    dynamic_words[TID] = TID; // FINDS shared-race
    if (!bug)
        __syncwarp();
    data[TID] = dynamic_words[TID ^ 1];
}

KERNEL(races, warp_sync_does_not_reach_other_warps, 1, THREADS)
{
    dynamic_words[TID] = TID; // FINDS shared-race
    __syncwarp();
    data[TID] = dynamic_words[bug ? TID ^ 128 : TID ^ 3];
}

KERNEL(races, half_a_warp_meets, 1, 32)
{
    dynamic_words[TID] = TID; // FINDS shared-race
    if (TID < 16) {
        __syncwarp(Mask(0xffff));
        data[TID] = dynamic_words[bug ? TID + 16 : 15 - TID];
    }
}

KERNEL(races, one_lane_changes_what_all_have_read, 1, 32)
{
    __shared__ int value;
    if (TID == 0)
        value = 1;
    __syncthreads();
    data[TID] = value; // FINDS shared-race
    if (!bug)
        __syncthreads();
    if (TID == 0)
        value = 2;
    __syncthreads();
    unset[TID] = value;
}

KERNEL(races, cleared_while_others_count, 1, THREADS)
{
    __shared__ int count;
    if (TID == 0)
        count = 0; // FINDS shared-race
    if (!bug)
        __syncthreads();
    atomicAdd(&count, 1);
    __syncthreads();
    data[TID] = count;
}

KERNEL(races, total_cleared_by_the_first_block, 4, 64)
{
    if (bug && GID == 0)
        data[0] = 0; // FINDS global-race
    __syncthreads();
    atomicAdd(data, 1);
}

KERNEL(races, bytes_of_one_word, 2, THREADS)
{
    char *bytes = reinterpret_cast<char *>(data);
    bytes[bug ? GID / 2 : GID] = char(GID); // FINDS global-race
    __syncthreads();
    reinterpret_cast<short *>(unset)[GID] = bytes[GID ^ 1];
}

KERNEL(races, histogram_without_atomics, 4, THREADS)
{
    if (bug)
        data[TID % 7]++; // FINDS global-race
    else
        atomicAdd(&data[TID % 7], 1);
}

KERNEL(races, stencil_in_place, 4, THREADS)
{
    (bug ? data : unset)[GID + 1] = data[GID] + data[GID + 2] + 1; // FINDS global-race
}

KERNEL(races, barrier_does_not_reach_other_blocks, 2, THREADS)
{
    data[GID] = GID; // FINDS global-race
    __syncthreads();
    unset[GID] = data[bug ? GID ^ THREADS : GID ^ 1];
}

KERNEL(races, all_store_the_same_flag, 40, THREADS)
{
    data[0] = bug ? TID : 1; // FINDS global-race
}

KERNEL(races, total_read_before_all_have_added, 4, 32)
{
    atomicAdd(data, 1);
    if (bug)
        unset[GID] = data[0]; // FINDS global-race
}

KERNEL(races, atomic_of_too_narrow_a_scope, 2, 32)
{
    atomicAdd_block(&data[bug ? 0 : blockIdx.x], 1); // FINDS global-race in hip musa
}

KERNEL(races, last_block_sums_up, 64, THREADS)
{
    __shared__ bool is_last;
    if (TID == 0) {
        unset[blockIdx.x] = int(blockIdx.x); // FINDS global-race
        if (!bug)
            __threadfence();
        is_last = atomicAdd(data, 1) == int(gridDim.x) - 1;
    }
    __syncthreads();
    if (is_last && TID < int(gridDim.x))
        data[1 + TID] = unset[TID];
}

KERNEL(races, whole_block_fences_and_one_thread_signals, 4, THREADS)
{
    __shared__ bool is_last;
    unset[GID] = GID; // FINDS global-race
    if (bug)
        __threadfence_block();
    else
        __threadfence();
    __syncthreads();
    if (TID == 0)
        is_last = atomicAdd(data, 1) == int(gridDim.x) - 1;
    __syncthreads();
    if (is_last)
        data[1 + TID] = unset[TID] + unset[TID + THREADS];
}

KERNEL(races, message_behind_a_volatile_flag, 2, 1)
{
    volatile int *flag = data;
    if (blockIdx.x == 1) {
        if (bug)
            __threadfence();
        data[1] = 42; // FINDS global-race
        if (!bug)
            __threadfence();
        *flag = 1;
    } else {
        while (!*flag)
            continue;
        unset[0] = data[1];
    }
}

KERNEL(races, chain_of_flags, 24, 32)
{
    const int block = int(blockIdx.x);
    if (TID == 0 && block > 0)
        while (!atomicAdd(&data[block - 1], 0))
            continue;
    __syncthreads();
    unset[GID] = block ? unset[TID] + unset[GID - 32] : 1;
    __syncthreads();
    if (TID == 0) {
        __threadfence();
        atomicExch(&data[block], 1);
    }
}

KERNEL(races, two_locks_for_one_counter, 4, 64)
{
    int *lock = &data[bug ? blockIdx.x % 2 : 0];
    for (bool done = false; !done;)
        if (atomicCAS(lock, 0, 1) == 0) {
            __threadfence();
            data[2] += 1; // FINDS global-race
            __threadfence();
            atomicExch(lock, 0);
            done = true;
        }
}

KERNEL(races, read_and_reduced_before_it_is_overwritten, 1, 32)
{
    dynamic_words[TID] = TID;
    __syncthreads();
    int sum = dynamic_words[31 - TID];
    for (int step = 16; step > 0; step /= 2)
        sum += __shfl_xor_sync(ALL_LANES, sum, step);
    dynamic_words[TID] = sum;
}

#ifndef FOR_CUDA
KERNEL(races, volatile_words_of_a_warp_in_step, 1, THREADS)
{
    volatile int *words = dynamic_words;
    words[TID] = TID;
    __syncthreads();
    for (int step = bug ? 128 : 16; step > 0; step /= 2)
        if (TID < step)
            words[TID] = words[TID] + words[TID + step]; // FINDS shared-race in hip musa
}
#endif

__global__ void
rotate_twice(bool bug, int *first, int *second)
{
    first[GID] = GID; // FINDS global-race
    if (!bug)
        cooperative_groups::this_grid().sync();
    second[GID] = first[(GID + 64) % 128];
    cooperative_groups::this_grid().sync();
    first[GID] = second[(GID + 64) % 128];
}

CASE(races, grid_barrier)
{
    Buffer<> first(128), second(128);
    void *arguments[] = {&bug, &first.data, &second.data};
    OK(API(LaunchCooperativeKernel)(reinterpret_cast<void *>(rotate_twice), 2, 64, arguments, 0,
                                    nullptr));
}

#ifdef FOR_CUDA
KERNEL(races, lanes_at_their_own_pace, 1, 64)
{
    while (atomicCAS(data, 0, 1) != 0)
        continue;
    __threadfence();
    data[1]++;
    __threadfence();
    atomicExch(data, 0);
    if (TID % 2) {
        dynamic_words[TID] = 1;
        __syncwarp();
        unset[TID] = dynamic_words[TID - 1];
    } else {
        dynamic_words[TID] = 2;
        __syncwarp();
        unset[TID] = 3 * dynamic_words[TID + 1];
    }
}

KERNEL(races, named_barrier_of_two_warps, 1, 128)
{
    dynamic_words[TID] = TID; // FINDS shared-race in cuda
    asm volatile("bar.sync %0, 64;" : : "r"(1 + TID / 64) : "memory");
    data[TID] = dynamic_words[TID ^ (bug ? 64 : 32)];
}

KERNEL(races, named_barrier_from_two_branches, 1, 128)
{
    if (TID % 2) {
        dynamic_words[TID] = 1;
        asm volatile("barrier.sync %0, 64; // odd" : : "r"(1 + TID / 64) : "memory");
        data[TID] = dynamic_words[TID ^ 33];
    } else {
        dynamic_words[TID] = data[128];
        asm volatile("barrier.sync %0, 64; // even" : : "r"(1 + TID / 64) : "memory");
        data[TID] = 3 * dynamic_words[TID ^ 33];
    }
}

KERNEL(races, halves_of_a_warp_meet_across_branches, 1, 32)
{
    const Mask half = Mask(0xffff) << (TID & 16);
    if (TID % 2) {
        dynamic_words[TID] = 1;
        __syncwarp(half);
        data[TID] = dynamic_words[TID ^ 1];
    } else if (TID < 16) {
        dynamic_words[TID] = data[128];
        __syncwarp(half);
        data[TID] = 3 * dynamic_words[TID ^ 1];
    } else {
        dynamic_words[TID] = -TID;
        __syncwarp(half);
        data[TID] = 5 + dynamic_words[TID ^ 1];
    }
}
#endif

#if defined(FOR_MUSA) || defined(FOR_CUDA)
KERNEL(races, tile_of_two_warps, 1, THREADS)
{
    namespace cg = cooperative_groups;
    const auto tile = cg::tiled_partition<64>(cg::this_thread_block());
    dynamic_words[TID] = TID; // FINDS shared-race in cuda musa
    tile.sync();
    data[TID] = dynamic_words[TID ^ (bug ? 128 : 32)];
}
#endif

KERNEL(races, update_that_releases, 1, THREADS)
{
    if (TID == THREADS - 1) {
        data[1] = 1;
        if (bug)
            __atomic_fetch_add(data, 1, __ATOMIC_RELAXED);
        else
            __atomic_fetch_add(data, 1, __ATOMIC_RELEASE);
    } else if (TID == 0) {
        while (!__atomic_load_n(data, __ATOMIC_ACQUIRE))
            continue;
        data[2] = data[1]; // FINDS global-race
    }
}

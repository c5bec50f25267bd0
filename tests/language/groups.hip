/* groups.hip: cooperative groups, and the barriers that count. */
#include "tests/language/support.h"

#include <hip/hip_cooperative_groups.h>

namespace cg = cooperative_groups;

constexpr int COUNT = 256, BLOCK = 128;

#define TILE(size) cg::tiled_partition<size>(cg::this_thread_block())

Test(groups, barriers_reduce_over_the_threads_that_remain)
{
    const auto twice = [] __device__(int i) {
        return __syncthreads_count(i % 3 == 0) * 1000 + __syncthreads_count(i % BLOCK < 5);
    };
    EXPECT_EACH(COUNT, twice(i), 43005);
    EXPECT_EACH(COUNT, __syncthreads_and(i != 200) + 2 * __syncthreads_or(i == 100),
                i < BLOCK ? 3 : 0);
    EXPECT_EACH(BLOCK + 70, __syncthreads_count(7), i < BLOCK ? BLOCK : 70);
}

Test(groups, tiles_number_their_members_from_zero)
{
    EXPECT_EACH(COUNT, TILE(8).thread_rank() + 100 * TILE(8).meta_group_rank(),
                i % 8 + 100 * (i % BLOCK / 8));
    EXPECT_EACH(COUNT, cg::tiled_partition<4>(TILE(16)).meta_group_size(), 4);
    EXPECT_EACH(COUNT, cg::tiled_partition(TILE(4), 16).size(), 4);
    EXPECT_EACH(COUNT, TILE(4).ballot(i % 8 < 3), i % 8 < 4 ? 7 : 0);
    EXPECT_EACH(COUNT, TILE(4).match_any(i / 2), i % 4 < 2 ? 3 : 12);
    EXPECT_EACH(COUNT, TILE(16).all(i != 40) + 2 * TILE(16).any(i == 40), i / 16 == 2 ? 2 : 1);
    EXPECT_EACH(COUNT, cg::thread_block_tile<16>(TILE(16)).shfl_down(i, 3),
                i % 16 < 13 ? i + 3 : i);
}

/* The members are the threads whose number is 1 modulo 4. */
#define EXPECT_MEMBERS(device, host)                                                               \
    EXPECT_EACH(COUNT, i % 4 == 1 ? (long long)(device) : -1, i % 4 == 1 ? (long long)(host) : -1)

Test(groups, coalesced_groups_rank_the_active_lanes)
{
    const int lanes = device_warp_size();
    EXPECT_MEMBERS(cg::coalesced_threads().size(), lanes / 4);
    EXPECT_MEMBERS(cg::coalesced_threads().thread_rank(), i % lanes / 4);
    EXPECT_MEMBERS(cg::coalesced_threads().shfl(i, 2), i / lanes * lanes + 9);
    EXPECT_MEMBERS(cg::coalesced_threads().shfl_up(i, 2), i % lanes > 8 ? i - 8 : i);
    EXPECT_MEMBERS(cg::coalesced_threads().ballot(i % 8 == 5), lanes == 32 ? 0xaa : 0xaaaa);
    EXPECT_MEMBERS(cg::tiled_partition(cg::coalesced_threads(), 64).size(), lanes / 4);
    EXPECT_MEMBERS(cg::tiled_partition(cg::coalesced_threads(), 2).shfl(i, 1), i | 4);
    EXPECT_EACH(COUNT, cg::binary_partition(TILE(8), i % 8 >= 3).thread_rank(),
                i % 8 >= 3 ? i % 8 - 3 : i % 8);
}

/* Takes any kind of group, and so decides on its barrier at run time. */
__device__ static int
sum_over(const cg::thread_group &group, int *scratch, int value)
{
    for (unsigned int step = group.size() / 2; step > 0; step /= 2) {
        scratch[group.thread_rank()] = value;
        group.sync();
        value += scratch[group.thread_rank() ^ step];
        group.sync();
    }
    return value;
}

__global__ static void
sum_at_each_level(int *scratch, int3 *sums)
{
    const cg::grid_group grid = cg::this_grid();
    const cg::thread_block block = cg::this_thread_block();
    const int rank = static_cast<int>(grid.thread_rank());
    sums[rank].x = sum_over(cg::tiled_partition(block, 4), scratch + rank / 4 * 4, rank);
    block.sync();
    sums[rank].y = sum_over(block, scratch + rank / BLOCK * BLOCK, rank);
    grid.sync();
    sums[rank].z = grid.is_valid() ? sum_over(grid, scratch, rank) : -1;
}

Test(groups, one_function_serves_a_tile_a_block_and_the_grid)
{
    const Buffer<int> scratch(COUNT);
    const Buffer<int3> sums(COUNT);
    void *pointers[] = {scratch.data(), sums.data()}, *arguments[] = {pointers, pointers + 1};
    cr_assert_eq(hipLaunchCooperativeKernel(sum_at_each_level, dim3(1, 2), dim3(16, 2, 4),
                                            arguments, 0, nullptr),
                 hipSuccess);
    cr_assert_eq(hipDeviceSynchronize(), hipSuccess);
    const auto sum_of_run = [](int i, int size) {
        return i / size * size * size + size * (size - 1) / 2;
    };
    for (int i = 0; i < COUNT; i++)
        cr_assert(sums[i] == int3(sum_of_run(i, 4), sum_of_run(i, BLOCK), sum_of_run(i, COUNT)),
                  "thread %d has %d, %d, %d", i, sums[i].x, sums[i].y, sums[i].z);
}

Test(groups, a_tile_of_a_wrong_size_is_an_error)
{
    const Buffer<u32> size(1);
    evaluate<<<1, 8>>>(size.data(), 1, [] __device__(int i) {
        return cg::tiled_partition(cg::this_thread_block(), 3 + i).size();
    });
    cr_expect_neq(hipDeviceSynchronize(), hipSuccess);
}

// What lanes do together. Masks have 32 bits even where a warp has 128 lanes.
#include "tests/language/support.h"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/scan.h>
#include <mma.h>

namespace cg = cooperative_groups;

// A block of 128 threads and most of another.
constexpr int threads = 224;
constexpr u32 everyone = ~0U;

__host__ __device__ static int
value(int i)
{
    return static_cast<int>(noise(i) % 1000);
}

// The lanes of thread i's 32 for which `holds` does.
template <class Predicate>
static u32
lanes_where(int i, Predicate holds)
{
    u32 mask = 0;
    for (int lane = 0; lane < 32; lane++)
        mask |= static_cast<u32>(holds(i / 32 * 32 + lane)) << lane;
    return mask;
}

static int
sum_of(int i, u32 lanes)
{
    int sum = 0;
    for (int lane = 0; lane < 32; lane++)
        sum += lanes >> lane & 1 ? value(i / 32 * 32 + lane) : 0;
    return sum;
}

static u32
alike(int i)
{
    return lanes_where(i, [=](int j) { return value(j) % 3 == value(i) % 3; });
}

Test(lanes, the_warp_is_that_of_the_device)
{
    int lanes = 0;
    cr_assert_eq(cudaDeviceGetAttribute(&lanes, cudaDevAttrWarpSize, 0), cudaSuccess);
    EXPECT_EACH(128, warpSize * 1000 + __lane_id(), lanes * 1000 + i % lanes);
}

Test(lanes, votes_are_among_thirty_two)
{
    EXPECT_EACH(threads, __ballot_sync(everyone, value(i) % 2),
                lanes_where(i, [](int j) { return value(j) % 2; }));
    EXPECT_EACH(threads,
                __any_sync(everyone, i == 70) + 2 * __all_sync(everyone, i != 100) +
                    4 * __uni_sync(everyone, i < 40),
                (i / 32 == 2) + 2 * (i / 32 != 3) + 4 * (i / 32 != 1));
    EXPECT_EACH(threads, i % 2 ? __ballot_sync(0xaaaaaaaa, i % 3) : 7,
                i % 2 ? lanes_where(i, [](int j) { return j % 2 && j % 3; }) : 7);
    EXPECT_EACH(200, __activemask(), i < 192 ? everyone : 0xff);
}

Test(lanes, shuffles_stay_within_thirty_two_unless_told)
{
    EXPECT_EACH(threads, __shfl_sync(everyone, value(i), 37), value(i / 32 * 32 + 5));
    EXPECT_EACH(threads, __shfl_up_sync(everyone, noise(i), 3), noise(i % 32 < 3 ? i : i - 3));
    EXPECT_EACH(threads, __shfl_down_sync(everyone, value(i), 3, 8), value(i % 8 > 4 ? i : i + 3));

    const int lanes = device_warp_size();
    EXPECT_EACH(256, __shfl_xor_sync(everyone, value(i), warpSize - 1, warpSize),
                value(i ^ (lanes - 1)));
}

Test(lanes, matches_and_reductions_follow_their_masks)
{
    EXPECT_EACH(threads, __match_any_sync(everyone, value(i) % 3), alike(i));
    EXPECT_EACH(threads, __reduce_add_sync(__match_any_sync(everyone, value(i) % 3), value(i)),
                sum_of(i, alike(i)));
}

Test(lanes, tiles_reduce_and_scan)
{
#define TILE(size) cg::tiled_partition<size>(cg::this_thread_block())
    EXPECT_EACH(threads, cg::reduce(TILE(32), value(i), cg::plus<int>()), sum_of(i, everyone));
    EXPECT_EACH(threads, cg::exclusive_scan(TILE(8), value(i)),
                sum_of(i, ((1U << i % 8) - 1) << (i & 24)));
    EXPECT_EACH(threads, TILE(16).ballot(i % 5 == 0) + (TILE(16).meta_group_rank() << 16),
                (lanes_where(i, [](int j) { return j % 5 == 0; }) >> (i & 16) & 0xffff) +
                    (i % 128 / 16 << 16));
    EXPECT_EACH(threads, cg::invoke_one_broadcast(TILE(4), value, i), value(i & ~3));
}

static int
sum_between(int first, int end)
{
    return first == end ? 0 : value(first) + sum_between(first + 1, end);
}

Test(lanes, tiles_may_span_warps)
{
    const Buffer<int4> got = on_device<int4>(
        512,
        [] __device__(int i) {
            const auto half = TILE(256);
            const cg::thread_block_tile<64> tile = cg::tiled_partition<64>(half);
            return int4{cg::reduce(half, value(i), cg::plus<int>()),
                        cg::exclusive_scan(tile, value(i)), tile.shfl(value(i), 40),
                        half.any(i == 300) * 10 +
                            static_cast<int>(cg::tiled_partition<16>(tile).meta_group_rank())};
        },
        512);
    for (int i = 0; i < 512; i++) {
        cr_assert_eq(got[i].x, sum_between(i & 256, (i & 256) + 256));
        cr_assert_eq(got[i].y, sum_between(i & ~63, i));
        cr_assert_eq(got[i].z, value((i & ~63) + 40));
        cr_assert_eq(got[i].w, i / 256 * 10 + i % 64 / 16);
    }
}

Test(lanes, labeled_groups_reduce_and_scan)
{
#define GROUP cg::labeled_partition(TILE(32), value(i) % 3)
    EXPECT_EACH(threads, cg::reduce(GROUP, value(i), cg::plus<int>()), sum_of(i, alike(i)));
    EXPECT_EACH(threads, cg::inclusive_scan(GROUP, value(i)),
                sum_of(i, alike(i) & (everyone >> (31 - i % 32))));
}

__global__ void
reverse_through_shared(int *values)
{
    __shared__ int copy[300];
    const cg::thread_block block = cg::this_thread_block();
    cg::memcpy_async(block, copy, values, sizeof copy);
    cg::wait(block);
    for (u32 i = block.thread_rank(); i < 300; i += block.size())
        values[i] = copy[299 - i];
}

Test(lanes, a_block_of_several_warps_copies_and_meets)
{
    const Buffer<int> values(300);
    for (int i = 0; i < 300; i++)
        values[i] = value(i);
    reverse_through_shared<<<1, 300>>>(values.data());
    cr_assert_eq(cudaDeviceSynchronize(), cudaSuccess);
    for (int i = 0; i < 300; i++)
        cr_assert_eq(values[i], value(299 - i));
    EXPECT_EACH(256, __syncthreads_count(i % 3 == 0), 43);
}

#ifdef LS_WITH_MUSA
using namespace mtmusa;
#else
using namespace nvcuda;
#endif

// Each 32 threads multiply A, by rows, and B, by columns, and add 1 to the product.
template <class T, class Sum, int M, int N>
__global__ void
multiply(const T *a, const T *b, Sum *products)
{
    wmma::fragment<wmma::matrix_a, M, N, 16, T, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, M, N, 16, T, wmma::col_major> right;
    wmma::fragment<wmma::accumulator, M, N, 16, Sum> sum;
    wmma::fill_fragment(sum, 1);
    wmma::load_matrix_sync(left, a + threadIdx.x / 32, 16);
    wmma::load_matrix_sync(right, b, 16);
    wmma::mma_sync(sum, left, right, sum);
    wmma::store_matrix_sync(products + threadIdx.x / 32 * M * N, sum, N, wmma::mem_row_major);
}

template <class T, class Sum, int M, int N>
static void
expect_product()
{
    const Buffer<T> a(M * 16 + 1), b(N * 16);
    const Buffer<Sum> products(2 * M * N);
    for (int i = 0; i < a.size(); i++)
        a[i] = value(i) % 9 - 4;
    for (int i = 0; i < b.size(); i++)
        b[i] = value(i + 999) % 9 - 4;
    multiply<T, Sum, M, N><<<1, 64>>>(a.data(), b.data(), products.data());
    cr_assert_eq(cudaDeviceSynchronize(), cudaSuccess);
    for (int i = 0; i < products.size(); i++) {
        int wanted = 1;
        for (int k = 0; k < 16; k++)
            wanted += int(a[i / (M * N) + i / N % M * 16 + k]) * int(b[i % N * 16 + k]);
        cr_assert_eq(products[i], wanted, "element %d of %d by %d", i, M, N);
    }
}

Test(lanes, fragments_multiply)
{
    expect_product<half, float, 16, 16>();
    expect_product<signed char, int, 32, 8>();
}

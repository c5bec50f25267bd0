// shapes.h: every thread of every shape of block runs once, and knows who it is.
#pragma once

#include "tests/engine/support.h"

template <bool UsesWarp>
__global__ void
identify(unsigned *out)
{
    unsigned size = blockDim.x * blockDim.y * blockDim.z;
    unsigned *mine = out + 2 * ((blockIdx.y * gridDim.x + blockIdx.x) * size + thread_rank());
    mine[0] += threadIdx.x | threadIdx.y << 10 | threadIdx.z << 20 | 1u << 31;
    mine[1] = __lane_id() + 100 * (UsesWarp ? __popcll(__ballot(1)) : 0);
}

// More shapes than get code of their own, so the later ones run the general code.
template <bool UsesWarp>
static void
check_shapes()
{
    const dim3 blocks[] = {{1},     {100},      {16, 16}, {8, 8, 2}, {13, 7},    {3, 5, 7},
                           {1, 70}, {48, 3, 2}, {1024},   {33},      {20, 9, 3}, {1, 1, 64}};
    unsigned warp = warp_size();
    for (dim3 block : blocks) {
        unsigned size = block.x * block.y * block.z;
        Array<unsigned> out(2 * 6 * size);
        identify<UsesWarp><<<dim3(3, 2), block>>>(out);
        SYNCHRONIZE();
        for (unsigned i = 0; i < 6 * size; i++) {
            unsigned rank = i % size, row = rank / block.x;
            unsigned company = UsesWarp ? std::min(warp, size - rank / warp * warp) : 0;
            cr_assert_eq(out[2 * i],
                         rank % block.x | row % block.y << 10 | row / block.y << 20 | 1u << 31,
                         "thread %u of %ux%ux%u", i, block.x, block.y, block.z);
            cr_assert_eq(out[2 * i + 1], rank % warp + 100 * company);
        }
    }
}

Test(shapes, at_the_fastest_width)
{
    check_shapes<false>();
}

Test(shapes, at_the_width_of_a_warp)
{
    check_shapes<true>();
}

__global__ void
find_last(unsigned *out)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (blockIdx.x == gridDim.x - 1 && threadIdx.x == blockDim.x - 1)
        *out = int(i) < 0 ? i : 1;
}

Test(shapes, an_index_may_pass_the_sign_bit)
{
    if (getenv("LOCKSTEP_ENGINE"))
        cr_skip_test("two thousand million fibers would take too long");
    Array<unsigned> out(1);
    find_last<<<(1u << 21) + 1, 1024>>>(out);
    SYNCHRONIZE();
    cr_expect_eq(out[0], (1u << 31) + 1023);
}

__device__ __noinline__ bool
count_down(unsigned *calls, int left, bool is_odd)
{
    if (left == 0)
        return is_odd;
    bool result = count_down(calls, left - 1, !is_odd);
    calls[threadIdx.x] = calls[threadIdx.x] * 33 + 1;
    return result;
}

__global__ void
count_down_from(unsigned *calls, unsigned *odd, int start)
{
    odd[threadIdx.x] = count_down(calls, start + threadIdx.x % 3, false);
}

Test(shapes, booleans_cross_calls_at_every_width)
{
    for (unsigned threads : {1, 2, 4, 8, 16, 32, 64}) {
        Array<unsigned> calls(threads), odd(threads);
        for (unsigned t = 0; t < threads; t++)
            calls[t] = 0;
        count_down_from<<<1, threads>>>(calls, odd, 1);
        SYNCHRONIZE();
        const unsigned expected[] = {1, 34, 1123};
        for (unsigned t = 0; t < threads; t++) {
            cr_assert_eq(calls[t], expected[t % 3]);
            cr_assert_eq(odd[t], (1 + t % 3) % 2);
        }
    }
}

__global__ void
sum_fields(int *out, const int4 *in)
{
    int4 v = in[threadIdx.x];
    int t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    out[t] = v.x + v.y + v.z + v.w + __builtin_amdgcn_readfirstlane(t);
}

// For AVX2, LLVM 22 crashes on the optimised form of this.
Test(shapes, a_kernel_runs_even_if_llvm_fails_at_first)
{
    Array<int> out(18);
    Array<int4> in(2);
    in[0] = {1, 2, 3, 4};
    in[1] = {10, 20, 30, 40};
    sum_fields<<<1, dim3(2, 3, 3)>>>(out, in);
    SYNCHRONIZE();
    for (int t = 0; t < 18; t++)
        cr_assert_eq(out[t], t % 2 ? 100 : 10);
}

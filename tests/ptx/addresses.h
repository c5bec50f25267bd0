// addresses.h: pointers that PTX holds as integers, and calls.
#pragma once

#include "tests/ptx/support.h"

__device__ int in_global[4] = {10, 11, 12, 13};
__constant__ int in_constant[4] = {20, 21, 22, 23};
__device__ int *to_global = &in_global[1];

__device__ __noinline__ int
sum_through(const int *const *pointers, int count)
{
    return count ? *pointers[0] + 2 * sum_through(pointers + 1, count - 1) : 0;
}

__global__ void
mix_spaces(int *out)
{
    __shared__ int in_shared[40];
    int i = threadIdx.x, in_local[4] = {i, i + 1, i + 2, i + 3};
    in_shared[i] = 100 * i;
    __syncthreads();
    const int *pointers[] = {&in_shared[39 - i], &in_local[i % 4], to_global + i % 3,
                             &in_constant[i % 4]};
    out[i] = sum_through(pointers, 4);
}

Test(addresses, a_generic_pointer_reaches_every_space)
{
    expect_each(mix_spaces, 40, [](int i) {
        return 100 * (39 - i) + 2 * (i + i % 4) + 4 * (11 + i % 3) + 8 * (20 + i % 4);
    });
}

__global__ void
swap_buffers(int *out)
{
    __shared__ int first[64], second[64];
    int *from = first, *to = second, i = threadIdx.x;
    from[i] = 1;
#pragma unroll 1
    for (int step = 1; step < 64; step *= 2) {
        __syncthreads();
        to[i] = from[i] + (i >= step ? from[i - step] : 0);
        int *old = from;
        from = to;
        to = old;
    }
    out[i] = from[i];
}

Test(addresses, one_register_holds_two_shared_arrays)
{
    expect_each(swap_buffers, 64, [](int i) { return i + 1; });
}

// The two large terms cancel only in 32 bits, and the last address is made from another array's.
__global__ void
wrap_shared_address(int *out)
{
    __shared__ int first[32], second[32];
    int i = threadIdx.x, wrapped, crossed;
    first[i] = i;
    second[i] = 1000 * i;
    __syncthreads();
    unsigned a = (unsigned)__cvta_generic_to_shared(first), large = 0x7ffffff0 + out[i];
    unsigned b = (unsigned)__cvta_generic_to_shared(second);
    asm volatile("{ .reg .b32 at; add.s32 at, %1, %2; sub.s32 at, at, %3; ld.shared.b32 %0, [at]; }"
                 : "=r"(wrapped)
                 : "r"(a), "r"(large + 4 * i), "r"(large)
                 : "memory");
    asm volatile("{ .reg .b32 at; sub.s32 at, %2, %1; add.s32 at, %3, at; ld.shared.b32 %0, [at]; }"
                 : "=r"(crossed)
                 : "r"(a), "r"(b), "r"(a + 4 * i)
                 : "memory");
    out[i] = wrapped + crossed;
}

Test(addresses, shared_ones_wrap_at_32_bits)
{
    expect_each(wrap_shared_address, 32, [](int i) { return 1001 * i; });
}

__global__ void
index_by_register(int *out)
{
    asm volatile("{ .shared .u32 words[33]; .reg .u32 x, y; mov.v4.u32 {x, y, _, _}, %%tid;\n"
                 "st.shared.u32 words[x + 1], x; bar.sync 0; xor.b32 x, x, 31;\n"
                 "ld.shared.u32 %0, words[x + 1]; }"
                 : "=r"(out[threadIdx.x]));
}

Test(addresses, a_register_indexes_an_array)
{
    expect_each(index_by_register, 32, [](int i) { return 31 - i; });
}

struct Record {
    char tag;
    double weight;
    short parts[5];
};

__device__ __noinline__ Record
heavier(Record record, int by)
{
    record.weight += by;
    record.parts[by % 5] = (short)-by;
    return record;
}

__device__ __noinline__ Record
retagged(Record record, int by)
{
    record.tag = (char)by;
    return record;
}

__device__ Record (*changes[])(Record, int) = {heavier, retagged};

__global__ void
call_through_table(int *out, Record start)
{
    int i = threadIdx.x;
    Record changed = changes[i % 2](start, i);
    out[i] = changed.tag + 100 * (int)changed.weight + 10000 * changed.parts[i % 5];
}

Test(addresses, a_structure_passes_through_an_indirect_call)
{
    std::vector<int> out = run(call_through_table, 1, 40, 40, Record{7, 2.5, {1, 2, 3, 4, 5}});
    for (int i = 0; i < 40; i++)
        cr_assert_eq(out[i], i % 2 ? i + 200 + 10000 * (1 + i % 5) : 7 + 100 * (2 + i) - 10000 * i);
}

__device__ void
exit_if(bool leaves)
{
    if (leaves)
        asm volatile("exit;");
}

__global__ void
exit_from_callee(int *out)
{
    out[threadIdx.x] = 1;
    exit_if(threadIdx.x % 3);
    out[threadIdx.x] = 2;
}

Test(addresses, exit_in_a_function_ends_the_thread)
{
    expect_each(exit_from_callee, 40, [](int i) { return i % 3 ? 1 : 2; });
}

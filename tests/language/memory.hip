/* memory.hip: atomics, address spaces and buffer descriptors. */
#include "tests/language/support.h"

constexpr int COUNT = 1000;

template <class T>
static void
expect_arithmetic_atomics()
{
    const Buffer<T> cells(6);
    T *p = cells.data();
    p[1] = p[2] = 5000;
    const Buffer<T> tickets = on_device<T>(COUNT, [=] __device__(int i) {
        atomicSub_system(p + 1, 2);
        atomicMin(p + 2, T(i) + 17);
        atomicMax_system(p + 3, T(i));
        atomicAdd(p + 5, atomicExch(p + 4, T(i) + 1));
        return atomicAdd(p, 1);
    });
    std::sort(tickets.data(), tickets.data() + COUNT);
    for (int i = 0; i < COUNT; i++)
        cr_assert_eq(tickets[i], T(i));
    cr_expect(p[1] == 3000 && p[2] == 17 && p[3] == COUNT - 1);
    cr_expect_eq(p[4] + p[5], T(COUNT) * (COUNT + 1) / 2);
}

Test(atomics, arithmetic_on_every_kind_of_word)
{
    expect_arithmetic_atomics<int>();
    expect_arithmetic_atomics<u64>();
    expect_arithmetic_atomics<float>();
    expect_arithmetic_atomics<double>();
}

/* Programs write the atomics that AMD lacks, and those must not collide with ours. */
__device__ static long long
atomicAdd(long long *address, long long value)
{
    return static_cast<long long>(atomicAdd(reinterpret_cast<u64 *>(address), value));
}

__device__ static int
atomicMax_block(int *, int)
{
    return -1;
}

Test(atomics, a_program_may_bring_its_own)
{
    const Buffer<long long> total(1);
    long long *p = total.data();
    EXPECT_EACH(COUNT, (atomicAdd(p, -2), atomicMax_block(&i, 0)), -1);
    cr_expect_eq(*p, -2ll * COUNT);
}

Test(atomics, bits_wrapping_counters_and_swaps)
{
    const Buffer<u32> cells(6);
    u32 *p = cells.data();
    p[0] = ~0u;
    const Buffer<int> won = on_device<int>(COUNT, [=] __device__(int i) {
        atomicAnd(p, ~(1u << i % 8));
        atomicOr(p + 1, 1u << i % 12);
        atomicXor(p + 2, i + 1);
        atomicInc(p + 3, 6);
        atomicDec(p + 4, 6);
        return atomicCAS(reinterpret_cast<float *>(p + 5), 0.0f, NAN) == 0;
    });
    const u32 wanted[] = {0xffffff00, 0xfff, COUNT, COUNT % 7, 7 - COUNT % 7};
    cr_expect_arr_eq(p, wanted, sizeof wanted);
    cr_expect_eq(std::count(won.data(), won.data() + COUNT, 1), 1);
}

__device__ static int
space_of(const void *pointer)
{
    const auto *flat = (const __attribute__((address_space(0))) void *)pointer; // for clang 19
    return __builtin_amdgcn_is_shared(flat) + 2 * __builtin_amdgcn_is_private(flat);
}

Test(memory, a_pointer_knows_its_space)
{
    const Buffer<int> global(1);
    const int *p = global.data();
    const auto spaces = [=] __device__(int i) {
        __shared__ int shared[3];
        const int own = i;
        return space_of(i == 0 ? p : i == 1 ? shared + 2 : &own);
    };
    EXPECT_EACH(3, spaces(i), i);
}

Test(memory, a_buffer_drops_what_is_out_of_bounds)
{
    const Buffer<u32> words(64);
    u32 *p = words.data();
    const auto buffer = [=] __device__() { return __builtin_amdgcn_make_buffer_rsrc(p, 0, 40, 0); };
    on_device<int>(64, [=] __device__(int i) {
        __builtin_amdgcn_raw_buffer_store_b32(100 + i, buffer(), 4 * i, 0, 0);
        return 0;
    });
    EXPECT_EACH(64, p[i], i < 10 ? 100 + i : 0);
    EXPECT_EACH(64, __builtin_amdgcn_raw_buffer_load_b128(buffer(), 4 * i - 4, 0, 0)[2],
                i > 0 && i < 9 ? 101 + i : 0);
    EXPECT_EACH(8, __builtin_amdgcn_raw_buffer_load_b8(buffer(), i, 4, 0), i % 4 ? 0 : 101 + i / 4);
}

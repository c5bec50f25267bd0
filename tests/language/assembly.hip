/* assembly.hip: inline assembly. */
#include "tests/language/support.h"

#include <hip/hip_fp16.h>

using descriptor = int __attribute__((ext_vector_type(4)));

__device__ static int
copy_in_assembly(const signed char *from, u32 *to)
{
    int value;
    asm volatile("flat_load_sbyte %0, %1 offset:1 glc\n\ts_waitcnt vmcnt(%2)"
                 : "=v"(value)
                 : "v"(from), "I"(0));
    asm volatile("flat_store_dword %0, %1" : : "v"(to), "v"(value) : "memory");
    asm volatile("s_waitcnt vmcnt(0)" : : : "memory");
    return static_cast<int>(*to);
}

Test(assembly, loads_and_stores)
{
    const Buffer<signed char> bytes(201);
    const Buffer<u32> words(200);
    for (int i = 0; i < 201; i++)
        bytes[i] = static_cast<signed char>(i - 101);
    const signed char *from = bytes.data();
    u32 *to = words.data();
    EXPECT_EACH(200, copy_in_assembly(from + i, to + i), i - 100);
}

__device__ static int
integers_in_assembly(int x)
{
    int sum = 7, scratch;
    asm("v_lshlrev_b32_e32 %1, 4, %2 ; a comment\n"
        "v_add3_u32 %0, %1, %0, -1\n"
        "v_bfe_u32 %1, %2, 0x1, 3"
        : "+v"(sum), "=&v"(scratch)
        : "v"(x));
    return 10 * sum + scratch;
}

__device__ static int
floats_in_assembly(float x)
{
    float sum = x;
    const __half2 pair(3, 4);
    asm("v_fmac_f32 %0, 0.5, %1" : "+v"(sum) : "v"(4 * x));
    asm("v_dot2_f32_f16 %0, %1, %1, %0" : "+v"(sum) : "v"(pair.data));
    asm("v_mov_b32_e32 %0, %1" : "=v"(x) : "v"(sum));
    return static_cast<int>(x);
}

Test(assembly, instructions_take_operands_in_any_order_and_pass_on_their_results)
{
    EXPECT_EACH(200, integers_in_assembly(i), 10 * (16 * i + 6) + (i >> 1 & 7));
    EXPECT_EACH(200, floats_in_assembly(i), 3 * i + 25);
}

/* Each warp fills two runs of a tile, the second by moving m0 in a statement of its own. */
__device__ static int
through_shared_memory(const int *from, int bytes)
{
    __shared__ int tile[256];
    const descriptor buffer = {static_cast<int>(reinterpret_cast<uintptr_t>(from)),
                               static_cast<int>(reinterpret_cast<uintptr_t>(from) >> 32), bytes, 0};
    const u32 thread = threadIdx.x;
    const int place = __builtin_amdgcn_readfirstlane(reinterpret_cast<uintptr_t>(tile + thread));
    asm volatile("s_mov_b32 m0, %0\n\tbuffer_load_dword %1, %2, 0 offen lds"
                 :
                 : "s"(place), "v"(4 * thread), "s"(buffer)
                 : "memory");
    asm volatile("s_add_u32 m0, %0, m0" : : "n"(512) : "memory");
    asm volatile("buffer_load_dword %0, %1, 0 offen lds"
                 :
                 : "v"(4 * thread + 512), "s"(buffer)
                 : "memory");
    asm volatile("s_waitcnt vmcnt(0)\n\ts_barrier" : : : "memory");
    int second;
    asm volatile("ds_read_b32 %0, %1 offset:512"
                 : "=v"(second)
                 : "v"(static_cast<u32>(reinterpret_cast<uintptr_t>(tile + thread))));
    return 1000 * tile[127 - thread] + second;
}

Test(assembly, a_buffer_is_loaded_into_shared_memory_at_m0)
{
    const Buffer<int> numbers(200);
    for (int i = 0; i < 200; i++)
        numbers[i] = i;
    const int *from = numbers.data();
    EXPECT_EACH(128, through_shared_memory(from, 800), 1000 * (127 - i) + (i < 72 ? 128 + i : 0));
}

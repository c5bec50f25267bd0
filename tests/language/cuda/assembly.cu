// Inline PTX.
#include "tests/language/support.h"

__device__ static u64
with_each_constraint(int i)
{
    u32 lane;
    float root;
    double twice;
    unsigned short low;
    u64 sum;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    asm("sqrt.rn.f32 %0, %1;" : "=f"(root) : "f"(static_cast<float>(i * i)));
    asm("add.f64 %0, %1, %1;" : "=d"(twice) : "d"(static_cast<double>(root)));
    asm("cvt.rzi.u16.f64 %0, %1;" : "=h"(low) : "d"(twice));
    asm("mad.wide.u32 %0, %1, %2, %3;" : "=l"(sum) : "r"(lane), "n"(1000), "l"(u64{low}));
    return sum;
}

Test(assembly, takes_every_kind_of_operand)
{
    EXPECT_EACH(64, with_each_constraint(i), i % 32 * 1000 + 2 * i);
}

__device__ static int
through_shared(int i)
{
    __shared__ int words[128];
    int result = -1;
    words[i] = 3 * i;
    __syncthreads();
    asm volatile("{\n"
                 ".reg .pred odd;\n"
                 "setp.ne.s32 odd, %2, 0;\n"
                 "@odd ld.shared.s32 %0, [%1];\n"
                 "}"
                 : "+r"(result)
                 : "r"(static_cast<u32>(__cvta_generic_to_shared(&words[127 - i]))), "r"(i % 2)
                 : "memory");
    return result;
}

Test(assembly, has_scopes_predicates_and_shared_addresses)
{
    EXPECT_EACH(128, through_shared(i), i % 2 ? 3 * (127 - i) : -1);
}

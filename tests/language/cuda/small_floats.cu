// Where half, bfloat16 and 8-bit numbers differ from HIP's, whose tests cover what they share.
#include "tests/language/support.h"

#include <cuda_fp8.h>

static_assert(sizeof(__half2_raw().x) == 2 && sizeof(nv_bfloat162) == 4 &&
              sizeof(__nv_fp8x4_e5m2) == 4);

Test(small_floats, pairs_of_halves_compute_on_both_sides)
{
    const half2 a = __floats2half2_rn(1.5F, -2), b = __floats2half2_rn(4, 0.25F);
    EXPECT_EACH(1, bits_of(__hfma2(a, b, -a) / b), bits_of(__floats2half2_rn(1.125F, 6)));
    EXPECT_EACH(1, bits_of(__hcmadd(a, b, a)), bits_of(__floats2half2_rn(8, -9.625F)));
    cr_expect_eq(static_cast<__half2_raw>(a * b).y, 0xb800);
    EXPECT_EACH(3, __hisinf(__float2half((i - 1) * 1e9F)), i - 1);
}

Test(small_floats, halves_add_atomically)
{
    const Buffer<half> sums(2);
    half *const sum = sums.data();
    on_device<half>(100, [=] __device__(int i) { return atomicAdd(sum + i % 2, CUDART_ONE_FP16); });
    cr_expect(__half2float(sums[0]) == 50 && __half2float(sums[1]) == 50);
}

// The product lies halfway between two numbers, and a float would lose the addend.
Test(small_floats, a_fused_bfloat16_product_rounds_once)
{
    const nv_bfloat16 a = 17, tiny = 0x1p-100F;
    EXPECT_EACH(2, int(__hfma(a, a, i ? tiny : -tiny)), i ? 290 : 288);
}

Test(small_floats, eight_bits_saturate_even_from_infinity)
{
    const float in[] = {1.0F, -500, INFINITY, -NAN};
    const u32 saturated[] = {0x38, 0xfe, 0x7e, 0x7f}, free[] = {0x3c, 0xe0, 0x7c, 0x7f};
    EXPECT_EACH(4, __nv_fp8_e4m3(in[i]).__x, saturated[i]);
    EXPECT_EACH(4, __nv_cvt_float_to_fp8(in[i], __NV_NOSAT, __NV_E5M2), free[i]);
}

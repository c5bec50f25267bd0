// The functions and types that HIP's language lacks, or has in another form.
#include "tests/language/support.h"

#include <cuComplex.h>
#include <cuda_pipeline.h>
#include <device_launch_parameters.h>
#include <math_constants.h>

#if defined(__HIP__) || defined(__HIPCC__) || defined(__AMDGCN__) || !defined(__CUDACC__)
#error "the source can tell that it is compiled as HIP"
#endif

static_assert(alignof(float4) == 16 && alignof(double4) == 16 && alignof(short2) == 4 &&
              sizeof(int3) == 12 && alignof(double4_32a) == 32);

// The vendor has none of these, so programs write them.
__device__ static float2
operator+(float2 a, float2 b)
{
    return {a.x - b.x, a.y - b.y};
}

__device__ static float
atomicMax(float *address, float)
{
    return *address + 1;
}

template <class T>
__device__ T
min(T a, T)
{
    return a;
}

Test(intrinsics, a_program_may_define_what_the_vendor_lacks)
{
    const Buffer<float> zero(1);
    float *const address = zero.data();
    EXPECT_EACH(1,
                (make_float2(5, 0) + make_float2(3, 0)).x + atomicMax(address, 9.0F) +
                    min<short>(20, 10),
                23);
}

Test(intrinsics, min_and_max_mix_types_as_cpp_does)
{
    EXPECT_EACH(1, min(i - 1, 5U) + max(1.5F, 2.0 + i) + ullmax(3, 4), 11);
    cr_expect_eq(min(-1, 5U), 5U);
    cr_expect_eq(max(2.5, 1.0F), 2.5);
}

Test(intrinsics, mathematics_reaches_the_device_library)
{
    const auto off_by = [] __device__(int i) {
        const float x = 0.25F + static_cast<float>(i);
        float sine, cosine, whole;
        int exponent;
        sincosf(x, &sine, &cosine);
        const float mantissa = frexpf(x, &exponent), part = modff(x, &whole);
        return fabs(sine * sine + cosine * cosine - 1) + fabs(logf(expf(x)) - x) +
               fabs(ldexpf(mantissa, exponent) - x) + fabs(whole + part - x) +
               fabs(pow(cbrt(double(x)), 3) - x) + fabs(__expf(__logf(x)) - x) +
               fabs(std::tan(std::atan(double(x))) - x);
    };
    const Buffer<double> errors = on_device<double>(8, off_by);
    for (int i = 0; i < 8; i++)
        cr_expect_lt(errors[i], 1e-5);
    EXPECT_EACH(1, bits_of(__fadd_ru(1, 0x1p-30F + i)) - bits_of(__fadd_rd(1, 0x1p-30F + i)), 1);
    cr_expect_eq(rsqrtf(4), 0.5F);
    cr_expect_eq(cospi(7.5), 0);
    cr_expect_eq(CUDART_PI_F, static_cast<float>(M_PI));
}

Test(intrinsics, packed_integers)
{
    const struct {
        u32 a, b;
    } in = {0x80ff7f01, 0xff017f02};
    const u32 wanted[] = {0x7f00fe03,          0x80007f03, 0xffffFE03, 0x7f017f01,
                          0xbf007f02,          0x00ff0000, 0x00000100, 382,
                          0x817f0000 | 0x7f02, 16258 + 5,  0x8001};
    const Buffer<u32> got = on_device<u32>(11, [=] __device__(int i) {
        const u32 results[] = {
            __vadd4(in.a, in.b),
            __vaddss4(in.a, in.b),
            __vaddus4(in.a, in.b),
            __vabsss4(in.a),
            __vavgs4(in.a, in.b),
            __vcmpgtu4(in.a, in.b),
            __vseteq4(in.a, in.b),
            __vsadu4(in.a, in.b),
            __vmaxs2(0x817f8000, in.b & 0x8000ffff),
            static_cast<u32>(__dp4a(static_cast<int>(in.a), static_cast<int>(in.b), 5)),
            static_cast<u32>(__dp2a_hi(static_cast<int>(in.b), static_cast<int>(in.b), 0))};
        return results[i];
    });
    for (int i = 0; i < got.size(); i++)
        cr_expect_eq(got[i], wanted[i], "result %d is %#x", i, got[i]);
}

Test(intrinsics, accesses_with_hints_and_address_spaces)
{
    const Buffer<int4> memory(2);
    int4 *const global = memory.data();
    global[0] = {1, 2, 3, 4};
    const Buffer<int> got = on_device<int>(1, [=] __device__(int) {
        __shared__ int4 shared;
        __pipeline_memcpy_async(&shared, global, sizeof shared, sizeof(int));
        __pipeline_commit();
        __pipeline_wait_prior(0);
        __stcg(&global[1], __ldcv(static_cast<int4 *>(
                               __cvta_shared_to_generic(__cvta_generic_to_shared(&shared)))));
        __nanosleep(1);
        return __ldg(global).y * 100 + __isShared(&shared) * 10 + __isGlobal(global) +
               __isGlobal(&shared) * 5;
    });
    cr_expect_eq(got[0], 211);
    cr_expect(global[1].z == 3 && global[1].w == 0);
}

Test(intrinsics, complex_division_does_not_overflow)
{
    const cuComplex huge = make_cuComplex(3e30F, 4e30F);
    EXPECT_EACH(
        1, lrintf(cuCabsf(huge) / 1e30F + 10 * cuCrealf(cuCdivf(cuCaddf(huge, huge), huge))), 25);
}

__managed__ int counter = 40;

Test(intrinsics, host_and_device_share_a_managed_variable)
{
    counter++;
    EXPECT_EACH(1, atomicAdd(&counter, 1), 41);
    cr_expect_eq(counter, 42);
}

Test(intrinsics, textures_and_surfaces_see_one_array)
{
    cudaResourceDesc resource = {};
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cr_assert_eq(
        cudaMallocArray(&resource.res.array.array, &format, 4, 4, cudaArraySurfaceLoadStore),
        cudaSuccess);
    cudaTextureDesc sampling = {};
    sampling.filterMode = cudaFilterModeLinear;
    cudaTextureObject_t texture;
    cudaSurfaceObject_t surface;
    cr_assert_eq(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr), cudaSuccess);
    cr_assert_eq(cudaCreateSurfaceObject(&surface, &resource), cudaSuccess);

    EXPECT_EACH(16, (surf2Dwrite(2.0F * i, surface, i % 4 * 4, i / 4), 0), 0);
    EXPECT_EACH(3, tex2D<float>(texture, 1.0F + i, 1.5F), 9 + 2 * i);
    EXPECT_EACH(1, surf2Dread<float>(surface, 400, 1, cudaBoundaryModeClamp), 14);
    EXPECT_EACH(1, surf2Dread<float>(surface, 400, 1, cudaBoundaryModeZero), 0);
}

#ifdef LS_WITH_MUSA
__device__ __noinline__ static void
leave_if(bool condition)
{
    if (condition)
        __musa_exit();
}

Test(intrinsics, musas_own_builtins)
{
    EXPECT_EACH(64, (__syncthreads_lm(), __musa_shfl_xor_sync_i32(~0U, i, 1, 32)), i ^ 1);
    EXPECT_EACH(64, (leave_if(i % 3), __syncthreads(), 5), i % 3 ? 0 : 5);
}
#endif

template <class T>
__host__ __device__ static u64
parts_of(int i)
{
    const T values[] = {2.75, -0.5, -3, 0, HUGE_VAL, -HUGE_VAL};
    double whole = 0;
    float whole_float = 0;
    const double fraction = sizeof(T) == sizeof(double) ? __builtin_modf(values[i], &whole)
                                                        : __builtin_modff(values[i], &whole_float);
    return __builtin_bit_cast(u64, fraction) + 3 * __builtin_bit_cast(u64, whole + whole_float);
}

Test(intrinsics, builtins_that_give_a_pair_reach_ptx)
{
    EXPECT_EACH(6, parts_of<double>(i), parts_of<double>(i));
    EXPECT_EACH(6, parts_of<float>(i), parts_of<float>(i));
}

/* integers.hip: the integer intrinsics, the vector types and the complex numbers made of them. */
#include "tests/language/support.h"

#include <hip/hip_complex.h>

namespace
{

constexpr int COUNT = 2000;

/* Of every length, 0 among them. */
__host__ __device__ u64
operand(int i, int stream)
{
    return i % 97 == 0 ? 0 : noise(i, stream) >> (i % 3 ? 0 : noise(i, stream + 5) % 64);
}

int
nth_set_bit(u64 mask, int base, int offset)
{
    for (int bit = base, left = abs(offset); bit >= 0 && bit < 64; bit += offset < 0 ? -1 : 1) {
        if (mask >> bit & 1 && --left <= 0)
            return bit;
        if (offset == 0)
            break;
    }
    return -1;
}

u32
permuted_bytes(u64 bytes, u32 selector)
{
    u32 result = 0;
    for (int k = 0; k < 4; k++)
        result |= u32(bytes >> 8 * (selector >> 4 * k & 7) & 0xff) << 8 * k;
    return result;
}

} // namespace

#define A operand(i, 0)
#define B operand(i, 1)
#define LOW u32(A)
#define HIGH u32(A >> 32)

Test(integers, bit_counts_and_searches)
{
    EXPECT_EACH(COUNT, __clz(LOW), LOW ? 31 - ilogb(LOW) : 32);
    EXPECT_EACH(COUNT, __clzll(A), A ? 63 - ilogbl(A) : 64);
    EXPECT_EACH(COUNT, __ffsll(A), nth_set_bit(A, 0, 1) + 1);
    EXPECT_EACH(COUNT, __fns64(A, i % 64, i % 41 - 20), nth_set_bit(A, i % 64, i % 41 - 20));
    EXPECT_EACH(32, __brev(1u << i), 0x80000000 >> i);
}

Test(integers, shifts_and_fields)
{
    EXPECT_EACH(COUNT, __funnelshift_l(LOW, HIGH, i), A << i % 32 >> 32);
    EXPECT_EACH(COUNT, __funnelshift_rc(LOW, HIGH, i % 40), u32(A >> std::min(i % 40, 32)));
    EXPECT_EACH(COUNT, __byte_perm(LOW, HIGH, B), permuted_bytes(A, B));
    EXPECT_EACH(1, __builtin_amdgcn_perm(0x81223344 + i, 0x556677ff, 0x0b0c0500), 0xff0033ff);
    EXPECT_EACH(1, __bitinsert_u32(0xffffffff, 0x12 + i, 8, 12), 0xfff012ff);
    EXPECT_EACH(1, __bitextract_u64(0xabcd00000000 + i, 36, 8), 0xbc);
    EXPECT_EACH(1, __bitextract_u32(0xff000003 + i, 30, 4), 12);
    EXPECT_EACH(1, int(__builtin_amdgcn_sbfe(0xe0 + i, 4, 4)), -2);
}

Test(integers, products_and_averages_do_not_overflow)
{
    EXPECT_EACH(COUNT, __umul64hi(A, B), u64((unsigned __int128)A * B >> 64));
    EXPECT_EACH(COUNT, __mul64hi(A, B), u64((__int128)(long long)A * (long long)B >> 64));
    EXPECT_EACH(COUNT, __mul24(A, B),
                int(((long long)(A << 40) >> 40) * ((long long)(B << 40) >> 40)));
    EXPECT_EACH(COUNT, __hadd(int(A), int(B)), ((long long)int(A) + int(B)) >> 1);
    EXPECT_EACH(COUNT, __urhadd(A, B), (u64(LOW) + u32(B) + 1) / 2);
    EXPECT_EACH(COUNT, __sad(A, B, 7), u32(llabs((long long)int(A) - int(B)) + 7));
}

Test(integers, dot_products_saturate_on_request)
{
    EXPECT_EACH(2, amd_mixed_dot(char4(1, -2, 3, 127), char4(4, 5, -6, 127), INT_MAX - 5, i),
                i ? INT_MAX : INT_MIN + 16099);
    EXPECT_EACH(2, amd_mixed_dot(ushort2(65535, 65535), ushort2(65535, 3), 0u, i),
                i ? UINT_MAX : 65534);
    EXPECT_EACH(1, amd_mixed_dot(0x7f + i, 0x23, 1, false), 12);
    EXPECT_EACH(1, __builtin_amdgcn_sad_u8(0x0a00ff01 + i, 0x00140001, 5), 290);
}

static_assert(sizeof(float3) == 12 && alignof(float3) == 4 && alignof(uchar2) == 2);
static_assert(sizeof(double4) == 32 && alignof(double4) == 32 && alignof(int4) == 16);
static_assert(std::is_trivial_v<float4>);
static_assert((int3(1, 2, 3) * 2 - int3(1)).z == 5);

/* Programs bring their own operators, and those must win. */
__host__ __device__ static float2
operator*(float2 a, float2 b)
{
    return hipCmulf(a, b);
}

__host__ __device__ static int2
operator+(int2 a, int2 b)
{
    return a += b;
}

Test(integers, vectors_compute_element_by_element)
{
    const auto mixed = [](int i) {
        short3 v = make_short3(i, -7, 300);
        v = (12 + v) / short3(1, 2, 3) % 50;
        v <<= short3(1);
        return bits_of(-v++) + (v == v * 1) + 2 * (v != 1);
    };
    EXPECT_EACH(30, mixed(i), bits_of(make_short3(-2 * (12 + i), -4, -8)) + 3);
    EXPECT_EACH(1, (make_int2(i, 2) + make_int2(3, 4)).y, 6);
    EXPECT_EACH(1, bits_of(uchar4(float2(3.5f + i, 200))), 0xc803);
    EXPECT_EACH(1, bits_of(make_float2(i, 1) * make_float2(0, 1)), bits_of(make_float2(-1, 0)));
}

Test(integers, complex_division_undoes_multiplication)
{
    const hipDoubleComplex a = {3, -4}, b = {1, 2};
    EXPECT_EACH(1, hipCdiv(hipCmul(a, b), b) == a && hipCabs(a) == 5, true);
    EXPECT_EACH(1, hipCfma(a, b, hipConj(b)) == make_hipDoubleComplex(12, 0), true);
}

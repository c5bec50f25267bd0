/* small_floats.hip: half, bfloat16 and fp8, on the device and the host. The answers come from
 * searching a table of every number of the format, which shares nothing with the headers. */
#include "tests/language/support.h"

#include <hip/hip_bfloat16.h>
#include <hip/hip_fp8.h>

namespace
{

constexpr int COUNT = 30000;

/* The numbers from 0 up to the first that is too large, in the order of their codes. */
class Format
{
public:
    Format(int mantissa_bits, int bias, u32 largest, u32 sign) : sign_(sign)
    {
        for (u32 code = 0; code <= largest + 1; code++) {
            const int exponent = code >> mantissa_bits, hidden = exponent ? 1 << mantissa_bits : 0;
            values_.push_back(ldexpl(hidden + code % (1 << mantissa_bits),
                                     std::max(exponent, 1) - bias - mantissa_bits));
        }
    }

    long double value(u32 code) const { return (code & sign_ ? -1 : 1) * values_[code & ~sign_]; }
    u32 overflow() const { return values_.size() - 1; }

    /* Modes are nearest, towards zero, up and down. */
    u32 code(long double x, int mode = 0) const
    {
        const long double size = fabsl(x);
        const auto last = values_.end() - 1;
        const u32 below = std::upper_bound(values_.begin(), last, size) - values_.begin() - 1;
        const long double under = size - values_[below], over = values_[below + 1] - size;
        const bool outwards = mode == 0 ? over < under || (over == under && below % 2)
                                        : mode == (x < 0 ? 3 : 2) && under > 0;
        return (below + (outwards || std::isinf(x))) | (std::signbit(x) ? sign_ : 0);
    }

private:
    std::vector<long double> values_;
    u32 sign_;
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): without memory the test may end
const Format HALF(10, 15, 0x7bff, 0x8000), BFLOAT16(7, 127, 0x7f7f, 0x8000);

__host__ __device__ u32
finite_code(int i, int stream, u32 overflow)
{
    return noise(i, stream) % overflow | (noise(i, stream + 3) & 0x8000);
}

/* Numbers of the format, the midpoints between them, and those midpoints' neighbours. */
Buffer<double>
hard_cases(const Format &format)
{
    Buffer<double> x(COUNT);
    for (int i = 0; i < COUNT; i++) {
        const u32 code = i < 400 ? format.overflow() - 1 : noise(i) % format.overflow();
        const long double low = format.value(code), step = format.value(code + 1) - low;
        const long double offsets[] = {0, 0.5, 0.5 - 0x1p-30, 0.5 + 0x1p-30, 0.25, 0.9, 3e4};
        x[i] = double(low + step * offsets[noise(i, 1) % 7]) * (i % 2 ? -1 : 1);
    }
    return x;
}

} // namespace

static_assert(std::is_trivial_v<__half2> && std::is_trivial_v<__hip_bfloat162> &&
              std::is_trivial_v<hip_bfloat16> && std::is_trivial_v<__hip_fp8x4_e4m3>);
static_assert(sizeof(__half) == 2 && alignof(__half2) == 4 && sizeof(__hip_fp8x2_e5m2) == 2);

#define ON_BOTH_SIDES(count, expression, wanted)                                                   \
    do {                                                                                           \
        EXPECT_EACH(count, expression, wanted);                                                    \
        int i = 0;                                                                                 \
        while (i < (count) && (long long)(expression) == (long long)(wanted))                      \
            i++;                                                                                   \
        cr_expect_eq(i, count, "%s is wrong on the host for i = %d", #expression, i);              \
    } while (0)

#define IN_MODE(name, x)                                                                           \
    bits_of(i % 4 == 0   ? name##_rn(x)                                                            \
            : i % 4 == 1 ? name##_rz(x)                                                            \
            : i % 4 == 2 ? name##_ru(x)                                                            \
                         : name##_rd(x))

#define WIDE_INTEGER (static_cast<long long>(noise(i) << i % 50) >> i / 4 % 64)

Test(small_floats, conversions_round_once)
{
    const Buffer<double> half_cases = hard_cases(HALF), bfloat_cases = hard_cases(BFLOAT16);
    const double *h = half_cases.data(), *b = bfloat_cases.data();
    ON_BOTH_SIDES(COUNT, bits_of(__half(h[i])), HALF.code(h[i]));
    ON_BOTH_SIDES(COUNT, IN_MODE(__float2half, h[i]), HALF.code(float(h[i]), i % 4));
    ON_BOTH_SIDES(COUNT, IN_MODE(__ll2half, WIDE_INTEGER), HALF.code(WIDE_INTEGER, i % 4));
    ON_BOTH_SIDES(COUNT, bits_of(__double2bfloat16(b[i])), BFLOAT16.code(b[i]));
    ON_BOTH_SIDES(COUNT, IN_MODE(__float2bfloat16, b[i]), BFLOAT16.code(float(b[i]), i % 4));
    ON_BOTH_SIDES(COUNT, IN_MODE(__ll2bfloat16, WIDE_INTEGER), BFLOAT16.code(WIDE_INTEGER, i % 4));
    ON_BOTH_SIDES(COUNT, hip_bfloat16(b[i]).data, BFLOAT16.code(float(b[i])));
    ON_BOTH_SIDES(0x7c00, bits_of(float(from_bits<__half>(i))), bits_of(float(HALF.value(i))));
    ON_BOTH_SIDES(0x7c00, __half2short_ru(from_bits<__half>(i)),
                  fminl(ceill(HALF.value(i)), 32767));
}

#define H(stream) from_bits<__half>(finite_code(i, stream, 0x7c00))
#define B(stream) from_bits<__hip_bfloat16>(finite_code(i, stream, 0x7f80))
#define H_VALUE(stream) HALF.value(finite_code(i, stream, 0x7c00))
#define B_VALUE(stream) BFLOAT16.value(finite_code(i, stream, 0x7f80))

Test(small_floats, amd_s_own_helpers_can_be_named)
{
    ON_BOTH_SIDES(9, float(operator*(hip_bfloat16(i), operator-(hip_bfloat16(3)))), -3 * i);
    ON_BOTH_SIDES(9, operator<(hip_bfloat16(i), hip_bfloat16(3)), uchar(i < 3));
    EXPECT_EACH(9, 4 * float(__clamp_01(__half((i - 2) / 4.0f))), std::clamp(i - 2, 0, 4));
}

Test(small_floats, arithmetic_is_correctly_rounded)
{
    ON_BOTH_SIDES(COUNT, bits_of(H(0) + H(1)), HALF.code(H_VALUE(0) + H_VALUE(1)));
    ON_BOTH_SIDES(COUNT, bits_of(__hfma(H(0), H(1), H(2))),
                  HALF.code(H_VALUE(0) * H_VALUE(1) + H_VALUE(2)));
    ON_BOTH_SIDES(COUNT, bits_of(__half2(H(0), H(1)) * __half2(H(2), H(0))),
                  HALF.code(H_VALUE(0) * H_VALUE(2)) | HALF.code(H_VALUE(1) * H_VALUE(0)) << 16);
    ON_BOTH_SIDES(COUNT, bits_of(__hadd_sat(H(0), H(1))),
                  HALF.code(std::clamp(H_VALUE(0) + H_VALUE(1), 0.0L, 1.0L)) & 0x7fff);
    ON_BOTH_SIDES(COUNT, bits_of(hsqrt(__habs(H(0)))), HALF.code(sqrtl(fabsl(H_VALUE(0)))));
    ON_BOTH_SIDES(COUNT, bits_of(B(0) * B(1)), BFLOAT16.code(B_VALUE(0) * B_VALUE(1)));
    ON_BOTH_SIDES(COUNT, B(0) < B(1), B_VALUE(0) < B_VALUE(1));

    /* 2049 + 2^-24 is just above a tie, which a float sum would land on. */
    ON_BOTH_SIDES(1, int(__hfma(__half(683 + i), __half(3), from_bits<__half>(1))), 2050);
}

Test(small_floats, comparisons_tell_ordered_from_unordered)
{
    const __half2 a(1, NAN), b(2, 2);
    ON_BOTH_SIDES(1, bits_of(__hlt2(a, b)), 0x00003c00);
    ON_BOTH_SIDES(1, bits_of(__hgtu2(a, b)), 0x3c000000);
    ON_BOTH_SIDES(1, __hbneu2(a, b) && !__hbne2(a, b), true);
    ON_BOTH_SIDES(1, int(__hmax(a.y, b.y)) + __hisnan(__hmax_nan(b.y, a.y)), 3);
    ON_BOTH_SIDES(1, __hisnan(__float2bfloat16(from_bits<float>(0x7f800001))), true);
}

static void
expect_fp8(__hip_fp8_interpretation_t kind, const Format &format, u32 nan)
{
    const Buffer<double> cases = hard_cases(format);
    const double *x = cases.data();
    const bool unsigned_zero = nan == 0x80;
    const auto wanted = [&](int i, bool saturate) -> u32 {
        const u32 size = format.code(fabs(x[i])), sign = std::signbit(x[i]) ? 0x80 : 0;
        if (size == format.overflow())
            return (size - saturate) | sign;
        return size == 0 && unsigned_zero ? 0 : size | sign;
    };
    const Format *table = &format;
    ON_BOTH_SIDES(COUNT, __hip_cvt_double_to_fp8(x[i], __hip_saturation_t(i / 2 % 2), kind),
                  wanted(i, i / 2 % 2));
    ON_BOTH_SIDES(int(format.overflow()), __hip_cvt_fp8_to_halfraw(i, kind).x,
                  HALF.code(table->value(i)));
    ON_BOTH_SIDES(1, __hip_cvt_float_to_fp8(NAN, __HIP_SATFINITE, kind), nan);
    ON_BOTH_SIDES(1, __hisnan(__half(__hip_cvt_fp8_to_halfraw(nan, kind))), true);
}

Test(small_floats, eight_bit_formats)
{
    expect_fp8(__HIP_E4M3, Format(3, 7, 0x7e, 0x80), 0x7f);
    expect_fp8(__HIP_E5M2, Format(2, 15, 0x7b, 0x80), 0x7f);
    expect_fp8(__HIP_E4M3_FNUZ, Format(3, 8, 0x7f, 0x80), 0x80);
    expect_fp8(__HIP_E5M2_FNUZ, Format(2, 16, 0x7f, 0x80), 0x80);
    ON_BOTH_SIDES(1, __hip_fp8x4_e4m3(make_float4(1, -2, 1000, 0)).__x, 0x007ec038);
    ON_BOTH_SIDES(1, int(__half(hip_bfloat16(__hip_bfloat16(__half(__hip_fp8_e4m3(9)))))), 9);
    ON_BOTH_SIDES(1, int(__hip_fp8_e5m2_fnuz(__half(-13))), -12);
}

Test(small_floats, atomic_addition_leaves_the_neighbour_alone)
{
    const Buffer<__half> sums(4);
    __half *p = sums.data();
    on_device<int>(500, [=] __device__(int) {
        atomicAdd(p + 1, __half(2));
        unsafeAtomicAdd(reinterpret_cast<__half2 *>(p + 2), __half2(1, -1));
        return 0;
    });
    const int wanted[] = {0, 1000, 500, -500};
    for (int i = 0; i < 4; i++)
        cr_expect_eq(int(sums[i]), wanted[i]);
}

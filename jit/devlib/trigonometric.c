/* trigonometric.c: sine and cosine in single precision, and the bits of 2/pi that AMD's double
 * precision versions ask the hardware for. Only huge arguments take a branch. */
#include "jit/devlib/devlib.h"

#define fmaf __builtin_fmaf

/* One word of zeros stands for the bits before the point. */
static const CONSTANT uint64_t two_over_pi[] = {
    0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
    0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e,
    0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
    0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
    0xf0cfbc209af4361d,
};

enum { MOST_SKIPPED_BITS = 64 * (sizeof two_over_pi / sizeof *two_over_pi - 2) - 1 };

/* The 64 bits that follow the first `skipped` after the point. */
HELPER uint64_t two_over_pi_after(int32_t skipped)
{
    uint32_t position = clamp(skipped, -64, MOST_SKIPPED_BITS) + 64;
    return funnel_left_64(two_over_pi[position / 64], two_over_pi[position / 64 + 1], position);
}

/* 53 bits of 2/pi, starting past those that would only add whole turns to x. For the largest
 * exponents the result is scaled up, to keep it from underflowing. */
double AMDGCN(trig_preop_f64)(double x, int32_t segment)
{
    int32_t exponent = (int32_t)(AS(uint64_t, x) >> 52) & 0x7ff;
    int32_t skipped = (segment & 31) * 53 + (exponent > 1077 ? exponent - 1077 : 0);
    double bits = (double)(int64_t)(two_over_pi_after(skipped) >> 11);
    return LLVM(ldexp_f64_i32)(bits, (exponent >= 1968 ? 128 : 0) - 53 - skipped);
}

/* x = quadrant * pi/2 + remainder + tail, where only the quadrant's low two bits count. */
struct angle {
    float remainder, tail;
    uint32_t quadrant;
};

/* Payne and Hanek's method: x * 2/pi modulo 4, in fixed point with 62 bits of fraction. */
HELPER struct angle reduce_huge(float x)
{
    uint32_t bits = AS(uint32_t, x);
    uint64_t mantissa = (bits & 0x7fffff) | 0x800000;
    int32_t skipped = (int32_t)(bits >> 23) - 150 - 2;
    uint64_t quarters = mantissa * two_over_pi_after(skipped) +
                        (mantissa * (two_over_pi_after(skipped + 64) >> 32) >> 32);
    double exact = (double)(int64_t)(quarters << 2) * 0x1.921fb54442d18p-64;
    float remainder = x < INFINITY_F ? (float)exact : NAN_F;
    return (struct angle){remainder, (float)(exact - remainder), (quarters + (1ull << 61)) >> 62};
}

/* For x >= 0, with pi/2 in three parts. */
HELPER struct angle reduce(float x)
{
    const float shifter = 0x1.8p23f;
    float shifted = fmaf(x, 0x1.45f306p-1f, shifter), n = shifted - shifter;
    float first = fmaf(n, -0x1.921fb6p+0f, x), r = fmaf(n, 0x1.777a5cp-25f, first);
    float tail = fmaf(n, 0x1.ee59dap-50f, fmaf(n, 0x1.777a5cp-25f, first - r));
    struct angle angle = {r, tail, AS(uint32_t, shifted)};
    if (__builtin_expect(x > 0x1p16f, false))
        angle = reduce_huge(x);
    return angle;
}

/* The polynomials are minimax fits for |r| <= pi/4. */
HELPER float sine_of(struct angle angle)
{
    float r = angle.remainder, z = r * r;
    float odd = POLYNOMIAL(z, -0x1.555544p-3f, 0x1.1106bcp-7f, -0x1.99165p-13f);
    float even = POLYNOMIAL(z, -0.5f, 0x1.55554ap-5f, -0x1.6c0c14p-10f, 0x1.99de6ep-16f);
    float sine = r + fmaf(r * z, odd, angle.tail), cosine = 1 + fmaf(z, even, -r * angle.tail);
    return AS(float, AS(uint32_t, angle.quadrant & 1 ? cosine : sine) ^ angle.quadrant >> 1 << 31);
}

HELPER float sine_given(struct angle of_size, float x)
{
    of_size.quadrant += AS(uint32_t, x) >> 31 << 1;
    return sine_of(of_size);
}

HELPER float cosine_given(struct angle of_size)
{
    of_size.quadrant += 1;
    return sine_of(of_size);
}

float LLVM(sin_f32)(float x) { return sine_given(reduce(__builtin_fabsf(x)), x); }
float LLVM(cos_f32)(float x) { return cosine_given(reduce(__builtin_fabsf(x))); }

float __ocml_sincos_f32(float x, PRIVATE float *cosine)
{
    struct angle angle = reduce(__builtin_fabsf(x));
    *cosine = cosine_given(angle);
    return sine_given(angle, x);
}

/* The instructions take their angle in turns. */
HELPER struct angle reduce_turns(float turns)
{
    float quarters = 4 * (turns - __builtin_rintf(turns)), n = __builtin_rintf(quarters);
    return (struct angle){(quarters - n) * 0x1.921fb6p+0f, 0, AS(uint32_t, n + 0x1.8p23f)};
}

float AMDGCN(sin_f32)(float turns) { return sine_of(reduce_turns(turns)); }
float AMDGCN(cos_f32)(float turns) { return cosine_given(reduce_turns(turns)); }

// arithmetic.h: results that C leaves open and a GPU defines.
#pragma once

#include "tests/engine/support.h"

#include <cfenv>
#include <climits>
#include <cmath>

template <class T>
__global__ void
divide(const T *a, const T *b, T *quotient, T *rest, T uniform)
{
    int i = threadIdx.x;
    quotient[i] = a[i] / b[i];
    rest[i] = a[i] % b[i];
    quotient[64 + i] = a[0] / uniform;
}

template <class T>
static void
check_division()
{
    const T least = std::numeric_limits<T>::min(), most = std::numeric_limits<T>::max();
    const T values[8] = {least, most, T(most - 1), 0, 1, T(-1), 7, T(-13)};
    Array<T> a(64), b(64), quotient(128), rest(64);
    for (int i = 0; i < 64; i++) {
        a[i] = values[i / 8];
        b[i] = values[i % 8];
    }
    divide<T><<<1, 64>>>(a, b, quotient, rest, 0);
    SYNCHRONIZE();
    for (int i = 0; i < 64; i++)
        if (b[i] != 0 && !(a[i] == least && b[i] == T(-1)))
            cr_expect(quotient[i] == a[i] / b[i] && rest[i] == a[i] % b[i], "pair %d", i);
}

Test(arithmetic, division_is_exact_and_never_traps)
{
    check_division<int>();
    check_division<unsigned>();
    check_division<long long>();
}

__global__ void
split_index(unsigned long long *out, unsigned long long first, unsigned long long columns)
{
    unsigned long long i = first + threadIdx.x;
    if (threadIdx.x % 5 != 4) {
        out[threadIdx.x] = i / columns;
        out[64 + threadIdx.x] = i % columns;
        out[128 + threadIdx.x] = i % 1000;
    }
}

Test(arithmetic, long_division_is_exact_on_both_sides_of_an_int)
{
    const unsigned long long edges[] = {1, 49, INT_MAX - 40u, 1ull << 31, (1ull << 32) - 9, ~0ull};
    Array<unsigned long long> out(192);
    for (unsigned long long first : edges)
        for (unsigned long long columns : edges) {
            split_index<<<1, 64>>>(out, first, columns);
            SYNCHRONIZE();
            for (unsigned t = 0; t < 64; t += t % 5 == 3 ? 2 : 1) {
                cr_assert_eq(out[t], (first + t) / columns);
                cr_assert_eq(out[64 + t], (first + t) % columns);
                cr_assert_eq(out[128 + t], (first + t) % 1000);
            }
        }
}

__global__ void
convert_and_shift(const float *in, int *as_signed, unsigned *as_unsigned, unsigned *shifted)
{
    as_signed[threadIdx.x] = int(in[threadIdx.x]);
    as_unsigned[threadIdx.x] = unsigned(in[threadIdx.x]);
    shifted[threadIdx.x] = 3u << (30 + threadIdx.x);
}

Test(arithmetic, conversions_saturate_and_shift_counts_wrap)
{
    const float values[] = {NAN, 1e20f, -1e20f, -2.5f, 3e9f};
    const int as_signed[] = {0, INT_MAX, INT_MIN, -2, INT_MAX};
    const unsigned as_unsigned[] = {0, UINT_MAX, 0, 0, 3000000000u};
    Array<float> in(5);
    Array<int> got_signed(5);
    Array<unsigned> got_unsigned(5), shifted(5);
    std::copy_n(values, 5, &in[0]);
    convert_and_shift<<<1, 5>>>(in, got_signed, got_unsigned, shifted);
    SYNCHRONIZE();
    for (int i = 0; i < 5; i++) {
        cr_expect_eq(got_signed[i], as_signed[i], "value %d", i);
        cr_expect_eq(got_unsigned[i], as_unsigned[i], "value %d", i);
        cr_expect_eq(shifted[i], 3u << (30 + i) % 32);
    }
}

__global__ void
multiply_add(float *x)
{
    x[0] = x[0] * x[0] - x[1];
    x[2] = x[2] + x[3];
}

Test(arithmetic, fuses_and_rounds_to_nearest_whatever_the_host_does)
{
    Array<float> x(4);
    const float values[] = {1 + 0x1p-12f, 1 + 0x1p-11f, 1, 0x1p-30f};
    std::copy_n(values, 4, &x[0]);
    cr_assert_eq(fesetround(FE_UPWARD), 0);
    multiply_add<<<1, 1>>>(x);
    SYNCHRONIZE();
    cr_expect_eq(fegetround(), FE_UPWARD);
    cr_expect_eq(x[0], 0x1p-24f);
    cr_expect_eq(x[2], 1.0f);
}

__global__ void
round_to_bfloat(const double *in, float *out)
{
    __bf16 narrow = __bf16(in[threadIdx.x]);
    out[threadIdx.x] = float(__bf16(narrow + narrow));
}

Test(arithmetic, the_bfloat_type_rounds_once)
{
    Array<double> in(3);
    Array<float> out(3);
    const double values[] = {1 + 0x1p-8, 1 + 0x1p-8 + 0x1p-40, -(1 + 0x3p-8 - 0x1p-40)};
    std::copy_n(values, 3, &in[0]);
    round_to_bfloat<<<1, 3>>>(in, out);
    SYNCHRONIZE();
    cr_expect_eq(out[0], 2.0f);
    cr_expect_eq(out[1], 2 + 0x1p-6f);
    cr_expect_eq(out[2], -(2 + 0x1p-6f));
}

__global__ void
round_twice(const double *in, float *out)
{
    *out = float(_Float16(float(*in)));
}

Test(arithmetic, two_conversions_round_twice)
{
    Array<double> in(1, 65519.9999999);
    Array<float> out(1);
    round_twice<<<1, 1>>>(in, out);
    SYNCHRONIZE();
    cr_expect_eq(out[0], INFINITY);
}

/* rounding.hip: arithmetic and conversions in each rounding mode, against the host's own modes. */
#include "tests/language/support.h"

#include <cfenv>

namespace
{

constexpr int COUNT = 60000;
constexpr int MODES[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};

/* Volatile, so that the arithmetic stays between the changes of mode. */
template <class T, class Operation>
u64
in_mode(int mode, T a, T b, T c, Operation operation)
{
    const volatile T x = a, y = b, z = c;
    fesetround(MODES[mode]);
    const volatile auto result = operation(x, y, z);
    fesetround(FE_TONEAREST);
    return canonical(result);
}

/* Some addends nearly cancel the product, which is where an error is hardest to find. */
template <class T> struct Operands {
    Buffer<T> x = samples<T>(COUNT, 0), y = samples<T>(COUNT, 1), z = samples<T>(COUNT, 2);

    Operands()
    {
        for (int i = COUNT / 2; i < COUNT; i += 2)
            z[i] = from_bits<T>(bits_of<T>(-x[i] * y[i]) + noise(i) % 3);
    }
};

} // namespace

/* Thread i works on operands i / 4 in mode i % 4. */
#define IN_EACH_MODE(name, arguments)                                                              \
    canonical(i % 4 == 0   ? name##_rn arguments                                                   \
              : i % 4 == 1 ? name##_rz arguments                                                   \
              : i % 4 == 2 ? name##_ru arguments                                                   \
                           : name##_rd arguments)

#define ROUNDS_AS(name, arguments, expression)                                                     \
    EXPECT_EACH(4 * COUNT, IN_EACH_MODE(name, arguments),                                          \
                in_mode(i % 4, X, Y, Z,                                                            \
                        []([[maybe_unused]] auto a, [[maybe_unused]] auto b,                       \
                           [[maybe_unused]] auto c) { return expression; }))

#define X x[i / 4]
#define Y y[i / 4]
#define Z z[i / 4]

Test(rounding, single_precision_arithmetic)
{
    const Operands<float> operands;
    const float *x = operands.x.data(), *y = operands.y.data(), *z = operands.z.data();
    ROUNDS_AS(__fadd, (X, Y), a + b);
    ROUNDS_AS(__fsub, (X, Y), a - b);
    ROUNDS_AS(__fmul, (X, Y), a * b);
    ROUNDS_AS(__fdiv, (X, Y), a / b);
    ROUNDS_AS(__fsqrt, (X), sqrtf(a));
    ROUNDS_AS(__fmaf, (X, Y, Z), fmaf(a, b, c));
}

Test(rounding, double_precision_arithmetic)
{
    const Operands<double> operands;
    const double *x = operands.x.data(), *y = operands.y.data(), *z = operands.z.data();
    ROUNDS_AS(__dadd, (X, Y), a + b);
    ROUNDS_AS(__dmul, (X, Y), a * b);
    ROUNDS_AS(__ddiv, (X, Y), a / b);
    ROUNDS_AS(__dsqrt, (X), sqrt(a));
    ROUNDS_AS(__fma, (X, Y, Z), fma(a, b, c));
    ROUNDS_AS(__double2float, (X), float(a));
}

Test(rounding, integers_to_floating_point)
{
    const Buffer<long long> values(COUNT);
    for (int i = 0; i < COUNT; i++)
        values[i] = static_cast<long long>(noise(i) << noise(i, 1) % 32) >> i % 64;
    const long long *x = values.data(), *y = x, *z = x;
    ROUNDS_AS(__int2float, (X), float(int(a)));
    ROUNDS_AS(__uint2float, (X), float(u32(a)));
    ROUNDS_AS(__ll2float, (X), float(a));
    ROUNDS_AS(__ll2double, (X), double(a));
    ROUNDS_AS(__ull2float, (X), float(static_cast<long double>(u64(a))));
    ROUNDS_AS(__ull2double, (X), double(static_cast<long double>(u64(a))));
}

template <class Integer>
static Integer
saturated(long double x)
{
    using limits = std::numeric_limits<Integer>;
    const auto low = static_cast<long double>(limits::min());
    return std::isnan(x) ? 0 : Integer(std::clamp(x, low, static_cast<long double>(limits::max())));
}

Test(rounding, floating_point_to_integers_saturates)
{
    const Buffer<float> values = samples<float>(COUNT);
    const float *x = values.data(), *y = x, *z = x;
    ROUNDS_AS(__float2int, (X), saturated<int>(nearbyintf(a)));
    ROUNDS_AS(__float2uint, (X), saturated<u32>(nearbyintf(a)));
    ROUNDS_AS(__double2ll, (X), saturated<long long>(nearbyintf(a)));
}

Test(rounding, explicit_rounding_is_never_fused)
{
    const Buffer<float> x(1);
    x[0] = 1 + 0x1p-12f;
    const float *p = x.data();
    EXPECT_EACH(1, bits_of(__fadd_rn(__fmul_rn(*p, *p), -1)), bits_of(0x1p-11f));
}

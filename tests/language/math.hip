/* math.hip: device mathematics against the host's long double, in units in the last place. */
#include "tests/language/support.h"

namespace
{

constexpr int COUNT = 40000;

/* The error of a zero with the wrong sign. Only some of AMD's functions are allowed that much. */
constexpr double WRONG_ZERO = 2;
constexpr long double PI = 3.141592653589793238462643383279502884L;

template <class T>
double
ulps_between(T got, long double exact)
{
    const T rounded = static_cast<T>(exact);
    if (std::isnan(got) || std::isnan(rounded))
        return std::isnan(got) && std::isnan(rounded) ? 0 : INFINITY;
    if (std::isinf(got))
        return got == rounded ? 0 : INFINITY;
    if (exact == 0 && got == 0)
        return bits_of(got) == bits_of(rounded) ? 0 : WRONG_ZERO;
    using limits = std::numeric_limits<T>;
    const int exponent = std::clamp(ilogbl(exact), limits::min_exponent - 1, limits::max_exponent);
    return static_cast<double>(fabsl(got - exact) / ldexpl(1, exponent - limits::digits + 1));
}

template <class T, class Device>
void
expect_close(const char *what, Device device, long double (*host)(long double, long double),
             double limit)
{
    static const Buffer<T> &xs = *new Buffer<T>(samples<T>(COUNT, 0));
    static const Buffer<T> &ys = *new Buffer<T>(samples<T>(COUNT, 1));
    const T *x = xs.data(), *y = ys.data();
    const Buffer<T> got = on_device<T>(COUNT, [=] __device__(int i) { return device(x[i], y[i]); });

    int worst = 0;
    double most = 0;
    for (int i = 0; i < COUNT; i++) {
        const double error = ulps_between(got[i], host(x[i], y[i]));
        worst = error > most ? i : worst;
        most = std::max(error, most);
    }
    cr_log_info("%s: %.2f ulp", what, most);
    cr_expect_leq(most, limit, "%s is %a for x = %a, y = %a, which is %g ulp from %La", what,
                  double(got[worst]), double(x[worst]), double(y[worst]), most,
                  host(x[worst], y[worst]));
}

long double
sin_of_half_turns(long double x)
{
    const long double whole = roundl(x), sine = sinl(PI * (x - whole));
    return x == whole && std::isfinite(x) ? copysignl(0, x) : fmodl(whole, 2) == 0 ? sine : -sine;
}

} // namespace

#define CLOSE(T, device, host, limit)                                                              \
    expect_close<T>(                                                                               \
        #device, [] __device__(T x, T y __attribute__((unused))) -> T { return device; },          \
        [](long double x, [[maybe_unused]] long double y) -> long double { return host; }, limit)

#define UNARY(name, single_limit, double_limit)                                                    \
    CLOSE(float, name##f(x), name##l(x), single_limit);                                            \
    CLOSE(double, name(x), name##l(x), double_limit)

#define BINARY(name, single_limit, double_limit)                                                   \
    CLOSE(float, name##f(x, y), name##l(x, y), single_limit);                                      \
    CLOSE(double, name(x, y), name##l(x, y), double_limit)

Test(math, exponentials_and_logarithms)
{
    UNARY(exp, 1, 1);
    UNARY(exp2, 1, 1);
    UNARY(exp10, 0.51, 1);
    UNARY(expm1, 2, 2);
    UNARY(log, 1, 1);
    UNARY(log2, 1.1, 1);
    UNARY(log10, 0.51, 1);
    UNARY(log1p, 1, 2);
    BINARY(pow, 0.55, 2);
}

Test(math, trigonometry_for_arguments_of_any_size)
{
    UNARY(sin, 1.2, 1);
    UNARY(cos, 1.2, 1);
    UNARY(tan, 4, 2);
    UNARY(asin, 4, 2);
    UNARY(atan, 2.5, 2);
    BINARY(atan2, 3, 2);
    CLOSE(float, sinpif(x), sin_of_half_turns(x), 2);
    CLOSE(float, (sincosf(x, &x, &y), x), sinl(x), 1.2);
    CLOSE(float, (sincosf(x, &x, &y), y), cosl(x), 1.2);
}

Test(math, hyperbolic_and_special_functions)
{
    UNARY(sinh, 3, 2);
    UNARY(tanh, 1.5, 2);
    UNARY(asinh, 3, 2);
    UNARY(erf, 1.2, 2);
    UNARY(erfc, 4, 5);
    CLOSE(float, tgammaf(x), tgammal(x), 2);
}

Test(math, roots)
{
    UNARY(sqrt, 0.5, 0.501);
    UNARY(cbrt, 2, 1);
    BINARY(hypot, 2, 2);
    CLOSE(float, rsqrtf(x), 1 / sqrtl(x), 1.5);
    CLOSE(double, rsqrt(x), 1 / sqrtl(x), 1.5);
    CLOSE(float, __frsqrt_rn(x), 1 / sqrtl(x), 0.5);
}

Test(math, exact_functions)
{
    UNARY(round, 0, 0);
    UNARY(logb, 0, 0);
    BINARY(fmod, 0, 0);
    BINARY(remainder, 0, 0);
    CLOSE(float, modff(x, &y), modfl(x, &y), 0);
    CLOSE(double, __builtin_modf(x, &y), modfl(x, &y), 0);
}

template <class T>
static void
expect_exact_scaling(int range)
{
    const Buffer<T> values = samples<T>(COUNT);
    const T *x = values.data();
    const auto scaled = [=](int i) {
        const int extreme = i % 2 ? INT_MAX : INT_MIN;
        return canonical(std::ldexp(x[i], i % 101 ? int(noise(i) % (2 * range)) - range : extreme));
    };
    const auto split = [=](int i) {
        int exponent = 0;
        const T mantissa = std::frexp(x[i], &exponent);
        return canonical(mantissa) * 4099 + exponent;
    };
    EXPECT_EACH(COUNT, scaled(i), scaled(i));
    EXPECT_EACH(COUNT, split(i), split(i));
}

Test(math, ldexp_and_frexp_are_exact_across_subnormals)
{
    expect_exact_scaling<float>(300);
    expect_exact_scaling<double>(2200);
}

Test(math, instructions_follow_the_hardware)
{
    const Buffer<float> values = samples<float>(COUNT);
    const float *x = values.data();
    const auto kind = [](float v) {
        const int positive = std::isinf(v) ? 9 : std::isnormal(v) ? 8 : v != 0 ? 7 : 6;
        return std::isnan(v)     ? int(bits_of(v) >> 22 & 1)
               : std::signbit(v) ? 11 - positive
                                 : positive;
    };
    EXPECT_EACH(COUNT, __builtin_amdgcn_classf(x[i], u32(noise(i))), noise(i) >> kind(x[i]) & 1);
    EXPECT_EACH(7, __builtin_amdgcn_fmed3f(i, 4, 2), std::clamp(i, 2, 4));
    EXPECT_EACH(9, lrintf(1000 * __builtin_amdgcn_sinf(i / 8.0f)), lrintl(1000 * sinl(i * PI / 4)));
    EXPECT_EACH(1, __builtin_amdgcn_fractf(-1e-30f) < 1, true);
}

Test(math, the_standard_complex_type_works_on_the_device)
{
    const auto value = [](int i) {
        const std::complex<double> z(i * 0.25 - 3, 1.5);
        return llround(1e9 * std::abs(std::exp(z) / (z * z) + std::sqrt(z)));
    };
    EXPECT_EACH(24, value(i), value(i));
}

/* host_mathematics.h: the functions beyond the C library's that host code may call too. Each is a
 * template, which the C library's own outranks where it has gained one. */
#ifndef LS_CUDA_LANGUAGE_HOST_MATHEMATICS_H
#define LS_CUDA_LANGUAGE_HOST_MATHEMATICS_H

namespace __lockstep
{

/* Reduces exactly, so that whole and half turns give exact results. */
inline double sine_of_half_turns(double x)
{
    const double turn = __builtin_remainder(x, 2);
    const double folded = __builtin_fabs(turn) > 0.5 ? __builtin_copysign(1, turn) - turn : turn;
    return __builtin_sin(3.14159265358979323846 * folded);
}

inline double cosine_of_half_turns(double x)
{
    return sine_of_half_turns(0.5 - __builtin_fabs(__builtin_remainder(x, 2)));
}

} // namespace __lockstep

#define __LS_ON_HOST(name, expression)                                                             \
    template <class = void> double name(double x) { return expression; }                           \
    template <class = void> float name##f(float x) { return (float)name<>(x); }

__LS_ON_HOST(rsqrt, 1 / __builtin_sqrt(x))
__LS_ON_HOST(rcbrt, 1 / __builtin_cbrt(x))
__LS_ON_HOST(sinpi, __lockstep::sine_of_half_turns(x))
__LS_ON_HOST(cospi, __lockstep::cosine_of_half_turns(x))
__LS_ON_HOST(normcdf, __builtin_erfc(-x * 0.70710678118654752440) / 2)

#undef __LS_ON_HOST

#endif

/* hip_complex.h: complex numbers as float2 and double2, for C and C++ on the host and the device.
 */
#ifndef HIP_COMPLEX_H
#define HIP_COMPLEX_H

#include <hip/hip_vector_types.h>

#ifndef __HIPCC_RTC__
#include <math.h>
#endif

typedef float2 hipFloatComplex;
typedef double2 hipDoubleComplex;
typedef hipFloatComplex hipComplex;

/* `f` is the suffix of the single-precision names. */
#define __LS_COMPLEX(Z, T, f)                                                                      \
    __LS_HOST_DEVICE Z make_##Z(T real, T imaginary)                                               \
    {                                                                                              \
        return make_##T##2(real, imaginary);                                                       \
    }                                                                                              \
    __LS_HOST_DEVICE T hipCreal##f(Z z)                                                            \
    {                                                                                              \
        return z.x;                                                                                \
    }                                                                                              \
    __LS_HOST_DEVICE T hipCimag##f(Z z)                                                            \
    {                                                                                              \
        return z.y;                                                                                \
    }                                                                                              \
    __LS_HOST_DEVICE Z hipConj##f(Z z)                                                             \
    {                                                                                              \
        return make_##Z(z.x, -z.y);                                                                \
    }                                                                                              \
    __LS_HOST_DEVICE T hipCsqabs##f(Z z)                                                           \
    {                                                                                              \
        return z.x * z.x + z.y * z.y;                                                              \
    }                                                                                              \
    __LS_HOST_DEVICE T hipCabs##f(Z z)                                                             \
    {                                                                                              \
        return __builtin_sqrt##f(hipCsqabs##f(z));                                                 \
    }                                                                                              \
    __LS_HOST_DEVICE Z hipCadd##f(Z a, Z b)                                                        \
    {                                                                                              \
        return make_##Z(a.x + b.x, a.y + b.y);                                                     \
    }                                                                                              \
    __LS_HOST_DEVICE Z hipCsub##f(Z a, Z b)                                                        \
    {                                                                                              \
        return make_##Z(a.x - b.x, a.y - b.y);                                                     \
    }                                                                                              \
    __LS_HOST_DEVICE Z hipCmul##f(Z a, Z b)                                                        \
    {                                                                                              \
        return make_##Z(a.x * b.x - a.y * b.y, a.y * b.x + a.x * b.y);                             \
    }                                                                                              \
    __LS_HOST_DEVICE Z hipCdiv##f(Z a, Z b)                                                        \
    {                                                                                              \
        const Z scaled = hipCmul##f(a, hipConj##f(b));                                             \
        return make_##Z(scaled.x / hipCsqabs##f(b), scaled.y / hipCsqabs##f(b));                   \
    }                                                                                              \
    __LS_HOST_DEVICE Z hipCfma##f(Z a, Z b, Z c)                                                   \
    {                                                                                              \
        return make_##Z(a.x * b.x + c.x - a.y * b.y, a.y * b.x + c.y + a.x * b.y);                 \
    }

__LS_COMPLEX(hipFloatComplex, float, f)
__LS_COMPLEX(hipDoubleComplex, double, )

#undef __LS_COMPLEX

__LS_HOST_DEVICE hipComplex
make_hipComplex(float real, float imaginary)
{
    return make_hipFloatComplex(real, imaginary);
}

__LS_HOST_DEVICE hipFloatComplex
hipComplexDoubleToFloat(hipDoubleComplex z)
{
    return make_hipFloatComplex((float)z.x, (float)z.y);
}

__LS_HOST_DEVICE hipDoubleComplex
hipComplexFloatToDouble(hipFloatComplex z)
{
    return make_hipDoubleComplex(z.x, z.y);
}

#endif

/* cuComplex.h: complex numbers as float2 and double2, for C and C++ on the host and the device. */
#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

#include "../lockstep/device/complex.h"
#include "vector_functions.h"

#ifndef __CUDACC_RTC__
#include <math.h>
#endif

#ifdef LS_WITH_MUSA
__LS_COMPLEX(mu)
#else
__LS_COMPLEX(cu)
#endif

/* Neither overflows unless its result does. */
#define __LS_QUOTIENTS(T, f)                                                                       \
    __LS_HOST_DEVICE T cuCabs##f(T##2 z)                                                           \
    {                                                                                              \
        return hypot##f(z.x, z.y);                                                                 \
    }                                                                                              \
    __LS_HOST_DEVICE T##2 cuCdiv##f(T##2 a, T##2 b)                                                \
    {                                                                                              \
        const T size = __builtin_fabs##f(b.x) + __builtin_fabs##f(b.y);                            \
        const T##2 unit = make_##T##2(b.x / size, b.y / size);                                     \
        const T##2 product = cuCmul##f(make_##T##2(a.x / size, a.y / size), cuConj##f(unit));      \
        const T norm = unit.x * unit.x + unit.y * unit.y;                                          \
        return make_##T##2(product.x / norm, product.y / norm);                                    \
    }

__LS_QUOTIENTS(float, f)
__LS_QUOTIENTS(double, )

#undef __LS_QUOTIENTS

#endif

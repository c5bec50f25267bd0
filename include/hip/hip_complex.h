/* hip_complex.h: complex numbers as float2 and double2, for C and C++ on the host and the device.
 */
#ifndef HIP_COMPLEX_H
#define HIP_COMPLEX_H

#include <hip/hip_vector_types.h>
#include <lockstep/device/complex.h>

#ifndef __HIPCC_RTC__
#include <math.h>
#endif

__LS_COMPLEX(hip)

/* `f` is the suffix of the single-precision names. */
#define __LS_QUOTIENTS(Z, T, f)                                                                    \
    __LS_HOST_DEVICE T hipCsqabs##f(Z z)                                                           \
    {                                                                                              \
        return z.x * z.x + z.y * z.y;                                                              \
    }                                                                                              \
    __LS_HOST_DEVICE T hipCabs##f(Z z)                                                             \
    {                                                                                              \
        return __builtin_sqrt##f(hipCsqabs##f(z));                                                 \
    }                                                                                              \
    __LS_HOST_DEVICE Z hipCdiv##f(Z a, Z b)                                                        \
    {                                                                                              \
        const Z scaled = hipCmul##f(a, hipConj##f(b));                                             \
        return make_##Z(scaled.x / hipCsqabs##f(b), scaled.y / hipCsqabs##f(b));                   \
    }

__LS_QUOTIENTS(hipFloatComplex, float, f)
__LS_QUOTIENTS(hipDoubleComplex, double, )

#undef __LS_QUOTIENTS

#endif

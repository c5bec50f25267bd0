/* complex.h: the functions on complex numbers that vendors compute alike. */
#ifndef LOCKSTEP_DEVICE_COMPLEX_H
#define LOCKSTEP_DEVICE_COMPLEX_H

/* Z is the vector of two T. `v` is the vendor's prefix, and `f` the suffix for single precision. */
#define __LS_COMPLEX_ARITHMETIC(v, Z, T, f)                                                        \
    __LS_HOST_DEVICE Z make_##Z(T real, T imaginary) { return make_##T##2(real, imaginary); }      \
    __LS_HOST_DEVICE T v##Creal##f(Z z) { return z.x; }                                            \
    __LS_HOST_DEVICE T v##Cimag##f(Z z) { return z.y; }                                            \
    __LS_HOST_DEVICE Z v##Conj##f(Z z) { return make_##Z(z.x, -z.y); }                             \
    __LS_HOST_DEVICE Z v##Cadd##f(Z a, Z b) { return make_##Z(a.x + b.x, a.y + b.y); }             \
    __LS_HOST_DEVICE Z v##Csub##f(Z a, Z b) { return make_##Z(a.x - b.x, a.y - b.y); }             \
    __LS_HOST_DEVICE Z v##Cmul##f(Z a, Z b)                                                        \
    {                                                                                              \
        return make_##Z(a.x * b.x - a.y * b.y, a.y * b.x + a.x * b.y);                             \
    }                                                                                              \
    __LS_HOST_DEVICE Z v##Cfma##f(Z a, Z b, Z c)                                                   \
    {                                                                                              \
        return make_##Z(a.x * b.x + c.x - a.y * b.y, a.y * b.x + c.y + a.x * b.y);                 \
    }

#define __LS_COMPLEX(v)                                                                            \
    typedef float2 v##FloatComplex, v##Complex;                                                    \
    typedef double2 v##DoubleComplex;                                                              \
    __LS_COMPLEX_ARITHMETIC(v, v##FloatComplex, float, f)                                          \
    __LS_COMPLEX_ARITHMETIC(v, v##DoubleComplex, double, )                                         \
    __LS_HOST_DEVICE float2 make_##v##Complex(float real, float imaginary)                         \
    {                                                                                              \
        return make_float2(real, imaginary);                                                       \
    }                                                                                              \
    __LS_HOST_DEVICE float2 v##ComplexDoubleToFloat(double2 z)                                     \
    {                                                                                              \
        return make_float2((float)z.x, (float)z.y);                                                \
    }                                                                                              \
    __LS_HOST_DEVICE double2 v##ComplexFloatToDouble(float2 z) { return make_double2(z.x, z.y); }

#endif

/* blas_complex.h: the complex types that BLAS libraries have of their own. */
#ifndef LOCKSTEP_BLAS_COMPLEX_H
#define LOCKSTEP_BLAS_COMPLEX_H

#ifdef __cplusplus

#define __LS_BLAS_COMPLEX(Name, T)                                                                 \
    struct Name {                                                                                  \
        T x, y;                                                                                    \
        Name() = default;                                                                          \
        constexpr Name(T real, T imaginary = 0) : x(real), y(imaginary) {}                         \
        constexpr T real() const { return x; }                                                     \
        constexpr T imag() const { return y; }                                                     \
        void real(T value) { x = value; }                                                          \
        void imag(T value) { y = value; }                                                          \
    }

#else

#define __LS_BLAS_COMPLEX(Name, T)                                                                 \
    typedef struct Name {                                                                          \
        T x, y;                                                                                    \
    } Name

#endif

#endif

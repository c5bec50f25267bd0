/* hip_vector_types.h: float4 and the other short vectors, and their make_ functions. In C they are
 * plain structs. Those of two and four elements are aligned to their size. */
#ifndef HIP_VECTOR_TYPES_H
#define HIP_VECTOR_TYPES_H

#include <lockstep/device/attributes.h>

#ifdef __cplusplus

extern "C++" {
#include <hip/detail/vector_class.h>
}

#define __LS_VECTOR(name, T, count, alignment, ...) typedef HIP_vector_type<T, count> name##count;
#define __LS_MAKE(V, ...) return V(__VA_ARGS__);

#else

#define __LS_VECTOR(name, T, count, alignment, ...)                                                \
    typedef struct __align__((alignment) * sizeof(T)) {                                            \
        T __VA_ARGS__;                                                                             \
    } name##count;
#define __LS_MAKE(V, ...)                                                                          \
    V vector = {__VA_ARGS__};                                                                      \
    return vector;

#endif

// clang-format off
#define __LS_VECTORS(name, T)                                                                      \
    __LS_VECTOR(name, T, 1, 1, x)                                                                  \
    __LS_VECTOR(name, T, 2, 2, x, y)                                                               \
    __LS_VECTOR(name, T, 3, 1, x, y, z)                                                            \
    __LS_VECTOR(name, T, 4, 4, x, y, z, w)                                                         \
    __LS_HOST_DEVICE name##1 make_##name##1(T x) { __LS_MAKE(name##1, x) }                         \
    __LS_HOST_DEVICE name##2 make_##name##2(T x, T y) { __LS_MAKE(name##2, x, y) }                 \
    __LS_HOST_DEVICE name##3 make_##name##3(T x, T y, T z) { __LS_MAKE(name##3, x, y, z) }         \
    __LS_HOST_DEVICE name##4 make_##name##4(T x, T y, T z, T w) { __LS_MAKE(name##4, x, y, z, w) }
// clang-format on

__LS_VECTORS(char, char)
__LS_VECTORS(uchar, unsigned char)
__LS_VECTORS(short, short)
__LS_VECTORS(ushort, unsigned short)
__LS_VECTORS(int, int)
__LS_VECTORS(uint, unsigned int)
__LS_VECTORS(long, long)
__LS_VECTORS(ulong, unsigned long)
__LS_VECTORS(longlong, long long)
__LS_VECTORS(ulonglong, unsigned long long)
__LS_VECTORS(float, float)
__LS_VECTORS(double, double)

#undef __LS_VECTORS
#undef __LS_MAKE
#undef __LS_VECTOR

#endif

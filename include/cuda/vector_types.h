/* vector_types.h: float4 and the other short vectors, which are plain structs, and dim3. Those of
 * two and four elements are aligned to their size, up to 16 bytes. */
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#include "host_defines.h"

#define __LS_VECTOR(name, T, alignment, ...)                                                       \
    typedef struct __align__(alignment) name {                                                     \
        T __VA_ARGS__;                                                                             \
    } name;

#define __LS_VECTORS(name, T)                                                                      \
    __LS_VECTOR(name##1, T, sizeof(T), x)                                                          \
    __LS_VECTOR(name##2, T, 2 * sizeof(T), x, y)                                                   \
    __LS_VECTOR(name##3, T, sizeof(T), x, y, z)                                                    \
    __LS_VECTOR(name##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16, x, y, z, w)

/* Four elements of 8 bytes also come with their alignment in their name. */
#define __LS_ALIGNED_VECTORS(name, T)                                                              \
    __LS_VECTOR(name##4_16a, T, 16, x, y, z, w)                                                    \
    __LS_VECTOR(name##4_32a, T, 32, x, y, z, w)

/* Calls `X(name, element)` for each family with elements of 8 bytes, and for each family. */
#define __LS_EACH_WIDE_VECTOR(X)                                                                   \
    X(long, long)                                                                                  \
    X(ulong, unsigned long)                                                                        \
    X(longlong, long long)                                                                         \
    X(ulonglong, unsigned long long)                                                               \
    X(double, double)
#define __LS_EACH_VECTOR(X)                                                                        \
    X(char, signed char)                                                                           \
    X(uchar, unsigned char)                                                                        \
    X(short, short)                                                                                \
    X(ushort, unsigned short)                                                                      \
    X(int, int)                                                                                    \
    X(uint, unsigned int)                                                                          \
    X(float, float)                                                                                \
    __LS_EACH_WIDE_VECTOR(X)

__LS_EACH_VECTOR(__LS_VECTORS)
__LS_EACH_WIDE_VECTOR(__LS_ALIGNED_VECTORS)

#undef __LS_ALIGNED_VECTORS
#undef __LS_VECTORS
#undef __LS_VECTOR

typedef struct dim3 {
    unsigned int x, y, z;
#ifdef __cplusplus
    __host__ __device__ constexpr dim3(unsigned int columns = 1, unsigned int rows = 1,
                                       unsigned int layers = 1)
        : x(columns), y(rows), z(layers)
    {
    }
    __host__ __device__ constexpr dim3(uint3 extent) : x(extent.x), y(extent.y), z(extent.z) {}
    __host__ __device__ constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
} dim3;

#endif

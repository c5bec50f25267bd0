/* vector_functions.h: make_float4 and its kin. */
#ifndef __VECTOR_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

#define __LS_MAKE(V, parameters, ...)                                                              \
    __LS_HOST_DEVICE V make_##V parameters                                                         \
    {                                                                                              \
        V vector = {__VA_ARGS__};                                                                  \
        return vector;                                                                             \
    }

#define __LS_MAKERS(name, T)                                                                       \
    __LS_MAKE(name##1, (T x), x)                                                                   \
    __LS_MAKE(name##2, (T x, T y), x, y)                                                           \
    __LS_MAKE(name##3, (T x, T y, T z), x, y, z)                                                   \
    __LS_MAKE(name##4, (T x, T y, T z, T w), x, y, z, w)

#define __LS_ALIGNED_MAKERS(name, T)                                                               \
    __LS_MAKE(name##4_16a, (T x, T y, T z, T w), x, y, z, w)                                       \
    __LS_MAKE(name##4_32a, (T x, T y, T z, T w), x, y, z, w)

__LS_EACH_VECTOR(__LS_MAKERS)
__LS_EACH_WIDE_VECTOR(__LS_ALIGNED_MAKERS)

#undef __LS_ALIGNED_MAKERS
#undef __LS_MAKERS
#undef __LS_MAKE

#endif

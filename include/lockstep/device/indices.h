/* indices.h: threadIdx, blockIdx, blockDim and gridDim. They are objects with no storage, whose
 * members are calls. The vendor's header defines dim3 and uint3 first. */
#ifndef LOCKSTEP_DEVICE_INDICES_H
#define LOCKSTEP_DEVICE_INDICES_H

#include "target.h"

#define __LS_INDEX_AXIS(axis, value)                                                               \
    __declspec(property(get = __get_##axis)) unsigned int axis;                                    \
    static __LS_DEVICE unsigned int __get_##axis() { return (unsigned int)(value); }

/* Weak, because a conversion takes the object's address, and nothing defines it. */
#define __LS_INDEX(name)                                                                           \
    struct __hip_builtin_##name##_t {                                                              \
        __LS_INDEX_AXIS(x, __LS_##name(x, 0))                                                      \
        __LS_INDEX_AXIS(y, __LS_##name(y, 1))                                                      \
        __LS_INDEX_AXIS(z, __LS_##name(z, 2))                                                      \
        __LS_DEVICE operator dim3() const { return dim3(x, y, z); }                                \
        __LS_DEVICE operator uint3() const { return make_uint3(x, y, z); }                         \
    };                                                                                             \
    extern const __device__ __attribute__((weak)) __hip_builtin_##name##_t name;

__LS_INDEX(threadIdx)
__LS_INDEX(blockIdx)
__LS_INDEX(blockDim)
__LS_INDEX(gridDim)

#undef __LS_INDEX
#undef __LS_INDEX_AXIS

#endif

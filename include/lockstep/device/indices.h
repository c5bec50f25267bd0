/* indices.h: threadIdx, blockIdx, blockDim and gridDim. They are objects with no storage, whose
 * members are calls. The vendor's header defines dim3 and uint3 first. */
#ifndef LOCKSTEP_DEVICE_INDICES_H
#define LOCKSTEP_DEVICE_INDICES_H

#include "attributes.h"

extern "C" {
__device__ __attribute__((const)) __SIZE_TYPE__ __ockl_get_local_size(unsigned int axis);
__device__ __attribute__((const)) __SIZE_TYPE__ __ockl_get_num_groups(unsigned int axis);
}

#define __LS_INDEX_AXIS(axis, value)                                                               \
    __declspec(property(get = __get_##axis)) unsigned int axis;                                    \
    static __LS_DEVICE unsigned int __get_##axis() { return (unsigned int)(value); }

/* Weak, because a conversion takes the object's address, and nothing defines it. */
#define __LS_INDEX(name, along_x, along_y, along_z)                                                \
    struct __hip_builtin_##name##_t {                                                              \
        __LS_INDEX_AXIS(x, along_x)                                                                \
        __LS_INDEX_AXIS(y, along_y)                                                                \
        __LS_INDEX_AXIS(z, along_z)                                                                \
        __LS_DEVICE operator dim3() const { return dim3(x, y, z); }                                \
        __LS_DEVICE operator uint3() const { return make_uint3(x, y, z); }                         \
    };                                                                                             \
    extern const __device__ __attribute__((weak)) __hip_builtin_##name##_t name;

__LS_INDEX(threadIdx, __builtin_amdgcn_workitem_id_x(), __builtin_amdgcn_workitem_id_y(),
           __builtin_amdgcn_workitem_id_z())
__LS_INDEX(blockIdx, __builtin_amdgcn_workgroup_id_x(), __builtin_amdgcn_workgroup_id_y(),
           __builtin_amdgcn_workgroup_id_z())
__LS_INDEX(blockDim, __ockl_get_local_size(0), __ockl_get_local_size(1), __ockl_get_local_size(2))
__LS_INDEX(gridDim, __ockl_get_num_groups(0), __ockl_get_num_groups(1), __ockl_get_num_groups(2))

#undef __LS_INDEX
#undef __LS_INDEX_AXIS

#endif

/* atomics.h: atomicAdd and its kin, for the block, the device and the system. All are relaxed.
 * They are overloads and not templates, so that the value converts to the type of the address. */
#ifndef LOCKSTEP_DEVICE_ATOMICS_H
#define LOCKSTEP_DEVICE_ATOMICS_H

#include "traits.h"

#define __LS_IN_EACH_SCOPE(define, name, ...)                                                      \
    define(name##_block, __HIP_MEMORY_SCOPE_WORKGROUP, __VA_ARGS__)                                \
        define(name, __HIP_MEMORY_SCOPE_AGENT, __VA_ARGS__)                                        \
            define(name##_system, __HIP_MEMORY_SCOPE_SYSTEM, __VA_ARGS__)

#define __LS_UPDATE(name, scope, T, operation)                                                     \
    __LS_DEVICE T name(T *address, T value)                                                        \
    {                                                                                              \
        return __hip_atomic_##operation(address, value, __ATOMIC_RELAXED, scope);                  \
    }

/* Compares bits, so that a loop over a NaN ends. */
#define __LS_COMPARE_AND_SWAP(name, scope, T)                                                      \
    __LS_DEVICE T name(T *address, T expected, T value)                                            \
    {                                                                                              \
        __hip_atomic_compare_exchange_strong(address, &expected, value, __ATOMIC_RELAXED,          \
                                             __ATOMIC_RELAXED, scope);                             \
        return expected;                                                                           \
    }

#define __LS_ARITHMETIC(T)                                                                         \
    __LS_IN_EACH_SCOPE(__LS_UPDATE, atomicAdd, T, fetch_add)                                       \
    __LS_IN_EACH_SCOPE(__LS_UPDATE, atomicSub, T, fetch_sub)                                       \
    __LS_IN_EACH_SCOPE(__LS_UPDATE, atomicMin, T, fetch_min)                                       \
    __LS_IN_EACH_SCOPE(__LS_UPDATE, atomicMax, T, fetch_max)                                       \
    __LS_IN_EACH_SCOPE(__LS_UPDATE, atomicExch, T, exchange)                                       \
    __LS_IN_EACH_SCOPE(__LS_COMPARE_AND_SWAP, atomicCAS, T)

#define __LS_BITWISE(T)                                                                            \
    __LS_IN_EACH_SCOPE(__LS_UPDATE, atomicAnd, T, fetch_and)                                       \
    __LS_IN_EACH_SCOPE(__LS_UPDATE, atomicOr, T, fetch_or)                                         \
    __LS_IN_EACH_SCOPE(__LS_UPDATE, atomicXor, T, fetch_xor)

/* AMD offers each floating-point atomic in a safe and a fast form, which are one here. */
#define __LS_SAFE_AND_UNSAFE(T, suffix, operation)                                                 \
    __LS_UPDATE(safeAtomic##suffix, __HIP_MEMORY_SCOPE_AGENT, T, operation)                        \
    __LS_UPDATE(unsafeAtomic##suffix, __HIP_MEMORY_SCOPE_AGENT, T, operation)
#define __LS_FLOATING(T)                                                                           \
    __LS_ARITHMETIC(T)                                                                             \
    __LS_SAFE_AND_UNSAFE(T, Add, fetch_add)                                                        \
    __LS_SAFE_AND_UNSAFE(T, Min, fetch_min)                                                        \
    __LS_SAFE_AND_UNSAFE(T, Max, fetch_max)

#define __LS_WRAPPING(suffix, scope)                                                               \
    __LS_DEVICE unsigned int atomicInc##suffix(unsigned int *address, unsigned int limit)          \
    {                                                                                              \
        return __builtin_amdgcn_atomic_inc32(address, limit, __ATOMIC_RELAXED, scope);             \
    }                                                                                              \
    __LS_DEVICE unsigned int atomicDec##suffix(unsigned int *address, unsigned int limit)          \
    {                                                                                              \
        return __builtin_amdgcn_atomic_dec32(address, limit, __ATOMIC_RELAXED, scope);             \
    }

__LS_EACH_WORD(__LS_ARITHMETIC)
__LS_EACH_WORD(__LS_BITWISE)
__LS_FLOATING(float)
__LS_FLOATING(double)
__LS_IN_EACH_SCOPE(__LS_COMPARE_AND_SWAP, atomicCAS, unsigned short)
__LS_WRAPPING(_block, "workgroup")
__LS_WRAPPING(, "agent")
__LS_WRAPPING(_system, "")

__LS_DEVICE void atomicAddNoRet(float *address, float value) { atomicAdd(address, value); }

#undef __LS_WRAPPING
#undef __LS_FLOATING
#undef __LS_SAFE_AND_UNSAFE
#undef __LS_BITWISE
#undef __LS_ARITHMETIC
#undef __LS_COMPARE_AND_SWAP
#undef __LS_UPDATE
#undef __LS_IN_EACH_SCOPE

#endif

/* atomics.h: atomicAdd and its kin, for the block, the device and the system. All are relaxed.
 *
 * They are overloads, so that the value converts to the type of the address, and for exactly the
 * types that AMD has, since programs write the others themselves. Those that only other vendors
 * have are templates, which a program's own outrank. In MUSA and CUDA all are. */
#ifndef LOCKSTEP_DEVICE_ATOMICS_H
#define LOCKSTEP_DEVICE_ATOMICS_H

#include "target.h"
#include "traits.h"

#define __LS_OPTIONAL template <class = void>
#ifdef __LS_LIKE_CUDA
#define __LS_IN_HIP __LS_OPTIONAL
#else
#define __LS_IN_HIP
#endif

// clang-format off
#define __LS_IN_EACH_SCOPE(define, name, ...)                                                      \
    __LS_OPTIONAL define(name##_block, __HIP_MEMORY_SCOPE_WORKGROUP, __VA_ARGS__)                  \
    __LS_IN_HIP define(name, __HIP_MEMORY_SCOPE_AGENT, __VA_ARGS__)                                \
    __LS_IN_HIP define(name##_system, __HIP_MEMORY_SCOPE_SYSTEM, __VA_ARGS__)
// clang-format on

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

#define __LS_EXTREMES(T)                                                                           \
    __LS_IN_EACH_SCOPE(__LS_UPDATE, atomicMin, T, fetch_min)                                       \
    __LS_IN_EACH_SCOPE(__LS_UPDATE, atomicMax, T, fetch_max)

#define __LS_ARITHMETIC(T)                                                                         \
    __LS_IN_EACH_SCOPE(__LS_UPDATE, atomicAdd, T, fetch_add)                                       \
    __LS_IN_EACH_SCOPE(__LS_UPDATE, atomicSub, T, fetch_sub)                                       \
    __LS_EXTREMES(T)                                                                               \
    __LS_IN_EACH_SCOPE(__LS_UPDATE, atomicExch, T, exchange)                                       \
    __LS_IN_EACH_SCOPE(__LS_COMPARE_AND_SWAP, atomicCAS, T)

#define __LS_INTEGER(T)                                                                            \
    __LS_ARITHMETIC(T)                                                                             \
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

#define __LS_WRAPPING(prefix, suffix, scope)                                                       \
    prefix __LS_DEVICE unsigned int atomicInc##suffix(unsigned int *address, unsigned int limit)   \
    {                                                                                              \
        return __LS_ATOMIC_WRAP(inc, address, limit, scope);                                       \
    }                                                                                              \
    prefix __LS_DEVICE unsigned int atomicDec##suffix(unsigned int *address, unsigned int limit)   \
    {                                                                                              \
        return __LS_ATOMIC_WRAP(dec, address, limit, scope);                                       \
    }

__LS_INTEGER(int)
__LS_INTEGER(unsigned int)
__LS_INTEGER(unsigned long)
__LS_INTEGER(unsigned long long)
#ifdef __LS_LIKE_CUDA
__LS_INTEGER(long long)
#else
__LS_EXTREMES(long long)
#endif
__LS_FLOATING(float)
__LS_FLOATING(double)

__LS_DEVICE void atomicAddNoRet(float *address, float value) { atomicAdd(address, value); }

__LS_WRAPPING(, , "agent")
__LS_WRAPPING(__LS_OPTIONAL, _block, "workgroup")
__LS_WRAPPING(__LS_OPTIONAL, _system, "")
__LS_OPTIONAL __LS_COMPARE_AND_SWAP(atomicCAS, __HIP_MEMORY_SCOPE_AGENT, unsigned short)

#undef __LS_WRAPPING
#undef __LS_FLOATING
#undef __LS_SAFE_AND_UNSAFE
#undef __LS_INTEGER
#undef __LS_EXTREMES
#undef __LS_ARITHMETIC
#undef __LS_COMPARE_AND_SWAP
#undef __LS_UPDATE
#undef __LS_IN_EACH_SCOPE
#undef __LS_IN_HIP
#undef __LS_OPTIONAL

#endif

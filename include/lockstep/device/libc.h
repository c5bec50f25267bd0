/* libc.h: the functions of the C library that kernels may call, but for mathematics, malloc and
 * free, which come with clang. Include it before any C++ header, so that std:: has them too. */
#ifndef LOCKSTEP_DEVICE_LIBC_H
#define LOCKSTEP_DEVICE_LIBC_H

#include "attributes.h"

extern "C" {
__device__ int printf(const char *format, ...);
__device__ __attribute__((noreturn)) void __assert_fail(const char *expression, const char *file,
                                                        unsigned int line, const char *function);
__device__ __attribute__((noreturn)) void abort();
__device__ unsigned long long __ockl_steadyctr_u64();
}

static __LS_DEVICE void *memcpy(void *to, const void *from, __SIZE_TYPE__ bytes)
{
    return __builtin_memcpy(to, from, bytes);
}

static __LS_DEVICE void *memset(void *to, int byte, __SIZE_TYPE__ bytes)
{
    return __builtin_memset(to, byte, bytes);
}

__LS_DEVICE long long __clock64() { return (long long)__builtin_readcyclecounter(); }
__LS_DEVICE long long __clock() { return __clock64(); }
__LS_DEVICE long long clock64() { return __clock64(); }
__LS_DEVICE long long clock() { return __clock64(); }
__LS_DEVICE long long wall_clock64() { return (long long)__ockl_steadyctr_u64(); }

#endif

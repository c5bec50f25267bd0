/* conversions.h: conversions between numbers in each rounding mode, and reinterpretations of their
 * bits. The suffixes _rn, _rz, _ru and _rd round to nearest, towards zero, up and down. The engine
 * makes casts to integers saturate, as a GPU's do. */
#ifndef LOCKSTEP_DEVICE_CONVERSIONS_H
#define LOCKSTEP_DEVICE_CONVERSIONS_H

#include "traits.h"

#define __LS_TO_INTEGER(name, To, From)                                                            \
    __LS_DEVICE To name##_rn(From x) { return (To)__builtin_elementwise_roundeven(x); }            \
    __LS_DEVICE To name##_rz(From x) { return (To)x; }                                             \
    __LS_DEVICE To name##_ru(From x) { return (To)__builtin_elementwise_ceil(x); }                 \
    __LS_DEVICE To name##_rd(From x) { return (To)__builtin_elementwise_floor(x); }

#define __LS_DIRECTED(name, function, To, From)                                                    \
    extern "C" __device__ __attribute__((const)) To function(From);                                \
    __LS_DEVICE To name(From x) { return function(x); }

#define __LS_TO_FLOATING(name, To, From, types)                                                    \
    __LS_DEVICE To name##_rn(From x) { return (To)x; }                                             \
    __LS_DIRECTED(name##_rz, __ocml_cvtrtz_##types, To, From)                                      \
    __LS_DIRECTED(name##_ru, __ocml_cvtrtp_##types, To, From)                                      \
    __LS_DIRECTED(name##_rd, __ocml_cvtrtn_##types, To, From)

#define __LS_REINTERPRET(name, To, From)                                                           \
    __LS_DEVICE To name(From x) { return __builtin_bit_cast(To, x); }

__LS_TO_INTEGER(__float2int, int, float)
__LS_TO_INTEGER(__float2uint, unsigned int, float)
__LS_TO_INTEGER(__float2ll, long long, float)
__LS_TO_INTEGER(__float2ull, unsigned long long, float)
__LS_TO_INTEGER(__double2int, int, double)
__LS_TO_INTEGER(__double2uint, unsigned int, double)
__LS_TO_INTEGER(__double2ll, long long, double)
__LS_TO_INTEGER(__double2ull, unsigned long long, double)

__LS_TO_FLOATING(__double2float, float, double, f32_f64)
__LS_TO_FLOATING(__int2float, float, int, f32_s32)
__LS_TO_FLOATING(__uint2float, float, unsigned int, f32_u32)
__LS_TO_FLOATING(__ll2float, float, long long, f32_s64)
__LS_TO_FLOATING(__ull2float, float, unsigned long long, f32_u64)
__LS_TO_FLOATING(__ll2double, double, long long, f64_s64)
__LS_TO_FLOATING(__ull2double, double, unsigned long long, f64_u64)

__LS_REINTERPRET(__float_as_int, int, float)
__LS_REINTERPRET(__float_as_uint, unsigned int, float)
__LS_REINTERPRET(__int_as_float, float, int)
__LS_REINTERPRET(__uint_as_float, float, unsigned int)
__LS_REINTERPRET(__double_as_longlong, long long, double)
__LS_REINTERPRET(__longlong_as_double, double, long long)

#undef __LS_REINTERPRET
#undef __LS_TO_FLOATING
#undef __LS_DIRECTED
#undef __LS_TO_INTEGER

__LS_DEVICE double __int2double_rn(int x) { return x; }
__LS_DEVICE double __uint2double_rn(unsigned int x) { return x; }
__LS_DEVICE int __double2hiint(double x) { return (int)(__double_as_longlong(x) >> 32); }
__LS_DEVICE int __double2loint(double x) { return (int)__double_as_longlong(x); }

__LS_DEVICE double __hiloint2double(int high, int low)
{
    return __builtin_bit_cast(double, (unsigned long long)high << 32 | (unsigned int)low);
}

#endif

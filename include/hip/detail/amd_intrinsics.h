/* amd_intrinsics.h: the device functions that only HIP has, most of them named after an
 * instruction of AMD's GPUs. */
#ifndef HIP_DETAIL_AMD_INTRINSICS_H
#define HIP_DETAIL_AMD_INTRINSICS_H

#include <hip/hip_vector_types.h>
#include <lockstep/device/language.h>

/* AMD's headers leave these to every HIP source. */
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef unsigned long long ullong;

extern "C" {
__device__ __attribute__((const)) __SIZE_TYPE__ __ockl_get_local_id(unsigned int axis);
__device__ __attribute__((const)) __SIZE_TYPE__ __ockl_get_group_id(unsigned int axis);
__device__ __attribute__((const)) __SIZE_TYPE__ __ockl_get_global_id(unsigned int axis);
__device__ __attribute__((convergent)) unsigned int __ockl_activelane_u32();
__device__ __attribute__((const)) unsigned int __lockstep_multiprocessor();
__device__ __attribute__((const)) void *__lockstep_dynamic_shared();
}

template <class T, unsigned int N>
__LS_DEVICE HIP_vector_type<T, N> __ldg(const HIP_vector_type<T, N> *address)
{
    return *address;
}

__LS_DEVICE unsigned long long __ballot64(int predicate) { return __ballot(predicate); }
__LS_DEVICE unsigned long __lanemask_eq() { return 1UL << __lane_id(); }
__LS_DEVICE unsigned long __lanemask_lt() { return __lanemask_eq() - 1; }
__LS_DEVICE unsigned long __lanemask_gt()
{
    return __lockstep::active_lanes() & ~1UL << __lane_id();
}

__LS_DEVICE unsigned int __mbcnt_lo(unsigned int mask, unsigned int base)
{
    return __builtin_amdgcn_mbcnt_lo(mask, base);
}

__LS_DEVICE unsigned int __mbcnt_hi(unsigned int mask, unsigned int base)
{
    return __builtin_amdgcn_mbcnt_hi(mask, base);
}

__LS_DEVICE unsigned int __smid() { return __lockstep_multiprocessor(); }
__LS_DEVICE void __named_sync() { __syncthreads(); }
__LS_DEVICE void *__get_dynamicgroupbaseptr() { return __lockstep_dynamic_shared(); }
__LS_DEVICE void *__amdgcn_get_dynamicgroupbaseptr() { return __lockstep_dynamic_shared(); }

/* Moves between lanes. The patterns must be constants, hence the macros. */

#define __LS_PERMUTE(name, builtin)                                                                \
    __LS_DEVICE unsigned int name(int address, unsigned int x)                                     \
    {                                                                                              \
        return (unsigned int)builtin(address, (int)x);                                             \
    }                                                                                              \
    __LS_DEVICE float name##f(int address, float x)                                                \
    {                                                                                              \
        return __int_as_float(builtin(address, __float_as_int(x)));                                \
    }
__LS_PERMUTE(__hip_ds_bpermute, __builtin_amdgcn_ds_bpermute)
__LS_PERMUTE(__hip_ds_permute, __builtin_amdgcn_ds_permute)
#undef __LS_PERMUTE

#define __hip_ds_swizzle(x, pattern) ((unsigned int)__builtin_amdgcn_ds_swizzle((int)(x), pattern))
#define __hip_ds_swizzlef(x, pattern)                                                              \
    __int_as_float(__builtin_amdgcn_ds_swizzle(__float_as_int(x), pattern))
#define __hip_move_dpp(x, control, row_mask, bank_mask, zero_invalid)                              \
    __builtin_amdgcn_mov_dpp((int)(x), control, row_mask, bank_mask, zero_invalid)

/* Bit fields. Offsets, widths and their sums are taken modulo the size of the word. */

__LS_DEVICE int __fns32(unsigned long long mask, unsigned int base, int offset)
{
    return __fns((unsigned int)mask, base, offset);
}

__LS_DEVICE int __fns64(unsigned long long mask, unsigned int base, int offset)
{
    return __lockstep::nth_set_bit(mask, base, offset);
}

__LS_DEVICE unsigned int __lastbit_u32_u64(unsigned long x) { return __ffsll(x) - 1; }

#define __LS_BIT_FIELDS(T, bits)                                                                   \
    __LS_DEVICE T __bitextract_u##bits(T x, unsigned int offset, unsigned int width)               \
    {                                                                                              \
        return width % (bits) == 0 ? 0 : x << -(offset + width) % (bits) >> -width % (bits);       \
    }                                                                                              \
    __LS_DEVICE T __bitinsert_u##bits(T x, T field, unsigned int offset, unsigned int width)       \
    {                                                                                              \
        const T mask = (((T)1 << width % (bits)) - 1) << offset % (bits);                          \
        return (x & ~mask) | (field << offset % (bits) & mask);                                    \
    }
__LS_BIT_FIELDS(unsigned int, 32)
__LS_BIT_FIELDS(unsigned long, 64)
#undef __LS_BIT_FIELDS

/* Dot products of packed integers, plus `sum`. Eight 4-bit numbers share an int. */

#define __LS_MIXED_DOT(Sum, Packed, Native, function, unpack)                                      \
    extern "C" __device__ __attribute__((const)) Sum function(Native, Native, Sum, bool);          \
    __LS_DEVICE Sum amd_mixed_dot(Packed a, Packed b, Sum sum, bool saturate)                      \
    {                                                                                              \
        return function(a unpack, b unpack, sum, saturate);                                        \
    }
__LS_MIXED_DOT(int, short2, short2::Native_vec_, __ockl_sdot2, .data)
__LS_MIXED_DOT(unsigned int, ushort2, ushort2::Native_vec_, __ockl_udot2, .data)
__LS_MIXED_DOT(int, char4, char4::Native_vec_, __ockl_sdot4, .data)
__LS_MIXED_DOT(unsigned int, uchar4, uchar4::Native_vec_, __ockl_udot4, .data)
__LS_MIXED_DOT(int, int, int, __ockl_sdot8, )
__LS_MIXED_DOT(unsigned int, unsigned int, unsigned int, __ockl_udot8, )
#undef __LS_MIXED_DOT

#endif

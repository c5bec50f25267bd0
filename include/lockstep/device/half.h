/* half.h: __half and __half2, IEEE's 16-bit numbers. The vendor's header defines float2 first, and
 * the rest of the device language if the source is one with kernels. */
#ifndef LOCKSTEP_DEVICE_HALF_H
#define LOCKSTEP_DEVICE_HALF_H

#include "narrow_type.h"

namespace __lockstep
{

/* The host converts in software, so that it needs no helper from the compiler's library. */
struct half_codec {
    using bits = unsigned short;
    static constexpr bool small_range = true;

    static __LS_HOST_DEVICE __ls_format format() { return {5, 10, __LS_IEEE}; }

#ifdef __LS_DEVICE_PASS
    static __LS_HOST_DEVICE float widen(bits a) { return __builtin_bit_cast(_Float16, a); }
    static __LS_HOST_DEVICE bits narrow(float x) { return __builtin_bit_cast(bits, (_Float16)x); }
    static __LS_HOST_DEVICE bits fused(bits a, bits b, bits c)
    {
        return __builtin_bit_cast(bits, __builtin_fmaf16(__builtin_bit_cast(_Float16, a),
                                                         __builtin_bit_cast(_Float16, b),
                                                         __builtin_bit_cast(_Float16, c)));
    }
#else
    static __LS_HOST_DEVICE float widen(bits a) { return __ls_decode(a, format()); }
    static __LS_HOST_DEVICE bits narrow(double x)
    {
        return (bits)__ls_encode(x, format(), __LS_NEAREST, false);
    }
    static __LS_HOST_DEVICE bits fused(bits a, bits b, bits c)
    {
        return narrow((double)widen(a) * widen(b) + widen(c));
    }
#endif
};

} // namespace __lockstep

/* In HIP under clang, each type also shows its value as the native `data`. */
#if defined(__clang__) && !defined(__LS_LIKE_CUDA)
typedef _Float16 _Float16_2 __attribute__((ext_vector_type(2)));
#define __LS_NATIVE_DATA(T) T data;
#else
#define __LS_NATIVE_DATA(T)
#endif

struct __half_raw {
    union {
        __LS_NATIVE_DATA(_Float16)
        unsigned short x;
    };
};

#ifdef __LS_LIKE_CUDA
struct __align__(4) __half2_raw {
    unsigned short x, y;
};
#else
struct __align__(4) __half2_raw {
    __extension__ union {
        __extension__ struct {
            __half_raw x, y;
        };
        __LS_NATIVE_DATA(_Float16_2)
    };
};
#endif

struct __half {
    union {
        __LS_NATIVE_DATA(_Float16)
        unsigned short __x;
    };

    __half() = default;
    __LS_NARROW_RAW_MEMBERS(__half, __half_raw)
#ifndef __LS_NO_HALF_CONVERSIONS
    __LS_NARROW_CONVERSIONS(__half, __lockstep::half_codec)
#endif
#ifndef __LS_NO_HALF_OPERATORS
    __LS_NARROW_OPERATORS(__half, __lockstep::half_codec)
#endif
};

struct __align__(4) __half2 {
#if defined(__clang__) && !defined(__LS_LIKE_CUDA)
    __extension__ union {
        __extension__ struct {
            __half x, y;
        };
        _Float16_2 data;
    };

    __LS_HOST_DEVICE __half2(_Float16_2 native) : data(native) {}
    __LS_HOST_DEVICE operator _Float16_2() const { return data; }
#else
    __half x, y;
#endif

    __half2() = default;
    __LS_HOST_DEVICE constexpr __half2(const __half &low, const __half &high) : x(low), y(high) {}
    __LS_HOST_DEVICE __half2(const __half2_raw &raw)
    {
        __builtin_memcpy(static_cast<void *>(this), &raw, sizeof raw);
    }
    __LS_HOST_DEVICE operator __half2_raw() const
    {
        return __lockstep::bit_cast<__half2_raw>(*this);
    }
#ifndef __LS_NO_HALF2_OPERATORS
    __LS_PAIR_OPERATORS(__half2, __lockstep::half_codec)
#endif
};

#undef __LS_NATIVE_DATA

#define __LS_T __half
#define __LS_T2 __half2
#define __LS_CODEC __lockstep::half_codec
#define __LS_NAME(before, after) before##half##after
#include "narrow_functions.def"

__LS_HOST_DEVICE __half2 __half2half2(__half a) { return __half2(a, a); }

#endif

/* narrow_type.h: what the classes for half and bfloat16 numbers, and for pairs of them, have in
 * common. Each operation widens to float and rounds once, which gives the correctly rounded result
 * because a float has more than twice their precision. */
#ifndef LOCKSTEP_DEVICE_NARROW_TYPE_H
#define LOCKSTEP_DEVICE_NARROW_TYPE_H

#include "small_float.h"
#include "traits.h"

namespace __lockstep
{

/* A *codec* has format(), widen(bits), narrow(float), fused(a, b, c), and small_range, which says
 * that a float holds every integer within the format's range. This adds the rest. */
template <class Codec> struct narrow_conversions {
    static __LS_HOST_DEVICE unsigned short round(double x, __ls_rounding rounding)
    {
        return (unsigned short)__ls_encode(x, Codec::format(), rounding, false);
    }

    static __LS_HOST_DEVICE unsigned short nearest(float x) { return Codec::narrow(x); }

    template <class T> static __LS_HOST_DEVICE unsigned short nearest(T x)
    {
        return sizeof(T) <= 2 || (kind_of<T>::integer && Codec::small_range)
                   ? Codec::narrow((float)x)
                   : round(roundable(x), __LS_NEAREST);
    }

    /* A double that rounds as x does. Low bits that it cannot hold leave a sticky one. */
    template <class T, when<kind_of<T>::integer && sizeof(T) == 8> = 0>
    static __LS_HOST_DEVICE double roundable(T x)
    {
        const T top = x >> 53, low = x & 0x7ff;
        return (double)(top == 0 || top == T(-1) || low == 0 ? x : (x - low) | 0x800);
    }

    template <class T, when<!kind_of<T>::integer || sizeof(T) != 8> = 0>
    static __LS_HOST_DEVICE double roundable(T x)
    {
        return (double)x;
    }
};

/* Converts as a GPU does: NaN gives 0, and what is out of range gives the nearest limit. */
template <class T, when<kind_of<T>::integer> = 0> __LS_HOST_DEVICE T saturate_cast(float x)
{
    const bool is_signed = T(-1) < T(0);
    const T highest = T(~0ull >> (64 - 8 * sizeof(T) + is_signed));
    const T lowest = is_signed ? T(~(unsigned long long)highest) : T(0);
    return x != x ? T(0) : x >= (float)highest ? highest : x <= (float)lowest ? lowest : T(x);
}

template <> __LS_HOST_DEVICE bool saturate_cast<bool>(float x) { return x != 0; }

template <class T, when<kind_of<T>::floating> = 0> __LS_HOST_DEVICE T saturate_cast(float x)
{
    return T(x);
}

template <class Pair, class Codec> __LS_HOST_DEVICE Pair pair_of(float low, float high)
{
    using Half = decltype(declval<Pair>().x);
    return Pair(bit_cast<Half>(Codec::narrow(low)), bit_cast<Half>(Codec::narrow(high)));
}

/* NaN gives 0. */
__LS_HOST_DEVICE float unit_range(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }

} // namespace __lockstep

#ifdef __clang__
#define __LS_NO_FUSING _Pragma("clang fp contract(off)")
#else
#define __LS_NO_FUSING
#endif

/* The members of a class T with bits `__x`. */

#define __LS_NARROW_RAW_MEMBERS(T, Raw)                                                            \
    __LS_HOST_DEVICE constexpr T(const Raw &raw) : __x(raw.x) {}                                   \
    __LS_HOST_DEVICE operator Raw() const { return __lockstep::bit_cast<Raw>(__x); }               \
    __LS_HOST_DEVICE operator Raw() const volatile                                                 \
    {                                                                                              \
        return __lockstep::bit_cast<Raw>((unsigned short)__x);                                     \
    }                                                                                              \
    __LS_HOST_DEVICE T &operator=(const Raw &raw) { return __x = raw.x, *this; }                   \
    __LS_HOST_DEVICE T &operator=(Raw &&raw) { return __x = raw.x, *this; }                        \
    __LS_NARROW_VOLATILE_ASSIGNMENT(T, const Raw &)                                                \
    __LS_NARROW_VOLATILE_ASSIGNMENT(T, const volatile Raw &)                                       \
    __LS_NARROW_VOLATILE_ASSIGNMENT(T, volatile Raw &&)

#define __LS_NARROW_VOLATILE_ASSIGNMENT(T, Parameter)                                              \
    __LS_HOST_DEVICE volatile T &operator=(Parameter raw) volatile                                 \
    {                                                                                              \
        __x = raw.x;                                                                               \
        return *this;                                                                              \
    }

/* Another narrow type converts through float, on request. */
#define __LS_NARROW_CONVERSIONS(T, Codec)                                                          \
    template <class U, class = decltype(__lockstep::declval<const U &>().operator float())>        \
    __LS_HOST_DEVICE explicit T(const U &x) : __x(Codec::narrow(x.operator float()))               \
    {                                                                                              \
    }                                                                                              \
    template <class U, __lockstep::when<__lockstep::kind_of<U>::arithmetic> = 0>                   \
    __LS_HOST_DEVICE T(U x) : __x(__lockstep::narrow_conversions<Codec>::nearest(x))               \
    {                                                                                              \
    }                                                                                              \
    template <class U, __lockstep::when<__lockstep::kind_of<U>::arithmetic> = 0>                   \
    __LS_HOST_DEVICE operator U() const                                                            \
    {                                                                                              \
        return __lockstep::saturate_cast<U>(Codec::widen(__x));                                    \
    }

/* The operators are hidden friends, so that other types that convert to T do not acquire them,
 * and templates, so that a program's own outrank them. */

#define __LS_NARROW_ARITHMETIC(T, op, Codec)                                                       \
    template <class = void> friend __LS_HOST_DEVICE T operator op(const T &a, const T &b)          \
    {                                                                                              \
        return __lockstep::bit_cast<T>(Codec::narrow(Codec::widen(a.__x) op Codec::widen(b.__x))); \
    }

#define __LS_NARROW_RELATION(T, op, Codec)                                                         \
    template <class = void> friend __LS_HOST_DEVICE bool operator op(const T &a, const T &b)       \
    {                                                                                              \
        return Codec::widen(a.__x) op Codec::widen(b.__x);                                         \
    }

#define __LS_PAIR_ARITHMETIC(T, op, Codec)                                                         \
    template <class = void> friend __LS_HOST_DEVICE T operator op(const T &a, const T &b)          \
    {                                                                                              \
        return __lockstep::pair_of<T, Codec>(Codec::widen(a.x.__x) op Codec::widen(b.x.__x),       \
                                             Codec::widen(a.y.__x) op Codec::widen(b.y.__x));      \
    }

#define __LS_PAIR_RELATION(T, op, Codec)                                                           \
    template <class = void> friend __LS_HOST_DEVICE bool operator op(const T &a, const T &b)       \
    {                                                                                              \
        return Codec::widen(a.x.__x) op Codec::widen(b.x.__x) && Codec::widen(a.y.__x)             \
                                                                     op Codec::widen(b.y.__x);     \
    }

#define __LS_ASSIGNING(T, ARITHMETIC, op, assign, Codec)                                           \
    ARITHMETIC(T, op, Codec)                                                                       \
    __LS_HOST_DEVICE T &operator assign(const T &b) { return *this = *this op b; }

#define __LS_STEPPING(T, op, step, one)                                                            \
    __LS_HOST_DEVICE T &operator step() { return *this = *this op one; }                           \
    __LS_HOST_DEVICE T operator step(int)                                                          \
    {                                                                                              \
        const T old = *this;                                                                       \
        *this = old op one;                                                                        \
        return old;                                                                                \
    }

#define __LS_OPERATORS(T, Codec, ARITHMETIC, RELATION, one, negated)                               \
    __LS_ASSIGNING(T, ARITHMETIC, +, +=, Codec)                                                    \
    __LS_ASSIGNING(T, ARITHMETIC, -, -=, Codec)                                                    \
    __LS_ASSIGNING(T, ARITHMETIC, *, *=, Codec)                                                    \
    __LS_ASSIGNING(T, ARITHMETIC, /, /=, Codec)                                                    \
    __LS_STEPPING(T, +, ++, one)                                                                   \
    __LS_STEPPING(T, -, --, one)                                                                   \
    RELATION(T, ==, Codec)                                                                         \
    RELATION(T, <, Codec)                                                                          \
    RELATION(T, <=, Codec)                                                                         \
    RELATION(T, >, Codec)                                                                          \
    RELATION(T, >=, Codec)                                                                         \
    template <class = void> friend __LS_HOST_DEVICE bool operator!=(const T &a, const T &b)        \
    {                                                                                              \
        return !(a == b);                                                                          \
    }                                                                                              \
    __LS_HOST_DEVICE T operator+() const { return *this; }                                         \
    __LS_HOST_DEVICE T operator-() const { return negated; }

#define __LS_NARROW_OPERATORS(T, Codec)                                                            \
    __LS_OPERATORS(T, Codec, __LS_NARROW_ARITHMETIC, __LS_NARROW_RELATION,                         \
                   __lockstep::bit_cast<T>(Codec::narrow(1)),                                      \
                   __lockstep::bit_cast<T>((unsigned short)(__x ^ 0x8000)))

#define __LS_PAIR_OPERATORS(T, Codec)                                                              \
    __LS_OPERATORS(                                                                                \
        T, Codec, __LS_PAIR_ARITHMETIC, __LS_PAIR_RELATION,                                        \
        __lockstep::bit_cast<T>(Codec::narrow(1) * 0x10001u),                                      \
        __lockstep::bit_cast<T>(__lockstep::bit_cast<unsigned int>(*this) ^ 0x80008000u))

#endif

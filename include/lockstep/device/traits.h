/* traits.h: the little of <type_traits> and <bit> that the device language needs. Run-time
 * compilation includes no standard header, since its sources often define those names. */
#ifndef LOCKSTEP_DEVICE_TRAITS_H
#define LOCKSTEP_DEVICE_TRAITS_H

#include "attributes.h"

namespace __lockstep
{

template <bool Condition, class T = int> struct enable_if {
};
template <class T> struct enable_if<true, T> {
    using type = T;
};

/* Written `template <class T, when<...> = 0>`. */
template <bool Condition> using when = typename enable_if<Condition>::type;

template <class T> __host__ __device__ T &&declval();

template <bool Integer, bool Floating> struct number_kind {
    static constexpr bool integer = Integer;
    static constexpr bool floating = Floating;
    static constexpr bool arithmetic = Integer || Floating;
};

/* Calls `X(type)` for each integer type of 32 or 64 bits, and for each smaller one. */
#define __LS_EACH_WORD(X)                                                                          \
    X(int) X(unsigned int) X(long) X(unsigned long) X(long long) X(unsigned long long)
#define __LS_EACH_NARROW(X) X(char) X(signed char) X(unsigned char) X(short) X(unsigned short)

template <class T> struct kind_of : number_kind<false, false> {
};
#define __LS_KIND(T, integer, floating)                                                            \
    template <> struct kind_of<T> : number_kind<integer, floating> {                               \
    };
#define __LS_INTEGER(T) __LS_KIND(T, true, false)
__LS_EACH_WORD(__LS_INTEGER)
__LS_EACH_NARROW(__LS_INTEGER)
__LS_INTEGER(bool)
__LS_KIND(float, false, true)
__LS_KIND(double, false, true)
__LS_KIND(long double, false, true)
#ifdef __clang__
__LS_KIND(_Float16, false, true)
#endif
#undef __LS_INTEGER
#undef __LS_KIND

template <class To, class From> __LS_HOST_DEVICE To bit_cast(const From &from)
{
    static_assert(sizeof(To) == sizeof(From), "a reinterpretation keeps the size");
    To to;
    __builtin_memcpy(static_cast<void *>(&to), static_cast<const void *>(&from), sizeof to);
    return to;
}

} // namespace __lockstep

#endif

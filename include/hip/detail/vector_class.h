/* vector_class.h: HIP_vector_type, the template behind float4 and its kin, and its element-wise
 * operators. Its name is part of every mangled name that mentions a vector.
 *
 * The operators are all free templates, so a program's own plain ones outrank them. */
#ifndef HIP_DETAIL_VECTOR_CLASS_H
#define HIP_DETAIL_VECTOR_CLASS_H

#include <lockstep/device/traits.h>

template <class T, unsigned int Count> struct HIP_vector_base;

/* `data` is a native vector where the compiler has one of the right size, else an array. */
#ifdef __clang__
#define __LS_NATIVE(count) __attribute__((ext_vector_type(count)))
#else
#define __LS_NATIVE(count) [count]
#endif

/* Each lists `f(member)` for the members of one size of vector. */
#define __LS_EACH_1(f) f(x)
#define __LS_EACH_2(f) f(x), f(y)
#define __LS_EACH_3(f) f(x), f(y), f(z)
#define __LS_EACH_4(f) f(x), f(y), f(z), f(w)

#define __LS_MEMBER(m) m
#define __LS_INITIALIZED(m) m(new_##m)
#define __LS_COMBINED(m) Operation::of(m, b.m)
#define __LS_EQUAL(m) m == b.m

/* Elements after `count` are accepted and dropped, so that one constructor serves every size. */
#define __LS_VECTOR_BASE(count, alignment, native, ...)                                            \
    template <class T> struct alignas((alignment) * sizeof(T)) HIP_vector_base<T, count> {         \
        using Native_vec_ = T native;                                                              \
        __extension__ union {                                                                      \
            Native_vec_ data;                                                                      \
            __extension__ struct {                                                                 \
                T __LS_EACH_##count(__LS_MEMBER);                                                  \
            };                                                                                     \
        };                                                                                         \
        HIP_vector_base() = default;                                                               \
        __LS_HOST_DEVICE constexpr HIP_vector_base(__VA_ARGS__)                                    \
            : __LS_EACH_##count(__LS_INITIALIZED)                                                  \
        {                                                                                          \
        }                                                                                          \
        template <class Result, class Operation>                                                   \
        __LS_HOST_DEVICE constexpr Result __combine(const HIP_vector_base &b) const                \
        {                                                                                          \
            return Result(__LS_EACH_##count(__LS_COMBINED));                                       \
        }                                                                                          \
        __LS_HOST_DEVICE constexpr bool __equals(const HIP_vector_base &b) const                   \
        {                                                                                          \
            return __lockstep::all_of(__LS_EACH_##count(__LS_EQUAL));                              \
        }                                                                                          \
        template <class Result, class U> __LS_HOST_DEVICE constexpr Result __convert() const       \
        {                                                                                          \
            return __lockstep::padded<Result, U>(__LS_EACH_##count(__LS_MEMBER));                  \
        }                                                                                          \
    };

namespace __lockstep
{

__LS_HOST_DEVICE constexpr bool all_of(bool x, bool y = true, bool z = true, bool w = true)
{
    return x && y && z && w;
}

template <class Result, class U, class T>
__LS_HOST_DEVICE constexpr Result padded(T x, T y = T(), T z = T(), T w = T())
{
    return Result(static_cast<U>(x), static_cast<U>(y), static_cast<U>(z), static_cast<U>(w));
}

/* Exists if a U converts implicitly to one element, which a stream, say, does not. */
template <class T> __host__ __device__ int takes(T);
template <class T, class U> using scalar_for = decltype(takes<T>(declval<U &>()));

} // namespace __lockstep

__LS_VECTOR_BASE(1, 1, [1], T new_x, T = T(), T = T(), T = T())
__LS_VECTOR_BASE(2, 2, __LS_NATIVE(2), T new_x, T new_y, T = T(), T = T())
__LS_VECTOR_BASE(3, 1, [3], T new_x, T new_y, T new_z, T = T())
__LS_VECTOR_BASE(4, 4, __LS_NATIVE(4), T new_x, T new_y, T new_z, T new_w)

template <class T, unsigned int Count> struct HIP_vector_type : HIP_vector_base<T, Count> {
    using value_type = T;
    using Base = HIP_vector_base<T, Count>;

    HIP_vector_type() = default;

    template <class U, __lockstep::scalar_for<T, U> = 0>
    __LS_HOST_DEVICE constexpr explicit HIP_vector_type(U all)
        : Base(static_cast<T>(all), static_cast<T>(all), static_cast<T>(all), static_cast<T>(all))
    {
    }

    /* With a pack alone this would be a default constructor, and the type no longer trivial. */
    template <class U, class... Us, __lockstep::when<sizeof...(Us) == Count - 1 && (Count > 1)> = 0>
    __LS_HOST_DEVICE constexpr HIP_vector_type(U first, Us... rest)
        : Base(static_cast<T>(first), static_cast<T>(rest)...)
    {
    }

    /* Converts each element. Those that the source lacks are 0. */
    template <class U, unsigned int OtherCount>
    __LS_HOST_DEVICE constexpr explicit HIP_vector_type(const HIP_vector_type<U, OtherCount> &v)
        : Base(v.template __convert<Base, T>())
    {
    }

    __LS_HOST_DEVICE T &operator[](__SIZE_TYPE__ i) { return reinterpret_cast<T *>(this)[i]; }
    __LS_HOST_DEVICE const T &operator[](__SIZE_TYPE__ i) const
    {
        return reinterpret_cast<const T *>(this)[i];
    }
};

#define __LS_V HIP_vector_type<T, N>
#define __LS_ANY_ELEMENT true
#define __LS_INTEGER_ELEMENT __lockstep::kind_of<T>::integer

/* The engine is given unoptimised code, so each operator is as little of it as can be. */
#define __LS_OPERATION(name, expression)                                                           \
    namespace __lockstep                                                                           \
    {                                                                                              \
    struct name {                                                                                  \
        template <class T>                                                                         \
        static __LS_HOST_DEVICE constexpr T of(T a, T b __attribute__((unused)))                   \
        {                                                                                          \
            return static_cast<T>(expression);                                                     \
        }                                                                                          \
    };                                                                                             \
    }

/* None calls another operator, which might be the program's own and be built on this one. */
#define __LS_APPLY(name, a, b) (a).template __combine<__LS_V, __lockstep::name>(b)
#define __LS_COMPARE(equal, a, b) ((a).__equals(b) == (equal))

/* An operator of two vectors, and of a vector and a scalar on either side. */
#define __LS_THREE_FORMS(Result, op, condition, compute, how)                                      \
    template <class T, unsigned int N, __lockstep::when<condition> = 0>                            \
    __LS_HOST_DEVICE constexpr Result operator op(const __LS_V &a, const __LS_V &b)                \
    {                                                                                              \
        return compute(how, a, b);                                                                 \
    }                                                                                              \
    template <class T, unsigned int N, class U, __lockstep::when<condition> = 0,                   \
              __lockstep::scalar_for<T, U> = 0>                                                    \
    __LS_HOST_DEVICE constexpr Result operator op(const __LS_V &a, U b)                            \
    {                                                                                              \
        return compute(how, a, __LS_V(b));                                                         \
    }                                                                                              \
    template <class T, unsigned int N, class U, __lockstep::when<condition> = 0,                   \
              __lockstep::scalar_for<T, U> = 0>                                                    \
    __LS_HOST_DEVICE constexpr Result operator op(U a, const __LS_V &b)                            \
    {                                                                                              \
        return compute(how, __LS_V(a), b);                                                         \
    }

#define __LS_BINARY(name, op, assign, condition)                                                   \
    __LS_OPERATION(name, a op b)                                                                   \
    __LS_THREE_FORMS(__LS_V, op, condition, __LS_APPLY, name)                                      \
    template <class T, unsigned int N, __lockstep::when<condition> = 0>                            \
    __LS_HOST_DEVICE __LS_V &operator assign(__LS_V &a, const __LS_V &b)                           \
    {                                                                                              \
        return a = __LS_APPLY(name, a, b);                                                         \
    }

/* Only these four may also be assigned with a scalar. */
#define __LS_ARITHMETIC(name, op, assign)                                                          \
    __LS_BINARY(name, op, assign, __LS_ANY_ELEMENT)                                                \
    template <class T, unsigned int N, class U, __lockstep::scalar_for<T, U> = 0>                  \
    __LS_HOST_DEVICE __LS_V &operator assign(__LS_V &a, U b)                                       \
    {                                                                                              \
        return a = __LS_APPLY(name, a, __LS_V(b));                                                 \
    }

#define __LS_STEP(name, op)                                                                        \
    template <class T, unsigned int N> __LS_HOST_DEVICE __LS_V &operator op(__LS_V &a)             \
    {                                                                                              \
        return a = __LS_APPLY(name, a, __LS_V(1));                                                 \
    }                                                                                              \
    template <class T, unsigned int N> __LS_HOST_DEVICE __LS_V operator op(__LS_V &a, int)         \
    {                                                                                              \
        const __LS_V old = a;                                                                      \
        a = __LS_APPLY(name, a, __LS_V(1));                                                        \
        return old;                                                                                \
    }

#define __LS_UNARY(name, op, condition)                                                            \
    __LS_OPERATION(name, op a)                                                                     \
    template <class T, unsigned int N, __lockstep::when<condition> = 0>                            \
    __LS_HOST_DEVICE constexpr __LS_V operator op(const __LS_V &a)                                 \
    {                                                                                              \
        return __LS_APPLY(name, a, a);                                                             \
    }

__LS_ARITHMETIC(add, +, +=)
__LS_ARITHMETIC(subtract, -, -=)
__LS_ARITHMETIC(multiply, *, *=)
__LS_ARITHMETIC(divide, /, /=)
__LS_BINARY(modulo, %, %=, __LS_INTEGER_ELEMENT)
__LS_BINARY(bitwise_and, &, &=, __LS_INTEGER_ELEMENT)
__LS_BINARY(bitwise_or, |, |=, __LS_INTEGER_ELEMENT)
__LS_BINARY(bitwise_xor, ^, ^=, __LS_INTEGER_ELEMENT)
__LS_BINARY(shift_left, <<, <<=, __LS_INTEGER_ELEMENT)
__LS_BINARY(shift_right, >>, >>=, __LS_INTEGER_ELEMENT)
__LS_STEP(add, ++)
__LS_STEP(subtract, --)
__LS_UNARY(negate, -, (T(-1) < T(0)))
__LS_UNARY(complement, ~, __LS_INTEGER_ELEMENT)
__LS_THREE_FORMS(bool, ==, __LS_ANY_ELEMENT, __LS_COMPARE, true)
__LS_THREE_FORMS(bool, !=, __LS_ANY_ELEMENT, __LS_COMPARE, false)

#undef __LS_ANY_ELEMENT
#undef __LS_APPLY
#undef __LS_ARITHMETIC
#undef __LS_BINARY
#undef __LS_COMBINED
#undef __LS_COMPARE
#undef __LS_EACH_1
#undef __LS_EACH_2
#undef __LS_EACH_3
#undef __LS_EACH_4
#undef __LS_EQUAL
#undef __LS_INITIALIZED
#undef __LS_INTEGER_ELEMENT
#undef __LS_MEMBER
#undef __LS_NATIVE
#undef __LS_OPERATION
#undef __LS_STEP
#undef __LS_THREE_FORMS
#undef __LS_UNARY
#undef __LS_V
#undef __LS_VECTOR_BASE

#endif

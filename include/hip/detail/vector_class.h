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

#define __LS_UNWRAP(...) __VA_ARGS__
#define __LS_VECTOR_BASE(count, alignment, native, members, parameters, initializers)              \
    template <class T> struct alignas((alignment) * sizeof(T)) HIP_vector_base<T, count> {         \
        using Native_vec_ = T native;                                                              \
        __extension__ union {                                                                      \
            Native_vec_ data;                                                                      \
            __extension__ struct {                                                                 \
                T __LS_UNWRAP members;                                                             \
            };                                                                                     \
        };                                                                                         \
        HIP_vector_base() = default;                                                               \
        __LS_HOST_DEVICE constexpr HIP_vector_base parameters : __LS_UNWRAP initializers {}        \
    };

/* Elements after `count` are accepted and dropped, so that one constructor serves every size. */
__LS_VECTOR_BASE(1, 1, [1], (x), (T a, T = T(), T = T(), T = T()), (x(a)))
__LS_VECTOR_BASE(2, 2, __LS_NATIVE(2), (x, y), (T a, T b, T = T(), T = T()), (x(a), y(b)))
__LS_VECTOR_BASE(3, 1, [3], (x, y, z), (T a, T b, T c, T = T()), (x(a), y(b), z(c)))
__LS_VECTOR_BASE(4, 4, __LS_NATIVE(4), (x, y, z, w), (T a, T b, T c, T d), (x(a), y(b), z(c), w(d)))

#undef __LS_VECTOR_BASE
#undef __LS_UNWRAP
#undef __LS_NATIVE

namespace __lockstep
{

template <class T> __LS_HOST_DEVICE constexpr T element(const HIP_vector_base<T, 1> &v, int i)
{
    return i == 0 ? v.x : T();
}

template <class T> __LS_HOST_DEVICE constexpr T element(const HIP_vector_base<T, 2> &v, int i)
{
    return i == 0 ? v.x : i == 1 ? v.y : T();
}

template <class T> __LS_HOST_DEVICE constexpr T element(const HIP_vector_base<T, 3> &v, int i)
{
    return i == 0 ? v.x : i == 1 ? v.y : i == 2 ? v.z : T();
}

template <class T> __LS_HOST_DEVICE constexpr T element(const HIP_vector_base<T, 4> &v, int i)
{
    return i == 0 ? v.x : i == 1 ? v.y : i == 2 ? v.z : v.w;
}

/* Exists if a U converts implicitly to one element, which a stream, say, does not. */
template <class T> __host__ __device__ int takes(T);
template <class T, class U> using scalar_for = decltype(takes<T>(declval<U &>()));

} // namespace __lockstep

template <class T, unsigned int Count> struct HIP_vector_type : HIP_vector_base<T, Count> {
    using value_type = T;
    using Base = HIP_vector_base<T, Count>;

    HIP_vector_type() = default;
    __LS_HOST_DEVICE constexpr explicit HIP_vector_type(const Base &base) : Base(base) {}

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
        : Base(static_cast<T>(__lockstep::element(v, 0)), static_cast<T>(__lockstep::element(v, 1)),
               static_cast<T>(__lockstep::element(v, 2)), static_cast<T>(__lockstep::element(v, 3)))
    {
    }

    __LS_HOST_DEVICE T &operator[](__SIZE_TYPE__ i) { return reinterpret_cast<T *>(this)[i]; }
    __LS_HOST_DEVICE const T &operator[](__SIZE_TYPE__ i) const
    {
        return reinterpret_cast<const T *>(this)[i];
    }
};

#define __LS_V HIP_vector_type<T, N>
#define __LS_OF(...) __LS_V(HIP_vector_base<T, N>(__VA_ARGS__))
#define __LS_ANY_ELEMENT true
#define __LS_INTEGER_ELEMENT __lockstep::kind_of<T>::integer

/* Unrolled by hand, to stay a constant expression in C++11. Absent elements are not computed,
 * since they would divide by zero. */
#define __LS_AT(i, op)                                                                             \
    (N > (i) ? static_cast<T>(__lockstep::element(a, i) op __lockstep::element(b, i)) : T())

#define __LS_WITH_SCALAR(Result, op, condition)                                                    \
    template <class T, unsigned int N, class U, __lockstep::when<condition> = 0,                   \
              __lockstep::scalar_for<T, U> = 0>                                                    \
    __LS_HOST_DEVICE constexpr Result operator op(const __LS_V &a, U b)                            \
    {                                                                                              \
        return a op __LS_V(b);                                                                     \
    }                                                                                              \
    template <class T, unsigned int N, class U, __lockstep::when<condition> = 0,                   \
              __lockstep::scalar_for<T, U> = 0>                                                    \
    __LS_HOST_DEVICE constexpr Result operator op(U a, const __LS_V &b)                            \
    {                                                                                              \
        return __LS_V(a) op b;                                                                     \
    }

#define __LS_BINARY(op, assign, condition)                                                         \
    template <class T, unsigned int N, __lockstep::when<condition> = 0>                            \
    __LS_HOST_DEVICE constexpr __LS_V operator op(const __LS_V &a, const __LS_V &b)                \
    {                                                                                              \
        return __LS_OF(__LS_AT(0, op), __LS_AT(1, op), __LS_AT(2, op), __LS_AT(3, op));            \
    }                                                                                              \
    template <class T, unsigned int N, __lockstep::when<condition> = 0>                            \
    __LS_HOST_DEVICE __LS_V &operator assign(__LS_V &a, const __LS_V &b)                           \
    {                                                                                              \
        return a = a op b;                                                                         \
    }                                                                                              \
    __LS_WITH_SCALAR(__LS_V, op, condition)

#define __LS_ARITHMETIC(op, assign)                                                                \
    __LS_BINARY(op, assign, __LS_ANY_ELEMENT)                                                      \
    template <class T, unsigned int N, class U, __lockstep::scalar_for<T, U> = 0>                  \
    __LS_HOST_DEVICE __LS_V &operator assign(__LS_V &a, U b)                                       \
    {                                                                                              \
        return a = a op __LS_V(b);                                                                 \
    }

#define __LS_STEP(op, assign)                                                                      \
    template <class T, unsigned int N> __LS_HOST_DEVICE __LS_V &operator op(__LS_V &a)             \
    {                                                                                              \
        return a assign T(1);                                                                      \
    }                                                                                              \
    template <class T, unsigned int N> __LS_HOST_DEVICE __LS_V operator op(__LS_V &a, int)         \
    {                                                                                              \
        const __LS_V old = a;                                                                      \
        op a;                                                                                      \
        return old;                                                                                \
    }

#define __LS_UNARY(op, condition)                                                                  \
    template <class T, unsigned int N, __lockstep::when<condition> = 0>                            \
    __LS_HOST_DEVICE constexpr __LS_V operator op(const __LS_V &a)                                 \
    {                                                                                              \
        return __LS_OF(T(op __lockstep::element(a, 0)), T(op __lockstep::element(a, 1)),           \
                       T(op __lockstep::element(a, 2)), T(op __lockstep::element(a, 3)));          \
    }

__LS_ARITHMETIC(+, +=)
__LS_ARITHMETIC(-, -=)
__LS_ARITHMETIC(*, *=)
__LS_ARITHMETIC(/, /=)
__LS_BINARY(%, %=, __LS_INTEGER_ELEMENT)
__LS_BINARY(&, &=, __LS_INTEGER_ELEMENT)
__LS_BINARY(|, |=, __LS_INTEGER_ELEMENT)
__LS_BINARY(^, ^=, __LS_INTEGER_ELEMENT)
__LS_BINARY(<<, <<=, __LS_INTEGER_ELEMENT)
__LS_BINARY(>>, >>=, __LS_INTEGER_ELEMENT)
__LS_STEP(++, +=)
__LS_STEP(--, -=)
__LS_UNARY(-, (T(-1) < T(0)))
__LS_UNARY(~, __LS_INTEGER_ELEMENT)

template <class T, unsigned int N>
__LS_HOST_DEVICE constexpr bool operator==(const __LS_V &a, const __LS_V &b)
{
    using __lockstep::element;
    return element(a, 0) == element(b, 0) && element(a, 1) == element(b, 1) &&
           element(a, 2) == element(b, 2) && element(a, 3) == element(b, 3);
}

template <class T, unsigned int N>
__LS_HOST_DEVICE constexpr bool operator!=(const __LS_V &a, const __LS_V &b)
{
    return !(a == b);
}

__LS_WITH_SCALAR(bool, ==, __LS_ANY_ELEMENT)
__LS_WITH_SCALAR(bool, !=, __LS_ANY_ELEMENT)

#undef __LS_UNARY
#undef __LS_STEP
#undef __LS_ARITHMETIC
#undef __LS_BINARY
#undef __LS_WITH_SCALAR
#undef __LS_AT
#undef __LS_INTEGER_ELEMENT
#undef __LS_ANY_ELEMENT
#undef __LS_OF
#undef __LS_V

#endif

/* packed_integers.h: arithmetic on the two halves or the four bytes of a word, and dot products. */
#ifndef LS_CUDA_LANGUAGE_PACKED_INTEGERS_H
#define LS_CUDA_LANGUAGE_PACKED_INTEGERS_H

namespace __lockstep
{

template <class Element> __LS_DEVICE int element_of(unsigned int word, int index)
{
    return Element(word >> 8 * sizeof(Element) * index);
}

template <class Element> __LS_DEVICE int clamp_to(int x)
{
    const int bits = 8 * sizeof(Element), lowest = Element(-1) < 0 ? -(1 << (bits - 1)) : 0;
    return max(lowest, min(x, lowest + (1 << bits) - 1));
}

template <class Element, class F>
__LS_DEVICE unsigned int each_element(unsigned int a, unsigned int b, F f)
{
    const int bits = 8 * sizeof(Element);
    unsigned int result = 0;
#pragma unroll
    for (int i = 0; i < 32 / bits; i++)
        result |= ((unsigned int)f(element_of<Element>(a, i), element_of<Element>(b, i)) &
                   ((1u << bits) - 1))
                  << bits * i;
    return result;
}

/* Adds up f over the elements of `a`, and those of `b` from `first` on. */
template <class A, class B, class F>
__LS_DEVICE unsigned int sum_elements(unsigned int a, unsigned int b, int first, F f)
{
    unsigned int sum = 0;
#pragma unroll
    for (int i = 0; i < int(4 / sizeof(A)); i++)
        sum += (unsigned int)f(element_of<A>(a, i), element_of<B>(b, first + i));
    return sum;
}

} // namespace __lockstep

/* Each expression is of the elements x and y, whose type is E. */
#define __LS_ELEMENTS(Element, expression)                                                         \
    [](int x, __attribute__((unused)) int y) {                                                     \
        using E __attribute__((unused)) = Element;                                                 \
        return expression;                                                                         \
    }
#define __LS_BINARY(name, Element, expression)                                                     \
    __LS_DEVICE unsigned int name(unsigned int a, unsigned int b)                                  \
    {                                                                                              \
        return __lockstep::each_element<Element>(a, b, __LS_ELEMENTS(Element, expression));        \
    }
#define __LS_UNARY(name, Element, expression)                                                      \
    __LS_DEVICE unsigned int name(unsigned int a)                                                  \
    {                                                                                              \
        return __lockstep::each_element<Element>(a, 0, __LS_ELEMENTS(Element, expression));        \
    }
#define __LS_SUM(name, Element, expression)                                                        \
    __LS_DEVICE unsigned int name(unsigned int a, unsigned int b)                                  \
    {                                                                                              \
        return __lockstep::sum_elements<Element, Element>(a, b, 0,                                 \
                                                          __LS_ELEMENTS(Element, expression));     \
    }

#define __LS_SIGNED(form, name, expression)                                                        \
    form(name##2, short, expression) form(name##4, signed char, expression)
#define __LS_UNSIGNED(form, name, expression)                                                      \
    form(name##2, unsigned short, expression) form(name##4, unsigned char, expression)
#define __LS_BOTH(form, name, expression)                                                          \
    __LS_SIGNED(form, name##s, expression) __LS_UNSIGNED(form, name##u, expression)

/* __vcmp gives all ones where it holds, and __vset gives 1. */
#define __LS_COMPARISON(signs, name, relation)                                                     \
    signs(__LS_BINARY, __vcmp##name, -(x relation y)) signs(__LS_BINARY, __vset##name, x relation y)

// clang-format off
__LS_SIGNED(__LS_UNARY, __vabs, __builtin_abs(x))
__LS_SIGNED(__LS_UNARY, __vabsss, __lockstep::clamp_to<E>(__builtin_abs(x)))
__LS_SIGNED(__LS_UNARY, __vneg, -x)
__LS_SIGNED(__LS_UNARY, __vnegss, __lockstep::clamp_to<E>(-x))
__LS_SIGNED(__LS_BINARY, __vadd, x + y)
__LS_SIGNED(__LS_BINARY, __vsub, x - y)
__LS_SIGNED(__LS_BINARY, __vaddss, __lockstep::clamp_to<E>(x + y))
__LS_SIGNED(__LS_BINARY, __vsubss, __lockstep::clamp_to<E>(x - y))
__LS_UNSIGNED(__LS_BINARY, __vaddus, __lockstep::clamp_to<E>(x + y))
__LS_UNSIGNED(__LS_BINARY, __vsubus, __lockstep::clamp_to<E>(x - y))
__LS_UNSIGNED(__LS_BINARY, __vhaddu, (x + y) >> 1)
__LS_BOTH(__LS_BINARY, __vavg, (x + y + (x + y >= 0)) >> 1)
__LS_BOTH(__LS_BINARY, __vabsdiff, __builtin_abs(x - y))
__LS_BOTH(__LS_BINARY, __vmin, min(x, y))
__LS_BOTH(__LS_BINARY, __vmax, max(x, y))
__LS_BOTH(__LS_SUM, __vsad, __builtin_abs(x - y))
__LS_COMPARISON(__LS_UNSIGNED, eq, ==)
__LS_COMPARISON(__LS_UNSIGNED, ne, !=)
__LS_COMPARISON(__LS_BOTH, lt, <)
__LS_COMPARISON(__LS_BOTH, le, <=)
__LS_COMPARISON(__LS_BOTH, gt, >)
__LS_COMPARISON(__LS_BOTH, ge, >=)
// clang-format on

/* Each takes words, or vectors with the same bytes. */
#define __LS_DOT(name, Word, A, B, VectorA, VectorB, first)                                        \
    __LS_DEVICE Word name(Word a, Word b, Word sum)                                                \
    {                                                                                              \
        return (Word)((unsigned int)sum +                                                          \
                      __lockstep::sum_elements<A, B>(a, b, first, __LS_ELEMENTS(A, x * y)));       \
    }                                                                                              \
    __LS_DEVICE Word name(VectorA a, VectorB b, Word sum)                                          \
    {                                                                                              \
        return name(__builtin_bit_cast(Word, a), __builtin_bit_cast(Word, b), sum);                \
    }

__LS_DOT(__dp4a, int, signed char, signed char, char4, char4, 0)
__LS_DOT(__dp4a, unsigned int, unsigned char, unsigned char, uchar4, uchar4, 0)
__LS_DOT(__dp2a_lo, int, short, signed char, short2, char4, 0)
__LS_DOT(__dp2a_lo, unsigned int, unsigned short, unsigned char, ushort2, uchar4, 0)
__LS_DOT(__dp2a_hi, int, short, signed char, short2, char4, 2)
__LS_DOT(__dp2a_hi, unsigned int, unsigned short, unsigned char, ushort2, uchar4, 2)

#undef __LS_DOT
#undef __LS_COMPARISON
#undef __LS_BOTH
#undef __LS_UNSIGNED
#undef __LS_SIGNED
#undef __LS_SUM
#undef __LS_UNARY
#undef __LS_BINARY
#undef __LS_ELEMENTS

#endif

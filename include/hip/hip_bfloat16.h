/* hip_bfloat16.h: hip_bfloat16, the older bfloat16 type that AMD's libraries use. It becomes a
 * float wherever one is wanted, and is made from one only on request. In C it is only its bits. */
#ifndef HIP_BFLOAT16_H
#define HIP_BFLOAT16_H

#include <hip/hip_runtime.h>

#ifndef __cplusplus

typedef struct {
    unsigned short data;
} hip_bfloat16;

#else

#include <lockstep/device/narrow_type.h>

struct hip_bfloat16 {
    unsigned short data;

    enum truncate_t { truncate };

    hip_bfloat16() = default;
    __LS_HOST_DEVICE explicit hip_bfloat16(float x) : data(__ls_to_bfloat16(x, true)) {}
    __LS_HOST_DEVICE explicit hip_bfloat16(float x, truncate_t) : data(__ls_to_bfloat16(x, false))
    {
    }
    __LS_HOST_DEVICE operator float() const { return __ls_from_bfloat16(data); }
    __LS_HOST_DEVICE hip_bfloat16 &operator=(float x) { return *this = hip_bfloat16(x); }

    static __LS_HOST_DEVICE hip_bfloat16 round_to_bfloat16(float x) { return hip_bfloat16(x); }
    static __LS_HOST_DEVICE hip_bfloat16 round_to_bfloat16(float x, truncate_t)
    {
        return hip_bfloat16(x, truncate);
    }
};

/* Not members, since programs name them. Printing goes through the conversion to float. */
// clang-format off
#define __LS_ARITHMETIC(op, assign)                                                                \
    __LS_HOST_DEVICE hip_bfloat16 operator op(hip_bfloat16 a, hip_bfloat16 b)                      \
    {                                                                                              \
        return hip_bfloat16(float(a) op float(b));                                                 \
    }                                                                                              \
    __LS_HOST_DEVICE hip_bfloat16 &operator assign(hip_bfloat16 &a, hip_bfloat16 b)                \
    {                                                                                              \
        return a = a op b;                                                                         \
    }
#define __LS_RELATION(op)                                                                          \
    __LS_HOST_DEVICE bool operator op(hip_bfloat16 a, hip_bfloat16 b) { return float(a) op float(b); }
#define __LS_SIGN_AND_STEP(op, step)                                                               \
    __LS_HOST_DEVICE hip_bfloat16 operator op(hip_bfloat16 a) { return hip_bfloat16(op float(a)); } \
    __LS_HOST_DEVICE hip_bfloat16 &operator step(hip_bfloat16 &a) { return a = float(a) op 1; }    \
    __LS_HOST_DEVICE hip_bfloat16 operator step(hip_bfloat16 &a, int)                              \
    {                                                                                              \
        const hip_bfloat16 old = a;                                                                \
        step a;                                                                                    \
        return old;                                                                                \
    }

__LS_ARITHMETIC(+, +=) __LS_ARITHMETIC(-, -=) __LS_ARITHMETIC(*, *=) __LS_ARITHMETIC(/, /=)
__LS_RELATION(==) __LS_RELATION(!=) __LS_RELATION(<) __LS_RELATION(<=) __LS_RELATION(>) __LS_RELATION(>=)
__LS_SIGN_AND_STEP(+, ++) __LS_SIGN_AND_STEP(-, --)
// clang-format on
#undef __LS_ARITHMETIC
#undef __LS_RELATION
#undef __LS_SIGN_AND_STEP

    /* Libraries written for this type call these by their standard names. */
    namespace std
{
    // clang-format off
// NOLINTBEGIN(bugprone-std-namespace-modification)
__LS_HOST_DEVICE constexpr bool isinf(hip_bfloat16 a) { return (a.data & 0x7fff) == 0x7f80; }
__LS_HOST_DEVICE constexpr bool isnan(hip_bfloat16 a) { return (a.data & 0x7fff) > 0x7f80; }
__LS_HOST_DEVICE constexpr bool iszero(hip_bfloat16 a) { return (a.data & 0x7fff) == 0; }
// NOLINTEND(bugprone-std-namespace-modification)
    // clang-format on
} // namespace std

#endif

#endif

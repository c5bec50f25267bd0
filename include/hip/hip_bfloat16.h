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

#define __LS_ARITHMETIC(op, assign)                                                                \
    friend __LS_HOST_DEVICE hip_bfloat16 operator op(hip_bfloat16 a, hip_bfloat16 b)               \
    {                                                                                              \
        return hip_bfloat16(float(a) op float(b));                                                 \
    }                                                                                              \
    __LS_HOST_DEVICE hip_bfloat16 &operator assign(hip_bfloat16 b)                                 \
    {                                                                                              \
        return *this = *this op b;                                                                 \
    }

    __LS_ARITHMETIC(+, +=)
    __LS_ARITHMETIC(-, -=)
    __LS_ARITHMETIC(*, *=)
    __LS_ARITHMETIC(/, /=)
    __LS_STEPPING(hip_bfloat16, +, ++, hip_bfloat16(1))
    __LS_STEPPING(hip_bfloat16, -, --, hip_bfloat16(1))
#undef __LS_ARITHMETIC

    /* Comparisons and printing go through the conversion to float. */
    __LS_HOST_DEVICE hip_bfloat16 operator+() const { return *this; }
    __LS_HOST_DEVICE hip_bfloat16 operator-() const { return hip_bfloat16(-float(*this)); }
};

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

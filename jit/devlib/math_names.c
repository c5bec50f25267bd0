/* math_names.c: gives each mathematical function all of its names. It may be called as an LLVM
 * intrinsic, which x86 would turn into a libm call for each lane, as a function of AMD's ocml, or
 * as an AMD instruction. The definition is ours where we have one, and ocml's otherwise. */
#include "jit/devlib/devlib.h"

/* What ocml asks about its device: precise results, with subnormals, and a fast fma. */
const CONSTANT bool __oclc_unsafe_math_opt = false;
const CONSTANT bool __oclc_finite_only_opt = false;
const CONSTANT bool __oclc_daz_opt = false;
const CONSTANT bool __oclc_correctly_rounded_sqrt32 = true;
const CONSTANT int32_t __oclc_ISA_version = 9010;

#define UNARY(T, name, definition)                                                                 \
    T definition(T);                                                                               \
    T name(T x) { return definition(x); }

#define BINARY(T, Second, name, definition)                                                        \
    T definition(T, Second);                                                                       \
    T name(T x, Second y) { return definition(x, y); }

/* Half precision rounds the single precision result. */
#define OURS(name)                                                                                 \
    UNARY(float, __ocml_##name##_f32, LLVM(name##_f32))                                            \
    UNARY(double, LLVM(name##_f64), __ocml_##name##_f64)                                           \
    half LLVM(name##_f16)(half x) { return (half)LLVM(name##_f32)(x); }                            \
    half __ocml_##name##_f16(half x) { return LLVM(name##_f16)(x); }

OURS(exp)
OURS(exp2)
OURS(exp10)
OURS(log)
OURS(log2)
OURS(log10)
OURS(sin)
OURS(cos)

UNARY(float, AMDGCN(exp2_f32), LLVM(exp2_f32))
UNARY(half, AMDGCN(exp2_f16), LLVM(exp2_f16))
UNARY(float, AMDGCN(log_f32), LLVM(log2_f32))
UNARY(half, AMDGCN(log_f16), LLVM(log2_f16))

#define OCML_UNARY(name)                                                                           \
    UNARY(half, LLVM(name##_f16), __ocml_##name##_f16)                                             \
    UNARY(float, LLVM(name##_f32), __ocml_##name##_f32)                                            \
    UNARY(double, LLVM(name##_f64), __ocml_##name##_f64)

#define OCML_BINARY(name)                                                                          \
    BINARY(half, half, LLVM(name##_f16), __ocml_##name##_f16)                                      \
    BINARY(float, float, LLVM(name##_f32), __ocml_##name##_f32)                                    \
    BINARY(double, double, LLVM(name##_f64), __ocml_##name##_f64)

OCML_UNARY(tan)
OCML_UNARY(asin)
OCML_UNARY(acos)
OCML_UNARY(atan)
OCML_UNARY(sinh)
OCML_UNARY(cosh)
OCML_UNARY(tanh)
OCML_BINARY(atan2)
OCML_BINARY(pow)

BINARY(half, int32_t, LLVM(powi_f16_i32), __ocml_pown_f16)
BINARY(float, int32_t, LLVM(powi_f32_i32), __ocml_pown_f32)
BINARY(double, int32_t, LLVM(powi_f64_i32), __ocml_pown_f64)

#define TO_INTEGER(name, round)                                                                    \
    int64_t LLVM(name##_i64_f32)(float x) { return (int64_t)round(x); }                            \
    int64_t LLVM(name##_i64_f64)(double x) { return (int64_t)round(x); }

TO_INTEGER(lrint, __builtin_elementwise_rint)
TO_INTEGER(llrint, __builtin_elementwise_rint)
TO_INTEGER(lround, __builtin_elementwise_round)
TO_INTEGER(llround, __builtin_elementwise_round)

/* The C++ library's overloads call builtins that have no intrinsic and become calls of libm. */
#define LIBM_UNARY(name)                                                                           \
    UNARY(float, name##f, __ocml_##name##_f32)                                                     \
    UNARY(double, name, __ocml_##name##_f64)
#define LIBM_BINARY(name)                                                                          \
    BINARY(float, float, name##f, __ocml_##name##_f32)                                             \
    BINARY(double, double, name, __ocml_##name##_f64)

LIBM_UNARY(acosh)
LIBM_UNARY(asinh)
LIBM_UNARY(atanh)
LIBM_UNARY(cbrt)
LIBM_UNARY(erf)
LIBM_UNARY(erfc)
LIBM_UNARY(expm1)
LIBM_UNARY(lgamma)
LIBM_UNARY(log1p)
LIBM_UNARY(logb)
LIBM_UNARY(tgamma)
LIBM_BINARY(fdim)
LIBM_BINARY(fmod)
LIBM_BINARY(hypot)
LIBM_BINARY(nextafter)
LIBM_BINARY(remainder)

/* The ocml that Debian ships gives 0 below -33, well before the true value underflows. */
float __ocml_tgamma_f32(float x) { return (float)__ocml_tgamma_f64(x); }

/* reals.c: floating-point arithmetic. Roundings other than to nearest are devlib/rounding.c's, and
 * an approximate instruction gets a result at least as good as the manual promises. */
#include "jit/ptx/instructions.h"

#include <string.h>

#define ALL_REALS "f32 f64 " LS_PTX_HALVES

/* Gives a float or a double; or the 16 bits of a half, if it has done the rounding. */
typedef LLVMValueRef operation(struct ls_ptx *t, struct ls_ptx_real real, LLVMValueRef *x);

static LLVMValueRef
as_half(LLVMValueRef result)
{
    return LLVMTypeOf(result) == ls_ir.i16 ? result : LS_PTX_CALL("to_half", ls_ir.i16, result);
}

/* For products and quotients, which can be inexact where they underflow. */
static LLVMValueRef
compute_flushed(struct ls_ptx *t, struct ls_ptx_real real, LLVMValueRef *x, operation *compute)
{
    LLVMValueRef result = compute(t, real, x);
    if (!real.ftz)
        return result;
    for (unsigned i = 0; i < 3; i += 2)
        x[i] = x[i] ? LLVMBuildFAdd(LS_B, x[i], x[i], "") : NULL;
    LLVMValueRef doubled = compute(t, real, x);
    if (!ls_ptx_is_half(real.type))
        return LS_PTX_CALL("flush_tiny", ls_ir.f32, result, doubled);
    result = as_half(result);
    return LS_PTX_CALL("flush_tiny_half", ls_ir.i16, result, as_half(doubled));
}

static void
apply_scaling(struct ls_ptx *t, struct ls_ptx_real real, operation *compute, bool scales)
{
    LLVMValueRef inputs[3] = {0}, results[2];
    for (unsigned i = 1; i < t->count; i++)
        inputs[i - 1] = ls_ptx_in(t, i, real.type);
    for (unsigned element = 0; element < ls_ptx_element_count(real.type); element++) {
        LLVMValueRef x[3] = {0};
        for (unsigned i = 0; i + 1 < t->count; i++)
            x[i] = ls_ptx_real_operand(real, inputs[i], element);
        LLVMValueRef result = scales ? compute_flushed(t, real, x, compute) : compute(t, real, x);
        results[element] = LLVMTypeOf(result) == ls_ir.i16 ? ls_ptx_half_result(real, result)
                                                           : ls_ptx_real_result(real, result);
    }
    ls_ptx_out(t, real.type, ls_ptx_pack(results, ls_ptx_element_count(real.type)));
}

static void
apply(struct ls_ptx *t, struct ls_ptx_real real, operation *compute)
{
    apply_scaling(t, real, compute, false);
}

static struct ls_ptx_real
take_arithmetic(struct ls_ptx *t)
{
    struct ls_ptx_real real = ls_ptx_take_real(t, ALL_REALS);
    real.rounding = ls_ptx_is_half(real.type) ? (enum ls_ptx_rounding)ls_ptx_take_one(t, "rn")
                                              : ls_ptx_take_rounding(t);
    real.sat = real.type.kind == LS_PTX_FLOAT && real.type.bits < 64 && ls_ptx_take(t, "sat");
    return real;
}

static void
need_rounding(const struct ls_ptx *t, struct ls_ptx_real real)
{
    if (real.rounding == LS_PTX_UNSTATED)
        ls_ptx_fail(t, "it needs a rounding modifier, such as .rn");
}

/* Takes the result that is rounded to nearest, whose NaN a double keeps. */
static LLVMValueRef
rounded(const char *name, struct ls_ptx_real real, LLVMValueRef nearest, LLVMValueRef *x,
        unsigned count)
{
    if (real.rounding <= LS_PTX_RN)
        return nearest;
    name = ls_format("__ocml_%s_%s_f%u", name, ls_ptx_rounding_name(real.rounding), real.type.bits);
    LLVMValueRef result = ls_ptx_call(name, LLVMTypeOf(nearest), x, count);
    return real.type.bits == 64 ? LS_PTX_CALL("keep_nan", ls_ir.f64, result, nearest) : result;
}

/* With no rounding stated, a product may be fused with a sum, as NVIDIA's assembler does. */
static LLVMValueRef
binary(struct ls_ptx *t, struct ls_ptx_real real, LLVMValueRef *x)
{
    LLVMValueRef result = LLVMBuildBinOp(LS_B, (LLVMOpcode)t->variant, x[0], x[1], "");
    if (real.rounding == LS_PTX_UNSTATED && LLVMIsAInstruction(result))
        LLVMSetFastMathFlags(result, LLVMFastMathAllowContract);
    return rounded(t->instruction->name, real, result, x, 2);
}

void
ls_ptx_real_binary(struct ls_ptx *t)
{
    apply_scaling(t, take_arithmetic(t), binary, t->variant == LLVMFMul);
}

static LLVMValueRef
fused(struct ls_ptx *t, struct ls_ptx_real real, LLVMValueRef *x)
{
    (void)t;
    if (ls_ptx_is_half(real.type))
        return ls_ptx_call(real.type.kind == LS_PTX_BFLOAT ? "__ls_ptx_fma_bfloat"
                                                           : "__ls_ptx_fma_half",
                           ls_ir.i16, x, 3);
    if (real.rounding == LS_PTX_RM && ls_ptx_is_saturated(x[0]))
        return ls_ptx_call("__ls_ptx_fma_down_from_unit", ls_ir.f32, x, 3);
    return rounded("fma", real, ls_ptx_intrinsic("llvm.fma", x, 3), x, 3);
}

void
ls_ptx_real_fused(struct ls_ptx *t)
{
    struct ls_ptx_real real = take_arithmetic(t);
    need_rounding(t, real);
    real.relu = ls_ptx_is_half(real.type) && !real.sat && ls_ptx_take(t, "relu");
    apply_scaling(t, real, fused, true);
}

static LLVMValueRef
quotient(struct ls_ptx *t, struct ls_ptx_real real, LLVMValueRef *x)
{
    if (t->variant)
        return ls_ptx_call("__ls_ptx_quick_quotient", ls_ir.f32, x, 2);
    return rounded("div", real, LLVMBuildFDiv(LS_B, x[0], x[1], ""), x, 2);
}

void
ls_ptx_real_divide(struct ls_ptx *t)
{
    struct ls_ptx_real real = ls_ptx_take_real(t, "f32 f64");
    int quality = real.type.bits == 32 ? ls_ptx_take_one(t, "full approx") : -1;
    real.rounding = quality >= 0 ? LS_PTX_RN : ls_ptx_take_rounding(t);
    need_rounding(t, real);
    t->variant = quality == 1;
    apply_scaling(t, real, quotient, quality < 0);
}

static LLVMValueRef
root(struct ls_ptx *t, struct ls_ptx_real real, LLVMValueRef *x)
{
    /* LLVM takes any choice between a root and a NaN for the root itself. */
    if (t->variant == LS_PTX_ROOT && real.type.bits == 32)
        x[0] = ls_ptx_select(LLVMBuildFCmp(LS_B, LLVMRealOGE, x[0], LLVMConstNull(ls_ir.f32), ""),
                             x[0], ls_ptx_nan());
    LLVMValueRef both[] = {LLVMConstReal(LLVMTypeOf(x[0]), 1), x[0]};
    if (t->variant & LS_PTX_ROOT)
        both[1] = rounded("sqrt", real, ls_ptx_intrinsic("llvm.sqrt", x, 1), x, 1);
    if (!(t->variant & LS_PTX_RECIPROCAL))
        return both[1];
    return rounded("div", real, LLVMBuildFDiv(LS_B, both[0], both[1], ""), both, 2);
}

void
ls_ptx_real_root(struct ls_ptx *t)
{
    struct ls_ptx_real real = ls_ptx_take_real(t, "f32 f64");
    bool is_double = real.type.bits == 64, of_root = t->variant & LS_PTX_ROOT;
    if (is_double && t->variant & LS_PTX_RECIPROCAL && ls_ptx_take(t, "ftz")) {
        ls_ptx_need(t, "approx");
        LLVMValueRef a = ls_ptx_in(t, 1, real.type);
        ls_ptx_out(t, real.type, LS_PTX_CALL("rough_reciprocal", ls_ir.f64, a, ls_i32(of_root)));
        return;
    }
    if (t->variant == (LS_PTX_RECIPROCAL | LS_PTX_ROOT)) {
        ls_ptx_need(t, "approx");
    } else if (is_double || !ls_ptx_take(t, "approx")) {
        real.rounding = ls_ptx_take_rounding(t);
        need_rounding(t, real);
    }
    apply(t, real, root);
}

static LLVMValueRef
function(struct ls_ptx *t, struct ls_ptx_real real, LLVMValueRef *x)
{
    (void)real;
    return ls_ptx_call(ls_format("__ls_ptx_%s", t->instruction->name), ls_ir.f32, x, 1);
}

static LLVMValueRef
flushed_power(struct ls_ptx *t, struct ls_ptx_real real, LLVMValueRef *x)
{
    (void)t, (void)real;
    return ls_ptx_call(LS_PTX_FLUSHED_POWER, ls_ir.f32, x, 1);
}

void
ls_ptx_real_function(struct ls_ptx *t)
{
    struct ls_ptx_real real = ls_ptx_take_real(t, t->variant ? "f32 " LS_PTX_HALVES : "f32");
    ls_ptx_need(t, "approx");
    real.ftz = real.ftz || ls_ptx_take(t, "ftz");
    if (real.ftz && !ls_ptx_is_half(real.type) && strcmp(t->instruction->name, "ex2") == 0) {
        real.ftz = false;
        apply(t, real, flushed_power);
        return;
    }
    apply(t, real, function);
}

static LLVMValueRef
sign(struct ls_ptx *t, struct ls_ptx_real real, LLVMValueRef *x)
{
    LLVMValueRef result =
        t->variant ? LLVMBuildFNeg(LS_B, x[0], "") : ls_ptx_intrinsic("llvm.fabs", x, 1);
    return real.type.bits == 64 ? LS_PTX_CALL("keep_nan", ls_ir.f64, result, x[0]) : result;
}

void
ls_ptx_real_sign(struct ls_ptx *t)
{
    apply(t, ls_ptx_take_real(t, ALL_REALS), sign);
}

enum { LARGEST = 1, KEEPS_NAN = 2, MULTIPLIES_SIGNS = 4 };

static LLVMValueRef
extreme(struct ls_ptx *t, struct ls_ptx_real real, LLVMValueRef *x)
{
    (void)real;
    static const char *const names[] = {"llvm.minimumnum", "llvm.maximumnum", "llvm.minimum",
                                        "llvm.maximum"};
    const char *name = names[t->variant & (LARGEST | KEEPS_NAN)];
    if (!(t->variant & MULTIPLIES_SIGNS))
        return ls_ptx_intrinsic(name, x, 2);
    LLVMValueRef signs =
        LLVMBuildXor(LS_B, ls_ptx_as(x[0], ls_ir.i32), ls_ptx_as(x[1], ls_ir.i32), "");
    for (unsigned i = 0; i < 2; i++)
        x[i] = ls_ptx_intrinsic("llvm.fabs", &x[i], 1);
    LLVMValueRef size = ls_ptx_intrinsic(name, x, 2);
    return LS_PTX_LLVM("llvm.copysign", size, ls_ptx_as(signs, ls_ir.f32));
}

void
ls_ptx_real_extreme(struct ls_ptx *t)
{
    struct ls_ptx_real real = ls_ptx_take_real(t, ALL_REALS);
    if (real.type.bits < 64 && ls_ptx_take(t, "NaN"))
        t->variant |= KEEPS_NAN;
    if (real.type.bits < 64 && ls_ptx_take(t, "xorsign")) {
        ls_ptx_need(t, "abs");
        t->variant |= MULTIPLIES_SIGNS;
    }
    apply(t, real, extreme);
}

void
ls_ptx_copy_sign(struct ls_ptx *t)
{
    struct ls_ptx_type type = ls_ptx_take_type(t, "f32 f64");
    LLVMValueRef from = ls_ptx_in(t, 1, type), to = ls_ptx_in(t, 2, type);
    ls_ptx_out(t, type, LS_PTX_LLVM("llvm.copysign", to, from));
}

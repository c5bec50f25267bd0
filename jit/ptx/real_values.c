/* real_values.c: what happens to a floating-point number on its way into an instruction and out of
 * it: widening and rounding, .ftz, .sat and .relu, and the GPU's NaN (see settle_nans.c). */
#include "jit/ptx/instructions.h"

#include <string.h>

struct ls_ptx_real
ls_ptx_take_real(struct ls_ptx *t, const char *types)
{
    struct ls_ptx_real real = {ls_ptx_take_type(t, types), LS_PTX_UNSTATED, false, false, false};
    real.ftz = real.type.kind == LS_PTX_FLOAT && real.type.bits < 64 && ls_ptx_take(t, "ftz");
    return real;
}

enum ls_ptx_rounding
ls_ptx_take_rounding(struct ls_ptx *t)
{
    return (enum ls_ptx_rounding)ls_ptx_take_one(t, "rn rz rp rm");
}

const char *
ls_ptx_rounding_name(enum ls_ptx_rounding rounding)
{
    return (const char *[]){"rte", "rtz", "rtp", "rtn"}[rounding];
}

static bool
is_call_of(LLVMValueRef value, const char *name)
{
    return ls_callee(value) && strcmp(ls_name(ls_callee(value)), name) == 0;
}

bool
ls_ptx_is_saturated(LLVMValueRef number)
{
    return is_call_of(number, "__ls_ptx_saturate") ||
           is_call_of(number, "__ls_ptx_saturate_flushed");
}

LLVMValueRef
ls_ptx_flush(LLVMValueRef number)
{
    if (is_call_of(number, "__ls_ptx_flush") || is_call_of(number, "__ls_ptx_flush_tiny") ||
        is_call_of(number, "__ls_ptx_saturate_flushed") || is_call_of(number, LS_PTX_FLUSHED_POWER))
        return number;
    return LS_PTX_CALL("flush", ls_ir.f32, number);
}

static LLVMValueRef
single_operand(LLVMValueRef number)
{
    if (is_call_of(number, LS_PTX_RESULT))
        return LLVMGetOperand(number, 0);
    if (ls_ptx_is_saturated(number))
        return number;
    return LLVMIsAInstruction(number) ? ls_ptx_call(LS_PTX_OPERAND, ls_ir.f32, &number, 1) : number;
}

LLVMValueRef
ls_ptx_real_operand(struct ls_ptx_real real, LLVMValueRef value, unsigned element)
{
    if (!ls_ptx_is_half(real.type)) {
        value = real.type.bits == 32 ? single_operand(value) : value;
        return real.ftz ? ls_ptx_flush(value) : value;
    }
    LLVMValueRef bits = ls_ptx_field(value, 16, element);
    if (real.type.kind == LS_PTX_BFLOAT) {
        bits = LLVMBuildShl(LS_B, ls_ptx_resize(bits, 32, false), ls_i32(16), "");
        return real.ftz ? ls_ptx_flush(ls_ptx_as(bits, ls_ir.f32)) : ls_ptx_as(bits, ls_ir.f32);
    }
    if (real.ftz)
        bits = LS_PTX_CALL("flush_half", ls_ir.i16, bits);
    return LLVMBuildFPExt(LS_B, ls_ptx_as(bits, LLVMHalfTypeInContext(ls_ir.context)), ls_ir.f32,
                          "");
}

LLVMValueRef
ls_ptx_half_result(struct ls_ptx_real real, LLVMValueRef bits)
{
    if (!real.ftz && !real.sat && !real.relu)
        return bits;
    return LS_PTX_CALL("limit_half", ls_ir.i16, bits, ls_i32(real.type.kind == LS_PTX_BFLOAT),
                       ls_i32(real.ftz), ls_i32(real.sat), ls_i32(real.relu));
}

LLVMValueRef
ls_ptx_real_result(struct ls_ptx_real real, LLVMValueRef number)
{
    if (ls_ptx_is_half(real.type))
        return ls_ptx_half_result(real, real.type.kind == LS_PTX_BFLOAT
                                            ? LS_PTX_CALL("to_bfloat", ls_ir.i16, number)
                                            : LS_PTX_CALL("to_half", ls_ir.i16, number));
    if (real.type.bits == 64)
        return real.sat ? LS_PTX_CALL("saturate_double", ls_ir.f64, number) : number;
    if (real.sat)
        return real.ftz ? LS_PTX_CALL("saturate_flushed", ls_ir.f32, number)
                        : LS_PTX_CALL("saturate", ls_ir.f32, number);
    number = real.ftz ? ls_ptx_flush(number) : number;
    if (is_call_of(number, "__ls_ptx_fma_down_from_unit")) /* which settles its own NaN */
        return number;
    return ls_ptx_call(LS_PTX_RESULT, ls_ir.f32, &number, 1);
}

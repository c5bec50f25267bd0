/* division.c: quotients and remainders of integers, for which x86 has no vector instruction. */
#include "jit/emit/emitter.h"

static bool
has_constant_divisor(LLVMValueRef division)
{
    return LLVMIsAConstantInt(LLVMGetOperand(division, 1));
}

/* Up to 32 bits, doubles give the exact quotient. So does a reciprocal that is a shade too large,
 * since a quotient is never within 2^-32 of the next whole number up, in proportion. */
static LLVMValueRef
divide_narrow(const struct ls_emitter *e, LLVMValueRef division, LLVMValueRef a, LLVMValueRef b,
              bool is_signed)
{
    bool wants_quotient = ls_opcode(division) == LLVMSDiv || ls_opcode(division) == LLVMUDiv;
    LLVMTypeRef real = ls_vector_of(e, ls_ir.f64);
    LLVMOpcode to_real = is_signed ? LLVMSIToFP : LLVMUIToFP;
    LLVMValueRef ratio = LLVMBuildCast(LS_B, to_real, a, real, "");
    if (ls_is_uniform(e->shapes, LLVMGetOperand(division, 1))) {
        LLVMValueRef divisor = LLVMBuildExtractElement(LS_B, b, ls_i32(0), "");
        LLVMValueRef reciprocal =
            LLVMBuildFDiv(LS_B, LLVMConstReal(ls_ir.f64, 1 + 0x1p-48),
                          LLVMBuildCast(LS_B, to_real, divisor, ls_ir.f64, ""), "");
        ratio = LLVMBuildFMul(LS_B, ratio, ls_splat(e, reciprocal), "");
    } else {
        ratio = LLVMBuildFDiv(LS_B, ratio, LLVMBuildCast(LS_B, to_real, b, real, ""), "");
    }
    LLVMValueRef quotient =
        LLVMBuildCast(LS_B, is_signed ? LLVMFPToSI : LLVMFPToUI, ratio, LLVMTypeOf(a), "");
    return wants_quotient ? quotient
                          : LLVMBuildSub(LS_B, a, LLVMBuildMul(LS_B, quotient, b, ""), "");
}

/* LLVM divides these lane by lane. Most are indices that would fit in an int. */
static LLVMValueRef
divide_wide(const struct ls_emitter *e, LLVMValueRef division, LLVMValueRef a, LLVMValueRef b)
{
    LLVMTypeRef type = LLVMTypeOf(a), narrow = ls_vector_of(e, ls_ir.i32);
    LLVMValueRef is_large = LLVMBuildICmp(LS_B, LLVMIntUGT, LLVMBuildOr(LS_B, a, b, ""),
                                          ls_integer(type, INT32_MAX), "");
    LLVMBasicBlockRef small = ls_fork_on(ls_build_any(ls_build_active(e, is_large)));
    LLVMBasicBlockRef large = LLVMGetInsertBlock(LS_B), end = ls_new_block("");
    LLVMValueRef divisor = has_constant_divisor(division)
                               ? b
                               : LLVMBuildSelect(LS_B, e->mask, b, ls_integer(type, 1), "");
    LLVMValueRef slow = LLVMBuildBinOp(LS_B, ls_opcode(division), a, divisor, "");
    LLVMBuildBr(LS_B, end);

    LLVMPositionBuilderAtEnd(LS_B, small);
    a = LLVMBuildTrunc(LS_B, a, narrow, "");
    b = LLVMBuildTrunc(LS_B, b, narrow, "");
    LLVMValueRef fast = LLVMBuildSExt(LS_B, divide_narrow(e, division, a, b, true), type, "");
    LLVMBuildBr(LS_B, end);

    LLVMPositionBuilderAtEnd(LS_B, end);
    LLVMValueRef result = ls_build_phi(slow, large);
    ls_add_incoming(result, fast, small);
    return result;
}

LLVMValueRef
ls_build_division(const struct ls_emitter *e, LLVMValueRef division, LLVMValueRef a, LLVMValueRef b)
{
    LLVMOpcode opcode = ls_opcode(division);
    bool is_wide = LLVMGetIntTypeWidth(LLVMGetElementType(LLVMTypeOf(a))) > 32;
    int64_t divisor;
    bool is_shift = ls_constant_value(LLVMGetOperand(division, 1), &divisor) && divisor > 0 &&
                    (divisor & (divisor - 1)) == 0;
    if (has_constant_divisor(division) && (is_shift || !is_wide))
        return LLVMBuildBinOp(LS_B, opcode, a, b, "");
    return is_wide ? divide_wide(e, division, a, b)
                   : divide_narrow(e, division, a, b, opcode == LLVMSDiv || opcode == LLVMSRem);
}

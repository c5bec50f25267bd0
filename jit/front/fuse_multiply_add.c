/* fuse_multiply_add.c: decides, once, where a multiplication and an addition round together.
 *
 * GPU compilers fuse wherever the source allows it. Left to the host's code generator, the choice
 * would depend on the engine, the vector width and the processor. So it is made here, and the
 * flags that would allow another are dropped.
 *
 *     fadd contract (fmul contract a, b), c    =>    fma a, b, c
 */
#include "jit/front/front.h"

static bool
may_contract(LLVMValueRef value, LLVMOpcode opcode)
{
    return LLVMGetInstructionOpcode(value) == opcode &&
           LLVMGetFastMathFlags(value) & LLVMFastMathAllowContract;
}

static LLVMValueRef
negated_if(bool negate, LLVMValueRef value)
{
    return negate ? LLVMBuildFNeg(LS_B, value, "") : value;
}

static LLVMValueRef
build_fma(LLVMValueRef a, LLVMValueRef b, LLVMValueRef c)
{
    LLVMTypeRef type = LLVMTypeOf(a);
    return ls_build_intrinsic("llvm.fma", &type, 1, (LLVMValueRef[]){a, b, c}, 3);
}

static void
fuse(LLVMValueRef sum)
{
    bool subtracts = may_contract(sum, LLVMFSub);
    if (!subtracts && !may_contract(sum, LLVMFAdd))
        return;
    for (unsigned side = 0; side < 2; side++) {
        LLVMValueRef product = LLVMGetOperand(sum, side), addend = LLVMGetOperand(sum, !side);
        if (!may_contract(product, LLVMFMul))
            continue;
        ls_build_before(sum);
        LLVMValueRef factor = negated_if(subtracts && side == 1, LLVMGetOperand(product, 0));
        ls_replace(sum, build_fma(factor, LLVMGetOperand(product, 1),
                                  negated_if(subtracts && side == 0, addend)));
        return;
    }
}

/* The C API can add flags but not clear them, so the instruction is made again. */
static void
drop_flags(LLVMValueRef instruction)
{
    bool has_flags = LLVMCanValueUseFastMathFlags(instruction) && LLVMGetFastMathFlags(instruction);
    LLVMValueRef operands[3] = {0};
    for (int i = 0; i < 3 && i < LLVMGetNumOperands(instruction); i++)
        operands[i] = LLVMGetOperand(instruction, (unsigned)i);
    ls_build_before(instruction);
    if (ls_calls_intrinsic(instruction, "llvm.fmuladd."))
        ls_replace(instruction, build_fma(operands[0], operands[1], operands[2]));
    else if (has_flags && LLVMIsABinaryOperator(instruction))
        ls_replace(instruction,
                   LLVMBuildBinOp(LS_B, ls_opcode(instruction), operands[0], operands[1], ""));
    else if (has_flags && LLVMIsACastInst(instruction))
        ls_replace(instruction, LLVMBuildCast(LS_B, ls_opcode(instruction), operands[0],
                                              LLVMTypeOf(instruction), ""));
    else if (has_flags && ls_callee(instruction) && LLVMGetNumArgOperands(instruction) <= 3)
        ls_replace(instruction, ls_build_call(ls_callee(instruction), operands,
                                              LLVMGetNumArgOperands(instruction)));
}

void
ls_fuse_multiply_add(struct ls_kernel *kernel)
{
    (void)kernel;
    ls_each_function (function) {
        ls_each_instruction (instruction, function)
            fuse(instruction);
        ls_each_instruction (instruction, function)
            drop_flags(instruction);
    }
}

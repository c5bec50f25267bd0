/* narrow_gathers.c: puts the extension of a gather's indices back beside it.
 *
 * A gather with 32-bit indices does twice as many lanes as one with addresses, but the code
 * generator sees only one block at a time, and the optimiser moves extensions out of loops. */
#include "jit/emit/emit.h"

static LLVMValueRef
copy_here(LLVMValueRef instruction, unsigned operand, LLVMValueRef value)
{
    LLVMValueRef copy = LLVMInstructionClone(instruction);
    LLVMSetOperand(copy, operand, value);
    LLVMInsertIntoBuilder(LS_B, copy);
    return copy;
}

static void
narrow(LLVMValueRef access, unsigned operand)
{
    LLVMValueRef addresses = LLVMGetOperand(access, operand);
    if (!LLVMIsAGetElementPtrInst(addresses) || LLVMGetNumOperands(addresses) != 2)
        return;
    LLVMValueRef indices = LLVMGetOperand(addresses, 1);
    if (!LLVMIsASExtInst(indices) && !LLVMIsAZExtInst(indices))
        return;
    ls_build_before(access);
    LLVMValueRef narrow = LLVMGetOperand(indices, 0);
    bool is_signed = LLVMIsASExtInst(indices) || LLVMGetNNeg(indices);
    indices = LLVMBuildIntCast2(LS_B, narrow, LLVMTypeOf(indices), is_signed, "");
    LLVMSetOperand(access, operand, copy_here(addresses, 1, indices));
}

void
ls_narrow_gathers(struct ls_kernel *kernel)
{
    (void)kernel;
    bool any = false;
    ls_each_function (function)
        ls_each_instruction (instruction, function) {
            bool scatters = ls_calls_intrinsic(instruction, "llvm.masked.scatter");
            if (scatters || ls_calls_intrinsic(instruction, "llvm.masked.gather")) {
                narrow(instruction, scatters);
                any = true;
            }
        }
    if (any)
        ls_run_passes("function(dce)", NULL);
}

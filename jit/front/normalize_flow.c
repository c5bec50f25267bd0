/* normalize_flow.c: the form of control flow that everything later relies on. Branches have at
 * most two ways; a function has one return; every loop has one entry and one latch; and a value
 * leaves a loop only through a phi in an exit block. */
#include "jit/front/front.h"

/* LLVM's mergereturn would join the blocks that trap as well, and so tie distant code together. */
static void
merge_returns(LLVMValueRef function)
{
    struct ls_list returns = {0};
    ls_each_block (block, function)
        if (LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(block)))
            ls_list_add(&returns, LLVMGetBasicBlockTerminator(block));
    if (returns.count < 2)
        return;

    ls_build_before(returns.items[0]);
    LLVMBasicBlockRef exit = ls_new_block("return");
    LLVMPositionBuilderAtEnd(LS_B, exit);
    LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    LLVMValueRef result = type == ls_ir.none ? NULL : LLVMBuildPhi(LS_B, type, "");
    LLVMBuildRet(LS_B, result);
    for (LLVMValueRef old; (old = ls_list_pop(&returns));) {
        if (result)
            ls_add_incoming(result, LLVMGetOperand(old, 0), LLVMGetInstructionParent(old));
        ls_build_before(old);
        LLVMBuildBr(LS_B, exit);
        ls_replace(old, NULL);
    }
}

void
ls_normalize_flow(struct ls_kernel *kernel)
{
    (void)kernel;
    ls_each_function (function)
        merge_returns(function);
    ls_run_passes("function(lower-switch,unreachableblockelim,fix-irreducible,loop-simplify,lcssa)",
                  NULL);
}

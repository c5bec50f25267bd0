/* lower_exits.c: `exit` in a function becomes the kernel's return, now that it is inlined there. */
#include "jit/ptx/ptx.h"

void
ls_ptx_lower_exits(struct ls_kernel *kernel)
{
    LLVMValueRef marker = LLVMGetNamedFunction(ls_ir.module, LS_PTX_EXIT);
    struct ls_list calls = marker ? ls_users(marker) : (struct ls_list){0};
    for (LLVMValueRef call; (call = ls_list_pop(&calls));) {
        if (ls_function_of(call) != kernel->function)
            ls_refuse_at(call, LS_JIT_UNSUPPORTED,
                         "exit is not supported in a function that cannot be inlined");
        LLVMValueRef unreachable = LLVMGetBasicBlockTerminator(LLVMGetInstructionParent(call));
        ls_build_before(unreachable);
        LLVMBuildRetVoid(LS_B);
        ls_replace(unreachable, NULL);
        ls_replace(call, NULL);
    }
}

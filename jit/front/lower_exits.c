/* lower_exits.c: PTX's `exit` or AMD's `endpgm` in a function becomes the kernel's return, now that
 * the function is inlined there. */
#include "jit/front/front.h"

void
ls_lower_exits(struct ls_kernel *kernel)
{
    const char *name = ls_is_from_ptx() ? LS_PTX_EXIT : "llvm.amdgcn.endpgm";
    LLVMValueRef marker = LLVMGetNamedFunction(ls_ir.module, name);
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

/* pin_source.c: the front must still fold what the device library leaves open, but it must not
 * touch the user's variables and lines. A call that it cannot see into holds each in place. */
#include "jit/debug/debug.h"

static const char PIN[] = "ls.pin";

/* Clang has inlined some of the device headers already, and their variables must be free to go. */
static void
pin_variables(LLVMValueRef pin)
{
    struct ls_list all = ls_declarations();
    for (size_t i = 0; i < all.count; i++) {
        struct ls_declaration *variable = all.items[i];
        if (!variable->address || !LLVMIsAInstruction(variable->address) ||
            !ls_is_users_function(LLVMGetBasicBlockParent(variable->block)) ||
            !ls_is_users_scope(LLVMDILocationGetScope(variable->location)))
            continue;
        ls_build_before(LLVMGetBasicBlockTerminator(variable->block));
        ls_build_call(pin, &variable->address, 1);
    }
}

void
ls_pin_source(struct ls_kernel *kernel)
{
    (void)kernel;
    LLVMValueRef pin =
        LLVMAddFunction(ls_ir.module, PIN, LLVMFunctionType(ls_ir.none, NULL, 0, true));
    pin_variables(pin);
    ls_each_function (function) {
        if (!ls_is_users_function(function))
            continue;
        ls_each_block (block, function) {
            LLVMValueRef end = LLVMGetBasicBlockTerminator(block);
            LLVMMetadataRef line = LLVMInstructionGetDebugLoc(end);
            ls_build_before(end);
            if (line && ls_is_users_scope(LLVMDILocationGetScope(line)))
                ls_build_call(pin, NULL, 0);
        }
    }
}

void
ls_unpin_source(struct ls_kernel *kernel)
{
    (void)kernel;
    LLVMValueRef pin = LLVMGetNamedFunction(ls_ir.module, PIN);
    struct ls_list calls = pin ? ls_users(pin) : (struct ls_list){0};
    for (LLVMValueRef call; (call = ls_list_pop(&calls));)
        ls_replace(call, NULL);
}

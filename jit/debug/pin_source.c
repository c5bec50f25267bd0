/* pin_source.c: the front must still fold what the device library leaves open, but it must not
 * touch the user's variables and lines. A call that it cannot see into holds each in place. */
#include "jit/debug/debug.h"

static const char PIN[] = "ls.pin";

/* Clang has inlined some of the device headers already, and their variables must be free to go. */
static void
pin_variables_declared_at(LLVMValueRef instruction, LLVMValueRef pin)
{
    LS_EACH(LLVMDbgRecordRef, record, LLVMGetFirstDbgRecord(instruction), LLVMGetNextDbgRecord)
    {
        if (LLVMDbgRecordGetKind(record) != LLVMDbgRecordDeclare ||
            !ls_is_users_scope(LLVMDILocationGetScope(LLVMDbgRecordGetDebugLoc(record))))
            continue;
        LLVMValueRef address = LLVMDbgVariableRecordGetValue(record, 0);
        if (address && LLVMIsAInstruction(address))
            ls_build_call(pin, &address, 1);
    }
}

void
ls_pin_source(struct ls_kernel *kernel)
{
    (void)kernel;
    LLVMValueRef pin =
        LLVMAddFunction(ls_ir.module, PIN, LLVMFunctionType(ls_ir.none, NULL, 0, true));
    ls_each_function (function) {
        if (!ls_is_users_function(function))
            continue;
        ls_each_block (block, function) {
            LLVMValueRef end = LLVMGetBasicBlockTerminator(block);
            LLVMMetadataRef line = LLVMInstructionGetDebugLoc(end);
            ls_build_before(end);
            ls_each_in_block (instruction, block)
                pin_variables_declared_at(instruction, pin);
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

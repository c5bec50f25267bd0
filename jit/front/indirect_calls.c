/* indirect_calls.c: function pointers become numbers, and calls through them become branches.
 *
 *     r = call p(x)    =>    switch p: case number(f): r = call f(x)
 *                                      case number(g): r = call g(x)
 *                                      default: trap
 *
 * The cases are the functions of the call's type whose address is taken anywhere in the module.
 * Lanes with different targets are then ordinary divergence, and a pointer stays valid from one
 * kernel to the next, though each kernel has its own copy of the code. */
#include "jit/front/front.h"

static bool
is_indirect_call(LLVMValueRef instruction)
{
    return LLVMIsACallInst(instruction) && !ls_callee(instruction) &&
           !LLVMIsAInlineAsm(LLVMGetCalledValue(instruction));
}

bool
ls_has_indirect_calls(void)
{
    ls_each_function (function)
        ls_each_instruction (instruction, function)
            if (is_indirect_call(instruction))
                return true;
    return false;
}

static unsigned
callee_operand(LLVMValueRef call)
{
    return (unsigned)LLVMGetNumOperands(call) - 1;
}

static bool
is_call_of(LLVMUseRef use)
{
    LLVMValueRef user = LLVMGetUser(use);
    return LLVMIsACallInst(user) && LLVMGetOperandUse(user, callee_operand(user)) == use;
}

static bool
is_address_taken(LLVMValueRef function)
{
    ls_each_use (use, function)
        if (!is_call_of(use))
            return true;
    return false;
}

static LLVMValueRef
number_of(LLVMValueRef function)
{
    return ls_i64((int64_t)ls_function_number(function));
}

static void
lower_call(LLVMValueRef call, const struct ls_list *targets)
{
    LLVMBasicBlockRef after = LLVMGetInstructionParent(call);
    ls_split_before(call);
    LLVMBasicBlockRef unknown = ls_new_block("no_such_function");
    LLVMValueRef number = LLVMBuildPtrToInt(LS_B, LLVMGetCalledValue(call), ls_ir.i64, "");
    LLVMValueRef choice = LLVMBuildSwitch(LS_B, number, unknown, (unsigned)targets->count);

    LLVMPositionBuilderAtEnd(LS_B, unknown);
    LLVMValueRef reason =
        LLVMBuildGlobalString(LS_B, "call through an invalid function pointer", "");
    ls_build_service(LS_SERVICE_TRAP, &reason, 1);
    LLVMBuildUnreachable(LS_B);

    ls_build_before(call);
    LLVMValueRef result = LLVMGetFirstUse(call) ? LLVMBuildPhi(LS_B, LLVMTypeOf(call), "") : NULL;
    for (size_t i = 0; i < targets->count; i++) {
        LLVMValueRef target = targets->items[i];
        if (LLVMGlobalGetValueType(target) != LLVMGetCalledFunctionType(call))
            continue;
        LLVMBasicBlockRef block = ls_new_block("");
        LLVMValueRef direct = LLVMInstructionClone(call);
        LLVMSetOperand(direct, callee_operand(direct), target);
        LLVMSetInstructionCallConv(direct, LLVMGetFunctionCallConv(target));
        LLVMAddCase(choice, number_of(target), block);
        LLVMPositionBuilderAtEnd(LS_B, block);
        LLVMInsertIntoBuilder(LS_B, direct);
        LLVMBuildBr(LS_B, after);
        if (result)
            ls_add_incoming(result, direct, block);
    }
    if (result && LLVMCountIncoming(result) == 0) {
        LLVMInstructionEraseFromParent(result);
        result = LLVMGetPoison(LLVMTypeOf(call));
    }
    ls_replace(call, result);
}

void
ls_lower_indirect_calls(void)
{
    struct ls_list targets = {0}, all = ls_all_instructions();
    ls_each_function (function)
        if (!LLVMIsDeclaration(function) && !ls_is_kernel(function) && is_address_taken(function))
            ls_list_add(&targets, function);
    for (LLVMValueRef instruction; (instruction = ls_list_pop(&all));)
        if (is_indirect_call(instruction))
            lower_call(instruction, &targets);
}

void
ls_number_function_pointers(void)
{
    ls_each_function (function) {
        if (!is_address_taken(function))
            continue;
        struct ls_list calls = {0};
        ls_each_use (use, function)
            if (is_call_of(use))
                ls_list_add(&calls, LLVMGetUser(use));
        LLVMReplaceAllUsesWith(function,
                               LLVMConstIntToPtr(number_of(function), LLVMTypeOf(function)));
        for (LLVMValueRef call; (call = ls_list_pop(&calls));)
            LLVMSetOperand(call, callee_operand(call), function);
    }
}

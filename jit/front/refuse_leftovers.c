/* refuse_leftovers.c: names what the kernel still needs and nothing provides. It runs after dead
 * code is gone, because headers often hold branches for other architectures. */
#include "jit/front/front.h"

#include <string.h>

static void
check_call(LLVMValueRef call)
{
    LLVMValueRef target = LLVMGetCalledValue(call);
    if (LLVMIsAInlineAsm(target)) {
        size_t length;
        const char *text = LLVMGetInlineAsmAsmString(target, &length);
        ls_refuse_at(call, LS_JIT_UNSUPPORTED, "the assembly statement \"%.*s\" is not supported",
                     (int)length, text);
    }
    const char *name = ls_name(target);
    if (ls_starts_with(name, "llvm.amdgcn.") || ls_starts_with(name, "llvm.r600.") ||
        ls_starts_with(name, "llvm.nvvm.") || ls_starts_with(name, "llvm.va_") ||
        (LLVMGetIntrinsicID(target) && strstr(name, "_register.")))
        ls_refuse_at(call, LS_JIT_UNSUPPORTED, "the builtin %s is not supported", name);
    if (LLVMIsDeclaration(target) && !LLVMGetIntrinsicID(target) && !ls_is_primitive(target))
        ls_refuse_at(call, LS_JIT_UNRESOLVED, "undefined device symbol %s", ls_demangled(name));
    if (LLVMIsFunctionVarArg(LLVMGetCalledFunctionType(call)))
        ls_refuse_at(call, LS_JIT_UNSUPPORTED, "variadic functions such as %s are not supported",
                     ls_demangled(name));
}

static void
check_variable(LLVMValueRef user, LLVMValueRef value)
{
    if (LLVMIsAConstantExpr(value))
        check_variable(user, LLVMGetOperand(value, 0));
    else if (LLVMIsAGlobalVariable(value) && LLVMIsDeclaration(value) &&
             !ls_is_shared_variable(value) && !ls_starts_with(ls_name(value), LS_DATA_PREFIX))
        ls_refuse_at(user, LS_JIT_UNRESOLVED, "undefined device symbol %s",
                     ls_demangled(ls_name(value)));
}

static void
check(LLVMValueRef instruction)
{
    LLVMOpcode opcode = ls_opcode(instruction);
    if (opcode == LLVMCall)
        check_call(instruction);
    if (opcode == LLVMInvoke || opcode == LLVMIndirectBr || opcode == LLVMCallBr)
        ls_refuse_at(instruction, LS_JIT_UNSUPPORTED,
                     "exceptions and computed gotos are not supported on the device");
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
        check_variable(instruction, LLVMGetOperand(instruction, (unsigned)i));
}

void
ls_refuse_leftovers(struct ls_kernel *kernel)
{
    (void)kernel;
    ls_each_function (function)
        ls_each_instruction (instruction, function)
            check(instruction);
}

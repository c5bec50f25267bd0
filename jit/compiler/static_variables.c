/* static_variables.c: uses nothing but LLVM, since the compiler driver's PTX linker has it too. */
#include "jit/compiler/static_variables.h"

#include <string.h>

static LLVMValueRef
only_definition(LLVMModuleRef module, const char *name, size_t length)
{
    static const char mark[] = ".static.";
    LLVMValueRef found = NULL;
    for (LLVMValueRef v = LLVMGetFirstGlobal(module); v; v = LLVMGetNextGlobal(v)) {
        size_t other_length;
        const char *other = LLVMGetValueName2(v, &other_length);
        if (other_length <= length || memcmp(other, name, length) != 0 ||
            strncmp(other + length, mark, strlen(mark)) != 0)
            continue;
        if (found)
            return NULL;
        found = v;
    }
    return found;
}

void
ls_bind_static_variables(LLVMModuleRef module)
{
    for (LLVMValueRef v = LLVMGetFirstGlobal(module), next; v; v = next) {
        next = LLVMGetNextGlobal(v);
        size_t length;
        const char *name = LLVMGetValueName2(v, &length);
        LLVMValueRef meant = LLVMIsDeclaration(v) ? only_definition(module, name, length) : NULL;
        if (meant && LLVMTypeOf(meant) == LLVMTypeOf(v)) {
            LLVMReplaceAllUsesWith(v, meant);
            LLVMDeleteGlobal(v);
        }
    }
}

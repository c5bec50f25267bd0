/* assembly.c: reads AMD's inline assembly, and lowers what needs no function of the device library:
 * statements that only wait or guide the compiler, and the register m0. */
#include "jit/amdgpu/amdgpu.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool
ls_amdgpu_is_one_of(const char *text, const char *words)
{
    return strstr(words, ls_format(" %.*s ", (int)strcspn(text, " \t\r"), text)) != NULL;
}

char *
ls_amdgpu_assembly_text(LLVMValueRef call)
{
    size_t length;
    const char *text = LLVMGetInlineAsmAsmString(LLVMGetCalledValue(call), &length);
    return ls_format("%.*s", (int)length, text);
}

char *
ls_amdgpu_next_line(char **rest)
{
    for (char *line; (line = strsep(rest, "\n"));) {
        line[strcspn(line, ";/")] = '\0'; /* a comment */
        line += strspn(line, " \t\r,");
        if (*line)
            return line;
    }
    return NULL;
}

bool
ls_amdgpu_only_waits(const char *line)
{
    return ls_starts_with(line, "s_waitcnt") ||
           ls_amdgpu_is_one_of(line, " s_barrier s_sleep s_nop v_nop s_setprio ");
}

bool
ls_amdgpu_assembly_does_work(LLVMValueRef call)
{
    char *rest = ls_amdgpu_assembly_text(call);
    for (const char *line; (line = ls_amdgpu_next_line(&rest));) {
        if (!ls_amdgpu_only_waits(line))
            return true;
    }
    return false;
}

const char *
ls_amdgpu_assembly_function(LLVMValueRef call)
{
    char *text = ls_amdgpu_assembly_text(call), *place;
    const char *mnemonic = strtok_r(text, " ,", &place);
    unsigned operands = 0;
    for (const char *word; (word = strtok_r(NULL, " ,", &place));) {
        if (strcmp(word, ls_format("$%u", operands++)) != 0)
            return NULL;
    }
    return operands ? ls_format("__ls_asm_%s", mnemonic) : NULL;
}

/* With no instruction to write it, an output is the input that is tied to it. */
static LLVMValueRef
build_outputs(LLVMValueRef call)
{
    LLVMTypeRef type = LLVMTypeOf(call);
    LLVMValueRef result = LLVMConstNull(type);
    size_t length;
    const char *text = LLVMGetInlineAsmConstraintString(LLVMGetCalledValue(call), &length);
    char *rest = ls_format("%.*s", (int)length, text);
    unsigned argument = 0;
    for (char *constraint; (constraint = strsep(&rest, ","));) {
        if (isdigit((unsigned char)*constraint)) {
            LLVMValueRef input = LLVMGetOperand(call, argument);
            unsigned output = (unsigned)strtoul(constraint, NULL, 10);
            result = LLVMGetTypeKind(type) == LLVMStructTypeKind
                         ? LLVMBuildInsertValue(LS_B, result, input, output, "")
                         : ls_build_conversion(input, type);
        }
        argument += *constraint != '~' && (*constraint != '=' || strchr(constraint, '*'));
    }
    return result;
}

static void
lower_wait(LLVMValueRef call)
{
    size_t length;
    const char *constraints = LLVMGetInlineAsmConstraintString(LLVMGetCalledValue(call), &length);
    if (memmem(constraints, length, "~{memory}", 9))
        LLVMBuildFence(LS_B, LLVMAtomicOrderingSequentiallyConsistent, true, "");
    char *rest = ls_amdgpu_assembly_text(call);
    for (const char *line; (line = ls_amdgpu_next_line(&rest));) {
        if (ls_amdgpu_is_one_of(line, " s_barrier "))
            ls_build_primitive(LS_BARRIER, NULL);
        if (ls_amdgpu_is_one_of(line, " s_sleep "))
            ls_build_primitive(LS_YIELD, NULL);
    }
    ls_replace(call, LLVMGetFirstUse(call) ? build_outputs(call) : NULL);
}

void
ls_amdgpu_lower_assembly(LLVMValueRef call, LLVMValueRef *m0)
{
    const char *text = ls_amdgpu_assembly_text(call);
    bool gets = ls_starts_with(text, LS_AMDGPU_GET_M0),
         sets = ls_starts_with(text, LS_AMDGPU_SET_M0);
    ls_build_before(call);
    if ((gets || sets) && !*m0)
        *m0 = ls_build_variable(ls_ir.i32);
    if (gets) {
        ls_replace(call, ls_build_load(ls_ir.i32, *m0, 4));
    } else if (sets) {
        ls_build_store(LLVMGetOperand(call, 0), *m0, 4);
        ls_replace(call, NULL);
    } else if (!ls_amdgpu_assembly_does_work(call)) {
        lower_wait(call);
    }
}

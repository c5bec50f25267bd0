/* assembly.c: the few inline-assembly idioms of AMD's libraries: statements that only wait or
 * guide the compiler, and single instructions that the device library has a function for. */
#include "jit/amdgpu/amdgpu.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct statement {
    unsigned barriers, sleeps;
    unsigned instructions;
    char *instruction; /* the last line that does real work */
};

static bool
is_one_of(const char *word, size_t length, const char *words)
{
    return strstr(words, ls_format(" %.*s ", (int)length, word)) != NULL;
}

static struct statement
read_statement(LLVMValueRef call)
{
    size_t length;
    const char *text = LLVMGetInlineAsmAsmString(LLVMGetCalledValue(call), &length);
    struct statement statement = {0};
    char *rest = ls_format("%.*s", (int)length, text);
    for (char *line; (line = strsep(&rest, "\n"));) {
        line[strcspn(line, ";/")] = '\0'; /* a comment */
        line += strspn(line, " \t\r");
        length = strcspn(line, " \t\r");
        if (is_one_of(line, length, " s_barrier ")) {
            statement.barriers++;
        } else if (is_one_of(line, length, " s_sleep ")) {
            statement.sleeps++;
        } else if (length && !ls_starts_with(line, "s_waitcnt") &&
                   !is_one_of(line, length, " s_nop v_nop s_setprio ")) {
            statement.instructions++;
            statement.instruction = line;
        }
    }
    return statement;
}

/* The function takes the operands in order, and knows no modifier but the cache hints. */
const char *
ls_amdgpu_assembly_function(LLVMValueRef call)
{
    struct statement statement = read_statement(call);
    if (statement.instructions != 1 || statement.barriers)
        return NULL;
    char *place;
    const char *mnemonic = strtok_r(statement.instruction, " \t\r,", &place);
    unsigned operands = 0;
    for (const char *word; (word = strtok_r(NULL, " \t\r,", &place));)
        if (strcmp(word, ls_format("$%u", operands)) == 0)
            operands++;
        else if (!is_one_of(word, strlen(word), " off glc slc dlc sc0 sc1 nt "))
            return NULL;
    return ls_format("__ls_asm_%s", mnemonic);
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

void
ls_amdgpu_lower_assembly(LLVMValueRef call)
{
    struct statement statement = read_statement(call);
    if (statement.instructions)
        return;
    ls_build_before(call);
    size_t length;
    const char *constraints = LLVMGetInlineAsmConstraintString(LLVMGetCalledValue(call), &length);
    if (memmem(constraints, length, "~{memory}", 9))
        LLVMBuildFence(LS_B, LLVMAtomicOrderingSequentiallyConsistent, true, "");
    for (unsigned i = 0; i < statement.barriers; i++)
        ls_build_primitive(LS_BARRIER, NULL);
    if (statement.sleeps)
        ls_build_primitive(LS_YIELD, NULL);
    ls_replace(call, LLVMGetFirstUse(call) ? build_outputs(call) : NULL);
}

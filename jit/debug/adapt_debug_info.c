/* adapt_debug_info.c: turns debug information about a GPU into that about the host. */
#include "jit/debug/debug.h"

#include <llvm-c/IRReader.h>

#include <regex.h>
#include <string.h>

/* A function's static variables are locals by now, and would otherwise be listed twice. */
static void
keep_only_file_variables(LLVMMetadataRef unit)
{
    LLVMMetadataRef globals = ls_node_operand(unit, LS_UNIT_GLOBALS);
    struct ls_list all = globals ? ls_node_operands(globals) : (struct ls_list){0}, kept = {0};
    for (size_t i = 0; i < all.count; i++) {
        LLVMMetadataRef scope = ls_node_operand(
            LLVMDIGlobalVariableExpressionGetVariable(all.items[i]), LS_VARIABLE_SCOPE);
        if (scope && LLVMGetMetadataKind(scope) != LLVMDISubprogramMetadataKind)
            ls_list_add(&kept, all.items[i]);
    }
    ls_set_node_operand(
        unit, LS_UNIT_GLOBALS,
        LLVMMDNodeInContext2(ls_ir.context, (LLVMMetadataRef *)kept.items, kept.count));
}

/* One unit has one line table, which is all that line_table.c reads. */
static void
merge_units(void)
{
    unsigned count = LLVMGetNamedMetadataNumOperands(ls_ir.module, "llvm.dbg.cu");
    LLVMValueRef *units = LS_NEW(LLVMValueRef, count);
    LLVMGetNamedMetadataOperands(ls_ir.module, "llvm.dbg.cu", units);
    for (unsigned i = 0; i < count; i++) {
        keep_only_file_variables(LLVMValueAsMetadata(units[i]));
        ls_set_node_operand(LLVMValueAsMetadata(units[i]), LS_UNIT_IMPORTS,
                            LLVMMDNodeInContext2(ls_ir.context, NULL, 0));
    }
    ls_each_function (function)
        if (count > 1 && !LLVMIsDeclaration(function) && LLVMGetSubprogram(function))
            ls_set_node_operand(LLVMGetSubprogram(function), LS_SUBPROGRAM_UNIT,
                                LLVMValueAsMetadata(units[0]));
}

static char *
substitute(const char *text, const char *pattern, const char *replacement)
{
    regex_t expression;
    struct ls_writer result = {0};
    if (regcomp(&expression, pattern, REG_EXTENDED) != 0)
        ls_refuse(LS_JIT_NO_MEMORY, "out of memory while preparing a kernel for the debugger");
    regoff_t end = (regoff_t)strlen(text), done = 0;
    for (regmatch_t match;
         match = (regmatch_t){done, end}, regexec(&expression, text, 1, &match, REG_STARTEND) == 0;
         done = match.rm_eo) {
        ls_write_raw(&result, text + done, (size_t)(match.rm_so - done));
        ls_write_raw(&result, replacement, strlen(replacement));
    }
    ls_write_raw(&result, text + done, (size_t)(end - done) + 1);
    return result.bytes;
}

/* The C API cannot change these fields, so they are changed in the module's text. */
static void
rewrite_fields(void)
{
    static const char *const changes[][2] = {
        {"DW_OP_constu, [0-9]+, DW_OP_swap, DW_OP_xderef(, )?", ""},
        {", dwarfAddressSpace: [0-9]+", ""},
        {"emissionKind: [A-Za-z]+", "emissionKind: FullDebug"},
    };
    char *text = LLVMPrintModuleToString(ls_ir.module), *message;
    for (size_t i = 0; i < LS_COUNT_OF(changes); i++)
        text = substitute(text, changes[i][0], changes[i][1]);
    if (LLVMParseIRInContext2(ls_ir.context,
                              LLVMCreateMemoryBufferWithMemoryRange(text, strlen(text), "", true),
                              &ls_ir.module, &message))
        ls_refuse(LS_JIT_INTERNAL, "cannot prepare the kernel for the debugger: %s", message);
}

void
ls_adapt_debug_info(struct ls_kernel *kernel)
{
    merge_units();
    rewrite_fields();
    kernel->function = LLVMGetNamedFunction(ls_ir.module, LS_ENTRY_SYMBOL);
}

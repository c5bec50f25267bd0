/* emit_reference_code.c: makes the scalar functions the host's, as they stand. Each gains the
 * three parameters of an ls_entry, in front of its own. */
#include "jit/front/front.h"
#include "jit/reference/reference.h"

enum { FRAME, ARGUMENTS, SHARED, ADDED_PARAMETERS };

/* Trades the source's debug information for site numbers, unless a debugger needs both. */
static struct ls_map
take_sites(bool debuggable)
{
    struct ls_map sites = {0};
    struct ls_list all = ls_all_instructions();
    for (LLVMValueRef instruction; (instruction = ls_list_pop(&all));) {
        ls_map_put(&sites, instruction, ls_i32(ls_site_of(instruction)));
        if (debuggable)
            LLVMInstructionSetDebugLoc(instruction, ls_debuggable_location(instruction));
    }
    if (!debuggable)
        LLVMStripModuleDebugInfo(ls_ir.module);
    return sites;
}

static void
make_debuggable(LLVMValueRef function, LLVMValueRef source)
{
    LLVMSetSubprogram(function, LLVMGetSubprogram(source));
    LLVMSetSubprogram(source, NULL);
    ls_add_attribute(function, LS_FUNCTION, "noinline", 0);
    ls_add_attribute(function, LS_FUNCTION, "optnone", 0);
    LLVMAddTargetDependentFunctionAttr(function, "frame-pointer", "all");
}

static LLVMValueRef
move_to_host_function(LLVMValueRef old, bool is_kernel)
{
    unsigned own = is_kernel ? 0 : LLVMCountParams(old);
    LLVMTypeRef *types = LS_NEW(LLVMTypeRef, ADDED_PARAMETERS + own);
    for (unsigned i = 0; i < ADDED_PARAMETERS + own; i++)
        types[i] = i < ADDED_PARAMETERS ? ls_ir.pointer
                                        : LLVMTypeOf(LLVMGetParam(old, i - ADDED_PARAMETERS));
    LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(old));
    LLVMValueRef function =
        ls_add_host_function(is_kernel ? LS_ENTRY_SYMBOL : ls_format("thread.%s", ls_name(old)),
                             result, types, ADDED_PARAMETERS + own);
    for (unsigned i = 0; i < own; i++)
        LLVMReplaceAllUsesWith(LLVMGetParam(old, i), LLVMGetParam(function, ADDED_PARAMETERS + i));
    ls_each_block (block, old) {
        LLVMRemoveBasicBlockFromParent(block);
        LLVMAppendExistingBasicBlock(function, block);
    }
    LLVMSetLinkage(old, LLVMExternalLinkage);
    return function;
}

static LLVMValueRef
build_host_call(LLVMValueRef call, LLVMValueRef callee)
{
    unsigned count = LLVMCountParams(callee);
    LLVMValueRef *arguments = LS_NEW(LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++)
        arguments[i] = i < ADDED_PARAMETERS ? LLVMGetParam(ls_function_of(call), i)
                                            : LLVMGetOperand(call, i - ADDED_PARAMETERS);
    return ls_build_call(callee, arguments, count);
}

static LLVMValueRef
build_replacement(LLVMValueRef instruction, uint32_t site, const struct ls_map *functions)
{
    LLVMValueRef function = ls_function_of(instruction), frame = LLVMGetParam(function, FRAME),
                 operands[4];
    if (LLVMIsAAllocaInst(instruction))
        return ls_build_host_alloca(instruction, LLVMGetOperand(instruction, 0));
    switch (ls_primitive_of(instruction)) {
    case LS_FRAME:
        return frame;
    case LS_ARGUMENTS:
        return LLVMGetParam(function, ARGUMENTS);
    case LS_SHARED_BASE:
        return LLVMGetParam(function, SHARED);
    case LS_CHUNK:
        return ls_build_frame_load(frame, LS_IN_FRAME(chunk), ls_ir.i32);
    case LS_SERVICE:
        for (unsigned i = 0; i < 4; i++)
            operands[i] = LLVMGetOperand(instruction, i + 1);
        return ls_build_service_call(frame, LLVMGetOperand(instruction, 0), ls_i32(0), site,
                                     operands);
    default: {
        LLVMValueRef callee =
            ls_callee(instruction) ? ls_map_get(functions, ls_callee(instruction)) : NULL;
        return callee ? build_host_call(instruction, callee) : NULL;
    }
    }
}

void
ls_emit_reference_code(struct ls_kernel *kernel)
{
    bool keeps_step = ls_lanes_interact() || kernel->facts.polls;
    bool debuggable = kernel->options->debuggable;
    struct ls_list sources = {0};
    ls_each_function (function)
        if (!LLVMIsDeclaration(function)) {
            ls_list_add(&sources, function);
            ls_insert_meetings(function, keeps_step);
        }
    struct ls_map sites = take_sites(debuggable), functions = {0};
    ls_retarget(kernel->options);
    for (LLVMValueRef source; (source = ls_list_pop(&sources));) {
        LLVMValueRef function = move_to_host_function(source, source == kernel->function);
        ls_map_put(&functions, source, function);
        if (debuggable)
            make_debuggable(function, source);
    }

    struct ls_list all = ls_all_instructions();
    for (size_t i = 0; i < all.count; i++) {
        LLVMValueRef instruction = all.items[i];
        uint32_t site = (uint32_t)LLVMConstIntGetZExtValue(ls_map_get(&sites, instruction));
        if (!debuggable)
            LLVMInstructionSetDebugLoc(instruction,
                                       ls_site_location(ls_function_of(instruction), site));
        ls_build_before(instruction);
        LLVMValueRef replacement = build_replacement(instruction, site, &functions);
        if (replacement)
            ls_replace(instruction, replacement);
    }
    ls_finish_module(kernel, ls_map_get(&functions, kernel->function));
}

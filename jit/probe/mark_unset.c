/* mark_unset.c: keeps what the first clean-up would lose of the program's private variables.
 *
 * When LLVM turns a variable into a value, a missing first value becomes `undef` and is folded
 * away, and an access beyond a constant index is deleted. So an array is announced by a probe,
 * which keeps it in memory. Any other variable starts as a copy of a global that stands for its
 * missing value; what is left of that copy afterwards is a read of an unset variable.
 *
 * PTX has been through an optimiser, which leaves registers unset where that does no harm, and puts
 * parameters in arrays. There only arrays are marked, and in the second way.
 *
 * Needs: the program's own functions alone, before any pass has run on them. */
#include "jit/probe/probes.h"

#include <stdlib.h>
#include <string.h>

#define UNSET_PREFIX "ls.unset."

static unsigned
library_tag(void)
{
    return LLVMGetMDKindIDInContext(ls_ir.context, "ls.library", strlen("ls.library"));
}

static struct ls_list
life_starts(LLVMValueRef variable)
{
    struct ls_list starts = {0}, users = ls_users(variable);
    for (LLVMValueRef user; (user = ls_list_pop(&users));)
        if (ls_calls_intrinsic(user, "llvm.lifetime.start"))
            ls_list_add(&starts, user);
    return starts;
}

/* Parameters and most temporaries are written before anything else happens to them. */
static bool
is_set_at_once(LLVMValueRef variable, LLVMValueRef start)
{
    for (LLVMValueRef next = start; (next = LLVMGetNextInstruction(next));) {
        for (int i = 0; !LLVMIsAAddrSpaceCastInst(next) && i < LLVMGetNumOperands(next); i++) {
            LLVMValueRef operand = LLVMGetOperand(next, (unsigned)i);
            if (ls_is_pointer(LLVMTypeOf(operand)) && ls_strip_offsets(operand, NULL) == variable)
                return LLVMIsAStoreInst(next) && i == 1 &&
                       ls_accessed_type(next) == LLVMGetAllocatedType(variable);
        }
    }
    return false;
}

static void
mark_variable(LLVMValueRef variable)
{
    LLVMTypeRef type = LLVMGetAllocatedType(variable);
    uint64_t bytes = ls_size_of(type) * LLVMConstIntGetZExtValue(LLVMGetOperand(variable, 0));
    bool is_array = LLVMGetTypeKind(type) == LLVMArrayTypeKind, is_compiled = ls_is_from_ptx();
    if (is_compiled && !is_array)
        return;
    struct ls_list starts = life_starts(variable);
    if (!starts.count)
        ls_list_add(&starts, variable);
    for (LLVMValueRef start; bytes && (start = ls_list_pop(&starts));) {
        if (is_set_at_once(variable, start))
            continue;
        uint32_t object =
            ls_add_object(ls_name(variable), bytes, LS_MEMORY_SPACE_PRIVATE, ls_site_of(start));
        ls_build_after(start);
        if (is_array && !is_compiled) {
            ls_build_probe((struct ls_probe){.kind = LS_PROBE_DECLARE, .object = object}, start,
                           (struct ls_probe_operands){.address = variable});
            continue;
        }
        LLVMValueRef unset = LLVMAddGlobal(ls_ir.module, LLVMArrayType2(ls_ir.i8, bytes),
                                           ls_format(UNSET_PREFIX "%u", object));
        LLVMSetLinkage(unset, LLVMInternalLinkage);
        LLVMSetInitializer(unset, LLVMConstNull(LLVMGlobalGetValueType(unset)));
        LLVMBuildMemCpy(LS_B, variable, LLVMGetAlignment(variable), unset, 1,
                        ls_i64((int64_t)bytes));
    }
}

static struct ls_map own_functions;

void
ls_mark_unset(struct ls_kernel *kernel)
{
    (void)kernel;
    ls_declare_primitives();
    ls_each_function (function) {
        if (!LLVMIsDeclaration(function))
            ls_map_mark(&own_functions, function);
        ls_each_instruction (instruction, function)
            if (LLVMIsAAllocaInst(instruction) && !ls_is_dynamic_alloca(instruction))
                mark_variable(instruction);
    }
}

uint32_t
ls_unset_object(LLVMValueRef pointer)
{
    LLVMValueRef root = ls_strip_offsets(pointer, NULL);
    if (!LLVMIsAGlobalVariable(root) || !ls_starts_with(ls_name(root), UNSET_PREFIX))
        return 0;
    return (uint32_t)strtoul(ls_name(root) + strlen(UNSET_PREFIX), NULL, 10);
}

/* Inlining would hide whose accesses they are. */
void
ls_mark_library(struct ls_kernel *kernel)
{
    (void)kernel;
    LLVMValueRef tag =
        LLVMMetadataAsValue(ls_ir.context, LLVMMDNodeInContext2(ls_ir.context, NULL, 0));
    ls_each_function (function)
        ls_each_instruction (instruction, function)
            if (!ls_map_get(&own_functions, function) && ls_address_operand(instruction) >= 0)
                LLVMSetMetadata(instruction, library_tag(), tag);
}

bool
ls_is_library_access(LLVMValueRef access)
{
    return LLVMGetMetadata(access, library_tag()) != NULL;
}

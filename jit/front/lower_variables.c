/* lower_variables.c: variables become offsets from the data segment or from the block's shared
 * memory, so that machine code holds no address and serves every device and every worker.
 *
 * A variable may hide in a constant expression. Those are rebuilt as instructions at the start of
 * each function that uses them. */
#include "jit/front/front.h"

#include <stdlib.h>
#include <string.h>

/* Vectors then never straddle a cache line without need. */
enum { SHARED_ALIGNMENT = 64 };

struct lowering {
    struct ls_map shared_offsets; /* from a variable to an i64 constant */
    struct ls_map built;          /* from a constant to its value in this function */
};

/* Dynamic shared memory is declared, not defined, and starts where the rest ends. */
static uint32_t
place_shared(struct ls_map *offsets)
{
    uint64_t end = 0, dynamic_alignment = SHARED_ALIGNMENT;
    ls_each_global (global) {
        if (!ls_is_shared_variable(global))
            continue;
        uint64_t size = ls_size_of(LLVMGlobalGetValueType(global));
        uint64_t alignment = ls_alignment_of_global(global);
        if (size >= SHARED_ALIGNMENT && alignment < SHARED_ALIGNMENT)
            alignment = SHARED_ALIGNMENT;
        if (LLVMIsDeclaration(global)) {
            dynamic_alignment = alignment > dynamic_alignment ? alignment : dynamic_alignment;
            continue;
        }
        end = ls_round_up(end, alignment);
        ls_map_put(offsets, global, ls_i64((int64_t)end));
        end += size;
    }
    end = ls_round_up(end, dynamic_alignment);
    ls_each_global (global)
        if (ls_is_shared_variable(global) && LLVMIsDeclaration(global))
            ls_map_put(offsets, global, ls_i64((int64_t)end));
    return (uint32_t)end;
}

static LLVMValueRef
build_variable_address(const struct lowering *lowering, LLVMValueRef variable)
{
    LLVMValueRef base, offset = ls_map_get(&lowering->shared_offsets, variable);
    if (offset) {
        base = ls_build_primitive(LS_SHARED_BASE, NULL);
    } else if (ls_starts_with(ls_name(variable), LS_DATA_PREFIX)) {
        base = ls_build_frame_load(ls_build_primitive(LS_FRAME, NULL), LS_IN_FRAME(data),
                                   ls_ir.pointer);
        offset = ls_i64(strtoll(ls_name(variable) + strlen(LS_DATA_PREFIX), NULL, 10));
    } else {
        return variable; /* one of the device library's tables */
    }
    return ls_build_conversion(ls_build_offset(base, offset), LLVMTypeOf(variable));
}

static LLVMValueRef
rebuild(LLVMValueRef constant, LLVMValueRef *operands, unsigned count)
{
    LLVMOpcode opcode = ls_opcode(constant);
    LLVMTypeRef type = LLVMTypeOf(constant);
    if (opcode == LLVMGetElementPtr)
        return LLVMBuildGEP2(LS_B, LLVMGetGEPSourceElementType(constant), operands[0], operands + 1,
                             count - 1, "");
    if (opcode && count == 1)
        return LLVMBuildCast(LS_B, opcode, operands[0], type, "");
    if (opcode)
        return LLVMBuildBinOp(LS_B, opcode, operands[0], operands[1], "");
    LLVMValueRef whole = LLVMGetPoison(type);
    for (unsigned i = 0; i < count; i++)
        whole = ls_is_vector(type) ? LLVMBuildInsertElement(LS_B, whole, operands[i], ls_i32(i), "")
                                   : LLVMBuildInsertValue(LS_B, whole, operands[i], i, "");
    return whole;
}

static LLVMValueRef
lower(struct lowering *lowering, LLVMValueRef value)
{
    if (!LLVMIsAConstant(value) || LLVMIsAFunction(value) ||
        (!LLVMIsAGlobalVariable(value) && LLVMGetNumOperands(value) == 0))
        return value;
    LLVMValueRef result = ls_map_get(&lowering->built, value);
    if (result)
        return result;
    if (LLVMIsAGlobalVariable(value)) {
        result = build_variable_address(lowering, value);
    } else {
        unsigned count = (unsigned)LLVMGetNumOperands(value);
        LLVMValueRef *operands = LS_NEW(LLVMValueRef, count);
        for (unsigned i = 0; i < count; i++)
            operands[i] = lower(lowering, LLVMGetOperand(value, i));
        result = rebuild(value, operands, count);
    }
    ls_map_put(&lowering->built, value, result);
    return result;
}

void
ls_lower_variables(struct ls_kernel *kernel)
{
    struct lowering lowering = {0};
    kernel->facts.shared_bytes = place_shared(&lowering.shared_offsets);
    ls_each_function (function) {
        if (LLVMIsDeclaration(function))
            continue;
        lowering.built = (struct ls_map){0};
        ls_build_at_start(function);
        ls_each_instruction (instruction, function)
            for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(instruction); i++)
                LLVMSetOperand(instruction, i, lower(&lowering, LLVMGetOperand(instruction, i)));
    }
    struct ls_list calls = ls_calls_of(LS_STATIC_SHARED_BYTES);
    for (LLVMValueRef call; (call = ls_list_pop(&calls));)
        ls_replace(call, ls_i32(kernel->facts.shared_bytes));
}

/* build.c: shorthand for making and rewriting instructions (see ir.h). */
#include "jit/compiler/ir.h"

#include <string.h>

LLVMValueRef
ls_constant_like(LLVMValueRef scalar, LLVMTypeRef like)
{
    if (!ls_is_vector(like))
        return scalar;
    unsigned count = LLVMGetVectorSize(like);
    LLVMValueRef lanes[count];
    for (unsigned i = 0; i < count; i++)
        lanes[i] = scalar;
    return LLVMConstVector(lanes, count);
}

LLVMValueRef
ls_integer(LLVMTypeRef type, int64_t value)
{
    LLVMTypeRef element = ls_element_type(type);
    unsigned bits = LLVMGetIntTypeWidth(element);
    uint64_t kept = bits < 64 ? (uint64_t)value & ((1ull << bits) - 1) : (uint64_t)value;
    return ls_constant_like(LLVMConstInt(element, kept, bits > 64), type);
}

LLVMValueRef
ls_i32(int64_t value)
{
    return ls_integer(ls_ir.i32, value);
}

LLVMValueRef
ls_i64(int64_t value)
{
    return ls_integer(ls_ir.i64, value);
}

void
ls_build_before(LLVMValueRef instruction)
{
    LLVMPositionBuilderBefore(LS_B, instruction);
    LLVMSetCurrentDebugLocation2(LS_B, LLVMInstructionGetDebugLoc(instruction));
}

void
ls_build_after(LLVMValueRef instruction)
{
    LLVMValueRef next = LLVMGetNextInstruction(instruction);
    while (LLVMIsAPHINode(next))
        next = LLVMGetNextInstruction(next);
    ls_build_before(next);
    LLVMSetCurrentDebugLocation2(LS_B, LLVMInstructionGetDebugLoc(instruction));
}

void
ls_build_at_start(LLVMValueRef function)
{
    LLVMPositionBuilderBefore(LS_B, ls_first_instruction(function));
    LLVMSetCurrentDebugLocation2(LS_B, NULL);
}

LLVMBasicBlockRef
ls_new_block(const char *name)
{
    LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(LS_B));
    return LLVMAppendBasicBlockInContext(ls_ir.context, function, name);
}

LLVMValueRef
ls_build_call(LLVMValueRef function, LLVMValueRef *arguments, unsigned count)
{
    LLVMValueRef call =
        LLVMBuildCall2(LS_B, LLVMGlobalGetValueType(function), function, arguments, count, "");
    LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(function));
    return call;
}

LLVMValueRef
ls_build_offset(LLVMValueRef pointer, LLVMValueRef bytes)
{
    return LLVMBuildGEP2(LS_B, ls_ir.i8, pointer, &bytes, 1, "");
}

LLVMValueRef
ls_build_load(LLVMTypeRef type, LLVMValueRef address, unsigned alignment)
{
    LLVMValueRef load = LLVMBuildLoad2(LS_B, type, address, "");
    LLVMSetAlignment(load, alignment);
    return load;
}

LLVMValueRef
ls_build_store(LLVMValueRef value, LLVMValueRef address, unsigned alignment)
{
    LLVMValueRef store = LLVMBuildStore(LS_B, value, address);
    LLVMSetAlignment(store, alignment);
    return store;
}

static LLVMTypeRef
bits_type(LLVMTypeRef pointer)
{
    return ls_size_of(pointer) > 8 ? ls_ir.i128 : ls_ir.i64;
}

LLVMValueRef
ls_build_conversion(LLVMValueRef value, LLVMTypeRef type)
{
    LLVMTypeRef from = LLVMTypeOf(value);
    if (from == type)
        return value;
    if (ls_is_pointer(from) && ls_is_pointer(type))
        return LLVMBuildAddrSpaceCast(LS_B, value, type, "");
    if (ls_is_pointer(from))
        return ls_build_conversion(LLVMBuildPtrToInt(LS_B, value, bits_type(from), ""), type);
    if (ls_is_pointer(type))
        return LLVMBuildIntToPtr(LS_B, ls_build_conversion(value, bits_type(type)), type, "");
    unsigned from_bits = (unsigned)LLVMSizeOfTypeInBits(ls_ir.layout, from);
    unsigned to_bits = (unsigned)LLVMSizeOfTypeInBits(ls_ir.layout, type);
    if (from_bits != to_bits) {
        value = LLVMBuildBitCast(LS_B, value, LLVMIntTypeInContext(ls_ir.context, from_bits), "");
        value = LLVMBuildIntCast2(LS_B, value, LLVMIntTypeInContext(ls_ir.context, to_bits), 0, "");
    }
    return LLVMBuildBitCast(LS_B, value, type, "");
}

LLVMValueRef
ls_build_variable(LLVMTypeRef type)
{
    static LLVMBuilderRef builder;
    if (!builder)
        builder = LLVMCreateBuilderInContext(ls_ir.context);
    LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(LS_B));
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(function);
    LLVMPositionBuilder(builder, entry, LLVMGetFirstInstruction(entry));
    LLVMSetCurrentDebugLocation2(builder, NULL);
    return LLVMBuildAlloca(builder, type, "");
}

LLVMValueRef
ls_build_host_alloca(LLVMValueRef old, LLVMValueRef count)
{
    LLVMTypeRef element = LLVMArrayType2(ls_ir.i8, ls_size_of(LLVMGetAllocatedType(old)));
    LLVMValueRef room =
        LLVMIsAConstantInt(count)
            ? ls_build_variable(LLVMArrayType2(element, LLVMConstIntGetZExtValue(count)))
            : LLVMBuildArrayAlloca(LS_B, element, count, "");
    LLVMSetAlignment(room, LLVMGetAlignment(old));
    return ls_build_conversion(room, LLVMTypeOf(old));
}

void
ls_add_incoming(LLVMValueRef phi, LLVMValueRef value, LLVMBasicBlockRef from)
{
    LLVMAddIncoming(phi, &value, &from, 1);
}

LLVMValueRef
ls_build_phi(LLVMValueRef first, LLVMBasicBlockRef from)
{
    LLVMValueRef phi = LLVMBuildPhi(LS_B, LLVMTypeOf(first), "");
    ls_add_incoming(phi, first, from);
    return phi;
}

void
ls_build_return(LLVMValueRef *members, unsigned count)
{
    LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(LS_B));
    LLVMValueRef all = LLVMConstNull(LLVMGetReturnType(LLVMGlobalGetValueType(function)));
    for (unsigned i = 0; i < count; i++)
        all = LLVMBuildInsertValue(LS_B, all, members[i], i, "");
    LLVMBuildRet(LS_B, all);
}

void
ls_replace(LLVMValueRef instruction, LLVMValueRef value)
{
    if (LLVMGetFirstUse(instruction))
        LLVMReplaceAllUsesWith(instruction, value);
    LLVMInstructionEraseFromParent(instruction);
}

static unsigned
metadata_kind(const char *name)
{
    return LLVMGetMDKindIDInContext(ls_ir.context, name, (unsigned)strlen(name));
}

void
ls_set_metadata(LLVMValueRef instruction, const char *kind, LLVMMetadataRef node)
{
    LLVMSetMetadata(instruction, metadata_kind(kind), LLVMMetadataAsValue(ls_ir.context, node));
}

bool
ls_has_metadata(LLVMValueRef instruction, const char *kind)
{
    return LLVMGetMetadata(instruction, metadata_kind(kind)) != NULL;
}

void
ls_strip_metadata(LLVMValueRef instruction)
{
    size_t count;
    LLVMValueMetadataEntry *entries =
        LLVMInstructionGetAllMetadataOtherThanDebugLoc(instruction, &count);
    for (unsigned i = 0; i < count; i++)
        LLVMSetMetadata(instruction, LLVMValueMetadataEntriesGetKind(entries, i), NULL);
    LLVMDisposeValueMetadataEntries(entries);
}

void
ls_move_here(LLVMValueRef instruction)
{
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
    LLVMInstructionRemoveFromParent(instruction);
    LLVMInsertIntoBuilder(LS_B, instruction);
    LLVMInstructionSetDebugLoc(instruction, location);
}

/* The head moves and the tail stays, because the C API cannot change the block that a phi names. */
LLVMBasicBlockRef
ls_split_before(LLVMValueRef instruction)
{
    LLVMBasicBlockRef tail = LLVMGetInstructionParent(instruction);
    LLVMBasicBlockRef head = LLVMInsertBasicBlockInContext(ls_ir.context, tail, "");
    struct ls_list branches = ls_users(LLVMBasicBlockAsValue(tail));
    for (LLVMValueRef branch; (branch = ls_list_pop(&branches));)
        for (unsigned i = 0; i < LLVMGetNumSuccessors(branch); i++)
            if (LLVMGetSuccessor(branch, i) == tail)
                LLVMSetSuccessor(branch, i, head);

    LLVMPositionBuilderAtEnd(LS_B, head);
    while (LLVMGetFirstInstruction(tail) != instruction)
        ls_move_here(LLVMGetFirstInstruction(tail));
    LLVMSetCurrentDebugLocation2(LS_B, LLVMInstructionGetDebugLoc(instruction));
    return head;
}

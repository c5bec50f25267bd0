/* instruction.c: chooses how an instruction is translated, and does the scalar cases: those whose
 * result is uniform or affine are the same operation on the bases (see simt/shape_rules.c). */
#include "jit/emit/emitter.h"
#include "jit/simt/addresses.h"

/* Overflow flags are left out: they hold for active lanes, and the base may be none of them. */
static LLVMValueRef
build_on_bases(LLVMValueRef instruction, const struct ls_lanes *operands, LLVMValueRef *bases)
{
    LLVMOpcode opcode = ls_opcode(instruction);
    LLVMTypeRef type = LLVMTypeOf(instruction);
    switch (opcode) {
    case LLVMGetElementPtr:
        return LLVMBuildGEP2(LS_B, LLVMGetGEPSourceElementType(instruction), bases[0], bases + 1, 1,
                             "");
    case LLVMICmp:
        return LLVMBuildICmp(LS_B, LLVMGetICmpPredicate(instruction), bases[0], bases[1], "");
    case LLVMSelect:
        return LLVMBuildSelect(LS_B, bases[0], bases[1], bases[2], "");
    case LLVMFreeze:
        return LLVMBuildFreeze(LS_B, bases[0], "");
    case LLVMZExt:
        return LLVMBuildIntCast2(LS_B, bases[0], type, ls_is_signed_extension(instruction), "");
    case LLVMOr:
    case LLVMXor:
        if (opcode == LLVMOr && LLVMGetIsDisjoint(instruction))
            return LLVMBuildAdd(LS_B, bases[0], bases[1], "");
        bases[1] = LLVMBuildAnd(
            LS_B, bases[1], ls_integer(type, (int64_t)~ls_low_bits(operands[0].shape, type)), "");
        break;
    default:
        break;
    }
    return LLVMIsACastInst(instruction) ? LLVMBuildCast(LS_B, opcode, bases[0], type, "")
                                        : LLVMBuildBinOp(LS_B, opcode, bases[0], bases[1], "");
}

/* LLVM cannot tell that the program's stores leave the frame alone. Only a sweep changes it. */
static bool
reads_launch_fact(const struct ls_emitter *e, LLVMValueRef load)
{
    struct ls_sum place = ls_take_apart(ls_address_of(load));
    return ls_primitive_of(place.root) == LS_FRAME &&
           !(e->kernel->facts.sweeps && place.constant == LS_IN_FRAME(block_id));
}

static struct ls_lanes
emit_scalar(struct ls_emitter *e, LLVMValueRef instruction, const struct ls_lanes *operands)
{
    unsigned count = (unsigned)LLVMGetNumOperands(instruction);
    LLVMValueRef *bases = LS_NEW(LLVMValueRef, count), witness = NULL;
    bool all_uniform = true;
    for (unsigned i = 0; i < count; i++) {
        bases[i] = operands[i].parts[0];
        all_uniform &= operands[i].shape.kind == LS_UNIFORM;
        if (operands[i].shape.kind == LS_WRAPPED)
            witness = operands[i].parts[1];
    }
    struct ls_lanes result =
        ls_new_lanes(ls_shape_of(e->shapes, instruction), LLVMTypeOf(instruction));
    if (result.shape.kind == LS_WRAPPED)
        result.parts[1] = witness ? witness : bases[0];
    result.parts[0] = all_uniform ? ls_copy_instruction(e, instruction, bases, NULL, NULL)
                                  : build_on_bases(instruction, operands, bases);
    if (LLVMIsALoadInst(instruction) && reads_launch_fact(e, instruction))
        ls_set_metadata(result.parts[0], "invariant.load",
                        LLVMMDNodeInContext2(ls_ir.context, NULL, 0));
    return result;
}

struct ls_lanes
ls_emit_instruction(struct ls_emitter *e, LLVMValueRef instruction)
{
    /* All are fetched first, since what follows may branch. */
    struct ls_lanes *operands = LS_NEW(struct ls_lanes, (size_t)LLVMGetNumOperands(instruction));
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
        operands[i] = ls_get(e, LLVMGetOperand(instruction, (unsigned)i));

    if (ls_primitive_of(instruction))
        return ls_emit_primitive(e, instruction, operands);
    if (LLVMIsAAllocaInst(instruction))
        return ls_single(LS_UNIFORM, LLVMTypeOf(instruction),
                         ls_build_host_alloca(instruction, operands[0].parts[0]));
    if (LLVMIsAFenceInst(instruction) && LLVMIsAtomicSingleThread(instruction))
        return (struct ls_lanes){0};
    if (ls_calls_intrinsic(instruction, "llvm.prefetch")) {
        ls_emit_prefetch(e, instruction, operands);
        return (struct ls_lanes){0};
    }
    if (ls_shape_of(e->shapes, instruction).kind != LS_VARYING)
        return emit_scalar(e, instruction, operands);

    switch (ls_opcode(instruction)) {
    case LLVMLoad:
        return ls_emit_load(e, instruction, operands);
    case LLVMStore:
        return ls_emit_store(e, instruction, operands);
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
        return ls_emit_atomic(e, instruction, operands);
    case LLVMBitCast:
    case LLVMExtractElement:
    case LLVMInsertElement:
    case LLVMShuffleVector:
    case LLVMExtractValue:
    case LLVMInsertValue:
        return ls_emit_composite(e, instruction, operands);
    default:
        if (LLVMIsACallInst(instruction) && !LLVMIsAIntrinsicInst(instruction))
            return ls_emit_call(e, instruction, operands);
        return ls_emit_arithmetic(e, instruction, operands);
    }
}

/* atomics.c: read-modify-write operations, applied one lane after another.
 *
 * Shared and private memory belong to one worker, so plain loads and stores will do. When all lanes
 * name one global address, they are applied in a register and published with one atomic. */
#include "jit/emit/emitter.h"
#include "jit/simt/patterns.h"

static LLVMValueRef
build_binary_intrinsic(const char *name, LLVMValueRef a, LLVMValueRef b)
{
    LLVMTypeRef type = LLVMTypeOf(a);
    return ls_build_intrinsic(name, &type, 1, (LLVMValueRef[]){a, b}, 2);
}

static LLVMValueRef
is_at_least(LLVMValueRef a, LLVMValueRef b)
{
    return LLVMBuildICmp(LS_B, LLVMIntUGE, a, b, "");
}

static LLVMValueRef
build_counting_update(LLVMAtomicRMWBinOp operation, LLVMValueRef old, LLVMValueRef x)
{
    LLVMValueRef one = ls_integer(LLVMTypeOf(old), 1);
    if (operation == LLVMAtomicRMWBinOpUIncWrap)
        return LLVMBuildSelect(LS_B, is_at_least(old, x), LLVMConstNull(LLVMTypeOf(old)),
                               LLVMBuildAdd(LS_B, old, one, ""), "");
    if (operation == LLVMAtomicRMWBinOpUSubCond)
        return LLVMBuildSelect(LS_B, is_at_least(old, x), LLVMBuildSub(LS_B, old, x, ""), old, "");
    LLVMValueRef less = LLVMBuildSub(LS_B, old, one, ""); /* from 0, it is above any limit */
    return LLVMBuildSelect(LS_B, is_at_least(less, x), x, less, "");
}

static const struct {
    unsigned opcode;
    const char *intrinsic;
    const char *reduction; /* of the lanes' operands, if one operation with that has their effect */
} OPERATIONS[] = {
    [LLVMAtomicRMWBinOpAdd] = {LLVMAdd, NULL, "llvm.vector.reduce.add"},
    [LLVMAtomicRMWBinOpSub] = {LLVMSub, NULL, "llvm.vector.reduce.add"},
    [LLVMAtomicRMWBinOpOr] = {LLVMOr, NULL, "llvm.vector.reduce.or"},
    [LLVMAtomicRMWBinOpXor] = {LLVMXor, NULL, "llvm.vector.reduce.xor"},
    [LLVMAtomicRMWBinOpAnd] = {LLVMAnd, NULL, NULL},
    [LLVMAtomicRMWBinOpNand] = {LLVMAnd, NULL, NULL},
    [LLVMAtomicRMWBinOpFAdd] = {LLVMFAdd, NULL, NULL},
    [LLVMAtomicRMWBinOpFSub] = {LLVMFSub, NULL, NULL},
    [LLVMAtomicRMWBinOpMax] = {0, "llvm.smax", NULL},
    [LLVMAtomicRMWBinOpMin] = {0, "llvm.smin", NULL},
    [LLVMAtomicRMWBinOpUMax] = {0, "llvm.umax", "llvm.vector.reduce.umax"},
    [LLVMAtomicRMWBinOpUMin] = {0, "llvm.umin", NULL},
    [LLVMAtomicRMWBinOpFMax] = {0, "llvm.maxnum", NULL},
    [LLVMAtomicRMWBinOpFMin] = {0, "llvm.minnum", NULL},
    [LLVMAtomicRMWBinOpUSubSat] = {0, "llvm.usub.sat", NULL},
    [LLVMAtomicRMWBinOpFMaximum] = {0, "llvm.maximum", NULL},
    [LLVMAtomicRMWBinOpFMinimum] = {0, "llvm.minimum", NULL},
};

static LLVMValueRef
build_update(LLVMValueRef atomic, LLVMValueRef old, LLVMValueRef x)
{
    LLVMAtomicRMWBinOp operation = LLVMGetAtomicRMWBinOp(atomic);
    if (operation == LLVMAtomicRMWBinOpXchg)
        return x;
    if (OPERATIONS[operation].intrinsic)
        return build_binary_intrinsic(OPERATIONS[operation].intrinsic, old, x);
    if (!OPERATIONS[operation].opcode)
        return build_counting_update(operation, old, x);
    LLVMValueRef result = LLVMBuildBinOp(LS_B, OPERATIONS[operation].opcode, old, x, "");
    return operation == LLVMAtomicRMWBinOpNand ? LLVMBuildNot(LS_B, result, "") : result;
}

/* `place` stands in for the address, unless it is NULL. */
static LLVMValueRef
apply_plainly(struct ls_emitter *e, LLVMValueRef atomic, LLVMValueRef *operands, LLVMValueRef lane,
              void *place)
{
    (void)e, (void)lane;
    LLVMValueRef address = place ? place : operands[0];
    LLVMValueRef old = ls_build_load(LLVMTypeOf(operands[1]), address, 1);
    if (LLVMIsAAtomicRMWInst(atomic)) {
        ls_build_store(build_update(atomic, old, operands[1]), address, 1);
        return old;
    }
    LLVMValueRef outcome[] = {old, LLVMBuildICmp(LS_B, LLVMIntEQ, old, operands[1], "")};
    ls_build_store(LLVMBuildSelect(LS_B, outcome[1], operands[2], old, ""), address, 1);
    return ls_join_leaves(LLVMTypeOf(atomic), &(LLVMValueRef *){outcome});
}

static struct ls_lanes
emit_combined(struct ls_emitter *e, LLVMValueRef atomic, const struct ls_lanes *operands)
{
    LLVMValueRef address = operands[0].parts[0];
    unsigned size = (unsigned)ls_size_of(operands[1].type);
    LLVMTypeRef bits = LLVMIntTypeInContext(ls_ir.context, 8 * size);
    LLVMValueRef copy = ls_build_variable(bits);
    LLVMBasicBlockRef retry = ls_new_block("retry"), done = ls_new_block("");
    LLVMBuildBr(LS_B, retry);

    LLVMPositionBuilderAtEnd(LS_B, retry);
    LLVMValueRef seen = ls_build_load(bits, address, size);
    LLVMSetOrdering(seen, LLVMAtomicOrderingMonotonic);
    LLVMBuildStore(LS_B, seen, copy);
    struct ls_lanes result = ls_emit_per_lane(e, atomic, operands, apply_plainly, copy);
    LLVMValueRef swap = LLVMBuildAtomicCmpXchg(
        LS_B, address, seen, LLVMBuildLoad2(LS_B, bits, copy, ""),
        LLVMAtomicOrderingSequentiallyConsistent, LLVMAtomicOrderingSequentiallyConsistent, false);
    LLVMBuildCondBr(LS_B, LLVMBuildExtractValue(LS_B, swap, 1, ""), done, retry);
    LLVMPositionBuilderAtEnd(LS_B, done);
    return result;
}

static LLVMValueRef
apply_once(struct ls_emitter *e, LLVMValueRef atomic, LLVMValueRef *scalars)
{
    return (ls_is_worker_memory(LLVMGetOperand(atomic, 0)) ? apply_plainly : ls_copy_instruction)(
        e, atomic, scalars, NULL, NULL);
}

/* Zero leaves each of these reductions unchanged, so idle lanes contribute that. */
static struct ls_lanes
emit_reduced(struct ls_emitter *e, LLVMValueRef atomic, const struct ls_lanes *operands,
             const char *reduction)
{
    LLVMValueRef all = ls_vector(e, operands[1]);
    LLVMTypeRef type = LLVMTypeOf(all);
    all = LLVMBuildSelect(LS_B, e->mask, all, LLVMConstNull(type), "");
    LLVMValueRef scalars[3] = {operands[0].parts[0],
                               ls_build_intrinsic(reduction, &type, 1, &all, 1)};
    apply_once(e, atomic, scalars);
    return ls_single(LS_VARYING, LLVMTypeOf(atomic), LLVMGetPoison(type));
}

/* One addition of the total, after which each lane adds what the lanes below it brought. */
static struct ls_lanes
emit_scanned(struct ls_emitter *e, LLVMValueRef atomic, const struct ls_lanes *operands)
{
    LLVMValueRef own = ls_vector(e, operands[1]), zero = LLVMConstNull(LLVMTypeOf(own));
    LLVMValueRef sums = own = LLVMBuildSelect(LS_B, e->mask, own, zero, "");
    for (unsigned step = 1; step < e->width; step *= 2)
        sums = LLVMBuildAdd(LS_B, sums, ls_build_slice(zero, sums, e->width - step, e->width), "");
    LLVMValueRef scalars[3] = {operands[0].parts[0],
                               LLVMBuildExtractElement(LS_B, sums, ls_i32(e->width - 1), "")};
    LLVMValueRef old = apply_once(e, atomic, scalars);
    return ls_single(LS_VARYING, LLVMTypeOf(atomic),
                     LLVMBuildAdd(LS_B, ls_splat(e, old), LLVMBuildSub(LS_B, sums, own, ""), ""));
}

struct ls_lanes
ls_emit_atomic(struct ls_emitter *e, LLVMValueRef atomic, const struct ls_lanes *operands)
{
    bool one_address = operands[0].shape.kind == LS_UNIFORM && e->width > 1;
    if (one_address && LLVMIsAAtomicRMWInst(atomic) && !LLVMGetFirstUse(atomic) &&
        OPERATIONS[LLVMGetAtomicRMWBinOp(atomic)].reduction)
        return emit_reduced(e, atomic, operands,
                            OPERATIONS[LLVMGetAtomicRMWBinOp(atomic)].reduction);
    if (one_address && LLVMIsAAtomicRMWInst(atomic) &&
        LLVMGetAtomicRMWBinOp(atomic) == LLVMAtomicRMWBinOpAdd)
        return emit_scanned(e, atomic, operands);
    if (ls_is_worker_memory(LLVMGetOperand(atomic, 0)))
        return ls_emit_per_lane(e, atomic, operands, apply_plainly, NULL);
    if (one_address && ls_size_of(operands[1].type) <= 8)
        return emit_combined(e, atomic, operands);
    return ls_emit_per_lane(e, atomic, operands, ls_copy_instruction, NULL);
}

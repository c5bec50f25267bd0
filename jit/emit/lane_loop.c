/* lane_loop.c: what has no vector form runs in a loop over the active lanes. Operands and results
 * pass through the stack, where a lane is an index. */
#include "jit/emit/emitter.h"

struct spills {
    struct ls_emitter *e;
    size_t used;
};

/* Loops never nest, so all of a function share these. Each holds a vector of any scalar. */
static LLVMValueRef
next_spill(struct spills *spills)
{
    struct ls_list *pool = &spills->e->spills;
    if (spills->used == pool->count) {
        ls_list_add(pool, ls_build_variable(LLVMArrayType2(ls_ir.i128, spills->e->width)));
        LLVMSetAlignment(pool->items[spills->used], 64);
    }
    return pool->items[spills->used++];
}

/* Vectors of odd integers are packed in memory, so those are stored wider. */
static LLVMTypeRef
stored_type(LLVMTypeRef leaf)
{
    if (!ls_is_integer(leaf))
        return leaf;
    unsigned bits = 8;
    while (bits < LLVMGetIntTypeWidth(leaf))
        bits *= 2;
    if (bits > 128)
        ls_refuse(LS_JIT_UNSUPPORTED, "integers of more than 128 bits are not supported");
    return LLVMIntTypeInContext(ls_ir.context, bits);
}

static LLVMValueRef
resize(LLVMValueRef value, LLVMTypeRef element)
{
    LLVMTypeRef type = ls_shaped_like(element, LLVMTypeOf(value));
    return ls_is_integer(element) ? LLVMBuildIntCast2(LS_B, value, type, false, "") : value;
}

static LLVMValueRef
lane_address(LLVMValueRef spill, LLVMTypeRef leaf, LLVMValueRef lane)
{
    return LLVMBuildInBoundsGEP2(LS_B, stored_type(leaf), spill, &lane, 1, "");
}

/* If the result is varying, its parts are the spills. */
static struct ls_lanes
spill(struct spills *spills, struct ls_lanes lanes)
{
    if (lanes.shape.kind == LS_UNIFORM || ls_is_evenly_spaced(spills->e, lanes.shape))
        return lanes;
    lanes = ls_spread(spills->e, lanes);
    struct ls_lanes spilled = ls_new_lanes(lanes.shape, lanes.type);
    for (unsigned i = 0; i < lanes.count; i++) {
        spilled.parts[i] = next_spill(spills);
        LLVMTypeRef leaf = ls_leaves_of(lanes.type).items[i];
        ls_build_store(resize(lanes.parts[i], stored_type(leaf)), spilled.parts[i], 64);
    }
    return spilled;
}

static LLVMValueRef
read_lane(const struct ls_emitter *e, struct ls_lanes spilled, LLVMValueRef lane)
{
    if (spilled.shape.kind == LS_UNIFORM)
        return spilled.parts[0];
    if (spilled.shape.kind != LS_VARYING)
        return ls_build_affine(e, spilled, lane);
    LLVMValueRef *leaves = LS_NEW(LLVMValueRef, spilled.count);
    for (unsigned i = 0; i < spilled.count; i++) {
        LLVMTypeRef leaf = ls_leaves_of(spilled.type).items[i];
        LLVMValueRef address = lane_address(spilled.parts[i], leaf, lane);
        leaves[i] = resize(LLVMBuildLoad2(LS_B, stored_type(leaf), address, ""), leaf);
    }
    return ls_join_leaves(spilled.type, &leaves);
}

static void
write_lane(struct spills *spills, struct ls_lanes *result, LLVMValueRef value, LLVMValueRef lane)
{
    struct ls_list leaves = ls_split_into_leaves(value);
    for (unsigned i = 0; i < result->count; i++) {
        LLVMTypeRef leaf = LLVMTypeOf(leaves.items[i]);
        result->parts[i] = next_spill(spills);
        LLVMBuildStore(LS_B, resize(leaves.items[i], stored_type(leaf)),
                       lane_address(result->parts[i], leaf, lane));
    }
}

struct ls_lanes
ls_emit_per_lane(struct ls_emitter *e, LLVMValueRef instruction, const struct ls_lanes *operands,
                 ls_lane_action *action, void *context)
{
    unsigned count = (unsigned)LLVMGetNumOperands(instruction);
    struct spills spills = {e, 0};
    struct ls_lanes *spilled = LS_NEW(struct ls_lanes, count);
    for (unsigned i = 0; i < count; i++)
        spilled[i] = spill(&spills, operands[i]);

    LLVMValueRef all = ls_build_mask_bits(e->mask);
    if (e->width < 32)
        all = ls_build_conversion(all, ls_ir.i32);
    LLVMBasicBlockRef before = LLVMGetInsertBlock(LS_B), body = ls_new_block("lane");
    LLVMBasicBlockRef after = ls_new_block("lanes_done");
    LLVMBuildBr(LS_B, body);
    LLVMPositionBuilderAtEnd(LS_B, body);
    LLVMValueRef left = ls_build_phi(all, before), lane = ls_build_lowest_bit(left);

    LLVMValueRef *scalars = LS_NEW(LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++)
        scalars[i] = read_lane(e, spilled[i], lane);
    LLVMValueRef value = action(e, instruction, scalars, lane, context);
    struct ls_lanes result =
        ls_new_lanes((struct ls_shape){.kind = LS_VARYING}, LLVMTypeOf(instruction));
    bool is_used = LLVMGetFirstUse(instruction);
    if (is_used)
        write_lane(&spills, &result, value, lane);

    LLVMValueRef rest = LLVMBuildAnd(
        LS_B, left, LLVMBuildAdd(LS_B, left, ls_integer(LLVMTypeOf(left), -1), ""), "");
    ls_add_incoming(left, rest, LLVMGetInsertBlock(LS_B));
    LLVMBuildCondBr(LS_B, LLVMBuildIsNull(LS_B, rest, ""), after, body);
    LLVMPositionBuilderAtEnd(LS_B, after);
    for (unsigned i = 0; i < result.count; i++) {
        LLVMTypeRef leaf = ls_leaves_of(result.type).items[i];
        result.parts[i] =
            is_used ? resize(ls_build_load(ls_vector_of(e, stored_type(leaf)), result.parts[i], 64),
                             leaf)
                    : LLVMGetPoison(ls_vector_of(e, leaf));
    }
    return result;
}

LLVMValueRef
ls_copy_instruction(struct ls_emitter *e, LLVMValueRef instruction, LLVMValueRef *operands,
                    LLVMValueRef lane, void *context)
{
    (void)e, (void)lane, (void)context;
    LLVMValueRef copy = LLVMInstructionClone(instruction);
    for (int i = 0; i < LLVMGetNumOperands(copy); i++)
        LLVMSetOperand(copy, (unsigned)i, operands[i]);
    ls_strip_metadata(copy);
    LLVMInsertIntoBuilder(LS_B, copy);
    LLVMInstructionSetDebugLoc(copy, LLVMGetCurrentDebugLocation2(LS_B));
    return copy;
}

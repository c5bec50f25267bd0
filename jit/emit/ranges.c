/* ranges.c: scalar tests that settle a branch on an index for all lanes at once.
 *
 * `i < n` holds in every lane if it holds in the last. Such a test costs less than comparing
 * vectors and reading the mask back, and LLVM can move it out of loops. It may fail to tell, and
 * the vector's test then follows. */
#include "jit/emit/emitter.h"

enum { MAX_DEPTH = 8 };

static LLVMValueRef
truth(bool value)
{
    return ls_integer(ls_ir.i1, value);
}

/* Only what is at hand: another value may have no home. */
static bool
find_lanes(const struct ls_emitter *e, LLVMValueRef value, struct ls_lanes *lanes)
{
    const struct ls_lanes *known = ls_map_get(&e->values, value);
    if (!known && !LLVMIsAConstantInt(value))
        return false;
    *lanes = known ? *known : ls_single(LS_UNIFORM, LLVMTypeOf(value), value);
    return true;
}

static LLVMValueRef
build_holds(LLVMValueRef condition, bool outcome)
{
    return outcome ? condition : LLVMBuildNot(LS_B, condition, "");
}

static LLVMValueRef
build_comparison(const struct ls_emitter *e, LLVMValueRef comparison, bool outcome)
{
    struct ls_lanes sides[2];
    if (!find_lanes(e, LLVMGetOperand(comparison, 0), &sides[0]) ||
        !find_lanes(e, LLVMGetOperand(comparison, 1), &sides[1]) || !ls_is_integer(sides[0].type))
        return truth(false);
    unsigned side = sides[1].shape.kind == LS_AFFINE;
    if (sides[side].shape.kind != LS_AFFINE || sides[!side].shape.kind != LS_UNIFORM)
        return truth(false);

    int64_t least, most;
    ls_offset_range(sides[side].shape.offsets, e->width, &least, &most);
    LLVMTypeRef type = sides[side].type;
    LLVMValueRef bound = sides[!side].parts[0];
    LLVMValueRef low = LLVMBuildAdd(LS_B, sides[side].parts[0], ls_integer(type, least), "");
    LLVMValueRef high = LLVMBuildAdd(LS_B, sides[side].parts[0], ls_integer(type, most), "");
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(comparison);
    if (predicate == LLVMIntEQ || predicate == LLVMIntNE) {
        if (outcome == (predicate == LLVMIntEQ))
            return truth(false);
        return LLVMBuildICmp(LS_B, LLVMIntUGT, LLVMBuildSub(LS_B, bound, low, ""),
                             LLVMBuildSub(LS_B, high, low, ""), "");
    }

    bool is_signed = predicate >= LLVMIntSGT;
    bool is_less = predicate == LLVMIntULT || predicate == LLVMIntULE || predicate == LLVMIntSLT ||
                   predicate == LLVMIntSLE;
    LLVMValueRef worst = (is_less != side) == outcome ? high : low;
    LLVMValueRef holds = build_holds(
        LLVMBuildICmp(LS_B, predicate, side ? bound : worst, side ? worst : bound, ""), outcome);
    if (ls_extends_exactly(e->shapes, LLVMGetOperand(comparison, side)))
        return holds;
    LLVMValueRef is_unwrapped =
        LLVMBuildICmp(LS_B, is_signed ? LLVMIntSLE : LLVMIntULE, low, high, "");
    return LLVMBuildAnd(LS_B, holds, is_unwrapped, "");
}

static LLVMValueRef build_settled(const struct ls_emitter *e, LLVMValueRef condition, bool outcome,
                                  unsigned depth);

/* Of `a and b` if `absorbing` is false, and of `a or b` if it is true. */
static LLVMValueRef
build_junction(const struct ls_emitter *e, LLVMValueRef a, LLVMValueRef b, bool absorbing,
               bool outcome, unsigned depth)
{
    LLVMValueRef first = build_settled(e, a, outcome, depth + 1);
    LLVMValueRef second = build_settled(e, b, outcome, depth + 1);
    if (first == truth(false) || second == truth(false))
        return outcome != absorbing ? truth(false) : first == truth(false) ? second : first;
    return LLVMBuildBinOp(LS_B, outcome == absorbing ? LLVMOr : LLVMAnd, first, second, "");
}

/* An operand that the program would not have looked at may be poison, so the leaves are frozen. */
static LLVMValueRef
build_settled(const struct ls_emitter *e, LLVMValueRef condition, bool outcome, unsigned depth)
{
    struct ls_lanes lanes;
    if (depth == MAX_DEPTH || !find_lanes(e, condition, &lanes))
        return truth(false);
    LLVMValueRef leaf = truth(false);
    LLVMOpcode opcode = LLVMGetInstructionOpcode(condition);
    if (lanes.shape.kind == LS_UNIFORM) {
        leaf = build_holds(lanes.parts[0], outcome);
    } else if (opcode == LLVMICmp) {
        leaf = build_comparison(e, condition, outcome);
    } else if (opcode == LLVMAnd || opcode == LLVMOr || opcode == LLVMXor || opcode == LLVMSelect) {
        LLVMValueRef a = LLVMGetOperand(condition, 0), b = LLVMGetOperand(condition, 1);
        if (opcode == LLVMXor)
            return b == truth(true) ? build_settled(e, a, !outcome, depth + 1) : leaf;
        if (opcode != LLVMSelect)
            return build_junction(e, a, b, opcode == LLVMOr, outcome, depth);
        if (b == truth(true))
            return build_junction(e, a, LLVMGetOperand(condition, 2), true, outcome, depth);
        if (LLVMGetOperand(condition, 2) == truth(false))
            return build_junction(e, a, b, false, outcome, depth);
    }
    return LLVMIsConstant(leaf) || depth == 0 ? leaf : LLVMBuildFreeze(LS_B, leaf, "");
}

LLVMValueRef
ls_build_settled(const struct ls_emitter *e, LLVMValueRef condition, bool outcome)
{
    if (!ls_chooses(e->kernel, LS_RANGES, true))
        return NULL;
    LLVMValueRef settled = build_settled(e, condition, outcome, 0);
    return settled == truth(false) ? NULL : settled;
}

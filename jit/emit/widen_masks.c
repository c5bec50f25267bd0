/* widen_masks.c: masks as 32-bit lanes, on processors without mask registers.
 *
 * Before AVX-512, LLVM keeps a vector of booleans in the narrowest register that holds it, and
 * packs and unpacks it round every comparison and blend. Here the logic on masks is redone on
 * vectors of 0 and -1, which is what comparisons give and blends take. Each other user gets a test
 * of the sign bit just before it, which costs nothing.
 *
 * It runs last, because instcombine would undo it. */
#include "jit/emit/emitter.h"

struct widening {
    unsigned width, native;
    struct ls_map wide; /* from a mask to its wide form */
    struct ls_list phis;
};

static bool
is_mask(const struct widening *widening, LLVMValueRef value)
{
    return LLVMTypeOf(value) == LLVMVectorType(ls_ir.i1, widening->width);
}

static bool
is_logic(const struct widening *widening, LLVMValueRef value)
{
    LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
    return is_mask(widening, value) &&
           (opcode == LLVMAnd || opcode == LLVMOr || opcode == LLVMXor || opcode == LLVMSelect ||
            opcode == LLVMPHI || opcode == LLVMFreeze);
}

static LLVMValueRef
narrow(LLVMValueRef wide)
{
    return LLVMBuildICmp(LS_B, LLVMIntSLT, wide, LLVMConstNull(LLVMTypeOf(wide)), "");
}

static LLVMValueRef widen(struct widening *widening, LLVMValueRef mask);

static LLVMValueRef
widen_select(LLVMValueRef *operands)
{
    if (!ls_is_vector(LLVMTypeOf(operands[0])))
        return LLVMBuildSelect(LS_B, operands[0], operands[1], operands[2], "");
    /* LLVM has no more use for poison, so the bitwise form will do. */
    LLVMValueRef taken = LLVMBuildAnd(LS_B, operands[0], operands[1], "");
    return LLVMBuildOr(
        LS_B, taken, LLVMBuildAnd(LS_B, LLVMBuildNot(LS_B, operands[0], ""), operands[2], ""), "");
}

static LLVMValueRef
widen_logic(struct widening *widening, LLVMValueRef mask)
{
    LLVMValueRef operands[3] = {0};
    for (int i = 0; i < LLVMGetNumOperands(mask); i++) {
        LLVMValueRef operand = LLVMGetOperand(mask, (unsigned)i);
        operands[i] = is_mask(widening, operand) ? widen(widening, operand) : operand;
    }
    ls_build_before(mask);
    if (LLVMIsAFreezeInst(mask))
        return operands[0];
    if (LLVMIsASelectInst(mask))
        return widen_select(operands);
    return LLVMBuildBinOp(LS_B, ls_opcode(mask), operands[0], operands[1], "");
}

/* Poison lanes of a constant would spread through the bitwise forms. */
static LLVMValueRef
widen_constant(const struct widening *widening, LLVMValueRef mask)
{
    LLVMValueRef lanes[LS_MAX_LANES];
    for (unsigned lane = 0; lane < widening->width; lane++)
        lanes[lane] =
            ls_i32(LLVMGetAggregateElement(mask, lane) == ls_integer(ls_ir.i1, 1) ? -1 : 0);
    return LLVMConstVector(lanes, widening->width);
}

/* The scalar that a mask repeats in every lane, or NULL. */
static LLVMValueRef
repeated_scalar(const struct widening *widening, LLVMValueRef mask)
{
    if (!LLVMIsAShuffleVectorInst(mask))
        return NULL;
    for (unsigned lane = 0; lane < widening->width; lane++)
        if (LLVMGetMaskValue(mask, lane) != 0)
            return NULL;
    LLVMValueRef insertion = LLVMGetOperand(mask, 0);
    return LLVMIsAInsertElementInst(insertion) && LLVMIsNull(LLVMGetOperand(insertion, 2))
               ? LLVMGetOperand(insertion, 1)
               : NULL;
}

static LLVMValueRef
widen(struct widening *widening, LLVMValueRef mask)
{
    LLVMTypeRef type = LLVMVectorType(ls_ir.i32, widening->width);
    LLVMValueRef wide = ls_map_get(&widening->wide, mask);
    if (wide)
        return wide;
    if (LLVMIsConstant(mask) && !LLVMIsAConstantExpr(mask))
        return widen_constant(widening, mask);
    if (LLVMIsAPHINode(mask)) {
        ls_build_before(mask);
        wide = LLVMBuildPhi(LS_B, type, "");
        ls_list_add(&widening->phis, mask);
    } else if (is_logic(widening, mask)) {
        wide = widen_logic(widening, mask);
    } else if (repeated_scalar(widening, mask)) {
        ls_build_before(mask);
        wide = ls_splat(&(struct ls_emitter){.width = widening->width},
                        LLVMBuildSExt(LS_B, repeated_scalar(widening, mask), ls_ir.i32, ""));
    } else {
        if (LLVMIsAInstruction(mask))
            ls_build_before(LLVMGetNextInstruction(mask));
        else
            ls_build_at_start(LLVMGetBasicBlockParent(LLVMGetInsertBlock(LS_B)));
        wide = LLVMBuildSExt(LS_B, mask, type, "");
    }
    ls_map_put(&widening->wide, mask, wide);
    return wide;
}

/* For "any" and "all", the registers are combined first, and one sign mask is read. */
static void
shorten_test(const struct widening *widening, LLVMValueRef test, LLVMValueRef wide)
{
    if (!LLVMIsAICmpInst(test) || widening->width <= widening->native)
        return;
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(test);
    LLVMValueRef other = LLVMGetOperand(test, 1);
    bool all = other == LLVMConstAllOnes(LLVMTypeOf(other));
    if ((predicate != LLVMIntEQ && predicate != LLVMIntNE) ||
        (!all && other != LLVMConstNull(LLVMTypeOf(other))))
        return;
    ls_build_before(test);
    for (unsigned half = widening->width / 2; half >= widening->native; half /= 2)
        wide = LLVMBuildBinOp(LS_B, all ? LLVMAnd : LLVMOr, ls_build_slice(wide, wide, 0, half),
                              ls_build_slice(wide, wide, half, half), "");
    LLVMValueRef bits = ls_build_mask_bits(narrow(wide));
    LLVMReplaceAllUsesWith(
        test, LLVMBuildICmp(LS_B, predicate, bits, ls_integer(LLVMTypeOf(bits), all ? -1 : 0), ""));
}

static void
rewrite_user(struct widening *widening, LLVMValueRef user)
{
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(user); i++) {
        LLVMValueRef mask = LLVMGetOperand(user, i);
        if (!is_mask(widening, mask) || LLVMIsConstant(mask))
            continue;
        ls_build_before(user);
        LLVMValueRef wide = widen(widening, mask);
        if (LLVMIsABitCastInst(user) && ls_is_integer(LLVMTypeOf(user)))
            ls_each_use (use, user)
                shorten_test(widening, LLVMGetUser(use), wide);
        ls_build_before(user);
        LLVMSetOperand(user, i, narrow(wide));
    }
}

void
ls_widen_masks(struct ls_kernel *kernel)
{
    struct widening widening = {.width = kernel->facts.width,
                                .native = ls_vector_bits(kernel->options->instruction_set) / 32};
    if (kernel->options->instruction_set == LS_ISA_AVX512 || widening.width < widening.native)
        return;
    struct ls_list all = ls_all_instructions();
    for (size_t i = 0; i < all.count; i++) {
        if (!is_logic(&widening, all.items[i]))
            rewrite_user(&widening, all.items[i]);
        for (LLVMValueRef phi; (phi = ls_list_pop(&widening.phis));)
            for (unsigned way = 0; way < LLVMCountIncoming(phi); way++)
                ls_add_incoming(ls_map_get(&widening.wide, phi),
                                widen(&widening, LLVMGetIncomingValue(phi, way)),
                                LLVMGetIncomingBlock(phi, way));
    }
    ls_run_passes("function(adce)", NULL);
}

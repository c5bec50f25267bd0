/* arithmetic.c: operations that work lane by lane, on vectors. No flag is carried over: they
 * would make poison of idle lanes, or let the code generator round differently. */
#include "jit/emit/emitter.h"

#include <string.h>

enum overloads { ON_OPERAND, ON_RESULT_AND_OPERAND };

static const struct lanewise {
    const char *names; /* after "llvm.", each between spaces */
    enum overloads overloads;
    bool second_is_constant;
} LANEWISE[] = {
    {" sqrt fabs fma floor ceil trunc rint nearbyint round roundeven copysign minnum maxnum "
     "minimum "
     "maximum minimumnum maximumnum smin smax umin umax ctpop bswap bitreverse fshl fshr sadd.sat "
     "uadd.sat ssub.sat usub.sat sadd.with.overflow uadd.with.overflow ssub.with.overflow "
     "usub.with.overflow smul.with.overflow umul.with.overflow ",
     ON_OPERAND, false},
    {" abs ctlz cttz is.fpclass ", ON_OPERAND, true},
    {" scmp ucmp fptosi.sat fptoui.sat ", ON_RESULT_AND_OPERAND, false},
};

static const char *
intrinsic_name(LLVMValueRef call)
{
    size_t length;
    const char *name = LLVMIntrinsicGetName(LLVMGetIntrinsicID(ls_callee(call)), &length);
    return ls_format("%.*s", (int)length, name);
}

static struct ls_lanes
emit_intrinsic(struct ls_emitter *e, LLVMValueRef call, const struct ls_lanes *operands)
{
    const char *name = intrinsic_name(call), *word = ls_format(" %s ", name + strlen("llvm."));
    const struct lanewise *kind = LANEWISE;
    while (kind < LANEWISE + LS_COUNT_OF(LANEWISE) && !strstr(kind->names, word))
        kind++;
    if (kind == LANEWISE + LS_COUNT_OF(LANEWISE) || ls_is_vector(operands[0].type))
        return ls_emit_per_lane(e, call, operands, ls_copy_instruction, NULL);

    LLVMValueRef arguments[3] = {0};
    unsigned count = LLVMGetNumArgOperands(call);
    for (unsigned i = 0; i < count; i++)
        arguments[i] =
            i == 1 && kind->second_is_constant ? operands[i].parts[0] : ls_vector(e, operands[i]);
    struct ls_lanes result = ls_new_lanes((struct ls_shape){.kind = LS_VARYING}, LLVMTypeOf(call));
    LLVMTypeRef types[] = {ls_part_type(e, result, 0), LLVMTypeOf(arguments[0])};
    unsigned type_count = kind->overloads == ON_OPERAND ? 1 : 2;
    LLVMValueRef value =
        ls_build_intrinsic(name, types + 2 - type_count, type_count, arguments, count);
    for (unsigned i = 0; i < result.count; i++)
        result.parts[i] = result.count == 1 ? value : LLVMBuildExtractValue(LS_B, value, i, "");
    return result;
}

/* A gather is fastest with a scalar base, so uniform steps are folded into that. */
static LLVMValueRef
build_address(const struct ls_emitter *e, LLVMValueRef gep, const struct ls_lanes *operands)
{
    LLVMTypeRef element = LLVMGetGEPSourceElementType(gep);
    LLVMValueRef parts[2];
    for (unsigned i = 0; i < 2; i++)
        parts[i] =
            operands[i].shape.kind == LS_UNIFORM ? operands[i].parts[0] : ls_vector(e, operands[i]);
    if (operands[1].shape.kind == LS_UNIFORM && LLVMIsAGetElementPtrInst(parts[0]) &&
        !ls_is_vector(LLVMTypeOf(LLVMGetOperand(parts[0], 0)))) {
        LLVMValueRef base =
            LLVMBuildGEP2(LS_B, element, LLVMGetOperand(parts[0], 0), &parts[1], 1, "");
        LLVMValueRef index = LLVMGetOperand(parts[0], 1);
        return LLVMBuildGEP2(LS_B, LLVMGetGEPSourceElementType(parts[0]), base, &index, 1, "");
    }
    LLVMValueRef address = LLVMBuildGEP2(LS_B, element, parts[0], &parts[1], 1, "");
    return ls_is_vector(LLVMTypeOf(address)) ? address : ls_splat(e, address);
}

static LLVMValueRef
build_leaf(const struct ls_emitter *e, LLVMValueRef instruction, LLVMValueRef *vectors,
           LLVMTypeRef type)
{
    LLVMOpcode opcode = ls_opcode(instruction);
    switch (opcode) {
    case LLVMICmp:
        return LLVMBuildICmp(LS_B, LLVMGetICmpPredicate(instruction), vectors[0], vectors[1], "");
    case LLVMFCmp:
        return LLVMBuildFCmp(LS_B, LLVMGetFCmpPredicate(instruction), vectors[0], vectors[1], "");
    case LLVMSelect:
        return LLVMBuildSelect(LS_B, vectors[0], vectors[1], vectors[2], "");
    case LLVMFNeg:
        return LLVMBuildFNeg(LS_B, vectors[0], "");
    case LLVMFreeze:
        return LLVMBuildFreeze(LS_B, vectors[0], "");
    case LLVMZExt: /* gathers take signed 32-bit indices */
        return LLVMBuildIntCast2(LS_B, vectors[0], type, ls_is_signed_extension(instruction), "");
    case LLVMUIToFP:
        return LLVMBuildCast(LS_B, LLVMGetNNeg(instruction) ? LLVMSIToFP : opcode, vectors[0], type,
                             "");
    default:
        if (LLVMIsACastInst(instruction))
            return LLVMBuildCast(LS_B, opcode, vectors[0], type, "");
        if (opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem)
            return ls_build_division(e, instruction, vectors[0], vectors[1]);
        return LLVMBuildBinOp(LS_B, opcode, vectors[0], vectors[1], "");
    }
}

struct ls_lanes
ls_emit_arithmetic(struct ls_emitter *e, LLVMValueRef instruction, const struct ls_lanes *operands)
{
    LLVMTypeRef type = LLVMTypeOf(instruction);
    if (LLVMIsACallInst(instruction))
        return emit_intrinsic(e, instruction, operands);
    if (LLVMIsAGetElementPtrInst(instruction) && ls_is_vector(type))
        return ls_emit_per_lane(e, instruction, operands, ls_copy_instruction, NULL);
    if (LLVMIsAGetElementPtrInst(instruction))
        return ls_single(LS_VARYING, type, build_address(e, instruction, operands));

    struct ls_lanes result = ls_new_lanes((struct ls_shape){.kind = LS_VARYING}, type), spread[3];
    unsigned count = (unsigned)LLVMGetNumOperands(instruction);
    for (unsigned i = 0; i < count; i++) {
        bool stays_scalar = i == 0 && LLVMIsASelectInst(instruction) &&
                            operands[0].shape.kind == LS_UNIFORM && operands[0].type == ls_ir.i1;
        spread[i] = stays_scalar ? operands[i] : ls_spread(e, operands[i]);
    }
    for (unsigned leaf = 0; leaf < result.count; leaf++) {
        LLVMValueRef vectors[3] = {0};
        for (unsigned i = 0; i < count; i++)
            vectors[i] = spread[i].parts[spread[i].count == 1 ? 0 : leaf];
        result.parts[leaf] = build_leaf(e, instruction, vectors, ls_part_type(e, result, leaf));
    }
    return result;
}

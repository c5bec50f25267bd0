/* composite.c: structures, arrays and short vectors. A varying one is a vector for each scalar in
 * it, so taking it apart and putting it together only rearranges those. */
#include "jit/emit/emitter.h"

#include <string.h>

static struct ls_lanes
new_result(LLVMValueRef instruction)
{
    return ls_new_lanes((struct ls_shape){.kind = LS_VARYING}, LLVMTypeOf(instruction));
}

/* The first leaf of the member that an instruction names, or -1 if that is not constant. */
static int64_t
first_leaf(LLVMValueRef instruction, LLVMTypeRef type)
{
    int64_t first = 0;
    if (ls_is_vector(type)) {
        LLVMValueRef index =
            LLVMGetOperand(instruction, (unsigned)LLVMGetNumOperands(instruction) - 1);
        return ls_constant_value(index, &first) && (uint64_t)first < LLVMGetVectorSize(type) ? first
                                                                                             : -1;
    }
    for (unsigned level = 0; level < LLVMGetNumIndices(instruction); level++) {
        unsigned index = LLVMGetIndices(instruction)[level];
        bool is_struct = LLVMGetTypeKind(type) == LLVMStructTypeKind;
        LLVMTypeRef outer = type;
        for (unsigned i = 0; i <= index; i++) {
            type = is_struct ? LLVMStructGetTypeAtIndex(outer, i) : LLVMGetElementType(outer);
            first += i < index ? (int64_t)ls_leaves_of(type).count : 0;
        }
    }
    return first;
}

static unsigned
leaf_bits(LLVMTypeRef type)
{
    return (unsigned)LLVMSizeOfTypeInBits(ls_ir.layout, ls_element_type(type));
}

static LLVMValueRef
as_integers(const struct ls_emitter *e, LLVMValueRef vector, unsigned from_bits, unsigned to_bits)
{
    vector = LLVMBuildBitCast(LS_B, vector,
                              ls_vector_of(e, LLVMIntTypeInContext(ls_ir.context, from_bits)), "");
    return LLVMBuildIntCast2(
        LS_B, vector, ls_vector_of(e, LLVMIntTypeInContext(ls_ir.context, to_bits)), false, "");
}

/* Each leaf of the result is gathered from the leaves that overlap it. */
static struct ls_lanes
emit_bitcast(const struct ls_emitter *e, LLVMValueRef cast, struct ls_lanes from)
{
    struct ls_lanes result = new_result(cast);
    unsigned in = leaf_bits(from.type), out = leaf_bits(result.type), wide = in > out ? in : out;
    for (unsigned leaf = 0; leaf < result.count; leaf++) {
        LLVMValueRef bits = in == out ? from.parts[leaf] : NULL;
        for (unsigned i = leaf * out / in; in != out && i * in < (leaf + 1) * out; i++) {
            LLVMValueRef piece = as_integers(e, from.parts[i], in, wide);
            int64_t shift = (int64_t)i * in - (int64_t)leaf * out;
            piece = LLVMBuildBinOp(LS_B, shift < 0 ? LLVMLShr : LLVMShl, piece,
                                   ls_integer(LLVMTypeOf(piece), shift < 0 ? -shift : shift), "");
            piece = as_integers(e, piece, wide, out);
            bits = bits ? LLVMBuildOr(LS_B, bits, piece, "") : piece;
        }
        result.parts[leaf] = LLVMBuildBitCast(LS_B, bits, ls_part_type(e, result, leaf), "");
    }
    return result;
}

static struct ls_lanes
emit_shuffle(const struct ls_emitter *e, LLVMValueRef shuffle, struct ls_lanes a, struct ls_lanes b)
{
    struct ls_lanes result = new_result(shuffle);
    for (unsigned i = 0; i < result.count; i++) {
        int pick = LLVMGetMaskValue(shuffle, i);
        result.parts[i] = pick < 0                   ? LLVMGetPoison(ls_part_type(e, result, i))
                          : (unsigned)pick < a.count ? a.parts[pick]
                                                     : b.parts[(unsigned)pick - a.count];
    }
    return result;
}

struct ls_lanes
ls_emit_composite(struct ls_emitter *e, LLVMValueRef instruction, const struct ls_lanes *operands)
{
    LLVMOpcode opcode = ls_opcode(instruction);
    struct ls_lanes whole = ls_spread(e, operands[0]);
    if (opcode == LLVMBitCast)
        return emit_bitcast(e, instruction, whole);
    if (opcode == LLVMShuffleVector)
        return emit_shuffle(e, instruction, whole, ls_spread(e, operands[1]));

    int64_t first = first_leaf(instruction, whole.type);
    if (first < 0)
        return ls_emit_per_lane(e, instruction, operands, ls_copy_instruction, NULL);
    struct ls_lanes result = new_result(instruction);
    bool inserts = opcode == LLVMInsertElement || opcode == LLVMInsertValue;
    memcpy(result.parts, whole.parts + (inserts ? 0 : first), result.count * sizeof(LLVMValueRef));
    if (inserts) {
        struct ls_lanes member = ls_spread(e, operands[1]);
        memcpy(result.parts + first, member.parts, member.count * sizeof(LLVMValueRef));
    }
    return result;
}

/* lanes.c: the forms of a value across lanes, conversions between them, and masks. */
#include "jit/emit/emitter.h"

LLVMTypeRef
ls_vector_of(const struct ls_emitter *e, LLVMTypeRef element)
{
    return LLVMVectorType(element, e->width);
}

/* False for a scalar. */
static bool
count_members(LLVMTypeRef type, unsigned *count)
{
    switch (LLVMGetTypeKind(type)) {
    case LLVMStructTypeKind:
        *count = LLVMCountStructElementTypes(type);
        return true;
    case LLVMArrayTypeKind:
        *count = (unsigned)LLVMGetArrayLength2(type);
        return true;
    case LLVMVectorTypeKind:
        *count = LLVMGetVectorSize(type);
        return true;
    default:
        *count = 0;
        return type == ls_ir.none;
    }
}

static LLVMTypeRef
member_type(LLVMTypeRef type, unsigned index)
{
    return LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMStructGetTypeAtIndex(type, index)
                                                       : LLVMGetElementType(type);
}

static void
add_leaf_types(LLVMTypeRef type, struct ls_list *leaves)
{
    unsigned count;
    if (!count_members(type, &count))
        ls_list_add(leaves, type);
    for (unsigned i = 0; i < count; i++)
        add_leaf_types(member_type(type, i), leaves);
}

struct ls_list
ls_leaves_of(LLVMTypeRef type)
{
    static struct ls_map known;
    struct ls_list *leaves = ls_map_get(&known, type);
    if (!leaves) {
        leaves = LS_NEW(struct ls_list, 1);
        add_leaf_types(type, leaves);
        ls_map_put(&known, type, leaves);
    }
    return *leaves;
}

static void
add_leaves(LLVMValueRef value, struct ls_list *leaves)
{
    unsigned count;
    if (!count_members(LLVMTypeOf(value), &count))
        ls_list_add(leaves, value);
    for (unsigned i = 0; i < count; i++)
        add_leaves(ls_is_vector(LLVMTypeOf(value))
                       ? LLVMBuildExtractElement(LS_B, value, ls_i32(i), "")
                       : LLVMBuildExtractValue(LS_B, value, i, ""),
                   leaves);
}

struct ls_list
ls_split_into_leaves(LLVMValueRef value)
{
    struct ls_list leaves = {0};
    add_leaves(value, &leaves);
    return leaves;
}

/* Advances `leaves` past those that it uses. */
LLVMValueRef
ls_join_leaves(LLVMTypeRef type, LLVMValueRef **leaves)
{
    unsigned count;
    if (!count_members(type, &count))
        return *(*leaves)++;
    LLVMValueRef whole = LLVMGetPoison(type);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef member = ls_join_leaves(member_type(type, i), leaves);
        whole = ls_is_vector(type) ? LLVMBuildInsertElement(LS_B, whole, member, ls_i32(i), "")
                                   : LLVMBuildInsertValue(LS_B, whole, member, i, "");
    }
    return whole;
}

struct ls_lanes
ls_new_lanes(struct ls_shape shape, LLVMTypeRef type)
{
    unsigned count = shape.kind == LS_VARYING   ? (unsigned)ls_leaves_of(type).count
                     : shape.kind == LS_WRAPPED ? 2
                                                : 1;
    return (struct ls_lanes){shape, type, count, LS_NEW(LLVMValueRef, count)};
}

struct ls_lanes
ls_single(enum ls_shape_kind kind, LLVMTypeRef type, LLVMValueRef part)
{
    struct ls_lanes lanes = ls_new_lanes((struct ls_shape){.kind = kind}, type);
    lanes.parts[0] = part;
    return lanes;
}

LLVMTypeRef
ls_part_type(const struct ls_emitter *e, struct ls_lanes lanes, unsigned part)
{
    if (lanes.shape.kind == LS_VARYING)
        return ls_vector_of(e, ls_leaves_of(lanes.type).items[part]);
    return part == 0 ? lanes.type : LLVMIntTypeInContext(ls_ir.context, lanes.shape.wrap.bits);
}

LLVMValueRef
ls_splat(const struct ls_emitter *e, LLVMValueRef scalar)
{
    LLVMValueRef none = LLVMGetPoison(ls_vector_of(e, LLVMTypeOf(scalar)));
    return LLVMBuildShuffleVector(LS_B, LLVMBuildInsertElement(LS_B, none, scalar, ls_i32(0), ""),
                                  none, LLVMConstNull(ls_vector_of(e, ls_ir.i32)), "");
}

static LLVMValueRef
constant_vector(LLVMTypeRef element, const int64_t *numbers, int64_t first, unsigned count)
{
    LLVMValueRef lanes[count];
    for (unsigned i = 0; i < count; i++)
        lanes[i] = ls_integer(element, numbers ? numbers[i] : first + i);
    return LLVMConstVector(lanes, count);
}

LLVMValueRef
ls_constant_vector(LLVMTypeRef element, const int64_t *numbers, unsigned count)
{
    return constant_vector(element, numbers, 0, count);
}

LLVMValueRef
ls_lane_numbers(const struct ls_emitter *e)
{
    return constant_vector(ls_ir.i32, NULL, 0, e->width);
}

LLVMValueRef
ls_build_slice(LLVMValueRef a, LLVMValueRef b, unsigned first, unsigned count)
{
    return LLVMBuildShuffleVector(LS_B, a, b, constant_vector(ls_ir.i32, NULL, first, count), "");
}

LLVMValueRef
ls_build_permutation(LLVMValueRef vector, const int64_t *picks, unsigned count)
{
    return LLVMBuildShuffleVector(LS_B, vector, vector, constant_vector(ls_ir.i32, picks, 0, count),
                                  "");
}

/* `count` is a power of two. */
LLVMValueRef
ls_build_concatenation(LLVMValueRef *vectors, unsigned count)
{
    if (count == 1)
        return vectors[0];
    LLVMValueRef low = ls_build_concatenation(vectors, count / 2);
    LLVMValueRef high = ls_build_concatenation(vectors + count / 2, count / 2);
    return ls_build_slice(low, high, 0, 2 * LLVMGetVectorSize(LLVMTypeOf(low)));
}

/* The offsets of all lanes, or if `lane` is given, of that one; they must then be evenly spaced. */
static LLVMValueRef
build_offsets(const struct ls_emitter *e, LLVMTypeRef type, const int64_t *offsets,
              LLVMValueRef lane)
{
    if (!lane)
        return constant_vector(type, offsets, 0, e->width);
    LLVMValueRef step = ls_integer(type, (int64_t)((uint64_t)offsets[1] - (uint64_t)offsets[0]));
    return LLVMBuildAdd(LS_B, LLVMBuildMul(LS_B, ls_build_conversion(lane, type), step, ""),
                        ls_integer(type, offsets[0]), "");
}

/* What wrapping added. */
static LLVMValueRef
build_correction(const struct ls_emitter *e, struct ls_lanes lanes, LLVMTypeRef type,
                 LLVMValueRef lane)
{
    struct ls_wrap wrap = lanes.shape.wrap;
    LLVMValueRef witness = lane ? lanes.parts[1] : ls_splat(e, lanes.parts[1]);
    LLVMTypeRef wide = ls_shaped_like(type, LLVMTypeOf(witness));
    LLVMValueRef narrow = LLVMBuildAdd(
        LS_B, witness, build_offsets(e, LLVMTypeOf(lanes.parts[1]), wrap.offsets, lane), "");
    LLVMValueRef assumed =
        LLVMBuildAdd(LS_B, LLVMBuildIntCast2(LS_B, witness, wide, wrap.is_signed, ""),
                     build_offsets(e, type, wrap.offsets, lane), "");
    LLVMValueRef error =
        LLVMBuildSub(LS_B, LLVMBuildIntCast2(LS_B, narrow, wide, wrap.is_signed, ""), assumed, "");
    return LLVMBuildMul(LS_B, error, ls_integer(wide, wrap.scale), "");
}

LLVMValueRef
ls_build_affine(const struct ls_emitter *e, struct ls_lanes lanes, LLVMValueRef lane)
{
    LLVMTypeRef type = ls_is_pointer(lanes.type) ? ls_ir.i64 : lanes.type;
    LLVMValueRef offsets = build_offsets(e, type, lanes.shape.offsets, lane);
    if (lanes.shape.kind == LS_WRAPPED)
        offsets = LLVMBuildAdd(LS_B, offsets, build_correction(e, lanes, type, lane), "");
    if (ls_is_pointer(lanes.type))
        return ls_build_offset(lanes.parts[0], offsets);
    return LLVMBuildAdd(LS_B, lane ? lanes.parts[0] : ls_splat(e, lanes.parts[0]), offsets, "");
}

static bool
is_progression(const int64_t *offsets, unsigned width)
{
    for (unsigned lane = 2; offsets && lane < width; lane++)
        if ((uint64_t)offsets[lane] - (uint64_t)offsets[lane - 1] !=
            (uint64_t)offsets[1] - (uint64_t)offsets[0])
            return false;
    return true;
}

bool
ls_is_evenly_spaced(const struct ls_emitter *e, struct ls_shape shape)
{
    return shape.offsets && e->width > 1 && is_progression(shape.offsets, e->width) &&
           is_progression(shape.wrap.offsets, e->width);
}

struct ls_lanes
ls_spread(const struct ls_emitter *e, struct ls_lanes lanes)
{
    if (lanes.shape.kind == LS_VARYING)
        return lanes;
    if (lanes.shape.kind != LS_UNIFORM)
        return ls_single(LS_VARYING, lanes.type, ls_build_affine(e, lanes, NULL));
    struct ls_lanes result = ls_new_lanes((struct ls_shape){.kind = LS_VARYING}, lanes.type);
    struct ls_list leaves = ls_split_into_leaves(lanes.parts[0]);
    for (size_t i = 0; i < leaves.count; i++)
        result.parts[i] = ls_splat(e, leaves.items[i]);
    return result;
}

/* `shape` is the meet of the value's own and others. */
struct ls_lanes
ls_reshape(const struct ls_emitter *e, struct ls_lanes lanes, struct ls_shape shape)
{
    if (shape.kind == LS_VARYING)
        return ls_spread(e, lanes);
    if (shape.kind == lanes.shape.kind)
        return lanes;
    struct ls_lanes wrapped = ls_new_lanes(shape, lanes.type);
    wrapped.parts[0] = lanes.parts[0];
    wrapped.parts[1] = LLVMConstNull(ls_part_type(e, wrapped, 1));
    return wrapped;
}

/* With a signed witness moved into the unsigned range, witness + least >= 0 and witness + most <=
 * the largest value are one comparison. */
LLVMValueRef
ls_build_is_exact(const struct ls_emitter *e, struct ls_lanes lanes)
{
    struct ls_wrap wrap = lanes.shape.wrap;
    int64_t least, most;
    ls_offset_range(wrap.offsets, e->width, &least, &most);
    least = least < 0 ? least : 0;
    most = most > 0 ? most : 0;
    LLVMTypeRef type = LLVMTypeOf(lanes.parts[1]);
    uint64_t bias = (wrap.is_signed ? 1ull << (wrap.bits - 1) : 0) + (uint64_t)least;
    LLVMValueRef lowest = LLVMBuildAdd(LS_B, lanes.parts[1], ls_integer(type, (int64_t)bias), "");
    return LLVMBuildICmp(LS_B, LLVMIntULE, lowest, ls_integer(type, ~(most - least)), "");
}

LLVMValueRef
ls_build_mask_bits(LLVMValueRef mask)
{
    unsigned width = LLVMGetVectorSize(LLVMTypeOf(mask));
    if (ls_is_full(mask))
        return ls_integer(LLVMIntTypeInContext(ls_ir.context, width), -1);
    return LLVMBuildBitCast(LS_B, mask, LLVMIntTypeInContext(ls_ir.context, width), "");
}

LLVMValueRef
ls_build_any(LLVMValueRef mask)
{
    return LLVMBuildIsNotNull(LS_B, ls_build_mask_bits(mask), "");
}

LLVMValueRef
ls_build_all(LLVMValueRef mask)
{
    LLVMValueRef bits = ls_build_mask_bits(mask);
    return LLVMBuildICmp(LS_B, LLVMIntEQ, bits, LLVMConstAllOnes(LLVMTypeOf(bits)), "");
}

LLVMValueRef
ls_build_active(const struct ls_emitter *e, LLVMValueRef condition)
{
    if (ls_is_full(e->mask))
        return condition;
    /* A select, because `and` would let an idle lane's poison through. */
    return LLVMBuildSelect(LS_B, e->mask, condition, LLVMConstNull(LLVMTypeOf(condition)), "");
}

LLVMValueRef
ls_build_lowest_bit(LLVMValueRef bits)
{
    LLVMTypeRef type = LLVMTypeOf(bits);
    LLVMValueRef zeros = ls_build_intrinsic("llvm.cttz", &type, 1,
                                            (LLVMValueRef[]){bits, ls_integer(ls_ir.i1, 1)}, 2);
    return ls_build_conversion(zeros, ls_ir.i32);
}

LLVMValueRef
ls_build_first_active(const struct ls_emitter *e, LLVMValueRef vector)
{
    return LLVMBuildExtractElement(LS_B, vector, ls_build_lowest_bit(ls_build_mask_bits(e->mask)),
                                   "");
}

LLVMValueRef
ls_narrow_indices(const struct ls_emitter *e, LLVMValueRef addresses)
{
    if (!LLVMIsAGetElementPtrInst(addresses) ||
        ls_is_vector(LLVMTypeOf(LLVMGetOperand(addresses, 0))))
        return NULL;
    LLVMValueRef wide = LLVMGetOperand(addresses, 1);
    return (LLVMIsASExtInst(wide) || LLVMIsAZExtInst(wide)) &&
                   LLVMTypeOf(LLVMGetOperand(wide, 0)) == ls_vector_of(e, ls_ir.i32)
               ? LLVMGetOperand(wide, 0)
               : NULL;
}

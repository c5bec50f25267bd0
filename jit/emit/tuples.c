/* tuples.c: each lane loads or stores a few neighbouring elements (see simt/group_accesses.c).
 *
 * The lanes' tuples are laid into as many vectors as a tuple has elements, and rounds of shuffles
 * sort them by field. The layout is chosen so that no shuffle crosses 128 bits, which x86 does
 * slowly. */
#include "jit/emit/emitter.h"

enum { PIECE_BYTES = 16, MAX_FIELDS = 4 };

struct tuples {
    const struct ls_emitter *e;
    struct ls_lanes address;
    LLVMTypeRef type;
    unsigned fields, piece; /* elements in a tuple, and in 128 bits */
};

bool
ls_is_tuple(const struct ls_emitter *e, LLVMValueRef access)
{
    LLVMTypeRef type = ls_accessed_type(access);
    if (!ls_is_vector(type) || LLVMIsAtomic(access) || ls_is_pointer(LLVMGetElementType(type)))
        return false;
    uint64_t bits = LLVMSizeOfTypeInBits(ls_ir.layout, LLVMGetElementType(type));
    unsigned fields = LLVMGetVectorSize(type);
    return e->width >= MAX_FIELDS &&
           ((bits == 32 && fields == 4) || ((bits == 32 || bits == 64) && fields == 2));
}

static struct tuples
describe(const struct ls_emitter *e, LLVMValueRef access, struct ls_lanes address)
{
    LLVMTypeRef type = ls_accessed_type(access);
    /* Idle lanes read the frame, which is always there. */
    if (!ls_is_full(e->mask)) {
        LLVMValueRef harmless = ls_splat(e, ls_build_conversion(e->frame, address.type));
        address = ls_single(LS_VARYING, address.type,
                            LLVMBuildSelect(LS_B, e->mask, ls_vector(e, address), harmless, ""));
    } else if (address.shape.kind != LS_AFFINE) {
        address = ls_spread(e, address);
    }
    return (struct tuples){e, address, type, LLVMGetVectorSize(type),
                           PIECE_BYTES / (unsigned)ls_size_of(LLVMGetElementType(type))};
}

static LLVMValueRef
address_of(const struct tuples *tuples, unsigned lane)
{
    if (tuples->address.shape.kind == LS_AFFINE)
        return ls_build_offset(tuples->address.parts[0],
                               ls_i64(tuples->address.shape.offsets[lane]));
    return LLVMBuildExtractElement(LS_B, tuples->address.parts[0], ls_i32(lane), "");
}

/* The lane whose tuple is the `index`th of vector `row`. */
static unsigned
lane_at(const struct tuples *tuples, unsigned row, unsigned index)
{
    unsigned per_piece = tuples->piece / tuples->fields;
    return index / per_piece * tuples->piece + row * per_piece + index % per_piece;
}

/* In each piece: the even (or odd) elements of a, then those of b. Undoing that, the low (or high)
 * halves of a and b in turns. */
static LLVMValueRef
mix(const struct tuples *tuples, LLVMValueRef a, LLVMValueRef b, unsigned which, bool undoing)
{
    unsigned width = tuples->e->width, half = tuples->piece / 2;
    LLVMValueRef picks[LS_MAX_LANES];
    for (unsigned i = 0; i < width; i++) {
        unsigned place = i % tuples->piece, start = i - place;
        picks[i] = ls_i32(undoing ? place % 2 * width + start + which * half + place / 2
                                  : place / half * width + start + place % half * 2 + which);
    }
    return LLVMBuildShuffleVector(LS_B, a, b, LLVMConstVector(picks, width), "");
}

static void
transpose(const struct tuples *tuples, LLVMValueRef *vectors, bool undoing)
{
    unsigned half = tuples->fields / 2;
    for (unsigned round = 1; round < tuples->fields; round *= 2) {
        LLVMValueRef next[MAX_FIELDS] = {0};
        for (unsigned pair = 0; pair < half; pair++)
            for (unsigned which = 0; which < 2; which++)
                if (undoing)
                    next[2 * pair + which] =
                        mix(tuples, vectors[pair], vectors[half + pair], which, true);
                else
                    next[which * half + pair] =
                        mix(tuples, vectors[2 * pair], vectors[2 * pair + 1], which, false);
        for (unsigned i = 0; i < tuples->fields; i++)
            vectors[i] = next[i];
    }
}

struct ls_lanes
ls_emit_tuple_load(struct ls_emitter *e, LLVMValueRef load, const struct ls_lanes *operands)
{
    struct tuples tuples = describe(e, load, operands[0]);
    struct ls_lanes result = ls_new_lanes((struct ls_shape){.kind = LS_VARYING}, tuples.type);
    for (unsigned row = 0; row < tuples.fields; row++) {
        LLVMValueRef loaded[LS_MAX_LANES] = {0};
        for (unsigned i = 0; i < e->width / tuples.fields; i++)
            loaded[i] =
                ls_build_load(tuples.type, address_of(&tuples, lane_at(&tuples, row, i)), 1);
        result.parts[row] = ls_build_concatenation(loaded, e->width / tuples.fields);
    }
    transpose(&tuples, result.parts, false);
    return result;
}

void
ls_emit_tuple_store(struct ls_emitter *e, LLVMValueRef store, const struct ls_lanes *operands)
{
    struct tuples tuples = describe(e, store, operands[1]);
    struct ls_lanes value = ls_spread(e, operands[0]);
    LLVMValueRef rows[MAX_FIELDS] = {0}, by_lane[LS_MAX_LANES] = {0};
    for (unsigned row = 0; row < tuples.fields; row++)
        rows[row] = value.parts[row];
    transpose(&tuples, rows, true);
    for (unsigned row = 0; row < tuples.fields; row++)
        for (unsigned i = 0; i < e->width / tuples.fields; i++)
            by_lane[lane_at(&tuples, row, i)] =
                ls_build_slice(rows[row], rows[row], i * tuples.fields, tuples.fields);
    for (unsigned lane = 0; lane < e->width; lane++)
        ls_build_store(by_lane[lane], address_of(&tuples, lane), 1);
}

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
    unsigned fields, piece; /* elements in a tuple, rounded up to a power of two; and in 128 bits */
    /* Unless the address is affine: each lane's, or its index from `base`. */
    LLVMValueRef places, base;
    LLVMTypeRef element;
    bool is_signed;
};

bool
ls_is_tuple(const struct ls_emitter *e, LLVMValueRef access)
{
    LLVMTypeRef type = ls_accessed_type(access);
    if (!ls_is_vector(type) || LLVMIsAtomic(access) || ls_is_pointer(LLVMGetElementType(type)))
        return false;
    uint64_t bits = LLVMSizeOfTypeInBits(ls_ir.layout, LLVMGetElementType(type));
    unsigned fields = LLVMGetVectorSize(type);
    return e->width >= MAX_FIELDS && ((bits == 32 && (fields == 3 || fields == 4)) ||
                                      ((bits == 32 || bits == 64) && fields == 2));
}

/* Idle lanes copy an active one. */
static void
find_places(struct tuples *tuples, LLVMValueRef addresses)
{
    const struct ls_emitter *e = tuples->e;
    LLVMValueRef places = ls_narrow_indices(e, addresses);
    if (places) {
        tuples->base = LLVMGetOperand(addresses, 0);
        tuples->element = LLVMGetGEPSourceElementType(addresses);
        tuples->is_signed = LLVMIsASExtInst(LLVMGetOperand(addresses, 1)) != NULL;
    } else {
        places = addresses;
    }
    if (!ls_is_full(e->mask))
        places = LLVMBuildSelect(LS_B, e->mask, places,
                                 ls_splat(e, ls_build_first_active(e, places)), "");
    tuples->places = places;
}

static struct tuples
describe(const struct ls_emitter *e, LLVMValueRef access, struct ls_lanes address)
{
    LLVMTypeRef type = ls_accessed_type(access);
    struct tuples tuples = {
        .e = e,
        .address = address,
        .type = type,
        .fields = LLVMGetVectorSize(type) > 2 ? MAX_FIELDS : 2,
        .piece = PIECE_BYTES / (unsigned)ls_size_of(LLVMGetElementType(type)),
    };
    if (!ls_is_full(e->mask) || address.shape.kind != LS_AFFINE)
        find_places(&tuples, ls_vector(e, address));
    return tuples;
}

static LLVMValueRef
address_of(const struct tuples *tuples, unsigned lane)
{
    if (!tuples->places)
        return ls_build_offset(tuples->address.parts[0],
                               ls_i64(tuples->address.shape.offsets[lane]));
    LLVMValueRef place = LLVMBuildExtractElement(LS_B, tuples->places, ls_i32(lane), "");
    if (!tuples->base)
        return place;
    place = LLVMBuildIntCast2(LS_B, place, ls_ir.i64, tuples->is_signed, "");
    return LLVMBuildGEP2(LS_B, tuples->element, tuples->base, &place, 1, "");
}

/* Three fields that begin a piece lie in one page with the fourth. */
static LLVMValueRef
load_tuple(const struct tuples *tuples, LLVMValueRef load, unsigned lane)
{
    LLVMTypeRef type = LLVMGetAlignment(load) >= PIECE_BYTES
                           ? LLVMVectorType(LLVMGetElementType(tuples->type), tuples->fields)
                           : tuples->type;
    LLVMValueRef tuple = ls_build_load(type, address_of(tuples, lane), 1);
    return LLVMGetVectorSize(type) == tuples->fields
               ? tuple
               : ls_build_slice(tuple, tuple, 0, tuples->fields);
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
    LLVMValueRef rows[MAX_FIELDS] = {0};
    for (unsigned row = 0; row < tuples.fields; row++) {
        LLVMValueRef loaded[LS_MAX_LANES] = {0};
        for (unsigned i = 0; i < e->width / tuples.fields; i++)
            loaded[i] = load_tuple(&tuples, load, lane_at(&tuples, row, i));
        rows[row] = ls_build_concatenation(loaded, e->width / tuples.fields);
    }
    transpose(&tuples, rows, false);
    for (unsigned field = 0; field < result.count && field < MAX_FIELDS; field++)
        result.parts[field] = rows[field];
    return result;
}

void
ls_emit_tuple_store(struct ls_emitter *e, LLVMValueRef store, const struct ls_lanes *operands)
{
    struct tuples tuples = describe(e, store, operands[1]);
    struct ls_lanes value = ls_spread(e, operands[0]);
    LLVMValueRef rows[MAX_FIELDS] = {0}, by_lane[LS_MAX_LANES] = {0};
    for (unsigned row = 0; row < tuples.fields; row++)
        rows[row] = value.parts[row % value.count];
    transpose(&tuples, rows, true);
    for (unsigned row = 0; row < tuples.fields; row++)
        for (unsigned i = 0; i < e->width / tuples.fields; i++)
            by_lane[lane_at(&tuples, row, i)] =
                ls_build_slice(rows[row], rows[row], i * tuples.fields, value.count);
    for (unsigned lane = 0; lane < e->width; lane++)
        ls_build_store(by_lane[lane], address_of(&tuples, lane), 1);
}

/* memory.c: loads and stores whose address or value differs between lanes.
 *
 * The best form depends on the address's offsets: runs of consecutive elements are vector accesses,
 * a small stride is one wide load and a shuffle, and the rest is a gather or a scatter. An idle
 * lane must not fault, nor write. If lanes store to one place, the highest wins. */
#include "jit/emit/emitter.h"
#include "jit/simt/patterns.h"

/* With more rows of a block in a chunk, a gather is as good as a load for each. */
enum { MOST_ROWS = 4 };

struct access {
    struct ls_emitter *e;
    LLVMValueRef instruction;
    const struct ls_lanes *operands;
    struct ls_lanes address;
    LLVMTypeRef element;
    int64_t size;
    unsigned alignment;
    LLVMValueRef value; /* NULL for a load */
    /* For the affine forms: lane l is at starts[l / lanes_per_start] + offsets[l]. */
    const int64_t *offsets;
    LLVMValueRef *starts;
    unsigned lanes_per_start;
};

/* Builds one form of the access. A load returns its result. */
typedef LLVMValueRef form(const struct access *access);

static enum ls_instruction_set
instruction_set(const struct access *access)
{
    return access->e->kernel->options->instruction_set;
}

static LLVMValueRef
either(const struct access *access, LLVMValueRef condition, const struct access *usual_access,
       form *usual, form *unusual)
{
    LLVMBasicBlockRef blocks[] = {ls_new_block("usual"), ls_new_block("unusual")},
                      after = ls_new_block("");
    LLVMValueRef branch = LLVMBuildCondBr(LS_B, condition, blocks[0], blocks[1]), values[2];
    LLVMMetadataRef weights[] = {LLVMMDStringInContext2(ls_ir.context, "branch_weights", 14),
                                 LLVMValueAsMetadata(ls_i32(50)), LLVMValueAsMetadata(ls_i32(1))};
    ls_set_metadata(branch, "prof", LLVMMDNodeInContext2(ls_ir.context, weights, 3));
    for (unsigned way = 0; way < 2; way++) {
        LLVMPositionBuilderAtEnd(LS_B, blocks[way]);
        values[way] = way == 0 ? usual(usual_access) : unusual(access);
        blocks[way] = LLVMGetInsertBlock(LS_B);
        LLVMBuildBr(LS_B, after);
    }
    LLVMPositionBuilderAtEnd(LS_B, after);
    if (access->value)
        return NULL;
    LLVMValueRef result = ls_build_phi(values[0], blocks[0]);
    ls_add_incoming(result, values[1], blocks[1]);
    return result;
}

static LLVMValueRef
lane_by_lane(const struct access *access)
{
    struct ls_lanes result = ls_emit_per_lane(access->e, access->instruction, access->operands,
                                              ls_copy_instruction, NULL);
    return access->value ? NULL : result.parts[0];
}

/* `name` is an intrinsic that takes (address, mask, other lanes) or (value, address, mask). */
static LLVMValueRef
build_masked(const struct access *access, const char *name, LLVMValueRef address, LLVMValueRef mask,
             LLVMValueRef value)
{
    LLVMTypeRef types[] = {ls_shaped_like(access->element, LLVMTypeOf(mask)), LLVMTypeOf(address)};
    LLVMValueRef arguments[] = {value, address, mask, LLVMGetPoison(types[0])};
    LLVMValueRef call = ls_build_intrinsic(name, types, 2, arguments + !value, 3);
    ls_add_call_attribute(call, value ? 2 : 1, "align", access->alignment);
    return call;
}

static LLVMValueRef
scattered(const struct access *access)
{
    enum ls_instruction_set needed = access->value ? LS_ISA_AVX512 : LS_ISA_AVX2;
    bool in_hardware = access->size >= 4 && instruction_set(access) >= needed;
    /* Under a full mask, LLVM writes the lanes out without branches. */
    if (!in_hardware && !(ls_is_full(access->e->mask) && access->e->width <= 16))
        return lane_by_lane(access);
    return build_masked(access, access->value ? "llvm.masked.scatter" : "llvm.masked.gather",
                        ls_vector(access->e, access->address), access->e->mask, access->value);
}

static LLVMValueRef
address_of_lane(const struct access *access, unsigned lane)
{
    return ls_build_offset(access->starts[lane / access->lanes_per_start],
                           ls_i64(access->offsets[lane]));
}

/* Shared and private memory have margins, and no other writer, so idle lanes may be touched. */
static bool
may_touch_idle_lanes(const struct access *access)
{
    return ls_is_worker_memory(LLVMGetOperand(access->instruction, access->value ? 1 : 0));
}

static LLVMValueRef
access_run(const struct access *access, LLVMValueRef address, LLVMValueRef mask, LLVMValueRef value)
{
    LLVMTypeRef type = ls_shaped_like(access->element, LLVMTypeOf(mask));
    bool whole = LLVMGetVectorSize(type) == access->e->width;
    if (!ls_is_full(mask) && !(whole && may_touch_idle_lanes(access)))
        return build_masked(access, value ? "llvm.masked.store" : "llvm.masked.load", address, mask,
                            value);
    if (!value)
        return ls_build_load(type, address, access->alignment);
    if (!ls_is_full(mask))
        value =
            LLVMBuildSelect(LS_B, mask, value, ls_build_load(type, address, access->alignment), "");
    return ls_build_store(value, address, access->alignment);
}

static unsigned
run_length(const struct access *access)
{
    return ls_run_length(access->offsets, access->e->width, access->size);
}

static LLVMValueRef
in_runs(const struct access *access)
{
    unsigned length = run_length(access), count = access->e->width / length;
    LLVMValueRef mask = access->e->mask, value = access->value, results[LS_MAX_LANES];
    for (unsigned i = 0; i < count; i++)
        results[i] = access_run(access, address_of_lane(access, i * length),
                                ls_build_slice(mask, mask, i * length, length),
                                value ? ls_build_slice(value, value, i * length, length) : NULL);
    return value ? NULL : ls_build_concatenation(results, count);
}

static unsigned
span(const struct access *access, int64_t *least)
{
    return ls_span(access->offsets, access->e->width, access->size, least);
}

/* What lies between the lanes' elements is less than a page, so it can be read too. */
static LLVMValueRef
wide_load(const struct access *access)
{
    int64_t least, picks[LS_MAX_LANES];
    LLVMTypeRef type = LLVMVectorType(access->element, span(access, &least));
    for (unsigned lane = 0; lane < access->e->width; lane++)
        picks[lane] = (access->offsets[lane] - least) / access->size;
    LLVMValueRef start = ls_build_offset(access->address.parts[0], ls_i64(least));
    return ls_build_permutation(ls_build_load(type, start, access->alignment), picks,
                                access->e->width);
}

static LLVMValueRef
written_out(const struct access *access)
{
    for (unsigned lane = 0; lane < access->e->width; lane++)
        ls_build_store(LLVMBuildExtractElement(LS_B, access->value, ls_i32(lane), ""),
                       address_of_lane(access, lane), access->alignment);
    return NULL;
}

static bool
has_runs(const struct access *access)
{
    return ls_has_runs(access->offsets, access->e->width, access->size);
}

static LLVMValueRef
streamed(const struct access *access)
{
    LLVMValueRef store = ls_build_store(access->value, address_of_lane(access, 0), LS_LINE_BYTES);
    LLVMMetadataRef one = LLVMValueAsMetadata(ls_i32(1));
    ls_set_metadata(store, "nontemporal", LLVMMDNodeInContext2(ls_ir.context, &one, 1));
    return NULL;
}

static LLVMValueRef
streamed_if_asked(const struct access *access)
{
    LLVMValueRef bits = LLVMBuildAnd(
        LS_B, ls_build_conversion(address_of_lane(access, 0), ls_ir.i64),
        ls_build_frame_load(access->e->frame, LS_IN_FRAME(unstreamed_bits), ls_ir.i64), "");
    return either(access, LLVMBuildIsNotNull(LS_B, bits, ""), access, in_runs, streamed);
}

static LLVMValueRef
affine_unmasked(const struct access *access)
{
    int64_t least;
    if (ls_may_stream(access->instruction) && run_length(access) == access->e->width &&
        access->size * access->e->width >= LS_LINE_BYTES)
        return streamed_if_asked(access);
    if (has_runs(access))
        return in_runs(access);
    if (access->value)
        return access->e->width <= 32 ? written_out(access) : scattered(access);
    return span(access, &least) ? wide_load(access) : scattered(access);
}

static LLVMValueRef
affine_masked(const struct access *access)
{
    bool in_hardware = instruction_set(access) >= (access->size >= 4 ? LS_ISA_AVX2 : LS_ISA_AVX512);
    bool unmasked = run_length(access) == access->e->width && may_touch_idle_lanes(access);
    return has_runs(access) && (in_hardware || unmasked) ? in_runs(access) : scattered(access);
}

/* AVX2's masked stores are slow even when the mask is full, so that case may be worth a test. */
static LLVMValueRef
affine(const struct access *access)
{
    if (ls_is_full(access->e->mask))
        return affine_unmasked(access);
    bool masks_well =
        instruction_set(access) == LS_ISA_AVX512 || may_touch_idle_lanes(access) ||
        (instruction_set(access) == LS_ISA_AVX2 && !access->value && access->size >= 4);
    if (access->e->has_coherent_copy || masks_well || !has_runs(access))
        return affine_masked(access);

    struct ls_emitter unmasked = *access->e;
    struct access whole = *access;
    unmasked.mask = LLVMConstAllOnes(LLVMTypeOf(unmasked.mask));
    whole.e = &unmasked;
    return either(access, ls_build_all(access->e->mask), &whole, in_runs, affine_masked);
}

/* Those of the access, if they count its elements. They are cheaper to compare than addresses. */
static LLVMValueRef
narrow_indices(const struct access *access)
{
    LLVMValueRef addresses = access->address.parts[0];
    LLVMValueRef indices = ls_narrow_indices(access->e, addresses);
    return indices && (int64_t)ls_size_of(LLVMGetGEPSourceElementType(addresses)) == access->size
               ? indices
               : NULL;
}

/* A chunk that holds several rows of its block is consecutive within each, at best. */
static unsigned
lanes_per_row(const struct ls_emitter *e)
{
    uint32_t row = e->kernel->options->block[0];
    return row >= LS_SHORTEST_RUN && e->width % row == 0 ? row : e->width;
}

/* Takes the address of each row's first lane for its start, and tests whether the active lanes bear
 * that out. If that lane is idle its garbage is frozen, so that the test and the access see the
 * same. */
static LLVMValueRef
consecutive_if_so(const struct access *access)
{
    struct ls_emitter *e = access->e;
    unsigned row = lanes_per_row(e);
    int64_t *steps = LS_NEW(int64_t, e->width), *offsets = LS_NEW(int64_t, e->width),
            leaders[LS_MAX_LANES];
    for (unsigned lane = 0; lane < e->width; lane++) {
        steps[lane] = lane % row;
        offsets[lane] = steps[lane] * access->size;
        leaders[lane] = lane - steps[lane];
    }
    LLVMValueRef addresses = access->address.parts[0], indices = narrow_indices(access);
    LLVMValueRef actual = LLVMBuildFreeze(LS_B, indices ? indices : addresses, "");
    LLVMValueRef firsts = ls_build_permutation(actual, leaders, e->width);
    LLVMValueRef guess =
        indices ? LLVMBuildAdd(LS_B, firsts, ls_constant_vector(ls_ir.i32, steps, e->width), "")
                : ls_build_offset(firsts, ls_constant_vector(ls_ir.i64, offsets, e->width));
    LLVMValueRef differs = LLVMBuildICmp(LS_B, LLVMIntNE, actual, guess, "");
    LLVMValueRef holds = LLVMBuildNot(LS_B, ls_build_any(ls_build_active(e, differs)), "");

    struct access consecutive = *access;
    consecutive.offsets = offsets;
    consecutive.lanes_per_start = row;
    consecutive.starts = LS_NEW(LLVMValueRef, e->width / row);
    for (unsigned i = 0; i < e->width / row; i++) {
        LLVMValueRef first = LLVMBuildExtractElement(LS_B, actual, ls_i32(i * row), "");
        if (indices) {
            LLVMValueRef in_range =
                LLVMBuildICmp(LS_B, LLVMIntULT, first, ls_i32(INT32_MAX - row), "");
            holds = LLVMBuildAnd(LS_B, holds, in_range, "");
            first = LLVMBuildGEP2(LS_B, access->element, LLVMGetOperand(addresses, 0),
                                  (LLVMValueRef[]){ls_build_conversion(first, ls_ir.i64)}, 1, "");
        }
        consecutive.starts[i] = first;
    }
    return either(access, holds, &consecutive, affine, scattered);
}

static LLVMValueRef
build_row_of(const struct ls_emitter *e, LLVMValueRef scalar)
{
    LLVMValueRef all = ls_splat(e, scalar);
    return ls_build_slice(all, all, 0, lanes_per_row(e));
}

static LLVMValueRef
from_one_address(const struct access *access)
{
    unsigned count = access->e->width / access->lanes_per_start;
    LLVMValueRef results[LS_MAX_LANES];
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef value = ls_build_load(access->element, access->starts[i], access->alignment);
        results[i] = build_row_of(access->e, value);
    }
    return ls_build_concatenation(results, count);
}

/* One for each row. If there are several, all lanes are active. */
static LLVMValueRef
one_address_if_so(const struct access *access)
{
    struct ls_emitter *e = access->e;
    unsigned row = lanes_per_row(e), count = e->width / row;
    LLVMValueRef addresses = access->address.parts[0], indices = narrow_indices(access);
    LLVMValueRef actual = indices ? indices : addresses, guesses[LS_MAX_LANES];
    struct access single = *access;
    single.lanes_per_start = row;
    single.starts = LS_NEW(LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef first = i ? LLVMBuildExtractElement(LS_B, actual, ls_i32(i * row), "")
                               : ls_build_first_active(e, actual);
        guesses[i] = build_row_of(e, first);
        if (indices) {
            bool is_signed = LLVMIsASExtInst(LLVMGetOperand(addresses, 1));
            LLVMValueRef index = LLVMBuildIntCast2(LS_B, first, ls_ir.i64, is_signed, "");
            first =
                LLVMBuildGEP2(LS_B, access->element, LLVMGetOperand(addresses, 0), &index, 1, "");
        }
        single.starts[i] = first;
    }
    LLVMValueRef differs =
        LLVMBuildICmp(LS_B, LLVMIntNE, actual, ls_build_concatenation(guesses, count), "");
    return either(access, LLVMBuildNot(LS_B, ls_build_any(ls_build_active(e, differs)), ""),
                  &single, from_one_address, scattered);
}

static LLVMValueRef
build_access(const struct access *access)
{
    enum ls_pattern pattern = ls_pattern_of(access->e->shapes, access->instruction);
    if (access->address.shape.kind == LS_AFFINE)
        return affine(access);
    if (access->address.shape.kind == LS_WRAPPED && pattern <= LS_INTERLEAVED)
        return either(access, ls_build_is_exact(access->e, access->address), access, affine,
                      lane_by_lane);
    if (pattern == LS_OFTEN_ONE_ADDRESS && !access->value &&
        access->e->width / lanes_per_row(access->e) <=
            (ls_is_full(access->e->mask) ? MOST_ROWS : 1))
        return one_address_if_so(access);
    if (pattern == LS_OFTEN_CONSECUTIVE && access->e->width >= LS_SHORTEST_RUN)
        return consecutive_if_so(access);
    return scattered(access);
}

/* False for what only a scalar access can do. */
static bool
describe(struct access *access)
{
    LLVMValueRef instruction = access->instruction;
    LLVMTypeRef type = ls_accessed_type(instruction);
    struct ls_list leaves = ls_leaves_of(type);
    if (LLVMIsAtomic(instruction) || leaves.count != 1 || leaves.items[0] != type)
        return false;
    uint64_t bits = LLVMSizeOfTypeInBits(ls_ir.layout, type);
    access->address = access->operands[ls_address_operand(instruction)];
    access->offsets = access->address.shape.offsets;
    access->starts = access->address.parts;
    access->lanes_per_start = access->e->width;
    access->element = type;
    access->size = (int64_t)bits / 8;
    access->alignment = LLVMGetAlignment(instruction);
    /* The stated alignment is the active lanes', and a run may start at an idle one. */
    if (access->alignment > access->size)
        access->alignment = (unsigned)access->size;
    return bits >= 8 && bits <= 64 && ls_is_power_of_two(bits);
}

struct ls_lanes
ls_emit_load(struct ls_emitter *e, LLVMValueRef load, const struct ls_lanes *operands)
{
    if (ls_is_tuple(e, load))
        return ls_emit_tuple_load(e, load, operands);
    struct access access = {.e = e, .instruction = load, .operands = operands};
    if (!describe(&access))
        return ls_emit_per_lane(e, load, operands, ls_copy_instruction, NULL);
    return ls_single(LS_VARYING, access.element, build_access(&access));
}

static LLVMValueRef
build_highest_lane(const struct ls_emitter *e, LLVMValueRef vector)
{
    LLVMValueRef bits = ls_build_mask_bits(e->mask);
    LLVMTypeRef type = LLVMTypeOf(bits);
    LLVMValueRef above = ls_build_intrinsic("llvm.ctlz", &type, 1,
                                            (LLVMValueRef[]){bits, ls_integer(ls_ir.i1, 1)}, 2);
    LLVMValueRef lane =
        LLVMBuildSub(LS_B, ls_i32(e->width - 1), ls_build_conversion(above, ls_ir.i32), "");
    return LLVMBuildExtractElement(LS_B, vector, lane, "");
}

struct ls_lanes
ls_emit_store(struct ls_emitter *e, LLVMValueRef store, const struct ls_lanes *operands)
{
    if (ls_is_tuple(e, store) && ls_is_full(e->mask)) {
        ls_emit_tuple_store(e, store, operands);
        return (struct ls_lanes){0};
    }
    struct access access = {.e = e, .instruction = store, .operands = operands};
    if (!describe(&access))
        return ls_emit_per_lane(e, store, operands, ls_copy_instruction, NULL);
    access.value = ls_vector(e, operands[0]);
    if (access.address.shape.kind == LS_UNIFORM)
        ls_copy_instruction(
            e, store,
            (LLVMValueRef[]){build_highest_lane(e, access.value), access.address.parts[0]}, NULL,
            NULL);
    else
        build_access(&access);
    return (struct ls_lanes){0};
}

/* Each line that the lanes would touch, if they are in a row. */
void
ls_emit_prefetch(struct ls_emitter *e, LLVMValueRef call, const struct ls_lanes *operands)
{
    if (operands[0].shape.kind == LS_VARYING)
        return;
    int64_t least, most;
    ls_offset_range(operands[0].shape.offsets, e->width, &least, &most);
    LLVMValueRef scalars[] = {NULL, operands[1].parts[0], operands[2].parts[0],
                              operands[3].parts[0], operands[4].parts[0]};
    for (unsigned line = 0; line < e->width && least < most + LS_LINE_BYTES; line++) {
        scalars[0] = ls_build_offset(operands[0].parts[0], ls_i64(least < most ? least : most));
        ls_copy_instruction(e, call, scalars, NULL, NULL);
        least += LS_LINE_BYTES;
    }
}

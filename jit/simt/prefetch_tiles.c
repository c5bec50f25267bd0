/* prefetch_tiles.c: asks for the memory of the next block while this one runs.
 *
 * A block that works on a tile touches a line or two in each of many rows, which no processor
 * foresees. A worker runs blocks in order along x, so the next block's address is the same
 * expression of blockIdx.x + 1. */
#include "jit/simt/addresses.h"
#include "jit/simt/patterns.h"

enum { LONGEST_EXPRESSION = 40, MOST_PREFETCHES = 16, PAGE_BYTES = 4096 };

struct copier {
    const struct ls_shapes *shapes;
    struct ls_map copies;
    int budget;
};

/* What the value is in the next block, or NULL if that cannot be told. */
static LLVMValueRef
in_next_block(struct copier *copier, LLVMValueRef value)
{
    if (!LLVMIsAInstruction(value) || ls_is_pure_primitive(ls_primitive_of(value)))
        return value;
    if (ls_map_get(&copier->copies, value))
        return ls_map_get(&copier->copies, value);
    if (LLVMIsALoadInst(value)) {
        struct ls_sum place = ls_take_apart(ls_address_of(value));
        enum ls_primitive origin = ls_primitive_of(place.root);
        if (place.count > 0 || (origin != LS_FRAME && origin != LS_ARGUMENTS))
            return NULL;
        bool is_block_x = origin == LS_FRAME && place.constant == LS_IN_FRAME(block_id);
        return is_block_x ? LLVMBuildNSWAdd(LS_B, value, ls_i32(1), "") : value;
    }
    if (LLVMIsAPHINode(value) && ls_is_uniform(copier->shapes, value))
        return value;
    if (!ls_is_index_arithmetic(value) || --copier->budget < 0)
        return NULL;

    LLVMValueRef copy = value;
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(value); i++) {
        LLVMValueRef operand = in_next_block(copier, LLVMGetOperand(value, i));
        if (!operand)
            return NULL;
        if (operand == LLVMGetOperand(value, i))
            continue;
        if (copy == value)
            copy = LLVMInstructionClone(value);
        else
            LLVMInstructionRemoveFromParent(copy);
        LLVMSetOperand(copy, i, operand);
        LLVMInsertIntoBuilder(LS_B, copy);
    }
    ls_map_put(&copier->copies, value, copy);
    return copy;
}

static bool
prefetch_for(const struct ls_shapes *shapes, LLVMValueRef access)
{
    ls_build_before(access);
    LLVMValueRef address = ls_address_of(access);
    LLVMValueRef next =
        in_next_block(&(struct copier){.shapes = shapes, .budget = LONGEST_EXPRESSION}, address);
    if (!next || next == address)
        return false;
    LLVMTypeRef type = LLVMTypeOf(next);
    ls_build_intrinsic("llvm.prefetch", &type, 1,
                       (LLVMValueRef[]){next, ls_i32(0), ls_i32(2), ls_i32(1)}, 4);
    return true;
}

/* Within a loop, a tile is as many rows as there are iterations. A tiled block finds those in the
 * cache, where its neighbours along y have left them. */
static bool
touches_many_rows(const struct ls_flow *flow, LLVMValueRef access, bool is_tiled)
{
    const struct ls_loop *loop = ls_node_of(flow, access)->loop;
    int64_t advance;
    if (!loop || is_tiled)
        return !loop && is_tiled;
    return !ls_find_advance(flow, loop, ls_address_of(access), &advance) || advance > PAGE_BYTES;
}

void
ls_prefetch_tiles(struct ls_kernel *kernel)
{
    uint32_t per_row = ls_chunks_per_row(kernel);
    bool is_tiled = per_row && per_row < ls_max_chunks(kernel) && !kernel->facts.sweeps;
    if (!ls_chooses(kernel, LS_PREFETCHES, true))
        return;
    const struct ls_flow *flow = ls_flow_of(kernel->function);
    const struct ls_shapes *shapes = ls_analyze_shapes(flow, kernel->facts.width);
    struct ls_list accesses = {0};
    ls_each_instruction (access, kernel->function)
        if (ls_address_operand(access) >= 0 && !ls_is_worker_memory(ls_address_of(access)) &&
            ls_chooses(kernel, LS_PREFETCHES, touches_many_rows(flow, access, is_tiled)) &&
            accesses.count < LS_MAX_LANES && ls_pattern_of(shapes, access) == LS_CONSECUTIVE &&
            !ls_has_neighbour(access, &accesses))
            ls_list_add(&accesses, access);
    for (size_t i = 0, made = 0; i < accesses.count && made < MOST_PREFETCHES; i++)
        made += prefetch_for(shapes, accesses.items[i]);
    if (accesses.count > 0)
        ls_run_passes("function(dce)", NULL);
}

/* gangs.c: see gangs.h. */
#include "jit/simt/gangs.h"

#include "jit/simt/patterns.h"

enum {
    LARGEST_PLAN = 300,  /* instructions, which are emitted for each chunk */
    ENOUGH_WORK = 48,    /* vector operations in one iteration of a gang */
    SPARE_REGISTERS = 6, /* for what lives only within an iteration */
};

struct plan {
    const struct ls_kernel *kernel;
    const struct ls_shapes *shapes;
    const struct ls_segments *segments;
    const struct ls_node *start;
    struct ls_gang *gang;
};

static bool
is_in_segment(const struct plan *plan, const struct ls_node *node)
{
    return plan->segments->start[node->index] == plan->start;
}

/* The host, and any other function, would be told the wrong chunk. */
static bool
can_include(const struct plan *plan, const struct ls_node *node)
{
    ls_each_in_block (instruction, node->block)
        if (ls_primitive_of(instruction) == LS_SERVICE ||
            (ls_callee(instruction) && !LLVMIsDeclaration(ls_callee(instruction))))
            return false;
    return is_in_segment(plan, node) && !node->doomed;
}

/* Innermost, within the segment, and with only such accesses as take one instruction. */
static bool
is_tight(const struct plan *plan, const struct ls_loop *loop)
{
    const struct ls_flow *flow = plan->shapes->flow;
    for (unsigned i = loop->header->index; i <= ls_latch_of(loop)->index; i++) {
        const struct ls_node *node = flow->nodes[i];
        if (node->loop != loop || !can_include(plan, node) || ls_is_cut(plan->segments, node))
            return false;
        ls_each_in_block (instruction, node->block)
            if (ls_address_operand(instruction) >= 0 &&
                (LLVMIsAtomic(instruction) ||
                 ls_pattern_of(plan->shapes, instruction) > LS_OFTEN_CONSECUTIVE))
                return false;
    }
    return true;
}

/* With all that leads to it. */
static void
include(const struct plan *plan, const struct ls_node *node)
{
    if (plan->gang->includes[node->index] || !can_include(plan, node))
        return;
    plan->gang->includes[node->index] = true;
    for (size_t i = 0; node != plan->start && i < node->previous.count; i++)
        include(plan, node->previous.items[i]);
}

static bool
has_own_effect(LLVMValueRef instruction)
{
    enum ls_primitive primitive = ls_primitive_of(instruction);
    if (ls_address_operand(instruction) >= 0)
        return LLVMIsAtomic(instruction) || LLVMGetVolatile(instruction);
    return primitive == LS_CHUNK;
}

/* Outside the gang, a chunk has gone its own way, and has read memory at its own time. */
static bool
differs_by_chunk(const struct plan *plan, const struct ls_node *node, LLVMValueRef instruction)
{
    const struct ls_shapes *block_shapes = plan->segments->block_shapes;
    if (block_shapes && ls_is_uniform(block_shapes, instruction) &&
        ls_is_uniform(plan->shapes, instruction) && LLVMTypeOf(instruction) != ls_ir.none)
        return false;
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
        if (ls_is_per_chunk(plan->gang, LLVMGetOperand(instruction, (unsigned)i)))
            return true;
    if (plan->gang->includes[node->index] && !(node == plan->start && LLVMIsAPHINode(instruction)))
        return has_own_effect(instruction);
    return LLVMIsAPHINode(instruction) || ls_address_operand(instruction) >= 0 ||
           ls_primitive_of(instruction) == LS_CHUNK ||
           (LLVMIsACallInst(instruction) && !LLVMIsAIntrinsicInst(instruction) &&
            !ls_is_pure_primitive(ls_primitive_of(instruction)));
}

static void
find_per_chunk(const struct plan *plan)
{
    const struct ls_flow *flow = plan->shapes->flow;
    for (bool changed = true; changed;) {
        changed = false;
        for (unsigned i = 0; i < flow->count; i++)
            ls_each_in_block (instruction, flow->nodes[i]->block)
                if (!ls_is_per_chunk(plan->gang, instruction) &&
                    differs_by_chunk(plan, flow->nodes[i], instruction))
                    changed |= ls_map_mark(&plan->gang->per_chunk, instruction);
    }
}

static void
mark_live(const struct plan *plan, LLVMValueRef value, const struct ls_node *node)
{
    struct ls_list *live = &plan->gang->live[node->index];
    if (node == ls_node_of(plan->shapes->flow, value) || !is_in_segment(plan, node) ||
        (live->count && live->items[live->count - 1] == value))
        return;
    ls_list_add(live, value);
    for (size_t i = 0; i < node->previous.count; i++)
        mark_live(plan, value, node->previous.items[i]);
}

/* A phi uses a value at the end of the node that it comes from. */
static void
mark_uses(const struct plan *plan, LLVMValueRef value)
{
    const struct ls_flow *flow = plan->shapes->flow;
    ls_each_use (use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!LLVMIsAPHINode(user))
            mark_live(plan, value, ls_node_of(flow, user));
        for (unsigned i = 0; LLVMIsAPHINode(user) && i < LLVMCountIncoming(user); i++)
            if (LLVMGetIncomingValue(user, i) == value)
                mark_live(plan, value, ls_map_get(&flow->by_block, LLVMGetIncomingBlock(user, i)));
    }
}

static void
find_live(const struct plan *plan)
{
    const struct ls_flow *flow = plan->shapes->flow;
    plan->gang->live = LS_NEW(struct ls_list, flow->count);
    for (unsigned i = 0; i < flow->count; i++)
        if (plan->gang->includes[i])
            ls_each_in_block (instruction, flow->nodes[i]->block)
                mark_uses(plan, instruction);
}

static bool
is_same_in_gang(const struct plan *plan, LLVMValueRef value)
{
    return ls_is_uniform(plan->shapes, value) && !ls_is_per_chunk(plan->gang, value);
}

/* Threads agree on a test of their indices, except at the edges. On data they may not. */
static bool
depends_on_data(const struct plan *plan, LLVMValueRef value, struct ls_map *seen)
{
    if (!LLVMIsAInstruction(value) || is_same_in_gang(plan, value) || !ls_map_mark(seen, value))
        return false;
    if (ls_address_operand(value) >= 0 || LLVMIsAFCmpInst(value))
        return true;
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        if (depends_on_data(plan, LLVMGetOperand(value, (unsigned)i), seen))
            return true;
    return false;
}

static bool
stays_together(const struct plan *plan)
{
    const struct ls_flow *flow = plan->shapes->flow;
    struct ls_map seen = {0};
    unsigned size = 0;
    for (unsigned i = 0; i < flow->count; i++) {
        if (!plan->gang->includes[i])
            continue;
        LLVMValueRef condition = ls_condition_of(flow->nodes[i]);
        if (condition && depends_on_data(plan, condition, &seen))
            return false;
        ls_each_in_block (instruction, flow->nodes[i]->block)
            size++;
    }
    return size <= LARGEST_PLAN;
}

/* How many vector registers one chunk adds for a value. */
static unsigned
registers_for(const struct plan *plan, LLVMValueRef value)
{
    LLVMTypeRef type = LLVMIsAStoreInst(value) ? ls_accessed_type(value) : LLVMTypeOf(value);
    if (!ls_is_per_chunk(plan->gang, value) || !LLVMTypeIsSized(type) ||
        ls_shape_of(plan->shapes, value).kind != LS_VARYING)
        return 0;
    uint64_t bits = 8 * ls_size_of(type) * plan->kernel->facts.width;
    uint64_t each = ls_vector_bits(plan->kernel->options->instruction_set);
    return (unsigned)((bits + each - 1) / each);
}

static unsigned
size_for_loop(const struct plan *plan, const struct ls_loop *loop)
{
    unsigned work = 0, registers = 0;
    const struct ls_list *live = &plan->gang->live[loop->header->index];
    for (size_t i = 0; i < live->count; i++)
        registers += registers_for(plan, live->items[i]);
    for (unsigned i = loop->header->index; i <= ls_latch_of(loop)->index; i++)
        ls_each_in_block (instruction, plan->shapes->flow->nodes[i]->block)
            *(LLVMIsAPHINode(instruction) ? &registers : &work) += registers_for(plan, instruction);

    unsigned size = LS_LARGEST_GANG;
    unsigned available = ls_vector_registers(plan->kernel->options->instruction_set);
    while (size > 1 &&
           (size * work > ENOUGH_WORK || size * registers + SPARE_REGISTERS > available))
        size /= 2;
    return size;
}

/* Chunks must be full, and must not share their private variables. */
static bool
is_possible(const struct ls_kernel *kernel, const struct ls_flow *flow)
{
    const uint32_t *block = kernel->options->block;
    if (!block[0] || block[0] * block[1] * block[2] % kernel->facts.width != 0 ||
        kernel->facts.padded_rows || kernel->facts.sweeps || flow->has_departures ||
        kernel->options->probing || kernel->options->probed)
        return false;
    ls_each_instruction (instruction, kernel->function)
        if (LLVMIsAAllocaInst(instruction))
            return ls_calls_of(LS_BARRIER).count > 0;
    return true;
}

const struct ls_gang *
ls_plan_gang(const struct ls_kernel *kernel, const struct ls_shapes *shapes,
             const struct ls_segments *segments, const struct ls_node *start)
{
    const struct ls_flow *flow = shapes->flow;
    struct ls_gang *gang = LS_NEW(struct ls_gang, 1);
    struct plan plan = {kernel, shapes, segments, start, gang};
    bool is_forced = ls_chooses(kernel, LS_GANGS, false);
    struct ls_list loops = {0};
    gang->includes = LS_NEW(bool, flow->count);
    for (unsigned i = start->index; i < flow->count; i++) {
        const struct ls_node *node = flow->nodes[i];
        if (is_forced) {
            include(&plan, node);
        } else if (ls_is_header(node) && is_tight(&plan, node->loop)) {
            ls_list_add(&loops, node->loop);
            include(&plan, node);
        }
    }
    if (!gang->includes[start->index] || !is_possible(kernel, flow))
        return NULL;
    find_per_chunk(&plan);
    find_live(&plan);

    gang->size = is_forced ? 2 : LS_LARGEST_GANG;
    for (const struct ls_loop *loop; (loop = ls_list_pop(&loops));) {
        unsigned size = size_for_loop(&plan, loop);
        gang->size = size < gang->size ? size : gang->size;
    }
    while (ls_max_chunks(kernel) % gang->size != 0)
        gang->size /= 2;
    return gang->size > 1 && ls_chooses(kernel, LS_GANGS, stays_together(&plan)) ? gang : NULL;
}

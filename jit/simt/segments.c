/* segments.c: see segments.h. */
#include "jit/simt/segments.h"

/* Makes every barrier the first instruction of a block. Returns whether there are any. */
static bool
isolate_barriers(LLVMValueRef function)
{
    struct ls_list barriers = ls_calls_of(LS_BARRIER);
    bool found = false;
    for (LLVMValueRef barrier; (barrier = ls_list_pop(&barriers));) {
        if (ls_function_of(barrier) != function)
            continue;
        ls_split_before(barrier);
        LLVMBuildBr(LS_B, LLVMGetInstructionParent(barrier));
        found = true;
    }
    return found;
}

/* How many empty blocks may lie on the way; there could be an endless loop of them. */
enum { PATIENCE = 8 };

static bool
only_returns(LLVMBasicBlockRef block, unsigned patience)
{
    LLVMValueRef first = LLVMGetFirstInstruction(block);
    return LLVMIsAReturnInst(first) ||
           (patience > 0 && LLVMIsABranchInst(first) && !LLVMIsConditional(first) &&
            only_returns(LLVMGetSuccessor(first, 0), patience - 1));
}

/* Gives every edge that leads straight to the return a return of its own. */
static void
separate_returns(LLVMValueRef kernel)
{
    ls_each_block (block, kernel) {
        LLVMValueRef end = LLVMGetBasicBlockTerminator(block);
        for (unsigned way = 0; way < LLVMGetNumSuccessors(end); way++) {
            if (!only_returns(LLVMGetSuccessor(end, way), PATIENCE))
                continue;
            LLVMBasicBlockRef own = LLVMInsertBasicBlockInContext(
                ls_ir.context, LLVMGetSuccessor(end, way), "departure");
            LLVMSetSuccessor(end, way, own);
            LLVMPositionBuilderAtEnd(LS_B, own);
            LLVMSetCurrentDebugLocation2(LS_B, LLVMInstructionGetDebugLoc(end));
            LLVMBuildRetVoid(LS_B);
        }
    }
}

struct ls_segments
ls_one_segment(const struct ls_flow *flow)
{
    struct ls_segments segments = {.start = LS_NEW(const struct ls_node *, flow->count)};
    for (unsigned i = 0; i < flow->count; i++)
        segments.start[i] = flow->nodes[0];
    return segments;
}

static bool
cut(struct ls_segments *segments, const struct ls_node *node)
{
    segments->start[node->index] = node;
    return ls_is_converged(segments->block_shapes, node);
}

/* The first node that is entered from two segments, or NULL. */
static const struct ls_node *
assign_nodes(const struct ls_flow *flow, struct ls_segments *segments)
{
    for (unsigned i = 0; i < flow->count; i++)
        for (unsigned way = 0; way < flow->nodes[i]->next_count; way++) {
            const struct ls_node *next = flow->nodes[i]->next[way];
            if (next->index > i && !ls_is_cut(segments, next))
                segments->start[next->index] = segments->start[i];
        }
    const struct ls_node *first = NULL;
    for (unsigned i = 0; i < flow->count; i++)
        for (unsigned way = 0; way < flow->nodes[i]->next_count; way++) {
            const struct ls_node *next = flow->nodes[i]->next[way];
            if (!ls_is_cut(segments, next) && segments->start[next->index] != segments->start[i] &&
                (!first || next->index < first->index))
                first = next;
        }
    return first;
}

static bool
separate(const struct ls_flow *flow, struct ls_segments *segments)
{
    for (const struct ls_node *shared; (shared = assign_nodes(flow, segments));)
        if (!cut(segments, shared))
            return false;
    return true;
}

/* Where a path leaves its segment: a node's index plus one (the return counts as one), or these. */
enum { NOWHERE = 0, SEVERAL = -1 };

static int
exit_through(const struct ls_segments *segments, const int *exits, const struct ls_node *node)
{
    return ls_is_cut(segments, node) ? (int)node->index + 1 : exits[node->index];
}

/* Back edges are left out, which at worst leaves a choice inside the loop over the chunks. */
static void
cut_at_choices(const struct ls_flow *flow, struct ls_segments *segments)
{
    int *exits = LS_NEW(int, flow->count);
    for (unsigned i = flow->count; i-- > 0;) {
        const struct ls_node *node = flow->nodes[i];
        if (node->next_count == 0 && !node->doomed && !flow->has_departures)
            exits[i] = (int)flow->count + 1;
        for (unsigned way = 0; way < node->next_count; way++) {
            int exit = exit_through(segments, exits, node->next[way]);
            if (exit != NOWHERE && exit != exits[i])
                exits[i] = exits[i] == NOWHERE ? exit : SEVERAL;
        }
        for (unsigned way = 0; exits[i] == SEVERAL && node->next_count == 2 && way < 2; way++)
            if (!node->next[way]->doomed &&
                ls_is_converged(segments->block_shapes, node->next[way]))
                cut(segments, node->next[way]);
    }
}

bool
ls_cut_segments(const struct ls_shapes *block_shapes, struct ls_segments *result)
{
    const struct ls_flow *flow = block_shapes->flow;
    struct ls_segments segments = ls_one_segment(flow);
    segments.block_shapes = block_shapes;
    for (unsigned i = 0; i < flow->count; i++)
        if (ls_is_barrier(flow->nodes[i]) && !cut(&segments, flow->nodes[i]))
            return false;
    if (!separate(flow, &segments))
        return false;
    cut_at_choices(flow, &segments);
    if (!separate(flow, &segments))
        return false;
    *result = segments;
    return true;
}

/* Whether threads that have nothing left to do are all that keeps some barrier from being a cut. */
static bool
needs_departures(const struct ls_shapes *block_shapes)
{
    for (unsigned i = 0; i < block_shapes->flow->count; i++) {
        const struct ls_node *node = block_shapes->flow->nodes[i];
        if (!ls_is_barrier(node))
            continue;
        struct ls_list waiting = ls_waiting_at(block_shapes, node);
        bool all_return = waiting.count > 0;
        for (const struct ls_node *other; (other = ls_list_pop(&waiting));)
            all_return &= only_returns(other->block, PATIENCE);
        if (all_return)
            return true;
    }
    return false;
}

static const struct ls_shapes *
analyze_block(const struct ls_kernel *kernel, bool hopeful)
{
    const struct ls_flow *flow = ls_flow_of(kernel->function);
    struct ls_map *racing = LS_NEW(struct ls_map, 1);
    if (!hopeful)
        *racing = ls_find_racing_loads(flow);
    return ls_analyze_block(flow, kernel->facts.width, racing);
}

/* The first try changes nothing. If it fails, and the barriers would be reached together but for
 * early returns and racing loads, those are dealt with. */
static const struct ls_flow *
cut_at_barriers(struct ls_kernel *kernel, struct ls_segments *segments)
{
    const struct ls_shapes *shapes = analyze_block(kernel, false);
    if (ls_cut_segments(shapes, segments))
        return shapes->flow;
    const struct ls_shapes *hopeful = analyze_block(kernel, true);
    if (needs_departures(hopeful)) {
        separate_returns(kernel->function);
        shapes = analyze_block(kernel, false);
        if (ls_cut_segments(shapes, segments))
            return shapes->flow;
        hopeful = analyze_block(kernel, true);
    }
    if (!ls_cut_segments(hopeful, segments))
        return NULL;
    ls_steady_conditions(hopeful, shapes->racing);
    isolate_barriers(kernel->function);
    shapes = analyze_block(kernel, false);
    return ls_cut_segments(shapes, segments) ? shapes->flow : NULL;
}

const struct ls_shapes *
ls_plan_segments(struct ls_kernel *kernel, struct ls_segments *segments)
{
    const struct ls_flow *flow = NULL;
    if (kernel->facts.schedule == LS_SCHEDULE_LOOPS && isolate_barriers(kernel->function)) {
        flow = cut_at_barriers(kernel, segments);
        kernel->facts.schedule = flow ? LS_SCHEDULE_LOOPS : LS_SCHEDULE_FIBERS;
    }
    if (!flow) {
        flow = ls_flow_of(kernel->function);
        *segments = ls_one_segment(flow);
    }
    return ls_analyze_shapes(flow, kernel->facts.width);
}

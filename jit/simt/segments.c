/* segments.c: see segments.h. */
#include "jit/simt/segments.h"

bool
ls_isolate_barriers(LLVMValueRef function)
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

static bool
only_returns(LLVMBasicBlockRef block, unsigned patience)
{
    LLVMValueRef first = LLVMGetFirstInstruction(block);
    return LLVMIsAReturnInst(first) ||
           (patience > 0 && LLVMIsABranchInst(first) && !LLVMIsConditional(first) &&
            only_returns(LLVMGetSuccessor(first, 0), patience - 1));
}

void
ls_separate_returns(LLVMValueRef kernel)
{
    ls_each_block (block, kernel) {
        LLVMValueRef end = LLVMGetBasicBlockTerminator(block);
        for (unsigned way = 0; way < LLVMGetNumSuccessors(end); way++) {
            if (!only_returns(LLVMGetSuccessor(end, way), 8))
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
ls_cut_segments(const struct ls_flow *flow, unsigned width, struct ls_segments *result)
{
    struct ls_segments segments = ls_one_segment(flow);
    segments.block_shapes = ls_analyze_shapes(flow, width, LS_IN_BLOCK);
    for (unsigned i = 0; i < flow->count; i++)
        if (ls_primitive_of(LLVMGetFirstInstruction(flow->nodes[i]->block)) == LS_BARRIER &&
            !cut(&segments, flow->nodes[i]))
            return false;
    if (!separate(flow, &segments))
        return false;
    cut_at_choices(flow, &segments);
    if (!separate(flow, &segments))
        return false;
    *result = segments;
    return true;
}

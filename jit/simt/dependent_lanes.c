/* dependent_lanes.c: see dependent_lanes.h.
 *
 * The analysis of divergence tells where other lanes can be while a block runs. If the block has an
 * exchange, those lanes matter when they can reach one that may be its partner. If it polls, they
 * matter when they can reach a write. No path goes past a barrier, since no lane could. */
#include "jit/simt/dependent_lanes.h"

#include <stdlib.h>

enum ls_stop
ls_stop_at(LLVMValueRef instruction)
{
    LLVMValueRef before = LLVMGetPreviousInstruction(instruction);
    switch (ls_primitive_of(instruction)) {
    case LS_BARRIER:
        return LS_STOP_AT_BARRIER;
    case LS_YIELD:
        return LS_STOP_POLLING;
    case LS_WARP_BARRIER:
    case LS_BALLOT:
    case LS_SHUFFLE:
    case LS_FIRST_LANE:
        return before && ls_primitive_of(before) == LS_NAME_LANES ? LS_STOP_FOR_MEMBERS
                                                                  : LS_STOP_IN_STEP;
    default:
        return LS_NO_STOP;
    }
}

LLVMValueRef
ls_members_of(LLVMValueRef instruction)
{
    return LLVMGetOperand(LLVMGetPreviousInstruction(instruction), 0);
}

struct search {
    const struct ls_flow *flow;
    LLVMValueRef stop;
    bool *reached; /* by the other lanes */
    bool *ahead;   /* of the stopped lanes, within this round of each loop or after the loop */
    bool *useful;  /* reached, and on the way to something that matters */
};

static bool
starts_with_barrier(const struct ls_node *node)
{
    LLVMValueRef first = LLVMGetFirstInstruction(node->block);
    return ls_primitive_of(first) == LS_BARRIER;
}

static void
find_reached(const struct search *search, struct ls_list work)
{
    for (const struct ls_node *node; (node = ls_list_pop(&work));) {
        if (search->reached[node->index])
            continue;
        search->reached[node->index] = true;
        for (unsigned way = 0; way < node->next_count && !starts_with_barrier(node); way++)
            ls_list_add(&work, node->next[way]);
    }
    free(work.items);
}

static void
find_ahead(const struct search *search, const struct ls_node *start)
{
    search->ahead[start->index] = true;
    for (unsigned i = 0; i < search->flow->count; i++) {
        const struct ls_node *node = search->flow->nodes[i];
        for (unsigned way = 0; way < node->next_count; way++) {
            const struct ls_node *next = node->next[way];
            bool leaves = node->loop && ls_loop_contains(node->loop, start) &&
                          !ls_loop_contains(node->loop, next);
            search->ahead[next->index] |= (search->ahead[i] || leaves) && next->index > i;
        }
    }
}

static bool
is_whole_warp(LLVMValueRef members)
{
    return members == ls_build_conversion(ls_i32(-1), LLVMTypeOf(members));
}

static LLVMValueRef
unextended(LLVMValueRef members)
{
    return LLVMIsAZExtInst(members) ? LLVMGetOperand(members, 0) : members;
}

static bool
comes_from_ballot(LLVMValueRef value, struct ls_map *seen)
{
    if (ls_primitive_of(value) == LS_BALLOT)
        return true;
    bool passes_on = LLVMIsAPHINode(value) || LLVMIsACastInst(value) || LLVMIsAFreezeInst(value) ||
                     LLVMIsABinaryOperator(value) || LLVMIsASelectInst(value);
    if (!passes_on || !ls_map_mark(seen, value))
        return false;
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        if (comes_from_ballot(LLVMGetOperand(value, (unsigned)i), seen))
            return true;
    return false;
}

/* Programs ask for a ballot to name the lanes that take each side of a branch. */
static bool
may_be_equal(LLVMValueRef a, LLVMValueRef b)
{
    struct ls_map seen = {0};
    bool differ = (LLVMIsAConstantInt(a) && LLVMIsAConstantInt(b)) || comes_from_ballot(a, &seen) ||
                  comes_from_ballot(b, &seen);
    free(seen.slots);
    return unextended(a) == unextended(b) || !differ;
}

/* Exchanges on two sides of a branch are partners if their masks may be equal. One that is further
 * on may be too, but only masks of the whole warp are taken to mean that. */
static bool
is_partner(const struct search *search, const struct ls_node *node, LLVMValueRef other)
{
    if (ls_stop_at(other) != LS_STOP_FOR_MEMBERS || ls_callee(other) != ls_callee(search->stop))
        return false;
    LLVMValueRef own = ls_members_of(search->stop), theirs = ls_members_of(other);
    if (search->ahead[node->index] || node->index < ls_node_of(search->flow, search->stop)->index)
        return own == theirs && is_whole_warp(own);
    return may_be_equal(own, theirs);
}

static bool
may_write(LLVMValueRef instruction)
{
    int operand = ls_address_operand(instruction);
    if (operand < 0)
        return ls_callee(instruction) && !LLVMIsDeclaration(ls_callee(instruction));
    return !LLVMIsALoadInst(instruction);
}

static bool
matters(const struct search *search, const struct ls_node *node)
{
    enum ls_stop stop = ls_stop_at(search->stop);
    if (stop == LS_STOP_AT_BARRIER || starts_with_barrier(node))
        return stop == LS_STOP_AT_BARRIER && starts_with_barrier(node);
    ls_each_in_block (instruction, node->block)
        if (stop == LS_STOP_POLLING ? may_write(instruction)
                                    : is_partner(search, node, instruction))
            return true;
    return false;
}

static void
find_useful(const struct search *search)
{
    struct ls_list work = {0};
    for (unsigned i = 0; i < search->flow->count; i++)
        if (search->reached[i] && matters(search, search->flow->nodes[i]))
            ls_list_add(&work, search->flow->nodes[i]);
    for (const struct ls_node *node; (node = ls_list_pop(&work));) {
        if (search->useful[node->index])
            continue;
        search->useful[node->index] = true;
        for (size_t i = 0; i < node->previous.count; i++) {
            struct ls_node *previous = node->previous.items[i];
            if (search->reached[previous->index] && !starts_with_barrier(previous))
                ls_list_add(&work, previous);
        }
    }
    free(work.items);
}

/* `stretches` has one for each node, which starts there, and is empty while `last` is 0. */
static void
note_stop(const struct ls_shapes *shapes, const struct ls_node *node, LLVMValueRef stop,
          struct ls_stretch *stretches)
{
    unsigned count = shapes->flow->count;
    bool polls = ls_stop_at(stop) == LS_STOP_POLLING, *sets = LS_NEW(bool, 3 * (size_t)count);
    struct search search = {shapes->flow, stop, sets, sets + count, sets + 2 * (size_t)count};
    find_reached(&search, ls_waiting_at(shapes, node));
    find_ahead(&search, node);
    find_useful(&search);
    unsigned first = polls && node->loop ? node->loop->header->index : node->index, last = 0;
    for (unsigned i = 0; i < count; i++)
        if (search.useful[i]) {
            first = i < first ? i : first;
            last = i > node->index ? i : node->index;
        }
    stretches[first].last = last > stretches[first].last ? last : stretches[first].last;
    stretches[first].polls |= polls && last;
    free(sets);
}

static struct ls_list
merge(const struct ls_flow *flow, const struct ls_stretch *stretches)
{
    struct ls_list merged = {0};
    struct ls_stretch *open = NULL;
    for (unsigned i = 0; i < flow->count; i++) {
        if (open && i > open->last)
            open = NULL;
        if (!open && stretches[i].last) {
            open = LS_NEW(struct ls_stretch, 1);
            open->first = i;
            ls_list_add(&merged, open);
        }
        if (!open)
            continue;
        open->polls |= stretches[i].polls;
        open->last = stretches[i].last > open->last ? stretches[i].last : open->last;
        for (unsigned j = open->last + 1; ls_is_header(flow->nodes[i]) && j < flow->count; j++)
            if (ls_loop_contains(flow->nodes[i]->loop, flow->nodes[j]))
                open->last = j;
    }
    return merged;
}

/* One that starts within a loop and goes on after it must start at that loop's header. */
static bool
extend_to_headers(const struct ls_flow *flow, struct ls_list merged, struct ls_stretch *stretches)
{
    bool changed = false;
    for (const struct ls_stretch *each; (each = ls_list_pop(&merged));)
        for (const struct ls_loop *loop = flow->nodes[each->first]->loop;
             loop && !ls_loop_contains(loop, flow->nodes[each->last]); loop = loop->parent)
            if (loop->header->index < each->first) {
                stretches[loop->header->index].last = each->last;
                changed = true;
            }
    return changed;
}

struct ls_list
ls_find_dependent_lanes(const struct ls_shapes *shapes)
{
    const struct ls_flow *flow = shapes->flow;
    struct ls_stretch *stretches = LS_NEW(struct ls_stretch, flow->count);
    for (unsigned i = 0; i < flow->count; i++) {
        const struct ls_node *node = flow->nodes[i];
        if (ls_is_converged(shapes, node))
            continue;
        ls_each_in_block (instruction, node->block) {
            enum ls_stop stop = ls_stop_at(instruction);
            if (stop > LS_STOP_IN_STEP && (stop != LS_STOP_POLLING || node->loop))
                note_stop(shapes, node, instruction, stretches);
        }
    }
    while (extend_to_headers(flow, merge(flow, stretches), stretches))
        continue;
    return merge(flow, stretches);
}

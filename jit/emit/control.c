/* control.c: branches under masks.
 *
 * A block has up to two copies. The *coherent* one runs while all lanes are together: it needs no
 * mask, and its branches are real ones. When lanes disagree, control passes to the *masked* copies.
 * There every block has a variable with the lanes that wait at it, and after each block comes a
 * jump to the earliest one that has any (see compiler/flow.h). The analysis tells which those can
 * be, so most such jumps need one test or none. At a block where all lanes have met again, control
 * returns to the coherent copies. */
#include "jit/emit/emitter.h"

/* Above this many instructions, coherent copies cost more compile time than they are worth. */
enum { COPY_LIMIT = 4000 };

enum copy { COHERENT, MASKED };

struct place {
    const struct ls_node *node;
    LLVMBasicBlockRef copies[2];
    bool emitted[2];
    LLVMValueRef waiting; /* a variable, valid only while the analysis says that lanes may wait */
};

struct ls_walk {
    struct ls_emitter *e;
    struct place *places;
    struct ls_list work;
    bool may_copy;
};

/* The blocks that lanes may be waiting at, after the current one. */
struct frontier {
    struct ls_list nodes;
    struct ls_list occupied; /* those that certainly have lanes */
};

static LLVMValueRef
waiting_variable(struct ls_walk *walk, const struct ls_node *node)
{
    struct place *place = &walk->places[node->index];
    if (!place->waiting)
        place->waiting = ls_build_variable(ls_vector_of(walk->e, ls_ir.i1));
    return place->waiting;
}

static LLVMValueRef
load_waiting(struct ls_walk *walk, const struct ls_node *node)
{
    return LLVMBuildLoad2(LS_B, ls_vector_of(walk->e, ls_ir.i1), waiting_variable(walk, node), "");
}

static void
jump_to_copy(struct ls_walk *walk, const struct ls_node *node, enum copy copy)
{
    struct place *place = &walk->places[node->index];
    place->node = node;
    if (!place->copies[copy]) {
        place->copies[copy] =
            ls_new_block(ls_format("%s%u", copy == MASKED ? "masked" : "block", node->index));
        ls_list_add(&walk->work, place);
    }
    LLVMBuildBr(LS_B, place->copies[copy]);
}

static void
jump_together(struct ls_walk *walk, const struct ls_node *node)
{
    struct ls_emitter *e = walk->e;
    if (!ls_is_cut(&e->segments, node)) {
        jump_to_copy(walk, node, COHERENT);
        return;
    }
    LLVMBuildStore(LS_B, ls_i32(node->index), e->next_segment);
    LLVMBuildBr(LS_B, e->chunk_end);
}

static void
jump_to_waiting(struct ls_walk *walk, const struct ls_node *node, const struct frontier *frontier)
{
    struct ls_list others = ls_waiting_at(walk->e->shapes, node);
    if (others.count == 0) {
        jump_together(walk, node);
        return;
    }
    for (const struct ls_node *other; (other = ls_list_pop(&others));)
        if (!ls_list_has(&frontier->nodes, other))
            LLVMBuildStore(LS_B, LLVMConstNull(ls_vector_of(walk->e, ls_ir.i1)),
                           waiting_variable(walk, other));
    jump_to_copy(walk, node, MASKED);
}

static const struct ls_node *
take_earliest(struct ls_list *nodes)
{
    struct ls_node **items = (struct ls_node **)nodes->items;
    for (size_t i = 0; i + 1 < nodes->count; i++)
        if (items[i]->index < items[nodes->count - 1]->index) {
            struct ls_node *earlier = items[i];
            items[i] = items[nodes->count - 1];
            items[nodes->count - 1] = earlier;
        }
    return ls_list_pop(nodes);
}

LLVMBasicBlockRef
ls_fork_on(LLVMValueRef condition)
{
    LLVMBasicBlockRef then = ls_new_block(""), otherwise = ls_new_block("");
    LLVMBuildCondBr(LS_B, condition, then, otherwise);
    LLVMPositionBuilderAtEnd(LS_B, then);
    return otherwise;
}

static void
dispatch(struct ls_walk *walk, struct frontier *frontier)
{
    for (const struct ls_node *node; (node = take_earliest(&frontier->nodes));) {
        if (frontier->nodes.count == 0 || ls_list_has(&frontier->occupied, node)) {
            jump_to_waiting(walk, node, frontier);
            return;
        }
        LLVMBasicBlockRef empty = ls_fork_on(ls_build_any(load_waiting(walk, node)));
        jump_to_waiting(walk, node, frontier);
        LLVMPositionBuilderAtEnd(LS_B, empty);
    }
}

void
ls_assign_phis(struct ls_emitter *e, const struct ls_edge *edge, LLVMValueRef mask)
{
    const struct ls_lanes *input = edge->inputs;
    ls_each_phi (phi, edge->to->block)
        ls_assign_phi(e, phi, *input++, mask);
}

/* Some lanes take an edge, and wait at its end. */
static void
send(struct ls_walk *walk, struct frontier *frontier, const struct ls_edge *edge,
     LLVMValueRef lanes)
{
    bool joins = ls_list_has(&frontier->nodes, edge->to);
    ls_assign_phis(walk->e, edge, joins ? lanes : NULL);
    if (joins)
        lanes = LLVMBuildOr(LS_B, lanes, load_waiting(walk, edge->to), "");
    else
        ls_list_add(&frontier->nodes, (void *)edge->to);
    LLVMBuildStore(LS_B, lanes, waiting_variable(walk, edge->to));
}

static struct frontier
current_frontier(const struct ls_walk *walk, enum copy copy)
{
    struct frontier frontier = {0};
    if (copy == MASKED)
        frontier.nodes = ls_waiting_at(walk->e->shapes, walk->e->node);
    return frontier;
}

/* All active lanes take one edge. */
static void
follow(struct ls_walk *walk, const struct ls_edge *edge, enum copy copy)
{
    if (copy == COHERENT && (walk->may_copy || ls_is_converged(walk->e->shapes, edge->to))) {
        ls_assign_phis(walk->e, edge, NULL);
        jump_together(walk, edge->to);
        return;
    }
    struct frontier frontier = current_frontier(walk, copy);
    send(walk, &frontier, edge, walk->e->mask);
    ls_list_add(&frontier.occupied, (void *)edge->to);
    dispatch(walk, &frontier);
}

static void
follow_if_settled(struct ls_walk *walk, const struct ls_edge *edges)
{
    const struct ls_node *node = walk->e->node;
    for (unsigned tried = 0, way = ls_likely_way(node); tried < 2; tried++, way = !way) {
        LLVMValueRef settled = ls_build_settled(walk->e, ls_condition_of(node), way == 0);
        if (!settled)
            continue;
        LLVMBasicBlockRef unknown = ls_fork_on(settled);
        follow(walk, &edges[way], COHERENT);
        LLVMPositionBuilderAtEnd(LS_B, unknown);
    }
}

static void
branch_apart(struct ls_walk *walk, const struct ls_edge *edges, LLVMValueRef condition,
             enum copy copy)
{
    struct ls_emitter *e = walk->e;
    if (copy == COHERENT && walk->may_copy)
        follow_if_settled(walk, edges);
    LLVMValueRef lanes[] = {ls_build_active(e, condition),
                            ls_build_active(e, LLVMBuildNot(LS_B, condition, ""))};
    struct frontier frontier = current_frontier(walk, copy);
    for (unsigned way = 0; copy == COHERENT && walk->may_copy && way < 2; way++) {
        LLVMBasicBlockRef mixed = ls_fork_on(LLVMBuildNot(LS_B, ls_build_any(lanes[!way]), ""));
        follow(walk, &edges[way], COHERENT);
        LLVMPositionBuilderAtEnd(LS_B, mixed);
        ls_list_add(&frontier.occupied, (void *)edges[way].to);
    }
    for (unsigned way = 0; way < 2; way++)
        send(walk, &frontier, &edges[way], lanes[way]);
    dispatch(walk, &frontier);
}

struct ls_edge
ls_read_edge(struct ls_emitter *e, const struct ls_node *to)
{
    unsigned count = 0;
    ls_each_phi (phi, to->block)
        count++;
    struct ls_edge edge = {to, LS_NEW(struct ls_lanes, count)};
    count = 0;
    ls_each_phi (phi, to->block)
        edge.inputs[count++] = ls_get(e, ls_incoming_from(phi, e->node));
    return edge;
}

/* Both edges are read before any phi is written, since one may feed another. */
static void
emit_branch(struct ls_walk *walk, enum copy copy)
{
    struct ls_emitter *e = walk->e;
    struct ls_edge first = ls_read_edge(e, e->node->next[0]);
    if (e->node->next_count == 1) {
        follow(walk, &first, copy);
        return;
    }
    struct ls_edge edges[] = {first, ls_read_edge(e, e->node->next[1])};
    struct ls_lanes condition = ls_get(e, ls_condition_of(e->node));
    if (ls_is_divergent(e->shapes, e->node)) {
        branch_apart(walk, edges, condition.parts[0], copy);
        return;
    }
    LLVMBasicBlockRef otherwise = ls_fork_on(condition.parts[0]);
    follow(walk, &edges[0], copy);
    LLVMPositionBuilderAtEnd(LS_B, otherwise);
    follow(walk, &edges[1], copy);
}

static void
depart(struct ls_walk *walk, enum copy copy)
{
    struct ls_emitter *e = walk->e;
    LLVMValueRef rest = LLVMBuildAnd(LS_B, e->entry_mask, LLVMBuildNot(LS_B, e->mask, ""), "");
    LLVMBuildStore(LS_B, rest, e->remaining);
    struct frontier frontier = current_frontier(walk, copy);
    if (frontier.nodes.count > 0) {
        LLVMBasicBlockRef none = ls_fork_on(ls_build_any(rest));
        dispatch(walk, &frontier);
        LLVMPositionBuilderAtEnd(LS_B, none);
    }
    ls_emit_chunk_end(e);
}

static void
emit_block(struct ls_walk *walk, const struct ls_node *node, enum copy copy)
{
    struct ls_emitter *e = walk->e;
    e->node = node;
    e->values = (struct ls_map){0};
    if (e->remaining)
        e->entry_mask = LLVMBuildLoad2(LS_B, ls_vector_of(e, ls_ir.i1), e->remaining, "");
    e->mask = copy == COHERENT ? e->entry_mask : load_waiting(walk, node);
    e->has_coherent_copy = copy == MASKED && walk->may_copy && ls_is_full(e->entry_mask);
    if (ls_is_header(node) && !ls_is_cut(&e->segments, node))
        ls_forget_values(e, node, node->loop);

    ls_each_in_block (instruction, node->block) {
        LLVMSetCurrentDebugLocation2(LS_B, ls_site_location(e->function, ls_site_of(instruction)));
        if (LLVMIsAPHINode(instruction))
            ls_define(e, instruction, ls_get(e, instruction));
        else if (LLVMIsAReturnInst(instruction) && e->remaining)
            depart(walk, copy);
        else if (LLVMIsAReturnInst(instruction))
            ls_emit_return(e, instruction);
        else if (LLVMIsAUnreachableInst(instruction))
            LLVMBuildUnreachable(LS_B);
        else if (LLVMIsABranchInst(instruction))
            emit_branch(walk, copy);
        else
            ls_define(e, instruction, ls_emit_instruction(e, instruction));
    }
}

static bool
is_small(LLVMValueRef function)
{
    unsigned size = 0;
    ls_each_instruction (instruction, function)
        if (++size > COPY_LIMIT)
            return false;
    return true;
}

struct ls_walk *
ls_begin_walk(struct ls_emitter *e)
{
    struct ls_walk *walk = LS_NEW(struct ls_walk, 1);
    *walk =
        (struct ls_walk){e, LS_NEW(struct place, e->flow->count), {0}, is_small(e->flow->function)};
    return walk;
}

void
ls_resume_walk(struct ls_walk *walk, const struct ls_node *to)
{
    walk->e->mask = walk->e->entry_mask;
    if (!to) {
        emit_branch(walk, COHERENT);
        return;
    }
    struct ls_edge edge = ls_read_edge(walk->e, to);
    follow(walk, &edge, COHERENT);
}

void
ls_finish_walk(struct ls_walk *walk)
{
    for (struct place *place; (place = ls_list_pop(&walk->work));)
        for (enum copy copy = COHERENT; copy <= MASKED; copy++) {
            if (!place->copies[copy] || place->emitted[copy])
                continue;
            place->emitted[copy] = true;
            LLVMPositionBuilderAtEnd(LS_B, place->copies[copy]);
            emit_block(walk, place->node, copy);
        }
}

void
ls_emit_segment(struct ls_emitter *e, const struct ls_node *start)
{
    struct ls_walk *walk = ls_begin_walk(e);
    jump_to_copy(walk, start, COHERENT);
    ls_finish_walk(walk);
}

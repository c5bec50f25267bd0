/* gang.c: the code of a gang (see simt/gangs.h), and the way from it to the code of single chunks.
 *
 * Each instruction is emitted for one member after another, or once for all. Where the gang
 * disbands, the members put away the values that they still need. The loop over single chunks then
 * takes those out, and joins the ordinary code at that branch. */
#include "jit/emit/emitter.h"

/* The end of a node, before its branch or on one of its edges. */
struct parting {
    const struct ls_node *node;
    const struct ls_node *to; /* NULL before the branch */
    struct ls_list values;
    struct ls_lanes *stores; /* for each value; the parts are arrays, by member */
};

struct ls_gang_code {
    struct ls_emitter *e;
    const struct ls_gang *gang;
    LLVMValueRef chunks[LS_LARGEST_GANG];
    struct ls_map values[LS_LARGEST_GANG];
    LLVMBasicBlockRef *blocks, finished, disbanded;
    struct ls_list work, partings;
    LLVMValueRef parting; /* a variable: its place in that list */
};

static void
speak_for(struct ls_gang_code *code, unsigned member)
{
    struct ls_emitter *e = code->e;
    code->values[e->member] = e->values;
    e->member = member;
    e->values = code->values[member];
    e->chunk = code->chunks[member];
}

/* A gang is never empty. */
#define each_member(code, m)                                                                       \
    for (unsigned m = 0; (!(m) || (m) < (code)->gang->size) && (speak_for(code, m), true); (m)++)

static void
add_needed(const struct ls_gang_code *code, struct parting *parting, LLVMValueRef value)
{
    if (ls_is_local(code->e, value) && !ls_list_has(&parting->values, value))
        ls_list_add(&parting->values, value);
}

static void
list_needed(const struct ls_gang_code *code, struct parting *parting)
{
    const struct ls_node *node = parting->node;
    if (!parting->to)
        add_needed(code, parting, ls_condition_of(node));
    for (unsigned way = 0; way < node->next_count; way++) {
        const struct ls_node *next = node->next[way];
        if (parting->to && parting->to != next)
            continue;
        const struct ls_list *live = &code->gang->live[next->index];
        for (size_t i = 0; i < live->count; i++)
            add_needed(code, parting, live->items[i]);
        ls_each_phi (phi, next->block)
            add_needed(code, parting, ls_incoming_from(phi, node));
    }
}

static LLVMValueRef
place_in_store(const struct ls_emitter *e, struct ls_lanes store, unsigned part,
               LLVMValueRef member)
{
    return LLVMBuildInBoundsGEP2(LS_B, ls_part_type(e, store, part), store.parts[part], &member, 1,
                                 "");
}

static struct ls_lanes
put_away(struct ls_gang_code *code, LLVMValueRef value)
{
    struct ls_emitter *e = code->e;
    unsigned copies = ls_is_per_chunk(code->gang, value) ? code->gang->size : 1;
    struct ls_lanes store = ls_new_lanes(ls_shape_of(e->shapes, value), LLVMTypeOf(value));
    for (unsigned part = 0; part < store.count; part++)
        store.parts[part] = ls_build_variable(LLVMArrayType2(ls_part_type(e, store, part), copies));
    for (unsigned member = 0; member < copies; member++) {
        speak_for(code, member);
        struct ls_lanes lanes = ls_peek(e, value);
        for (unsigned part = 0; part < store.count; part++)
            LLVMBuildStore(LS_B, lanes.parts[part], place_in_store(e, store, part, ls_i32(member)));
    }
    return store;
}

static void
disband(struct ls_gang_code *code, const struct ls_node *to)
{
    struct parting *parting = LS_NEW(struct parting, 1);
    *parting = (struct parting){.node = code->e->node, .to = to};
    list_needed(code, parting);
    parting->stores = LS_NEW(struct ls_lanes, parting->values.count);
    for (size_t i = 0; i < parting->values.count; i++)
        parting->stores[i] = put_away(code, parting->values.items[i]);
    LLVMBuildStore(LS_B, ls_i32((int64_t)code->partings.count), code->parting);
    ls_list_add(&code->partings, parting);
    if (!code->disbanded)
        code->disbanded = ls_new_block("disbanded");
    LLVMBuildBr(LS_B, code->disbanded);
}

static void
jump_to_node(struct ls_gang_code *code, const struct ls_node *node)
{
    if (!code->blocks[node->index]) {
        code->blocks[node->index] = ls_new_block(ls_format("gang%u", node->index));
        ls_list_add(&code->work, (void *)node);
    }
    LLVMBuildBr(LS_B, code->blocks[node->index]);
}

static bool
leaves_gang(const struct ls_gang_code *code, const struct ls_node *to)
{
    return !ls_is_cut(&code->e->segments, to) && !code->gang->includes[to->index];
}

/* `edges` has one for each member. */
static void
follow(struct ls_gang_code *code, const struct ls_edge *edges)
{
    struct ls_emitter *e = code->e;
    const struct ls_node *to = edges->to;
    if (leaves_gang(code, to)) {
        disband(code, to);
        return;
    }
    each_member (code, member)
        ls_assign_phis(e, &edges[member], NULL);
    if (!ls_is_cut(&e->segments, to)) {
        jump_to_node(code, to);
        return;
    }
    LLVMBuildStore(LS_B, ls_i32(to->index), e->next_segment);
    LLVMBuildBr(LS_B, code->finished);
}

static LLVMValueRef
build_unanimous(const struct ls_gang_code *code, const struct ls_lanes *conditions, bool outcome)
{
    LLVMValueRef all = conditions[0].parts[0];
    for (unsigned member = 1; member < code->gang->size; member++)
        all =
            LLVMBuildBinOp(LS_B, outcome ? LLVMAnd : LLVMOr, all, conditions[member].parts[0], "");
    all = outcome ? all : LLVMBuildNot(LS_B, all, "");
    return ls_is_vector(LLVMTypeOf(all)) ? ls_build_all(all) : all;
}

static LLVMValueRef
build_settled(struct ls_gang_code *code, bool outcome)
{
    LLVMValueRef all = ls_integer(ls_ir.i1, 1);
    each_member (code, member) {
        LLVMValueRef own = ls_build_settled(code->e, ls_condition_of(code->e->node), outcome);
        if (!own)
            return NULL;
        all = LLVMBuildAnd(LS_B, all, own, "");
    }
    return all;
}

static void
emit_branch(struct ls_gang_code *code)
{
    struct ls_emitter *e = code->e;
    LLVMValueRef condition = ls_condition_of(e->node);
    struct ls_edge edges[2][LS_LARGEST_GANG] = {0};
    struct ls_lanes conditions[LS_LARGEST_GANG] = {0};
    each_member (code, member) {
        edges[0][member] = ls_read_edge(e, e->node->next[0]);
        if (!condition)
            continue;
        edges[1][member] = ls_read_edge(e, e->node->next[1]);
        conditions[member] = ls_get(e, condition);
    }
    if (!condition) {
        follow(code, edges[0]);
        return;
    }

    unsigned likely = ls_likely_way(e->node);
    LLVMValueRef settled =
        ls_is_divergent(e->shapes, e->node) ? build_settled(code, likely == 0) : NULL;
    if (settled && !leaves_gang(code, edges[likely]->to)) {
        LLVMBasicBlockRef unknown = ls_fork_on(settled);
        follow(code, edges[likely]);
        LLVMPositionBuilderAtEnd(LS_B, unknown);
    }
    LLVMBasicBlockRef otherwise = ls_fork_on(build_unanimous(code, conditions, likely == 0));
    follow(code, edges[likely]);
    LLVMPositionBuilderAtEnd(LS_B, otherwise);
    if (ls_is_divergent(e->shapes, e->node) || ls_is_per_chunk(code->gang, condition)) {
        LLVMBasicBlockRef unanimous =
            ls_fork_on(LLVMBuildNot(LS_B, build_unanimous(code, conditions, likely != 0), ""));
        disband(code, NULL);
        LLVMPositionBuilderAtEnd(LS_B, unanimous);
    }
    follow(code, edges[!likely]);
}

static void
emit_for_all(struct ls_gang_code *code, LLVMValueRef instruction)
{
    struct ls_emitter *e = code->e;
    struct ls_lanes lanes = {0};
    each_member (code, member) {
        if (LLVMIsAPHINode(instruction))
            lanes = ls_get(e, instruction);
        else if (member == 0 || ls_is_per_chunk(code->gang, instruction))
            lanes = ls_emit_instruction(e, instruction);
        ls_define(e, instruction, lanes);
    }
}

static void
emit_block(struct ls_gang_code *code, const struct ls_node *node)
{
    struct ls_emitter *e = code->e;
    LLVMPositionBuilderAtEnd(LS_B, code->blocks[node->index]);
    e->node = node;
    each_member (code, member) {
        e->values = (struct ls_map){0};
        if (ls_is_header(node) && !ls_is_cut(&e->segments, node))
            ls_forget_values(e, node, node->loop);
    }
    ls_each_in_block (instruction, node->block) {
        LLVMSetCurrentDebugLocation2(LS_B, ls_site_location(e->function, ls_site_of(instruction)));
        if (LLVMIsAReturnInst(instruction))
            LLVMBuildBr(LS_B, code->finished);
        else if (LLVMIsABranchInst(instruction))
            emit_branch(code);
        else
            emit_for_all(code, instruction);
    }
}

struct ls_gang_code *
ls_emit_gang(struct ls_emitter *e, const struct ls_gang *gang, const struct ls_node *start,
             LLVMBasicBlockRef finished)
{
    struct ls_gang_code *code = LS_NEW(struct ls_gang_code, 1);
    *code = (struct ls_gang_code){.e = e,
                                  .gang = gang,
                                  .blocks = LS_NEW(LLVMBasicBlockRef, e->flow->count),
                                  .finished = finished,
                                  .parting = ls_build_variable(ls_ir.i32)};
    for (unsigned member = 0; member < gang->size; member++)
        code->chunks[member] = LLVMBuildNUWAdd(LS_B, e->chunk, ls_i32(member), "");
    e->gang = gang;
    e->mask = e->entry_mask = LLVMConstAllOnes(ls_vector_of(e, ls_ir.i1));
    e->has_coherent_copy = false;
    each_member (code, member)
        ls_forget_values(e, start, NULL);

    jump_to_node(code, start);
    for (const struct ls_node *node; (node = ls_list_pop(&code->work));)
        emit_block(code, node);
    speak_for(code, 0);
    e->gang = NULL;
    if (!code->disbanded)
        return NULL;
    LLVMPositionBuilderAtEnd(LS_B, code->disbanded);
    return code;
}

static void
take_out(const struct ls_gang_code *code, const struct parting *parting, LLVMValueRef member)
{
    struct ls_emitter *e = code->e;
    e->node = parting->node;
    e->values = (struct ls_map){0};
    for (size_t i = 0; i < parting->values.count; i++) {
        LLVMValueRef value = parting->values.items[i];
        LLVMValueRef index = ls_is_per_chunk(code->gang, value) ? member : ls_i32(0);
        struct ls_lanes store = parting->stores[i], lanes = ls_new_lanes(store.shape, store.type);
        for (unsigned part = 0; part < lanes.count; part++)
            lanes.parts[part] = LLVMBuildLoad2(LS_B, ls_part_type(e, lanes, part),
                                               place_in_store(e, store, part, index), "");
        ls_restore(e, value, lanes);
    }
}

void
ls_emit_rest_of_segment(const struct ls_gang_code *code)
{
    struct ls_emitter *e = code->e;
    LLVMValueRef member = LLVMBuildSub(LS_B, e->chunk, code->chunks[0], "");
    LLVMValueRef which = LLVMBuildLoad2(LS_B, ls_ir.i32, code->parting, "");
    struct ls_walk *walk = ls_begin_walk(e);
    for (size_t i = 0; i < code->partings.count; i++) {
        const struct parting *parting = code->partings.items[i];
        LLVMBasicBlockRef other =
            i + 1 < code->partings.count
                ? ls_fork_on(LLVMBuildICmp(LS_B, LLVMIntEQ, which, ls_i32((int64_t)i), ""))
                : NULL;
        take_out(code, parting, member);
        ls_resume_walk(walk, parting->to);
        if (other)
            LLVMPositionBuilderAtEnd(LS_B, other);
    }
    ls_finish_walk(walk);
}

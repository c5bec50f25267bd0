/* chunks.c: runs the kernel's segments over the chunks of a block (see simt/segments.h). */
#include "jit/emit/emitter.h"

struct counted_loop {
    LLVMValueRef counter, end;
    LLVMBasicBlockRef head;
};

/* It runs at least once. */
static struct counted_loop
begin_loop(LLVMValueRef first, LLVMValueRef count)
{
    struct counted_loop loop = {.end = LLVMBuildAdd(LS_B, first, count, ""),
                                .head = ls_new_block("chunk")};
    LLVMBasicBlockRef before = LLVMGetInsertBlock(LS_B);
    LLVMBuildBr(LS_B, loop.head);
    LLVMPositionBuilderAtEnd(LS_B, loop.head);
    loop.counter = ls_build_phi(first, before);
    if (count == ls_i32(1))
        loop.end = NULL;
    return loop;
}

static void
end_loop(struct counted_loop loop, uint32_t step)
{
    if (!loop.end)
        return;
    LLVMValueRef next = LLVMBuildNUWAdd(LS_B, loop.counter, ls_i32(step), "");
    LLVMBasicBlockRef after = ls_new_block("");
    ls_add_incoming(loop.counter, next, LLVMGetInsertBlock(LS_B));
    LLVMBuildCondBr(LS_B, LLVMBuildICmp(LS_B, LLVMIntULT, next, loop.end, ""), loop.head, after);
    LLVMPositionBuilderAtEnd(LS_B, after);
}

static LLVMValueRef
build_entry_mask(const struct ls_emitter *e)
{
    LLVMValueRef live = ls_build_live_lanes(e->kernel, e->frame, e->chunk);
    if (!live)
        return LLVMConstAllOnes(ls_vector_of(e, ls_ir.i1));
    return LLVMBuildICmp(LS_B, LLVMIntSLT, ls_lane_numbers(e), ls_splat(e, live), "");
}

void
ls_emit_chunk_end(struct ls_emitter *e)
{
    if (e->chunk_end)
        LLVMBuildBr(LS_B, e->chunk_end);
    else
        LLVMBuildRetVoid(LS_B);
}

static void
begin_chunk(struct ls_emitter *e, LLVMValueRef mask)
{
    e->entry_mask = mask;
    if (e->flow->has_departures) {
        e->remaining = ls_build_variable(LLVMTypeOf(mask));
        LLVMBuildStore(LS_B, mask, e->remaining);
    }
}

void
ls_emit_one_chunk(struct ls_emitter *e)
{
    begin_chunk(e, build_entry_mask(e));
    ls_emit_segment(e, e->flow->nodes[0]);
}

struct segment {
    const struct ls_node *start;
    bool differs; /* between chunks, so that one cannot stand for all */
    bool may_fault, returns;
    struct ls_list exits;
};

static void
survey_node(const struct ls_emitter *e, const struct ls_node *node, struct segment *segment)
{
    ls_each_in_block (instruction, node->block) {
        if (!LLVMIsAPHINode(instruction) || !ls_is_cut(&e->segments, node))
            segment->differs |= !ls_is_block_uniform(e, instruction);
        segment->may_fault |= ls_address_operand(instruction) >= 0 ||
                              (LLVMIsACallInst(instruction) && !LLVMIsAIntrinsicInst(instruction) &&
                               ls_primitive_of(instruction) != LS_BARRIER);
        segment->returns |= LLVMIsAReturnInst(instruction) != NULL;
    }
    for (unsigned way = 0; way < node->next_count; way++) {
        struct ls_node *next = node->next[way];
        if (!ls_is_cut(&e->segments, next))
            continue;
        if (!ls_list_has(&segment->exits, next))
            ls_list_add(&segment->exits, next);
        ls_each_phi (phi, next->block)
            segment->differs |= !ls_is_block_uniform(e, phi);
    }
}

/* For the report of a fault. */
static void
note_chunk(const struct ls_emitter *e)
{
    LLVMSetVolatile(ls_build_store(e->chunk, ls_build_frame_field(e->frame, LS_IN_FRAME(chunk)), 4),
                    true);
}

/* `survivors` holds each chunk's remaining lanes as 0 or -1, if there are departures. */
static void
emit_chunk(struct ls_emitter *e, const struct segment *segment, LLVMValueRef survivors)
{
    LLVMTypeRef stored = ls_vector_of(e, ls_ir.i32);
    LLVMValueRef place =
        survivors ? LLVMBuildGEP2(LS_B, stored, survivors, (LLVMValueRef[]){e->chunk}, 1, "")
                  : NULL;
    bool resumes = place && segment->start->index > 0 && segment->differs;
    if (segment->may_fault)
        note_chunk(e);
    begin_chunk(e, resumes
                       ? LLVMBuildICmp(LS_B, LLVMIntSLT, LLVMBuildLoad2(LS_B, stored, place, ""),
                                       LLVMConstNull(stored), "")
                       : build_entry_mask(e));
    ls_forget_values(e, segment->start, NULL);
    e->chunk_end = ls_new_block("chunk_end");
    if (resumes) {
        LLVMBasicBlockRef alive = ls_new_block("");
        LLVMBuildCondBr(LS_B, ls_build_any(e->entry_mask), alive, e->chunk_end);
        LLVMPositionBuilderAtEnd(LS_B, alive);
    }
    ls_emit_segment(e, segment->start);

    LLVMPositionBuilderAtEnd(LS_B, e->chunk_end);
    if (place && segment->differs && (segment->returns || !resumes)) {
        LLVMValueRef remaining = LLVMBuildLoad2(LS_B, ls_vector_of(e, ls_ir.i1), e->remaining, "");
        LLVMBuildStore(LS_B, LLVMBuildSExt(LS_B, remaining, stored, ""), place);
    }
}

static void
emit_gangs(struct ls_emitter *e, const struct segment *segment, const struct ls_gang *gang)
{
    struct counted_loop gangs = begin_loop(ls_i32(0), ls_i32(ls_max_chunks(e->kernel)));
    LLVMBasicBlockRef finished = ls_new_block("gang_end");
    e->chunk = gangs.counter;
    note_chunk(e);
    const struct ls_gang_code *code = ls_emit_gang(e, gang, segment->start, finished);
    if (code) {
        struct counted_loop chunks = begin_loop(gangs.counter, ls_i32(gang->size));
        e->chunk = chunks.counter;
        e->chunk_end = ls_new_block("chunk_end");
        note_chunk(e);
        e->has_disbanded = true;
        ls_forget_values(e, segment->start, NULL);
        ls_emit_rest_of_segment(code);
        e->has_disbanded = false;
        LLVMPositionBuilderAtEnd(LS_B, e->chunk_end);
        end_loop(chunks, 1);
        LLVMBuildBr(LS_B, finished);
    }
    LLVMPositionBuilderAtEnd(LS_B, finished);
    end_loop(gangs, gang->size);
    if (gang->size > e->kernel->facts.largest_gang)
        e->kernel->facts.largest_gang = gang->size;
}

/* Rows outermost, then the blocks, then the chunks of one block's row. */
static void
emit_sweep(struct ls_emitter *e, const struct segment *segment)
{
    uint32_t per_row = ls_chunks_per_row(e->kernel);
    LLVMValueRef first = ls_build_frame_load(e->frame, LS_IN_FRAME(block_id), ls_ir.i32);
    LLVMValueRef count = ls_build_frame_load(e->frame, LS_IN_FRAME(sweep), ls_ir.i32);
    struct counted_loop rows = begin_loop(ls_i32(0), ls_i32(ls_max_chunks(e->kernel)));
    struct counted_loop blocks = begin_loop(first, count);
    LLVMValueRef block_id = ls_build_frame_field(e->frame, LS_IN_FRAME(block_id));
    LLVMSetVolatile(ls_build_store(blocks.counter, block_id, 4), true);
    struct counted_loop chunks = begin_loop(rows.counter, ls_i32(per_row));
    e->chunk = chunks.counter;
    emit_chunk(e, segment, NULL);
    end_loop(chunks, 1);
    end_loop(blocks, 1);
    end_loop(rows, per_row);
}

/* `starts` has a block for each cut, and last one for the end of the kernel. */
static void
emit_segment_loop(struct ls_emitter *e, const struct ls_node *start, LLVMBasicBlockRef *starts,
                  LLVMValueRef survivors)
{
    struct segment segment = {.start = start, .differs = survivors && start->index == 0};
    for (unsigned i = start->index; i < e->flow->count; i++)
        if (e->segments.start[i] == start)
            survey_node(e, e->flow->nodes[i], &segment);

    LLVMPositionBuilderAtEnd(LS_B, starts[start->index]);
    ls_begin_segment_homes(e, start);
    LLVMBuildStore(LS_B, ls_i32(e->flow->count), e->next_segment);
    const struct ls_gang *gang =
        segment.differs ? ls_plan_gang(e->kernel, e->shapes, &e->segments, start) : NULL;
    if (gang) {
        emit_gangs(e, &segment, gang);
    } else if (e->kernel->facts.sweeps) {
        emit_sweep(e, &segment);
    } else {
        struct counted_loop chunks = begin_loop(
            ls_i32(0), segment.differs ? ls_build_chunk_count(e->kernel, e->frame) : ls_i32(1));
        e->chunk = chunks.counter;
        emit_chunk(e, &segment, survivors);
        end_loop(chunks, 1);
    }

    const struct ls_node *last = segment.returns ? NULL : ls_list_pop(&segment.exits);
    LLVMValueRef choice =
        LLVMBuildSwitch(LS_B, LLVMBuildLoad2(LS_B, ls_ir.i32, e->next_segment, ""),
                        starts[last ? last->index : e->flow->count], (unsigned)segment.exits.count);
    for (const struct ls_node *exit; (exit = ls_list_pop(&segment.exits));)
        LLVMAddCase(choice, ls_i32(exit->index), starts[exit->index]);
}

void
ls_emit_chunk_loops(struct ls_emitter *e)
{
    unsigned count = e->flow->count;
    LLVMBasicBlockRef *starts = LS_NEW(LLVMBasicBlockRef, count + 1);
    for (unsigned i = 0; i <= count; i++)
        if (i == count || ls_is_cut(&e->segments, e->flow->nodes[i]))
            starts[i] = ls_new_block("segment");
    LLVMTypeRef all_masks = LLVMArrayType2(ls_vector_of(e, ls_ir.i32), ls_max_chunks(e->kernel));
    LLVMValueRef survivors = e->flow->has_departures ? ls_build_variable(all_masks) : NULL;
    e->next_segment = ls_build_variable(ls_ir.i32);
    LLVMBuildBr(LS_B, starts[0]);
    for (unsigned i = 0; i < count; i++)
        if (starts[i])
            emit_segment_loop(e, e->flow->nodes[i], starts, survivors);
    LLVMPositionBuilderAtEnd(LS_B, starts[count]);
    LLVMBuildRetVoid(LS_B);
}

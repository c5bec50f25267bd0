/* function.c: the frame of each vector function.
 *
 * The kernel becomes an ls_entry (see abi.h). On a fiber it runs one chunk; otherwise it is a loop
 * over the block's chunks for each segment. A function that was not inlined takes the frame, the
 * shared memory, a mask and a vector for each scalar of its parameters. */
#include "jit/emit/emitter.h"

enum { FRAME_PARAMETER, SHARED_PARAMETER, MASK_PARAMETER, FIXED_PARAMETERS };

static void
add_vector_types(const struct ls_emitter *e, LLVMTypeRef type, struct ls_list *types)
{
    struct ls_list leaves = ls_leaves_of(type);
    for (size_t i = 0; i < leaves.count; i++)
        ls_list_add(types, ls_vector_of(e, leaves.items[i]));
}

static LLVMValueRef
declare_callee(const struct ls_emitter *e, LLVMValueRef source)
{
    struct ls_list parameters = {0}, results = {0};
    ls_list_add(&parameters, ls_ir.pointer);
    ls_list_add(&parameters, ls_ir.pointer);
    add_vector_types(e, ls_ir.i1, &parameters);
    for (unsigned i = 0; i < LLVMCountParams(source); i++)
        add_vector_types(e, LLVMTypeOf(LLVMGetParam(source, i)), &parameters);
    add_vector_types(e, LLVMGetReturnType(LLVMGlobalGetValueType(source)), &results);

    LLVMTypeRef result = LLVMStructTypeInContext(ls_ir.context, (LLVMTypeRef *)results.items,
                                                 (unsigned)results.count, false);
    return ls_add_host_function(ls_format("vector.%s", ls_name(source)), result,
                                (LLVMTypeRef *)parameters.items, parameters.count);
}

struct ls_lanes
ls_emit_call(struct ls_emitter *e, LLVMValueRef call, const struct ls_lanes *operands)
{
    struct ls_list arguments = {0};
    ls_list_add(&arguments, e->frame);
    ls_list_add(&arguments, e->shared);
    ls_list_add(&arguments, e->mask);
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
        struct ls_lanes argument = ls_spread(e, operands[i]);
        for (unsigned part = 0; part < argument.count; part++)
            ls_list_add(&arguments, argument.parts[part]);
    }
    LLVMValueRef returned =
        ls_build_call(ls_map_get(e->functions, ls_callee(call)), (LLVMValueRef *)arguments.items,
                      (unsigned)arguments.count);
    struct ls_lanes result = ls_new_lanes((struct ls_shape){.kind = LS_VARYING}, LLVMTypeOf(call));
    for (unsigned i = 0; i < result.count; i++)
        result.parts[i] = LLVMBuildExtractValue(LS_B, returned, i, "");
    return result;
}

void
ls_emit_return(struct ls_emitter *e, LLVMValueRef instruction)
{
    LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(e->function));
    if (e->chunk_end) {
        LLVMBuildStore(LS_B, ls_i32(e->flow->count), e->next_segment);
        LLVMBuildBr(LS_B, e->chunk_end);
    } else if (type == ls_ir.none) {
        LLVMBuildRetVoid(LS_B);
    } else if (LLVMGetNumOperands(instruction) == 0) {
        LLVMBuildRet(LS_B, LLVMConstNull(type));
    } else {
        struct ls_lanes result = ls_spread(e, ls_get(e, LLVMGetOperand(instruction, 0)));
        LLVMBuildAggregateRet(LS_B, result.parts, result.count);
    }
}

static void
analyze(struct ls_emitter *e, LLVMValueRef source)
{
    e->flow = ls_flow_of(source);
    e->shapes = ls_analyze_shapes(e->flow, e->width, LS_IN_CHUNK);
    e->segments = ls_one_segment(e->flow);
}

static void
begin_body(struct ls_emitter *e)
{
    LLVMPositionBuilderAtEnd(LS_B,
                             LLVMAppendBasicBlockInContext(ls_ir.context, e->function, "entry"));
    LLVMSetCurrentDebugLocation2(LS_B, ls_site_location(e->function, 0));
    e->frame = LLVMGetParam(e->function, FRAME_PARAMETER);
    e->chunk = ls_build_frame_load(e->frame, LS_IN_FRAME(chunk), ls_ir.i32);
    ls_plan_homes(e);
}

static void
emit_callee(struct ls_emitter *e, LLVMValueRef source)
{
    analyze(e, source);
    e->function = ls_map_get(e->functions, source);
    begin_body(e);
    e->shared = LLVMGetParam(e->function, SHARED_PARAMETER);
    e->entry_mask = LLVMGetParam(e->function, MASK_PARAMETER);
    unsigned next = FIXED_PARAMETERS;
    for (unsigned i = 0; i < LLVMCountParams(source); i++) {
        LLVMValueRef parameter = LLVMGetParam(source, i);
        struct ls_lanes lanes =
            ls_new_lanes(ls_shape_of(e->shapes, parameter), LLVMTypeOf(parameter));
        for (unsigned part = 0; part < lanes.count; part++)
            lanes.parts[part] = LLVMGetParam(e->function, next++);
        ls_define(e, parameter, lanes);
    }
    ls_emit_segment(e, e->flow->nodes[0]);
}

static LLVMValueRef
build_entry_mask(const struct ls_emitter *e)
{
    LLVMValueRef live = ls_build_live_lanes(e->kernel, e->frame, e->chunk);
    if (!live)
        return LLVMConstAllOnes(ls_vector_of(e, ls_ir.i1));
    return LLVMBuildICmp(LS_B, LLVMIntSLT, ls_lane_numbers(e), ls_splat(e, live), "");
}

struct survey {
    bool differs; /* between chunks, so that one cannot stand for all */
    bool may_fault;
    struct ls_list exits;
};

static void
survey_node(const struct ls_emitter *e, const struct ls_node *node, struct survey *survey)
{
    ls_each_in_block (instruction, node->block) {
        if (!LLVMIsAPHINode(instruction) || !ls_is_cut(&e->segments, node))
            survey->differs |= !ls_is_block_uniform(e, instruction);
        survey->may_fault |= ls_address_operand(instruction) >= 0 ||
                             (LLVMIsACallInst(instruction) && !LLVMIsAIntrinsicInst(instruction) &&
                              ls_primitive_of(instruction) != LS_BARRIER);
    }
    for (unsigned way = 0; way < node->next_count; way++) {
        struct ls_node *next = node->next[way];
        if (!ls_is_cut(&e->segments, next))
            continue;
        if (!ls_list_has(&survey->exits, next))
            ls_list_add(&survey->exits, next);
        ls_each_phi (phi, next->block)
            survey->differs |= !ls_is_block_uniform(e, phi);
    }
}

/* `starts` has a block for each cut, and last one for the end of the kernel. */
static void
emit_chunk_loop(struct ls_emitter *e, const struct ls_node *start, LLVMBasicBlockRef *starts)
{
    struct survey survey = {0};
    for (unsigned i = start->index; i < e->flow->count; i++)
        if (e->segments.start[i] == start)
            survey_node(e, e->flow->nodes[i], &survey);

    LLVMPositionBuilderAtEnd(LS_B, starts[start->index]);
    ls_begin_segment_homes(e, start);
    LLVMValueRef count = survey.differs ? ls_build_chunk_count(e->kernel, e->frame) : ls_i32(1);
    LLVMBasicBlockRef head = ls_new_block("chunk"), after = ls_new_block("chunks_done");
    e->chunk_end = ls_new_block("chunk_end");
    LLVMBuildBr(LS_B, head);

    LLVMPositionBuilderAtEnd(LS_B, head);
    LLVMValueRef counter = ls_build_phi(ls_i32(0), starts[start->index]);
    e->chunk = ls_max_chunks(e->kernel) > 1 ? counter : ls_i32(0);
    if (survey.may_fault)
        LLVMSetVolatile(
            ls_build_store(counter, ls_build_frame_field(e->frame, LS_IN_FRAME(chunk)), 4), true);
    e->entry_mask = build_entry_mask(e);
    ls_forget_values(e, start, NULL);
    ls_emit_segment(e, start);

    LLVMPositionBuilderAtEnd(LS_B, e->chunk_end);
    LLVMValueRef next = LLVMBuildNUWAdd(LS_B, counter, ls_i32(1), "");
    ls_add_incoming(counter, next, e->chunk_end);
    LLVMBuildCondBr(LS_B, LLVMBuildICmp(LS_B, LLVMIntULT, next, count, ""), head, after);

    /* The kernel's end lies in the last node's segment, and is not among the exits. */
    LLVMPositionBuilderAtEnd(LS_B, after);
    bool ends = e->segments.start[e->flow->count - 1] == start || survey.exits.count == 0;
    unsigned otherwise =
        ends ? e->flow->count : ((struct ls_node *)ls_list_pop(&survey.exits))->index;
    LLVMValueRef choice =
        LLVMBuildSwitch(LS_B, LLVMBuildLoad2(LS_B, ls_ir.i32, e->next_segment, ""),
                        starts[otherwise], (unsigned)survey.exits.count);
    for (const struct ls_node *exit; (exit = ls_list_pop(&survey.exits));)
        LLVMAddCase(choice, ls_i32(exit->index), starts[exit->index]);
}

static void
emit_loops(struct ls_emitter *e)
{
    unsigned count = e->flow->count;
    LLVMBasicBlockRef *starts = LS_NEW(LLVMBasicBlockRef, count + 1);
    for (unsigned i = 0; i <= count; i++)
        if (i == count || ls_is_cut(&e->segments, e->flow->nodes[i]))
            starts[i] = ls_new_block("segment");
    e->next_segment = ls_build_variable(ls_ir.i32);
    LLVMBuildBr(LS_B, starts[0]);
    for (unsigned i = 0; i < count; i++)
        if (starts[i])
            emit_chunk_loop(e, e->flow->nodes[i], starts);
    LLVMPositionBuilderAtEnd(LS_B, starts[count]);
    LLVMBuildRetVoid(LS_B);
}

static void
promise_no_alias(LLVMValueRef function, unsigned parameter, uint64_t readable)
{
    ls_add_attribute(function, parameter + 1, "align", 8);
    ls_add_attribute(function, parameter + 1, "noalias", 0);
    if (readable)
        ls_add_attribute(function, parameter + 1, "dereferenceable", readable);
}

static void
emit_kernel(struct ls_emitter *e)
{
    struct ls_code_facts *facts = &e->kernel->facts;
    LLVMValueRef source = e->kernel->function;
    bool cuts = facts->schedule == LS_SCHEDULE_LOOPS && ls_isolate_barriers(source);
    analyze(e, source);
    if (cuts && !ls_cut_segments(e->flow, e->width, &e->segments))
        facts->schedule = LS_SCHEDULE_FIBERS;

    e->function =
        ls_add_host_function(LS_ENTRY_SYMBOL, ls_ir.none,
                             (LLVMTypeRef[]){ls_ir.pointer, ls_ir.pointer, ls_ir.pointer}, 3);
    begin_body(e);
    e->arguments = LLVMGetParam(e->function, 1);
    e->shared = LLVMGetParam(e->function, 2);
    promise_no_alias(e->function, 0, sizeof(struct ls_frame));
    uint32_t argument_bytes, alignment;
    ls_lay_out_arguments(source, &argument_bytes, &alignment);
    promise_no_alias(e->function, 1, argument_bytes);
    if (facts->schedule == LS_SCHEDULE_LOOPS) {
        promise_no_alias(e->function, 2, 0); /* on fibers, other warps write to it */
        emit_loops(e);
    } else {
        e->entry_mask = build_entry_mask(e);
        ls_emit_segment(e, e->flow->nodes[0]);
    }
}

void
ls_emit_vector_code(struct ls_kernel *kernel)
{
    struct ls_map functions = {0};
    const struct ls_emitter fresh = {
        .kernel = kernel, .width = kernel->facts.width, .functions = &functions};
    struct ls_list callees = {0};
    ls_each_function (function)
        if (!LLVMIsDeclaration(function) && function != kernel->function)
            ls_list_add(&callees, function);
    ls_retarget(kernel->options);
    for (size_t i = 0; i < callees.count; i++)
        ls_map_put(&functions, callees.items[i], declare_callee(&fresh, callees.items[i]));

    struct ls_emitter entry = fresh;
    emit_kernel(&entry);
    for (LLVMValueRef callee; (callee = ls_list_pop(&callees));) {
        struct ls_emitter e = fresh;
        emit_callee(&e, callee);
    }
    ls_finish_module(kernel, entry.function);
}

void
ls_optimize_vector_code(struct ls_kernel *kernel)
{
    ls_run_passes("function(early-cse,simplifycfg,instcombine<no-verify-fixpoint>,"
                  "loop-mssa(licm),loop(loop-deletion),early-cse<memssa>,simplifycfg,adce)",
                  ls_host_machine(kernel->options));
}

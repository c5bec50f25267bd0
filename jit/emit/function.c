/* function.c: the frame of each vector function.
 *
 * The kernel becomes an ls_entry (see abi.h), whose body is in chunks.c. A function that was not
 * inlined takes the frame, the shared memory, a mask and a vector for each scalar of its
 * parameters. */
#include "jit/emit/emitter.h"

enum { FRAME_PARAMETER, SHARED_PARAMETER, MASK_PARAMETER, FIXED_PARAMETERS };

/* Booleans cross a call as bytes. With AVX-512, LLVM fails to pass some vectors of them. */
static LLVMValueRef
to_passed(const struct ls_emitter *e, LLVMValueRef vector)
{
    if (LLVMTypeOf(vector) != ls_vector_of(e, ls_ir.i1))
        return vector;
    return LLVMBuildSExt(LS_B, vector, ls_vector_of(e, ls_ir.i8), "");
}

static LLVMValueRef
from_passed(LLVMValueRef vector, LLVMTypeRef scalar)
{
    if (scalar != ls_ir.i1)
        return vector;
    return LLVMBuildICmp(LS_B, LLVMIntSLT, vector, LLVMConstNull(LLVMTypeOf(vector)), "");
}

static void
add_vector_types(const struct ls_emitter *e, LLVMTypeRef type, struct ls_list *types)
{
    struct ls_list leaves = ls_leaves_of(type);
    for (size_t i = 0; i < leaves.count; i++)
        ls_list_add(types,
                    ls_vector_of(e, leaves.items[i] == ls_ir.i1 ? ls_ir.i8 : leaves.items[i]));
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
    if (ls_starts_with(ls_name(ls_callee(call)), LS_SERIAL_PREFIX))
        return ls_emit_per_lane(e, call, operands, ls_copy_instruction, NULL);
    struct ls_list arguments = {0};
    ls_list_add(&arguments, e->frame);
    ls_list_add(&arguments, e->shared);
    ls_list_add(&arguments, to_passed(e, e->mask));
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
        struct ls_lanes argument = ls_spread(e, operands[i]);
        for (unsigned part = 0; part < argument.count; part++)
            ls_list_add(&arguments, to_passed(e, argument.parts[part]));
    }
    LLVMValueRef returned =
        ls_build_call(ls_map_get(e->functions, ls_callee(call)), (LLVMValueRef *)arguments.items,
                      (unsigned)arguments.count);
    struct ls_lanes result = ls_new_lanes((struct ls_shape){.kind = LS_VARYING}, LLVMTypeOf(call));
    struct ls_list leaves = ls_leaves_of(LLVMTypeOf(call));
    for (unsigned i = 0; i < result.count; i++)
        result.parts[i] =
            from_passed(LLVMBuildExtractValue(LS_B, returned, i, ""), leaves.items[i]);
    return result;
}

void
ls_emit_return(struct ls_emitter *e, LLVMValueRef instruction)
{
    LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(e->function));
    if (type == ls_ir.none) {
        ls_emit_chunk_end(e);
    } else if (LLVMGetNumOperands(instruction) == 0) {
        ls_build_return(NULL, 0);
    } else {
        struct ls_lanes result = ls_spread(e, ls_get(e, LLVMGetOperand(instruction, 0)));
        struct ls_list passed = {0};
        for (unsigned i = 0; i < result.count; i++)
            ls_list_add(&passed, to_passed(e, result.parts[i]));
        ls_build_return((LLVMValueRef *)passed.items, result.count);
    }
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
    e->flow = ls_flow_of(source);
    e->shapes = ls_analyze_shapes(e->flow, e->width);
    e->segments = ls_one_segment(e->flow);
    e->function = ls_map_get(e->functions, source);
    begin_body(e);
    e->shared = LLVMGetParam(e->function, SHARED_PARAMETER);
    e->entry_mask = from_passed(LLVMGetParam(e->function, MASK_PARAMETER), ls_ir.i1);
    unsigned next = FIXED_PARAMETERS;
    for (unsigned i = 0; i < LLVMCountParams(source); i++) {
        LLVMValueRef parameter = LLVMGetParam(source, i);
        struct ls_lanes lanes =
            ls_new_lanes(ls_shape_of(e->shapes, parameter), LLVMTypeOf(parameter));
        struct ls_list leaves = ls_leaves_of(LLVMTypeOf(parameter));
        for (unsigned part = 0; part < lanes.count; part++)
            lanes.parts[part] = from_passed(LLVMGetParam(e->function, next++), leaves.items[part]);
        ls_define(e, parameter, lanes);
    }
    ls_emit_segment(e, e->flow->nodes[0]);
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
    e->shapes = ls_plan_segments(e->kernel, &e->segments);
    e->flow = e->shapes->flow;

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
        ls_emit_chunk_loops(e);
    } else {
        ls_emit_one_chunk(e);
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
        if (!LLVMIsDeclaration(function) && function != kernel->function &&
            !ls_starts_with(ls_name(function), LS_SERIAL_PREFIX))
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
    LLVMTargetMachineRef machine = ls_host_machine(kernel->options);
    ls_run_passes("always-inline,function(early-cse,simplifycfg,instcombine<no-verify-fixpoint>,"
                  "loop-mssa(licm),loop(loop-deletion))",
                  machine);
    ls_run_passes(ls_is_huge() ? "function(early-cse,simplifycfg,adce)"
                               : "function(early-cse<memssa>,simplifycfg,adce)",
                  machine);
}

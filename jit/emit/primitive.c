/* primitive.c: the engine's own calls: cross-lane operations, waiting, and the host's services. */
#include "jit/emit/emitter.h"

static LLVMValueRef
build_ballot(const struct ls_emitter *e, struct ls_lanes predicate)
{
    LLVMValueRef lanes = ls_build_active(e, LLVMBuildFreeze(LS_B, ls_vector(e, predicate), ""));
    return ls_build_conversion(ls_build_mask_bits(lanes), ls_ir.i128);
}

static LLVMValueRef
build_permute(const struct ls_emitter *e, LLVMValueRef table, LLVMValueRef picks)
{
    const char *name = e->kernel->options->instruction_set == LS_ISA_AVX512
                           ? "llvm.x86.avx512.permvar.si.512"
                           : "llvm.x86.avx2.permd";
    return ls_build_intrinsic(name, NULL, 0, (LLVMValueRef[]){table, picks}, 2);
}

/* Each register of the result permutes every register of the source, and keeps the right one. With
 * constant picks, LLVM reduces that to a fixed shuffle. */
static LLVMValueRef
shuffle_in_registers(const struct ls_emitter *e, LLVMValueRef values, LLVMValueRef picks)
{
    unsigned native = ls_vector_bits(e->kernel->options->instruction_set) / 32,
             count = e->width / native;
    LLVMValueRef results[LS_MAX_LANES] = {0};
    for (unsigned out = 0; out < count; out++) {
        LLVMValueRef own = ls_build_slice(picks, picks, out * native, native);
        for (unsigned in = 0; in < count; in++) {
            LLVMValueRef taken =
                build_permute(e, ls_build_slice(values, values, in * native, native), own);
            LLVMValueRef reaches = LLVMBuildICmp(
                LS_B, LLVMIntSGE, own, ls_integer(LLVMTypeOf(own), (int64_t)in * native), "");
            results[out] =
                in == 0 ? taken : LLVMBuildSelect(LS_B, reaches, taken, results[out], "");
        }
    }
    return ls_build_concatenation(results, count);
}

static LLVMValueRef
shuffle_through_memory(const struct ls_emitter *e, LLVMValueRef values, LLVMValueRef picks)
{
    LLVMValueRef table = ls_build_variable(LLVMTypeOf(values));
    LLVMBuildStore(LS_B, values, table);
    LLVMValueRef addresses = LLVMBuildGEP2(LS_B, ls_ir.i32, table, &picks, 1, "");
    LLVMTypeRef types[] = {LLVMTypeOf(values), LLVMTypeOf(addresses)};
    LLVMValueRef arguments[] = {addresses, LLVMConstAllOnes(ls_vector_of(e, ls_ir.i1)),
                                LLVMGetPoison(types[0])};
    return ls_build_intrinsic("llvm.masked.gather", types, 2, arguments, 3);
}

static struct ls_lanes
emit_shuffle(const struct ls_emitter *e, const struct ls_lanes *operands)
{
    LLVMValueRef values = LLVMBuildFreeze(LS_B, ls_vector(e, operands[0]), "");
    values = LLVMBuildSelect(LS_B, e->mask, values, LLVMConstNull(LLVMTypeOf(values)), "");
    bool one_source = operands[1].shape.kind == LS_UNIFORM;
    LLVMValueRef picks =
        LLVMBuildFreeze(LS_B, one_source ? operands[1].parts[0] : ls_vector(e, operands[1]), "");
    picks = LLVMBuildAnd(LS_B, picks, ls_integer(LLVMTypeOf(picks), e->width - 1), "");
    if (one_source)
        return ls_single(LS_UNIFORM, ls_ir.i32, LLVMBuildExtractElement(LS_B, values, picks, ""));
    return ls_single(LS_VARYING, ls_ir.i32,
                     e->kernel->options->instruction_set == LS_ISA_BASELINE
                         ? shuffle_through_memory(e, values, picks)
                         : shuffle_in_registers(e, values, picks));
}

static LLVMValueRef
build_first_lane(const struct ls_emitter *e, struct ls_lanes value)
{
    if (value.shape.kind == LS_UNIFORM)
        return value.parts[0];
    return ls_build_first_active(e, ls_vector(e, value));
}

static LLVMValueRef
call_service(struct ls_emitter *e, LLVMValueRef call, LLVMValueRef *operands, LLVMValueRef lane,
             void *context)
{
    (void)context;
    return ls_build_service_call(e->frame, operands[0], lane, ls_site_of(call), operands + 1);
}

static bool
counts(LLVMValueRef instruction)
{
    if (!LLVMIsAAtomicRMWInst(instruction))
        return LLVMIsAStoreInst(instruction) &&
               (LLVMGetVolatile(instruction) || LLVMIsAtomic(instruction));
    LLVMAtomicRMWBinOp operation = LLVMGetAtomicRMWBinOp(instruction);
    return operation != LLVMAtomicRMWBinOpXchg && operation != LLVMAtomicRMWBinOpOr &&
           operation != LLVMAtomicRMWBinOpAnd && !LLVMIsNull(LLVMGetOperand(instruction, 1));
}

static bool
is_in_counting_loop(const struct ls_emitter *e)
{
    for (unsigned i = 0; e->node->loop && i < e->flow->count; i++)
        ls_each_in_block (instruction, e->flow->nodes[i]->block)
            if (counts(instruction) && ls_loop_contains(e->node->loop, e->flow->nodes[i]))
                return true;
    return false;
}

/* It leaves word of who waits where, in case the wait never ends. */
static void
build_wait(const struct ls_emitter *e, LLVMValueRef call, enum ls_wait kind)
{
    ls_build_store(ls_i32(ls_site_of(call)), ls_build_frame_field(e->frame, LS_IN_FRAME(wait_site)),
                   4);
    ls_build_store(ls_i32(kind == LS_WAIT_YIELD && is_in_counting_loop(e)),
                   ls_build_frame_field(e->frame, LS_IN_FRAME(is_counting)), 4);
    ls_build_store(ls_build_conversion(ls_build_mask_bits(e->mask), ls_ir.i128),
                   ls_build_frame_field(e->frame, LS_IN_FRAME(waiting_lanes)), 8);
    ls_build_wait(e->frame, kind);
}

static LLVMValueRef
build_uniform(const struct ls_emitter *e, LLVMValueRef call, const struct ls_lanes *operands)
{
    switch (ls_primitive_of(call)) {
    case LS_FRAME:
        return e->frame;
    case LS_ARGUMENTS:
        return e->arguments;
    case LS_SHARED_BASE:
        return e->shared;
    case LS_CHUNK:
        return e->chunk;
    case LS_LANE:
        return ls_i32(0); /* the base; the shape has the lanes' numbers */
    case LS_BALLOT:
        return build_ballot(e, operands[0]);
    case LS_FIRST_LANE:
        return build_first_lane(e, operands[0]);
    case LS_BARRIER: /* between loops, the cut is the barrier */
        if (e->kernel->facts.schedule == LS_SCHEDULE_FIBERS)
            build_wait(e, call, LS_WAIT_BARRIER);
        return NULL;
    case LS_GRID_BARRIER:
        build_wait(e, call, LS_WAIT_GRID_BARRIER);
        return NULL;
    case LS_YIELD:
        build_wait(e, call, LS_WAIT_YIELD);
        return NULL;
    case LS_WARP_BARRIER: /* the lanes of a vector are always in step */
        return NULL;
    default:
        ls_refuse_at(call, LS_JIT_INTERNAL, "%s was not lowered", ls_name(ls_callee(call)));
    }
}

struct ls_lanes
ls_emit_primitive(struct ls_emitter *e, LLVMValueRef call, const struct ls_lanes *operands)
{
    if (ls_primitive_of(call) == LS_SHUFFLE)
        return emit_shuffle(e, operands);
    if (ls_primitive_of(call) == LS_PROBE)
        return ls_emit_probe(e, call, operands);
    if (ls_primitive_of(call) == LS_SERVICE)
        return ls_emit_per_lane(e, call, operands, call_service, NULL);
    struct ls_lanes result = ls_new_lanes(ls_shape_of(e->shapes, call), LLVMTypeOf(call));
    result.parts[0] = build_uniform(e, call, operands);
    return result;
}

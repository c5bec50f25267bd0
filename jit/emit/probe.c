/* probe.c: a probe fills in one event on the stack for all lanes, and calls the listener. */
#include "jit/emit/emitter.h"
#include "jit/probe/probes.h"

#define FIELD(e, name) ls_build_offset((e)->event, ls_i64(offsetof(struct ls_warp_event, name)))

static bool
is_given(LLVMValueRef call, unsigned operand)
{
    LLVMValueRef value = LLVMGetOperand(call, operand);
    return operand == LS_PROBE_TAINT ? value != ls_i32(0) : !LLVMIsUndef(value);
}

static void
store_set(LLVMValueRef lanes, LLVMValueRef field)
{
    ls_build_store(ls_build_conversion(ls_build_mask_bits(lanes), ls_ir.i128), field, 16);
}

static LLVMValueRef
store_lanes(const struct ls_emitter *e, struct ls_lanes lanes, LLVMValueRef field)
{
    LLVMValueRef vector = LLVMBuildFreeze(LS_B, ls_vector(e, lanes), "");
    ls_build_store(vector, field, 64);
    return vector;
}

/* From each lane's address to the next one's. Lane 0 gets a step that no access has. */
static LLVMValueRef
build_steps(const struct ls_emitter *e, struct ls_shape shape, LLVMValueRef addresses)
{
    int64_t before[LS_MAX_LANES] = {0};
    LLVMValueRef offsets[LS_MAX_LANES];
    for (unsigned lane = 0; lane < e->width; lane++) {
        before[lane] = lane ? lane - 1 : e->width;
        offsets[lane] = ls_i64(ls_offset(shape.offsets, lane));
    }
    LLVMValueRef now = shape.kind == LS_UNIFORM || shape.kind == LS_AFFINE
                           ? LLVMConstVector(offsets, e->width)
                           : LLVMBuildPtrToInt(LS_B, addresses, ls_vector_of(e, ls_ir.i64), "");
    LLVMValueRef picks[LS_MAX_LANES];
    for (unsigned lane = 0; lane < e->width; lane++)
        picks[lane] = ls_i32(before[lane]);
    LLVMValueRef earlier = LLVMBuildShuffleVector(LS_B, now, ls_integer(LLVMTypeOf(now), INT64_MIN),
                                                  LLVMConstVector(picks, e->width), "");
    return LLVMBuildSub(LS_B, now, earlier, "");
}

static void
store_addresses(const struct ls_emitter *e, const struct ls_probe *probe, struct ls_lanes address)
{
    LLVMValueRef addresses = store_lanes(e, address, FIELD(e, addresses));
    if (!probe->bytes)
        return;
    LLVMValueRef steps = build_steps(e, address.shape, addresses);
    LLVMValueRef size = ls_integer(LLVMTypeOf(steps), probe->bytes);
    store_set(LLVMBuildICmp(LS_B, LLVMIntEQ, steps, size, ""), FIELD(e, follows));
    store_set(LLVMBuildIsNull(LS_B, steps, ""), FIELD(e, repeats));
}

/* Returns the event's flags. */
static uint32_t
store_operands(const struct ls_emitter *e, LLVMValueRef call, const struct ls_lanes *operands)
{
    const struct ls_probe *probe = ls_probe_of(call);
    struct ls_lanes origin = operands[LS_PROBE_ORIGIN], object = operands[LS_PROBE_OBJECT];
    uint32_t flags = 0;
    if (probe->bytes ? ls_probe_is_access(probe) || probe->kind == LS_PROBE_OBSERVED
                     : is_given(call, LS_PROBE_ADDRESS))
        store_addresses(e, probe, operands[LS_PROBE_ADDRESS]);
    if (is_given(call, LS_PROBE_OBJECT)) {
        if (origin.shape.kind == LS_UNIFORM && object.shape.kind == LS_UNIFORM) {
            flags |= LS_EVENT_ONE_ORIGIN;
            ls_build_store(origin.parts[0], FIELD(e, origins), 8);
            ls_build_store(object.parts[0], FIELD(e, objects), 4);
        } else {
            store_lanes(e, origin, FIELD(e, origins));
            store_lanes(e, object, FIELD(e, objects));
        }
    }
    if (is_given(call, LS_PROBE_VALUE))
        store_lanes(e, operands[LS_PROBE_VALUE], FIELD(e, values));
    return flags;
}

static unsigned
may_write_shared(LLVMValueRef instruction)
{
    if (ls_primitive_of(instruction) != LS_PROBE)
        return ls_callee(instruction) && !LLVMIsDeclaration(ls_callee(instruction));
    const struct ls_probe *probe = ls_probe_of(instruction);
    return ls_probe_is_access(probe) && probe->kind != LS_PROBE_LOAD &&
           (probe->space == LS_MEMORY_SPACE_SHARED || probe->space == LS_MEMORY_SPACE_UNKNOWN);
}

/* The engine adds barriers of its own, which promise the program nothing. */
static bool
is_programs_barrier(const struct ls_node *node)
{
    ls_each_in_block (instruction, node->block)
        if (ls_primitive_of(instruction) == LS_PROBE)
            return ls_is_barrier(node) && ls_probe_of(instruction)->kind == LS_PROBE_BARRIER;
    return false;
}

/* Only where all threads are known to pass the same barriers. */
static bool
is_far_from_shared_writes(struct ls_emitter *e)
{
    if (!e->segments.block_shapes)
        return false;
    if (!e->shared_writes)
        e->shared_writes = ls_find_writes(e->flow, may_write_shared, is_programs_barrier);
    return !e->shared_writes[e->node->index];
}

static LLVMValueRef
build_any_taint(const struct ls_emitter *e, LLVMValueRef taints)
{
    return ls_build_any(ls_build_active(e, LLVMBuildIsNotNull(LS_B, taints, "")));
}

static LLVMValueRef
build_announcement(struct ls_emitter *e, LLVMValueRef call, const struct ls_lanes *operands)
{
    if (!e->event) {
        e->event = ls_build_variable(LLVMArrayType2(ls_ir.i8, sizeof(struct ls_warp_event)));
        LLVMSetAlignment(e->event, _Alignof(struct ls_warp_event));
    }
    LLVMValueRef flags = ls_i32(store_operands(e, call, operands) |
                                (is_far_from_shared_writes(e) ? LS_EVENT_NO_SHARED_WRITE : 0));
    if (is_given(call, LS_PROBE_TAINT)) {
        LLVMValueRef taints = store_lanes(e, operands[LS_PROBE_TAINT], FIELD(e, taints));
        flags =
            LLVMBuildSelect(LS_B, build_any_taint(e, taints),
                            LLVMBuildOr(LS_B, flags, ls_i32(LS_EVENT_HAS_TAINTS), ""), flags, "");
    }
    store_set(e->mask, FIELD(e, active));
    ls_build_store(LLVMGetOperand(call, LS_PROBE_NUMBER), FIELD(e, probe), 4);
    ls_build_store(e->chunk, FIELD(e, warp), 4);
    ls_build_store(flags, FIELD(e, flags), 4);

    LLVMTypeRef type =
        LLVMFunctionType(ls_ir.pointer, (LLVMTypeRef[]){ls_ir.pointer, ls_ir.pointer}, 2, false);
    LLVMValueRef hear = ls_build_frame_load(e->frame, LS_IN_FRAME(hear), ls_ir.pointer);
    return LLVMBuildCall2(LS_B, type, hear, (LLVMValueRef[]){e->frame, e->event}, 2, "");
}

static void
announce_if_tainted(struct ls_emitter *e, LLVMValueRef call, const struct ls_lanes *operands)
{
    LLVMValueRef taints = LLVMBuildFreeze(LS_B, ls_vector(e, operands[LS_PROBE_TAINT]), "");
    LLVMBasicBlockRef tainted = ls_new_block("tainted"), after = ls_new_block("");
    LLVMBuildCondBr(LS_B, build_any_taint(e, taints), tainted, after);
    LLVMPositionBuilderAtEnd(LS_B, tainted);
    build_announcement(e, call, operands);
    LLVMBuildBr(LS_B, after);
    LLVMPositionBuilderAtEnd(LS_B, after);
}

/* NULL if this load cannot be settled. Otherwise, whether it is this time. */
static LLVMValueRef
build_is_settled(struct ls_emitter *e, LLVMValueRef call, const struct ls_lanes *operands)
{
    const struct ls_probe *probe = ls_probe_of(call);
    int64_t number;
    if (probe->kind != LS_PROBE_LOAD ||
        !ls_constant_value(LLVMGetOperand(call, LS_PROBE_OBJECT), &number) || number < 1 ||
        number > 63 || !is_far_from_shared_writes(e))
        return NULL;
    const struct ls_probed_object *object = ls_object_numbered((uint32_t)number);
    if (object->space != LS_MEMORY_SPACE_SHARED || object->bytes == LS_UNSIZED ||
        object->bytes < probe->bytes)
        return NULL;

    LLVMTypeRef type = ls_vector_of(e, ls_ir.i64);
    LLVMValueRef addresses =
        LLVMBuildPtrToInt(LS_B, ls_vector(e, operands[LS_PROBE_ADDRESS]), type, "");
    LLVMValueRef offsets = LLVMBuildSub(
        LS_B, addresses, LLVMBuildPtrToInt(LS_B, ls_vector(e, operands[LS_PROBE_ORIGIN]), type, ""),
        "");
    LLVMValueRef wrong = LLVMBuildOr(
        LS_B,
        LLVMBuildICmp(LS_B, LLVMIntUGT, offsets,
                      ls_integer(type, (int64_t)(object->bytes - probe->bytes)), ""),
        LLVMBuildIsNotNull(
            LS_B, LLVMBuildAnd(LS_B, addresses, ls_integer(type, probe->alignment - 1), ""), ""),
        "");
    LLVMValueRef all_right =
        LLVMBuildNot(LS_B, ls_build_any(ls_build_active(e, LLVMBuildFreeze(LS_B, wrong, ""))), "");
    LLVMValueRef settled = ls_build_frame_load(e->frame, LS_IN_FRAME(settled_objects), ls_ir.i64);
    settled = ls_build_conversion(LLVMBuildLShr(LS_B, settled, ls_i64(number), ""), ls_ir.i1);
    return LLVMBuildAnd(LS_B, settled, all_right, "");
}

static LLVMValueRef
build_taints(struct ls_emitter *e, LLVMValueRef call, const struct ls_lanes *operands)
{
    LLVMTypeRef type = ls_vector_of(e, ls_ir.i32);
    LLVMValueRef answer = build_announcement(e, call, operands);
    return LLVMGetFirstUse(call) ? ls_build_load(type, answer, 4) : LLVMConstNull(type);
}

static LLVMValueRef
announce_unless_settled(struct ls_emitter *e, LLVMValueRef call, const struct ls_lanes *operands)
{
    LLVMValueRef is_settled = build_is_settled(e, call, operands);
    if (!is_settled)
        return build_taints(e, call, operands);
    LLVMBasicBlockRef before = LLVMGetInsertBlock(LS_B), asking = ls_new_block("ask"),
                      after = ls_new_block("");
    LLVMBuildCondBr(LS_B, is_settled, after, asking);
    LLVMPositionBuilderAtEnd(LS_B, asking);
    LLVMValueRef taints = build_taints(e, call, operands);
    LLVMBuildBr(LS_B, after);
    LLVMPositionBuilderAtEnd(LS_B, after);
    LLVMValueRef either = ls_build_phi(LLVMConstNull(LLVMTypeOf(taints)), before);
    ls_add_incoming(either, taints, asking);
    return either;
}

struct ls_lanes
ls_emit_probe(struct ls_emitter *e, LLVMValueRef call, const struct ls_lanes *operands)
{
    LLVMValueRef taints = LLVMConstNull(ls_vector_of(e, ls_ir.i32));
    if (!ls_probe_is_use(ls_probe_of(call)))
        taints = announce_unless_settled(e, call, operands);
    else if (is_given(call, LS_PROBE_TAINT))
        announce_if_tainted(e, call, operands);
    return ls_single(LS_VARYING, ls_ir.i32, taints);
}

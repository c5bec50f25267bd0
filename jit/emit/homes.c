/* homes.c: where a value lives between the block that computes it and those that use it.
 *
 * Within a segment, that is a stack variable for each part. Across segments it depends:
 *  - a value that is the same for the whole block needs only that one variable;
 *  - a cheap function of the thread's index and such values is computed again;
 *  - anything else is kept in an array with an element for each chunk. */
#include "jit/emit/emitter.h"
#include "jit/simt/addresses.h"

enum { RECOMPUTE_BUDGET = 16 };

struct home {
    struct ls_lanes model; /* for its shape and type */
    LLVMValueRef *local, *kept;
    LLVMValueRef *of_member[LS_LARGEST_GANG]; /* in place of `local`, but for a gang's first */
    /* A block-uniform phi at a cut is written by one chunk while the next still reads it. */
    LLVMValueRef *incoming;
};

static const struct ls_node *
defining_node(const struct ls_emitter *e, LLVMValueRef value)
{
    return LLVMIsAInstruction(value) ? ls_node_of(e->flow, value) : e->flow->nodes[0];
}

bool
ls_is_block_uniform(const struct ls_emitter *e, LLVMValueRef value)
{
    return e->segments.block_shapes && ls_is_uniform(e->segments.block_shapes, value) &&
           ls_is_uniform(e->shapes, value);
}

static bool
is_phi_at_cut(const struct ls_emitter *e, LLVMValueRef value)
{
    return LLVMIsAPHINode(value) && ls_is_cut(&e->segments, defining_node(e, value));
}

static bool
can_recompute(const struct ls_emitter *e, LLVMValueRef value, int *budget)
{
    if (!LLVMIsAInstruction(value) || ls_is_block_uniform(e, value) ||
        ls_is_pure_primitive(ls_primitive_of(value)))
        return true;
    if (--*budget < 0 || !ls_is_index_arithmetic(value))
        return false;
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        if (!can_recompute(e, LLVMGetOperand(value, (unsigned)i), budget))
            return false;
    return true;
}

enum source { LOCAL, RECOMPUTED, KEPT };

static enum source
source_of(const struct ls_emitter *e, LLVMValueRef value, const struct ls_node *user)
{
    if (ls_is_pure_primitive(ls_primitive_of(value)))
        return RECOMPUTED;
    if (ls_is_block_uniform(e, value))
        return LOCAL;
    if (is_phi_at_cut(e, value))
        return KEPT;
    if (e->segments.start[defining_node(e, value)->index] == e->segments.start[user->index])
        return LOCAL;
    return can_recompute(e, value, &(int){RECOMPUTE_BUDGET}) ? RECOMPUTED : KEPT;
}

static struct home *
home_of(struct ls_emitter *e, LLVMValueRef value)
{
    struct home *home = ls_map_get(&e->homes, value);
    if (!home) {
        home = LS_NEW(struct home, 1);
        home->model = ls_new_lanes(ls_shape_of(e->shapes, value), LLVMTypeOf(value));
        ls_map_put(&e->homes, value, home);
    }
    return home;
}

/* `copies` is 0 for a plain variable. */
static void
provide(const struct ls_emitter *e, const struct home *home, LLVMValueRef **variables,
        unsigned copies)
{
    if (*variables)
        return;
    *variables = LS_NEW(LLVMValueRef, home->model.count);
    for (unsigned i = 0; i < home->model.count; i++) {
        LLVMTypeRef type = ls_part_type(e, home->model, i);
        (*variables)[i] = ls_build_variable(copies ? LLVMArrayType2(type, copies) : type);
    }
}

static LLVMValueRef *
local_of(const struct ls_emitter *e, struct home *home, LLVMValueRef value)
{
    if (!home->local || e->member == 0 || !ls_is_per_chunk(e->gang, value))
        return home->local;
    provide(e, home, &home->of_member[e->member], 0);
    return home->of_member[e->member];
}

static void
plan_use(struct ls_emitter *e, LLVMValueRef value, const struct ls_node *user)
{
    if ((!LLVMIsAInstruction(value) && !LLVMIsAArgument(value)) ||
        (defining_node(e, value) == user && LLVMIsAInstruction(value) && !LLVMIsAPHINode(value)))
        return;
    struct home *home = home_of(e, value);
    switch (source_of(e, value, user)) {
    case LOCAL:
        provide(e, home, &home->local, 0);
        break;
    case KEPT:
        provide(e, home, &home->kept, ls_max_chunks(e->kernel));
        break;
    case RECOMPUTED:
        for (int i = 0; i < LLVMGetNumOperands(value); i++)
            plan_use(e, LLVMGetOperand(value, (unsigned)i), user);
    }
}

static void
plan_phi(struct ls_emitter *e, LLVMValueRef phi, const struct ls_node *node)
{
    struct home *home = home_of(e, phi);
    plan_use(e, phi, node);
    if (is_phi_at_cut(e, phi) && home->local)
        provide(e, home, &home->incoming, 0);
    for (size_t i = 0; i < node->previous.count; i++)
        plan_use(e, ls_incoming_from(phi, node->previous.items[i]), node->previous.items[i]);
}

void
ls_plan_homes(struct ls_emitter *e)
{
    for (unsigned index = 0; index < e->flow->count; index++) {
        const struct ls_node *node = e->flow->nodes[index];
        ls_each_in_block (instruction, node->block) {
            if (LLVMIsAPHINode(instruction))
                plan_phi(e, instruction, node);
            else
                for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
                    plan_use(e, LLVMGetOperand(instruction, (unsigned)i), node);
        }
    }
}

static LLVMValueRef
place_of(const struct ls_emitter *e, const struct home *home, LLVMValueRef *variables,
         unsigned part)
{
    if (variables != home->kept)
        return variables[part];
    LLVMValueRef chunk = e->chunk;
    return LLVMBuildInBoundsGEP2(LS_B, ls_part_type(e, home->model, part), variables[part], &chunk,
                                 1, "");
}

static struct ls_lanes
load(const struct ls_emitter *e, const struct home *home, LLVMValueRef *variables)
{
    struct ls_lanes lanes = ls_new_lanes(home->model.shape, home->model.type);
    for (unsigned i = 0; i < lanes.count; i++)
        lanes.parts[i] =
            LLVMBuildLoad2(LS_B, ls_part_type(e, lanes, i), place_of(e, home, variables, i), "");
    return lanes;
}

static void
store(const struct ls_emitter *e, const struct home *home, LLVMValueRef *variables,
      struct ls_lanes lanes)
{
    for (unsigned i = 0; variables && i < lanes.count; i++)
        LLVMBuildStore(LS_B, lanes.parts[i], place_of(e, home, variables, i));
}

static struct ls_lanes
remember(struct ls_emitter *e, LLVMValueRef value, struct ls_lanes lanes)
{
    struct ls_lanes *copy = LS_NEW(struct ls_lanes, 1);
    *copy = lanes;
    ls_map_put(&e->values, value, copy);
    return lanes;
}

struct ls_lanes
ls_get(struct ls_emitter *e, LLVMValueRef value)
{
    if (!LLVMIsAInstruction(value) && !LLVMIsAArgument(value))
        return ls_single(LS_UNIFORM, LLVMTypeOf(value), value);
    const struct ls_lanes *known = ls_map_get(&e->values, value);
    if (known)
        return *known;
    struct home *home = home_of(e, value);
    enum source source = source_of(e, value, e->node);
    return remember(e, value,
                    source == RECOMPUTED
                        ? ls_emit_instruction(e, value)
                        : load(e, home, source == LOCAL ? local_of(e, home, value) : home->kept));
}

void
ls_define(struct ls_emitter *e, LLVMValueRef value, struct ls_lanes lanes)
{
    remember(e, value, lanes);
    struct home *home = ls_map_get(&e->homes, value);
    if (!home)
        return;
    if (!LLVMIsAPHINode(value))
        store(e, home, local_of(e, home, value), lanes);
    if (!is_phi_at_cut(e, value))
        store(e, home, home->kept, lanes);
}

bool
ls_is_local(const struct ls_emitter *e, LLVMValueRef value)
{
    return LLVMIsAInstruction(value) && !is_phi_at_cut(e, value) &&
           source_of(e, value, e->node) == LOCAL &&
           e->segments.start[defining_node(e, value)->index] == e->segments.start[e->node->index];
}

struct ls_lanes
ls_peek(struct ls_emitter *e, LLVMValueRef value)
{
    const struct ls_lanes *known = ls_map_get(&e->values, value);
    return known ? *known : load(e, home_of(e, value), local_of(e, home_of(e, value), value));
}

void
ls_restore(struct ls_emitter *e, LLVMValueRef value, struct ls_lanes lanes)
{
    store(e, home_of(e, value), home_of(e, value)->local, remember(e, value, lanes));
}

void
ls_assign_phi(struct ls_emitter *e, LLVMValueRef phi, struct ls_lanes lanes, LLVMValueRef mask)
{
    struct home *home = home_of(e, phi);
    LLVMValueRef *variables = home->incoming ? home->incoming
                              : home->local  ? local_of(e, home, phi)
                                             : home->kept;
    lanes = ls_reshape(e, lanes, home->model.shape);
    if (mask) {
        struct ls_lanes blend = load(e, home, variables);
        for (unsigned i = 0; i < blend.count; i++)
            blend.parts[i] = LLVMBuildSelect(LS_B, mask, lanes.parts[i], blend.parts[i], "");
        lanes = blend;
    }
    store(e, home, variables, lanes);
}

void
ls_begin_segment_homes(struct ls_emitter *e, const struct ls_node *start)
{
    ls_each_phi (phi, start->block) {
        const struct home *home = home_of(e, phi);
        if (home->incoming)
            store(e, home, home->local, load(e, home, home->incoming));
    }
}

/* Paths that skip a block would otherwise carry its last values round the loop, in registers. */
void
ls_forget_values(struct ls_emitter *e, const struct ls_node *start, const struct ls_loop *loop)
{
    for (unsigned index = start->index; index < e->flow->count; index++) {
        const struct ls_node *node = e->flow->nodes[index];
        if (e->segments.start[index] != e->segments.start[start->index] ||
            !ls_loop_contains(loop, node))
            continue;
        ls_each_in_block (instruction, node->block) {
            struct home *home = ls_map_get(&e->homes, instruction);
            if (!home || !home->local || (node == start && LLVMIsAPHINode(instruction)))
                continue;
            /* The next segment may need it, and the last chunk may not come by it. */
            if (!loop && (e->flow->has_departures || e->has_disbanded) &&
                ls_is_block_uniform(e, instruction))
                continue;
            for (unsigned i = 0; i < home->model.count; i++)
                LLVMBuildStore(LS_B, LLVMGetPoison(ls_part_type(e, home->model, i)),
                               local_of(e, home, instruction)[i]);
        }
    }
}

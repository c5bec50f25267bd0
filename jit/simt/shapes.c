/* shapes.c: runs the rules of shape_rules.c and divergence.c until nothing changes. */
#include "jit/simt/shapes.h"

struct ls_shape
ls_shape_of(const struct ls_shapes *shapes, LLVMValueRef value)
{
    if (LLVMIsAInstruction(value)) {
        const struct ls_shape *known = ls_map_get(&shapes->of_value, value);
        return known ? *known : (struct ls_shape){.kind = LS_UNSEEN};
    }
    if (LLVMIsAArgument(value))
        return (struct ls_shape){.kind = LS_VARYING};
    int64_t number = 1;
    ls_constant_value(value, &number);
    return (struct ls_shape){
        .kind = LS_UNIFORM, .alignment = number ? (unsigned)__builtin_ctzll((uint64_t)number) : 64};
}

/* It starts from its old shape, so that it only ever gets worse and the analysis ends. */
static struct ls_shape
shape_of_phi(const struct ls_shapes *shapes, const struct ls_node *node, LLVMValueRef phi)
{
    if (shapes->divergent_join[node->index])
        return (struct ls_shape){.kind = LS_VARYING};
    struct ls_shape shape = ls_shape_of(shapes, phi);
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
        shape =
            ls_meet_shapes(shape, ls_shape_of(shapes, LLVMGetIncomingValue(phi, i)), shapes->width);
    return shape;
}

static bool
update_shapes(struct ls_shapes *shapes, const struct ls_node *node)
{
    bool changed = false;
    ls_each_in_block (instruction, node->block) {
        struct ls_shape *known = ls_map_get(&shapes->of_value, instruction);
        if (!known) {
            known = LS_NEW(struct ls_shape, 1);
            ls_map_put(&shapes->of_value, instruction, known);
        }
        if (known->kind == LS_VARYING)
            continue;
        struct ls_shape shape = LLVMIsAPHINode(instruction)
                                    ? shape_of_phi(shapes, node, instruction)
                                    : ls_derive_shape(shapes, instruction);
        changed |= !ls_same_shape(*known, shape, shapes->width);
        *known = shape;
    }
    return changed;
}

const struct ls_shapes *
ls_analyze_block(const struct ls_flow *flow, unsigned width, const struct ls_map *racing)
{
    struct ls_shapes *shapes = LS_NEW(struct ls_shapes, 1);
    *shapes = (struct ls_shapes){
        .flow = flow,
        .width = width,
        .racing = racing,
        .waiting = LS_NEW(uint64_t, flow->count *(ls_round_up(flow->count, 64) / 64)),
        .divergent_join = LS_NEW(bool, flow->count),
    };
    for (bool changed = true; changed;) {
        changed = false;
        for (unsigned i = 0; i < flow->count; i++)
            changed |= update_shapes(shapes, flow->nodes[i]);
        changed |= ls_spread_divergence(shapes);
    }
    return shapes;
}

const struct ls_shapes *
ls_analyze_shapes(const struct ls_flow *flow, unsigned width)
{
    return ls_analyze_block(flow, width, NULL);
}

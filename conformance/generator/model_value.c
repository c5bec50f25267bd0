/* model_value.c: the host model's expressions. */
#include "conformance/generator/model.h"

#include <string.h>

static uint32_t
coordinate(uint32_t number, const uint32_t size[3], unsigned axis)
{
    for (unsigned i = 0; i < axis; i++)
        number /= size[i];
    return number % size[axis];
}

static uint32_t
builtin(const struct model *model, const struct node *node, unsigned thread)
{
    const struct kernel *kernel = model->kernel;
    switch (node->op) {
    case THREAD_ID:
        return coordinate(thread, kernel->block, node->slot);
    case BLOCK_ID:
        return coordinate(model->block, kernel->grid, node->slot);
    case BLOCK_DIM:
        return kernel->block[node->slot];
    case GRID_DIM:
        return kernel->grid[node->slot];
    case THREAD_IN_BLOCK:
        return thread;
    case THREAD_IN_GRID:
        return model->block * model->threads + thread;
    case BLOCK_THREADS:
        return model->threads;
    case LANE_ID:
        return thread % model->warp_size;
    default:
        return model->warp_size;
    }
}

static void
note_meeting(struct model *model, struct node *node, const struct mask *mask)
{
    /* A cycle with two entries has no one place at which an iteration begins. */
    if (model->irreducible_depth || model->meeting_count == MAX_MEETINGS)
        ls_rule_out(model, UNDEFINED, node);
    else if (model->loop_depth)
        model->meetings[model->meeting_count++] = (struct meeting){node, *mask};
}

static uint64_t
cross_lane(struct model *model, struct node *node, const struct mask *mask, operands in,
           unsigned thread)
{
    uint64_t active = ls_lanes(model, mask, thread);
    unsigned base = thread - thread % model->warp_size, first = base + __builtin_ctzll(active);
    if (node->op == FIRST_LANE)
        return in[0][first];
    if (node->op == BALLOT) {
        uint64_t votes = 0;
        for (; active; active &= active - 1)
            votes |= in[0][base + __builtin_ctzll(active)] << __builtin_ctzll(active);
        return votes;
    }

    unsigned lane = in[1][thread] % model->warp_size;
    bool is_active = active >> lane & 1;
    if (node->op == READ_LANE && (!is_active || in[1][first] != lane || in[1][thread] != lane))
        ls_rule_out(model, UNDEFINED, node);
    return is_active ? in[0][base + lane] : 0;
}

static uint64_t
broadcast(struct model *model, struct node *node, const struct mask *mask, operands in)
{
    if (!ls_has(mask, node->value)) {
        ls_rule_out(model, UNDEFINED, node);
        return 0;
    }
    uint64_t value = in[0][node->value];
    ls_write_element(model->memory[MAILBOX_ARRAY], model->block, 64, value | UINT64_C(1) << 32);
    return value;
}

static uint64_t
apply(struct model *model, struct node *node, const struct mask *mask, operands in, unsigned thread)
{
    uint64_t result;
    switch (node->kind) {
    case NODE_ARGUMENT:
        return model->kernel->arguments[node->slot];
    case NODE_BUILTIN:
        return builtin(model, node, thread);
    case NODE_VARIABLE:
        return model->frame->variables[node->slot * model->threads + thread];
    case NODE_BINARY:
        if (!ls_apply_binary(node, in[0][thread], in[1][thread], &result))
            ls_rule_out(model, BAD_OPERAND, node);
        return result;
    case NODE_COMPARE:
        return ls_apply_compare(node, in[0][thread], in[1][thread]);
    case NODE_CAST:
        return ls_apply_cast(node, in[0][thread]);
    case NODE_REAL:
        return ls_apply_real(node, in[0][thread], in[1][thread]);
    case NODE_SELECT:
        return in[0][thread] ? in[1][thread] : in[2][thread];
    case NODE_CROSS:
        return cross_lane(model, node, mask, in, thread);
    case NODE_BROADCAST:
        return broadcast(model, node, mask, in);
    default:
        return node->value;
    }
}

void
ls_evaluate_children(struct model *model, struct node *node, const struct mask *mask, operands in)
{
    for (int i = 0; i < CHILD_COUNT; i++) {
        memset(in[i], 0, model->threads * sizeof **in);
        if (node->child[i])
            ls_evaluate(model, node->child[i], mask, in[i]);
    }
}

void
ls_evaluate(struct model *model, struct node *node, const struct mask *mask, uint64_t *results)
{
    if (!ls_any(mask))
        return;
    model->fuel--;

    if (node->kind == NODE_CHOICE) {
        struct mask others = *mask, chosen = ls_split(model, node->child[0], &others);
        ls_evaluate(model, node->child[1], &chosen, results);
        ls_evaluate(model, node->child[2], &others, results);
    } else if (node->kind == NODE_LOAD) {
        ls_access(model, node, mask, results);
    } else if (node->kind == NODE_CALL) {
        ls_call(model, node, mask, results);
    } else {
        operands in;
        ls_evaluate_children(model, node, mask, in);
        if (node->kind == NODE_CROSS)
            note_meeting(model, node, mask);
        ls_each_thread (thread, model, mask)
            results[thread] = apply(model, node, mask, in, thread);
    }
}

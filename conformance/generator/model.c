/* model.c: the host model's control flow, from the grid down to a statement. */
#include "conformance/generator/model.h"

#include <stdlib.h>
#include <string.h>

enum {
    FUEL = 4000000,     /* nodes times threads, for the whole grid */
    MAX_CALL_DEPTH = 6, /* shallow enough for a GPU's default stack */
};

/* Each of the run functions leaves in `mask` the threads that reach the next statement. */
static void run_list(struct model *model, struct node *list, struct mask *mask);

void
ls_rule_out(struct model *model, enum problem problem, struct node *culprit)
{
    if (model->verdict.problem == NO_PROBLEM)
        model->verdict = (struct verdict){problem, culprit};
}

uint64_t
ls_lanes(const struct model *model, const struct mask *mask, unsigned thread)
{
    unsigned first = thread - thread % model->warp_size;
    return ls_truncate(mask->words[first / 64] >> first % 64, model->warp_size);
}

struct mask
ls_split(struct model *model, struct node *condition, struct mask *mask)
{
    uint64_t holds[MAX_THREADS];
    ls_evaluate(model, condition, mask, holds);
    struct mask chosen = {0}, others = {0};
    ls_each_thread (thread, model, mask)
        ls_include(holds[thread] ? &chosen : &others, thread);
    *mask = others;
    return chosen;
}

static void
run_if(struct model *model, struct node *node, struct mask *mask)
{
    struct mask chosen = ls_split(model, node->child[0], mask);
    run_list(model, node->child[1], &chosen);
    run_list(model, node->child[2], mask);
    ls_unite(mask, &chosen);
}

static void
run_switch(struct model *model, struct node *node, struct mask *mask)
{
    uint64_t values[MAX_THREADS];
    ls_evaluate(model, node->child[0], mask, values);

    struct mask falling = {0}, done = {0};
    for (struct node *arm = node->child[1]; arm; arm = arm->next) {
        if (arm->kind != NODE_CASE)
            continue;
        struct mask unmatched = {0};
        ls_each_thread (thread, model, mask)
            ls_include(values[thread] == arm->value ? &falling : &unmatched, thread);
        *mask = unmatched;
        run_list(model, arm->child[0], &falling);
        if (!(arm->flags & FALLS_THROUGH)) {
            ls_unite(&done, &falling);
            falling = (struct mask){0};
        }
    }
    ls_unite(mask, &falling);
    run_list(model, node->child[2], mask);
    ls_unite(mask, &done);
}

/* Code from which a loop cannot go round again is, to a compiler, after the loop: threads that
 * reached it in different iterations may run it together. Returns a cross-lane operation of this
 * iteration that may be such code, because none of its threads is among those going round. */
static struct node *
meeting_on_the_way_out(const struct model *model, unsigned first, const struct mask *going_round)
{
    for (unsigned i = first; i < model->meeting_count; i++)
        if (!ls_overlap(&model->meetings[i].threads, going_round))
            return model->meetings[i].node;
    return NULL;
}

static void
test_loop(struct model *model, struct node *node, struct loop *loop, struct mask *mask)
{
    struct mask staying = ls_split(model, node->child[0], mask);
    ls_unite(&loop->broke, mask);
    *mask = staying;
}

/* The threads in loop->continued go straight to the step. */
static void
run_iteration(struct model *model, struct node *node, struct loop *loop, struct mask *mask)
{
    if (!(node->flags & TESTS_LAST))
        test_loop(model, node, loop, mask);
    struct frame *frame = model->frame;
    frame->loop = loop;
    run_list(model, node->child[1], mask);
    frame->loop = loop->outer;

    ls_unite(mask, &loop->continued);
    loop->continued = (struct mask){0};
    run_list(model, node->child[2], mask);
    if (node->flags & TESTS_LAST)
        test_loop(model, node, loop, mask);
}

static void
run_loop(struct model *model, struct node *node, struct mask *mask)
{
    struct loop loop = {.outer = model->frame->loop};
    bool irreducible = node->child[3] != NULL;
    if (irreducible)
        loop.continued = ls_split(model, node->child[3], mask);
    struct node *doubtful = NULL;
    model->loop_depth++;
    model->irreducible_depth += irreducible;

    do {
        unsigned first_meeting = model->meeting_count;
        run_iteration(model, node, &loop, mask);
        struct node *leaving = meeting_on_the_way_out(model, first_meeting, mask);
        if (leaving && doubtful)
            ls_rule_out(model, UNDEFINED, doubtful);
        if (leaving)
            doubtful = leaving;
        if (model->fuel < 0)
            ls_rule_out(model, UNDEFINED, node);
    } while (ls_any(mask) && !model->verdict.problem);

    model->irreducible_depth -= irreducible;
    if (--model->loop_depth == 0)
        model->meeting_count = 0;
    *mask = loop.broke;
}

static void
run_jump(struct model *model, const struct node *node, struct mask *mask)
{
    struct loop *loop = model->frame->loop;
    for (unsigned i = 0; loop && i < node->slot; i++)
        loop = loop->outer;
    if (loop) {
        ls_unite(node->kind == NODE_BREAK ? &loop->broke : &loop->continued, mask);
        *mask = (struct mask){0};
    }
}

static void
run_return(struct model *model, struct node *node, struct mask *mask)
{
    if (node->child[0])
        ls_evaluate(model, node->child[0], mask, model->frame->results);
    for (int i = 0; model->call_depth == 0 && i < MASK_WORDS; i++)
        model->live.words[i] &= ~mask->words[i];
    *mask = (struct mask){0};
}

static void
assign(struct model *model, unsigned slot, const struct mask *mask, const uint64_t *values)
{
    /* A pointer counts bytes, so it has no room for the top bits of an index. */
    unsigned array = model->frame->function->variables[slot].array;
    unsigned room = array ? 64 - __builtin_ctz(model->kernel->arrays[array].bits / 8) : 64;
    ls_each_thread (thread, model, mask)
        model->frame->variables[slot * model->threads + thread] = ls_signed(values[thread], room);
}

static void
run_statement(struct model *model, struct node *node, struct mask *mask)
{
    uint64_t values[MAX_THREADS];
    switch (node->kind) {
    case NODE_BLOCK:
        run_list(model, node->child[0], mask);
        break;
    case NODE_ASSIGN:
        ls_evaluate(model, node->child[0], mask, values);
        assign(model, node->slot, mask, values);
        break;
    case NODE_OBSERVE:
        ls_evaluate(model, node->child[0], mask, values);
        ls_each_thread (thread, model, mask)
            ls_observe(model, thread, values[thread]);
        break;
    case NODE_STORE:
    case NODE_ATOMIC:
        ls_access(model, node, mask, NULL);
        break;
    case NODE_IF:
        run_if(model, node, mask);
        break;
    case NODE_SWITCH:
        run_switch(model, node, mask);
        break;
    case NODE_LOOP:
        run_loop(model, node, mask);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        run_jump(model, node, mask);
        break;
    case NODE_RETURN:
        run_return(model, node, mask);
        break;
    case NODE_BARRIER:
        ls_pass_barrier(model, node, mask);
        break;
    case NODE_WARP_BARRIER:
        ls_order_warps(model, mask, false);
        break;
    default:
        ls_rule_out(model, UNDEFINED, node);
    }
}

static void
run_list(struct model *model, struct node *list, struct mask *mask)
{
    for (; list && ls_any(mask) && !model->verdict.problem; list = list->next) {
        if (memcmp(mask, &model->live, sizeof *mask) == 0)
            for (int i = 0; i < MASK_WORDS; i++)
                model->strayed.words[i] &= ~mask->words[i];
        run_statement(model, list, mask);
    }
}

static bool
lies_in_frame(const struct array *array, unsigned function)
{
    return array->space == PRIVATE && array->owner == function;
}

static void
run_function(struct model *model, unsigned number, struct mask mask,
             uint64_t parameters[][MAX_THREADS], uint64_t *results)
{
    const struct kernel *kernel = model->kernel;
    struct frame *caller = model->frame;
    struct frame frame = {&kernel->functions[number],
                          ls_zeros(MAX_VARIABLES * model->threads, sizeof(uint64_t)), results,
                          NULL};
    model->frame = &frame;
    for (unsigned i = 0; parameters && i < PARAMETER_COUNT; i++)
        assign(model, i, &mask, parameters[i]);

    uint8_t *hidden[MAX_ARRAYS] = {0};
    for (unsigned slot = 0; slot < kernel->array_count; slot++) {
        if (lies_in_frame(&kernel->arrays[slot], number)) {
            hidden[slot] = model->memory[slot];
            model->memory[slot] = NULL;
            ls_reset_array(model, slot);
        }
    }

    run_list(model, frame.function->body, &mask);

    for (unsigned slot = 0; slot < kernel->array_count; slot++) {
        if (lies_in_frame(&kernel->arrays[slot], number)) {
            free(model->memory[slot]);
            model->memory[slot] = hidden[slot];
        }
    }
    free(frame.variables);
    model->frame = caller;
}

void
ls_call(struct model *model, struct node *call, const struct mask *mask, uint64_t *results)
{
    uint64_t parameters[PARAMETER_COUNT][MAX_THREADS];
    for (int i = 0; i < PARAMETER_COUNT; i++)
        ls_evaluate(model, call->child[i], mask, parameters[i]);
    struct mask usual = *mask, diverted = {0};
    if (call->child[2])
        diverted = ls_split(model, call->child[2], &usual);
    ls_each_thread (thread, model, mask)
        results[thread] = 0;

    if (model->call_depth == MAX_CALL_DEPTH || model->fuel < 0) {
        ls_rule_out(model, UNDEFINED, call);
        return;
    }
    model->call_depth++;
    run_function(model, call->slot, usual, parameters, results);
    if (ls_any(&diverted))
        run_function(model, call->other, diverted, parameters, results);
    model->call_depth--;
}

static void
run_block(struct model *model)
{
    for (unsigned slot = 0; slot < model->kernel->array_count; slot++)
        if (model->kernel->arrays[slot].space == SHARED)
            ls_reset_array(model, slot);
    model->live = model->strayed = (struct mask){0};
    for (unsigned thread = 0; thread < model->threads; thread++)
        ls_include(&model->live, thread);
    run_function(model, 0, model->live, NULL, NULL);
}

static struct verdict
run_grid(struct kernel *kernel, uint32_t warp_size, uint8_t *outputs[MAX_ARRAYS])
{
    struct model *model = ls_zeros(1, sizeof *model);
    model->kernel = kernel;
    model->warp_size = warp_size;
    model->threads = ls_volume(kernel->block);
    /* A small block costs the model more than its threads alone. */
    model->fuel = FUEL / (model->threads + 64);
    for (unsigned slot = 0; slot < kernel->array_count; slot++)
        if (ls_is_global(&kernel->arrays[slot]))
            ls_reset_array(model, slot);

    for (; model->block < ls_volume(kernel->grid) && !model->verdict.problem; model->block++)
        run_block(model);

    for (unsigned slot = 0; slot < kernel->array_count; slot++) {
        if (kernel->arrays[slot].space == GLOBAL)
            outputs[slot] = model->memory[slot];
        else
            free(model->memory[slot]);
        free(model->histories[slot]);
    }
    struct verdict verdict = model->verdict;
    free(model);
    return verdict;
}

struct verdict
ls_model(struct kernel *kernel, struct answer *answer)
{
    *answer = (struct answer){0};
    struct verdict verdict = {0};
    for (int i = 0; i < WARP_SIZE_COUNT && !verdict.problem; i++)
        verdict = run_grid(kernel, ls_warp_sizes[i], answer->arrays[i]);
    if (verdict.problem)
        ls_free_answer(answer);
    return verdict;
}

void
ls_free_answer(struct answer *answer)
{
    for (int i = 0; i < WARP_SIZE_COUNT; i++)
        for (int slot = 0; slot < MAX_ARRAYS; slot++)
            free(answer->arrays[i][slot]);
    *answer = (struct answer){0};
}

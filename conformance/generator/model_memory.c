/* model_memory.c: the host model's memory, and its test for races.
 *
 * Each element of a writable array remembers who has read, written and atomically changed it. Two
 * accesses are ordered if one thread made both, or a barrier of their block or their warp lay
 * between. Unordered accesses are allowed only if their order cannot matter: reads, stores of one
 * value, or atomics of one commuting kind whose results go unused.
 */
#include "conformance/generator/model.h"

#include <stdlib.h>
#include <string.h>

enum { NOBODY = 0, SEVERAL = -1 };

/* A summary of accesses that are not ordered among themselves. Numbers count from 1. */
struct visitors {
    int32_t block, warp, thread;
    uint32_t epoch, warp_epoch; /* the latest */
};

struct history {
    struct visitors readers, writers, atomics;
    bool written_whole; /* by the last store, which another of the same value may join */
    uint8_t atomic_op;
};

static bool
all_precede(const struct visitors *past, const struct visitors *now)
{
    if (past->block == NOBODY)
        return true;
    return past->block == now->block &&
           (past->epoch < now->epoch || past->thread == now->thread ||
            (past->warp == now->warp && past->warp_epoch < now->warp_epoch));
}

static void
add_visitor(struct visitors *past, const struct visitors *now)
{
    struct visitors both = *now;
    if (!all_precede(past, now)) {
        both.thread = SEVERAL;
        both.warp = past->warp == now->warp ? now->warp : SEVERAL;
        both.block = past->block == now->block ? now->block : SEVERAL;
    }
    *past = both;
}

/* Each of these records an access and returns whether it is free of races. */

static bool
note_read(struct history *history, const struct visitors *now)
{
    add_visitor(&history->readers, now);
    return all_precede(&history->writers, now) && all_precede(&history->atomics, now);
}

static bool
note_write(struct history *history, const struct visitors *now, bool whole, bool same_value)
{
    bool harmless = whole && history->written_whole && same_value;
    bool fine = (harmless || all_precede(&history->writers, now)) &&
                all_precede(&history->readers, now) && all_precede(&history->atomics, now);
    add_visitor(&history->writers, now);
    history->written_whole = whole;
    return fine;
}

static bool
note_atomic(struct history *history, const struct visitors *now, const struct node *node)
{
    if (node->flags & OBSERVES_OLD || node->op == EXCHANGE || node->op == COMPARE_EXCHANGE)
        return note_write(history, now, false, false) && note_read(history, now);

    uint8_t op = node->op == SUB || node->op == ADD_BY_RETRY ? ADD : node->op;
    /* The first of another kind must follow all before it, and precede all after it. */
    bool fine = history->atomics.block == NOBODY || history->atomic_op == op ||
                note_write(history, now, false, false);
    history->atomic_op = op;
    add_visitor(&history->atomics, now);
    return fine && all_precede(&history->readers, now) && all_precede(&history->writers, now);
}

void
ls_reset_array(struct model *model, unsigned slot)
{
    const struct array *array = &model->kernel->arrays[slot];
    free(model->memory[slot]);
    free(model->histories[slot]);
    model->memory[slot] =
        ls_is_global(array)
            ? ls_initial_contents(slot, array)
            : ls_zeros(array->space == PRIVATE ? model->threads : 1, ls_array_bytes(array));
    bool is_common = array->space == GLOBAL || array->space == SHARED;
    model->histories[slot] = is_common ? ls_zeros(array->length, sizeof(struct history)) : NULL;
}

void
ls_observe(struct model *model, unsigned thread, uint64_t value)
{
    uint8_t *trace = model->memory[TRACE_ARRAY];
    size_t index = model->block * model->threads + thread;
    uint64_t folded = value + (value >> 32) * 7;
    ls_write_element(trace, index, 32, ls_read_element(trace, index, 32) * 33 + folded + 1);
}

/* One thread's part in a load, a store or an atomic. */
struct access {
    unsigned thread, slot;
    uint64_t index, value, expected;
    bool apart; /* some live threads are elsewhere */
};

static void
check_access(struct model *model, struct node *node, const struct access *access, uint64_t old)
{
    const struct array *array = &model->kernel->arrays[access->slot];
    if (!model->histories[access->slot])
        return;
    struct history *history =
        &model->histories[access->slot][access->index * node->bits / array->bits];
    uint32_t warp = access->thread / model->warp_size;
    struct visitors now = {(int32_t)model->block + 1, (int32_t)warp + 1,
                           (int32_t)access->thread + 1, model->epoch,
                           model->warp_epochs[array->is_volatile][warp]};
    if (access->apart)
        ls_include(&model->strayed, access->thread);

    bool whole = node->bits == array->bits;
    if (array->space == SHARED && history->writers.block == NOBODY &&
        !(node->kind == NODE_STORE && whole))
        ls_rule_out(model, UNDEFINED, node); /* it has no value yet */

    bool fine = node->kind == NODE_LOAD    ? note_read(history, &now)
                : node->kind == NODE_STORE ? note_write(history, &now, whole, old == access->value)
                                           : note_atomic(history, &now, node);
    if (!fine)
        ls_rule_out(model, RACE, node);
}

static uint64_t
apply_atomic(struct model *model, const struct node *node, const struct access *access,
             uint64_t old)
{
    if (node->flags & OBSERVES_OLD)
        ls_observe(model, access->thread, old);
    if (node->op == EXCHANGE)
        return access->value;
    if (node->op == COMPARE_EXCHANGE)
        return old == access->expected ? access->value : old;
    if (node->op == TICKET) {
        uint8_t *tally = model->memory[TALLY_ARRAY];
        uint64_t step = (2 * old + access->value) * access->value;
        ls_write_element(tally, 0, 32, ls_read_element(tally, 0, 32) + step);
    }

    struct node operation = {NODE_BINARY, .bits = node->bits,
                             .op = node->op < BINARY_COUNT ? node->op : ADD};
    uint64_t result;
    ls_apply_binary(&operation, old, access->value, &result);
    return result;
}

/* Returns what the memory held before. */
static uint64_t
perform(struct model *model, struct node *node, const struct access *access)
{
    const struct array *array = &model->kernel->arrays[access->slot];
    if (access->index >= ls_array_bytes(array) / (node->bits / 8)) {
        ls_rule_out(model, OUT_OF_BOUNDS, node);
        return 0;
    }

    uint8_t *bytes = model->memory[access->slot];
    if (array->space == PRIVATE)
        bytes += access->thread * ls_array_bytes(array);
    uint64_t old = ls_read_element(bytes, access->index, node->bits);
    check_access(model, node, access, old);
    if (node->kind == NODE_STORE)
        ls_write_element(bytes, access->index, node->bits, access->value);
    else if (node->kind == NODE_ATOMIC)
        ls_write_element(bytes, access->index, node->bits, apply_atomic(model, node, access, old));
    return old;
}

void
ls_access(struct model *model, struct node *node, const struct mask *mask, uint64_t *results)
{
    operands in;
    ls_evaluate_children(model, node, mask, in);

    bool apart = memcmp(mask, &model->live, sizeof *mask) != 0;
    bool is_volatile = model->kernel->arrays[node->slot].is_volatile;
    if (is_volatile)
        ls_order_warps(model, mask, true);
    ls_each_thread (thread, model, mask) {
        /* An index narrower than a pointer is signed. */
        struct access access = {thread,
                                in[1][thread] ? node->other : node->slot,
                                ls_signed(in[0][thread], node->child[0]->bits),
                                in[2][thread],
                                in[3][thread],
                                apart};
        uint64_t old = perform(model, node, &access);
        if (results)
            results[thread] = old;
    }
    if (is_volatile)
        ls_order_warps(model, mask, true);
}

/* A thread that has returned counts as arrived. But if it left by a branch of its own, its warp may
 * run that branch after the barrier, so what it did to memory there is not ordered. */
static bool
left_unordered_accesses(const struct model *model)
{
    for (int i = 0; i < MASK_WORDS; i++)
        if (model->strayed.words[i] & ~model->live.words[i])
            return true;
    return false;
}

void
ls_pass_barrier(struct model *model, struct node *node, const struct mask *mask)
{
    if (memcmp(mask, &model->live, sizeof *mask) != 0 || model->irreducible_depth ||
        left_unordered_accesses(model))
        ls_rule_out(model, UNDEFINED, node);
    model->epoch++;
}

void
ls_order_warps(struct model *model, const struct mask *mask, bool is_volatile)
{
    if (model->irreducible_depth || left_unordered_accesses(model))
        return;
    for (unsigned first = 0; first < model->threads; first += model->warp_size)
        if (ls_lanes(model, mask, first) == ls_lanes(model, &model->live, first))
            model->warp_epochs[is_volatile][first / model->warp_size]++;
}

/* divergence.c: where lanes can be while a block runs, by following every pair of them.
 *
 * Two lanes part at a divergent branch. From then on the one at the earlier block moves (see
 * flow.h) and the other waits. If the first arrives where the second waits, that block is a
 * divergent join: its lanes came by different edges, or left a loop in different iterations.
 *
 * The sets are the "thread frontiers" of Diamos and others (MICRO 2011). */
#include "jit/simt/shapes.h"

static size_t
words_per_set(const struct ls_shapes *shapes)
{
    return ls_round_up(shapes->flow->count, 64) / 64;
}

static uint64_t *
set_of(const struct ls_shapes *shapes, unsigned index)
{
    return shapes->waiting + index * words_per_set(shapes);
}

/* The first member from `from` on, or the number of nodes. */
static unsigned
next_waiting(const struct ls_shapes *shapes, const struct ls_node *node, unsigned from)
{
    const uint64_t *set = set_of(shapes, node->index);
    for (; from < shapes->flow->count; from = (from | 63) + 1)
        if (set[from / 64] >> from % 64)
            return from + (unsigned)__builtin_ctzll(set[from / 64] >> from % 64);
    return shapes->flow->count;
}

#define ls_each_bit(other, shapes, node)                                                           \
    for (unsigned other = next_waiting(shapes, node, (node)->index);                               \
         (other) < (shapes)->flow->count; (other) = next_waiting(shapes, node, (other) + 1))

static bool
add_pair(struct ls_shapes *shapes, unsigned a, unsigned b)
{
    if (a == b) {
        bool known = shapes->divergent_join[a];
        shapes->divergent_join[a] = true;
        return !known;
    }
    unsigned later = a > b ? a : b;
    uint64_t *word = set_of(shapes, a < b ? a : b) + later / 64, old = *word;
    *word |= 1ull << later % 64;
    return *word != old;
}

bool
ls_is_divergent(const struct ls_shapes *shapes, const struct ls_node *node)
{
    return ls_condition_of(node) && ls_shape_of(shapes, ls_condition_of(node)).kind > LS_UNIFORM;
}

bool
ls_spread_divergence(struct ls_shapes *shapes)
{
    bool changed = false;
    for (unsigned i = 0; i < shapes->flow->count; i++) {
        const struct ls_node *node = shapes->flow->nodes[i];
        if (ls_is_divergent(shapes, node))
            changed |= add_pair(shapes, node->next[0]->index, node->next[1]->index);
        ls_each_bit (other, shapes, node)
            for (unsigned way = 0; way < node->next_count; way++)
                changed |= add_pair(shapes, node->next[way]->index, other);
    }
    return changed;
}

struct ls_list
ls_waiting_at(const struct ls_shapes *shapes, const struct ls_node *node)
{
    struct ls_list waiting = {0};
    ls_each_bit (other, shapes, node)
        ls_list_add(&waiting, shapes->flow->nodes[other]);
    return waiting;
}

bool
ls_is_converged(const struct ls_shapes *shapes, const struct ls_node *node)
{
    return next_waiting(shapes, node, node->index) == shapes->flow->count;
}

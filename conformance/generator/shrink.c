/* shrink.c: makes a failing kernel small enough to read.
 *
 * It tries one edit after another, and keeps each that leaves a kernel which the model accepts and
 * which still fails in the same way. Every edit makes the kernel simpler, so the process ends.
 */
#include "conformance/generator/trial.h"

#include <stdlib.h>
#include <time.h>

struct shrinker {
    struct kernel *kernel;
    struct kernel best; /* only ever assigned back, since its pointers lead into `kernel` */
    struct setup setup;
    struct report *report;
    time_t deadline;
    bool improved;
};

/* Keeps the edit that was just made, or undoes it. */
static bool
try_edit(struct shrinker *s)
{
    struct answer answer;
    if (time(NULL) < s->deadline && ls_model(s->kernel, &answer).problem == NO_PROBLEM) {
        struct trial trial;
        struct report report;
        ls_make_trial(&trial, s->kernel, &answer, ls_language_of(&s->setup));
        ls_run_trials(&trial, 1, &s->setup, &report);
        ls_free_trial(&trial);
        if (report.outcome == s->report->outcome) {
            *s->report = report;
            s->best = *s->kernel;
            return s->improved = true;
        }
    }
    *s->kernel = s->best;
    return false;
}

static void
shrink_sizes(struct shrinker *s, uint32_t sizes[3])
{
    for (int axis = 2; axis >= 0; axis--) {
        static const uint32_t candidates[] = {1, 2, 3, 4, 8, 9, 16, 17, 32, 33, 64, 65, 128};
        for (size_t i = 0; i < sizeof candidates / sizeof *candidates; i++) {
            if (candidates[i] >= sizes[axis])
                break;
            sizes[axis] = candidates[i];
            try_edit(s);
        }
    }
}

static bool
is_empty(const struct node *node)
{
    return node->kind == NODE_BLOCK && !node->child[0];
}

static void
shrink_statement(struct shrinker *s, struct node *node)
{
    /* The rest of a list at once saves many trials while the kernel is still large. */
    if (node->next && node->next->next) {
        node->next = NULL;
        try_edit(s);
    }
    if (is_empty(node))
        return;
    ls_erase(node);
    if (try_edit(s) ||
        (node->kind != NODE_IF && node->kind != NODE_LOOP && node->kind != NODE_SWITCH))
        return;

    for (int i = node->kind == NODE_SWITCH ? 2 : 1; i <= 2; i++) {
        if (!node->child[i])
            continue;
        ls_replace(node, (struct node){NODE_BLOCK, .child = {node->child[i]}});
        if (try_edit(s))
            return;
    }
    if (node->child[3]) {
        node->child[3] = NULL;
        try_edit(s);
    }
}

/* Tries each value of the node's width that lies under `below` in the node's place. */
static bool
try_descendants(struct shrinker *s, struct node *node, const struct node *below, int depth)
{
    for (int i = 0; i < CHILD_COUNT && depth > 0; i++) {
        const struct node *child = below->child[i];
        if (!child || child->kind == NODE_CONSTANT)
            continue;
        if (child->bits == node->bits) {
            ls_replace(node, *child);
            if (try_edit(s))
                return true;
        } else if (try_descendants(s, node, child, depth - 1)) {
            return true;
        }
    }
    return false;
}

static void
shrink_value(struct shrinker *s, struct node *node)
{
    if (node->kind == NODE_CONSTANT)
        return;
    for (uint64_t value = 0; value < 2; value++) {
        ls_erase(node);
        node->value = value;
        if (try_edit(s))
            return;
    }
    while (try_descendants(s, node, node, 3))
        ;
}

static bool
is_in_use(const struct kernel *kernel, unsigned number)
{
    struct usage usage;
    ls_find_usage(kernel, &usage);
    for (unsigned i = 0; i < usage.node_count; i++)
        if (usage.nodes[i] == number)
            return true;
    return false;
}

static void
shrink_nodes(struct shrinker *s, bool statements)
{
    struct usage usage;
    ls_find_usage(s->kernel, &usage);
    for (unsigned i = 0; i < usage.node_count && time(NULL) < s->deadline; i++) {
        struct node *node = &s->kernel->nodes[usage.nodes[i]];
        if ((node->kind >= NODE_BLOCK) != statements || !is_in_use(s->kernel, usage.nodes[i]))
            continue;
        if (statements)
            shrink_statement(s, node);
        else
            shrink_value(s, node);
    }
}

void
ls_shrink(struct kernel *kernel, const struct setup *setup, unsigned seconds, struct report *report)
{
    struct shrinker *s = ls_zeros(1, sizeof *s);
    s->kernel = kernel;
    s->best = *kernel;
    s->setup = *setup;
    s->setup.warp_size = report->warp_size;
    unsigned enough = setup->compiler ? 15 : 3;
    if (report->outcome == HUNG && s->setup.seconds > enough)
        s->setup.seconds = enough;
    s->report = report;
    s->deadline = time(NULL) + seconds;

    do {
        s->improved = false;
        shrink_sizes(s, kernel->grid);
        shrink_nodes(s, true);
        if (!s->improved) {
            shrink_sizes(s, kernel->block);
            shrink_nodes(s, false);
        }
    } while (s->improved);

    for (unsigned i = 0; i < kernel->node_count; i++)
        kernel->nodes[i].flags &= ~PROMISES;
    try_edit(s);
    free(s);
}

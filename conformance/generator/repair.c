/* repair.c: blunts whatever the model objects to, as little as will do.
 *
 * Only what a thread really executes is repaired. So an index, a divisor or a shift stays wild in
 * the lanes that a branch has switched off, which is where an engine must not act on it.
 */
#include "conformance/generator/kernel.h"

/* After this many repairs a node is erased, which ends the process however they interact. */
enum { MAX_ATTEMPTS = 2 };

static void
limit_operand(struct kernel *kernel, struct node *node)
{
    struct node **right = &node->child[1];
    if (node->op <= ASHR)
        *right = ls_binary_with(kernel, AND, *right, node->bits - 1);
    else
        *right = ls_binary_with(kernel, OR, ls_binary_with(kernel, AND, *right, 62), 1);
}

static void
limit_index(struct kernel *kernel, struct node *node)
{
    size_t bytes = ls_array_bytes(&kernel->arrays[node->slot]);
    if (node->child[1] && ls_array_bytes(&kernel->arrays[node->other]) < bytes)
        bytes = ls_array_bytes(&kernel->arrays[node->other]);
    uint64_t length = bytes / (node->bits / 8);

    struct node *index = ls_resize(kernel, node->child[0], 32, ZEXT);
    if (kernel->node_count % 3 == 0)
        index = ls_binary_with(kernel, UREM, index, length);
    else
        index =
            ls_binary_with(kernel, AND, index, (UINT64_C(1) << (63 - __builtin_clzll(length))) - 1);
    node->child[0] = ls_resize(kernel, index, 64, ZEXT);
}

static void
avoid_race(struct kernel *kernel, struct node *node)
{
    if (node->flags & OBSERVES_OLD) {
        node->flags &= ~OBSERVES_OLD;
        return;
    }
    bool is_shared = kernel->arrays[node->slot].space == SHARED;
    node->child[0] = ls_builtin(kernel, is_shared ? THREAD_IN_BLOCK : THREAD_IN_GRID, 0);
}

void
ls_repair(struct kernel *kernel, struct answer *answer)
{
    uint8_t attempts[MAX_NODES] = {0};
    for (;;) {
        struct verdict verdict = ls_model(kernel, answer);
        if (verdict.problem == NO_PROBLEM)
            return;

        struct node *culprit = verdict.culprit;
        if (verdict.problem == UNDEFINED || attempts[culprit - kernel->nodes]++ == MAX_ATTEMPTS)
            ls_erase(culprit);
        else if (verdict.problem == BAD_OPERAND)
            limit_operand(kernel, culprit);
        else if (verdict.problem == OUT_OF_BOUNDS)
            limit_index(kernel, culprit);
        else
            avoid_race(kernel, culprit);
    }
}

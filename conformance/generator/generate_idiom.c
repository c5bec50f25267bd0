/* generate_idiom.c: shapes of code that real kernels are full of, and that engines therefore have
 * special paths for. Chance alone would seldom put them together. */
#include "conformance/generator/generate.h"

/* a[min(max(i + c, 0), n)] or a[(i + c) % n], as at the edge of a stencil. */
static struct node *
edge_load(struct generator *g)
{
    struct kernel *k = g->kernel;
    unsigned slot = ls_any_array(g, LS_SPACE(INPUT));
    struct node *index = ls_value(g, 32, AFFINE, 0);
    index = ls_binary_with(k, ADD, index, (uint64_t)ls_below(g, 9) - 4);
    struct node *limit = g->function == 0 && ls_chance(g, 50)
                             ? ls_node(k, (struct node){NODE_ARGUMENT, .bits = 32})
                             : ls_constant(k, 32, 1 + ls_below(g, 2 * k->block[0]));
    enum binary op = LS_PICK(g, SMIN, SMIN, UMIN, UREM, SREM);
    if (op == SMIN || op == SREM)
        index = ls_binary_with(k, SMAX, index, 0);
    index = ls_resize(k, ls_binary(k, op, index, limit), 64, LS_PICK(g, ZEXT, SEXT));
    return ls_statement(g, NODE_OBSERVE, ls_load(g, slot, index));
}

static struct node *
field_index(struct generator *g, const struct node *element, unsigned fields, unsigned field)
{
    struct kernel *k = g->kernel;
    struct node *first = ls_resize(k, ls_copy(k, element), 64, ZEXT);
    return ls_binary_with(k, ADD, ls_binary_with(k, MUL, first, fields), field);
}

/* Reads the fields of an element, as of a float4, and writes those of another. */
static void
add_field_accesses(struct generator *g, struct body *body)
{
    struct kernel *k = g->kernel;
    unsigned from = ls_any_array(g, LS_SPACE(INPUT)), fields = LS_PICK(g, 2, 4);
    struct node *element = ls_small_value(g, 32, AFFINE, 256);
    if (ls_chance(g, 60))
        element = ls_builtin(k, THREAD_ID, 0);
    struct node *sum = ls_constant(k, k->arrays[from].bits, 0);
    for (unsigned field = 0; field < fields; field++)
        sum = ls_binary(k, ADD, ls_binary_with(k, MUL, sum, 3),
                        ls_load(g, from, field_index(g, element, fields, field)));
    ls_append(body, ls_statement(g, NODE_OBSERVE, sum));

    unsigned to = ls_any_array(g, LS_SPACE(GLOBAL) | LS_SPACE(SHARED));
    const struct layout *layout = &g->layouts[to];
    if (layout->reversed || layout->swizzle)
        return;
    element = ls_builtin(k, k->arrays[to].space == SHARED ? THREAD_IN_BLOCK : THREAD_IN_GRID, 0);
    for (unsigned field = 0; field < layout->stride; field++) {
        struct node *value = ls_value(g, k->arrays[to].bits, LS_PICK(g, AFFINE, VARYING), 0);
        ls_append(body, ls_store(g, to, field_index(g, element, layout->stride, field), value));
    }
}

/* for (j = start; j < end; j++) sum += a[j] * b[c[j]], as in a sparse product. */
static void
add_sparse_loop(struct generator *g, struct body *body)
{
    struct kernel *k = g->kernel;
    int j = ls_new_variable(g, 32, VARYING), end = ls_new_variable(g, 32, VARYING);
    int sum = ls_new_variable(g, 32, VARYING);
    if (sum < 0)
        return;
    ls_append(body, ls_assign(g, j, ls_small_value(g, 32, LS_PICK(g, AFFINE, VARYING), 512)));
    struct node *length = ls_small_value(g, 32, VARYING, 8);
    ls_append(body, ls_assign(g, end, ls_binary(k, ADD, ls_read_variable(g, j), length)));

    struct node *loads[3];
    for (int i = 0; i < 3; i++) {
        struct node *index =
            i < 2 ? ls_read_variable(g, j) : ls_binary_with(k, AND, loads[1], 1023);
        unsigned slot = ls_any_array(g, LS_SPACE(INPUT));
        loads[i] = ls_resize(k, ls_load(g, slot, ls_resize(k, index, 64, SEXT)), 32, ZEXT);
    }
    struct node *term = ls_binary(k, MUL, loads[0], loads[2]);
    struct node *loop = ls_statement(
        g, NODE_LOOP, ls_compare(k, SLT, ls_read_variable(g, j), ls_read_variable(g, end)));
    loop->child[1] = ls_assign(g, sum, ls_binary(k, ADD, ls_read_variable(g, sum), term));
    loop->child[2] = ls_assign(g, j, ls_binary_with(k, ADD, ls_read_variable(g, j), 1));
    ls_append(body, loop);
    ls_append(body, ls_statement(g, NODE_OBSERVE, ls_read_variable(g, sum)));
}

/* if (i >= n) return, before the barriers of those that stay. In a loop, more leave each time. */
static void
add_departure(struct generator *g, struct body *body)
{
    struct kernel *k = g->kernel;
    struct node *thread = ls_builtin(k, LS_PICK(g, THREAD_ID, THREAD_IN_BLOCK), 0);
    if (g->loop_depth) {
        struct node *counter = ls_read_variable(g, g->loops[g->loop_depth - 1].counter);
        struct node *step = ls_binary_with(k, AND, ls_resize(k, counter, 32, ZEXT), 7);
        thread = ls_binary(k, ADD, thread, ls_binary_with(k, MUL, step, LS_PICK(g, 1, 5, 32)));
    }
    uint32_t staying = k->block[0] - ls_below(g, (k->block[0] + 1) / 2);
    struct node *leaves = ls_compare(k, UGE, thread, ls_constant(k, 32, staying));
    ls_append(body, ls_if(g, leaves, ls_statement(g, NODE_RETURN, NULL)));
    ls_add_exchange(g, body, NODE_BARRIER);
}

void
ls_add_idiom(struct generator *g, struct body *body)
{
    unsigned roll = ls_below(g, 10);
    if (roll < 5 && g->features.barriers && g->features.divergent_returns && g->function == 0 &&
        g->control <= PER_BLOCK)
        add_departure(g, body);
    else if (roll % 3 == 0 && g->features.loops)
        add_sparse_loop(g, body);
    else if (roll % 3 == 1)
        add_field_accesses(g, body);
    else
        ls_append(body, edge_load(g));
}

/* generate_loop.c: random loops, which end because nothing else assigns their counters, and the
 * jumps that leave them early. */
#include "conformance/generator/generate.h"

/* for (counter = first; counter <test> limit; counter = counter <step> amount) */
struct count {
    struct node *first, *limit, *amount;
    enum compare test;
    enum binary step;
    enum spread counter_spread, exit_spread;
};

/* The counter is uniform even if each thread has a limit of its own, until it is read after the
 * loop. */
static struct count
count_up(struct generator *g, unsigned bits, enum spread spread)
{
    struct kernel *k = g->kernel;
    unsigned most = LS_PICK(g, 2, 4, 4, 8);
    struct node *limit =
        ls_chance(g, 15) ? ls_constant(k, bits, most) : ls_small_value(g, bits, spread, most);
    if (ls_chance(g, 50))
        limit = ls_binary_with(k, ADD, limit, 1);
    return (struct count){ls_constant(k, bits, 0),
                          limit,
                          ls_constant(k, bits, 1),
                          LS_PICK(g, ULT, SLT, ULE),
                          ADD,
                          PER_GRID,
                          spread};
}

static struct count
count_down(struct generator *g, unsigned bits, enum spread spread)
{
    struct kernel *k = g->kernel;
    bool halves = ls_chance(g, 50);
    return (struct count){ls_small_value(g, bits, spread, halves ? 32 : 8),
                          ls_constant(k, bits, 0),
                          ls_constant(k, bits, 1),
                          SGT,
                          halves ? LSHR : SUB,
                          spread,
                          spread};
}

/* A few steps from wherever the counter starts, which may take it over an edge of its type. */
static struct count
count_along(struct generator *g, unsigned bits, enum spread spread)
{
    struct kernel *k = g->kernel;
    struct node *first = ls_value(g, bits, spread < AFFINE ? spread : AFFINE, 1);
    uint64_t amount = LS_PICK(g, 1, 2, 7, 32, 50, UINT64_MAX);
    struct node *limit = ls_binary_with(k, ADD, ls_copy(k, first), amount * (2 + ls_below(g, 3)));
    return (struct count){first, limit, ls_constant(k, bits, amount), NE, ADD, spread, spread};
}

/* The loop by which a block or a grid shares out more elements than it has threads. */
static struct count
count_in_strides(struct generator *g, unsigned bits)
{
    struct kernel *k = g->kernel;
    uint32_t threads = ls_volume(k->block);
    return (struct count){ls_resize(k, ls_builtin(k, THREAD_IN_BLOCK, 0), bits, ZEXT),
                          ls_constant(k, bits, threads + ls_below(g, 3 * threads)),
                          ls_resize(k, ls_builtin(k, BLOCK_THREADS, 0), bits, ZEXT),
                          SLT,
                          ADD,
                          AFFINE,
                          AFFINE};
}

static struct count
any_count(struct generator *g)
{
    bool uniform = g->features.barriers && g->control <= PER_BLOCK && ls_chance(g, 50);
    enum spread spread = ls_any_spread(g, uniform ? PER_BLOCK : VARYING);
    unsigned bits = ls_any_bits(g), roll = ls_below(g, 10);
    if (roll < 2 && spread >= AFFINE)
        return count_in_strides(g, bits < 32 ? 32 : bits);
    if (roll < 6)
        return count_up(g, bits, spread);
    return roll < 8 ? count_down(g, bits, spread) : count_along(g, bits, spread);
}

/* A second way into the loop, and statements of its own for the threads that take it. */
static void
make_irreducible(struct generator *g, struct node *loop, struct body *step)
{
    unsigned visible = g->first_visible_loop;
    g->first_visible_loop = g->loop_depth;
    ls_append(step, ls_body(g, VARYING, 2));
    g->first_visible_loop = visible;
    loop->child[3] = ls_condition(g, ls_any_spread(g, VARYING), 1);
}

/* An engine may run such a body piece by piece, each for all the warps in turn. The last piece then
 * advances the counter for one warp while the next still needs it. */
static struct node *
body_with_barrier(struct generator *g, unsigned counter)
{
    struct body body = {0};
    ls_append(&body, ls_body(g, PER_BLOCK, 3));
    if (ls_chance(g, 70))
        ls_append(&body, ls_statement(g, NODE_BARRIER, NULL));
    if (ls_chance(g, 50))
        ls_append(&body, ls_body(g, PER_BLOCK, 2));
    if (ls_chance(g, 50))
        ls_append(&body, ls_statement(g, NODE_OBSERVE, ls_read_variable(g, counter)));
    return body.first;
}

static struct node *
loop_over(struct generator *g, const struct count *count, unsigned counter, struct node *limit)
{
    struct kernel *k = g->kernel;
    bool irreducible = g->features.irreducible && count->test != NE && ls_chance(g, 50);
    enum spread control = irreducible ? VARYING : count->exit_spread;
    struct node *loop =
        ls_statement(g, NODE_LOOP, ls_compare(k, count->test, ls_read_variable(g, counter), limit));
    if (ls_chance(g, 25))
        loop->flags = TESTS_LAST;

    g->is_counter[counter] = true;
    bool is_uniform =
        control <= PER_BLOCK && g->control <= PER_BLOCK && g->features.barriers && ls_chance(g, 75);
    g->loops[g->loop_depth].counter = counter;
    g->loops[g->loop_depth++].is_uniform = is_uniform;
    /* Threads may leave any other loop one by one, so a barrier has no place in it. */
    if (g->features.barriers && !is_uniform && control < PER_WARP)
        control = PER_WARP;
    loop->child[1] = is_uniform ? body_with_barrier(g, counter) : ls_body(g, control, 4);

    struct body step = {0};
    if (irreducible)
        make_irreducible(g, loop, &step);
    struct node *next = ls_binary(k, count->step, ls_read_variable(g, counter), count->amount);
    next->flags = ls_chance(g, g->features.promise_percent) ? PROMISES : 0;
    ls_append(&step, ls_assign(g, counter, next));
    loop->child[2] = step.first;

    g->loop_depth--;
    g->is_counter[counter] = false;
    if (control > g->spreads[counter] && g->features.tidy)
        g->spreads[counter] = control;
    return loop;
}

void
ls_add_loop(struct generator *g, struct body *body)
{
    struct count count = any_count(g);
    unsigned bits = count.first->bits;
    int counter = ls_new_variable(g, bits, count.counter_spread);
    int limit = ls_new_variable(g, bits, count.exit_spread);
    if (limit < 0)
        return;

    ls_append(body, ls_assign(g, limit, count.limit));
    ls_append(body, ls_assign(g, counter, count.first));
    g->is_counter[limit] = true;
    ls_append(body, loop_over(g, &count, counter, ls_read_variable(g, limit)));
    g->is_counter[limit] = false;
    if (ls_chance(g, 40))
        ls_append(body, ls_statement(g, NODE_OBSERVE, ls_read_variable(g, counter)));
}

static struct node *
any_return(struct generator *g)
{
    if (g->function > 0)
        return ls_statement(g, NODE_RETURN, ls_value(g, 32, ls_any_spread(g, VARYING), 1));
    /* If all the grid returned here, the rest of the kernel would be wasted. */
    if ((g->control == PER_GRID && g->loop_depth == 0) ||
        (g->control > PER_BLOCK && !g->features.divergent_returns))
        return NULL;
    return ls_statement(g, NODE_RETURN, NULL);
}

struct node *
ls_any_jump(struct generator *g)
{
    unsigned visible = g->loop_depth - g->first_visible_loop;
    if (visible == 0 || ls_chance(g, 15))
        return any_return(g);

    unsigned skipped = ls_chance(g, 50) ? 0 : ls_below(g, visible);
    for (unsigned i = 0; i <= skipped && g->control > PER_BLOCK; i++)
        if (g->loops[g->loop_depth - 1 - i].is_uniform)
            return NULL;
    return ls_node(g->kernel, (struct node){LS_PICK(g, NODE_BREAK, NODE_BREAK, NODE_CONTINUE),
                                            .slot = skipped});
}

struct node *
ls_early_exit(struct generator *g)
{
    struct kernel *k = g->kernel;
    bool stays_uniform = g->loops[g->loop_depth - 1].is_uniform;
    enum spread spread = ls_any_spread(g, stays_uniform ? PER_BLOCK : VARYING);
    unsigned counter = g->loops[g->loop_depth - 1].counter;
    struct node *when = ls_read_variable(g, counter);
    when = ls_binary(k, ADD, when, ls_value(g, when->bits, spread, 1));
    when = ls_binary_with(k, UREM, when, LS_PICK(g, 3, 3, 4, 5));
    struct node *condition = ls_compare(k, EQ, when, ls_constant(k, when->bits, ls_below(g, 3)));
    if (g->spreads[counter] > spread)
        spread = g->spreads[counter];
    return ls_if(g, condition, ls_arm(g, spread, 2, 100));
}

/* generate_statement.c: random statements, but for loops and the jumps out of them. */
#include "conformance/generator/generate.h"

enum {
    MAX_DEPTH = 5,
    OVERDRAFT =
        60, /* nodes past the limit, so that a statement begun near it still has some depth */
};

void
ls_append(struct body *body, struct node *statement)
{
    if (!statement)
        return;
    *(body->last ? &body->last->next : &body->first) = statement;
    for (body->last = statement; body->last->next;)
        body->last = body->last->next;
}

int
ls_new_variable(struct generator *g, unsigned bits, enum spread spread)
{
    struct function *function = &g->kernel->functions[g->function];
    if (function->variable_count == MAX_VARIABLES)
        return -1;
    unsigned slot = function->variable_count++;
    function->variables[slot].bits = bits;
    g->spreads[slot] = spread;
    return (int)slot;
}

struct node *
ls_assign(struct generator *g, unsigned slot, struct node *value)
{
    return ls_node(g->kernel, (struct node){NODE_ASSIGN, .slot = slot, .child = {value}});
}

struct node *
ls_statement(struct generator *g, enum node_kind kind, struct node *child)
{
    return ls_node(g->kernel, (struct node){kind, .child = {child}});
}

struct node *
ls_if(struct generator *g, struct node *condition, struct node *body)
{
    return ls_node(g->kernel, (struct node){NODE_IF, .child = {condition, body}});
}

struct node *
ls_body(struct generator *g, enum spread control, unsigned most)
{
    enum spread outer = g->control;
    g->control = control > outer ? control : outer;
    g->depth++;
    struct body body = {0};
    unsigned count = 1 + ls_below(g, most);
    do
        ls_add_statement(g, &body);
    while (--count > 0 && g->kernel->node_count < g->node_limit + OVERDRAFT);
    g->depth--;
    g->control = outer;
    return body.first;
}

static struct node *
observation(struct generator *g)
{
    unsigned bits = ls_any_bits(g);
    return ls_statement(g, NODE_OBSERVE, ls_value(g, bits, ls_any_spread(g, VARYING), 2));
}

/* An affine value is put to each of its uses: as a number, in a test, and as an address. */
static struct node *
affine_observation(struct generator *g)
{
    unsigned roll = ls_below(g, 10), bits = ls_any_bits(g);
    struct node *value = roll < 4   ? ls_value(g, bits, AFFINE, 3)
                         : roll < 7 ? ls_condition(g, AFFINE, 0)
                                    : ls_any_load(g, AFFINE, 2);
    return ls_statement(g, NODE_OBSERVE, value);
}

static struct node *
assignment(struct generator *g)
{
    const struct function *function = &g->kernel->functions[g->function];
    unsigned slot = ls_below(g, function->variable_count);
    enum spread spread = g->spreads[slot];
    bool would_diverge = g->control > PER_BLOCK && spread < g->control;
    if (g->is_counter[slot] || (would_diverge && g->features.tidy && spread <= PER_BLOCK))
        return observation(g);

    const struct variable *variable = &function->variables[slot];
    if (variable->array) {
        struct node *step = ls_small_value(g, 64, ls_any_spread(g, spread), 8);
        return ls_assign(g, slot, ls_binary(g->kernel, ADD, ls_read_variable(g, slot), step));
    }
    if (ls_chance(g, 50))
        return ls_assign(g, slot, ls_value(g, variable->bits, spread, 2));

    /* Carried round a loop, this keeps the spread or changes the stride in each iteration. */
    enum binary op = variable->bits == 1 ? XOR : LS_PICK(g, ADD, ADD, ADD, SUB, XOR, MUL);
    struct node *step = ls_value(g, variable->bits, ls_any_spread(g, spread), 1);
    struct node *next = ls_binary(g->kernel, op, ls_read_variable(g, slot), step);
    if (variable->bits > 1 && ls_chance(g, g->features.promise_percent))
        next->flags = PROMISES;
    return ls_assign(g, slot, next);
}

/* Barriers need uniform control round them, so kernels that have them get more of it. */
static enum spread
branch_spread(struct generator *g)
{
    bool uniform = g->features.barriers && g->control <= PER_BLOCK && ls_chance(g, 35);
    return ls_any_spread(g, uniform ? PER_BLOCK : VARYING);
}

struct node *
ls_arm(struct generator *g, enum spread control, unsigned most, unsigned jump_percent)
{
    struct body body = {0};
    bool jumps = g->features.jumps && ls_chance(g, jump_percent);
    if (!jumps || ls_chance(g, 50))
        ls_append(&body, ls_body(g, control, most));
    if (jumps) {
        enum spread outer = g->control;
        g->control = control > outer ? control : outer;
        ls_append(&body, ls_any_jump(g));
        g->control = outer;
    }
    return body.first;
}

static struct node *
branch(struct generator *g)
{
    enum spread spread = branch_spread(g);
    struct node *condition = ls_condition(g, spread, 2);
    struct node *node = ls_if(g, condition, ls_arm(g, spread, 3, g->loop_depth ? 35 : 12));
    if (ls_chance(g, 40))
        node->child[2] = ls_arm(g, spread, 2, 8);
    return node;
}

static struct node *
multiway_branch(struct generator *g)
{
    enum spread spread = branch_spread(g);
    unsigned bits = ls_any_bits(g), limit = LS_PICK(g, 4, 8);
    struct node *node = ls_statement(g, NODE_SWITCH, ls_small_value(g, bits, spread, limit));
    struct body cases = {0};
    for (unsigned i = 0, count = 2 + ls_below(g, 3), start = ls_below(g, limit); i < count; i++) {
        struct node *body = ls_chance(g, 85) ? ls_arm(g, spread, 2, 20) : NULL;
        struct node *label = ls_statement(g, NODE_CASE, body);
        label->value = (start + 3 * i) % limit;
        label->flags = !body || ls_chance(g, 25) ? FALLS_THROUGH : 0;
        ls_append(&cases, label);
    }
    node->child[1] = cases.first;
    if (ls_chance(g, 60))
        node->child[2] = ls_arm(g, spread, 1, 10);
    return node;
}

/* A path that would trap, hang or fault, behind a condition that no compiler can see is false. */
static struct node *
hazard(struct generator *g)
{
    struct kernel *k = g->kernel;
    struct node *value = ls_any_load(g, ls_any_spread(g, AFFINE), 1);
    struct node *never = ls_compare(k, EQ, value, ls_constant(k, value->bits, ls_random(g)));
    struct node *wild = ls_constant(k, 64, UINT64_C(1) << 44), *harm;
    unsigned roll = ls_below(g, HAZARD_COUNT + 2), slot = ls_any_array(g, LS_SPACE(GLOBAL));
    if (roll < HAZARD_COUNT)
        harm = ls_node(k, (struct node){NODE_HAZARD, .op = roll});
    else if (roll == HAZARD_COUNT)
        harm = ls_store(g, slot, wild, ls_constant(k, k->arrays[slot].bits, 1));
    else
        harm = ls_statement(g, NODE_OBSERVE, ls_load(g, slot, wild));
    return ls_if(g, never, harm);
}

void
ls_add_exchange(struct generator *g, struct body *body, enum node_kind meeting)
{
    struct kernel *k = g->kernel;
    unsigned slot = ls_any_array(g, LS_SPACE(SHARED));
    const struct array *array = &k->arrays[slot];
    if (meeting == NODE_WARP_BARRIER && array->is_volatile)
        meeting = NODE_BLOCK; /* volatile accesses keep a warp in step by themselves */

    struct node *index = ls_own_index(g, slot);
    struct node *value = ls_value(g, array->bits, LS_PICK(g, AFFINE, VARYING), 2);
    ls_append(body, ls_store(g, slot, index, value));
    ls_append(body, ls_statement(g, meeting, NULL));

    if (meeting == NODE_BARRIER) {
        index = ls_any_index(g, slot, ls_any_spread(g, VARYING), 1);
    } else {
        index = ls_own_index(g, slot);
        index = ls_binary_with(k, XOR, index, 1 + ls_below(g, 31));
    }
    struct node *load = ls_load(g, slot, index);
    int variable = ls_chance(g, 50) ? ls_new_variable(g, array->bits, VARYING) : -1;
    ls_append(body,
              variable < 0 ? ls_statement(g, NODE_OBSERVE, load) : ls_assign(g, variable, load));
    if (meeting == NODE_BARRIER && ls_chance(g, 30))
        ls_add_statement(g, body);
    ls_append(body, ls_statement(g, meeting, NULL));
}

static struct node *
call(struct generator *g)
{
    struct node *value = ls_any_call(g);
    if (!value)
        return observation(g);
    int variable = ls_chance(g, 60) ? ls_new_variable(g, 32, VARYING) : -1;
    return variable < 0 ? ls_statement(g, NODE_OBSERVE, value) : ls_assign(g, variable, value);
}

/* A cross-lane operation whose result shows which lanes are active. */
static struct node *
roll_call(struct generator *g)
{
    struct kernel *k = g->kernel;
    struct node node = {NODE_CROSS, LS_PICK(g, BALLOT, FIRST_LANE, SHUFFLE), .bits = 32};
    if (node.op == BALLOT) {
        node.bits = 64;
        node.child[0] = ls_constant(k, 1, 1);
    } else {
        node.child[0] = ls_value(g, 32, LS_PICK(g, AFFINE, VARYING), 0);
    }
    if (node.op == SHUFFLE)
        node.child[1] = ls_binary_with(k, XOR, ls_builtin(k, LANE_ID, 0), 1 + ls_below(g, 63));
    return ls_statement(g, NODE_OBSERVE, ls_node(k, node));
}

static struct node *
simple_statement(struct generator *g)
{
    unsigned roll = ls_below(g, 100);
    if (roll < 10 && g->features.calls)
        return call(g);
    if (roll >= 10 && roll < 22 && g->features.atomics)
        return ls_any_atomic(g);
    if (roll >= 22 && roll < 29 && g->features.hazards)
        return hazard(g);
    if (roll >= 29 && roll < (g->control > PER_WARP ? 55 : 33) && g->features.cross_lane)
        return roll_call(g);
    roll = ls_below(g, 100);
    return roll < 50 ? assignment(g) : roll < 75 ? observation(g) : ls_any_store(g);
}

void
ls_add_statement(struct generator *g, struct body *body)
{
    const struct features *features = &g->features;
    bool may_nest = g->depth < MAX_DEPTH && g->kernel->node_count < g->node_limit + OVERDRAFT / 2;
    bool may_meet = features->barriers && g->control <= PER_BLOCK;
    unsigned roll = ls_below(g, 100);
    if (features->idioms && may_nest && ls_chance(g, 20))
        ls_add_idiom(g, body);
    else if (features->indexing && ls_chance(g, 70))
        ls_append(body, affine_observation(g));
    else if (features->jumps && g->loop_depth && g->depth <= MAX_DEPTH && ls_chance(g, 22))
        ls_append(body, ls_early_exit(g));
    else if (roll < 22 && may_nest)
        ls_append(body, branch(g));
    else if (roll < 44 && may_nest && features->loops && g->loop_depth < MAX_LOOP_DEPTH)
        ls_add_loop(g, body);
    else if (roll < 50 && may_nest && features->switches)
        ls_append(body, multiway_branch(g));
    else if (roll >= 50 && roll < 62 && may_meet)
        ls_add_exchange(g, body, NODE_BARRIER);
    else if (roll >= 62 && roll < 68 && may_meet)
        ls_append(body, ls_statement(g, NODE_BARRIER, NULL));
    else if (roll >= 68 && roll < 80 && features->warp_memory && g->control <= PER_WARP)
        ls_add_exchange(g, body, NODE_WARP_BARRIER);
    else
        ls_append(body, simple_statement(g));
}

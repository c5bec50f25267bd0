/* generate_value.c: random expressions of a chosen width and spread. */
#include "conformance/generator/generate.h"

unsigned
ls_any_bits(struct generator *g)
{
    return LS_PICK(g, 8, 16, 32, 32, 32, 64);
}

enum spread
ls_any_spread(struct generator *g, enum spread widest)
{
    enum spread spread = LS_PICK(g, PER_GRID, PER_BLOCK, PER_WARP, AFFINE, AFFINE, VARYING);
    return spread < widest ? spread : widest;
}

uint64_t
ls_any_number(struct generator *g, unsigned bits)
{
    uint64_t number, edge = LS_PICK(g, 7, 8, bits - 1, bits - 1, bits / 2, bits / 2 - 1);
    switch (ls_below(g, 8)) {
    case 0:
        number = UINT64_C(1) << ls_below(g, 8);
        break;
    case 1: /* so near an edge that some lanes of a warp cross it */
        number = (UINT64_C(1) << edge) - ls_below(g, 70);
        break;
    case 2:
        number = -(uint64_t)ls_below(g, 70);
        break;
    case 3:
        number = ls_random(g);
        break;
    case 4:
        number = ls_below(g, 130);
        break;
    default:
        number = ls_below(g, 10);
    }
    return ls_truncate(number, bits);
}

static struct node *
promising(struct generator *g, struct node *node)
{
    if (ls_chance(g, g->features.promise_percent))
        node->flags |=
            LS_PICK(g, PROMISES, NO_SIGNED_WRAP, NO_SIGNED_WRAP, NO_UNSIGNED_WRAP | EXACT);
    return node;
}

static struct node *
resized(struct generator *g, struct node *value, unsigned bits)
{
    if (value->bits == bits)
        return value;
    return promising(g, ls_resize(g->kernel, value, bits, LS_PICK(g, ZEXT, SEXT)));
}

struct node *
ls_read_variable(struct generator *g, unsigned slot)
{
    unsigned bits = g->kernel->functions[g->function].variables[slot].bits;
    return ls_node(g->kernel, (struct node){NODE_VARIABLE, .bits = bits, .slot = slot});
}

/* Prefers a loop's counter, and a variable of just this spread. May be NULL. */
static struct node *
any_variable(struct generator *g, enum spread spread, bool is_boolean)
{
    const struct function *function = &g->kernel->functions[g->function];
    unsigned total = 0, chosen = 0;
    for (unsigned slot = 0; slot < function->variable_count; slot++) {
        if (g->spreads[slot] > spread || (function->variables[slot].bits == 1) != is_boolean)
            continue;
        unsigned weight = (g->spreads[slot] == spread ? 6 : 1) * (g->is_counter[slot] ? 3 : 1);
        total += weight;
        if (ls_below(g, total) < weight)
            chosen = slot;
    }
    return total ? ls_read_variable(g, chosen) : NULL;
}

static unsigned
any_axis(struct generator *g, const uint32_t size[3])
{
    unsigned axis = LS_PICK(g, 0, 0, 1, 1, 2);
    return size[axis] > 1 || ls_chance(g, 10) ? axis : 0;
}

/* Some of these are the same across a warp only for some block shapes or warp sizes. */
static struct node *
warp_number(struct generator *g)
{
    struct kernel *k = g->kernel;
    if (k->block[1] > 1 && ls_chance(g, 50))
        return ls_builtin(k, THREAD_ID, k->block[2] > 1 ? 1 + ls_below(g, 2) : 1);
    struct node *thread = ls_builtin(k, LS_PICK(g, THREAD_ID, THREAD_IN_BLOCK, THREAD_IN_GRID), 0);
    switch (ls_below(g, 4)) {
    case 0:
        return ls_binary(k, UDIV, thread, ls_builtin(k, WARP_SIZE, 0));
    case 1:
        return ls_binary_with(k, AND, thread, -LS_PICK(g, 16, 32, 64));
    default:
        return ls_binary_with(k, LSHR, thread, LS_PICK(g, 3, 4, 5, 5, 6, 6));
    }
}

static struct node *
thread_number(struct generator *g)
{
    struct kernel *k = g->kernel;
    unsigned axis = any_axis(g, k->block);
    switch (ls_below(g, 8)) {
    case 0:
        return ls_builtin(k, g->features.cross_lane ? LANE_ID : THREAD_IN_BLOCK, 0);
    case 1:
        return ls_builtin(k, LS_PICK(g, THREAD_IN_BLOCK, THREAD_IN_GRID), 0);
    case 2:
    case 3: {
        struct node *start =
            ls_binary(k, MUL, ls_builtin(k, BLOCK_ID, axis), ls_builtin(k, BLOCK_DIM, axis));
        return promising(g, ls_binary(k, ADD, start, ls_builtin(k, THREAD_ID, axis)));
    }
    default:
        return ls_builtin(k, THREAD_ID, axis);
    }
}

static struct node *
grid_value(struct generator *g, unsigned bits)
{
    struct kernel *k = g->kernel;
    if (g->function == 0 && ls_chance(g, 60)) {
        unsigned slot = ls_below(g, ARGUMENT_COUNT);
        return ls_node(k,
                       (struct node){NODE_ARGUMENT, .bits = ls_argument_bits[slot], .slot = slot});
    }
    if (ls_chance(g, 60))
        return ls_constant(k, bits, ls_any_number(g, bits));
    unsigned axis = any_axis(g, k->block);
    return ls_builtin(k, LS_PICK(g, BLOCK_DIM, GRID_DIM, GRID_DIM, WARP_SIZE), axis);
}

/* Of any width, though `bits` would suit best. */
static struct node *
leaf(struct generator *g, unsigned bits, enum spread spread)
{
    struct node *variable = ls_chance(g, 60) ? any_variable(g, spread, false) : NULL;
    if (variable)
        return variable;
    switch (spread) {
    case PER_GRID:
        return grid_value(g, bits);
    case PER_BLOCK:
        return ls_builtin(g->kernel, BLOCK_ID, any_axis(g, g->kernel->grid));
    case PER_WARP:
        return warp_number(g);
    case AFFINE:
        return thread_number(g);
    default:
        return ls_any_load(g, AFFINE, 0);
    }
}

/* A constant that makes `op` do something worth checking. */
static uint64_t
constant_for(struct generator *g, enum binary op, unsigned bits)
{
    if (op == SHL || op == LSHR || op == ASHR)
        return ls_below(g, ls_chance(g, 75) ? 7 : bits);
    if (op >= UDIV && op <= SREM)
        return LS_PICK(g, 2, 3, 4, 7, 8, 16, 24, 32, 32, 48, 64, 100);
    if (op >= AND && op <= XOR && ls_chance(g, 75)) {
        uint64_t bit = UINT64_C(1) << ls_below(g, 8);
        return LS_PICK(g, bit, bit - 1, bit - 1, -bit);
    }
    if (op == MUL && ls_chance(g, 70))
        return LS_PICK(g, 2, 3, 4, 5, 8, 33, UINT64_MAX);
    return ls_any_number(g, bits);
}

/* A uniform multiple of a power of two, which the lanes of a vector may all lie on one side of. */
static struct node *
round_value(struct generator *g, unsigned bits)
{
    struct node *factor = ls_small_value(g, bits, ls_any_spread(g, PER_WARP), 4);
    return ls_binary_with(g->kernel, SHL, ls_binary_with(g->kernel, ADD, factor, 1),
                          2 + ls_below(g, 4));
}

static struct node *
arithmetic(struct generator *g, unsigned bits, enum spread spread, int depth)
{
    enum binary op = spread == AFFINE || ls_chance(g, 30)
                         ? LS_PICK(g, ADD, ADD, ADD, ADD, ADD, SUB, SUB, MUL, MUL, SHL, AND, AND,
                                   OR, XOR, LSHR, ASHR, UDIV, UREM)
                         : ls_below(g, BINARY_COUNT);
    struct node *left = ls_value(g, bits, spread, depth - 1), *right;
    if (spread == AFFINE && (op <= SUB || op == UDIV || op == UREM) && ls_chance(g, 25))
        right = round_value(g, bits);
    else if (ls_chance(g, op <= SUB ? 40 : 70))
        right = ls_constant(g->kernel, bits, constant_for(g, op, bits));
    else
        right = ls_value(g, bits, ls_any_spread(g, spread), depth - 1);
    bool swapped = op <= XOR && ls_chance(g, 30);
    return promising(g, ls_binary(g->kernel, op, swapped ? right : left, swapped ? left : right));
}

/* if (d != 0) n / d: the lanes that skip it hold a divisor that would trap on a CPU. */
static struct node *
guarded_division(struct generator *g, unsigned bits, enum spread spread, int depth)
{
    struct kernel *k = g->kernel;
    struct node *divisor = ls_small_value(g, bits, ls_any_spread(g, spread), 4);
    struct node *guard = ls_compare(k, NE, ls_copy(k, divisor), ls_constant(k, bits, 0));
    struct node *dividend = ls_value(g, bits, spread, depth - 1);
    struct node *quotient = ls_binary(k, UDIV + ls_below(g, 4), dividend, divisor);
    return ls_node(k, (struct node){NODE_CHOICE, .bits = bits,
                                    .child = {guard, quotient, ls_constant(k, bits, 77)}});
}

static struct node *
selection(struct generator *g, unsigned bits, enum spread spread, int depth)
{
    /* Either the condition or the arms give the result its spread. */
    bool by_condition = spread != AFFINE && ls_chance(g, 50);
    struct node node = {LS_PICK(g, NODE_SELECT, NODE_CHOICE), .bits = bits};
    node.child[0] = ls_condition(g, by_condition ? spread : ls_any_spread(g, spread), depth - 1);
    for (int i = 1; i <= 2; i++)
        node.child[i] =
            ls_value(g, bits, by_condition ? ls_any_spread(g, spread) : spread, depth - 1);
    return ls_node(g->kernel, node);
}

static struct node *
real(struct generator *g, enum spread spread, int depth)
{
    struct node node = {NODE_REAL, .bits = LS_PICK(g, 32, 64)};
    node.op = ls_below(g, REAL_COUNT);
    for (int i = 0; i < 2; i++)
        node.child[i] = ls_value(g, node.bits, spread, depth - 1);
    return ls_node(g->kernel, node);
}

static struct node *
cross_lane(struct generator *g, enum spread spread, int depth)
{
    struct kernel *k = g->kernel;
    struct node node = {NODE_CROSS, .bits = 32};
    node.op = spread == VARYING && ls_chance(g, 60)
                  ? SHUFFLE
                  : LS_PICK(g, BALLOT, BALLOT, FIRST_LANE, READ_LANE);
    if (node.op == BALLOT) {
        node.bits = 64;
        node.child[0] = ls_chance(g, 30) ? ls_constant(k, 1, 1)
                                         : ls_condition(g, ls_any_spread(g, VARYING), depth - 1);
        /* Folded, so that the upper lanes count whatever width the value is cut to. */
        struct node *votes = ls_node(k, node);
        return ls_chance(g, 50) ? votes : ls_binary_with(k, UREM, votes, 251);
    }

    node.child[0] = ls_value(g, 32, ls_any_spread(g, VARYING), depth - 1);
    if (node.op == READ_LANE) {
        struct node first = {NODE_CROSS, FIRST_LANE, .bits = 32,
                             .child = {ls_builtin(k, LANE_ID, 0)}};
        node.child[1] = ls_chance(g, 50) ? ls_node(k, first) : ls_small_value(g, 32, PER_BLOCK, 8);
    } else if (node.op == SHUFFLE && ls_chance(g, 60)) {
        enum binary op = LS_PICK(g, XOR, ADD, SUB);
        node.child[1] =
            ls_binary(k, op, ls_builtin(k, LANE_ID, 0), ls_small_value(g, 32, PER_GRID, 64));
    } else if (node.op == SHUFFLE) {
        node.child[1] = ls_value(g, 32, ls_any_spread(g, VARYING), depth - 1);
    }
    return ls_node(k, node);
}

struct node *
ls_any_call(struct generator *g)
{
    /* Only later functions, so the one recursion is that which generate.c writes. */
    unsigned first = g->function + 1, count = g->kernel->function_count - first;
    if (count == 0)
        return NULL;

    struct node node = {NODE_CALL, .bits = 32, .slot = first + ls_below(g, count)};
    for (int i = 0; i < PARAMETER_COUNT; i++) {
        enum spread spread = g->parameter_spreads[node.slot][i];
        if (!g->features.tidy && ls_chance(g, 30))
            spread = ls_any_spread(g, VARYING);
        node.child[i] = ls_value(g, ls_parameter_bits[i], spread, 1);
    }
    if (g->features.indirect_calls && count > 1 && ls_chance(g, 60)) {
        node.other = first + (node.slot - first + 1) % count;
        node.child[2] = ls_condition(g, ls_any_spread(g, VARYING), 1);
    }
    return ls_node(g->kernel, node);
}

static struct node *
compound(struct generator *g, unsigned bits, enum spread spread, int depth)
{
    unsigned roll = ls_below(g, 100);
    if (roll < 14)
        return ls_value(g, ls_any_bits(g), spread, depth - (roll < 7));
    if (roll < 21)
        return selection(g, bits, spread, depth);
    if (spread == AFFINE || roll >= 62)
        return arithmetic(g, bits, spread, depth);
    if (roll < 33)
        return ls_any_load(g, spread == VARYING ? ls_any_spread(g, spread) : spread, depth - 1);
    if (roll < 36)
        return guarded_division(g, bits, spread, depth);
    if (roll < 39)
        return ls_condition(g, spread, depth - 1);
    if (roll < 44 && g->features.reals)
        return real(g, spread, depth);
    if (roll >= 44 && g->features.cross_lane && spread >= PER_WARP)
        return cross_lane(g, spread, depth);
    return arithmetic(g, bits, spread, depth);
}

struct node *
ls_value(struct generator *g, unsigned bits, enum spread spread, int depth)
{
    if (bits == 1)
        return ls_condition(g, spread, depth);
    bool is_leaf = depth <= 0 || ls_chance(g, 15);
    return resized(g, is_leaf ? leaf(g, bits, spread) : compound(g, bits, spread, depth), bits);
}

struct node *
ls_small_value(struct generator *g, unsigned bits, enum spread spread, unsigned limit)
{
    return ls_binary_with(g->kernel, AND, ls_value(g, bits, spread, ls_chance(g, 40)), limit - 1);
}

static struct node *
comparison(struct generator *g, enum spread spread, int depth)
{
    struct kernel *k = g->kernel;
    unsigned bits = ls_any_bits(g), roll = ls_below(g, 10);
    enum compare op = ls_below(g, COMPARE_COUNT);
    if (roll < 4 || (roll < 7 && spread < AFFINE)) {
        /* Both outcomes are likely. */
        unsigned limit = LS_PICK(g, 2, 4, 4, 8);
        struct node *small = ls_small_value(g, bits, spread, limit);
        bool splits_below = op == ULT || op == UGE || op == SLT || op == SGE;
        return ls_compare(k, op, small,
                          ls_constant(k, bits, ls_below(g, limit - 1) + splits_below));
    }
    if (roll < 7) {
        /* A bounds test, with its edge at or inside a warp. */
        struct node *thread = ls_chance(g, 60) ? thread_number(g) : ls_value(g, 32, AFFINE, 1);
        if (ls_chance(g, 25))
            return ls_compare(k, op, thread, round_value(g, 32));
        if (g->function == 0 && ls_chance(g, 40))
            return ls_compare(k, op, thread, ls_node(k, (struct node){NODE_ARGUMENT, .bits = 32}));
        uint64_t inside = ls_below(g, k->block[0]);
        return ls_compare(
            k, op, thread,
            ls_constant(k, 32, LS_PICK(g, 0, 1, 8, 15, 16, 16, 31, 32, 32, 64, inside, inside)));
    }
    struct node *left = ls_value(g, bits, spread, depth);
    return ls_compare(k, op, left, ls_value(g, bits, ls_any_spread(g, spread), depth - 1));
}

struct node *
ls_condition(struct generator *g, enum spread spread, int depth)
{
    struct node *variable = ls_chance(g, 12) ? any_variable(g, spread, true) : NULL;
    if (variable)
        return variable;
    if (depth <= 0 || ls_chance(g, 78))
        return comparison(g, spread, depth);

    struct node *left = ls_condition(g, ls_any_spread(g, spread), depth - 1);
    struct node *right = ls_condition(g, spread, depth - 1);
    if (ls_chance(g, 40))
        return ls_binary(g->kernel, LS_PICK(g, AND, OR, XOR), left, right);

    /* && or ||, in which the right side may be poison where the left has decided. */
    bool is_or = ls_chance(g, 50);
    struct node node = {LS_PICK(g, NODE_SELECT, NODE_CHOICE), .bits = 1, .child = {left}};
    node.child[is_or ? 2 : 1] = right;
    node.child[is_or ? 1 : 2] = ls_constant(g->kernel, 1, is_or);
    return ls_node(g->kernel, node);
}

/* generate_access.c: random loads, stores and atomics, and their indices. */
#include "conformance/generator/generate.h"

static bool
is_usable(const struct generator *g, unsigned slot)
{
    const struct array *array = &g->kernel->arrays[slot];
    return array->space != PRIVATE || array->owner == 0 || array->owner == g->function;
}

static unsigned
pick_array(struct generator *g, unsigned spaces, bool counters)
{
    unsigned count = 0, chosen = 0;
    for (unsigned slot = MAILBOX_ARRAY + 1; slot < g->kernel->array_count; slot++)
        if (spaces & LS_SPACE(g->kernel->arrays[slot].space) && is_usable(g, slot) &&
            g->layouts[slot].holds_counters == counters && ls_below(g, ++count) == 0)
            chosen = slot;
    return chosen;
}

unsigned
ls_any_array(struct generator *g, unsigned spaces)
{
    return pick_array(g, spaces, false);
}

struct node *
ls_own_index(struct generator *g, unsigned slot)
{
    struct kernel *k = g->kernel;
    const struct array *array = &k->arrays[slot];
    const struct layout *layout = &g->layouts[slot];
    if (array->space == PRIVATE)
        return ls_any_index(g, slot, ls_any_spread(g, VARYING), 1);

    struct node *index =
        ls_builtin(k, array->space == SHARED ? THREAD_IN_BLOCK : THREAD_IN_GRID, 0);
    if (layout->swizzle)
        index = ls_binary_with(k, XOR, index, layout->swizzle);
    if (layout->reversed)
        index = ls_binary(k, SUB, ls_constant(k, 32, array->length / layout->stride - 1), index);
    if (layout->stride > 1) {
        struct node *offset = ls_chance(g, 60)
                                  ? ls_constant(k, 32, ls_below(g, layout->stride))
                                  : ls_small_value(g, 32, ls_any_spread(g, VARYING), 2);
        index = ls_binary(k, ADD, ls_binary_with(k, MUL, index, layout->stride), offset);
        index->flags = ls_chance(g, g->features.promise_percent) ? PROMISES : 0;
    }
    return ls_resize(k, index, 64, LS_PICK(g, ZEXT, SEXT));
}

static struct node *
pointer_into(struct generator *g, unsigned slot, enum spread spread)
{
    const struct function *function = &g->kernel->functions[g->function];
    for (unsigned i = function->variable_count; i-- > 0;)
        if (function->variables[i].array == slot && (!g->features.tidy || g->spreads[i] <= spread))
            return ls_read_variable(g, i);
    return NULL;
}

/* May lie outside the array, which the repair then sees to. */
struct node *
ls_any_index(struct generator *g, unsigned slot, enum spread spread, int depth)
{
    struct kernel *k = g->kernel;
    struct node *pointer = pointer_into(g, slot, spread);
    if (pointer && ls_chance(g, 60))
        return pointer;
    if (spread == PER_GRID && ls_chance(g, 40))
        return ls_constant(k, 64, ls_below(g, k->arrays[slot].length));

    unsigned bits = ls_any_bits(g);
    struct node *index = ls_value(g, bits, spread, depth);
    if (bits <= 16 && ls_chance(g, 50)) /* crosses zero's edge in mid-warp more often */
        index = ls_binary_with(k, ADD, index, (UINT64_C(1) << (bits - ls_below(g, 2))) - 37);
    if (bits == 32 && ls_chance(g, 20))
        return index;
    enum cast extension = LS_PICK(g, ZEXT, SEXT);
    index = ls_resize(k, index, 64, extension);
    if (bits <= 16 && extension == SEXT)
        index = ls_binary_with(k, ADD, index, UINT64_C(1) << (bits - 1));
    return index;
}

static struct node *
access_node(struct generator *g, enum node_kind kind, unsigned slot, struct node *index)
{
    const struct array *array = &g->kernel->arrays[slot];
    struct node node = {kind, .bits = array->bits, .slot = slot, .child = {index}};
    node.flags = ls_chance(g, 70) ? IN_BOUNDS : 0;
    /* Only where no other thread can be writing the neighbours. */
    if (g->features.quads && (array->space == INPUT || array->space == PRIVATE) &&
        array->length % 4 == 0 && ls_chance(g, 60))
        node.flags |= IN_QUAD;
    return ls_node(g->kernel, node);
}

struct node *
ls_load(struct generator *g, unsigned slot, struct node *index)
{
    return access_node(g, NODE_LOAD, slot, index);
}

struct node *
ls_store(struct generator *g, unsigned slot, struct node *index, struct node *value)
{
    struct node *store = access_node(g, NODE_STORE, slot, index);
    store->child[2] = value;
    return store;
}

/* Now and then an access is narrower than the elements, or takes its pointer from either of two
 * arrays, which may lie in different address spaces. */
static void
vary_access(struct generator *g, struct node *access, unsigned spaces)
{
    const struct array *arrays = g->kernel->arrays;
    if (!g->features.pointers || arrays[access->slot].is_volatile || access->flags & IN_QUAD)
        return;
    if (access->bits > 8 && ls_chance(g, 12))
        access->bits /= 2;

    unsigned other = ls_chance(g, 20) ? ls_any_array(g, spaces) : 0;
    if (other && other != access->slot && !arrays[other].is_volatile &&
        arrays[other].bits >= access->bits) {
        access->other = other;
        access->child[1] = ls_condition(g, ls_any_spread(g, VARYING), 0);
    }
}

/* Gives an access an index that is out of bounds for some lanes, often a warp's first, and returns
 * the test that keeps them from it. */
static struct node *
guard_access(struct generator *g, struct node *access, struct node *thread)
{
    struct kernel *k = g->kernel;
    uint32_t length = k->arrays[access->slot].length, shift = 1 + ls_below(g, 40);
    struct node *index = ls_binary_with(k, ADD, thread, ls_chance(g, 70) ? -shift : length - shift);
    index->flags = ls_chance(g, g->features.promise_percent) ? PROMISES : 0;
    access->child[0] = ls_resize(k, index, 64, LS_PICK(g, ZEXT, ZEXT, SEXT));
    struct node *tested = ls_copy(k, index);
    tested->flags = 0;
    return ls_compare(k, ULT, tested, ls_constant(k, 32, length));
}

struct node *
ls_any_load(struct generator *g, enum spread spread, int depth)
{
    /* What others write, or what each thread has a copy of, is not uniform. */
    unsigned spaces = LS_SPACE(INPUT);
    if (spread >= AFFINE && ls_chance(g, 50))
        spaces |= LS_SPACE(GLOBAL) | LS_SPACE(SHARED) | LS_SPACE(PRIVATE);
    unsigned slot = ls_any_array(g, spaces);
    enum space space = g->kernel->arrays[slot].space;

    if (space == INPUT && spread >= AFFINE && ls_chance(g, 25)) {
        struct node *load = ls_load(g, slot, NULL);
        struct node *guard = guard_access(g, load, ls_value(g, 32, AFFINE, depth));
        return ls_node(g->kernel, (struct node){NODE_CHOICE, .bits = load->bits,
                                                .child = {guard, load,
                                                          ls_constant(g->kernel, load->bits, 5)}});
    }

    struct node *index;
    if (space == GLOBAL || space == SHARED)
        index = ls_own_index(g, slot);
    else if (depth <= 0 && spread == VARYING) /* or a varying leaf would be a load without end */
        index = ls_any_index(g, slot, AFFINE, 0);
    else
        index = ls_any_index(g, slot, space == PRIVATE ? ls_any_spread(g, AFFINE) : spread, depth);
    struct node *load = ls_load(g, slot, index);
    if (spread >= AFFINE && depth > 0)
        vary_access(g, load, spaces);
    return load;
}

struct node *
ls_any_store(struct generator *g)
{
    struct kernel *k = g->kernel;
    unsigned slot = ls_any_array(g, LS_SPACE(GLOBAL) | LS_SPACE(SHARED) | LS_SPACE(PRIVATE));
    enum space space = k->arrays[slot].space;
    enum spread spread = ls_any_spread(g, VARYING);
    struct node *store = ls_store(g, slot, NULL, NULL), *guard = NULL;

    unsigned roll = space == PRIVATE ? 100 : ls_below(g, 100);
    if (roll < 10) {
        guard = guard_access(g, store,
                             ls_builtin(k, space == SHARED ? THREAD_IN_BLOCK : THREAD_IN_GRID, 0));
    } else if (roll < 22) {
        /* One thread stores to a uniform address, so the lane that does it matters. */
        store->child[0] =
            space == SHARED ? ls_any_index(g, slot, PER_BLOCK, 1) : ls_own_index(g, slot);
        uint32_t chosen = ls_below(g, ls_volume(k->block));
        guard = ls_compare(k, EQ, ls_builtin(k, THREAD_IN_BLOCK, 0), ls_constant(k, 32, chosen));
    } else if (roll < 34) {
        /* Threads that meet at an element mostly agree on the value. */
        store->child[0] = ls_any_index(g, slot, spread, 1);
        spread = PER_GRID;
    } else {
        store->child[0] = ls_own_index(g, slot);
        vary_access(g, store, LS_SPACE(GLOBAL) | LS_SPACE(PRIVATE));
    }
    store->child[2] = ls_value(g, store->bits, spread, 2);
    return guard ? ls_if(g, guard, store) : store;
}

struct node *
ls_any_atomic(struct generator *g)
{
    unsigned spaces = LS_SPACE(GLOBAL) | LS_SPACE(SHARED);
    unsigned slot = ls_chance(g, 25) ? ls_any_array(g, spaces) : 0;
    struct node *atomic;
    if (slot && g->kernel->arrays[slot].bits >= 32) {
        /* On a thread's own element any operation has one right result. */
        atomic = access_node(g, NODE_ATOMIC, slot, ls_own_index(g, slot));
        atomic->op = LS_PICK(g, ADD, SUB, XOR, UMAX, SMIN, EXCHANGE, COMPARE_EXCHANGE);
        atomic->flags |= OBSERVES_OLD;
        if (atomic->op == COMPARE_EXCHANGE)
            atomic->child[3] = ls_small_value(g, atomic->bits, ls_any_spread(g, VARYING), 16);
    } else {
        slot = pick_array(g, spaces, true);
        struct node *index =
            ls_small_value(g, 32, ls_any_spread(g, VARYING), g->kernel->arrays[slot].length);
        atomic = access_node(g, NODE_ATOMIC, slot, index);
        atomic->op = g->layouts[slot].atomic_op;
        if (atomic->op == ADD)
            atomic->op = LS_PICK(g, ADD, ADD, SUB, ADD_BY_RETRY);
    }
    atomic->child[2] = ls_value(g, atomic->bits, ls_any_spread(g, VARYING), 1);
    return atomic;
}

/* generate.c: the frame of a random kernel: its features, launch, arrays and functions. */
#include "conformance/generator/generate.h"

#include <string.h>

uint64_t
ls_random(struct generator *g)
{
    return ls_mix(g->state += UINT64_C(0x9e3779b97f4a7c15));
}

uint32_t
ls_below(struct generator *g, uint32_t limit)
{
    return ls_random(g) % limit;
}

bool
ls_chance(struct generator *g, unsigned percent)
{
    return ls_below(g, 100) < percent;
}

static void
choose_features(struct generator *g)
{
    struct features *features = &g->features;
    features->barriers = ls_chance(g, 45);
    features->cross_lane = ls_chance(g, 45);
    features->warp_memory = ls_chance(g, 12);
    features->atomics = ls_chance(g, 30);
    features->calls = ls_chance(g, 35);
    features->recursion = features->calls && ls_chance(g, 40);
    features->indirect_calls = features->calls && ls_chance(g, 35);
    features->irreducible = ls_chance(g, 20);
    features->switches = ls_chance(g, 35);
    features->hazards = ls_chance(g, 35);
    features->jumps = ls_chance(g, 80);
    features->divergent_returns = ls_chance(g, 55);
    features->reals = ls_chance(g, 20);
    features->pointers = ls_chance(g, 40);
    features->quads = ls_chance(g, 20);
    features->broadcast = ls_chance(g, 8);
    features->indexing = ls_chance(g, 30);
    features->loops = features->barriers || ls_chance(g, 75);
    features->idioms = ls_chance(g, 45);
    features->tidy = ls_chance(g, features->barriers ? 70 : 25);
    features->promise_percent = LS_PICK(g, 0, 50, 100);
}

static void
choose_block(struct generator *g, uint32_t block[3])
{
    block[1] = block[2] = 1;
    unsigned dimensions = g->features.loops ? LS_PICK(g, 1, 1, 1, 2, 2, 3) : LS_PICK(g, 1, 2, 2, 3);
    if (dimensions == 1 && ls_chance(g, 50))
        block[0] = LS_PICK(g, 32, 64, 64, 96, 128, 128, 192, 256);
    else if (dimensions == 1 && ls_chance(g, 50))
        block[0] = LS_PICK(g, 1, 8, 16, 24, 31, 33, 40, 48, 63, 65, 80, 127, 129, 1000, 1024);
    else if (dimensions == 1)
        block[0] = 1 + ls_below(g, 200);
    else
        block[0] = LS_PICK(g, 1, 2, 3, 4, 5, 7, 8, 8, 12, 16, 16, 17, 24, 32, 32, 33, 48, 64);

    for (unsigned axis = 1; axis < dimensions; axis++) {
        do
            block[axis] = LS_PICK(g, 1, 2, 2, 3, 4, 4, 5, 8, 9, 16);
        while (ls_volume(block) > 320);
    }
}

static void
choose_launch(struct generator *g)
{
    struct kernel *k = g->kernel;
    choose_block(g, k->block);
    uint32_t threads = ls_volume(k->block);
    do {
        k->grid[0] = LS_PICK(g, 1, 2, 2, 3, 5);
        k->grid[1] = LS_PICK(g, 1, 1, 1, 2, 3);
        k->grid[2] = LS_PICK(g, 1, 1, 1, 1, 2);
    } while (ls_volume(k->grid) > 2 && ls_volume(k->grid) * threads > 800);

    /* The first is the `n` of `if (i < n)`. */
    k->arguments[0] = ls_below(g, k->block[0] * k->grid[0]) + 1;
    for (int i = 1; i < ARGUMENT_COUNT; i++)
        k->arguments[i] = ls_any_number(g, ls_argument_bits[i]);
    k->keeps_address_spaces = ls_chance(g, 25);
}

static unsigned
add_array(struct generator *g, enum space space, unsigned bits, uint32_t length)
{
    unsigned slot = g->kernel->array_count++;
    g->kernel->arrays[slot] = (struct array){space, bits, .length = length};
    return slot;
}

static unsigned
add_divided_array(struct generator *g, enum space space, uint32_t threads)
{
    struct layout layout = {.stride = threads > 320 ? 1 : LS_PICK(g, 1, 1, 1, 2, 2, 3, 4)};
    layout.reversed = ls_chance(g, 15);
    layout.swizzle = ls_chance(g, 15) ? 1 + ls_below(g, 31) : 0;
    /* Rounded up, so that a swizzled number stays inside. */
    unsigned slot = add_array(g, space, ls_any_bits(g), (threads + 31) / 32 * 32 * layout.stride);
    g->layouts[slot] = layout;
    return slot;
}

static void
add_counters(struct generator *g, enum space space)
{
    unsigned bits = LS_PICK(g, 32, 32, 64), slot = add_array(g, space, bits, LS_PICK(g, 2, 8, 64));
    g->layouts[slot].holds_counters = true;
    g->layouts[slot].atomic_op =
        LS_PICK(g, ADD, ADD, ADD, TICKET, TICKET, TICKET, AND, OR, XOR, UMIN, UMAX, SMIN, SMAX);
}

static void
add_arrays(struct generator *g)
{
    struct kernel *k = g->kernel;
    uint32_t threads = ls_volume(k->block), all_threads = threads * ls_volume(k->grid);
    add_array(g, GLOBAL, 32, all_threads);        /* TRACE_ARRAY */
    add_array(g, GLOBAL, 32, 1);                  /* TALLY_ARRAY */
    add_array(g, GLOBAL, 64, ls_volume(k->grid)); /* MAILBOX_ARRAY */
    /* One has room for any 16-bit index. The other ends at a page, where an overrun faults. */
    add_array(g, INPUT, LS_PICK(g, 8, 16, 32), 65536);
    add_array(g, INPUT, LS_PICK(g, 32, 32, 64), 1024);
    for (unsigned count = 1 + ls_below(g, 2); count > 0; count--)
        add_divided_array(g, GLOBAL, all_threads);

    if (g->features.barriers || g->features.warp_memory) {
        for (unsigned count = 1 + ls_below(g, 2); count > 0; count--) {
            struct array *array = &k->arrays[add_divided_array(g, SHARED, threads)];
            array->is_dynamic = count == 1 && ls_chance(g, 30);
            array->is_volatile = g->features.warp_memory && ls_chance(g, 50);
        }
    }
    if (g->features.atomics)
        add_counters(g, GLOBAL);
    if (g->features.atomics && g->features.barriers)
        add_counters(g, SHARED);
    for (unsigned count = LS_PICK(g, 0, 0, 1, 1, 2); count > 0; count--) {
        unsigned bits = ls_any_bits(g), length = LS_PICK(g, 2, 4, 5, 8, 19);
        k->arrays[add_array(g, PRIVATE, bits, length)].owner = ls_below(g, k->function_count);
    }
}

/* for (i = thread; i < length; i += threads) array[i] = 3 * i */
static void
add_filling(struct generator *g, struct body *body, unsigned slot, unsigned counter)
{
    struct kernel *k = g->kernel;
    const struct array *array = &k->arrays[slot];
    struct node *i = ls_read_variable(g, counter);
    struct node *loop =
        ls_statement(g, NODE_LOOP, ls_compare(k, ULT, i, ls_constant(k, 32, array->length)));
    struct node *value = ls_resize(k, ls_binary_with(k, MUL, ls_copy(k, i), 3), array->bits, ZEXT);
    loop->child[1] = ls_store(g, slot, ls_copy(k, i), value);
    loop->child[2] =
        ls_assign(g, counter, ls_binary(k, ADD, ls_copy(k, i), ls_builtin(k, BLOCK_THREADS, 0)));
    ls_append(body, ls_assign(g, counter, ls_builtin(k, THREAD_IN_BLOCK, 0)));
    ls_append(body, loop);
}

static void
fill_shared_arrays(struct generator *g, struct body *body)
{
    if (!ls_any_array(g, LS_SPACE(SHARED)))
        return;
    int counter = ls_new_variable(g, 32, AFFINE);
    for (unsigned slot = 0; slot < g->kernel->array_count; slot++)
        if (g->kernel->arrays[slot].space == SHARED)
            add_filling(g, body, slot, counter);
    ls_append(body, ls_statement(g, NODE_BARRIER, NULL));
}

static void
add_variables(struct generator *g, struct body *body, unsigned count)
{
    for (; count > 0; count--) {
        enum spread spread = ls_any_spread(g, VARYING);
        unsigned array =
            g->features.pointers && ls_chance(g, 25) ? ls_any_array(g, LS_SPACE(INPUT)) : 0;
        unsigned bits = array ? 64 : ls_chance(g, 12) ? 1 : ls_any_bits(g);
        struct node *value =
            array ? ls_small_value(g, 64, spread, 512) : ls_value(g, bits, spread, 1);
        int slot = ls_new_variable(g, bits, spread);
        g->kernel->functions[g->function].variables[slot].array = array;
        ls_append(body, ls_assign(g, slot, value));
    }
}

/* Lets the final state of variables and of shared and private arrays reach the trace. */
static void
observe_everything(struct generator *g, struct body *body)
{
    struct kernel *k = g->kernel;
    struct node *sum = ls_constant(k, 32, 0);
    for (unsigned slot = 0; slot < k->functions[g->function].variable_count; slot++) {
        struct node *variable = ls_read_variable(g, slot);
        if (ls_chance(g, 60))
            sum =
                ls_binary(k, ADD, ls_binary_with(k, MUL, sum, 5), ls_resize(k, variable, 32, ZEXT));
    }
    ls_append(body, ls_statement(g, NODE_OBSERVE, sum));

    if (g->function == 0 && g->features.barriers && ls_chance(g, 70))
        ls_append(body, ls_statement(g, NODE_BARRIER, NULL));
    for (unsigned slot = 0; slot < k->array_count; slot++) {
        const struct array *array = &k->arrays[slot];
        if (array->space < SHARED || array->owner != g->function)
            continue;
        struct node *index =
            ls_binary_with(k, UREM, ls_builtin(k, THREAD_IN_BLOCK, 0), array->length);
        ls_append(body, ls_statement(g, NODE_OBSERVE, ls_load(g, slot, index)));
    }
}

/* if (p & 3) observe(self(p - 1, ...)). The observation keeps it from being a tail call. */
static struct node *
recursion(struct generator *g)
{
    struct kernel *k = g->kernel;
    struct node *depth = ls_binary_with(k, AND, ls_read_variable(g, 0), 3);
    struct node call = {NODE_CALL, .bits = 32, .slot = g->function};
    call.child[0] = ls_binary_with(k, SUB, ls_read_variable(g, 0), 1);
    call.child[1] = ls_value(g, 64, g->spreads[1], 1);
    return ls_if(g, ls_compare(k, NE, depth, ls_constant(k, 32, 0)),
                 ls_statement(g, NODE_OBSERVE, ls_node(k, call)));
}

static void
add_statements(struct generator *g, struct body *body, unsigned nodes)
{
    g->node_limit = g->kernel->node_count + nodes;
    while (g->kernel->node_count < g->node_limit)
        ls_add_statement(g, body);
}

static void
begin_function(struct generator *g, unsigned number)
{
    g->function = number;
    memset(g->is_counter, 0, sizeof g->is_counter);
}

static void
generate_callee(struct generator *g, unsigned number)
{
    begin_function(g, number);
    for (int i = 0; i < PARAMETER_COUNT; i++) {
        g->parameter_spreads[number][i] = ls_any_spread(g, VARYING);
        ls_new_variable(g, ls_parameter_bits[i], g->parameter_spreads[number][i]);
    }
    bool recurses = g->features.recursion && ls_chance(g, 70);
    g->is_counter[0] = recurses;

    struct body body = {0};
    add_variables(g, &body, 1 + ls_below(g, 2));
    add_statements(g, &body, 5 + ls_below(g, 30));
    if (recurses) {
        ls_append(&body, recursion(g));
        add_statements(g, &body, 1);
    }
    observe_everything(g, &body);
    ls_append(&body, ls_statement(g, NODE_RETURN, ls_value(g, 32, ls_any_spread(g, VARYING), 1)));
    g->kernel->functions[number].body = body.first;
}

static struct node *
broadcast(struct generator *g)
{
    struct node node = {NODE_BROADCAST, .bits = 32, .child = {ls_value(g, 32, VARYING, 1)}};
    node.value = ls_below(g, ls_volume(g->kernel->block));
    return ls_statement(g, NODE_OBSERVE, ls_node(g->kernel, node));
}

static void
generate_entry(struct generator *g)
{
    begin_function(g, 0);
    struct body body = {0};
    fill_shared_arrays(g, &body);
    add_variables(g, &body, 2 + ls_below(g, 4));
    if (g->features.divergent_returns && ls_chance(g, 50)) {
        struct node *leaves = ls_condition(g, LS_PICK(g, PER_WARP, AFFINE), 0);
        ls_append(&body, ls_if(g, leaves, ls_statement(g, NODE_RETURN, NULL)));
    }
    /* Mostly small: the time to compile grows faster than the chance of meeting a fault. */
    add_statements(g, &body, LS_PICK(g, 20, 30, 50, 50, 150));
    if (g->features.calls)
        ls_append(&body, ls_statement(g, NODE_OBSERVE, ls_any_call(g)));
    if (g->features.broadcast)
        ls_append(&body, broadcast(g));
    add_statements(g, &body, LS_PICK(g, 1, 1, 20, 50));
    observe_everything(g, &body);
    g->kernel->functions[0].body = body.first;
}

void
ls_generate(struct kernel *kernel, uint64_t seed)
{
    memset(kernel, 0, sizeof *kernel);
    kernel->seed = seed;
    struct generator g = {kernel, .state = ls_mix(seed)};
    choose_features(&g);
    choose_launch(&g);
    kernel->function_count = !g.features.calls           ? 1
                             : g.features.indirect_calls ? 3 + ls_below(&g, 2)
                                                         : 2 + ls_below(&g, 2);
    add_arrays(&g);
    for (unsigned number = kernel->function_count - 1; number > 0; number--)
        generate_callee(&g, number);
    generate_entry(&g);
}

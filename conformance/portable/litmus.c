/* litmus.c: the memory model. Each script is played many times, and every outcome must be allowed.
 *
 * The allowed outcomes are found by trying every order of the steps. With a fence that covers both
 * actors, each actor's steps keep their order. Without one, steps at different places may swap. */
#include "conformance/portable/litmus.h"
#include "conformance/portable/gpu.h"

// clang-format off
static const struct test {
    const char *name;
    struct script script;
} tests[] = {
    {"message_passing",     {{{{'x', 1}, {'y', 1}}, {{'y', 0}, {'x', 0}}}}},
    {"store_buffering",     {{{{'x', 1}, {'y', 0}}, {{'y', 1}, {'x', 0}}}}},
    {"load_buffering",      {{{{'x', 0}, {'y', 1}}, {{'y', 0}, {'x', 1}}}}},
    {"two_plus_two_writes", {{{{'x', 1}, {'y', 2}}, {{'y', 1}, {'x', 2}}}}},
    {"r",                   {{{{'x', 1}, {'y', 1}}, {{'y', 2}, {'x', 0}}}}},
    {"s",                   {{{{'x', 2}, {'y', 1}}, {{'y', 0}, {'x', 1}}}}},
    {"causality",           {{{{'x', 1}}, {{'x', 0}, {'y', 1}}, {{'y', 0}, {'x', 0}}}}},
    {"independent_reads",   {{{{'x', 1}}, {{'y', 1}}, {{'x', 0}, {'y', 0}}, {{'y', 0}, {'x', 0}}}}},
    {"coherent_reads",      {{{{'x', 1}, {'x', 2}}, {{'x', 0}, {'x', 0}}}}},
    {"coherent_write_read", {{{{'x', 1}, {'x', 0}}, {{'x', 2}, {'x', 0}}}}},
    {"coherent_read_write", {{{{'x', 0}, {'x', 1}}, {{'x', 0}, {'x', 2}}}}},
};
// clang-format on

static const struct setting {
    const char *name;
    enum fence fence;
    bool in_blocks, in_shared;
} settings[] = {
    {"blocks_unfenced", NO_FENCE, true, false},
    {"blocks_device_fence", DEVICE_FENCE, true, false},
    {"blocks_system_fence", SYSTEM_FENCE, true, false},
    {"warps_block_fence", BLOCK_FENCE, false, false},
    {"warps_in_shared_memory", BLOCK_FENCE, false, true},
};

/* An outcome has two bits for what each step loaded, and two for what each place ends with. */
enum { STEPS = MOST_ACTORS * MOST_STEPS, MOST_OUTCOMES = 256 };

struct outcomes {
    unsigned list[MOST_OUTCOMES];
    size_t count;
};

static bool
has(const struct outcomes *set, unsigned outcome)
{
    for (size_t i = 0; i < set->count; i++)
        if (set->list[i] == outcome)
            return true;
    return false;
}

static void
include(struct outcomes *set, unsigned outcome)
{
    if (!has(set, outcome) && set->count < MOST_OUTCOMES)
        set->list[set->count++] = outcome;
}

/* `outcome` holds the loads so far and the places as they are. `done` has a bit for each step. */
static void
explore(const struct script *script, bool is_fenced, unsigned done, unsigned outcome,
        struct outcomes *allowed)
{
    bool is_over = true;
    for (int i = 0; i < STEPS; i++) {
        const struct step *step = &script->steps[i / MOST_STEPS][i % MOST_STEPS];
        if (!step->place || done >> i & 1)
            continue;
        is_over = false;
        bool overtakes = i % MOST_STEPS && !(done >> (i - 1) & 1);
        if (overtakes && (is_fenced || step[-1].place == step->place))
            continue;
        int at = 2 * (STEPS + step->place - 'x');
        unsigned next = step->value ? (outcome & ~(3U << at)) | (unsigned)step->value << at
                                    : outcome | (outcome >> at & 3) << 2 * i;
        explore(script, is_fenced, done | 1U << i, next, allowed);
    }
    if (is_over)
        include(allowed, outcome);
}

static unsigned
outcome_of(const struct stage *stage, int trial)
{
    unsigned outcome = 0;
    for (int i = 0; i < STEPS + PLACES; i++) {
        unsigned value = i < STEPS ? stage->loaded[i / MOST_STEPS][i % MOST_STEPS][trial]
                                   : stage->places[i - STEPS][trial];
        outcome |= (value < 3 ? value : 3) << 2 * i;
    }
    return outcome;
}

static const char *
describe(const struct script *script, unsigned outcome)
{
    static char text[256];
    int used = 0;
    for (int i = 0; i < STEPS; i++) {
        const struct step *step = &script->steps[i / MOST_STEPS][i % MOST_STEPS];
        if (step->place && !step->value)
            used += sprintf(text + used, "%c reads %c=%u, ", 'A' + i / MOST_STEPS, step->place,
                            outcome >> 2 * i & 3);
    }
    sprintf(text + used, "ends with x=%u y=%u", outcome >> 2 * STEPS & 3,
            outcome >> 2 * (STEPS + 1));
    return text;
}

static void
play(const struct script *script, const struct setting *setting, struct stage *result)
{
    struct script *given = gpu_device_memory(sizeof *given);
    struct stage *stage = gpu_device_memory(sizeof *stage);
    gpu_copy(given, script, sizeof *given);
    void **arguments =
        ARGUMENTS(&given, (void *)&setting->fence, &stage, (void *)&setting->in_shared);
    unsigned actors = 0;
    while (actors < MOST_ACTORS && script->steps[actors][0].place)
        actors++;
    if (setting->in_blocks)
        gpu_run(gpu_kernel("litmus", "play_in_blocks"), actors, ACTOR_THREADS, arguments);
    else
        gpu_run(gpu_kernel("litmus", "play_in_warps"), ROUNDS, MOST_ACTORS * ACTOR_THREADS,
                arguments);
    gpu_copy(result, stage, sizeof *stage);
    OK(cuMemFree, DEV(stage));
}

PRODUCT(litmus, has_an_allowed_outcome, FROM_MANUAL, tests, test, settings, setting)
{
    static struct stage stage;
    struct outcomes allowed = {0};
    explore(&test->script, setting->fence != NO_FENCE, 0, 0, &allowed);
    play(&test->script, setting, &stage);

    struct tally results = {0};
    size_t counts[MOST_OUTCOMES] = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        unsigned outcome = outcome_of(&stage, trial);
        bool is_allowed = has(&allowed, outcome);
        tally(&results, is_allowed, "forbidden: %s",
              is_allowed ? "" : describe(&test->script, outcome));
        for (size_t i = 0; i < allowed.count; i++)
            counts[i] += allowed.list[i] == outcome;
    }
    for (size_t i = 0; i < allowed.count; i++)
        ls_case_measure(describe(&test->script, allowed.list[i]), (double)counts[i]);
    expect_all_right(results);
}

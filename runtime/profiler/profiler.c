/* profiler.c: under `lockstep profile`, counts what each line would cost on a GPU, and notes when
 * each command ran. Each worker keeps its own tallies, which go to the ledger when the grid ends.
 */
#include "base/util.h"
#include "runtime/core/activity.h"
#include "runtime/core/box.h"
#include "runtime/exec/listener.h"
#include "runtime/profiler/costs.h"
#include "runtime/profiler/kernels.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct tally {
    struct ls_counts counts;
    struct ls_sample *worst; /* two, as in the record; NULL until there is an access */
};

struct worker {
    pthread_t thread;
    struct worker *next;
    struct tally lines[];
};

struct launch {
    const struct ls_profiled_kernel *kernel;
    const struct ls_code *code;
    const struct ls_profile *profile;
    pthread_mutex_t lock;
    struct worker *workers;
};

struct block {
    struct ls_heard_block heard;
    const struct launch *launch;
    struct tally *lines;
};

static pthread_mutex_t ledger_lock = PTHREAD_MUTEX_INITIALIZER;

/* A command runs on one thread from start to end, so this is the kernel of its activity record. */
static _Thread_local const struct ls_profiled_kernel *last_kernel;

static void *
or_lost(void *memory)
{
    if (!memory)
        ls_ledger_lose_counts();
    return memory;
}

static void *
begin_grid(struct ls_heard_grid *heard)
{
    const struct ls_grid *grid = heard->grid;
    last_kernel = ls_profiled_kernel(grid, heard->code);
    struct launch *launch = or_lost(last_kernel ? malloc(sizeof *launch) : NULL);
    if (!launch)
        return NULL;
    *launch =
        (struct launch){last_kernel, heard->code, grid->profile, PTHREAD_MUTEX_INITIALIZER, NULL};
    last_kernel->record->launches++;
    last_kernel->record->blocks += (uint64_t)grid->grid[0] * grid->grid[1] * grid->grid[2];
    return launch;
}

static struct worker *
this_worker(struct launch *launch)
{
    LS_LOCK(&launch->lock);
    struct worker *worker = launch->workers;
    while (worker && !pthread_equal(worker->thread, pthread_self()))
        worker = worker->next;
    if (worker)
        return worker;
    worker = calloc(1, sizeof *worker + launch->kernel->line_count * sizeof *worker->lines);
    if (worker) {
        worker->thread = pthread_self();
        worker->next = launch->workers;
        launch->workers = worker;
    }
    return worker;
}

static void *
begin_block(void *launch, const struct ls_heard_block *heard)
{
    struct worker *worker = this_worker(launch);
    struct block *block = or_lost(worker ? malloc(sizeof *block) : NULL);
    if (block)
        *block = (struct block){*heard, launch, worker->lines};
    return block;
}

static void
keep_sample(const struct block *block, struct tally *tally, enum ls_traffic traffic,
            struct ls_warp_access access, struct ls_cost cost, uint32_t warp)
{
    if (!tally->worst && !(tally->worst = calloc(2, sizeof *tally->worst)))
        return;
    bool shared = ls_is_shared_traffic(traffic);
    struct ls_sample *sample = &tally->worst[shared];
    const struct ls_heard_block *heard = &block->heard;
    if (!ls_is_worse(cost, heard->number, warp, sample))
        return;
    *sample = (struct ls_sample){.lanes = access.lanes,
                                 .cost = cost,
                                 .block_number = heard->number,
                                 .block = {heard->id[0], heard->id[1], heard->id[2]},
                                 .warp = warp,
                                 .bytes = access.bytes,
                                 .traffic = traffic};
    for (ls_lane_set left = access.lanes; left;) {
        uint32_t lane = ls_take_lane(&left);
        sample->addresses[lane] = access.addresses[lane] - (shared ? (uintptr_t)heard->shared : 0);
    }
}

static void
count_traffic(const struct block *block, struct tally *tally, enum ls_traffic traffic,
              struct ls_warp_access access, uint32_t warp)
{
    if (!access.lanes)
        return;
    struct ls_cost cost =
        ls_is_shared_traffic(traffic) ? ls_shared_cost(access) : ls_global_cost(access);
    ls_add_cost(&tally->counts.traffic[traffic], cost);
    keep_sample(block, tally, traffic, access, cost, warp);
}

/* A generic pointer may lead each lane to another space. */
static ls_lane_set
lanes_in(enum ls_memory_space space, const struct ls_frame *frame, const struct ls_probe *probe,
         const struct ls_warp_event *event)
{
    if (probe->space != LS_MEMORY_SPACE_UNKNOWN)
        return probe->space == space ? event->active : 0;
    const struct block *block = frame->listening;
    ls_lane_set lanes = 0;
    for (ls_lane_set left = event->active; left;) {
        uint32_t lane = ls_take_lane(&left);
        if (ls_space_at(frame, &block->heard, event->addresses[lane]) == space)
            lanes |= (ls_lane_set)1 << lane;
    }
    return lanes;
}

static const ls_taint *
hear(struct ls_frame *frame, const struct ls_warp_event *event)
{
    const struct block *block = frame->listening;
    const struct launch *launch = block->launch;
    const struct ls_probe *probe = &launch->code->probes[event->probe];
    struct tally *tally = &block->lines[launch->kernel->line_of_probe[event->probe]];
    bool stores = probe->kind == LS_PROBE_STORE;
    struct ls_warp_access access = {launch->profile, event->addresses, event->active, probe->bytes,
                                    stores};
    switch (probe->kind) {
    case LS_PROBE_LINE:
        tally->counts.instructions += probe->bytes;
        tally->counts.lane_instructions += (uint64_t)probe->bytes * ls_count_lanes(event->active);
        break;
    case LS_PROBE_BARRIER:
        tally->counts.barriers++;
        break;
    case LS_PROBE_EXCHANGE:
    case LS_PROBE_UPDATE:
        tally->counts.atomics += ls_count_lanes(event->active);
        tally->counts.colliding_atomics += ls_colliding_lanes(access);
        break;
    case LS_PROBE_LOAD:
    case LS_PROBE_STORE:
        access.lanes = lanes_in(LS_MEMORY_SPACE_GLOBAL, frame, probe, event);
        count_traffic(block, tally, stores ? LS_GLOBAL_STORES : LS_GLOBAL_LOADS, access,
                      event->warp);
        access.lanes = lanes_in(LS_MEMORY_SPACE_SHARED, frame, probe, event);
        count_traffic(block, tally, stores ? LS_SHARED_STORES : LS_SHARED_LOADS, access,
                      event->warp);
        break;
    default:
        break;
    }
    return ls_no_taints;
}

static void
end_grid(void *state, enum ls_fault fault)
{
    (void)fault;
    struct launch *launch = state;
    LS_LOCK(&ledger_lock);
    for (struct worker *next, *worker = launch->workers; worker; worker = next) {
        for (uint32_t i = 0; i < launch->kernel->line_count; i++) {
            struct ls_line_record *record = launch->kernel->lines[i];
            ls_add_counts(&record->counts, &worker->lines[i].counts);
            for (int space = 0; worker->lines[i].worst && space < 2; space++)
                ls_keep_worse(&record->worst[space], &worker->lines[i].worst[space]);
            free(worker->lines[i].worst);
        }
        next = worker->next;
        free(worker);
    }
    free(launch);
}

static void
describe_command(const struct ls_command *command, struct ls_span_record *span)
{
    if (command->kind == LS_COMMAND_LAUNCH) {
        span->kind = LS_SPAN_KERNEL;
        span->head.kernel = ls_ledger_place(last_kernel->record);
        memcpy(span->grid, command->launch.grid, sizeof span->grid);
    } else if (command->kind == LS_COMMAND_FILL) {
        span->kind = LS_SPAN_FILL;
        span->bytes = ls_box_bytes(command->fill.extent);
    } else {
        span->kind = command->copy.to_kind != LS_MEMORY_DEVICE     ? LS_SPAN_COPY_TO_HOST
                     : command->copy.from_kind != LS_MEMORY_DEVICE ? LS_SPAN_COPY_TO_DEVICE
                                                                   : LS_SPAN_COPY_ON_DEVICE;
        span->bytes = ls_box_bytes(command->copy.extent);
    }
}

static void
note_activity(const struct ls_activity *activity)
{
    if ((activity->command->kind == LS_COMMAND_LAUNCH && !last_kernel) || !ls_ledger_takes_span())
        return;
    struct ls_span_record *span = ls_ledger_reserve(sizeof *span);
    if (!span)
        return;
    span->begin_ns = activity->begin_ns;
    span->end_ns = activity->end_ns;
    span->process = (uint32_t)getpid();
    span->device = (uint32_t)activity->device;
    span->stream = activity->queue;
    describe_command(activity->command, span);
    ls_ledger_publish(&span->head, LS_RECORD_SPAN);
}

__attribute__((constructor)) static void
start_profiler(void)
{
    static const struct ls_listener listener = {
        .probing = LS_PROBING_OPTIMIZED,
        .begin_grid = begin_grid,
        .begin_block = begin_block,
        .hear = hear,
        .end_block = free,
        .end_grid = end_grid,
    };
    if (!ls_ledger_open())
        return;
    ls_exec_listen(&listener);
    ls_activity_listen(LS_FOR_PROFILER, note_activity);
}

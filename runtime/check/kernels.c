/* kernels.c: listens to kernels, and keeps the time of their blocks and warps (see threads.h). */
#include "runtime/check/threads.h"

#include <stdlib.h>
#include <string.h>

/* A grid this small runs on one thread, so that its report is the same every time. */
enum { SMALL_GRID_THREADS = 8192 };

atomic_bool ls_check_has_faulted;

/* Grids. */

static void
survey(struct ls_launch_state *launch)
{
    const struct ls_code *code = launch->code;
    bool tells_host = false;
    launch->signals = code->polls;
    for (const struct ls_probe *probe = code->probes; probe < code->probes + code->probe_count;
         probe++)
        if (probe->kind == LS_PROBE_FENCE || probe->kind == LS_PROBE_ARRIVE ||
            probe->flags & (LS_PROBE_RELEASES | LS_PROBE_ACQUIRES)) {
            launch->signals = true;
            tells_host |= probe->scope == LS_SCOPE_SYSTEM;
        }
    if (tells_host)
        ls_order_tell_host();
}

/* A pointer into a mapping may lead into the next. */
static void
mark_written_areas(struct ls_launch_state *launch)
{
    const struct ls_code *code = launch->code;
    for (const struct ls_probe *probe = code->probes; probe < code->probes + code->probe_count;
         probe++) {
        if (probe->kind != LS_PROBE_WRITES_THROUGH)
            continue;
        uint64_t pointer = 0;
        if (probe->object != LS_UNKNOWN_POINTER)
            memcpy(&pointer, (const char *)launch->grid->arguments + probe->object, sizeof pointer);
        struct ls_area *area = ls_area_at(pointer);
        if (area && area->allocation.source != LS_FROM_MAPPING)
            area->written_in = launch->first_moment;
        else
            launch->writes_anywhere = true;
    }
}

static void
free_launch(struct ls_launch_state *launch)
{
    free((void *)launch->last_areas);
    free(launch->sources);
    free(launch);
}

static void *
begin_grid(struct ls_heard_grid *heard)
{
    const struct ls_grid *grid = heard->grid;
    const struct ls_code *code = heard->code;
    struct ls_launch_state *launch = calloc(1, sizeof *launch);
    if (!launch)
        return NULL;
    launch->last_areas = calloc(code->probe_count, 2 * sizeof *launch->last_areas);
    launch->sources = calloc(code->probe_count, sizeof *launch->sources);
    if (!launch->last_areas || !launch->sources || !ls_phase_of_command(&launch->phase)) {
        free_launch(launch);
        return NULL;
    }
    launch->code = launch->phase.code = code;
    launch->unwritten_areas = launch->last_areas + code->probe_count;
    launch->grid = grid;
    launch->workspace = (uintptr_t)heard->workspace;
    launch->workspace_bytes = heard->workspace_bytes;
    launch->threads = grid->block[0] * grid->block[1] * grid->block[2];
    launch->warps = (launch->threads + code->width - 1) / code->width;
    launch->blocks = (uint64_t)grid->grid[0] * grid->grid[1] * grid->grid[2];
    launch->is_lockstep = ls_program_info(code->program)->ptx_target == 0;
    pthread_mutex_init(&launch->lock, NULL);
    memcpy(launch->phase.grid, grid->grid, sizeof grid->grid);
    memcpy(launch->phase.block, grid->block, sizeof grid->block);
    launch->phase.spans_devices = grid->multi_grid != NULL;
    survey(launch);
    launch->horizon = ls_phase_open(&launch->phase, launch->blocks);
    launch->first_moment = launch->phase.first;
    if (launch->signals && launch->horizon == launch->phase.first)
        ls_signals_reset();

    heard->alone = launch->blocks * launch->threads <= SMALL_GRID_THREADS;
    ls_areas_enter();
    ls_guard_enter();
    mark_written_areas(launch);
    return launch;
}

static void
end_grid(void *launch, enum ls_fault fault)
{
    if (fault != LS_FAULT_NONE)
        ls_check_has_faulted = true;
    ls_guard_leave();
    ls_areas_leave();
    free_launch(launch);
}

/* Blocks. A thread keeps their states for its next, with shadows whose records have grown old. */

static _Thread_local struct ls_block_state *spares;
static pthread_key_t at_thread_exit;

static void
free_spares(void *unused)
{
    (void)unused;
    for (struct ls_block_state *block; (block = spares); free(block)) {
        spares = block->next_spare;
        ls_area_drop_shadow(&block->shared);
        for (size_t i = 0; i < LS_COUNT_OF(block->warps); i++)
            free(block->warps[i].private_states);
    }
}

static void
create_key(void)
{
    pthread_key_create(&at_thread_exit, free_spares);
}

static struct ls_block_state *
take_block_state(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    struct ls_block_state *block = spares;
    if (block) {
        spares = block->next_spare;
        return block;
    }
    pthread_once(&once, create_key);
    pthread_setspecific(at_thread_exit, &spares);
    return calloc(1, sizeof *block);
}

static void
end_block(void *state)
{
    struct ls_block_state *block = state;
    if (block->awaits_lanes)
        ls_give_up_on_lanes(block);
    block->next_spare = spares;
    spares = block;
}

/* Records of a later moment than this block's would look like races, so they cannot stay. */
static bool
prepare_shared(struct ls_block_state *block, uint64_t last_base)
{
    struct ls_area *shared = &block->shared;
    shared->base = shared->start = (uintptr_t)block->heard.shared;
    shared->kind = LS_AREA_SHARED;
    shared->tainted_by = 0;
    if (shared->pages && shared->size == block->heard.shared_bytes && last_base < block->base) {
        memset(shared->states, LS_NEVER_WRITTEN, shared->size);
        return true;
    }
    ls_area_drop_shadow(shared);
    shared->size = block->heard.shared_bytes;
    return !shared->size || ls_area_make_shadow(shared);
}

static void
enter_phase(struct ls_block_state *block)
{
    const struct ls_launch_state *launch = block->launch;
    block->phase_first = launch->phase.first;
    block->phase_end = launch->phase.end;
    block->horizon = launch->horizon;
    block->base = launch->phase.first + block->heard.number * LS_MOMENTS_PER_BLOCK;
}

static void *
begin_block(void *state, const struct ls_heard_block *heard)
{
    struct ls_launch_state *launch = state;
    struct ls_block_state *block = take_block_state();
    if (!block)
        return NULL;
    uint64_t last_base = block->base;
    block->launch = launch;
    block->probes = launch->code->probes;
    block->width = launch->code->width;
    block->heard = *heard;
    block->now = block->floor = block->barriers = block->grid_barriers = 0;
    block->fenced[0] = block->fenced[1] = 0;
    block->has_knowledge = false;
    block->tried_objects = 0;
    block->verdict.phase.end = 0;
    enter_phase(block);
    for (struct ls_warp *warp = block->warps; warp < block->warps + launch->warps; warp++) {
        warp->time = warp->barriers = warp->grid_barriers = warp->synced_at = 0;
        warp->fenced[0] = warp->fenced[1] = warp->tainted_by = 0;
        warp->knowledge.horizon = warp->knowledge.count = 0;
        warp->has_met_in_part = false;
        warp->meeting_apart = 0;
    }
    if (prepare_shared(block, last_base))
        return block;
    end_block(block);
    return NULL;
}

/* Synchronization. */

/* When time runs out it stands still, and all within the block counts as ordered. */
static uint32_t
tick(struct ls_block_state *block)
{
    if (block->now + 1 < LS_MOMENTS_PER_BLOCK)
        return ++block->now;
    block->floor = LS_MOMENTS_PER_BLOCK;
    return block->now;
}

static void
meet(struct ls_block_state *block, const struct ls_warp_event *event)
{
    struct ls_warp *warp = &block->warps[event->warp];
    ls_lane_set lanes = event->active | warp->meeting_apart;
    warp->meeting_apart = 0;
    warp->time = tick(block);
    if (event->active == ls_lanes_of_warp(block, event->warp)) {
        warp->synced_at = warp->time;
        return;
    }
    if (!warp->has_met_in_part)
        memset(warp->lanes_met, 0, sizeof warp->lanes_met);
    warp->has_met_in_part = true;
    while (lanes)
        warp->lanes_met[ls_take_lane(&lanes)] = warp->time;
}

static void
fence(struct ls_block_state *block, const struct ls_warp_event *event, enum ls_scope scope)
{
    struct ls_warp *warp = &block->warps[event->warp];
    if (block->launch->is_lockstep)
        meet(block, event);
    else
        warp->time = tick(block);
    for (int wide = 0; wide <= (scope != LS_SCOPE_BLOCK); wide++)
        block->fenced[wide] = warp->fenced[wide] = warp->time;
}

/* The first warp to leave a barrier speaks for all, since the others have arrived or returned. */
static void
leave_barrier(struct ls_block_state *block, struct ls_warp *warp)
{
    if (warp->barriers++ == block->barriers) {
        block->barriers++;
        block->tried_objects = 0;
        block->floor = (uint32_t)ls_max(tick(block), block->floor);
        memcpy(block->fenced_before_barrier, block->fenced, sizeof block->fenced);
        if (block->has_knowledge)
            ls_signal_share(block);
    }
    warp->time = block->now;
    for (int wide = 0; wide < 2; wide++)
        warp->fenced[wide] =
            (uint32_t)ls_max(warp->fenced[wide], block->fenced_before_barrier[wide]);
}

static void
leave_grid_barrier(struct ls_block_state *block, struct ls_warp *warp)
{
    struct ls_launch_state *launch = block->launch;
    leave_barrier(block, warp);
    if (warp->grid_barriers++ < block->grid_barriers)
        return;
    LS_LOCK(&launch->lock);
    if (block->grid_barriers++ == launch->grid_barriers) {
        launch->grid_barriers++;
        launch->horizon = ls_phase_open(&launch->phase, launch->blocks);
    }
    enter_phase(block);
}

static void
check_use(const struct ls_actor *actor)
{
    static const char *const uses[] = {
        [LS_PROBE_BRANCH_ON] = "a branch depends on an uninitialized value",
        [LS_PROBE_ADDRESS_FROM] = "an address depends on an uninitialized value",
        [LS_PROBE_HAND_OVER] = "an uninitialized value is passed to a function",
    };
    for (ls_lane_set left = actor->event->active; left;) {
        uint32_t lane = ls_take_lane(&left);
        if (actor->event->taints[lane])
            ls_explain_undefined(actor, lane, actor->event->taints[lane], uses[actor->probe->kind]);
    }
}

/* Lanes that follow one another at the same flag have the same effect as one. */
static void
signal_each(struct ls_block_state *block, const struct ls_warp_event *event,
            void (*signal)(struct ls_block_state *, uint32_t, uint64_t))
{
    for (ls_lane_set left = event->active & ~(event->repeats & event->active << 1); left;)
        signal(block, event->warp, event->addresses[ls_take_lane(&left)]);
}

static void
release_flags(struct ls_block_state *block, const struct ls_warp_event *event)
{
    const struct ls_probe *probe = &block->probes[event->probe];
    if (probe->flags & LS_PROBE_RELEASES)
        fence(block, event, probe->scope);
    if (block->warps[event->warp].fenced[0])
        signal_each(block, event, ls_signal_release);
}

/* It acts as a flag of the block's own, whose address is its number. */
static void
pass_named_barrier(struct ls_block_state *block, const struct ls_warp_event *event, bool arrives)
{
    uint32_t lane = ls_lowest_lane(event->active);
    uint64_t number = event->values[lane] % LS_NAMED_BARRIERS;
    if (arrives) {
        fence(block, event, LS_SCOPE_BLOCK);
        ls_signal_release(block, event->warp, number);
    } else if (event->addresses[lane]) {
        ls_signal_acquire(block, event->warp, number);
    }
}

static __attribute__((noinline)) void
hear_other(struct ls_block_state *block, const struct ls_frame *frame,
           const struct ls_warp_event *event)
{
    const struct ls_probe *probe = &block->probes[event->probe];
    const struct ls_actor actor = ls_actor_of(block, frame, event);
    switch (probe->kind) {
    case LS_PROBE_FENCE:
        fence(block, event, probe->scope);
        break;
    case LS_PROBE_WARP_SYNC:
        meet(block, event);
        break;
    case LS_PROBE_BARRIER:
        if (ls_check_arrivals(block, event))
            leave_barrier(block, &block->warps[event->warp]);
        break;
    case LS_PROBE_GRID_BARRIER:
        if (ls_check_arrivals(block, event))
            leave_grid_barrier(block, &block->warps[event->warp]);
        break;
    case LS_PROBE_ARRIVE:
    case LS_PROBE_DEPART:
        pass_named_barrier(block, event, probe->kind == LS_PROBE_ARRIVE);
        break;
    case LS_PROBE_OBSERVED:
        if (block->launch->signals)
            signal_each(block, event, ls_signal_acquire);
        break;
    case LS_PROBE_NAMED_LANES:
        ls_check_masks(block, event);
        break;
    case LS_PROBE_DECLARE:
        ls_declare_private(&actor);
        break;
    default:
        check_use(&actor);
    }
}

static const ls_taint *
hear(struct ls_frame *frame, const struct ls_warp_event *event)
{
    struct ls_block_state *block = frame->listening;
    const struct ls_probe *probe = &block->probes[event->probe];
    if (block->awaits_lanes) {
        block->warps[event->warp].mask.gone_on |= event->active;
        block->warps[event->warp].waiting &= ~event->active;
    }
    if (probe->kind == LS_PROBE_BARRIER && !block->awaits_lanes &&
        event->active == ls_lanes_of_warp(block, event->warp)) {
        leave_barrier(block, &block->warps[event->warp]);
        return ls_no_taints;
    }
    if (!ls_probe_is_access(probe)) {
        hear_other(block, frame, event);
        return ls_no_taints;
    }
    if (probe->kind == LS_PROBE_LOAD ||
        !(probe->flags & (LS_PROBE_IS_ATOMIC | LS_PROBE_IS_VOLATILE)))
        return ls_check_access(block, frame, event);
    ls_check_access(block, frame, event);
    release_flags(block, event);
    return ls_no_taints;
}

static void
hang(void *state, const struct ls_hang *waiting)
{
    ls_explain_hang(&((struct ls_launch_state *)state)->phase, waiting);
}

const struct ls_listener ls_check_listener = {
    .probing = LS_PROBING_SOURCE,
    .begin_grid = begin_grid,
    .begin_block = begin_block,
    .hear = hear,
    .end_block = end_block,
    .end_grid = end_grid,
    .hang = hang,
};

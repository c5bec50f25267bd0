/* blocks.c: a worker takes blocks, and runs each to its end.
 *
 * A kernel of loops is one call for each block. Otherwise each warp is a fiber, and the worker goes
 * round them. If a block waits for other blocks, at a grid barrier or by polling, the worker takes
 * on more, so that the one it waits for gets to run. */
#include "runtime/exec/machine.h"
#include "runtime/exec/pool.h"
#include "runtime/exec/worker.h"

#include <sched.h>
#include <stdlib.h>

enum {
    LARGEST_BATCH = 1024,
    /* How long other workers get to do their part, before this one takes on more than its own. */
    PATIENCE_NANOSECONDS = 200000,
    /* Unless the launch is cooperative: a GPU too holds only so many at once. */
    MAX_RESIDENT_FIBERS = 8192,
    SHARED_ALIGNMENT = 4096,
};

struct block {
    struct block *next;
    struct ls_region *shared;
    bool at_grid_barrier;
    uint64_t barriers_passed;
    struct ls_named_barriers barriers;
    enum ls_warp_state states[LS_MAX_BLOCK_THREADS];
    struct ls_fiber fibers[];
};

struct residents {
    struct ls_run *run;
    struct block *first, **end;
    uint64_t count;
    uint64_t next, batch_end; /* block numbers */
    uint32_t fiber_count, fibers_per_warp, warp_count;
};

static bool
has_failed(struct ls_run *run)
{
    return atomic_load_explicit(&run->failed, memory_order_relaxed);
}

static void
suspend_warp(struct ls_frame *frame, uint32_t kind)
{
    struct ls_fiber *fiber = (struct ls_fiber *)frame;
    fiber->waits_for = (enum ls_wait)kind;
    ls_fiber_suspend(fiber);
}

static struct ls_region *
take_shared_memory(struct ls_run *run)
{
    size_t size = (size_t)run->code->shared_bytes + run->grid->dynamic_shared_bytes;
    struct ls_region *region =
        ls_region_take(&ls_worker.shared_memory, SHARED_ALIGNMENT + size + LS_SHARED_MARGIN, true);
    if (!region) {
        ls_fail_for_memory(run);
        return NULL;
    }
    /* A masked access whose idle lanes reach into an untouched page is a hundred times slower. */
    region->start[SHARED_ALIGNMENT - 1] =
        region->start[SHARED_ALIGNMENT + size + LS_SHARED_MARGIN - 1] = 0;
    return region;
}

/* What is written would have left the cache anyway, by the time that anyone wants it. */
static bool
streams(const struct ls_run *run)
{
    const uint32_t *size = run->grid->block;
    return run->code->streamed_bytes &&
           (double)run->block_count * size[0] * size[1] * size[2] * run->code->streamed_bytes >
               2.0 * (double)ls_last_cache_bytes();
}

static struct ls_fiber
new_fiber(const struct ls_run *run, const struct ls_region *shared, void (*body)(struct ls_fiber *))
{
    const struct ls_grid *grid = run->grid;
    return (struct ls_fiber){
        .frame = {.block_dim = {grid->block[0], grid->block[1], grid->block[2]},
                  .grid_dim = {grid->grid[0], grid->grid[1], grid->grid[2]},
                  .dynamic_shared_bytes = grid->dynamic_shared_bytes,
                  .cooperative = grid->cooperative,
                  .unstreamed_bits = streams(run) ? LS_LINE_BYTES - 1 : UINT64_MAX,
                  .data = grid->data,
                  .service = ls_serve,
                  .wait = run->code->debuggable                        ? ls_debuggable_wait
                          : run->code->schedule == LS_SCHEDULE_THREADS ? ls_thread_wait
                                                                       : suspend_warp},
        .body = body,
        .shared = shared->start + SHARED_ALIGNMENT,
    };
}

static void
set_block_id(struct ls_frame *frame, uint64_t number)
{
    for (int axis = 0; axis < 3; axis++) {
        frame->block_id[axis] = (uint32_t)(number % frame->grid_dim[axis]);
        number /= frame->grid_dim[axis];
    }
}

static void
run_loops(struct ls_fiber *fiber)
{
    struct ls_run *run = ls_worker.run;
    struct ls_frame *frame = &fiber->frame;
    ls_entry *entry = run->code->entry;
    const void *arguments = run->grid->arguments;
    for (uint64_t number, end;
         !has_failed(run) && (number = ls_take_piece(run->blocks, LARGEST_BATCH, &end)) < end;)
        for (set_block_id(frame, number); number < end && !has_failed(run);) {
            uint32_t x = frame->block_id[0], in_row = frame->grid_dim[0] - x;
            frame->sweep = !run->code->sweeps      ? 1
                           : end - number < in_row ? (uint32_t)(end - number)
                                                   : in_row;
            if (run->code->probe_count > 1)
                ls_listen_to_block(run, fiber);
            entry(frame, arguments, fiber->shared);
            if (frame->listening)
                ls_leave_block(run, fiber);
            number += frame->sweep;
            frame->block_id[0] = x + frame->sweep;
            if (frame->sweep == in_row && number < end)
                set_block_id(frame, number);
        }
}

static void
run_entry(struct ls_fiber *fiber)
{
    ls_worker.run->code->entry(&fiber->frame, ls_worker.run->grid->arguments, fiber->shared);
}

static void
admit_block(struct residents *residents)
{
    struct ls_run *run = residents->run;
    /* A block that others may wait for must not sit in a batch. */
    uint64_t batch = run->code->polls || run->grid->cooperative ? 1 : LARGEST_BATCH;
    if (residents->next == residents->batch_end)
        residents->next = ls_take_piece(run->blocks, batch, &residents->batch_end);
    if (residents->next == residents->batch_end)
        return;

    struct block *block = malloc(sizeof *block + residents->fiber_count * sizeof *block->fibers);
    struct ls_region *shared = block ? take_shared_memory(run) : NULL;
    if (!shared) {
        ls_fail_for_memory(run);
        free(block);
        return;
    }
    block->next = NULL;
    block->shared = shared;
    block->at_grid_barrier = false;
    block->barriers = (struct ls_named_barriers){0};
    struct ls_fiber model = new_fiber(run, shared, run_entry);
    model.barriers = &block->barriers;
    /* A block that polls may count on earlier ones having started. */
    set_block_id(&model.frame, ls_shuffled(run->code->polls ? 0 : run->shuffle, residents->next++,
                                           run->block_count));
    ls_listen_to_block(run, &model);
    for (uint32_t i = 0; i < residents->fiber_count; i++) {
        block->states[i] = LS_WARP_READY;
        block->fibers[i] = model;
        block->fibers[i].frame.chunk = i;
    }
    if (run->code->debuggable)
        ls_carriers_assign(block->fibers, residents->fiber_count);
    *residents->end = block;
    residents->end = &block->next;
    residents->count++;
}

static void
remove_block(struct residents *residents, struct block **link)
{
    struct block *block = *link;
    *link = block->next;
    if (!*link)
        residents->end = link;
    residents->count--;
    ls_leave_block(residents->run, &block->fibers[0]);
    for (uint32_t i = 0; i < residents->fiber_count; i++)
        (block->fibers[i].frame.turn ? ls_carrier_release : ls_fiber_discard)(&block->fibers[i]);
    ls_region_return(&ls_worker.shared_memory, block->shared);
    free(block);
}

/* `block` is NULL if it has finished. */
static void
arrive_at_grid_barrier(struct ls_run *run, struct block *block)
{
    pthread_mutex_lock(&run->barrier_lock);
    if (block) {
        block->at_grid_barrier = true;
        block->barriers_passed = run->barriers_passed;
    }
    ++*(block ? &run->arrived : &run->finished);
    if (run->arrived + run->finished == run->block_count) {
        run->arrived = 0;
        run->barriers_passed++;
    }
    pthread_mutex_unlock(&run->barrier_lock);
}

enum ls_warp_state
ls_state_of(const struct ls_fiber *fiber)
{
    if (fiber->finished)
        return LS_WARP_FINISHED;
    return fiber->waits_for == LS_WAIT_BARRIER        ? LS_WARP_AT_BARRIER
           : fiber->waits_for == LS_WAIT_GRID_BARRIER ? LS_WARP_AT_GRID_BARRIER
                                                      : LS_WARP_READY;
}

static enum ls_warp_state
advance_warp(const struct residents *residents, struct block *block, uint32_t warp)
{
    uint32_t first = warp * residents->fibers_per_warp, left = residents->fiber_count - first;
    if (residents->run->code->schedule == LS_SCHEDULE_THREADS)
        return ls_advance_lanes(&block->fibers[first], left < residents->fibers_per_warp
                                                           ? left
                                                           : residents->fibers_per_warp);
    ls_fiber_resume(&block->fibers[first]);
    return ls_state_of(&block->fibers[first]);
}

static void
release_warps(const struct residents *residents, struct block *block, enum ls_warp_state waiting)
{
    for (uint32_t warp = 0; warp < residents->warp_count; warp++)
        if (block->states[warp] == waiting)
            block->states[warp] = LS_WARP_READY;
}

/* Some warp has given way. Unless it polls or is being debugged, it waits at a named barrier. */
static bool
goes_round_again(const struct residents *residents, struct block *block)
{
    uint32_t finished = 0;
    for (uint32_t warp = 0; warp < residents->warp_count; warp++)
        finished += block->states[warp] == LS_WARP_FINISHED;
    bool polls = residents->run->code->polls || residents->run->code->debuggable;
    bool advanced = ls_named_barriers_advance(&block->barriers, finished);
    if (!advanced && !polls)
        ls_fail_run(residents->run,
                    &(struct ls_incident){
                        .fault = LS_FAULT_TRAP,
                        .reason = "warps wait at a named barrier for threads that never arrive"});
    return advanced && !polls;
}

/* Returns the state of the warp that is least far on: finished only if all are. */
static enum ls_warp_state
advance_block(const struct residents *residents, struct block *block)
{
    struct ls_run *run = residents->run;
    if (block->at_grid_barrier) {
        if (run->barriers_passed == block->barriers_passed)
            return LS_WARP_AT_GRID_BARRIER;
        block->at_grid_barrier = false;
        release_warps(residents, block, LS_WARP_AT_GRID_BARRIER);
    }
    for (;;) {
        enum ls_warp_state least = LS_WARP_FINISHED;
        uint64_t key = run->shuffle ? ls_scramble(run->shuffle, run->rounds++) : 0;
        for (uint32_t turn = 0; turn < residents->warp_count && !has_failed(run); turn++) {
            uint32_t warp = key ? (uint32_t)ls_shuffled(key, turn, residents->warp_count) : turn;
            if (block->states[warp] == LS_WARP_READY)
                block->states[warp] = advance_warp(residents, block, warp);
            least = block->states[warp] < least ? block->states[warp] : least;
        }
        if (least == LS_WARP_READY && !has_failed(run) && goes_round_again(residents, block))
            continue;
        if (least == LS_WARP_AT_GRID_BARRIER && !run->grid->cooperative)
            ls_fail_run(run,
                        &(struct ls_incident){
                            .fault = LS_FAULT_TRAP,
                            .reason = "the grid synchronizes, which needs a cooperative launch"});
        else if (least >= LS_WARP_AT_GRID_BARRIER && run->grid->cooperative)
            arrive_at_grid_barrier(run, least == LS_WARP_FINISHED ? NULL : block);
        if (least != LS_WARP_AT_BARRIER)
            return least;
        release_warps(residents, block, LS_WARP_AT_BARRIER);
    }
}

/* Every resident block is waiting. `since` is when that began, or 0. */
static void
make_room_for_others(struct residents *residents, uint64_t *since)
{
    const struct ls_run *run = residents->run;
    uint32_t workers = run->is_repeatable ? 1 : ls_exec_thread_count();
    if (run->grid->cooperative && residents->count * workers < run->block_count &&
        ls_any_is_left(run->blocks)) {
        admit_block(residents);
        return;
    }
    uint64_t now = run->is_repeatable ? ls_read_clock() : (uint64_t)ls_now_ns();
    *since = *since ? *since : now;
    if (now - *since < PATIENCE_NANOSECONDS)
        return;
    if (run->grid->cooperative || residents->count * residents->fiber_count < MAX_RESIDENT_FIBERS)
        admit_block(residents);
    sched_yield();
}

static void
watch_for_hang(const struct residents *residents, struct ls_vigil *vigil)
{
    uint64_t fingerprint;
    if (!ls_vigil_begin(vigil, &fingerprint))
        return;
    for (const struct block *block = residents->first; block; block = block->next)
        for (uint32_t i = 0; i < residents->fiber_count; i++)
            ls_vigil_fiber(&block->fibers[i], &fingerprint);
    if (!ls_vigil_end(residents->run, vigil, fingerprint))
        return;
    for (const struct block *block = residents->first; block; block = block->next)
        for (uint32_t i = 0; i < residents->fiber_count; i++)
            ls_note_waiter(residents->run, &block->fibers[i]);
}

static void
run_fibers(struct ls_run *run)
{
    const struct ls_code *code = run->code;
    const uint32_t *size = run->grid->block;
    uint32_t row = ls_row_pitch(code, size[0]);
    struct residents residents = {
        .run = run,
        .end = &residents.first,
        .fiber_count = (row * size[1] * size[2] + code->width - 1) / code->width,
        .fibers_per_warp = code->schedule == LS_SCHEDULE_THREADS ? code->warp_size : 1,
    };
    residents.warp_count =
        (residents.fiber_count + residents.fibers_per_warp - 1) / residents.fibers_per_warp;

    struct ls_vigil vigil = {0};
    run->workers++;
    for (uint64_t waiting_since = 0; !has_failed(run);) {
        if (residents.first)
            make_room_for_others(&residents, &waiting_since);
        else
            admit_block(&residents);
        if (!residents.first)
            break;
        for (struct block **link = &residents.first; *link;)
            if (advance_block(&residents, *link) == LS_WARP_FINISHED) {
                remove_block(&residents, link);
                waiting_since = 0;
                ls_vigil_reset(run, &vigil);
            } else {
                link = &(*link)->next;
            }
        if (residents.first)
            watch_for_hang(&residents, &vigil);
    }
    ls_vigil_reset(run, &vigil);
    run->workers--;
    while (residents.first)
        remove_block(&residents, &residents.first);
}

void
ls_run_blocks(struct ls_run *run)
{
    if (run->code->schedule != LS_SCHEDULE_LOOPS) {
        run_fibers(run);
        return;
    }
    struct ls_region *shared = take_shared_memory(run);
    if (!shared)
        return;
    struct ls_fiber fiber = new_fiber(run, shared, run_loops);
    ls_fiber_resume(&fiber);
    if (streams(run))
        ls_finish_streaming();
    ls_leave_block(run, &fiber); /* one that faulted */
    ls_region_return(&ls_worker.shared_memory, shared);
}

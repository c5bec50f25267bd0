/* threads.c: the reference engine's warp, whose lanes are fibers (see reference/insert_meetings.c).
 *
 * Each lane runs until it stops at a numbered place. Then the lanes at the earliest place, and in
 * the same calls, are the active ones: they carry out what the place asks, and run on. */
#include "runtime/exec/worker.h"

#include <stdlib.h>
#include <string.h>

/* In place of a number: the lane is not at any place, and may run. */
enum { RELEASED = 0 };

static void
enter_call(struct ls_fiber *lane)
{
    if (lane->call_count == lane->call_capacity) {
        lane->call_capacity = 2 * lane->call_capacity + 16;
        uint32_t *calls = realloc(lane->calls, lane->call_capacity * sizeof *calls);
        if (!calls)
            ls_fiber_fail(LS_FAULT_NO_MEMORY);
        lane->calls = calls;
    }
    lane->calls[lane->call_count++] = lane->frame.place;
}

void
ls_thread_wait(struct ls_frame *frame, uint32_t kind)
{
    struct ls_fiber *lane = (struct ls_fiber *)frame;
    if (kind == LS_WAIT_CALL) {
        enter_call(lane);
    } else if (kind == LS_WAIT_RETURN) {
        lane->call_count--;
    } else {
        lane->waits_for = (enum ls_wait)kind;
        ls_fiber_suspend(lane);
    }
}

static int
compare_positions(const struct ls_fiber *a, const struct ls_fiber *b)
{
    uint32_t depth = a->call_count < b->call_count ? a->call_count : b->call_count;
    if (depth > 0 && memcmp(a->calls, b->calls, depth * sizeof *a->calls) != 0)
        depth = 0;
    for (;; depth++) {
        uint32_t in_a = depth < a->call_count ? a->calls[depth] : a->frame.place;
        uint32_t in_b = depth < b->call_count ? b->calls[depth] : b->frame.place;
        if (in_a != in_b)
            return in_a < in_b ? -1 : 1;
        if (depth == a->call_count)
            return 0;
    }
}

/* Returns the lowest active lane, or NULL if all have finished. */
static struct ls_fiber *
choose_active(struct ls_fiber *lanes, uint32_t count, bool *active)
{
    struct ls_fiber *first = NULL;
    for (uint32_t i = 0; i < count; i++)
        if (!lanes[i].finished && (!first || compare_positions(&lanes[i], first) < 0))
            first = &lanes[i];
    for (uint32_t i = 0; first && i < count; i++)
        active[i] = !lanes[i].finished && compare_positions(&lanes[i], first) == 0;
    return first;
}

static void
exchange(struct ls_fiber *lanes, uint32_t count, const bool *active, const struct ls_fiber *first)
{
    uint64_t values[LS_MAX_LANES] = {0}, ballot[2] = {0}, lowest = first->frame.exchange[0];
    for (uint32_t i = 0; i < count; i++)
        if (active[i]) {
            values[i] = lanes[i].frame.exchange[0];
            ballot[i / 64] |= (values[i] & 1) << i % 64;
        }
    for (uint32_t i = 0; i < count; i++) {
        uint64_t *slots = lanes[i].frame.exchange;
        if (!active[i])
            continue;
        if (first->waits_for == LS_WAIT_SHUFFLE) {
            slots[0] = values[slots[1] % ls_worker.run->code->warp_size];
        } else if (first->waits_for == LS_WAIT_FIRST_LANE) {
            slots[0] = lowest;
        } else if (first->waits_for == LS_WAIT_BALLOT) {
            slots[0] = ballot[0];
            slots[1] = ballot[1];
        }
    }
}

enum ls_warp_state
ls_advance_lanes(struct ls_fiber *lanes, uint32_t count)
{
    for (;;) {
        for (uint32_t i = 0; i < count; i++) {
            if (!lanes[i].finished && lanes[i].frame.place == RELEASED)
                (lanes[i].frame.turn ? ls_carrier_resume : ls_fiber_resume)(&lanes[i]);
            if (atomic_load_explicit(&ls_worker.run->failed, memory_order_relaxed))
                return LS_WARP_FINISHED;
        }
        bool active[LS_MAX_LANES];
        const struct ls_fiber *first = choose_active(lanes, count, active);
        if (!first)
            return LS_WARP_FINISHED;
        exchange(lanes, count, active, first);
        for (uint32_t i = 0; i < count; i++)
            if (active[i])
                lanes[i].frame.place = RELEASED;
        if (first->waits_for < LS_WAIT_MEET)
            return ls_state_of(first);
    }
}

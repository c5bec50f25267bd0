/* barriers.c: a block's named barriers, at which only some of its warps meet. They all run on one
 * thread, so nothing here needs a lock. */
#include "runtime/exec/worker.h"

static void
release(struct ls_named_barriers *all, struct ls_named_barrier *barrier)
{
    *barrier = (struct ls_named_barrier){.phase = barrier->phase + 1, .total = barrier->votes};
    all->has_released = true;
}

/* The total stays until the next release, which cannot come without the warps that read it. */
uint32_t
ls_arrive_at_named_barrier(uint32_t number, uint32_t threads, uint32_t votes, bool waits)
{
    struct ls_fiber *fiber = ls_worker.fiber;
    struct ls_named_barrier *barrier = &fiber->barriers->named[number % LS_NAMED_BARRIERS];
    uint32_t phase = barrier->phase, warp_size = ls_worker.run->code->warp_size;
    barrier->expected = (threads + warp_size - 1) / warp_size;
    barrier->votes += votes;
    if (++barrier->arrived >= barrier->expected)
        release(fiber->barriers, barrier);
    while (waits && barrier->phase == phase)
        fiber->frame.wait(&fiber->frame, LS_WAIT_YIELD);
    return barrier->total;
}

bool
ls_named_barriers_advance(struct ls_named_barriers *all, uint32_t finished_warps)
{
    for (int i = 0; !all->has_released && finished_warps && i < LS_NAMED_BARRIERS; i++)
        if (all->named[i].arrived &&
            all->named[i].arrived + finished_warps >= all->named[i].expected)
            release(all, &all->named[i]);
    bool advanced = all->has_released;
    all->has_released = false;
    return advanced;
}

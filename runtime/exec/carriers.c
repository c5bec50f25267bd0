/* carriers.c: host threads that each carry one GPU thread, so that a debugger lists a block's
 * threads and switches among them as it does among any others.
 *
 * They take turns with the worker that schedules them, so only one runs at a time, and in the order
 * that fibers would. That is slow, so a block gets them only if its code has a breakpoint. */
#include "runtime/exec/machine.h"
#include "runtime/exec/worker.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <linux/futex.h>

struct carrier {
    _Atomic uint32_t turn;  /* first, so that a frame's `turn` leads back here */
    struct ls_fiber *fiber; /* NULL while it is free */
    struct ls_run *run;
    struct carrier *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct carrier *carriers; /* oldest first, as the debugger numbers them */

static void
await_change(struct carrier *carrier, enum ls_turn turn)
{
    while (atomic_load(&carrier->turn) == turn)
        syscall(SYS_futex, &carrier->turn, FUTEX_WAIT_PRIVATE, turn, NULL);
}

static void
hand_over(struct carrier *carrier, enum ls_turn turn)
{
    atomic_store(&carrier->turn, turn);
    syscall(SYS_futex, &carrier->turn, FUTEX_WAKE_PRIVATE, 1);
    await_change(carrier, turn);
}

static void
carry(struct ls_run *run, void *context)
{
    struct ls_fiber *fiber = context;
    const uint32_t *size = run->grid->block, number = fiber->frame.chunk;
    char name[48];
    snprintf(name, sizeof name, "gpu %u,%u,%u", number % size[0], number / size[0] % size[1],
             number / size[0] / size[1]);
    prctl(PR_SET_NAME, name);
    ls_fiber_resume(fiber);
    ls_fiber_discard(fiber);
    prctl(PR_SET_NAME, "lockstep idle");
}

static void *
serve(void *self)
{
    struct carrier *carrier = self;
    for (await_change(carrier, LS_TURN_OF_SCHEDULER);; hand_over(carrier, LS_TURN_OF_SCHEDULER))
        if (atomic_load(&carrier->turn) == LS_TURN_OF_THREAD)
            ls_work_with(carrier->run, carry, carrier->fiber);
    return NULL;
}

static bool
has_breakpoint(const struct ls_code *code)
{
    for (uint32_t i = 0; i < code->row_count; i++)
        if (code->rows[i].site &&
            ls_is_breakpoint((const char *)code->entry + code->rows[i].offset))
            return true;
    return false;
}

static struct carrier *
new_carrier(void)
{
    struct carrier *carrier = calloc(1, sizeof *carrier);
    if (carrier && ls_start_thread(serve, carrier) == 0)
        return carrier;
    free(carrier);
    return NULL;
}

void
ls_carriers_assign(struct ls_fiber *fibers, uint32_t count)
{
    if (!has_breakpoint(ls_worker.run->code))
        return;
    pthread_mutex_lock(&lock);
    struct carrier **link = &carriers;
    for (uint32_t i = 0; i < count; i++) {
        while (*link && (*link)->fiber)
            link = &(*link)->next;
        if (!*link && !(*link = new_carrier()))
            break; /* the rest run as plain fibers */
        (*link)->fiber = &fibers[i];
        (*link)->run = ls_worker.run;
        fibers[i].frame.turn = &(*link)->turn;
    }
    pthread_mutex_unlock(&lock);
}

void
ls_carrier_resume(struct ls_fiber *fiber)
{
    hand_over((struct carrier *)fiber->frame.turn, LS_TURN_OF_THREAD);
}

void
ls_carrier_release(struct ls_fiber *fiber)
{
    struct carrier *carrier = (struct carrier *)fiber->frame.turn;
    hand_over(carrier, LS_TURN_TO_END);
    pthread_mutex_lock(&lock);
    carrier->fiber = NULL;
    pthread_mutex_unlock(&lock);
}

void
ls_debuggable_wait(struct ls_frame *frame, uint32_t kind)
{
    struct ls_fiber *fiber = (struct ls_fiber *)frame;
    bool suspends = kind != LS_WAIT_CALL && kind != LS_WAIT_RETURN;
    if (kind == LS_WAIT_WOKEN) {
        if (frame->turn && atomic_load(frame->turn) == LS_TURN_TO_END)
            ls_fiber_suspend(fiber);
    } else if (kind == LS_WAIT_EXIT) {
        fiber->finished = frame->turn != NULL;
    } else if (frame->turn && suspends) {
        fiber->waits_for = (enum ls_wait)kind;
    } else {
        ls_thread_wait(frame, kind);
    }
}

/* fiber.c: kernels run on stacks of their own, sized for them, so that a warp can be suspended
 * and a faulting one abandoned. */
#include "runtime/exec/machine.h"
#include "runtime/exec/worker.h"

#include <stdlib.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define __SANITIZE_ADDRESS__ 1
#elif __has_feature(thread_sanitizer)
#define __SANITIZE_THREAD__ 1
#endif
#endif

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif
#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#endif

enum {
    /* For the host's services, which run on the same stack. */
    STACK_MARGIN = 128 << 10,
    /* A vector frame holds more than the lanes' frames do on a GPU: masks, spills and padding. */
    FRAME_GROWTH = 16,
    /* Above the first frame, so that a small overrun of a private array stays in the stack. */
    HEADROOM = 2048,
};

static void
finish_switch(struct ls_context *self)
{
#ifdef __SANITIZE_ADDRESS__
    struct ls_context *home = &ls_worker.context;
    __sanitizer_finish_switch_fiber(self->sanitizer_state, self == home ? NULL : &home->stack,
                                    self == home ? NULL : &home->stack_bytes);
#else
    (void)self;
#endif
}

static void
switch_context(struct ls_context *from, struct ls_context *to, bool for_good)
{
    (void)for_good;
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_start_switch_fiber(for_good ? NULL : &from->sanitizer_state, to->stack,
                                   to->stack_bytes);
#endif
#ifdef __SANITIZE_THREAD__
    from->sanitizer_state = __tsan_get_current_fiber();
    if (!to->sanitizer_state)
        to->sanitizer_state = __tsan_create_fiber(0);
    __tsan_switch_to_fiber(to->sanitizer_state, 0);
#endif
    ls_switch_stacks(&from->stack_pointer, to->stack_pointer);
    finish_switch(from);
}

static _Noreturn void
end_fiber(void)
{
    ls_worker.fiber->finished = true;
    switch_context(&ls_worker.fiber->context, &ls_worker.context, true);
    __builtin_unreachable();
}

static _Noreturn void
begin_fiber(void)
{
    LS_END_OF_BACKTRACE;
    finish_switch(&ls_worker.fiber->context);
    ls_worker.fiber->body(ls_worker.fiber);
    end_fiber();
}

static size_t
stack_size(const struct ls_run *run)
{
    size_t size = run->code->stack_bytes + STACK_MARGIN;
    if (run->code->grows_stack)
        size += (size_t)run->grid->stack_bytes * run->code->width * FRAME_GROWTH;
    return size;
}

static bool
start(struct ls_fiber *fiber)
{
    const struct ls_run *run = ls_worker.run;
    bool guarded = run->code->grows_stack || run->code->schedule == LS_SCHEDULE_LOOPS;
    struct ls_region *stack = ls_region_take(&ls_worker.stacks, stack_size(run), guarded);
    if (!stack)
        return false;
    fiber->stack = stack;
    fiber->frame.stack = stack->start;
    fiber->frame.stack_bytes = stack->size;

    /* Stacks that all began at the same place in a page would fight over the same cache sets. */
    size_t stagger = (size_t)(fiber->frame.chunk % 32) * 704;
    char *top = stack->start + stack->size - HEADROOM - stagger;
    fiber->context =
        (struct ls_context){ls_prepare_stack(top, begin_fiber), NULL, stack->start, stack->size};
    return true;
}

void
ls_fiber_discard(struct ls_fiber *fiber)
{
    if (!fiber->stack)
        return;
#ifdef __SANITIZE_ADDRESS__
    char *used = fiber->context.stack_pointer;
    ASAN_UNPOISON_MEMORY_REGION(used, (size_t)(fiber->stack->start + fiber->stack->size - used));
#endif
#ifdef __SANITIZE_THREAD__
    __tsan_destroy_fiber(fiber->context.sanitizer_state);
#endif
    ls_region_return(&ls_worker.stacks, fiber->stack);
    fiber->stack = NULL;
    free(fiber->calls);
    fiber->calls = NULL;
}

void
ls_fiber_resume(struct ls_fiber *fiber)
{
    if (!fiber->stack && !start(fiber)) {
        ls_fail_for_memory(ls_worker.run);
        fiber->finished = true;
        return;
    }
    ls_worker.fiber = fiber;
    switch_context(&ls_worker.context, &fiber->context, false);
    ls_worker.fiber = NULL;
    if (fiber->finished)
        ls_fiber_discard(fiber);
}

void
ls_fiber_suspend(struct ls_fiber *fiber)
{
    switch_context(&fiber->context, &ls_worker.context, false);
}

void
ls_fiber_fail(enum ls_fault fault)
{
    struct ls_incident *incident = &ls_worker.incident;
    const struct ls_frame *frame = &ls_worker.fiber->frame;
    incident->fault = fault;
    incident->has_place = true;
    incident->chunk = frame->chunk;
    for (int axis = 0; axis < 3; axis++)
        incident->block_id[axis] = frame->block_id[axis];
    ls_fail_run(ls_worker.run, incident);
    end_fiber();
}

/* check.c: starts the checker in a process that `lockstep check` runs, and follows what the core
 * does: allocations, commands, copies and fills. */
#include "runtime/check/threads.h"
#include "runtime/core/log.h"

#include "runtime/core/command.h"
#include "runtime/core/pace.h"

#include <unistd.h>

static pid_t first_process;

/* Memory. */

static void
on_allocation(const struct ls_allocation *allocation)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, ls_guard_start);
    ls_areas_add(allocation,
                 allocation->source == LS_FROM_RUNTIME ? LS_AREA_VARIABLE : LS_AREA_ALLOCATION);
}

static void
on_free(const struct ls_allocation *allocation)
{
    ls_areas_free((uintptr_t)allocation->base, allocation->size);
}

static void
on_heap_block(void *address, size_t bytes)
{
    struct ls_allocation block = {
        .base = address, .size = bytes, .kind = LS_MEMORY_DEVICE, .source = LS_FROM_RUNTIME};
    if (bytes)
        ls_areas_add(&block, LS_AREA_HEAP_BLOCK);
    else
        ls_areas_free((uintptr_t)address, 0);
}

static void
on_sharing(const void *address)
{
    ls_areas_enter();
    struct ls_area *area = ls_area_at((uintptr_t)address);
    if (area) {
        area->is_defined = true;
        ls_guard_remove(area);
    }
    ls_areas_leave();
}

static void
on_refusal(const void *address, size_t bytes, enum ls_memory_use use)
{
    ls_areas_enter();
    ls_explain_refusal((uintptr_t)address, bytes, use);
    ls_areas_leave();
}

/* Commands. */

static void
on_wait(uint64_t queue, uint64_t ticket)
{
    ls_order_waited(queue, ticket);
    ls_guard_review();
}

static bool
may_signal(const struct ls_command *command)
{
    return command->kind == LS_COMMAND_HOST ||
           (command->kind == LS_COMMAND_ACTION && !command->action.is_silent);
}

static void
on_begin(uint64_t queue, const struct ls_command *command)
{
    ls_order_begin(queue);
    if (may_signal(command)) {
        ls_order_tell_host();
        ls_guard_review();
    }
}

static void
on_end(const struct ls_command *command)
{
    if (ls_command_calls_program(command))
        ls_order_hear_host();
    else if (may_signal(command))
        ls_order_catch_up();
    ls_order_end();
}

static struct ls_area *
live_area(const struct ls_actor *actor, uint64_t address)
{
    struct ls_area *area = address ? ls_area_at(address) : NULL;
    if (area)
        ls_prepare_area(actor, area);
    return area && !area->is_freed ? area : NULL;
}

/* A row may run on from one mapping into the next. */
static void
check_row(struct ls_actor *actor, uint64_t to, uint64_t from, uint64_t bytes)
{
    for (uint64_t done = 0, size; done < bytes; done += size) {
        struct ls_area *target = live_area(actor, to + done),
                       *source = from ? live_area(actor, from + done) : NULL;
        size = bytes - done;
        if (target)
            size = ls_min(size, target->base + target->size - (to + done));
        if (source)
            size = ls_min(size, source->base + source->size - (from + done));
        actor->writes = false;
        if (source)
            ls_race_range(actor, source, from + done, size);
        actor->writes = true;
        if (target) {
            ls_race_range(actor, target, to + done, size);
            ls_copy_definedness(target, to + done, source, from + done, size);
        }
    }
}

static bool
begin_phase(struct ls_phase *phase, struct ls_actor *actor)
{
    ls_areas_enter();
    ls_guard_enter();
    if (!ls_phase_of_command(phase))
        return false;
    actor->now.horizon = ls_phase_open(phase, 1);
    actor->recent = actor->now.moment = actor->now.base = phase->first;
    actor->phase = phase;
    return true;
}

static void
on_transfer(struct ls_place to, struct ls_place from, struct ls_extent extent)
{
    struct ls_phase phase;
    struct ls_verdict verdict = {0};
    struct ls_actor actor = {.verdict = &verdict};
    if (!begin_phase(&phase, &actor))
        return;
    for (size_t z = 0; z < extent.depth; z++)
        for (size_t y = 0; y < extent.height; y++)
            check_row(&actor, (uintptr_t)to.address + z * to.slice + y * to.pitch,
                      from.address ? (uintptr_t)from.address + z * from.slice + y * from.pitch : 0,
                      extent.width);
}

static void
on_transfer_end(void)
{
    ls_guard_leave();
    ls_areas_leave();
}

static void
on_reaching_free(const void *address)
{
    struct ls_phase phase;
    struct ls_verdict verdict = {0};
    struct ls_actor actor = {.writes = true, .verdict = &verdict};
    struct ls_area *area = begin_phase(&phase, &actor) ? ls_area_at((uintptr_t)address) : NULL;
    phase.frees = true;
    if (area && !area->is_freed)
        ls_race_range(&actor, area, area->base, area->size);
    on_transfer_end();
}

static const struct ls_observer observer = {
    .allocated = on_allocation,
    .freed = on_free,
    .heap_block = on_heap_block,
    .sharing = on_sharing,
    .refused = on_refusal,
    .submitted = ls_order_submitted,
    .follows = ls_order_follows,
    .waited = on_wait,
    .begin = on_begin,
    .end = on_end,
    .begin_transfer = on_transfer,
    .end_transfer = on_transfer_end,
    .reach_free = on_reaching_free,
};

__attribute__((constructor)) static void
start(void)
{
    if (!ls_findings_start())
        return;
    struct ls_stack unused;
    ls_stack_here(&unused); /* loads the unwinder now, and not in a signal handler */
    first_process = getpid();
    ls_observer = &observer;
    ls_exec_listen(&ls_check_listener);
    ls_pace_in_order();
    ls_log_first_errors(); /* no findings, since a correct program may try what it can do */
}

/* It runs after the program's own destructors. A forked child's memory is its parent's to free. */
__attribute__((destructor)) static void
finish(void)
{
    if (getpid() == first_process && !ls_check_has_faulted)
        ls_areas_each(ls_explain_leak);
}

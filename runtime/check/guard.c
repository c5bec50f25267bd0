/* guard.c: catches the host's own loads and stores, with page protection (see areas.h).
 *
 * Kernels share the host's page tables, so an area is opened when a command first touches it, and
 * shut again when no command runs. That is enough because, under the checker, a submitting call
 * runs its command before it returns.
 *
 * An innocent access may share a page with one that would race. It is let through for a single
 * instruction, or until the next command where the processor cannot step. */
#include "runtime/check/threads.h"

#include "runtime/core/list.h"
#include "runtime/exec/machine.h"

#include <sys/mman.h>

enum {
    OPEN = PROT_READ | PROT_WRITE,
    /* Each costs microseconds, so after this many an area stays open until the next command. */
    MAX_STEPS = 20000,
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct ls_list watched; /* open areas, and host memory that has shut pages */
static size_t commands, steps;
static struct sigaction earlier_trap;
static _Thread_local bool is_stepping;

static bool
is_device_memory(const struct ls_area *area)
{
    return area->allocation.kind == LS_MEMORY_DEVICE;
}

/* Registered memory may share its first and last pages with anything. */
static void
protect(const struct ls_area *area, size_t first_page, size_t end_page, int protection)
{
    uintptr_t from = area->start + first_page * LS_PAGE_BYTES,
              to = area->start + end_page * LS_PAGE_BYTES;
    if (area->allocation.source == LS_FROM_PROGRAM) {
        from = ls_max(from, ls_round_up(area->base, LS_PAGE_BYTES));
        to = ls_min(to, (area->base + area->size) & -LS_PAGE_BYTES);
    }
    if (from < to)
        mprotect((void *)from, to - from, protection);
}

static size_t
page_count(const struct ls_area *area)
{
    return (area->span + LS_PAGE_BYTES - 1) / LS_PAGE_BYTES;
}

static void
open_area(struct ls_area *area)
{
    if (area->has_shut_pages)
        protect(area, 0, page_count(area), OPEN);
    area->has_shut_pages = false;
    area->is_open = true;
    if (area->is_guarded && !area->is_watched)
        area->is_watched = ls_list_append(&watched, area) == LS_OK;
}

static void
shut_pending_pages(struct ls_area *area)
{
    struct ls_verdict write = {0}, read = {0};
    int current = OPEN;
    for (size_t first = 0, i = 0; i <= page_count(area); i++) {
        int wanted = i == page_count(area)                                             ? OPEN
                     : ls_is_concurrent(area->pages[i].written, LS_HOST_QUEUE, &write) ? PROT_NONE
                     : ls_is_concurrent(area->pages[i].read, LS_HOST_QUEUE, &read)     ? PROT_READ
                                                                                       : OPEN;
        if (wanted == current)
            continue;
        if (current != OPEN) {
            protect(area, first, i, current);
            area->has_shut_pages = true;
        }
        first = i;
        current = wanted;
    }
}

/* Returns whether it must be looked at again when the host has waited. */
static bool
shut_area(struct ls_area *area)
{
    open_area(area);
    area->is_open = false;
    if (!is_device_memory(area)) {
        shut_pending_pages(area);
        return area->has_shut_pages;
    }
    protect(area, 0, page_count(area), PROT_NONE);
    area->has_shut_pages = true;
    return false;
}

/* A program that has taken the signal for itself would be surprised by ours. */
static void
review(bool host_has_waited)
{
    bool may_shut = watched.count && !commands && ls_exec_hears_faults();
    for (size_t i = watched.count; i-- > 0;) {
        struct ls_area *area = watched.items[i];
        if (may_shut && (area->is_open || host_has_waited) && !shut_area(area)) {
            area->is_watched = false;
            watched.items[i] = watched.items[--watched.count];
        } else if (!may_shut && host_has_waited) {
            open_area(area);
        }
    }
}

void
ls_guard_add(struct ls_area *area)
{
    enum ls_memory_source source = area->allocation.source;
    LS_LOCK(&lock);
    area->is_guarded =
        area->kind == LS_AREA_ALLOCATION &&
        (source == LS_FROM_ALLOCATOR || source == LS_FROM_POOL || source == LS_FROM_PROGRAM) &&
        !(is_device_memory(area) && area->is_defined);
    open_area(area);
    review(false);
}

void
ls_guard_remove(struct ls_area *area)
{
    LS_LOCK(&lock);
    area->is_guarded = false;
    open_area(area);
    if (area->is_watched)
        ls_list_remove(&watched, area);
    area->is_watched = false;
}

void
ls_guard_open(struct ls_area *area)
{
    if (area->is_open)
        return;
    LS_LOCK(&lock);
    open_area(area);
}

void
ls_guard_enter(void)
{
    LS_LOCK(&lock);
    commands++;
}

void
ls_guard_leave(void)
{
    LS_LOCK(&lock);
    commands--;
    steps = 0;
    review(false);
}

void
ls_guard_review(void)
{
    LS_LOCK(&lock);
    review(true);
}

/* Signals. */

static void
after_step(int number, siginfo_t *info, void *context)
{
    if (!is_stepping) {
        sigaction(number, &earlier_trap, NULL);
        raise(number);
        return;
    }
    (void)info;
    ls_set_stepping(context, false);
    is_stepping = false;
    LS_LOCK(&lock);
    review(false);
}

static void
step_over(ucontext_t *context)
{
    struct sigaction ours = {.sa_sigaction = after_step, .sa_flags = SA_SIGINFO}, before;
    LS_LOCK(&lock);
    if (!LS_CAN_STEP || ++steps > MAX_STEPS || sigismember(&context->uc_sigmask, SIGTRAP))
        return;
    sigaction(SIGTRAP, &ours, &before);
    if (before.sa_sigaction != after_step)
        earlier_trap = before;
    is_stepping = true;
    ls_set_stepping(context, true);
}

static void
judge_access(struct ls_area *area, uintptr_t address, ucontext_t *context)
{
    struct ls_phase phase = {.queue = LS_HOST_QUEUE};
    struct ls_verdict verdict = {0};
    struct ls_actor actor = {.now.horizon = 1,
                             .writes = ls_fault_was_write(context),
                             .phase = &phase,
                             .verdict = &verdict};
    ls_stack_of_signal(&phase.stack, (void *)ls_instruction_address(context));
    if (ls_stack_is_ours(&phase.stack) ||
        (is_device_memory(area) && !area->is_freed && ls_stack_is_in_mpi(&phase.stack))) {
        if (is_device_memory(area)) /* it may go on to write anywhere */
            area->is_defined = true;
    } else if (is_device_memory(area) || area->is_freed) {
        ls_explain_host_access(area, address, actor.writes, &phase.stack);
    } else if (!ls_area_holds(area, address, 1) || !ls_race_host(&actor, area, address)) {
        step_over(context);
    }
}

static bool
on_fault(siginfo_t *info, void *context, bool in_kernel)
{
    uintptr_t address = (uintptr_t)info->si_addr;
    ls_areas_enter();
    struct ls_area *area = ls_area_near(address);
    if (area && address - area->start >= page_count(area) * LS_PAGE_BYTES)
        area = NULL;
    bool is_ours = area && area->is_guarded && info->si_code == SEGV_ACCERR;
    if (!in_kernel && area && (is_ours || area->is_freed))
        judge_access(area, address, context);
    if (is_ours) {
        LS_LOCK(&lock);
        area->has_shut_pages = true;
        open_area(area);
    }
    ls_areas_leave();
    return is_ours;
}

void
ls_guard_start(void)
{
    ls_exec_filter_faults(on_fault);
}

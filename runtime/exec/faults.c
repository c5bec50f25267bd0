/* faults.c: turns a kernel's wild access into an incident, and finds out whose it was.
 *
 * Fast code keeps no record of its lanes, so a signal tells only the instruction and the chunk.
 * For the rest, a copy of the process runs that block again with every access announced. The copy
 * sees memory as the fault left it and may go another way, so its account is used only if it ends
 * at the same place. */
#include "runtime/exec/handlers.h"
#include "runtime/exec/machine.h"
#include "runtime/exec/pool.h"
#include "runtime/exec/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

enum { SIGNAL_STACK_BYTES = 128 << 10, REPLAY_MILLISECONDS = 10000, PAGE_BYTES = 4096 };

static bool (*_Atomic current_filter)(siginfo_t *info, void *context, bool in_kernel);

static _Noreturn void
fail_access(void)
{
    const struct ls_fiber *fiber = ls_worker.fiber;
    struct ls_incident *incident = &ls_worker.incident;
    uintptr_t below_stack = (uintptr_t)fiber->stack->start - incident->address;
    incident->in_shared_guard = incident->address - ((uintptr_t)fiber->shared - LS_GUARD_BYTES) <
                                2 * (uintptr_t)LS_GUARD_BYTES;
    ls_fiber_fail(ls_worker.run->code->grows_stack && below_stack <= 16 * (uintptr_t)PAGE_BYTES
                      ? LS_FAULT_STACK
                      : LS_FAULT_ADDRESS);
}

/* The handler returns into `end`, on a fresh part of the fiber's stack, so that the system restores
 * the signal mask as usual. */
static void
abandon_kernel(ucontext_t *context, void (*end)(void))
{
    const struct ls_region *stack = ls_worker.fiber->stack;
    ls_redirect(context, end, stack->start + stack->size / 2);
}

static _Noreturn void
fail_for_time(void)
{
    ls_fiber_fail(LS_FAULT_TIMEOUT);
}

static void
on_watchdog(ucontext_t *context)
{
    uintptr_t address = ls_instruction_address(context);
    if (!ls_worker.fiber || !ls_code_holds(ls_worker.run->code, address))
        return;
    const char *reason = ls_reason_to_stop();
    if (!reason)
        return;
    ls_worker.incident =
        (struct ls_incident){.site = ls_code_site(ls_worker.run->code, address), .reason = reason};
    abandon_kernel(context, fail_for_time);
}

/* A fault outside a kernel is the program's own. */
static bool
on_fault(siginfo_t *info, void *context)
{
    const struct ls_fiber *fiber = ls_worker.fiber;
    if (ls_is_watchdog_signal(info)) {
        on_watchdog(context);
        return true;
    }
    if (current_filter && info->si_code > 0 && current_filter(info, context, fiber != NULL))
        return true;
    if (!fiber || info->si_code <= 0)
        return false;
    struct ls_incident *incident = &ls_worker.incident;
    if (!incident->access_bytes) { /* otherwise a probe has said it all */
        incident->address = (uintptr_t)info->si_addr;
        uint32_t site = ls_code_site(ls_worker.run->code, ls_instruction_address(context));
        incident->site = incident->lane_known ? incident->site : site;
    }
    abandon_kernel(context, fail_access);
    return true;
}

void
ls_claim_faults(void)
{
    ls_put_handler_first(on_fault);
}

void
ls_exec_filter_faults(bool (*filter)(siginfo_t *info, void *context, bool in_kernel))
{
    current_filter = filter;
    ls_claim_faults();
}

bool
ls_exec_hears_faults(void)
{
    return ls_handler_is_first();
}

void
ls_catch_faults(void)
{
    sigset_t faults;
    sigemptyset(&faults);
    sigaddset(&faults, SIGSEGV);
    sigaddset(&faults, SIGBUS);
    pthread_sigmask(SIG_UNBLOCK, &faults, NULL);

    /* The handler needs a stack of its own when the kernel has run out of one. */
    stack_t current;
    struct ls_region *stack = ls_region_take(&ls_worker.stacks, SIGNAL_STACK_BYTES, true);
    ls_worker.signal_stack = stack;
    if (stack && sigaltstack(NULL, &current) == 0 && current.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = stack->start, .ss_size = stack->size}, NULL);
}

void
ls_release_signal_stack(void)
{
    stack_t current;
    if (!ls_worker.signal_stack)
        return;
    if (sigaltstack(NULL, &current) == 0 && current.ss_sp == ls_worker.signal_stack->start)
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    ls_region_return(&ls_worker.stacks, ls_worker.signal_stack);
    ls_worker.signal_stack = NULL;
}

static _Noreturn void
replay_in_child(const struct ls_run *run, const struct ls_code *probed, int output)
{
    const uint32_t *id = run->incident.block_id, *size = run->grid->grid;
    uint64_t number = ((uint64_t)id[2] * size[1] + id[1]) * size[0] + id[0];
    struct ls_shares blocks;
    ls_divide_shares(&blocks, number, number + 1, true);
    struct ls_run replay = {
        .grid = run->grid,
        .code = probed,
        .block_count = number + 1,
        .blocks = &blocks,
        .finished = number,
        .is_replay = true,
        .barrier_lock = PTHREAD_MUTEX_INITIALIZER,
    };
    ls_work_on(&replay);
    _exit(write(output, &replay.incident, sizeof replay.incident) < 0);
}

/* _Fork, because the program's fork handlers have no business with this. */
static bool
replay(const struct ls_run *run, const struct ls_code *probed, struct ls_incident *account)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    pid_t child = _Fork();
    if (child == 0)
        replay_in_child(run, probed, ends[1]);
    close(ends[1]);

    int ready = 0;
    while (child > 0 &&
           (ready = poll(&(struct pollfd){ends[0], POLLIN, 0}, 1, REPLAY_MILLISECONDS)) < 0 &&
           errno == EINTR)
        continue;
    bool answered = ready > 0 && read(ends[0], account, sizeof *account) == sizeof *account;
    close(ends[0]);
    if (child > 0 && ready <= 0)
        kill(child, SIGKILL);
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    return answered;
}

/* Of several bad lanes, a vector instruction may report any, so one match is enough. */
static bool
is_same_fault(const struct ls_code *code, const struct ls_incident *seen, struct ls_site seen_at,
              const struct ls_incident *replayed, struct ls_site replayed_at)
{
    if (replayed->fault != LS_FAULT_ADDRESS || !replayed->lane_known ||
        replayed->chunk - seen->chunk >= code->largest_gang)
        return false;
    return replayed->address / PAGE_BYTES == seen->address / PAGE_BYTES || seen_at.line == 0 ||
           (replayed_at.line == seen_at.line && strcmp(replayed_at.file, seen_at.file) == 0);
}

void
ls_investigate(const struct ls_run *run, struct ls_incident *incident, struct ls_site *site)
{
    const struct ls_code *probed;
    struct ls_jit_error error;
    struct ls_incident account;
    if (ls_code_sibling(run->code, LS_CODE_PROBED, &probed, &error) &&
        replay(run, probed, &account) &&
        is_same_fault(run->code, incident, *site, &account, probed->sites[account.site])) {
        *incident = account;
        *site = probed->sites[account.site];
    }
}

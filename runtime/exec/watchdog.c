/* watchdog.c: stops a kernel that runs past LOCKSTEP_TIMEOUT, or through a second Ctrl-C.
 *
 * Ctrl-C ends most programs by itself. One that handles it, as Python does, would go on waiting for
 * its kernel, so its handler is wrapped. The first press may mean "finish up", and changes nothing.
 *
 * Each worker has a timer that sends it the signal of a fault. Only the kernel's own code can be
 * abandoned, so the timer goes off again and again until it finds the worker there. */
#include "base/settings.h"
#include "runtime/exec/pool.h"
#include "runtime/exec/worker.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { SECOND = 1000000000, RETRY_NANOSECONDS = 1000000 };

/* Never freed, since a signal handler walks the list; a later thread takes it over. */
struct ls_watch {
    atomic_bool is_taken, is_interrupted;
    _Atomic uint64_t run, run_at_last_press; /* by number; 0 between runs */
    timer_t timer;
    struct ls_watch *next;
};

static _Atomic(struct ls_watch *) watches;
static uint64_t limit_ns;
static bool wraps_interrupts;
static struct sigaction programs_action;

static void
set_timer(const struct ls_watch *watch, uint64_t at)
{
    struct itimerspec times = {{0, at ? RETRY_NANOSECONDS : 0},
                               {(time_t)(at / SECOND), (long)(at % SECOND)}};
    timer_settime(watch->timer, TIMER_ABSTIME, &times, NULL);
}

static void
on_interrupt(int number, siginfo_t *info, void *context)
{
    int saved = errno;
    for (struct ls_watch *watch = watches; watch; watch = watch->next) {
        uint64_t run = watch->run;
        if (atomic_exchange(&watch->run_at_last_press, run) == run && run) {
            watch->is_interrupted = true;
            set_timer(watch, 1);
        }
    }
    errno = saved;
    if (programs_action.sa_flags & SA_SIGINFO)
        programs_action.sa_sigaction(number, info, context);
    else
        programs_action.sa_handler(number);
}

/* A handler that calls exit waits for the device, so the second press must get through to it. */
static void
start_watchdog(void)
{
    ls_read_setting(LS_SET_TIMEOUT, &limit_ns);
    if (sigaction(SIGINT, NULL, &programs_action) != 0 || programs_action.sa_handler == SIG_DFL ||
        programs_action.sa_handler == SIG_IGN)
        return;
    struct sigaction ours = programs_action;
    ours.sa_sigaction = on_interrupt;
    ours.sa_flags |= SA_SIGINFO | SA_NODEFER;
    sigdelset(&ours.sa_mask, SIGINT);
    wraps_interrupts = sigaction(SIGINT, &ours, NULL) == 0;
}

uint64_t
ls_find_deadline(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_watchdog);
    return limit_ns ? ls_now_ns() + limit_ns : 0;
}

static struct ls_watch *
take_watch(void)
{
    for (struct ls_watch *watch = watches; watch; watch = watch->next)
        if (!atomic_exchange(&watch->is_taken, true))
            return watch;
    struct ls_watch *watch = calloc(1, sizeof *watch);
    if (!watch)
        return NULL;
    watch->is_taken = true;
    watch->next = watches;
    while (!atomic_compare_exchange_weak(&watches, &watch->next, watch))
        continue;
    return watch;
}

/* Without memory or a timer, this thread goes unwatched. */
static struct ls_watch *
own_watch(void)
{
    struct ls_watch *watch = take_watch();
    struct sigevent event = {
        .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGBUS, .sigev_value.sival_ptr = &watches};
    event._sigev_un._tid = gettid();
    if (!watch || timer_create(CLOCK_MONOTONIC, &event, &watch->timer) == 0)
        return watch;
    watch->is_taken = false;
    return NULL;
}

void
ls_begin_watch(const struct ls_run *run)
{
    if ((!limit_ns && !wraps_interrupts) || run->is_replay ||
        (!ls_worker.watch && !(ls_worker.watch = own_watch())))
        return;
    ls_worker.watch->run = run->number;
    if (run->deadline)
        set_timer(ls_worker.watch, run->deadline);
}

void
ls_end_watch(const struct ls_run *run)
{
    struct ls_watch *watch = ls_worker.watch;
    if (!watch || run->is_replay)
        return;
    watch->run = 0;
    if (atomic_exchange(&watch->is_interrupted, false) || run->deadline)
        set_timer(watch, 0);
}

void
ls_release_watch(void)
{
    if (!ls_worker.watch)
        return;
    timer_delete(ls_worker.watch->timer);
    ls_worker.watch->is_taken = false;
    ls_worker.watch = NULL;
}

bool
ls_is_watchdog_signal(const siginfo_t *info)
{
    return info->si_code == SI_TIMER && info->si_value.sival_ptr == &watches;
}

const char *
ls_reason_to_stop(void)
{
    const struct ls_watch *watch = ls_worker.watch;
    const struct ls_run *run = ls_worker.run;
    if (watch && watch->is_interrupted && watch->run_at_last_press == run->number)
        return "the kernel was stopped by a second Ctrl-C";
    if (run->deadline && (uint64_t)ls_now_ns() >= run->deadline)
        return "the kernel was stopped, having run for as long as LOCKSTEP_TIMEOUT allows";
    return NULL;
}

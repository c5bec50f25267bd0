/* pool.c: see pool.h. Workers start at first need. Between jobs they spin for a moment, because
 * kernels tend to follow one another closely, and then sleep. */
#include "runtime/exec/pool.h"

#include "base/settings.h"
#include "base/util.h"
#include "runtime/exec/exec.h"
#include "runtime/exec/machine.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SPIN_NANOSECONDS = 50000 };

struct job {
    void (*share)(void *context);
    void *context;
    uint64_t places;         /* for further helpers */
    _Atomic uint64_t inside; /* helpers in `share` */
    struct job *next;
};

static struct pool {
    pthread_mutex_t lock;
    pthread_cond_t job_offered, helper_left;
    _Atomic(struct job *) open;
    uint32_t workers, sleepers;
} pool = {
    PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, PTHREAD_COND_INITIALIZER, NULL, 0, 0};

static uint32_t thread_count;
static _Thread_local uint32_t own_number; /* 0 for any thread but a worker */

static void
count_threads(void)
{
    uint64_t wanted;
    thread_count =
        (uint32_t)(ls_read_setting(LS_SET_THREADS, &wanted) ? wanted : (uint64_t)ls_usable_cores());
}

uint32_t
ls_exec_thread_count(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, count_threads);
    return thread_count;
}

/* Returns false once the time for spinning is over. `deadline` starts at 0. */
static bool
spin(uint64_t *deadline)
{
    for (int i = 0; i < 4; i++)
        ls_relax();
    uint64_t now = ls_now_ns();
    if (!*deadline)
        *deadline = now + SPIN_NANOSECONDS;
    return now < *deadline;
}

static void
withdraw(const struct job *job)
{
    if (pool.open == job) {
        pool.open = job->next;
        return;
    }
    for (struct job *earlier = pool.open; earlier; earlier = earlier->next)
        if (earlier->next == job)
            earlier->next = job->next;
}

static struct job *
join_job(void)
{
    for (uint64_t deadline = 0;
         !atomic_load_explicit(&pool.open, memory_order_relaxed) && spin(&deadline);)
        continue;
    pthread_mutex_lock(&pool.lock);
    if (!pool.open) {
        pool.sleepers++;
        pthread_cond_wait(&pool.job_offered, &pool.lock);
        pool.sleepers--;
    }
    struct job *job = pool.open;
    if (job) {
        job->inside++;
        if (--job->places == 0)
            withdraw(job);
    }
    pthread_mutex_unlock(&pool.lock);
    return job;
}

static void *
work(void *unused)
{
    static _Atomic uint32_t started;
    (void)unused;
    own_number = ++started;
    pthread_setname_np(pthread_self(), "lockstep-worker");
    for (;;) {
        struct job *job = join_job();
        if (!job)
            continue;
        job->share(job->context);
        pthread_mutex_lock(&pool.lock);
        withdraw(job);
        if (--job->inside == 0) /* the job may be gone from here on */
            pthread_cond_broadcast(&pool.helper_left);
        pthread_mutex_unlock(&pool.lock);
    }
    return NULL;
}

int
ls_start_thread(void *(*body)(void *), void *argument)
{
    static const int wanted[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGPROF};
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++)
        sigdelset(&blocked, wanted[i]);

    pthread_t thread;
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    int error = pthread_create(&thread, NULL, body, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!error)
        pthread_detach(thread);
    return error;
}

/* If a thread cannot be made, the others do its share. */
static void
start_workers(uint64_t wanted)
{
    while (pool.workers < wanted && ls_start_thread(work, NULL) == 0)
        pool.workers++;
}

static void
offer(struct job *job)
{
    pthread_mutex_lock(&pool.lock);
    if (pool.workers < job->places)
        start_workers(job->places);
    job->next = pool.open;
    pool.open = job;
    bool wakes = pool.sleepers > 0;
    pthread_mutex_unlock(&pool.lock);
    if (wakes)
        pthread_cond_broadcast(&pool.job_offered);
}

static void
finish(struct job *job)
{
    pthread_mutex_lock(&pool.lock);
    withdraw(job);
    pthread_mutex_unlock(&pool.lock);
    for (uint64_t deadline = 0; job->inside && spin(&deadline);)
        continue;
    if (!job->inside)
        return;
    pthread_mutex_lock(&pool.lock);
    while (job->inside)
        pthread_cond_wait(&pool.helper_left, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
}

void
ls_pool_run(void (*share)(void *context), void *context, uint64_t helpers)
{
    uint64_t workers = ls_exec_thread_count() - 1;
    struct job job = {share, context, helpers < workers ? helpers : workers, 0, NULL};
    bool shared = job.places > 0;
    if (shared)
        offer(&job);
    share(context);
    if (shared)
        finish(&job);
}

void
ls_divide_shares(struct ls_shares *shares, uint64_t begin, uint64_t end, bool in_order)
{
    uint64_t count = in_order ? 1 : ls_exec_thread_count();
    count = count < LS_MAX_SHARES ? count : LS_MAX_SHARES;
    shares->count = (uint32_t)(count < end - begin ? count : end - begin);
    for (uint32_t i = 0; i < shares->count; i++) {
        atomic_init(&shares->of[i].next, begin);
        shares->of[i].end = begin += (end - begin) / (shares->count - i);
    }
}

uint64_t
ls_take_piece(struct ls_shares *shares, uint64_t largest, uint64_t *end)
{
    for (uint32_t i = 0; i < shares->count; i++) {
        struct ls_share *share = &shares->of[(own_number + i) % shares->count];
        uint64_t begin = atomic_load_explicit(&share->next, memory_order_relaxed);
        if (begin >= share->end)
            continue;
        uint64_t takers = i > 0 ? thread_count : (thread_count - 1) / shares->count + 1;
        uint64_t size = (share->end - begin) / (4 * takers) + 1;
        size = size < largest ? size : largest;
        begin = atomic_fetch_add_explicit(&share->next, size, memory_order_relaxed);
        *end = begin + size < share->end ? begin + size : share->end;
        if (begin < share->end)
            return begin;
    }
    return *end = 0;
}

bool
ls_any_is_left(const struct ls_shares *shares)
{
    for (uint32_t i = 0; i < shares->count; i++)
        if (shares->of[i].next < shares->of[i].end)
            return true;
    return false;
}

struct ranges {
    void (*work)(void *context, uint64_t begin, uint64_t end);
    void *context;
    struct ls_shares *shares;
};

static void
share_ranges(void *context)
{
    struct ranges *ranges = context;
    for (uint64_t begin, end; (begin = ls_take_piece(ranges->shares, UINT64_MAX, &end)) < end;)
        ranges->work(ranges->context, begin, end);
}

void
ls_exec_parallel(uint64_t count, void (*work_on)(void *context, uint64_t begin, uint64_t end),
                 void *context)
{
    if (count == 0)
        return;
    struct ls_shares shares;
    ls_divide_shares(&shares, 0, count, false);
    ls_pool_run(share_ranges, &(struct ranges){work_on, context, &shares}, count - 1);
}

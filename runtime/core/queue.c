/* queue.c: a list of commands, a thread that runs them, and waiters that help.
 *
 * One thread at a time is the runner. It takes the whole list and works through it without the
 * lock. A thread that waits becomes the runner if there is none, so a launch and a synchronization
 * cost no switch of threads.
 *
 * Waking a thread costs more than a small kernel does. So a worker that has seen activity does not
 * sleep but dozes: it looks again after a short time, and pushing does not wake it. Its naps grow
 * while waiters do the work for it. When a nap passes with nothing new, it sleeps until woken,
 * or ends if many others sleep: a process may have more streams than it can have threads. */
#include "runtime/core/queue.h"

#include "base/util.h"
#include "runtime/core/observer.h"
#include "runtime/core/pace.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHORTEST_NAP_NS = 50 * 1000,
    LONGEST_NAP_NS = 1000 * 1000,
    LONGEST_HOLD_NS = 500 * 1000 * 1000,
    SPIN_NS = 20 * 1000,
    CACHE_LINE_BYTES = 64,
    MOST_SLEEPERS = 256,
};

struct node {
    struct node *next;
    struct ls_command command;
};

enum worker_state { WORKER_ABSENT, WORKER_AWAKE, WORKER_DOZING, WORKER_ASLEEP };

struct ls_queue {
    struct ls_object object;
    struct ls_device *device;
    uint64_t id;

    pthread_mutex_t lock;
    pthread_cond_t work, progress;
    struct node *first, *last, *spare;
    enum worker_state worker;
    bool closed, running;
    pthread_t runner;
    _Atomic uint64_t pushed;
    uint64_t wanted;  /* at a shuffled pace, the worker goes no further */
    uint64_t overdue; /* the last ticket that ls_fence_try gave up on */

    /* The runner writes these after every command, so they keep away from the pusher's data. */
    char padding[CACHE_LINE_BYTES];
    _Atomic uint64_t completed;
    _Atomic uint64_t awaited; /* the lowest ticket that a sleeping waiter wants */
};

static _Thread_local bool is_queue_thread;

static void
free_nodes(struct node *node)
{
    while (node) {
        struct node *next = node->next;
        free(node);
        node = next;
    }
}

static void
finish_queue(void *object)
{
    struct ls_queue *queue = object;
    free_nodes(queue->spare);
    pthread_cond_destroy(&queue->work);
    pthread_cond_destroy(&queue->progress);
    pthread_mutex_destroy(&queue->lock);
}

ls_status
ls_queue_create(struct ls_device *device, struct ls_queue **queue)
{
    static const struct ls_class queue_class = {"queue", finish_queue};
    static _Atomic uint64_t last_id;

    struct ls_queue *self = ls_object_create(&queue_class, sizeof *self);
    if (!self)
        return ls_fail_no_memory();
    self->device = device;
    self->id = atomic_fetch_add(&last_id, 1) + 1;
    atomic_init(&self->awaited, UINT64_MAX);

    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&self->work, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_cond_init(&self->progress, NULL);
    pthread_mutex_init(&self->lock, NULL);
    *queue = self;
    return LS_OK;
}

uint64_t
ls_queue_id(const struct ls_queue *queue)
{
    return queue->id;
}

struct ls_fence
ls_queue_end(struct ls_queue *queue)
{
    return (struct ls_fence){queue, atomic_load(&queue->pushed)};
}

struct ls_fence
ls_queue_next(struct ls_queue *queue)
{
    return (struct ls_fence){
        queue, ls_min(atomic_load(&queue->completed) + 1, atomic_load(&queue->pushed))};
}

bool
ls_fence_is_reached(struct ls_fence fence)
{
    return !fence.queue || atomic_load(&fence.queue->completed) >= fence.ticket;
}

/* Running commands. The functions that begin and end a turn are called with the lock held. */

static void
wake_worker(struct ls_queue *queue)
{
    if (queue->worker == WORKER_DOZING || queue->worker == WORKER_ASLEEP) {
        queue->worker = WORKER_AWAKE;
        pthread_cond_signal(&queue->work);
    }
}

static void
begin_turn(struct ls_queue *queue)
{
    queue->running = true;
    queue->runner = pthread_self();
    pthread_mutex_unlock(&queue->lock);
}

static void
end_turn(struct ls_queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    queue->running = false;
    if (queue->first || queue->closed)
        wake_worker(queue);
}

static uint64_t
count_completion(struct ls_queue *queue)
{
    uint64_t completed = atomic_fetch_add(&queue->completed, 1) + 1;
    if (completed >= atomic_load(&queue->awaited)) {
        LS_LOCK(&queue->lock);
        atomic_store(&queue->awaited, UINT64_MAX);
        pthread_cond_broadcast(&queue->progress);
    }
    return completed;
}

static void
run_command(struct ls_queue *queue, const struct ls_command *command)
{
    LS_OBSERVE(begin, queue->id, command);
    ls_command_run(command, queue->device, queue->id);
    LS_OBSERVE(end, command);
}

static struct ls_fence
take_ticket(struct ls_queue *queue)
{
    uint64_t ticket = atomic_fetch_add(&queue->pushed, 1) + 1;
    LS_OBSERVE(submitted, queue->id, ticket);
    return (struct ls_fence){queue, ticket};
}

/* Runs at least the first command, and at most those up to `ticket`. */
static void
take_turn(struct ls_queue *queue, uint64_t ticket, bool is_worker)
{
    struct node *first = queue->first, *last = queue->last, *done, *next = first;
    queue->first = queue->last = NULL;
    begin_turn(queue);
    do {
        done = next;
        next = done->next;
        run_command(queue, &done->command);
        ls_command_clear(&done->command);
    } while (count_completion(queue) < ticket && next &&
             (is_worker || !ls_command_calls_program(&next->command)));
    end_turn(queue);

    done->next = queue->spare;
    queue->spare = first;
    if (next) {
        last->next = queue->first;
        queue->first = next;
        if (!queue->last)
            queue->last = last;
        wake_worker(queue);
    }
}

bool
ls_queue_run_if_idle(struct ls_queue *queue, const struct ls_command *command,
                     struct ls_fence *done)
{
    LS_LOCK(&queue->lock);
    if (queue->running || queue->first)
        return false;
    *done = take_ticket(queue);
    begin_turn(queue);
    run_command(queue, command);
    count_completion(queue);
    end_turn(queue);
    return true;
}

/* The worker. */

bool
ls_is_queue_thread(void)
{
    return is_queue_thread;
}

static void
doze(struct ls_queue *queue, int64_t nap_ns)
{
    int64_t until = ls_now_ns() + nap_ns;
    queue->worker = WORKER_DOZING;
    pthread_cond_timedwait(&queue->work, &queue->lock,
                           &(struct timespec){until / 1000000000, until % 1000000000});
    queue->worker = WORKER_AWAKE;
}

/* False if the worker is to end instead. */
static bool
sleep_until_woken(struct ls_queue *queue)
{
    static atomic_int sleepers;
    /* A burst of commands may have left many nodes. */
    if (queue->spare) {
        free_nodes(queue->spare->next);
        queue->spare->next = NULL;
    }
    bool stays = atomic_fetch_add(&sleepers, 1) < MOST_SLEEPERS || queue->running;
    queue->worker = WORKER_ASLEEP;
    if (stays)
        pthread_cond_wait(&queue->work, &queue->lock);
    atomic_fetch_sub(&sleepers, 1);
    queue->worker = stays ? WORKER_AWAKE : WORKER_ABSENT;
    return stays;
}

/* A shuffled pace keeps commands back until they are wanted, or until the program seems to be
 * waiting for them in a way of its own. */
static void
work_when_wanted(struct ls_queue *queue)
{
    uint64_t pushed = atomic_load(&queue->pushed);
    int64_t until = ls_now_ns() + LONGEST_HOLD_NS;
    if (queue->wanted > atomic_load(&queue->completed)) {
        take_turn(queue, queue->wanted, true);
        return;
    }
    doze(queue, LONGEST_HOLD_NS);
    if (ls_now_ns() >= until)
        queue->wanted = ls_max(queue->wanted, pushed);
}

static void *
work(void *argument)
{
    LS_SCOPED struct ls_queue *queue = argument;
    pthread_setname_np(pthread_self(), "lockstep-stream");
    is_queue_thread = true;
    LS_LOCK(&queue->lock);
    uint64_t seen = 0;
    int64_t nap_ns = SHORTEST_NAP_NS;
    while (!queue->closed || queue->first || queue->running) {
        if (queue->first && !queue->running && ls_pace == LS_PACE_SHUFFLED) {
            work_when_wanted(queue);
        } else if (queue->first && !queue->running) {
            take_turn(queue, UINT64_MAX, true);
            nap_ns = SHORTEST_NAP_NS;
        } else if (seen != atomic_load(&queue->pushed)) {
            seen = atomic_load(&queue->pushed);
            doze(queue, nap_ns);
            nap_ns = (int64_t)ls_min(2 * (size_t)nap_ns, LONGEST_NAP_NS);
        } else if (!sleep_until_woken(queue)) {
            break;
        }
    }
    return NULL;
}

static ls_status
start_worker(struct ls_queue *queue)
{
    int error = ls_start_thread(work, ls_retain(queue));
    if (error) {
        ls_release(queue);
        return ls_fail(LS_NO_MEMORY, "the stream's thread did not start: %s", strerror(error));
    }
    queue->worker = WORKER_AWAKE;
    return LS_OK;
}

void
ls_queue_close(struct ls_queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    queue->closed = true;
    wake_worker(queue);
    pthread_mutex_unlock(&queue->lock);
    ls_release(queue);
}

ls_status
ls_queue_push(struct ls_queue *queue, struct ls_command *command, struct ls_fence *done)
{
    LS_LOCK(&queue->lock);
    if (queue->worker == WORKER_ABSENT)
        LS_TRY(start_worker(queue));
    struct node *node = queue->spare;
    if (node)
        queue->spare = node->next;
    else if (!(node = malloc(sizeof *node)))
        return ls_fail_no_memory();

    node->next = NULL;
    ls_command_move(&node->command, command);
    *(queue->last ? &queue->last->next : &queue->first) = node;
    queue->last = node;
    *done = take_ticket(queue);
    if (!queue->running &&
        (queue->worker == WORKER_ASLEEP || ls_command_calls_program(&node->command)))
        wake_worker(queue);
    return LS_OK;
}

/* Waiting. */

static void
ask_worker(struct ls_fence fence)
{
    fence.queue->wanted = ls_max(fence.queue->wanted, fence.ticket);
    if (!fence.queue->running)
        wake_worker(fence.queue);
}

static void
observe_wait(struct ls_fence fence)
{
    if (fence.queue)
        LS_OBSERVE(waited, fence.queue->id, fence.ticket);
}

bool
ls_fence_poll(struct ls_fence fence)
{
    if (ls_fence_is_reached(fence)) {
        observe_wait(fence);
        return true;
    }
    LS_LOCK(&fence.queue->lock);
    ask_worker(fence);
    return false;
}

/* The runner counts and then reads `awaited`; we write it and then read the count. So at least one
 * of us sees the other. Returns whether there is anything to wait for. */
static bool
ask_for_signal(struct ls_fence fence)
{
    if (fence.ticket < atomic_load(&fence.queue->awaited))
        atomic_store(&fence.queue->awaited, fence.ticket);
    ask_worker(fence);
    return !ls_fence_is_reached(fence);
}

bool
ls_fence_try(struct ls_fence fence, int64_t patience_ns)
{
    struct ls_queue *queue = fence.queue;
    int64_t until = ls_now_ns() + patience_ns;
    LS_LOCK(&queue->lock);
    while (ask_for_signal(fence)) {
        if (queue->overdue > atomic_load(&queue->completed) || ls_now_ns() >= until) {
            queue->overdue = ls_max(queue->overdue, fence.ticket);
            return false;
        }
        pthread_cond_clockwait(&queue->progress, &queue->lock, CLOCK_MONOTONIC,
                               &(struct timespec){until / 1000000000, until % 1000000000});
    }
    return true;
}

static void
spin(struct ls_fence fence)
{
    int64_t until = ls_now_ns() + SPIN_NS;
    while (!ls_fence_is_reached(fence) && ls_now_ns() < until)
        ;
}

/* Called with the lock held, while another thread runs the queue or is about to. */
static void
await_progress(struct ls_fence fence)
{
    struct ls_queue *queue = fence.queue;
    pthread_mutex_unlock(&queue->lock);
    spin(fence);
    pthread_mutex_lock(&queue->lock);
    if (!ls_fence_is_reached(fence) && ask_for_signal(fence))
        pthread_cond_wait(&queue->progress, &queue->lock);
}

void
ls_fence_linger(struct ls_fence fence)
{
    if (ls_fence_is_reached(fence))
        return;
    struct ls_queue *queue = fence.queue;
    LS_LOCK(&queue->lock);
    while (!ls_fence_is_reached(fence)) {
        if (queue->running && pthread_equal(queue->runner, pthread_self()))
            return;
        if (!queue->running && !ls_command_calls_program(&queue->first->command))
            take_turn(queue, fence.ticket, false);
        else
            await_progress(fence);
    }
}

void
ls_fence_wait(struct ls_fence fence)
{
    ls_fence_linger(fence);
    if (ls_observer && ls_fence_is_reached(fence))
        observe_wait(fence);
}

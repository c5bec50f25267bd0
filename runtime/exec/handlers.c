/* handlers.c: see handlers.h.
 *
 * A handler that was installed over ours may call ours, or put it back, for the faults that it does
 * not want. Were ours then to pass them to the newest handler, they would go round for ever. So
 * ours is installed in *layers*, each with an entry point of its own and the action that it
 * displaced. */
#include "runtime/exec/handlers.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

/* Asking costs more than a small launch does. */
enum { LAYERS = 8, QUESTIONS_PER_TICK = 32 };

static ls_fault_handler *_Atomic own_handler;

static struct layers {
    int number, count;
    struct sigaction displaced[LAYERS];
} segv = {.number = SIGSEGV}, bus = {.number = SIGBUS};

static void
pass_on(const struct sigaction *action, int number, siginfo_t *info, void *context)
{
    if (action->sa_handler == SIG_DFL || action->sa_handler == SIG_IGN) {
        sigaction(number, action, NULL);
        if (info->si_code <= 0) /* it was sent, so returning would not raise it again */
            raise(number);
        return;
    }
    if (action->sa_flags & SA_RESETHAND)
        signal(number, SIG_DFL);
    if (action->sa_flags & SA_SIGINFO)
        action->sa_sigaction(number, info, context);
    else
        action->sa_handler(number);
}

#define ENTRY(layer)                                                                               \
    static void enter_##layer(int number, siginfo_t *info, void *context)                          \
    {                                                                                              \
        if (!own_handler(info, context))                                                           \
            pass_on(&(number == SIGSEGV ? &segv : &bus)->displaced[layer], number, info, context); \
    }

ENTRY(0)
ENTRY(1)
ENTRY(2)
ENTRY(3)
ENTRY(4)
ENTRY(5)
ENTRY(6)
ENTRY(7)

static void (*const entries[LAYERS])(int, siginfo_t *, void *) = {
    enter_0, enter_1, enter_2, enter_3, enter_4, enter_5, enter_6, enter_7};

static bool
is_first(int number, struct sigaction *now)
{
    sigaction(number, NULL, now);
    for (int layer = 0; layer < LAYERS; layer++)
        if (now->sa_sigaction == entries[layer])
            return true;
    return false;
}

/* A handler that comes and goes, as a test framework's does, has the same layer each time. */
static void
add_layer(struct layers *layers)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    struct sigaction now;
    pthread_mutex_lock(&lock);
    int layer = is_first(layers->number, &now) ? LAYERS : 0;
    while (layer < layers->count && layers->displaced[layer].sa_sigaction != now.sa_sigaction)
        layer++;
    if (layer < LAYERS) {
        layers->count += layer == layers->count;
        layers->displaced[layer] = now;
        struct sigaction ours = {.sa_sigaction = entries[layer],
                                 .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
        sigaction(layers->number, &ours, NULL);
    }
    pthread_mutex_unlock(&lock);
}

static bool
may_ask(void)
{
    static _Thread_local unsigned tick, questions;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    questions = tick == (unsigned)now.tv_nsec ? questions + 1 : 0;
    tick = (unsigned)now.tv_nsec;
    return questions < QUESTIONS_PER_TICK;
}

void
ls_put_handler_first(ls_fault_handler *handler)
{
    struct sigaction now;
    if (!may_ask() || (is_first(SIGSEGV, &now) && is_first(SIGBUS, &now)))
        return;
    own_handler = handler;
    add_layer(&segv);
    add_layer(&bus);
}

bool
ls_handler_is_first(void)
{
    struct sigaction now;
    return is_first(SIGSEGV, &now);
}

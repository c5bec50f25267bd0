/* observer.h: what the core tells a tool that follows all of a program's memory and order, as the
 * checker does. Queues are named by their ids, and commands by their tickets. */
#ifndef LS_OBSERVER_H
#define LS_OBSERVER_H

#include "runtime/core/command.h"

enum ls_memory_use { LS_USE_READ, LS_USE_WRITE, LS_USE_FREE };

struct ls_observer {
    void (*allocated)(const struct ls_allocation *allocation);
    void (*freed)(const struct ls_allocation *allocation); /* its pages are still there */
    void (*heap_block)(void *address, size_t bytes); /* a kernel's malloc, or with 0 its free */
    void (*sharing)(const void *address);            /* with other processes, from now on */
    /* A call is about to fail, because the memory is not there. */
    void (*refused)(const void *address, size_t bytes, enum ls_memory_use use);

    void (*submitted)(uint64_t queue, uint64_t ticket);
    /* The queue's later commands wait for a ticket of another, which may have been reached. */
    void (*follows)(uint64_t queue, uint64_t other, uint64_t ticket);
    /* The calling thread has learnt that a ticket is reached, in a way that the program may rely
     * on. */
    void (*waited)(uint64_t queue, uint64_t ticket);
    /* On the thread that runs a queue's next command. */
    void (*begin)(uint64_t queue, const struct ls_command *command);
    void (*end)(const struct ls_command *command);
    /* Around a copy, or a fill, whose `from` is NULL. */
    void (*begin_transfer)(struct ls_place to, struct ls_place from, struct ls_extent extent);
    void (*end_transfer)(void);
    void (*reach_free)(const void *address); /* a command at which a stream frees memory */
};

/* NULL, unless it is set before the runtime starts. */
extern const struct ls_observer *ls_observer;

#define LS_OBSERVE(event, ...) (ls_observer ? ls_observer->event(__VA_ARGS__) : (void)0)

#endif

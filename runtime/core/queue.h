/* queue.h: runs commands one after another. It is what is inside a stream. */
#ifndef LS_QUEUE_H
#define LS_QUEUE_H

#include "runtime/core/command.h"

struct ls_queue; /* an object */

/* A point in a queue: it is reached when the first `ticket` commands have run. A fence with no
 * queue is always reached. Whoever keeps a fence must keep a reference to its queue. */
struct ls_fence {
    struct ls_queue *queue;
    uint64_t ticket;
};

ls_status ls_queue_create(struct ls_device *device, struct ls_queue **queue);

/* Lets the queue's thread end once all commands have run, and gives up the caller's reference. */
void ls_queue_close(struct ls_queue *queue);

/* Whether this is the thread of some queue, where the host functions of programs run. */
bool ls_is_queue_thread(void);

/* Never the same for two queues. */
uint64_t ls_queue_id(const struct ls_queue *queue);

/* Moves the command to the end of the queue. On failure the caller still has it. */
ls_status ls_queue_push(struct ls_queue *queue, struct ls_command *command, struct ls_fence *done);

/* If nothing is queued or running, runs the command now on this thread. */
bool ls_queue_run_if_idle(struct ls_queue *queue, const struct ls_command *command,
                          struct ls_fence *done);

/* The point after everything pushed so far. */
struct ls_fence ls_queue_end(struct ls_queue *queue);

/* The point after the command that is running, or is the next to. */
struct ls_fence ls_queue_next(struct ls_queue *queue);

/* Unlike a poll or a wait, this promises the program no order. */
bool ls_fence_is_reached(struct ls_fence fence);

/* The same, for a caller that will keep asking: it makes sure that the work has started. */
bool ls_fence_poll(struct ls_fence fence);

/* Waits, and runs the commands before the fence itself if nobody else does. A command that waits
 * for its own queue would wait for ever, so then it returns at once. */
void ls_fence_wait(struct ls_fence fence);
/* The same, for the runtime's own reasons: the program is promised no order. */
void ls_fence_linger(struct ls_fence fence);

/* Lets the queue's thread run as far as the fence, and waits for that for a time. Once the time has
 * run out, no later call waits until that fence is reached. */
bool ls_fence_try(struct ls_fence fence, int64_t patience_ns);

#endif

/* stream_wait.c: waiting for a stream, or for all those of a context or a device. */
#include "base/util.h"
#include "runtime/core/capture.h"
#include "runtime/core/observer.h"
#include "runtime/core/pace.h"
#include "runtime/core/pool.h"
#include "runtime/core/stream_private.h"

/* Some of a device's streams. */
struct scope {
    struct ls_stream_list *list;
    const struct ls_stream *null; /* only those of its context, if there is one */
    bool blocking_only;
};

static struct scope
blocking_streams(const struct ls_stream *null)
{
    return (struct scope){ls_streams_of(null->device), null, true};
}

/* How far a walk through a list has come. It lets go of the lock between its steps. */
struct walk {
    uint64_t after; /* the id of the last queue that it gave */
    const struct ls_stream *last;
    uint64_t removals;
};

/* The end of the next queue, retained; or a fence with no queue. Idle queues are passed over,
 * unless an observer has to hear of the wait. */
static struct ls_fence
next_end(struct scope scope, struct walk *walk)
{
    struct ls_stream_list *list = scope.list;
    LS_LOCK(&list->lock);
    bool resumes = walk->last && walk->removals == list->removals;
    for (struct ls_stream *stream = resumes ? walk->last->next : list->null; stream;
         stream = stream->next) {
        struct ls_fence end = ls_queue_end(stream->queue);
        uint64_t id = ls_queue_id(stream->queue);
        if (id > walk->after && (ls_observer || !ls_fence_is_reached(end)) &&
            (!scope.null || ls_stream_is_in_context(stream, scope.null)) &&
            !(scope.blocking_only && stream->options.non_blocking)) {
            *walk = (struct walk){id, stream, list->removals};
            ls_retain(end.queue);
            return end;
        }
    }
    return (struct ls_fence){0};
}

/* Each queue is asked once, so threads that go on submitting cannot hold the caller. */
static bool
holds_for_each_end(struct scope scope, bool (*test)(struct ls_fence))
{
    struct ls_fence end;
    for (struct walk walk = {0}; (end = next_end(scope, &walk)).queue;) {
        LS_SCOPED struct ls_queue *queue = end.queue;
        if (!test(end))
            return false;
    }
    return true;
}

static bool
wait_for(struct ls_fence fence)
{
    ls_fence_wait(fence);
    return true;
}

/* Returns whether it ran a command of one of the busy queues. */
static bool
step_any(struct scope scope)
{
    struct ls_queue *busy[64];
    size_t count = 0;
    struct ls_fence end;
    struct walk walk = {0};
    while (count < LS_COUNT_OF(busy) && (end = next_end(scope, &walk)).queue)
        busy[count++] = end.queue;
    bool stepped = count > 1 && ls_pace_step(busy, count);
    while (count)
        ls_release(busy[--count]);
    return stepped;
}

static void
drain(struct scope scope)
{
    while (ls_pace == LS_PACE_SHUFFLED && step_any(scope))
        continue;
    holds_for_each_end(scope, wait_for);
}

static bool
has_passed(struct ls_stream *stream, bool (*test)(struct ls_fence))
{
    return stream->is_null ? holds_for_each_end(blocking_streams(stream), test)
                           : test(ls_queue_end(stream->queue));
}

bool
ls_stream_is_idle(struct ls_stream *stream)
{
    return ls_stream_pass_gates(stream) == LS_OK && has_passed(stream, ls_fence_is_reached) &&
           (stream->options.non_blocking || ls_fence_is_reached(ls_queue_end(stream->null->queue)));
}

ls_status
ls_stream_query(ls_handle handle)
{
    LS_SCOPED struct ls_stream *stream = NULL;
    LS_TRY(ls_stream_acquire(handle, &stream));
    LS_TRY(ls_capture_check_stream_wait(stream));
    bool done = has_passed(stream, ls_fence_poll);
    LS_TRY(ls_device_check(stream->device));
    return done ? LS_OK : LS_NOT_READY;
}

ls_status
ls_stream_synchronize(ls_handle handle)
{
    LS_SCOPED struct ls_stream *stream = NULL;
    LS_TRY(ls_stream_acquire(handle, &stream));
    LS_TRY(ls_capture_check_stream_wait(stream));
    if (stream->is_null)
        drain(blocking_streams(stream));
    else
        ls_fence_wait(ls_queue_end(stream->queue));
    ls_pools_trim(stream->device);
    return ls_device_check(stream->device);
}

ls_status
ls_device_synchronize(struct ls_device *device)
{
    drain((struct scope){.list = ls_streams_of(device)});
    ls_pools_trim(device);
    return ls_device_check(device);
}

void
ls_streams_drain(const struct ls_stream *null)
{
    drain((struct scope){ls_streams_of(null->device), null, false});
}

size_t
ls_streams_busy(const struct ls_device *device)
{
    size_t count = 0;
    LS_LOCK(&ls_streams_of(device)->lock);
    for (struct ls_stream *stream = ls_streams_of(device)->null; stream; stream = stream->next)
        count += !ls_fence_is_reached(ls_queue_end(stream->queue));
    return count;
}

void
ls_streams_drain_all(void)
{
    for (int i = 0; i < atomic_load(&ls_stream_list_count); i++)
        drain((struct scope){.list = &ls_stream_lists[i]});
}

/* The first stream of no context whose queue's id is above `*after`, which moves on to it. */
static ls_handle
next_handle(struct ls_stream_list *list, uint64_t *after)
{
    LS_LOCK(&list->lock);
    for (struct ls_stream *stream = list->null->next; stream; stream = stream->next) {
        if (ls_queue_id(stream->queue) > *after && stream->null == list->null) {
            *after = ls_queue_id(stream->queue);
            return stream->object.handle;
        }
    }
    return 0;
}

void
ls_streams_reset(struct ls_device *device)
{
    struct ls_stream_list *list = ls_streams_of(device);
    drain((struct scope){.list = list});
    ls_handle handle;
    for (uint64_t after = 0; (handle = next_handle(list, &after));)
        ls_stream_destroy(handle);
}

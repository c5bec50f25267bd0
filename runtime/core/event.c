/* event.c: records are marks in a queue. Another process cannot see those, so the records of an
 * interprocess event are also numbered, in a page that both processes map. */
#include "runtime/core/event.h"

#include "base/util.h"
#include "runtime/core/capture.h"
#include "runtime/core/context.h"
#include "runtime/core/pool.h"
#include "runtime/core/share.h"

#include <limits.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

struct ls_mark {
    struct ls_object object;
    struct ls_fence fence;
    int64_t time_ns; /* valid once the fence is reached */
};

struct counters {
    _Atomic uint32_t recorded, reached;
};

static void
finish_mark(void *object)
{
    ls_release(((struct ls_mark *)object)->fence.queue);
}

static void
finish_event(void *object)
{
    struct ls_event *event = object;
    ls_release(event->latest);
    ls_release(atomic_load(&event->captured));
    ls_release(event->counters);
    pthread_mutex_destroy(&event->lock);
}

static const struct ls_class mark_class = {"mark", finish_mark};
static const struct ls_class event_class = {"event", finish_event};

static ls_status
publish_event(struct ls_event_options options, struct ls_region *counters, ls_handle *handle)
{
    struct ls_device *device;
    LS_TRY(ls_device_ready(&device));
    LS_SCOPED struct ls_event *event = ls_object_create(&event_class, sizeof *event);
    if (!event)
        return ls_fail_no_memory();
    event->device = device;
    event->context = ls_context_owner();
    event->options = options;
    event->counters = ls_retain(counters);
    pthread_mutex_init(&event->lock, NULL);
    LS_TRY(ls_handle_publish(event, handle));
    ls_context_adopt(*handle, ls_event_destroy);
    return LS_OK;
}

ls_status
ls_event_create(struct ls_event_options options, ls_handle *handle)
{
    if (options.interprocess && !options.untimed)
        return ls_fail(LS_INVALID_VALUE, "an interprocess event must have timing disabled");
    LS_SCOPED struct ls_region *counters = NULL;
    if (options.interprocess) {
        LS_TRY(ls_region_create(sizeof(struct counters), 0, NULL, &counters));
        LS_TRY(ls_region_share(counters, false));
    }
    return publish_event(options, counters, handle);
}

ls_status
ls_event_destroy(ls_handle handle)
{
    return ls_handle_retire(handle, &event_class);
}

ls_status
ls_event_acquire(ls_handle handle, struct ls_event **event)
{
    return ls_handle_acquire(handle, &event_class, event);
}

static struct ls_mark *
latest_mark(struct ls_event *event)
{
    LS_LOCK(&event->lock);
    return ls_retain(event->latest);
}

static struct ls_fence
fence_of(const struct ls_mark *mark)
{
    return mark ? mark->fence : (struct ls_fence){0};
}

/* The numbers of an interprocess event. They may wrap round. */

static struct counters *
counters_in(const struct ls_region *region)
{
    return (struct counters *)region->base;
}

static bool
has_passed(uint32_t reached, uint32_t number)
{
    return (int32_t)(reached - number) >= 0;
}

static void
announce(struct counters *counters, uint32_t number)
{
    uint32_t reached = atomic_load(&counters->reached);
    while (!has_passed(reached, number) &&
           !atomic_compare_exchange_weak(&counters->reached, &reached, number))
        ;
    syscall(SYS_futex, &counters->reached, FUTEX_WAKE, INT_MAX, NULL, NULL, 0);
}

static void
await_number(struct counters *counters, uint32_t number)
{
    for (uint32_t reached; !has_passed(reached = atomic_load(&counters->reached), number);)
        syscall(SYS_futex, &counters->reached, FUTEX_WAIT, reached, NULL, NULL, 0);
}

/* Recording and waiting. */

static void
reach_mark(const struct ls_command *command, struct ls_device *device)
{
    (void)device;
    struct ls_mark *mark = command->holds[0];
    mark->time_ns = ls_now_ns();
    if (command->holds[1])
        announce(counters_in(command->holds[1]), *(const uint32_t *)ls_command_payload(command));
}

ls_status
ls_event_record(struct ls_event *event, struct ls_stream *stream)
{
    if (event->device != stream->device)
        return ls_fail(LS_INVALID_HANDLE, "the event is of device %d, and the stream of device %d",
                       event->device->ordinal, stream->device->ordinal);
    return ls_event_record_anywhere(event, stream);
}

ls_status
ls_event_record_anywhere(struct ls_event *event, struct ls_stream *stream)
{
    if (ls_is_capturing(stream) || atomic_load(&event->captured))
        LS_TRY(ls_capture_record_event(event, stream));
    if (ls_is_capturing(stream))
        return LS_OK;
    LS_SCOPED struct ls_mark *mark = ls_object_create(&mark_class, sizeof *mark);
    if (!mark)
        return ls_fail_no_memory();

    struct counters *counters = event->counters ? counters_in(event->counters) : NULL;
    uint32_t number = counters ? atomic_fetch_add(&counters->recorded, 1) + 1 : 0;
    struct ls_command command;
    struct ls_fence done;
    ls_status status = ls_command_init_action(
        &command, (struct ls_action){.run = reach_mark, .is_silent = !counters}, &number,
        sizeof number, mark);
    if (status == LS_OK) {
        command.holds[1] = ls_retain(event->counters);
        status = ls_stream_submit(stream, &command, LS_SUBMIT_EAGER, &done);
    }
    if (status != LS_OK && counters)
        announce(counters, number); /* or the other process would wait for ever */
    LS_TRY(status);

    mark->fence = (struct ls_fence){ls_retain(done.queue), done.ticket};
    LS_LOCK(&event->lock);
    ls_release(event->latest);
    event->latest = ls_retain(mark);
    return LS_OK;
}

static void
wait_for_number(const struct ls_command *command, struct ls_device *device)
{
    (void)device;
    await_number(counters_in(command->holds[0]), *(const uint32_t *)ls_command_payload(command));
}

ls_status
ls_event_hold_back(struct ls_event *event, struct ls_stream *stream)
{
    bool joined;
    LS_TRY(ls_capture_wait_for_event(event, stream, &joined));
    if (joined)
        return LS_OK;
    LS_SCOPED struct ls_mark *mark = latest_mark(event);
    LS_TRY(ls_capture_check_outside_wait(stream, event, mark));
    if (event->counters) {
        uint32_t number = atomic_load(&counters_in(event->counters)->recorded);
        struct ls_command command;
        LS_TRY(ls_command_init_action(&command, (struct ls_action){.run = wait_for_number}, &number,
                                      sizeof number, event->counters));
        return ls_stream_submit(stream, &command, LS_SUBMIT_LATER, NULL);
    }
    LS_TRY(ls_device_check(stream->device));
    return ls_stream_follow(stream, fence_of(mark));
}

ls_status
ls_event_query(ls_handle handle)
{
    LS_SCOPED struct ls_event *event = NULL;
    LS_TRY(ls_event_acquire(handle, &event));
    LS_TRY(ls_capture_check_event_query(event));
    LS_SCOPED struct ls_mark *mark = latest_mark(event);
    bool reached = ls_fence_poll(fence_of(mark));
    if (event->counters) {
        struct counters *counters = counters_in(event->counters);
        uint32_t number = atomic_load(&counters->recorded);
        reached = has_passed(atomic_load(&counters->reached), number);
    }
    LS_TRY(ls_device_check(event->device));
    return reached ? LS_OK : LS_NOT_READY;
}

ls_status
ls_event_synchronize(ls_handle handle)
{
    LS_SCOPED struct ls_event *event = NULL;
    LS_TRY(ls_event_acquire(handle, &event));
    LS_TRY(ls_capture_check_event_wait(event));
    LS_TRY(ls_capture_check_unsafe_call());
    LS_SCOPED struct ls_mark *mark = latest_mark(event);
    ls_fence_wait(fence_of(mark));
    if (event->counters) {
        struct counters *counters = counters_in(event->counters);
        await_number(counters, atomic_load(&counters->recorded));
    }
    ls_pools_trim(event->device);
    return ls_device_check(event->device);
}

static ls_status
timed_mark(struct ls_event *event, struct ls_mark **mark)
{
    if (event->options.untimed)
        return ls_fail(LS_INVALID_HANDLE, "the event was made with timing disabled");
    *mark = latest_mark(event);
    return *mark ? LS_OK : ls_fail(LS_INVALID_HANDLE, "the event was never recorded");
}

ls_status
ls_event_elapsed(ls_handle start, ls_handle stop, float *milliseconds)
{
    LS_REQUIRE(milliseconds);
    LS_SCOPED struct ls_event *first = NULL;
    LS_SCOPED struct ls_event *second = NULL;
    LS_TRY(ls_event_acquire(start, &first));
    LS_TRY(ls_event_acquire(stop, &second));
    if (first->device != second->device)
        return ls_fail(LS_INVALID_HANDLE, "the events are of different devices");

    LS_SCOPED struct ls_mark *from = NULL;
    LS_SCOPED struct ls_mark *to = NULL;
    LS_TRY(timed_mark(first, &from));
    LS_TRY(timed_mark(second, &to));
    if (!ls_fence_poll(from->fence) || !ls_fence_poll(to->fence))
        return LS_NOT_READY;

    /* Signed, because events may be passed in either order. */
    *milliseconds = (float)((double)(to->time_ns - from->time_ns) / 1e6);
    return LS_OK;
}

ls_status
ls_event_export(ls_handle handle, void *ticket)
{
    LS_REQUIRE(ticket);
    LS_SCOPED struct ls_event *event = NULL;
    LS_TRY(ls_event_acquire(handle, &event));
    if (!event->counters)
        return ls_fail(LS_ILLEGAL_STATE, "the event was not made for use between processes");
    struct ls_shared_range range = {.size = sizeof(struct counters)};
    return ls_ticket_write(event->counters, LS_TICKET_EVENT, range, ticket);
}

ls_status
ls_event_import(const void *ticket, ls_handle *handle)
{
    if (ls_ticket_is_from_this_process(ticket))
        return ls_fail(LS_INVALID_CONTEXT, "the event was exported by this very process");
    LS_SCOPED struct ls_region *counters = NULL;
    struct ls_shared_range range;
    LS_TRY(ls_ticket_open(ticket, LS_TICKET_EVENT, &counters, &range));
    return publish_event((struct ls_event_options){.untimed = true, .interprocess = true}, counters,
                         handle);
}

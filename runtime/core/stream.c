/* stream.c: each device's list of streams, and the rules that order their work. */
#include "base/util.h"
#include "runtime/core/activity.h"
#include "runtime/core/capture.h"
#include "runtime/core/context.h"
#include "runtime/core/list.h"
#include "runtime/core/observer.h"
#include "runtime/core/pace.h"
#include "runtime/core/stream_private.h"

/* As on a GPU, a program that runs far ahead of a stream is held back. */
enum { MAX_QUEUED_COMMANDS = 1 << 16 };

struct ls_stream_list ls_stream_lists[LS_MAX_DEVICES];
atomic_int ls_stream_list_count;

static pthread_once_t thread_key_made = PTHREAD_ONCE_INIT;
static pthread_key_t thread_key;
static _Thread_local struct ls_list thread_streams; /* handles, one for each null stream */

/* The life of a stream. */

static void
unlink_stream(struct ls_stream *stream)
{
    struct ls_stream_list *list = ls_streams_of(stream->device);
    LS_LOCK(&list->lock);
    *(stream->previous ? &stream->previous->next : &list->null) = stream->next;
    *(stream->next ? &stream->next->previous : &list->last) = stream->previous;
    list->removals++;
}

static void
finish_stream(void *object)
{
    struct ls_stream *stream = object;
    if (stream->queue) {
        unlink_stream(stream);
        ls_queue_close(stream->queue);
    }
    if (!stream->is_null)
        ls_release(stream->null);
    pthread_mutex_destroy(&stream->followed_lock);
}

static const struct ls_class stream_class = {"stream", finish_stream};

static ls_status
new_stream(struct ls_device *device, struct ls_stream **stream)
{
    *stream = ls_object_create(&stream_class, sizeof **stream);
    if (!*stream)
        return ls_fail_no_memory();
    (*stream)->device = device;
    pthread_mutex_init(&(*stream)->followed_lock, NULL);
    return LS_OK;
}

/* The queue is made under the lock, so that the list is in the order of the queues' ids. */
static ls_status
link_stream(struct ls_stream *stream)
{
    struct ls_stream_list *list = ls_streams_of(stream->device);
    LS_LOCK(&list->lock);
    LS_TRY(ls_queue_create(stream->device, &stream->queue));
    stream->previous = list->last;
    *(list->last ? &list->last->next : &list->null) = stream;
    list->last = stream;
    return LS_OK;
}

ls_status
ls_stream_create_null(struct ls_device *device, struct ls_stream **stream)
{
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(new_stream(device, &self));
    self->is_null = true;
    self->null = self;
    LS_TRY(link_stream(self));
    *stream = ls_retain(self);
    return LS_OK;
}

ls_status
ls_streams_start(struct ls_device *device)
{
    pthread_mutex_init(&ls_streams_of(device)->lock, NULL);
    struct ls_stream *null; /* its reference lasts as long as the device */
    LS_TRY(ls_stream_create_null(device, &null));
    atomic_fetch_add(&ls_stream_list_count, 1);
    return LS_OK;
}

/* For a thread whose current device this is. */
static struct ls_stream *
current_null(const struct ls_device *device)
{
    const struct ls_context *context = ls_context_top();
    return context ? context->null_stream : ls_streams_of(device)->null;
}

ls_status
ls_stream_create_beside(const struct ls_stream *other, struct ls_stream **stream)
{
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(new_stream(other->device, &self));
    self->null = ls_retain(other->null);
    self->context = other->context;
    self->options.non_blocking = true;
    LS_TRY(link_stream(self));
    *stream = ls_retain(self);
    return LS_OK;
}

ls_status
ls_stream_create(const struct ls_stream_options *options, ls_handle *handle)
{
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    return ls_stream_create_in(current_null(device), options, handle);
}

ls_status
ls_stream_create_in(struct ls_stream *null, const struct ls_stream_options *options,
                    ls_handle *handle)
{
    struct ls_device *device = null->device;
    LS_TRY(ls_device_check(device));
    LS_SCOPED struct ls_stream *stream = NULL;
    LS_TRY(new_stream(device, &stream));
    stream->null = ls_retain(null);
    stream->context = null->context;
    stream->options = *options;
    atomic_store(&device->active, true);
    LS_TRY(ls_handle_publish(stream, handle));
    ls_status status = link_stream(stream);
    if (status == LS_OK)
        ls_handle_set_owner(*handle, stream->context, ls_stream_destroy);
    else
        ls_handle_retire(*handle, &stream_class);
    return status;
}

static ls_status
acquire_own(ls_handle handle, struct ls_stream **stream)
{
    if (handle <= LS_STREAM_PER_THREAD)
        return ls_fail(LS_INVALID_HANDLE, "a default stream cannot be destroyed");
    return ls_handle_acquire(handle, &stream_class, stream);
}

static ls_status
retire(struct ls_stream *stream)
{
    LS_TRY(ls_handle_retire(stream->object.handle, &stream_class));
    ls_capture_leave(stream);
    return LS_OK;
}

ls_status
ls_stream_destroy(ls_handle handle)
{
    LS_SCOPED struct ls_stream *stream = NULL;
    LS_TRY(acquire_own(handle, &stream));
    LS_TRY(retire(stream));
    ls_fence_wait(ls_queue_end(stream->queue));
    return LS_OK;
}

/* A last command holds the stream, which so stays in its list for those who wait for them all. */
ls_status
ls_stream_abandon(ls_handle handle)
{
    LS_SCOPED struct ls_stream *stream = NULL;
    LS_TRY(acquire_own(handle, &stream));
    struct ls_fence end = ls_queue_end(stream->queue);
    if (!ls_fence_is_reached(end)) {
        struct ls_command last;
        ls_command_init(&last, LS_COMMAND_NOTHING);
        last.holds[0] = ls_retain(stream);
        ls_status status = ls_queue_push(stream->queue, &last, &end);
        ls_command_clear(&last);
        LS_TRY(status);
    }
    return retire(stream);
}

static void
destroy_thread_streams(void *streams)
{
    struct ls_list *handles = streams;
    for (size_t i = 0; i < handles->count; i++)
        ls_stream_destroy((ls_handle)handles->items[i]);
    ls_list_clear(handles);
}

static void
make_thread_key(void)
{
    pthread_key_create(&thread_key, destroy_thread_streams);
}

/* The thread keeps a handle and no reference, so a reset of the device ends this stream too. */
static ls_status
acquire_thread_stream(const struct ls_stream *null, struct ls_stream **stream)
{
    for (size_t i = thread_streams.count; i--;) {
        LS_SCOPED struct ls_stream *each = NULL;
        if (ls_handle_acquire((ls_handle)thread_streams.items[i], &stream_class, &each) != LS_OK) {
            ls_list_remove(&thread_streams, thread_streams.items[i]);
        } else if (each->null == null) {
            *stream = ls_retain(each);
            return LS_OK;
        }
    }
    pthread_once(&thread_key_made, make_thread_key);
    pthread_setspecific(thread_key, &thread_streams);
    ls_handle handle;
    LS_TRY(ls_list_reserve(&thread_streams, 1));
    LS_TRY(ls_stream_create(&(struct ls_stream_options){0}, &handle));
    ls_list_append(&thread_streams, (void *)handle);
    return ls_handle_acquire(handle, &stream_class, stream);
}

struct ls_stream *
ls_stream_null(int ordinal)
{
    return ls_stream_lists[ordinal].null;
}

ls_status
ls_stream_acquire(ls_handle handle, struct ls_stream **stream)
{
    if (handle > LS_STREAM_PER_THREAD)
        return ls_handle_acquire(handle, &stream_class, stream);
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    if (handle == LS_STREAM_PER_THREAD)
        return acquire_thread_stream(current_null(device), stream);
    *stream = ls_retain(current_null(device));
    return LS_OK;
}

/* The order between streams. */

bool
ls_stream_follows(struct ls_stream *stream, struct ls_fence fence)
{
    uint64_t id = ls_queue_id(fence.queue);
    LS_LOCK(&stream->followed_lock);
    size_t i = id % LS_FOLLOWED_QUEUES;
    return stream->followed[i].queue == id && stream->followed[i].ticket >= fence.ticket;
}

static void
wait_for_fence(const struct ls_command *command, struct ls_device *device)
{
    (void)device;
    ls_fence_wait(*(const struct ls_fence *)ls_command_payload(command));
}

ls_status
ls_stream_follow(struct ls_stream *stream, struct ls_fence fence)
{
    if (fence.queue)
        LS_OBSERVE(follows, ls_queue_id(stream->queue), ls_queue_id(fence.queue), fence.ticket);
    if (fence.queue == stream->queue || ls_fence_is_reached(fence) ||
        ls_stream_follows(stream, fence))
        return LS_OK;

    struct ls_command command;
    struct ls_fence done;
    LS_TRY(ls_command_init_action(&command,
                                  (struct ls_action){.run = wait_for_fence, .is_silent = true},
                                  &fence, sizeof fence, fence.queue));
    ls_status status = ls_queue_push(stream->queue, &command, &done);
    ls_command_clear(&command);
    LS_TRY(status);

    uint64_t id = ls_queue_id(fence.queue);
    LS_LOCK(&stream->followed_lock);
    stream->followed[id % LS_FOLLOWED_QUEUES].queue = id;
    stream->followed[id % LS_FOLLOWED_QUEUES].ticket = fence.ticket;
    return LS_OK;
}

ls_status
ls_stream_apply_null_rules(struct ls_stream *stream, int ordinal)
{
    struct ls_stream_list *list = &ls_stream_lists[ordinal];
    const struct ls_stream *null = ordinal == stream->device->ordinal ? stream->null : list->null;
    if (stream->options.non_blocking)
        return LS_OK;
    if (!stream->is_null)
        return ls_stream_follow(stream, ls_queue_end(null->queue));

    LS_LOCK(&list->lock);
    for (struct ls_stream *other = list->null; other; other = other->next)
        if (other->null == null && !other->options.non_blocking)
            LS_TRY(ls_stream_follow(stream, ls_queue_end(other->queue)));
    return LS_OK;
}

ls_status
ls_stream_follow_context(struct ls_stream *stream, const struct ls_stream *null)
{
    struct ls_stream_list *list = ls_streams_of(null->device);
    LS_LOCK(&list->lock);
    for (struct ls_stream *other = list->null; other; other = other->next)
        if (ls_stream_is_in_context(other, null))
            LS_TRY(ls_stream_follow(stream, ls_queue_end(other->queue)));
    return LS_OK;
}

ls_status
ls_stream_gate(struct ls_stream *null, struct ls_stream **gate)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    LS_LOCK(&lock);
    ls_handle handle = null->gate;
    if (ls_handle_acquire(handle, &stream_class, gate) == LS_OK)
        return LS_OK;
    LS_TRY(ls_stream_create_in(null, &(struct ls_stream_options){.non_blocking = true}, &handle));
    null->gate = handle;
    return ls_handle_acquire(handle, &stream_class, gate);
}

ls_status
ls_stream_pass_gates(struct ls_stream *stream)
{
    for (const struct ls_stream *null = stream->null; null; null = null->parent) {
        ls_handle handle = null->gate;
        LS_SCOPED struct ls_stream *gate = NULL;
        if (handle && ls_handle_acquire(handle, &stream_class, &gate) == LS_OK)
            LS_TRY(ls_stream_follow(stream, ls_queue_end(gate->queue)));
    }
    return LS_OK;
}

static ls_status
submit(struct ls_stream *stream, struct ls_command *command, enum ls_submit when,
       struct ls_fence *done)
{
    LS_TRY(ls_device_check(stream->device));
    LS_TRY(ls_capture_check_work(stream));
    LS_TRY(ls_stream_apply_null_rules(stream, stream->device->ordinal));
    LS_TRY(ls_stream_pass_gates(stream));
    command->origin = ls_activity_origin();
    if (ls_pace != LS_PACE_FREE && when <= LS_SUBMIT_EAGER)
        LS_TRY(ls_pace_submit(stream->queue, command, done));
    else if (when == LS_SUBMIT_LATER || !ls_queue_run_if_idle(stream->queue, command, done))
        LS_TRY(ls_queue_push(stream->queue, command, done));

    if (when >= LS_SUBMIT_WAIT) {
        (when == LS_SUBMIT_WAIT ? ls_fence_wait : ls_fence_linger)(*done);
        return ls_device_check(stream->device);
    }
    if (done->ticket % (MAX_QUEUED_COMMANDS / 4) == 0 && done->ticket > MAX_QUEUED_COMMANDS)
        ls_fence_linger((struct ls_fence){done->queue, done->ticket - MAX_QUEUED_COMMANDS});
    return LS_OK;
}

ls_status
ls_stream_submit(struct ls_stream *stream, struct ls_command *command, enum ls_submit when,
                 struct ls_fence *done)
{
    if (ls_is_capturing(stream)) {
        if (done)
            *done = (struct ls_fence){0};
        return ls_capture_command(stream, command);
    }
    struct ls_fence unwanted;
    ls_status status = submit(stream, command, when, done ? done : &unwanted);
    ls_command_clear(command);
    return status;
}

ls_status
ls_stream_call_host(ls_handle handle, struct ls_host_call call)
{
    LS_REQUIRE(call.function);
    LS_SCOPED struct ls_stream *stream = NULL;
    LS_TRY(ls_stream_acquire(handle, &stream));
    struct ls_command command;
    ls_command_init_host(&command, call);
    return ls_stream_submit(stream, &command, LS_SUBMIT_LATER, NULL);
}

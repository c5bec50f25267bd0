/* capture_rules.c: the calls that a capture forbids. Each test says whether one stands in a call's
 * way. */
#include "runtime/core/capture_private.h"

static _Thread_local enum ls_capture_mode thread_mode;

typedef bool (*conflict_test)(const struct ls_capture *capture, const void *context);

static bool
has_conflict(conflict_test test, const void *context, bool spoil)
{
    if (atomic_load(&ls_capture_count) == 0)
        return false;
    LS_LOCK_GRAPHS;
    bool found = false;
    for (size_t i = 0; i < ls_captures.count; i++) {
        struct ls_capture *capture = ls_captures.items[i];
        if (test(capture, context)) {
            capture->spoiled |= spoil;
            found = true;
        }
    }
    return found;
}

static bool
forbids_unsafe_calls(const struct ls_capture *capture, const void *context)
{
    (void)context;
    if (thread_mode == LS_CAPTURE_RELAXED || capture->mode == LS_CAPTURE_RELAXED)
        return false;
    return pthread_equal(capture->thread, pthread_self()) ||
           (thread_mode == LS_CAPTURE_GLOBAL && capture->mode == LS_CAPTURE_GLOBAL);
}

static bool
has_stream_in(const struct ls_capture *capture, const struct ls_stream *null, bool blocking_only)
{
    for (size_t i = 0; i < capture->members.count; i++) {
        const struct ls_stream *stream = ((struct ls_capturing *)capture->members.items[i])->stream;
        if (ls_stream_is_in_context(stream, null) &&
            !(blocking_only && stream->options.non_blocking))
            return true;
    }
    return false;
}

static bool
uses_context(const struct ls_capture *capture, const void *null)
{
    return has_stream_in(capture, null, false);
}

static bool
blocks_null_stream(const struct ls_capture *capture, const void *null)
{
    return has_stream_in(capture, null, true);
}

static bool
has_stream(const struct ls_capture *capture, const void *stream)
{
    return ls_list_has(&capture->members,
                       atomic_load(&((const struct ls_stream *)stream)->capturing));
}

bool
ls_capture_has_event(const struct ls_capture *capture, const void *event)
{
    const struct ls_captured_record *record =
        atomic_load(&((const struct ls_event *)event)->captured);
    return record && record->capture == capture->id &&
           !(capture->spoiled && ls_capture_is_strict());
}

ls_status
ls_capture_check_unsafe_call(void)
{
    if (has_conflict(forbids_unsafe_calls, NULL, true))
        return ls_fail(LS_CAPTURE_UNSUPPORTED, "the call needs a relaxed mode during a capture");
    return LS_OK;
}

ls_status
ls_capture_check_device_wait(void)
{
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    return ls_capture_check_context_wait(ls_stream_null(device->ordinal));
}

ls_status
ls_capture_check_context_wait(const struct ls_stream *null)
{
    if (has_conflict(uses_context, null, true))
        return ls_fail(LS_CAPTURE_UNSUPPORTED, "a stream that it waits for is being captured");
    return LS_OK;
}

ls_status
ls_capture_check_null_stream(const struct ls_stream *stream, bool spoil)
{
    if (stream->is_null && has_conflict(blocks_null_stream, stream, spoil))
        return ls_fail(LS_CAPTURE_IMPLICIT, "the null stream waits for one that is being captured");
    return LS_OK;
}

ls_status
ls_capture_check_stream_wait(struct ls_stream *stream)
{
    if (has_conflict(has_stream, stream, true))
        return ls_fail(LS_CAPTURE_UNSUPPORTED, "the stream is being captured");
    if (stream->is_null && !ls_capture_is_strict())
        return LS_OK;
    LS_TRY(ls_capture_check_null_stream(stream, true));
    return ls_capture_check_unsafe_call();
}

static ls_status
check_not_left_behind(const struct ls_event *event)
{
    if (atomic_load(&event->captured) && ls_capture_is_strict())
        return ls_fail(LS_INVALID_VALUE,
                       "the event was last recorded in a capture that has ended or is spoiled");
    return LS_OK;
}

ls_status
ls_capture_check_event_wait(struct ls_event *event)
{
    if (has_conflict(ls_capture_has_event, event, true))
        return ls_fail(LS_CAPTURED_EVENT, "the event was last recorded in a capture");
    return check_not_left_behind(event);
}

ls_status
ls_capture_check_event_query(struct ls_event *event)
{
    LS_TRY(ls_capture_check_event_wait(event));
    return ls_capture_is_strict() ? ls_capture_check_unsafe_call() : LS_OK;
}

ls_status
ls_capture_check_work(const struct ls_stream *stream)
{
    return stream->is_null && ls_capture_is_strict() ? ls_capture_check_null_stream(stream, true)
                                                     : LS_OK;
}

ls_status
ls_capture_check_submission(ls_handle stream)
{
    LS_SCOPED struct ls_stream *self = NULL;
    if (atomic_load(&ls_capture_count) == 0 || ls_stream_acquire(stream, &self) != LS_OK)
        return LS_OK;
    LS_TRY(ls_capture_check_work(self));
    LS_LOCK_GRAPHS;
    const struct ls_capturing *member = atomic_load(&self->capturing);
    return member ? ls_capture_check_unspoiled(member->capture) : LS_OK;
}

ls_status
ls_capture_check_outside_wait(struct ls_stream *stream, const struct ls_event *event,
                              bool is_recorded)
{
    if (check_not_left_behind(event) != LS_OK) {
        has_conflict(has_stream, stream, true);
        return LS_INVALID_VALUE;
    }
    if (is_recorded && ls_capture_is_strict() && has_conflict(has_stream, stream, true))
        return ls_fail(LS_CAPTURE_ISOLATION, "a capture cannot wait for an event from outside it");
    return ls_capture_check_work(stream);
}

ls_status
ls_capture_check_blocking_call(const struct ls_stream *stream)
{
    return ls_capture_check_null_stream(stream, true);
}

ls_status
ls_capture_exchange_mode(enum ls_capture_mode *mode)
{
    LS_REQUIRE(mode);
    LS_TRY(ls_capture_check_mode(*mode));
    enum ls_capture_mode before = thread_mode;
    thread_mode = *mode;
    *mode = before;
    return LS_OK;
}

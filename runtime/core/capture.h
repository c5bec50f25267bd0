/* capture.h: records the work that is submitted to streams as a graph, in place of running it.
 *
 * A capture begins on one stream. Others join it by waiting for an event that was recorded in it,
 * and must have been waited for in turn when it ends. A call that a capture cannot record spoils
 * it: from then on it takes no work, and ends without a graph. */
#ifndef LS_CAPTURE_H
#define LS_CAPTURE_H

#include "runtime/core/event.h"
#include "runtime/core/graph.h"

/* Which captures forbid a thread's unsafe calls. All vendors use these values. */
enum ls_capture_mode {
    LS_CAPTURE_GLOBAL,       /* its own, and other threads' that are global */
    LS_CAPTURE_THREAD_LOCAL, /* its own */
    LS_CAPTURE_RELAXED,      /* none */
};

struct ls_capture_info {
    enum { LS_CAPTURE_NONE, LS_CAPTURE_ACTIVE, LS_CAPTURE_SPOILED } state;
    uint64_t id;
    ls_handle graph;
    struct ls_handles dependencies; /* of the next node; valid until the stream's next call */
};

/* With a graph of 0, the capture makes its own. */
ls_status ls_capture_begin(ls_handle stream, enum ls_capture_mode mode, ls_handle graph,
                           struct ls_handles dependencies);

/* `graph` may be NULL, and is left alone by a failure. */
ls_status ls_capture_end(ls_handle stream, ls_handle *graph);

ls_status ls_capture_get_info(ls_handle stream, struct ls_capture_info *info);
ls_status ls_capture_set_dependencies(ls_handle stream, struct ls_handles nodes, bool replace);

/* Exchanges `*mode` with the calling thread's. */
ls_status ls_capture_exchange_mode(enum ls_capture_mode *mode);

/* The rest is for the calls that a capture records or forbids. */

static inline bool
ls_is_capturing(const struct ls_stream *stream)
{
    return atomic_load(&stream->capturing) != NULL;
}

ls_status ls_capture_work(struct ls_stream *stream, struct ls_work *work);

/* It takes the command, whether it succeeds or not. */
ls_status ls_capture_command(struct ls_stream *stream, struct ls_command *command);

ls_status ls_capture_allocate(struct ls_stream *stream, int device, size_t size, void **pointer);
ls_status ls_capture_free(struct ls_stream *stream, void *pointer);

ls_status ls_capture_record_event(struct ls_event *event, struct ls_stream *stream);

/* If the event was last recorded in a capture that goes on, joins the stream to it and sets
 * `*joined`. */
ls_status ls_capture_wait_for_event(struct ls_event *event, struct ls_stream *stream, bool *joined);

/* For a stream that is being destroyed. A capture that began on it is dropped. */
void ls_capture_leave(struct ls_stream *stream);

/* Each check spoils the captures that make it fail. */

/* Before a call that is not recorded although a graph may depend on it, such as an allocation. */
ls_status ls_capture_check_unsafe_call(void);

/* Before the host waits for something, or asks whether it is done. */
ls_status ls_capture_check_device_wait(void);
ls_status ls_capture_check_context_wait(const struct ls_stream *null);
ls_status ls_capture_check_stream_wait(struct ls_stream *stream);
ls_status ls_capture_check_event_wait(struct ls_event *event);
ls_status ls_capture_check_event_query(struct ls_event *event);

/* Before a call on a stream that a capture has no way to record. */
static inline ls_status
ls_capture_check_absent(struct ls_stream *stream)
{
    return ls_is_capturing(stream) ? ls_capture_check_stream_wait(stream) : LS_OK;
}

/* Before the arguments of a call that submits work, even none. A handle that names no stream is
 * left for the call to refuse. */
ls_status ls_capture_check_submission(ls_handle stream);

/* Before work goes into a stream that is not being captured. */
ls_status ls_capture_check_work(const struct ls_stream *stream);

/* Before a stream waits for an event that is in no capture. */
ls_status ls_capture_check_outside_wait(struct ls_stream *stream, const struct ls_event *event,
                                        bool is_recorded);

/* Before a blocking call on a stream. The null stream would wait for captured ones. */
ls_status ls_capture_check_blocking_call(const struct ls_stream *stream);

#endif

/* stream.h: streams, and the order between them.
 *
 * Each context has a null stream, and each device has one for the streams of no context. Work in a
 * null stream waits for all earlier work in its blocking streams, and theirs waits for earlier work
 * in the null stream. A non-blocking stream takes no part in that. */
#ifndef LS_STREAM_H
#define LS_STREAM_H

#include "runtime/core/queue.h"

/* Handles that name a stream of the current context or device. All vendors use these values. */
enum { LS_STREAM_NULL = 0, LS_STREAM_LEGACY = 1, LS_STREAM_PER_THREAD = 2 };

enum { LS_UNIT_MASK_WORDS = 32, LS_FOLLOWED_QUEUES = 8 };

/* The priority and the mask are kept to be reported; the host's scheduler decides what runs. */
struct ls_stream_options {
    bool non_blocking;
    int priority;
    uint32_t unit_mask[LS_UNIT_MASK_WORDS]; /* the compute units to use; none means all */
};

struct ls_stream {
    struct ls_object object;
    struct ls_device *device;
    struct ls_queue *queue;
    struct ls_stream_options options;
    bool is_null;
    ls_handle context;              /* or 0 */
    struct ls_stream *null;         /* of the same context; a reference, unless it is this stream */
    const struct ls_stream *parent; /* of a green context's null stream: that of the primary one */
    _Atomic(ls_handle) gate; /* of a null stream: a stream that all of its context wait for */
    struct ls_stream *next, *previous;        /* of the device, in order of age */
    _Atomic(struct ls_capturing *) capturing; /* its part in a capture, if any */

    /* The latest points in other queues that this stream has been made to wait for. */
    pthread_mutex_t followed_lock;
    struct {
        uint64_t queue, ticket;
    } followed[LS_FOLLOWED_QUEUES];
};

enum ls_submit {
    LS_SUBMIT_LATER,  /* return at once */
    LS_SUBMIT_EAGER,  /* the same, but if the stream is idle, do the work first */
    LS_SUBMIT_WAIT,   /* return when the work is done */
    LS_SUBMIT_LINGER, /* the same, although a GPU would not, so the program cannot rely on it */
};

/* For device.c. */
ls_status ls_streams_start(struct ls_device *device);
void ls_streams_reset(struct ls_device *device);

/* For context.c. Draining waits for all streams of that null stream's context, and of its green
 * contexts. */
ls_status ls_stream_create_null(struct ls_device *device, struct ls_stream **stream);
void ls_streams_drain(const struct ls_stream *null);

/* The first makes it in the current context or device, the second in that of a null stream. */
ls_status ls_stream_create(const struct ls_stream_options *options, ls_handle *handle);
ls_status ls_stream_create_in(struct ls_stream *null, const struct ls_stream_options *options,
                              ls_handle *handle);

/* Whether a stream is of a null stream's context, or of one of its green contexts. */
static inline bool
ls_stream_is_in_context(const struct ls_stream *stream, const struct ls_stream *null)
{
    return stream->null == null || stream->null->parent == null;
}

/* The context that owns the events and modules that a stream can use, or 0. */
static inline ls_handle
ls_stream_owner(const struct ls_stream *stream)
{
    return (stream->null->parent ? stream->null->parent : stream)->context;
}

/* A non-blocking stream for the runtime's own use, in the context of another. It has no handle. */
ls_status ls_stream_create_beside(const struct ls_stream *other, struct ls_stream **stream);

/* Waits for the stream's work. */
ls_status ls_stream_destroy(ls_handle handle);

/* Ends the handle at once. The stream lasts until its work is done. */
ls_status ls_stream_abandon(ls_handle handle);

/* A new reference to the stream that a handle names. */
ls_status ls_stream_acquire(ls_handle handle, struct ls_stream **stream);

/* A device's null stream, which lasts as long as the device. */
struct ls_stream *ls_stream_null(int ordinal);

/* The way in for all stream work. It takes the command, whether it succeeds or not. `done` may be
 * NULL; its queue is not retained. */
ls_status ls_stream_submit(struct ls_stream *stream, struct ls_command *command,
                           enum ls_submit when, struct ls_fence *done);

/* Makes the stream's later work wait for a fence. */
ls_status ls_stream_follow(struct ls_stream *stream, struct ls_fence fence);

/* Makes the stream's later work wait for the work so far of all streams in a null stream's context.
 */
ls_status ls_stream_follow_context(struct ls_stream *stream, const struct ls_stream *null);

/* A new reference to a stream whose work so far all later work in that context waits for. */
ls_status ls_stream_gate(struct ls_stream *null, struct ls_stream **gate);

/* Orders the stream's later work with a device's streams, as if it were one of them. Submitting
 * does this for the stream's own device. */
ls_status ls_stream_apply_null_rules(struct ls_stream *stream, int ordinal);

/* Whether the stream is known to wait for a point of another queue before its later work. */
bool ls_stream_follows(struct ls_stream *stream, struct ls_fence fence);

/* Whether work submitted now would start at once. */
bool ls_stream_is_idle(struct ls_stream *stream);

/* For the null stream, both include the blocking streams. */
ls_status ls_stream_synchronize(ls_handle handle);
ls_status ls_stream_query(ls_handle handle);

ls_status ls_stream_call_host(ls_handle handle, struct ls_host_call call);

/* Waits for all streams of a device, and says whether it has faulted. */
ls_status ls_device_synchronize(struct ls_device *device);

/* How many of a device's streams have work left. */
size_t ls_streams_busy(const struct ls_device *device);

/* Waits for all streams of all devices. It starts none that the program has not used. */
void ls_streams_drain_all(void);

#endif

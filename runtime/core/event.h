/* event.h: events. An event stands for its latest record: a fence, and the time at which the stream
 * reached it. Recording again does not affect those who already wait. */
#ifndef LS_EVENT_H
#define LS_EVENT_H

#include "runtime/core/stream.h"

struct ls_event_options {
    bool untimed;
    bool interprocess;
};

struct ls_event {
    struct ls_object object;
    struct ls_device *device;
    ls_handle context; /* that owns it, or 0 */
    struct ls_event_options options;
    struct ls_region *counters; /* of an interprocess event */
    pthread_mutex_t lock;
    struct ls_mark *latest;                        /* NULL before the first record */
    _Atomic(struct ls_captured_record *) captured; /* if the latest record was in a capture */
};

ls_status ls_event_create(struct ls_event_options options, ls_handle *handle);
ls_status ls_event_destroy(ls_handle handle);
ls_status ls_event_acquire(ls_handle handle, struct ls_event **event);

ls_status ls_event_record(struct ls_event *event, struct ls_stream *stream);

/* The same in a stream of any device, as a graph's node may. */
ls_status ls_event_record_anywhere(struct ls_event *event, struct ls_stream *stream);

/* Makes the stream's later work wait for the event's latest record. */
ls_status ls_event_hold_back(struct ls_event *event, struct ls_stream *stream);

/* An event that was never recorded counts as reached. */
ls_status ls_event_query(ls_handle handle);
ls_status ls_event_synchronize(ls_handle handle);

ls_status ls_event_elapsed(ls_handle start, ls_handle stop, float *milliseconds);

/* The ticket is one of share.h. */
ls_status ls_event_export(ls_handle handle, void *ticket);
ls_status ls_event_import(const void *ticket, ls_handle *handle);

#endif

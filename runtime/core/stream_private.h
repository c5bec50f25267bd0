/* stream_private.h: what stream.c and stream_wait.c share. */
#ifndef LS_STREAM_PRIVATE_H
#define LS_STREAM_PRIVATE_H

#include "runtime/core/stream.h"

struct ls_stream_list {
    pthread_mutex_t lock;
    struct ls_stream *null; /* the head of the list, which holds no references */
    struct ls_stream *last;
    uint64_t removals; /* while it stays the same, a place in the list stays valid */
};

/* One for each device that has started. */
extern struct ls_stream_list ls_stream_lists[LS_MAX_DEVICES];
extern atomic_int ls_stream_list_count;

static inline struct ls_stream_list *
ls_streams_of(const struct ls_device *device)
{
    return &ls_stream_lists[device->ordinal];
}

/* Makes the stream's later work wait for the gates of its context. */
ls_status ls_stream_pass_gates(struct ls_stream *stream);

#endif

/* capture_private.h: each stream in a capture has a frontier, the nodes on which its next one
 * depends. An event that is recorded there takes a copy of the frontier, and a wait adds that to
 * another. Frontiers hold handles, since the program may destroy nodes meanwhile. */
#ifndef LS_CAPTURE_PRIVATE_H
#define LS_CAPTURE_PRIVATE_H

#include "runtime/core/capture.h"
#include "runtime/core/context.h"
#include "runtime/core/front_end.h"
#include "runtime/core/graph_private.h"

struct ls_capture {
    uint64_t id;
    enum ls_capture_mode mode;
    pthread_t thread;
    ls_handle graph;
    bool owns_graph, spoiled;
    struct ls_list members; /* the first is the stream on which it began */
};

struct ls_frontier {
    struct ls_list nodes, edges;
};

struct ls_capturing {
    struct ls_capture *capture;
    struct ls_stream *stream;
    struct ls_frontier frontier;
};

struct ls_captured_record {
    struct ls_object object;
    uint64_t capture;
    struct ls_frontier frontier;
};

/* The lock of the graphs guards all of this. */
extern struct ls_list ls_captures;
extern atomic_size_t ls_capture_count; /* so that other calls need no lock while there is none */

/* AMD's runtime lets pass some calls that NVIDIA's driver refuses. */
static inline bool
ls_capture_is_strict(void)
{
    return ls_calling_vendor() != LS_AMD;
}

static inline struct ls_handles
ls_frontier_handles(const struct ls_frontier *frontier)
{
    return (struct ls_handles){(const ls_handle *)frontier->nodes.items, frontier->nodes.count,
                               (const struct ls_edge *)frontier->edges.items};
}

static inline ls_status
ls_capture_check_mode(enum ls_capture_mode mode)
{
    return ls_check_choice(mode, LS_CAPTURE_RELAXED, "mode of capture");
}

/* capture.c */
void ls_frontier_clear(struct ls_frontier *frontier);
ls_status ls_frontier_reserve(struct ls_frontier *frontier, size_t more);
ls_status ls_frontier_merge(struct ls_frontier *frontier, struct ls_handles nodes);
ls_status ls_capture_join(struct ls_capture *capture, struct ls_stream *stream);
ls_status ls_capture_member(const struct ls_stream *stream, struct ls_capturing **member);
ls_status ls_capture_check_unspoiled(const struct ls_capture *capture);

/* capture_rules.c */
bool ls_capture_has_event(const struct ls_capture *capture, const void *event);
ls_status ls_capture_check_null_stream(const struct ls_stream *stream, bool spoil);

#endif

/* capture.c: captures begin and end, and streams join and leave them. */
#include "runtime/core/capture_private.h"

#include <stdlib.h>

struct ls_list ls_captures;
atomic_size_t ls_capture_count;

void
ls_frontier_clear(struct ls_frontier *frontier)
{
    ls_list_clear(&frontier->nodes);
    ls_list_clear(&frontier->edges);
}

ls_status
ls_frontier_reserve(struct ls_frontier *frontier, size_t more)
{
    LS_TRY(ls_list_reserve(&frontier->nodes, more));
    return ls_list_reserve(&frontier->edges, more);
}

ls_status
ls_frontier_merge(struct ls_frontier *frontier, struct ls_handles nodes)
{
    LS_TRY(ls_frontier_reserve(frontier, nodes.count));
    for (size_t i = 0; i < nodes.count; i++) {
        if (!ls_list_has(&frontier->nodes, (void *)nodes.items[i])) {
            ls_list_append(&frontier->nodes, (void *)nodes.items[i]);
            ls_list_append(&frontier->edges, ls_edge_item(nodes, i));
        }
    }
    return LS_OK;
}

static ls_status
check_nodes(ls_handle graph, struct ls_handles nodes)
{
    struct ls_graph *self;
    struct ls_node *node;
    LS_TRY(ls_graph_find(graph, &self));
    if (nodes.count && !nodes.items)
        return ls_fail(LS_INVALID_VALUE, "the list of dependencies is NULL");
    if (nodes.count > self->nodes.count)
        return ls_fail(LS_INVALID_VALUE, "the graph has fewer than %zu nodes", nodes.count);
    for (size_t i = 0; i < nodes.count; i++)
        LS_TRY(ls_node_find_in(self, nodes.items[i], &node));
    return LS_OK;
}

/* Beginning and ending. */

ls_status
ls_capture_join(struct ls_capture *capture, struct ls_stream *stream)
{
    LS_TRY(ls_list_reserve(&capture->members, 1));
    struct ls_capturing *member = calloc(1, sizeof *member);
    if (!member)
        return ls_fail_no_memory();
    member->capture = capture;
    member->stream = ls_retain(stream);
    atomic_store(&stream->capturing, member);
    return ls_list_append(&capture->members, member);
}

static void
part(struct ls_capturing *member)
{
    ls_list_remove(&member->capture->members, member);
    atomic_store(&member->stream->capturing, NULL);
    ls_release(member->stream);
    ls_frontier_clear(&member->frontier);
    free(member);
}

static void
set_lent(ls_handle graph, bool is_lent)
{
    struct ls_graph *self;
    if (ls_graph_find(graph, &self) == LS_OK)
        self->is_lent = is_lent;
}

static void
dissolve(struct ls_capture *capture)
{
    for (size_t i = capture->members.count; i--;)
        part(capture->members.items[i]);
    if (capture->owns_graph) {
        set_lent(capture->graph, false);
        ls_graph_destroy(capture->graph);
    }
    ls_list_remove(&ls_captures, capture);
    atomic_store(&ls_capture_count, ls_captures.count);
    ls_list_clear(&capture->members);
    free(capture);
}

static ls_status
set_up(struct ls_capture *capture, struct ls_stream *stream, struct ls_handles dependencies)
{
    if (capture->owns_graph) {
        LS_TRY(ls_graph_create(&capture->graph));
        set_lent(capture->graph, ls_capture_is_strict());
    }
    LS_TRY(check_nodes(capture->graph, dependencies));
    LS_TRY(ls_capture_join(capture, stream));
    LS_TRY(ls_frontier_merge(&atomic_load(&stream->capturing)->frontier, dependencies));
    LS_TRY(ls_list_append(&ls_captures, capture));
    atomic_store(&ls_capture_count, ls_captures.count);
    return LS_OK;
}

ls_status
ls_capture_begin(ls_handle stream, enum ls_capture_mode mode, ls_handle graph,
                 struct ls_handles dependencies)
{
    static uint64_t last_id;
    LS_SCOPED struct ls_stream *origin = NULL;
    LS_TRY(ls_stream_acquire(stream, &origin));
    LS_TRY(ls_capture_check_work(origin));
    if (origin->is_null)
        return ls_fail(LS_CAPTURE_UNSUPPORTED, "the null stream cannot be captured");
    LS_TRY(ls_capture_check_mode(mode));

    LS_LOCK_GRAPHS;
    if (ls_is_capturing(origin))
        return ls_fail(LS_ILLEGAL_STATE, "the stream is already being captured");
    struct ls_capture *capture = malloc(sizeof *capture);
    if (!capture)
        return ls_fail_no_memory();
    *capture = (struct ls_capture){++last_id, mode, pthread_self(), graph, .owns_graph = !graph};
    ls_status status = set_up(capture, origin, dependencies);
    if (status != LS_OK)
        dissolve(capture);
    return status;
}

ls_status
ls_capture_member(const struct ls_stream *stream, struct ls_capturing **member)
{
    *member = atomic_load(&stream->capturing);
    return *member ? LS_OK : ls_fail(LS_ILLEGAL_STATE, "the stream is not being captured");
}

ls_status
ls_capture_check_unspoiled(const struct ls_capture *capture)
{
    if (capture->spoiled)
        return ls_fail(LS_CAPTURE_INVALIDATED, "an earlier call has spoiled the capture");
    return LS_OK;
}

static ls_status
check_joined(const struct ls_capture *capture)
{
    const struct ls_capturing *origin = capture->members.items[0];
    for (size_t i = 1; i < capture->members.count; i++) {
        const struct ls_capturing *member = capture->members.items[i];
        for (size_t j = 0; j < member->frontier.nodes.count; j++) {
            void *handle = member->frontier.nodes.items[j];
            struct ls_node *node;
            if (ls_node_find((ls_handle)handle, &node) == LS_OK && !node->dependents.count &&
                !ls_list_has(&origin->frontier.nodes, handle))
                return ls_fail(LS_CAPTURE_UNJOINED, "nothing waits for the work of stream %#zx",
                               member->stream->object.handle);
        }
    }
    return LS_OK;
}

ls_status
ls_capture_end(ls_handle stream, ls_handle *graph)
{
    LS_SCOPED struct ls_stream *origin = NULL;
    LS_TRY(ls_stream_acquire(stream, &origin));
    LS_TRY(ls_capture_check_work(origin));
    LS_LOCK_GRAPHS;
    struct ls_capturing *member;
    LS_TRY(ls_capture_member(origin, &member));
    struct ls_capture *capture = member->capture;
    if (member != capture->members.items[0]) {
        capture->spoiled |= ls_capture_is_strict();
        return ls_fail(LS_CAPTURE_UNMATCHED, "the capture began on another stream");
    }
    if (capture->mode != LS_CAPTURE_RELAXED && !pthread_equal(capture->thread, pthread_self())) {
        if (ls_capture_is_strict())
            dissolve(capture);
        return ls_fail(LS_CAPTURE_WRONG_THREAD, "the capture began on another thread");
    }

    ls_status status =
        capture->spoiled ? ls_capture_check_unspoiled(capture) : check_joined(capture);
    if (graph && status == LS_OK) {
        *graph = capture->graph;
        capture->owns_graph = false;
        set_lent(*graph, false);
    }
    dissolve(capture);
    return status;
}

void
ls_capture_leave(struct ls_stream *stream)
{
    LS_LOCK_GRAPHS;
    struct ls_capturing *member = atomic_load(&stream->capturing);
    if (member && member == member->capture->members.items[0])
        dissolve(member->capture);
    else if (member)
        part(member);
}

/* The state that a program sees. */

ls_status
ls_capture_get_info(ls_handle stream, struct ls_capture_info *info)
{
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_stream_acquire(stream, &self));
    LS_TRY(ls_capture_check_null_stream(self, false));
    *info = (struct ls_capture_info){.state = LS_CAPTURE_NONE};
    LS_LOCK_GRAPHS;
    const struct ls_capturing *member = atomic_load(&self->capturing);
    if (member) {
        const struct ls_capture *capture = member->capture;
        *info = (struct ls_capture_info){capture->spoiled ? LS_CAPTURE_SPOILED : LS_CAPTURE_ACTIVE,
                                         capture->id, capture->graph,
                                         ls_frontier_handles(&member->frontier)};
    }
    return LS_OK;
}

ls_status
ls_capture_set_dependencies(ls_handle stream, struct ls_handles nodes, bool replace)
{
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_stream_acquire(stream, &self));
    LS_LOCK_GRAPHS;
    struct ls_capturing *member;
    LS_TRY(ls_capture_member(self, &member));
    LS_TRY(check_nodes(member->capture->graph, nodes));

    /* The nodes may lie in the frontier's own array, so a new one is built beside it. */
    __attribute__((cleanup(ls_frontier_clear))) struct ls_frontier frontier = {0};
    if (!replace)
        LS_TRY(ls_frontier_merge(&frontier, ls_frontier_handles(&member->frontier)));
    LS_TRY(ls_frontier_merge(&frontier, nodes));
    struct ls_frontier old = member->frontier;
    member->frontier = frontier;
    frontier = old;
    return LS_OK;
}

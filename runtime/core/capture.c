/* capture.c: each stream in a capture has a frontier, the nodes on which its next one depends. An
 * event that is recorded there takes a copy of the frontier, and a wait adds that to another.
 * Frontiers hold handles, since the program may destroy nodes meanwhile. */
#include "runtime/core/capture.h"

#include "runtime/core/context.h"
#include "runtime/core/graph_memory.h"
#include "runtime/core/graph_private.h"

#include <stdlib.h>

struct capture {
    uint64_t id;
    enum ls_capture_mode mode;
    pthread_t thread;
    ls_handle graph;
    bool owns_graph, spoiled;
    struct ls_list members; /* the first is the stream on which it began */
};

struct frontier {
    struct ls_list nodes, edges;
};

struct ls_capturing {
    struct capture *capture;
    struct ls_stream *stream;
    struct frontier frontier;
};

struct ls_captured_record {
    struct ls_object object;
    uint64_t capture;
    struct frontier frontier;
};

static struct ls_list captures;
static atomic_size_t capture_count; /* so that other calls need no lock while there is none */
static _Thread_local enum ls_capture_mode thread_mode;

/* AMD's runtime lets pass some calls that NVIDIA's driver refuses. */
static bool
is_strict(void)
{
    return ls_calling_vendor() != LS_AMD;
}

static struct ls_handles
handles_in(const struct frontier *frontier)
{
    return (struct ls_handles){(const ls_handle *)frontier->nodes.items, frontier->nodes.count,
                               (const struct ls_edge *)frontier->edges.items};
}

static void
clear_frontier(struct frontier *frontier)
{
    ls_list_clear(&frontier->nodes);
    ls_list_clear(&frontier->edges);
}

static ls_status
merge(struct frontier *frontier, struct ls_handles nodes)
{
    LS_TRY(ls_list_reserve(&frontier->nodes, nodes.count));
    LS_TRY(ls_list_reserve(&frontier->edges, nodes.count));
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

static ls_status
check_mode(enum ls_capture_mode mode)
{
    if ((unsigned)mode > LS_CAPTURE_RELAXED)
        return ls_fail(LS_INVALID_VALUE, "%d is no mode of capture", (int)mode);
    return LS_OK;
}

/* Beginning and ending. */

static ls_status
join(struct capture *capture, struct ls_stream *stream)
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
    clear_frontier(&member->frontier);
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
dissolve(struct capture *capture)
{
    for (size_t i = capture->members.count; i--;)
        part(capture->members.items[i]);
    if (capture->owns_graph) {
        set_lent(capture->graph, false);
        ls_graph_destroy(capture->graph);
    }
    ls_list_remove(&captures, capture);
    atomic_store(&capture_count, captures.count);
    ls_list_clear(&capture->members);
    free(capture);
}

static ls_status
set_up(struct capture *capture, struct ls_stream *stream, struct ls_handles dependencies)
{
    if (capture->owns_graph) {
        LS_TRY(ls_graph_create(&capture->graph));
        set_lent(capture->graph, is_strict());
    }
    LS_TRY(check_nodes(capture->graph, dependencies));
    LS_TRY(join(capture, stream));
    LS_TRY(merge(&atomic_load(&stream->capturing)->frontier, dependencies));
    LS_TRY(ls_list_append(&captures, capture));
    atomic_store(&capture_count, captures.count);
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
    LS_TRY(check_mode(mode));

    LS_LOCK_GRAPHS;
    if (ls_is_capturing(origin))
        return ls_fail(LS_ILLEGAL_STATE, "the stream is already being captured");
    struct capture *capture = malloc(sizeof *capture);
    if (!capture)
        return ls_fail_no_memory();
    *capture = (struct capture){++last_id, mode, pthread_self(), graph, .owns_graph = !graph};
    ls_status status = set_up(capture, origin, dependencies);
    if (status != LS_OK)
        dissolve(capture);
    return status;
}

static ls_status
find_member(const struct ls_stream *stream, struct ls_capturing **member)
{
    *member = atomic_load(&stream->capturing);
    return *member ? LS_OK : ls_fail(LS_ILLEGAL_STATE, "the stream is not being captured");
}

static ls_status
check_unspoiled(const struct capture *capture)
{
    if (capture->spoiled)
        return ls_fail(LS_CAPTURE_INVALIDATED, "an earlier call has spoiled the capture");
    return LS_OK;
}

static ls_status
check_joined(const struct capture *capture)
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
    LS_TRY(find_member(origin, &member));
    struct capture *capture = member->capture;
    if (member != capture->members.items[0]) {
        capture->spoiled |= is_strict();
        return ls_fail(LS_CAPTURE_UNMATCHED, "the capture began on another stream");
    }
    if (capture->mode != LS_CAPTURE_RELAXED && !pthread_equal(capture->thread, pthread_self())) {
        if (is_strict())
            dissolve(capture);
        return ls_fail(LS_CAPTURE_WRONG_THREAD, "the capture began on another thread");
    }

    ls_status status = capture->spoiled ? check_unspoiled(capture) : check_joined(capture);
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

/* Calls that are forbidden. Each test says whether a capture stands in a call's way. */

typedef bool (*conflict_test)(const struct capture *capture, const void *context);

static bool
has_conflict(conflict_test test, const void *context, bool spoil)
{
    if (atomic_load(&capture_count) == 0)
        return false;
    LS_LOCK_GRAPHS;
    bool found = false;
    for (size_t i = 0; i < captures.count; i++) {
        struct capture *capture = captures.items[i];
        if (test(capture, context)) {
            capture->spoiled |= spoil;
            found = true;
        }
    }
    return found;
}

static bool
forbids_unsafe_calls(const struct capture *capture, const void *context)
{
    (void)context;
    if (thread_mode == LS_CAPTURE_RELAXED || capture->mode == LS_CAPTURE_RELAXED)
        return false;
    return pthread_equal(capture->thread, pthread_self()) ||
           (thread_mode == LS_CAPTURE_GLOBAL && capture->mode == LS_CAPTURE_GLOBAL);
}

static bool
has_stream_in(const struct capture *capture, const struct ls_stream *null, bool blocking_only)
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
uses_context(const struct capture *capture, const void *null)
{
    return has_stream_in(capture, null, false);
}

static bool
blocks_null_stream(const struct capture *capture, const void *null)
{
    return has_stream_in(capture, null, true);
}

static bool
has_stream(const struct capture *capture, const void *stream)
{
    return ls_list_has(&capture->members,
                       atomic_load(&((const struct ls_stream *)stream)->capturing));
}

static bool
has_event(const struct capture *capture, const void *event)
{
    const struct ls_captured_record *record =
        atomic_load(&((const struct ls_event *)event)->captured);
    return record && record->capture == capture->id && !(capture->spoiled && is_strict());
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

static ls_status
check_null_stream(const struct ls_stream *stream, bool spoil)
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
    if (stream->is_null && !is_strict())
        return LS_OK;
    LS_TRY(check_null_stream(stream, true));
    return ls_capture_check_unsafe_call();
}

static ls_status
check_not_left_behind(const struct ls_event *event)
{
    if (atomic_load(&event->captured) && is_strict())
        return ls_fail(LS_INVALID_VALUE,
                       "the event was last recorded in a capture that has ended or is spoiled");
    return LS_OK;
}

ls_status
ls_capture_check_event_wait(struct ls_event *event)
{
    if (has_conflict(has_event, event, true))
        return ls_fail(LS_CAPTURED_EVENT, "the event was last recorded in a capture");
    return check_not_left_behind(event);
}

ls_status
ls_capture_check_event_query(struct ls_event *event)
{
    LS_TRY(ls_capture_check_event_wait(event));
    return is_strict() ? ls_capture_check_unsafe_call() : LS_OK;
}

ls_status
ls_capture_check_work(const struct ls_stream *stream)
{
    return stream->is_null && is_strict() ? check_null_stream(stream, true) : LS_OK;
}

ls_status
ls_capture_check_submission(ls_handle stream)
{
    LS_SCOPED struct ls_stream *self = NULL;
    if (atomic_load(&capture_count) == 0 || ls_stream_acquire(stream, &self) != LS_OK)
        return LS_OK;
    LS_TRY(ls_capture_check_work(self));
    LS_LOCK_GRAPHS;
    const struct ls_capturing *member = atomic_load(&self->capturing);
    return member ? check_unspoiled(member->capture) : LS_OK;
}

ls_status
ls_capture_check_outside_wait(struct ls_stream *stream, const struct ls_event *event,
                              bool is_recorded)
{
    if (check_not_left_behind(event) != LS_OK) {
        has_conflict(has_stream, stream, true);
        return LS_INVALID_VALUE;
    }
    if (is_recorded && is_strict() && has_conflict(has_stream, stream, true))
        return ls_fail(LS_CAPTURE_ISOLATION, "a capture cannot wait for an event from outside it");
    return ls_capture_check_work(stream);
}

ls_status
ls_capture_check_blocking_call(const struct ls_stream *stream)
{
    return check_null_stream(stream, true);
}

/* The state that a program sees. */

ls_status
ls_capture_exchange_mode(enum ls_capture_mode *mode)
{
    LS_REQUIRE(mode);
    LS_TRY(check_mode(*mode));
    enum ls_capture_mode before = thread_mode;
    thread_mode = *mode;
    *mode = before;
    return LS_OK;
}

ls_status
ls_capture_get_info(ls_handle stream, struct ls_capture_info *info)
{
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_stream_acquire(stream, &self));
    LS_TRY(check_null_stream(self, false));
    *info = (struct ls_capture_info){.state = LS_CAPTURE_NONE};
    LS_LOCK_GRAPHS;
    const struct ls_capturing *member = atomic_load(&self->capturing);
    if (member) {
        const struct capture *capture = member->capture;
        *info =
            (struct ls_capture_info){capture->spoiled ? LS_CAPTURE_SPOILED : LS_CAPTURE_ACTIVE,
                                     capture->id, capture->graph, handles_in(&member->frontier)};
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
    LS_TRY(find_member(self, &member));
    LS_TRY(check_nodes(member->capture->graph, nodes));

    /* The nodes may lie in the frontier's own array, so a new one is built beside it. */
    __attribute__((cleanup(clear_frontier))) struct frontier frontier = {0};
    if (!replace)
        LS_TRY(merge(&frontier, handles_in(&member->frontier)));
    LS_TRY(merge(&frontier, nodes));
    struct frontier old = member->frontier;
    member->frontier = frontier;
    frontier = old;
    return LS_OK;
}

/* Recording. */

static void
drop_destroyed_nodes(struct frontier *frontier)
{
    struct ls_node *node;
    for (size_t i = frontier->nodes.count; i--;) {
        if (ls_node_find((ls_handle)frontier->nodes.items[i], &node) != LS_OK) {
            ls_list_remove_at(&frontier->nodes, i);
            ls_list_remove_at(&frontier->edges, i);
        }
    }
}

ls_status
ls_capture_work(struct ls_stream *stream, struct ls_work *work)
{
    LS_LOCK_GRAPHS;
    struct ls_capturing *member;
    LS_TRY(find_member(stream, &member));
    LS_TRY(check_unspoiled(member->capture));
    drop_destroyed_nodes(&member->frontier);

    ls_handle node;
    LS_TRY(ls_graph_add(member->capture->graph, handles_in(&member->frontier), work, &node));
    struct ls_node *added;
    if (is_strict() && ls_node_find(node, &added) == LS_OK)
        added->attributes.priority = stream->options.priority;
    member->frontier.nodes.count = member->frontier.edges.count = 0;
    return merge(&member->frontier, (struct ls_handles){.items = &node, .count = 1});
}

ls_status
ls_capture_command(struct ls_stream *stream, struct ls_command *command)
{
    /* A callback is told of its stream and of its status, which a graph does not have. */
    LS_SCOPED struct ls_work *work = NULL;
    ls_status status = LS_OK;
    if (command->kind == LS_COMMAND_ACTION && command->action.calls_program)
        status = ls_capture_check_stream_wait(stream);
    if (status == LS_OK)
        status = ls_work_of_command(stream->device, command, &work);
    ls_command_clear(command);
    return status == LS_OK ? ls_capture_work(stream, work) : status;
}

ls_status
ls_capture_allocate(struct ls_stream *stream, int device, size_t size, void **pointer)
{
    struct ls_device *owner;
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_device_get(device, &owner));
    LS_TRY(ls_work_create_on(owner, LS_WORK_ALLOCATE, NULL, 0, &work));
    LS_TRY(ls_graph_memory_reserve(work, owner, size));
    LS_TRY(ls_capture_work(stream, work));
    *pointer = work->address;
    return LS_OK;
}

ls_status
ls_capture_free(struct ls_stream *stream, void *pointer)
{
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_graph_memory_free_work(pointer, !is_strict(), &work));
    return ls_capture_work(stream, work);
}

/* Events. */

static void
finish_record(void *object)
{
    clear_frontier(&((struct ls_captured_record *)object)->frontier);
}

ls_status
ls_capture_record_event(struct ls_event *event, struct ls_stream *stream)
{
    static const struct ls_class record_class = {"captured record", finish_record};
    LS_LOCK_GRAPHS;
    LS_SCOPED struct ls_captured_record *record = NULL;
    const struct ls_capturing *member = atomic_load(&stream->capturing);
    if (member) {
        LS_TRY(check_unspoiled(member->capture));
        if (!(record = ls_object_create(&record_class, sizeof *record)))
            return ls_fail_no_memory();
        record->capture = member->capture->id;
        LS_TRY(merge(&record->frontier, handles_in(&member->frontier)));
    }
    /* NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): leaving the scope releases it. */
    record = atomic_exchange(&event->captured, record);
    return LS_OK;
}

static ls_status
follow_record(struct capture *capture, const struct ls_captured_record *record,
              struct ls_stream *stream)
{
    const struct ls_capturing *member = atomic_load(&stream->capturing);
    if (stream->is_null) {
        capture->spoiled = true;
        return ls_fail(LS_CAPTURE_IMPLICIT, "the null stream cannot join a capture");
    }
    if (member && member->capture != capture) {
        capture->spoiled = member->capture->spoiled = true;
        return ls_fail(LS_CAPTURE_MERGE, "the event and the stream are in different captures");
    }
    if (!member)
        LS_TRY(join(capture, stream));
    return merge(&atomic_load(&stream->capturing)->frontier, handles_in(&record->frontier));
}

ls_status
ls_capture_wait_for_event(struct ls_event *event, struct ls_stream *stream, bool *joined)
{
    *joined = false;
    if (!atomic_load(&event->captured))
        return LS_OK;
    LS_LOCK_GRAPHS;
    for (size_t i = 0; i < captures.count; i++) {
        if (has_event(captures.items[i], event)) {
            *joined = true;
            return follow_record(captures.items[i], atomic_load(&event->captured), stream);
        }
    }
    return LS_OK;
}

/* capture_record.c: turns a captured stream's work into nodes, and its events into edges. */
#include "runtime/core/capture_private.h"
#include "runtime/core/graph_memory.h"

static void
drop_destroyed_nodes(struct ls_frontier *frontier)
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
    LS_TRY(ls_capture_member(stream, &member));
    LS_TRY(ls_capture_check_unspoiled(member->capture));
    drop_destroyed_nodes(&member->frontier);

    ls_handle node;
    LS_TRY(ls_frontier_reserve(&member->frontier, 1));
    LS_TRY(
        ls_graph_add(member->capture->graph, ls_frontier_handles(&member->frontier), work, &node));
    struct ls_node *added;
    if (ls_capture_is_strict() && ls_node_find(node, &added) == LS_OK)
        added->attributes.priority = stream->options.priority;
    member->frontier.nodes.count = member->frontier.edges.count = 0;
    return ls_frontier_merge(&member->frontier, (struct ls_handles){.items = &node, .count = 1});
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
    LS_TRY(ls_graph_memory_free_work(pointer, !ls_capture_is_strict(), &work));
    return ls_capture_work(stream, work);
}

/* Events. */

static void
finish_record(void *object)
{
    ls_frontier_clear(&((struct ls_captured_record *)object)->frontier);
}

ls_status
ls_capture_record_event(struct ls_event *event, struct ls_stream *stream)
{
    static const struct ls_class record_class = {"captured record", finish_record};
    LS_LOCK_GRAPHS;
    LS_SCOPED struct ls_captured_record *record = NULL;
    const struct ls_capturing *member = atomic_load(&stream->capturing);
    if (member) {
        LS_TRY(ls_capture_check_unspoiled(member->capture));
        if (!(record = ls_object_create(&record_class, sizeof *record)))
            return ls_fail_no_memory();
        record->capture = member->capture->id;
        LS_TRY(ls_frontier_merge(&record->frontier, ls_frontier_handles(&member->frontier)));
    }
    /* NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): leaving the scope releases it. */
    record = atomic_exchange(&event->captured, record);
    return LS_OK;
}

static ls_status
follow_record(struct ls_capture *capture, const struct ls_captured_record *record,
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
        LS_TRY(ls_capture_join(capture, stream));
    return ls_frontier_merge(&atomic_load(&stream->capturing)->frontier,
                             ls_frontier_handles(&record->frontier));
}

ls_status
ls_capture_wait_for_event(struct ls_event *event, struct ls_stream *stream, bool *joined)
{
    *joined = false;
    if (!atomic_load(&event->captured))
        return LS_OK;
    LS_LOCK_GRAPHS;
    for (size_t i = 0; i < ls_captures.count; i++) {
        if (ls_capture_has_event(ls_captures.items[i], event)) {
            *joined = true;
            return follow_record(ls_captures.items[i], atomic_load(&event->captured), stream);
        }
    }
    return LS_OK;
}

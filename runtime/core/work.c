/* work.c: makes, compares and submits the work of graph nodes. */
#include "runtime/core/work.h"

#include "runtime/core/capture.h"
#include "runtime/core/context.h"
#include "runtime/core/event.h"
#include "runtime/core/graph_memory.h"
#include "runtime/core/pool.h"

#include <string.h>

static void
finish_work(void *object)
{
    struct ls_work *work = object;
    ls_command_clear(&work->command);
    ls_release(work->held);
}

ls_status
ls_work_create(enum ls_work_kind kind, const void *description, size_t description_bytes,
               struct ls_work **work)
{
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    return ls_work_create_on(device, kind, description, description_bytes, work);
}

ls_status
ls_work_create_on(struct ls_device *device, enum ls_work_kind kind, const void *description,
                  size_t description_bytes, struct ls_work **work)
{
    static const struct ls_class work_class = {"work", finish_work};
    struct ls_work *self = ls_object_create(&work_class, sizeof *self + description_bytes);
    if (!self)
        return ls_fail_no_memory();
    self->kind = kind;
    self->device = device;
    self->description_bytes = description_bytes;
    if (description)
        memcpy(self->description, description, description_bytes);
    *work = self;
    return LS_OK;
}

ls_status
ls_work_of_command(struct ls_device *device, struct ls_command *command, struct ls_work **work)
{
    static const enum ls_work_kind kinds[] = {
        [LS_COMMAND_NOTHING] = LS_WORK_EMPTY, [LS_COMMAND_LAUNCH] = LS_WORK_KERNEL,
        [LS_COMMAND_COPY] = LS_WORK_COPY,     [LS_COMMAND_FILL] = LS_WORK_FILL,
        [LS_COMMAND_HOST] = LS_WORK_HOST,     [LS_COMMAND_ACTION] = LS_WORK_ACTION,
    };
    LS_TRY(ls_work_create_on(device, kinds[command->kind], NULL, 0, work));
    ls_command_move(&(*work)->command, command);
    return LS_OK;
}

ls_status
ls_work_of_event(enum ls_work_kind kind, ls_handle event, struct ls_work **work)
{
    LS_SCOPED struct ls_event *self = NULL;
    if (ls_event_acquire(event, &self) != LS_OK)
        return LS_INVALID_VALUE;
    LS_TRY(ls_work_create(kind, NULL, 0, work));
    (*work)->subject = event;
    (*work)->held = ls_retain(self);
    return LS_OK;
}

const char *
ls_work_name(const struct ls_work *work)
{
    static const char *const names[] = {
        [LS_WORK_KERNEL] = "KERNEL",
        [LS_WORK_COPY] = "MEMCPY",
        [LS_WORK_FILL] = "MEMSET",
        [LS_WORK_HOST] = "HOST",
        [LS_WORK_CHILD] = "GRAPH",
        [LS_WORK_EMPTY] = "EMPTY",
        [LS_WORK_EVENT_WAIT] = "EVENT_WAIT",
        [LS_WORK_EVENT_RECORD] = "EVENT_RECORD",
        [LS_WORK_SEMAPHORE_SIGNAL] = "SEMAPHORE_SIGNAL",
        [LS_WORK_SEMAPHORE_WAIT] = "SEMAPHORE_WAIT",
        [LS_WORK_ALLOCATE] = "MEM_ALLOC",
        [LS_WORK_FREE] = "MEM_FREE",
        [LS_WORK_CONDITIONAL] = "CONDITIONAL",
        [LS_WORK_ACTION] = "STREAM_OPERATION",
    };
    return names[work->kind];
}

/* Updates. We could run any new work; the limits are those of GPUs, where programs must live. */

static bool
same_direction(const struct ls_work *old, const struct ls_work *fresh)
{
    if (old->variant && fresh->variant)
        return old->variant == fresh->variant;
    const struct ls_copy *a = &old->command.copy, *b = &fresh->command.copy;
    return (a->to_kind == LS_MEMORY_DEVICE) == (b->to_kind == LS_MEMORY_DEVICE) &&
           (a->from_kind == LS_MEMORY_DEVICE) == (b->from_kind == LS_MEMORY_DEVICE);
}

static ls_status
check_fill_update(const struct ls_fill *old, const struct ls_fill *fresh)
{
    struct ls_allocation before, after;
    if (ls_allocation_find(old->to.address, &before) &&
        ls_allocation_find(fresh->to.address, &after) && before.device != after.device)
        return ls_fail(LS_INVALID_VALUE, "a fill cannot move to the memory of another device");
    if (fresh->extent.height > 1 && memcmp(&old->extent, &fresh->extent, sizeof old->extent) != 0)
        return ls_fail(LS_INVALID_VALUE, "a fill of several rows cannot change its size");
    return LS_OK;
}

static bool
has_several_rows(const struct ls_command *command)
{
    struct ls_extent extent =
        command->kind == LS_COMMAND_COPY ? command->copy.extent : command->fill.extent;
    return extent.height > 1 || extent.depth > 1;
}

ls_status
ls_work_check_update(const struct ls_work *old, const struct ls_work *fresh)
{
    if (old->kind == LS_WORK_KERNEL && old->device != fresh->device)
        return ls_fail(LS_INVALID_FUNCTION, "a kernel cannot move to another device");
    if (old->kind == LS_WORK_COPY && !same_direction(old, fresh))
        return ls_fail(LS_INVALID_VALUE, "a copy cannot change its direction");
    if (old->kind == LS_WORK_CONDITIONAL && old->choice.kind != fresh->choice.kind)
        return ls_fail(LS_INVALID_VALUE, "a conditional node cannot change how it chooses");
    if ((old->kind == LS_WORK_COPY || old->kind == LS_WORK_FILL) && ls_calling_vendor() != LS_AMD &&
        has_several_rows(&old->command) != has_several_rows(&fresh->command))
        return ls_fail(LS_INVALID_VALUE,
                       "work on one row cannot become work on several, nor the reverse");
    if (old->kind == LS_WORK_FILL)
        return check_fill_update(&old->command.fill, &fresh->command.fill);
    return LS_OK;
}

ls_status
ls_work_submit(struct ls_work *work, struct ls_stream *stream, bool cooperative)
{
    if (work->kind == LS_WORK_CHILD || work->kind == LS_WORK_EMPTY)
        return LS_OK;
    if (ls_is_capturing(stream))
        return ls_capture_work(stream, work);
    switch (work->kind) {
    case LS_WORK_EVENT_WAIT:
        return ls_event_hold_back(work->held, stream);
    case LS_WORK_EVENT_RECORD:
        return ls_event_record_anywhere(work->held, stream);
    case LS_WORK_ALLOCATE:
        return ls_graph_memory_allocate(work->address, stream);
    case LS_WORK_FREE:
        return ls_pool_free(work->address, stream);
    default:
        break;
    }
    struct ls_command command;
    LS_TRY(ls_command_clone(&command, &work->command));
    if (cooperative && command.kind == LS_COMMAND_LAUNCH)
        command.launch.cooperative = true;

    /* AMD's runtime waits here as it does in a stream, and programs lean on that. */
    bool to_pageable = command.kind == LS_COMMAND_COPY &&
                       command.copy.to_kind == LS_MEMORY_PAGEABLE && ls_calling_vendor() == LS_AMD;
    return ls_stream_submit(stream, &command, to_pageable ? LS_SUBMIT_WAIT : LS_SUBMIT_LATER, NULL);
}

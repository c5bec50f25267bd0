/* command.c: the life of a command value, and the one place where commands are run. */
#include "runtime/core/command.h"

#include "base/util.h"
#include "runtime/core/activity.h"
#include "runtime/core/box.h"
#include "runtime/core/context.h"
#include "runtime/core/observer.h"

#include <stdlib.h>
#include <string.h>

#define HEAD_BYTES offsetof(struct ls_command, small_payload)

void
ls_command_init(struct ls_command *command, enum ls_command_kind kind)
{
    memset(command, 0, HEAD_BYTES);
    command->kind = kind;
}

void
ls_command_init_host(struct ls_command *command, struct ls_host_call call)
{
    ls_command_init(command, LS_COMMAND_HOST);
    command->host = call;
    command->skipped_after_fault = ls_calling_vendor() != LS_AMD;
}

ls_status
ls_command_init_action(struct ls_command *command, struct ls_action action, const void *payload,
                       size_t payload_bytes, void *held)
{
    ls_command_init(command, LS_COMMAND_ACTION);
    command->action = action;
    if (payload_bytes) {
        void *copy = ls_command_reserve(command, payload_bytes, alignof(max_align_t));
        if (!copy)
            return ls_fail_no_memory();
        memcpy(copy, payload, payload_bytes);
    }
    command->holds[0] = ls_retain(held);
    return LS_OK;
}

void *
ls_command_reserve(struct ls_command *command, size_t bytes, size_t alignment)
{
    alignment = ls_max(alignment, alignof(max_align_t));
    if (bytes > sizeof command->small_payload || alignment > alignof(max_align_t)) {
        command->large_payload = aligned_alloc(alignment, ls_round_up(bytes, alignment));
        if (!command->large_payload)
            return NULL;
    }
    command->payload_bytes = bytes;
    command->payload_alignment = alignment;
    return command->large_payload ? command->large_payload : command->small_payload;
}

const void *
ls_command_payload(const struct ls_command *command)
{
    return command->large_payload ? command->large_payload : command->small_payload;
}

ls_status
ls_command_clone(struct ls_command *to, const struct ls_command *from)
{
    memcpy(to, from, HEAD_BYTES);
    to->large_payload = NULL;
    void *payload = ls_command_reserve(to, from->payload_bytes, from->payload_alignment);
    if (!payload) {
        ls_command_init(to, LS_COMMAND_NOTHING);
        return ls_fail_no_memory();
    }
    memcpy(payload, ls_command_payload(from), from->payload_bytes);
    for (size_t i = 0; i < LS_COUNT_OF(to->holds); i++)
        ls_retain(to->holds[i]);
    return LS_OK;
}

static void
disown(struct ls_command *command)
{
    command->kind = LS_COMMAND_NOTHING;
    command->holds[0] = command->holds[1] = command->large_payload = NULL;
    command->payload_bytes = command->payload_alignment = 0;
}

void
ls_command_move(struct ls_command *to, struct ls_command *from)
{
    memcpy(to, from, HEAD_BYTES + (from->large_payload ? 0 : from->payload_bytes));
    disown(from);
}

void
ls_command_clear(struct ls_command *command)
{
    for (size_t i = 0; i < LS_COUNT_OF(command->holds); i++)
        ls_release(command->holds[i]);
    free(command->large_payload);
    disown(command);
}

bool
ls_command_calls_program(const struct ls_command *command)
{
    return command->kind == LS_COMMAND_HOST ||
           (command->kind == LS_COMMAND_ACTION && command->action.calls_program);
}

static void
run_launch(const struct ls_command *command, struct ls_device *device)
{
    static const ls_status status_of[] = {
        [LS_FAULT_ADDRESS] = LS_ILLEGAL_ADDRESS, [LS_FAULT_ASSERT] = LS_ASSERTION_FAILED,
        [LS_FAULT_TRAP] = LS_LAUNCH_FAILED,      [LS_FAULT_TIMEOUT] = LS_LAUNCH_TIMED_OUT,
        [LS_FAULT_STACK] = LS_ILLEGAL_ADDRESS,   [LS_FAULT_NO_MEMORY] = LS_LAUNCH_OUT_OF_RESOURCES,
    };
    struct ls_grid grid = command->launch;
    grid.arguments = ls_command_payload(command);
    enum ls_fault fault = ls_exec_run(&grid);
    if (fault != LS_FAULT_NONE)
        ls_device_set_fault(device,
                            fault < LS_COUNT_OF(status_of) ? status_of[fault] : LS_LAUNCH_FAILED);
}

static void
run_copy(const struct ls_command *command)
{
    const struct ls_copy *copy = &command->copy;
    struct ls_place from = copy->from;
    if (command->payload_bytes)
        from = ls_box_packed(ls_command_payload(command), copy->extent);
    LS_OBSERVE(begin_transfer, copy->to, from, copy->extent);
    ls_box_copy(copy->to, from, copy->extent);
    LS_OBSERVE(end_transfer, );
}

static void
run_fill(const struct ls_fill *fill)
{
    LS_OBSERVE(begin_transfer, fill->to, (struct ls_place){0}, fill->extent);
    ls_box_fill(fill->to, fill->extent, fill->value, fill->element_bytes);
    LS_OBSERVE(end_transfer, );
}

static void
run_on_device(const struct ls_command *command, struct ls_device *device)
{
    if (command->kind == LS_COMMAND_LAUNCH)
        run_launch(command, device);
    else if (command->kind == LS_COMMAND_COPY)
        run_copy(command);
    else
        run_fill(&command->fill);
}

void
ls_command_run(const struct ls_command *command, struct ls_device *device, uint64_t queue)
{
    switch (command->kind) {
    case LS_COMMAND_NOTHING:
        return;
    case LS_COMMAND_HOST:
        if (!command->skipped_after_fault || atomic_load(&device->fault) == LS_OK)
            command->host.function(command->host.data);
        return;
    case LS_COMMAND_ACTION:
        command->action.run(command, device);
        return;
    default:
        break;
    }
    if (atomic_load(&device->fault) != LS_OK)
        return;

    bool heard = ls_activity_is_heard();
    int64_t begin_ns = heard ? ls_now_ns() : 0;
    run_on_device(command, device);
    if (heard)
        ls_activity_report(
            &(struct ls_activity){command, device->ordinal, queue, begin_ns, ls_now_ns()});
}

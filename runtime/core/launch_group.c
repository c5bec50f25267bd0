/* launch_group.c: collects the commands, and submits them together. */
#include "runtime/core/launch_group.h"

#include "runtime/core/launch.h"

ls_status
ls_launch_group_check(const struct ls_launch_group *group, const struct ls_stream *stream)
{
    for (size_t i = 0; i < group->count; i++)
        if (group->streams[i]->device == stream->device)
            return ls_fail(LS_INVALID_DEVICE, "two launches are for device %d",
                           stream->device->ordinal);
    return LS_OK;
}

void
ls_launch_group_add(struct ls_launch_group *group, struct ls_stream *stream,
                    struct ls_command *command)
{
    ls_command_move(&group->commands[group->count], command);
    group->streams[group->count++] = ls_retain(stream);
}

static ls_status
synchronize_all(const struct ls_launch_group *group)
{
    for (size_t i = 0; i < group->count; i++)
        LS_TRY(ls_stream_synchronize(group->streams[i]->object.handle));
    return LS_OK;
}

ls_status
ls_launch_group_submit(struct ls_launch_group *group, bool wait_before, bool wait_after)
{
    struct ls_command *commands[LS_MAX_DEVICES];
    for (size_t i = 0; i < group->count; i++)
        commands[i] = &group->commands[i];
    if (group->commands[0].launch.cooperative)
        LS_TRY(ls_launch_join(commands, group->count));

    if (wait_before)
        LS_TRY(synchronize_all(group));
    for (size_t i = 0; i < group->count; i++)
        LS_TRY(ls_stream_submit(group->streams[i], &group->commands[i], LS_SUBMIT_LATER, NULL));
    return wait_after ? synchronize_all(group) : LS_OK;
}

void
ls_launch_group_clear(struct ls_launch_group *group)
{
    for (size_t i = 0; i < group->count; i++) {
        ls_command_clear(&group->commands[i]);
        ls_release(group->streams[i]);
    }
}

/* launch_group.h: one launch on each of several devices. All are checked before any is submitted.
 */
#ifndef LS_LAUNCH_GROUP_H
#define LS_LAUNCH_GROUP_H

#include "runtime/core/stream.h"

/* Zero is empty. */
struct ls_launch_group {
    size_t count;
    struct ls_stream *streams[LS_MAX_DEVICES];
    struct ls_command commands[LS_MAX_DEVICES];
};

/* Fails if the group has a launch for the stream's device. */
ls_status ls_launch_group_check(const struct ls_launch_group *group,
                                const struct ls_stream *stream);

/* Takes the command, for a stream that has been checked. */
void ls_launch_group_add(struct ls_launch_group *group, struct ls_stream *stream,
                         struct ls_command *command);

/* It can wait for all the streams before the launches, and after them. */
ls_status ls_launch_group_submit(struct ls_launch_group *group, bool wait_before, bool wait_after);

void ls_launch_group_clear(struct ls_launch_group *group);

/* Marks a group that is cleared at the end of its block. */
#define LS_SCOPED_GROUP __attribute__((cleanup(ls_launch_group_clear)))

#endif

/* copy.h: checked commands that copy and fill, and the rules for when their calls return. */
#ifndef LS_COPY_H
#define LS_COPY_H

#include "runtime/core/stream.h"

/* Checks that `size` bytes lie in one allocation, or in the program's own memory, and that the
 * device may use them. For the program's own memory, `found` is zero. The caller must release its
 * backing. */
ls_status ls_memory_check(const struct ls_device *device, const void *address, size_t size,
                          bool writes, struct ls_allocation *found);

/* An empty box gives a command that does nothing. After a failure the command holds nothing. */
ls_status ls_copy_command(const struct ls_device *device, const struct ls_copy *copy,
                          struct ls_command *command);
ls_status ls_fill_command(const struct ls_device *device, const struct ls_fill *fill,
                          struct ls_command *command);

enum ls_call_style {
    LS_CALL_ASYNC,    /* waits only if pageable memory makes it */
    LS_CALL_BLOCKING, /* waits unless only the device can see the result */
};

/* Submits either kind of command. */
ls_status ls_transfer_submit(struct ls_stream *stream, struct ls_command *command,
                             enum ls_call_style style);

#endif

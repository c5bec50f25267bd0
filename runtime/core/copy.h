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

/* For a copy whose caller says that a side is not pageable. A failure clears the command. */
ls_status ls_copy_check_direction(struct ls_command *command, bool to_device, bool from_device);

/* The size of `count` elements. One that overflows becomes one that no allocation has. */
static inline size_t
ls_elements_bytes(size_t count, size_t element_bytes)
{
    return count <= SIZE_MAX / element_bytes ? count * element_bytes : SIZE_MAX;
}

enum ls_call_style {
    LS_CALL_ASYNC,     /* waits only if pageable memory makes it */
    LS_CALL_BLOCKING,  /* waits unless only the device can see the result */
    LS_CALL_DEFERRED,  /* never waits, so even pageable memory must stay until the work is done */
    LS_CALL_READS_NOW, /* is done with a source that the host can write, when it returns */
};

/* Submits either kind of command. */
ls_status ls_transfer_submit(struct ls_stream *stream, struct ls_command *command,
                             enum ls_call_style style);

#endif

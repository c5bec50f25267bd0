/* stream_value.h: stream work that writes a word of memory, or waits until one has a value. */
#ifndef LS_STREAM_VALUE_H
#define LS_STREAM_VALUE_H

#include "runtime/core/command.h"

/* The tests apply to the word under a mask. */
enum ls_value_operation {
    LS_VALUE_WRITE,
    LS_VALUE_WAIT_AT_LEAST,
    LS_VALUE_WAIT_EQUAL,
    LS_VALUE_WAIT_ANY_SET,   /* word & value is not 0 */
    LS_VALUE_WAIT_ANY_CLEAR, /* word | value has a 0 */
    LS_VALUE_WAIT_UNEQUAL,

    /* These go by the sign of word - value, so a counter may wrap round. */
    LS_VALUE_WAIT_NOT_BEHIND,
    LS_VALUE_WAIT_AHEAD,
    LS_VALUE_WAIT_BEHIND,
    LS_VALUE_WAIT_NOT_AHEAD,
};

struct ls_stream_value {
    enum ls_value_operation operation;
    void *address;
    size_t bytes; /* 4 or 8 */
    uint64_t value, mask;
};

/* A command that does the operations one after another. */
ls_status ls_stream_values_command(struct ls_device *device, const struct ls_stream_value *works,
                                   size_t count, struct ls_command *command);

ls_status ls_stream_value_submit(ls_handle stream, const struct ls_stream_value *work);

#endif

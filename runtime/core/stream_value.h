/* stream_value.h: stream work that writes a word of memory, or waits until one has a value. */
#ifndef LS_STREAM_VALUE_H
#define LS_STREAM_VALUE_H

#include "runtime/core/object.h"

/* The tests apply to the word under a mask. */
enum ls_value_operation {
    LS_VALUE_WRITE,
    LS_VALUE_WAIT_AT_LEAST,
    LS_VALUE_WAIT_EQUAL,
    LS_VALUE_WAIT_ANY_SET,   /* word & value is not 0 */
    LS_VALUE_WAIT_ANY_CLEAR, /* word | value has a 0 */
};

struct ls_stream_value {
    enum ls_value_operation operation;
    void *address;
    size_t bytes; /* 4 or 8 */
    uint64_t value, mask;
};

ls_status ls_stream_value_submit(ls_handle stream, const struct ls_stream_value *work);

#endif

/* accumulate.h: copies that add. Each element is added atomically, so several streams, kernels and
 * processes may add to one buffer at once. */
#ifndef LS_ACCUMULATE_H
#define LS_ACCUMULATE_H

#include "runtime/core/command.h"

enum ls_addend_type { LS_ADD_INT64, LS_ADD_FLOAT, LS_ADD_HALF, LS_ADD_BFLOAT };

struct ls_accumulation {
    enum ls_addend_type type;
    void *to;
    const void *from;
    size_t count;

    /* In place of `from`, one 64-bit integer that is given here. */
    bool is_immediate, subtracts;
    uint64_t value;
};

/* No elements give a command that does nothing. After a failure the command holds nothing. */
ls_status ls_accumulate_command(const struct ls_device *device,
                                const struct ls_accumulation *accumulation,
                                struct ls_command *command);

/* What such a command does, or NULL for any other command. */
const struct ls_accumulation *ls_accumulation_of(const struct ls_command *command);

#endif

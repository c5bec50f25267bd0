/* condition.h: the values by which conditional nodes choose.
 *
 * A condition is a word of device memory that belongs to a graph. Its handle is the word's address,
 * so a kernel sets it with an ordinary store. */
#ifndef LS_CONDITION_H
#define LS_CONDITION_H

#include "runtime/core/work.h"

struct ls_condition {
    struct ls_object object;
    uint32_t *word;
    struct ls_region *region;
    bool resets; /* each launch begins with `first_value` */
    uint32_t first_value;
};

ls_status ls_condition_create(ls_handle graph, const struct ls_device *device, bool resets,
                              uint32_t first_value, uint64_t *handle);

/* The work of a new node of `graph`. The condition must be of that graph, or of one around it. */
ls_status ls_work_of_choice(ls_handle graph, uint64_t condition, struct ls_choice choice,
                            struct ls_work **work);

#endif

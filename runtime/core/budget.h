/* budget.h: limits on memory. Linux grants more than it has and kills the process later, so the
 * runtime counts what it hands out and refuses first. */
#ifndef LS_BUDGET_H
#define LS_BUDGET_H

#include "runtime/core/status.h"

#include <stdatomic.h>
#include <stddef.h>

/* The memory of one device. */
struct ls_budget {
    size_t limit;
    atomic_size_t used;
};

/* What each of `device_count` devices gets: LOCKSTEP_MEMORY, or a share of half of the host's. */
size_t ls_budget_for_device(size_t device_count);

/* Counts bytes against a device and against the host. With a NULL device, the host alone. */
ls_status ls_budget_take(struct ls_budget *device, size_t bytes);
void ls_budget_give_back(struct ls_budget *device, size_t bytes);

#endif

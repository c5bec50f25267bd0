/* region.h: the mappings behind all memory that the runtime hands out.
 *
 * Regions lie in a part of the address space that Linux leaves alone, with wide unmapped gaps
 * between them, and an address is not used again for a long time. So a wild access or a use after
 * free faults, and does not reach the program's own memory. A region has some usable slack at both
 * ends, because a GPU does not notice a small overrun either and real programs lean on that. */
#ifndef LS_REGION_H
#define LS_REGION_H

#include "runtime/core/budget.h"
#include "runtime/core/object.h"

#include <stdbool.h>

struct ls_region {
    struct ls_object object;
    char *base;      /* on a page boundary */
    size_t size;     /* whole pages */
    atomic_int file; /* that holds the pages once they are shared; -1 before */

    void *mapping; /* with the slack */
    size_t mapping_bytes;
    struct ls_budget *budget;
    size_t charged_bytes;
};

/* Zeroed memory, counted against a device's budget or, with NULL, against the host's alone. */
ls_status ls_region_create(size_t size, size_t alignment, struct ls_budget *budget,
                           struct ls_region **region);

/* Moves the pages into a file that others can map; the address stays. Nothing may write to the
 * region meanwhile. Without `keep_contents` it becomes zero. */
ls_status ls_region_share(struct ls_region *region, bool keep_contents);

static inline bool
ls_region_is_shared(const struct ls_region *region)
{
    return region->file >= 0;
}

/* Maps a whole file. The region keeps a descriptor of its own. */
ls_status ls_region_import(int file, struct ls_region **region);

/* Addresses with nothing behind them, at `wanted` if that is free. NULL if there are none. */
void *ls_region_reserve(size_t size, size_t alignment, void *wanted);

/* Whether an address lies among the regions, and so cannot be the program's own memory. */
bool ls_region_is_near(const void *address);

#endif

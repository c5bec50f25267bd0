/* regions.h: stacks and shared memory. Each thread keeps those it has used, for its next kernel. */
#ifndef LS_REGIONS_H
#define LS_REGIONS_H

#include <stdbool.h>
#include <stddef.h>

/* A guarded region has this much inaccessible memory on both sides. */
enum { LS_GUARD_BYTES = 1 << 22 };

struct ls_region {
    char *start;
    size_t size;
    bool guarded;
    struct ls_region *next;
};

/* The regions of one use that lie idle. Zero is empty. */
struct ls_region_store {
    struct ls_region *idle;
};

/* At least `size` bytes; NULL if there is no memory. */
struct ls_region *ls_region_take(struct ls_region_store *store, size_t size, bool guarded);
void ls_region_return(struct ls_region_store *store, struct ls_region *region);
/* Unmaps idle regions beyond the first `keep` bytes. */
void ls_region_trim(struct ls_region_store *store, size_t keep);

#endif

/* regions.c: see regions.h. Pages cost nothing until they are touched. Guards are optional
 * because each one counts against the system's limit on mappings. */
#include "runtime/exec/regions.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { GRANULE = 1 << 16 };

static size_t
guard_of(bool guarded)
{
    return guarded ? LS_GUARD_BYTES : 0;
}

static void
unmap(struct ls_region *region)
{
    size_t guard = guard_of(region->guarded);
    munmap(region->start - guard, region->size + 2 * guard);
    free(region);
}

static struct ls_region *
map(size_t size, bool guarded)
{
    struct ls_region *region = malloc(sizeof *region);
    size_t guard = guard_of(guarded);
    char *start = region ? mmap(NULL, size + 2 * guard, PROT_NONE,
                                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)
                         : MAP_FAILED;
    if (start == MAP_FAILED) {
        free(region);
        return NULL;
    }
    *region = (struct ls_region){start + guard, size, guarded, NULL};
    if (mprotect(region->start, size, PROT_READ | PROT_WRITE) != 0) {
        unmap(region);
        return NULL;
    }
    /* Most of a stack is never touched, and a huge page would make it all resident. */
    madvise(region->start, size, MADV_NOHUGEPAGE);
    return region;
}

struct ls_region *
ls_region_take(struct ls_region_store *store, size_t size, bool guarded)
{
    for (struct ls_region *region; (region = store->idle);) {
        store->idle = region->next;
        if (region->size >= size && region->guarded >= guarded)
            return region;
        unmap(region);
    }
    return map((size + GRANULE - 1) / GRANULE * GRANULE, guarded);
}

void
ls_region_return(struct ls_region_store *store, struct ls_region *region)
{
    region->next = store->idle;
    store->idle = region;
}

void
ls_region_trim(struct ls_region_store *store, size_t keep)
{
    struct ls_region **link = &store->idle;
    for (; *link && (*link)->size <= keep; link = &(*link)->next)
        keep -= (*link)->size;
    for (struct ls_region *region; (region = *link);) {
        *link = region->next;
        unmap(region);
    }
}

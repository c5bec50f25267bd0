/* areas.h: the memory that the checker knows, and its shadow.
 *
 * An *area* is an allocation, a variable, a block of the device heap, or a block's shared memory.
 * For each word the shadow keeps the last write and two reads, and for each byte whether it is
 * defined. A page in which single bytes are written is *split*, and has those records for each
 * byte. A copy or a fill of a whole page is recorded once, with the page. Shadow that is never
 * written takes no memory. */
#ifndef LS_AREAS_H
#define LS_AREAS_H

#include "base/util.h"
#include "runtime/check/order.h"
#include "runtime/core/allocation.h"

/* One access. The moment 0 is before everything. */
struct ls_record {
    uint64_t moment;
    uint32_t who; /* the thread in its block, these flags, and above them the probe */
};

enum {
    LS_WHO_THREAD = 0x3ff,
    LS_WHO_ATOMIC = 1 << 10, /* for the whole device */
    LS_WHO_NARROW = 1 << 11, /* atomic for its block only */
    LS_WHO_VOLATILE = 1 << 12,
    LS_WHO_PARTIAL = 1 << 13, /* a read of some unknown part of the word */
    LS_WHO_ANYONE = 1 << 14,  /* some thread of the phase */
    LS_WHO_PROBE_SHIFT = 15,
};

enum { LS_LAST_WRITE, LS_FIRST_READ, LS_OTHER_READ, LS_RECORDS };
enum { LS_PAGE_READERS = 2 };

struct ls_cells {
    uint64_t *moments[LS_RECORDS];
    uint32_t *who[LS_RECORDS];
};

struct ls_page {
    _Atomic uint64_t written, read; /* about the latest moments, of its cells and of its own */
    atomic_bool is_split, is_defined;
    uint64_t overwritten;                      /* the moment of the last copy or fill of it all */
    struct ls_record readers[LS_PAGE_READERS]; /* phases, whose bytes are in `bytes_read` */
};

/* What a byte holds. */
enum { LS_NEVER_WRITTEN, LS_DEFINED, LS_COPIED_UNDEFINED, LS_COMPUTED_UNDEFINED };

enum ls_area_kind {
    LS_AREA_ALLOCATION,
    LS_AREA_VARIABLE,
    LS_AREA_HEAP_BLOCK,
    LS_AREA_SHARED,
};

struct ls_area {
    uintptr_t base, start; /* the shadow counts from `start`, which is `base` rounded down */
    size_t size, span;
    atomic_bool is_defined; /* all of it and for good, since others write where we cannot see */
    atomic_bool is_freed, is_open;
    struct ls_page *pages;
    uint8_t *states;
    struct ls_cells words, bytes;
    uint64_t *bytes_read[LS_PAGE_READERS]; /* bitmaps */
    _Atomic uint64_t written_in; /* the first moment of the last launch that might write it */
    uint32_t tainted_by; /* the probe whose undefined value was last stored here, in this launch */
    uint64_t tainted_in;
    uint64_t prepared_in; /* the first moment of a phase */

    enum ls_area_kind kind;
    struct ls_allocation allocation; /* its backing is not retained */
    struct ls_stack made, freed;
    uint64_t freed_after;                        /* so many submissions, which may still use it */
    bool is_guarded, is_watched, has_shut_pages; /* guard.c */
};

/* The shadow of an area that its caller keeps. False if there is no memory. */
bool ls_area_make_shadow(struct ls_area *area);
void ls_area_drop_shadow(struct ls_area *area);
/* Gives a page records for each byte. False if there is no memory. */
bool ls_area_split_page(struct ls_area *area, size_t page);

/* The end of the page that an offset is in, or `end` if that is sooner. */
static inline uint64_t
ls_end_of_piece(uint64_t offset, uint64_t end)
{
    return ls_min((offset / LS_PAGE_BYTES + 1) * LS_PAGE_BYTES, end);
}

/* Whether a piece has all that the area has of its page. */
static inline bool
ls_is_whole_page(const struct ls_area *area, uint64_t offset, uint64_t end)
{
    return (offset % LS_PAGE_BYTES == 0 || area->start + offset == area->base) &&
           (end % LS_PAGE_BYTES == 0 || area->start + end == area->base + area->size);
}

static inline bool
ls_area_holds(const struct ls_area *area, uint64_t address, uint64_t bytes)
{
    return address - area->base < area->size && bytes <= area->size - (address - area->base);
}

/* The map of areas. Those that are found stay valid while any command is between `ls_areas_enter`
 * and `ls_areas_leave`. Freed ones are remembered for a while. */

void ls_areas_add(const struct ls_allocation *allocation, enum ls_area_kind kind);
/* Frees all areas in a range; with no size, the heap block at `base`. */
void ls_areas_free(uintptr_t base, size_t size);
struct ls_area *ls_area_at(uint64_t address);
/* The area that an address is least far from, if it is near one. */
struct ls_area *ls_area_near(uint64_t address);
void ls_areas_enter(void);
void ls_areas_leave(void);
void ls_areas_each(void (*visit)(const struct ls_area *area));

/* guard.c: page protection catches the host's own accesses. Device memory is shut while no command
 * runs. So are those pages of pinned and managed memory that work which the host has not waited for
 * has touched. */

void ls_guard_start(void);
void ls_guard_add(struct ls_area *area);
void ls_guard_remove(struct ls_area *area);
/* Before a command touches the area. */
void ls_guard_open(struct ls_area *area);
/* A command that touches memory begins or ends. */
void ls_guard_enter(void);
void ls_guard_leave(void);
/* The host has waited for something. */
void ls_guard_review(void);

#endif

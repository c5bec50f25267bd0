/* allocation.h: the map from addresses to the memory that devices know of. Look-ups return copies,
 * so a caller never holds a record that another thread frees. */
#ifndef LS_ALLOCATION_H
#define LS_ALLOCATION_H

#include "runtime/core/object.h"

#include <stdbool.h>

enum ls_memory_kind {
    LS_MEMORY_PAGEABLE, /* the program's own, which has no record */
    LS_MEMORY_DEVICE,
    LS_MEMORY_PINNED,
    LS_MEMORY_REGISTERED,
    LS_MEMORY_MANAGED,
    LS_MEMORY_KIND_COUNT
};

/* Where memory came from, which decides the call that may free it. */
enum ls_memory_source {
    LS_FROM_ALLOCATOR,
    LS_FROM_POOL,
    LS_FROM_PROGRAM, /* registered */
    LS_FROM_RUNTIME, /* a module's variable or the device heap; no call frees it */
    LS_FROM_MAPPING, /* physical memory mapped into reserved addresses */
    LS_FROM_GRAPH,
    LS_FROM_ARRAY,
    LS_FROM_OTHER_PROCESS,
    LS_FROM_OTHER_API,
};

struct ls_allocation {
    char *base;
    size_t size; /* as asked for */
    enum ls_memory_kind kind;
    enum ls_memory_source source;
    int device;
    ls_handle context; /* that owns it, or 0 */
    uint32_t flags;    /* the vendor's, kept to be reported */
    uint64_t id;
    bool synchronous;           /* blocking copies and fills really wait */
    bool coherent;              /* the host may read it while kernels run */
    uint16_t no_read, no_write; /* the devices, a bit each, that lack the right */
    size_t pitch, rows;         /* of a slice, if it was allocated with a pitch */
    ls_handle pool;
    struct ls_object *backing; /* keeps the pages in place; may be NULL */
};

/* All vendors use these values. */
enum ls_access { LS_ACCESS_NONE = 0, LS_ACCESS_READ = 1, LS_ACCESS_READ_WRITE = 3 };

static inline enum ls_access
ls_allocation_access(const struct ls_allocation *allocation, int device)
{
    if (allocation->no_read >> device & 1)
        return LS_ACCESS_NONE;
    return allocation->no_write >> device & 1 ? LS_ACCESS_READ : LS_ACCESS_READ_WRITE;
}

/* Records an allocation, gives it an id and the current context, and retains its backing. An
 * overlap with another is LS_ALREADY_REGISTERED. */
ls_status ls_allocation_add(const struct ls_allocation *allocation);

/* Finds the allocation that holds an address. The copy's backing is not retained. */
bool ls_allocation_find(const void *address, struct ls_allocation *found);

/* The same, for a call whose argument must lie in one. */
ls_status ls_allocation_require(const void *address, struct ls_allocation *found);

/* The same, for a caller that uses the backing. It must release it. */
bool ls_allocation_hold(const void *address, struct ls_allocation *found);

/* Removes the allocation that starts at `base`, if it is from that source. With `removed`, the
 * caller takes over the reference to the backing. */
bool ls_allocation_remove(const void *base, enum ls_memory_source source,
                          struct ls_allocation *removed);

/* Finds the first allocation that starts at or after an address. */
bool ls_allocation_next(const void *address, struct ls_allocation *found);

bool ls_allocation_set_synchronous(const void *address, bool synchronous);
bool ls_allocation_set_rights(const void *address, uint16_t no_read, uint16_t no_write);

/* Says where an address lies in relation to the nearest allocation, if one is near. */
bool ls_allocation_describe(uintptr_t address, char *text, size_t size);

#endif

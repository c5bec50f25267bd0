/* allocation.c: the allocations in a tree, by address. */
#include "runtime/core/allocation.h"

#include "base/util.h"
#include "runtime/core/context.h"
#include "runtime/core/observer.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>

/* How far from an allocation an address can be and still be described by it. */
#define NEAR_BYTES (32 * LS_MIB)

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;
static uint64_t last_id;

static uintptr_t
end_of(const struct ls_allocation *allocation)
{
    return (uintptr_t)allocation->base + allocation->size;
}

static int
compare_records(const void *first, const void *second)
{
    const struct ls_allocation *a = first, *b = second;
    if (a->base != b->base)
        return (uintptr_t)a->base > (uintptr_t)b->base ? 1 : -1;
    return (a->size > b->size) - (a->size < b->size); /* a variable may be empty */
}

/* Any of the three may be NULL. The two beside an address are known only if none holds it. */
struct neighbours {
    uintptr_t address;
    struct ls_allocation *below, *holder, *above;
};

/* The way down the tree leads past the nearest record on each side. */
static int
note_neighbour(const void *key, const void *node)
{
    struct neighbours *found = (struct neighbours *)key;
    struct ls_allocation *record = (struct ls_allocation *)node;
    int order = found->address >= end_of(record) ? 1 : -(found->address < (uintptr_t)record->base);
    *(order > 0 ? &found->below : order < 0 ? &found->above : &found->holder) = record;
    return order;
}

static struct neighbours
neighbours_of(uintptr_t address)
{
    struct neighbours found = {.address = address};
    (void)tfind(&found, &tree, note_neighbour);
    return found;
}

static struct ls_allocation *
holder_of(const void *address)
{
    return neighbours_of((uintptr_t)address).holder;
}

static struct ls_allocation *
first_ending_after(uintptr_t address)
{
    struct neighbours found = neighbours_of(address);
    return found.holder ? found.holder : found.above;
}

static ls_status
link_record(const struct ls_allocation *allocation)
{
    LS_LOCK(&lock);
    const struct ls_allocation *other = first_ending_after((uintptr_t)allocation->base);
    if (other && (uintptr_t)other->base < end_of(allocation))
        return ls_fail(LS_ALREADY_REGISTERED, "the range overlaps the %zu bytes at %p", other->size,
                       (void *)other->base);

    struct ls_allocation *record = malloc(sizeof *record);
    if (record)
        *record = *allocation;
    if (!record || !tsearch(record, &tree, compare_records)) {
        free(record);
        return ls_fail_no_memory();
    }
    record->id = ++last_id;
    record->context = ls_context_owner();
    ls_retain(record->backing);
    return LS_OK;
}

ls_status
ls_allocation_add(const struct ls_allocation *allocation)
{
    LS_TRY(link_record(allocation));
    LS_OBSERVE(allocated, allocation);
    return LS_OK;
}

static bool
copy_out(const struct ls_allocation *record, struct ls_allocation *found)
{
    if (record)
        *found = *record;
    return record != NULL;
}

bool
ls_allocation_find(const void *address, struct ls_allocation *found)
{
    LS_LOCK(&lock);
    return copy_out(holder_of(address), found);
}

ls_status
ls_allocation_require(const void *address, struct ls_allocation *found)
{
    if (!ls_allocation_find(address, found))
        return ls_fail(LS_INVALID_VALUE, "%p is in no allocation", address);
    return LS_OK;
}

bool
ls_allocation_hold(const void *address, struct ls_allocation *found)
{
    LS_LOCK(&lock);
    if (!copy_out(holder_of(address), found))
        return false;
    ls_retain(found->backing);
    return true;
}

bool
ls_allocation_next(const void *address, struct ls_allocation *found)
{
    LS_LOCK(&lock);
    const struct ls_allocation *record = first_ending_after((uintptr_t)address);
    if (record && (uintptr_t)record->base < (uintptr_t)address)
        record = first_ending_after(end_of(record));
    return copy_out(record, found);
}

static struct ls_allocation *
unlink_record(const void *base, enum ls_memory_source source)
{
    LS_LOCK(&lock);
    struct ls_allocation *record = holder_of(base);
    if (!record || record->base != base || record->source != source)
        return NULL;
    tdelete(record, &tree, compare_records);
    return record;
}

bool
ls_allocation_remove(const void *base, enum ls_memory_source source, struct ls_allocation *removed)
{
    struct ls_allocation *record = unlink_record(base, source);
    if (!record)
        return false;
    LS_OBSERVE(freed, record);
    if (removed)
        *removed = *record;
    else
        ls_release(record->backing);
    free(record);
    return true;
}

bool
ls_allocation_set_synchronous(const void *address, bool synchronous)
{
    LS_LOCK(&lock);
    struct ls_allocation *record = holder_of(address);
    if (record)
        record->synchronous = synchronous;
    return record != NULL;
}

bool
ls_allocation_set_rights(const void *address, uint16_t no_read, uint16_t no_write)
{
    LS_LOCK(&lock);
    struct ls_allocation *record = holder_of(address);
    if (record) {
        record->no_read = no_read;
        record->no_write = no_write;
    }
    return record != NULL;
}

bool
ls_allocation_describe(uintptr_t address, char *text, size_t size)
{
    LS_LOCK(&lock);
    struct neighbours found = neighbours_of(address);
    size_t past = found.below ? address - end_of(found.below) : SIZE_MAX;
    size_t before = found.above ? (uintptr_t)found.above->base - address : SIZE_MAX;
    const struct ls_allocation *nearest = found.holder;
    if (!nearest && ls_min(past, before) <= NEAR_BYTES)
        nearest = before <= past ? found.above : found.below;
    if (!nearest)
        return false;

    const char *rights = "";
    if (nearest->no_write == UINT16_MAX)
        rights = nearest->no_read == UINT16_MAX ? ", to which no device has access"
                                                : ", which is read-only";
    snprintf(text, size, "offset %td of %s %zu-byte allocation%s",
             (ptrdiff_t)(address - (uintptr_t)nearest->base), ls_article(nearest->size),
             nearest->size, rights);
    return true;
}

/* allocation.c: the allocations in an array sorted by address. New regions have ever higher
 * addresses, so adding one moves little. */
#include "runtime/core/allocation.h"

#include "base/util.h"
#include "runtime/core/context.h"
#include "runtime/core/observer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* How far from an allocation an address can be and still be described by it. */
#define NEAR_BYTES (32 * LS_MIB)

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct ls_allocation **sorted;
static size_t count, capacity;
static uint64_t last_id;

static uintptr_t
end_of(const struct ls_allocation *allocation)
{
    return (uintptr_t)allocation->base + allocation->size;
}

/* The index of the first allocation that ends after an address. */
static size_t
first_ending_after(uintptr_t address)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (end_of(sorted[middle]) > address)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static struct ls_allocation *
holder_of(const void *address)
{
    size_t i = first_ending_after((uintptr_t)address);
    return i < count && (uintptr_t)sorted[i]->base <= (uintptr_t)address ? sorted[i] : NULL;
}

static ls_status
make_room(void)
{
    if (count < capacity)
        return LS_OK;
    size_t larger = ls_max(64, 2 * capacity);
    struct ls_allocation **moved = realloc(sorted, larger * sizeof(struct ls_allocation *));
    if (!moved)
        return ls_fail_no_memory();
    sorted = moved;
    capacity = larger;
    return LS_OK;
}

static ls_status
link_record(const struct ls_allocation *allocation)
{
    LS_LOCK(&lock);
    size_t i = first_ending_after((uintptr_t)allocation->base);
    if (i < count && (uintptr_t)sorted[i]->base < end_of(allocation))
        return ls_fail(LS_ALREADY_REGISTERED, "the range overlaps the %zu bytes at %p",
                       sorted[i]->size, (void *)sorted[i]->base);

    LS_TRY(make_room());
    struct ls_allocation *record = malloc(sizeof *record);
    if (!record)
        return ls_fail_no_memory();
    *record = *allocation;
    record->id = ++last_id;
    record->context = ls_context_owner();
    ls_retain(record->backing);
    memmove(&sorted[i + 1], &sorted[i], (count++ - i) * sizeof(struct ls_allocation *));
    sorted[i] = record;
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
    size_t i = first_ending_after((uintptr_t)address);
    if (i < count && (uintptr_t)sorted[i]->base < (uintptr_t)address)
        i++;
    return copy_out(i < count ? sorted[i] : NULL, found);
}

static struct ls_allocation *
unlink_record(const void *base, enum ls_memory_source source)
{
    LS_LOCK(&lock);
    size_t i = first_ending_after((uintptr_t)base);
    if (i == count || sorted[i]->base != base || sorted[i]->source != source)
        return NULL;
    struct ls_allocation *record = sorted[i];
    memmove(&sorted[i], &sorted[i + 1], (--count - i) * sizeof(struct ls_allocation *));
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
    size_t i = first_ending_after(address);
    size_t past_previous = i > 0 ? address - end_of(sorted[i - 1]) : SIZE_MAX;
    size_t before_next = SIZE_MAX;
    if (i < count)
        before_next = ls_max((uintptr_t)sorted[i]->base, address) - address;
    if (ls_min(past_previous, before_next) > NEAR_BYTES)
        return false;

    const struct ls_allocation *nearest = sorted[before_next <= past_previous ? i : i - 1];
    const char *rights = "";
    if (nearest->no_write == UINT16_MAX)
        rights = nearest->no_read == UINT16_MAX ? ", to which no device has access"
                                                : ", which is read-only";
    snprintf(text, size, "offset %td of %s %zu-byte allocation%s",
             (ptrdiff_t)(address - (uintptr_t)nearest->base), ls_article(nearest->size),
             nearest->size, rights);
    return true;
}

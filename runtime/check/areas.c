/* areas.c: the areas in an array sorted by address (see areas.h). */
#include "runtime/check/areas.h"

#include "runtime/core/list.h"
#include "runtime/core/region.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NEAR_BYTES (32 * LS_MIB)

enum { REMEMBERED_AREAS = 16384 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct ls_list sorted;
static struct ls_list freed;    /* that still have their shadow */
static struct ls_list replaced; /* that are no longer in the map */
static size_t users, freed_count;

static struct ls_area *
area_number(size_t i)
{
    return i < sorted.count ? sorted.items[i] : NULL;
}

static size_t
first_ending_after(uintptr_t address)
{
    size_t low = 0, high = sorted.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const struct ls_area *area = sorted.items[middle];
        if (area->base + area->size > address)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* Regions have ever higher addresses, so the lowest freed areas are about the oldest. */
static void
forget_oldest(void)
{
    size_t kept = 0;
    for (size_t i = 0; i < sorted.count; i++) {
        struct ls_area *area = sorted.items[i];
        if (area->is_freed && freed_count > REMEMBERED_AREAS / 2) {
            freed_count--;
            free(area);
        } else {
            sorted.items[kept++] = area;
        }
    }
    sorted.count = kept;
}

static void
sweep(void)
{
    if (users)
        return;
    while (freed.count)
        ls_area_drop_shadow(freed.items[--freed.count]);
    while (replaced.count)
        free(replaced.items[--replaced.count]);
    if (freed_count > REMEMBERED_AREAS)
        forget_oldest();
}

static void
mark_freed(struct ls_area *area)
{
    if (area->is_freed)
        return;
    ls_guard_remove(area);
    area->freed_after = area->kind == LS_AREA_HEAP_BLOCK ? 0 : ls_order_submissions();
    area->is_freed = true;
    freed_count++;
    ls_list_append(&freed, area);
}

/* Returns the place that is then free. */
static size_t
evict(uintptr_t base, size_t size)
{
    size_t first = first_ending_after(base), end = first;
    for (struct ls_area *area; (area = area_number(end)) && area->base < base + size; end++) {
        mark_freed(area);
        freed_count--;
        ls_list_append(&replaced, area);
    }
    if (end > first)
        memmove(sorted.items + first, sorted.items + end, (sorted.count - end) * sizeof(void *));
    sorted.count -= end - first;
    return first;
}

static bool
starts_undefined(const struct ls_allocation *allocation, enum ls_area_kind kind)
{
    if (kind == LS_AREA_HEAP_BLOCK || allocation->source == LS_FROM_GRAPH)
        return true;
    bool is_out_of_sight = allocation->kind == LS_MEMORY_DEVICE
                               ? allocation->coherent
                               : allocation->kind != LS_MEMORY_MANAGED;
    return !is_out_of_sight &&
           (allocation->source == LS_FROM_ALLOCATOR || allocation->source == LS_FROM_POOL) &&
           !ls_region_is_shared((const struct ls_region *)allocation->backing);
}

void
ls_areas_add(const struct ls_allocation *allocation, enum ls_area_kind kind)
{
    struct ls_area *area = calloc(1, sizeof *area);
    if (area) {
        area->base = (uintptr_t)allocation->base;
        area->start = area->base & -(allocation->kind == LS_MEMORY_DEVICE ? 16 : LS_PAGE_BYTES);
        area->size = allocation->size;
        area->is_defined = !starts_undefined(allocation, kind);
        area->kind = kind;
        area->allocation = *allocation;
        if (kind == LS_AREA_ALLOCATION)
            ls_stack_here(&area->made);
    }
    LS_LOCK(&lock);
    if (!area || ls_list_reserve(&sorted, 1) != LS_OK || !ls_area_make_shadow(area)) {
        fprintf(stderr, "lockstep: warning: the host has no memory to check %zu bytes\n",
                allocation->size);
        free(area);
        return;
    }
    size_t place = evict(area->base, area->size);
    memmove(sorted.items + place + 1, sorted.items + place,
            (sorted.count++ - place) * sizeof(void *));
    sorted.items[place] = area;
    ls_guard_add(area);
    sweep();
}

void
ls_areas_free(uintptr_t base, size_t size)
{
    struct ls_stack stack = {0};
    if (size)
        ls_stack_here(&stack);
    LS_LOCK(&lock);
    struct ls_area *area;
    for (size_t i = first_ending_after(base);
         (area = area_number(i)) && area->base < base + ls_max(size, 1); i++) {
        if (!area->is_freed)
            area->freed = stack;
        mark_freed(area);
    }
    sweep();
}

struct ls_area *
ls_area_at(uint64_t address)
{
    LS_LOCK(&lock);
    struct ls_area *area = area_number(first_ending_after(address));
    return area && area->base <= address ? area : NULL;
}

struct ls_area *
ls_area_near(uint64_t address)
{
    LS_LOCK(&lock);
    size_t i = first_ending_after(address);
    struct ls_area *below = area_number(i - 1), *above = area_number(i);
    size_t past = below ? address - below->base - below->size : SIZE_MAX;
    size_t before = above ? ls_max(above->base, address) - address : SIZE_MAX;
    if (ls_min(past, before) > NEAR_BYTES)
        return NULL;
    return before <= past ? above : below;
}

void
ls_areas_enter(void)
{
    LS_LOCK(&lock);
    users++;
}

void
ls_areas_leave(void)
{
    LS_LOCK(&lock);
    users--;
    sweep();
}

void
ls_areas_each(void (*visit)(const struct ls_area *area))
{
    LS_LOCK(&lock);
    for (size_t i = 0; i < sorted.count; i++)
        visit(sorted.items[i]);
}

/* heap.c: blocks whose sizes are powers of two, carved from one range of addresses.
 *
 * The records lie outside the range, where a kernel that overruns a block cannot damage them. The
 * limit counts the bytes that were asked for; the range is several times as large, and costs
 * nothing until it is touched. */
#include "runtime/core/heap.h"

#include "base/util.h"
#include "runtime/core/allocation.h"

#include <search.h>
#include <stdlib.h>
#include <sys/mman.h>

#define DEFAULT_LIMIT (256 * LS_MIB)
#define CHARGE_STEP (2 * LS_MIB)

enum { MIN_BLOCK_BYTES = 16, MAX_ALIGNMENT = 256, RANGE_FACTOR = 4 };

struct ls_heap_block {
    char *address;
    size_t bytes;
    struct ls_heap_block *next_spare;
};

static int
compare_blocks(const void *a, const void *b)
{
    uintptr_t left = (uintptr_t)((const struct ls_heap_block *)a)->address;
    uintptr_t right = (uintptr_t)((const struct ls_heap_block *)b)->address;
    return (left > right) - (left < right);
}

static unsigned
class_of(size_t bytes)
{
    return 64 - (unsigned)__builtin_clzl(bytes - 1);
}

void
ls_heap_init(struct ls_heap *heap, int device, struct ls_budget *budget)
{
    *heap = (struct ls_heap){.device = device, .budget = budget};
    heap->limit = ls_min(DEFAULT_LIMIT, budget->limit / 4);
    pthread_mutex_init(&heap->lock, NULL);
}

/* With no block in use, carving can start again, which undoes all fragmentation. */
static void
forget_spares(struct ls_heap *heap)
{
    for (size_t i = 0; i < LS_HEAP_CLASSES; i++) {
        while (heap->spare[i]) {
            struct ls_heap_block *block = heap->spare[i];
            heap->spare[i] = block->next_spare;
            free(block);
        }
    }
    heap->carved = 0;
}

static void
release_range(struct ls_heap *heap)
{
    tdestroy(heap->live, free);
    forget_spares(heap);
    if (heap->base) {
        ls_allocation_remove(heap->base, LS_FROM_RUNTIME, NULL);
        munmap(heap->base, heap->size);
    }
    ls_budget_give_back(heap->budget, heap->charged);
    heap->live = heap->base = NULL;
    heap->used = heap->charged = 0;
}

static bool
open_range(struct ls_heap *heap)
{
    heap->size = ls_round_up(RANGE_FACTOR * heap->limit + 1, LS_MIB);
    heap->base = ls_region_reserve(heap->size, 0, NULL);
    struct ls_allocation allocation = {.base = heap->base,
                                       .size = heap->size,
                                       .kind = LS_MEMORY_DEVICE,
                                       .source = LS_FROM_RUNTIME,
                                       .device = heap->device};
    if (heap->base && mprotect(heap->base, heap->size, PROT_READ | PROT_WRITE) == 0 &&
        ls_allocation_add(&allocation) == LS_OK)
        return true;
    release_range(heap);
    return false;
}

void
ls_heap_reset(struct ls_heap *heap)
{
    LS_LOCK(&heap->lock);
    release_range(heap);
    heap->limit = ls_min(DEFAULT_LIMIT, heap->budget->limit / 4);
}

size_t
ls_heap_limit(struct ls_heap *heap)
{
    LS_LOCK(&heap->lock);
    return heap->limit;
}

ls_status
ls_heap_set_limit(struct ls_heap *heap, size_t bytes)
{
    LS_LOCK(&heap->lock);
    if (bytes > heap->budget->limit)
        return ls_fail(LS_INVALID_VALUE, "a heap of %zu bytes is larger than the device's memory",
                       bytes);
    if (heap->live && bytes != heap->limit)
        return ls_fail(LS_INVALID_VALUE, "the heap cannot be resized while kernels hold %zu bytes",
                       heap->used);
    if (!heap->live)
        release_range(heap);
    heap->limit = bytes;
    return LS_OK;
}

static bool
charge(struct ls_heap *heap, size_t used)
{
    if (used <= heap->charged)
        return true;
    size_t more = ls_round_up(used - heap->charged, CHARGE_STEP);
    if (ls_budget_take(heap->budget, more) != LS_OK)
        return false;
    heap->charged += more;
    return true;
}

static struct ls_heap_block *
take_block(struct ls_heap *heap, unsigned size_class)
{
    struct ls_heap_block *block = heap->spare[size_class];
    if (block) {
        heap->spare[size_class] = block->next_spare;
        return block;
    }
    size_t size = (size_t)1 << size_class;
    size_t offset = ls_round_up(heap->carved, ls_min(size, MAX_ALIGNMENT));
    if (offset + size > heap->size || !(block = malloc(sizeof *block)))
        return NULL;
    block->address = heap->base + offset;
    heap->carved = offset + size;
    return block;
}

static void
keep_spare(struct ls_heap *heap, struct ls_heap_block *block)
{
    struct ls_heap_block **list = &heap->spare[class_of(block->bytes)];
    block->next_spare = *list;
    *list = block;
}

void *
ls_heap_allocate(struct ls_heap *heap, size_t bytes)
{
    LS_LOCK(&heap->lock);
    if (bytes == 0 || bytes > heap->limit)
        return NULL;
    bytes = ls_round_up(bytes, MIN_BLOCK_BYTES);
    if (heap->used + bytes > heap->limit || (!heap->base && !open_range(heap)) ||
        !charge(heap, heap->used + bytes))
        return NULL;

    struct ls_heap_block *block = take_block(heap, class_of(bytes));
    if (!block)
        return NULL;
    block->bytes = bytes;
    if (!tsearch(block, &heap->live, compare_blocks)) {
        keep_spare(heap, block);
        return NULL;
    }
    heap->used += bytes;
    return block->address;
}

bool
ls_heap_release(struct ls_heap *heap, void *pointer)
{
    if (!pointer)
        return true;
    LS_LOCK(&heap->lock);
    struct ls_heap_block key = {.address = pointer};
    struct ls_heap_block **node = tfind(&key, &heap->live, compare_blocks);
    if (!node)
        return false;

    struct ls_heap_block *block = *node;
    tdelete(block, &heap->live, compare_blocks);
    heap->used -= block->bytes;
    keep_spare(heap, block);
    if (!heap->live)
        forget_spares(heap);
    return true;
}

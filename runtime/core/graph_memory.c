/* graph_memory.c: each allocation of a graph is a range of reserved addresses. It is in the map of
 * allocations while a node or the program has it, and without pages any access to it faults. */
#include "runtime/core/graph_memory.h"

#include "base/util.h"
#include "runtime/core/list.h"
#include "runtime/core/region.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

/* The same slack as other allocations have at their end. */
#define SLACK_BYTES (64 * LS_KIB)

struct block {
    struct ls_object object;
    struct ls_device *device;
    char *base;
    size_t size;
    bool has_node, has_free_node, allocated, has_pages;
    size_t pending_frees; /* that streams have yet to reach */
};

/* What work holds. Its end tells the block that the node is gone. */
struct claim {
    struct ls_object object;
    struct block *block;
    bool frees;
};

/* Blocks are released outside the lock, since their end takes it. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct usage {
    size_t now, peak;
    struct ls_list blocks; /* those that have pages */
} usages[LS_MAX_DEVICES];

static size_t
mapped_bytes(const struct block *block)
{
    return ls_round_up(block->size, LS_PAGE_BYTES) + SLACK_BYTES;
}

static ls_status
add_pages(struct block *block)
{
    struct usage *usage = &usages[block->device->ordinal];
    if (block->has_pages)
        return LS_OK;
    LS_TRY(ls_list_reserve(&usage->blocks, 1));
    LS_TRY(ls_budget_take(&block->device->memory, block->size));
    if (mprotect(block->base, mapped_bytes(block), PROT_READ | PROT_WRITE) != 0) {
        ls_budget_give_back(&block->device->memory, block->size);
        return ls_fail(LS_NO_MEMORY, "mapping %zu bytes failed: %s", block->size, strerror(errno));
    }
    madvise(block->base, block->size, MADV_HUGEPAGE);
    block->has_pages = true;
    usage->now += block->size;
    usage->peak = ls_max(usage->peak, usage->now);
    return ls_list_append(&usage->blocks, block);
}

static void
drop_pages(struct block *block)
{
    struct usage *usage = &usages[block->device->ordinal];
    if (!block->has_pages)
        return;
    madvise(block->base, mapped_bytes(block), MADV_DONTNEED);
    mprotect(block->base, mapped_bytes(block), PROT_NONE);
    ls_budget_give_back(&block->device->memory, block->size);
    block->has_pages = false;
    usage->now -= block->size;
    ls_list_remove(&usage->blocks, block);
}

static void
finish_block(void *object)
{
    struct block *block = object;
    LS_LOCK(&lock);
    drop_pages(block);
    if (block->base)
        munmap(block->base, mapped_bytes(block));
}

/* A new reference to the block that starts at an address, or NULL. */
static struct block *
hold_block(const void *address)
{
    struct ls_allocation found;
    if (!ls_allocation_hold(address, &found))
        return NULL;
    if (found.source == LS_FROM_GRAPH && found.base == address)
        return (struct block *)found.backing;
    ls_release(found.backing);
    return NULL;
}

/* The caller has a reference, so the block does not end here. */
static void
forget_if_unowned(const struct block *block)
{
    if (!block->has_node && !block->allocated)
        ls_allocation_remove(block->base, LS_FROM_GRAPH, NULL);
}

static void
finish_claim(void *object)
{
    const struct claim *claim = object;
    LS_SCOPED struct block *block = claim->block;
    LS_LOCK(&lock);
    *(claim->frees ? &block->has_free_node : &block->has_node) = false;
    forget_if_unowned(block);
}

static ls_status
claim_block(struct ls_work *work, struct block *block)
{
    static const struct ls_class claim_class = {"claim", finish_claim};
    bool frees = work->kind == LS_WORK_FREE;
    LS_LOCK(&lock);
    if (frees && block->has_free_node)
        return ls_fail(LS_INVALID_VALUE, "another node frees %p", (void *)block->base);
    struct claim *claim = ls_object_create(&claim_class, sizeof *claim);
    if (!claim)
        return ls_fail_no_memory();
    claim->block = ls_retain(block);
    claim->frees = frees;
    *(frees ? &block->has_free_node : &block->has_node) = true;
    work->held = claim;
    return LS_OK;
}

ls_status
ls_graph_memory_reserve(struct ls_work *work, struct ls_device *device, size_t size)
{
    static const struct ls_class block_class = {"graph memory", finish_block};
    if (size == 0)
        return ls_fail(LS_INVALID_VALUE, "a node cannot allocate 0 bytes");
    if (size > device->memory.limit)
        return ls_fail(LS_NO_MEMORY, "%zu bytes are more than the device has", size);
    LS_SCOPED struct block *block = ls_object_create(&block_class, sizeof *block);
    if (!block)
        return ls_fail_no_memory();
    block->device = work->device = device;
    block->size = size;
    work->address = block->base = ls_region_reserve(mapped_bytes(block), 0, NULL);
    if (!block->base)
        return ls_fail(LS_NO_MEMORY, "there are no addresses for %zu bytes", size);
    LS_TRY(claim_block(work, block));
    return ls_allocation_add(&(struct ls_allocation){.base = block->base,
                                                     .size = size,
                                                     .kind = LS_MEMORY_DEVICE,
                                                     .source = LS_FROM_GRAPH,
                                                     .device = device->ordinal,
                                                     .backing = &block->object});
}

ls_status
ls_graph_memory_free_work(void *address, bool any, struct ls_work **work)
{
    LS_SCOPED struct block *block = hold_block(address);
    if (!block && !any)
        return ls_fail(LS_INVALID_VALUE, "%p is not an address that a graph allocates", address);
    LS_TRY(ls_work_create(LS_WORK_FREE, NULL, 0, work));
    (*work)->address = address;
    return block ? claim_block(*work, block) : LS_OK;
}

size_t
ls_graph_memory_size(const void *address)
{
    LS_SCOPED struct block *block = hold_block(address);
    return block ? block->size : 0;
}

bool
ls_graph_memory_is_allocated(const void *address)
{
    LS_SCOPED struct block *block = hold_block(address);
    LS_LOCK(&lock);
    return block && block->allocated;
}

static ls_status
try_to_allocate(struct block *block)
{
    LS_LOCK(&lock);
    LS_TRY(add_pages(block));
    block->allocated = true;
    return LS_OK;
}

ls_status
ls_graph_memory_allocate(void *address, struct ls_stream *stream)
{
    LS_SCOPED struct block *block = hold_block(address);
    if (!block)
        return ls_fail(LS_INVALID_VALUE, "%p is not an address that a graph allocates", address);
    if (try_to_allocate(block) == LS_OK)
        return LS_OK;

    /* What earlier nodes have freed may be enough. */
    ls_fence_wait(ls_queue_end(stream->queue));
    ls_graph_memory_trim(block->device);
    return try_to_allocate(block);
}

static void
reach_free(struct block *block)
{
    LS_LOCK(&lock);
    block->pending_frees--;
}

static void
run_free(const struct ls_command *command, struct ls_device *device)
{
    (void)device;
    reach_free(command->holds[0]);
}

static ls_status
begin_free(struct block *block, const void *address)
{
    LS_LOCK(&lock);
    if (!block || !block->allocated)
        return ls_fail(LS_INVALID_VALUE, "%p was freed, or its graph has not run", address);
    block->allocated = false;
    block->pending_frees++;
    forget_if_unowned(block);
    return LS_OK;
}

ls_status
ls_graph_memory_free(void *address, struct ls_stream *stream)
{
    LS_SCOPED struct block *block = hold_block(address);
    LS_TRY(begin_free(block, address));
    ls_status status = LS_OK;
    if (stream) {
        struct ls_command command;
        ls_command_init_action(&command, (struct ls_action){.run = run_free, .is_silent = true},
                               NULL, 0, block);
        status = ls_stream_submit(stream, &command, LS_SUBMIT_LATER, NULL);
    }
    if (!stream || status != LS_OK)
        reach_free(block);
    return status;
}

static bool
is_peak(enum ls_graph_memory_figure figure)
{
    return figure == LS_GRAPH_MEMORY_USED_PEAK || figure == LS_GRAPH_MEMORY_RESERVED_PEAK;
}

ls_status
ls_graph_memory_get(int device, enum ls_graph_memory_figure figure, uint64_t *bytes)
{
    struct ls_device *self;
    LS_TRY(ls_device_get(device, &self));
    LS_REQUIRE(bytes);
    if ((unsigned)figure > LS_GRAPH_MEMORY_RESERVED_PEAK)
        return ls_fail(LS_INVALID_VALUE, "%d is no attribute of graph memory", (int)figure);
    LS_LOCK(&lock);
    *bytes = is_peak(figure) ? usages[self->ordinal].peak : usages[self->ordinal].now;
    return LS_OK;
}

ls_status
ls_graph_memory_set(int device, enum ls_graph_memory_figure figure, const uint64_t *bytes)
{
    struct ls_device *self;
    LS_TRY(ls_device_get(device, &self));
    LS_REQUIRE(bytes);
    if (!is_peak(figure) || *bytes != 0)
        return ls_fail(LS_INVALID_VALUE, "only the peaks can be set, and only to 0");
    LS_LOCK(&lock);
    usages[self->ordinal].peak = 0;
    return LS_OK;
}

void
ls_graph_memory_trim(const struct ls_device *device)
{
    LS_LOCK(&lock);
    const struct ls_list *blocks = &usages[device->ordinal].blocks;
    for (size_t i = blocks->count; i--;) {
        struct block *block = blocks->items[i];
        if (!block->allocated && !block->pending_frees)
            drop_pages(block);
    }
}

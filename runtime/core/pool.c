/* pool.c: a block is a whole region, and each pool has a list of the freed ones. Pool calls are
 * short, so one lock serves all pools. */
#include "runtime/core/pool.h"

#include "base/util.h"
#include "runtime/core/capture.h"
#include "runtime/core/graph_memory.h"
#include "runtime/core/memory.h"
#include "runtime/core/memory_rules.h"
#include "runtime/core/observer.h"

#include <stdlib.h>
#include <unistd.h>

struct block {
    struct ls_region *region;
    struct ls_fence last_use;
    struct block *next;
};

struct pool {
    struct ls_object object;
    struct ls_pool_options options;
    uint64_t settings[LS_POOL_SETTING_COUNT];
    enum ls_access access[LS_MAX_DEVICES];
    struct block *idle;
    struct pool *next;
};

static const struct ls_class pool_class = {"memory pool", NULL};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct pool *pools; /* their handles keep them alive */
static uint32_t pools_made;
static struct choice {
    ls_handle by_default, current; /* 0 until there is one */
} choices[LS_MAX_DEVICES][LS_MEMORY_KIND_COUNT];

/* Lets a synchronization skip the lock when there is nothing to trim. */
static atomic_size_t idle_block_count;

/* Pools. All static functions are called with the lock held. */

static ls_status
find_pool(ls_handle handle, struct pool **pool)
{
    if (ls_handle_acquire(handle, &pool_class, pool) != LS_OK)
        return LS_INVALID_VALUE;
    ls_release(*pool); /* the handle cannot end while we hold the lock */
    return LS_OK;
}

static ls_status
create_pool(struct ls_pool_options options, ls_handle *handle)
{
    LS_SCOPED struct pool *pool = ls_object_create(&pool_class, sizeof *pool);
    if (!pool)
        return ls_fail_no_memory();
    if (!options.imported)
        options.identity = (uint64_t)getpid() << 32 | ++pools_made;
    pool->options = options;
    pool->settings[LS_POOL_REUSE_AFTER_EVENT] = 1;
    pool->settings[LS_POOL_REUSE_WHEN_REACHED] = 1;
    pool->settings[LS_POOL_REUSE_BY_WAITING] = 1;
    if (options.kind != LS_MEMORY_PINNED)
        pool->access[options.device] = LS_ACCESS_READ_WRITE;
    LS_TRY(ls_handle_publish(pool, handle));
    pool->next = pools;
    pools = pool;
    return LS_OK;
}

ls_status
ls_pool_create(struct ls_pool_options options, ls_handle *handle)
{
    struct ls_device *device;
    LS_TRY(ls_device_get(options.device, &device));
    LS_LOCK(&lock);
    return create_pool(options, handle);
}

static struct choice *
choice_for(struct ls_pool_options options)
{
    return &choices[options.device][options.kind];
}

static ls_status
default_pool(struct ls_pool_options options, ls_handle *handle)
{
    struct choice *choice = choice_for(options);
    if (!choice->by_default)
        LS_TRY(create_pool(options, &choice->by_default));
    *handle = choice->by_default;
    return LS_OK;
}

ls_status
ls_pool_default(const struct ls_device *device, enum ls_memory_kind kind, ls_handle *handle)
{
    LS_LOCK(&lock);
    return default_pool((struct ls_pool_options){.device = device->ordinal, .kind = kind}, handle);
}

ls_status
ls_pool_current(const struct ls_device *device, enum ls_memory_kind kind, ls_handle *handle)
{
    LS_LOCK(&lock);
    struct ls_pool_options options = {.device = device->ordinal, .kind = kind};
    *handle = choice_for(options)->current;
    return *handle ? LS_OK : default_pool(options, handle);
}

ls_status
ls_pool_make_current(const struct ls_device *device, enum ls_memory_kind kind, ls_handle handle)
{
    LS_LOCK(&lock);
    struct pool *pool;
    LS_TRY(find_pool(handle, &pool));
    if (pool->options.device != device->ordinal)
        return ls_fail(LS_INVALID_DEVICE, "the pool is of device %d", pool->options.device);
    if (pool->options.kind != kind)
        return ls_fail(LS_INVALID_VALUE, "the pool is of another kind of memory");
    choice_for(pool->options)->current = handle;
    return LS_OK;
}

/* Settings. */

ls_status
ls_pool_get_options(ls_handle handle, struct ls_pool_options *options)
{
    LS_LOCK(&lock);
    struct pool *pool;
    LS_TRY(find_pool(handle, &pool));
    *options = pool->options;
    return LS_OK;
}

static ls_status
check_setting(enum ls_pool_setting setting, const void *value)
{
    LS_REQUIRE(value);
    if (setting == 0 || (unsigned)setting >= LS_POOL_SETTING_COUNT)
        return ls_fail(LS_INVALID_VALUE, "%d is no attribute of a pool", (int)setting);
    return LS_OK;
}

ls_status
ls_pool_get(ls_handle handle, enum ls_pool_setting setting, void *value)
{
    LS_TRY(check_setting(setting, value));
    LS_LOCK(&lock);
    struct pool *pool;
    LS_TRY(find_pool(handle, &pool));
    if (setting < LS_POOL_KEEP_BYTES)
        *(int *)value = (int)pool->settings[setting];
    else
        *(uint64_t *)value = pool->settings[setting];
    return LS_OK;
}

ls_status
ls_pool_set(ls_handle handle, enum ls_pool_setting setting, const void *value)
{
    LS_TRY(check_setting(setting, value));
    LS_LOCK(&lock);
    struct pool *pool;
    LS_TRY(find_pool(handle, &pool));
    uint64_t number =
        setting < LS_POOL_KEEP_BYTES ? *(const int *)value != 0 : *(const uint64_t *)value;
    bool is_peak = setting == LS_POOL_RESERVED_PEAK || setting == LS_POOL_USED_PEAK;
    if (setting == LS_POOL_RESERVED || setting == LS_POOL_USED)
        return ls_fail(LS_INVALID_VALUE, "a pool's current sizes cannot be set");
    if (is_peak && number != 0)
        return ls_fail(LS_INVALID_VALUE, "a pool's peaks can only be set to 0");
    if (is_peak && ls_memory_rules()->peaks_follow_current)
        number = pool->settings[setting == LS_POOL_USED_PEAK ? LS_POOL_USED : LS_POOL_RESERVED];
    pool->settings[setting] = number;
    return LS_OK;
}

ls_status
ls_pool_get_access(ls_handle handle, int device, enum ls_access *access)
{
    LS_LOCK(&lock);
    struct pool *pool;
    LS_TRY(find_pool(handle, &pool));
    *access = pool->access[device];
    return LS_OK;
}

ls_status
ls_pool_set_access(ls_handle handle, int device, enum ls_access access)
{
    LS_LOCK(&lock);
    struct pool *pool;
    LS_TRY(find_pool(handle, &pool));
    if (device != pool->options.device || pool->options.kind == LS_MEMORY_PINNED)
        pool->access[device] = access;
    else if (access == LS_ACCESS_NONE)
        return ls_fail(LS_INVALID_DEVICE, "a pool's own device cannot lose access to it");
    return LS_OK;
}

/* Blocks. */

static void
count_up(struct pool *pool, enum ls_pool_setting count, enum ls_pool_setting peak, size_t bytes)
{
    pool->settings[count] += bytes;
    pool->settings[peak] = ls_max(pool->settings[peak], pool->settings[count]);
}

/* The caller takes over the reference to the region. */
static struct ls_region *
unlink_block(struct block **link)
{
    struct block *block = *link;
    struct ls_region *region = block->region;
    *link = block->next;
    ls_release(block->last_use.queue);
    free(block);
    atomic_fetch_sub(&idle_block_count, 1);
    return region;
}

/* A block that is still in use is also held by the command that freed it. */
static void
drop_block(struct pool *pool, struct block **link)
{
    LS_SCOPED struct ls_region *region = unlink_block(link);
    pool->settings[LS_POOL_RESERVED] -= region->size;
}

static void
trim(struct pool *pool, size_t keep)
{
    for (struct block **link = &pool->idle; *link && pool->settings[LS_POOL_RESERVED] > keep;) {
        if (ls_fence_is_reached((*link)->last_use))
            drop_block(pool, link);
        else
            link = &(*link)->next;
    }
}

static bool
may_reuse(const struct pool *pool, struct ls_fence last_use, struct ls_stream *stream)
{
    return !last_use.queue || last_use.queue == stream->queue ||
           (pool->settings[LS_POOL_REUSE_WHEN_REACHED] && ls_fence_is_reached(last_use)) ||
           (pool->settings[LS_POOL_REUSE_AFTER_EVENT] && ls_stream_follows(stream, last_use));
}

/* The smallest idle block that is large enough. With a stream, it must also be one that the stream
 * can use without waiting, and not more than twice as large. */
static struct block **
best_block(struct pool *pool, size_t size, struct ls_stream *stream)
{
    struct block **best = NULL;
    for (struct block **link = &pool->idle; *link; link = &(*link)->next) {
        size_t have = (*link)->region->size;
        if (have < size || (best && have >= (*best)->region->size))
            continue;
        if (!stream || (have / 2 <= ls_round_up(size, LS_PAGE_BYTES) &&
                        may_reuse(pool, (*link)->last_use, stream)))
            best = link;
    }
    return best;
}

static ls_status
grow(struct pool *pool, size_t size, struct ls_region **region)
{
    size_t limit = ls_round_up(pool->options.max_bytes, LS_PAGE_BYTES);
    if (limit && size > limit - pool->settings[LS_POOL_RESERVED])
        return ls_fail(LS_NO_MEMORY, "%zu more bytes would take the pool past its limit of %zu",
                       size, pool->options.max_bytes);

    struct ls_device *device;
    LS_TRY(ls_device_get(pool->options.device, &device));
    LS_SCOPED struct ls_region *fresh = NULL;
    struct ls_budget *budget = pool->options.kind == LS_MEMORY_DEVICE ? &device->memory : NULL;
    LS_TRY(ls_region_create(size, 0, budget, &fresh));
    if (pool->options.shareable)
        LS_TRY(ls_region_share(fresh, false));
    count_up(pool, LS_POOL_RESERVED, LS_POOL_RESERVED_PEAK, fresh->size);
    *region = ls_retain(fresh);
    return LS_OK;
}

static ls_status
take_region(struct pool *pool, size_t size, struct ls_stream *stream, struct ls_region **region)
{
    struct block **link = best_block(pool, size, stream);
    if (!link) {
        if (grow(pool, size, region) == LS_OK)
            return LS_OK;
        trim(pool, 0);
        ls_status status = grow(pool, size, region);
        if (status == LS_OK || !pool->settings[LS_POOL_REUSE_BY_WAITING] ||
            !(link = best_block(pool, size, NULL)))
            return status;
        LS_TRY(ls_stream_follow(stream, (*link)->last_use));
    }
    *region = unlink_block(link);
    return LS_OK;
}

ls_status
ls_pool_allocate(ls_handle handle, size_t size, struct ls_stream *stream, void **pointer)
{
    LS_REQUIRE(pointer);
    LS_TRY(ls_device_check(stream->device));
    if (size && ls_is_capturing(stream)) {
        struct ls_pool_options options;
        LS_TRY(ls_pool_get_options(handle, &options));
        return ls_capture_allocate(stream, options.device, size, pointer);
    }
    LS_LOCK(&lock);
    struct pool *pool;
    LS_TRY(find_pool(handle, &pool));
    *pointer = NULL;
    if (size == 0)
        return LS_OK;

    LS_SCOPED struct ls_region *region = NULL;
    LS_TRY(take_region(pool, size, stream, &region));
    struct ls_allocation wanted = {.size = size,
                                   .kind = pool->options.kind,
                                   .source = LS_FROM_POOL,
                                   .device = pool->options.device,
                                   .pool = handle};
    ls_status status = ls_memory_adopt(region, wanted, pointer);
    if (status == LS_OK)
        count_up(pool, LS_POOL_USED, LS_POOL_USED_PEAK, size);
    else
        pool->settings[LS_POOL_RESERVED] -= region->size;
    return status;
}

void
ls_pool_give_back(const struct ls_allocation *allocation, struct ls_fence last_use)
{
    LS_LOCK(&lock);
    struct pool *pool;
    if (find_pool(allocation->pool, &pool) != LS_OK)
        return;
    struct ls_region *region = (struct ls_region *)allocation->backing;
    pool->settings[LS_POOL_USED] -= allocation->size;
    struct block *block = malloc(sizeof *block);
    if (!block) {
        pool->settings[LS_POOL_RESERVED] -= region->size;
        return;
    }
    *block = (struct block){ls_retain(region), last_use, pool->idle};
    ls_retain(last_use.queue);
    pool->idle = block;
    atomic_fetch_add(&idle_block_count, 1);
}

static void
reach_free(const struct ls_command *command, struct ls_device *device)
{
    (void)device;
    LS_OBSERVE(reach_free, *(void *const *)ls_command_payload(command));
}

static ls_status
announce_free(void *pointer, struct ls_stream *stream)
{
    struct ls_command command;
    LS_TRY(ls_command_init_action(&command,
                                  (struct ls_action){.run = reach_free, .is_silent = true},
                                  &pointer, sizeof pointer, NULL));
    return ls_stream_submit(stream, &command, LS_SUBMIT_EAGER, NULL);
}

ls_status
ls_pool_free_now(void *pointer)
{
    struct ls_allocation allocation;
    if (!ls_allocation_remove(pointer, LS_FROM_POOL, &allocation))
        return ls_fail(LS_INVALID_VALUE, "%p was freed by another thread", pointer);
    LS_SCOPED struct ls_object *backing = allocation.backing;
    ls_pool_give_back(&allocation, (struct ls_fence){0});
    return LS_OK;
}

ls_status
ls_pool_free(void *pointer, struct ls_stream *stream)
{
    LS_REQUIRE(pointer);
    LS_TRY(ls_device_check(stream->device));
    struct ls_allocation allocation;
    LS_TRY(ls_memory_find_freeable(pointer, &allocation));
    if (ls_is_capturing(stream))
        return ls_capture_free(stream, pointer);
    if (allocation.source == LS_FROM_GRAPH)
        return ls_graph_memory_free(pointer, stream);
    if (ls_observer)
        LS_TRY(announce_free(pointer, stream));
    if (!ls_allocation_remove(pointer, allocation.source, &allocation))
        return ls_fail(LS_INVALID_VALUE, "%p was freed by another thread", pointer);

    /* All that the command does is to keep the pages until the stream has reached it. */
    LS_SCOPED struct ls_object *backing = allocation.backing;
    struct ls_command command;
    struct ls_fence done;
    ls_command_init(&command, LS_COMMAND_NOTHING);
    command.holds[0] = ls_retain(backing);
    ls_status status = ls_stream_submit(stream, &command, LS_SUBMIT_EAGER, &done);
    if (status != LS_OK)
        ls_allocation_add(&allocation);
    else if (allocation.source == LS_FROM_POOL)
        ls_pool_give_back(&allocation, done);
    return status;
}

ls_status
ls_pool_trim(ls_handle handle, size_t keep)
{
    LS_LOCK(&lock);
    struct pool *pool;
    LS_TRY(find_pool(handle, &pool));
    trim(pool, keep);
    return LS_OK;
}

void
ls_pools_trim(const struct ls_device *device)
{
    if (atomic_load_explicit(&idle_block_count, memory_order_relaxed) == 0)
        return;
    LS_LOCK(&lock);
    for (struct pool *pool = pools; pool; pool = pool->next)
        if (pool->options.device == device->ordinal)
            trim(pool, pool->settings[LS_POOL_KEEP_BYTES]);
}

/* The end of a pool. */

static void
destroy_pool(struct pool **link)
{
    struct pool *pool = *link;
    *link = pool->next;
    while (pool->idle)
        drop_block(pool, &pool->idle);
    struct choice *choice = choice_for(pool->options);
    if (choice->current == pool->object.handle)
        choice->current = 0;
    if (choice->by_default == pool->object.handle)
        choice->by_default = 0;
    ls_handle_retire(pool->object.handle, &pool_class);
}

ls_status
ls_pool_destroy(ls_handle handle)
{
    LS_LOCK(&lock);
    struct pool *pool, **link = &pools;
    LS_TRY(find_pool(handle, &pool));
    if (handle == choice_for(pool->options)->by_default)
        return ls_fail(LS_INVALID_VALUE, "a device's default pool cannot be destroyed");
    while (*link != pool)
        link = &(*link)->next;
    destroy_pool(link);
    return LS_OK;
}

void
ls_pools_reset(const struct ls_device *device)
{
    LS_LOCK(&lock);
    for (struct pool **link = &pools; *link;) {
        if ((*link)->options.device == device->ordinal)
            destroy_pool(link);
        else
            link = &(*link)->next;
    }
}

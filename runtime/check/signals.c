/* signals.c: the order that threads make themselves, by writing a flag that another reads.
 *
 * An atomic or volatile write *releases* what came before the warp's last fence: its own accesses,
 * and its block's from before the last barrier. A fence that another warp passed before that
 * barrier serves too. An atomic or volatile read *acquires* the flag's releases so far, and all
 * that their warps had acquired; it needs no fence, as is the custom in GPU code. Releases have
 * positions in one sequence, so that a number says which of a flag's are meant. */
#include "runtime/check/threads.h"

#include <search.h>
#include <stdlib.h>

struct flag {
    uint64_t key[2]; /* the address; and in shared memory, the block */
    struct ls_knowledge knowledge;
};

struct release {
    const struct flag *flag;
    uint64_t position;
    uint32_t warp, floor, fenced[2];
};

struct releases {
    uint64_t key[2]; /* the block */
    struct release *items;
    size_t count, capacity;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *flags, *blocks; /* trees */
static uint64_t last_position;

static int
compare_keys(const void *a, const void *b)
{
    return memcmp(a, b, 2 * sizeof(uint64_t));
}

/* With a size, one that is missing is made. */
static void *
look_up(void **tree, uint64_t first, uint64_t second, size_t size)
{
    uint64_t key[2] = {first, second};
    void **node = tfind(key, tree, compare_keys);
    if (node || !size)
        return node ? *node : NULL;
    void *item = calloc(1, size);
    if (item && tsearch(memcpy(item, key, sizeof key), tree, compare_keys))
        return item;
    free(item);
    return NULL;
}

static struct flag *
flag_at(const struct ls_block_state *block, uint64_t address, size_t size)
{
    bool is_own = address < LS_NAMED_BARRIERS || ls_area_holds(&block->shared, address, 1);
    return look_up(&flags, address, is_own ? block->base : 0, size);
}

static void
free_releases(void *releases)
{
    free(((struct releases *)releases)->items);
    free(releases);
}

void
ls_signals_reset(void)
{
    LS_LOCK(&lock);
    tdestroy(flags, free);
    tdestroy(blocks, free_releases);
    flags = blocks = NULL;
}

static bool
knows(const struct ls_knowledge *knowledge, const void *flag, uint64_t position)
{
    for (uint32_t i = 0; i < knowledge->count; i++)
        if (knowledge->flags[i].flag == flag && position <= knowledge->flags[i].position)
            return true;
    return position <= knowledge->horizon;
}

static void
learn(struct ls_knowledge *knowledge, const void *flag, uint64_t position)
{
    if (knows(knowledge, flag, position))
        return;
    uint32_t place = 0, oldest = 0;
    for (; place < knowledge->count && knowledge->flags[place].flag != flag; place++)
        if (knowledge->flags[place].position < knowledge->flags[oldest].position)
            oldest = place;
    if (place == LS_COUNT_OF(knowledge->flags)) {
        place = oldest;
        knowledge->horizon = ls_max(knowledge->horizon, knowledge->flags[oldest].position);
    }
    knowledge->count += place == knowledge->count;
    knowledge->flags[place].flag = flag;
    knowledge->flags[place].position = position;
}

static void
merge(struct ls_knowledge *into, const struct ls_knowledge *from)
{
    into->horizon = ls_max(into->horizon, from->horizon);
    for (uint32_t i = 0; i < from->count; i++)
        learn(into, from->flags[i].flag, from->flags[i].position);
}

/* A warp that tries a lock again releases nothing new. */
static bool
is_repeat(const struct releases *releases, const struct release *fresh)
{
    enum { LOOK_BACK = 64 };
    for (size_t back = 1; back <= ls_min(releases->count, LOOK_BACK); back++) {
        const struct release *old = &releases->items[releases->count - back];
        if (old->warp == fresh->warp && old->flag == fresh->flag)
            return old->floor == fresh->floor && old->fenced[0] == fresh->fenced[0];
    }
    return false;
}

static bool
make_room(struct releases *releases)
{
    if (releases->count < releases->capacity)
        return true;
    size_t larger = 2 * releases->capacity + 2;
    struct release *items = realloc(releases->items, larger * sizeof *items);
    if (items) {
        releases->items = items;
        releases->capacity = larger;
    }
    return items != NULL;
}

void
ls_signal_release(struct ls_block_state *block, uint32_t warp, uint64_t address)
{
    const struct ls_warp *self = &block->warps[warp];
    LS_LOCK(&lock);
    struct flag *flag = flag_at(block, address, sizeof *flag);
    struct releases *releases = look_up(&blocks, block->base, 0, sizeof *releases);
    if (!flag || !releases || !make_room(releases))
        return;
    merge(&flag->knowledge, &self->knowledge);
    struct release release = {
        flag, last_position + 1, warp, block->floor, {self->fenced[0], self->fenced[1]}};
    if (is_repeat(releases, &release))
        return;
    releases->items[releases->count++] = release;
    learn(&flag->knowledge, flag, ++last_position);
}

void
ls_signal_acquire(struct ls_block_state *block, uint32_t warp, uint64_t address)
{
    LS_LOCK(&lock);
    const struct flag *flag = flag_at(block, address, 0);
    if (flag)
        merge(&block->warps[warp].knowledge, &flag->knowledge);
    block->has_knowledge |= flag != NULL;
}

void
ls_signal_share(struct ls_block_state *block)
{
    for (uint32_t i = 1; i < block->launch->warps; i++)
        merge(&block->warps[0].knowledge, &block->warps[i].knowledge);
    for (uint32_t i = 1; i < block->launch->warps; i++)
        block->warps[i].knowledge = block->warps[0].knowledge;
    block->has_knowledge = false;
}

bool
ls_signal_orders(const struct ls_block_state *block, uint32_t warp, struct ls_record access,
                 uint32_t width)
{
    const struct ls_knowledge *knowledge = &block->warps[warp].knowledge;
    if (!knowledge->count)
        return false;
    uint64_t time = access.moment % LS_MOMENTS_PER_BLOCK, base = access.moment - time;
    LS_LOCK(&lock);
    const struct releases *releases = look_up(&blocks, base, 0, 0);
    for (size_t i = releases ? releases->count : 0; i-- > 0;) {
        const struct release *release = &releases->items[i];
        if (time < release->fenced[base != block->base] &&
            (time < release->floor || (access.who & LS_WHO_THREAD) / width == release->warp) &&
            knows(knowledge, release->flag, release->position))
            return true;
    }
    return false;
}

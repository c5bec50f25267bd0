/* races.c: holds each access against the records of earlier ones, by happens-before.
 *
 * Most records are dismissed by a test that runs on a vector of cells at once: they are from before
 * the horizon, or before this block's last barrier, or by the same thread. The rest are judged one
 * by one. Of a word's many readers two are kept: the first that is not known to be past, and the
 * one farthest from it, so that a writer is unlikely to be ordered after both unless after all.
 *
 * Threads update the records without a lock. Two accesses in the same instant may miss each other,
 * but no record ever claims an access that was not made. */
#include "runtime/check/threads.h"

/* Larger areas keep one record for the readers of a word, even if they read single bytes. */
#define FINE_AREA_BYTES LS_MIB

#define UNSANITIZED __attribute__((no_sanitize("thread")))
#define INLINE static inline __attribute__((always_inline)) UNSANITIZED

/* Some cells of one page. Cell i is touched by thread `thread + (i * step + skew) / 256`. */
struct cells {
    const struct ls_cells *all;
    size_t first, count;
    uint32_t thread, step, skew;
    uint32_t who;
};

INLINE uint32_t
thread_at(struct cells cells, size_t i)
{
    return cells.thread + (((uint32_t)i * cells.step + cells.skew) >> 8);
}

/* The numbers that the quick test needs, by value so that they stay in registers. */
struct view {
    uint64_t moment, horizon, base, floor;
};

INLINE bool
is_in_doubt(struct view view, uint32_t thread, uint64_t moment, uint32_t who)
{
    uint64_t limit = (who & LS_WHO_THREAD) == thread ? LS_MOMENTS_PER_BLOCK : view.floor;
    return (moment >= view.horizon) & (moment - view.base >= limit);
}

/* Judging one record. */

static const struct ls_phase *
concurrent_phase(const struct ls_actor *actor, uint64_t moment)
{
    const struct ls_phase *other = &actor->verdict->phase;
    if (!ls_is_concurrent(moment, actor->phase->queue, actor->verdict))
        return NULL;
    return other->spans_devices && actor->phase->spans_devices ? NULL : other;
}

static bool
has_met_in_warp(const struct ls_actor *actor, uint32_t lane, struct ls_record other)
{
    const struct ls_launch_state *launch = actor->block->launch;
    const struct ls_warp *warp = &actor->block->warps[actor->event->warp];
    uint32_t width = launch->code->width, thread = other.who & LS_WHO_THREAD;
    uint64_t time = other.moment - actor->base;
    if (time >= LS_MOMENTS_PER_BLOCK || thread / width != actor->event->warp)
        return false;
    if (launch->is_lockstep && (actor->who | other.who) & LS_WHO_VOLATILE)
        return true;
    return time < warp->synced_at || (warp->has_met_in_part && time < warp->lanes_met[lane] &&
                                      time < warp->lanes_met[thread % width]);
}

/* Volatile accesses count as atomic in a kernel that shows that it means them so. */
static bool
are_both_atomic(const struct ls_actor *actor, struct ls_record other)
{
    enum { ANY = LS_WHO_ATOMIC | LS_WHO_NARROW | LS_WHO_VOLATILE };
    if (!actor->block) /* the host's are out of sight, and a copy may set a flag */
        return other.who & ANY && !actor->moment;
    bool in_block = other.moment - actor->base < LS_MOMENTS_PER_BLOCK;
    if (!(actor->who & ANY) || !(other.who & ANY) ||
        ((actor->who | other.who) & LS_WHO_NARROW && !in_block))
        return false;
    return !(actor->who & other.who & LS_WHO_VOLATILE) || actor->block->launch->signals;
}

/* Threads that all store the same value, as to a flag, get the same result in any order. The other
 * thread's store may be a moment behind its record. */
static bool
stores_same_value(const struct ls_actor *actor, const struct ls_race *race)
{
    const struct ls_warp_event *event = actor->event;
    uint32_t width = actor->block->launch->code->width, thread = race->other.who & LS_WHO_THREAD;
    if (actor->probe->kind != LS_PROBE_STORE || !race->other_writes || actor->bytes > 8)
        return false;
    uint64_t address = event->addresses[race->lane];
    const uint64_t *value = &event->values[race->lane];
    if (race->other.moment == actor->moment && thread / width == event->warp &&
        event->active >> thread % width & 1 && thread % width < race->lane &&
        event->addresses[thread % width] == address)
        return memcmp(value, &event->values[thread % width], actor->bytes) == 0;

    bool may_lag = race->other.moment - actor->base >= LS_MOMENTS_PER_BLOCK;
    for (int tries = 0; memcmp(value, (void *)address, actor->bytes) != 0; tries++) {
        if (!may_lag || tries == 10 || ls_race_is_known(actor, race))
            return false;
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    return true;
}

static bool
judge(const struct ls_actor *actor, struct ls_race *race)
{
    struct ls_block_state *block = actor->block;
    struct ls_record other = race->other;
    if (are_both_atomic(actor, other))
        return false;
    bool is_own = block && other.moment >= block->phase_first && other.moment < block->phase_end;
    race->other_phase = is_own ? actor->phase : concurrent_phase(actor, other.moment);
    if (!race->other_phase || (is_own && has_met_in_warp(actor, race->lane, other)))
        return false;
    const struct ls_code *code = race->other_phase->code;
    if (block && code && ls_signal_orders(block, actor->event->warp, other, code->width))
        return false;
    if (block && !code && actor->who & (LS_WHO_ATOMIC | LS_WHO_VOLATILE) &&
        block->launch->code->polls)
        return false;
    if (is_own && stores_same_value(actor, race))
        return false;
    ls_explain_race(actor, race);
    return true;
}

static __attribute__((noinline)) UNSANITIZED bool
judge_cells(const struct ls_actor *actor, const struct ls_area *area, struct cells cells)
{
    struct view view = {actor->moment, actor->horizon, actor->base, actor->floor};
    uint32_t racing_thread = UINT32_MAX;
    for (size_t i = 0; i < cells.count; i++)
        for (int which = 0; which < (actor->writes ? LS_RECORDS : 1); which++) {
            size_t cell = cells.first + i;
            uint32_t thread = thread_at(cells, i);
            struct ls_race race = {
                .area = area,
                .address = area->start + cell * (cells.all == &area->words ? 4 : 1),
                .lane = thread - ls_thread_of(actor, 0),
                .other = {cells.all->moments[which][cell], cells.all->who[which][cell]},
                .other_writes = which == LS_LAST_WRITE,
            };
            if (thread != racing_thread &&
                is_in_doubt(view, thread, race.other.moment, race.other.who) && judge(actor, &race))
                racing_thread = thread;
        }
    return racing_thread != UINT32_MAX;
}

static __attribute__((noinline)) UNSANITIZED bool
judge_page(const struct ls_actor *actor, const struct ls_area *area, uint64_t offset, uint32_t lane)
{
    const struct ls_page *page = &area->pages[offset / LS_PAGE_BYTES];
    for (int which = 0; which < (actor->writes ? LS_RECORDS : 1); which++) {
        struct ls_race race = {.area = area,
                               .address = area->start + offset,
                               .lane = lane,
                               .other = {page->whole[which], 0},
                               .other_writes = which == LS_LAST_WRITE};
        if (race.other.moment >= actor->horizon && judge(actor, &race))
            return true;
    }
    return false;
}

/* Vectors of cells. */

INLINE bool
any_in_doubt(struct view view, struct cells cells, int which)
{
    const uint64_t *moments = cells.all->moments[which] + cells.first;
    const uint32_t *who = cells.all->who[which] + cells.first;
    uint32_t doubts = 0;
    for (size_t i = 0; i < cells.count; i++)
        doubts |= is_in_doubt(view, thread_at(cells, i), moments[i], who[i]) &
                  !(who[i] & cells.who & LS_WHO_ATOMIC);
    return doubts;
}

INLINE void
record_writes(struct view view, struct cells cells, int which)
{
    uint64_t *restrict moments = cells.all->moments[which] + cells.first;
    uint32_t *restrict who = cells.all->who[which] + cells.first;
    for (size_t i = 0; i < cells.count; i++) {
        moments[i] = view.moment;
        who[i] = cells.who | thread_at(cells, i);
    }
}

INLINE void
keep_readers(struct view view, struct cells cells, uint64_t *restrict first_moments,
             uint32_t *restrict first_who, uint64_t *restrict other_moments,
             uint32_t *restrict other_who)
{
    for (size_t i = 0; i < cells.count; i++) {
        uint32_t thread = thread_at(cells, i);
        uint64_t first = first_moments[i], other = other_moments[i];
        bool keeps_first = is_in_doubt(view, thread, first, first_who[i]);
        bool keeps_other = is_in_doubt(view, thread, other, other_who[i]) &
                           ((other ^ first) > (view.moment ^ first) >> 1);
        if (!keeps_first) {
            first_moments[i] = view.moment;
            first_who[i] = cells.who | thread;
        }
        if (keeps_first & !keeps_other) {
            other_moments[i] = view.moment;
            other_who[i] = cells.who | thread;
        }
    }
}

INLINE void
check_cells(const struct ls_actor *actor, const struct ls_area *area, struct cells cells,
            bool was_written, bool was_read)
{
    struct view view = {actor->moment, actor->horizon, actor->base, actor->floor};
    const struct ls_cells *all = cells.all;
    if ((was_written && any_in_doubt(view, cells, LS_LAST_WRITE)) ||
        (was_read && actor->writes &&
         (any_in_doubt(view, cells, LS_FIRST_READ) || any_in_doubt(view, cells, LS_OTHER_READ))))
        judge_cells(actor, area, cells);
    if (actor->writes)
        record_writes(view, cells, LS_LAST_WRITE);
    else
        keep_readers(view, cells, all->moments[LS_FIRST_READ] + cells.first,
                     all->who[LS_FIRST_READ] + cells.first,
                     all->moments[LS_OTHER_READ] + cells.first,
                     all->who[LS_OTHER_READ] + cells.first);
}

/* `cells` comes with the threads of bytes, and gets the cells of [offset, end). */
INLINE struct cells
choose_cells(struct cells cells, const struct ls_area *area, uint64_t offset, uint64_t end)
{
    bool is_split =
        atomic_load_explicit(&area->pages[offset / LS_PAGE_BYTES].is_split, memory_order_acquire);
    cells.all = is_split ? &area->bytes : &area->words;
    cells.first = is_split ? offset : offset / 4;
    cells.count = is_split ? end - offset : (end + 3) / 4 - offset / 4;
    cells.step *= is_split ? 1 : 4;
    return cells;
}

INLINE void
note_latest(_Atomic uint64_t *latest, const struct ls_actor *actor)
{
    uint64_t before = atomic_load_explicit(latest, memory_order_relaxed);
    if (before <
        (actor->block && actor->horizon < actor->base ? actor->block->phase_first : actor->moment))
        atomic_store_explicit(latest, actor->moment, memory_order_relaxed);
}

/* Within one page. */
INLINE void
check_piece(const struct ls_actor *actor, struct ls_area *area, struct cells cells, uint64_t offset,
            uint64_t end)
{
    struct ls_page *page = &area->pages[offset / LS_PAGE_BYTES];
    if ((offset | end | actor->bytes) % 4 && !page->is_split) {
        if (!actor->writes && area->size > FINE_AREA_BYTES)
            cells.who |= LS_WHO_PARTIAL;
        else if (!ls_area_split_page(area, offset / LS_PAGE_BYTES))
            return;
    }
    bool was_written = atomic_load_explicit(&page->written, memory_order_relaxed) >= actor->horizon;
    bool was_read = atomic_load_explicit(&page->read, memory_order_relaxed) >= actor->horizon;
    if ((was_written && page->whole[LS_LAST_WRITE] >= actor->horizon) ||
        (was_read && actor->writes &&
         ls_max(page->whole[LS_FIRST_READ], page->whole[LS_OTHER_READ]) >= actor->horizon))
        judge_page(actor, area, offset, cells.thread - ls_thread_of(actor, 0));
    note_latest(actor->writes ? &page->written : &page->read, actor);

    cells = choose_cells(cells, area, offset, end);
    if (cells.count == 1) {
        cells.count = 1; /* so that this copy has no loops */
        check_cells(actor, area, cells, was_written, was_read);
    } else {
        check_cells(actor, area, cells, was_written, was_read);
    }
}

LS_FOR_EACH_PROCESSOR UNSANITIZED void
ls_race_run(const struct ls_actor *actor, struct ls_area *area, uint64_t address, uint32_t lane,
            uint32_t lanes)
{
    uint64_t start = address - area->start, end = start + (uint64_t)lanes * actor->bytes;
    uint32_t step = lanes > 1 ? 256u >> __builtin_ctz(actor->bytes) : 0;
    for (uint64_t offset = start, next; offset < end; offset = next) {
        next = ls_end_of_piece(offset,
                               offset % 4 && lanes > 1 ? ls_min(ls_round_up(offset, 4), end) : end);
        struct cells cells = {.thread = ls_thread_of(actor, lane),
                              .step = step,
                              .skew = (uint32_t)(offset - start) * step,
                              .who = actor->who};
        check_piece(actor, area, cells, offset, next);
    }
}

static UNSANITIZED void
check_whole_page(const struct ls_actor *actor, struct ls_area *area, uint64_t offset)
{
    struct ls_page *page = &area->pages[offset / LS_PAGE_BYTES];
    if ((page->written >= actor->horizon || (actor->writes && page->read >= actor->horizon)) &&
        !judge_page(actor, area, offset, 0))
        judge_cells(actor, area,
                    choose_cells((struct cells){0}, area, offset, offset + LS_PAGE_BYTES));
    note_latest(actor->writes ? &page->written : &page->read, actor);
    bool keeps_first = page->whole[LS_FIRST_READ] >= actor->horizon;
    page->whole[actor->writes ? LS_LAST_WRITE
                : keeps_first ? LS_OTHER_READ
                              : LS_FIRST_READ] = actor->moment;
}

UNSANITIZED void
ls_race_range(const struct ls_actor *actor, struct ls_area *area, uint64_t address, uint64_t bytes)
{
    uint64_t offset = address - area->start, end = offset + bytes;
    for (uint64_t next; offset < end; offset = next) {
        next = ls_end_of_piece(offset, end);
        if (next - offset == LS_PAGE_BYTES)
            check_whole_page(actor, area, offset);
        else
            check_piece(actor, area, (struct cells){0}, offset, next);
    }
}

bool
ls_race_host(const struct ls_actor *actor, struct ls_area *area, uint64_t address)
{
    uint64_t offset = address - area->start;
    return judge_page(actor, area, offset, 0) ||
           judge_cells(actor, area, choose_cells((struct cells){0}, area, offset, offset + 1));
}

/* runs.c: checks and records the accesses that are as they should be, as fast as it can.
 *
 * The lanes of a warp mostly lie side by side in a few *runs*, whose cells are tested and updated
 * as vectors. Of a word's many readers two are kept: the first that is not known to be past, and
 * the one farthest from it, so that a writer is unlikely to be ordered after both unless after all.
 * A load from shared memory needs no cells if nothing is written there between the same barriers.
 */
#include "runtime/check/cells.h"

/* Larger areas keep one record for the readers of a word, even if they read single bytes. */
#define FINE_AREA_BYTES LS_MIB

/* Vectors of cells. */

LS_INLINE bool
any_in_doubt(struct ls_standpoint now, struct ls_strip strip, int which)
{
    const uint64_t *moments = strip.all->moments[which] + strip.first;
    const uint32_t *who = strip.all->who[which] + strip.first;
    uint32_t doubts = 0;
    for (size_t i = 0; i < strip.count; i++)
        doubts |= ls_is_in_doubt(now, ls_thread_at(strip, i), moments[i], who[i]) &
                  !(who[i] & strip.who & LS_WHO_ATOMIC);
    return doubts;
}

LS_INLINE void
record_writes(struct ls_standpoint now, struct ls_strip strip)
{
    uint64_t *restrict moments = strip.all->moments[LS_LAST_WRITE] + strip.first;
    uint32_t *restrict who = strip.all->who[LS_LAST_WRITE] + strip.first;
    for (size_t i = 0; i < strip.count; i++) {
        moments[i] = now.moment;
        who[i] = strip.who | ls_thread_at(strip, i);
    }
}

/* A plain write that may still race is not forgotten for an atomic one, which would hide it from
 * the atomics to come. */
LS_INLINE void
record_atomics(struct ls_standpoint now, struct ls_strip strip)
{
    uint64_t *moments = strip.all->moments[LS_LAST_WRITE] + strip.first;
    uint32_t *who = strip.all->who[LS_LAST_WRITE] + strip.first;
    for (size_t i = 0; i < strip.count; i++)
        if (moments[i] < now.horizon || who[i] & (LS_WHO_ATOMIC | LS_WHO_NARROW)) {
            moments[i] = now.moment;
            who[i] = strip.who | ls_thread_at(strip, i);
        }
}

LS_INLINE void
keep_readers(struct ls_standpoint now, struct ls_strip strip, uint64_t *restrict first_moments,
             uint32_t *restrict first_who, uint64_t *restrict other_moments,
             uint32_t *restrict other_who)
{
    for (size_t i = 0; i < strip.count; i++) {
        uint32_t thread = ls_thread_at(strip, i);
        uint64_t first = first_moments[i], other = other_moments[i];
        bool keeps_first = ls_is_in_doubt(now, thread, first, first_who[i]);
        bool keeps_other = ls_is_in_doubt(now, thread, other, other_who[i]) &
                           ((other ^ first) > (now.moment ^ first) >> 1);
        if (!keeps_first) {
            first_moments[i] = now.moment;
            first_who[i] = strip.who | thread;
        }
        if (keeps_first & !keeps_other) {
            other_moments[i] = now.moment;
            other_who[i] = strip.who | thread;
        }
    }
}

LS_INLINE void
check_cells(const struct ls_actor *actor, const struct ls_area *area, struct ls_strip strip,
            bool was_written, bool was_read)
{
    struct ls_standpoint now = actor->now;
    const struct ls_cells *all = strip.all;
    if ((was_written && any_in_doubt(now, strip, LS_LAST_WRITE)) ||
        (was_read && actor->writes &&
         (any_in_doubt(now, strip, LS_FIRST_READ) || any_in_doubt(now, strip, LS_OTHER_READ))))
        ls_judge_cells(actor, area, strip);
    if (actor->writes && strip.who & (LS_WHO_ATOMIC | LS_WHO_NARROW))
        record_atomics(now, strip);
    else if (actor->writes)
        record_writes(now, strip);
    else
        keep_readers(now, strip, all->moments[LS_FIRST_READ] + strip.first,
                     all->who[LS_FIRST_READ] + strip.first,
                     all->moments[LS_OTHER_READ] + strip.first,
                     all->who[LS_OTHER_READ] + strip.first);
}

/* In global memory any moment of the phase will do, which spares other threads' caches. */
LS_INLINE void
note_latest(_Atomic uint64_t *latest, const struct ls_actor *actor)
{
    if (LS_RELAXED(*latest) < actor->recent)
        atomic_store_explicit(latest, actor->now.moment, memory_order_relaxed);
}

LS_INLINE bool
has_doubtful_records(const struct ls_actor *actor, const struct ls_page *page)
{
    return page->overwritten >= actor->now.horizon ||
           (actor->writes &&
            ls_max(page->readers[0].moment, page->readers[1].moment) >= actor->now.horizon);
}

LS_INLINE struct ls_strip
with_count(struct ls_strip strip, size_t count)
{
    strip.count = count;
    return strip;
}

/* A tile has a short run in each of many rows, and the next block goes on from where each ends. */
LS_INLINE void
fetch_next_cells(struct ls_strip strip, int which)
{
    size_t next = strip.first + strip.count;
    ls_fetch_run((uintptr_t)(strip.all->moments[which] + next), strip.count * sizeof(uint64_t));
    ls_fetch_run((uintptr_t)(strip.all->who[which] + next), strip.count * sizeof(uint32_t));
}

/* Within one page. */
LS_INLINE void
check_piece(const struct ls_actor *actor, struct ls_area *area, struct ls_strip strip,
            uint64_t offset, uint64_t end)
{
    struct ls_page *page = &area->pages[offset / LS_PAGE_BYTES];
    if ((offset | end | actor->bytes) % 4 && !page->is_split) {
        if (!actor->writes && area->size > FINE_AREA_BYTES)
            strip.who |= LS_WHO_PARTIAL;
        else if (!ls_area_split_page(area, offset / LS_PAGE_BYTES))
            return;
    }
    bool was_written = LS_RELAXED(page->written) >= actor->now.horizon;
    bool was_read = LS_RELAXED(page->read) >= actor->now.horizon;
    if (has_doubtful_records(actor, page))
        ls_judge_page(actor, area, offset, end, strip.thread - actor->first_thread);
    note_latest(actor->writes ? &page->written : &page->read, actor);

    strip = ls_choose_cells(strip, area, offset, end);
    if (area->kind != LS_AREA_SHARED && strip.count > 1)
        fetch_next_cells(strip, actor->writes ? LS_LAST_WRITE : LS_FIRST_READ);
    /* The usual counts get copies of their own, which have no loops. */
    if (strip.count == 1)
        check_cells(actor, area, with_count(strip, 1), was_written, was_read);
    else if (strip.count == 16)
        check_cells(actor, area, with_count(strip, 16), was_written, was_read);
    else if (strip.count == 32)
        check_cells(actor, area, with_count(strip, 32), was_written, was_read);
    else
        check_cells(actor, area, strip, was_written, was_read);
}

LS_INLINE void
check_run(const struct ls_actor *actor, struct ls_area *area, uint64_t address, uint32_t lane,
          uint32_t lanes)
{
    uint64_t start = address - area->start, end = start + (uint64_t)lanes * actor->bytes;
    uint32_t step = lanes > 1 ? 256u >> __builtin_ctz(actor->bytes) : 0;
    for (uint64_t offset = start, next; offset < end; offset = next) {
        bool starts_in_word = offset % 4 && lanes > 1;
        next = ls_end_of_piece(offset, starts_in_word ? ls_min((offset | 3) + 1, end) : end);
        struct ls_strip strip = {.thread = actor->first_thread + lane,
                                 .step = step,
                                 .skew = (uint32_t)(offset - start) * step,
                                 .who = actor->who};
        check_piece(actor, area, strip, offset, next);
    }
}

LS_FOR_EACH_PROCESSOR LS_UNSANITIZED void
ls_race_lane(const struct ls_actor *actor, struct ls_area *area, uint64_t address, uint32_t lane)
{
    check_run(actor, area, address, lane, 1);
}

/* Warps. */

/* Of 64 lanes from `first`. Returns those that are left. */
LS_INLINE uint64_t
check_half(const struct ls_actor *actor, const struct ls_bounds *bounds, uint32_t first,
           bool records)
{
    const struct ls_warp_event *event = actor->event;
    struct ls_area *area = bounds->area;
    uint64_t size = actor->bytes, base = bounds->base, limit = bounds->size;
    uint64_t misaligned = ls_needed_alignment(actor->probe) - 1;
    struct ls_runs runs = ls_runs_of(event, actor->probe, first);
    bool overwrites = records && actor->probe->kind == LS_PROBE_STORE;
    bool is_defined = LS_RELAXED(area->is_defined);
    for (struct ls_lane_run run; runs.left; ls_drop_run(&runs, run)) {
        run = ls_first_run(&runs);
        uint64_t address = event->addresses[first + run.lane], bytes = run.lanes * size;
        if (address & misaligned || address - base >= limit || bytes > limit - (address - base))
            break;
        ls_fetch_run(address, bytes);
        if (!is_defined && overwrites)
            ls_define_range(area, address, bytes);
        else if (!is_defined && !ls_is_defined(area, address, bytes))
            break;
        for (uint32_t step = 0; records && step <= (run.copies > 0); step++)
            check_run(actor, area, address, first + run.lane + step * run.copies, run.lanes);
    }
    return runs.left;
}

LS_INLINE ls_lane_set
check_warp(const struct ls_actor *actor, const struct ls_bounds *bounds, bool records)
{
    ls_lane_set left = 0;
    for (uint32_t first = 0; first == 0 || (first == 64 && actor->event->active >> 64); first += 64)
        left |= (ls_lane_set)check_half(actor, bounds, first, records) << first;
    return left;
}

LS_FOR_EACH_PROCESSOR LS_UNSANITIZED ls_lane_set
ls_check_runs(const struct ls_actor *actor, const struct ls_bounds *bounds)
{
    if (bounds->area->kind == LS_AREA_SHARED && actor->event->flags & LS_EVENT_NO_SHARED_WRITE)
        return check_warp(actor, bounds, false);
    return check_warp(actor, bounds, true);
}

/* Copies and fills. */

LS_FOR_EACH_PROCESSOR LS_UNSANITIZED void
ls_race_range(const struct ls_actor *actor, struct ls_area *area, uint64_t address, uint64_t bytes)
{
    uint64_t offset = address - area->start, end = offset + bytes, horizon = actor->now.horizon;
    for (uint64_t next; offset < end; offset = next) {
        struct ls_page *page = &area->pages[offset / LS_PAGE_BYTES];
        next = ls_end_of_piece(offset, end);
        if (actor->writes && !ls_is_whole_page(area, offset, next)) {
            check_piece(actor, area, (struct ls_strip){0}, offset, next);
            continue;
        }
        if ((page->written >= horizon || (actor->writes && page->read >= horizon)) &&
            !ls_judge_page(actor, area, offset, next, 0))
            ls_judge_cells(actor, area, ls_choose_cells((struct ls_strip){0}, area, offset, next));
        if (actor->writes) {
            note_latest(&page->written, actor);
            page->overwritten = actor->now.moment;
        } else {
            ls_note_bytes_read(ls_become_reader(actor, area, offset / LS_PAGE_BYTES), offset, next);
        }
    }
}

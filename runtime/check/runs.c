/* runs.c: checks and records the accesses that are as they should be, as fast as it can.
 *
 * The lanes of a warp mostly lie side by side in a few *runs*, whose cells are tested and updated as
 * vectors. Of a word's many readers two are kept: the first that is not known to be past, and the
 * one farthest from it, so that a writer is unlikely to be ordered after both unless after all.
 *
 * Most loads are *quiet*: the compiler has seen that nothing in the kernel writes to their
 * allocation, or to shared memory between the same two barriers. Those need no cells. For the sake
 * of other streams, a page notes which of its bytes a launch or a copy has read. */
#include "runtime/check/cells.h"

/* Larger areas keep one record for the readers of a word, even if they read single bytes. */
#define FINE_AREA_BYTES LS_MIB

#if defined(__SANITIZE_THREAD__) || defined(__SANITIZE_ADDRESS__) || defined(__clang__)
#define FOR_EACH_PROCESSOR
#else
#define FOR_EACH_PROCESSOR __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#endif

#define RELAXED(place) atomic_load_explicit(&(place), memory_order_relaxed)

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
#pragma GCC ivdep
    for (size_t i = 0; i < strip.count; i++) {
        moments[i] = now.moment;
        who[i] = strip.who | ls_thread_at(strip, i);
    }
}

LS_INLINE void
keep_readers(struct ls_standpoint now, struct ls_strip strip, uint64_t *restrict first_moments,
             uint32_t *restrict first_who, uint64_t *restrict other_moments,
             uint32_t *restrict other_who)
{
#pragma GCC ivdep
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
    if (actor->writes)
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
    if (RELAXED(*latest) < actor->recent)
        atomic_store_explicit(latest, actor->now.moment, memory_order_relaxed);
}

LS_INLINE bool
has_doubtful_records(const struct ls_actor *actor, const struct ls_page *page)
{
    return page->overwritten >= actor->now.horizon ||
           (actor->writes && ls_max(page->readers[0].moment, page->readers[1].moment) >= actor->now.horizon);
}

/* Within one page. */
LS_INLINE void
check_piece(const struct ls_actor *actor, struct ls_area *area, struct ls_strip strip, uint64_t offset,
            uint64_t end)
{
    struct ls_page *page = &area->pages[offset / LS_PAGE_BYTES];
    if ((offset | end | actor->bytes) % 4 && !page->is_split) {
        if (!actor->writes && area->size > FINE_AREA_BYTES)
            strip.who |= LS_WHO_PARTIAL;
        else if (!ls_area_split_page(area, offset / LS_PAGE_BYTES))
            return;
    }
    bool was_written = RELAXED(page->written) >= actor->now.horizon;
    bool was_read = RELAXED(page->read) >= actor->now.horizon;
    if (has_doubtful_records(actor, page))
        ls_judge_page(actor, area, offset, end, strip.thread - actor->first_thread);
    note_latest(actor->writes ? &page->written : &page->read, actor);

    /* The usual counts get copies of their own, which have no loops. */
    strip = ls_choose_cells(strip, area, offset, end);
    struct ls_strip usual = strip;
    if (strip.count == (usual.count = 1))
        check_cells(actor, area, usual, was_written, was_read);
    else if (strip.count == (usual.count = 32))
        check_cells(actor, area, usual, was_written, was_read);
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

FOR_EACH_PROCESSOR LS_UNSANITIZED void
ls_race_lane(const struct ls_actor *actor, struct ls_area *area, uint64_t address, uint32_t lane)
{
    check_run(actor, area, address, lane, 1);
}

/* The readers of a page. */

/* Returns the place of the actor's phase among them. */
static LS_UNSANITIZED int
become_reader(const struct ls_actor *actor, struct ls_area *area, uint64_t number)
{
    struct ls_page *page = &area->pages[number];
    uint64_t first = page->readers[0].moment, own = actor->block ? actor->block->phase_first : actor->now.moment;
    int place = first != own && (page->readers[1].moment == own ||
                                 (first >= actor->now.horizon &&
                                  ls_is_concurrent(first, actor->phase->queue, actor->verdict)));
    if (page->readers[place].moment == own)
        return place;
    size_t from = number * LS_PAGE_BYTES / 64, words = ls_min(LS_PAGE_BYTES / 64, (area->span + 63) / 64 - from);
    memset(area->bytes_read[place] + from, 0, words * sizeof(uint64_t));
    atomic_signal_fence(memory_order_seq_cst);
    page->readers[place] = (struct ls_record){own, actor->who | LS_WHO_ANYONE};
    note_latest(&page->read, actor);
    return place;
}

LS_INLINE void
note_bytes_read(uint64_t *bits, uint64_t offset, uint64_t end)
{
    for (uint64_t i = offset / 64; i * 64 < end; i++) {
        uint64_t wanted = ls_bits_in_word(i, offset, end);
        if (wanted & ~bits[i])
            bits[i] |= wanted;
    }
}

static __attribute__((noinline)) LS_UNSANITIZED uint64_t *
begin_reading_page(const struct ls_actor *actor, struct ls_area *area, uint64_t number)
{
    if (area->pages[number].readers[1].moment != actor->block->phase_first)
        ls_settle_page(area, number);
    return area->bytes_read[become_reader(actor, area, number)];
}

/* False if another stream is writing there, or if some of it is undefined. */
LS_INLINE bool
read_quietly(const struct ls_actor *actor, struct ls_area *area, uint64_t address, uint64_t bytes)
{
    uint64_t offset = address - area->start, end = offset + bytes;
    for (uint64_t next; offset < end; offset = next) {
        const struct ls_page *page = &area->pages[offset / LS_PAGE_BYTES];
        next = ls_end_of_piece(offset, end);
        if (RELAXED(page->written) >= actor->now.horizon)
            return false;
        uint64_t *bits = page->readers[0].moment == actor->recent
                             ? area->bytes_read[0]
                             : begin_reading_page(actor, area, offset / LS_PAGE_BYTES);
        if (!RELAXED(page->is_defined) && !ls_is_defined(area, area->start + offset, next - offset))
            return false;
        note_bytes_read(bits, offset, next);
    }
    return true;
}

/* Warps. */

enum way { QUIET_SHARED, QUIET_GLOBAL, WITH_CELLS };

/* Of 64 lanes from `first`. Returns those that are left. */
LS_INLINE uint64_t
check_half(const struct ls_actor *actor, const struct ls_bounds *bounds, uint32_t first, enum way way)
{
    const struct ls_warp_event *event = actor->event;
    struct ls_area *area = bounds->area;
    uint64_t size = actor->bytes, base = bounds->base, limit = bounds->size;
    uint64_t misaligned = ls_needed_alignment(actor->probe) - 1;
    uint64_t left = (uint64_t)(event->active >> first), joined = left & left << 1;
    bool can_join = !(size & (size - 1)) && size <= 256 && size > misaligned;
    uint64_t follows = can_join ? (uint64_t)(event->follows >> first) & joined : 0;
    uint64_t repeats = way == WITH_CELLS && actor->writes ? 0 : (uint64_t)(event->repeats >> first) & joined;
    bool overwrites = way == WITH_CELLS && actor->probe->kind == LS_PROBE_STORE;
    bool is_defined = way == QUIET_GLOBAL || RELAXED(area->is_defined);
    while (left) {
        uint32_t lane = (uint32_t)__builtin_ctzll(left);
        uint32_t lanes = 1 + (uint32_t)__builtin_ctzll(~(follows >> lane >> 1));
        uint32_t copies = lanes > 1 ? 0 : (uint32_t)__builtin_ctzll(~(repeats >> lane >> 1));
        uint64_t address = event->addresses[first + lane], bytes = lanes * size;
        if (address & misaligned || address - base >= limit || bytes > limit - (address - base))
            break;
        if (!is_defined && overwrites)
            ls_define_range(area, address, bytes);
        else if (!is_defined && !ls_is_defined(area, address, bytes))
            break;
        if (way == QUIET_GLOBAL && !read_quietly(actor, area, address, bytes))
            break;
        for (uint32_t step = 0; way == WITH_CELLS && step <= (copies > 0); step++)
            check_run(actor, area, address, first + lane + step * copies, lanes);
        left &= UINT64_MAX << 1 << (lane + lanes + copies - 1);
    }
    return left;
}

LS_INLINE ls_lane_set
check_warp(const struct ls_actor *actor, const struct ls_bounds *bounds, enum way way)
{
    ls_lane_set left = 0;
    for (uint32_t first = 0; first == 0 || (first == 64 && actor->event->active >> 64); first += 64)
        left |= (ls_lane_set)check_half(actor, bounds, first, way) << first;
    return left;
}

FOR_EACH_PROCESSOR LS_UNSANITIZED ls_lane_set
ls_check_quiet_runs(const struct ls_actor *actor, const struct ls_bounds *bounds)
{
    return bounds->space == LS_MEMORY_SPACE_SHARED ? check_warp(actor, bounds, QUIET_SHARED)
                                                   : check_warp(actor, bounds, QUIET_GLOBAL);
}

FOR_EACH_PROCESSOR LS_UNSANITIZED ls_lane_set
ls_check_runs(const struct ls_actor *actor, const struct ls_bounds *bounds)
{
    return check_warp(actor, bounds, WITH_CELLS);
}

/* Copies and fills. */

FOR_EACH_PROCESSOR LS_UNSANITIZED void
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
            note_bytes_read(area->bytes_read[become_reader(actor, area, offset / LS_PAGE_BYTES)], offset, next);
        }
    }
}

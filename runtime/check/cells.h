/* cells.h: the records that an access is held against, and the quick test that dismisses most.
 *
 * Threads update the records without a lock. Two accesses in the same instant may miss each other,
 * but no record ever claims an access that was not made. */
#ifndef LS_CELLS_H
#define LS_CELLS_H

#include "runtime/check/threads.h"

#if !defined(__x86_64__) || defined(__SANITIZE_THREAD__) || defined(__SANITIZE_ADDRESS__) ||       \
    defined(__clang__)
#define LS_FOR_EACH_PROCESSOR
#else
#define LS_FOR_EACH_PROCESSOR                                                                      \
    __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#endif

#define LS_UNSANITIZED __attribute__((no_sanitize("thread")))
#define LS_RELAXED(place) atomic_load_explicit(&(place), memory_order_relaxed)
#define LS_INLINE static inline __attribute__((always_inline)) LS_UNSANITIZED

/* Some cells of one page. Cell i is touched by thread `thread + (i * step + skew) / 256`. */
struct ls_strip {
    const struct ls_cells *all;
    size_t first, count;
    uint32_t thread, step, skew;
    uint32_t who;
};

LS_INLINE uint32_t
ls_thread_at(struct ls_strip strip, size_t i)
{
    return strip.thread + (((uint32_t)i * strip.step + strip.skew) >> 8);
}

/* `strip` comes with the threads of bytes, and gets the cells of [offset, end). */
LS_INLINE struct ls_strip
ls_choose_cells(struct ls_strip strip, const struct ls_area *area, uint64_t offset, uint64_t end)
{
    bool is_split =
        atomic_load_explicit(&area->pages[offset / LS_PAGE_BYTES].is_split, memory_order_acquire);
    strip.all = is_split ? &area->bytes : &area->words;
    strip.first = is_split ? offset : offset / 4;
    strip.count = is_split ? end - offset : (end + 3) / 4 - offset / 4;
    strip.step *= is_split ? 1 : 4;
    return strip;
}

/* Unless the record is from before the horizon, or from before this block's last barrier, or of
 * the same thread. */
LS_INLINE bool
ls_is_in_doubt(struct ls_standpoint now, uint32_t thread, uint64_t moment, uint32_t who)
{
    uint64_t limit = (who & LS_WHO_THREAD) == thread ? LS_MOMENTS_PER_BLOCK : now.floor;
    return (moment >= now.horizon) & (moment - now.base >= limit);
}

/* So that its misses pass while something else is checked. */
LS_INLINE void
ls_fetch_run(uint64_t address, uint64_t bytes)
{
    __builtin_prefetch((const void *)address);
    __builtin_prefetch((const void *)(address + bytes - 1));
}

/* A line that is only read stays in the caches of all cores. */
LS_INLINE void
ls_set_bits(uint64_t *word, uint64_t wanted)
{
    if (wanted & ~*word)
        *word |= wanted;
}

/* The range is not empty. */
LS_INLINE void
ls_note_bytes_read(uint64_t *bits, uint64_t offset, uint64_t end)
{
    uint64_t *word = bits + offset / 64, *last = bits + (end - 1) / 64;
    uint64_t wanted = UINT64_MAX << offset % 64;
    for (; word != last; wanted = UINT64_MAX)
        ls_set_bits(word++, wanted);
    ls_set_bits(word, wanted & UINT64_MAX >> -end % 64);
}

/* 64 lanes of a warp, to be taken apart into runs: `lanes` that lie side by side, or one lane and
 * the `copies` after it that read the same address. */
struct ls_runs {
    uint64_t left, follows, repeats;
};

struct ls_lane_run {
    uint32_t lane, lanes, copies;
};

LS_INLINE struct ls_runs
ls_runs_of(const struct ls_warp_event *event, const struct ls_probe *probe, uint32_t first)
{
    uint64_t active = (uint64_t)(event->active >> first), joined = active & active << 1;
    uint32_t size = probe->bytes;
    bool can_join = !(size & (size - 1)) && size <= 256 && size >= ls_needed_alignment(probe);
    return (struct ls_runs){
        active, can_join ? (uint64_t)(event->follows >> first) & joined : 0,
        probe->kind == LS_PROBE_LOAD ? (uint64_t)(event->repeats >> first) & joined : 0};
}

LS_INLINE struct ls_lane_run
ls_first_run(const struct ls_runs *runs)
{
    uint32_t lane = (uint32_t)__builtin_ctzll(runs->left);
    uint32_t lanes = 1 + (uint32_t)__builtin_ctzll(~(runs->follows >> lane >> 1));
    return (struct ls_lane_run){
        lane, lanes, lanes > 1 ? 0 : (uint32_t)__builtin_ctzll(~(runs->repeats >> lane >> 1))};
}

LS_INLINE void
ls_drop_run(struct ls_runs *runs, struct ls_lane_run run)
{
    runs->left &= UINT64_MAX << 1 << (run.lane + run.lanes + run.copies - 1);
}

/* readers.c: makes the actor's phase one of a page's readers, and returns its bitmap. */
uint64_t *ls_become_reader(const struct ls_actor *actor, struct ls_area *area, uint64_t number);

/* races.c: each judges what the quick test left in doubt, and returns whether it found a race. */

bool ls_judge_cells(const struct ls_actor *actor, const struct ls_area *area,
                    struct ls_strip strip);
/* The records that a page has for itself, as far as they cover [offset, end). */
bool ls_judge_page(const struct ls_actor *actor, const struct ls_area *area, uint64_t offset,
                   uint64_t end, uint32_t lane);

#endif

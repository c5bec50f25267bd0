/* races.c: decides whether an access and an earlier record are a race: whether neither the streams,
 * nor a meeting of their warp, nor a flag orders them, and they are not both atomic. */
#include "runtime/check/cells.h"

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
    uint64_t time = other.moment - actor->now.base;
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
        return other.who & ANY && !actor->now.moment;
    bool in_block = other.moment - actor->now.base < LS_MOMENTS_PER_BLOCK;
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
    if (race->other.moment == actor->now.moment && thread / width == event->warp &&
        event->active >> thread % width & 1 && thread % width < race->lane &&
        event->addresses[thread % width] == address)
        return memcmp(value, &event->values[thread % width], actor->bytes) == 0;

    bool may_lag = race->other.moment - actor->now.base >= LS_MOMENTS_PER_BLOCK;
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
    if (other.who & LS_WHO_ANYONE &&
        (is_own || (block && block->warps[actor->event->warp].knowledge.count)))
        return false;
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

LS_UNSANITIZED bool
ls_judge_cells(const struct ls_actor *actor, const struct ls_area *area, struct ls_strip strip)
{
    struct ls_standpoint now = actor->now;
    uint32_t racing_thread = UINT32_MAX;
    for (size_t i = 0; i < strip.count; i++)
        for (int which = 0; which < (actor->writes ? LS_RECORDS : 1); which++) {
            size_t cell = strip.first + i;
            uint32_t thread = ls_thread_at(strip, i);
            struct ls_race race = {
                .area = area,
                .address = area->start + cell * (strip.all == &area->words ? 4 : 1),
                .lane = thread - actor->first_thread,
                .other = {strip.all->moments[which][cell], strip.all->who[which][cell]},
                .other_writes = which == LS_LAST_WRITE,
            };
            if (thread != racing_thread &&
                ls_is_in_doubt(now, thread, race.other.moment, race.other.who) &&
                judge(actor, &race))
                racing_thread = thread;
        }
    return racing_thread != UINT32_MAX;
}

/* The bits of word i of a bitmap that lie in [offset, end). */
static uint64_t
bits_in_word(uint64_t i, uint64_t offset, uint64_t end)
{
    uint64_t from = i * 64 < offset ? UINT64_MAX << offset % 64 : UINT64_MAX;
    return i * 64 + 64 > end ? from & ~(UINT64_MAX << end % 64) : from;
}

/* The first byte in [offset, end) that a reader of the page has read, or `end`. */
static LS_UNSANITIZED uint64_t
first_byte_read(const uint64_t *bits, uint64_t offset, uint64_t end)
{
    for (uint64_t i = offset / 64; i * 64 < end; i++) {
        uint64_t common = bits[i] & bits_in_word(i, offset, end);
        if (common)
            return i * 64 + (uint64_t)__builtin_ctzll(common);
    }
    return end;
}

LS_UNSANITIZED bool
ls_judge_page(const struct ls_actor *actor, const struct ls_area *area, uint64_t offset,
              uint64_t end, uint32_t lane)
{
    const struct ls_page *page = &area->pages[offset / LS_PAGE_BYTES];
    struct ls_race race = {area, area->start + offset, lane, {page->overwritten, 0}, NULL, true};
    if (race.other.moment >= actor->now.horizon && judge(actor, &race))
        return true;
    for (int i = 0; actor->writes && i < LS_PAGE_READERS; i++) {
        struct ls_record reader = page->readers[i];
        if (reader.moment < actor->now.horizon || reader.moment == actor->phase->first)
            continue;
        uint64_t first = first_byte_read(area->bytes_read[i], offset, end);
        race = (struct ls_race){area, area->start + first, lane, reader, NULL, false};
        race.lane += actor->block ? (uint32_t)((first - offset) / actor->bytes) : 0;
        if (first < end && judge(actor, &race))
            return true;
    }
    return false;
}

bool
ls_race_host(const struct ls_actor *actor, struct ls_area *area, uint64_t address)
{
    uint64_t offset = address - area->start;
    return ls_judge_page(actor, area, offset, offset + 1, 0) ||
           ls_judge_cells(actor, area,
                          ls_choose_cells((struct ls_strip){0}, area, offset, offset + 1));
}

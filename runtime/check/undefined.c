/* undefined.c: which bytes of memory are defined, and what becomes of those that are not.
 *
 * Reading or copying an undefined byte is no fault. A load hands it to the kernel with a taint (see
 * jit/probe.h), and a store takes the taint back. It is *used* when a branch or an address depends
 * on it, when an atomic operation works on it, or when something computed from it is written to
 * global memory, where the host would take it for a result. */
#include "runtime/check/threads.h"

#include <string.h>
#include <sys/mman.h>

/* The host's writes to managed memory are out of sight. But a page that the system has never had to
 * provide is one that nobody has written. */
static void
define_pages_in_use(struct ls_area *area)
{
    unsigned char in_use[1024];
    size_t count = (area->span + LS_PAGE_BYTES - 1) / LS_PAGE_BYTES, defined = 0;
    for (size_t first = 0; first < count; first += sizeof in_use) {
        size_t some = ls_min(sizeof in_use, count - first);
        if (mincore((void *)(area->start + first * LS_PAGE_BYTES), some * LS_PAGE_BYTES, in_use) !=
            0)
            memset(in_use, 1, some);
        for (size_t i = 0; i < some; i++) {
            if (in_use[i] & 1)
                area->pages[first + i].is_defined = true;
            defined += area->pages[first + i].is_defined;
        }
    }
    area->is_defined = defined == count;
}

void
ls_prepare_area(const struct ls_actor *actor, struct ls_area *area)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    ls_guard_open(area);
    if (area->is_defined || area->is_freed || area->allocation.kind != LS_MEMORY_MANAGED)
        return;
    LS_LOCK(&lock);
    uint64_t phase = actor->block ? actor->block->launch->first_moment : actor->now.moment;
    if (actor->block && actor->block->launch->signals) /* the host may write while it runs */
        area->is_defined = true;
    else if (area->prepared_in != phase)
        define_pages_in_use(area);
    area->prepared_in = phase;
}

void
ls_define_range(struct ls_area *area, uint64_t address, uint64_t bytes)
{
    uint64_t offset = address - area->start, end = offset + bytes;
    for (uint64_t next; !area->is_defined && offset < end; offset = next) {
        struct ls_page *page = &area->pages[offset / LS_PAGE_BYTES];
        next = ls_end_of_piece(offset, end);
        if (ls_is_whole_page(area, offset, next) && area->kind != LS_AREA_SHARED)
            page->is_defined = true;
        else if (!page->is_defined)
            memset(area->states + offset, LS_DEFINED, next - offset);
    }
}

void
ls_settle_page(struct ls_area *area, uint64_t number)
{
    uint64_t from = ls_max(area->start + number * LS_PAGE_BYTES, area->base);
    uint64_t to = ls_min(area->start + (number + 1) * LS_PAGE_BYTES, area->base + area->size);
    if (ls_is_defined(area, from, to - from))
        area->pages[number].is_defined = true;
}

uint8_t *
ls_states_at(struct ls_area *area, uint64_t address, uint64_t bytes)
{
    if (area->is_defined)
        return NULL;
    uint64_t offset = address - area->start;
    for (uint64_t i = offset / LS_PAGE_BYTES; i * LS_PAGE_BYTES < offset + bytes; i++)
        if (area->pages[i].is_defined) {
            memset(area->states + i * LS_PAGE_BYTES, LS_DEFINED,
                   ls_min(LS_PAGE_BYTES, area->span - i * LS_PAGE_BYTES));
            area->pages[i].is_defined = false;
        }
    return area->states + offset;
}

void
ls_copy_definedness(struct ls_area *to, uint64_t to_address, struct ls_area *from,
                    uint64_t from_address, uint64_t bytes)
{
    uint64_t offset = to_address - to->start, end = offset + bytes;
    for (uint64_t next; !to->is_defined && offset < end; offset = next) {
        next = ls_end_of_piece(offset, end);
        uint64_t source = from_address + (to->start + offset - to_address), size = next - offset;
        if (!from || ls_is_defined(from, source, size))
            ls_define_range(to, to->start + offset, size);
        else
            memmove(ls_states_at(to, to->start + offset, size), ls_states_at(from, source, size),
                    size);
    }
}

/* Where the probe that a stored taint came from is kept. */
static uint32_t *
tainted_by(const struct ls_actor *actor, const struct ls_bounds *bounds)
{
    struct ls_area *area = bounds->area;
    if (!area)
        return &actor->block->warps[actor->event->warp].tainted_by;
    if (area->tainted_in != actor->block->launch->first_moment) {
        area->tainted_in = actor->block->launch->first_moment;
        area->tainted_by = 0;
    }
    return &area->tainted_by;
}

static ls_taint
read_states(const struct ls_actor *actor, const struct ls_bounds *bounds, uint32_t lane,
            const uint8_t *states)
{
    uint32_t defined = LS_TAINT_DEFINED_BYTES;
    uint8_t worst = LS_NEVER_WRITTEN;
    for (uint32_t i = 0; states && i < ls_min(actor->bytes, 8); i++)
        if (states[i] != LS_DEFINED) {
            defined &= ~(1u << i);
            worst = states[i] > worst ? states[i] : worst;
        }
    if (defined == LS_TAINT_DEFINED_BYTES)
        return 0;

    uint32_t probe = actor->event->probe;
    struct ls_launch_state *launch = actor->block->launch;
    struct ls_taint_source *source = &launch->sources[probe];
    if (!source->is_known) {
        LS_LOCK(&launch->lock);
        source->parent = worst == LS_NEVER_WRITTEN ? 0 : *tainted_by(actor, bounds);
        source->bounds = *bounds;
        source->address = actor->event->addresses[lane];
        source->state = worst;
        source->is_known = true;
    }
    ls_taint taint = (ls_taint)ls_min(probe, LS_MAX_TAINT_SOURCE) << LS_TAINT_SHIFT;
    return worst == LS_COMPUTED_UNDEFINED ? taint : taint | LS_TAINT_COPIED | defined;
}

static void
write_states(const struct ls_actor *actor, const struct ls_bounds *bounds, ls_taint taint,
             uint8_t *states)
{
    uint8_t state = taint & LS_TAINT_COPIED ? LS_COPIED_UNDEFINED : LS_COMPUTED_UNDEFINED;
    for (uint32_t i = 0; states && i < actor->bytes; i++)
        states[i] = !taint || i >= 8 || taint >> i & 1 ? LS_DEFINED : state;
    if (taint)
        *tainted_by(actor, bounds) = taint >> LS_TAINT_SHIFT;
}

ls_taint
ls_touch_states(const struct ls_actor *actor, const struct ls_bounds *bounds, uint32_t lane,
                uint8_t *states)
{
    enum ls_probe_kind kind = actor->probe->kind;
    if (kind == LS_PROBE_LOAD)
        return read_states(actor, bounds, lane, states);

    ls_taint taint = actor->event->flags & LS_EVENT_HAS_TAINTS ? actor->event->taints[lane] : 0;
    bool is_result = bounds->space == LS_MEMORY_SPACE_GLOBAL && !(taint & LS_TAINT_COPIED);
    if (kind == LS_PROBE_UPDATE && !taint)
        taint = read_states(actor, bounds, lane, states);
    if (taint && (kind == LS_PROBE_UPDATE || is_result)) {
        ls_explain_undefined(actor, lane, taint,
                             kind == LS_PROBE_UPDATE
                                 ? "an atomic operation works on an uninitialized value"
                                 : "a result is computed from an uninitialized value");
        taint = 0; /* once is enough */
    }
    write_states(actor, bounds, taint, states);
    return 0;
}

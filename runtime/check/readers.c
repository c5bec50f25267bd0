/* readers.c: loads from an allocation that the kernel never writes, which most loads are.
 *
 * They cannot race within the launch, so they need no cells. For the sake of other streams, a page
 * notes which of its bytes a phase has read, but not by which thread. */
#include "runtime/check/cells.h"

LS_UNSANITIZED uint64_t *
ls_become_reader(const struct ls_actor *actor, struct ls_area *area, uint64_t number)
{
    struct ls_page *page = &area->pages[number];
    uint64_t first = page->readers[0].moment, own = actor->recent;
    int place = first != own && (page->readers[1].moment == own ||
                                 (first >= actor->now.horizon &&
                                  ls_is_concurrent(first, actor->phase->queue, actor->verdict)));
    if (page->readers[place].moment != own) {
        size_t from = number * LS_PAGE_BYTES / 64;
        size_t words = ls_min(LS_PAGE_BYTES / 64, (area->span + 63) / 64 - from);
        memset(area->bytes_read[place] + from, 0, words * sizeof(uint64_t));
        atomic_thread_fence(memory_order_release);
        page->readers[place] = (struct ls_record){own, actor->who | LS_WHO_ANYONE};
        page->read = ls_max(page->read, own);
        ls_settle_page(area, number);
    }
    return area->bytes_read[place];
}

/* False if another stream writes there, or if some of it is undefined. */
static __attribute__((noinline)) LS_UNSANITIZED bool
read_new_pages(struct ls_block_state *block, const struct ls_warp_event *event,
               struct ls_area *area, uint64_t offset, uint64_t end)
{
    const struct ls_actor actor = ls_actor_of(block, NULL, event);
    for (uint64_t next; offset < end; offset = next) {
        next = ls_end_of_piece(offset, end);
        if (area->pages[offset / LS_PAGE_BYTES].written >= block->horizon ||
            !ls_is_defined(area, area->start + offset, next - offset))
            return false;
        ls_note_bytes_read(ls_become_reader(&actor, area, offset / LS_PAGE_BYTES), offset, next);
    }
    return true;
}

LS_INLINE bool
read_half(struct ls_block_state *block, const struct ls_warp_event *event, struct ls_area *area,
          uint32_t first)
{
    const struct ls_probe *probe = &block->probes[event->probe];
    uint64_t size = probe->bytes, misaligned = ls_needed_alignment(probe) - 1;
    struct ls_runs runs = ls_runs_of(event, probe, first);
    for (struct ls_lane_run run; runs.left; ls_drop_run(&runs, run)) {
        run = ls_first_run(&runs);
        uint64_t address = event->addresses[first + run.lane], bytes = run.lanes * size;
        if (address & misaligned || !ls_area_holds(area, address, bytes))
            return false;
        ls_fetch_run(address, bytes);
        uint64_t offset = address - area->start, end = offset + bytes;
        const struct ls_page *page = &area->pages[offset / LS_PAGE_BYTES];
        if (page->readers[0].moment == block->phase_first && LS_RELAXED(page->is_defined) &&
            LS_RELAXED(page->written) < block->horizon && (offset ^ (end - 1)) < LS_PAGE_BYTES)
            ls_note_bytes_read(area->bytes_read[0], offset, end);
        else if (!read_new_pages(block, event, area, offset, end))
            return false;
    }
    return true;
}

LS_FOR_EACH_PROCESSOR LS_UNSANITIZED bool
ls_read_unwritten(struct ls_block_state *block, const struct ls_warp_event *event,
                  struct ls_area *area)
{
    return read_half(block, event, area, 0) &&
           (!(event->active >> 64) || read_half(block, event, area, 64));
}

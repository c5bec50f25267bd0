/* attendance.c: whether all the lanes that should are at a barrier or a _sync function.
 *
 * Where lanes run in step, they must be there together. Where each has its own pace, as in PTX,
 * they may leave a barrier in groups, so the count is taken at the next. A lane that a mask names
 * may then also have returned, or come to another such call: that is a fault only if it is seen to
 * go on, and has come to none by the next barrier or the end. */
#include "runtime/check/threads.h"

void
ls_check_masks(struct ls_block_state *block, const struct ls_warp_event *event)
{
    struct ls_warp *warp = &block->warps[event->warp];
    struct ls_wrong_mask *pending = &warp->mask;
    ls_lane_set absent = ls_lanes_of_warp(block, event->warp) & ~event->active;
    bool completes = pending->missing & event->active;
    pending->missing &= ~event->active;
    bool may_note = !completes && !(pending->missing & pending->gone_on);
    for (ls_lane_set left = event->active; left;) {
        uint32_t lane = ls_take_lane(&left);
        ls_lane_set named = (ls_lane_set)event->addresses[lane] << 64 | event->values[lane];
        struct ls_wrong_mask mask = {event->probe, lane, named, event->active, named & absent, 0};
        if (!(named >> lane & 1) || (mask.missing && block->launch->is_lockstep)) {
            ls_explain_mask(block, event->warp, &mask);
            return;
        }
        if (!mask.missing)
            continue;
        block->awaits_lanes = true;
        warp->waiting |= (ls_lane_set)1 << lane;
        if (mask.missing & warp->waiting)
            warp->meeting_apart |= named & warp->waiting;
        mask.missing &= ~warp->waiting;
        if (mask.missing && may_note) {
            *pending = mask;
            may_note = false;
        }
    }
}

static void
give_up_on(struct ls_block_state *block, uint32_t number)
{
    struct ls_warp *warp = &block->warps[number];
    if (warp->mask.missing &= warp->mask.gone_on)
        ls_explain_mask(block, number, &warp->mask);
    if (warp->passed)
        ls_explain_barrier(block, number, warp->barrier_probe, warp->passed);
    warp->mask.missing = warp->waiting = warp->passed = 0;
}

bool
ls_check_arrivals(struct ls_block_state *block, const struct ls_warp_event *event)
{
    struct ls_warp *warp = &block->warps[event->warp];
    bool follows = warp->passed && !(warp->passed & event->active);
    if (!follows) {
        give_up_on(block, event->warp);
        warp->barrier_probe = event->probe;
    }
    warp->passed |= event->active;
    if (warp->passed == ls_lanes_of_warp(block, event->warp))
        warp->passed = 0;
    else if (block->launch->is_lockstep)
        give_up_on(block, event->warp);
    else
        block->awaits_lanes = true;
    return !follows;
}

void
ls_give_up_on_lanes(struct ls_block_state *block)
{
    for (uint32_t warp = 0; warp < block->launch->warps; warp++)
        give_up_on(block, warp);
    block->awaits_lanes = false;
}

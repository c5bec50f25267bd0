/* masks.c: holds the mask of each _sync function against the lanes that call it.
 *
 * Where lanes run in step, all that a mask names must be there. Where each has its own pace, as in
 * PTX, a missing lane may have returned, or may come to another such call. So that is a fault only
 * if the lane is seen to go on, and has come to none by the next barrier or the end. */
#include "runtime/check/threads.h"

void
ls_check_masks(struct ls_block_state *block, const struct ls_warp_event *event)
{
    struct ls_wrong_mask *pending = &block->warps[event->warp].mask;
    ls_lane_set absent = ls_lanes_of_warp(block, event->warp) & ~event->active;
    bool completes = pending->missing & event->active;
    pending->missing &= ~event->active;
    for (ls_lane_set left = event->active; left;) {
        uint32_t lane = ls_take_lane(&left);
        ls_lane_set named = (ls_lane_set)event->addresses[lane] << 64 | event->values[lane];
        struct ls_wrong_mask mask = {event->probe, lane, named, event->active, named & absent, 0};
        if (!(named >> lane & 1) || (mask.missing && block->launch->is_lockstep)) {
            ls_explain_mask(block, event->warp, &mask);
            return;
        }
        if (mask.missing && !completes && !(pending->missing & pending->gone_on)) {
            *pending = mask;
            block->awaits_lanes = true;
            return;
        }
    }
}

void
ls_give_up_on_lanes(struct ls_block_state *block)
{
    for (uint32_t warp = 0; warp < block->launch->warps; warp++) {
        struct ls_wrong_mask *pending = &block->warps[warp].mask;
        if (pending->missing &= pending->gone_on)
            ls_explain_mask(block, warp, pending);
        pending->missing = 0;
    }
    block->awaits_lanes = false;
}

/* stops.c: the scheduler of lanes that make progress independently (see simt/free_lanes.c). */
#include "jit/devlib/stops.h"
#include "jit/devlib/devlib.h"

HELPER uint32_t lanes_where(bool predicate) { return (uint32_t)ls_ballot(predicate); }

/* Lanes that are not here have finished, as far as these are concerned. */
HELPER bool members_have_met(bool waits, uint32_t members)
{
    uint32_t present = lanes_where(true);
    bool met = false;
    for (uint32_t left = lanes_where(waits); left;) {
        uint32_t named = ls_shuffle(members, __builtin_ctz(left));
        bool joins = waits & (members == named);
        uint32_t group = lanes_where(joins);
        met |= joins & !(named & present & ~group);
        left &= ~group;
    }
    return met;
}

HELPER bool is_earliest(bool competes, uint32_t place)
{
    uint32_t earliest = UINT32_MAX;
    for (uint32_t left = lanes_where(competes); left;) {
        earliest = ls_shuffle(place, __builtin_ctz(left));
        left = lanes_where(competes & (place < earliest));
    }
    return competes & (place == earliest);
}

/* Whether this lane goes on now. Those that poll wait for all others that can move. If none can, a
 * GPU would hang; here the earliest go on without the members that they lack. */
bool __ls_goes_on(uint32_t place, enum ls_stop stop, uint32_t members)
{
    bool met = members_have_met(stop == LS_STOP_FOR_MEMBERS, members);
    if (lanes_where(met))
        return met;
    if (lanes_where(stop == LS_STOP_IN_STEP))
        return is_earliest(stop == LS_STOP_IN_STEP, place);
    if (lanes_where(stop == LS_STOP_POLLING))
        return stop == LS_STOP_POLLING;
    if (lanes_where(stop == LS_STOP_FOR_MEMBERS))
        return is_earliest(stop == LS_STOP_FOR_MEMBERS, place);
    return true;
}

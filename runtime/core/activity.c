/* activity.c: who listens to finished commands, and which call each came from. */
#include "runtime/core/activity.h"

static _Atomic(ls_activity_listener) listeners[LS_PARTY_COUNT];
static _Thread_local struct ls_origin current_origin;

void
ls_activity_listen(enum ls_activity_party party, ls_activity_listener listener)
{
    atomic_store(&listeners[party], listener);
}

bool
ls_activity_is_heard(void)
{
    return atomic_load(&listeners[LS_FOR_TRACERS]) || atomic_load(&listeners[LS_FOR_PROFILER]);
}

void
ls_activity_report(const struct ls_activity *activity)
{
    for (int party = 0; party < LS_PARTY_COUNT; party++) {
        ls_activity_listener listener = atomic_load(&listeners[party]);
        if (listener)
            listener(activity);
    }
}

void
ls_activity_set_origin(struct ls_origin origin)
{
    current_origin = origin;
}

struct ls_origin
ls_activity_origin(void)
{
    return current_origin;
}

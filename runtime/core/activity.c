/* activity.c: who listens to finished commands, and which call each came from. */
#include "runtime/core/activity.h"

static _Atomic(ls_activity_listener) current_listener;
static _Thread_local struct ls_origin current_origin;

void
ls_activity_listen(ls_activity_listener listener)
{
    atomic_store(&current_listener, listener);
}

ls_activity_listener
ls_activity_current_listener(void)
{
    return atomic_load(&current_listener);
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

/* pending_launch.c: a short stack for each thread. */
#include "runtime/core/pending_launch.h"

enum { MAX_NESTED_LAUNCHES = 32 };

static _Thread_local struct {
    struct ls_pending_launch launches[MAX_NESTED_LAUNCHES];
    size_t depth;
} stack;

void
ls_pending_launch_push(const struct ls_pending_launch *launch)
{
    /* An exception in a launch's arguments leaves its configuration behind, so the oldest go. */
    stack.launches[stack.depth++ % MAX_NESTED_LAUNCHES] = *launch;
}

ls_status
ls_pending_launch_check(void)
{
    if (stack.depth == 0)
        return ls_fail(LS_MISSING_CONFIGURATION, "no launch has been configured");
    return LS_OK;
}

ls_status
ls_pending_launch_pop(struct ls_pending_launch *launch)
{
    *launch = (struct ls_pending_launch){0};
    LS_TRY(ls_pending_launch_check());
    *launch = stack.launches[--stack.depth % MAX_NESTED_LAUNCHES];
    return LS_OK;
}

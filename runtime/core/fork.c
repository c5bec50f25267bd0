/* fork.c: see fork.h. */
#include "runtime/core/fork.h"

#include "runtime/core/log.h"

#include <pthread.h>
#include <stdatomic.h>

bool ls_is_orphaned;

static void
become_orphan(void)
{
    ls_is_orphaned = true;
}

ls_status
ls_watch_for_forks(void)
{
    return pthread_atfork(NULL, NULL, become_orphan) == 0 ? LS_OK : ls_fail_no_memory();
}

ls_status
ls_refuse_orphan(void)
{
    static const char reason[] =
        "this process was forked after its parent had used the device; fork "
        "before the first call, or start the child with exec";
    static atomic_bool has_said;
    if (!atomic_exchange(&has_said, true))
        ls_say("%s", reason);
    return ls_fail(LS_NOT_INITIALIZED, "%s", reason);
}

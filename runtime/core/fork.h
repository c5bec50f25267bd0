/* fork.h: a child of fork has none of the runtime's threads, and its locks may be held for ever. So
 * once the devices have started, every call in such a child is refused, as with the vendors. */
#ifndef LS_FORK_H
#define LS_FORK_H

#include "runtime/core/status.h"

#include <stdbool.h>

/* It is set before the child has a second thread. */
extern bool ls_is_orphaned;

/* As the devices start. */
ls_status ls_watch_for_forks(void);

ls_status ls_refuse_orphan(void);

static inline ls_status
ls_check_process(void)
{
    return __builtin_expect(ls_is_orphaned, false) ? ls_refuse_orphan() : LS_OK;
}

#endif

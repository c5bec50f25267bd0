/* pending_launch.c: a short stack for each thread. It is on the heap because all our thread-local
 * variables must fit the kilobyte or so that the C library keeps for libraries loaded late. */
#include "runtime/core/pending_launch.h"

#include <pthread.h>
#include <stdlib.h>

enum { MAX_NESTED_LAUNCHES = 32 };

static pthread_key_t thread_key;
static _Thread_local struct ls_pending_launch *launches;
static _Thread_local size_t depth;

static void
free_launches(void *memory)
{
    free(memory);
    launches = NULL;
    depth = 0;
}

static void
create_key(void)
{
    pthread_key_create(&thread_key, free_launches);
}

ls_status
ls_pending_launch_push(const struct ls_pending_launch *launch)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!launches) {
        if (!(launches = calloc(MAX_NESTED_LAUNCHES, sizeof *launches)))
            return ls_fail_no_memory();
        pthread_once(&once, create_key);
        pthread_setspecific(thread_key, launches);
    }
    /* An exception in a launch's arguments leaves its configuration behind, so the oldest go. */
    launches[depth++ % MAX_NESTED_LAUNCHES] = *launch;
    return LS_OK;
}

ls_status
ls_pending_launch_check(void)
{
    if (depth == 0)
        return ls_fail(LS_MISSING_CONFIGURATION, "no launch has been configured");
    return LS_OK;
}

ls_status
ls_pending_launch_pop(struct ls_pending_launch *launch)
{
    *launch = (struct ls_pending_launch){0};
    LS_TRY(ls_pending_launch_check());
    *launch = launches[--depth % MAX_NESTED_LAUNCHES];
    return LS_OK;
}

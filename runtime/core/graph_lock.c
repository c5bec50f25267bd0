/* graph_lock.c: the lock of all graphs. Dropping a graph may drop others and end user objects, so
 * the lock is reentrant, and calls to the program wait until it is free. */
#include "runtime/core/graph_private.h"

#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local unsigned depth;
static _Thread_local struct ls_deferred_call *deferred;

bool
ls_graphs_lock(void)
{
    if (depth++ == 0)
        pthread_mutex_lock(&lock);
    return true;
}

void
ls_graphs_unlock(const bool *unused)
{
    (void)unused;
    if (--depth)
        return;
    pthread_mutex_unlock(&lock);
    for (struct ls_deferred_call *first; (first = deferred); free(first)) {
        deferred = first->next;
        first->call.function(first->call.data);
    }
}

void
ls_graphs_defer(struct ls_deferred_call *call)
{
    call->next = deferred;
    deferred = call;
}

ls_status
ls_graphs_find(ls_handle handle, const struct ls_class *type, void *variable)
{
    LS_SCOPED void *object = NULL;
    if (ls_handle_acquire(handle, type, &object) != LS_OK)
        return LS_INVALID_VALUE;
    memcpy(variable, &object, sizeof object);
    return LS_OK;
}

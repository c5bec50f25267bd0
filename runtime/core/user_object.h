/* user_object.h: resources of the program that live as long as the graphs that use them.
 *
 * The destructor runs once the program and its graphs have given up their references, and the
 * executable graphs that were made from those are destroyed and have finished running. */
#ifndef LS_USER_OBJECT_H
#define LS_USER_OBJECT_H

#include "runtime/core/command.h"

/* The flags must be 1, which is the one flag of every vendor. */
ls_status ls_user_object_create(struct ls_host_call destructor, size_t count, unsigned flags,
                                ls_handle *handle);

/* An object that has ended is LS_STALE_HANDLE. To give up more references than there are is
 * LS_ILLEGAL_STATE. */
ls_status ls_user_object_retain(ls_handle handle, size_t count);
ls_status ls_user_object_release(ls_handle handle, size_t count);

/* With `move`, the graph takes over references of the caller's and makes no new ones. */
ls_status ls_graph_retain_user_object(ls_handle graph, ls_handle object, size_t count, bool move);
ls_status ls_graph_release_user_object(ls_handle graph, ls_handle object, size_t count);

#endif

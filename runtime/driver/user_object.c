/* user_object.c: resources of the program that graphs keep alive. */
#include "runtime/core/user_object.h"

#include "runtime/driver/driver.h"

/* An object that has ended, or too many references given up, is just a wrong argument here. */
static ls_status
as_value(ls_status status)
{
    return status == LS_OK || status == LS_NO_MEMORY ? status : LS_INVALID_VALUE;
}

ls_status
ls_cuUserObjectCreate(CUuserObject *object, void *pointer, CUhostFn destroy, unsigned int count,
                      unsigned int flags)
{
    struct ls_host_call destructor = {destroy, pointer};
    LS_RETURN_HANDLE(object, handle, ls_user_object_create(destructor, count, flags, &handle));
}

ls_status
ls_cuUserObjectRetain(CUuserObject object, unsigned int count)
{
    return as_value(ls_user_object_retain(ls_handle_of(object), count));
}

ls_status
ls_cuUserObjectRelease(CUuserObject object, unsigned int count)
{
    return as_value(ls_user_object_release(ls_handle_of(object), count));
}

ls_status
ls_cuGraphRetainUserObject(CUgraph graph, CUuserObject object, unsigned int count,
                           unsigned int flags)
{
    LS_TRY(ls_check_flags(flags, CU_GRAPH_USER_OBJECT_MOVE));
    return as_value(
        ls_graph_retain_user_object(ls_handle_of(graph), ls_handle_of(object), count, flags));
}

ls_status
ls_cuGraphReleaseUserObject(CUgraph graph, CUuserObject object, unsigned int count)
{
    return as_value(ls_graph_release_user_object(ls_handle_of(graph), ls_handle_of(object), count));
}

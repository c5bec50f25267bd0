/* user_object.c: a program's own resources, which graphs keep alive. */
#include "runtime/core/user_object.h"

#include "runtime/hip/graph.h"

/* AMD's runtime ignores a call on an object that has ended, and one that gives up too much. */
static ls_status
forgive(ls_status status)
{
    return status == LS_STALE_HANDLE || status == LS_ILLEGAL_STATE ? LS_OK : status;
}

ls_status
ls_hipUserObjectCreate(hipUserObject_t *object, void *pointer, hipHostFn_t destroy,
                       unsigned int count, unsigned int flags)
{
    struct ls_host_call destructor = {destroy, pointer};
    LS_RETURN_HANDLE(object, handle, ls_user_object_create(destructor, count, flags, &handle));
}

ls_status
ls_hipUserObjectRetain(hipUserObject_t object, unsigned int count)
{
    return forgive(ls_user_object_retain(ls_handle_of(object), count));
}

ls_status
ls_hipUserObjectRelease(hipUserObject_t object, unsigned int count)
{
    return forgive(ls_user_object_release(ls_handle_of(object), count));
}

ls_status
ls_hipGraphRetainUserObject(hipGraph_t graph, hipUserObject_t object, unsigned int count,
                            unsigned int flags)
{
    LS_TRY(ls_check_flags(flags, hipGraphUserObjectMove));
    return forgive(ls_graph_retain_user_object(ls_handle_of(graph), ls_handle_of(object), count,
                                               flags & hipGraphUserObjectMove));
}

ls_status
ls_hipGraphReleaseUserObject(hipGraph_t graph, hipUserObject_t object, unsigned int count)
{
    return forgive(ls_graph_release_user_object(ls_handle_of(graph), ls_handle_of(object), count));
}

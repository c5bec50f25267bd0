/* graph.c: the structure of graphs, executable graphs, and user objects. */
#include "runtime/hip/graph.h"

#include "runtime/core/executable.h"
#include "runtime/core/user_object.h"

#include <stdio.h>

ls_status
ls_hipGraphCreate(hipGraph_t *graph, unsigned int flags)
{
    LS_TRY(ls_check_flags(flags, 0));
    LS_RETURN_HANDLE(graph, handle, ls_graph_create(&handle));
}

ls_status
ls_hipGraphDestroy(hipGraph_t graph)
{
    return ls_graph_destroy(ls_handle_of(graph));
}

ls_status
ls_hipGraphClone(hipGraph_t *clone, hipGraph_t original)
{
    LS_RETURN_HANDLE(clone, handle, ls_graph_clone(ls_handle_of(original), &handle));
}

ls_status
ls_hipGraphNodeFindInClone(hipGraphNode_t *node, hipGraphNode_t original, hipGraph_t clone)
{
    LS_RETURN_HANDLE(node, handle,
                     ls_node_find_in_clone(ls_handle_of(original), ls_handle_of(clone), &handle));
}

ls_status
ls_hipGraphDestroyNode(hipGraphNode_t node)
{
    return ls_node_destroy(ls_handle_of(node));
}

ls_status
ls_hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t *from, const hipGraphNode_t *to,
                           size_t count)
{
    return ls_graph_connect(ls_handle_of(graph), ls_nodes(from, count), (const ls_handle *)to);
}

ls_status
ls_hipGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t *from,
                              const hipGraphNode_t *to, size_t count)
{
    return ls_graph_disconnect(ls_handle_of(graph), ls_nodes(from, count), (const ls_handle *)to);
}

ls_status
ls_hipGraphGetEdges(hipGraph_t graph, hipGraphNode_t *from, hipGraphNode_t *to, size_t *count)
{
    return ls_graph_edges(ls_handle_of(graph), (ls_handle *)from, (ls_handle *)to, NULL, count);
}

ls_status
ls_hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t *nodes, size_t *count)
{
    return ls_graph_sorted_nodes(ls_handle_of(graph), (ls_handle *)nodes, count);
}

ls_status
ls_hipGraphGetRootNodes(hipGraph_t graph, hipGraphNode_t *nodes, size_t *count)
{
    return ls_graph_roots(ls_handle_of(graph), (ls_handle *)nodes, count);
}

ls_status
ls_hipGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t *nodes, size_t *count)
{
    return ls_node_dependencies(ls_handle_of(node), (ls_handle *)nodes, NULL, count);
}

ls_status
ls_hipGraphNodeGetDependentNodes(hipGraphNode_t node, hipGraphNode_t *nodes, size_t *count)
{
    return ls_node_dependents(ls_handle_of(node), (ls_handle *)nodes, NULL, count);
}

ls_status
ls_hipGraphDebugDotPrint(hipGraph_t graph, const char *path, unsigned int flags)
{
    return ls_graph_write_dot(ls_handle_of(graph), path, flags);
}

/* Executable graphs. */

static ls_status
instantiate(hipGraphExec_t *executable, hipGraph_t graph, unsigned long long flags)
{
    struct ls_executable_options options = {flags & hipGraphInstantiateFlagAutoFreeOnLaunch, flags};
    LS_RETURN_HANDLE(executable, handle,
                     ls_executable_create(ls_handle_of(graph), options, &handle, NULL));
}

ls_status
ls_hipGraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph, hipGraphNode_t *error_node,
                       char *log, size_t log_size)
{
    ls_status status = instantiate(executable, graph, 0);
    if (error_node)
        *error_node = NULL;
    if (log && log_size)
        snprintf(log, log_size, "%s", status == LS_OK ? "" : ls_reason());
    return status;
}

ls_status
ls_hipGraphInstantiateWithFlags(hipGraphExec_t *executable, hipGraph_t graph,
                                unsigned long long flags)
{
    LS_TRY(ls_check_flags(flags, hipGraphInstantiateFlagAutoFreeOnLaunch |
                                     hipGraphInstantiateFlagUseNodePriority));
    return instantiate(executable, graph, flags);
}

static ls_status
check_stream(hipStream_t stream)
{
    LS_SCOPED struct ls_stream *self = NULL;
    return ls_stream_acquire(ls_hip_stream(stream), &self);
}

/* AMD's runtime takes one flag at a time here. */
ls_status
ls_hipGraphInstantiateWithParams(hipGraphExec_t *executable, hipGraph_t graph,
                                 hipGraphInstantiateParams *params)
{
    LS_REQUIRE(params);
    params->errNode_out = NULL;
    params->result_out = hipGraphInstantiateError;
    if (params->flags > hipGraphInstantiateFlagUseNodePriority ||
        __builtin_popcountll(params->flags) > 1)
        return ls_fail(LS_INVALID_VALUE, "%#llx is not one known flag", params->flags);
    if (params->flags & hipGraphInstantiateFlagUpload)
        LS_TRY(check_stream(params->uploadStream));
    LS_TRY(instantiate(executable, graph, params->flags));
    params->result_out = hipGraphInstantiateSuccess;
    return LS_OK;
}

ls_status
ls_hipGraphExecDestroy(hipGraphExec_t executable)
{
    return ls_executable_destroy(ls_handle_of(executable));
}

ls_status
ls_hipGraphExecGetFlags(hipGraphExec_t executable, unsigned long long *flags)
{
    LS_REQUIRE(flags);
    struct ls_executable_options options;
    LS_TRY(ls_executable_get_options(ls_handle_of(executable), &options));
    *flags = options.flags;
    return LS_OK;
}

ls_status
ls_hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream)
{
    return ls_executable_launch(ls_handle_of(executable), ls_hip_stream(stream));
}

/* Kernels are compiled when their nodes are made, so nothing is left to prepare. */
ls_status
ls_hipGraphUpload(hipGraphExec_t executable, hipStream_t stream)
{
    struct ls_executable_options options;
    LS_TRY(ls_executable_get_options(ls_handle_of(executable), &options));
    return check_stream(stream);
}

ls_status
ls_hipGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph, hipGraphNode_t *error_node,
                      hipGraphExecUpdateResult *result)
{
    LS_REQUIRE(error_node);
    LS_REQUIRE(result);
    struct ls_update_result found;
    ls_status status = ls_executable_update(ls_handle_of(executable), ls_handle_of(graph), &found);
    *result = (hipGraphExecUpdateResult)found.fault;
    *error_node = (hipGraphNode_t)found.node;
    return status;
}

ls_status
ls_hipGraphNodeSetEnabled(hipGraphExec_t executable, hipGraphNode_t node, unsigned int is_enabled)
{
    return ls_executable_set_enabled(ls_handle_of(executable), ls_handle_of(node), is_enabled);
}

ls_status
ls_hipGraphNodeGetEnabled(hipGraphExec_t executable, hipGraphNode_t node, unsigned int *is_enabled)
{
    return ls_executable_get_enabled(ls_handle_of(executable), ls_handle_of(node), is_enabled);
}

/* User objects. */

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

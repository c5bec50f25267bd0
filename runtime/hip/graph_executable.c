/* graph_executable.c: instantiating graphs, and launching and updating the result. */
#include "runtime/core/executable.h"
#include "runtime/hip/graph.h"

#include <stdio.h>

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

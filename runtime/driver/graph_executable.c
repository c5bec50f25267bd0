/* graph_executable.c: instantiating graphs, and launching and updating the result. */
#include "runtime/core/capture.h"
#include "runtime/core/executable.h"
#include "runtime/driver/graph.h"

#include <stdio.h>

enum {
    AUTO_FREE = CUDA_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH,
    UPLOAD = CUDA_GRAPH_INSTANTIATE_FLAG_UPLOAD,
    DEVICE_LAUNCH = CUDA_GRAPH_INSTANTIATE_FLAG_DEVICE_LAUNCH,
    PRIORITIES = CUDA_GRAPH_INSTANTIATE_FLAG_USE_NODE_PRIORITY,
};

static ls_status
check_stream(CUstream stream)
{
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_stream_acquire(ls_cu_stream(stream), &self));
    return ls_capture_check_absent(self);
}

static ls_status
instantiate(CUgraphExec *executable, CUgraph graph, uint64_t flags, struct ls_plan_fault *fault)
{
    LS_TRY(ls_capture_check_unsafe_call());
    LS_TRY(ls_check_flags(flags, AUTO_FREE | DEVICE_LAUNCH | PRIORITIES));
    if (flags & AUTO_FREE && flags & DEVICE_LAUNCH)
        return ls_fail(LS_INVALID_VALUE, "a graph for the device cannot free on launch");
    struct ls_executable_options options = {flags & AUTO_FREE, flags & ~(uint64_t)PRIORITIES};
    LS_RETURN_HANDLE(executable, handle,
                     ls_executable_create(ls_handle_of(graph), options, &handle, fault));
}

ls_status
ls_cuGraphInstantiateWithFlags(CUgraphExec *executable, CUgraph graph, unsigned long long flags)
{
    return instantiate(executable, graph, flags, NULL);
}

ls_status
ls_cuGraphInstantiate_v2(CUgraphExec *executable, CUgraph graph, CUgraphNode *error_node, char *log,
                         size_t log_bytes)
{
    struct ls_plan_fault fault = {0};
    ls_status status = instantiate(executable, graph, 0, &fault);
    if (error_node)
        *error_node = (CUgraphNode)fault.node;
    if (log && log_bytes)
        snprintf(log, log_bytes, "%s", status == LS_OK ? "" : ls_reason());
    return status;
}

ls_status
ls_cuGraphInstantiateWithParams(CUgraphExec *executable, CUgraph graph,
                                CUDA_GRAPH_INSTANTIATE_PARAMS *parameters)
{
    static const CUgraphInstantiateResult result_of[] = {
        [LS_PLAN_NO_FAULT] = CUDA_GRAPH_INSTANTIATE_ERROR,
        [LS_PLAN_CYCLE] = CUDA_GRAPH_INSTANTIATE_INVALID_STRUCTURE,
        [LS_PLAN_WRONG_IN_BODY] = CUDA_GRAPH_INSTANTIATE_NODE_OPERATION_NOT_SUPPORTED,
        [LS_PLAN_UNUSED_CONDITION] = CUDA_GRAPH_INSTANTIATE_CONDITIONAL_HANDLE_UNUSED,
    };
    LS_REQUIRE(parameters);
    struct ls_plan_fault fault = {0};
    ls_status status = parameters->flags & UPLOAD ? check_stream(parameters->hUploadStream) : LS_OK;
    if (status == LS_OK)
        status = instantiate(executable, graph, parameters->flags & ~(uint64_t)UPLOAD, &fault);
    parameters->hErrNode_out = (CUgraphNode)fault.node;
    parameters->result_out =
        status == LS_OK ? CUDA_GRAPH_INSTANTIATE_SUCCESS : result_of[fault.kind];
    return status;
}

ls_status
ls_cuGraphExecDestroy(CUgraphExec executable)
{
    return ls_executable_destroy(ls_handle_of(executable));
}

ls_status
ls_cuGraphExecGetFlags(CUgraphExec executable, cuuint64_t *flags)
{
    LS_REQUIRE(flags);
    struct ls_executable_options options;
    LS_TRY(ls_executable_get_options(ls_handle_of(executable), &options));
    *flags = options.flags;
    return LS_OK;
}

/* Kernels are compiled when their nodes are made, so nothing is left to prepare. */
ls_status
ls_cuGraphUpload(CUgraphExec executable, CUstream stream)
{
    LS_TRY(ls_cuGraphExecGetFlags(executable, &(cuuint64_t){0}));
    return check_stream(stream);
}

ls_status
ls_cuGraphLaunch(CUgraphExec executable, CUstream stream)
{
    LS_TRY(ls_cuGraphUpload(executable, stream));
    return ls_executable_launch(ls_handle_of(executable), ls_cu_stream(stream));
}

ls_status
ls_cuGraphExecUpdate_v2(CUgraphExec executable, CUgraph graph, CUgraphExecUpdateResultInfo *info)
{
    LS_REQUIRE(info);
    struct ls_update_result found;
    ls_status status = ls_executable_update(ls_handle_of(executable), ls_handle_of(graph), &found);
    *info = (CUgraphExecUpdateResultInfo){(CUgraphExecUpdateResult)found.fault,
                                          (CUgraphNode)found.node, NULL};
    return status;
}

ls_status
ls_cuGraphExecUpdate(CUgraphExec executable, CUgraph graph, CUgraphNode *error_node,
                     CUgraphExecUpdateResult *result)
{
    CUgraphExecUpdateResultInfo info;
    ls_status status = ls_cuGraphExecUpdate_v2(executable, graph, &info);
    if (error_node)
        *error_node = info.errorNode;
    if (result)
        *result = info.result;
    return status;
}

ls_status
ls_cuGraphNodeSetEnabled(CUgraphExec executable, CUgraphNode node, unsigned int is_enabled)
{
    return ls_executable_set_enabled(ls_handle_of(executable), ls_handle_of(node), is_enabled);
}

ls_status
ls_cuGraphNodeGetEnabled(CUgraphExec executable, CUgraphNode node, unsigned int *is_enabled)
{
    return ls_executable_get_enabled(ls_handle_of(executable), ls_handle_of(node), is_enabled);
}

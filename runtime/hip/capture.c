/* capture.c: stream capture, and the checks of the calls that it forbids. */
#include "runtime/core/capture.h"
#include "runtime/hip/graph.h"

_Static_assert((int)hipStreamCaptureModeRelaxed == LS_CAPTURE_RELAXED &&
                   (int)hipStreamCaptureStatusInvalidated == LS_CAPTURE_SPOILED,
               "modes and states need no conversion");

ls_status
ls_hip_check_capture_mode(void)
{
    return ls_capture_check_unsafe_call();
}

ls_status
ls_hip_check_no_capture(void)
{
    return ls_capture_check_device_wait();
}

ls_status
ls_hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode)
{
    return ls_capture_begin(ls_hip_stream(stream), (enum ls_capture_mode)mode, 0,
                            (struct ls_handles){0});
}

ls_status
ls_hipStreamBeginCaptureToGraph(hipStream_t stream, hipGraph_t graph,
                                const hipGraphNode_t *dependencies, const hipGraphEdgeData *edges,
                                size_t count, hipStreamCaptureMode mode)
{
    if (edges)
        return ls_fail(LS_NOT_SUPPORTED, "edges have no data, as in AMD's runtime");
    LS_REQUIRE(graph);
    if (dependencies && count == 0)
        return ls_fail(LS_INVALID_VALUE, "the list of dependencies is empty, but not NULL");
    return ls_capture_begin(ls_hip_stream(stream), (enum ls_capture_mode)mode, ls_handle_of(graph),
                            ls_nodes(dependencies, count));
}

ls_status
ls_hipStreamEndCapture(hipStream_t stream, hipGraph_t *graph)
{
    LS_REQUIRE(graph);
    ls_handle handle = 0;
    ls_status status = ls_capture_end(ls_hip_stream(stream), &handle);
    *graph = (hipGraph_t)handle;
    return status;
}

ls_status
ls_hipStreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus *status,
                              unsigned long long *id, hipGraph_t *graph,
                              const hipGraphNode_t **dependencies, size_t *count)
{
    LS_REQUIRE(status);
    struct ls_capture_info info;
    LS_TRY(ls_capture_get_info(ls_hip_stream(stream), &info));
    *status = (hipStreamCaptureStatus)info.state;
    if (info.state != LS_CAPTURE_ACTIVE)
        return LS_OK;
    if (id)
        *id = info.id;
    if (graph)
        *graph = (hipGraph_t)info.graph;
    if (dependencies)
        *dependencies = (const hipGraphNode_t *)info.dependencies.items;
    if (count)
        *count = info.dependencies.count;
    return LS_OK;
}

ls_status
ls_hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus *status,
                           unsigned long long *id)
{
    return ls_hipStreamGetCaptureInfo_v2(stream, status, id, NULL, NULL, NULL);
}

ls_status
ls_hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus *status)
{
    return ls_hipStreamGetCaptureInfo(stream, status, NULL);
}

ls_status
ls_hipStreamUpdateCaptureDependencies(hipStream_t stream, hipGraphNode_t *dependencies,
                                      size_t count, unsigned int flags)
{
    LS_TRY(ls_check_flags(flags, hipStreamSetCaptureDependencies));
    return ls_capture_set_dependencies(ls_hip_stream(stream), ls_nodes(dependencies, count),
                                       flags == hipStreamSetCaptureDependencies);
}

ls_status
ls_hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode *mode)
{
    return ls_capture_exchange_mode((enum ls_capture_mode *)mode);
}

/* capture.c: stream capture. */
#include "runtime/core/capture.h"

#include "runtime/driver/graph.h"

_Static_assert((int)CU_STREAM_CAPTURE_MODE_RELAXED == LS_CAPTURE_RELAXED &&
                   (int)CU_STREAM_CAPTURE_STATUS_INVALIDATED == LS_CAPTURE_SPOILED,
               "modes and states need no conversion");

ls_status
ls_cuStreamBeginCapture_v2(CUstream stream, CUstreamCaptureMode mode)
{
    return ls_capture_begin(ls_cu_stream(stream), (enum ls_capture_mode)mode, 0, ls_nodes(NULL, 0));
}

ls_status
ls_cuStreamBeginCapture(CUstream stream)
{
    return ls_cuStreamBeginCapture_v2(stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
}

ls_status
ls_cuStreamBeginCaptureToGraph(CUstream stream, CUgraph graph, const CUgraphNode *dependencies,
                               const CUgraphEdgeData *edges, size_t count, CUstreamCaptureMode mode)
{
    LS_REQUIRE(graph);
    return ls_capture_begin(ls_cu_stream(stream), (enum ls_capture_mode)mode, ls_handle_of(graph),
                            ls_cu_nodes(dependencies, edges, count));
}

/* A capture into the program's own graph may end with no place for the result. */
ls_status
ls_cuStreamEndCapture(CUstream stream, CUgraph *graph)
{
    if (graph)
        *graph = NULL;
    return ls_capture_end(ls_cu_stream(stream), (ls_handle *)graph);
}

static ls_status
check_lossless(struct ls_handles dependencies)
{
    for (size_t i = 0; i < dependencies.count; i++)
        if (dependencies.edges[i].from_port || dependencies.edges[i].type)
            return ls_fail(LS_LOSSY_QUERY, "an edge has data, and there is no room for that");
    return LS_OK;
}

ls_status
ls_cuStreamGetCaptureInfo_v3(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id,
                             CUgraph *graph, const CUgraphNode **dependencies,
                             const CUgraphEdgeData **edges, size_t *count)
{
    LS_REQUIRE(status);
    if (edges)
        LS_REQUIRE(dependencies);
    struct ls_capture_info info;
    LS_TRY(ls_capture_get_info(ls_cu_stream(stream), &info));
    *status = (CUstreamCaptureStatus)info.state;
    if (info.state != LS_CAPTURE_ACTIVE)
        return LS_OK;
    if (dependencies && !edges)
        LS_TRY(check_lossless(info.dependencies));
    if (id)
        *id = info.id;
    if (graph)
        *graph = (CUgraph)info.graph;
    if (dependencies)
        *dependencies = (const CUgraphNode *)info.dependencies.items;
    if (edges)
        *edges = (const CUgraphEdgeData *)info.dependencies.edges;
    if (count)
        *count = info.dependencies.count;
    return LS_OK;
}

ls_status
ls_cuStreamGetCaptureInfo_v2(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id,
                             CUgraph *graph, const CUgraphNode **dependencies, size_t *count)
{
    return ls_cuStreamGetCaptureInfo_v3(stream, status, id, graph, dependencies, NULL, count);
}

ls_status
ls_cuStreamGetCaptureInfo(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id)
{
    return ls_cuStreamGetCaptureInfo_v2(stream, status, id, NULL, NULL, NULL);
}

ls_status
ls_cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus *status)
{
    return ls_cuStreamGetCaptureInfo(stream, status, NULL);
}

ls_status
ls_cuStreamUpdateCaptureDependencies_v2(CUstream stream, CUgraphNode *dependencies,
                                        const CUgraphEdgeData *edges, size_t count,
                                        unsigned int flags)
{
    LS_TRY(ls_check_flags(flags, CU_STREAM_SET_CAPTURE_DEPENDENCIES));
    return ls_capture_set_dependencies(ls_cu_stream(stream),
                                       ls_cu_nodes(dependencies, edges, count), flags);
}

ls_status
ls_cuStreamUpdateCaptureDependencies(CUstream stream, CUgraphNode *dependencies, size_t count,
                                     unsigned int flags)
{
    return ls_cuStreamUpdateCaptureDependencies_v2(stream, dependencies, NULL, count, flags);
}

ls_status
ls_cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode *mode)
{
    return ls_capture_exchange_mode((enum ls_capture_mode *)mode);
}

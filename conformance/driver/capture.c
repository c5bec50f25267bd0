/* capture.c: what a capture records, and how it begins and ends. */
#include "conformance/driver/graphs.h"

#include <pthread.h>

#define GLOBAL CU_STREAM_CAPTURE_MODE_GLOBAL

CASE(capture, records_and_runs_nothing, FROM_HARDWARE)
{
    begin();
    CUdeviceptr number = new_numbers(1);
    CUstream stream = new_stream(CU_STREAM_DEFAULT);
    CUstreamCaptureStatus status;
    CUgraph graph = new_graph();
    digit_kernel(); /* loading it would spoil the capture */
    GIVES(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, cuStreamBeginCapture_v2, CU_STREAM_LEGACY, GLOBAL);
    INVALID(cuStreamBeginCapture_v2, stream, 9);
    GIVES(CUDA_ERROR_ILLEGAL_STATE, cuStreamEndCapture, stream, &graph);
    EXPECT(graph == NULL);
    EXPECT_EQ(count_nodes(end_capture(capturing_stream(GLOBAL))), 0);

    OK(cuStreamBeginCapture_v2, stream, GLOBAL);
    append_digit(number, 1, stream);
    GIVES(CUDA_ERROR_ILLEGAL_STATE, cuStreamBeginCapture_v2, stream, GLOBAL);
    append_digit(number, 2, stream);
    OK(cuStreamIsCapturing, stream, &status);
    EXPECT_EQ(status, CU_STREAM_CAPTURE_STATUS_ACTIVE);
    GIVES(CUDA_ERROR_STREAM_CAPTURE_IMPLICIT, cuStreamIsCapturing, CU_STREAM_LEGACY, &status);
    graph = end_capture(stream);
    EXPECT_EQ(count_nodes(graph), 2);
    EXPECT_EQ(count_edges(graph), 1);
    EXPECT_EQ(read_int(number), 0);
    run_graph(instantiate(graph));
    EXPECT_EQ(read_int(number), 12);
}

CASE(capture, has_a_first_form, FROM_HARDWARE | ONLY_CUDA)
{
    begin();
    CUstream stream = new_stream(CU_STREAM_DEFAULT);
    CUstreamCaptureStatus status;
    cuuint64_t id = 0;
    OK(cuStreamBeginCapture, stream);
    OK(cuStreamGetCaptureInfo, stream, &status, &id);
    EXPECT(status == CU_STREAM_CAPTURE_STATUS_ACTIVE && id != 0);
    GIVES(CUDA_ERROR_ILLEGAL_STATE, cuStreamBeginCapture, stream);
    INVALID(cuStreamGetCaptureInfo, stream, NULL, &id);
    end_capture(stream);
}

static void
follow(CUstream later, CUstream earlier)
{
    CUevent event = timed_event();
    OK(cuEventRecord, event, earlier);
    OK(cuStreamWaitEvent, later, event, 0);
}

CASE(capture, forks_and_joins_through_events, FROM_HARDWARE)
{
    begin();
    CUdeviceptr number = new_numbers(2);
    CUstream side = new_stream(CU_STREAM_DEFAULT);
    CUstreamCaptureStatus status;
    CUgraph graph;
    digit_kernel(); /* loading it would spoil the capture */
    CUstream stream = capturing_stream(GLOBAL);
    append_digit(number, 1, stream);
    follow(side, stream);
    append_digit(number, 2, side);
    append_digit(number + 4, 5, stream);
    follow(stream, side);
    append_digit(number, 3, stream);
    graph = end_capture(stream);
    EXPECT_EQ(count_nodes(graph), 4);
    EXPECT_EQ(count_edges(graph), 4);
    run_graph(instantiate(graph));
    EXPECT_EQ(read_int(number), 123);

    OK(cuStreamBeginCapture_v2, stream, GLOBAL);
    follow(side, stream);
    append_digit(number, 2, side);
    GIVES(CUDA_ERROR_STREAM_CAPTURE_UNJOINED, cuStreamEndCapture, stream, &graph);
    OK(cuStreamIsCapturing, side, &status);
    EXPECT_EQ(status, CU_STREAM_CAPTURE_STATUS_NONE);

    OK(cuStreamBeginCapture_v2, stream, GLOBAL);
    follow(side, stream);
    GIVES(CUDA_ERROR_STREAM_CAPTURE_UNMATCHED, cuStreamEndCapture, side, &graph);
    GIVES(CUDA_ERROR_STREAM_CAPTURE_INVALIDATED, cuStreamEndCapture, stream, &graph);
}

CASE(capture, keeps_apart_from_other_work, FROM_HARDWARE)
{
    begin();
    CUstream outside = new_stream(CU_STREAM_NON_BLOCKING);
    CUevent event = timed_event();
    CUgraph graph;
    CUstream stream = capturing_stream(GLOBAL), other = capturing_stream(GLOBAL);
    OK(cuStreamWaitEvent, stream, event, 0);
    OK(cuEventRecord, event, other);
    GIVES(CUDA_ERROR_STREAM_CAPTURE_MERGE, cuStreamWaitEvent, stream, event, 0);
    GIVES(CUDA_ERROR_STREAM_CAPTURE_INVALIDATED, cuStreamEndCapture, stream, &graph);
    GIVES(CUDA_ERROR_STREAM_CAPTURE_INVALIDATED, cuStreamEndCapture, other, &graph);
    GIVES(CUDA_ERROR_INVALID_VALUE, cuEventQuery, event);
    GIVES(CUDA_ERROR_INVALID_VALUE, cuEventSynchronize, event);
    GIVES(CUDA_ERROR_INVALID_VALUE, cuStreamWaitEvent, outside, event, 0);

    OK(cuEventRecord, event, outside);
    OK(cuEventSynchronize, event);
    OK(cuStreamBeginCapture_v2, stream, GLOBAL);
    GIVES(CUDA_ERROR_STREAM_CAPTURE_ISOLATION, cuStreamWaitEvent, stream, event, 0);
    GIVES(CUDA_ERROR_STREAM_CAPTURE_INVALIDATED, cuStreamEndCapture, stream, &graph);

    sem_t gate;
    close_gate(&gate, outside);
    OK(cuEventRecord, event, outside);
    OK(cuStreamBeginCapture_v2, stream, GLOBAL);
    GIVES(CUDA_ERROR_STREAM_CAPTURE_ISOLATION, cuStreamWaitEvent, stream, event, 0);
    GIVES(CUDA_ERROR_STREAM_CAPTURE_INVALIDATED, cuStreamEndCapture, stream, &graph);
    sem_post(&gate);
    OK(cuCtxSynchronize);
    EXPECT(graph == NULL);
}

static void
do_nothing(void *unused)
{
    (void)unused;
}

CASE(capture, makes_a_node_of_each_kind_of_work, FROM_HARDWARE)
{
    begin();
    CUdeviceptr numbers = new_numbers(4);
    CUevent event = timed_event();
    int pageable = 1;
    CUstream stream = capturing_stream(GLOBAL);
    OK(cuMemcpyHtoDAsync_v2, numbers, &pageable, 4, stream);
    OK(cuMemsetD32Async, numbers + 4, 2, 1, stream);
    OK(cuStreamWriteValue32_v2, stream, numbers + 8, 3, 0);
    OK(cuLaunchHostFunc, stream, do_nothing, NULL);
    OK(cuEventRecordWithFlags, event, stream, CU_EVENT_RECORD_EXTERNAL);
    OK(cuStreamWaitEvent, stream, timed_event(), CU_EVENT_WAIT_EXTERNAL);
    OK(cuMemsetD8Async, numbers, 0, 0, stream);
    CUgraph graph = end_capture(stream);
    static const CUgraphNodeType types[] = {
        CU_GRAPH_NODE_TYPE_MEMCPY, CU_GRAPH_NODE_TYPE_MEMSET,       CU_GRAPH_NODE_TYPE_BATCH_MEM_OP,
        CU_GRAPH_NODE_TYPE_HOST,   CU_GRAPH_NODE_TYPE_EVENT_RECORD, CU_GRAPH_NODE_TYPE_WAIT_EVENT};
    CUgraphNode nodes[6];
    EXPECT_EQ(count_nodes(graph), 6);
    OK(cuGraphGetNodes, graph, nodes, &(size_t){6});
    for (int i = 0; i < 6; i++)
        EXPECT_EQ(type_of_node(nodes[i]), types[i]);

    CUDA_MEMCPY3D copy;
    CUDA_BATCH_MEM_OP_NODE_PARAMS batch;
    OK(cuGraphMemcpyNodeGetParams, nodes[0], &copy);
    OK(cuGraphBatchMemOpNodeGetParams, nodes[2], &batch);
    EXPECT(copy.srcHost == &pageable && copy.dstDevice == numbers && copy.WidthInBytes == 4);
    EXPECT(batch.count == 1 && batch.paramArray->writeValue.value == 3);
    pageable = 4;
    run_graph(instantiate(graph));
    EXPECT_EQ(read_int(numbers) * 100 + read_int(numbers + 4) * 10 + read_int(numbers + 8), 423);
}

CASE(capture, goes_into_a_graph_and_is_steered, FROM_HARDWARE)
{
    CUgraph graph = new_graph(), same;
    CUdeviceptr number = new_numbers(1);
    CUgraphNode first = add_digit(graph, NULL, number, 1),
                second = add_digit(graph, first, number, 2);
    CUstream stream = new_stream(CU_STREAM_DEFAULT);
    CUgraphEdgeData edge = {.from_port = CU_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC,
                            .type = CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC};
    const CUgraphEdgeData *edges;
    const CUgraphNode *frontier;
    CUstreamCaptureStatus status;
    size_t count;
    GIVES(CUDA_ERROR_ILLEGAL_STATE, cuStreamUpdateCaptureDependencies, stream, &first, 1, 0);
    INVALID(cuStreamBeginCaptureToGraph, stream, NULL, NULL, NULL, 0, GLOBAL);
    OK(cuStreamBeginCaptureToGraph, stream, graph, &first, NULL, 1, GLOBAL);
    OK(cuStreamUpdateCaptureDependencies_v2, stream, &second, &edge, 1,
       CU_STREAM_ADD_CAPTURE_DEPENDENCIES);
    OK(cuStreamGetCaptureInfo_v3, stream, &status, NULL, &same, &frontier, &edges, &count);
    EXPECT(same == graph && count == 2 && edges[frontier[0] == first].type == edge.type);
    GIVES(CUDA_ERROR_LOSSY_QUERY, cuStreamGetCaptureInfo_v3, stream, &status, NULL, NULL, &frontier,
          NULL, &count);
    GIVES(CUDA_ERROR_LOSSY_QUERY, cuStreamGetCaptureInfo_v2, stream, &status, NULL, NULL, &frontier,
          &count);
    OK(cuStreamUpdateCaptureDependencies, stream, &second, 1, CU_STREAM_SET_CAPTURE_DEPENDENCIES);
    append_digit(number, 3, stream);
    OK(cuStreamGetCaptureInfo_v2, stream, &status, NULL, NULL, &frontier, &count);
    EXPECT(count == 1 && frontier[0] != second);
    INVALID(cuStreamUpdateCaptureDependencies_v2, stream, &first, NULL, 1, 2);
    GIVES(CUDA_SUCCESS, cuStreamEndCapture, stream, NULL);
    run_graph(instantiate(graph));
    EXPECT_EQ(read_int(number), 123);

    stream = capturing_stream(GLOBAL);
    OK(cuStreamGetCaptureInfo_v2, stream, &status, NULL, &same, NULL, NULL);
    GIVES(CUDA_ERROR_ILLEGAL_STATE, cuGraphDestroy, same);
}

struct ending {
    CUcontext context;
    CUstream stream;
    CUresult result;
};

static void *
end_elsewhere(void *argument)
{
    struct ending *ending = argument;
    API(cuCtxSetCurrent)(ending->context);
    ending->result = API(cuStreamEndCapture)(ending->stream, &(CUgraph){0});
    return NULL;
}

static const struct {
    const char *name;
    CUstreamCaptureMode mode;
    CUresult elsewhere, afterwards;
} modes[] = {
    {"global", GLOBAL, CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD, CUDA_ERROR_ILLEGAL_STATE},
    {"thread_local", CU_STREAM_CAPTURE_MODE_THREAD_LOCAL, CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD,
     CUDA_ERROR_ILLEGAL_STATE},
    {"relaxed", CU_STREAM_CAPTURE_MODE_RELAXED, CUDA_SUCCESS, CUDA_ERROR_ILLEGAL_STATE},
};

TABLE(capture, ends_on_its_own_thread_unless_relaxed, FROM_HARDWARE | APART, modes)
{
    struct ending ending = {.context = primary_context()};
    ending.stream = capturing_stream(row->mode);
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, end_elsewhere, &ending) == 0);
    pthread_join(thread, NULL);
    EXPECT_EQ(ending.result, row->elsewhere);
    GIVES(row->afterwards, cuStreamEndCapture, ending.stream, &(CUgraph){0});
}

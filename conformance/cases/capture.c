/* capture.c: recording the work of streams as a graph. */
#include "conformance/graphs.h"

#include <pthread.h>

static hipStream_t
captured_stream(hipStreamCaptureMode mode)
{
    /* What loads a module may not be called during a capture. */
    module_kernel("append_digit");
    hipStream_t stream = new_stream(hipStreamDefault);
    OK(hipStreamBeginCapture, stream, mode);
    return stream;
}

static hipGraph_t
end_capture(hipStream_t stream)
{
    hipGraph_t graph = NULL;
    OK(hipStreamEndCapture, stream, &graph);
    return graph;
}

static hipStreamCaptureStatus
status_of(hipStream_t stream)
{
    hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
    OK(hipStreamIsCapturing, stream, &status);
    return status;
}

static void
order(hipStream_t before, hipStream_t after)
{
    hipEvent_t event = new_event();
    OK(hipEventRecord, event, before);
    OK(hipStreamWaitEvent, after, event, 0);
}

CASE(capture, records_work_and_runs_none, FROM_MANUAL)
{
    int *number = device_ints(1), source = 5, result = 0, calls = 0;
    hipStream_t stream = captured_stream(hipStreamCaptureModeGlobal);
    OK(hipMemsetAsync, number, 0xff, sizeof *number, stream);
    OK(hipMemcpyAsync, number, &source, sizeof source, hipMemcpyHostToDevice, stream);
    append_digit(number, 1, stream);
    OK(hipMemcpyAsync, &result, number, sizeof result, hipMemcpyDeviceToHost, stream);
    OK(hipLaunchHostFunc, stream, count_call, &calls);
    hipGraph_t graph = end_capture(stream);
    EXPECT(read_int(number) == 0 && result == 0 && calls == 0);
    EXPECT_EQ(node_count(graph), 5);
    source = 6;
    run_graph(graph);
    EXPECT(result == 61 && calls == 1);
}

CASE(capture, gives_nodes_whose_parameters_can_be_read_and_changed, FROM_MANUAL)
{
    int *number = device_ints(1), source = 5;
    const void *kernel = host_kernel("append_digit");
    hipStream_t stream = captured_stream(hipStreamCaptureModeGlobal);
    OK(hipMemcpyAsync, number, &source, sizeof source, hipMemcpyHostToDevice, stream);
    OK(hipLaunchKernel, kernel, (dim3){1, 1, 1}, (dim3){1, 1, 1}, ARGUMENTS(&number, &source), 0,
       stream);
    hipGraph_t graph = end_capture(stream);
    hipGraphNode_t nodes[2];
    hipMemcpy3DParms copy;
    hipKernelNodeParams params;
    OK(hipGraphGetNodes, graph, nodes, &(size_t){2});
    OK(hipGraphMemcpyNodeGetParams, nodes[0], &copy);
    OK(hipGraphKernelNodeGetParams, nodes[1], &params);
    EXPECT(copy.dstPtr.ptr == number && copy.extent.width == 4 && params.func == kernel);
    params.kernelParams[1] = &(int){8};
    OK(hipGraphMemcpyNodeSetParams, nodes[0], &copy);
    OK(hipGraphKernelNodeSetParams, nodes[1], &params);
    run_graph(graph);
    EXPECT_EQ(read_int(number), 58);
}

CASE(capture, forks_and_joins_through_events, FROM_MANUAL)
{
    int *numbers = device_ints(2);
    hipStream_t side = new_stream(hipStreamDefault);
    hipStream_t stream = captured_stream(hipStreamCaptureModeGlobal);
    append_digit(numbers, 1, stream);
    order(stream, side);
    append_digit(numbers, 2, side);
    append_digit(numbers + 1, 9, stream);
    order(side, stream);
    append_digit(numbers, 3, stream);

    hipStreamCaptureStatus status;
    unsigned long long ids[2] = {0, 1};
    hipGraph_t graph;
    OK(hipStreamGetCaptureInfo, stream, &status, &ids[0]);
    OK(hipStreamGetCaptureInfo, side, &status, &ids[1]);
    EXPECT(status == hipStreamCaptureStatusActive && ids[0] == ids[1]);
    GIVES(hipErrorStreamCaptureUnmatched, hipStreamEndCapture, side, &graph);
    graph = end_capture(stream);
    EXPECT_EQ(status_of(side), hipStreamCaptureStatusNone);
    size_t edges = 0;
    OK(hipGraphGetEdges, graph, NULL, NULL, &edges);
    EXPECT_EQ(edges, 4);
    run_graph(graph);
    EXPECT_EQ(read_int(numbers), 123);
}

CASE(capture, cannot_end_with_a_branch_left_open, FROM_MANUAL)
{
    int *numbers = device_ints(2);
    hipStream_t side = new_stream(hipStreamDefault);
    hipStream_t stream = captured_stream(hipStreamCaptureModeGlobal);
    hipGraph_t graph;
    order(stream, side);
    append_digit(numbers, 1, stream);
    append_digit(numbers + 1, 2, side);
    GIVES(hipErrorStreamCaptureUnjoined, hipStreamEndCapture, stream, &graph);
}

CASE(capture, cannot_merge_with_another, OUR_CHOICE)
{
    hipStream_t first = captured_stream(hipStreamCaptureModeRelaxed);
    hipStream_t second = captured_stream(hipStreamCaptureModeRelaxed);
    hipEvent_t event = new_event();
    OK(hipEventRecord, event, first);
    GIVES(hipErrorStreamCaptureMerge, hipStreamWaitEvent, second, event, 0);
    EXPECT_EQ(status_of(first), hipStreamCaptureStatusInvalidated);
}

CASE(capture, goes_on_from_nodes_of_a_given_graph, FROM_MANUAL)
{
    int *number = device_ints(1);
    hipGraph_t graph = new_graph(), current = NULL;
    hipGraphNode_t first = add_digit(graph, NULL, number, 1);
    hipStream_t stream = new_stream(hipStreamDefault);
    module_kernel("append_digit");
    OK(hipStreamBeginCaptureToGraph, stream, graph, &first, NULL, 1, hipStreamCaptureModeGlobal);
    append_digit(number, 2, stream);

    hipStreamCaptureStatus status;
    const hipGraphNode_t *last = NULL;
    size_t count = 0;
    OK(hipStreamGetCaptureInfo_v2, stream, &status, NULL, &current, &last, &count);
    REQUIRE(current == graph && count == 1);
    hipGraphNode_t third = add_digit(graph, *last, number, 3);
    OK(hipStreamUpdateCaptureDependencies, stream, &third, 1, hipStreamSetCaptureDependencies);
    append_digit(number, 4, stream);
    EXPECT(end_capture(stream) == graph);
    run_graph(graph);
    EXPECT_EQ(read_int(number), 1234);
}

CASE(capture, turns_ordered_allocations_into_nodes, FROM_MANUAL)
{
    int *result = device_ints(1), *scratch = NULL;
    hipStream_t stream = captured_stream(hipStreamCaptureModeGlobal);
    OK(hipMallocAsync, (void **)&scratch, sizeof *scratch, stream);
    OK(hipMemsetD32Async, scratch, 4, 1, stream);
    append_digit(scratch, 2, stream);
    OK(hipMemcpyAsync, result, scratch, sizeof *result, hipMemcpyDeviceToDevice, stream);
    OK(hipFreeAsync, scratch, stream);
    hipGraphExec_t executable = instantiate(end_capture(stream));
    run_executable(executable);
    run_executable(executable);
    EXPECT_EQ(read_int(result), 42);
}

CASE(capture, records_the_launch_of_a_graph, OUR_CHOICE)
{
    int *number = device_ints(1);
    hipGraph_t inner = new_graph();
    add_digit(inner, NULL, number, 1);
    hipGraphExec_t executable = instantiate(inner);
    hipStream_t stream = captured_stream(hipStreamCaptureModeGlobal);
    OK(hipGraphLaunch, executable, stream);
    append_digit(number, 2, stream);
    run_graph(end_capture(stream));
    EXPECT_EQ(read_int(number), 12);
}

/* What spoils a capture. */

static void
expect_spoiled(hipStream_t stream)
{
    hipGraph_t graph;
    EXPECT_EQ(status_of(stream), hipStreamCaptureStatusInvalidated);
    GIVES(hipErrorStreamCaptureInvalidated, hipLaunchHostFunc, stream, count_call, NULL);
    GIVES(hipErrorStreamCaptureInvalidated, hipStreamEndCapture, stream, &graph);
    EXPECT(graph == NULL);
}

CASE(capture, is_spoiled_by_waiting_for_it, FROM_MANUAL)
{
    hipStream_t stream = captured_stream(hipStreamCaptureModeRelaxed);
    GIVES(hipErrorStreamCaptureUnsupported, hipStreamSynchronize, stream);
    expect_spoiled(stream);

    stream = captured_stream(hipStreamCaptureModeRelaxed);
    GIVES(hipErrorStreamCaptureUnsupported, hipDeviceSynchronize);
    expect_spoiled(stream);

    hipEvent_t event = new_event();
    stream = captured_stream(hipStreamCaptureModeRelaxed);
    OK(hipEventRecord, event, stream);
    GIVES(hipErrorCapturedEvent, hipEventQuery, event);
    expect_spoiled(stream);
    OK(hipEventQuery, event);
}

CASE(capture, is_spoiled_by_a_blocking_call_on_the_null_stream, FROM_MANUAL)
{
    need_legacy_stream();
    int *number = device_ints(1);
    hipStream_t stream = captured_stream(hipStreamCaptureModeRelaxed);
    hipStreamCaptureStatus status;
    GIVES(hipErrorStreamCaptureImplicit, hipStreamIsCapturing, NULL, &status);
    EXPECT_EQ(status_of(stream), hipStreamCaptureStatusActive);
    GIVES(hipErrorStreamCaptureImplicit, hipMemset, number, 0, sizeof *number);
    expect_spoiled(stream);
}

static void *
allocate(void *code)
{
    void *pointer;
    *(hipError_t *)code = API(hipMalloc)(&pointer, 4);
    return NULL;
}

static hipError_t
allocate_in_another_thread(void)
{
    hipError_t code = hipErrorUnknown;
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, allocate, &code) == 0);
    pthread_join(thread, NULL);
    return code;
}

CASE(capture, its_mode_says_who_may_allocate, FROM_MANUAL)
{
    void *pointer;
    hipStream_t stream = captured_stream(hipStreamCaptureModeGlobal);
    EXPECT_EQ(allocate_in_another_thread(), hipErrorStreamCaptureUnsupported);
    expect_spoiled(stream);

    stream = captured_stream(hipStreamCaptureModeThreadLocal);
    EXPECT_EQ(allocate_in_another_thread(), hipSuccess);
    hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;
    OK(hipThreadExchangeStreamCaptureMode, &mode);
    EXPECT_EQ(mode, hipStreamCaptureModeGlobal);
    OK(hipMalloc, &pointer, 4);
    OK(hipThreadExchangeStreamCaptureMode, &mode);
    GIVES(hipErrorStreamCaptureUnsupported, hipMalloc, &pointer, 4);
    expect_spoiled(stream);

    stream = captured_stream(hipStreamCaptureModeRelaxed);
    OK(hipMalloc, &pointer, 4);
    end_capture(stream);
}

static void *
end_from_here(void *stream)
{
    hipGraph_t graph;
    GIVES(hipErrorStreamCaptureWrongThread, hipStreamEndCapture, stream, &graph);
    return NULL;
}

CASE(capture, refuses_calls_out_of_turn, FROM_VENDOR_CODE)
{
    hipStreamCaptureMode mode = hipStreamCaptureModeGlobal;
    hipStream_t idle = new_stream(hipStreamDefault), stream = captured_stream(mode);
    hipGraph_t graph;
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, end_from_here, stream) == 0);
    pthread_join(thread, NULL);
    GIVES(hipErrorIllegalState, hipStreamBeginCapture, stream, mode);
    GIVES(hipErrorIllegalState, hipStreamEndCapture, idle, &graph);
    GIVES(hipErrorIllegalState, hipStreamUpdateCaptureDependencies, idle, NULL, 0, 0);
    GIVES(hipErrorStreamCaptureUnsupported, hipStreamBeginCapture, hipStreamLegacy, mode);
    INVALID(hipStreamBeginCaptureToGraph, idle, NULL, NULL, NULL, 0, mode);
    INVALID(hipStreamIsCapturing, stream, NULL);
    INVALID(hipStreamGetCaptureInfo, stream, NULL, NULL);
    INVALID(hipStreamGetCaptureInfo_v2, stream, NULL, NULL, NULL, NULL, NULL);
    INVALID(hipThreadExchangeStreamCaptureMode, NULL);

    OK(hipStreamDestroy, stream);
    OK(hipDeviceSynchronize);
}

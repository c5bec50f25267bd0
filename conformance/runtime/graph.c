/* graph.c: graphs and capture. The driver API's cases go deeper; these show that each of the
 * runtime's calls reaches the driver's with its arguments. */
#include "conformance/runtime/support.h"

static cudaGraphNode_t
add_empty(cudaGraph_t graph, const cudaGraphNode_t *after)
{
    cudaGraphNode_t node;
    OK(cudaGraphAddEmptyNode, &node, graph, after, after != NULL);
    return node;
}

CASE(graph, has_nodes_and_edges, FROM_HARDWARE)
{
    cudaGraph_t graph = new_graph(), clone;
    cudaGraphNode_t a = add_empty(graph, NULL), b = add_empty(graph, &a),
                    c = add_empty(graph, NULL);
    cudaGraphNode_t found[2], from[2];
    size_t count = 2;
    NEWER_OK(cudaGraphAddDependencies, _v2, graph, &b, &c, NULL, 1);
    NEWER_OK(cudaGraphRemoveDependencies, _v2, graph, &a, &b, NULL, 1);
    NEWER_OK(cudaGraphGetEdges, _v2, graph, from, found, NULL, &count);
    EXPECT(count == 1 && from[0] == b && found[0] == c);
    NEWER_OK(cudaGraphNodeGetDependencies, _v2, c, found, NULL, &count);
    EXPECT(found[0] == b);
    NEWER_OK(cudaGraphNodeGetDependentNodes, _v2, b, found, NULL, &count);
    EXPECT(found[0] == c);
    OK(cudaGraphGetRootNodes, graph, NULL, &count);
    EXPECT_EQ(count, 2);

    enum cudaGraphNodeType type;
    OK(cudaGraphClone, &clone, graph);
    OK(cudaGraphNodeFindInClone, found, b, clone);
    OK(cudaGraphNodeGetType, found[0], &type);
    EXPECT_EQ(type, cudaGraphNodeTypeEmpty);
    OK(cudaGraphDestroyNode, found[0]);
    OK(cudaGraphGetNodes, clone, NULL, &count);
    EXPECT_EQ(count, 2);
    OK(cudaGraphDebugDotPrint, clone, "/dev/null", cudaGraphDebugDotFlagsVerbose);
    OK(cudaGraphDestroy, clone);

    NEWER_GIVES(cudaErrorInvalidValue, cudaGraphAddDependencies, _v2, graph, &a, &a, NULL, 1);
    NEWER_GIVES(cudaErrorInvalidValue, cudaGraphRemoveDependencies, _v2, graph, &a, &b, NULL, 1);
    NEWER_GIVES(cudaErrorInvalidValue, cudaGraphGetEdges, _v2, NULL, from, found, NULL, &count);
    NEWER_GIVES(cudaErrorInvalidValue, cudaGraphNodeGetDependencies, _v2, NULL, found, NULL,
                &count);
    NEWER_GIVES(cudaErrorInvalidValue, cudaGraphNodeGetDependentNodes, _v2, NULL, found, NULL,
                &count);
    INVALID(cudaGraphCreate, &clone, 1);
    INVALID(cudaGraphDestroy, NULL);
    INVALID(cudaGraphClone, &clone, NULL);
    INVALID(cudaGraphNodeFindInClone, found, b, graph);
    INVALID(cudaGraphDestroyNode, NULL);
    INVALID(cudaGraphNodeGetType, NULL, &type);
    INVALID(cudaGraphGetNodes, NULL, NULL, &count);
    INVALID(cudaGraphGetRootNodes, NULL, NULL, &count);
    INVALID(cudaGraphAddEmptyNode, found, NULL, NULL, 0);
    INVALID(cudaGraphDebugDotPrint, NULL, "/dev/null", 0);
}

static cudaGraph_t
capture_digit(int *number, int digit)
{
    cudaStream_t stream = new_stream();
    cudaGraph_t graph;
    OK(cudaStreamBeginCapture, stream, cudaStreamCaptureModeGlobal);
    append_digit(number, digit, stream);
    OK(cudaStreamEndCapture, stream, &graph);
    return graph;
}

CASE(graph, is_instantiated_and_updated, FROM_HARDWARE)
{
    int *number = device_ints(1);
    cudaGraph_t graph = new_graph(), child;
    cudaGraphNode_t node, inner;
    cudaGraphExec_t executable;
    cudaGraphInstantiateParams parameters = {.flags = cudaGraphInstantiateFlagAutoFreeOnLaunch,
                                             .result_out = cudaGraphInstantiateError};
    unsigned long long flags;
    OK(cudaGraphAddChildGraphNode, &node, graph, NULL, 0, capture_digit(number, 1));
    OK(cudaGraphChildGraphNodeGetGraph, node, &child);
    OK(cudaGraphGetNodes, child, &inner, &(size_t){1});
    OK(cudaGraphInstantiateWithParams, &executable, graph, &parameters);
    EXPECT_EQ(parameters.result_out, cudaGraphInstantiateSuccess);
    OK(cudaGraphExecGetFlags, executable, &flags);
    EXPECT_EQ(flags, cudaGraphInstantiateFlagAutoFreeOnLaunch);
    OK(cudaGraphUpload, executable, NULL);
    run(executable);
    OK(cudaGraphExecChildGraphNodeSetParams, executable, node, capture_digit(number, 2));
    run(executable);
    cudaGraphExecUpdateResultInfo info;
    OK(cudaGraphExecUpdate, executable, graph, &info);
    run(executable);
    EXPECT_EQ(read_int(number), 121);

    GIVES(cudaErrorGraphExecUpdateFailure, cudaGraphExecUpdate, executable, new_graph(), &info);
    EXPECT_EQ(info.result, cudaGraphExecUpdateErrorTopologyChanged);
    INVALID(cudaGraphExecChildGraphNodeSetParams, executable, node, NULL);
    OK(cudaGraphExecDestroy, executable);
    INVALID(cudaGraphAddChildGraphNode, &node, graph, NULL, 0, NULL);
    INVALID(cudaGraphChildGraphNodeGetGraph, inner, &child);
    INVALID(cudaGraphInstantiateWithFlags, &executable, NULL, 0);
    INVALID(cudaGraphInstantiateWithParams, &executable, NULL, &parameters);
    INVALID(cudaGraphExecGetFlags, NULL, &flags);
    INVALID(cudaGraphUpload, NULL, NULL);
    INVALID(cudaGraphLaunch, NULL, NULL);
    INVALID(cudaGraphExecDestroy, NULL);
}

CASE(graph, is_instantiated_with_three_arguments, FROM_HARDWARE | ONLY_CUDA)
{
    int *number = device_ints(1);
    cudaGraphExec_t executable;
    OK(cudaGraphInstantiate, &executable, capture_digit(number, 3), 0);
    run(executable);
    EXPECT_EQ(read_int(number), 3);
    INVALID(cudaGraphInstantiate, &executable, new_graph(), NO_SUCH_VALUE);
}

CASE(capture, is_seen_and_steered, FROM_HARDWARE)
{
    cudaStream_t stream = new_stream();
    cudaGraph_t graph = new_graph(), same;
    cudaGraphNode_t first = add_empty(graph, NULL), second = add_empty(graph, NULL);
    const cudaGraphNode_t *frontier;
    enum cudaStreamCaptureStatus status;
    size_t count;
    NEWER_GIVES(cudaErrorIllegalState, cudaStreamUpdateCaptureDependencies, _v2, stream, &second,
                NULL, 1, 0);
    GIVES(cudaErrorIllegalState, cudaStreamEndCapture, stream, &same);
    OK(cudaStreamBeginCaptureToGraph, stream, graph, &first, NULL, 1, cudaStreamCaptureModeGlobal);
    NEWER_OK(cudaStreamUpdateCaptureDependencies, _v2, stream, &second, NULL, 1, 0);
    NEWER_OK(cudaStreamGetCaptureInfo, _v3, stream, &status, NULL, &same, &frontier, NULL, &count);
    EXPECT(status == cudaStreamCaptureStatusActive && same == graph && count == 2);
    GIVES(cudaErrorStreamCaptureImplicit, cudaStreamIsCapturing, cudaStreamLegacy, &status);
    NEWER_GIVES(cudaErrorStreamCaptureImplicit, cudaStreamGetCaptureInfo, _v3, cudaStreamLegacy,
                &status, NULL, NULL, NULL, NULL, NULL);
    GIVES(cudaErrorIllegalState, cudaStreamBeginCapture, stream, cudaStreamCaptureModeGlobal);

    enum cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    void *memory;
    OK(cudaThreadExchangeStreamCaptureMode, &mode);
    OK(cudaMalloc, &memory, 4);
    OK(cudaThreadExchangeStreamCaptureMode, &mode);
    EXPECT_EQ(mode, cudaStreamCaptureModeRelaxed);
    GIVES(cudaErrorStreamCaptureUnsupported, cudaMalloc, &memory, 4);
    OK(cudaStreamIsCapturing, stream, &status);
    EXPECT_EQ(status, cudaStreamCaptureStatusInvalidated);
    GIVES(cudaErrorStreamCaptureInvalidated, cudaStreamEndCapture, stream, &same);
    INVALID(cudaStreamBeginCaptureToGraph, stream, new_graph(), NULL, NULL, 0, NO_SUCH_VALUE);
}

static void
post(void *semaphore)
{
    sem_post(semaphore);
}

CASE(user_object, ends_with_its_last_reference, FROM_HARDWARE)
{
    sem_t ended;
    cudaUserObject_t object, other;
    cudaGraph_t graph = new_graph();
    REQUIRE(sem_init(&ended, 0, 0) == 0);
    OK(cudaUserObjectCreate, &object, &ended, post, 1, cudaUserObjectNoDestructorSync);
    OK(cudaUserObjectRetain, object, 1);
    OK(cudaGraphRetainUserObject, graph, object, 1, cudaGraphUserObjectMove);
    INVALID(cudaUserObjectCreate, &other, &ended, post, 1, 0);
    INVALID(cudaUserObjectRetain, object, 0);
    INVALID(cudaUserObjectRelease, object, 0);
    INVALID(cudaGraphRetainUserObject, NULL, object, 1, 0);
    INVALID(cudaGraphReleaseUserObject, NULL, object, 1);
    OK(cudaUserObjectRelease, object, 1);
    EXPECT(sem_trywait(&ended) != 0);
    OK(cudaGraphReleaseUserObject, graph, object, 1);
    EXPECT(sem_wait(&ended) == 0);
}

CASE(graph, allocates_and_frees, FROM_HARDWARE)
{
    cudaGraph_t graph = new_graph();
    cudaGraphNode_t allocation, release;
    struct cudaMemAllocNodeParams wanted = {
        {cudaMemAllocationTypePinned, .location = {cudaMemLocationTypeDevice, 0}}, .bytesize = 64};
    struct cudaMemAllocNodeParams found;
    void *freed;
    uint64_t bytes = 0;
    OK(cudaGraphAddMemAllocNode, &allocation, graph, NULL, 0, &wanted);
    OK(cudaGraphAddMemFreeNode, &release, graph, &allocation, 1, wanted.dptr);
    OK(cudaGraphMemAllocNodeGetParams, allocation, &found);
    OK(cudaGraphMemFreeNodeGetParams, release, &freed);
    EXPECT(found.bytesize == 64 && found.dptr == wanted.dptr && freed == wanted.dptr);
    run(instantiate(graph));
    OK(cudaDeviceGetGraphMemAttribute, 0, cudaGraphMemAttrReservedMemCurrent, &bytes);
    EXPECT(bytes >= 64);
    INVALID(cudaDeviceSetGraphMemAttribute, 0, cudaGraphMemAttrReservedMemHigh, &bytes);
    OK(cudaDeviceGraphMemTrim, 0);
    OK(cudaDeviceSetGraphMemAttribute, 0, cudaGraphMemAttrReservedMemHigh, &(uint64_t){0});
    OK(cudaDeviceGetGraphMemAttribute, 0, cudaGraphMemAttrReservedMemHigh, &bytes);
    EXPECT_EQ(bytes, 0);

    INVALID(cudaGraphAddMemAllocNode, &allocation, NULL, NULL, 0, &wanted);
    INVALID(cudaGraphAddMemFreeNode, &release, graph, NULL, 0, NULL);
    INVALID(cudaGraphMemAllocNodeGetParams, release, &found);
    INVALID(cudaGraphMemFreeNodeGetParams, allocation, &freed);
    INVALID(cudaDeviceGetGraphMemAttribute, 0, NO_SUCH_VALUE, &bytes);
    BAD_DEVICE(cudaDeviceGraphMemTrim, NO_SUCH_DEVICE);
}

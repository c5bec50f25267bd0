/* other_releases.h: some functions changed their parameters from one release of CUDA to the next.
 * C++ gets the other forms as overloads, so that a program builds whichever it was written for. */
#ifndef LS_CUDA_RUNTIME_API_OTHER_RELEASES_H
#define LS_CUDA_RUNTIME_API_OTHER_RELEASES_H

extern "C++" {

#ifdef LS_WITH_MUSA

inline cudaError_t
cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph, unsigned long long flags = 0)
{
    return cudaGraphInstantiateWithFlags(executable, graph, flags);
}

#else

inline cudaError_t
cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph, cudaGraphNode_t *error_node,
                     char *log, size_t log_bytes)
{
    if (error_node)
        *error_node = NULL;
    if (log && log_bytes)
        *log = '\0';
    return cudaGraphInstantiateWithFlags(executable, graph, 0);
}

#endif

inline cudaError_t
cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphNode_t *error_node,
                    cudaGraphExecUpdateResult *result)
{
    cudaGraphExecUpdateResultInfo info = {cudaGraphExecUpdateError, NULL, NULL};
    cudaError_t error = cudaGraphExecUpdate(executable, graph, &info);
    if (error_node)
        *error_node = info.errorNode;
    if (result)
        *result = info.result;
    return error;
}

#if __LS_RUNTIME_RELEASE < 13

inline cudaError_t
cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice, cudaMemLocation location)
{
    return cudaMemAdvise_v2(pointer, bytes, advice, location);
}

inline cudaError_t
cudaMemPrefetchAsync(const void *pointer, size_t bytes, cudaMemLocation location,
                     unsigned int flags, cudaStream_t stream = 0)
{
    return cudaMemPrefetchAsync_v2(pointer, bytes, location, flags, stream);
}

inline cudaError_t
cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies,
                 const cudaGraphEdgeData *edges, size_t count, cudaGraphNodeParams *parameters)
{
    return cudaGraphAddNode_v2(node, graph, dependencies, edges, count, parameters);
}

#else

namespace ls_cuda
{

inline cudaMemLocation
location_of(int device)
{
    cudaMemLocation host = {cudaMemLocationTypeHost, 0};
    cudaMemLocation location = {cudaMemLocationTypeDevice, device};
    return device == cudaCpuDeviceId ? host : location;
}

} // namespace ls_cuda

inline cudaError_t
cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice, int device)
{
    return cudaMemAdvise(pointer, bytes, advice, ls_cuda::location_of(device));
}

inline cudaError_t
cudaMemPrefetchAsync(const void *pointer, size_t bytes, int device, cudaStream_t stream = 0)
{
    return cudaMemPrefetchAsync(pointer, bytes, ls_cuda::location_of(device), 0, stream);
}

inline cudaError_t
cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies,
                 size_t count, cudaGraphNodeParams *parameters)
{
    return cudaGraphAddNode(node, graph, dependencies, NULL, count, parameters);
}

inline cudaError_t
cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                         size_t count)
{
    return cudaGraphAddDependencies(graph, from, to, NULL, count);
}

inline cudaError_t
cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                            const cudaGraphNode_t *to, size_t count)
{
    return cudaGraphRemoveDependencies(graph, from, to, NULL, count);
}

inline cudaError_t
cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to, size_t *count)
{
    return cudaGraphGetEdges(graph, from, to, NULL, count);
}

inline cudaError_t
cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes, size_t *count)
{
    return cudaGraphNodeGetDependencies(node, nodes, NULL, count);
}

inline cudaError_t
cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes, size_t *count)
{
    return cudaGraphNodeGetDependentNodes(node, nodes, NULL, count);
}

inline cudaError_t
cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus *status,
                         unsigned long long *id, cudaGraph_t *graph,
                         const cudaGraphNode_t **dependencies, size_t *count)
{
    return cudaStreamGetCaptureInfo(stream, status, id, graph, dependencies, NULL, count);
}

inline cudaError_t
cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *dependencies,
                                    size_t count, unsigned int flags = 0)
{
    return cudaStreamUpdateCaptureDependencies(stream, dependencies, NULL, count, flags);
}

#endif
}

#endif

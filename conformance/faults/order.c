/* order.c: faults of streams, events and graphs. */
#include "conformance/faults/wrapper.h"

CUresult
cuStreamCreate(CUstream *phStream, unsigned Flags)
{
    if (FAULT(streams_never_block) && Flags == CU_STREAM_DEFAULT)
        Flags = CU_STREAM_NON_BLOCKING;
    return REAL(cuStreamCreate)(phStream, Flags);
}

CUresult
cuStreamWaitEvent(CUstream hStream, CUevent hEvent, unsigned Flags)
{
    return FAULT(wait_for_event_is_dropped) ? CUDA_SUCCESS
                                            : REAL(cuStreamWaitEvent)(hStream, hEvent, Flags);
}

CUresult
cuStreamWaitValue32(CUstream stream, CUdeviceptr addr, cuuint32_t value, unsigned flags)
{
    return REAL(cuStreamWaitValue32)(stream, addr, value - FAULT(wait_for_value_ends_early), flags);
}

CUresult
cuStreamSynchronize(CUstream hStream)
{
    return FAULT(stream_synchronize_returns_at_once) ? CUDA_SUCCESS
                                                     : REAL(cuStreamSynchronize)(hStream);
}

CUresult
cuStreamQuery(CUstream hStream)
{
    CUresult code = REAL(cuStreamQuery)(hStream);
    return FAULT(stream_is_always_idle) && code == CUDA_ERROR_NOT_READY ? CUDA_SUCCESS : code;
}

CUresult
cuCtxSynchronize(void)
{
    return FAULT(context_waits_for_the_null_stream_only) ? REAL(cuStreamSynchronize)(NULL)
                                                         : REAL(cuCtxSynchronize)();
}

CUresult
cuEventRecord(CUevent hEvent, CUstream hStream)
{
    return REAL(cuEventRecord)(hEvent,
                               FAULT(event_is_recorded_in_the_null_stream) ? NULL : hStream);
}

CUresult
cuEventSynchronize(CUevent hEvent)
{
    return FAULT(event_synchronize_returns_at_once) ? CUDA_SUCCESS
                                                    : REAL(cuEventSynchronize)(hEvent);
}

CUresult
cuEventElapsedTime(float *pMilliseconds, CUevent hStart, CUevent hEnd)
{
    CUresult code = REAL(cuEventElapsedTime)(pMilliseconds, hStart, hEnd);
    if (FAULT(time_runs_backwards) && code == CUDA_SUCCESS)
        *pMilliseconds = -*pMilliseconds;
    return code;
}

CUresult
cuLaunchHostFunc(CUstream hStream, CUhostFn fn, void *userData)
{
    return REAL(cuLaunchHostFunc)(
        FAULT(host_function_takes_another_stream) ? CU_STREAM_PER_THREAD : hStream, fn, userData);
}

CUresult
cuGraphAddDependencies(CUgraph hGraph, const CUgraphNode *from, const CUgraphNode *to,
                       const CUgraphEdgeData *edgeData, size_t numDependencies)
{
    bool swaps = FAULT(edges_are_reversed);
    return REAL(cuGraphAddDependencies)(hGraph, swaps ? to : from, swaps ? from : to, edgeData,
                                        numDependencies);
}

CUresult
cuGraphAddKernelNode(CUgraphNode *phGraphNode, CUgraph hGraph, const CUgraphNode *dependencies,
                     size_t numDependencies, const CUDA_KERNEL_NODE_PARAMS *nodeParams)
{
    if (FAULT(third_dependency_is_dropped) && numDependencies > 2)
        numDependencies = 2;
    return REAL(cuGraphAddKernelNode)(phGraphNode, hGraph, dependencies, numDependencies,
                                      nodeParams);
}

CUresult
cuGraphLaunch(CUgraphExec hGraphExec, CUstream hStream)
{
    if (FAULT(graph_runs_twice))
        REAL(cuGraphLaunch)(hGraphExec, hStream);
    return REAL(cuGraphLaunch)(hGraphExec, FAULT(graph_takes_the_null_stream) ? NULL : hStream);
}

CUresult
cuStreamBeginCapture(CUstream hStream, CUstreamCaptureMode mode)
{
    if (FAULT(capture_is_always_relaxed) && mode < CU_STREAM_CAPTURE_MODE_RELAXED)
        mode = CU_STREAM_CAPTURE_MODE_RELAXED;
    return REAL(cuStreamBeginCapture)(hStream, mode);
}

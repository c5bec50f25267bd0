/* graph.c: the nodes that launch kernels, nodes of any type, and instantiation. */
#include "runtime/rt/copy.h"

#include <string.h>

static cudaError_t
kernel_to_driver(const cudaKernelNodeParams *from, CUDA_KERNEL_NODE_PARAMS *to)
{
    LS_RT_REQUIRE(from);
    *to = (CUDA_KERNEL_NODE_PARAMS){
        .gridDimX = from->gridDim.x,
        .gridDimY = from->gridDim.y,
        .gridDimZ = from->gridDim.z,
        .blockDimX = from->blockDim.x,
        .blockDimY = from->blockDim.y,
        .blockDimZ = from->blockDim.z,
        .sharedMemBytes = from->sharedMemBytes,
        .kernelParams = from->kernelParams,
        .extra = from->extra,
    };
    return ls_rt_function(from->func, &to->func);
}

cudaError_t
ls_cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph,
                          const cudaGraphNode_t *dependencies, size_t count,
                          const cudaKernelNodeParams *parameters)
{
    CUDA_KERNEL_NODE_PARAMS launch;
    LS_RT_TRY(kernel_to_driver(parameters, &launch));
    return ls_rt_from(cuGraphAddKernelNode_v2(node, graph, dependencies, count, &launch));
}

cudaError_t
ls_cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams *parameters)
{
    CUDA_KERNEL_NODE_PARAMS launch;
    LS_RT_TRY(kernel_to_driver(parameters, &launch));
    return ls_rt_from(cuGraphKernelNodeSetParams_v2(node, &launch));
}

cudaError_t
ls_cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                    const cudaKernelNodeParams *parameters)
{
    CUDA_KERNEL_NODE_PARAMS launch;
    LS_RT_TRY(kernel_to_driver(parameters, &launch));
    return ls_rt_from(cuGraphExecKernelNodeSetParams_v2(executable, node, &launch));
}

cudaError_t
ls_cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams *parameters)
{
    LS_RT_REQUIRE(parameters);
    CUDA_KERNEL_NODE_PARAMS launch;
    LS_RT_TRY(cuGraphKernelNodeGetParams_v2(node, &launch));
    *parameters = (cudaKernelNodeParams){
        .func = ls_rt_kernel_of(launch.func),
        .gridDim = {launch.gridDimX, launch.gridDimY, launch.gridDimZ},
        .blockDim = {launch.blockDimX, launch.blockDimY, launch.blockDimZ},
        .sharedMemBytes = launch.sharedMemBytes,
        .kernelParams = launch.kernelParams,
        .extra = launch.extra,
    };
    return cudaSuccess;
}

/* The types that are not named here are laid out as the driver's. */
static cudaError_t
node_to_driver(const cudaGraphNodeParams *from, CUgraphNodeParams *to)
{
    LS_RT_REQUIRE(from);
    memcpy(to, from, sizeof *to);
    switch (from->type) {
    case cudaGraphNodeTypeKernel:
        return kernel_to_driver(&from->kernel, &to->kernel);
    case cudaGraphNodeTypeMemcpy:
        to->memcpy.copyCtx = ls_rt_context();
        return ls_rt_box_to_driver(&from->memcpy.copyParams, &to->memcpy.copyParams);
    case cudaGraphNodeTypeMemset:
        to->memset.ctx = ls_rt_context();
        return cudaSuccess;
    case cudaGraphNodeTypeConditional:
        to->conditional.ctx = ls_rt_context();
        return cudaSuccess;
    default:
        return cudaSuccess;
    }
}

cudaError_t
ls_cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies,
                    const cudaGraphEdgeData *edges, size_t count, cudaGraphNodeParams *parameters)
{
    CUgraphNodeParams converted;
    LS_RT_TRY(node_to_driver(parameters, &converted));
    LS_RT_TRY(cuGraphAddNode_v2(node, graph, dependencies, (const CUgraphEdgeData *)edges, count,
                                &converted));
    if (parameters->type == cudaGraphNodeTypeMemAlloc)
        parameters->alloc.dptr = (void *)converted.alloc.dptr;
    if (parameters->type == cudaGraphNodeTypeConditional)
        parameters->conditional.phGraph_out = converted.conditional.phGraph_out;
    return cudaSuccess;
}

cudaError_t
ls_cudaGraphNodeSetParams(cudaGraphNode_t node, cudaGraphNodeParams *parameters)
{
    CUgraphNodeParams converted;
    LS_RT_TRY(node_to_driver(parameters, &converted));
    return ls_rt_from(cuGraphNodeSetParams(node, &converted));
}

cudaError_t
ls_cudaGraphExecNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                              cudaGraphNodeParams *parameters)
{
    CUgraphNodeParams converted;
    LS_RT_TRY(node_to_driver(parameters, &converted));
    return ls_rt_from(cuGraphExecNodeSetParams(executable, node, &converted));
}

cudaError_t
ls_cudaGraphInstantiateWithParams(cudaGraphExec_t *executable, cudaGraph_t graph,
                                  cudaGraphInstantiateParams *parameters)
{
    LS_RT_REQUIRE(parameters);
    CUDA_GRAPH_INSTANTIATE_PARAMS converted = {
        .flags = parameters->flags, .hUploadStream = ls_rt_stream(parameters->uploadStream)};
    CUresult result = cuGraphInstantiateWithParams(executable, graph, &converted);
    parameters->errNode_out = converted.hErrNode_out;
    parameters->result_out = (cudaGraphInstantiateResult)converted.result_out;
    return ls_rt_from(result);
}

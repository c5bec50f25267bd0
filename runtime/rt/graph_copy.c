/* graph_copy.c: the nodes that copy. Each of the four ways to describe a copy can add a node,
 * change one, or change one in an executable graph. */
#include "runtime/rt/copy.h"

static cudaMemcpy3DParms
range(void *dst, const void *src, size_t bytes, cudaMemcpyKind kind)
{
    return (cudaMemcpy3DParms){.srcPtr = {(void *)src, bytes, bytes, 1},
                               .dstPtr = {dst, bytes, bytes, 1},
                               .extent = {bytes, 1, 1},
                               .kind = kind};
}

cudaError_t
ls_cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, cudaMemcpy3DParms *box)
{
    LS_RT_REQUIRE(box);
    CUDA_MEMCPY3D copy;
    LS_RT_TRY(cuGraphMemcpyNodeGetParams(node, &copy));
    return ls_rt_box_from_driver(&copy, box);
}

cudaError_t
ls_cudaGraphAddMemcpyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                          const cudaGraphNode_t *dependencies, size_t count,
                          const cudaMemcpy3DParms *box)
{
    CUDA_MEMCPY3D copy;
    LS_RT_TRY(ls_rt_box_to_driver(box, &copy));
    return ls_rt_from(
        cuGraphAddMemcpyNode(node, graph, dependencies, count, &copy, ls_rt_context()));
}

cudaError_t
ls_cudaGraphAddMemcpyNode1D(cudaGraphNode_t *node, cudaGraph_t graph,
                            const cudaGraphNode_t *dependencies, size_t count, void *dst,
                            const void *src, size_t bytes, cudaMemcpyKind kind)
{
    cudaMemcpy3DParms box = range(dst, src, bytes, kind);
    return ls_cudaGraphAddMemcpyNode(node, graph, dependencies, count, &box);
}

cudaError_t
ls_cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                  const cudaGraphNode_t *dependencies, size_t count,
                                  const void *symbol, const void *src, size_t bytes, size_t offset,
                                  cudaMemcpyKind kind)
{
    void *dst;
    LS_RT_TRY(ls_rt_symbol_side(symbol, offset, bytes, kind, true, &dst));
    return ls_cudaGraphAddMemcpyNode1D(node, graph, dependencies, count, dst, src, bytes, kind);
}

cudaError_t
ls_cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                    const cudaGraphNode_t *dependencies, size_t count, void *dst,
                                    const void *symbol, size_t bytes, size_t offset,
                                    cudaMemcpyKind kind)
{
    void *src;
    LS_RT_TRY(ls_rt_symbol_side(symbol, offset, bytes, kind, false, &src));
    return ls_cudaGraphAddMemcpyNode1D(node, graph, dependencies, count, dst, src, bytes, kind);
}

cudaError_t
ls_cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node, const cudaMemcpy3DParms *box)
{
    CUDA_MEMCPY3D copy;
    LS_RT_TRY(ls_rt_box_to_driver(box, &copy));
    return ls_rt_from(cuGraphMemcpyNodeSetParams(node, &copy));
}

cudaError_t
ls_cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void *dst, const void *src, size_t bytes,
                                  cudaMemcpyKind kind)
{
    cudaMemcpy3DParms box = range(dst, src, bytes, kind);
    return ls_cudaGraphMemcpyNodeSetParams(node, &box);
}

cudaError_t
ls_cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const void *symbol, const void *src,
                                        size_t bytes, size_t offset, cudaMemcpyKind kind)
{
    void *dst;
    LS_RT_TRY(ls_rt_symbol_side(symbol, offset, bytes, kind, true, &dst));
    return ls_cudaGraphMemcpyNodeSetParams1D(node, dst, src, bytes, kind);
}

cudaError_t
ls_cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void *dst, const void *symbol,
                                          size_t bytes, size_t offset, cudaMemcpyKind kind)
{
    void *src;
    LS_RT_TRY(ls_rt_symbol_side(symbol, offset, bytes, kind, false, &src));
    return ls_cudaGraphMemcpyNodeSetParams1D(node, dst, src, bytes, kind);
}

cudaError_t
ls_cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                    const cudaMemcpy3DParms *box)
{
    CUDA_MEMCPY3D copy;
    LS_RT_TRY(ls_rt_box_to_driver(box, &copy));
    return ls_rt_from(cuGraphExecMemcpyNodeSetParams(executable, node, &copy, ls_rt_context()));
}

cudaError_t
ls_cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t executable, cudaGraphNode_t node, void *dst,
                                      const void *src, size_t bytes, cudaMemcpyKind kind)
{
    cudaMemcpy3DParms box = range(dst, src, bytes, kind);
    return ls_cudaGraphExecMemcpyNodeSetParams(executable, node, &box);
}

cudaError_t
ls_cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t executable, cudaGraphNode_t node,
                                            const void *symbol, const void *src, size_t bytes,
                                            size_t offset, cudaMemcpyKind kind)
{
    void *dst;
    LS_RT_TRY(ls_rt_symbol_side(symbol, offset, bytes, kind, true, &dst));
    return ls_cudaGraphExecMemcpyNodeSetParams1D(executable, node, dst, src, bytes, kind);
}

cudaError_t
ls_cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t executable, cudaGraphNode_t node,
                                              void *dst, const void *symbol, size_t bytes,
                                              size_t offset, cudaMemcpyKind kind)
{
    void *src;
    LS_RT_TRY(ls_rt_symbol_side(symbol, offset, bytes, kind, false, &src));
    return ls_cudaGraphExecMemcpyNodeSetParams1D(executable, node, dst, src, bytes, kind);
}

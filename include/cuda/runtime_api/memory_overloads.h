/* memory_overloads.h: C++ forms of the functions that take pointers and device variables. */
#ifndef LS_CUDA_RUNTIME_API_MEMORY_OVERLOADS_H
#define LS_CUDA_RUNTIME_API_MEMORY_OVERLOADS_H

#include "../cuda_runtime_api.h"

namespace ls_cuda
{

template <typename T>
inline void **
untyped(T **pointer)
{
    return (void **)(void *)pointer;
}

template <typename T>
inline const void *
address_of(const T &symbol)
{
    return (const void *)__builtin_addressof(symbol);
}

} // namespace ls_cuda

/* Allocation. */

template <typename T>
inline cudaError_t
cudaMalloc(T **pointer, size_t bytes)
{
    return cudaMalloc(ls_cuda::untyped(pointer), bytes);
}

template <typename T>
inline cudaError_t
cudaMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height)
{
    return cudaMallocPitch(ls_cuda::untyped(pointer), pitch, width, height);
}

template <typename T>
inline cudaError_t
cudaMallocManaged(T **pointer, size_t bytes, unsigned int flags = cudaMemAttachGlobal)
{
    return cudaMallocManaged(ls_cuda::untyped(pointer), bytes, flags);
}

template <typename T>
inline cudaError_t
cudaHostAlloc(T **pointer, size_t bytes, unsigned int flags)
{
    return cudaHostAlloc(ls_cuda::untyped(pointer), bytes, flags);
}

template <typename T>
inline cudaError_t
cudaMallocHost(T **pointer, size_t bytes, unsigned int flags = 0)
{
    return cudaHostAlloc(ls_cuda::untyped(pointer), bytes, flags);
}

template <typename T>
inline cudaError_t
cudaHostGetDevicePointer(T **pointer, void *host, unsigned int flags)
{
    return cudaHostGetDevicePointer(ls_cuda::untyped(pointer), host, flags);
}

template <typename T>
inline cudaError_t
cudaMallocAsync(T **pointer, size_t bytes, cudaStream_t stream)
{
    return cudaMallocAsync(ls_cuda::untyped(pointer), bytes, stream);
}

template <typename T>
inline cudaError_t
cudaMallocFromPoolAsync(T **pointer, size_t bytes, cudaMemPool_t pool, cudaStream_t stream)
{
    return cudaMallocFromPoolAsync(ls_cuda::untyped(pointer), bytes, pool, stream);
}

template <typename T>
inline cudaError_t
cudaMallocAsync(T **pointer, size_t bytes, cudaMemPool_t pool, cudaStream_t stream)
{
    return cudaMallocFromPoolAsync(ls_cuda::untyped(pointer), bytes, pool, stream);
}

template <typename T>
inline cudaError_t
cudaStreamAttachMemAsync(cudaStream_t stream, T *pointer, size_t bytes = 0,
                         unsigned int flags = cudaMemAttachSingle)
{
    return cudaStreamAttachMemAsync(stream, (void *)pointer, bytes, flags);
}

/* Device variables. */

template <typename T>
inline cudaError_t
cudaGetSymbolAddress(void **pointer, const T &symbol)
{
    return cudaGetSymbolAddress(pointer, ls_cuda::address_of(symbol));
}

template <typename T>
inline cudaError_t
cudaGetSymbolSize(size_t *bytes, const T &symbol)
{
    return cudaGetSymbolSize(bytes, ls_cuda::address_of(symbol));
}

template <typename T>
inline cudaError_t
cudaMemcpyToSymbol(const T &symbol, const void *src, size_t bytes, size_t offset = 0,
                   cudaMemcpyKind kind = cudaMemcpyHostToDevice)
{
    return cudaMemcpyToSymbol(ls_cuda::address_of(symbol), src, bytes, offset, kind);
}

template <typename T>
inline cudaError_t
cudaMemcpyToSymbolAsync(const T &symbol, const void *src, size_t bytes, size_t offset = 0,
                        cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0)
{
    return cudaMemcpyToSymbolAsync(ls_cuda::address_of(symbol), src, bytes, offset, kind, stream);
}

template <typename T>
inline cudaError_t
cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                               const cudaGraphNode_t *dependencies, size_t count, const T &symbol,
                               const void *src, size_t bytes, size_t offset, cudaMemcpyKind kind)
{
    return cudaGraphAddMemcpyNodeToSymbol(node, graph, dependencies, count,
                                          ls_cuda::address_of(symbol), src, bytes, offset, kind);
}

template <typename T>
inline cudaError_t
cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const T &symbol, const void *src,
                                     size_t bytes, size_t offset, cudaMemcpyKind kind)
{
    return cudaGraphMemcpyNodeSetParamsToSymbol(node, ls_cuda::address_of(symbol), src, bytes,
                                                offset, kind);
}

template <typename T>
inline cudaError_t
cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t executable, cudaGraphNode_t node,
                                         const T &symbol, const void *src, size_t bytes,
                                         size_t offset, cudaMemcpyKind kind)
{
    return cudaGraphExecMemcpyNodeSetParamsToSymbol(executable, node, ls_cuda::address_of(symbol),
                                                    src, bytes, offset, kind);
}

template <typename T>
inline cudaError_t
cudaMemcpyFromSymbol(void *dst, const T &symbol, size_t bytes, size_t offset = 0,
                     cudaMemcpyKind kind = cudaMemcpyDeviceToHost)
{
    return cudaMemcpyFromSymbol(dst, ls_cuda::address_of(symbol), bytes, offset, kind);
}

template <typename T>
inline cudaError_t
cudaMemcpyFromSymbolAsync(void *dst, const T &symbol, size_t bytes, size_t offset = 0,
                          cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0)
{
    return cudaMemcpyFromSymbolAsync(dst, ls_cuda::address_of(symbol), bytes, offset, kind, stream);
}

template <typename T>
inline cudaError_t
cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                 const cudaGraphNode_t *dependencies, size_t count, void *dst,
                                 const T &symbol, size_t bytes, size_t offset, cudaMemcpyKind kind)
{
    return cudaGraphAddMemcpyNodeFromSymbol(node, graph, dependencies, count, dst,
                                            ls_cuda::address_of(symbol), bytes, offset, kind);
}

template <typename T>
inline cudaError_t
cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void *dst, const T &symbol,
                                       size_t bytes, size_t offset, cudaMemcpyKind kind)
{
    return cudaGraphMemcpyNodeSetParamsFromSymbol(node, dst, ls_cuda::address_of(symbol), bytes,
                                                  offset, kind);
}

template <typename T>
inline cudaError_t
cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t executable, cudaGraphNode_t node,
                                           void *dst, const T &symbol, size_t bytes, size_t offset,
                                           cudaMemcpyKind kind)
{
    return cudaGraphExecMemcpyNodeSetParamsFromSymbol(
        executable, node, dst, ls_cuda::address_of(symbol), bytes, offset, kind);
}

/* Other objects. */

inline cudaError_t
cudaEventCreate(cudaEvent_t *event, unsigned int flags)
{
    return cudaEventCreateWithFlags(event, flags);
}

template <typename T>
inline cudaError_t
cudaUserObjectCreate(cudaUserObject_t *object, T *owned, unsigned int references,
                     unsigned int flags)
{
    return cudaUserObjectCreate(
        object, owned, [](void *pointer) { delete static_cast<T *>(pointer); }, references, flags);
}

#endif

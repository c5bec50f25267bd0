/* copy.h: the runtime's copies in the driver's terms, for streams and for graphs. */
#ifndef LS_RT_COPY_H
#define LS_RT_COPY_H

#include "runtime/rt/rt.h"

/* The stream of a call that waits for its copy or fill. */
#define LS_RT_BLOCKING ((cudaStream_t)UINTPTR_MAX)

/* The driver's blocking calls use the null stream. On the thread's own, the work is queued and then
 * waited for. */
static inline bool
ls_rt_driver_blocks(cudaStream_t stream)
{
    return stream == LS_RT_BLOCKING && !ls_rt_default_stream;
}

static inline CUstream
ls_rt_queue(cudaStream_t stream)
{
    return stream == LS_RT_BLOCKING ? ls_rt_default_stream : stream;
}

static inline cudaError_t
ls_rt_finish(CUresult queued, cudaStream_t stream)
{
    LS_RT_TRY(queued);
    return stream == LS_RT_BLOCKING ? ls_rt_from(cuStreamSynchronize(ls_rt_default_stream))
                                    : cudaSuccess;
}

/* Calls the driver's blocking or asynchronous form of a function, as the stream requires. */
#define LS_RT_SUBMIT(stream, blocking, asynchronous, ...)                                          \
    (ls_rt_driver_blocks(stream)                                                                   \
         ? ls_rt_from(blocking(__VA_ARGS__))                                                       \
         : ls_rt_finish(asynchronous(__VA_ARGS__, ls_rt_queue(stream)), stream))

/* Which memory each side of a copy of that kind is. */
cudaError_t ls_rt_copy_sides(cudaMemcpyKind kind, CUmemorytype *to, CUmemorytype *from);

/* Fails if that kind of copy has the host's memory on this side. */
cudaError_t ls_rt_check_on_device(cudaMemcpyKind kind, bool is_destination);

/* The place in a device variable that is the destination, or the source, of a copy. */
cudaError_t ls_rt_symbol_side(const void *symbol, size_t offset, size_t bytes, cudaMemcpyKind kind,
                              bool is_destination, void **address);

cudaError_t ls_rt_box_to_driver(const cudaMemcpy3DParms *box, CUDA_MEMCPY3D *copy);
cudaError_t ls_rt_box_from_driver(const CUDA_MEMCPY3D *copy, cudaMemcpy3DParms *box);

/* The same as ls_rt_box_to_driver, if an array's positions and widths count bytes. */
cudaError_t ls_rt_byte_box_to_driver(const cudaMemcpy3DParms *box, CUDA_MEMCPY3D *copy);

#endif

/* cuda_pipeline_primitives.h: a thread's copies into shared memory. Each is made at once, which
 * leaves nothing to wait for. */
#ifndef LS_CUDA_PIPELINE_PRIMITIVES_H
#define LS_CUDA_PIPELINE_PRIMITIVES_H

#include "cuda_runtime.h"

#if __LS_KERNEL_LANGUAGE

/* The last `zeros` of the bytes are not read. */
__LS_DEVICE void
__pipeline_memcpy_async(void *to, const void *from, size_t bytes, size_t zeros = 0)
{
    __builtin_memcpy(to, from, bytes - zeros);
    __builtin_memset((char *)to + bytes - zeros, 0, zeros);
}

__LS_DEVICE void
__pipeline_commit()
{
}
__LS_DEVICE void
__pipeline_wait_prior(size_t)
{
}

#endif

#endif

/* handles.h: the opaque handles, and dim3.
 *
 * The struct tags end up in the mangled names of clients, so they are part of the ABI. */
#ifndef LS_HIP_API_HANDLES_H
#define LS_HIP_API_HANDLES_H

#include <hip/hip_common.h>
#include <stddef.h>
#ifndef __HIPCC_RTC__
#include <stdint.h>
#endif

typedef int hipDevice_t;
typedef struct ihipCtx_t *hipCtx_t;
typedef struct ihipStream_t *hipStream_t;
typedef struct ihipEvent_t *hipEvent_t;
typedef struct ihipModule_t *hipModule_t;
typedef struct ihipModuleSymbol_t *hipFunction_t;
typedef struct ihipMemPoolHandle_t *hipMemPool_t;
typedef struct ihipMemGenericAllocationHandle *hipMemGenericAllocationHandle_t;
typedef struct ihipGraph *hipGraph_t;
typedef struct hipGraphNode *hipGraphNode_t;
typedef struct hipGraphExec *hipGraphExec_t;
typedef struct hipUserObject *hipUserObject_t;

typedef struct dim3 {
    unsigned int x, y, z;
#ifdef __cplusplus
    __host__ __device__ constexpr dim3(unsigned int width = 1, unsigned int height = 1,
                                       unsigned int depth = 1)
        : x(width), y(height), z(depth)
    {
    }
#endif
} dim3;

#endif

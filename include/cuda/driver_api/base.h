/* base.h: the version, the scalar types and the opaque handles.
 *
 * The struct tags end up in the mangled names of clients, so they are part of the ABI. */
#ifndef LS_CUDA_DRIVER_API_BASE_H
#define LS_CUDA_DRIVER_API_BASE_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#ifdef LS_WITH_MUSA
#define CUDA_VERSION 50100
#else
#define CUDA_VERSION 13000
#endif

/* Calling conventions, which Linux does not need. */
#define CUDAAPI
#define CUDA_CB

typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;

typedef int CUdevice, CUdevice_v1;
typedef unsigned long long CUdeviceptr, CUdeviceptr_v2;

typedef struct CUctx_st *CUcontext;
typedef struct CUgreenCtx_st *CUgreenCtx;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;

typedef struct CUmod_st *CUmodule;
typedef struct CUlib_st *CUlibrary;
typedef struct CUfunc_st *CUfunction;
typedef struct CUkern_st *CUkernel;

typedef struct CUarray_st *CUarray;
typedef struct CUmipmappedArray_st *CUmipmappedArray;
typedef struct CUmemPoolHandle_st *CUmemoryPool;

typedef struct CUgraph_st *CUgraph;
typedef struct CUgraphNode_st *CUgraphNode;
typedef struct CUgraphExec_st *CUgraphExec;
typedef struct CUgraphDeviceUpdatableNode_st *CUgraphDeviceNode;

/* The runtime API's headers define it too. */
#ifndef CU_UUID_HAS_BEEN_DEFINED
#define CU_UUID_HAS_BEEN_DEFINED
typedef struct CUuuid_st {
    char bytes[16];
} CUuuid;

#endif

typedef void (*CUhostFn)(void *data);

#endif

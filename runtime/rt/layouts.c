/* layouts.c: the runtime's structures that are handed to the driver as they are. */
#include "runtime/rt/rt.h"

#define SAME(ours, drivers) _Static_assert(sizeof(ours) == sizeof(drivers), #ours " is " #drivers)

SAME(cudaMemLocation, CUmemLocation);
SAME(cudaMemAccessDesc, CUmemAccessDesc);
SAME(cudaMemPoolProps, CUmemPoolProps);
SAME(cudaMemPoolPtrExportData, CUmemPoolPtrExportData);
SAME(cudaMemcpyAttributes, CUmemcpyAttributes);
SAME(cudaMemcpy3DBatchOp, CUDA_MEMCPY3D_BATCH_OP);
SAME(cudaArrayMemoryRequirements, CUDA_ARRAY_MEMORY_REQUIREMENTS);
SAME(cudaArraySparseProperties, CUDA_ARRAY_SPARSE_PROPERTIES);
SAME(cudaIpcMemHandle_t, CUipcMemHandle);
SAME(cudaIpcEventHandle_t, CUipcEventHandle);
SAME(cudaLaunchAttribute, CUlaunchAttribute);
SAME(cudaExternalSemaphoreSignalParams, CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS);
SAME(cudaExternalSemaphoreWaitParams, CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS);
SAME(cudaExternalSemaphoreSignalNodeParams, CUDA_EXT_SEM_SIGNAL_NODE_PARAMS);
SAME(cudaExternalSemaphoreWaitNodeParams, CUDA_EXT_SEM_WAIT_NODE_PARAMS);
SAME(cudaMemsetParams, CUDA_MEMSET_NODE_PARAMS);
SAME(cudaHostNodeParams, CUDA_HOST_NODE_PARAMS);
SAME(cudaMemAllocNodeParams, CUDA_MEM_ALLOC_NODE_PARAMS);
SAME(cudaGraphNodeParams, CUgraphNodeParams);
SAME(cudaGraphEdgeData, CUgraphEdgeData);
SAME(cudaGraphExecUpdateResultInfo, CUgraphExecUpdateResultInfo);

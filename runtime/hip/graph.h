/* graph.h: what the files of the nodes share. core/node_target.h explains targets. */
#ifndef LS_HIP_GRAPH_H
#define LS_HIP_GRAPH_H

#include "runtime/core/node_target.h"
#include "runtime/hip/hip.h"

ls_status ls_hip_put_kernel(struct ls_node_target target, const hipKernelNodeParams *params);
ls_status ls_hip_put_copy(struct ls_node_target target, const hipMemcpy3DParms *params);
ls_status ls_hip_put_fill(struct ls_node_target target, const hipMemsetParams *params);
ls_status ls_hip_put_allocation(struct ls_node_target target, hipMemAllocNodeParams *params);
ls_status ls_hip_put_free(struct ls_node_target target, void *pointer);
ls_status ls_hip_put_signals(struct ls_node_target target,
                             const hipExternalSemaphoreSignalNodeParams *params);
ls_status ls_hip_put_waits(struct ls_node_target target,
                           const hipExternalSemaphoreWaitNodeParams *params);

#endif

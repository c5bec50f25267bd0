/* stream_memory.h: waits and writes of words, for streams and for the nodes of graphs. */
#ifndef LS_CU_STREAM_MEMORY_H
#define LS_CU_STREAM_MEMORY_H

#include "runtime/core/work.h"
#include "runtime/driver/driver.h"

/* Checks all the operations. After a failure the command holds nothing. */
ls_status ls_cu_batch_command(struct ls_device *device, const CUstreamBatchMemOpParams *operations,
                              unsigned int count, unsigned int flags, struct ls_command *command);

/* The same, as the work of a node. Its description is the operations, and its subject the context.
 */
ls_status ls_cu_batch_work(struct ls_device *device,
                           const CUDA_BATCH_MEM_OP_NODE_PARAMS *parameters, struct ls_work **work);

#endif

/* stream_memory.h: waits and writes of words, for streams and for the nodes of graphs. */
#ifndef LS_CU_STREAM_MEMORY_H
#define LS_CU_STREAM_MEMORY_H

#include "runtime/driver/driver.h"

/* Checks all the operations. After a failure the command holds nothing. */
ls_status ls_cu_batch_command(struct ls_device *device, const CUstreamBatchMemOpParams *operations,
                              unsigned int count, unsigned int flags, struct ls_command *command);

#endif

/* graph_signal.c: the nodes that signal and wait: through semaphores, or through words of memory.
 */
#include "runtime/core/external.h"
#include "runtime/driver/graph.h"
#include "runtime/driver/stream_memory.h"

#include <string.h>

/* Semaphores. */

static ls_status
put_semaphores(struct ls_node_target target, enum ls_work_kind kind,
               const CUexternalSemaphore *semaphores, const void *parameters, unsigned count)
{
    struct ls_semaphore_batch batch = {(const ls_handle *)semaphores, parameters, count};
    return ls_put_semaphores(target, kind, batch);
}

ls_status
ls_cu_put_signals(struct ls_node_target target, const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS *parameters)
{
    LS_REQUIRE(parameters);
    return put_semaphores(target, LS_WORK_SEMAPHORE_SIGNAL, parameters->extSemArray,
                          parameters->paramsArray, parameters->numExtSems);
}

ls_status
ls_cu_put_waits(struct ls_node_target target, const CUDA_EXT_SEM_WAIT_NODE_PARAMS *parameters)
{
    LS_REQUIRE(parameters);
    return put_semaphores(target, LS_WORK_SEMAPHORE_WAIT, parameters->extSemArray,
                          parameters->paramsArray, parameters->numExtSems);
}

LS_CU_NODE_CALLS(ls_cuGraphAddExternalSemaphoresSignalNode,
                 ls_cuGraphExternalSemaphoresSignalNodeSetParams,
                 ls_cuGraphExecExternalSemaphoresSignalNodeSetParams,
                 const CUDA_EXT_SEM_SIGNAL_NODE_PARAMS *, ls_cu_put_signals)
LS_CU_NODE_CALLS(ls_cuGraphAddExternalSemaphoresWaitNode,
                 ls_cuGraphExternalSemaphoresWaitNodeSetParams,
                 ls_cuGraphExecExternalSemaphoresWaitNodeSetParams,
                 const CUDA_EXT_SEM_WAIT_NODE_PARAMS *, ls_cu_put_waits)

ls_status
ls_cuGraphExternalSemaphoresSignalNodeGetParams(CUgraphNode node,
                                                CUDA_EXT_SEM_SIGNAL_NODE_PARAMS *parameters)
{
    LS_REQUIRE(parameters);
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_cu_node_work(node, CU_GRAPH_NODE_TYPE_EXT_SEMAS_SIGNAL, &work));
    struct ls_semaphore_batch batch = ls_semaphore_batch_of(work);
    *parameters = (CUDA_EXT_SEM_SIGNAL_NODE_PARAMS){(CUexternalSemaphore *)batch.semaphores,
                                                    batch.parameters, batch.count};
    return LS_OK;
}

ls_status
ls_cuGraphExternalSemaphoresWaitNodeGetParams(CUgraphNode node,
                                              CUDA_EXT_SEM_WAIT_NODE_PARAMS *parameters)
{
    LS_REQUIRE(parameters);
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_cu_node_work(node, CU_GRAPH_NODE_TYPE_EXT_SEMAS_WAIT, &work));
    struct ls_semaphore_batch batch = ls_semaphore_batch_of(work);
    *parameters = (CUDA_EXT_SEM_WAIT_NODE_PARAMS){(CUexternalSemaphore *)batch.semaphores,
                                                  batch.parameters, batch.count};
    return LS_OK;
}

/* Batches. */

ls_status
ls_cu_put_batch(struct ls_node_target target, const CUDA_BATCH_MEM_OP_NODE_PARAMS *parameters)
{
    LS_REQUIRE(parameters);
    LS_SCOPED struct ls_context *context = NULL;
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_cu_context(parameters->ctx, &context));
    LS_TRY(ls_cu_batch_work(context->device, parameters, &work));
    return ls_cu_put_work(target, work);
}

LS_CU_NODE_CALLS(ls_cuGraphAddBatchMemOpNode, ls_cuGraphBatchMemOpNodeSetParams,
                 ls_cuGraphExecBatchMemOpNodeSetParams, const CUDA_BATCH_MEM_OP_NODE_PARAMS *,
                 ls_cu_put_batch)

ls_status
ls_cuGraphBatchMemOpNodeGetParams(CUgraphNode node, CUDA_BATCH_MEM_OP_NODE_PARAMS *parameters)
{
    LS_REQUIRE(parameters);
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_cu_node_work(node, CU_GRAPH_NODE_TYPE_BATCH_MEM_OP, &work));
    *parameters = (CUDA_BATCH_MEM_OP_NODE_PARAMS){
        .ctx = (CUcontext)work->subject,
        .count = (unsigned)(work->description_bytes / sizeof(CUstreamBatchMemOpParams)),
        .paramArray = (CUstreamBatchMemOpParams *)work->description,
    };
    return LS_OK;
}

/* MUSA's node for one wait or write. */

ls_status
ls_cu_put_wait_write(struct ls_node_target target,
                     const CUDA_MEM_WAIT_WRITE_NODE_PARAMS *parameters, CUcontext context)
{
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_cu_work(CU_GRAPH_NODE_TYPE_MEM_WAIT_WRITE, parameters, sizeof *parameters, context,
                      &work));
    CUstreamBatchMemOpType type = parameters->operation;
    if (type == CU_STREAM_MEM_OP_FLUSH_REMOTE_WRITES || type == CU_STREAM_MEM_OP_BARRIER)
        return ls_fail(LS_INVALID_VALUE, "the operation %d neither waits nor writes", (int)type);
    CUstreamBatchMemOpParams operation = {.waitValue = {type, parameters->address,
                                                        .value64 = parameters->value,
                                                        .flags = parameters->flags}};
    LS_TRY(ls_cu_batch_command(work->device, &operation, 1, 0, &work->command));
    return ls_cu_put_work(target, work);
}

LS_CU_NODE_CALLS_IN_CONTEXT(ls_cuGraphAddMemWaitWriteNode, ls_cuGraphMemWaitWriteNodeSetParams,
                            ls_cuGraphExecMemWaitWriteNodeSetParams,
                            const CUDA_MEM_WAIT_WRITE_NODE_PARAMS *, ls_cu_put_wait_write)

ls_status
ls_cuGraphMemWaitWriteNodeGetParams(CUgraphNode node, CUDA_MEM_WAIT_WRITE_NODE_PARAMS *parameters)
{
    LS_REQUIRE(parameters);
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_cu_node_work(node, CU_GRAPH_NODE_TYPE_MEM_WAIT_WRITE, &work));
    memcpy(parameters, work->description, sizeof *parameters);
    return LS_OK;
}

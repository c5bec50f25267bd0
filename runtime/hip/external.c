/* external.c: external memory and semaphores, in streams and as nodes of graphs. */
#include "runtime/core/external.h"
#include "runtime/hip/array.h"
#include "runtime/hip/graph.h"

/* Memory. */

ls_status
ls_hipImportExternalMemory(hipExternalMemory_t *memory, const hipExternalMemoryHandleDesc *given)
{
    LS_REQUIRE(given);
    LS_TRY(ls_check_flags(given->flags, hipExternalMemoryDedicated));
    if (given->type != hipExternalMemoryHandleTypeOpaqueFd)
        return ls_fail(LS_INVALID_VALUE, "on Linux, external memory is a file descriptor");
    LS_RETURN_HANDLE(memory, handle,
                     ls_external_memory_import(given->handle.fd, given->size, &handle));
}

ls_status
ls_hipDestroyExternalMemory(hipExternalMemory_t memory)
{
    return ls_external_memory_destroy(ls_handle_of(memory));
}

ls_status
ls_hipExternalMemoryGetMappedBuffer(void **pointer, hipExternalMemory_t memory,
                                    const hipExternalMemoryBufferDesc *range)
{
    LS_REQUIRE(range);
    LS_TRY(ls_check_flags(range->flags, 0));
    return ls_external_memory_map(ls_handle_of(memory), range->offset, range->size, pointer);
}

ls_status
ls_hipExternalMemoryGetMappedMipmappedArray(hipMipmappedArray_t *mipmap, hipExternalMemory_t memory,
                                            const hipExternalMemoryMipmappedArrayDesc *given)
{
    LS_REQUIRE(given);
    struct ls_array_shape shape;
    struct ls_array_home home;
    LS_TRY(ls_hip_array_shape(&given->formatDesc, given->extent, given->flags, &shape));
    LS_TRY(ls_external_memory_home(ls_handle_of(memory), given->offset, &home));
    ls_status status = ls_hip_mipmap_create(mipmap, &shape, given->numLevels, &home);
    ls_release(home.region);
    return status;
}

/* Semaphores. */

ls_status
ls_hipImportExternalSemaphore(hipExternalSemaphore_t *semaphore,
                              const hipExternalSemaphoreHandleDesc *given)
{
    LS_REQUIRE(given);
    LS_TRY(ls_check_flags(given->flags, 0));
    bool binary = given->type == hipExternalSemaphoreHandleTypeOpaqueFd;
    if (!binary && given->type != hipExternalSemaphoreHandleTypeTimelineSemaphoreFd)
        return ls_fail(LS_INVALID_VALUE, "on Linux, an external semaphore is a file descriptor");
    enum ls_semaphore_kind kind = binary ? LS_SEMAPHORE_BINARY : LS_SEMAPHORE_TIMELINE;
    LS_RETURN_HANDLE(semaphore, handle, ls_semaphore_import(given->handle.fd, kind, &handle));
}

ls_status
ls_hipDestroyExternalSemaphore(hipExternalSemaphore_t semaphore)
{
    return ls_semaphore_destroy(ls_handle_of(semaphore));
}

_Static_assert(sizeof(hipExternalSemaphoreSignalParams) == sizeof(struct ls_semaphore_parameters) &&
                   sizeof(hipExternalSemaphoreWaitParams) == sizeof(struct ls_semaphore_parameters),
               "the parameters need no conversion");

#define BATCH(semaphores, params, count)                                                           \
    ((struct ls_semaphore_batch){(const ls_handle *)(semaphores), params, count})
#define BATCH_OF(node) BATCH((node)->extSemArray, (node)->paramsArray, (node)->numExtSems)

static ls_status
submit(enum ls_work_kind kind, struct ls_semaphore_batch batch, hipStream_t stream)
{
    LS_SCOPED struct ls_stream *target = NULL;
    if (ls_stream_acquire(ls_hip_stream(stream), &target) != LS_OK)
        return LS_INVALID_VALUE;
    return ls_semaphores_submit(kind, batch, target);
}

static ls_status
get(hipGraphNode_t node, enum ls_work_kind kind, struct ls_semaphore_batch *batch)
{
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_node_get_work(ls_handle_of(node), kind, &work));
    *batch = ls_semaphore_batch_of(work);
    return LS_OK;
}

ls_status
ls_hipSignalExternalSemaphoresAsync(const hipExternalSemaphore_t *semaphores,
                                    const hipExternalSemaphoreSignalParams *params,
                                    unsigned int count, hipStream_t stream)
{
    return submit(LS_WORK_SEMAPHORE_SIGNAL, BATCH(semaphores, params, count), stream);
}

ls_status
ls_hip_put_signals(struct ls_node_target target, const hipExternalSemaphoreSignalNodeParams *params)
{
    LS_REQUIRE(params);
    return ls_put_semaphores(target, LS_WORK_SEMAPHORE_SIGNAL, BATCH_OF(params));
}

ls_status
ls_hipGraphAddExternalSemaphoresSignalNode(hipGraphNode_t *node, hipGraph_t graph,
                                           const hipGraphNode_t *dependencies, size_t count,
                                           const hipExternalSemaphoreSignalNodeParams *params)
{
    return ls_hip_put_signals(ls_new_node(node, graph, dependencies, count), params);
}

ls_status
ls_hipGraphExternalSemaphoresSignalNodeSetParams(hipGraphNode_t node,
                                                 const hipExternalSemaphoreSignalNodeParams *params)
{
    return ls_hip_put_signals(ls_old_node(node), params);
}

ls_status
ls_hipGraphExecExternalSemaphoresSignalNodeSetParams(
    hipGraphExec_t executable, hipGraphNode_t node,
    const hipExternalSemaphoreSignalNodeParams *params)
{
    return ls_hip_put_signals(ls_executable_node(executable, node), params);
}

ls_status
ls_hipGraphExternalSemaphoresSignalNodeGetParams(hipGraphNode_t node,
                                                 hipExternalSemaphoreSignalNodeParams *params)
{
    LS_REQUIRE(params);
    struct ls_semaphore_batch batch;
    LS_TRY(get(node, LS_WORK_SEMAPHORE_SIGNAL, &batch));
    *params = (hipExternalSemaphoreSignalNodeParams){(hipExternalSemaphore_t *)batch.semaphores,
                                                     batch.parameters, batch.count};
    return LS_OK;
}

ls_status
ls_hipWaitExternalSemaphoresAsync(const hipExternalSemaphore_t *semaphores,
                                  const hipExternalSemaphoreWaitParams *params, unsigned int count,
                                  hipStream_t stream)
{
    return submit(LS_WORK_SEMAPHORE_WAIT, BATCH(semaphores, params, count), stream);
}

ls_status
ls_hip_put_waits(struct ls_node_target target, const hipExternalSemaphoreWaitNodeParams *params)
{
    LS_REQUIRE(params);
    return ls_put_semaphores(target, LS_WORK_SEMAPHORE_WAIT, BATCH_OF(params));
}

ls_status
ls_hipGraphAddExternalSemaphoresWaitNode(hipGraphNode_t *node, hipGraph_t graph,
                                         const hipGraphNode_t *dependencies, size_t count,
                                         const hipExternalSemaphoreWaitNodeParams *params)
{
    return ls_hip_put_waits(ls_new_node(node, graph, dependencies, count), params);
}

ls_status
ls_hipGraphExternalSemaphoresWaitNodeSetParams(hipGraphNode_t node,
                                               const hipExternalSemaphoreWaitNodeParams *params)
{
    return ls_hip_put_waits(ls_old_node(node), params);
}

ls_status
ls_hipGraphExecExternalSemaphoresWaitNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                                   const hipExternalSemaphoreWaitNodeParams *params)
{
    return ls_hip_put_waits(ls_executable_node(executable, node), params);
}

ls_status
ls_hipGraphExternalSemaphoresWaitNodeGetParams(hipGraphNode_t node,
                                               hipExternalSemaphoreWaitNodeParams *params)
{
    LS_REQUIRE(params);
    struct ls_semaphore_batch batch;
    LS_TRY(get(node, LS_WORK_SEMAPHORE_WAIT, &batch));
    *params = (hipExternalSemaphoreWaitNodeParams){(hipExternalSemaphore_t *)batch.semaphores,
                                                   batch.parameters, batch.count};
    return LS_OK;
}

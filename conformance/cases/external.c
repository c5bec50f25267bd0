/* external.c: memory and semaphores that come as file descriptors. The vendor leaves open what is
 * behind one, so these cases use what Lockstep accepts. */
#include "conformance/arrays.h"
#include "conformance/graphs.h"
#include "conformance/outside.h"

#include <fcntl.h>
#include <sys/eventfd.h>

CASE(external_memory, is_shared_as_buffers_and_mipmaps, OUR_CHOICE)
{
    hipExternalMemoryHandleDesc given = {hipExternalMemoryHandleTypeOpaqueFd,
                                         .size = FILE_BYTES + 1};
    int *theirs = new_file(&given.handle.fd), *buffer = NULL, texel = 0;
    hipExternalMemory_t memory;
    INVALID(hipImportExternalMemory, &memory, &given);
    given.size = FILE_BYTES;
    OK(hipImportExternalMemory, &memory, &given);

    hipExternalMemoryBufferDesc range = {.offset = 256, .size = FILE_BYTES};
    INVALID(hipExternalMemoryGetMappedBuffer, (void **)&buffer, memory, &range);
    range.size = 4;
    OK(hipExternalMemoryGetMappedBuffer, (void **)&buffer, memory, &range);
    hipExternalMemoryMipmappedArrayDesc shape = {FILE_BYTES, one_int, {4, 4, 0}, .numLevels = 2};
    hipMipmappedArray_t mipmap;
    hipArray_t level;
    INVALID(hipExternalMemoryGetMappedMipmappedArray, &mipmap, memory, &shape);
    shape.offset = 192;
    OK(hipExternalMemoryGetMappedMipmappedArray, &mipmap, memory, &shape);
    OK(hipDestroyExternalMemory, memory);
    INVALID(hipDestroyExternalMemory, memory);

    theirs[64] = 4;
    append_digit(buffer, 2, NULL);
    OK(hipGetMipmappedArrayLevel, &level, mipmap, 1);
    OK(hipMemcpyAtoH, &texel, level, 0, sizeof texel);
    OK(hipFree, buffer);
    EXPECT(theirs[64] == 42 && texel == 42);
}

static hipExternalSemaphore_t
import_semaphore(hipExternalSemaphoreHandleType type, int file)
{
    hipExternalSemaphore_t semaphore = NULL;
    OK(hipImportExternalSemaphore, &semaphore,
       &(hipExternalSemaphoreHandleDesc){type, .handle.fd = fcntl(file, F_DUPFD_CLOEXEC, 0)});
    return semaphore;
}

CASE(external_semaphore, a_binary_one_passes_work_to_and_fro, OUR_CHOICE)
{
    int start = eventfd(0, EFD_CLOEXEC), done = eventfd(0, EFD_CLOEXEC), *number = pinned_ints(1);
    hipExternalSemaphore_t started =
        import_semaphore(hipExternalSemaphoreHandleTypeOpaqueFd, start);
    hipExternalSemaphore_t ended = import_semaphore(hipExternalSemaphoreHandleTypeOpaqueFd, done);
    hipStream_t stream = new_stream(hipStreamDefault);
    OK(hipWaitExternalSemaphoresAsync, &started, &(hipExternalSemaphoreWaitParams){0}, 1, stream);
    append_digit(number, 2, stream);
    OK(hipSignalExternalSemaphoresAsync, &ended, &(hipExternalSemaphoreSignalParams){0}, 1, stream);
    OK(hipDestroyExternalSemaphore, ended);
    GIVES(hipErrorNotReady, hipStreamQuery, stream);

    eventfd_t signals = 0;
    REQUIRE(eventfd_write(start, 1) == 0 && eventfd_read(done, &signals) == 0);
    EXPECT(signals == 1 && read_int(number) == 2);
    INVALID(hipDestroyExternalSemaphore, ended);
    INVALID(hipSignalExternalSemaphoresAsync, &started, NULL, 1, stream);
    INVALID(hipWaitExternalSemaphoresAsync, &ended, &(hipExternalSemaphoreWaitParams){0}, 1,
            stream);
    INVALID(
        hipImportExternalSemaphore, &ended,
        &(hipExternalSemaphoreHandleDesc){hipExternalSemaphoreHandleTypeOpaqueFd, .handle.fd = -1});
}

CASE(external_semaphore, a_timeline_orders_the_nodes_of_a_graph, OUR_CHOICE)
{
    int file;
    _Atomic uint64_t *count = new_file(&file);
    hipExternalSemaphore_t timeline =
        import_semaphore(hipExternalSemaphoreHandleTypeTimelineSemaphoreFd, file);
    hipExternalSemaphoreWaitParams awaited = {.params.fence.value = 100};
    hipExternalSemaphoreSignalParams reached = {.params.fence.value = 101};
    hipExternalSemaphoreWaitNodeParams waits = {&timeline, &awaited, 1}, read_waits;
    hipExternalSemaphoreSignalNodeParams signals = {&timeline, &reached, 1}, read_signals;
    hipGraph_t graph = new_graph();
    hipGraphNode_t wait, signal;
    OK(hipGraphAddExternalSemaphoresWaitNode, &wait, graph, NULL, 0, &waits);
    OK(hipGraphAddExternalSemaphoresSignalNode, &signal, graph, &wait, 1, &signals);
    hipGraphExec_t executable = instantiate(graph);

    awaited.params.fence.value = 5;
    reached.params.fence.value = 6;
    OK(hipGraphExternalSemaphoresWaitNodeSetParams, wait, &waits);
    OK(hipGraphExternalSemaphoresSignalNodeSetParams, signal, &signals);
    OK(hipGraphExternalSemaphoresWaitNodeGetParams, wait, &read_waits);
    OK(hipGraphExternalSemaphoresSignalNodeGetParams, signal, &read_signals);
    EXPECT(read_waits.paramsArray->params.fence.value == 5 &&
           *read_signals.extSemArray == timeline);
    OK(hipGraphExecExternalSemaphoresWaitNodeSetParams, executable, wait, &read_waits);
    OK(hipGraphExecExternalSemaphoresSignalNodeSetParams, executable, signal, &read_signals);
    *count = 4;
    OK(hipGraphLaunch, executable, NULL);
    GIVES(hipErrorNotReady, hipStreamQuery, NULL);
    *count = 5;
    OK(hipDeviceSynchronize);
    EXPECT_EQ(*count, 6);

    INVALID(hipGraphExternalSemaphoresWaitNodeSetParams, signal, &waits);
    INVALID(hipGraphExternalSemaphoresSignalNodeSetParams, wait, &signals);
    INVALID(hipGraphExternalSemaphoresWaitNodeGetParams, signal, &waits);
    INVALID(hipGraphExternalSemaphoresSignalNodeGetParams, wait, &signals);
    INVALID(hipGraphExecExternalSemaphoresWaitNodeSetParams, executable, signal, &waits);
    INVALID(hipGraphExecExternalSemaphoresSignalNodeSetParams, executable, wait, &signals);
    INVALID(hipGraphAddExternalSemaphoresWaitNode, &wait, graph, NULL, 0, NULL);
    INVALID(hipGraphAddExternalSemaphoresSignalNode, &signal, graph, NULL, 0, NULL);
}

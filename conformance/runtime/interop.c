/* interop.c: memory, semaphores and graphics resources of other APIs. The vendor leaves open what
 * is behind a file descriptor, so these cases use what Lockstep accepts. */
#include "conformance/outside.h"
#include "conformance/runtime/support.h"

#include <sys/eventfd.h>
#include <unistd.h>

CASE(external_memory, is_mapped_as_a_buffer_and_a_mipmap, OUR_CHOICE)
{
    struct cudaExternalMemoryHandleDesc file = {cudaExternalMemoryHandleTypeOpaqueFd,
                                                .size = FILE_BYTES};
    struct cudaExternalMemoryBufferDesc range = {.offset = 256, .size = 4};
    struct cudaExternalMemoryMipmappedArrayDesc shape = {
        256, int_channel(), {4, 4, 0}, .numLevels = 1};
    int *theirs = new_file(&file.handle.fd), *buffer, texel = 0;
    cudaExternalMemory_t memory;
    cudaMipmappedArray_t mipmap;
    cudaArray_t level;
    theirs[64] = 4;
    OK(cudaImportExternalMemory, &memory, &file);
    OK(cudaExternalMemoryGetMappedBuffer, (void **)&buffer, memory, &range);
    OK(cudaExternalMemoryGetMappedMipmappedArray, &mipmap, memory, &shape);
    append_digit(buffer, 2, NULL);
    OK(cudaGetMipmappedArrayLevel, &level, mipmap, 0);
    OK(cudaMemcpyFromArray, &texel, level, 0, 0, sizeof texel, cudaMemcpyDeviceToHost);
    EXPECT(theirs[64] == 42 && texel == 42);

    INVALID(cudaImportExternalMemory, &memory, NULL);
    INVALID(cudaExternalMemoryGetMappedBuffer, (void **)&buffer, memory, NULL);
    INVALID(cudaExternalMemoryGetMappedMipmappedArray, &mipmap, memory, NULL);
    OK(cudaDestroyExternalMemory, memory);
    INVALID(cudaDestroyExternalMemory, memory);
}

static cudaExternalSemaphore_t
import_semaphore(int file)
{
    cudaExternalSemaphore_t semaphore;
    struct cudaExternalSemaphoreHandleDesc description = {cudaExternalSemaphoreHandleTypeOpaqueFd,
                                                          .handle.fd = dup(file)};
    OK(cudaImportExternalSemaphore, &semaphore, &description);
    return semaphore;
}

static eventfd_t
signals_of(int file)
{
    eventfd_t count = 0;
    eventfd_read(file, &count);
    return count;
}

CASE(external_semaphore, is_used_by_streams_and_by_nodes, OUR_CHOICE)
{
    int files[] = {eventfd(1, EFD_NONBLOCK), eventfd(0, EFD_NONBLOCK)};
    cudaExternalSemaphore_t both[] = {import_semaphore(files[0]), import_semaphore(files[1])};
    struct cudaExternalSemaphoreSignalParams signal = {0};
    struct cudaExternalSemaphoreWaitParams wait = {0};
    OK(cudaWaitExternalSemaphoresAsync, &both[0], &wait, 1, NULL);
    OK(cudaSignalExternalSemaphoresAsync, &both[1], &signal, 1, NULL);
    OK(cudaStreamSynchronize, NULL);
    EXPECT(signals_of(files[0]) == 0 && signals_of(files[1]) == 1);

    struct cudaExternalSemaphoreSignalNodeParams signals = {&both[0], &signal, 1}, found_signals;
    struct cudaExternalSemaphoreWaitNodeParams waits = {&both[0], &wait, 1}, found_waits;
    cudaGraph_t graph = new_graph();
    cudaGraphNode_t signaller, waiter;
    OK(cudaGraphAddExternalSemaphoresWaitNode, &waiter, graph, NULL, 0, &waits);
    OK(cudaGraphAddExternalSemaphoresSignalNode, &signaller, graph, &waiter, 1, &signals);
    cudaGraphExec_t executable = instantiate(graph);
    signals.extSemArray = waits.extSemArray = &both[1];
    OK(cudaGraphExternalSemaphoresWaitNodeSetParams, waiter, &waits);
    OK(cudaGraphExternalSemaphoresSignalNodeSetParams, signaller, &signals);
    OK(cudaGraphExternalSemaphoresWaitNodeGetParams, waiter, &found_waits);
    OK(cudaGraphExternalSemaphoresSignalNodeGetParams, signaller, &found_signals);
    EXPECT(*found_waits.extSemArray == both[1] && *found_signals.extSemArray == both[1]);
    OK(cudaGraphExecExternalSemaphoresWaitNodeSetParams, executable, waiter, &waits);
    OK(cudaGraphExecExternalSemaphoresSignalNodeSetParams, executable, signaller, &signals);
    REQUIRE(eventfd_write(files[1], 1) == 0);
    run(executable);
    EXPECT(signals_of(files[0]) == 0 && signals_of(files[1]) == 1);

    INVALID(cudaGraphAddExternalSemaphoresWaitNode, &waiter, graph, NULL, 0, NULL);
    INVALID(cudaGraphAddExternalSemaphoresSignalNode, &signaller, graph, NULL, 0, NULL);
    INVALID(cudaGraphExternalSemaphoresWaitNodeSetParams, signaller, &waits);
    INVALID(cudaGraphExternalSemaphoresSignalNodeSetParams, waiter, &signals);
    INVALID(cudaGraphExternalSemaphoresWaitNodeGetParams, signaller, &found_waits);
    INVALID(cudaGraphExternalSemaphoresSignalNodeGetParams, waiter, &found_signals);
    INVALID(cudaGraphExecExternalSemaphoresWaitNodeSetParams, executable, signaller, &waits);
    INVALID(cudaGraphExecExternalSemaphoresSignalNodeSetParams, executable, waiter, &signals);
    INVALID(cudaWaitExternalSemaphoresAsync, NULL, &wait, 1, NULL);
    INVALID(cudaSignalExternalSemaphoresAsync, NULL, &signal, 1, NULL);
    INVALID(cudaImportExternalSemaphore, both, NULL);
    OK(cudaDestroyExternalSemaphore, both[0]);
    INVALID(cudaDestroyExternalSemaphore, both[0]);
}

CASE(opengl, shares_a_buffer_by_its_name, OUR_CHOICE)
{
    int number = 4, *mapped;
    make_gl_context();
    unsigned buffer = new_gl_buffer(&number, sizeof number);
    cudaStream_t stream = new_stream();
    OK(cudaGLRegisterBufferObject, buffer);
    OK(cudaGLSetBufferObjectMapFlags, buffer, cudaGLMapFlagsNone);
    OK(cudaGLMapBufferObject, (void **)&mapped, buffer);
    append_digit(mapped, 2, NULL);
    OK(cudaGLUnmapBufferObject, buffer);
    OK(cudaGLMapBufferObjectAsync, (void **)&mapped, buffer, stream);
    append_digit(mapped, 1, stream);
    OK(cudaGLUnmapBufferObjectAsync, buffer, stream);
    read_gl_buffer(buffer, &number, sizeof number);
    EXPECT_EQ(number, 421);

    NO_HANDLE(cudaGLRegisterBufferObject, buffer + 1);
    OK(cudaGLUnregisterBufferObject, buffer);
    NO_HANDLE(cudaGLUnregisterBufferObject, buffer);
    NO_HANDLE(cudaGLSetBufferObjectMapFlags, buffer, cudaGLMapFlagsNone);
    NO_HANDLE(cudaGLMapBufferObject, (void **)&mapped, buffer);
    NO_HANDLE(cudaGLMapBufferObjectAsync, (void **)&mapped, buffer, stream);
    NO_HANDLE(cudaGLUnmapBufferObject, buffer);
    NO_HANDLE(cudaGLUnmapBufferObjectAsync, buffer, stream);
}

CASE(opengl, shares_a_buffer_and_a_texture, FROM_MANUAL)
{
    int number = 4, device = -1, *mapped;
    unsigned count, texture;
    make_gl_context();
    OK(cudaGLGetDevices, &count, &device, 1, cudaGLDeviceListAll);
    OK(cudaGLSetGLDevice, device);
    unsigned buffer = new_gl_buffer(&number, sizeof number);
    GL(void, glCreateTextures, unsigned, int, unsigned *)(GL_TEXTURE_2D, 1, &texture);
    GL(void, glTextureStorage2D, unsigned, int, unsigned, int, int)(texture, 1, GL_RGBA8, 1, 1);

    cudaGraphicsResource_t both[2];
    cudaMipmappedArray_t mipmap;
    cudaArray_t array;
    size_t size;
    INVALID(cudaGraphicsGLRegisterBuffer, both, buffer, NO_SUCH_VALUE);
    INVALID(cudaGraphicsGLRegisterImage, both, texture, GL_TEXTURE_2D, NO_SUCH_VALUE);
    OK(cudaGraphicsGLRegisterBuffer, &both[0], buffer, 0);
    OK(cudaGraphicsGLRegisterImage, &both[1], texture, GL_TEXTURE_2D, 0);
    OK(cudaGraphicsResourceSetMapFlags, both[1], cudaGraphicsMapFlagsWriteDiscard);
    OK(cudaGraphicsMapResources, 2, both, NULL);
    OK(cudaGraphicsResourceGetMappedPointer, (void **)&mapped, &size, both[0]);
    OK(cudaGraphicsResourceGetMappedMipmappedArray, &mipmap, both[1]);
    OK(cudaGraphicsSubResourceGetMappedArray, &array, both[1], 0, 0);
    append_digit(mapped, 2, NULL);
    OK(cudaMemcpyToArray, array, 0, 0, mapped, size, cudaMemcpyDeviceToDevice);
    GIVES(cudaErrorAlreadyMapped, cudaGraphicsMapResources, 2, both, NULL);
    GIVES(cudaErrorAlreadyMapped, cudaGraphicsResourceSetMapFlags, both[0], 0);
    OK(cudaGraphicsUnmapResources, 2, both, NULL);
    read_gl_texture(texture, 0, &number, sizeof number);
    EXPECT_EQ(number, 42);

    GIVES(cudaErrorNotMapped, cudaGraphicsUnmapResources, 2, both, NULL);
    GIVES(cudaErrorNotMapped, cudaGraphicsResourceGetMappedPointer, (void **)&mapped, &size,
          both[0]);
    GIVES(cudaErrorNotMapped, cudaGraphicsResourceGetMappedMipmappedArray, &mipmap, both[1]);
    GIVES(cudaErrorNotMapped, cudaGraphicsSubResourceGetMappedArray, &array, both[1], 0, 0);
    OK(cudaGraphicsUnregisterResource, both[0]);
    NO_HANDLE(cudaGraphicsUnregisterResource, NULL);
    BAD_DEVICE(cudaGLSetGLDevice, NO_SUCH_DEVICE);
    INVALID(cudaGLGetDevices, &count, &device, 1, NO_SUCH_VALUE);
}

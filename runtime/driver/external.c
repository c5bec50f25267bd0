/* external.c: external memory and semaphores. */
#include "runtime/core/external.h"
#include "runtime/driver/array.h"
#include "runtime/driver/location.h"

/* A descriptor that is not what its type says gets the code for an unknown error. */
static ls_status
adopt(ls_status imported, const ls_handle *handle, ls_status (*destroy)(ls_handle))
{
    if (imported == LS_OK)
        ls_context_adopt(*handle, destroy);
    return ls_recode(imported, LS_INVALID_VALUE, LS_UNKNOWN);
}

/* Memory. */

ls_status
ls_cuImportExternalMemory(CUexternalMemory *memory, const CUDA_EXTERNAL_MEMORY_HANDLE_DESC *given)
{
    LS_REQUIRE(given);
    LS_TRY(ls_check_flags(given->flags, CUDA_EXTERNAL_MEMORY_DEDICATED));
    if (given->type == 0 || (unsigned)given->type > CU_EXTERNAL_MEMORY_HANDLE_TYPE_DMABUF_FD ||
        given->size == 0)
        return ls_fail(LS_INVALID_VALUE, "the type of the handle is unknown, or the size is 0");
    if (given->type != CU_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD)
        return ls_fail(LS_NOT_SUPPORTED, "external memory must be an opaque file descriptor");
    LS_RETURN_HANDLE(memory, handle,
                     adopt(ls_external_memory_import(given->handle.fd, given->size, &handle),
                           &handle, ls_external_memory_destroy));
}

ls_status
ls_cuDestroyExternalMemory(CUexternalMemory memory)
{
    return ls_external_memory_destroy(ls_handle_of(memory));
}

ls_status
ls_cuExternalMemoryGetMappedBuffer(CUdeviceptr *address, CUexternalMemory memory,
                                   const CUDA_EXTERNAL_MEMORY_BUFFER_DESC *range)
{
    LS_REQUIRE(range);
    LS_TRY(ls_check_flags(range->flags, 0));
    LS_RETURN_ADDRESS(
        address, pointer,
        ls_external_memory_map(ls_handle_of(memory), range->offset, range->size, &pointer));
}

ls_status
ls_cuExternalMemoryGetMappedMipmappedArray(CUmipmappedArray *mipmap, CUexternalMemory memory,
                                           const CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC *given)
{
    LS_REQUIRE(given);
    struct ls_array_home home;
    LS_TRY(ls_external_memory_home(ls_handle_of(memory), given->offset, &home));
    LS_SCOPED struct ls_region *region = home.region;

    /* These two say what a graphics API does with the image. */
    CUDA_ARRAY3D_DESCRIPTOR descriptor = given->arrayDesc;
    descriptor.Flags &= ~(unsigned int)(CUDA_ARRAY3D_COLOR_ATTACHMENT | CUDA_ARRAY3D_DEPTH_TEXTURE);
    return ls_cu_mipmap_create(mipmap, &descriptor, given->numLevels, &home);
}

/* Semaphores. */

_Static_assert(sizeof(CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS) ==
                       sizeof(struct ls_semaphore_parameters) &&
                   sizeof(CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS) ==
                       sizeof(struct ls_semaphore_parameters),
               "the parameters need no conversion");

ls_status
ls_cuImportExternalSemaphore(CUexternalSemaphore *semaphore,
                             const CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC *given)
{
    LS_REQUIRE(given);
    LS_TRY(ls_check_flags(given->flags, 0));
    CUexternalSemaphoreHandleType type = given->type;
    bool binary = type == CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD;
    if (type == 0 || (unsigned)type > CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_TIMELINE_SEMAPHORE_WIN32)
        return ls_fail(LS_INVALID_VALUE, "%d is no type of semaphore", (int)type);
    if (!binary && type != CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_TIMELINE_SEMAPHORE_FD)
        return ls_fail(LS_NOT_SUPPORTED, "an external semaphore must be a file descriptor");
    enum ls_semaphore_kind kind = binary ? LS_SEMAPHORE_BINARY : LS_SEMAPHORE_TIMELINE;
    LS_RETURN_HANDLE(
        semaphore, handle,
        adopt(ls_semaphore_import(given->handle.fd, kind, &handle), &handle, ls_semaphore_destroy));
}

ls_status
ls_cuDestroyExternalSemaphore(CUexternalSemaphore semaphore)
{
    return ls_semaphore_destroy(ls_handle_of(semaphore));
}

static ls_status
submit(enum ls_work_kind kind, const CUexternalSemaphore *semaphores, const void *parameters,
       unsigned int count, CUstream stream)
{
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_stream_acquire(ls_cu_stream(stream), &self));
    struct ls_semaphore_batch batch = {(const ls_handle *)semaphores, parameters, count};
    return ls_semaphores_submit(kind, batch, self);
}

ls_status
ls_cuSignalExternalSemaphoresAsync(const CUexternalSemaphore *semaphores,
                                   const CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS *parameters,
                                   unsigned int count, CUstream stream)
{
    return submit(LS_WORK_SEMAPHORE_SIGNAL, semaphores, parameters, count, stream);
}

ls_status
ls_cuWaitExternalSemaphoresAsync(const CUexternalSemaphore *semaphores,
                                 const CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS *parameters,
                                 unsigned int count, CUstream stream)
{
    return submit(LS_WORK_SEMAPHORE_WAIT, semaphores, parameters, count, stream);
}

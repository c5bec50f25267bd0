/* external.c: memory and semaphores that come as file descriptors. The vendors leave open what is
 * behind one, so the cases of their effects use what Lockstep accepts. */
#include "conformance/driver/buffers.h"
#include "conformance/outside.h"

#include <sys/eventfd.h>
#include <unistd.h>

CASE(external_memory, is_shared_as_buffers_and_mipmaps, OUR_CHOICE)
{
    CUDA_EXTERNAL_MEMORY_HANDLE_DESC given = {CU_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD,
                                              .size = FILE_BYTES};
    int *theirs = new_file(&given.handle.fd), texel = 0;
    CUexternalMemory memory = NULL;
    begin();
    OK(cuImportExternalMemory, &memory, &given);

    CUDA_EXTERNAL_MEMORY_BUFFER_DESC range = {.offset = 256, .size = FILE_BYTES};
    CUdeviceptr number = 0;
    INVALID(cuExternalMemoryGetMappedBuffer, &number, memory, &range);
    range.size = sizeof(int);
    OK(cuExternalMemoryGetMappedBuffer, &number, memory, &range);

    CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC image = {
        FILE_BYTES,
        {4, 4, 0, CU_AD_FORMAT_SIGNED_INT32, 1, CUDA_ARRAY3D_COLOR_ATTACHMENT},
        .numLevels = 2};
    CUmipmappedArray mipmap = NULL;
    CUarray level = NULL;
    INVALID(cuExternalMemoryGetMappedMipmappedArray, &mipmap, memory, &image);
    image.offset = 192;
    OK(cuExternalMemoryGetMappedMipmappedArray, &mipmap, memory, &image);
    OK(cuDestroyExternalMemory, memory);

    theirs[64] = 4;
    append_digit(number, 2, NULL);
    OK(cuMipmappedArrayGetLevel, &level, mipmap, 1);
    OK(cuMemcpyAtoH_v2, &texel, level, 0, sizeof texel);
    OK(cuMemFree_v2, number);
    EXPECT(theirs[64] == 42 && texel == 42);
}

static CUexternalSemaphore
import_semaphore(CUexternalSemaphoreHandleType type, int file)
{
    CUexternalSemaphore semaphore = NULL;
    begin();
    OK(cuImportExternalSemaphore, &semaphore,
       &(CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC){type, .handle.fd = dup(file)});
    return semaphore;
}

CASE(external_semaphore, a_binary_one_starts_work_that_a_timeline_ends, OUR_CHOICE)
{
    int start = eventfd(0, EFD_CLOEXEC), file;
    _Atomic uint64_t *count = new_file(&file);
    CUexternalSemaphore started =
        import_semaphore(CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD, start);
    CUexternalSemaphore ended =
        import_semaphore(CU_EXTERNAL_SEMAPHORE_HANDLE_TYPE_TIMELINE_SEMAPHORE_FD, file);
    CUstream stream = shared_stream();
    OK(cuWaitExternalSemaphoresAsync, &started, &(CUDA_EXTERNAL_SEMAPHORE_WAIT_PARAMS){0}, 1,
       stream);
    OK(cuSignalExternalSemaphoresAsync, &ended,
       &(CUDA_EXTERNAL_SEMAPHORE_SIGNAL_PARAMS){.params.fence.value = 7}, 1, stream);
    OK(cuDestroyExternalSemaphore, ended);
    GIVES(CUDA_ERROR_NOT_READY, cuStreamQuery, stream);
    EXPECT_EQ(*count, 0);
    REQUIRE(eventfd_write(start, 1) == 0);
    OK(cuStreamSynchronize, stream);
    EXPECT_EQ(*count, 7);
}

/* The values are those of both kinds of handle. */
static const struct {
    const char *name;
    unsigned int type;
    CUresult result;
} bad_types[] = {
    {"none", 0, CUDA_ERROR_INVALID_VALUE},
    {"a_closed_file", CU_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD, CUDA_ERROR_UNKNOWN},
    {"for_windows", CU_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_WIN32, CUDA_ERROR_NOT_SUPPORTED},
    {"unknown", 11, CUDA_ERROR_INVALID_VALUE},
};

TABLE(external, refuses_a_handle, FROM_HARDWARE, bad_types)
{
    begin();
    GIVES(row->result, cuImportExternalMemory, &(CUexternalMemory){0},
          &(CUDA_EXTERNAL_MEMORY_HANDLE_DESC){row->type, {999}, .size = GRANULE});
    GIVES(row->result, cuImportExternalSemaphore, &(CUexternalSemaphore){0},
          &(CUDA_EXTERNAL_SEMAPHORE_HANDLE_DESC){row->type, .handle.fd = 999});
}

CASE(external, refuses_null, FROM_HARDWARE)
{
    CUstream stream = shared_stream();
    INVALID(cuDestroyExternalMemory, NULL);
    INVALID(cuDestroyExternalSemaphore, NULL);
    INVALID(cuSignalExternalSemaphoresAsync, NULL, NULL, 0, stream);
    INVALID(cuWaitExternalSemaphoresAsync, NULL, NULL, 1, stream);
}

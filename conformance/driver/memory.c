/* memory.c: allocating, registering and freeing. */
#include "conformance/driver/buffers.h"

static const struct {
    const char *name;
    size_t bytes;
} sizes[] = {
    {"1", 1}, {"255", 255}, {"1000", 1000}, {"a_page", 4096}, {"3_MiB_and_1", (3 << 20) + 1}};

TABLE(memory, an_allocation_is_aligned_and_exact, FROM_HARDWARE, sizes)
{
    CUdeviceptr address = 0, base = 0;
    size_t size = 0;
    unsigned char last = 0;
    begin();
    OK(cuMemAlloc_v2, &address, row->bytes);
    EXPECT_EQ(address % 256, 0);
    OK(cuMemsetD8_v2, address, 7, row->bytes);
    OK(cuMemcpyDtoH_v2, &last, address + row->bytes - 1, 1);
    EXPECT_EQ(last, 7);
    OK(cuMemGetAddressRange_v2, &base, &size, address + row->bytes - 1);
    EXPECT(base == address && size == row->bytes);
    OK(cuMemFree_v2, address);
    GIVES(CUDA_ERROR_NOT_FOUND, cuMemGetAddressRange_v2, &base, &size, address);
}

CASE(memory, bad_allocations_and_frees_are_not_sticky, FROM_HARDWARE)
{
    CUdeviceptr address = 1, base = 0;
    size_t size = 0;
    begin();
    INVALID(cuMemAlloc_v2, NULL, 4);
    INVALID(cuMemAlloc_v2, &address, 0);
    EXPECT_EQ(address, 0);
    GIVES(CUDA_ERROR_OUT_OF_MEMORY, cuMemAlloc_v2, &address, (size_t)1 << 50);
    GIVES(CUDA_ERROR_OUT_OF_MEMORY, cuMemAlloc_v2, &address, SIZE_MAX);
    OK(cuMemAlloc_v2, &address, 1000);
    OK(cuMemGetAddressRange_v2, NULL, NULL, 0);
    GIVES(CUDA_ERROR_NOT_FOUND, cuMemGetAddressRange_v2, &base, &size, address + 1000);
    OK(cuMemFree_v2, 0);
    INVALID(cuMemFree_v2, address + 4);
    OK(cuMemFree_v2, address);
    INVALID(cuMemFree_v2, address);
    OK(cuCtxSynchronize);
}

CASE(memory, free_memory_follows_allocations, FROM_MANUAL)
{
    enum { BYTES = 64 << 20 };
    size_t before = 0, after = 0, total = 0;
    CUdeviceptr address = 0;
    begin();
    OK(cuMemGetInfo_v2, NULL, NULL);
    OK(cuMemGetInfo_v2, &before, &total);
    OK(cuMemAlloc_v2, &address, BYTES);
    OK(cuMemGetInfo_v2, &after, NULL);
    EXPECT(before <= total && after <= total - BYTES);
}

static const struct {
    const char *name;
    size_t width, height;
    unsigned int element_bytes;
    CUresult result;
    size_t pitch;
} pitched[] = {
    {"one_byte", 1, 3, 4, CUDA_SUCCESS, 512},
    {"a_full_row", 512, 2, 8, CUDA_SUCCESS, 512},
    {"a_byte_more", 513, 1, 16, CUDA_SUCCESS, 1024},
    {"wide", 1365, 3, 4, CUDA_SUCCESS, 1536},
    {"no_width", 0, 3, 4, CUDA_ERROR_INVALID_VALUE, 0},
    {"no_height", 4, 0, 4, CUDA_ERROR_INVALID_VALUE, 0},
    {"elements_of_1", 4, 4, 1, CUDA_ERROR_INVALID_VALUE, 0},
    {"elements_of_2", 4, 4, 2, CUDA_ERROR_INVALID_VALUE, 0},
    {"elements_of_32", 32, 4, 32, CUDA_ERROR_INVALID_VALUE, 0},
    {"too_wide", SIZE_MAX, 1, 4, CUDA_ERROR_INVALID_VALUE, 0},
    {"too_large", 1 << 20, 1 << 30, 4, CUDA_ERROR_OUT_OF_MEMORY, 0},
};

TABLE(memory, pitched, FROM_HARDWARE, pitched)
{
    CUdeviceptr address = 0;
    size_t pitch = 0, size = 0;
    begin();
    GIVES(row->result, cuMemAllocPitch_v2, &address, &pitch, row->width, row->height,
          row->element_bytes);
    if (row->result != CUDA_SUCCESS)
        return;
    OK(cuMemGetAddressRange_v2, NULL, &size, address);
    EXPECT_EQ(pitch, row->pitch);
    EXPECT_EQ(size, row->pitch * row->height);
}

TABLE(memory, only_device_memory_is_freed_by_free, FROM_HARDWARE, kinds)
{
    bool is_freed = row->kind == DEVICE || row->kind == MANAGED || row->kind == POOLED;
    GIVES(is_freed ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE, cuMemFree_v2, new_memory(row->kind));
}

TABLE(memory, only_pinned_memory_is_freed_by_free_host, FROM_HARDWARE, kinds)
{
    CUdeviceptr address = new_memory(row->kind);
    bool is_freed = row->kind == PINNED;
    INVALID(cuMemFreeHost, pointer_of(address + 8));
    GIVES(is_freed ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE, cuMemFreeHost, pointer_of(address));
    bool is_left = API(cuMemGetAddressRange_v2)(NULL, &(size_t){0}, address) == CUDA_SUCCESS;
    EXPECT_EQ(is_left, !is_freed && row->kind != PAGEABLE);
}

CASE(memory, a_free_waits_unless_it_is_from_a_pool, FROM_HARDWARE)
{
    CUdeviceptr plain = new_memory(DEVICE), pooled = new_memory(POOLED);
    struct hold hold;
    hold_stream(&hold, shared_stream(), true);
    OK(cuMemFree_v2, plain);
    EXPECT(call_has_waited(&hold));
    hold_stream(&hold, shared_stream(), false);
    OK(cuMemFree_v2, pooled);
    OK(cuMemAlloc_v2, &plain, 8);
    EXPECT(!call_has_waited(&hold));
}

/* Host memory. */

static const struct {
    const char *name;
    unsigned int given, reported;
} host_flags[] = {
    {"none", 0, CU_MEMHOSTALLOC_DEVICEMAP},
    {"portable", CU_MEMHOSTALLOC_PORTABLE, CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP},
    {"mapped", CU_MEMHOSTALLOC_DEVICEMAP, CU_MEMHOSTALLOC_DEVICEMAP},
    {"write_combined", CU_MEMHOSTALLOC_WRITECOMBINED,
     CU_MEMHOSTALLOC_WRITECOMBINED | CU_MEMHOSTALLOC_DEVICEMAP},
};

/* NVIDIA's driver reports the portability of whichever earlier allocation shares the pages. */
TABLE(host_memory, is_always_mapped, FROM_HARDWARE | APART, host_flags)
{
    int *numbers = NULL;
    unsigned int flags = 0;
    CUdeviceptr address = 0;
    begin();
    OK(cuMemHostAlloc, (void **)&numbers, 2 * sizeof *numbers, row->given);
    OK(cuMemHostGetFlags, &flags, numbers + 1);
    EXPECT_EQ(flags, row->reported);
    OK(cuMemHostGetDevicePointer_v2, &address, numbers + 1, 0);
    numbers[1] = 4;
    append_digit(address, 2, NULL);
    OK(cuCtxSynchronize);
    EXPECT_EQ(numbers[1], 42);
    OK(cuMemFreeHost, numbers);
}

CASE(host_memory, edges, FROM_HARDWARE)
{
    void *pointer = &pointer;
    CUdeviceptr address = 0;
    begin();
    OK(cuMemAllocHost_v2, &pointer, 0);
    EXPECT(pointer == NULL);
    OK(cuMemFreeHost, NULL);
    INVALID(cuMemAllocHost_v2, NULL, 4);
    INVALID(cuMemHostAlloc, &pointer, 4, 8);
    GIVES(CUDA_ERROR_OUT_OF_MEMORY, cuMemAllocHost_v2, &pointer, (size_t)1 << 50);
    OK(cuMemAllocHost_v2, &pointer, 4);
    INVALID(cuMemHostGetDevicePointer_v2, &address, pointer, 1);
    INVALID(cuMemHostGetDevicePointer_v2, NULL, pointer, 0);
    INVALID(cuMemHostGetFlags, NULL, pointer);
    OK(cuMemFreeHost, pointer);
    INVALID(cuMemFreeHost, pointer);
}

TABLE(host_memory, has_a_device_pointer, FROM_HARDWARE, kinds)
{
    CUdeviceptr address = buffer(row->kind, 0) + 4, found = 0;
    bool has_one = row->kind == PINNED || row->kind == REGISTERED || row->kind == MAPPED;
    GIVES(has_one ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE, cuMemHostGetDevicePointer_v2, &found,
          pointer_of(address), 0);
    if (row->kind != MAPPED)
        EXPECT_EQ(found == address, has_one);
}

static const struct {
    const char *name;
    unsigned int given;
    CUresult result;
    unsigned int reported;
} register_flags[] = {
    {"none", 0, CUDA_SUCCESS, CU_MEMHOSTREGISTER_DEVICEMAP},
    {"portable", CU_MEMHOSTREGISTER_PORTABLE, CUDA_SUCCESS,
     CU_MEMHOSTREGISTER_PORTABLE | CU_MEMHOSTREGISTER_DEVICEMAP},
    {"mapped", CU_MEMHOSTREGISTER_DEVICEMAP, CUDA_SUCCESS, CU_MEMHOSTREGISTER_DEVICEMAP},
    {"read_only", CU_MEMHOSTREGISTER_READ_ONLY, CUDA_SUCCESS, CU_MEMHOSTREGISTER_DEVICEMAP},
    {"io_memory", CU_MEMHOSTREGISTER_IOMEMORY, CUDA_ERROR_INVALID_VALUE, 0},
    {"unknown", 16, CUDA_ERROR_INVALID_VALUE, 0},
};

TABLE(host_memory, is_registered_with_flags, FROM_HARDWARE, register_flags)
{
    void *pointer = pointer_of(buffer(PAGEABLE, 0) + 100);
    unsigned int flags = 0;
    GIVES(row->result, cuMemHostRegister_v2, pointer, 100, row->given);
    GIVES(row->result, cuMemHostGetFlags, &flags, pointer);
    EXPECT_EQ(flags, row->reported);
    GIVES(row->result ? CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED : CUDA_SUCCESS, cuMemHostUnregister,
          pointer);
}

CASE(host_memory, registered_ranges_may_adjoin_but_not_overlap, FROM_HARDWARE)
{
    char *bytes = pointer_of(new_memory(PAGEABLE));
    OK(cuMemHostRegister_v2, bytes, 4096, 0);
    GIVES(CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED, cuMemHostRegister_v2, bytes, 4096, 0);
    GIVES(CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED, cuMemHostRegister_v2, bytes + 2048, 4096, 0);
    OK(cuMemHostRegister_v2, bytes + 4096, 4096, 0);
    INVALID(cuMemHostUnregister, bytes + 8);
    OK(cuMemHostUnregister, bytes);
    GIVES(CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED, cuMemHostUnregister, bytes);
    INVALID(cuMemHostRegister_v2, NULL, 8, 0);
    INVALID(cuMemHostRegister_v2, bytes, 0, 0);
    INVALID(cuMemHostUnregister, NULL);
    for (enum kind kind = DEVICE; kind <= PINNED; kind++) {
        INVALID(cuMemHostRegister_v2, pointer_of(buffer(kind, 0)), 8, 0);
        INVALID(cuMemHostUnregister, pointer_of(buffer(kind, 0)));
    }
}

/* Contexts. */

TABLE(memory, ends_with_its_context_unless_it_is_pooled_or_mapped, FROM_HARDWARE | APART, kinds)
{
    CUcontext other = NULL;
    unsigned int type = 0;
    shared_stream();
    OK(cuCtxCreate_v2, &other, 0, 0);
    CUdeviceptr address = new_memory(row->kind);
    OK(cuCtxDestroy_v2, other);
    GIVES(row->kind == POOLED || row->kind == MAPPED ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE,
          cuPointerGetAttribute, &type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, address);
}

CASE(memory, of_another_context_can_be_used_and_freed, FROM_HARDWARE)
{
    CUdeviceptr address = new_memory(DEVICE);
    CUcontext other = NULL;
    int number = 0;
    OK(cuCtxCreate_v2, &other, 0, 0);
    OK(cuMemcpyHtoD_v2, address, &(int){42}, sizeof number);
    OK(cuMemcpyDtoH_v2, &number, address, sizeof number);
    EXPECT_EQ(number, 42);
    OK(cuMemFree_v2, address);
}

CASE(memory, without_a_context_only_frees_and_streams_work, FROM_HARDWARE)
{
    CUdeviceptr device = new_memory(DEVICE), address = 0;
    void *pinned = pointer_of(new_memory(PINNED)), *registered = pointer_of(new_memory(REGISTERED));
    CUstream stream = shared_stream();
    unsigned int word = 0;
    size_t size = 0;
    OK(cuCtxSetCurrent, NULL);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuMemAlloc_v2, &address, 4);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuMemAllocHost_v2, &(void *){0}, 4);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuMemAllocManaged, &address, 4, CU_MEM_ATTACH_GLOBAL);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuMemAllocAsync, &address, 4, NULL);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuMemGetInfo_v2, &size, &size);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuMemGetAddressRange_v2, &address, &size, device);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuMemHostGetFlags, &word, pinned);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuMemcpyHtoD_v2, 0, NULL, 0);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuMemsetD8_v2, device, 0, 4);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuPointerGetAttribute, &address,
          CU_POINTER_ATTRIBUTE_DEVICE_POINTER, device);
    OK(cuPointerGetAttribute, &word, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, device);
    OK(cuMemAllocAsync, &address, 4, stream);
    OK(cuMemsetD32Async, address, 42, 1, stream);
    OK(cuMemcpyDtoHAsync_v2, &word, address, sizeof word, stream);
    EXPECT_EQ(word, 42);
    OK(cuMemFree_v2, device);
    OK(cuMemFreeHost, pinned);
    OK(cuMemHostUnregister, registered);
}

/* Captures. */

enum call {
    ALLOCATE_HOST,
    ALLOCATE_MANAGED,
    REGISTER,
    FREE,
    FREE_HOST,
    CREATE_ARRAY,
    PREFETCH,
    GET_INFO,
    CREATE_PHYSICAL
};

static const struct {
    const char *name;
    enum call call;
    bool is_forbidden;
} during_capture[] = {
    {"allocating_host_memory", ALLOCATE_HOST, true},
    {"allocating_managed_memory", ALLOCATE_MANAGED, true},
    {"registering", REGISTER, true},
    {"freeing", FREE, true},
    {"freeing_host_memory", FREE_HOST, true},
    {"creating_an_array", CREATE_ARRAY, true},
    {"prefetching", PREFETCH, true},
    {"asking_for_free_memory", GET_INFO, false},
    {"creating_physical_memory", CREATE_PHYSICAL, false},
};

TABLE(memory, spoils_a_capture_or_not, FROM_HARDWARE, during_capture)
{
    CUdeviceptr device = buffer(DEVICE, 0), pinned = buffer(PINNED, 0),
                managed = buffer(MANAGED, 0), pageable = buffer(PAGEABLE, 0);
    CUresult result = row->is_forbidden ? CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED : CUDA_SUCCESS;
    CUmemAllocationProp properties = {CU_MEM_ALLOCATION_TYPE_PINNED, .location = DEVICE_0};
    CUstream stream = shared_stream();
    OK(cuStreamBeginCapture_v2, stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
    switch (row->call) {
    case ALLOCATE_HOST:
        GIVES(result, cuMemAllocHost_v2, &(void *){0}, 8);
        break;
    case ALLOCATE_MANAGED:
        GIVES(result, cuMemAllocManaged, &managed, 8, CU_MEM_ATTACH_GLOBAL);
        break;
    case REGISTER:
        GIVES(result, cuMemHostRegister_v2, pointer_of(pageable), 8, 0);
        break;
    case FREE:
        GIVES(result, cuMemFree_v2, device);
        break;
    case FREE_HOST:
        GIVES(result, cuMemFreeHost, pointer_of(pinned));
        break;
    case CREATE_ARRAY:
        GIVES(result, cuArrayCreate_v2, &(CUarray){0},
              &(CUDA_ARRAY_DESCRIPTOR){4, 4, CU_AD_FORMAT_FLOAT, 1});
        break;
    case PREFETCH:
        GIVES(result, cuMemPrefetchAsync, managed, 8, 0, stream);
        break;
    case GET_INFO:
        GIVES(result, cuMemGetInfo_v2, &(size_t){0}, NULL);
        break;
    case CREATE_PHYSICAL:
        GIVES(result, cuMemCreate, &(CUmemGenericAllocationHandle){0}, GRANULE, &properties, 0);
        break;
    }
    GIVES(row->is_forbidden ? CUDA_ERROR_STREAM_CAPTURE_INVALIDATED : CUDA_SUCCESS,
          cuStreamEndCapture, stream, &(CUgraph){0});
}

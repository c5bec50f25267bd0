/* pool.c: pools, and allocation in stream order. */
#include "conformance/driver/buffers.h"

static CUmemoryPool
new_pool(void)
{
    CUmemoryPool pool = NULL;
    begin();
    OK(cuMemPoolCreate, &pool,
       &(CUmemPoolProps){CU_MEM_ALLOCATION_TYPE_PINNED, .location = DEVICE_0});
    return pool;
}

static uint64_t
setting(CUmemoryPool pool, CUmemPool_attribute attribute)
{
    uint64_t value = 0;
    OK(cuMemPoolGetAttribute, pool, attribute, &value);
    return value;
}

static const struct {
    const char *name;
    CUmemPoolProps properties;
    CUresult result;
} kinds_of_pool[] = {
    {"on_the_device", {CU_MEM_ALLOCATION_TYPE_PINNED, .location = DEVICE_0}, CUDA_SUCCESS},
    {"exportable",
     {CU_MEM_ALLOCATION_TYPE_PINNED, CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR,
      .location = DEVICE_0},
     CUDA_SUCCESS},
    {"on_the_host", {CU_MEM_ALLOCATION_TYPE_PINNED, .location = THE_HOST}, CUDA_SUCCESS},
    {"on_a_node", {CU_MEM_ALLOCATION_TYPE_PINNED, .location = HOST_NODE_0}, CUDA_SUCCESS},
    {"managed", {CU_MEM_ALLOCATION_TYPE_MANAGED, .location = DEVICE_0}, CUDA_SUCCESS},
    {"no_type", {.location = DEVICE_0}, CUDA_ERROR_INVALID_VALUE},
    {"no_location", {.allocType = CU_MEM_ALLOCATION_TYPE_PINNED}, CUDA_ERROR_INVALID_VALUE},
    {"absent_device",
     {CU_MEM_ALLOCATION_TYPE_PINNED, .location = ABSENT_DEVICE},
     CUDA_ERROR_INVALID_VALUE},
    {"for_windows",
     {CU_MEM_ALLOCATION_TYPE_PINNED, CU_MEM_HANDLE_TYPE_WIN32, .location = DEVICE_0},
     CUDA_ERROR_INVALID_VALUE},
    {"exportable_on_the_host",
     {CU_MEM_ALLOCATION_TYPE_PINNED, CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR,
      .location = THE_HOST},
     CUDA_ERROR_INVALID_VALUE},
    {"reserved_bytes",
     {CU_MEM_ALLOCATION_TYPE_PINNED, .location = DEVICE_0, .reserved[3] = 1},
     CUDA_ERROR_INVALID_VALUE},
};

TABLE(pool, is_created, FROM_HARDWARE, kinds_of_pool)
{
    CUmemoryPool pool = NULL, owner = NULL;
    CUdeviceptr address = 0;
    begin();
    GIVES(row->result, cuMemPoolCreate, &pool, &row->properties);
    if (row->result != CUDA_SUCCESS)
        return;
    OK(cuMemAllocFromPoolAsync, &address, 64, pool, shared_stream());
    OK(cuStreamSynchronize, shared_stream());
    OK(cuPointerGetAttribute, &owner, CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE, address);
    EXPECT(owner == pool);
    OK(cuMemFreeAsync, address, shared_stream());
    OK(cuMemPoolDestroy, pool);
}

static const struct {
    const char *name;
    CUmemPool_attribute attribute;
    uint64_t at_first;
    CUresult setting_0, setting_5;
    uint64_t afterwards;
} attributes[] = {
    {"follow_events", CU_MEMPOOL_ATTR_REUSE_FOLLOW_EVENT_DEPENDENCIES, 1, CUDA_SUCCESS,
     CUDA_SUCCESS, 1},
    {"opportunistic", CU_MEMPOOL_ATTR_REUSE_ALLOW_OPPORTUNISTIC, 1, CUDA_SUCCESS, CUDA_SUCCESS, 1},
    {"internal_dependencies", CU_MEMPOOL_ATTR_REUSE_ALLOW_INTERNAL_DEPENDENCIES, 1, CUDA_SUCCESS,
     CUDA_SUCCESS, 1},
    {"threshold", CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, 0, CUDA_SUCCESS, CUDA_SUCCESS, 5},
    {"reserved", CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT, 0, CUDA_ERROR_INVALID_VALUE,
     CUDA_ERROR_INVALID_VALUE, 0},
    {"reserved_peak", CU_MEMPOOL_ATTR_RESERVED_MEM_HIGH, 0, CUDA_SUCCESS, CUDA_ERROR_INVALID_VALUE,
     0},
    {"used", CU_MEMPOOL_ATTR_USED_MEM_CURRENT, 0, CUDA_ERROR_INVALID_VALUE,
     CUDA_ERROR_INVALID_VALUE, 0},
    {"used_peak", CU_MEMPOOL_ATTR_USED_MEM_HIGH, 0, CUDA_SUCCESS, CUDA_ERROR_INVALID_VALUE, 0},
};

TABLE(pool, attribute, FROM_HARDWARE, attributes)
{
    CUmemoryPool pool = new_pool(), by_default = NULL;
    OK(cuDeviceGetDefaultMemPool, &by_default, 0);
    EXPECT_EQ(setting(by_default, row->attribute), row->at_first);
    EXPECT_EQ(setting(pool, row->attribute), row->at_first);
    GIVES(row->setting_0, cuMemPoolSetAttribute, pool, row->attribute, &(uint64_t){0});
    EXPECT_EQ(setting(pool, row->attribute), 0);
    GIVES(row->setting_5, cuMemPoolSetAttribute, pool, row->attribute, &(uint64_t){5});
    EXPECT_EQ(setting(pool, row->attribute), row->afterwards);
}

CASE(pool, counts_what_is_used_and_gives_back_the_rest, FROM_HARDWARE)
{
    CUmemoryPool pool = new_pool();
    CUdeviceptr address = 0;
    OK(cuMemAllocFromPoolAsync, &address, 1000, pool, shared_stream());
    EXPECT_EQ(setting(pool, CU_MEMPOOL_ATTR_USED_MEM_CURRENT), 1000);
    OK(cuMemPoolSetAttribute, pool, CU_MEMPOOL_ATTR_USED_MEM_HIGH, &(uint64_t){0});
    OK(cuMemFreeAsync, address, shared_stream());
    OK(cuStreamSynchronize, shared_stream());
    EXPECT_EQ(setting(pool, CU_MEMPOOL_ATTR_USED_MEM_CURRENT), 0);
    EXPECT_EQ(setting(pool, CU_MEMPOOL_ATTR_USED_MEM_HIGH), 1000);
    EXPECT_EQ(setting(pool, CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT), 0);
}

CASE(pool, keeps_memory_up_to_its_threshold_until_it_is_trimmed, FROM_HARDWARE)
{
    CUmemoryPool pool = new_pool();
    CUdeviceptr first = 0, second = 0;
    OK(cuMemPoolSetAttribute, pool, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, &(uint64_t){UINT64_MAX});
    OK(cuMemAllocFromPoolAsync, &first, 1000, pool, shared_stream());
    OK(cuMemFreeAsync, first, shared_stream());
    OK(cuMemAllocFromPoolAsync, &second, 1000, pool, shared_stream());
    EXPECT(first == second);
    OK(cuMemFreeAsync, second, shared_stream());
    OK(cuStreamSynchronize, shared_stream());
    EXPECT(setting(pool, CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT) >= 1000);
    OK(cuMemPoolTrimTo, pool, 0);
    EXPECT_EQ(setting(pool, CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT), 0);
}

CASE(pool, has_a_limit_that_is_rounded_up, FROM_HARDWARE)
{
    CUmemoryPool pool = NULL;
    CUdeviceptr address = 0;
    begin();
    OK(cuMemPoolCreate, &pool,
       &(CUmemPoolProps){CU_MEM_ALLOCATION_TYPE_PINNED, .location = DEVICE_0, .maxSize = 1000});
    OK(cuMemAllocFromPoolAsync, &address, 16 << 20, pool, shared_stream());
    GIVES(CUDA_ERROR_OUT_OF_MEMORY, cuMemAllocFromPoolAsync, &address, 64 << 20, pool,
          shared_stream());
}

CASE(pool, the_current_one_serves_its_device_until_it_is_destroyed, FROM_HARDWARE)
{
    CUmemoryPool pool = new_pool(), by_default = NULL, current = NULL;
    CUdeviceptr address = 0;
    OK(cuDeviceGetDefaultMemPool, &by_default, 0);
    OK(cuDeviceGetMemPool, &current, 0);
    EXPECT(current == by_default);
    INVALID(cuMemPoolDestroy, by_default);
    OK(cuDeviceSetMemPool, 0, pool);
    OK(cuMemAllocAsync, &address, sizeof(int), shared_stream());
    EXPECT_EQ(setting(pool, CU_MEMPOOL_ATTR_USED_MEM_CURRENT), sizeof(int));
    OK(cuMemPoolDestroy, pool);
    OK(cuDeviceGetMemPool, &current, 0);
    EXPECT(current == by_default);
    OK(cuMemsetD32Async, address, 4, 1, shared_stream());
    append_digit(address, 2, shared_stream());
    EXPECT_EQ(read_int(address), 42);
    OK(cuMemFreeAsync, address, shared_stream());
}

CASE(pool, each_location_and_type_has_its_own, FROM_HARDWARE | ONLY_CUDA)
{
    CUmemLocation device = DEVICE_0, host = THE_HOST, nowhere = {0};
    CUmemoryPool pool = new_pool(), of_device = NULL, of_host = NULL, found = NULL;
    OK(cuDeviceGetDefaultMemPool, &of_device, 0);
    OK(cuMemGetDefaultMemPool, &found, &device, CU_MEM_ALLOCATION_TYPE_PINNED);
    OK(cuMemGetDefaultMemPool, &of_host, &host, CU_MEM_ALLOCATION_TYPE_PINNED);
    EXPECT(found == of_device && of_host != of_device);
    OK(cuMemSetMemPool, &device, CU_MEM_ALLOCATION_TYPE_PINNED, pool);
    OK(cuMemGetMemPool, &found, &device, CU_MEM_ALLOCATION_TYPE_PINNED);
    EXPECT(found == pool);
    INVALID(cuMemSetMemPool, &host, CU_MEM_ALLOCATION_TYPE_PINNED, pool);
    INVALID(cuMemGetMemPool, &found, &device, CU_MEM_ALLOCATION_TYPE_INVALID);
    INVALID(cuMemGetDefaultMemPool, &found, &nowhere, CU_MEM_ALLOCATION_TYPE_PINNED);
}

CASE(pool, edges_of_allocation, FROM_HARDWARE)
{
    CUstream stream = shared_stream();
    CUdeviceptr address = 1;
    OK(cuMemAllocAsync, &address, 0, stream);
    EXPECT_EQ(address, 0);
    OK(cuMemFreeAsync, 0, stream);
    OK(cuMemFreeAsync, new_memory(DEVICE), stream);
    INVALID(cuMemAllocAsync, NULL, 8, stream);
    INVALID(cuMemAllocFromPoolAsync, &address, 8, NULL, stream);
    GIVES(CUDA_ERROR_OUT_OF_MEMORY, cuMemAllocAsync, &address, (size_t)1 << 50, stream);
    INVALID(cuMemFreeAsync, new_memory(PAGEABLE), stream);
    INVALID(cuMemFreeAsync, new_memory(PINNED), stream);
    GIVES(CUDA_ERROR_NOT_SUPPORTED, cuMemFreeAsync, new_memory(MANAGED), stream);
}

CASE(pool, refuses_bad_pools_and_devices, FROM_HARDWARE)
{
    CUmemoryPool pool = new_pool(), found = NULL;
    uint64_t value = 0;
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuDeviceGetDefaultMemPool, &found, NO_SUCH_DEVICE);
    INVALID(cuDeviceGetMemPool, &found, NO_SUCH_DEVICE);
    INVALID(cuDeviceSetMemPool, NO_SUCH_DEVICE, pool);
    INVALID(cuDeviceSetMemPool, 0, NULL);
    INVALID(cuMemPoolCreate, &found, NULL);
    INVALID(cuMemPoolDestroy, NULL);
    INVALID(cuMemPoolTrimTo, NULL, 0);
    INVALID(cuMemPoolGetAttribute, pool, (CUmemPool_attribute)0, &value);
    INVALID(cuMemPoolGetAttribute, pool, CU_MEMPOOL_ATTR_USED_MEM_HIGH, NULL);
}

static const struct {
    const char *name;
    CUmemAccessDesc access;
    CUresult result;
} rights[] = {
    {"all", {DEVICE_0, CU_MEM_ACCESS_FLAGS_PROT_READWRITE}, CUDA_SUCCESS},
    {"none", {DEVICE_0, CU_MEM_ACCESS_FLAGS_PROT_NONE}, CUDA_ERROR_INVALID_DEVICE},
    {"to_read", {DEVICE_0, CU_MEM_ACCESS_FLAGS_PROT_READ}, CUDA_ERROR_NOT_SUPPORTED},
    {"unknown", {DEVICE_0, 2}, CUDA_ERROR_INVALID_VALUE},
    {"of_an_absent_device",
     {ABSENT_DEVICE, CU_MEM_ACCESS_FLAGS_PROT_READWRITE},
     CUDA_ERROR_INVALID_DEVICE},
    {"of_the_host", {THE_HOST, CU_MEM_ACCESS_FLAGS_PROT_READWRITE}, CUDA_ERROR_NOT_SUPPORTED},
};

TABLE(pool, its_own_device_keeps_all_rights, FROM_HARDWARE, rights)
{
    CUmemoryPool pool = new_pool();
    CUmemAccess_flags flags = 0;
    GIVES(row->result, cuMemPoolSetAccess, pool, &row->access, 1);
    OK(cuMemPoolGetAccess, &flags, pool, &(CUmemLocation)DEVICE_0);
    EXPECT_EQ(flags, CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
    INVALID(cuMemPoolGetAccess, &flags, pool, &(CUmemLocation)ABSENT_DEVICE);
}

CASE(pool, another_device_can_be_given_access, FROM_MANUAL)
{
    CUmemoryPool pool = new_pool();
    CUmemAccessDesc access = {{CU_MEM_LOCATION_TYPE_DEVICE, 1}, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    CUmemAccess_flags before = 0, after = 0;
    need_two_devices();
    OK(cuMemPoolGetAccess, &before, pool, &access.location);
    OK(cuMemPoolSetAccess, pool, &access, 1);
    OK(cuMemPoolGetAccess, &after, pool, &access.location);
    EXPECT(before == CU_MEM_ACCESS_FLAGS_PROT_NONE && after == access.flags);
}

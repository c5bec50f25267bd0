/* pool.c: memory pools, and allocation in stream order. */
#include "conformance/support.h"

enum { BLOCK = 2 << 20 };

static hipMemPool_t
new_pool(size_t max_size)
{
    hipMemPoolProps properties = {hipMemAllocationTypePinned,
                                  .location = {hipMemLocationTypeDevice, 0}, .maxSize = max_size};
    hipMemPool_t pool = NULL;
    OK(hipMemPoolCreate, &pool, &properties);
    return pool;
}

static uint64_t
size_in(hipMemPool_t pool, hipMemPoolAttr attribute)
{
    uint64_t bytes = 1;
    OK(hipMemPoolGetAttribute, pool, attribute, &bytes);
    return bytes;
}

static void *
take_block(hipMemPool_t pool, hipStream_t stream)
{
    void *block = NULL;
    OK(hipMallocFromPoolAsync, &block, BLOCK, pool, stream);
    return block;
}

CASE(pool, memory_lasts_until_the_stream_reaches_its_free, FROM_MANUAL)
{
    hipStream_t stream = new_stream(hipStreamNonBlocking);
    int *result = pinned_ints(1);
    void *number = NULL;
    sem_t gate;
    close_gate(&gate, stream);
    OK(hipMallocAsync, &number, 4, stream);
    OK(hipMemsetAsync, number, 0, 4, stream);
    append_digit(number, 6, stream);
    OK(hipMemcpyAsync, result, number, 4, hipMemcpyDeviceToHost, stream);
    OK(hipFreeAsync, number, stream);
    OK(hipStreamSynchronize, NULL);
    open_gate(&gate);
    OK(hipStreamSynchronize, stream);
    EXPECT_EQ(*result, 6);
}

CASE(pool, gives_a_busy_block_only_to_later_work, FROM_MANUAL)
{
    hipMemPool_t pool = new_pool(0);
    hipStream_t owner = new_stream(hipStreamNonBlocking), other = new_stream(hipStreamNonBlocking);
    hipEvent_t freed = new_event();
    sem_t gate;
    close_gate(&gate, owner);
    void *block = take_block(pool, owner);
    OK(hipFreeAsync, block, owner);
    EXPECT(take_block(pool, other) != block);
    EXPECT(take_block(pool, owner) == block);

    OK(hipFreeAsync, block, owner);
    OK(hipEventRecord, freed, owner);
    OK(hipStreamWaitEvent, other, freed, 0);
    EXPECT(take_block(pool, other) == block);
    open_gate(&gate);
    OK(hipDeviceSynchronize);
}

CASE(pool, keeps_what_its_threshold_says_until_it_is_trimmed, FROM_MANUAL)
{
    hipMemPool_t pool = new_pool(0);
    OK(hipMemPoolSetAttribute, pool, hipMemPoolAttrReleaseThreshold, &(uint64_t){BLOCK});
    void *first = take_block(pool, NULL), *second = take_block(pool, NULL);
    EXPECT_EQ(size_in(pool, hipMemPoolAttrUsedMemCurrent), 2 * BLOCK);
    OK(hipFreeAsync, first, NULL);
    OK(hipFree, second);
    OK(hipStreamSynchronize, NULL);
    EXPECT_EQ(size_in(pool, hipMemPoolAttrUsedMemCurrent), 0);
    EXPECT_EQ(size_in(pool, hipMemPoolAttrUsedMemHigh), 2 * BLOCK);
    EXPECT_EQ(size_in(pool, hipMemPoolAttrReservedMemCurrent), BLOCK);
    OK(hipMemPoolTrimTo, pool, 0);
    EXPECT_EQ(size_in(pool, hipMemPoolAttrReservedMemCurrent), 0);
    OK(hipMemPoolSetAttribute, pool, hipMemPoolAttrReservedMemHigh, &(uint64_t){0});
    EXPECT_EQ(size_in(pool, hipMemPoolAttrReservedMemHigh), 0);
}

CASE(pool, does_not_grow_past_its_limit, FROM_VENDOR_CODE)
{
    hipMemPool_t pool = new_pool(BLOCK);
    void *more = NULL;
    take_block(pool, NULL);
    GIVES(hipErrorOutOfMemory, hipMallocFromPoolAsync, &more, BLOCK, pool, NULL);
}

CASE(pool, is_current_until_destroyed_and_its_memory_outlives_it, FROM_MANUAL)
{
    hipMemPool_t pool = new_pool(0), usual = NULL, current = NULL;
    void *number = NULL;
    OK(hipDeviceGetDefaultMemPool, &usual, 0);
    OK(hipDeviceSetMemPool, 0, pool);
    OK(hipMallocAsync, &number, 4, NULL);
    EXPECT(size_in(pool, hipMemPoolAttrUsedMemCurrent) > 0);
    OK(hipMemPoolDestroy, pool);
    OK(hipDeviceGetMemPool, &current, 0);
    EXPECT(current == usual);
    OK(hipMemsetAsync, number, 1, 4, NULL);
    EXPECT_EQ(read_int(number), 0x01010101);
    OK(hipFreeAsync, number, NULL);
    INVALID(hipMemPoolDestroy, usual);
    INVALID(hipMemPoolDestroy, pool);
}

CASE(pool, keeps_the_rights_of_other_devices, FROM_MANUAL)
{
    need_two_devices();
    hipMemPool_t pool = new_pool(0);
    hipMemAccessDesc access = {{hipMemLocationTypeDevice, 1}, hipMemAccessFlagsProtReadWrite};
    hipMemAccessFlags flags = hipMemAccessFlagsProtRead;
    OK(hipMemPoolGetAccess, &flags, pool, &access.location);
    EXPECT_EQ(flags, hipMemAccessFlagsProtNone);
    OK(hipMemPoolSetAccess, pool, &access, 1);
    OK(hipMemPoolGetAccess, &flags, pool, &access.location);
    EXPECT_EQ(flags, hipMemAccessFlagsProtReadWrite);
    GIVES(hipErrorInvalidDevice, hipDeviceSetMemPool, 1, pool);

    access.location.id = NO_SUCH_DEVICE;
    GIVES(hipErrorInvalidDevice, hipMemPoolSetAccess, pool, &access, 1);
    INVALID(hipMemPoolGetAccess, &flags, pool, &access.location);
}

CASE(pool, refuses_bad_requests, FROM_VENDOR_CODE)
{
    hipMemPool_t pool = new_pool(0), other = NULL;
    void *block = take_block(pool, NULL);
    uint64_t value = 1;
    INVALID(hipMemPoolCreate, &other, &(hipMemPoolProps){0});
    INVALID(hipMemPoolSetAttribute, pool, hipMemPoolAttrUsedMemCurrent, &value);
    INVALID(hipMemPoolSetAttribute, pool, hipMemPoolAttrUsedMemHigh, &value);
    INVALID(hipMemPoolGetAttribute, pool, (hipMemPoolAttr)99, &value);
    INVALID(hipMemPoolTrimTo, NULL, 0);
    INVALID(hipDeviceGetMemPool, &other, NO_SUCH_DEVICE);
    GIVES(hipErrorInvalidDevice, hipDeviceGetDefaultMemPool, &other, NO_SUCH_DEVICE);
    INVALID(hipMallocAsync, NULL, 4, NULL);
    GIVES(hipErrorInvalidHandle, hipFreeAsync, block, destroyed_stream());
    OK(hipFreeAsync, block, NULL);
    OK(hipDeviceSynchronize);
    INVALID(hipFreeAsync, block, NULL);
}

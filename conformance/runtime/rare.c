/* rare.c: functions that few programs call: those that CUDA 13 dropped or added, and its log. */
#include "conformance/runtime/support.h"

CASE(device, has_the_oldest_names_too, OUR_CHOICE | ONLY_MUSA)
{
    size_t bytes;
    enum cudaFuncCache cache;
    int *number = pinned_ints(1), *memory = device_ints(1);
    OK(cudaThreadSetLimit, cudaLimitStackSize, 4096);
    OK(cudaThreadGetLimit, &bytes, cudaLimitStackSize);
    OK(cudaThreadSetCacheConfig, cudaFuncCachePreferEqual);
    OK(cudaThreadGetCacheConfig, &cache);
    append_digit(number, 1, NULL);
    OK(cudaThreadSynchronize);
    EXPECT(bytes == 4096 && cache == cudaFuncCachePreferEqual && *number == 1);
    OK(cudaThreadExit);
    INVALID(cudaFree, memory);

    INVALID(cudaThreadSetLimit, NO_SUCH_VALUE, 1);
    INVALID(cudaThreadGetLimit, &bytes, NO_SUCH_VALUE);
    INVALID(cudaThreadSetCacheConfig, NO_SUCH_VALUE);
    INVALID(cudaThreadGetCacheConfig, NULL);
    append_digit(NULL, 1, NULL);
    GIVES(cudaErrorIllegalAddress, cudaThreadSynchronize);
    GIVES(cudaErrorIllegalAddress, cudaMemGetInfo, &bytes, &bytes);
    GIVES(cudaErrorIllegalAddress, cudaDeviceGetStreamPriorityRange, &(int){0}, &(int){0});
}

CASE(launch, goes_to_several_devices, OUR_CHOICE | ONLY_CUDA)
{
    need_two_devices();
    int *count = pinned_ints(1);
    void *arguments[] = {&count};
    struct cudaLaunchParams both[2];
    for (int device = 0; device < 2; device++) {
        OK(cudaSetDevice, device);
        both[device] = (struct cudaLaunchParams){
            (void *)kernel("count_threads"), ONE, {8, 1, 1}, arguments, 0, new_stream()};
    }
    OK(cudaLaunchCooperativeKernelMultiDevice, both, 2, 0);
    INVALID(cudaLaunchCooperativeKernelMultiDevice, NULL, 2, 0);
    OK(cudaStreamSynchronize, both[0].stream);
    EXPECT_EQ(read_int(count), 16);
}

CASE(pool, is_found_by_its_place, FROM_HARDWARE | ONLY_CUDA)
{
    struct cudaMemLocation device = {cudaMemLocationTypeDevice, 0}, nowhere = {0};
    const enum cudaMemAllocationType pinned = cudaMemAllocationTypePinned;
    cudaMemPool_t pool, usual, found;
    OK(cudaMemPoolCreate, &pool, &(struct cudaMemPoolProps){pinned, .location = device});
    OK(cudaMemSetMemPool, &device, pinned, pool);
    OK(cudaMemGetMemPool, &found, &device, pinned);
    OK(cudaMemGetDefaultMemPool, &usual, &device, pinned);
    EXPECT(found == pool && usual != pool);
    INVALID(cudaMemSetMemPool, &nowhere, pinned, pool);
    INVALID(cudaMemGetMemPool, &found, &nowhere, pinned);
    INVALID(cudaMemGetDefaultMemPool, &usual, &nowhere, pinned);
}

CASE(managed_memory, is_moved_in_batches, FROM_HARDWARE | ONLY_CUDA)
{
    struct cudaMemLocation device = {cudaMemLocationTypeDevice, 0};
    cudaStream_t stream = new_stream();
    size_t size = 2 << 20, first = 0;
    void *managed;
    int where = -1;
    OK(cudaMallocManaged, &managed, size, cudaMemAttachGlobal);
    OK(cudaMemDiscardBatchAsync, &managed, &size, 1, 0, stream);
    OK(cudaMemDiscardAndPrefetchBatchAsync, &managed, &size, 1, &device, &first, 1, 0, stream);
    OK(cudaMemPrefetchBatchAsync, &managed, &size, 1, &device, &first, 1, 0, stream);
    OK(cudaStreamSynchronize, stream);
    OK(cudaMemRangeGetAttribute, &where, 4, cudaMemRangeAttributeLastPrefetchLocation, managed,
       size);
    EXPECT_EQ(where, 0);
    INVALID(cudaMemDiscardBatchAsync, &managed, &size, 1, 1, stream);
    INVALID(cudaMemDiscardAndPrefetchBatchAsync, &managed, &size, 1, &device, &first, 1, 1, stream);
    INVALID(cudaMemPrefetchBatchAsync, &managed, &size, 1, &device, &first, 1, 1, stream);
}

static void
ignore_line(void *data, cudaLogLevel level, char *line, size_t length)
{
    (void)data, (void)level, (void)line, (void)length;
}

CASE(error, goes_into_the_drivers_log, FROM_HARDWARE | ONLY_CUDA)
{
    cudaLogsCallbackHandle callback;
    cudaLogIterator since;
    char text[1024] = "";
    size_t size = sizeof text;
    OK(cudaFree, NULL);
    OK(cudaLogsCurrent, &since, 0);
    OK(cudaLogsRegisterCallback, ignore_line, NULL, &callback);
    INVALID(cudaEventCreateWithFlags, &(cudaEvent_t){0}, cudaEventInterprocess);
    OK(cudaLogsUnregisterCallback, callback);
    OK(cudaLogsDumpToMemory, &since, text, &size, 0);
    EXPECT(size > 0 && text[0]);
    OK(cudaLogsDumpToFile, NULL, "/dev/null", 0);
    INVALID(cudaLogsCurrent, NULL, 0);
    INVALID(cudaLogsDumpToMemory, &since, NULL, &size, 0);
    INVALID(cudaLogsDumpToFile, NULL, NULL, 0);
    INVALID(cudaLogsRegisterCallback, NULL, NULL, &callback);
    INVALID(cudaLogsUnregisterCallback, NULL);
}

static void
ignore_notice(cudaAsyncNotificationInfo_t *notice, void *data, cudaAsyncCallbackHandle_t handle)
{
    (void)notice, (void)data, (void)handle;
}

CASE(device, has_atomics_notices_and_remote_writes, FROM_MANUAL | ONLY_CUDA)
{
    const enum cudaAtomicOperation add = cudaAtomicOperationIntegerAdd;
    unsigned can = ~0U;
    cudaAsyncCallbackHandle_t handle;
    OK(cudaDeviceGetHostAtomicCapabilities, &can, &add, 1, 0);
    EXPECT(can != ~0U);
    OK(cudaDeviceRegisterAsyncNotification, 0, ignore_notice, NULL, &handle);
    OK(cudaDeviceUnregisterAsyncNotification, 0, handle);
    OK(cudaDeviceFlushGPUDirectRDMAWrites, cudaFlushGPUDirectRDMAWritesTargetCurrentDevice,
       cudaFlushGPUDirectRDMAWritesToOwner);
    BAD_DEVICE(cudaDeviceGetHostAtomicCapabilities, &can, &add, 1, NO_SUCH_DEVICE);
    BAD_DEVICE(cudaDeviceGetP2PAtomicCapabilities, &can, &add, 1, 0, NO_SUCH_DEVICE);
    INVALID(cudaDeviceRegisterAsyncNotification, 0, NULL, NULL, &handle);
    BAD_DEVICE(cudaDeviceUnregisterAsyncNotification, NO_SUCH_DEVICE, handle);
    INVALID(cudaDeviceFlushGPUDirectRDMAWrites, NO_SUCH_VALUE, cudaFlushGPUDirectRDMAWritesToOwner);
}

/* context.c: the life of contexts, the thread's stack of them, and what they own. */
#include "conformance/driver/support.h"

#include <pthread.h>

#define NO_CONTEXT(function, ...) GIVES(CUDA_ERROR_INVALID_CONTEXT, function, __VA_ARGS__)
#define DESTROYED(function, ...) GIVES(CUDA_ERROR_CONTEXT_IS_DESTROYED, function, __VA_ARGS__)

static void *
call_without_a_context(void *unused)
{
    CUdeviceptr address;
    void *pointer;
    size_t size;
    int number;
    unsigned int flags;
    unsigned long long id;
    CUcontext context;
    CUstream stream;
    CUevent event;
    CUmodule module;
    CUfunc_cache cache;
    EXPECT(!current_context());
    NO_CONTEXT(cuMemAlloc_v2, &address, 8);
    NO_CONTEXT(cuMemAllocHost_v2, &pointer, 8);
    NO_CONTEXT(cuMemGetInfo_v2, &size, &size);
    NO_CONTEXT(cuStreamCreate, &stream, 0);
    NO_CONTEXT(cuStreamQuery, NULL);
    NO_CONTEXT(cuStreamSynchronize, CU_STREAM_PER_THREAD);
    NO_CONTEXT(cuEventCreate, &event, 0);
    NO_CONTEXT(cuModuleLoadData, &module, "text");
    NO_CONTEXT(cuCtxGetDevice, &number);
    NO_CONTEXT(cuCtxGetFlags, &flags);
    NO_CONTEXT(cuCtxSetFlags, 0);
    NO_CONTEXT(cuCtxGetId, NULL, &id);
    NO_CONTEXT(cuCtxGetApiVersion, NULL, &flags);
    NO_CONTEXT(cuCtxGetLimit, &size, CU_LIMIT_STACK_SIZE);
    NO_CONTEXT(cuCtxGetCacheConfig, &cache);
    NO_CONTEXT(cuCtxGetStreamPriorityRange, &number, &number);
    NO_CONTEXT(cuCtxResetPersistingL2Cache);
    NO_CONTEXT(cuCtxAttach, &context, 0);
    NO_CONTEXT(cuCtxSynchronize);
    NO_CONTEXT(cuCtxPopCurrent_v2, &context);
    NO_CONTEXT(cuProfilerStart);
    NO_CONTEXT(cuProfilerStop);
    return unused;
}

CASE(context, a_new_thread_has_none, FROM_HARDWARE)
{
    begin();
    on_other_thread(call_without_a_context, NULL);
}

CASE(context, live_handles_work_without_one, FROM_HARDWARE)
{
    CUcontext context = new_context();
    CUstream stream = new_stream(0);
    CUevent event = new_event(0);
    CUfunction store = fresh_kernel("store");
    CUdeviceptr word = zeroed_ints(1);
    OK(cuCtxPopCurrent_v2, NULL);
    launch(store, 1, 1, stream, ARGUMENTS(&word, &(int){5}));
    OK(cuEventRecord, event, stream);
    OK(cuStreamSynchronize, stream);
    OK(cuEventQuery, event);
    OK(cuEventDestroy_v2, event);
    OK(cuStreamDestroy_v2, stream);
    OK(cuCtxPushCurrent_v2, context);
    EXPECT_EQ(read_int(word), 5);
}

CASE(context, is_pushed_replaced_and_popped, FROM_HARDWARE)
{
    CUcontext first = new_context(), second = new_context(), popped = NULL;
    EXPECT(current_context() == second);
    OK(cuCtxPushCurrent_v2, second);
    OK(cuCtxSetCurrent, first);
    OK(cuCtxPopCurrent_v2, &popped);
    EXPECT(popped == first && current_context() == second);
    OK(cuCtxDestroy_v2, second);
    EXPECT(current_context() == first);
    OK(cuCtxSetCurrent, NULL);
    EXPECT(!current_context());
    OK(cuCtxSetCurrent, NULL);

    INVALID(cuCtxPushCurrent_v2, NULL);
    INVALID(cuCtxDestroy_v2, NULL);
    INVALID(cuCtxCreate_v2, NULL, 0, 0);
    INVALID(cuCtxGetCurrent, NULL);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuCtxCreate_v2, &popped, 0, NO_SUCH_DEVICE);
}

static void *
destroy(void *context)
{
    GIVES(CUDA_SUCCESS, cuCtxDestroy_v2, context);
    return NULL;
}

CASE(context, stays_current_when_another_thread_destroys_it, FROM_HARDWARE)
{
    CUcontext context = new_context();
    CUdeviceptr address;
    CUdevice device = -1;
    unsigned long long id;
    on_other_thread(destroy, context);
    DESTROYED(cuMemAlloc_v2, &address, 8);
    DESTROYED(cuCtxSynchronize);
    DESTROYED(cuCtxGetId, NULL, &id);
    DESTROYED(cuStreamQuery, NULL);
    OK(cuCtxGetDevice, &device);
    EXPECT_EQ(device, 0);
    EXPECT(current_context() == context);
    OK(cuCtxPopCurrent_v2, NULL);
}

CASE(context, takes_its_objects_with_it, OUR_CHOICE)
{
    CUcontext context = new_context();
    CUdeviceptr address = zeroed_ints(1);
    CUstream stream = new_stream(0);
    CUevent event = new_event(0);
    CUmodule module = fresh_module();
    CUfunction function;
    new_context();
    CUstream survivor = new_stream(0);
    OK(cuCtxDestroy_v2, context);
    INVALID(cuMemFree_v2, address);
    DESTROYED(cuStreamQuery, stream);
    DESTROYED(cuEventQuery, event);
    DESTROYED(cuModuleGetFunction, &function, module, "nothing");
    DESTROYED(cuCtxSetCurrent, context);
    NO_CONTEXT(cuCtxDestroy_v2, context);
    OK(cuStreamQuery, survivor);
}

CASE(context, shares_memory_but_not_events_or_code, FROM_HARDWARE)
{
    new_context();
    CUdeviceptr word = zeroed_ints(1);
    CUevent event = new_event(0);
    CUstream own = new_stream(0);
    CUfunction nothing = fresh_kernel("nothing");
    new_context();
    CUstream other = new_stream(0);
    CUevent later = new_event(0);
    float time;
    OK(cuMemcpyHtoD_v2, word, &(int){6}, sizeof(int));
    EXPECT_EQ(read_int(word), 6);
    OK(cuMemFree_v2, word);

    GIVES(CUDA_ERROR_INVALID_HANDLE, cuEventRecord, event, other);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuLaunchKernel, nothing, 1, 1, 1, 1, 1, 1, 0, other, NULL,
          NULL);
    INVALID(cuStreamCopyAttributes, other, own);
    launch(nothing, 1, 1, own, NULL);
    OK(cuEventRecord, event, own);
    OK(cuStreamWaitEvent, other, event, 0);
    OK(cuEventRecord, later, other);
    OK(cuEventSynchronize, later);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuEventElapsedTime_v2, &time, event, later);
}

CASE(context, waits_only_for_its_own_streams, FROM_HARDWARE)
{
    sem_t gate;
    new_context();
    CUstream stream = new_stream(0);
    new_context();
    close_gate(&gate, stream);
    OK(cuStreamQuery, CU_STREAM_LEGACY);
    OK(cuCtxSynchronize);
    GIVES(CUDA_ERROR_NOT_READY, cuStreamQuery, stream);
    open_gate(&gate);
    OK(cuStreamSynchronize, stream);
}

CASE(context, ends_with_its_last_attachment, FROM_HARDWARE)
{
    CUcontext below = new_context(), context = new_context(), attached = NULL;
    INVALID(cuCtxAttach, &attached, 1);
    OK(cuCtxAttach, &attached, 0);
    EXPECT(attached == context);
    NO_CONTEXT(cuCtxDetach, below);
    OK(cuCtxDetach, context);
    EXPECT(current_context() == context);
    OK(cuCtxDetach, context);
    EXPECT(current_context() == below);
}

CASE(context, has_an_id_and_a_version, FROM_HARDWARE)
{
    CUcontext first = new_context(), second = new_context();
    unsigned long long ids[3] = {0};
    unsigned int version = 0;
    OK(cuCtxGetId, first, &ids[0]);
    OK(cuCtxGetId, second, &ids[1]);
    OK(cuCtxGetId, NULL, &ids[2]);
    EXPECT(ids[0] != ids[1] && ids[1] == ids[2]);
    OK(cuCtxGetApiVersion, first, &version);
    EXPECT_EQ(version, 3020);
    INVALID(cuCtxGetId, first, NULL);
    INVALID(cuCtxGetApiVersion, first, NULL);
    INVALID(cuCtxGetDevice, NULL);
}

CASE(context, is_made_and_named_by_newer_calls, FROM_HARDWARE | ONLY_CUDA)
{
    CUcontext context = NULL, other = NULL;
    CUdevice device = -1;
    unsigned int flags = 0;
    CUexecAffinityParam affinity = {.param.smCount.val = 8};
    OK(cuInit, 0);
    NO_CONTEXT(cuCtxGetDevice_v2, &device, NULL);
    NO_CONTEXT(cuCtxSynchronize_v2, NULL);
    GIVES(CUDA_ERROR_UNSUPPORTED_EXEC_AFFINITY, cuCtxCreate_v3, &context, &affinity, 1, 0, 0);
    INVALID(cuCtxCreate_v3, &context, NULL, 1, 0, 0);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuCtxCreate_v4, &context, NULL, 0, NO_SUCH_DEVICE);

    OK(cuCtxCreate_v3, &other, NULL, 0, 0, 0);
    OK(cuCtxCreate_v4, &context, &(CUctxCreateParams){0}, CU_CTX_SCHED_BLOCKING_SYNC, 0);
    OK(cuCtxGetFlags, &flags);
    EXPECT_EQ(flags, CU_CTX_SCHED_BLOCKING_SYNC);
    OK(cuCtxGetDevice_v2, &device, other);
    EXPECT_EQ(device, 0);
    OK(cuCtxSynchronize_v2, other);
    OK(cuCtxGetExecAffinity, &affinity, CU_EXEC_AFFINITY_TYPE_SM_COUNT);
    EXPECT((int)affinity.param.smCount.val ==
           attribute_of(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT));
    GIVES(CUDA_ERROR_UNSUPPORTED_EXEC_AFFINITY, cuCtxGetExecAffinity, &affinity, 1);
}

/* Events of whole contexts. */

CASE(context, records_an_event_after_all_its_streams, FROM_HARDWARE)
{
    sem_t gate;
    CUcontext context = new_context();
    CUevent event = new_event(0);
    CUstream stream = new_stream(CU_STREAM_NON_BLOCKING);
    CUcontext other = new_context();
    close_gate(&gate, stream);
    OK(cuCtxRecordEvent, context, event);
    EXPECT_EQ(API(cuEventQuery)(event), CUDA_ERROR_NOT_READY);
    open_gate(&gate);
    OK(cuEventSynchronize, event);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuCtxRecordEvent, other, event);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuCtxRecordEvent, context, NULL);
    NO_CONTEXT(cuCtxRecordEvent, NULL, event);
}

CASE(context, waits_for_an_event_in_all_later_work, FROM_HARDWARE)
{
    sem_t gate;
    new_context();
    CUevent event = new_event(0);
    CUstream held = new_stream(CU_STREAM_NON_BLOCKING);
    CUfunction store = fresh_kernel("store");
    CUdeviceptr word = zeroed_ints(1);
    launch(store, 1, 1, held, ARGUMENTS(&word, &(int){0}));
    CUcontext context = new_context();
    append_digit(word, 0, NULL);
    OK(cuCtxSynchronize);
    CUstream stream = new_stream(CU_STREAM_NON_BLOCKING);

    close_gate(&gate, held);
    launch(store, 1, 1, held, ARGUMENTS(&word, &(int){1}));
    OK(cuEventRecord, event, held);
    OK(cuCtxWaitEvent, context, event);
    append_digit(word, 2, stream);
    GIVES(CUDA_ERROR_NOT_READY, cuStreamQuery, stream);
    open_gate(&gate);
    EXPECT_EQ(read_int(word), 12);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuCtxWaitEvent, context, NULL);
    NO_CONTEXT(cuCtxWaitEvent, NULL, event);
}

/* Primary contexts. */

static bool
is_primary_active(void)
{
    unsigned int flags;
    int active = -1;
    OK(cuDevicePrimaryCtxGetState, 0, &flags, &active);
    return active;
}

CASE(primary, lives_while_it_is_retained, FROM_HARDWARE)
{
    CUcontext first = NULL, second = NULL;
    OK(cuInit, 0);
    EXPECT(!is_primary_active());
    OK(cuDevicePrimaryCtxRetain, &first, 0);
    OK(cuDevicePrimaryCtxRetain, &second, 0);
    EXPECT(first == second && !current_context());
    NO_CONTEXT(cuCtxDestroy_v2, first);
    OK(cuDevicePrimaryCtxRelease_v2, 0);
    OK(cuCtxSetCurrent, first);
    OK(cuCtxDetach, first);
    EXPECT(is_primary_active());
    OK(cuDevicePrimaryCtxRelease_v2, 0);
    EXPECT(!is_primary_active());
    NO_CONTEXT(cuDevicePrimaryCtxRelease_v2, 0);
    INVALID(cuDevicePrimaryCtxRetain, NULL, 0);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuDevicePrimaryCtxRetain, &first, NO_SUCH_DEVICE);
}

CASE(primary, is_reset_and_revived, FROM_HARDWARE)
{
    begin();
    CUcontext context = current_context(), again = NULL;
    CUdeviceptr address = zeroed_ints(1), other;
    unsigned long long before, after;
    size_t stack = 0;
    OK(cuCtxGetId, context, &before);
    OK(cuCtxSetLimit, CU_LIMIT_STACK_SIZE, 2048);
    OK(cuDevicePrimaryCtxReset_v2, 0);
    EXPECT(!is_primary_active());
    DESTROYED(cuMemAlloc_v2, &other, 8);
    OK(cuDevicePrimaryCtxRetain, &again, 0);
    OK(cuCtxGetId, again, &after);
    EXPECT(again == context && after != before);
    INVALID(cuMemFree_v2, address);
    OK(cuCtxGetLimit, &stack, CU_LIMIT_STACK_SIZE);
    EXPECT_EQ(stack, 1024);
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuDevicePrimaryCtxReset_v2, NO_SUCH_DEVICE);
}

/* Counts the rounds in which memory vanished although the context was retained. */
static void *
retain_use_and_release(void *losses)
{
    for (int round = 0; round < 4; round++) {
        CUcontext context = NULL;
        CUdeviceptr address = 0;
        API(cuDevicePrimaryCtxRetain)(&context, 0);
        API(cuCtxSetCurrent)(context);
        *(int *)losses += API(cuMemAlloc_v2)(&address, 64) || API(cuCtxSynchronize)() ||
                          API(cuMemFree_v2)(address);
        API(cuDevicePrimaryCtxRelease_v2)(0);
    }
    return NULL;
}

CASE(primary, is_retained_and_released_by_several_threads, FROM_MANUAL)
{
    pthread_t other;
    int losses[2] = {0};
    OK(cuInit, 0);
    REQUIRE(pthread_create(&other, NULL, retain_use_and_release, &losses[0]) == 0);
    retain_use_and_release(&losses[1]);
    pthread_join(other, NULL);
    EXPECT_EQ(losses[0] + losses[1], 0);
    EXPECT(!is_primary_active());
}

CASE(primary, takes_flags_at_any_time, FROM_HARDWARE)
{
    unsigned int flags = 0;
    int active;
    OK(cuInit, 0);
    INVALID(cuDevicePrimaryCtxSetFlags_v2, 0, CU_CTX_SCHED_SPIN | CU_CTX_SCHED_YIELD);
    INVALID(cuDevicePrimaryCtxSetFlags_v2, 0, CU_CTX_MAP_HOST);
    INVALID(cuDevicePrimaryCtxGetState, 0, NULL, &active);
    OK(cuDevicePrimaryCtxSetFlags_v2, 0, CU_CTX_SCHED_BLOCKING_SYNC);
    OK(cuDevicePrimaryCtxGetState, 0, &flags, &active);
    EXPECT_EQ(flags, CU_CTX_SCHED_BLOCKING_SYNC);
    begin();
    OK(cuCtxGetFlags, &flags);
    EXPECT_EQ(flags, CU_CTX_SCHED_BLOCKING_SYNC | CU_CTX_MAP_HOST);
    OK(cuDevicePrimaryCtxSetFlags_v2, 0, CU_CTX_SCHED_SPIN);
    OK(cuCtxGetFlags, &flags);
    EXPECT_EQ(flags, CU_CTX_SCHED_SPIN | CU_CTX_MAP_HOST);
}

CASE(primary, has_older_calls_with_other_rules, FROM_HARDWARE | ONLY_CUDA)
{
    OK(cuInit, 0);
    OK(cuDevicePrimaryCtxRelease, 0);
    OK(cuDevicePrimaryCtxSetFlags, 0, CU_CTX_SCHED_YIELD);
    begin();
    GIVES(CUDA_ERROR_PRIMARY_CONTEXT_ACTIVE, cuDevicePrimaryCtxSetFlags, 0, CU_CTX_SCHED_SPIN);
    OK(cuDevicePrimaryCtxRelease, 0);
    EXPECT(!is_primary_active());
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuDevicePrimaryCtxRelease, NO_SUCH_DEVICE);
}

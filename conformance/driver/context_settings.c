/* context_settings.c: a context's flags, limits and preferences, and green contexts. */
#include "conformance/driver/support.h"

enum { KIB = 1024, MIB = 1024 * KIB };

static const struct {
    const char *name;
    unsigned int flags;
    CUresult result;
} flag_sets[] = {
    {"spin", CU_CTX_SCHED_SPIN, CUDA_SUCCESS},
    {"yield", CU_CTX_SCHED_YIELD, CUDA_SUCCESS},
    {"block", CU_CTX_SCHED_BLOCKING_SYNC, CUDA_SUCCESS},
    {"spin_and_yield", CU_CTX_SCHED_SPIN | CU_CTX_SCHED_YIELD, CUDA_ERROR_INVALID_VALUE},
    {"all_ways_to_wait", CU_CTX_SCHED_MASK, CUDA_ERROR_INVALID_VALUE},
    {"unknown", 0x100, CUDA_ERROR_INVALID_VALUE},
};

TABLE(context, takes_flags, FROM_HARDWARE, flag_sets)
{
    CUcontext context = NULL;
    unsigned int flags = 0;
    begin();
    GIVES(row->result, cuCtxCreate_v2, &context, row->flags, 0);
    if (row->result != CUDA_SUCCESS) {
        GIVES(row->result, cuCtxSetFlags, row->flags);
        return;
    }
    OK(cuCtxGetFlags, &flags);
    EXPECT_EQ(flags, row->flags);
    OK(cuCtxSetFlags, CU_CTX_SCHED_AUTO);
    OK(cuCtxGetFlags, &flags);
    EXPECT_EQ(flags, CU_CTX_SCHED_AUTO);
    OK(cuCtxDestroy_v2, context);
}

CASE(context, starts_with_limits_of_its_own, FROM_HARDWARE)
{
    size_t value = 0;
    new_context();
    OK(cuCtxSetLimit, CU_LIMIT_STACK_SIZE, 4096);
    new_context();
    OK(cuCtxGetLimit, &value, CU_LIMIT_STACK_SIZE);
    EXPECT_EQ(value, 1024);
    OK(cuCtxGetLimit, &value, CU_LIMIT_MALLOC_HEAP_SIZE);
    EXPECT_EQ(value, 8 * MIB);
    INVALID(cuCtxGetLimit, &value, 99);
    INVALID(cuCtxGetLimit, NULL, CU_LIMIT_STACK_SIZE);
    GIVES(CUDA_ERROR_UNSUPPORTED_LIMIT, cuCtxGetLimit, &value, CU_LIMIT_DEV_RUNTIME_SYNC_DEPTH);
}

static const struct {
    const char *name;
    CUlimit limit;
    CUresult result;
    size_t asked, kept;
} limits[] = {
    {"stack", CU_LIMIT_STACK_SIZE, CUDA_SUCCESS, 2048, 2048},
    {"stack_rounded", CU_LIMIT_STACK_SIZE, CUDA_SUCCESS, 1001, 1008},
    {"stack_too_large", CU_LIMIT_STACK_SIZE, CUDA_ERROR_INVALID_VALUE, MIB, 0},
    {"printf_rounded", CU_LIMIT_PRINTF_FIFO_SIZE, CUDA_SUCCESS, 1000001, 1000192},
    {"printf_raised", CU_LIMIT_PRINTF_FIFO_SIZE, CUDA_SUCCESS, 64, (size_t)512 * KIB},
    {"heap_rounded", CU_LIMIT_MALLOC_HEAP_SIZE, CUDA_SUCCESS, 16 * MIB + 1, 16 * MIB + 64 * KIB},
    {"heap_raised", CU_LIMIT_MALLOC_HEAP_SIZE, CUDA_SUCCESS, 64, (size_t)4 * MIB},
    {"pending_launches", CU_LIMIT_DEV_RUNTIME_PENDING_LAUNCH_COUNT, CUDA_SUCCESS, 4096, 4096},
    {"fetch", CU_LIMIT_MAX_L2_FETCH_GRANULARITY, CUDA_SUCCESS, 128, 128},
    {"fetch_too_large", CU_LIMIT_MAX_L2_FETCH_GRANULARITY, CUDA_ERROR_INVALID_VALUE, 129, 0},
    {"cache_too_large", CU_LIMIT_PERSISTING_L2_CACHE_SIZE, CUDA_ERROR_INVALID_VALUE, 1ULL << 40, 0},
    {"shared_memory", CU_LIMIT_SHMEM_SIZE, CUDA_ERROR_NOT_PERMITTED, 64, 0},
    {"unknown", 99, CUDA_ERROR_INVALID_VALUE, 64, 0},
};

TABLE(context, takes_a_limit, FROM_HARDWARE, limits)
{
    size_t value = 0;
    begin();
    OK(cuCtxCreate_v2, &(CUcontext){NULL}, 0, 0);
    GIVES(row->result, cuCtxSetLimit, row->limit, row->asked);
    if (row->result == CUDA_SUCCESS) {
        OK(cuCtxGetLimit, &value, row->limit);
        EXPECT_EQ(value, row->kept);
    }
    OK(cuCtxDestroy_v2, current_context());
}

CASE(context, keeps_its_preferences, FROM_HARDWARE)
{
    CUfunc_cache cache = CU_FUNC_CACHE_PREFER_EQUAL;
    CUsharedconfig banks = CU_SHARED_MEM_CONFIG_DEFAULT_BANK_SIZE;
    begin();
    OK(cuCtxGetCacheConfig, &cache);
    EXPECT_EQ(cache, CU_FUNC_CACHE_PREFER_NONE);
    OK(cuCtxSetCacheConfig, CU_FUNC_CACHE_PREFER_L1);
    INVALID(cuCtxSetCacheConfig, 4);
    OK(cuCtxGetCacheConfig, &cache);
    EXPECT_EQ(cache, CU_FUNC_CACHE_PREFER_L1);
    OK(cuCtxSetSharedMemConfig, CU_SHARED_MEM_CONFIG_EIGHT_BYTE_BANK_SIZE);
    INVALID(cuCtxSetSharedMemConfig, 3);
    OK(cuCtxGetSharedMemConfig, &banks);
    EXPECT_EQ(banks, CU_SHARED_MEM_CONFIG_FOUR_BYTE_BANK_SIZE);
    INVALID(cuCtxGetSharedMemConfig, NULL);
    OK(cuCtxResetPersistingL2Cache);
}

/* Green contexts. */

static CUdevResource
all_units(void)
{
    CUdevResource all = {0};
    OK(cuInit, 0);
    OK(cuDeviceGetDevResource, 0, &all, CU_DEV_RESOURCE_TYPE_SM);
    return all;
}

/* One with the smallest share. */
static CUgreenCtx
new_green_context(unsigned int *units)
{
    CUdevResource all = all_units(), part = {0};
    CUdevResourceDesc description = NULL;
    CUgreenCtx green = NULL;
    OK(cuDevSmResourceSplitByCount, &part, &(unsigned int){1}, &all, NULL, 0, 1);
    OK(cuDevResourceGenerateDesc, &description, &part, 1);
    INVALID(cuGreenCtxCreate, &green, description, 0, 0);
    OK(cuGreenCtxCreate, &green, description, 0, CU_GREEN_CTX_DEFAULT_STREAM);
    *units = part.sm.smCount;
    return green;
}

CASE(green, units_are_split_into_groups, FROM_HARDWARE)
{
    CUdevResource all = all_units(), groups[2] = {0}, rest = {0}, none = {0};
    CUdevResourceDesc description;
    unsigned int count = 1, possible = 0;
    EXPECT((int)all.sm.smCount == attribute_of(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT));
    OK(cuDevSmResourceSplitByCount, NULL, &possible, &all, NULL, 0, 1);
    OK(cuDevSmResourceSplitByCount, groups, &count, &all, &rest, 0, 1);
    EXPECT(possible >= 1 && count == 1);
    EXPECT(groups[0].sm.smCount == all.sm.minSmPartitionSize);
    EXPECT(groups[0].sm.smCount + rest.sm.smCount == all.sm.smCount);

    GIVES(CUDA_ERROR_INVALID_RESOURCE_CONFIGURATION, cuDevSmResourceSplitByCount, groups, &count,
          &all, NULL, 0, all.sm.smCount + 1);
    GIVES(CUDA_ERROR_INVALID_RESOURCE_CONFIGURATION, cuDevSmResourceSplitByCount, &groups[1],
          &count, &groups[0], NULL, 0, 1);
    GIVES(CUDA_ERROR_INVALID_RESOURCE_TYPE, cuDevSmResourceSplitByCount, groups, &count, &none,
          NULL, 0, 1);
    INVALID(cuDevSmResourceSplitByCount, groups, &count, &all, NULL, 3, 1);
    INVALID(cuDevSmResourceSplitByCount, groups, &(unsigned int){0}, &all, NULL, 0, 1);
    GIVES(CUDA_ERROR_INVALID_RESOURCE_TYPE, cuDeviceGetDevResource, 0, &rest, 0);
    GIVES(CUDA_ERROR_INVALID_RESOURCE_TYPE, cuDevResourceGenerateDesc, &description, &none, 1);
}

CASE(green, stands_for_a_context_with_fewer_units, FROM_HARDWARE)
{
    unsigned int units;
    CUgreenCtx green = new_green_context(&units);
    CUcontext context = NULL, owner = NULL;
    CUdevResource resource = {0};
    OK(cuGreenCtxGetDevResource, green, &resource, CU_DEV_RESOURCE_TYPE_SM);
    EXPECT(resource.sm.smCount == units);
    OK(cuCtxFromGreenCtx, &context, green);
    OK(cuCtxGetDevResource, context, &resource, CU_DEV_RESOURCE_TYPE_SM);
    EXPECT(resource.sm.smCount == units);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuCtxDestroy_v2, context);

    begin();
    CUcontext primary = current_context();
    OK(cuCtxSetCurrent, context);
    CUdeviceptr word = zeroed_ints(1);
    append_digit(word, 4, NULL);
    OK(cuPointerGetAttribute, &owner, CU_POINTER_ATTRIBUTE_CONTEXT, word);
    EXPECT(owner == primary);
    OK(cuCtxSetCurrent, primary);
    EXPECT_EQ(read_int(word), 4);
    OK(cuGreenCtxDestroy, green);
    OK(cuMemFree_v2, word);
}

CASE(green, has_streams_that_never_block, FROM_HARDWARE)
{
    unsigned int units;
    CUgreenCtx green = new_green_context(&units), found = NULL;
    CUstream stream = NULL;
    CUcontext context = NULL;
    begin();
    INVALID(cuGreenCtxStreamCreate, &stream, green, 0, 0);
    OK(cuGreenCtxStreamCreate, &stream, green, CU_STREAM_NON_BLOCKING, 0);
    OK(cuStreamGetCtx_v2, stream, &context, &found);
    EXPECT(context == current_context() && found == green);
    OK(cuStreamGetGreenCtx, stream, &found);
    EXPECT(found == green);
    OK(cuStreamGetGreenCtx, new_stream(0), &found);
    EXPECT(!found);
    INVALID(cuStreamGetGreenCtx, stream, NULL);

    CUfunction nothing = fresh_kernel("nothing");
    OK(cuLaunchCooperativeKernel, nothing, 2 * units, 1, 1, 1024, 1, 1, 0, stream, NULL);
    GIVES(CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, cuLaunchCooperativeKernel, nothing,
          2 * units + 1, 1, 1, 1024, 1, 1, 0, stream, NULL);
}

CASE(green, records_and_waits_for_events, FROM_HARDWARE)
{
    sem_t gate;
    unsigned int units;
    CUgreenCtx green = new_green_context(&units);
    CUstream stream = NULL;
    begin();
    CUevent before = new_event(0), after = new_event(0);
    CUstream held = new_stream(CU_STREAM_NON_BLOCKING);
    CUdeviceptr word = zeroed_ints(1);
    OK(cuGreenCtxStreamCreate, &stream, green, CU_STREAM_NON_BLOCKING, 0);
    append_digit(word, 0, stream);
    OK(cuCtxSynchronize);

    close_gate(&gate, held);
    append_digit(word, 1, held);
    OK(cuEventRecord, before, held);
    OK(cuGreenCtxWaitEvent, green, before);
    append_digit(word, 2, stream);
    OK(cuGreenCtxRecordEvent, green, after);
    GIVES(CUDA_ERROR_NOT_READY, cuEventQuery, after);
    open_gate(&gate);
    EXPECT_EQ(read_int(word), 12);
}

CASE(green, null_is_none, FROM_HARDWARE)
{
    CUcontext context;
    CUdevResource resource;
    begin();
    CUevent event = new_event(0);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuCtxFromGreenCtx, &context, NULL);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuCtxGetDevResource, NULL, &resource, 1);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuGreenCtxGetDevResource, NULL, &resource, 1);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuGreenCtxRecordEvent, NULL, event);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuGreenCtxWaitEvent, NULL, event);
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuGreenCtxDestroy, NULL);
}

CASE(green, has_the_id_of_its_context, FROM_HARDWARE | ONLY_CUDA)
{
    unsigned int units;
    unsigned long long id = 0, of_context = 1;
    CUgreenCtx green = new_green_context(&units);
    CUcontext context = NULL;
    GIVES(CUDA_ERROR_INVALID_CONTEXT, cuGreenCtxGetId, NULL, &id);
    OK(cuGreenCtxGetId, green, &id);
    OK(cuCtxFromGreenCtx, &context, green);
    OK(cuCtxGetId, context, &of_context);
    EXPECT(id == of_context);
}

/* context_settings.c: a context's limits and preferences. Those of the stack and the heap act; the
 * others are about hardware that a CPU does not have. */
#include "runtime/driver/context_settings.h"

#include "runtime/core/identity.h"
#include "runtime/driver/function.h"

/* A value is raised to `least` and to a multiple, as NVIDIA's driver does. */
static const struct limit {
    size_t first, least, most, multiple;
} limits[CU_LIMIT_MAX] = {
    [CU_LIMIT_STACK_SIZE] = {LS_DEFAULT_STACK_BYTES, 0, LS_MAX_STACK_BYTES, 16},
    [CU_LIMIT_PRINTF_FIFO_SIZE] = {8 * LS_MIB, 512 * LS_KIB, SIZE_MAX / 2, 256},
    [CU_LIMIT_MALLOC_HEAP_SIZE] = {8 * LS_MIB, 4 * LS_MIB, SIZE_MAX / 2, 64 * LS_KIB},
    [CU_LIMIT_DEV_RUNTIME_PENDING_LAUNCH_COUNT] = {2048, 0, INT32_MAX, 1},
    [CU_LIMIT_MAX_L2_FETCH_GRANULARITY] = {64, 32, 128, 32},
    [CU_LIMIT_PERSISTING_L2_CACHE_SIZE] = {0, 0, LS_L2_BYTES, 1},
};

ls_status
ls_cu_context_settings(struct ls_cu_context_settings **settings)
{
    struct ls_context *context;
    LS_TRY(ls_context_current(&context));
    struct ls_cu_context_settings *self = *settings = ls_attachment(context, sizeof *self);
    if (!self)
        return ls_fail_no_memory();
    if (self->id == context->id)
        return LS_OK;
    *self = (struct ls_cu_context_settings){.id = context->id, .coredump = ls_cu_global_coredump};
    for (size_t i = 0; i < CU_LIMIT_MAX; i++)
        self->limits[i] = limits[i].first;
    self->limits[CU_LIMIT_SHMEM_SIZE] =
        context->device->profiles[ls_cu_vendor]->opt_in_shared_bytes;
    return LS_OK;
}

static ls_status
check_limit(CUlimit limit)
{
    if ((unsigned)limit >= CU_LIMIT_MAX)
        return ls_fail(LS_INVALID_VALUE, "%d is no limit", (int)limit);
    if (limit == CU_LIMIT_DEV_RUNTIME_SYNC_DEPTH || limit == CU_LIMIT_CIG_SHMEM_FALLBACK_ENABLED)
        return ls_fail(LS_UNSUPPORTED_LIMIT, "the device has no limit %d", (int)limit);
    return LS_OK;
}

ls_status
ls_cuCtxGetLimit(size_t *value, CUlimit limit)
{
    LS_REQUIRE(value);
    LS_TRY(check_limit(limit));
    LS_LOCK(&ls_cu_settings_lock);
    struct ls_cu_context_settings *settings;
    LS_TRY(ls_cu_context_settings(&settings));
    *value = settings->limits[limit];
    return LS_OK;
}

static ls_status
apply_limit(struct ls_context *context, CUlimit limit, size_t value)
{
    struct ls_device *device = context->device;
    if (limit == CU_LIMIT_STACK_SIZE)
        context->stack_bytes = (unsigned)value;
    if (limit != CU_LIMIT_MALLOC_HEAP_SIZE)
        return LS_OK;
    ls_streams_drain(context->null_stream);
    return ls_heap_set_limit(&device->heap, ls_min(value, device->memory.limit));
}

ls_status
ls_cuCtxSetLimit(CUlimit limit, size_t value)
{
    LS_TRY(check_limit(limit));
    const struct limit *rule = &limits[limit];
    if (!rule->multiple)
        return ls_fail(LS_NOT_PERMITTED, "the limit %d can only be read", (int)limit);
    if (value > rule->most)
        return ls_fail(LS_INVALID_VALUE, "%zu is above the most, %zu", value, rule->most);
    value = ls_round_up(ls_max(value, rule->least), rule->multiple);
    LS_TRY(apply_limit(ls_context_top(), limit, value));

    LS_LOCK(&ls_cu_settings_lock);
    struct ls_cu_context_settings *settings;
    LS_TRY(ls_cu_context_settings(&settings));
    settings->limits[limit] = value;
    return LS_OK;
}

ls_status
ls_cuCtxGetCacheConfig(CUfunc_cache *config)
{
    LS_REQUIRE(config);
    LS_LOCK(&ls_cu_settings_lock);
    struct ls_cu_context_settings *settings;
    LS_TRY(ls_cu_context_settings(&settings));
    *config = settings->cache;
    return LS_OK;
}

ls_status
ls_cuCtxSetCacheConfig(CUfunc_cache config)
{
    LS_TRY(ls_check_cache_config(config));
    LS_LOCK(&ls_cu_settings_lock);
    struct ls_cu_context_settings *settings;
    LS_TRY(ls_cu_context_settings(&settings));
    settings->cache = config;
    return LS_OK;
}

/* As on every recent GPU, the width of the banks is fixed. */
ls_status
ls_cuCtxGetSharedMemConfig(CUsharedconfig *config)
{
    LS_REQUIRE(config);
    *config = CU_SHARED_MEM_CONFIG_FOUR_BYTE_BANK_SIZE;
    return LS_OK;
}

ls_status
ls_cuCtxSetSharedMemConfig(CUsharedconfig config)
{
    return ls_check_bank_config(config);
}

ls_status
ls_cuCtxResetPersistingL2Cache(void)
{
    return LS_OK;
}

ls_status
ls_cuCtxGetStreamPriorityRange(int *least, int *greatest)
{
    if (least)
        *least = LS_CU_PRIORITY_LOW;
    if (greatest)
        *greatest = LS_CU_PRIORITY_HIGH;
    return LS_OK;
}

ls_status
ls_cuCtxGetExecAffinity(CUexecAffinityParam *affinity, CUexecAffinityType type)
{
    LS_REQUIRE(affinity);
    if (type != CU_EXEC_AFFINITY_TYPE_SM_COUNT)
        return ls_fail(LS_UNSUPPORTED_AFFINITY, "%d is no kind of affinity", (int)type);
    *affinity = (CUexecAffinityParam){type, .param.smCount.val = ls_context_top()->unit_count};
    return LS_OK;
}

/* jit_options.c: reads the options, and fills in their logs. */
#include "runtime/driver/jit_options.h"

#include <stdio.h>

/* A number takes the place of a pointer, and bindings leave the upper half unset. */
static unsigned int
number_in(const void *value)
{
    return (unsigned int)(uintptr_t)value;
}

static ls_status
read_option(struct ls_cu_jit *jit, CUjit_option option, void **value)
{
    unsigned int end = ls_cu_is_musa() ? CU_JIT_NUM_OPTIONS : CU_JIT_BINARY_LOADER_THREAD_COUNT;
    struct ls_cu_jit_log *log =
        option <= CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES ? &jit->info : &jit->error;
    switch (option) {
    case CU_JIT_INFO_LOG_BUFFER:
    case CU_JIT_ERROR_LOG_BUFFER:
        log->text = *value;
        return LS_OK;
    case CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES:
    case CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES:
        log->capacity = number_in(*value);
        log->length = value;
        return LS_OK;
    case CU_JIT_WALL_TIME:
        jit->wall_time = value;
        return LS_OK;
    case CU_JIT_MAX_REGISTERS:
        return number_in(*value) ? LS_OK : ls_fail(LS_INVALID_VALUE, "a thread needs registers");
    case CU_JIT_CACHE_MODE:
        if (number_in(*value) > CU_JIT_CACHE_OPTION_CA)
            return ls_fail(LS_INVALID_VALUE, "%u is no mode of the cache", number_in(*value));
        return LS_OK;
    default:
        if ((unsigned)option >= end)
            return ls_fail(LS_INVALID_VALUE, "%d is no option of the JIT", (int)option);
        return LS_OK;
    }
}

ls_status
ls_cu_jit_begin(struct ls_cu_jit *jit, unsigned int count, const CUjit_option *options,
                void **values)
{
    *jit = (struct ls_cu_jit){.begin_ns = ls_now_ns()};
    if (count && (!options || !values))
        return ls_fail(LS_INVALID_VALUE, "there is no list of %u options", count);
    for (unsigned int i = 0; i < count; i++)
        LS_TRY(read_option(jit, options[i], &values[i]));
    if (!jit->info.text != !jit->info.length || !jit->error.text != !jit->error.length)
        return ls_fail(LS_INVALID_VALUE, "a log needs both its buffer and its size");
    return LS_OK;
}

static void
write_log(struct ls_cu_jit_log log, const char *text)
{
    if (!log.text)
        return;
    snprintf(log.text, log.capacity, "%s", text);
    *log.length = (void *)ls_min(strlen(text), log.capacity);
}

ls_status
ls_cu_jit_report(const struct ls_cu_jit *jit, ls_status status)
{
    write_log(jit->info, "");
    write_log(jit->error, status == LS_OK ? "" : ls_reason());
    float milliseconds = (float)((double)(ls_now_ns() - jit->begin_ns) / 1e6);
    if (jit->wall_time)
        memcpy((void *)jit->wall_time, &milliseconds, sizeof milliseconds);
    return status;
}

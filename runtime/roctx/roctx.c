/* roctx.c: libroctx64. Marks and ranges go to a tracer, and into LOCKSTEP_LOG among the calls. */
#include "runtime/core/log.h"

#include <roctracer/roctracer_roctx.h>

#include <inttypes.h>
#include <stdatomic.h>
#include <unistd.h>

typedef int (*tracer_function)(uint32_t domain, uint32_t operation, void *data);

static _Atomic(tracer_function) current_tracer;
static _Atomic roctx_range_id_t last_id;
static _Thread_local int depth;

static void
report(enum roctx_api_id_t operation, const char *name, const char *message, roctx_range_id_t id)
{
    tracer_function tracer = atomic_load(&current_tracer);
    if (tracer)
        tracer(ACTIVITY_DOMAIN_ROCTX, operation, &(roctx_api_data_t){{message, id}});
    if (ls_log_level() != LS_LOG_CALLS)
        return;
    if (id)
        ls_say("[%d] %s(%s), range %" PRIu64, gettid(), name, message ? message : "", id);
    else
        ls_say("[%d] %s(%s)", gettid(), name, message ? message : "");
}

void
roctxRegisterTracerCallback(int (*tracer)(uint32_t domain, uint32_t operation, void *data))
{
    atomic_store(&current_tracer, tracer);
}

uint32_t
roctx_version_major(void)
{
    return ROCTX_VERSION_MAJOR;
}

uint32_t
roctx_version_minor(void)
{
    return ROCTX_VERSION_MINOR;
}

void
roctxMarkA(const char *message)
{
    report(ROCTX_API_ID_roctxMarkA, __func__, message, 0);
}

int
roctxRangePushA(const char *message)
{
    report(ROCTX_API_ID_roctxRangePushA, __func__, message, 0);
    return depth++;
}

int
roctxRangePop(void)
{
    if (depth == 0)
        return -1;
    report(ROCTX_API_ID_roctxRangePop, __func__, NULL, 0);
    return --depth;
}

roctx_range_id_t
roctxRangeStartA(const char *message)
{
    roctx_range_id_t id = atomic_fetch_add(&last_id, 1) + 1;
    report(ROCTX_API_ID_roctxRangeStartA, __func__, message, id);
    return id;
}

void
roctxRangeStop(roctx_range_id_t id)
{
    report(ROCTX_API_ID_roctxRangeStop, __func__, NULL, id);
}

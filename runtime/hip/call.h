/* call.h: what the generated entry points do before and after a call. While nobody logs or traces,
 * it comes to two tests of a flag. */
#ifndef LS_HIP_CALL_H
#define LS_HIP_CALL_H

#include "runtime/core/fork.h"
#include "runtime/core/log.h"
#include "runtime/hip/hip.h"

#include "generated/hip_prof_str.h"

struct ls_hip_call {
    bool watched;
    hip_api_id_t id;
    int64_t begin_ns;
    hip_api_trace_data_t trace;
};

struct ls_hip_export {
    const char *name;
    void (*address)(void);
};

/* Generated. The exports are sorted by name. */
extern const struct ls_hip_export ls_hip_exports[];
extern const size_t ls_hip_export_count;
extern const char *const ls_hip_traced_names[HIP_API_ID_LAST + 1];

/* Whether there is a log or a tracer. */
extern atomic_bool ls_hip_watched;

void ls_hip_call_prepare(struct ls_hip_call *call, hip_api_id_t id);

/* If this is true, the entry point stores the arguments and calls ls_hip_call_enter. */
static inline bool
ls_hip_call_begin(struct ls_hip_call *call, hip_api_id_t id)
{
    call->watched = atomic_load_explicit(&ls_hip_watched, memory_order_relaxed);
    if (__builtin_expect(call->watched, false))
        ls_hip_call_prepare(call, id);
    return call->watched;
}

void ls_hip_call_enter(struct ls_hip_call *call);
void ls_hip_call_exit(struct ls_hip_call *call);

/* If this is true, the entry point calls ls_hip_log. */
static inline bool
ls_hip_call_end(struct ls_hip_call *call, ls_status status)
{
    if (__builtin_expect(!call->watched, true))
        return false;
    ls_hip_call_exit(call);
    return ls_log_wants(status);
}

#define ls_hip_log(status, ...)                                                                    \
    ls_log_call(status, hipGetErrorName(ls_hip_error(status)), __VA_ARGS__)

#endif

/* trace.c: tells tracers of calls and of finished commands, through both of HIP's interfaces. The
 * newer has one callback for everything; the older has two for each function. */
#include "runtime/core/activity.h"
#include "runtime/core/box.h"
#include "runtime/core/log.h"
#include "runtime/core/symbol.h"
#include "runtime/hip/call.h"

#include <roctracer/ext/prof_protocol.h>

#include <unistd.h>

/* The kinds of command have OpenCL's numbers. */
enum {
    KIND_KERNEL = 0x11f0,
    KIND_TO_HOST = 0x11f3,
    KIND_TO_DEVICE = 0x11f4,
    KIND_ON_DEVICE = 0x11f5,
    KIND_FILL = 0x1207,
};

enum family { API_CALLBACKS, ACTIVITY_CALLBACKS, FAMILY_COUNT };

struct callback {
    void *function, *argument;
};

atomic_bool ls_hip_watched;

static _Atomic(ls_hip_tracer) current_tracer;
static atomic_bool paused;
static _Atomic uint64_t last_correlation;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct callback callbacks[FAMILY_COUNT][HIP_API_ID_LAST + 1];
static size_t callback_count;

/* Calls that a callback makes are not traced, or it would be called without end. */
static _Thread_local bool in_callback;

static struct callback
callback_for(enum family family, uint32_t id)
{
    LS_LOCK(&lock);
    return callbacks[family][id];
}

/* Commands. */

static void
describe_command(const struct ls_command *command, activity_record_t *record)
{
    record->op = HIP_OP_ID_COPY;
    if (command->kind == LS_COMMAND_LAUNCH) {
        record->op = HIP_OP_ID_DISPATCH;
        record->kind = KIND_KERNEL;
        record->kernel_name = ((const struct ls_function *)command->holds[0])->name;
    } else if (command->kind == LS_COMMAND_FILL) {
        record->kind = KIND_FILL;
        record->bytes = ls_box_bytes(command->fill.extent);
    } else {
        bool to_device = command->copy.to_kind == LS_MEMORY_DEVICE;
        bool from_device = command->copy.from_kind == LS_MEMORY_DEVICE;
        record->kind = !to_device ? KIND_TO_HOST : from_device ? KIND_ON_DEVICE : KIND_TO_DEVICE;
        record->bytes = ls_box_bytes(command->copy.extent);
    }
}

static void
report_activity(const struct ls_activity *activity)
{
    if (atomic_load(&paused) || in_callback)
        return;
    struct ls_origin origin = activity->command->origin;
    activity_record_t record = {.domain = ACTIVITY_DOMAIN_HIP_OPS,
                                .correlation_id = origin.correlation,
                                .begin_ns = (uint64_t)activity->begin_ns,
                                .end_ns = (uint64_t)activity->end_ns,
                                .device_id = activity->device,
                                .queue_id = activity->queue};
    describe_command(activity->command, &record);

    in_callback = true;
    ls_hip_tracer tracer = atomic_load(&current_tracer);
    if (tracer && tracer(record.domain, record.op, NULL) == 0)
        tracer(record.domain, record.op, &record);
    struct callback older = callback_for(ACTIVITY_CALLBACKS, origin.function);
    if (older.function)
        ((activity_sync_callback_t)older.function)(origin.function, &record, NULL, older.argument);
    in_callback = false;
}

/* Calls. */

void
ls_hip_call_prepare(struct ls_hip_call *call, hip_api_id_t id)
{
    call->id = in_callback ? HIP_API_ID_NONE : id;
    call->trace = (hip_api_trace_data_t){0};
    if (in_callback)
        return;

    in_callback = true;
    ls_hip_tracer tracer = atomic_load(&current_tracer);
    if (tracer && tracer(ACTIVITY_DOMAIN_HIP_API, id, &call->trace) != 0)
        call->trace = (hip_api_trace_data_t){0};
    in_callback = false;
    if (!call->trace.api_data.correlation_id)
        call->trace.api_data.correlation_id = atomic_fetch_add(&last_correlation, 1) + 1;
    call->trace.api_data.phase_data = &call->trace.phase_data;
}

static void
report_phase(struct ls_hip_call *call, activity_api_phase_t phase)
{
    hip_api_trace_data_t *trace = &call->trace;
    trace->api_data.phase = phase;
    if (phase == ACTIVITY_API_PHASE_ENTER && trace->phase_enter)
        trace->phase_enter(call->id, trace);
    if (phase == ACTIVITY_API_PHASE_EXIT && trace->phase_exit)
        trace->phase_exit(call->id, trace);
    struct callback older = callback_for(API_CALLBACKS, call->id);
    if (older.function)
        ((activity_rtapi_callback_t)older.function)(ACTIVITY_DOMAIN_HIP_API, call->id,
                                                    &trace->api_data, older.argument);
}

void
ls_hip_call_enter(struct ls_hip_call *call)
{
    if (call->id == HIP_API_ID_NONE)
        return;
    in_callback = true;
    report_phase(call, ACTIVITY_API_PHASE_ENTER);
    in_callback = false;
    ls_forget_reason();
    ls_activity_set_origin((struct ls_origin){call->trace.api_data.correlation_id, call->id});
    call->begin_ns = ls_now_ns();
}

void
ls_hip_call_exit(struct ls_hip_call *call)
{
    if (call->id == HIP_API_ID_NONE)
        return;
    activity_record_t record = {.domain = ACTIVITY_DOMAIN_HIP_API,
                                .op = call->id,
                                .correlation_id = call->trace.api_data.correlation_id,
                                .begin_ns = (uint64_t)call->begin_ns,
                                .end_ns = (uint64_t)ls_now_ns()};
    ls_activity_set_origin((struct ls_origin){0});

    in_callback = true;
    report_phase(call, ACTIVITY_API_PHASE_EXIT);
    struct callback older = callback_for(ACTIVITY_CALLBACKS, call->id);
    if (older.function && !atomic_load(&paused)) {
        record.process_id = (uint32_t)getpid();
        record.thread_id = (uint32_t)gettid();
        ((activity_sync_callback_t)older.function)(call->id, &record, &call->trace.api_data,
                                                   older.argument);
    }
    in_callback = false;
}

/* Registration. */

__attribute__((constructor)) static void
update_switches(void)
{
    LS_LOCK(&lock);
    bool tracing = callback_count || atomic_load(&current_tracer);
    ls_activity_listen(LS_FOR_TRACERS, tracing ? report_activity : NULL);
    atomic_store(&ls_hip_watched, tracing || ls_log_level() != LS_LOG_OFF);
}

void
hipRegisterTracerCallback(ls_hip_tracer tracer)
{
    atomic_store(&current_tracer, tracer);
    update_switches();
}

static ls_status
set_callback(enum family family, uint32_t id, struct callback callback)
{
    bool all = id == HIP_API_ID_ANY;
    if (!all && (id < HIP_API_ID_FIRST || id > HIP_API_ID_LAST))
        return ls_fail(LS_INVALID_VALUE, "no function has the id %u", id);

    pthread_mutex_lock(&lock);
    for (uint32_t i = all ? HIP_API_ID_FIRST : id; i <= (all ? HIP_API_ID_LAST : id); i++) {
        callback_count -= callbacks[family][i].function != NULL;
        callback_count += callback.function != NULL;
        callbacks[family][i] = callback;
    }
    pthread_mutex_unlock(&lock);
    update_switches();
    return LS_OK;
}

ls_status
ls_hipRegisterApiCallback(uint32_t id, void *function, void *argument)
{
    LS_REQUIRE(function);
    return set_callback(API_CALLBACKS, id, (struct callback){function, argument});
}

ls_status
ls_hipRemoveApiCallback(uint32_t id)
{
    return set_callback(API_CALLBACKS, id, (struct callback){0});
}

ls_status
ls_hipRegisterActivityCallback(uint32_t id, void *function, void *argument)
{
    LS_REQUIRE(function);
    return set_callback(ACTIVITY_CALLBACKS, id, (struct callback){function, argument});
}

ls_status
ls_hipRemoveActivityCallback(uint32_t id)
{
    return set_callback(ACTIVITY_CALLBACKS, id, (struct callback){0});
}

ls_status
ls_hipProfilerStart(void)
{
    atomic_store(&paused, false);
    return LS_OK;
}

ls_status
ls_hipProfilerStop(void)
{
    atomic_store(&paused, true);
    return LS_OK;
}

/* Names for what is in the records. */

const char *
hipApiName(uint32_t id)
{
    return id <= HIP_API_ID_LAST && ls_hip_traced_names[id] ? ls_hip_traced_names[id] : "unknown";
}

const char *
hipGetCmdName(unsigned int kind)
{
    switch (kind) {
    case KIND_KERNEL:
        return "KernelExecution";
    case KIND_TO_HOST:
        return "CopyDeviceToHost";
    case KIND_TO_DEVICE:
        return "CopyHostToDevice";
    case KIND_ON_DEVICE:
        return "CopyDeviceToDevice";
    case KIND_FILL:
        return "FillBuffer";
    default:
        return "Unknown command kind";
    }
}

const char *
hipKernelNameRef(hipFunction_t function)
{
    LS_SCOPED struct ls_function *found = NULL;
    return ls_function_acquire(ls_handle_of(function), &found) == LS_OK ? found->name : NULL;
}

const char *
hipKernelNameRefByPtr(const void *host_function, hipStream_t stream)
{
    (void)stream;
    LS_SCOPED struct ls_function *found = NULL;
    return ls_symbol_function(host_function, &found) == LS_OK ? found->name : NULL;
}

int
hipGetStreamDeviceId(hipStream_t stream)
{
    hipDevice_t device;
    return ls_hipStreamGetDevice(stream, &device) == LS_OK ? device : -1;
}

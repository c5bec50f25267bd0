/* trace.c: what tracers are told, through both of HIP's interfaces. */
#include "conformance/support.h"

#include <roctracer/ext/prof_protocol.h>

#include "generated/hip_prof_str.h"

/* Callbacks for commands come from other threads, but each is over before a wait for it is. */
static struct {
    int entries, exits, kernels, copies, calls;
    size_t size, copied_bytes;
    uint64_t launch_id, kernel_id;
    bool timed;
    char kernel_name[64];
    const char *copy_kind;
} seen;

static void
note_record(const activity_record_t *record)
{
    seen.timed = record->begin_ns > 0 && record->end_ns >= record->begin_ns;
    if (record->domain == ACTIVITY_DOMAIN_HIP_API) {
        seen.calls++;
    } else if (record->op == HIP_OP_ID_DISPATCH) {
        seen.kernels++;
        seen.kernel_id = record->correlation_id;
        snprintf(seen.kernel_name, sizeof seen.kernel_name, "%s", record->kernel_name);
    } else {
        seen.copies++;
        seen.copied_bytes = record->bytes;
        seen.copy_kind = API(hipGetCmdName)(record->kind);
    }
}

static void
on_entry(hip_api_id_t id, hip_api_trace_data_t *data)
{
    seen.entries++;
    if (id == HIP_API_ID_hipMalloc)
        seen.size = data->api_data.args.hipMalloc.size;
}

static void
on_exit_from(hip_api_id_t id, hip_api_trace_data_t *data)
{
    (void)id, (void)data;
    seen.exits++;
}

/* It returns 0 for what it wants to hear of. */
static int
tracer(uint32_t domain, uint32_t operation, void *data)
{
    if (domain == ACTIVITY_DOMAIN_HIP_OPS && data)
        note_record(data);
    if (domain == ACTIVITY_DOMAIN_HIP_OPS)
        return operation <= HIP_OP_ID_COPY ? 0 : -1;
    if (operation != HIP_API_ID_hipMalloc && operation != HIP_API_ID_hipModuleLaunchKernel)
        return -1;
    hip_api_trace_data_t *call = data;
    call->api_data.correlation_id = 1000 + operation;
    call->phase_enter = on_entry;
    call->phase_exit = on_exit_from;
    return 0;
}

CASE(trace, a_tracer_hears_of_calls_kernels_and_copies, FROM_VENDOR_CODE)
{
    int *number = device_ints(1);
    void *memory = NULL;
    API(hipRegisterTracerCallback)(tracer);
    OK(hipMalloc, &memory, 123);
    append_digit(number, 1, NULL);
    read_int(number);
    API(hipRegisterTracerCallback)(NULL);
    OK(hipMalloc, &memory, 456);

    EXPECT(seen.entries == 2 && seen.exits == 2);
    EXPECT_EQ(seen.size, 123);
    EXPECT(seen.kernels == 1 && strcmp(seen.kernel_name, "append_digit") == 0);
    EXPECT_EQ(seen.kernel_id, 1000 + HIP_API_ID_hipModuleLaunchKernel);
    REQUIRE(seen.copies == 1 && seen.copied_bytes == 4 && seen.timed);
    EXPECT(strcmp(seen.copy_kind, "CopyDeviceToHost") == 0);
    EXPECT(strcmp(API(hipApiName)(HIP_API_ID_hipMalloc), "hipMalloc") == 0);
    EXPECT(strcmp(API(hipApiName)(UINT32_MAX), "unknown") == 0);
}

static void
on_call(uint32_t domain, uint32_t id, const void *data, void *count)
{
    const hip_api_data_t *call = data;
    ++*(int *)count;
    EXPECT_EQ(domain, ACTIVITY_DOMAIN_HIP_API);
    if (id == HIP_API_ID_hipModuleLaunchKernel)
        seen.launch_id = call->correlation_id;
    if (id == HIP_API_ID_hipMalloc && call->phase == ACTIVITY_API_PHASE_EXIT)
        EXPECT(*call->args.hipMalloc.ptr != NULL);
    /* This call must not be traced in its turn. */
    GIVES(hipSuccess, hipGetDeviceCount, &(int){0});
}

CASE(trace, the_older_callbacks_hear_of_entry_and_exit, OUR_CHOICE)
{
    int count = 0;
    void *memory = NULL;
    OK(hipRegisterApiCallback, HIP_API_ID_ANY, (void *)on_call, &count);
    OK(hipMalloc, &memory, 4);
    EXPECT_EQ(count, 2);
    OK(hipRemoveApiCallback, HIP_API_ID_hipMalloc);
    count = 0;
    OK(hipMalloc, &memory, 4);
    OK(hipFree, memory);
    EXPECT_EQ(count, 2);
    OK(hipRemoveApiCallback, HIP_API_ID_ANY);

    INVALID(hipRegisterApiCallback, HIP_API_ID_hipMalloc, NULL, NULL);
    INVALID(hipRemoveApiCallback, HIP_API_ID_LAST + 1);
}

static void
on_activity(uint32_t id, activity_record_t *record, const void *data, void *argument)
{
    (void)id, (void)data, (void)argument;
    note_record(record);
}

CASE(trace, the_older_callbacks_get_records_unless_profiling_is_stopped, OUR_CHOICE)
{
    const uint32_t id = HIP_API_ID_hipModuleLaunchKernel;
    int *number = device_ints(1), count = 0;
    sem_t gate;
    OK(hipRegisterApiCallback, id, (void *)on_call, &count);
    OK(hipRegisterActivityCallback, id, (void *)on_activity, NULL);
    OK(hipProfilerStop);
    append_digit(number, 1, NULL);
    OK(hipDeviceSynchronize);
    OK(hipProfilerStart);
    close_gate(&gate, NULL);
    append_digit(number, 2, NULL);
    open_gate(&gate);
    OK(hipDeviceSynchronize);
    EXPECT(seen.calls == 1 && seen.kernels == 1 && seen.timed);
    EXPECT(seen.kernel_id == seen.launch_id);

    OK(hipRemoveActivityCallback, id);
    append_digit(number, 3, NULL);
    EXPECT_EQ(read_int(number), 123);
    EXPECT_EQ(seen.kernels, 1);
    INVALID(hipRegisterActivityCallback, HIP_API_ID_NONE, (void *)on_activity, NULL);
    INVALID(hipRemoveActivityCallback, HIP_API_ID_NONE);
}

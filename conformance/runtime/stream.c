/* stream.c: streams and events. */
#include "conformance/runtime/support.h"

CASE(stream, keeps_what_it_was_made_with, FROM_HARDWARE)
{
    cudaStream_t stream, other;
    unsigned flags;
    int priority, device = -1;
    unsigned long long id, other_id;
    OK(cudaStreamCreateWithPriority, &stream, cudaStreamNonBlocking, -1);
    OK(cudaStreamCreateWithFlags, &other, cudaStreamDefault);
    OK(cudaStreamGetFlags, stream, &flags);
    OK(cudaStreamGetPriority, stream, &priority);
    OK(cudaStreamGetDevice, stream, &device);
    OK(cudaStreamGetId, stream, &id);
    OK(cudaStreamGetId, other, &other_id);
    EXPECT_EQ(flags, cudaStreamNonBlocking);
    EXPECT_EQ(priority, -1);
    EXPECT_EQ(device, 0);
    EXPECT(id != other_id);

    cudaStreamAttrValue value = {.syncPolicy = cudaSyncPolicyYield}, copied = {0};
    OK(cudaStreamSetAttribute, stream, cudaStreamAttributeSynchronizationPolicy, &value);
    OK(cudaStreamCopyAttributes, other, stream);
    OK(cudaStreamGetAttribute, other, cudaStreamAttributeSynchronizationPolicy, &copied);
    EXPECT_EQ(copied.syncPolicy, cudaSyncPolicyYield);
    OK(cudaStreamDestroy, other);

    INVALID(cudaStreamSetAttribute, stream, NO_SUCH_VALUE, &value);
    INVALID(cudaStreamGetAttribute, stream, NO_SUCH_VALUE, &value);
    INVALID(cudaStreamCreateWithFlags, &other, NO_SUCH_VALUE);
    INVALID(cudaStreamCreateWithPriority, &other, NO_SUCH_VALUE, 0);
    NO_HANDLE(cudaStreamDestroy, NULL);
}

/* NVIDIA's runtime crashes on some of these. */
CASE(stream, refuses_missing_results_and_a_destroyed_one, OUR_CHOICE)
{
    cudaStream_t stream = new_stream();
    INVALID(cudaStreamCreate, NULL);
    INVALID(cudaStreamGetFlags, stream, NULL);
    INVALID(cudaStreamGetPriority, stream, NULL);
    INVALID(cudaStreamGetDevice, stream, NULL);
    INVALID(cudaStreamGetId, stream, NULL);
    INVALID(cudaThreadExchangeStreamCaptureMode, NULL);
    OK(cudaStreamDestroy, stream);
    NO_HANDLE(cudaStreamQuery, stream);
    NO_HANDLE(cudaStreamSynchronize, stream);
    NO_HANDLE(cudaStreamCopyAttributes, stream, NULL);
}

struct report {
    cudaStream_t stream;
    cudaError_t status;
};

static void
note_callback(cudaStream_t stream, cudaError_t status, void *report)
{
    *(struct report *)report = (struct report){stream, status};
}

CASE(stream, waits_for_an_event_and_calls_back, FROM_HARDWARE)
{
    sem_t gate;
    float milliseconds = -1;
    int *number = device_ints(1);
    cudaStream_t first = new_stream(), second = new_stream();
    cudaEvent_t start = new_event(), stop = new_event(), untimed;
    struct report report = {NULL, cudaErrorUnknown};
    append_digit(number, 1, first);
    OK(cudaEventRecord, start, first);
    close_gate(&gate, first);
    append_digit(number, 2, first);
    OK(cudaEventRecordWithFlags, stop, first, cudaEventRecordDefault);
    OK(cudaStreamWaitEvent, second, stop, 0);
    append_digit(number, 3, second);
    OK(cudaStreamAddCallback, second, note_callback, &report, 0);
    GIVES(cudaErrorNotReady, cudaEventQuery, stop);
    GIVES(cudaErrorNotReady, cudaEventElapsedTime, &milliseconds, start, stop);
    sem_post(&gate);
    OK(cudaEventSynchronize, stop);
    OK(cudaEventQuery, stop);
    OK(cudaEventElapsedTime, &milliseconds, start, stop);
    EXPECT(milliseconds >= 0);
    EXPECT_EQ(read_int(number), 123);
    OK(cudaStreamQuery, second);
    EXPECT(report.stream == second && report.status == cudaSuccess);

    OK(cudaEventCreateWithFlags, &untimed, cudaEventDisableTiming);
    OK(cudaEventRecord, untimed, first);
    NO_HANDLE(cudaEventElapsedTime, &milliseconds, start, untimed);
    OK(cudaEventDestroy, untimed);
    INVALID(cudaEventCreateWithFlags, &untimed, NO_SUCH_VALUE);
    INVALID(cudaEventRecordWithFlags, start, first, NO_SUCH_VALUE);
    INVALID(cudaStreamWaitEvent, first, start, NO_SUCH_VALUE);
    INVALID(cudaStreamAddCallback, first, note_callback, &report, 1);
    NO_HANDLE(cudaEventRecord, NULL, first);
    NO_HANDLE(cudaEventQuery, NULL);
    NO_HANDLE(cudaEventSynchronize, NULL);
    NO_HANDLE(cudaEventDestroy, NULL);
    INVALID(cudaEventCreate, NULL);
    INVALID(cudaLaunchHostFunc, first, NULL, NULL);
}

CASE(stream, the_null_one_waits_for_others_unless_it_is_the_threads, FROM_HARDWARE)
{
    sem_t gate;
    int *number = device_ints(1), seen = -1;
    cudaStream_t stream = new_stream();
    append_digit(number, 1, stream);
    OK(cudaStreamSynchronize, stream);
    close_gate(&gate, stream);
    append_digit(number, 2, stream);
    bool waits = ls_case_subject()->backend->null_is_legacy_stream;
    GIVES(waits ? cudaErrorNotReady : cudaSuccess, cudaStreamQuery, NULL);
    if (waits)
        sem_post(&gate);
    OK(cudaMemcpy, &seen, number, sizeof seen, cudaMemcpyDeviceToHost);
    EXPECT_EQ(seen, waits ? 12 : 1);
    sem_post(&gate);
    OK(cudaDeviceSynchronize);
}

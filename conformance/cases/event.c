/* event.c: events. */
#include "conformance/support.h"

CASE(event, has_no_time_until_the_stream_reaches_it, FROM_MANUAL)
{
    hipEvent_t start = NULL, stop = new_event();
    float forward = 0, backward = 0;
    sem_t gate;
    OK(hipEventCreate, &start);
    OK(hipEventRecord, start, NULL);
    close_gate(&gate, NULL);
    OK(hipEventRecord, stop, NULL);
    GIVES(hipErrorNotReady, hipEventQuery, stop);
    GIVES(hipErrorNotReady, hipEventElapsedTime, &forward, start, stop);

    open_gate(&gate);
    OK(hipEventSynchronize, stop);
    OK(hipEventQuery, stop);
    OK(hipEventElapsedTime, &forward, start, stop);
    OK(hipEventElapsedTime, &backward, stop, start);
    EXPECT(forward > 0 && backward == -forward);
}

CASE(event, that_was_never_recorded_holds_nothing_up, FROM_MANUAL)
{
    hipEvent_t event = new_event();
    float time;
    OK(hipEventQuery, event);
    OK(hipEventSynchronize, event);
    OK(hipStreamWaitEvent, NULL, event, 0);
    OK(hipStreamSynchronize, NULL);
    GIVES(hipErrorInvalidHandle, hipEventElapsedTime, &time, event, event);
}

CASE(event, a_wait_binds_to_the_record_before_it, FROM_MANUAL)
{
    hipStream_t held = new_stream(hipStreamNonBlocking), waiter = new_stream(hipStreamNonBlocking);
    hipEvent_t event = new_event();
    int *number = device_ints(1);
    sem_t gate;
    close_gate(&gate, held);
    append_digit(number, 1, held);
    OK(hipEventRecord, event, held);
    OK(hipStreamWaitEvent, waiter, event, 0);
    append_digit(number, 2, waiter);

    OK(hipEventRecord, event, NULL);
    OK(hipEventSynchronize, event);
    OK(hipEventDestroy, event);
    GIVES(hipErrorNotReady, hipStreamQuery, waiter);
    open_gate(&gate);
    EXPECT_EQ(read_int(number), 12);
}

CASE(event, orders_work_between_devices, FROM_MANUAL)
{
    need_two_devices();
    hipEvent_t event = new_event();
    int *number = pinned_ints(1);
    sem_t gate;
    close_gate(&gate, NULL);
    append_digit(number, 1, NULL);
    OK(hipEventRecord, event, NULL);

    OK(hipSetDevice, 1);
    GIVES(hipErrorInvalidHandle, hipEventRecord, event, NULL);
    OK(hipStreamWaitEvent, NULL, event, 0);
    append_digit(number, 2, NULL);
    open_gate(&gate);
    EXPECT_EQ(read_int(number), 12);
}

CASE(event, refuses_bad_flags_and_handles, FROM_VENDOR_CODE)
{
    hipEvent_t event = NULL;
    float time;
    INVALID(hipEventCreate, NULL);
    INVALID(hipEventCreateWithFlags, &event, 0x100);
    INVALID(hipEventCreateWithFlags, &event, hipEventInterprocess);
    INVALID(hipEventCreateWithFlags, &event, hipEventReleaseToDevice | hipEventReleaseToSystem);
    GIVES(hipErrorInvalidHandle, hipEventRecord, NULL, NULL);
    GIVES(hipErrorInvalidHandle, hipEventQuery, NULL);
    GIVES(hipErrorInvalidHandle, hipEventSynchronize, NULL);
    GIVES(hipErrorInvalidHandle, hipStreamWaitEvent, NULL, NULL, 0);

    OK(hipEventCreateWithFlags, &event, hipEventDisableTiming);
    OK(hipEventRecord, event, NULL);
    OK(hipEventSynchronize, event);
    GIVES(hipErrorInvalidHandle, hipEventElapsedTime, &time, event, event);
    INVALID(hipEventElapsedTime, NULL, event, event);
    INVALID(hipStreamWaitEvent, NULL, event, 7);
    GIVES(hipErrorContextIsDestroyed, hipEventRecord, event, destroyed_stream());
    OK(hipEventDestroy, event);
    GIVES(hipErrorContextIsDestroyed, hipEventDestroy, event);
}

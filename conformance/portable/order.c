/* order.c: what waits for what, among streams, events and the host. Hardware has an engine for each
 * kind of work and a different path between any two, so each link is tried with each pair. */
#include "conformance/portable/work.h"

#include <pthread.h>

enum stream_kind { BLOCKING, NON_BLOCKING, URGENT, LEGACY, PER_THREAD, THE_SAME };

static CUstream
stream_of_kind(enum stream_kind kind)
{
    if (kind == LEGACY || kind == PER_THREAD)
        return kind == LEGACY ? CU_STREAM_LEGACY : CU_STREAM_PER_THREAD;
    if (kind != URGENT)
        return gpu_stream(kind == BLOCKING ? CU_STREAM_DEFAULT : CU_STREAM_NON_BLOCKING);
    int least = 0, greatest = 0;
    CUstream stream = NULL;
    OK(cuCtxGetStreamPriorityRange, &least, &greatest);
    OK(cuStreamCreateWithPriority, &stream, CU_STREAM_NON_BLOCKING, greatest);
    return stream;
}

static void
release(CUstream stream)
{
    if (stream != CU_STREAM_LEGACY && stream != CU_STREAM_PER_THREAD)
        OK(cuStreamDestroy, stream);
}

static CUevent
recorded(CUstream stream, unsigned flags)
{
    CUevent event = gpu_event(flags);
    OK(cuEventRecord, event, stream);
    return event;
}

static void
link_by_event(struct mailbox *box, CUstream first, CUstream second)
{
    (void)box;
    CUevent event = recorded(first, CU_EVENT_DEFAULT);
    OK(cuStreamWaitEvent, second, event, 0);
}

/* The wait is for the record that the event had at the time. */
static void
link_by_reused_event(struct mailbox *box, CUstream first, CUstream second)
{
    (void)box;
    CUstream idle = gpu_stream(CU_STREAM_NON_BLOCKING);
    CUevent event = recorded(first, CU_EVENT_DISABLE_TIMING);
    OK(cuStreamWaitEvent, second, event, 0);
    OK(cuEventRecord, event, idle);
    OK(cuEventDestroy, event);
    release(idle);
}

static void
link_through_empty_stream(struct mailbox *box, CUstream first, CUstream second)
{
    CUstream between = gpu_stream(CU_STREAM_NON_BLOCKING);
    link_by_event(box, first, between);
    link_by_event(box, between, second);
}

static void
link_by_value(struct mailbox *box, CUstream first, CUstream second)
{
    OK(cuStreamWriteValue32, first, DEV(box->flag), 1, 0);
    gpu_wait_for_value(second, box->flag, sizeof *box->flag, 1, CU_STREAM_WAIT_VALUE_GEQ);
}

static const struct link {
    const char *name;
    enum stream_kind first, second;
    void (*join)(struct mailbox *box, CUstream first, CUstream second);
} links[] = {
    {"one_stream", NON_BLOCKING, THE_SAME, NULL},
    {"event", NON_BLOCKING, URGENT, link_by_event},
    {"reused_event", NON_BLOCKING, NON_BLOCKING, link_by_reused_event},
    {"through_an_empty_stream", NON_BLOCKING, NON_BLOCKING, link_through_empty_stream},
    {"value", NON_BLOCKING, NON_BLOCKING, link_by_value},
    {"legacy_after_blocking", BLOCKING, LEGACY, NULL},
    {"blocking_after_legacy", LEGACY, BLOCKING, NULL},
    {"per_thread_after_legacy", LEGACY, PER_THREAD, NULL},
};

static void
try_link(const struct link *link, const struct work *writer, const struct work *reader)
{
    struct mailbox *box = new_mailbox();
    CUstream first = stream_of_kind(link->first);
    CUstream second = link->second == THE_SAME ? first : stream_of_kind(link->second);
    close_mailbox_gate(box, first);
    writer->submit(box, first);
    if (link->join) {
        link->join(box, first, second);
        /* With nothing but the wait in the stream, the answer does not depend on timing. */
        GIVES(CUDA_ERROR_NOT_READY, cuStreamQuery, second);
    }
    reader->submit(box, second);
    dawdle();
    GIVES(CUDA_ERROR_NOT_READY, cuStreamQuery, second);
    open_mailbox_gate(box);
    EXPECT_EQ(message_read(box), MESSAGE);
    release(first);
    if (second != first)
        release(second);
}

PRODUCT3(order, work_waits, FROM_MANUAL, links, link, writers, writer, readers, reader)
{
    try_link(link, writer, reader);
}

static void
read_by_short_copy(struct mailbox *box, CUstream stream)
{
    OK(cuMemcpyHtoDAsync, DEV(box->fetched), box->slot, sizeof *box->slot, stream);
}

TABLE(order, a_short_copy_waits, FROM_MANUAL, links)
{
    try_link(row, &writers[0], &(struct work){.submit = read_by_short_copy});
}

static void
wait_for_stream(struct mailbox *box, CUstream stream)
{
    (void)box;
    OK(cuStreamSynchronize, stream);
}

static void
wait_for_event(struct mailbox *box, CUstream stream)
{
    (void)box;
    CUevent event = recorded(stream, CU_EVENT_DEFAULT);
    OK(cuEventSynchronize, event);
}

static void
sleep_for_event(struct mailbox *box, CUstream stream)
{
    (void)box;
    CUevent event = recorded(stream, CU_EVENT_BLOCKING_SYNC | CU_EVENT_DISABLE_TIMING);
    OK(cuEventSynchronize, event);
}

static void
wait_for_device(struct mailbox *box, CUstream stream)
{
    (void)box, (void)stream;
    OK(cuCtxSynchronize);
}

static void
wait_for_legacy_stream(struct mailbox *box, CUstream stream)
{
    (void)box, (void)stream;
    OK(cuStreamSynchronize, CU_STREAM_LEGACY);
}

static void
poll_stream(struct mailbox *box, CUstream stream)
{
    (void)box;
    for (__auto_type query = API(cuStreamQuery); query(stream) == CUDA_ERROR_NOT_READY;)
        dawdle();
}

static void
poll_event(struct mailbox *box, CUstream stream)
{
    (void)box;
    CUevent event = recorded(stream, CU_EVENT_DISABLE_TIMING);
    for (__auto_type query = API(cuEventQuery); query(event) == CUDA_ERROR_NOT_READY;)
        dawdle();
}

static void
copy_to_host(struct mailbox *box, CUstream stream)
{
    (void)stream;
    if (!ls_case_subject()->backend->null_is_legacy_stream)
        ls_case_skip("it is about the null stream");
    OK(cuMemcpyDtoH, box->taken, DEV(box->message), sizeof *box->taken);
}

static const struct work waits[] = {
    {"stream", .submit = wait_for_stream},
    {"event", .submit = wait_for_event},
    {"blocking_event", .submit = sleep_for_event},
    {"device", .submit = wait_for_device},
    {"legacy_stream", .submit = wait_for_legacy_stream},
    {"stream_query", .submit = poll_stream},
    {"event_query", .submit = poll_event},
    {"blocking_copy", .submit = copy_to_host},
};

static void *
open_later(void *box)
{
    dawdle();
    open_mailbox_gate(box);
    return NULL;
}

PRODUCT(order, the_host_waits, FROM_MANUAL, waits, wait, writers, writer)
{
    struct mailbox *box = new_mailbox();
    CUstream stream = gpu_stream(CU_STREAM_DEFAULT);
    /* Once with nothing to wait for. */
    wait->submit(box, stream);
    close_mailbox_gate(box, stream);
    writer->submit(box, stream);
    EXPECT_EQ(*box->slot, 0);
    pthread_t opener;
    REQUIRE(pthread_create(&opener, NULL, open_later, box) == 0);
    wait->submit(box, stream);
    EXPECT_EQ(*box->slot, MESSAGE);
    pthread_join(opener, NULL);
    release(stream);
}

static const struct strangers {
    const char *name;
    enum stream_kind held, free;
} strangers[] = {
    {"two_blocking_streams", BLOCKING, BLOCKING},
    {"non_blocking_after_legacy", LEGACY, NON_BLOCKING},
    {"legacy_after_non_blocking", NON_BLOCKING, LEGACY},
    {"per_thread_after_blocking", BLOCKING, PER_THREAD},
};

/* A driver may run all host functions on one thread, which the gate holds. */
static const struct device_work {
    const char *name;
    const struct work *work;
} device_writers[] = {{"kernel", &writers[0]}, {"copy", &writers[1]}, {"fill", &writers[3]}};

/* No manual promises progress here: streams may share a hardware queue. */
PRODUCT(order, work_does_not_wait, OUR_CHOICE, strangers, pair, device_writers, writer)
{
    struct mailbox *box = new_mailbox();
    CUstream held = stream_of_kind(pair->held), unheld = stream_of_kind(pair->free);
    CUevent done = gpu_event(CU_EVENT_DISABLE_TIMING);
    close_mailbox_gate(box, held);
    writer->work->submit(box, unheld);
    OK(cuEventRecord, done, unheld);
    OK(cuEventSynchronize, done);
    EXPECT_EQ(*box->slot, MESSAGE);
    GIVES(CUDA_ERROR_NOT_READY, cuStreamQuery, held);
    open_mailbox_gate(box);
    OK(cuCtxSynchronize);
    release(held);
    release(unheld);
}

TABLE(order, an_event_is_reached_after, FROM_MANUAL, writers)
{
    struct mailbox *box = new_mailbox();
    CUstream stream = gpu_stream(CU_STREAM_NON_BLOCKING);
    CUevent before = recorded(stream, CU_EVENT_DEFAULT), after = gpu_event(CU_EVENT_DEFAULT);
    OK(cuEventSynchronize, before);
    close_mailbox_gate(box, stream);
    row->submit(box, stream);
    OK(cuEventRecord, after, stream);
    float milliseconds = -1;
    GIVES(CUDA_SUCCESS, cuEventQuery, before);
    GIVES(CUDA_ERROR_NOT_READY, cuEventQuery, after);
    GIVES(CUDA_ERROR_NOT_READY, cuEventElapsedTime, &milliseconds, before, after);
    open_mailbox_gate(box);
    OK(cuEventSynchronize, after);
    OK(cuEventElapsedTime, &milliseconds, before, after);
    EXPECT(milliseconds > 0);
    release(stream);
}

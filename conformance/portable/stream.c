/* stream.c: the flags of streams and events, waits for values, and streams in several threads. */
#include "conformance/portable/work.h"

#include <pthread.h>

static const struct flags {
    const char *name;
    unsigned value;
} stream_flags[] = {{"blocking", CU_STREAM_DEFAULT}, {"non_blocking", CU_STREAM_NON_BLOCKING}},
  event_flags[] = {{"plain", CU_EVENT_DEFAULT},
                   {"blocking", CU_EVENT_BLOCKING_SYNC},
                   {"untimed", CU_EVENT_DISABLE_TIMING},
                   {"blocking_untimed", CU_EVENT_BLOCKING_SYNC | CU_EVENT_DISABLE_TIMING}};

static const struct priority {
    const char *name;
    bool is_greatest;
    int beyond;
} priorities[] = {{"least", false, 0},
                  {"greatest", true, 0},
                  {"below_the_least", false, 100},
                  {"above_the_greatest", true, -100}};

PRODUCT(stream, keeps_its_flags_and_priority, FROM_MANUAL, stream_flags, flags, priorities, asked)
{
    int least = 0, greatest = 0, priority = 1000;
    unsigned kept = ~0U;
    CUstream stream = NULL;
    gpu_start();
    OK(cuCtxGetStreamPriorityRange, &least, &greatest);
    EXPECT(greatest <= least);
    int end = asked->is_greatest ? greatest : least;
    OK(cuStreamCreateWithPriority, &stream, flags->value, end + asked->beyond);
    OK(cuStreamGetFlags, stream, &kept);
    OK(cuStreamGetPriority, stream, &priority);
    EXPECT_EQ(kept, flags->value);
    EXPECT_EQ(priority - end, 0);
    OK(cuStreamDestroy, stream);
}

PRODUCT(event, has_a_time_unless_it_is_untimed, FROM_MANUAL, event_flags, first, event_flags,
        second)
{
    CUevent start = gpu_event(first->value), stop = gpu_event(second->value);
    OK(cuEventRecord, start, NULL);
    OK(cuEventRecord, stop, NULL);
    OK(cuEventSynchronize, stop);
    float milliseconds = -1;
    bool is_timed = !((first->value | second->value) & CU_EVENT_DISABLE_TIMING);
    GIVES(is_timed ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE, cuEventElapsedTime, &milliseconds,
          start, stop);
    EXPECT(!is_timed || milliseconds >= 0);
}

TABLE(stream, finishes_its_work_after_it_is_destroyed, FROM_MANUAL, writers)
{
    struct mailbox *box = new_mailbox();
    CUstream stream = gpu_stream(CU_STREAM_NON_BLOCKING);
    CUevent done = gpu_event(CU_EVENT_DEFAULT);
    row->submit(box, stream);
    OK(cuEventRecord, done, stream);
    OK(cuStreamDestroy, stream);
    OK(cuEventSynchronize, done);
    EXPECT_EQ(*box->slot, MESSAGE);
}

/* Each is shifted into the upper half of a wide word. */
static const struct condition {
    const char *name;
    unsigned flag;
    uint32_t operand, unmet, met;
} conditions[] = {
    {"at_least_by_equality", CU_STREAM_WAIT_VALUE_GEQ, 5, 4, 5},
    {"at_least_by_excess", CU_STREAM_WAIT_VALUE_GEQ, 5, 0, 1000},
    {"equal_from_below", CU_STREAM_WAIT_VALUE_EQ, 5, 4, 5},
    {"equal_from_above", CU_STREAM_WAIT_VALUE_EQ, 5, 6, 5},
    {"some_bit_set", CU_STREAM_WAIT_VALUE_AND, 0x30, 0xcf, 0x10},
};

static const struct flags word_sizes[] = {{"32_bits", 4}, {"64_bits", 8}},
                          setters[] = {{"by_the_host", false}, {"by_a_stream", true}};

PRODUCT3(stream, waits_for_a_value, FROM_MANUAL, word_sizes, size, conditions, condition, setters,
         by_stream)
{
    struct mailbox *box = new_mailbox();
    uint64_t *word = gpu_pinned_memory(sizeof *word);
    int shift = size->value == sizeof *word ? 32 : 0;
    uint64_t met = (uint64_t)condition->met << shift;
    CUstream stream = gpu_stream(CU_STREAM_NON_BLOCKING),
             other = gpu_stream(CU_STREAM_NON_BLOCKING);
    *word = (uint64_t)condition->unmet << shift;
    /* The setter is queued first, since streams may share a hardware queue. */
    if (by_stream->value) {
        close_mailbox_gate(box, other);
        OK(cuStreamWriteValue64, other, DEV(word), met, 0);
    }
    gpu_wait_for_value(stream, word, size->value, (uint64_t)condition->operand << shift,
                       condition->flag);
    writers[0].submit(box, stream);
    dawdle();
    GIVES(CUDA_ERROR_NOT_READY, cuStreamQuery, stream);
    if (by_stream->value)
        open_mailbox_gate(box);
    else
        __atomic_store_n(word, met, __ATOMIC_RELEASE);
    OK(cuCtxSynchronize);
    EXPECT_EQ(*box->slot, MESSAGE);
    OK(cuStreamDestroy, stream);
    OK(cuStreamDestroy, other);
}

enum { THREADS = 4, LAUNCHES = 50 };

struct launcher {
    __typeof__(&cuLaunchKernel) launch;
    CUfunction kernel;
    CUstream stream;
    unsigned *stamps, node;
    int refusals;
};

static void *
launch_many(void *argument)
{
    struct launcher *self = argument;
    for (int i = 0; i < LAUNCHES; i++)
        self->refusals +=
            self->launch(self->kernel, 1, 1, 1, 1, 1, 1, 0, self->stream,
                         ARGUMENTS(&self->stamps, &self->node, &(unsigned){0}), NULL) != 0;
    return NULL;
}

static const struct flags sharings[] = {{"one_stream", true}, {"a_stream_each", false}};

PRODUCT(stream, takes_launches_from_several_threads, FROM_MANUAL, sharings, shared, stream_flags,
        flags)
{
    unsigned *stamps = gpu_pinned_memory(THREADS * sizeof *stamps);
    struct launcher launchers[THREADS];
    pthread_t threads[THREADS];
    for (unsigned i = 0; i < THREADS; i++)
        launchers[i] = (struct launcher){.launch = API(cuLaunchKernel),
                                         .kernel = gpu_kernel("basic", "stamp"),
                                         .stream = shared->value && i ? launchers[0].stream
                                                                      : gpu_stream(flags->value),
                                         .stamps = stamps,
                                         .node = shared->value ? 0 : i};
    for (int i = 0; i < THREADS; i++)
        REQUIRE(pthread_create(&threads[i], NULL, launch_many, &launchers[i]) == 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    OK(cuCtxSynchronize);
    for (int i = 0; i < THREADS; i++) {
        EXPECT_EQ(launchers[i].refusals, 0);
        EXPECT_EQ(stamps[launchers[i].node], shared->value ? THREADS * LAUNCHES : LAUNCHES);
    }
}

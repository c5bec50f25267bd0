/* stream.c: streams, the order within and between them, and host functions. */
#include "conformance/support.h"

#include <pthread.h>

CASE(stream, runs_its_work_in_order_and_later, FROM_MANUAL)
{
    hipStream_t stream = NULL;
    int *number = pinned_ints(1);
    sem_t gate;
    OK(hipStreamCreate, &stream);
    close_gate(&gate, stream);
    for (int digit = 1; digit <= 5; digit++)
        append_digit(number, digit, stream);
    GIVES(hipErrorNotReady, hipStreamQuery, stream);
    EXPECT_EQ(*number, 0);
    open_gate(&gate);
    OK(hipStreamSynchronize, stream);
    OK(hipStreamQuery, stream);
    EXPECT_EQ(*number, 12345);
}

static void
post(void *semaphore)
{
    sem_post(semaphore);
}

CASE(stream, makes_progress_although_nobody_waits_for_it, FROM_MANUAL)
{
    int *number = pinned_ints(1);
    sem_t done;
    sem_init(&done, 0, 0);
    for (int digit = 1; digit <= 3; digit++) {
        append_digit(number, digit, NULL);
        OK(hipLaunchHostFunc, NULL, post, &done);
        sem_wait(&done);
    }
    EXPECT_EQ(*number, 123);
}

CASE(stream, the_null_one_takes_turns_with_blocking_ones, FROM_MANUAL)
{
    need_legacy_stream();
    hipStream_t first = new_stream(hipStreamDefault), second = new_stream(hipStreamDefault);
    int *number = device_ints(1);
    sem_t gate;
    close_gate(&gate, first);
    GIVES(hipErrorNotReady, hipStreamQuery, NULL);
    append_digit(number, 1, first);
    append_digit(number, 2, NULL);
    append_digit(number, 3, second);
    append_digit(number, 4, hipStreamLegacy);
    append_digit(number, 5, hipStreamPerThread);
    GIVES(hipErrorNotReady, hipStreamQuery, second);
    open_gate(&gate);
    EXPECT_EQ(read_int(number), 12345);
}

/* Work in `free` must finish while `held` is held up. */
static void
expect_independent(hipStream_t held, hipStream_t free)
{
    int *number = pinned_ints(1);
    sem_t gate;
    close_gate(&gate, held);
    append_digit(number, 2, held);
    append_digit(number, 1, free);
    OK(hipStreamSynchronize, free);
    open_gate(&gate);
    EXPECT_EQ(read_int(number), 12);
}

CASE(stream, a_non_blocking_one_and_the_null_one_are_independent, FROM_MANUAL)
{
    hipStream_t stream = new_stream(hipStreamNonBlocking);
    expect_independent(stream, NULL);
    expect_independent(NULL, stream);
}

CASE(stream, two_blocking_ones_are_independent, FROM_MANUAL)
{
    hipStream_t stream = new_stream(hipStreamDefault);
    expect_independent(stream, new_stream(hipStreamDefault));
    expect_independent(stream, hipStreamPerThread);
}

static void *
query_own_stream(void *unused)
{
    GIVES(hipSuccess, hipStreamQuery, hipStreamPerThread);
    return unused;
}

CASE(stream, each_thread_has_its_own, FROM_MANUAL)
{
    sem_t gate;
    pthread_t thread;
    close_gate(&gate, hipStreamPerThread);
    REQUIRE(pthread_create(&thread, NULL, query_own_stream, NULL) == 0);
    pthread_join(thread, NULL);
    GIVES(hipErrorNotReady, hipStreamQuery, hipStreamPerThread);
    open_gate(&gate);
    OK(hipStreamSynchronize, hipStreamPerThread);
}

CASE(stream, finishes_its_work_when_destroyed, FROM_MANUAL)
{
    hipStream_t stream = new_stream(hipStreamNonBlocking);
    int *number = device_ints(1);
    append_digit(number, 7, stream);
    OK(hipStreamDestroy, stream);
    EXPECT_EQ(read_int(number), 7);
}

CASE(stream, keeps_its_flags_priority_and_device, FROM_MANUAL)
{
    int least = 0, greatest = 0, priority = 0, device = -1;
    unsigned int flags = 0;
    hipStream_t stream = NULL;
    OK(hipDeviceGetStreamPriorityRange, &least, &greatest);
    EXPECT(greatest < least);
    OK(hipStreamCreateWithPriority, &stream, hipStreamNonBlocking, greatest - 10);
    OK(hipStreamGetPriority, stream, &priority);
    OK(hipStreamGetFlags, stream, &flags);
    OK(hipStreamGetDevice, stream, &device);
    EXPECT_EQ(priority, greatest);
    EXPECT_EQ(flags, hipStreamNonBlocking);
    EXPECT_EQ(device, 0);
    EXPECT_EQ(API(hipGetStreamDeviceId)(stream), 0);
}

CASE(stream, keeps_its_mask_of_compute_units, FROM_VENDOR_CODE)
{
    hipStream_t stream = NULL;
    uint32_t mask[32] = {0};
    OK(hipExtStreamCreateWithCUMask, &stream, 1, (uint32_t[]){1});
    OK(hipExtStreamGetCUMask, stream, COUNT_OF(mask), mask);
    EXPECT_EQ(mask[0], 1);
    OK(hipExtStreamGetCUMask, NULL, COUNT_OF(mask), mask);
    int units = 0;
    for (size_t i = 0; i < COUNT_OF(mask); i++)
        units += __builtin_popcount(mask[i]);
    EXPECT(units == attribute_of(hipDeviceAttributeMultiprocessorCount));
    INVALID(hipExtStreamCreateWithCUMask, &stream, 0, mask);
    INVALID(hipExtStreamGetCUMask, stream, 0, mask);
}

CASE(stream, bad_ones_are_refused, FROM_VENDOR_CODE)
{
    hipStream_t stream = NULL, gone = destroyed_stream();
    unsigned int flags;
    int value;
    GIVES(hipErrorContextIsDestroyed, hipStreamQuery, gone);
    GIVES(hipErrorContextIsDestroyed, hipStreamSynchronize, gone);
    GIVES(hipErrorContextIsDestroyed, hipStreamDestroy, gone);
    GIVES(hipErrorContextIsDestroyed, hipStreamGetFlags, gone, &flags);
    GIVES(hipErrorContextIsDestroyed, hipStreamGetPriority, gone, &value);
    GIVES(hipErrorContextIsDestroyed, hipStreamGetDevice, gone, &value);
    GIVES(hipErrorContextIsDestroyed, hipStreamQuery, (hipStream_t)&value);
    GIVES(hipErrorContextIsDestroyed, hipStreamQuery, (hipStream_t)new_event());
    GIVES(hipErrorInvalidHandle, hipStreamDestroy, NULL);
    GIVES(hipErrorInvalidHandle, hipStreamDestroy, hipStreamPerThread);
    INVALID(hipStreamCreate, NULL);
    INVALID(hipStreamCreateWithFlags, &stream, 2);
    INVALID(hipStreamCreateWithPriority, &stream, 2, 0);
    EXPECT_EQ(API(hipGetStreamDeviceId)(gone), -1);
}

CASE(stream, a_destroyed_handle_is_not_given_to_the_next, OUR_CHOICE)
{
    hipStream_t gone = destroyed_stream();
    EXPECT(new_stream(hipStreamDefault) != gone);
    GIVES(hipErrorContextIsDestroyed, hipStreamQuery, gone);
}

struct sighting {
    const int *number;
    int seen;
    hipStream_t stream;
    pthread_t thread;
};

static void
look(hipStream_t stream, hipError_t status, void *data)
{
    struct sighting *sighting = data;
    sighting->seen = status == hipSuccess ? *sighting->number : -1;
    sighting->stream = stream;
    sighting->thread = pthread_self();
}

CASE(stream, calls_back_between_its_kernels_on_another_thread, FROM_MANUAL)
{
    hipStream_t stream = new_stream(hipStreamDefault);
    int *number = pinned_ints(1);
    struct sighting sighting = {.number = number};
    append_digit(number, 1, stream);
    OK(hipStreamAddCallback, stream, look, &sighting, 0);
    append_digit(number, 2, stream);
    OK(hipStreamSynchronize, stream);
    EXPECT_EQ(sighting.seen, 1);
    EXPECT(sighting.stream == stream);
    EXPECT(!pthread_equal(sighting.thread, pthread_self()));

    INVALID(hipStreamAddCallback, stream, NULL, NULL, 0);
    INVALID(hipStreamAddCallback, stream, look, &sighting, 1);
    INVALID(hipLaunchHostFunc, stream, NULL, NULL);
}

static void
free_memory(void *memory)
{
    GIVES(hipSuccess, hipFree, memory);
}

CASE(stream, a_host_function_may_free_memory, OUR_CHOICE)
{
    int *memory = device_ints(1);
    OK(hipLaunchHostFunc, NULL, free_memory, memory);
    OK(hipDeviceSynchronize);
    INVALID(hipFree, memory);
}

enum { THREADS = 4, ROUNDS = 300 };

struct crowd {
    hipStream_t shared;
    int count;
};

static void
count_one(void *count)
{
    ++*(int *)count;
}

/* Only the shared stream's order keeps the increments apart. */
static void *
use_everything(void *argument)
{
    struct crowd *crowd = argument;
    for (int round = 0; round < ROUNDS; round++) {
        hipStream_t own = NULL;
        hipEvent_t event = NULL;
        void *memory = NULL;
        int errors = API(hipStreamCreate)(&own) | API(hipEventCreate)(&event);
        errors |= API(hipMallocAsync)(&memory, 64, own);
        errors |= API(hipMemsetAsync)(memory, round, 64, round % 2 ? own : hipStreamLegacy);
        errors |= API(hipEventRecord)(event, own);
        errors |= API(hipStreamWaitEvent)(crowd->shared, event, 0);
        errors |= API(hipLaunchHostFunc)(crowd->shared, count_one, &crowd->count);
        errors |= API(hipFreeAsync)(memory, own);
        errors |= round % 7 ? API(hipEventSynchronize)(event) : API(hipDeviceSynchronize)();
        errors |= API(hipEventDestroy)(event) | API(hipStreamDestroy)(own);
        if (errors)
            return argument;
    }
    return NULL;
}

CASE(stream, is_used_by_many_threads_at_once, FROM_MANUAL)
{
    struct crowd crowd = {.shared = new_stream(hipStreamDefault)};
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        REQUIRE(pthread_create(&threads[i], NULL, use_everything, &crowd) == 0);
    int failures = 0;
    for (int i = 0; i < THREADS; i++) {
        void *failed = NULL;
        pthread_join(threads[i], &failed);
        failures += failed != NULL;
    }
    OK(hipDeviceSynchronize);
    EXPECT_EQ(failures, 0);
    EXPECT_EQ(crowd.count, THREADS * ROUNDS);
}

CASE(stream, waits_until_a_word_passes_a_test, FROM_MANUAL)
{
    static const struct {
        unsigned int test;
        uint32_t value, holds, releases;
    } rows[] = {
        {hipStreamWaitValueGte, 5, 0x104, 6},
        {hipStreamWaitValueEq, 5, 6, 0x105},
        {hipStreamWaitValueAnd, 4, 3, 6},
        {hipStreamWaitValueNor, 0x0f, 0xf0, 0x70},
    };
    hipStream_t waiter = new_stream(hipStreamNonBlocking),
                writer = new_stream(hipStreamNonBlocking);
    void *word = NULL;
    OK(hipExtMallocWithFlags, &word, 8, hipMallocSignalMemory);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        OK(hipStreamWriteValue32, writer, word, rows[i].holds, 0);
        OK(hipStreamSynchronize, writer);
        OK(hipStreamWaitValue32, waiter, word, rows[i].value, rows[i].test, 0xff);
        GIVES(hipErrorNotReady, hipStreamQuery, waiter);
        OK(hipStreamWriteValue32, writer, word, rows[i].releases, 0);
        OK(hipStreamSynchronize, waiter);
    }

    const uint64_t large = 1ULL << 40;
    OK(hipStreamWaitValue64, waiter, word, large, hipStreamWaitValueGte, UINT64_MAX);
    GIVES(hipErrorNotReady, hipStreamQuery, waiter);
    OK(hipStreamWriteValue64, writer, word, large, 0);
    OK(hipDeviceSynchronize);
    EXPECT_EQ(*(uint64_t *)word, large);

    uint64_t pageable = 0;
    INVALID(hipStreamWaitValue32, waiter, word, 0, 9, 0);
    INVALID(hipStreamWaitValue64, waiter, NULL, 0, 0, 0);
    INVALID(hipStreamWriteValue32, writer, NULL, 0, 0);
    INVALID(hipStreamWriteValue64, writer, &pageable, 0, 0);
}

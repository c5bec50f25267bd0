/* event.c: events, and the words that streams write and wait for. */
#include "conformance/driver/support.h"

static const struct {
    const char *name;
    unsigned int flags;
    CUresult result;
} flag_sets[] = {
    {"default", 0, CUDA_SUCCESS},
    {"blocking", CU_EVENT_BLOCKING_SYNC, CUDA_SUCCESS},
    {"blocking_untimed", 3, CUDA_SUCCESS},
    {"interprocess_untimed", 6, CUDA_SUCCESS},
    {"all", 7, CUDA_SUCCESS},
    {"interprocess_timed", 4, CUDA_ERROR_INVALID_VALUE},
    {"unknown", 0x80, CUDA_ERROR_INVALID_VALUE},
};

TABLE(event, is_pending_until_its_stream_reaches_it, FROM_HARDWARE, flag_sets)
{
    sem_t gate;
    CUevent event = NULL;
    begin();
    GIVES(row->result, cuEventCreate, &event, row->flags);
    if (row->result != CUDA_SUCCESS)
        return;
    CUstream stream = new_stream(0);
    close_gate(&gate, stream);
    OK(cuEventRecordWithFlags, event, stream, 0);
    EXPECT_EQ(API(cuEventQuery)(event), CUDA_ERROR_NOT_READY);
    open_gate(&gate);
    OK(cuEventSynchronize, event);
    OK(cuEventQuery, event);
    OK(cuEventDestroy_v2, event);
}

CASE(event, one_never_recorded_is_reached_and_has_no_time, FROM_HARDWARE)
{
    float time;
    begin();
    CUevent event = new_event(0);
    OK(cuEventQuery, event);
    OK(cuEventSynchronize, event);
    OK(cuStreamWaitEvent, NULL, event, 0);
    BAD_HANDLE(cuEventElapsedTime_v2, &time, event, event);
}

CASE(event, bad_arguments_are_refused, FROM_HARDWARE)
{
    float time;
    begin();
    CUevent event = new_event(0);
    INVALID(cuEventCreate, NULL, 0);
    BAD_HANDLE(cuEventQuery, NULL);
    BAD_HANDLE(cuEventRecord, NULL, NULL);
    BAD_HANDLE(cuEventSynchronize, NULL);
    BAD_HANDLE(cuEventDestroy_v2, NULL);
    BAD_HANDLE(cuEventElapsedTime_v2, &time, NULL, NULL);
    BAD_HANDLE(cuStreamWaitEvent, NULL, NULL, 0);
    INVALID(cuEventRecordWithFlags, event, NULL, 2);
    INVALID(cuStreamWaitEvent, NULL, event, 2);
    GIVES(CUDA_ERROR_ILLEGAL_STATE, cuEventRecordWithFlags, event, NULL, CU_EVENT_RECORD_EXTERNAL);
    GIVES(CUDA_ERROR_ILLEGAL_STATE, cuStreamWaitEvent, NULL, event, CU_EVENT_WAIT_EXTERNAL);
}

CASE(event, two_give_the_time_between_them, FROM_HARDWARE)
{
    sem_t gate;
    float forward = 0, backward = 0;
    begin();
    CUstream stream = new_stream(0);
    CUevent start = new_event(0), stop = new_event(0), untimed = new_event(CU_EVENT_DISABLE_TIMING);
    OK(cuEventRecord, start, stream);
    OK(cuEventRecord, untimed, stream);
    close_gate(&gate, stream);
    OK(cuEventRecord, stop, stream);
    GIVES(CUDA_ERROR_NOT_READY, cuEventElapsedTime_v2, &forward, start, stop);
    open_gate(&gate);
    OK(cuEventSynchronize, stop);
    OK(cuEventElapsedTime_v2, &forward, start, stop);
    OK(cuEventElapsedTime_v2, &backward, stop, start);
    EXPECT(forward > 0 && backward == -forward);
    BAD_HANDLE(cuEventElapsedTime_v2, &forward, start, untimed);
}

CASE(event, a_stream_waits_for_the_record_at_the_time_of_the_call, FROM_HARDWARE)
{
    sem_t gate;
    begin();
    CUdeviceptr number = zeroed_ints(1);
    CUstream held = new_stream(CU_STREAM_NON_BLOCKING), waiter = new_stream(CU_STREAM_NON_BLOCKING);
    CUstream idle = new_stream(CU_STREAM_NON_BLOCKING);
    CUevent event = new_event(0);
    append_digit(number, 0, held);
    close_gate(&gate, held);
    append_digit(number, 1, held);
    OK(cuEventRecord, event, held);
    OK(cuStreamWaitEvent, waiter, event, 0);
    append_digit(number, 2, waiter);
    OK(cuEventRecord, event, idle);
    OK(cuEventSynchronize, event);
    GIVES(CUDA_ERROR_NOT_READY, cuStreamQuery, waiter);
    open_gate(&gate);
    EXPECT_EQ(read_int(number), 12);
}

/* Words. */

static uint64_t *
pinned_words(void)
{
    uint64_t *words = NULL;
    begin();
    OK(cuMemAllocHost_v2, (void **)&words, 2 * sizeof *words);
    words[0] = words[1] = 0;
    return words;
}

static const struct width {
    const char *name;
    bool is_wide;
} widths[] = {{"32", false}, {"64", true}};

/* A wait for `value` is held by the word `failing`, and passes at `passing`. */
struct test {
    const char *name;
    unsigned int flags;
    int64_t value, failing, passing;
};

static const struct test tests[] = {
    {"at_least_when_equal", CU_STREAM_WAIT_VALUE_GEQ, 5, 4, 5},
    {"at_least_when_above", CU_STREAM_WAIT_VALUE_GEQ, 5, 0, 9},
    {"at_least_after_wrapping", CU_STREAM_WAIT_VALUE_GEQ, -16, -17, 1},
    {"equal", CU_STREAM_WAIT_VALUE_EQ, 5, 6, 5},
    {"and", CU_STREAM_WAIT_VALUE_AND, 6, 9, 2},
    {"nor", CU_STREAM_WAIT_VALUE_NOR, ~2, 2, 5},
};

/* The values of the flags are MUSA's. */
static const struct test musa_tests[] = {
    {"below", 4, 5, 5, 4},
    {"at_most", 5, 5, 6, 5},
    {"above", 6, 5, 5, 6},
    {"unequal", 7, 5, 5, 0},
};

static void
check_wait(const struct test *test, const struct width *width)
{
    uint64_t *words = pinned_words();
    CUdeviceptr word = (CUdeviceptr)words;
    CUstream stream = new_stream(CU_STREAM_NON_BLOCKING);
    words[0] = (uint64_t)test->failing;
    if (width->is_wide) {
        OK(cuStreamWaitValue64_v2, stream, word, (uint64_t)test->value, test->flags);
        OK(cuStreamWriteValue64_v2, stream, word + 8, 7ULL << 32, 0);
    } else {
        OK(cuStreamWaitValue32_v2, stream, word, (uint32_t)test->value, test->flags);
        OK(cuStreamWriteValue32_v2, stream, word + 12, 7, 0);
    }
    /* Work that is done in another stream gives a wrong test the time to pass. */
    CUstream other = new_stream(CU_STREAM_NON_BLOCKING);
    sem_t gate;
    close_gate(&gate, other);
    open_gate(&gate);
    OK(cuStreamSynchronize, other);
    GIVES(CUDA_ERROR_NOT_READY, cuStreamQuery, stream);
    __atomic_store_n(words, (uint64_t)test->passing, __ATOMIC_RELEASE);
    OK(cuStreamSynchronize, stream);
    EXPECT_EQ(words[1], 7ULL << 32);
    OK(cuStreamDestroy_v2, stream);
    OK(cuStreamDestroy_v2, other);
}

PRODUCT(word, holds_a_stream_until_it_passes, FROM_HARDWARE, tests, test, widths, width)
{
    check_wait(test, width);
}

PRODUCT(word, has_more_tests_in_musa, OUR_CHOICE | ONLY_MUSA, musa_tests, test, widths, width)
{
    check_wait(test, width);
}

CASE(word, must_be_aligned_and_of_the_device, FROM_HARDWARE)
{
    uint64_t pageable = 0;
    CUdeviceptr pinned = (CUdeviceptr)pinned_words(), managed = 0;
    OK(cuMemAllocManaged, &managed, 8, CU_MEM_ATTACH_GLOBAL);
    INVALID(cuStreamWriteValue32_v2, NULL, 0, 1, 0);
    INVALID(cuStreamWriteValue32_v2, NULL, (CUdeviceptr)&pageable, 1, 0);
    INVALID(cuStreamWriteValue32_v2, NULL, managed, 1, 0);
    INVALID(cuStreamWriteValue32_v2, NULL, pinned + 2, 1, 0);
    INVALID(cuStreamWriteValue32_v2, NULL, pinned, 1, CU_STREAM_WRITE_VALUE_NO_MEMORY_BARRIER);
    INVALID(cuStreamWriteValue64_v2, NULL, pinned + 4, 1, 0);
    INVALID(cuStreamWaitValue64_v2, NULL, pinned + 4, 0, 0);
    INVALID(cuStreamWaitValue32_v2, NULL, pinned, 0, BY_VENDOR(.cuda = 4, .musa = 8));
    GIVES(CUDA_ERROR_NOT_SUPPORTED, cuStreamWaitValue32_v2, NULL, pinned, 0,
          CU_STREAM_WAIT_VALUE_FLUSH);
}

CASE(word, a_batch_runs_in_order_or_not_at_all, FROM_HARDWARE)
{
    uint64_t *words = pinned_words();
    CUdeviceptr word = (CUdeviceptr)words;
    CUstream stream = new_stream(0);
    CUstreamBatchMemOpParams batch[] = {
        {.writeValue = {CU_STREAM_MEM_OP_WRITE_VALUE_32, word, .value = 3}},
        {.memoryBarrier = {CU_STREAM_MEM_OP_BARRIER, CU_STREAM_MEMORY_BARRIER_TYPE_SYS}},
        {.waitValue = {CU_STREAM_MEM_OP_WAIT_VALUE_32, word, .value = 3,
                       .flags = CU_STREAM_WAIT_VALUE_EQ}},
        {.writeValue = {CU_STREAM_MEM_OP_WRITE_VALUE_64, word + 8, .value64 = 1ULL << 40}},
        {.writeValue = {CU_STREAM_MEM_OP_WRITE_VALUE_32, 0, .value = 1}},
    };
    INVALID(cuStreamBatchMemOp_v2, stream, 5, batch, 0);
    INVALID(cuStreamBatchMemOp_v2, stream, 1, batch, 1);
    OK(cuStreamBatchMemOp_v2, stream, 0, batch, 0);
    INVALID(cuStreamBatchMemOp_v2, stream, 1, &(CUstreamBatchMemOpParams){0}, 0);
    OK(cuStreamSynchronize, stream);
    EXPECT_EQ(words[0], 0);
    OK(cuStreamBatchMemOp_v2, stream, 4, batch, 0);
    OK(cuStreamSynchronize, stream);
    EXPECT_EQ(words[0], 3);
    EXPECT_EQ(words[1], 1ULL << 40);
}

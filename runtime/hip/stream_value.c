/* stream_value.c: a stream's writes of flag words, and its waits for them. */
#include "runtime/core/stream_value.h"

#include "runtime/hip/hip.h"

static ls_status
wait_for_value(hipStream_t stream, unsigned int flags, struct ls_stream_value work)
{
    static const enum ls_value_operation operations[] = {
        [hipStreamWaitValueGte] = LS_VALUE_WAIT_AT_LEAST,
        [hipStreamWaitValueEq] = LS_VALUE_WAIT_EQUAL,
        [hipStreamWaitValueAnd] = LS_VALUE_WAIT_ANY_SET,
        [hipStreamWaitValueNor] = LS_VALUE_WAIT_ANY_CLEAR,
    };
    if (flags >= LS_COUNT_OF(operations))
        return ls_fail(LS_INVALID_VALUE, "%u is no test of a value", flags);
    work.operation = operations[flags];
    return ls_stream_value_submit(ls_hip_stream(stream), &work);
}

ls_status
ls_hipStreamWaitValue32(hipStream_t stream, void *word, uint32_t value, unsigned int flags,
                        uint32_t mask)
{
    return wait_for_value(
        stream, flags,
        (struct ls_stream_value){.address = word, .bytes = 4, .value = value, .mask = mask});
}

ls_status
ls_hipStreamWaitValue64(hipStream_t stream, void *word, uint64_t value, unsigned int flags,
                        uint64_t mask)
{
    return wait_for_value(
        stream, flags,
        (struct ls_stream_value){.address = word, .bytes = 8, .value = value, .mask = mask});
}

/* The flags are reserved, and AMD's runtime ignores them. */
ls_status
ls_hipStreamWriteValue32(hipStream_t stream, void *word, uint32_t value, unsigned int flags)
{
    (void)flags;
    struct ls_stream_value work = {LS_VALUE_WRITE, word, .bytes = 4, .value = value};
    return ls_stream_value_submit(ls_hip_stream(stream), &work);
}

ls_status
ls_hipStreamWriteValue64(hipStream_t stream, void *word, uint64_t value, unsigned int flags)
{
    (void)flags;
    struct ls_stream_value work = {LS_VALUE_WRITE, word, .bytes = 8, .value = value};
    return ls_stream_value_submit(ls_hip_stream(stream), &work);
}

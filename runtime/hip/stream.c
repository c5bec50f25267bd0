/* stream.c: streams, and the host functions that can be put in them. */
#include "runtime/core/event.h"
#include "runtime/hip/hip.h"

_Thread_local ls_handle ls_hip_default_stream = LS_STREAM_NULL;

ls_status
ls_hipStreamCreateWithPriority(hipStream_t *stream, unsigned int flags, int priority)
{
    LS_TRY(ls_check_flags(flags, hipStreamNonBlocking));
    struct ls_stream_options options = {
        .non_blocking = flags, .priority = ls_clamp(priority, LS_PRIORITY_HIGH, LS_PRIORITY_LOW)};
    LS_RETURN_HANDLE(stream, handle, ls_stream_create(&options, &handle));
}

ls_status
ls_hipStreamCreateWithFlags(hipStream_t *stream, unsigned int flags)
{
    return ls_hipStreamCreateWithPriority(stream, flags, 0);
}

ls_status
ls_hipStreamCreate(hipStream_t *stream)
{
    return ls_hipStreamCreateWithPriority(stream, hipStreamDefault, 0);
}

ls_status
ls_hipExtStreamCreateWithCUMask(hipStream_t *stream, uint32_t words, const uint32_t *mask)
{
    if (!stream)
        return ls_fail(LS_INVALID_HANDLE, "stream is NULL");
    if (!words || !mask)
        return ls_fail(LS_INVALID_VALUE, "the mask is empty");
    struct ls_stream_options options = {0};
    memcpy(options.unit_mask, mask, ls_min(words, LS_UNIT_MASK_WORDS) * sizeof *mask);
    LS_RETURN_HANDLE(stream, handle, ls_stream_create(&options, &handle));
}

ls_status
ls_hipStreamDestroy(hipStream_t stream)
{
    return ls_stream_destroy(ls_handle_of(stream));
}

ls_status
ls_hipDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    if (least)
        *least = LS_PRIORITY_LOW;
    if (greatest)
        *greatest = LS_PRIORITY_HIGH;
    return LS_OK;
}

ls_status
ls_hipStreamGetFlags(hipStream_t stream, unsigned int *flags)
{
    LS_REQUIRE(flags);
    if (ls_hip_stream(stream) == LS_STREAM_NULL)
        return ls_fail(LS_INVALID_VALUE, "the null stream has no flags");
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_stream_acquire(ls_hip_stream(stream), &self));
    *flags = self->options.non_blocking ? hipStreamNonBlocking : hipStreamDefault;
    return LS_OK;
}

ls_status
ls_hipStreamGetPriority(hipStream_t stream, int *priority)
{
    LS_REQUIRE(priority);
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_stream_acquire(ls_hip_stream(stream), &self));
    *priority = self->options.priority;
    return LS_OK;
}

ls_status
ls_hipStreamGetDevice(hipStream_t stream, hipDevice_t *device)
{
    LS_REQUIRE(device);
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_stream_acquire(ls_hip_stream(stream), &self));
    *device = self->device->ordinal;
    return LS_OK;
}

static uint32_t
all_units(uint32_t unit_count, uint32_t word)
{
    uint32_t left = unit_count - 32 * word;
    return left >= 32 ? UINT32_MAX : (1U << left) - 1;
}

ls_status
ls_hipExtStreamGetCUMask(hipStream_t stream, uint32_t words, uint32_t *mask)
{
    LS_REQUIRE(mask);
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_stream_acquire(ls_hip_stream(stream), &self));
    uint32_t units = self->device->unit_count, any = 0;
    uint32_t needed = (uint32_t)ls_min((units + 31) / 32, LS_UNIT_MASK_WORDS);
    if (words < needed)
        return ls_fail(LS_INVALID_VALUE, "the mask needs %u words, not %u", needed, words);

    for (uint32_t i = 0; i < needed; i++)
        any |= self->options.unit_mask[i] & all_units(units, i);
    for (uint32_t i = 0; i < needed; i++)
        mask[i] = all_units(units, i) & (any ? self->options.unit_mask[i] : UINT32_MAX);
    return LS_OK;
}

/* Waiting. */

ls_status
ls_hipStreamQuery(hipStream_t stream)
{
    return ls_stream_query(ls_hip_stream(stream));
}

ls_status
ls_hipStreamSynchronize(hipStream_t stream)
{
    return ls_stream_synchronize(ls_hip_stream(stream));
}

ls_status
ls_hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned int flags)
{
    LS_SCOPED struct ls_stream *self = NULL;
    LS_SCOPED struct ls_event *awaited = NULL;
    ls_status status = ls_event_acquire(ls_handle_of(event), &awaited);
    if (status == LS_OK)
        status = ls_stream_acquire(ls_hip_stream(stream), &self);
    LS_TRY(ls_recode(status, LS_STALE_HANDLE, LS_INVALID_HANDLE));
    LS_TRY(ls_check_flags(flags, 0));
    return ls_event_hold_back(awaited, self);
}

/* Host functions. */

struct callback {
    hipStreamCallback_t function;
    hipStream_t stream;
    void *data;
};

static void
run_callback(const struct ls_command *command, struct ls_device *device)
{
    const struct callback *callback = ls_command_payload(command);
    callback->function(callback->stream, ls_hip_error(ls_device_check(device)), callback->data);
}

ls_status
ls_hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t function, void *data,
                        unsigned int flags)
{
    LS_REQUIRE(function);
    LS_TRY(ls_check_flags(flags, 0));
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_stream_acquire(ls_hip_stream(stream), &self));
    struct callback callback = {function, stream, data};
    struct ls_action action = {.run = run_callback, .calls_program = true};
    struct ls_command command;
    LS_TRY(ls_command_init_action(&command, action, &callback, sizeof callback, NULL));
    return ls_stream_submit(self, &command, LS_SUBMIT_LATER, NULL);
}

ls_status
ls_hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void *data)
{
    return ls_stream_call_host(ls_hip_stream(stream), (struct ls_host_call){function, data});
}

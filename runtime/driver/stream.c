/* stream.c: streams, and the host functions that can be put in them. */
#include "runtime/core/capture.h"
#include "runtime/driver/driver.h"

ls_status
ls_cu_stream_acquire(CUstream handle, struct ls_stream **stream)
{
    LS_SCOPED struct ls_stream *found = NULL;
    LS_TRY(ls_stream_acquire(ls_cu_stream(handle), &found));
    LS_TRY(ls_device_check(found->device));
    *stream = ls_retain(found);
    return LS_OK;
}

/* The streams of a green context never block. */
ls_status
ls_cu_stream_create(struct ls_stream *null, unsigned int flags, int priority, CUstream *stream)
{
    LS_TRY(ls_check_flags(flags, CU_STREAM_NON_BLOCKING));
    struct ls_stream_options options = {.non_blocking = flags || null->parent,
                                        .priority = ls_cu_clamp_priority(priority)};
    LS_RETURN_HANDLE(stream, handle, ls_stream_create_in(null, &options, &handle));
}

ls_status
ls_cuStreamCreateWithPriority(CUstream *stream, unsigned int flags, int priority)
{
    LS_REQUIRE(stream);
    struct ls_context *context;
    LS_TRY(ls_context_current(&context));
    return ls_cu_stream_create(context->null_stream, flags, priority, stream);
}

ls_status
ls_cuStreamCreate(CUstream *stream, unsigned int flags)
{
    return ls_cuStreamCreateWithPriority(stream, flags, 0);
}

ls_status
ls_cuStreamDestroy_v2(CUstream stream)
{
    LS_SCOPED struct ls_stream *self = NULL;
    if (ls_handle_of(stream) > LS_STREAM_PER_THREAD)
        LS_TRY(ls_cu_stream_acquire(stream, &self));
    return ls_stream_abandon(ls_handle_of(stream));
}

ls_status
ls_cuStreamQuery(CUstream stream)
{
    return ls_stream_query(ls_cu_stream(stream));
}

ls_status
ls_cuStreamSynchronize(CUstream stream)
{
    return ls_stream_synchronize(ls_cu_stream(stream));
}

/* What a stream says about itself. */

ls_status
ls_cuStreamGetFlags(CUstream stream, unsigned int *flags)
{
    LS_REQUIRE(flags);
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_cu_stream_acquire(stream, &self));
    LS_TRY(ls_capture_check_absent(self));
    *flags = self->options.non_blocking ? CU_STREAM_NON_BLOCKING : CU_STREAM_DEFAULT;
    return LS_OK;
}

ls_status
ls_cuStreamGetPriority(CUstream stream, int *priority)
{
    LS_REQUIRE(priority);
    CUstreamAttrValue value;
    LS_TRY(ls_cuStreamGetAttribute(stream, CU_STREAM_ATTRIBUTE_PRIORITY, &value));
    *priority = value.priority;
    return LS_OK;
}

ls_status
ls_cuStreamGetId(CUstream stream, unsigned long long *id)
{
    LS_REQUIRE(id);
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_cu_stream_acquire(stream, &self));
    LS_TRY(ls_capture_check_absent(self));
    *id = ls_queue_id(self->queue);
    return LS_OK;
}

ls_status
ls_cuStreamGetDevice(CUstream stream, CUdevice *ordinal)
{
    LS_REQUIRE(ordinal);
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_cu_stream_acquire(stream, &self));
    LS_TRY(ls_capture_check_absent(self));
    *ordinal = self->device->ordinal;
    return LS_OK;
}

ls_status
ls_cuStreamGetCtx(CUstream stream, CUcontext *context)
{
    LS_REQUIRE(context);
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_cu_stream_acquire(stream, &self));
    *context = (CUcontext)self->context;
    return LS_OK;
}

ls_status
ls_cuStreamGetCtx_v2(CUstream stream, CUcontext *context, CUgreenCtx *green)
{
    if (!context && !green)
        return ls_fail(LS_INVALID_VALUE, "both result pointers are NULL");
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_cu_stream_acquire(stream, &self));
    if (context)
        *context = (CUcontext)ls_stream_owner(self);
    if (green)
        *green = self->null->parent ? (CUgreenCtx)self->context : NULL;
    return LS_OK;
}

ls_status
ls_cuStreamGetGreenCtx(CUstream stream, CUgreenCtx *green)
{
    return ls_cuStreamGetCtx_v2(stream, NULL, green);
}

/* Host functions. After a fault a callback hears of it, and a plain function is not called. */

struct callback {
    CUstreamCallback function;
    CUstream stream;
    void *data;
};

static void
run_callback(const struct ls_command *command, struct ls_device *device)
{
    const struct callback *callback = ls_command_payload(command);
    callback->function(callback->stream, ls_cu_result(ls_device_check(device)), callback->data);
}

ls_status
ls_cuStreamAddCallback(CUstream stream, CUstreamCallback function, void *data, unsigned int flags)
{
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_cu_stream_acquire(stream, &self));
    LS_REQUIRE(function);
    LS_TRY(ls_check_flags(flags, 0));
    LS_TRY(ls_capture_check_absent(self));
    struct callback callback = {function, stream, data};
    struct ls_action action = {.run = run_callback, .calls_program = true};
    struct ls_command command;
    LS_TRY(ls_command_init_action(&command, action, &callback, sizeof callback, NULL));
    return ls_stream_submit(self, &command, LS_SUBMIT_LATER, NULL);
}

ls_status
ls_cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data)
{
    return ls_stream_call_host(ls_cu_stream(stream), (struct ls_host_call){function, data});
}

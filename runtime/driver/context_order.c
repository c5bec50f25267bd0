/* context_order.c: waiting for all the streams of a context, and making them all wait. */
#include "runtime/core/capture.h"
#include "runtime/core/pool.h"
#include "runtime/driver/event.h"

ls_status
ls_cuCtxSynchronize_v2(CUcontext handle)
{
    LS_SCOPED struct ls_context *context = NULL;
    LS_TRY(ls_cu_context(handle, &context));
    LS_TRY(ls_capture_check_context_wait(context->null_stream));
    ls_streams_drain(context->null_stream);
    ls_pools_trim(context->device);
    return ls_device_check(context->device);
}

ls_status
ls_cuCtxSynchronize(void)
{
    return ls_cuCtxSynchronize_v2(NULL);
}

/* The event is recorded in a stream that is made for it. */
ls_status
ls_cuCtxRecordEvent(CUcontext handle, CUevent event)
{
    LS_SCOPED struct ls_context *context = NULL;
    LS_SCOPED struct ls_event *recorded = NULL;
    LS_TRY(ls_cu_named_context(handle, &context));
    LS_TRY(ls_cu_event_acquire(event, &recorded));
    LS_TRY(ls_capture_check_context_wait(context->null_stream));

    LS_TRY(ls_cu_event_fits(recorded, context->null_stream));

    LS_SCOPED struct ls_stream *stream = NULL;
    LS_TRY(ls_stream_create_beside(context->null_stream, &stream));
    LS_TRY(ls_stream_follow_context(stream, context->null_stream));
    return ls_event_record(recorded, stream);
}

ls_status
ls_cuCtxWaitEvent(CUcontext handle, CUevent event)
{
    LS_SCOPED struct ls_context *context = NULL;
    LS_SCOPED struct ls_event *awaited = NULL;
    LS_SCOPED struct ls_stream *gate = NULL;
    LS_TRY(ls_cu_named_context(handle, &context));
    LS_TRY(ls_cu_event_acquire(event, &awaited));
    LS_TRY(ls_capture_check_context_wait(context->null_stream));
    LS_TRY(
        ls_recode(ls_capture_check_event_wait(awaited), LS_CAPTURED_EVENT, LS_CAPTURE_UNSUPPORTED));
    LS_TRY(ls_stream_gate(context->null_stream, &gate));
    return ls_event_hold_back(awaited, gate);
}

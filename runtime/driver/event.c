/* event.c: events, and waiting for them. The flag that chooses how the host waits is only checked.
 */
#include "runtime/driver/event.h"

#include "runtime/core/capture.h"

ls_status
ls_cu_event_acquire(CUevent handle, struct ls_event **event)
{
    LS_SCOPED struct ls_event *found = NULL;
    LS_TRY(ls_event_acquire(ls_handle_of(handle), &found));
    LS_TRY(ls_device_check(found->device));
    *event = ls_retain(found);
    return LS_OK;
}

ls_status
ls_cu_event_fits(const struct ls_event *event, const struct ls_stream *stream)
{
    if (event->context != ls_stream_owner(stream))
        return ls_fail(LS_INVALID_HANDLE, "the event and the stream are of different contexts");
    return LS_OK;
}

ls_status
ls_cuEventCreate(CUevent *event, unsigned int flags)
{
    LS_TRY(ls_check_flags(flags, CU_EVENT_BLOCKING_SYNC | CU_EVENT_DISABLE_TIMING |
                                     CU_EVENT_INTERPROCESS));
    struct ls_event_options options = {.untimed = flags & CU_EVENT_DISABLE_TIMING,
                                       .interprocess = flags & CU_EVENT_INTERPROCESS};
    LS_RETURN_HANDLE(event, handle, ls_event_create(options, &handle));
}

ls_status
ls_cuEventDestroy_v2(CUevent event)
{
    LS_SCOPED struct ls_event *self = NULL;
    LS_TRY(ls_cu_event_acquire(event, &self));
    return ls_event_destroy(ls_handle_of(event));
}

/* An external record or wait becomes a node of the graph, where another would become edges. */
static ls_status
capture_as_node(enum ls_work_kind kind, CUevent event, struct ls_stream *stream)
{
    if (!ls_is_capturing(stream))
        return ls_fail(LS_ILLEGAL_STATE, "an event is external only to a capture");
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_work_of_event(kind, ls_handle_of(event), &work));
    return ls_capture_work(stream, work);
}

ls_status
ls_cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned int flags)
{
    LS_SCOPED struct ls_event *self = NULL;
    LS_SCOPED struct ls_stream *target = NULL;
    LS_TRY(ls_cu_event_acquire(event, &self));
    LS_TRY(ls_cu_stream_acquire(stream, &target));
    LS_TRY(ls_check_flags(flags, CU_EVENT_RECORD_EXTERNAL));
    LS_TRY(ls_cu_event_fits(self, target));
    return flags ? capture_as_node(LS_WORK_EVENT_RECORD, event, target)
                 : ls_event_record(self, target);
}

ls_status
ls_cuEventRecord(CUevent event, CUstream stream)
{
    return ls_cuEventRecordWithFlags(event, stream, CU_EVENT_RECORD_DEFAULT);
}

ls_status
ls_cuStreamWaitEvent(CUstream stream, CUevent event, unsigned int flags)
{
    LS_SCOPED struct ls_event *awaited = NULL;
    LS_SCOPED struct ls_stream *self = NULL;
    LS_TRY(ls_cu_event_acquire(event, &awaited));
    LS_TRY(ls_cu_stream_acquire(stream, &self));
    LS_TRY(ls_check_flags(flags, CU_EVENT_WAIT_EXTERNAL));
    return flags ? capture_as_node(LS_WORK_EVENT_WAIT, event, self)
                 : ls_event_hold_back(awaited, self);
}

ls_status
ls_cuEventQuery(CUevent event)
{
    return ls_event_query(ls_handle_of(event));
}

ls_status
ls_cuEventSynchronize(CUevent event)
{
    return ls_event_synchronize(ls_handle_of(event));
}

ls_status
ls_cuEventElapsedTime_v2(float *milliseconds, CUevent start, CUevent stop)
{
    LS_SCOPED struct ls_event *first = NULL;
    LS_SCOPED struct ls_event *second = NULL;
    if (!milliseconds)
        return ls_fail(LS_INVALID_HANDLE, "milliseconds is NULL");
    LS_TRY(ls_cu_event_acquire(start, &first));
    LS_TRY(ls_cu_event_acquire(stop, &second));
    if (first->context != second->context)
        return ls_fail(LS_INVALID_HANDLE, "the events are of different contexts");
    LS_TRY(ls_capture_check_event_wait(first));
    LS_TRY(ls_capture_check_event_wait(second));
    return ls_event_elapsed(ls_handle_of(start), ls_handle_of(stop), milliseconds);
}

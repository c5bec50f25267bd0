/* event.c: events. Our fences always reach the whole system, so the flags that choose a fence and
 * the one that chooses how to wait are only checked. */
#include "runtime/core/event.h"
#include "runtime/hip/hip.h"

#define FENCE_FLAGS (hipEventReleaseToDevice | hipEventReleaseToSystem | hipEventDisableSystemFence)

ls_status
ls_hipEventCreateWithFlags(hipEvent_t *event, unsigned int flags)
{
    LS_TRY(ls_check_flags(flags, FENCE_FLAGS | hipEventBlockingSync | hipEventDisableTiming |
                                     hipEventInterprocess));
    if (__builtin_popcount(flags & FENCE_FLAGS) > 1)
        return ls_fail(LS_INVALID_VALUE, "the flags name more than one kind of fence");
    struct ls_event_options options = {.untimed = flags & hipEventDisableTiming,
                                       .interprocess = flags & hipEventInterprocess};
    LS_RETURN_HANDLE(event, handle, ls_event_create(options, &handle));
}

ls_status
ls_hipEventCreate(hipEvent_t *event)
{
    return ls_hipEventCreateWithFlags(event, hipEventDefault);
}

ls_status
ls_hipEventDestroy(hipEvent_t event)
{
    return ls_event_destroy(ls_handle_of(event));
}

ls_status
ls_hipEventRecord(hipEvent_t event, hipStream_t stream)
{
    LS_SCOPED struct ls_event *self = NULL;
    LS_SCOPED struct ls_stream *target = NULL;
    LS_TRY(ls_event_acquire(ls_handle_of(event), &self));
    LS_TRY(ls_stream_acquire(ls_hip_stream(stream), &target));
    return ls_event_record(self, target);
}

ls_status
ls_hipEventQuery(hipEvent_t event)
{
    return ls_event_query(ls_handle_of(event));
}

ls_status
ls_hipEventSynchronize(hipEvent_t event)
{
    return ls_event_synchronize(ls_handle_of(event));
}

ls_status
ls_hipEventElapsedTime(float *milliseconds, hipEvent_t start, hipEvent_t stop)
{
    return ls_event_elapsed(ls_handle_of(start), ls_handle_of(stop), milliseconds);
}

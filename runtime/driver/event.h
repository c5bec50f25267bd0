/* event.h: events, for the calls of other families that take one. */
#ifndef LS_CU_EVENT_H
#define LS_CU_EVENT_H

#include "runtime/core/event.h"
#include "runtime/driver/driver.h"

/* A new reference to an event whose device is free of faults. */
ls_status ls_cu_event_acquire(CUevent handle, struct ls_event **event);

/* Fails unless the event can be recorded in the stream. */
ls_status ls_cu_event_fits(const struct ls_event *event, const struct ls_stream *stream);

#endif

/* call.c: the checks that come before a call, and the line of LOCKSTEP_LOG that follows it. */
#include "runtime/driver/call.h"

#include "runtime/core/fork.h"

#include <stdarg.h>
#include <stdio.h>

atomic_bool ls_cu_is_initialized;
pthread_mutex_t ls_cu_settings_lock = PTHREAD_MUTEX_INITIALIZER;
_Thread_local ls_handle ls_cu_default_stream;

static const char *
prefix(void)
{
    return ls_cu_is_musa() ? "mu" : "cu";
}

ls_status
ls_cu_begin(struct ls_cu_call *call, unsigned needs)
{
    call->outer_vendor = ls_context_enter(ls_cu_vendor);
    ls_forget_reason();
    if (needs & LS_CU_NEEDS_INIT)
        LS_TRY(ls_check_process());
    if (needs & LS_CU_NEEDS_INIT && !atomic_load(&ls_cu_is_initialized))
        return ls_fail(LS_NOT_INITIALIZED, "%sInit has not been called", prefix());
    if (needs & LS_CU_NEEDS_PROGRAM_THREAD && ls_is_queue_thread())
        return ls_fail(LS_NOT_PERMITTED, "a stream's host function may not make this call");
    struct ls_device *device;
    return needs & LS_CU_NEEDS_CONTEXT ? ls_device_ready(&device) : LS_OK;
}

ls_status
ls_cu_check_no_capture(void)
{
    return ls_capture_check_unsafe_call();
}

bool
ls_cu_end(const struct ls_cu_call *call, ls_status status)
{
    ls_context_enter(call->outer_vendor);
    if (status != LS_OK && status != LS_NOT_READY)
        ls_cu_note_failure(prefix(), call->name, ls_cu_result(status));
    return ls_log_wants(status);
}

void
ls_cu_log(ls_status status, const char *format, ...)
{
    char call[1024];
    int used = snprintf(call, sizeof call, "%s", prefix());
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call + used, sizeof call - (size_t)used, format, arguments);
    va_end(arguments);
    ls_log_call(status, call, ls_cu_name_of(ls_cu_result(status)));
}

/* call.c: the checks that come before a call, and the note of a failure that follows it. */
#include "runtime/driver/call.h"

#include "runtime/core/fork.h"

atomic_bool ls_cu_is_initialized;
pthread_mutex_t ls_cu_settings_lock = PTHREAD_MUTEX_INITIALIZER;
_Thread_local ls_handle ls_cu_default_stream;

ls_status
ls_cu_begin(struct ls_cu_call *call, unsigned needs)
{
    call->outer_vendor = ls_context_enter(ls_cu_vendor);
    ls_forget_reason();
    if (needs & LS_CU_NEEDS_INIT)
        LS_TRY(ls_check_process());
    if (needs & LS_CU_NEEDS_INIT && !atomic_load(&ls_cu_is_initialized))
        return ls_fail(LS_NOT_INITIALIZED, "%sInit has not been called", ls_cu_prefix());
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
        ls_cu_note_failure(ls_cu_prefix(), call->name, ls_cu_result(status));
    return ls_log_wants(status);
}

/* log.c: a line of LOCKSTEP_LOG for a call. */
#include "runtime/core/log.h"
#include "runtime/hip/call.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

bool
ls_hip_wants_log(ls_status status)
{
    enum ls_log_level level = ls_log_level();
    return level == LS_LOG_CALLS ||
           (level == LS_LOG_ERRORS && status != LS_OK && status != LS_NOT_READY);
}

void
ls_hip_log(ls_status status, const char *format, ...)
{
    char call[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call, sizeof call, format, arguments);
    va_end(arguments);

    const char *reason = status == LS_OK ? "" : ls_reason();
    ls_say("[%d] %s = %s%s%s", gettid(), call, hipGetErrorName(ls_hip_error(status)),
           *reason ? ": " : "", reason);
}

const char *
ls_hip_show_signed(char *text, intptr_t value)
{
    snprintf(text, LS_HIP_SHOWN_BYTES, "%" PRIdPTR, value);
    return text;
}

const char *
ls_hip_show_unsigned(char *text, intptr_t value)
{
    snprintf(text, LS_HIP_SHOWN_BYTES, "%" PRIuPTR, (uintptr_t)value);
    return text;
}

const char *
ls_hip_show_address(char *text, intptr_t value)
{
    snprintf(text, LS_HIP_SHOWN_BYTES, "%#" PRIxPTR, (uintptr_t)value);
    return value ? text : "NULL";
}

/* log.c: a line of LOCKSTEP_LOG for a call. */
#include "runtime/hip/call.h"

#include <stdarg.h>
#include <stdio.h>

void
ls_hip_log(ls_status status, const char *format, ...)
{
    char call[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call, sizeof call, format, arguments);
    va_end(arguments);
    ls_log_call(status, call, hipGetErrorName(ls_hip_error(status)));
}

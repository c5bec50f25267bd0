/* status.c: the reason for each thread's latest failure. */
#include "runtime/core/status.h"

#include <stdarg.h>
#include <stdio.h>

static _Thread_local char reason[320];

void
ls_set_reason(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
}

const char *
ls_reason(void)
{
    return reason;
}

void
ls_forget_reason(void)
{
    reason[0] = '\0';
}

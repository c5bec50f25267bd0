/* log.c: LOCKSTEP_LOG, and lines on stderr that threads cannot interleave. */
#include "runtime/core/log.h"

#include "base/settings.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FIRST_ERRORS = 10 };

static bool shows_first_errors;

void
ls_log_first_errors(void)
{
    uint64_t level;
    shows_first_errors = !ls_read_setting(LS_SET_LOG, &level);
}

static enum ls_log_level
read_level(void)
{
    uint64_t level = shows_first_errors ? LS_LOG_ERRORS : LS_LOG_OFF;
    ls_read_setting(LS_SET_LOG, &level);
    return (enum ls_log_level)level;
}

enum ls_log_level
ls_log_level(void)
{
    static atomic_int cached = -1;
    int level = atomic_load_explicit(&cached, memory_order_relaxed);
    if (level < 0) {
        level = read_level();
        atomic_store_explicit(&cached, level, memory_order_relaxed);
    }
    return level;
}

void
ls_say(const char *format, ...)
{
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fprintf(stderr, "lockstep: %s\n", text);
}

static _Thread_local unsigned depth;

void
ls_log_enter(void)
{
    depth++;
}

void
ls_log_leave(void)
{
    depth--;
}

bool
ls_log_wants(ls_status status)
{
    enum ls_log_level level = depth ? LS_LOG_OFF : ls_log_level();
    return level == LS_LOG_CALLS ||
           (level == LS_LOG_ERRORS && status != LS_OK && status != LS_NOT_READY);
}

void
ls_log_call(ls_status status, const char *result, const char *format, ...)
{
    static _Atomic uint64_t lines;
    uint64_t earlier = shows_first_errors ? lines++ : 0;
    if (earlier == FIRST_ERRORS)
        ls_say("more calls fail; LOCKSTEP_LOG=errors shows them all");
    if (earlier >= FIRST_ERRORS)
        return;

    char call[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call, sizeof call, format, arguments);
    va_end(arguments);
    const char *reason = status == LS_OK ? "" : ls_reason();
    ls_say("[%d] %s = %s%s%s", gettid(), call, result, *reason ? ": " : "", reason);
}

const char *
ls_show_signed(char *text, intptr_t value)
{
    snprintf(text, LS_SHOWN_BYTES, "%" PRIdPTR, value);
    return text;
}

const char *
ls_show_unsigned(char *text, intptr_t value)
{
    snprintf(text, LS_SHOWN_BYTES, "%" PRIuPTR, (uintptr_t)value);
    return text;
}

const char *
ls_show_address(char *text, intptr_t value)
{
    snprintf(text, LS_SHOWN_BYTES, "%#" PRIxPTR, (uintptr_t)value);
    return value ? text : "NULL";
}

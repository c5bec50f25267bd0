/* log.h: what the runtime writes to stderr. */
#ifndef LS_LOG_H
#define LS_LOG_H

#include "runtime/core/status.h"

#include <stdbool.h>
#include <stdint.h>

enum ls_log_level {
    LS_LOG_OFF,
    LS_LOG_ERRORS, /* the calls that fail */
    LS_LOG_CALLS,
};

/* What LOCKSTEP_LOG asks for. */
enum ls_log_level ls_log_level(void);

/* Before the first call: has the first few failures printed, unless LOCKSTEP_LOG is set. */
void ls_log_first_errors(void);

/* Writes one line, whatever the level. */
void ls_say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Between these, the calls that one API makes to another get no lines. */
void ls_log_enter(void);
void ls_log_leave(void);

/* Whether a call of an API that ended so gets a line. */
bool ls_log_wants(ls_status status);

/* That line: the call with its arguments, as formatted; the name of its result; and the reason. */
void ls_log_call(ls_status status, const char *result, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

enum { LS_SHOWN_BYTES = 24 };

const char *ls_show_signed(char *text, intptr_t value);
const char *ls_show_unsigned(char *text, intptr_t value);
const char *ls_show_address(char *text, intptr_t value);

/* An integer, an enum or a pointer as text, which lasts until the end of the block. */
#define LS_SHOW(value)                                                                             \
    _Generic((value),                                                                              \
        int: ls_show_signed,                                                                       \
        unsigned char: ls_show_unsigned,                                                           \
        unsigned short: ls_show_unsigned,                                                          \
        unsigned int: ls_show_unsigned,                                                            \
        unsigned long: ls_show_unsigned,                                                           \
        unsigned long long: ls_show_unsigned,                                                      \
        default: ls_show_address)((char[LS_SHOWN_BYTES]){0}, (intptr_t)(value))

#endif

/* log.h: what the runtime writes to stderr. */
#ifndef LS_LOG_H
#define LS_LOG_H

enum ls_log_level {
    LS_LOG_OFF,
    LS_LOG_ERRORS, /* the calls that fail */
    LS_LOG_CALLS,
};

/* What LOCKSTEP_LOG asks for. */
enum ls_log_level ls_log_level(void);

/* Writes one line, whatever the level. */
void ls_say(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif

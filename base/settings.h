/* settings.h: the LOCKSTEP_* variables whose values have a form. Letter case does not matter, nor
 * does space round a value, such as the CR that a script with Windows line ends leaves. */
#ifndef LS_SETTINGS_H
#define LS_SETTINGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A choice is read as its place in the list. */
enum ls_setting {
    LS_SET_CACHE_SIZE,    /* bytes */
    LS_SET_DETERMINISTIC, /* 0, 1 */
    LS_SET_ENGINE,        /* vector, reference, debug */
    LS_SET_ISA,           /* baseline, avx2, avx512 */
    LS_SET_LOG,           /* off, errors, calls */
    LS_SET_MEMORY,        /* bytes */
    LS_SET_SHUFFLE,       /* the seed */
    LS_SET_THREADS,
    LS_SET_TIMEOUT, /* nanoseconds */
    LS_SET_TUNE,    /* see tuning.h */
    LS_SETTING_COUNT,
};

/* False, with `*value` as it was, if the variable is unset, empty or wrong. */
bool ls_read_setting(enum ls_setting setting, uint64_t *value);

/* False if any is wrong. `problem` then names it, and the values that it may have. */
bool ls_check_settings(char *problem, size_t size);

const char *ls_setting_name(enum ls_setting setting);

/* Any variable's value, or NULL if it is unset or empty. */
const char *ls_setting(const char *name);

#endif

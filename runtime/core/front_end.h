/* front_end.h: conversions and checks that the entry points of every API make. */
#ifndef LS_FRONT_END_H
#define LS_FRONT_END_H

#include "base/settings.h"
#include "runtime/core/object.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static inline ls_handle
ls_handle_of(const void *handle)
{
    return (ls_handle)handle;
}

/* Gives the program a handle in its own type, if the call that made it succeeded. */
#define LS_RETURN_HANDLE(result, handle, call)                                                     \
    do {                                                                                           \
        LS_REQUIRE(result);                                                                        \
        ls_handle handle;                                                                          \
        LS_TRY(call);                                                                              \
        *(result) = (void *)handle;                                                                \
        return LS_OK;                                                                              \
    } while (0)

static inline ls_status
ls_check_flags(unsigned long long flags, unsigned long long known)
{
    if (flags & ~known)
        return ls_fail(LS_INVALID_VALUE, "the flags %#llx are unknown here", flags & ~known);
    return LS_OK;
}

/* For an enumeration that runs from 0 to `last`. */
static inline ls_status
ls_check_choice(unsigned value, unsigned last, const char *what)
{
    return value <= last ? LS_OK : ls_fail(LS_INVALID_VALUE, "%d is no %s", (int)value, what);
}

/* Every API numbers these preferences alike. None has an effect here. */
static inline ls_status
ls_check_cache_config(unsigned config)
{
    enum { PREFER_EQUAL = 3 };
    return ls_check_choice(config, PREFER_EQUAL, "configuration of the cache");
}

static inline ls_status
ls_check_bank_config(unsigned config)
{
    enum { EIGHT_BYTES = 2 };
    return ls_check_choice(config, EIGHT_BYTES, "width of the banks");
}

static inline ls_status
ls_check_filter(unsigned filter)
{
    enum { LINEAR = 1 };
    return ls_check_choice(filter, LINEAR, "filter");
}

static inline ls_status
ls_check_multiple(const char *what, size_t value, size_t unit)
{
    if (value % unit)
        return ls_fail(LS_INVALID_VALUE, "the %s, %#zx, is not a multiple of %zu", what, value,
                       unit);
    return LS_OK;
}

/* Whether an environment variable is set, and not to nothing or 0. */
static inline bool
ls_is_switched_on(const char *variable)
{
    const char *value = ls_setting(variable);
    return value && strcmp(value, "0") != 0;
}

#endif

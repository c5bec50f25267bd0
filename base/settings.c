/* settings.c: see settings.h. */
#include "base/settings.h"

#include "base/tuning.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_THREADS = 1024, LONGEST_VALUE = 160 };

struct form {
    const char *name;
    bool (*read)(const struct form *form, const char *text, uint64_t *value);
    const char *wanted;
    const char *choices[3][4]; /* each with its other spellings */
};

static bool
read_choice(const struct form *form, const char *text, uint64_t *value)
{
    for (*value = 0; *value < 3; ++*value)
        for (int i = 0; i < 4 && form->choices[*value][i]; i++)
            if (strcasecmp(text, form->choices[*value][i]) == 0)
                return true;
    return false;
}

/* Returns what follows the digits, or NULL if there are none or too many. */
static const char *
read_digits(const char *text, uint64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !errno ? end : NULL;
}

static bool
read_number(const struct form *form, const char *text, uint64_t *value)
{
    (void)form;
    const char *rest = read_digits(text, value);
    return rest && !*rest;
}

static bool
read_threads(const struct form *form, const char *text, uint64_t *value)
{
    return read_number(form, text, value) && *value >= 1 && *value <= MAX_THREADS;
}

static bool
read_size(const struct form *form, const char *text, uint64_t *value)
{
    static const char units[] = "KMGT";
    (void)form;
    const char *rest = read_digits(text, value);
    const char *unit = rest && *rest ? strchr(units, toupper((unsigned char)*rest)) : NULL;
    unsigned shift = unit ? 10 * (unsigned)(unit - units + 1) : 0;
    if (!rest || rest[unit != NULL] || !*value || *value > (UINT64_MAX >> 1) >> shift)
        return false;
    *value <<= shift;
    return true;
}

/* Not by strtod, whose decimal point is the program's locale's. */
static bool
read_seconds(const struct form *form, const char *text, uint64_t *value)
{
    (void)form;
    uint64_t unit = 1000000000;
    const char *rest = read_digits(text, value);
    if (!rest || *value > unit)
        return false;
    *value *= unit;
    for (rest += *rest == '.'; isdigit((unsigned char)*rest); rest++)
        *value += (uint64_t)(*rest - '0') * (unit /= 10);
    return !*rest && *value > 0;
}

/* Such as "-all,+gangs". A later item overrides an earlier one. */
static bool
read_tuning(const struct form *form, const char *text, uint64_t *value)
{
    static const char *const names[] = {LS_OPTIMIZATIONS(LS_OPTIMIZATION_NAME)};
    (void)form;
    for (*value = 0; *text == '+' || *text == '-'; text += strspn(text, ", ")) {
        bool on = *text++ == '+', known = false;
        size_t length = strcspn(text, ", ");
        for (unsigned i = 0; i < LS_OPTIMIZATION_COUNT; i++) {
            const char *name = length == strlen("all") ? "all" : names[i];
            if (strlen(name) != length || strncasecmp(text, name, length) != 0)
                continue;
            *value &= ~(LS_ALWAYS(i) | LS_NEVER(i));
            *value |= on ? LS_ALWAYS(i) : LS_NEVER(i);
            known = true;
        }
        if (!known)
            return false;
        text += length;
    }
    return !*text;
}

#define LISTED(id, name) ", " name

static const char size_wanted[] = "a size like 512M or 8G";

static const struct form forms[LS_SETTING_COUNT] = {
    [LS_SET_CACHE_SIZE] = {"LOCKSTEP_CACHE_SIZE", read_size, size_wanted, {{0}}},
    [LS_SET_DETERMINISTIC] = {"LOCKSTEP_DETERMINISTIC",
                              read_choice,
                              "0 or 1",
                              {{"0", "off", "no", "false"}, {"1", "on", "yes", "true"}}},
    [LS_SET_ENGINE] = {"LOCKSTEP_ENGINE",
                       read_choice,
                       "vector, reference or debug",
                       {{"vector"}, {"reference"}, {"debug"}}},
    [LS_SET_ISA] = {"LOCKSTEP_ISA",
                    read_choice,
                    "avx512, avx2 or baseline",
                    {{"baseline"}, {"avx2"}, {"avx512"}}},
    [LS_SET_LOG] = {"LOCKSTEP_LOG",
                    read_choice,
                    "off, errors or calls",
                    {{"off", "0"}, {"errors"}, {"calls", "1", "on", "all"}}},
    [LS_SET_MEMORY] = {"LOCKSTEP_MEMORY", read_size, size_wanted, {{0}}},
    [LS_SET_SHUFFLE] = {"LOCKSTEP_SHUFFLE", read_number, "a whole number", {{0}}},
    [LS_SET_THREADS] = {"LOCKSTEP_THREADS", read_threads, "a number from 1 to 1024", {{0}}},
    [LS_SET_TIMEOUT] = {"LOCKSTEP_TIMEOUT", read_seconds, "seconds, like 60 or 0.5", {{0}}},
    [LS_SET_TUNE] = {"LOCKSTEP_TUNE",
                     read_tuning,
                     "+NAME or -NAME, with commas between; the names are all" LS_OPTIMIZATIONS(
                         LISTED),
                     {{0}}},
};

/* Returns whether there is any. One that is cut short is still too long to be right. */
static bool
find_text(const struct form *form, char text[LONGEST_VALUE])
{
    const char *whole = getenv(form->name);
    while (whole && isspace((unsigned char)*whole))
        whole++;
    size_t length = whole ? strlen(whole) : 0;
    while (length > 0 && isspace((unsigned char)whole[length - 1]))
        length--;
    snprintf(text, LONGEST_VALUE, "%.*s", (int)length, length ? whole : "");
    return length > 0;
}

bool
ls_read_setting(enum ls_setting setting, uint64_t *value)
{
    const struct form *form = &forms[setting];
    char text[LONGEST_VALUE];
    uint64_t read;
    if (!find_text(form, text) || !form->read(form, text, &read))
        return false;
    *value = read;
    return true;
}

bool
ls_check_settings(char *problem, size_t size)
{
    for (const struct form *form = forms; form < forms + LS_SETTING_COUNT; form++) {
        char text[LONGEST_VALUE];
        uint64_t value;
        if (find_text(form, text) && !form->read(form, text, &value)) {
            snprintf(problem, size, "%s is \"%s\"; give %s", form->name, text, form->wanted);
            return false;
        }
    }
    return true;
}

const char *
ls_setting_name(enum ls_setting setting)
{
    return forms[setting].name;
}

const char *
ls_setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

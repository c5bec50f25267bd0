/* markup.c: what the XML and HTML reports share. */
#include "conformance/report/markup.h"

#include "runtime/core/json.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* XML has no way to write these, not even by number. */
static bool
is_forbidden(const char *text)
{
    return ((unsigned char)*text < ' ' && *text != '\t' && *text != '\n') ||
           strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0;
}

static void
write_escaped(FILE *out, const char *text)
{
    while (*text) {
        size_t length = ls_utf8_length(text);
        if (!length || is_forbidden(text))
            fputs("&#xfffd;", out);
        else if (strchr("<>&\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            fwrite(text, 1, length, out);
        text += length ? length : 1;
    }
}

void
ls_markup(FILE *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (; *format; format++) {
        if (*format != '%')
            fputc(*format, out);
        else if (*++format == 's')
            write_escaped(out, va_arg(arguments, const char *));
        else
            fprintf(out, "%zu", va_arg(arguments, size_t));
    }
    va_end(arguments);
}

void
ls_markup_records(FILE *out, const struct ls_result *result)
{
    for (size_t i = 0; i < result->record_count; i++) {
        if (!ls_record_is_notable(result, &result->records[i]))
            continue;
        char *text = ls_record_describe(&result->records[i]);
        ls_markup(out, "%s\n", text);
        free(text);
    }
}

/* HIP's own cases have no family in their names. */
static size_t
suite_length(const char *name)
{
    size_t length = strcspn(name, "/");
    static const char *const families[] = {"driver/", "runtime/", "portable/"};
    for (size_t i = 0; i < sizeof families / sizeof *families; i++)
        if (strncmp(name, families[i], strlen(families[i])) == 0)
            return length + 1 + strcspn(name + length + 1, "/");
    return length;
}

struct ls_report
ls_suite_at(const struct ls_report *report, size_t first, char **name)
{
    struct ls_report suite = {.results = &report->results[first], .count = 1};
    size_t length = suite_length(suite.results->name);
    while (first + suite.count < report->count &&
           strncmp(suite.results[suite.count].name, suite.results->name, length + 1) == 0)
        suite.count++;
    *name = ls_text("%.*s", (int)length, suite.results->name);
    return suite;
}

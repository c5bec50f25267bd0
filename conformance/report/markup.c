/* markup.c: what the XML and HTML reports share. */
#include "conformance/report/markup.h"

#include <stdlib.h>
#include <string.h>

void
ls_markup_records(FILE *out, const struct ls_result *result)
{
    for (size_t i = 0; i < result->record_count; i++) {
        if (!ls_record_is_for_readers(result, &result->records[i]))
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
    *name = ls_format("%.*s", (int)length, suite.results->name);
    return suite;
}

/* junit.c: the report as JUnit XML. That has no word for `differs`, so such a case is skipped. */
#include "conformance/report/markup.h"

#include <stdlib.h>
#include <string.h>

static void
write_counts(FILE *out, const struct ls_report *report)
{
    size_t counts[LS_OUTCOME_COUNT];
    ls_report_count(report, counts);
    ls_markup(out, " tests=\"%z\" failures=\"%z\" errors=\"%z\" skipped=\"%z\">\n", report->count,
              counts[LS_FAILED], counts[LS_CRASHED] + counts[LS_TIMED_OUT],
              counts[LS_SKIPPED] + counts[LS_DIFFERS]);
}

static void
write_case(FILE *out, const char *suite, const struct ls_result *result)
{
    ls_markup(out, "  <testcase classname=\"%s\" name=\"%s\"", suite,
              result->name + strlen(suite) + 1);
    if (result->outcome == LS_PASSED) {
        fputs("/>\n", out);
        return;
    }
    const char *element = result->outcome < LS_FAILED    ? "skipped"
                          : result->outcome == LS_FAILED ? "failure"
                                                         : "error";
    char *why = ls_result_explain(result);
    ls_markup(out, "><%s message=\"%s: %s\">", element, ls_outcome_names[result->outcome], why);
    free(why);
    ls_markup_records(out, result);
    ls_markup(out, "source: %s</%s></testcase>\n", result->source, element);
}

static void
write_properties(FILE *out, const struct ls_report *report)
{
    const char *const properties[][2] = {{"backend", report->backend},
                                         {"library", report->library},
                                         {"driver_version", report->driver_version},
                                         {"device", report->device}};
    fputs("  <properties>", out);
    for (size_t i = 0; i < sizeof properties / sizeof *properties; i++)
        ls_markup(out, "<property name=\"%s\" value=\"%s\"/>", properties[i][0], properties[i][1]);
    fputs("</properties>\n", out);
}

void
ls_write_junit(FILE *out, const struct ls_report *report)
{
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"" LS_FORMAT_NAME "\"",
          out);
    write_counts(out, report);
    for (size_t first = 0; first < report->count;) {
        char *name;
        struct ls_report suite = ls_suite_at(report, first, &name);
        ls_markup(out, " <testsuite name=\"%s\"", name);
        write_counts(out, &suite);
        write_properties(out, report);
        for (size_t i = 0; i < suite.count; i++)
            write_case(out, name, &suite.results[i]);
        fputs(" </testsuite>\n", out);
        free(name);
        first += suite.count;
    }
    fputs("</testsuites>\n", out);
}

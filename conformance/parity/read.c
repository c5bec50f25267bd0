/* read.c: opens a report of either format. What is cut short, damaged or of a later version is
 * refused, since half a report would agree with anything. */
#include "conformance/parity/parity.h"

#include "base/text_file.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static void
check_version(const char *path, long long version, int known)
{
    if (version > known)
        ls_die("%s is a report of version %lld, and this program reads up to version %d", path,
               version, known);
    if (version < 1)
        ls_die("%s is damaged: it has no version", path);
}

static void
read_text(const char *path, const char *text, size_t size, struct ls_report *report)
{
    char *at;
    check_version(path, strtoll(text + strlen(LS_FORMAT_NAME), &at, 10), LS_TEXT_VERSION);
    static const char label[] = "\nbackend\t";
    const char *end = strncmp(at, label, strlen(label)) == 0 ? strchr(at + 1, '\n') : NULL;
    if (!end || end + 1 + ls_read_text_cases(report, end + 1) != text + size)
        ls_die("%s is truncated or damaged after %zu cases", path, report->count);
    at += strlen(label);
    report->backend = ls_format("%.*s", (int)(end - at), at);
}

static bool
read_record(json_t *value, struct ls_result *result)
{
    struct ls_record record = {.arguments = ""};
    const char *kind = "";
    json_int_t observed = 0, expected = 0;
    if (json_unpack(value, "{s:s, s:s, s?s, s?I, s?I}", "kind", &kind, "text", &record.text,
                    "arguments", &record.arguments, "observed", &observed, "expected", &expected))
        return false;
    record.observed = observed;
    record.expected = expected;
    record.figure = json_number_value(json_object_get(value, "figure"));
    while (record.kind < LS_RECORD_KINDS && strcmp(ls_record_names[record.kind], kind) != 0)
        record.kind++;
    /* A later program may add kinds within a version. */
    if (record.kind < LS_RECORD_KINDS)
        ls_result_add(result, record);
    return true;
}

static bool
read_case(json_t *value, struct ls_report *report)
{
    const char *name = "", *source = "", *outcome = "";
    json_t *records = NULL;
    if (json_unpack(value, "{s:s, s:s, s:s, s?o}", "name", &name, "source", &source, "outcome",
                    &outcome, "records", &records))
        return false;
    struct ls_result *result = ls_report_add(report, name, source);
    result->outcome = ls_outcome_named(outcome);
    for (size_t i = 0; i < json_array_size(records); i++)
        if (!read_record(json_array_get(records, i), result))
            return false;
    return result->outcome != LS_OUTCOME_COUNT;
}

static void
check_counts(const char *path, json_t *stated, const struct ls_report *report)
{
    size_t counts[LS_OUTCOME_COUNT];
    ls_report_count(report, counts);
    for (int i = 0; i < LS_OUTCOME_COUNT; i++) {
        json_int_t count = json_integer_value(json_object_get(stated, ls_outcome_names[i]));
        if (count != (json_int_t)counts[i])
            ls_die("%s is truncated or damaged: it counts %lld cases as %s, and lists %zu", path,
                   count, ls_outcome_names[i], counts[i]);
    }
}

/* The report's texts stay in the document, which is never freed. */
static void
read_json(const char *path, const char *text, size_t size, struct ls_report *report)
{
    json_error_t error;
    json_t *document = json_loadb(text, size, 0, &error), *cases = NULL, *counts = NULL;
    if (!document && (!size || text[strspn(text, " \t\r\n")] == '{'))
        ls_die("%s is truncated or damaged: %s, at line %d", path, error.text, error.line);
    const char *format = json_string_value(json_object_get(document, "format"));
    if (!format || strcmp(format, LS_FORMAT_NAME) != 0)
        ls_die("%s is not a conformance report", path);
    check_version(path, json_integer_value(json_object_get(document, "version")), LS_JSON_VERSION);
    if (json_unpack_ex(document, &error, 0, "{s:s, s:s, s:s, s:o, s:o}", "backend",
                       &report->backend, "library", &report->library, "device", &report->device,
                       "counts", &counts, "cases", &cases))
        ls_die("%s is damaged: %s", path, error.text);
    for (size_t i = 0; i < json_array_size(cases); i++)
        if (!read_case(json_array_get(cases, i), report))
            ls_die("%s is damaged at case %zu", path, i + 1);
    check_counts(path, counts, report);
}

static int
compare_results(const void *a, const void *b)
{
    return strcmp(((const struct ls_result *)a)->name, ((const struct ls_result *)b)->name);
}

struct ls_report
ls_read_report(const char *path)
{
    const char *problem;
    char *text = ls_read_text_file(path, &problem);
    if (!text)
        ls_die("%s: %s", path, problem);
    size_t size = strlen(text);
    struct ls_report report = {.library = "", .device = ""};
    if (strncmp(text, LS_FORMAT_NAME "\t", strlen(LS_FORMAT_NAME) + 1) == 0)
        read_text(path, text, size, &report);
    else
        read_json(path, text, size, &report);
    free(text);
    if (!report.count)
        ls_die("%s has no cases", path);
    qsort(report.results, report.count, sizeof *report.results, compare_results);
    for (size_t i = 1; i < report.count; i++)
        if (compare_results(&report.results[i - 1], &report.results[i]) == 0)
            ls_die("%s is damaged: it lists %s twice", path, report.results[i].name);
    return report;
}

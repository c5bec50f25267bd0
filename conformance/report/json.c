/* json.c: the JSON report. A case takes one line. The calls and checks that gave what was expected
 * are left out, which keeps a report small enough to commit. */
#include "base/json.h"
#include "conformance/report/report.h"

static void
write_record(struct ls_json *json, const struct ls_record *record)
{
    ls_json_open(json, NULL, '{');
    ls_json_string(json, "kind", ls_record_names[record->kind]);
    ls_json_string(json, "text", record->text);
    if (record->kind == LS_CALL)
        ls_json_string(json, "arguments", record->arguments);
    if (record->kind == LS_CALL || record->kind == LS_CHECK || record->kind == LS_VALUE)
        ls_json_integer(json, "observed", record->observed);
    if (record->kind == LS_CALL || record->kind == LS_CHECK)
        ls_json_integer(json, "expected", record->expected);
    if (record->kind == LS_MEASURE)
        ls_json_number(json, "figure", record->figure);
    ls_json_close(json, '}');
}

static void
write_result(struct ls_json *json, const struct ls_result *result)
{
    ls_json_open(json, NULL, '{');
    ls_json_string(json, "name", result->name);
    ls_json_string(json, "source", result->source);
    ls_json_string(json, "outcome", ls_outcome_names[result->outcome]);
    size_t shown = 0;
    for (size_t i = 0; i < result->record_count; i++) {
        if (!ls_record_is_notable(result, &result->records[i]))
            continue;
        if (!shown++)
            ls_json_open(json, "records", '[');
        write_record(json, &result->records[i]);
    }
    if (shown)
        ls_json_close(json, ']');
    ls_json_close(json, '}');
}

void
ls_write_json(FILE *out, const struct ls_report *report)
{
    struct ls_json json = {.out = out, .lines = 2};
    ls_json_open(&json, NULL, '{');
    ls_json_string(&json, "format", LS_FORMAT_NAME);
    ls_json_integer(&json, "version", LS_JSON_VERSION);
    ls_json_string(&json, "suite_version", report->suite_version);
    ls_json_string(&json, "date", report->date);
    ls_json_string(&json, "backend", report->backend);
    ls_json_string(&json, "library", report->library);
    ls_json_string(&json, "driver_version", report->driver_version);
    ls_json_string(&json, "device", report->device);

    size_t counts[LS_OUTCOME_COUNT];
    ls_report_count(report, counts);
    ls_json_open(&json, "counts", '{');
    for (int outcome = 0; outcome < LS_OUTCOME_COUNT; outcome++)
        ls_json_integer(&json, ls_outcome_names[outcome], (long long)counts[outcome]);
    ls_json_close(&json, '}');

    ls_json_open(&json, "cases", '[');
    for (size_t i = 0; i < report->count; i++)
        write_result(&json, &report->results[i]);
    ls_json_close(&json, ']');
    ls_json_close(&json, '}');
}

/* report.c: builds results, and puts them into words. */
#include "conformance/report/report.h"

#include <stdlib.h>
#include <string.h>

int ls_failure_status = LS_EXIT_REFUSED;

const char *const ls_outcome_names[] = {"passed", "skipped", "differs",
                                        "failed", "crashed", "timed-out"};

const char *const ls_record_names[] = {"use",  "call",    "check", "value",
                                       "skip", "measure", "output"};

void
ls_answer_option(int option, const char *usage)
{
    if (option == 'V')
        puts("Lockstep " LOCKSTEP_VERSION);
    else
        fputs(usage, option == 'h' ? stdout : stderr);
    exit(option == 'h' || option == 'V' ? EXIT_SUCCESS : LS_EXIT_REFUSED);
}

void
ls_print_line(const char *lead, const char *text)
{
    fputs(lead, stdout);
    for (; *text; text++)
        putchar((unsigned char)*text < ' ' && *text != '\t' ? '?' : *text);
    putchar('\n');
}

enum ls_outcome
ls_outcome_named(const char *name)
{
    enum ls_outcome outcome = LS_PASSED;
    while (outcome < LS_OUTCOME_COUNT && strcmp(ls_outcome_names[outcome], name) != 0)
        outcome++;
    return outcome;
}

void
ls_result_add(struct ls_result *result, struct ls_record record)
{
    result->records = ls_grow(result->records, result->record_count, sizeof record);
    result->records[result->record_count++] = record;
}

struct ls_result *
ls_report_add(struct ls_report *report, const char *name, const char *source)
{
    report->results = ls_grow(report->results, report->count, sizeof *report->results);
    report->results[report->count] = (struct ls_result){.name = name, .source = source};
    return &report->results[report->count++];
}

bool
ls_record_is_wrong(const struct ls_record *record)
{
    return (record->kind == LS_CALL || record->kind == LS_CHECK) &&
           record->observed != record->expected;
}

bool
ls_record_is_notable(const struct ls_result *result, const struct ls_record *record)
{
    if (record->kind == LS_OUTPUT)
        return result->outcome > LS_SKIPPED;
    return record->kind >= LS_VALUE || ls_record_is_wrong(record);
}

bool
ls_record_is_for_readers(const struct ls_result *result, const struct ls_record *record)
{
    if (!ls_record_is_wrong(record))
        return ls_record_is_notable(result, record);
    char *text = ls_record_describe(record);
    size_t i = 0;
    while (i < result->record_count &&
           !(result->records[i].kind == LS_OUTPUT && strstr(result->records[i].text, text)))
        i++;
    free(text);
    return i == result->record_count;
}

char *
ls_record_describe(const struct ls_record *record)
{
    char expected[32] = "";
    if (ls_record_is_wrong(record))
        snprintf(expected, sizeof expected, ", not %lld", record->expected);
    if (record->kind == LS_CALL)
        return ls_format("%s(%s) gave %lld%s", record->text, record->arguments, record->observed,
                         expected);
    if (record->kind == LS_CHECK || record->kind == LS_VALUE)
        return ls_format("%s is %lld%s", record->text, record->observed, expected);
    if (record->kind == LS_MEASURE)
        return ls_format("%s: %g", record->text, record->figure);
    return ls_format("%s", record->text);
}

char *
ls_result_explain(const struct ls_result *result)
{
    const char *last_output = "";
    for (size_t i = 0; i < result->record_count; i++) {
        const struct ls_record *record = &result->records[i];
        if (ls_record_is_wrong(record) || record->kind == LS_SKIP)
            return ls_record_describe(record);
        if (record->kind == LS_OUTPUT)
            last_output = record->text;
    }
    return ls_format("%s", last_output);
}

void
ls_report_count(const struct ls_report *report, size_t counts[LS_OUTCOME_COUNT])
{
    memset(counts, 0, LS_OUTCOME_COUNT * sizeof *counts);
    for (size_t i = 0; i < report->count; i++)
        counts[report->results[i].outcome]++;
}

/* report.h: the result of a run, and the formats in which it is kept. */
#ifndef LS_CONFORMANCE_REPORT_H
#define LS_CONFORMANCE_REPORT_H

#include "base/program.h"

#include <stdbool.h>
#include <stdio.h>

#define LS_FORMAT_NAME "lockstep-conformance"

enum { LS_TEXT_VERSION = 1, LS_JSON_VERSION = 1, LS_EXIT_REFUSED = 2 };

enum ls_outcome {
    LS_PASSED,
    LS_SKIPPED,
    LS_DIFFERS,
    LS_FAILED,
    LS_CRASHED,
    LS_TIMED_OUT,
    LS_OUTCOME_COUNT
};

extern const char *const ls_outcome_names[LS_OUTCOME_COUNT];

enum ls_record_kind {
    LS_USE,     /* text: a function that was looked up */
    LS_CALL,    /* text: the function; with its arguments, the code and the code expected */
    LS_CHECK,   /* text: an expression; with its value and the value expected */
    LS_VALUE,   /* text: an expression; with its value */
    LS_SKIP,    /* text: the reason */
    LS_MEASURE, /* text: a name; with a figure */
    LS_OUTPUT,  /* text: a line that the case or the library printed */
    LS_RECORD_KINDS
};

extern const char *const ls_record_names[LS_RECORD_KINDS];

struct ls_record {
    enum ls_record_kind kind;
    const char *text, *arguments;
    long long observed, expected;
    double figure;
};

struct ls_result {
    const char *name, *source;
    enum ls_outcome outcome;
    struct ls_record *records;
    size_t record_count;
};

struct ls_report {
    const char *backend;
    const char *library, *device; /* these and the rest are empty if a format lacks them */
    const char *driver_version, *suite_version, *date;
    struct ls_result *results;
    size_t count;
};

/* report.c */
/* Exits after --help ('h'), --version ('V'), or an option that getopt did not know. */
_Noreturn void ls_answer_option(int option, const char *usage);

/* To standard output. A driver's text must not steer the terminal. */
void ls_print_line(const char *lead, const char *text);

/* LS_OUTCOME_COUNT if there is none of that name. */
enum ls_outcome ls_outcome_named(const char *name);
void ls_result_add(struct ls_result *result, struct ls_record record);
struct ls_result *ls_report_add(struct ls_report *report, const char *name, const char *source);
bool ls_record_is_wrong(const struct ls_record *record);
/* Whether it tells more than the outcome does. */
bool ls_record_is_notable(const struct ls_result *result, const struct ls_record *record);
/* The same, but not for a call or check that the case has printed along with its line. */
bool ls_record_is_for_readers(const struct ls_result *result, const struct ls_record *record);
/* As in "cuInit(1) gave 0, not 1". The caller frees it. */
char *ls_record_describe(const struct ls_record *record);
/* Why a case did not pass, in one line. The caller frees it. */
char *ls_result_explain(const struct ls_result *result);
void ls_report_count(const struct ls_report *report, size_t counts[LS_OUTCOME_COUNT]);

/* text.c: the text report, and the same with all records, which is a journal. */
void ls_write_text(FILE *out, const struct ls_report *report);
void ls_write_journal_entry(FILE *out, const struct ls_result *result);
/* Adds the record on this line, which has no newline. False if it is none. */
bool ls_read_record(struct ls_result *result, const char *line);
/* Reads cases up to the first fault. Returns the number of bytes in complete ones. */
size_t ls_read_text_cases(struct ls_report *report, const char *text);

void ls_write_json(FILE *out, const struct ls_report *report);
void ls_write_junit(FILE *out, const struct ls_report *report);
void ls_write_html(FILE *out, const struct ls_report *report);

#endif

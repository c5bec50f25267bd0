/* report.h: the findings of a checked run, from the processes' journals to the user. */
#ifndef LS_CHECK_REPORT_H
#define LS_CHECK_REPORT_H

#include "runtime/check/journal.h"
#include "tools/common/tool.h"

#include <stdio.h>

enum { LS_MAX_PLACES = 4 };

struct ls_source_place {
    const char *path;     /* the source file; without a line, the binary and an address in it */
    const char *function; /* NULL in device code */
    uint32_t line, column;
};

/* A note's own place, and on the host those that it was called from. */
struct ls_places {
    struct ls_source_place items[LS_MAX_PLACES];
    size_t count;
};

struct ls_entry {
    struct ls_finding finding;
    struct ls_places places[LS_MAX_NOTES];
};

struct ls_report {
    struct ls_entry **entries;
    size_t count;
    uint64_t suppressed; /* findings */
    uint64_t left_out;   /* occurrences, for which a journal had no room */
    int status;          /* the program's, as a shell gives it */
    bool is_checked;     /* some process has loaded Lockstep */
};

extern const char *const ls_kind_names[LS_FINDING_KINDS];

/* collect.c: reads the journals in a folder, and removes it. Findings that a reader would take for
 * the same are merged. */
void ls_collect(const char *folder, struct ls_report *report);

/* symbolize.c: fills in the places. It may leave a file in the folder. */
void ls_symbolize(const char *folder, struct ls_report *report);

/* print.c */

void ls_print_report(FILE *out, const struct ls_report *report);
void ls_write_json(FILE *out, const struct ls_report *report);

/* suppress.c */

struct ls_suppressions {
    struct ls_suppression *rules;
    size_t count;
};

/* Exits with the file's name and line if it is not a valid one. */
void ls_read_suppressions(const char *path, struct ls_suppressions *suppressions);
void ls_suppress(const struct ls_suppressions *suppressions, struct ls_report *report);
void ls_write_suppressions(FILE *out, const struct ls_report *report);

#endif

/* runner.h: the parts of lockstep-conform. */
#ifndef LS_CONFORMANCE_RUNNER_H
#define LS_CONFORMANCE_RUNNER_H

#include "conformance/catalog.h"

/* Which cases may share a process. */
enum ls_sharing { LS_SHARE_NOTHING, LS_SHARE_TABLES, LS_SHARE_SUITES };

enum ls_format { LS_TEXT, LS_JSON, LS_JUNIT, LS_HTML, LS_FORMAT_COUNT };

struct ls_options {
    struct ls_subject subject;
    const char *reports[LS_FORMAT_COUNT], *journal;
    int device; /* -1 if none was asked for */
    int jobs, timeout;
    enum ls_sharing sharing;
    bool list, without_device, fail_fast, verbose;
    char **patterns, **exclusions;
    size_t exclusion_count;
};

/* A case that was chosen, and what became of it. */
struct ls_task {
    const struct ls_case *test;
    struct ls_result result;
    bool done;
};

/* options.c */
struct ls_options ls_read_options(int argc, char **argv);

/* probe.c: refuses a library on which no case could run. Else makes the chosen device the first,
 * and describes it in the report. */
void ls_probe(const struct ls_options *options, struct ls_report *report);

/* pool.c: runs the tasks that are not done, and calls `finish` for each, until that says to stop.
 */
void ls_run_tasks(const struct ls_options *options, struct ls_task *tasks, size_t count,
                  bool (*finish)(struct ls_task *task));

/* journal.c: marks the tasks that an earlier run finished, and opens the file for more. */
FILE *ls_open_journal(const char *path, const struct ls_report *report, struct ls_task *tasks,
                      size_t count);

#endif

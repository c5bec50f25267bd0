/* main.c: lockstep-conform, which runs the cases against any library and writes reports.
 *
 * It needs nothing but the C library, so it can be taken to a machine with a GPU, and unlike
 * Criterion it works under ThreadSanitizer. */
#include "conformance/runner/runner.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MOST_SKIP_REASONS = 12 };

static const char *const source_names[] = {"manual", "vendor-code", "hardware", "our-choice"};

static void (*const writers[])(FILE *, const struct ls_report *) = {
    [LS_TEXT] = ls_write_text,
    [LS_JSON] = ls_write_json,
    [LS_JUNIT] = ls_write_junit,
    [LS_HTML] = ls_write_html,
};

static struct {
    struct ls_options options;
    struct ls_report report;
    struct ls_task *tasks;
    size_t count, done, failures;
    FILE *journal;
} run;

/* ThreadSanitizer asks for these. It would pause for a second at the end of each case. It also
 * cannot see the lock under which the C library frees an old thread's share of a loaded library. */
const char *
__tsan_default_options(void)
{
    return "atexit_sleep_ms=0";
}

const char *
__tsan_default_suppressions(void)
{
    return "race:_dl_deallocate_tls\n";
}

/* A pattern also stands for all that lies below it, so that `driver/stream` is a whole suite. */
static bool
matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, FNM_LEADING_DIR) == 0;
}

static bool
is_chosen(const struct ls_case *test)
{
    const char *name = test->name;
    if (run.options.without_device && !(test->table->traits & NO_DEVICE))
        return false;
    for (size_t i = 0; i < run.options.exclusion_count; i++)
        if (matches(run.options.exclusions[i], name))
            return false;
    for (char **pattern = run.options.patterns; *pattern; pattern++)
        if (matches(*pattern, name))
            return true;
    return !*run.options.patterns;
}

static void
choose_tasks(void)
{
    char problem[LS_PROBLEM_SIZE];
    struct ls_catalog catalog;
    if (!ls_catalog_load(&run.options.subject, &catalog, problem))
        ls_die("%s", problem);
    for (char **pattern = run.options.patterns; *pattern; pattern++) {
        size_t i = 0;
        while (i < catalog.count && !matches(*pattern, catalog.cases[i].name))
            i++;
        if (i == catalog.count)
            ls_die("%s: no case matches; see --list", *pattern);
    }
    run.tasks = ls_zeros(catalog.count, sizeof *run.tasks);
    for (const struct ls_case *test = catalog.cases; test < catalog.cases + catalog.count; test++) {
        const char *source = source_names[test->table->traits & LS_SOURCE_MASK];
        if (is_chosen(test))
            run.tasks[run.count++] =
                (struct ls_task){.test = test, .result = {.name = test->name, .source = source}};
    }
    if (!run.count)
        ls_die("every case is excluded");
}

/* Another library is not bound by our own choices, nor by what was measured on NVIDIA's. */
static bool
is_binding(const struct ls_case *test)
{
    const struct ls_subject *subject = &run.options.subject;
    unsigned source = test->table->traits & LS_SOURCE_MASK;
    return !subject->libraries[LS_MAIN_LIBRARY] ||
           (source == FROM_HARDWARE ? subject->backend->vendor->id == LS_CASE_CUDA
                                    : source != OUR_CHOICE);
}

static void
show_progress(bool visible)
{
    if (!isatty(STDERR_FILENO))
        return;
    fputs("\r\033[K", stderr);
    if (visible)
        fprintf(stderr, "[%zu/%zu] %zu failed", run.done, run.count, run.failures);
}

static void
show_result(const struct ls_result *result)
{
    if (result->outcome <= LS_SKIPPED && !run.options.verbose)
        return;
    show_progress(false);
    printf("%-9s %s\n", ls_outcome_names[result->outcome], result->name);
    for (size_t i = 0; i < result->record_count; i++) {
        const struct ls_record *record = &result->records[i];
        if (record->kind < LS_SKIP)
            continue;
        char *text = ls_record_describe(record);
        ls_print_line("          ", text);
        free(text);
    }
    fflush(stdout);
}

static void
count_result(const struct ls_result *result)
{
    run.done++;
    run.failures += result->outcome >= LS_FAILED;
    show_result(result);
    show_progress(true);
}

static bool
finish(struct ls_task *task)
{
    if (task->result.outcome >= LS_FAILED && !is_binding(task->test))
        task->result.outcome = LS_DIFFERS;
    if (run.journal) {
        ls_write_journal_entry(run.journal, &task->result);
        if (fflush(run.journal) != 0)
            ls_die("%s: %s", run.options.journal, strerror(errno));
    }
    count_result(&task->result);
    return !(run.options.fail_fast && run.failures);
}

static int
compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Each reason once: a library that lacks one function may cost a thousand cases. */
static void
show_skips(void)
{
    char **reasons = ls_zeros(run.report.count, sizeof *reasons);
    size_t count = 0, shown = 0;
    for (size_t i = 0; i < run.report.count; i++)
        if (run.report.results[i].outcome == LS_SKIPPED)
            reasons[count++] = ls_result_explain(&run.report.results[i]);
    qsort(reasons, count, sizeof *reasons, compare_texts);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(reasons[end], reasons[first]) == 0)
            end++;
        if (shown++ < MOST_SKIP_REASONS)
            printf("skipped %zu: %s\n", end - first, reasons[first]);
    }
    if (shown > MOST_SKIP_REASONS)
        printf("%zu more reasons to skip are in the reports\n", shown - MOST_SKIP_REASONS);
    while (count)
        free(reasons[--count]);
    free(reasons);
}

static void
summarize(void)
{
    size_t counts[LS_OUTCOME_COUNT];
    ls_report_count(&run.report, counts);
    show_skips();
    printf("%zu passed", counts[LS_PASSED]);
    for (int i = LS_PASSED + 1; i < LS_OUTCOME_COUNT; i++)
        if (counts[i])
            printf(", %zu %s", counts[i], ls_outcome_names[i]);
    if (run.done < run.count)
        printf(", %zu not run", run.count - run.done);
    printf("\n");
}

static void
check_reports(void)
{
    for (int format = 0; format < LS_FORMAT_COUNT; format++)
        if (run.options.reports[format])
            ls_check_writable(run.options.reports[format]);
}

static void
write_reports(void)
{
    for (int format = 0; format < LS_FORMAT_COUNT; format++) {
        const char *path = run.options.reports[format];
        if (!path)
            continue;
        FILE *out = ls_open_output(path, "we");
        writers[format](out, &run.report);
        ls_close_output(out, path);
    }
}

static void
begin_report(void)
{
    static char date[32];
    struct tm parts;
    strftime(date, sizeof date, "%FT%TZ", gmtime_r(&(time_t){time(NULL)}, &parts));
    run.report = (struct ls_report){.backend = run.options.subject.backend->name,
                                    .suite_version = LOCKSTEP_VERSION,
                                    .date = date};
    ls_probe(&run.options, &run.report);
}

int
main(int argc, char **argv)
{
    run.options = ls_read_options(argc, argv);
    choose_tasks();
    if (run.options.list) {
        for (size_t i = 0; i < run.count; i++)
            printf("%-11s %s\n", run.tasks[i].result.source, run.tasks[i].result.name);
        return EXIT_SUCCESS;
    }

    begin_report();
    check_reports();
    if (run.options.journal)
        run.journal = ls_open_journal(run.options.journal, &run.report, run.tasks, run.count);
    for (size_t i = 0; i < run.count; i++)
        if (run.tasks[i].done)
            count_result(&run.tasks[i].result);
    if (run.done)
        printf("%zu cases were already done, says %s\n", run.done, run.options.journal);
    ls_run_tasks(&run.options, run.tasks, run.count, finish);
    show_progress(false);

    for (size_t i = 0; i < run.count; i++)
        if (run.tasks[i].done)
            *ls_report_add(&run.report, NULL, NULL) = run.tasks[i].result;
    summarize();
    write_reports();
    return run.failures ? EXIT_FAILURE : EXIT_SUCCESS;
}

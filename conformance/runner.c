/* runner.c: lockstep-conform, which runs the cases against any library and writes a report.
 *
 * It needs nothing but the C library, so it can be taken to a machine with a GPU, and unlike
 * Criterion it works under ThreadSanitizer. */
#include "conformance/case.h"

#include <errno.h>
#include <fnmatch.h>
#include <getopt.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REPORT_VERSION = 1, EXIT_USAGE = 2, EXIT_CASE_FAILED = 40, EXIT_CASE_SKIPPED = 41 };

enum outcome { PASSED, SKIPPED, DIFFERS, FAILED, CRASHED, TIMED_OUT, OUTCOME_COUNT };

static const char *const outcome_names[] = {"passed", "skipped", "differs",
                                            "failed", "crashed", "timed-out"};
static const char *const source_names[] = {"manual", "vendor-code", "hardware", "our-choice"};

static const char usage[] =
    "usage: lockstep-conform [OPTION]... [PATTERN]...\n"
    "Runs the conformance cases whose names, SUITE/NAME, match a pattern; or all of them.\n\n"
    "  --backend NAME     hip (the default) or hip-per-thread\n"
    "  --library FILE     the library to test, in place of Lockstep's\n"
    "  --kernels FILE     conformance/kernels.hip as a code object for that library\n"
    "  --report FILE      write down everything that is observed\n"
    "  --timeout SECONDS  for each case; the default is 60\n"
    "  --list             show the cases, and where their expectations come from\n";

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

struct options {
    const char *backend, *library, *kernels, *report;
    long timeout;
    bool list;
    char **patterns;
};

static _Noreturn void
refuse(const char *what, const char *why)
{
    fprintf(stderr, "lockstep-conform: %s: %s\n", what, why);
    exit(EXIT_USAGE);
}

static struct options
read_options(int argc, char **argv)
{
    static const struct option known[] = {
        {"backend", required_argument, NULL, 'b'}, {"library", required_argument, NULL, 'l'},
        {"kernels", required_argument, NULL, 'k'}, {"report", required_argument, NULL, 'r'},
        {"timeout", required_argument, NULL, 't'}, {"list", no_argument, NULL, 'L'},
        {"help", no_argument, NULL, 'h'},          {0},
    };
    struct options options = {.backend = "hip", .timeout = 60};
    for (int option; (option = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        char *end;
        if (option == 'b') {
            options.backend = optarg;
        } else if (option == 'l') {
            options.library = optarg;
        } else if (option == 'k') {
            options.kernels = optarg;
        } else if (option == 'r') {
            options.report = optarg;
        } else if (option == 'L') {
            options.list = true;
        } else if (option == 't') {
            options.timeout = strtol(optarg, &end, 10);
            if (*end || options.timeout <= 0 || options.timeout > INT_MAX)
                refuse(optarg, "a timeout is a number of seconds");
        } else {
            fputs(usage, option == 'h' ? stdout : stderr);
            exit(option == 'h' ? EXIT_SUCCESS : EXIT_USAGE);
        }
    }
    options.patterns = argv + optind;
    return options;
}

static void
choose_subject(const struct options *options, struct ls_subject *subject)
{
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program))
        refuse("/proc/self/exe", strerror(errno));
    if (!ls_subject_init(subject, options->backend, options->library, options->kernels,
                         dirname(dirname(program))))
        refuse(options->backend, "there is no such back end");
    if (!options->list && strchr(subject->library, '/') && access(subject->library, R_OK) != 0)
        refuse(subject->library, strerror(errno));
    if (!options->list && access(subject->kernels, R_OK) != 0)
        refuse(subject->kernels, strerror(errno));
}

static FILE *
open_report(const struct options *options)
{
    if (!options->report)
        return NULL;
    FILE *report = fopen(options->report, "we");
    if (!report)
        refuse(options->report, strerror(errno));
    /* By lines, so that a crash loses nothing that was observed. */
    setvbuf(report, NULL, _IOLBF, 0);
    fprintf(report, "lockstep-conformance\t%d\nbackend\t%s\n", REPORT_VERSION, options->backend);
    return report;
}

static bool
is_chosen(const char *name, char **patterns)
{
    for (char **pattern = patterns; *pattern; pattern++)
        if (fnmatch(*pattern, name, 0) == 0)
            return true;
    return !*patterns;
}

static enum outcome
run_apart(const struct ls_case *test, const struct ls_subject *subject, FILE *report, long timeout)
{
    fflush(NULL);
    pid_t process = fork();
    if (process == 0) {
        alarm((unsigned)timeout);
        enum ls_verdict verdict = ls_case_run(test, subject, report);
        exit(verdict == LS_PASSED    ? EXIT_SUCCESS
             : verdict == LS_SKIPPED ? EXIT_CASE_SKIPPED
                                     : EXIT_CASE_FAILED);
    }
    int status;
    if (process < 0 || waitpid(process, &status, 0) < 0)
        refuse("starting a case", strerror(errno));
    if (WIFSIGNALED(status))
        return WTERMSIG(status) == SIGALRM ? TIMED_OUT : CRASHED;
    if (WEXITSTATUS(status) == EXIT_SUCCESS)
        return PASSED;
    if (WEXITSTATUS(status) == EXIT_CASE_SKIPPED)
        return SKIPPED;
    return WEXITSTATUS(status) == EXIT_CASE_FAILED ? FAILED : CRASHED;
}

static enum outcome
judge(const struct ls_case *test, const char *name, const struct options *options,
      const struct ls_subject *subject, FILE *report)
{
    if (report)
        fprintf(report, "case\t%s\t%s\n", name, source_names[test->source]);
    enum outcome outcome = run_apart(test, subject, report, options->timeout);
    /* Another library is not bound by our own choices. */
    if (outcome >= FAILED && test->source == OUR_CHOICE && options->library)
        outcome = DIFFERS;
    if (report)
        fprintf(report, "outcome\t%s\n", outcome_names[outcome]);
    if (outcome != PASSED)
        printf("%-9s %s\n", outcome_names[outcome], name);
    return outcome;
}

static int
summarize(const unsigned counts[OUTCOME_COUNT])
{
    printf("%u passed", counts[PASSED]);
    for (int i = PASSED + 1; i < OUTCOME_COUNT; i++)
        if (counts[i])
            printf(", %u %s", counts[i], outcome_names[i]);
    printf("\n");
    return counts[FAILED] || counts[CRASHED] || counts[TIMED_OUT] ? EXIT_FAILURE : EXIT_SUCCESS;
}

int
main(int argc, char **argv)
{
    struct options options = read_options(argc, argv);
    struct ls_subject subject;
    choose_subject(&options, &subject);
    FILE *report = open_report(&options);

    unsigned counts[OUTCOME_COUNT] = {0}, chosen = 0;
    size_t count;
    const struct ls_case *const *cases = ls_cases(&count);
    for (size_t i = 0; i < count; i++) {
        char name[256];
        snprintf(name, sizeof name, "%s/%s", cases[i]->suite, cases[i]->name);
        if (!is_chosen(name, options.patterns))
            continue;
        chosen++;
        if (options.list)
            printf("%-11s %s\n", source_names[cases[i]->source], name);
        else
            counts[judge(cases[i], name, &options, &subject, report)]++;
    }
    if (!chosen)
        refuse(*options.patterns, "no case matches; see --list");
    if (report && (ferror(report) || fclose(report) != 0))
        refuse(options.report, "the report could not be written");
    return options.list ? EXIT_SUCCESS : summarize(counts);
}

/* options.c: the command line of lockstep-conform. */
#include "conformance/runner/runner.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_DEFAULT_JOBS = 8, MOST_JOBS = 256 };

static const char usage[] =
    "usage: lockstep conform [OPTION]... [PATTERN]...\n"
    "Runs the conformance cases whose names match a pattern, or all of them.\n\n"
    "What to test:\n"
    "  --backend NAME          hip (the default), musa or cuda; or one of them and -per-thread\n"
    "  --library FILE          the vendor's libamdhip64, libmusa or libcuda, in place of ours\n"
    "  --runtime-library FILE  its libmusart or libcudart, if that is not found by itself\n"
    "  --kernels PATH          the folder of kernels that the vendor's compiler built\n"
    "  --device N              the device that cases take for the first\n"
    "  --exclude PATTERN       leave out the cases that match\n"
    "  --without-device        run only the cases that need none\n"
    "  --list                  show the cases, and where their expectations come from\n"
    "How:\n"
    "  -j, --jobs N            processes at a time; by default one for each core, up to 8\n"
    "  --timeout SECONDS       for each case; the default is 60\n"
    "  --share WHAT            what shares a process: nothing, tables (the default) or suites\n"
    "  --resume FILE           note finished cases there, and do not run those again\n"
    "  --fail-fast             stop at the first failure\n"
    "  -v, --verbose           show every case, and all that it prints\n"
    "Reports:\n"
    "  --json FILE             for `lockstep parity` and other programs\n"
    "  --junit FILE            for a CI server\n"
    "  --html FILE             one page for a browser\n"
    "  --report FILE           every call and check, as text\n";

enum {
    BACKEND = 256,
    KERNELS,
    DEVICE,
    EXCLUDE,
    LIST,
    WITHOUT_DEVICE,
    TIMEOUT,
    SHARE,
    RESUME,
    FAIL_FAST,
    LIBRARY,
    REPORT = LIBRARY + LS_LIBRARY_COUNT,
};

static const struct option known[] = {
    {"backend", required_argument, NULL, BACKEND},
    {"library", required_argument, NULL, LIBRARY + LS_MAIN_LIBRARY},
    {"runtime-library", required_argument, NULL, LIBRARY + LS_RUNTIME_LIBRARY},
    {"kernels", required_argument, NULL, KERNELS},
    {"device", required_argument, NULL, DEVICE},
    {"exclude", required_argument, NULL, EXCLUDE},
    {"list", no_argument, NULL, LIST},
    {"without-device", no_argument, NULL, WITHOUT_DEVICE},
    {"jobs", required_argument, NULL, 'j'},
    {"timeout", required_argument, NULL, TIMEOUT},
    {"share", required_argument, NULL, SHARE},
    {"resume", required_argument, NULL, RESUME},
    {"fail-fast", no_argument, NULL, FAIL_FAST},
    {"verbose", no_argument, NULL, 'v'},
    {"report", required_argument, NULL, REPORT + LS_TEXT},
    {"json", required_argument, NULL, REPORT + LS_JSON},
    {"junit", required_argument, NULL, REPORT + LS_JUNIT},
    {"html", required_argument, NULL, REPORT + LS_HTML},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},
    {0},
};

static int
read_number(const char *text, long least, long most, const char *rule)
{
    char *end;
    long number = strtol(text, &end, 10);
    if (end == text || *end || number < least || number > most)
        ls_die("%s: %s", text, rule);
    return (int)number;
}

static enum ls_sharing
read_sharing(const char *text)
{
    static const char *const names[] = {"nothing", "tables", "suites"};
    for (enum ls_sharing sharing = LS_SHARE_NOTHING; sharing <= LS_SHARE_SUITES; sharing++)
        if (strcmp(text, names[sharing]) == 0)
            return sharing;
    ls_die("%s: --share takes nothing, tables or suites", text);
}

static int
default_jobs(void)
{
    cpu_set_t cores;
    int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return count < MOST_DEFAULT_JOBS ? count : MOST_DEFAULT_JOBS;
}

static const char *
find_prefix(void)
{
    const char *prefix = ls_own_prefix();
    if (!prefix)
        ls_die("/proc/self/exe: %s", strerror(errno));
    return prefix;
}

static void
take_option(struct ls_options *options, int option)
{
    if (option >= REPORT) {
        options->reports[option - REPORT] = optarg;
    } else if (option >= LIBRARY) {
        options->subject.libraries[option - LIBRARY] = optarg;
    } else if (option == BACKEND) {
        if (!(options->subject.backend = ls_backend_named(optarg)))
            ls_die("%s: there is no such back end; try hip, musa or cuda", optarg);
    } else if (option == KERNELS) {
        if (access(optarg, R_OK) != 0)
            ls_die("%s: %s", optarg, strerror(errno));
        options->subject.kernels = optarg;
    } else if (option == DEVICE) {
        options->device = read_number(optarg, 0, INT_MAX, "a device is a number from 0");
    } else if (option == EXCLUDE) {
        options->exclusions = ls_grow(options->exclusions, options->exclusion_count, sizeof optarg);
        options->exclusions[options->exclusion_count++] = optarg;
    } else if (option == 'j') {
        options->jobs = read_number(optarg, 1, MOST_JOBS, "jobs are a number from 1 to 256");
    } else if (option == TIMEOUT) {
        options->timeout = read_number(optarg, 1, INT_MAX, "a timeout is a number of seconds");
    } else if (option == SHARE) {
        options->sharing = read_sharing(optarg);
    } else if (option == RESUME) {
        options->journal = optarg;
    } else if (option == LIST) {
        options->list = true;
    } else if (option == WITHOUT_DEVICE) {
        options->without_device = true;
    } else if (option == FAIL_FAST) {
        options->fail_fast = true;
    } else if (option == 'v') {
        options->verbose = true;
    } else {
        ls_answer_option(option, usage);
    }
}

struct ls_options
ls_read_options(int argc, char **argv)
{
    struct ls_options options = {
        .subject = {.backend = ls_backend_named("hip"), .prefix = find_prefix()},
        .device = -1,
        .jobs = default_jobs(),
        .timeout = 60,
        .sharing = LS_SHARE_TABLES,
    };
    for (int option; (option = getopt_long(argc, argv, "hj:v", known, NULL)) != -1;)
        take_option(&options, option);
    options.patterns = argv + optind;

    const struct ls_stack *vendor = options.subject.backend->vendor;
    if (options.subject.libraries[LS_RUNTIME_LIBRARY] && !vendor->libraries[LS_RUNTIME_LIBRARY])
        ls_die("the back end %s has one library, which --library names", vendor->name);
#ifdef LS_BUNDLE
    /* A bundle has no Lockstep beside it. */
    if (!options.subject.libraries[LS_MAIN_LIBRARY])
        options.subject.libraries[LS_MAIN_LIBRARY] = vendor->libraries[LS_MAIN_LIBRARY];
#endif
    return options;
}

/* main.c: starve BACKEND DEPTH [PATTERN]...
 *
 * With a DEPTH of 0, every request of every case is failed in turn. Otherwise one is failed only if
 * no other with the same DEPTH callers has been, and a table's first row stands for the rest.
 *
 * The call must succeed, or give "out of memory" and succeed when it is made again. The case must
 * still pass, and no more may be left allocated than without the failure. */
#include "base/util.h"
#include "conformance/catalog.h"
#include "tests/robustness/starve/starve.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { SECONDS = 60, SETTLING_MILLISECONDS = 50, SECOND_LOOKS = 12 };
enum { OUT_OF_MEMORY = 2, RTC_OUT_OF_MEMORY = 1 };

struct trial *trial;

static struct ls_subject subject = {.prefix = LS_BUILD_PREFIX};
static char output[1024];
static int output_file;

static _Noreturn void
be_child(const struct ls_case *test)
{
    alarm(SECONDS);
    dup2(output_file, STDOUT_FILENO);
    dup2(output_file, STDERR_FILENO);
    begin_trial();
    enum ls_outcome outcome = ls_case_run(test, &subject, NULL);
    /* Threads that are ending hold a little for a while. */
    for (int waited = 0; (trial->held = count_held()) > trial->most_held && trial->failed &&
                         waited < SETTLING_MILLISECONDS;
         waited++)
        usleep(1000);
    _exit((int)outcome);
}

/* Returns the wait status. */
static int
run(const struct ls_case *test, struct trial plan)
{
    memcpy(trial, &plan, sizeof plan);
    output_file = memfd_create("output", MFD_CLOEXEC);
    fflush(stdout);
    pid_t child = fork();
    if (child == 0)
        be_child(test);
    int status = -1;
    waitpid(child, &status, 0);
    ssize_t size = pread(output_file, output, sizeof output - 1, 0);
    output[size > 0 ? size : 0] = '\0';
    close(output_file);
    return status;
}

/* What does without memory, and has no error code to say so with. */
static bool
is_excused(const struct ls_case *test)
{
    static const char *const messages[] = {"the host has no memory left for the kernel's",
                                           "could not be registered: the host is out of memory"};
    for (size_t i = 0; i < LS_COUNT_OF(messages); i++)
        if (strstr(output, messages[i]))
            return true;
    /* A kernel's malloc gives NULL, and a pool gives a block up that it would have kept. */
    return trial->code == 0 && (strstr(test->name, "heap") ||
                                (strstr(test->name, "pool") && strstr(trial->call, "Free")));
}

/* Threads keep stacks and commands for later, so what is held depends on who did the work. A leak
 * shows in every run. */
static bool
always_holds_more(const struct ls_case *test, struct trial plan)
{
    plan.wanted = trial->failed;
    for (int i = 0; i < SECOND_LOOKS; i++) {
        run(test, (struct trial){.depth = plan.depth, .only_looks = true});
        plan.most_held = trial->held > plan.most_held ? trial->held : plan.most_held;
        if (run(test, plan) == 0 && trial->held <= plan.most_held)
            return false;
    }
    return true;
}

/* NULL if all is well. */
static const char *
judge(const struct ls_case *test, struct trial plan, int status)
{
    if (WIFSIGNALED(status))
        return WTERMSIG(status) == SIGALRM ? "it hangs" : "it crashes";
    if (is_excused(test))
        return NULL;
    if (status != 0)
        return "the case fails";
    if (trial->code != trial->second_code &&
        trial->code != (strstr(trial->call, "rtc") ? RTC_OUT_OF_MEMORY : OUT_OF_MEMORY))
        return "the code is wrong";
    /* Without a new worker, another does its share and keeps its stacks. */
    if (trial->held <= plan.most_held || (trial->was_thread && trial->code == trial->second_code))
        return NULL;
    return always_holds_more(test, plan) ? "it leaks" : NULL;
}

struct tally {
    long cases, trials, faults;
};

static void
starve(const struct ls_case *test, int depth, struct tally *tally)
{
    if (!depth)
        forget_tried_places();
    struct trial plan = {.depth = depth, .only_looks = true};
    if (run(test, plan) != 0)
        return;
    tally->cases++;
    plan.only_looks = false;
    plan.most_held = trial->held;
    for (bool goes_on = trial->saw_untried; goes_on;) {
        int status = run(test, plan);
        if (!(goes_on = trial->failed))
            break;
        tally->trials++;
        const char *fault = judge(test, plan, status);
        if (!fault)
            continue;
        tally->faults++;
        printf("%s: %s, after %s gave %d and then %d, with %ld more held\n  at%s\n%s", test->name,
               fault, trial->call[0] ? trial->call : "another thread", trial->code,
               trial->second_code, trial->held - plan.most_held, trial->where, output);
    }
}

static bool
is_chosen(const char *name, char **patterns)
{
    char **pattern = patterns;
    while (*pattern && fnmatch(*pattern, name, FNM_LEADING_DIR | FNM_EXTMATCH) != 0)
        pattern++;
    return *pattern || !*patterns;
}

int
main(int argc, char **argv)
{
    static struct ls_catalog catalog;
    char problem[LS_PROBLEM_SIZE] = "usage: starve BACKEND DEPTH [PATTERN]...";
    trial = mmap(NULL, sizeof *trial, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (argc < 3 || !(subject.backend = ls_backend_named(argv[1])) ||
        !ls_catalog_load(&subject, &catalog, problem)) {
        fprintf(stderr, "%s\n", problem);
        return 2;
    }
    for (enum ls_library library = 0; library < LS_LIBRARY_COUNT; library++)
        if (subject.backend->vendor->libraries[library])
            ls_subject_open(&subject, library, problem);
    /* Once, and not in every child. */
    dlopen(LS_BUILD_PREFIX "/lib/lockstep/lockstep-orc.so", RTLD_NOW);
    tzset();
    find_runtime();

    int depth = (int)strtol(argv[2], NULL, 10);
    struct tally tally = {0};
    for (const struct ls_case *test = catalog.cases; test < catalog.cases + catalog.count; test++)
        if (is_chosen(test->name, argv + 3) &&
            (!depth || test == catalog.cases || test->table != test[-1].table))
            starve(test, depth, &tally);
    printf("%ld cases, %ld failed requests, %ld faults\n", tally.cases, tally.trials, tally.faults);
    return tally.faults > 0 || tally.trials == 0;
}

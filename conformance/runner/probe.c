/* probe.c: tries the library once before any case runs, so that one that is missing, is of another
 * kind or has no device gets one message. This happens in a child, since the runner must be able to
 * fork and a vendor's library does not survive that. */
#include "conformance/runner/runner.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_DEVICES = 64 };

struct finding {
    char problem[LS_PROBLEM_SIZE + PATH_MAX + 128], runtime_problem[LS_PROBLEM_SIZE];
    char device[256];
    int device_count, driver_version;
    bool is_complete;
};

struct functions {
    int (*init)(unsigned flags);
    int (*driver_version)(int *version);
    int (*device_count)(int *count);
    int (*device_name)(char *name, int size, int device);
    int (*error_name)(int code, const char **name);
};

static bool
find_functions(const struct ls_subject *subject, struct functions *found, char *problem)
{
    const struct ls_stack *vendor = subject->backend->vendor;
    return (found->init = ls_subject_find(subject, vendor->init, problem)) &&
           (found->driver_version = ls_subject_find(subject, vendor->driver_version, problem)) &&
           (found->device_count = ls_subject_find(subject, vendor->device_count, problem)) &&
           (found->device_name = ls_subject_find(subject, vendor->device_name, problem)) &&
           (found->error_name = ls_subject_find(subject, vendor->error_name, problem));
}

static void
examine(const struct ls_options *options, const char *path, struct finding *finding)
{
    const struct ls_subject *subject = &options->subject;
    char problem[LS_PROBLEM_SIZE];
    struct functions api;
    if (!ls_subject_open(subject, LS_MAIN_LIBRARY, problem)) {
        snprintf(finding->problem, sizeof finding->problem, "cannot load the library: %s", problem);
        return;
    }
    if (!find_functions(subject, &api, problem)) {
        snprintf(finding->problem, sizeof finding->problem,
                 "%s is not a library of the back end %s: %s", path, subject->backend->name,
                 problem);
        return;
    }
    api.driver_version(&finding->driver_version);
    if (options->without_device) {
        strcpy(finding->device, "no device");
        return;
    }
    int code = api.init(0);
    if (!code)
        code = api.device_count(&finding->device_count);
    if (code || finding->device_count <= 0) {
        const char *name = NULL;
        api.error_name(code, &name);
        snprintf(finding->problem, sizeof finding->problem,
                 "%s (version %d) finds no device: starting it gave %d (%.64s). "
                 "--without-device runs the cases that need none",
                 path, finding->driver_version, code, name ? name : "an unknown code");
        return;
    }
    api.device_name(finding->device, sizeof finding->device - 1,
                    options->device < 0 ? 0 : options->device);
    if (subject->backend->vendor->libraries[LS_RUNTIME_LIBRARY])
        ls_subject_open(subject, LS_RUNTIME_LIBRARY, finding->runtime_problem);
}

static struct finding
examine_apart(const struct ls_options *options, const char *path)
{
    struct finding *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    fflush(NULL);
    pid_t process = shared == MAP_FAILED ? -1 : fork();
    if (process == 0) {
        alarm((unsigned)options->timeout);
        examine(options, path, shared);
        shared->is_complete = true;
        _exit(EXIT_SUCCESS);
    }
    int status;
    if (process < 0 || waitpid(process, &status, 0) < 0)
        ls_die("cannot start a process: %s", strerror(errno));
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        ls_die("%s did not start within %d s", path, options->timeout);
    if (!shared->is_complete)
        ls_die("%s ended the process as it started: %s", path,
               WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it called exit");
    struct finding finding = *shared;
    munmap(shared, sizeof *shared);
    return finding;
}

/* Cases use device 0, so the vendor's variable puts the chosen one there. The others follow, under
 * the names that the variable may already have for them. */
static void
put_first(const char *variable, int device, int count)
{
    const char *earlier = getenv(variable);
    char *copy = ls_format("%s", earlier ? earlier : ""), *rest = copy;
    char *list = ls_format("%s", "");
    for (int i = 0; i < count && i < MOST_DEVICES; i++) {
        char number[16];
        snprintf(number, sizeof number, "%d", i);
        const char *name = earlier && *earlier && rest ? strsep(&rest, ",") : number;
        const char *comma = *list ? "," : "";
        char *longer = i == device ? ls_format("%s%s%s", name, comma, list)
                                   : ls_format("%s%s%s", list, comma, name);
        free(list);
        list = longer;
    }
    setenv(variable, list, 1);
    free(list);
    free(copy);
}

void
ls_probe(const struct ls_options *options, struct ls_report *report)
{
    char path[PATH_MAX];
    ls_subject_library(&options->subject, LS_MAIN_LIBRARY, path);
    struct finding finding = examine_apart(options, path);
    if (*finding.problem)
        ls_die("%s", finding.problem);
    if (options->device >= finding.device_count)
        ls_die("there is no device %d: %s finds %d", options->device, path, finding.device_count);
    if (*finding.runtime_problem && options->subject.libraries[LS_RUNTIME_LIBRARY])
        ls_die("cannot load the runtime library: %s", finding.runtime_problem);
    if (*finding.runtime_problem)
        fprintf(stderr, "The runtime API's cases will be skipped; see --runtime-library. %s\n",
                finding.runtime_problem);
    if (options->device > 0)
        put_first(options->subject.backend->vendor->visible_devices, options->device,
                  finding.device_count);

    report->library =
        ls_format("%s", options->subject.libraries[LS_MAIN_LIBRARY] ? path : "Lockstep");
    report->device = ls_format("%s", finding.device);
    report->driver_version = ls_format("%d", finding.driver_version);
}

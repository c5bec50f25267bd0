/* library.c: see library.h.
 *
 * The engine and the instruction set are chosen once for a process, a fault leaves a sticky error,
 * and a crash or a hang must be reported like any failure: hence the child. */
#include "conformance/generator/library.h"

#include "conformance/report/report.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* The child's exit status is its outcome plus this, which a library that exits would not choose. */
enum { STATUS_BASE = 70 };

/* For the recursion of random kernels. */
enum { STACK_LIMIT = 0, STACK_BYTES = 4096 };

enum { CUDA_WARP_SIZE = 10, HIP_WARP_SIZE = 87 };

static const struct ls_subject *subject;

/* HIP's names, where they are not CUDA's with another prefix. */
static const char *const hip_names[][2] = {
    {"cuCtxSetLimit", "hipDeviceSetLimit"},
    {"cuCtxSynchronize", "hipDeviceSynchronize"},
    {"cuDeviceGetCount", "hipGetDeviceCount"},
    {"cuEventCreate", "hipEventCreateWithFlags"},
    {"cuGetErrorName", "hipDrvGetErrorName"},
    {"cuLaunchKernel", "hipModuleLaunchKernel"},
    {"cuMemAllocAsync", "hipMallocAsync"},
    {"cuMemAlloc_v2", "hipMalloc"},
    {"cuMemFreeAsync", "hipFreeAsync"},
    {"cuMemFreeHost", "hipHostFree"},
    {"cuMemFree_v2", "hipFree"},
    {"cuMemHostAlloc", "hipHostMalloc"},
    {"cuMemsetD2D8Async", "hipMemset2DAsync"},
    {"cuStreamCreate", "hipStreamCreateWithFlags"},
};

const char *
ls_function_name(const struct ls_stack *vendor, const char *symbol)
{
    static const char *const prefixes[] = {
        [LS_CASE_HIP] = "hip", [LS_CASE_MUSA] = "mu", [LS_CASE_CUDA] = "cu"};
    static char name[64];
    for (size_t i = 0; vendor->id == LS_CASE_HIP && i < sizeof hip_names / sizeof *hip_names; i++)
        if (strcmp(hip_names[i][0], symbol) == 0)
            return hip_names[i][1];
    const char *rest = symbol + strlen("cu");
    snprintf(name, sizeof name, "%s%.*s", prefixes[vendor->id], (int)strcspn(rest, "_"), rest);
    return name;
}

void
ls_finish(enum outcome outcome)
{
    fflush(stdout);
    _exit(STATUS_BASE + outcome);
}

static bool
is_hip(void)
{
    return subject->backend->vendor->id == LS_CASE_HIP;
}

static void *
find(const char *name)
{
    char problem[LS_PROBLEM_SIZE];
    void *function = ls_subject_find(subject, name, problem);
    if (!function) {
        puts(problem);
        ls_finish(API_ERROR);
    }
    return function;
}

/* A function ignores the arguments beyond its own, and the upper bits of a narrow one. */
int
ls_call_library(const char *symbol, const uint64_t a[MAX_CALL_ARGUMENTS])
{
    typedef uint64_t word;
    int (*function)(word, word, word, word, word, word, word, word, word, word, word) =
        find(is_hip() ? ls_function_name(subject->backend->vendor, symbol) : symbol);
    return function(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10]);
}

void
ls_require_call(const char *symbol, const uint64_t arguments[MAX_CALL_ARGUMENTS])
{
    int code = ls_call_library(symbol, arguments);
    if (code == 0)
        return;
    const char *name = NULL;
    ls_call_library("cuGetErrorName", (uint64_t[MAX_CALL_ARGUMENTS]){code, AT(&name)});
    printf("%s returned %s (%d)\n", ls_function_name(subject->backend->vendor, symbol),
           name ? name : "an unknown code", code);
    ls_finish(API_ERROR);
}

int
ls_count_devices(void)
{
    int count = 0;
    REQUIRE_CALL(cuInit, 0);
    REQUIRE_CALL(cuDeviceGetCount, AT(&count));
    return count;
}

unsigned
ls_use_device(int device)
{
    void *context = NULL;
    int lanes = 0;
    REQUIRE_CALL(cuInit, 0);
    if (is_hip()) {
        REQUIRE_CALL(cuSetDevice, device);
    } else {
        REQUIRE_CALL(cuDevicePrimaryCtxRetain, AT(&context), device);
        REQUIRE_CALL(cuCtxSetCurrent, AT(context));
    }
    REQUIRE_CALL(cuCtxSetLimit, STACK_LIMIT, STACK_BYTES);
    REQUIRE_CALL(cuDeviceGetAttribute, AT(&lanes), is_hip() ? HIP_WARP_SIZE : CUDA_WARP_SIZE,
                 device);
    return (unsigned)lanes;
}

void *
ls_allocate_shared(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        ls_die("cannot get memory: %m");
    return memory;
}

void
ls_free_shared(void *memory, size_t size)
{
    munmap(memory, size);
}

static enum outcome
describe_end(int status, unsigned seconds, char *text, size_t size)
{
    int code = WIFEXITED(status) ? WEXITSTATUS(status) - STATUS_BASE : -1;
    *text = '\0';
    if (code >= AGREED && code <= NOT_COMPILED)
        return (enum outcome)code;
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
        snprintf(text, size, "no end after %u seconds\n", seconds);
        return HUNG;
    }
    if (WIFSIGNALED(status))
        snprintf(text, size, "the process died of signal %d\n", WTERMSIG(status));
    else
        snprintf(text, size, "the process exited with %d\n", WEXITSTATUS(status));
    return CRASHED;
}

enum outcome
ls_run_apart(const struct ls_subject *library, void (*work)(void *context), void *context,
             unsigned seconds, char *text, size_t size)
{
    int log = memfd_create("log", MFD_CLOEXEC);
    fflush(NULL);
    pid_t child = log < 0 ? -1 : fork();
    if (child < 0)
        ls_die("cannot start a process: %m");
    if (child == 0) {
        setpgid(0, 0);
        dup2(log, STDOUT_FILENO);
        dup2(log, STDERR_FILENO);
        subject = library;
        alarm(seconds);
        work(context);
        ls_finish(AGREED);
    }

    /* Until it is reaped the child keeps its group's number, so this can end only what it started,
     * such as a compiler that hangs. */
    siginfo_t end;
    waitid(P_PID, child, &end, WEXITED | WNOWAIT);
    kill(-child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);

    enum outcome outcome = describe_end(status, seconds, text, size);
    size_t length = strlen(text);
    ssize_t printed = pread(log, text + length, size - length - 1, 0);
    text[length + (printed > 0 ? printed : 0)] = '\0';
    close(log);
    return outcome;
}

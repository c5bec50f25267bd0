/* run.c: runs trials through the public HIP API.
 *
 * Each module gets a child process. The engine and the instruction set are chosen once for a
 * process, a fault leaves a sticky error, and a crash or a hang must be reported like any failure.
 */
#include "conformance/generator/trial.h"

#include <hip/hip_runtime_api.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* The child's exit status is its outcome plus this, which a library that exits would not choose. */
enum { STATUS_BASE = 70 };

/* Where the child has got to. The parent reads it after the child's end. */
struct progress {
    size_t trial;
    unsigned warp_size;
};

static _Noreturn void
finish(enum outcome outcome)
{
    fflush(stdout);
    _exit(STATUS_BASE + outcome);
}

static void
require(hipError_t error, const char *call)
{
    if (error != hipSuccess) {
        printf("%.*s returned %s\n", (int)strcspn(call, "("), call, hipGetErrorName(error));
        finish(API_ERROR);
    }
}

#define REQUIRE(call) require(call, #call)

static void
check_buffer(const struct buffer *buffer, const uint8_t *expected, const void *device)
{
    const struct array *array = &buffer->array;
    uint8_t *actual = ls_allocate(ls_array_bytes(array), 1);
    REQUIRE(hipMemcpy(actual, device, ls_array_bytes(array), hipMemcpyDeviceToHost));
    unsigned wrong = 0;
    for (uint32_t i = 0; i < array->length; i++) {
        uint64_t want = ls_read_element(expected, i, array->bits);
        uint64_t got = ls_read_element(actual, i, array->bits);
        if (got != want && wrong++ < 4)
            printf("a%u[%u] is %" PRIu64 " and should be %" PRIu64 "\n", buffer->slot, i, got,
                   want);
    }
    free(actual);
    if (wrong) {
        printf("%u of its %u elements are wrong\n", wrong, array->length);
        finish(WRONG_ANSWER);
    }
}

static void
run_trial(hipModule_t module, const struct trial *trial, int warp)
{
    /* On a little-endian machine a narrow argument is the start of its 64-bit holder. */
    void *memory[MAX_ARRAYS], *parameters[ARGUMENT_COUNT + MAX_ARRAYS];
    for (int i = 0; i < ARGUMENT_COUNT; i++)
        parameters[i] = (void *)&trial->arguments[i];
    for (unsigned i = 0; i < trial->buffer_count; i++) {
        const struct buffer *buffer = &trial->buffers[i];
        uint8_t *initial = ls_initial_contents(buffer->slot, &buffer->array);
        REQUIRE(hipMalloc(&memory[i], ls_array_bytes(&buffer->array)));
        REQUIRE(
            hipMemcpy(memory[i], initial, ls_array_bytes(&buffer->array), hipMemcpyHostToDevice));
        free(initial);
        parameters[ARGUMENT_COUNT + i] = &memory[i];
    }

    char name[32];
    snprintf(name, sizeof name, "k%" PRIu64, trial->seed);
    hipFunction_t function;
    const uint32_t *grid = trial->grid, *block = trial->block;
    REQUIRE(hipModuleGetFunction(&function, module, name));
    REQUIRE(hipModuleLaunchKernel(function, grid[0], grid[1], grid[2], block[0], block[1], block[2],
                                  trial->dynamic_shared_bytes, NULL, parameters, NULL));
    REQUIRE(hipDeviceSynchronize());

    for (unsigned i = 0; i < trial->buffer_count; i++) {
        check_buffer(&trial->buffers[i], trial->buffers[i].expected[warp], memory[i]);
        REQUIRE(hipFree(memory[i]));
    }
}

static char *
module_text(const struct trial *trials, size_t count)
{
    char *text;
    size_t size;
    FILE *out = ls_open_text(&text, &size);
    if (!trials->is_whole_module)
        ls_print_module_head(out);
    for (size_t i = 0; i < count; i++)
        fputs(trials[i].code, out);
    if (!trials->is_whole_module)
        ls_print_module_library(out);
    fclose(out);
    return text;
}

static void
select_device(unsigned warp_size)
{
    int count, lanes;
    REQUIRE(hipGetDeviceCount(&count));
    for (int device = 0; device < count; device++) {
        REQUIRE(hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, device));
        if ((unsigned)lanes == warp_size) {
            REQUIRE(hipSetDevice(device));
            return;
        }
    }
    printf("no device has %u lanes\n", warp_size);
    finish(API_ERROR);
}

static _Noreturn void
run_as_child(const struct trial *trials, size_t count, const struct setup *setup,
             volatile struct progress *progress)
{
    setenv("LOCKSTEP_DEVICES", "gfx1100,gfx90a", 1);
    /* No kernel comes twice, so they would only push useful ones out. */
    setenv("LOCKSTEP_CACHE_DIR", "off", 1);
    if (setup->engine)
        setenv("LOCKSTEP_ENGINE", setup->engine, 1);
    if (setup->instruction_set)
        setenv("LOCKSTEP_ISA", setup->instruction_set, 1);

    char *text = module_text(trials, count);
    for (int warp = 0; warp < WARP_SIZE_COUNT; warp++) {
        if (setup->warp_size && setup->warp_size != ls_warp_sizes[warp])
            continue;
        progress->warp_size = ls_warp_sizes[warp];
        progress->trial = count;
        alarm(setup->seconds);
        select_device(ls_warp_sizes[warp]);
        hipModule_t module;
        REQUIRE(hipModuleLoadData(&module, text));
        for (size_t i = 0; i < count; i++) {
            progress->trial = i;
            alarm(setup->seconds);
            run_trial(module, &trials[i], warp);
        }
    }
    free(text);
    finish(AGREED);
}

static void
describe_end(int status, int log, const struct setup *setup, struct report *report)
{
    int length = 0, code = WIFEXITED(status) ? WEXITSTATUS(status) - STATUS_BASE : -1;
    report->outcome = code >= AGREED && code <= API_ERROR ? (enum outcome)code : CRASHED;
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
        report->outcome = HUNG;
        length = sprintf(report->text, "no end after %u seconds\n", setup->seconds);
    } else if (WIFSIGNALED(status)) {
        length = sprintf(report->text, "the process died of signal %d\n", WTERMSIG(status));
    } else if (report->outcome == CRASHED) {
        length = sprintf(report->text, "the process exited with %d\n", WEXITSTATUS(status));
    }
    ssize_t printed = pread(log, report->text + length, sizeof report->text - length - 1, 0);
    report->text[length + (printed > 0 ? printed : 0)] = '\0';
}

void
ls_run_trials(const struct trial *trials, size_t count, const struct setup *setup,
              struct report *report)
{
    struct progress *progress =
        mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int log = memfd_create("log", MFD_CLOEXEC);
    fflush(NULL);
    pid_t child = progress == MAP_FAILED || log < 0 ? -1 : fork();
    if (child < 0) {
        perror("cannot start a process for the kernels");
        exit(2);
    }
    if (child == 0) {
        setpgid(0, 0);
        dup2(log, STDOUT_FILENO);
        dup2(log, STDERR_FILENO);
        run_as_child(trials, count, setup, progress);
    }

    /* Until it is reaped the child keeps its group's number, so this can end only what it started,
     * such as a compiler that hangs. */
    siginfo_t end;
    waitid(P_PID, child, &end, WEXITED | WNOWAIT);
    kill(-child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);

    *report = (struct report){.trial = progress->trial, .warp_size = progress->warp_size};
    describe_end(status, log, setup, report);
    close(log);
    munmap(progress, sizeof *progress);
}

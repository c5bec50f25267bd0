/* run.c: runs trials on a library, through its public API. Each module gets a child process. */
#include "conformance/generator/trial.h"

#include <inttypes.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* The child fills in where it has got to, which the parent reads after its end. */
struct errand {
    const struct trial *trials;
    size_t count;
    const struct setup *setup;
    char folder[4096]; /* for the compiler's files */

    volatile size_t trial;
    volatile unsigned warp_size;
};

static void
check_buffer(const struct buffer *buffer, const uint8_t *expected, uint64_t device)
{
    const struct array *array = &buffer->array;
    uint8_t *actual = ls_zeros(ls_array_bytes(array), 1);
    REQUIRE_CALL(cuMemcpyDtoH_v2, AT(actual), device, ls_array_bytes(array));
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
        ls_finish(WRONG_ANSWER);
    }
}

static void
run_trial(void *module, const struct trial *trial, unsigned warp_size)
{
    /* On a little-endian machine a narrow argument is the start of its 64-bit holder. */
    uint64_t memory[MAX_ARRAYS] = {0};
    const void *parameters[ARGUMENT_COUNT + MAX_ARRAYS];
    for (int i = 0; i < ARGUMENT_COUNT; i++)
        parameters[i] = &trial->arguments[i];
    for (unsigned i = 0; i < trial->buffer_count; i++) {
        const struct buffer *buffer = &trial->buffers[i];
        uint8_t *initial = ls_initial_contents(buffer->slot, &buffer->array);
        REQUIRE_CALL(cuMemAlloc_v2, AT(&memory[i]), ls_array_bytes(&buffer->array));
        REQUIRE_CALL(cuMemcpyHtoD_v2, memory[i], AT(initial), ls_array_bytes(&buffer->array));
        free(initial);
        parameters[ARGUMENT_COUNT + i] = &memory[i];
    }

    char name[32];
    snprintf(name, sizeof name, "k%" PRIu64, trial->seed);
    void *function = NULL;
    const uint32_t *grid = trial->grid, *block = trial->block;
    REQUIRE_CALL(cuModuleGetFunction, AT(&function), AT(module), AT(name));
    REQUIRE_CALL(cuLaunchKernel, AT(function), grid[0], grid[1], grid[2], block[0], block[1],
                 block[2], trial->dynamic_shared_bytes, 0, AT(parameters));
    REQUIRE_CALL(cuCtxSynchronize, 0);

    for (unsigned i = 0; i < trial->buffer_count; i++) {
        check_buffer(&trial->buffers[i], ls_expected(&trial->buffers[i], warp_size), memory[i]);
        REQUIRE_CALL(cuMemFree_v2, memory[i]);
    }
}

static char *
path_of(const struct errand *errand, const char *file)
{
    return ls_format("%s/%s", errand->folder, file);
}

static void
compile(const struct errand *errand, const char *text)
{
    FILE *source = fopen(path_of(errand, "kernels.cu"), "we");
    if (!source || fputs(text, source) < 0 || fclose(source) != 0) {
        perror(errand->folder);
        ls_finish(NOT_COMPILED);
    }
    char *words[] = {"sh", "-c",
                     ls_format("%s \"$0/kernels.cu\" -o \"$0/image\"", errand->setup->compiler),
                     (char *)errand->folder, NULL};
    pid_t shell;
    int status = 0;
    if (posix_spawnp(&shell, "sh", NULL, NULL, words, environ) != 0 ||
        waitpid(shell, &status, 0) < 0 || status != 0)
        ls_finish(NOT_COMPILED);
}

static void
run_on_device(struct errand *errand, int device, const char *text)
{
    const struct setup *setup = errand->setup;
    errand->trial = errand->count;
    alarm(setup->seconds);
    unsigned warp_size = ls_use_device(device);
    if (setup->warp_size && setup->warp_size != warp_size)
        return;
    errand->warp_size = warp_size;
    void *module = NULL;
    if (setup->compiler)
        REQUIRE_CALL(cuModuleLoad, AT(&module), AT(path_of(errand, "image")));
    else
        REQUIRE_CALL(cuModuleLoadData, AT(&module), AT(text));
    for (size_t i = 0; i < errand->count; i++) {
        errand->trial = i;
        alarm(setup->seconds);
        run_trial(module, &errand->trials[i], warp_size);
    }
}

static void
run_as_child(void *context)
{
    struct errand *errand = context;
    const struct setup *setup = errand->setup;
    /* No kernel comes twice, so they would only push useful ones out. */
    setenv("LOCKSTEP_CACHE_DIR", "off", 1);
    setenv("CUDA_CACHE_DISABLE", "1", 1);
    if (setup->engine)
        setenv("LOCKSTEP_ENGINE", setup->engine, 1);
    if (setup->instruction_set)
        setenv("LOCKSTEP_ISA", setup->instruction_set, 1);
    if (setup->tuning)
        setenv("LOCKSTEP_TUNE", setup->tuning, 1);

    char *text = ls_module_text(errand->trials, errand->count);
    if (setup->compiler)
        compile(errand, text);
    for (int device = 0, count = ls_count_devices(); device < count; device++)
        if (setup->device == EVERY_DEVICE || setup->device == device)
            run_on_device(errand, device, text);
    free(text);
}

static void
remove_folder(const struct errand *errand)
{
    static const char *const files[] = {"kernels.cu", "image", ""};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        char *path = path_of(errand, files[i]);
        remove(path);
        free(path);
    }
}

void
ls_run_trials(const struct trial *trials, size_t count, const struct setup *setup,
              struct report *report)
{
    struct errand *errand = ls_allocate_shared(sizeof *errand);
    *errand = (struct errand){trials, count, setup, .trial = count};
    const char *temporary = getenv("TMPDIR");
    snprintf(errand->folder, sizeof errand->folder, "%s/lockstep-fuzz-XXXXXX",
             temporary && *temporary ? temporary : P_tmpdir);
    if (setup->compiler && !mkdtemp(errand->folder))
        ls_die("cannot make %s: %m", errand->folder);

    report->outcome = ls_run_apart(&setup->subject, run_as_child, errand, setup->seconds,
                                   report->text, sizeof report->text);
    report->trial = errand->trial;
    report->warp_size = errand->warp_size;
    if (setup->compiler)
        remove_folder(errand);
    ls_free_shared(errand, sizeof *errand);
}

/* trial.h: runs kernels on a library and compares what they leave with the model's answer. */
#ifndef LS_GENERATOR_TRIAL_H
#define LS_GENERATOR_TRIAL_H

#include "conformance/generator/kernel.h"
#include "conformance/generator/library.h"

enum language { IN_IR, IN_SOURCE };

/* A global array, which is one of the kernel's arguments. */
struct buffer {
    unsigned slot;
    struct array array;
    uint8_t *expected[WARP_SIZE_COUNT];
};

/* All that it takes to run and check a kernel, with no need of its tree. */
struct trial {
    uint64_t seed;
    uint32_t grid[3], block[3], dynamic_shared_bytes;
    uint64_t arguments[ARGUMENT_COUNT];
    struct buffer buffers[MAX_ARRAYS];
    unsigned buffer_count;
    enum language language;
    char *code;
    bool is_whole_module; /* as from a file; otherwise it lacks the module's head and library */
};

/* trial.c */

/* Takes over the answer. */
void ls_make_trial(struct trial *trial, const struct kernel *kernel, struct answer *answer,
                   enum language language);
void ls_free_trial(struct trial *trial);
const uint8_t *ls_expected(const struct buffer *buffer, unsigned warp_size);
/* The trials' kernels with all that they need. The caller frees it. */
char *ls_module_text(const struct trial *trials, size_t count);
/* A module that any LLVM tool reads, with the launch and the answer in comments. */
void ls_write_trial(FILE *out, const struct trial *trial);
/* Reads that back. Returns false if the file is something else. */
bool ls_read_trial(FILE *in, struct trial *trial);

/* program.c: a trial in source, for a runtime API whose names begin with `vendor`. */
void ls_write_program(FILE *out, const struct trial *trial, const char *vendor, unsigned warp_size);

/* run.c */

enum { EVERY_DEVICE = -1 };

/* A way of running kernels. A NULL setting is left as the environment has it. */
struct setup {
    struct ls_subject subject;
    /* A shell command, to which the source and "-o IMAGE" are added. NULL for Lockstep's HIP, which
     * is given IR. */
    const char *compiler;
    int device;
    const char *engine, *instruction_set, *tuning;
    unsigned warp_size; /* 0 for each */
    unsigned seconds;   /* after which a kernel has hung */
};

static inline enum language
ls_language_of(const struct setup *setup)
{
    return setup->compiler ? IN_SOURCE : IN_IR;
}

struct report {
    enum outcome outcome;
    size_t trial;       /* which failed, or the count if the module as a whole did */
    unsigned warp_size; /* at which */
    char text[2048];    /* what went wrong, and whatever the library printed */
};

/* Runs the trials as one module, in a process of their own, up to the first that fails. */
void ls_run_trials(const struct trial *trials, size_t count, const struct setup *setup,
                   struct report *report);

/* shrink.c: simplifies the kernel for as long as it fails in the same way, or until time is up.
 * Leaves in `report` the failure of the result. */
void ls_shrink(struct kernel *kernel, const struct setup *setup, unsigned seconds,
               struct report *report);

#endif

/* main.c: the command line of random-kernels. */
#include "conformance/generator/trial.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: random-kernels [options] [FILE.ll ...]\n"
    "Runs random kernels at both warp sizes on both engines, and compares what they compute with\n"
    "a model on the host. Given files that it wrote, it runs those instead.\n"
    "\n"
    "  --seed N        the first kernel's seed; the others follow (default 1)\n"
    "  --count N       how many kernels (default 100)\n"
    "  --engine NAME   only this engine: vector or reference\n"
    "  --warp-size N   only this warp size: 32 or 64\n"
    "  --failures N    stop after this many failures (default 1)\n"
    "  --shrink N      seconds to spend on shrinking each failure (default 120)\n"
    "  --timeout N     seconds after which a kernel has hung (default 60)\n"
    "  --save FOLDER   write each failure to FOLDER/seed-N.ll, not to the standard output\n"
    "  --print         print the kernels and their answers, and run nothing\n"
    "\n"
    "Unless LOCKSTEP_ISA is set, the seed chooses the instruction set of the vector engine.\n"
    "The exit status is 0 if all agree, 1 if some do not, and 2 for any other trouble.\n";

enum { MODULE_KERNELS = 8, PROGRESS_KERNELS = 25 * MODULE_KERNELS };

static const char *const engines[] = {"vector", "reference"};

struct options {
    uint64_t seed, count, warp_size, failures, shrink_seconds, timeout;
    const char *engine, *folder;
    bool print;
};

struct session {
    struct options options;
    struct kernel *kernel;
    uint64_t done, failures;
};

static _Noreturn void
give_up(const char *subject, const char *reason)
{
    fprintf(stderr, "random-kernels: %s: %s\n", subject, reason);
    exit(2);
}

static uint64_t
number(const char *text, uint64_t least)
{
    char *end;
    uint64_t value = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || value < least || value > INT64_MAX)
        give_up(text, least ? "not a number from 1 up" : "not a number from 0 up");
    return value;
}

static struct options
read_options(int argc, char **argv)
{
    static const struct option names[] = {{"seed", 1, 0, 's'},
                                          {"count", 1, 0, 'c'},
                                          {"engine", 1, 0, 'e'},
                                          {"warp-size", 1, 0, 'w'},
                                          {"failures", 1, 0, 'f'},
                                          {"shrink", 1, 0, 'k'},
                                          {"timeout", 1, 0, 't'},
                                          {"save", 1, 0, 'o'},
                                          {"print", 0, 0, 'p'},
                                          {"help", 0, 0, 'h'},
                                          {0}};
    struct options options = {
        .seed = 1, .count = 100, .failures = 1, .shrink_seconds = 120, .timeout = 60};
    for (int option; (option = getopt_long(argc, argv, "h", names, NULL)) != -1;) {
        switch (option) {
            /* clang-format off */
        case 's': options.seed = number(optarg, 0); break;
        case 'c': options.count = number(optarg, 1); break;
        case 'w': options.warp_size = number(optarg, 1); break;
        case 'f': options.failures = number(optarg, 1); break;
        case 'k': options.shrink_seconds = number(optarg, 0); break;
        case 't': options.timeout = number(optarg, 1); break;
        case 'e': options.engine = optarg; break;
        case 'o': options.folder = optarg; break;
        case 'p': options.print = true; break;
        /* clang-format on */
        default:
            fputs(usage, option == 'h' ? stdout : stderr);
            exit(option == 'h' ? 0 : 2);
        }
    }
    if (options.engine && strcmp(options.engine, engines[0]) != 0 &&
        strcmp(options.engine, engines[1]) != 0)
        give_up(options.engine, "the engines are vector and reference");
    if (options.warp_size && options.warp_size != 32 && options.warp_size != 64)
        give_up("--warp-size", "the sizes are 32 and 64");
    return options;
}

/* Returns false if the options leave this engine out. */
static bool
set_up(const struct options *options, size_t engine, uint64_t seed, struct setup *setup)
{
    /* NULL is the best that this CPU has. All the kernels of a module get the same. */
    static const char *const instruction_sets[] = {NULL, "avx2", NULL, "baseline"};
    *setup = (struct setup){engines[engine], NULL, options->warp_size, options->timeout};
    if (engine == 0 && !getenv("LOCKSTEP_ISA"))
        setup->instruction_set = instruction_sets[seed / MODULE_KERNELS % 4];
    return !options->engine || strcmp(options->engine, engines[engine]) == 0;
}

static void
print_failure(FILE *out, uint64_t seed, const struct setup *setup, const struct report *report)
{
    static const char *const outcomes[] = {[WRONG_ANSWER] = "a wrong answer",
                                           [API_ERROR] = "an error",
                                           [CRASHED] = "a crash",
                                           [HUNG] = "a hang"};
    const char *instruction_set =
        setup->instruction_set ? setup->instruction_set : getenv("LOCKSTEP_ISA");
    fprintf(out, "; Seed %" PRIu64 " gives %s with --engine %s --warp-size %u%s%s\n", seed,
            outcomes[report->outcome], setup->engine, report->warp_size,
            instruction_set ? " and LOCKSTEP_ISA=" : "", instruction_set ? instruction_set : "");
    for (const char *line = report->text; *line;) {
        size_t length = strcspn(line, "\n");
        fprintf(out, ";   %.*s\n", (int)length, line);
        line += length + (line[length] == '\n');
    }
}

/* Makes the kernel, or what a repair leaves of it, into a trial. */
static void
settle(struct kernel *kernel, struct trial *trial)
{
    struct answer answer;
    ls_repair(kernel, &answer);
    ls_make_trial(trial, kernel, &answer);
}

static void
shrink_and_show(struct session *session, uint64_t seed, const struct setup *setup,
                struct report *report)
{
    const struct options *options = &session->options;
    print_failure(stdout, seed, setup, report);
    if (options->shrink_seconds == 0 && !options->folder)
        return;

    struct trial trial;
    ls_generate(session->kernel, seed);
    settle(session->kernel, &trial);
    ls_free_trial(&trial);
    ls_shrink(session->kernel, setup, options->shrink_seconds, report);
    settle(session->kernel, &trial);

    char path[4096] = "";
    if (options->folder)
        snprintf(path, sizeof path, "%s/seed-%" PRIu64 ".ll", options->folder, seed);
    FILE *out = options->folder ? fopen(path, "w") : stdout;
    if (!out)
        give_up(path, strerror(errno));
    fputs("; Shrunk, and to be run again with `random-kernels FILE`:\n", out);
    print_failure(out, seed, setup, report);
    ls_write_trial(out, &trial);
    if (out != stdout && fclose(out) != 0)
        give_up(path, strerror(errno));
    ls_free_trial(&trial);
}

static bool
has_seen_enough(const struct session *session)
{
    return session->failures >= session->options.failures;
}

/* Runs the trials together, and if that fails, one by one. */
static void
run_module(struct session *session, const struct trial *trials, size_t count,
           const struct setup *setup)
{
    struct report together, alone;
    ls_run_trials(trials, count, setup, &together);
    if (together.outcome == AGREED)
        return;

    uint64_t failures = session->failures;
    for (size_t i = 0; i < count && !has_seen_enough(session); i++) {
        ls_run_trials(&trials[i], 1, setup, &alone);
        if (alone.outcome != AGREED) {
            session->failures++;
            shrink_and_show(session, trials[i].seed, setup, &alone);
        }
    }
    if (session->failures == failures) {
        session->failures++;
        print_failure(stdout, trials[together.trial < count ? together.trial : 0].seed, setup,
                      &together);
        printf(";   It failed in the module of --seed %" PRIu64 " --count %zu, and not alone.\n",
               trials[0].seed, count);
    }
}

static void
print_totals(const struct session *session)
{
    printf("; Kernels: %" PRIu64 ". Failures: %" PRIu64 ".\n", session->done, session->failures);
}

static void
run_seeds(struct session *session)
{
    const struct options *options = &session->options;
    while (session->done < options->count && !has_seen_enough(session)) {
        struct trial trials[MODULE_KERNELS];
        size_t count = 0;
        uint64_t seed = options->seed + session->done;
        do {
            ls_generate(session->kernel, seed + count);
            settle(session->kernel, &trials[count++]);
        } while (++session->done < options->count && (seed + count) % MODULE_KERNELS != 0);

        struct setup setup;
        for (size_t engine = 0; engine < 2 && !options->print; engine++)
            if (set_up(options, engine, seed, &setup) && !has_seen_enough(session))
                run_module(session, trials, count, &setup);
        for (size_t i = 0; i < count; i++) {
            if (options->print)
                ls_write_trial(stdout, &trials[i]);
            ls_free_trial(&trials[i]);
        }
        if ((seed + count) % PROGRESS_KERNELS == 0 && !options->print)
            print_totals(session);
    }
}

static void
run_file(struct session *session, const char *path)
{
    FILE *in = fopen(path, "r");
    if (!in)
        give_up(path, strerror(errno));
    struct trial trial;
    if (!ls_read_trial(in, &trial))
        give_up(path, "not a kernel in the form that this program writes");
    fclose(in);

    for (size_t engine = 0; engine < 2; engine++) {
        struct setup setup;
        struct report report = {0};
        if (set_up(&session->options, engine, trial.seed, &setup))
            ls_run_trials(&trial, 1, &setup, &report);
        if (report.outcome != AGREED) {
            session->failures++;
            print_failure(stdout, trial.seed, &setup, &report);
        }
    }
    session->done++;
    ls_free_trial(&trial);
}

int
main(int argc, char **argv)
{
    struct session session = {.options = read_options(argc, argv)};
    session.kernel = ls_allocate(1, sizeof *session.kernel);
    if (optind == argc)
        run_seeds(&session);
    for (int i = optind; i < argc; i++)
        run_file(&session, argv[i]);
    free(session.kernel);

    if (!session.options.print)
        print_totals(&session);
    return session.failures ? 1 : 0;
}

/* main.c: the command line of random-kernels. */
#include "conformance/generator/batch.h"

#include "base/tuning.h"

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
    "Unless LOCKSTEP_ISA and LOCKSTEP_TUNE are set, the seed chooses the vector engine's\n"
    "instruction set, and which of its optimisations are off and which are forced.\n"
    "The exit status is 0 if all agree, 1 if some do not, and 2 for any other trouble.\n";

enum { PROGRESS_KERNELS = 25 * MODULE_KERNELS };

static const char *const engines[] = {"vector", "reference"};

struct options {
    uint64_t seed, count, warp_size, failures, shrink_seconds, timeout;
    const char *engine, *folder;
    bool print;
};

static struct options
read_options(int argc, char **argv)
{
    static const struct option names[] = {
        {"seed", 1, 0, 's'},      {"count", 1, 0, 'c'},    {"engine", 1, 0, 'e'},
        {"warp-size", 1, 0, 'w'}, {"failures", 1, 0, 'f'}, {"shrink", 1, 0, 'k'},
        {"timeout", 1, 0, 't'},   {"save", 1, 0, 'o'},     {"print", 0, 0, 'p'},
        {"help", 0, 0, 'h'},      {"version", 0, 0, 'V'},  {0}};
    struct options options = {
        .seed = 1, .count = 100, .failures = 1, .shrink_seconds = 120, .timeout = 60};
    for (int option; (option = getopt_long(argc, argv, "h", names, NULL)) != -1;) {
        switch (option) {
            /* clang-format off */
        case 's': options.seed = ls_number_from(optarg, 0); break;
        case 'c': options.count = ls_number_from(optarg, 1); break;
        case 'w': options.warp_size = ls_number_from(optarg, 1); break;
        case 'f': options.failures = ls_number_from(optarg, 1); break;
        case 'k': options.shrink_seconds = ls_number_from(optarg, 0); break;
        case 't': options.timeout = ls_number_from(optarg, 1); break;
        case 'e': options.engine = optarg; break;
        case 'o': options.folder = optarg; break;
        case 'p': options.print = true; break;
        /* clang-format on */
        default:
            ls_answer_option(option, usage);
        }
    }
    if (options.engine && strcmp(options.engine, engines[0]) != 0 &&
        strcmp(options.engine, engines[1]) != 0)
        ls_die("there is no engine %s: the engines are vector and reference", options.engine);
    if (options.warp_size && options.warp_size != 32 && options.warp_size != 64)
        ls_die("--warp-size: the sizes are 32 and 64");
    return options;
}

/* The result lasts until the next call. */
static const char *
tuning_for(uint64_t module)
{
    static const char *const names[] = {LS_OPTIMIZATIONS(LS_OPTIMIZATION_NAME)};
    static char text[160];
    uint64_t choices = (module + 1) * 0x9e3779b97f4a7c15 >> 32;
    size_t length = 0;
    for (unsigned i = 0; i < LS_OPTIMIZATION_COUNT; i++, choices /= 3)
        if (choices % 3)
            length += (size_t)snprintf(text + length, sizeof text - length, "%s%c%s",
                                       length ? "," : "", choices % 3 == 1 ? '+' : '-', names[i]);
    return length ? text : NULL;
}

/* Returns how many engines the options leave. */
static size_t
set_up(const struct options *options, uint64_t seed, struct setup setups[2])
{
    /* NULL is the best that this CPU has. All the kernels of a module get the same. */
    static const char *const instruction_sets[] = {NULL, "avx2", NULL, "baseline"};
    size_t count = 0;
    for (size_t engine = 0; engine < 2; engine++) {
        setups[count] = (struct setup){
            .subject = {.backend = ls_backend_named("hip"), .prefix = LS_BUILD_PREFIX},
            .device = EVERY_DEVICE,
            .engine = engines[engine],
            .warp_size = options->warp_size,
            .seconds = options->timeout};
        if (engine == 0 && !getenv("LOCKSTEP_ISA"))
            setups[count].instruction_set = instruction_sets[seed / MODULE_KERNELS % 4];
        if (engine == 0 && !getenv("LOCKSTEP_TUNE"))
            setups[count].tuning = tuning_for(seed / MODULE_KERNELS);
        count += !options->engine || strcmp(options->engine, engines[engine]) == 0;
    }
    return count;
}

static void
print_totals(const struct campaign *campaign)
{
    printf("; Kernels: %" PRIu64 ". Failures: %" PRIu64 ".\n", campaign->done, campaign->failures);
}

static void
print_seeds(const struct options *options)
{
    for (uint64_t i = 0; i < options->count; i++) {
        struct trial trial;
        ls_make_trial_of_seed(&trial, options->seed + i, IN_IR);
        ls_write_trial(stdout, &trial);
        ls_free_trial(&trial);
    }
}

static void
run_seeds(const struct options *options, struct campaign *campaign)
{
    while (campaign->done < options->count && !ls_has_seen_enough(campaign)) {
        uint64_t seed = options->seed + campaign->done, left = options->count - campaign->done;
        uint64_t count = MODULE_KERNELS - seed % MODULE_KERNELS;
        count = count < left ? count : left;
        struct setup setups[2];
        ls_run_batch(campaign, seed, count, setups, set_up(options, seed, setups));
        if ((seed + count) % PROGRESS_KERNELS == 0)
            print_totals(campaign);
    }
}

static void
run_file(const struct options *options, struct campaign *campaign, const char *path)
{
    FILE *in = fopen(path, "r");
    if (!in)
        ls_die("%s: %m", path);
    struct trial trial;
    if (!ls_read_trial(in, &trial))
        ls_die("%s: not a kernel in the form that this program writes", path);
    fclose(in);

    struct setup setups[2];
    for (size_t i = 0, count = set_up(options, trial.seed, setups); i < count; i++) {
        struct report report;
        ls_run_trials(&trial, 1, &setups[i], &report);
        if (report.outcome != AGREED) {
            campaign->failures++;
            ls_print_failure(stdout, trial.seed, &setups[i], &report);
        }
    }
    campaign->done++;
    ls_free_trial(&trial);
}

int
main(int argc, char **argv)
{
    struct options options = read_options(argc, argv);
    if (options.print && optind == argc) {
        print_seeds(&options);
        return 0;
    }
    setenv("LOCKSTEP_DEVICES", "gfx1100,gfx90a", 1);
    struct campaign campaign = {options.folder, options.shrink_seconds,
                                .most_failures = options.failures};
    ls_make_folder_for_findings(&campaign);
    if (optind == argc)
        run_seeds(&options, &campaign);
    for (int i = optind; i < argc; i++)
        run_file(&options, &campaign, argv[i]);
    print_totals(&campaign);
    return campaign.failures ? 1 : 0;
}

/* main.c: `lockstep fuzz`. */
#include "conformance/fuzz/calls.h"

#include <getopt.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char usage[] =
    "usage: lockstep fuzz [OPTION]...\n"
    "Runs random kernels and random sequences of API calls on Lockstep and on a vendor's library,\n"
    "and shrinks a disagreement to a small program.\n\n"
    "  --backend NAME      hip (the default), musa or cuda\n"
    "  --library FILE      the vendor's libamdhip64, libmusa or libcuda\n"
    "  --compiler COMMAND  that makes a module of the source, given that and -o FILE\n"
    "  --device N          (default 0)\n"
    "  --only WHAT         kernels or calls\n"
    "  --seed N            the first; the others follow (default 1)\n"
    "  --count N           of each kind (default 100)\n"
    "  -j, --jobs N        processes at a time (default 1)\n"
    "  --failures N        stop after so many (default 1)\n"
    "  --shrink SECONDS    to spend on each (default 120)\n"
    "  --timeout SECONDS   after which something has hung (default 120)\n"
    "  --save FOLDER       write the programs there, not to the standard output\n"
    "  --record FILE       only write what the calls give, to compare on another machine\n"
    "  --compare FILE      only compare the calls with such a record\n\n"
    "The exit status is 0 if all agree, 1 if some do not, and 2 for any other trouble.\n";

enum { CALL_BATCH = 50 };

struct options {
    const struct ls_backend *backend;
    const char *library, *compiler, *only, *folder, *record, *compare;
    uint64_t device, seed, count, jobs, failures, shrink_seconds, timeout;
};

static struct options
read_options(int argc, char **argv)
{
    static const struct option names[] = {{"backend", 1, 0, 'b'},
                                          {"library", 1, 0, 'l'},
                                          {"compiler", 1, 0, 'C'},
                                          {"device", 1, 0, 'd'},
                                          {"only", 1, 0, 'y'},
                                          {"seed", 1, 0, 's'},
                                          {"count", 1, 0, 'c'},
                                          {"jobs", 1, 0, 'j'},
                                          {"failures", 1, 0, 'f'},
                                          {"shrink", 1, 0, 'k'},
                                          {"timeout", 1, 0, 't'},
                                          {"save", 1, 0, 'o'},
                                          {"record", 1, 0, 'r'},
                                          {"compare", 1, 0, 'm'},
                                          {"help", 0, 0, 'h'},
                                          {"version", 0, 0, 'V'},
                                          {0}};
    const char *backend = "hip";
    struct options options = {
        .seed = 1, .count = 100, .jobs = 1, .failures = 1, .shrink_seconds = 120, .timeout = 120};
    for (int option; (option = getopt_long(argc, argv, "hj:", names, NULL)) != -1;) {
        switch (option) {
            /* clang-format off */
        case 'b': backend = optarg; break;
        case 'l': options.library = optarg; break;
        case 'C': options.compiler = optarg; break;
        case 'y': options.only = optarg; break;
        case 'o': options.folder = optarg; break;
        case 'r': options.record = optarg; break;
        case 'm': options.compare = optarg; break;
        case 'd': options.device = ls_number_from(optarg, 0); break;
        case 's': options.seed = ls_number_from(optarg, 0); break;
        case 'c': options.count = ls_number_from(optarg, 1); break;
        case 'j': options.jobs = ls_number_from(optarg, 1); break;
        case 'f': options.failures = ls_number_from(optarg, 1); break;
        case 'k': options.shrink_seconds = ls_number_from(optarg, 0); break;
        case 't': options.timeout = ls_number_from(optarg, 1); break;
        /* clang-format on */
        default:
            ls_answer_option(option, usage);
        }
    }
    options.backend = ls_backend_named(backend);
    if (!options.backend || !options.backend->null_is_legacy_stream)
        ls_die("there is no back end %s; the choices are hip, musa and cuda", backend);
    if (options.only && strcmp(options.only, "kernels") != 0 && strcmp(options.only, "calls") != 0)
        ls_die("--only takes kernels or calls, not %s", options.only);
    if (optind < argc)
        ls_die("cannot understand %s; see --help", argv[optind]);
    return options;
}

/* PTX runs on both sides, so for CUDA the vendor's compiler serves both. */
static const char *
compiler_for(const struct options *options, bool is_ours)
{
    static const char *const ours[] = {[LS_CASE_HIP] = "hipcc --genco -x hip",
                                       [LS_CASE_MUSA] = "mcc --genco",
                                       [LS_CASE_CUDA] = "lockstep-cc --genco"};
    static const char *const theirs[] = {
        [LS_CASE_HIP] = "${ROCM_PATH:-/opt/rocm}/bin/hipcc --genco -x hip -ffp-contract=off -w",
        [LS_CASE_MUSA] = ("${MUSA_HOME:-/usr/local/musa}/bin/mcc -x musa -mtgpu --cuda-device-only "
                          "--offload-arch=mp_31 -ffp-contract=off -w"),
        [LS_CASE_CUDA] = "nvcc -ptx -arch=compute_80 --fmad=false -w"};
    static char own[PATH_MAX + 64];
    enum ls_case_vendor vendor = options->backend->vendor->id;
    if (!is_ours || (options->library ? vendor == LS_CASE_CUDA : options->compiler != NULL))
        return options->compiler ? options->compiler : theirs[vendor];
    snprintf(own, sizeof own, "'%s'/bin/%s -w", ls_own_prefix(), ours[vendor]);
    return own;
}

static void
try_device(void *setup)
{
    unsigned lanes = ls_use_device(((const struct setup *)setup)->device);
    if (lanes != 32 && lanes != 64) {
        printf("its warps have %u lanes, and the fuzzer's model has 32 or 64", lanes);
        ls_finish(API_ERROR);
    }
}

/* Lockstep's comes first, unless this copy of the program has none beside it. Returns how many. */
static size_t
set_up(const struct options *options, struct setup setups[2])
{
    struct setup model = {.subject = {.backend = options->backend, .prefix = ls_own_prefix()},
                          .device = (int)options->device,
                          .seconds = (unsigned)options->timeout};
    char path[PATH_MAX], text[2048];
    if (!model.subject.prefix)
        ls_die("/proc/self/exe: %m");
    ls_subject_library(&model.subject, LS_MAIN_LIBRARY, path);
    size_t count = 0;
    if (!options->library || (access(path, F_OK) == 0 && !options->record && !options->compare)) {
        setups[count] = model;
        setups[count].device = options->library ? 0 : model.device;
        setups[count++].compiler = compiler_for(options, true);
    }
    if (options->library) {
        setups[count] = model;
        setups[count].subject.libraries[LS_MAIN_LIBRARY] = options->library;
        setups[count++].compiler = compiler_for(options, false);
    }
    for (struct setup *setup = setups; setup < setups + count; setup++)
        if (ls_run_apart(&setup->subject, try_device, setup, setup->seconds, text, sizeof text))
            ls_die("%s cannot be used: %s", ls_subject_name(&setup->subject), text);
    return count;
}

struct plan {
    const struct options *options;
    struct campaign *campaign;
    struct setup setups[2];
    size_t setup_count;
};

static void
run_kernels(const struct plan *plan, uint64_t seed, size_t count)
{
    ls_run_batch(plan->campaign, seed, count, plan->setups, plan->setup_count);
}

/* With one library it is compared with itself, which finds crashes, hangs and lost order. */
static void
run_calls(const struct plan *plan, uint64_t seed, size_t count)
{
    ls_compare_calls(
        &(struct comparison){plan->campaign, plan->setups, &plan->setups[plan->setup_count - 1]},
        seed, count);
}

static void
share_out(const struct plan *plan, void (*run)(const struct plan *, uint64_t, size_t), size_t batch)
{
    const struct options *options = plan->options;
    fflush(NULL);
    for (uint64_t job = 0; job < options->jobs && job * batch < options->count; job++) {
        pid_t worker = fork();
        if (worker < 0)
            ls_die("cannot start a process: %m");
        if (worker > 0)
            continue;
        for (uint64_t i = job * batch; i < options->count && !ls_has_seen_enough(plan->campaign);
             i += options->jobs * batch)
            run(plan, options->seed + i, options->count - i < batch ? options->count - i : batch);
        exit(0);
    }
    bool is_whole = true;
    for (int status; wait(&status) > 0;)
        is_whole &= status == 0;
    if (!is_whole)
        ls_die("the run did not finish");
}

static bool
report_totals(const struct plan *plan, const char *kind)
{
    uint64_t done = atomic_exchange(&plan->campaign->done, 0);
    uint64_t failures = atomic_exchange(&plan->campaign->failures, 0);
    printf("// %s: %" PRIu64 " on %s", kind, done, ls_subject_name(&plan->setups->subject));
    if (plan->setup_count > 1)
        printf(" and %s", plan->options->library);
    printf(". Failures: %" PRIu64 ".\n", failures);
    return failures > 0;
}

int
main(int argc, char **argv)
{
    struct options options = read_options(argc, argv);
    struct plan plan = {.options = &options, .campaign = ls_allocate_shared(sizeof *plan.campaign)};
    *plan.campaign = (struct campaign){options.folder, (unsigned)options.shrink_seconds,
                                       .most_failures = options.failures};
    ls_make_folder_for_findings(plan.campaign);
    plan.setup_count = set_up(&options, plan.setups);
    if (options.record) {
        ls_record_calls(plan.setups, options.seed, options.count, options.record);
        return 0;
    }
    if (options.compare) {
        ls_compare_with_record(&(struct comparison){plan.campaign, plan.setups, NULL},
                               options.compare);
        return report_totals(&plan, "Sequences of calls");
    }

    bool failed = false;
    if (!options.only || strcmp(options.only, "calls") == 0) {
        share_out(&plan, run_calls, CALL_BATCH);
        failed |= report_totals(&plan, "Sequences of calls");
    }
    if (!options.only || strcmp(options.only, "kernels") == 0) {
        share_out(&plan, run_kernels, MODULE_KERNELS);
        failed |= report_totals(&plan, "Kernels");
    }
    return failed;
}

/* batch.c: see batch.h. */
#include "conformance/generator/batch.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

uint64_t
ls_number_from(const char *text, uint64_t least)
{
    char *end;
    uint64_t value = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || value < least || value > INT64_MAX)
        ls_die("%s: not a number from %" PRIu64 " up", text, least);
    return value;
}

static const char *
comment_mark(const struct setup *setup)
{
    return ls_language_of(setup) == IN_SOURCE ? "//" : ";";
}

/* Each line of the text, after a margin. */
static void
print_comment(FILE *out, const char *margin, const char *text)
{
    while (*text) {
        size_t length = strcspn(text, "\n");
        fprintf(out, "%s   %.*s\n", margin, (int)length, text);
        text += length + (text[length] == '\n');
    }
}

static void
print_setting(FILE *out, const char *name, const char *chosen)
{
    const char *value = chosen ? chosen : getenv(name);
    if (value)
        fprintf(out, " and %s=%s", name, value);
}

void
ls_print_failure(FILE *out, uint64_t seed, const struct setup *setup, const struct report *report)
{
    static const char *const outcomes[] = {[WRONG_ANSWER] = "a wrong answer",
                                           [API_ERROR] = "an error",
                                           [CRASHED] = "a crash",
                                           [HUNG] = "a hang",
                                           [NOT_COMPILED] = "an error of the compiler"};
    fprintf(out, "%s Seed %" PRIu64 " gives %s ", comment_mark(setup), seed,
            outcomes[report->outcome]);
    if (setup->engine) {
        fprintf(out, "with --engine %s --warp-size %u", setup->engine, report->warp_size);
        print_setting(out, "LOCKSTEP_ISA", setup->instruction_set);
        print_setting(out, "LOCKSTEP_TUNE", setup->tuning);
        fputc('\n', out);
    } else {
        fprintf(out, "on %s, built by %s\n", ls_subject_name(&setup->subject), setup->compiler);
    }
    print_comment(out, comment_mark(setup), report->text);
}

/* Makes the kernel, or what a repair leaves of it, into a trial. */
static void
settle(struct kernel *kernel, struct trial *trial, enum language language)
{
    struct answer answer;
    ls_repair(kernel, &answer);
    ls_make_trial(trial, kernel, &answer, language);
}

void
ls_make_trial_of_seed(struct trial *trial, uint64_t seed, enum language language)
{
    struct kernel *kernel = ls_zeros(1, sizeof *kernel);
    ls_generate(kernel, seed);
    settle(kernel, trial, language);
    free(kernel);
}

void
ls_make_folder_for_findings(const struct campaign *campaign)
{
    if (campaign->folder && mkdir(campaign->folder, 0777) != 0 && errno != EEXIST)
        ls_die("cannot make %s: %m", campaign->folder);
}

FILE *
ls_open_finding(const struct campaign *campaign, const char *name)
{
    if (!campaign->folder)
        return stdout;
    char *path = ls_format("%s/%s", campaign->folder, name);
    FILE *out = ls_open_output(path, "we");
    free(path);
    return out;
}

void
ls_close_finding(FILE *out)
{
    if ((out == stdout ? fflush(out) : fclose(out)) != 0)
        ls_die("cannot write what failed: %m");
}

static void
shrink_and_show(const struct campaign *campaign, uint64_t seed, const struct setup *setup,
                struct report *report)
{
    ls_print_failure(stdout, seed, setup, report);
    if (campaign->shrink_seconds == 0 && !campaign->folder)
        return;

    enum language language = ls_language_of(setup);
    struct kernel *kernel = ls_zeros(1, sizeof *kernel);
    struct trial trial;
    ls_generate(kernel, seed);
    settle(kernel, &trial, language);
    ls_free_trial(&trial);
    ls_shrink(kernel, setup, campaign->shrink_seconds, report);
    settle(kernel, &trial, language);
    free(kernel);

    char *name = ls_format("seed-%" PRIu64 ".%s", seed, language == IN_SOURCE ? "cu" : "ll");
    FILE *out = ls_open_finding(campaign, name);
    free(name);
    fputs(language == IN_SOURCE ? "// Shrunk, as a program that checks itself:\n"
                                : "; Shrunk, and to be run again with `random-kernels FILE`:\n",
          out);
    ls_print_failure(out, seed, setup, report);
    if (language == IN_SOURCE)
        ls_write_program(out, &trial, setup->subject.backend->vendor->name, report->warp_size);
    else
        ls_write_trial(out, &trial);
    ls_close_finding(out);
    ls_free_trial(&trial);
}

/* Runs the trials together, and if that fails, one by one. */
static void
run_module(struct campaign *campaign, const struct trial *trials, size_t count,
           const struct setup *setup)
{
    struct report together, alone;
    ls_run_trials(trials, count, setup, &together);
    if (together.outcome == AGREED)
        return;

    bool explained = false;
    for (size_t i = 0; i < count && !ls_has_seen_enough(campaign); i++) {
        ls_run_trials(&trials[i], 1, setup, &alone);
        if (alone.outcome != AGREED) {
            explained = true;
            campaign->failures++;
            shrink_and_show(campaign, trials[i].seed, setup, &alone);
        }
    }
    if (!explained && !ls_has_seen_enough(campaign)) {
        campaign->failures++;
        ls_print_failure(stdout, trials[together.trial < count ? together.trial : 0].seed, setup,
                         &together);
        printf("%s   It failed in the module of --seed %" PRIu64 " --count %zu, and not alone.\n",
               comment_mark(setup), trials[0].seed, count);
    }
}

void
ls_run_batch(struct campaign *campaign, uint64_t seed, size_t count, const struct setup *setups,
             size_t setup_count)
{
    struct trial trials[MODULE_KERNELS] = {0};
    for (size_t i = 0; i < count; i++)
        ls_make_trial_of_seed(&trials[i], seed + i, ls_language_of(setups));
    for (size_t i = 0; i < setup_count && !ls_has_seen_enough(campaign); i++)
        run_module(campaign, trials, count, &setups[i]);
    for (size_t i = 0; i < count; i++)
        ls_free_trial(&trials[i]);
    campaign->done += count;
}

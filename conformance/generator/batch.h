/* batch.h: runs the kernels of some seeds in each of several setups, and shrinks what fails. */
#ifndef LS_GENERATOR_BATCH_H
#define LS_GENERATOR_BATCH_H

#include "conformance/generator/trial.h"

#include <stdatomic.h>

enum { MODULE_KERNELS = 8 };

/* Several processes may share one. */
struct campaign {
    const char *folder; /* for what fails; NULL for the standard output */
    unsigned shrink_seconds;
    uint64_t most_failures;
    _Atomic uint64_t done, failures;
};

static inline bool
ls_has_seen_enough(const struct campaign *campaign)
{
    return campaign->failures >= campaign->most_failures;
}

/* `count` is at most MODULE_KERNELS. The setups all have a compiler, or none has. */
void ls_run_batch(struct campaign *campaign, uint64_t seed, size_t count,
                  const struct setup *setups, size_t setup_count);

void ls_make_trial_of_seed(struct trial *trial, uint64_t seed, enum language language);
void ls_print_failure(FILE *out, uint64_t seed, const struct setup *setup,
                      const struct report *report);

/* For a command line. Exits unless the text is a number, and at least `least`. */
uint64_t ls_number_from(const char *text, uint64_t least);

void ls_make_folder_for_findings(const struct campaign *campaign);
/* The file for a failure in the campaign's folder, or else the standard output. */
FILE *ls_open_finding(const struct campaign *campaign, const char *name);
void ls_close_finding(FILE *out);

#endif

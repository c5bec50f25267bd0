/* profile.c: `lockstep profile`, which runs a program and reports what a GPU would make of it. */
#include "tools/profile/profile.h"

#include "tools/lockstep/commands.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const char usage[] =
    "Usage: lockstep profile [OPTIONS] [--] PROGRAM [ARGUMENTS]\n"
    "Counts active lanes, memory transactions, bank conflicts and atomics for each line.\n\n"
    "  --html FILE    the page (lockstep-profile.html)\n"
    "  --trace FILE   the timeline, for Perfetto (lockstep-trace.json)\n"
    "  --json FILE    the counts, for other programs\n";

struct form {
    const char *option, *path;
    void (*write)(FILE *out, const struct ls_run_profile *profile);
};

static struct form forms[] = {
    {"--html", "lockstep-profile.html", ls_write_page},
    {"--trace", "lockstep-trace.json", ls_write_trace},
    {"--json", NULL, ls_write_counts},
};

static char **
read_option(char **words)
{
    for (struct form *form = forms; form < forms + LS_LENGTH(forms); form++) {
        const char *rest = ls_after(*words, form->option);
        if (!rest || (*rest && *rest != '='))
            continue;
        form->path = *rest ? rest + 1 : *++words;
        if (!form->path || !*form->path)
            ls_die("%s needs the name of a file", form->option);
        return words + 1;
    }
    ls_die("profile has no option %s; see lockstep profile --help", *words);
}

/* Before the run, which may be long; and without emptying what an earlier one wrote. */
static void
check_writable(const char *path)
{
    bool existed = access(path, F_OK) == 0;
    FILE *file = fopen(path, "ae");
    if (!file)
        ls_die("cannot write %s: %s", path, strerror(errno));
    fclose(file);
    if (!existed)
        unlink(path);
}

static const struct ls_ledger *
offer_ledger(void)
{
    int file = memfd_create("lockstep-profile", MFD_CLOEXEC);
    struct ls_ledger *ledger =
        file >= 0 && ftruncate(file, LS_LEDGER_BYTES) == 0
            ? mmap(NULL, LS_LEDGER_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
            : MAP_FAILED;
    if (ledger == MAP_FAILED ||
        setenv(LS_PROFILE_VARIABLE, ls_format("/proc/%d/fd/%d", getpid(), file), 1) != 0)
        ls_die("cannot make room for the profile: %s", strerror(errno));
    memcpy(ledger->version, LOCKSTEP_VERSION, sizeof LOCKSTEP_VERSION);
    return ledger;
}

static void
write_form(const struct form *form, const struct ls_run_profile *profile)
{
    FILE *file = fopen(form->path, "we");
    if (file)
        form->write(file, profile);
    if (!file || ferror(file) || fclose(file) != 0)
        ls_die("cannot write %s: %s", form->path, strerror(errno));
    fprintf(stderr, "lockstep: wrote %s\n", form->path);
}

int
ls_command_profile(char **words)
{
    while (*words && **words == '-' && strcmp(*words, "--") != 0) {
        if (strcmp(*words, "--help") == 0) {
            fputs(usage, stdout);
            return ls_finish_output();
        }
        words = read_option(words);
    }
    words += *words && strcmp(*words, "--") == 0;
    if (!*words)
        ls_die("profile needs a program, as in `lockstep profile ./app`");
    for (size_t i = 0; i < LS_LENGTH(forms); i++)
        if (forms[i].path)
            check_writable(forms[i].path);

    const struct ls_ledger *ledger = offer_ledger();
    int status = ls_run_and_wait(words);
    if (status != 0 && ledger->used == 0)
        return status;
    struct ls_run_profile profile = ls_gather_profile(ledger, *words);
    ls_write_summary(stderr, &profile);
    for (size_t i = 0; i < LS_LENGTH(forms); i++)
        if (forms[i].path)
            write_form(&forms[i], &profile);
    return status;
}

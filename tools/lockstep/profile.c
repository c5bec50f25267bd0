/* profile.c: `lockstep profile`, which runs a program and reports what a GPU would make of it. */
#include "tools/profile/profile.h"

#include "tools/lockstep/commands.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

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
    for (struct form *form = forms; form < forms + LS_COUNT_OF(forms); form++) {
        const char *path = ls_take_value(&words, form->option, "the name of a file");
        if (path) {
            form->path = path;
            return words + 1;
        }
    }
    ls_die("profile has no option %s; see lockstep profile --help", *words);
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
    FILE *file = ls_open_output(form->path, "we");
    form->write(file, profile);
    ls_close_output(file, form->path);
    fprintf(stderr, "lockstep: wrote %s\n", form->path);
}

int
ls_command_profile(char **words)
{
    while (*words && **words == '-' && strcmp(*words, "--") != 0)
        words = read_option(words);
    words += *words && strcmp(*words, "--") == 0;
    if (!*words)
        ls_die("profile needs a program, as in `lockstep profile ./app`");
    for (size_t i = 0; i < LS_COUNT_OF(forms); i++)
        if (forms[i].path)
            ls_check_writable(forms[i].path);

    const struct ls_ledger *ledger = offer_ledger();
    int status = ls_run_and_wait(words);
    if (status != 0 && ledger->used == 0)
        return status;
    struct ls_run_profile profile = ls_gather_profile(ledger, *words);
    ls_write_summary(stderr, &profile);
    for (size_t i = 0; i < LS_COUNT_OF(forms); i++)
        if (forms[i].path)
            write_form(&forms[i], &profile);
    return status;
}

/* run.c: `lockstep run`, which starts a program with the paths under which it, and whatever it
 * starts, finds our libraries and tools before a vendor's. */
#include "tools/common/tool.h"
#include "tools/lockstep/commands.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void
set(const char *name, const char *value)
{
    if (setenv(name, value, 1) != 0)
        ls_die("cannot set %s: %s", name, strerror(errno));
}

/* An empty entry would mean the current folder, so none is made. */
static void
put_first(const char *name, const char *folder, const char *if_unset)
{
    const char *rest = ls_setting(name) ? ls_setting(name) : if_unset;
    char *list = ls_format("%s%s%s%s", ls_prefix(), folder, rest ? ":" : "", rest ? rest : "");
    set(name, list);
    free(list);
}

static void
set_seed(const char *seed)
{
    errno = 0;
    strtoull(seed, NULL, 10);
    if (seed[strspn(seed, "0123456789")] || errno)
        ls_die("--shuffle needs a whole number below 2^64, and \"%s\" is none", seed);
    set("LOCKSTEP_SHUFFLE", seed);
}

/* Returns the program's words. */
static char **
read_options(char **words)
{
    for (const char *seed; *words && **words == '-'; words++) {
        if (strcmp(*words, "--") == 0)
            return words + 1;
        if (strcmp(*words, "--deterministic") == 0)
            set("LOCKSTEP_DETERMINISTIC", "1");
        else if ((seed = ls_take_value(&words, "--shuffle", "a seed")))
            set_seed(seed);
        else
            ls_die("run has no option %s; it has --deterministic and --shuffle SEED", *words);
    }
    return words;
}

static const char *
why_not(const char *program, int error)
{
    struct stat file;
    if (stat(program, &file) != 0 || !S_ISREG(file.st_mode))
        return strerror(error);
    if (access(program, X_OK) != 0)
        return "it is not executable; a source file must be built first";
    if (error == ENOENT && !strchr(program, '/'))
        return ls_format("it is not on PATH; the one in this folder is ./%s", program);
    return strerror(error);
}

int
ls_command_run(char **words)
{
    words = read_options(words);
    if (!*words)
        ls_die("run needs a program, as in `lockstep run ./app`");
    if (strchr(ls_prefix(), ':'))
        ls_die("%s cannot go in a search path, because its name has a colon", ls_prefix());

    put_first("PATH", "/bin", "/usr/local/bin:/usr/bin:/bin");
    put_first("LD_LIBRARY_PATH", "/lib", NULL);
    put_first("LD_LIBRARY_PATH", "/lib/cuda", NULL);
    put_first("PKG_CONFIG_PATH", "/lib/pkgconfig", NULL);
    put_first("CMAKE_PREFIX_PATH", "", NULL);
    set("ROCM_PATH", ls_prefix());
    set("HIP_PATH", ls_prefix());
    set("HIP_PLATFORM", "amd");
    char *musa = ls_format("%s/musa", ls_prefix());
    set("MUSA_HOME", musa);
    set("MUSA_PATH", musa);
    set("MUSA_INSTALL_PATH", musa);
    free(musa);

    execvp(words[0], words);
    int error = errno;
    fprintf(stderr, "lockstep: error: cannot run %s: %s\n", words[0], why_not(words[0], error));
    return error == ENOENT ? 127 : 126; /* as a shell does */
}

static volatile sig_atomic_t child;

/* What the terminal sends has reached the program already. */
static void
pass_on(int number, siginfo_t *info, void *context)
{
    (void)context;
    if (child > 0 && info->si_code != SI_KERNEL)
        kill(child, number);
}

int
ls_run_and_wait(char **words)
{
    static const int signals[] = {SIGINT, SIGQUIT, SIGTERM};
    fflush(NULL);
    child = fork();
    if (child < 0)
        ls_die("cannot start %s: %s", words[0], strerror(errno));
    if (child == 0)
        _exit(ls_command_run(words));

    struct sigaction ours = {.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO | SA_RESTART};
    struct sigaction earlier[LS_COUNT_OF(signals)];
    for (size_t i = 0; i < LS_COUNT_OF(signals); i++)
        sigaction(signals[i], &ours, &earlier[i]);
    int status;
    if (waitpid(child, &status, 0) < 0)
        ls_die("cannot wait for %s: %s", words[0], strerror(errno));
    for (size_t i = 0; i < LS_COUNT_OF(signals); i++)
        sigaction(signals[i], &earlier[i], NULL);
    if (!WIFSIGNALED(status))
        return WEXITSTATUS(status);
    fprintf(stderr, "lockstep: the program ended by a signal: %s\n", strsignal(WTERMSIG(status)));
    return 128 + WTERMSIG(status);
}

/* run.c: `lockstep run`, which starts a program with the paths under which it, and whatever it
 * starts, finds our libraries and tools before a vendor's. */
#include "tools/common/tool.h"
#include "tools/lockstep/commands.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

int
ls_command_run(char **words)
{
    if (*words && strcmp(*words, "--") == 0)
        words++;
    if (!*words || **words == '-')
        ls_die("run needs a program and has no options, as in `lockstep run ./app`");
    if (strchr(ls_prefix(), ':'))
        ls_die("%s cannot go in a search path, because its name has a colon", ls_prefix());

    put_first("PATH", "/bin", "/usr/local/bin:/usr/bin:/bin");
    put_first("LD_LIBRARY_PATH", "/lib", NULL);
    put_first("PKG_CONFIG_PATH", "/lib/pkgconfig", NULL);
    put_first("CMAKE_PREFIX_PATH", "", NULL);
    set("ROCM_PATH", ls_prefix());
    set("HIP_PATH", ls_prefix());
    set("HIP_PLATFORM", "amd");

    execvp(words[0], words);
    /* The statuses that a shell gives. */
    int status = errno == ENOENT ? 127 : 126;
    fprintf(stderr, "lockstep: error: cannot run %s: %s\n", words[0], strerror(errno));
    return status;
}

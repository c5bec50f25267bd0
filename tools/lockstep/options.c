/* options.c: see options.h. */
#include "tools/lockstep/options.h"

#include "base/program.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

const char *
ls_take_value(char ***words, const char *option, const char *what)
{
    const char *rest = ls_after(**words, option);
    if (!rest || (*rest && *rest != '='))
        return NULL;
    const char *value = *rest ? rest + 1 : *++*words;
    if (!value || !*value || strcmp(value, "--") == 0)
        ls_die("%s needs %s", option, what);
    return value;
}

FILE *
ls_open_output(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    if (!file)
        ls_die("cannot write %s: %s", path, strerror(errno));
    return file;
}

void
ls_close_output(FILE *file, const char *path)
{
    if (ferror(file) || fclose(file) != 0)
        ls_die("cannot write %s: %s", path, strerror(errno));
}

void
ls_check_writable(const char *path)
{
    bool existed = access(path, F_OK) == 0;
    fclose(ls_open_output(path, "ae"));
    if (!existed)
        unlink(path);
}

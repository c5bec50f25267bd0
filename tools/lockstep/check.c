/* check.c: `lockstep check`, which runs a program with the checker on and reports what it found. */
#include "tools/check/report.h"
#include "tools/lockstep/commands.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct output {
    const char *option;
    void (*write)(FILE *out, const struct ls_report *report);
    const char *path;
};

/* Returns the program's words. */
static char **
read_options(char **words, struct output *outputs, size_t count,
             struct ls_suppressions *suppressions)
{
    for (; *words && **words == '-' && strcmp(*words, "--") != 0; words++) {
        const char *value = ls_take_value(&words, "--suppressions", "a file");
        if (value)
            ls_read_suppressions(value, suppressions);
        for (size_t i = 0; !value && i < count; i++)
            if ((value = ls_take_value(&words, outputs[i].option, "a file")))
                outputs[i].path = value;
        if (!value)
            ls_die("check has no option %s; it has --json, --suppressions and --write-suppressions",
                   *words);
    }
    if (!*words || (strcmp(*words, "--") == 0 && !words[1]))
        ls_die("check needs a program, as in `lockstep check -- ./app`");
    return words;
}

static void
write_output(const struct output *output, const struct ls_report *report)
{
    FILE *file = ls_open_output(output->path, "we");
    output->write(file, report);
    ls_close_output(file, output->path);
}

/* By its whole path, since the program may change folder. */
static char *
make_journal_folder(void)
{
    const char *temporary = ls_setting("TMPDIR") ? ls_setting("TMPDIR") : "/tmp";
    char *pattern = ls_format("%s/lockstep-check.XXXXXX", temporary);
    char *folder = mkdtemp(pattern) ? realpath(pattern, NULL) : NULL;
    if (!folder || setenv(LS_JOURNAL_VARIABLE, folder, 1) != 0)
        ls_die("cannot make a folder in %s: %s", temporary, strerror(errno));
    free(pattern);
    return folder;
}

int
ls_command_check(char **words)
{
    static struct ls_suppressions suppressions;
    static struct ls_report report;
    struct output outputs[] = {{"--json", ls_write_json, NULL},
                               {"--write-suppressions", ls_write_suppressions, NULL}};
    words = read_options(words, outputs, LS_COUNT_OF(outputs), &suppressions);
    for (size_t i = 0; i < LS_COUNT_OF(outputs); i++)
        if (outputs[i].path)
            ls_check_writable(outputs[i].path);

    char *folder = make_journal_folder();
    report.status = ls_run_and_wait(words);
    ls_collect(folder, &report);
    free(folder);
    if (outputs[1].path) /* with those that are suppressed already, so that it can replace a file */
        write_output(&outputs[1], &report);
    ls_suppress(&suppressions, &report);
    ls_print_report(stderr, &report);
    if (outputs[0].path)
        write_output(&outputs[0], &report);
    return report.count || report.left_out ? 1 : report.status;
}

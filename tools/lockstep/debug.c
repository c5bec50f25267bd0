/* debug.c: `lockstep debug`, which starts a program under gdb, on the engine that gdb can follow.
 *
 * The program is run as far as main. Its kernels are loaded by then, so a breakpoint on a kernel's
 * line goes there and not to the next line of host code. */
#include "tools/common/tool.h"
#include "tools/lockstep/commands.h"

#include <string.h>

/* Options come first, and end at "--". */
static char **
find_program(char **words)
{
    if (!*words || **words != '-')
        return words;
    while (*words && strcmp(*words, "--") != 0)
        words++;
    return *words ? words + 1 : words;
}

int
ls_command_debug(char **words)
{
    char **program = find_program(words);
    if (!*program)
        ls_die("debug needs a program, as in `lockstep debug ./app`. Options for gdb come first "
               "and end with --");

    struct ls_words command = {0};
    ls_words_split(&command, "gdb --quiet --init-command");
    ls_words_add(&command, ls_format("%s/share/lockstep/lockstep_gdb.py", ls_prefix()));
    ls_words_split(&command, "-iex 'set environment LOCKSTEP_ENGINE debug' -ex start");
    for (; words + 1 < program; words++)
        ls_words_add(&command, *words);
    ls_words_add(&command, "--args");
    for (; *program; program++)
        ls_words_add(&command, *program);
    return ls_command_run((char **)command.items);
}

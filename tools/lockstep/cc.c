/* cc.c: `lockstep cc`, which is the compiler driver under its name for CUDA. */
#include "tools/common/tool.h"
#include "tools/lockstep/commands.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

int
ls_command_cc(char **words)
{
    struct ls_words command = {0};
    ls_words_add(&command, ls_format("%s/bin/lockstep-cc", ls_prefix()));
    for (; *words; words++)
        ls_words_add(&command, *words);
    execv(command.items[0], (char *const *)command.items);
    ls_die("cannot run %s: %s", command.items[0], strerror(errno));
}

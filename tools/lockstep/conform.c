/* conform.c: `lockstep conform`. The suite is a program of its own, because it must be able to load
 * a vendor's library into a process that does not already hold ours. */
#include "tools/common/tool.h"
#include "tools/lockstep/commands.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

int
ls_command_conform(char **words)
{
    struct ls_words command = {0};
    ls_words_add(&command, ls_format("%s/bin/lockstep-conform", ls_prefix()));
    for (; *words; words++)
        ls_words_add(&command, *words);
    execv(command.items[0], (char *const *)command.items);
    ls_die("cannot run %s: %s. It is built with the tests, by scripts/build", command.items[0],
           strerror(errno));
}

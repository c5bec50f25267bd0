/* conform.c: `lockstep conform`, `fuzz` and `parity`. They are programs of their own, because the
 * suite must load a vendor's library into a process that does not already hold ours. */
#include "tools/common/tool.h"
#include "tools/lockstep/commands.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static int
hand_over(const char *program, char **words)
{
    struct ls_words command = {0};
    ls_words_add(&command, ls_format("%s/bin/%s", ls_prefix(), program));
    for (; *words; words++)
        ls_words_add(&command, *words);
    execv(command.items[0], (char *const *)command.items);
    ls_die("cannot run %s: %s. It is built with the tests, by scripts/build", command.items[0],
           strerror(errno));
}

int
ls_command_conform(char **words)
{
    return hand_over("lockstep-conform", words);
}

int
ls_command_fuzz(char **words)
{
    return hand_over("lockstep-fuzz", words);
}

int
ls_command_parity(char **words)
{
    return hand_over("lockstep-parity", words);
}

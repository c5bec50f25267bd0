/* hand_over.c: the commands that are programs of their own. `cc` is the compiler driver under its
 * name for CUDA. The suite must load a vendor's library into a process that does not hold ours. */
#include "tools/common/tool.h"
#include "tools/lockstep/commands.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define WITH_TESTS ". It is built with the tests, by scripts/build"

static int
hand_over(const char *program, char **words, const char *remedy)
{
    struct ls_words command = {0};
    ls_words_add(&command, ls_format("%s/bin/%s", ls_prefix(), program));
    for (; *words; words++)
        ls_words_add(&command, *words);
    execv(command.items[0], (char *const *)command.items);
    ls_die("cannot run %s: %s%s", command.items[0], strerror(errno), remedy);
}

int
ls_command_cc(char **words)
{
    return hand_over("lockstep-cc", words, "");
}

int
ls_command_conform(char **words)
{
    return hand_over("lockstep-conform", words, WITH_TESTS);
}

int
ls_command_fuzz(char **words)
{
    return hand_over("lockstep-fuzz", words, WITH_TESTS);
}

int
ls_command_parity(char **words)
{
    return hand_over("lockstep-parity", words, WITH_TESTS);
}

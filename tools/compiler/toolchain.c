/* toolchain.c: finds clang and the programs that it calls. */
#include "tools/compiler/compiler.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Scripts set HIP_CLANG_PATH from `hipconfig --hipclangpath`, which names our own clang++. */
static bool
is_our_own(const char *folder)
{
    char *marker = ls_format("%s/../../share/lockstep/version", folder);
    bool found = access(marker, F_OK) == 0;
    free(marker);
    return found;
}

const char *
ls_toolchain_program(const char *name, const char *package)
{
    const char *chosen = ls_setting("HIP_CLANG_PATH");
    if (chosen && is_our_own(chosen))
        chosen = NULL;

    char *path = ls_format("%s/%s", chosen ? chosen : LOCKSTEP_LLVM_BINDIR, name);
    if (access(path, X_OK) != 0)
        ls_die("%s is missing. Install the package %s-%d%s", path, package, LOCKSTEP_LLVM_MAJOR,
               chosen ? ", and unset HIP_CLANG_PATH or point it at that package's programs" : "");
    return path;
}

/* toolchain.c: finds clang and the programs that it calls. */
#include "tools/compiler/compiler.h"

#include <errno.h>
#include <glob.h>
#include <stdio.h>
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

const char *
ls_toolchain_resources(void)
{
    char *clang = realpath(ls_toolchain_program("clang", "clang"), NULL);
    if (!clang)
        ls_die("cannot tell where clang lies: %s", strerror(errno));
    *strrchr(clang, '/') = '\0';
    char *folder = ls_format("%s/../lib/clang/%d", clang, LOCKSTEP_LLVM_MAJOR);
    free(clang);
    return folder;
}

void
ls_become(const char *program, const char *const *words)
{
    fflush(stdout);
    execv(program, (char *const *)words);
    if (errno == E2BIG)
        execl(program, words[0], ls_as_response_file(words + 1), (char *)NULL);
    ls_die("cannot run %s: %s", program, strerror(errno));
}

/* The folder of the last file that matches, or NULL. */
static const char *
folder_of_match(const char *pattern)
{
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0)
        return NULL;
    const char *path = found.gl_pathv[found.gl_pathc - 1];
    char *folder = ls_format("%.*s", (int)(strrchr(path, '/') - path), path);
    globfree(&found);
    return folder;
}

/* Debian lets only one LLVM's OpenMP runtime be installed, and it need not be our clang's. */
void
ls_add_openmp_flags(struct ls_words *command, bool links)
{
    if (ls_setting("HIP_CLANG_PATH") || access(LOCKSTEP_LLVM_BINDIR "/../lib/libomp.so", F_OK) == 0)
        return;

    const char *library = folder_of_match("/usr/lib/llvm-*/lib/libomp.so");
    const char *header = folder_of_match("/usr/lib/llvm-*/lib/clang/*/include/omp.h");
    if (!library && links)
        ls_die("-fopenmp needs LLVM's OpenMP runtime. Install the package libomp-%d-dev",
               LOCKSTEP_LLVM_MAJOR);
    if (links) {
        ls_words_add(command, ls_format("-L%s", library));
        ls_words_add(command, "-Xlinker");
        ls_words_add(command, "--undefined=__kmpc_dispatch_deinit");
        ls_words_add(command, "-Xlinker");
        ls_words_add(command, ls_format("%s/lib/lockstep/libopenmp_compat.a", ls_prefix()));
    }
    if (header)
        ls_words_add(command, ls_format("-idirafter%s", header));
}

/* linker.c: loads the ORC linker, and with it LLVM, when the first kernel is needed. It is opened
 * privately, so a program with an LLVM of its own sees none of our symbols. */
#include "jit/load/load.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

static const struct ls_linker *linker;
static struct ls_jit_error failure;

static void
load_linker(void)
{
    char path[sizeof ls_host()->library_folder + 32];
    snprintf(path, sizeof path, "%s/lockstep-orc.so", ls_host()->library_folder);
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    const struct ls_linker *found = library ? dlsym(library, "ls_orc_linker") : NULL;
    if (!found) {
        ls_jit_fail(&failure, LS_JIT_NO_COMPILER, "cannot load LLVM (%s); install the package %s",
                    dlerror(), LS_LLVM_PACKAGE);
        return;
    }
    failure.code = LS_JIT_INTERNAL;
    if (found->start(ls_jit_is_debuggable(), failure.text, sizeof failure.text))
        linker = found;
}

const struct ls_linker *
ls_linker(struct ls_jit_error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_linker);
    if (!linker)
        *error = failure;
    return linker;
}

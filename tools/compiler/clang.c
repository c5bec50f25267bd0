/* clang.c: the compiler driver as llvm/bin/clang++ and its links, which builds such as CMake's
 * call in place of hipcc. */
#include "tools/compiler/compiler.h"

#include <errno.h>
#include <string.h>

int
main(int argc, char **argv)
{
    /* Like clang itself, it tells from its name whether to link the C++ library. */
    const char *clang = strstr(program_invocation_short_name, "++") ? "clang++" : "clang";
    ls_compiler_main(&(struct ls_persona){.clang = clang}, argc, argv);
}

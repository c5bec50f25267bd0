/* clang.c: the compiler driver as llvm/bin/clang++, which CMake calls in place of hipcc. */
#include "tools/compiler/compiler.h"

int
main(int argc, char **argv)
{
    ls_compiler_main(&(struct ls_persona){.is_wrapper = false}, argc, argv);
}

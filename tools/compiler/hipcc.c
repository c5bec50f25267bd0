/* hipcc.c: the compiler driver with the defaults and options of AMD's hipcc. */
#include "tools/compiler/compiler.h"

int
main(int argc, char **argv)
{
    ls_compiler_main(&(struct ls_persona){.is_wrapper = true, .clang = "clang++"}, argc, argv);
}

/* mcc.c: the compiler driver with the defaults and options of Moore Threads' mcc. */
#include "tools/compiler/compiler.h"

int
main(int argc, char **argv)
{
    struct ls_persona mcc = {.is_wrapper = true, .vendor = LS_MOORE_THREADS, .clang = "clang++"};
    ls_compiler_main(&mcc, argc, argv);
}

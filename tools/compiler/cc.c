/* cc.c: the compiler driver with the options of NVIDIA's nvcc, which `lockstep cc` becomes. */
#include "tools/compiler/compiler.h"

int
main(int argc, char **argv)
{
    struct ls_persona nvcc = {.is_wrapper = true, .vendor = LS_NVIDIA, .clang = "clang++"};
    ls_compiler_main(&nvcc, argc, argv);
}

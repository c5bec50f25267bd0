/* static_variables.h: mends what clang makes of a static device variable under -fgpu-rdc. Once it
 * sees the host use `x`, it defines it as `x.static.ID`, and leaves the kernels that it has already
 * emitted with an undefined `x`. */
#ifndef LS_STATIC_VARIABLES_H
#define LS_STATIC_VARIABLES_H

#include <llvm-c/Core.h>

/* Leaves a variable undefined if several linked files have one of its name. */
void ls_bind_static_variables(LLVMModuleRef module);

#endif

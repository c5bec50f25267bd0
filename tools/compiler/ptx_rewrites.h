/* ptx_rewrites.h: changes to a linked module, for what LLVM would refuse or lose in writing PTX. */
#ifndef LS_PTX_REWRITES_H
#define LS_PTX_REWRITES_H

#include <llvm-c/Core.h>
#include <stdbool.h>

/* Before inlining. With `exports`, functions stay visible to a later link. */
void ls_prepare_for_ptx(LLVMModuleRef module, bool exports);

/* After inlining. */
void ls_finish_for_ptx(LLVMModuleRef module);

#endif

/* amdgpu.h: what is particular to AMD's LLVM IR and cannot be written in the device library. */
#ifndef LS_AMDGPU_H
#define LS_AMDGPU_H

#include "jit/compiler/compiler.h"

void ls_amdgpu_lower_intrinsics(struct ls_kernel *kernel);
void ls_amdgpu_lower_buffers(struct ls_kernel *kernel);

/* The name of the library function that would do what an assembly statement does, or NULL. */
const char *ls_amdgpu_assembly_function(LLVMValueRef call);
/* Removes a statement that only waits or guides the compiler. Others are left as they are. */
void ls_amdgpu_lower_assembly(LLVMValueRef call);

#endif

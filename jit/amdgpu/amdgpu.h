/* amdgpu.h: what is particular to AMD's LLVM IR and cannot be written in the device library. */
#ifndef LS_AMDGPU_H
#define LS_AMDGPU_H

#include "jit/compiler/compiler.h"

void ls_amdgpu_split_assembly(struct ls_kernel *kernel);
void ls_amdgpu_lower_intrinsics(struct ls_kernel *kernel);
void ls_amdgpu_lower_buffers(struct ls_kernel *kernel);

/* Inline assembly. */

/* Two instructions of our own, by which split statements share that register. */
#define LS_AMDGPU_GET_M0 "ls_get_m0"
#define LS_AMDGPU_SET_M0 "ls_set_m0"

/* Whether the first word of the text is among `words`, which have a space on either side. */
bool ls_amdgpu_is_one_of(const char *text, const char *words);
/* A copy, from which ls_amdgpu_next_line cuts the lines that hold an instruction. */
char *ls_amdgpu_assembly_text(LLVMValueRef call);
char *ls_amdgpu_next_line(char **rest);
bool ls_amdgpu_only_waits(const char *line);
bool ls_amdgpu_assembly_does_work(LLVMValueRef call);

/* The name of the library function that would do what a split statement does, or NULL. */
const char *ls_amdgpu_assembly_function(LLVMValueRef call);
/* Removes a statement that only waits, guides the compiler or moves m0. Others are left as they
 * are. `m0` is the function's variable for that register, and starts as NULL. */
void ls_amdgpu_lower_assembly(LLVMValueRef call, LLVMValueRef *m0);

#endif

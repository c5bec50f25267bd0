/* reference.h: the reference engine's back end. Each thread runs the scalar code on a fiber of its
 * own, and runtime/exec/threads.c keeps the lanes of a warp in step. It uses neither shapes nor
 * masks, so it is a second opinion on the vector engine. */
#ifndef LS_REFERENCE_H
#define LS_REFERENCE_H

#include "jit/compiler/compiler.h"

void ls_emit_reference_code(struct ls_kernel *kernel);

/* Part of it: turns the cross-lane operations into meetings, and adds those that keep order. */
void ls_insert_meetings(LLVMValueRef function, bool keeps_step);

#endif

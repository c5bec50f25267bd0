/* emit.h: from scalar IR to the host's vector code. */
#ifndef LS_EMIT_H
#define LS_EMIT_H

#include "jit/compiler/compiler.h"

/* Writes a vector function for each scalar one, and deletes those. */
void ls_emit_vector_code(struct ls_kernel *kernel);
void ls_optimize_vector_code(struct ls_kernel *kernel);
void ls_narrow_gathers(struct ls_kernel *kernel);
void ls_widen_masks(struct ls_kernel *kernel);

#endif

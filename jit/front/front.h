/* front.h: the passes that both engines share, in the order in which they run. */
#ifndef LS_FRONT_H
#define LS_FRONT_H

#include "jit/compiler/compiler.h"

void ls_extract_kernel(struct ls_kernel *kernel);
void ls_link_library(struct ls_kernel *kernel);
void ls_inline_calls(struct ls_kernel *kernel);
void ls_lower_exits(struct ls_kernel *kernel);
void ls_fuse_multiply_add(struct ls_kernel *kernel);
void ls_define_arithmetic(struct ls_kernel *kernel);
void ls_fold_launch_facts(struct ls_kernel *kernel);
void ls_normalize_flow(struct ls_kernel *kernel);
void ls_simplify(struct ls_kernel *kernel);
void ls_scalarize(struct ls_kernel *kernel);
void ls_refuse_leftovers(struct ls_kernel *kernel);
void ls_lower_intrinsics(struct ls_kernel *kernel);
void ls_lower_arguments(struct ls_kernel *kernel);
void ls_lower_variables(struct ls_kernel *kernel);
void ls_lower_addresses(struct ls_kernel *kernel);
void ls_insert_probes(struct ls_kernel *kernel);

/* Parts of the passes above. */

bool ls_library_defines(const struct ls_request *request, const char *function);
bool ls_has_indirect_calls(void);
void ls_lower_indirect_calls(void);
void ls_number_function_pointers(void);
void ls_expand_memory_intrinsic(LLVMValueRef call);
unsigned ls_stated_alignment(LLVMValueRef call, unsigned operand);

/* A variable of the data segment is renamed to this and its offset. */
#define LS_DATA_PREFIX "ls.data."

/* The fences that come with a barrier say nothing more than it does. */
bool ls_is_beside_barrier(LLVMValueRef fence);
/* Whether one lane of a warp can tell what another is doing, other than through a barrier. */
bool ls_lanes_interact(void);

#endif

/* support.h: makes IR the compiler's current module. Criterion gives each test its own process. */
#ifndef LS_PASSES_SUPPORT_H
#define LS_PASSES_SUPPORT_H

#include "jit/simt/segments.h"

#include <criterion/criterion.h>

enum { WIDTH = 16 };

/* Of a function with this body. It starts in the block %entry, with %lane, %chunk and %id =
 * chunk * 16 + lane defined, and %n and %p uniform. */
const struct ls_flow *flow_of(const char *body);
LLVMValueRef value_named(const struct ls_flow *flow, const char *name);
const struct ls_node *node_named(const struct ls_flow *flow, const char *name);

/* Compiles a kernel for AVX2, once in a test. Its body starts with %x, %y, %n and %p defined;
 * @shared is there. */
struct ls_code_facts compile(const char *body, uint32_t block_x, uint32_t block_y);
bool final_code_has(const char *text);

#endif

/* debug.h: the reference engine's code, made so that a debugger can follow it. The user's functions
 * stay functions, their variables stay in memory, and the object keeps the source's own DWARF. */
#ifndef LS_DEBUG_H
#define LS_DEBUG_H

#include "jit/compiler/compiler.h"

/* In the front, in this order. The last comes after the optimiser. */
void ls_declare_gpu_variables(struct ls_kernel *kernel);
void ls_pin_source(struct ls_kernel *kernel);
void ls_unpin_source(struct ls_kernel *kernel);

/* Before and after the reference engine's emitter. */
void ls_hold_threads(struct ls_kernel *kernel);
void ls_park_threads(struct ls_kernel *kernel);
void ls_adapt_debug_info(struct ls_kernel *kernel);

/* nodes.c: the parts of debug information for which LLVM's C API has no accessor. The numbers are
 * operands, in LLVM's order. */
enum ls_node_operand {
    LS_VARIABLE_SCOPE = 0,
    LS_VARIABLE_NAME = 1,
    LS_VARIABLE_TYPE = 3,
    LS_BLOCK_SCOPE = 1,
    LS_SUBPROGRAM_UNIT = 5,
    LS_UNIT_GLOBALS = 6,
    LS_UNIT_IMPORTS = 7,
};

struct ls_list ls_node_operands(LLVMMetadataRef node); /* an empty operand is NULL */
LLVMMetadataRef ls_node_operand(LLVMMetadataRef node, enum ls_node_operand which);
void ls_set_node_operand(LLVMMetadataRef node, enum ls_node_operand which, LLVMMetadataRef value);

#endif

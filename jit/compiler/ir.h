/* ir.h: the one LLVM context, module and builder of a request, and shorthand for the C API. */
#ifndef LS_IR_H
#define LS_IR_H

#include "jit/compiler/llvm_versions.h"
#include "jit/compiler/support.h"

#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>

extern struct ls_ir {
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder;
    LLVMTargetDataRef layout; /* the device's, also after the module has become the host's */
    LLVMTypeRef none, i1, i8, i16, i32, i64, i128, f32, f64, pointer;
} ls_ir;

/* Short, because nearly every line that builds code names it. */
#define LS_B ls_ir.builder

enum ls_address_space {
    LS_SPACE_FLAT = 0,
    LS_SPACE_GLOBAL = 1,
    LS_SPACE_SHARED = 3,
    LS_SPACE_CONSTANT = 4,
    LS_SPACE_PRIVATE = 5,
};

/* `blame` is the code for errors that LLVM itself raises. */
void ls_ir_start(enum ls_jit_code blame);
void ls_run_passes(const char *passes, LLVMTargetMachineRef machine);

/* The body may erase the current item, and does not see what it inserts just after it. */
#define LS_EACH(type, item, first, next)                                                           \
    for (type item = (first), item##_next; item && (item##_next = next(item), true);               \
         item = item##_next)
#define ls_each_function(f)                                                                        \
    LS_EACH(LLVMValueRef, f, LLVMGetFirstFunction(ls_ir.module), LLVMGetNextFunction)
#define ls_each_global(g)                                                                          \
    LS_EACH(LLVMValueRef, g, LLVMGetFirstGlobal(ls_ir.module), LLVMGetNextGlobal)
#define ls_each_block(b, function)                                                                 \
    LS_EACH(LLVMBasicBlockRef, b, LLVMGetFirstBasicBlock(function), LLVMGetNextBasicBlock)
#define ls_each_in_block(i, block)                                                                 \
    LS_EACH(LLVMValueRef, i, LLVMGetFirstInstruction(block), LLVMGetNextInstruction)
#define ls_each_instruction(i, function)                                                           \
    LS_EACH(LLVMValueRef, i, ls_first_instruction(function), ls_next_instruction)
#define ls_each_phi(phi, block)                                                                    \
    for (LLVMValueRef phi = LLVMGetFirstInstruction(block); LLVMIsAPHINode(phi);                   \
         phi = LLVMGetNextInstruction(phi))
#define ls_each_use(use, value) LS_EACH(LLVMUseRef, use, LLVMGetFirstUse(value), LLVMGetNextUse)

LLVMValueRef ls_first_instruction(LLVMValueRef function);
LLVMValueRef ls_next_instruction(LLVMValueRef instruction);
/* Every instruction of the module, for passes that split blocks. */
struct ls_list ls_all_instructions(void);
/* Each user once. */
struct ls_list ls_users(LLVMValueRef value);

const char *ls_name(LLVMValueRef value);
const char *ls_demangled(const char *name);
/* Of an instruction or a constant expression; otherwise 0. */
LLVMOpcode ls_opcode(LLVMValueRef value);
LLVMValueRef ls_function_of(LLVMValueRef instruction);
/* The function that a call names, or NULL for anything else. */
LLVMValueRef ls_callee(LLVMValueRef instruction);
bool ls_calls_intrinsic(LLVMValueRef instruction, const char *prefix);
bool ls_is_kernel(LLVMValueRef function);
/* An alloca whose size is not a constant. */
bool ls_is_dynamic_alloca(LLVMValueRef instruction);
/* Integer constants of up to 64 bits, sign-extended. */
bool ls_constant_value(LLVMValueRef value, int64_t *number);

/* The address that a load, a store or an atomic operation uses, as an operand index; or -1. */
int ls_address_operand(LLVMValueRef instruction);
LLVMTypeRef ls_accessed_type(LLVMValueRef access);

bool ls_is_integer(LLVMTypeRef type);
bool ls_is_pointer(LLVMTypeRef type);
bool ls_is_vector(LLVMTypeRef type);
LLVMTypeRef ls_element_type(LLVMTypeRef type); /* of a vector; any other type is its own */
/* `element`, as a vector of the same length if `like` is one. */
LLVMTypeRef ls_shaped_like(LLVMTypeRef element, LLVMTypeRef like);
uint64_t ls_size_of(LLVMTypeRef type);
uint64_t ls_alignment_of_global(LLVMValueRef global);

/* One index of a getelementptr: it adds `constant`, and `index` times `stride`. */
struct ls_step {
    LLVMValueRef index; /* NULL if the step is constant */
    int64_t stride, constant;
};

/* There is a step for each operand after the first. */
struct ls_step *ls_steps(LLVMValueRef gep);

/* An integer constant; of a vector type, one in every lane. */
LLVMValueRef ls_integer(LLVMTypeRef type, int64_t value);
LLVMValueRef ls_constant_like(LLVMValueRef scalar, LLVMTypeRef like);
LLVMValueRef ls_i32(int64_t value);
LLVMValueRef ls_i64(int64_t value);

/* Building. A position brings its source location with it. */
void ls_build_before(LLVMValueRef instruction);
void ls_build_after(LLVMValueRef instruction); /* and after any phis */
void ls_build_at_start(LLVMValueRef function);
LLVMBasicBlockRef ls_new_block(const char *name); /* in the function being built */
LLVMValueRef ls_build_call(LLVMValueRef function, LLVMValueRef *arguments, unsigned count);
LLVMValueRef ls_build_offset(LLVMValueRef pointer, LLVMValueRef bytes);
LLVMValueRef ls_build_load(LLVMTypeRef type, LLVMValueRef address, unsigned alignment);
LLVMValueRef ls_build_store(LLVMValueRef value, LLVMValueRef address, unsigned alignment);
/* Between types of one size, integers of any sizes, and pointers. */
LLVMValueRef ls_build_conversion(LLVMValueRef value, LLVMTypeRef type);
/* In the entry block, wherever the builder stands. */
LLVMValueRef ls_build_variable(LLVMTypeRef type);
/* From a function that returns a structure, which may be empty. */
void ls_build_return(LLVMValueRef *members, unsigned count);
/* An alloca for the host in place of a device's, which has `count` elements. */
LLVMValueRef ls_build_host_alloca(LLVMValueRef old, LLVMValueRef count);
LLVMValueRef ls_build_phi(LLVMValueRef first, LLVMBasicBlockRef from);
void ls_add_incoming(LLVMValueRef phi, LLVMValueRef value, LLVMBasicBlockRef from);

/* `value` may be NULL if the instruction has no result. */
void ls_replace(LLVMValueRef instruction, LLVMValueRef value);
/* Moves all that precedes the instruction into a new block, which takes over the predecessors and
 * has no terminator yet. The builder is left at its end. */
LLVMBasicBlockRef ls_split_before(LLVMValueRef instruction);
void ls_set_metadata(LLVMValueRef instruction, const char *kind, LLVMMetadataRef node);
bool ls_has_metadata(LLVMValueRef instruction, const char *kind);
/* All but the source location. What it says of aliasing holds for one thread only. */
void ls_strip_metadata(LLVMValueRef instruction);
/* Moves the instruction to where the builder stands, keeping its source location. */
void ls_move_here(LLVMValueRef instruction);

unsigned ls_attribute_kind(const char *name);
void ls_add_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name,
                      uint64_t value);
LLVMAttributeRef ls_get_attribute(LLVMValueRef function, LLVMAttributeIndex index,
                                  const char *name);
void ls_remove_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name);
void ls_add_call_attribute(LLVMValueRef call, LLVMAttributeIndex index, const char *name,
                           uint64_t value);
#define LS_FUNCTION ((LLVMAttributeIndex)LLVMAttributeFunctionIndex)

#endif

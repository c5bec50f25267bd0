/* compiler.h: a request, the kernel being compiled, and the steps outside the pass folders. */
#ifndef LS_COMPILER_H
#define LS_COMPILER_H

#include "jit/compiler/primitives.h"
#include "jit/compiler/sites.h"

struct ls_request {
    struct ls_options options;
    const char *kernel, *library_folder;
    const char *module;
    size_t module_size;
};

/* After the front, the module holds this kernel and only the functions that it cannot inline. */
struct ls_kernel {
    const struct ls_request *request;
    const struct ls_options *options;
    LLVMValueRef function;
    struct ls_code_facts facts;
};

void ls_describe(const struct ls_request *request, struct ls_writer *result);
void ls_compile(const struct ls_request *request, struct ls_writer *result);

/* Part of compiling: leaves the kernel's code for the host in the current module. */
void ls_translate(struct ls_kernel *kernel);

/* module.c */

/* Attributes of a kernel, which read "least,most" and "x,y,z". */
#define LS_THREAD_RANGE "amdgpu-flat-work-group-size"
#define LS_REQUIRED_BLOCK "lockstep-required-block"

/* A module that was translated from PTX has this flag, and ends threads with this call. */
#define LS_PTX_MODULE_FLAG "lockstep.ptx"
#define LS_PTX_EXIT "ls.ptx.exit"
bool ls_is_from_ptx(void);

/* Makes an empty module for the device the current one. */
void ls_new_module(void);
/* Makes the request's module the current one. A lazy module has no function bodies until they are
 * read, or linked into another. */
void ls_read_module(const struct ls_request *request, bool lazily);
void ls_read_body(LLVMValueRef function);
/* LLVM's complaint about the current module, or NULL. */
const char *ls_verify_module(void);
/* Where each parameter lies in the packed buffer. `end` gets the buffer's size, and `largest`
 * its alignment. */
struct ls_argument *ls_lay_out_arguments(LLVMValueRef kernel, uint32_t *end, uint32_t *largest);

/* data_segment.c */

struct ls_data_segment {
    struct ls_list variables;
    struct ls_map offsets; /* from a variable to its uint64_t */
    uint64_t size, alignment;
};

struct ls_data_segment ls_lay_out_data(void);
/* The pointers and pieces of protocol.h. */
void ls_write_first_values(const struct ls_data_segment *segment, struct ls_writer *result);
/* Device code knows a function by this number, the same in every kernel of a module. */
uint64_t ls_function_number(LLVMValueRef function);
bool ls_is_shared_variable(LLVMValueRef value);

/* codegen.c */

void ls_codegen_start(void);
LLVMTargetMachineRef ls_host_machine(const struct ls_options *options);
/* From here on the module is the host's; ls_ir.layout stays the device's. */
void ls_retarget(const struct ls_options *options);
LLVMValueRef ls_add_host_function(const char *name, LLVMTypeRef result, LLVMTypeRef *parameters,
                                  size_t count);
/* Drops all that the entry point does not use, and counts the stack that the rest needs. */
void ls_finish_module(struct ls_kernel *kernel, LLVMValueRef entry);
/* Whether the module has so many blocks that the passes which walk up its dominator tree from each,
 * and so take quadratic time, are better left out. */
bool ls_is_huge(void);
LLVMMemoryBufferRef ls_generate_code(const struct ls_options *options, LLVMCodeGenFileType type);

#endif

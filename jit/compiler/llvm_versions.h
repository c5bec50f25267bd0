/* llvm_versions.h: all that differs between LLVM 22, for which the compiler is written, and
 * LLVM 19. No other file of the JIT asks for the version. */
#ifndef LS_LLVM_VERSIONS_H
#define LS_LLVM_VERSIONS_H

#include "jit/compiler/support.h"

#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>

/* Gives LLVM what it takes only on its command line. */
void ls_prepare_llvm(void);

/* A list of passes as this LLVM spells it. */
const char *ls_spell_passes(const char *passes);

/* A call of one of LLVM 22's intrinsics. `types` are those that it is overloaded on. */
LLVMValueRef ls_build_intrinsic(const char *name, LLVMTypeRef *types, unsigned type_count,
                                LLVMValueRef *arguments, unsigned count);

/* The scope of a fence or an atomic operation, by its name in the IR. */
bool ls_has_sync_scope(LLVMValueRef instruction, const char *scope);
void ls_build_fence(LLVMAtomicOrdering ordering, const char *scope);

/* The bytes of a constant array or vector, or NULL if it must be read element by element. */
const char *ls_constant_bytes(LLVMValueRef value, size_t *size);

/* Where the debug information says that a variable lives. */
struct ls_declaration {
    LLVMBasicBlockRef block;
    LLVMMetadataRef location;
    LLVMValueRef address; /* NULL once it has been deleted */
};

/* All in the module. */
struct ls_list ls_declarations(void);

#if LLVM_VERSION_MAJOR < 22
#define LLVMAtomicRMWBinOpUSubCond (LLVMAtomicRMWBinOpUDecWrap + 1)
#define LLVMAtomicRMWBinOpUSubSat (LLVMAtomicRMWBinOpUDecWrap + 2)
#define LLVMAtomicRMWBinOpFMaximum (LLVMAtomicRMWBinOpUDecWrap + 3)
#define LLVMAtomicRMWBinOpFMinimum (LLVMAtomicRMWBinOpUDecWrap + 4)
/* It takes the buffer over, and nothing here is freed anyway. */
#define LLVMParseIRInContext2 LLVMParseIRInContext
#define LLVMIsAtomic ls_is_atomic
#define LLVMGetOrInsertFunction ls_get_or_insert_function
bool ls_is_atomic(LLVMValueRef instruction);
LLVMValueRef ls_get_or_insert_function(LLVMModuleRef module, const char *name, size_t length,
                                       LLVMTypeRef type);
#endif

#endif

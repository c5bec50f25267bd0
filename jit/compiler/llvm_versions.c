/* llvm_versions.c: see llvm_versions.h. */
#include "jit/compiler/ir.h"

#include <llvm-c/IRReader.h>
#include <llvm-c/Support.h>
#include <string.h>

static LLVMValueRef
call_intrinsic(const char *name, LLVMTypeRef *types, unsigned type_count, LLVMValueRef *arguments,
               unsigned count)
{
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    return ls_build_call(LLVMGetIntrinsicDeclaration(ls_ir.module, id, types, type_count),
                         arguments, count);
}

static void
add_declaration(struct ls_list *all, LLVMValueRef beside, LLVMMetadataRef location,
                LLVMValueRef address)
{
    struct ls_declaration *declaration = LS_NEW(struct ls_declaration, 1);
    *declaration = (struct ls_declaration){LLVMGetInstructionParent(beside), location, address};
    ls_list_add(all, declaration);
}

#if LLVM_VERSION_MAJOR >= 22

void
ls_prepare_llvm(void)
{
}

const char *
ls_spell_passes(const char *passes)
{
    return passes;
}

LLVMValueRef
ls_build_intrinsic(const char *name, LLVMTypeRef *types, unsigned type_count,
                   LLVMValueRef *arguments, unsigned count)
{
    return call_intrinsic(name, types, type_count, arguments, count);
}

bool
ls_has_sync_scope(LLVMValueRef instruction, const char *scope)
{
    return LLVMGetAtomicSyncScopeID(instruction) ==
           LLVMGetSyncScopeID(ls_ir.context, scope, strlen(scope));
}

void
ls_build_fence(LLVMAtomicOrdering ordering, const char *scope)
{
    LLVMBuildFenceSyncScope(LS_B, ordering, LLVMGetSyncScopeID(ls_ir.context, scope, strlen(scope)),
                            "");
}

const char *
ls_constant_bytes(LLVMValueRef value, size_t *size)
{
    return LLVMIsAConstantDataSequential(value) ? LLVMGetRawDataValues(value, size) : NULL;
}

struct ls_list
ls_declarations(void)
{
    struct ls_list all = {0};
    ls_each_function (function)
        ls_each_instruction (instruction, function)
            for (LLVMDbgRecordRef record = LLVMGetFirstDbgRecord(instruction); record;
                 record = LLVMGetNextDbgRecord(record))
                if (LLVMDbgRecordGetKind(record) == LLVMDbgRecordDeclare)
                    add_declaration(&all, instruction, LLVMDbgRecordGetDebugLoc(record),
                                    LLVMDbgVariableRecordGetValue(record, 0));
    return all;
}

#else

void
ls_prepare_llvm(void)
{
    static const char *const options[] = {"lockstep-jit", "-scalarize-load-store"};
    LLVMParseCommandLineOptions(LS_COUNT_OF(options), options, "");
}

const char *
ls_spell_passes(const char *passes)
{
    static const char *const changes[][2] = {
        {"scalarizer<load-store>", "scalarizer"},
        /* The mildest of the passes that delete unreachable blocks. */
        {"unreachableblockelim", "sccp"},
    };
    for (size_t i = 0; i < LS_COUNT_OF(changes); i++)
        for (const char *at; (at = strstr(passes, changes[i][0]));)
            passes = ls_format("%.*s%s%s", (int)(at - passes), passes, changes[i][1],
                               at + strlen(changes[i][0]));
    return passes;
}

static LLVMValueRef
unless_nan(LLVMValueRef value, LLVMValueRef other)
{
    return LLVMBuildSelect(LS_B, LLVMBuildFCmp(LS_B, LLVMRealORD, value, value, ""), value, other,
                           "");
}

LLVMValueRef
ls_build_intrinsic(const char *name, LLVMTypeRef *types, unsigned type_count,
                   LLVMValueRef *arguments, unsigned count)
{
    if (ls_starts_with(name, "llvm.masked.")) {
        /* The alignment is an argument, which follows the address. */
        bool writes = strstr(name, "store") || strstr(name, "scatter");
        LLVMValueRef all[] = {arguments[0], writes ? arguments[1] : ls_i32(1),
                              writes ? ls_i32(1) : arguments[1], arguments[2]};
        return call_intrinsic(name, types, type_count, all, LS_COUNT_OF(all));
    }
    if (strcmp(name, "llvm.minimumnum") == 0 || strcmp(name, "llvm.maximumnum") == 0) {
        LLVMValueRef numbers[] = {unless_nan(arguments[0], arguments[1]),
                                  unless_nan(arguments[1], arguments[0])};
        return call_intrinsic(strstr(name, "min") ? "llvm.minimum" : "llvm.maximum", types,
                              type_count, numbers, count);
    }
    return call_intrinsic(name, types, type_count, arguments, count);
}

/* Only the text tells. To print the instruction itself, LLVM would number its whole function. */
bool
ls_has_sync_scope(LLVMValueRef instruction, const char *scope)
{
    LLVMValueRef copy = LLVMInstructionClone(instruction);
    for (int i = 0; i < LLVMGetNumOperands(copy); i++)
        LLVMSetOperand(copy, (unsigned)i,
                       LLVMGetPoison(LLVMTypeOf(LLVMGetOperand(copy, (unsigned)i))));
    bool found = strstr(LLVMPrintValueToString(copy), ls_format("syncscope(\"%s\")", scope));
    LLVMDeleteInstruction(copy);
    return found;
}

void
ls_build_fence(LLVMAtomicOrdering ordering, const char *scope)
{
    char *message,
        *text = ls_format("define void @f() { fence syncscope(\"%s\") seq_cst ret void }", scope);
    LLVMModuleRef model;
    if (LLVMParseIRInContext(ls_ir.context,
                             LLVMCreateMemoryBufferWithMemoryRange(text, strlen(text), "", true),
                             &model, &message))
        ls_refuse(LS_JIT_INTERNAL, "cannot make a fence: %s", message);
    LLVMValueRef fence = LLVMInstructionClone(ls_first_instruction(LLVMGetFirstFunction(model)));
    LLVMSetOrdering(fence, ordering);
    LLVMInsertIntoBuilder(LS_B, fence);
}

const char *
ls_constant_bytes(LLVMValueRef value, size_t *size)
{
    return LLVMIsAConstantDataSequential(value) && LLVMIsConstantString(value)
               ? LLVMGetAsString(value, size)
               : NULL;
}

/* The C API cannot read debug records, but it can turn them into calls and back. */
struct ls_list
ls_declarations(void)
{
    struct ls_list all = {0};
    LLVMSetIsNewDbgInfoFormat(ls_ir.module, false);
    ls_each_function (function)
        ls_each_instruction (call, function)
            if (LLVMIsADbgDeclareInst(call)) {
                LLVMValueRef wrapped = LLVMIsAValueAsMetadata(LLVMGetOperand(call, 0));
                add_declaration(&all, call, LLVMInstructionGetDebugLoc(call),
                                wrapped ? LLVMGetOperand(wrapped, 0) : NULL);
            }
    LLVMSetIsNewDbgInfoFormat(ls_ir.module, true);
    return all;
}

bool
ls_is_atomic(LLVMValueRef instruction)
{
    if (LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction))
        return LLVMGetOrdering(instruction) != LLVMAtomicOrderingNotAtomic;
    return LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction) ||
           LLVMIsAFenceInst(instruction);
}

LLVMValueRef
ls_get_or_insert_function(LLVMModuleRef module, const char *name, size_t length, LLVMTypeRef type)
{
    name = ls_format("%.*s", (int)length, name);
    LLVMValueRef function = LLVMGetNamedFunction(module, name);
    return function ? function : LLVMAddFunction(module, name, type);
}

#endif

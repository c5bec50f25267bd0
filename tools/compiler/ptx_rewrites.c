/* ptx_rewrites.c: see ptx_rewrites.h. */
#include "tools/compiler/ptx_rewrites.h"

#include "jit/library_files.h"
#include "tools/common/tool.h"

#include <llvm-c/DebugInfo.h>
#include <llvm/Config/llvm-config.h>
#include <stdlib.h>
#include <string.h>

/* PTX has no instruction for these, and the device library has them under other names. */
static const char library_intrinsics[] =
    "llvm.@(exp|exp2|exp10|log|log2|log10|sin|cos|tan|asin|acos|atan|atan2|sinh|cosh|tanh|pow|powi|"
    "ldexp|l?(l)rint|l?(l)round).*";

static LLVMContextRef
context_of(LLVMValueRef value)
{
    return LLVMGetTypeContext(LLVMTypeOf(value));
}

static const char *
name_of(LLVMValueRef value)
{
    size_t length;
    return LLVMGetValueName2(value, &length);
}

static void
rename_without_dots(LLVMValueRef value, const char *prefix, char replacement)
{
    char *name = ls_format("%s%s", prefix, name_of(value));
    for (char *dot = name; (dot = strchr(dot, '.'));)
        *dot = replacement;
    LLVMSetValueName2(value, name, strlen(name));
    free(name);
}

static LLVMValueRef
build_intrinsic(LLVMBuilderRef builder, LLVMModuleRef module, const char *name,
                LLVMValueRef *operands, unsigned count)
{
    LLVMTypeRef type = count ? LLVMTypeOf(operands[0]) : NULL;
    LLVMValueRef callee = LLVMGetIntrinsicDeclaration(
        module, LLVMLookupIntrinsicID(name, strlen(name)), &type, count > 0);
    return LLVMBuildCall2(builder, LLVMGlobalGetValueType(callee), callee, operands, count, "");
}

/* These return a pair, which a call in PTX could not bring back from the device library. What they
 * are made of is declared after them, and so has its own turn. */
static void
define_pair(LLVMValueRef function)
{
    LLVMContextRef context = context_of(function);
    bool is_modf = ls_after(name_of(function), "llvm.modf.");
    rename_without_dots(function, "__ls_own_", '_');
    LLVMModuleRef module = LLVMGetGlobalParent(function);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, function, ""));
    LLVMValueRef x = LLVMGetParam(function, 0), pair[2];
    if (is_modf) {
        pair[1] = build_intrinsic(builder, module, "llvm.trunc", &x, 1);
        LLVMValueRef fraction =
            LLVMBuildSelect(/* an infinity has none */
                            builder, LLVMBuildFCmp(builder, LLVMRealOEQ, x, pair[1], ""),
                            LLVMConstNull(LLVMTypeOf(x)), LLVMBuildFSub(builder, x, pair[1], ""),
                            "");
        pair[0] =
            build_intrinsic(builder, module, "llvm.copysign", (LLVMValueRef[]){fraction, x}, 2);
    } else {
        pair[0] = build_intrinsic(builder, module, "llvm.sin", &x, 1);
        pair[1] = build_intrinsic(builder, module, "llvm.cos", &x, 1);
    }
    LLVMBuildAggregateRet(builder, pair, 2);
    LLVMDisposeBuilder(builder);
}

static void
prepare_function(LLVMValueRef function, bool exports)
{
    if (ls_matches(name_of(function), "llvm.@(modf|sincos).*")) {
        define_pair(function);
        exports = false;
    }
    if (LLVMIsDeclaration(function)) {
        if (ls_matches(name_of(function), library_intrinsics))
            rename_without_dots(function, "__ls_", '_');
        return;
    }
    if (LLVMGetFunctionCallConv(function) == LLVMPTXKernelCallConv)
        return;

    if (!exports || LLVMGetLinkage(function) != LLVMExternalLinkage)
        LLVMSetLinkage(function, LLVMInternalLinkage);
    unsigned int never = LLVMGetEnumAttributeKindForName("noinline", strlen("noinline"));
    unsigned int always = LLVMGetEnumAttributeKindForName("alwaysinline", strlen("alwaysinline"));
    if (!LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, never))
        LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                LLVMCreateEnumAttribute(context_of(function), always, 0));
}

/* Clang puts dots in the names of managed variables, and of static ones under -fgpu-rdc. */
static void
prepare_name(LLVMValueRef value)
{
    if (!ls_after(name_of(value), "llvm.") && strchr(name_of(value), '.'))
        rename_without_dots(value, "", '$');
}

/* Clang 19 marks a kernel only by an annotation: {function, "kernel", 1}. */
static void
mark_kernels(LLVMModuleRef module)
{
    static const char list[] = "nvvm.annotations";
    unsigned int count = LLVMGetNamedMetadataNumOperands(module, list), length;
    LLVMValueRef *notes = (LLVMValueRef *)calloc(count + 1, sizeof *notes);
    if (!notes)
        ls_die("out of memory");
    LLVMGetNamedMetadataOperands(module, list, notes);
    for (unsigned int i = 0; i < count; i++) {
        LLVMValueRef function = LLVMGetOperand(notes[i], 0);
        const char *key = LLVMGetMDString(LLVMGetOperand(notes[i], 1), &length);
        if (function && key && length == strlen("kernel") && memcmp(key, "kernel", length) == 0)
            LLVMSetFunctionCallConv(function, LLVMPTXKernelCallConv);
    }
    free((void *)notes);
}

void
ls_prepare_for_ptx(LLVMModuleRef module, bool exports)
{
    mark_kernels(module);
    /* What the host refers to is visible anyway. */
    LLVMValueRef kept = LLVMGetNamedGlobal(module, "llvm.compiler.used");
    if (kept)
        LLVMDeleteGlobal(kept);

    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) {
        prepare_function(f, exports);
        prepare_name(f);
    }
    for (LLVMValueRef v = LLVMGetFirstGlobal(module); v; v = LLVMGetNextGlobal(v))
        prepare_name(v);
}

static bool
is_in_library(LLVMMetadataRef location)
{
    unsigned int length;
    LLVMMetadataRef file = LLVMDIScopeGetFile(LLVMDILocationGetScope(location));
    return file && ls_is_library_file(LLVMDIFileGetFilename(file, &length));
}

/* LLVM's PTX does not say where a line was inlined, so a library's lines become the caller's. */
static void
name_users_line(LLVMValueRef instruction)
{
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
    while (location && LLVMDILocationGetInlinedAt(location) && is_in_library(location))
        location = LLVMDILocationGetInlinedAt(location);
    LLVMInstructionSetDebugLoc(instruction, location);
}

static void
build_fence_before(LLVMModuleRef module, LLVMValueRef place, LLVMValueRef atomic)
{
    enum { SHARED_SPACE = 3 };
    LLVMValueRef address = LLVMGetOperand(atomic, LLVMIsAStoreInst(atomic) ? 1 : 0);
    bool is_shared = LLVMGetPointerAddressSpace(LLVMTypeOf(address)) == SHARED_SPACE;
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context_of(atomic));
    LLVMPositionBuilderBefore(builder, place);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(atomic));
    build_intrinsic(builder, module, is_shared ? "llvm.nvvm.membar.cta" : "llvm.nvvm.membar.sys",
                    NULL, 0);
    LLVMDisposeBuilder(builder);
}

/* LLVM writes an atomic update as relaxed, whatever order it has. LLVM 19 cannot write a load or a
 * store that has one. */
static void
keep_order(LLVMModuleRef module, LLVMValueRef access)
{
    bool must_relax =
        LLVM_VERSION_MAJOR < 22 && (LLVMIsALoadInst(access) || LLVMIsAStoreInst(access));
    LLVMAtomicOrdering order = must_relax || LLVMIsAAtomicRMWInst(access) ? LLVMGetOrdering(access)
                               : LLVMIsAAtomicCmpXchgInst(access)
                                   ? LLVMGetCmpXchgSuccessOrdering(access)
                                   : LLVMAtomicOrderingNotAtomic;
    if (order >= LLVMAtomicOrderingRelease)
        build_fence_before(module, access, access);
    if (order >= LLVMAtomicOrderingAcquire && order != LLVMAtomicOrderingRelease)
        build_fence_before(module, LLVMGetNextInstruction(access), access);
    if (must_relax && order >= LLVMAtomicOrderingAcquire)
        LLVMSetOrdering(access, LLVMAtomicOrderingMonotonic);
}

void
ls_finish_for_ptx(LLVMModuleRef module)
{
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(f); b; b = LLVMGetNextBasicBlock(b))
            for (LLVMValueRef i = LLVMGetFirstInstruction(b); i; i = LLVMGetNextInstruction(i)) {
                name_users_line(i);
                keep_order(module, i);
            }
}

/* ptx_linker.c: links the bitcode of CUDA's device pass and writes it as PTX. It takes the command
 * line that clang has for lld.
 *
 * The code stays as the user wrote it, so that the checker finds every race and overrun. Calls are
 * inlined and local variables put in registers only because PTX would otherwise hide them from the
 * engine, in parameter and stack memory. */
#include "jit/compiler/static_variables.h"
#include "jit/library_files.h"
#include "tools/compiler/compiler.h"

#include <ar.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/Core.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/ErrorHandling.h>
#include <llvm-c/Linker.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdlib.h>
#include <string.h>

static const char passes[] = "globaldce,always-inline,globaldce,"
                             "function(sroa,instsimplify,infer-address-spaces,dce)";

/* PTX has no instruction for these, and the device library has them under other names. */
static const char library_intrinsics[] =
    "llvm.@(exp|exp2|exp10|log|log2|log10|sin|cos|tan|asin|acos|atan|atan2|sinh|cosh|tanh|pow|powi|"
    "ldexp|l?(l)rint|l?(l)round).*";

static LLVMContextRef context;

static void
report(LLVMDiagnosticInfoRef diagnostic, void *unused)
{
    (void)unused;
    if (LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSError)
        ls_die("%s", LLVMGetDiagInfoDescription(diagnostic));
}

static void
report_fatal(const char *reason)
{
    ls_die("the device code has something that LLVM cannot write as PTX: %s", reason);
}

/* LLVM's failures end the program in `report`. */
static void
link_bitcode(LLVMModuleRef *linked, const char *bytes, size_t size, const char *path)
{
    LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(bytes, size, path);
    LLVMModuleRef module;
    if (size == 0 || LLVMParseBitcodeInContext2(context, buffer, &module))
        return;
    ls_bind_static_variables(module);
    if (*linked)
        LLVMLinkModules2(*linked, module);
    else
        *linked = module;
}

/* An archive is a row of members, each at an even offset. Its tables are not bitcode. */
static void
link_archive(LLVMModuleRef *linked, const char *bytes, size_t size, const char *path)
{
    for (size_t at = SARMAG; at + sizeof(struct ar_hdr) <= size;) {
        size_t length = strtoul(((const struct ar_hdr *)(bytes + at))->ar_size, NULL, 10);
        at += sizeof(struct ar_hdr);
        if (length > size - at)
            ls_die("the archive %s is cut short", path);
        if (length > 2 && memcmp(bytes + at, "BC", 2) == 0)
            link_bitcode(linked, bytes + at, length, path);
        at += length + length % 2;
    }
}

static void
link_file(LLVMModuleRef *linked, const char *path)
{
    LLVMMemoryBufferRef file;
    char *message;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &file, &message))
        ls_die("cannot read %s: %s", path, message);
    const char *bytes = LLVMGetBufferStart(file);
    size_t size = LLVMGetBufferSize(file);
    if (size >= SARMAG && memcmp(bytes, ARMAG, SARMAG) == 0)
        link_archive(linked, bytes, size, path);
    else
        link_bitcode(linked, bytes, size, path);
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
                                LLVMCreateEnumAttribute(context, always, 0));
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

static void
prepare(LLVMModuleRef module, bool exports)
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
    bool is_shared =
        LLVMGetPointerAddressSpace(LLVMTypeOf(LLVMGetOperand(atomic, 0))) == SHARED_SPACE;
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderBefore(builder, place);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(atomic));
    build_intrinsic(builder, module, is_shared ? "llvm.nvvm.membar.cta" : "llvm.nvvm.membar.sys",
                    NULL, 0);
    LLVMDisposeBuilder(builder);
}

/* LLVM writes an atomic update as relaxed, whatever order it has. */
static void
keep_order(LLVMModuleRef module, LLVMValueRef update)
{
    LLVMAtomicOrdering order = LLVMIsAAtomicRMWInst(update) ? LLVMGetOrdering(update)
                               : LLVMIsAAtomicCmpXchgInst(update)
                                   ? LLVMGetCmpXchgSuccessOrdering(update)
                                   : LLVMAtomicOrderingNotAtomic;
    if (order >= LLVMAtomicOrderingRelease)
        build_fence_before(module, update, update);
    if (order >= LLVMAtomicOrderingAcquire && order != LLVMAtomicOrderingRelease)
        build_fence_before(module, LLVMGetNextInstruction(update), update);
}

static void
finish(LLVMModuleRef module)
{
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(f); b; b = LLVMGetNextBasicBlock(b))
            for (LLVMValueRef i = LLVMGetFirstInstruction(b); i; i = LLVMGetNextInstruction(i)) {
                name_users_line(i);
                keep_order(module, i);
            }
}

static LLVMTargetMachineRef
make_machine(const char *architecture)
{
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    LLVMTargetRef target;
    char *message;
    if (LLVMGetTargetFromTriple(LS_PTX_TRIPLE, &target, &message))
        ls_die("this LLVM cannot write PTX: %s", message);
    return LLVMCreateTargetMachine(target, LS_PTX_TRIPLE, architecture, LS_PTX_VERSION,
                                   LLVMCodeGenLevelNone, LLVMRelocDefault, LLVMCodeModelDefault);
}

int
main(int argc, char **argv)
{
    context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(context, report, NULL);
    LLVMInstallFatalErrorHandler(report_fatal);

    LLVMModuleRef module = NULL;
    const char *output = NULL;
    bool exports = false;
    for (int i = 1; i < argc; i++) {
        exports |= strcmp(argv[i], "--export-dynamic") == 0;
        if (ls_matches(argv[i], "-o|-m|-flavor|-plugin") && i + 1 < argc) {
            output = strcmp(argv[i], "-o") == 0 ? argv[i + 1] : output;
            i++;
        } else if (argv[i][0] != '-') {
            link_file(&module, argv[i]);
        }
    }
    if (!module || !output)
        ls_die("there is no device code to link, or no output");

    prepare(module, exports);
    LLVMTargetMachineRef machine = make_machine(ls_profile_default(LS_NVIDIA)->architecture);
    LLVMErrorRef error = LLVMRunPasses(module, passes, machine, LLVMCreatePassBuilderOptions());
    if (error)
        ls_die("%s", LLVMGetErrorMessage(error));
    finish(module);

    char *message;
    if (LLVMTargetMachineEmitToFile(machine, module, output, LLVMAssemblyFile, &message))
        ls_die("cannot write %s: %s", output, message);
    return 0;
}

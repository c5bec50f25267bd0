/* ptx_linker.c: links the bitcode of CUDA's device pass and writes it as PTX. It takes the command
 * line that clang has for lld.
 *
 * The code stays as the user wrote it, so that the checker finds every race and overrun. Calls are
 * inlined and local variables put in registers only because PTX would otherwise hide them from the
 * engine, in parameter and stack memory. */
#include "jit/compiler/static_variables.h"
#include "tools/compiler/compiler.h"
#include "tools/compiler/ptx_rewrites.h"

#include <ar.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/Core.h>
#include <llvm-c/ErrorHandling.h>
#include <llvm-c/Linker.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Config/llvm-config.h>
#include <stdlib.h>
#include <string.h>

static const char passes[] = "globaldce,always-inline,globaldce,"
                             "function(sroa,instsimplify,infer-address-spaces,dce)";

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

/* LLVM 19 puts the labels of its debug information even in the middle of a call. */
static void
write_ptx(const char *path, const char *text, size_t size)
{
    FILE *out = ls_open_output(path, "we");
    for (const char *line = text, *end = text + size, *next; line < end; line = next) {
        next = memchr(line, '\n', (size_t)(end - line));
        next = next ? next + 1 : end;
        if (LLVM_VERSION_MAJOR >= 22 || !ls_after(line, "$L__tmp"))
            fwrite(line, 1, (size_t)(next - line), out);
    }
    ls_close_output(out, path);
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

    ls_prepare_for_ptx(module, exports);
    LLVMTargetMachineRef machine = make_machine(ls_profile_default(LS_NVIDIA)->architecture);
    LLVMErrorRef error = LLVMRunPasses(module, passes, machine, LLVMCreatePassBuilderOptions());
    if (error)
        ls_die("%s", LLVMGetErrorMessage(error));
    ls_finish_for_ptx(module);

    char *message;
    LLVMMemoryBufferRef text;
    if (LLVMTargetMachineEmitToMemoryBuffer(machine, module, LLVMAssemblyFile, &message, &text))
        ls_die("cannot write %s: %s", output, message);
    write_ptx(output, LLVMGetBufferStart(text), LLVMGetBufferSize(text));
    return 0;
}

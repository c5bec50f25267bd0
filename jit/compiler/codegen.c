/* codegen.c: the host as an LLVM target. */
#include "jit/compiler/compiler.h"

#include <llvm-c/Support.h>

enum { HUGE_BLOCKS = 1500 };

static LLVMTargetMachineRef machines[LS_ISA_AVX512 + 1];

static LLVMTargetMachineRef
create_machine(enum ls_instruction_set set)
{
#ifdef __x86_64__
    static const char *const processors[] = {"x86-64", "x86-64-v3", "x86-64-v4"};
    /* Without fast-gather, a masked gather becomes a branch for every lane. */
    static const char *const features[] = {"", "+fast-gather", "+fast-gather,-prefer-256-bit"};
    const char *processor = processors[set], *extra = features[set];
#else
    const char *processor = "generic", *extra = "";
    (void)set;
#endif
    char *triple = LLVMGetDefaultTargetTriple(), *message;
    LLVMTargetRef target;
    if (LLVMGetTargetFromTriple(triple, &target, &message))
        return NULL;
    return LLVMCreateTargetMachine(target, triple, processor, extra, LLVMCodeGenLevelDefault,
                                   LLVMRelocPIC, LLVMCodeModelSmall);
}

void
ls_codegen_start(void)
{
    static const char *const options[] = {
        "lockstep-jit",
        /* Unrolling turns private arrays into registers, so GPU compilers do more of it. */
        "-unroll-threshold=300",
        /* In a vector, a 64-bit counter costs twice what a 32-bit one does. */
        "-indvars-widen-indvars=false",
        /* There are only line tables, and this way of tracking variables is slow without any. */
        "-experimental-debug-variable-locations=false",
    };
    LLVMParseCommandLineOptions(LS_COUNT_OF(options), options, "");
    ls_prepare_llvm();
    LLVMInitializeNativeTarget();
    LLVMInitializeNativeAsmPrinter();
    LLVMInitializeNativeAsmParser();
    for (enum ls_instruction_set set = LS_ISA_BASELINE; set <= LS_ISA_AVX512; set++)
        machines[set] = create_machine(set);
}

LLVMTargetMachineRef
ls_host_machine(const struct ls_options *options)
{
    if (!machines[options->instruction_set])
        ls_refuse(LS_JIT_NO_COMPILER, "this LLVM cannot generate code for this machine");
    return machines[options->instruction_set];
}

void
ls_retarget(const struct ls_options *options)
{
    LLVMTargetMachineRef machine = ls_host_machine(options);
    LLVMSetTarget(ls_ir.module, LLVMGetTargetMachineTriple(machine));
    LLVMSetModuleDataLayout(ls_ir.module, LLVMCreateTargetDataLayout(machine));
    LLVMSetModuleInlineAsm2(ls_ir.module, "", 0);
}

LLVMValueRef
ls_add_host_function(const char *name, LLVMTypeRef result, LLVMTypeRef *parameters, size_t count)
{
    LLVMValueRef function = LLVMAddFunction(
        ls_ir.module, name, LLVMFunctionType(result, parameters, (unsigned)count, false));
    ls_add_attribute(function, LS_FUNCTION, "nounwind", 0);
    /* So that a large frame cannot step over the guard at the end of the stack. */
    LLVMAddTargetDependentFunctionAttr(function, "probe-stack", "inline-asm");
    ls_sites_begin_function(function);
    return function;
}

/* At worst every value is spilled. Stack that is never touched costs nothing. */
static uint64_t
stack_bytes_for(LLVMValueRef instruction)
{
    LLVMTargetDataRef host = LLVMGetModuleDataLayout(ls_ir.module);
    if (LLVMIsAAllocaInst(instruction))
        return LLVMGetAlignment(instruction) +
               LLVMABISizeOfType(host, LLVMGetAllocatedType(instruction));
    return LLVMTypeIsSized(LLVMTypeOf(instruction))
               ? LLVMABISizeOfType(host, LLVMTypeOf(instruction))
               : 0;
}

void
ls_finish_module(struct ls_kernel *kernel, LLVMValueRef entry)
{
    ls_sites_finish();
    ls_each_function (function)
        if (!LLVMIsDeclaration(function) && function != entry)
            LLVMSetLinkage(function, LLVMInternalLinkage);
    ls_each_global (global)
        if (!LLVMIsDeclaration(global))
            LLVMSetLinkage(global, LLVMInternalLinkage);
    ls_run_passes("globaldce,function(sroa)", NULL);

    ls_each_function (function)
        ls_each_instruction (instruction, function)
            kernel->facts.stack_bytes += stack_bytes_for(instruction);
    kernel->function = entry;
}

bool
ls_is_huge(void)
{
    ls_each_function (function)
        if (LLVMCountBasicBlocks(function) > HUGE_BLOCKS)
            return true;
    return false;
}

LLVMMemoryBufferRef
ls_generate_code(const struct ls_options *options, LLVMCodeGenFileType type)
{
    if (ls_is_huge())
        LLVMParseCommandLineOptions(2, (const char *[]){"lockstep-jit", "-disable-lsr"}, "");
    LLVMMemoryBufferRef code;
    char *message;
    /* Code generation changes the module, and a listing is followed by the real thing. */
    LLVMModuleRef module = type == LLVMObjectFile ? ls_ir.module : LLVMCloneModule(ls_ir.module);
    if (LLVMTargetMachineEmitToMemoryBuffer(ls_host_machine(options), module, type, &message,
                                            &code))
        ls_refuse(LS_JIT_INTERNAL, "LLVM cannot generate code: %s", message);
    return code;
}

/* orc.c: links object files into the process with LLVM's ORC. It is built as a plug-in of its own,
 * the only part of Lockstep that brings LLVM into the program. */
#include "jit/load/bfloat.h"
#include "jit/load/load.h"

#include <llvm-c/LLJIT.h>
#include <llvm-c/LLJITUtils.h>
#include <llvm-c/Orc.h>
#include <llvm-c/Target.h>

#include <dlfcn.h>
#include <llvm-c/Core.h>
#include <pthread.h>
#include <stdio.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LLVMOrcLLJITRef jit;
static unsigned long units;

static bool
succeeded(LLVMErrorRef failure, char *error, size_t capacity)
{
    if (!failure)
        return true;
    char *message = LLVMGetErrorMessage(failure);
    snprintf(error, capacity, "cannot link the kernel: %s", message);
    LLVMDisposeErrorMessage(message);
    return false;
}

/* LLVM 19 looks for its hook among the program's symbols, so there it has to be made visible. */
static LLVMErrorRef
enable_debugging(void)
{
    LLVMErrorRef failure = LLVMOrcLLJITEnableDebugSupport(jit);
    Dl_info llvm;
    if (!failure || !dladdr((void *)LLVMOrcCreateLLJIT, &llvm) ||
        !dlopen(llvm.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL))
        return failure;
    LLVMConsumeError(failure);
    return LLVMOrcLLJITEnableDebugSupport(jit);
}

static bool
start(bool tells_debugger, char *error, size_t capacity)
{
    LLVMInitializeNativeTarget();
    return succeeded(LLVMOrcCreateLLJIT(&jit, NULL), error, capacity) &&
           (!tells_debugger || succeeded(enable_debugging(), error, capacity));
}

static LLVMOrcCSymbolMapPair
own_symbol(const char *name, uintptr_t address)
{
    return (LLVMOrcCSymbolMapPair){LLVMOrcLLJITMangleAndIntern(jit, name),
                                   {address, {LLVMJITSymbolGenericFlagsCallable, 0}}};
}

/* For what the processor lacks, machine code calls these libraries. libm brings libc. */
static LLVMErrorRef
add_support_libraries(LLVMOrcJITDylibRef unit)
{
    static const char *const names[] = {"libm.so.6", "libgcc_s.so.1"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        LLVMOrcDefinitionGeneratorRef library;
        LLVMErrorRef failure =
            LLVMOrcCreateDynamicLibrarySearchGeneratorForPath(&library, names[i], 0, NULL, NULL);
        if (failure)
            return failure;
        LLVMOrcJITDylibAddGenerator(unit, library);
    }
    LLVMOrcCSymbolMapPair own[] = {own_symbol("__truncsfbf2", (uintptr_t)ls_float_to_bfloat),
                                   own_symbol("__truncdfbf2", (uintptr_t)ls_double_to_bfloat)};
    return LLVMOrcJITDylibDefine(unit, LLVMOrcAbsoluteSymbols(own, sizeof own / sizeof *own));
}

struct lookup {
    LLVMErrorRef failure;
    ls_entry *entry;
};

static void
note_entry(LLVMErrorRef failure, LLVMOrcCSymbolMapPairs found, size_t count, void *context)
{
    struct lookup *lookup = context;
    lookup->failure = failure;
    if (!failure && count)
        lookup->entry = (ls_entry *)(uintptr_t)found[0].Sym.Address;
}

static struct lookup
link_into(LLVMOrcJITDylibRef unit, const void *object, size_t size)
{
    struct lookup lookup = {add_support_libraries(unit), NULL};
    if (!lookup.failure)
        lookup.failure = LLVMOrcLLJITAddObjectFile(
            jit, unit, LLVMCreateMemoryBufferWithMemoryRangeCopy(object, size, "kernel"));
    if (lookup.failure)
        return lookup;

    /* The session has no threads, so the answer comes before the call returns. */
    LLVMOrcCJITDylibSearchOrderElement place = {unit, LLVMOrcJITDylibLookupFlagsMatchAllSymbols};
    LLVMOrcCLookupSetElement symbol = {LLVMOrcLLJITMangleAndIntern(jit, LS_ENTRY_SYMBOL),
                                       LLVMOrcSymbolLookupFlagsRequiredSymbol};
    LLVMOrcExecutionSessionLookup(LLVMOrcLLJITGetExecutionSession(jit), LLVMOrcLookupKindStatic,
                                  &place, 1, &symbol, 1, note_entry, &lookup);
    return lookup;
}

/* Every kernel has the same entry symbol, so each gets a library of its own. */
static ls_entry *
link_object(const void *object, size_t size, void **unit, char *error, size_t capacity)
{
    char name[32];
    pthread_mutex_lock(&lock);
    snprintf(name, sizeof name, "kernel.%lu", units++);
    *unit = LLVMOrcExecutionSessionCreateBareJITDylib(LLVMOrcLLJITGetExecutionSession(jit), name);
    struct lookup lookup = link_into(*unit, object, size);
    pthread_mutex_unlock(&lock);
    return succeeded(lookup.failure, error, capacity) ? lookup.entry : NULL;
}

static void
release(void *unit)
{
    pthread_mutex_lock(&lock);
    LLVMConsumeError(LLVMOrcJITDylibClear(unit));
    pthread_mutex_unlock(&lock);
}

__attribute__((visibility("default"))) const struct ls_linker ls_orc_linker = {
    .start = start,
    .link = link_object,
    .release = release,
};

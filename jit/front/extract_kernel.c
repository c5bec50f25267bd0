/* extract_kernel.c: a module with one kernel and what it uses.
 *
 * The source is read lazily and linked into an empty module that asks for the kernel, so the
 * bodies of other kernels are never parsed. A kernel with an indirect call may reach any function
 * whose address is taken, and pays for reading them all. */
#include "jit/front/front.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/Linker.h>

#include <inttypes.h>
#include <string.h>

/* Only constants keep their value, for the optimiser to fold. */
static void
rename_variables(struct ls_data_segment segment)
{
    for (LLVMValueRef variable; (variable = ls_list_pop(&segment.variables));) {
        uint64_t *offset = ls_map_get(&segment.offsets, variable);
        const char *name = ls_format(LS_DATA_PREFIX "%" PRIu64, *offset);
        LLVMSetValueName2(variable, name, strlen(name));
        LLVMSetComdat(variable, NULL);
        bool fixed = LLVMIsGlobalConstant(variable) && !LLVMIsExternallyInitialized(variable);
        if (!fixed)
            LLVMSetInitializer(variable, NULL);
        LLVMSetLinkage(variable, fixed ? LLVMInternalLinkage : LLVMExternalLinkage);
    }
}

static void
link_on_demand(LLVMValueRef global)
{
    if (LLVMIsDeclaration(global))
        return;
    LLVMSetComdat(global, NULL);
    LLVMSetLinkage(global, LLVMInternalLinkage);
}

static LLVMValueRef
first_alias(void)
{
    return LLVMGetFirstGlobalAlias(ls_ir.module);
}

static LLVMValueRef
extract(const struct ls_request *request, bool lazily)
{
    ls_read_module(request, lazily);
    LS_EACH(LLVMValueRef, alias, first_alias(), LLVMGetNextGlobalAlias)
    {
        LLVMReplaceAllUsesWith(alias, LLVMAliasGetAliasee(alias));
        LLVMSetLinkage(alias, LLVMInternalLinkage);
    }
    struct ls_data_segment segment = ls_lay_out_data(); /* before we add variables of our own */
    if (!lazily)
        ls_lower_indirect_calls();
    rename_variables(segment);
    ls_each_global (global)
        link_on_demand(global);
    ls_each_function (function)
        link_on_demand(function);
    LLVMSetLinkage(LLVMGetNamedFunction(ls_ir.module, request->kernel), LLVMExternalLinkage);

    LLVMModuleRef source = ls_ir.module;
    ls_ir.module = LLVMModuleCreateWithNameInContext("kernel", ls_ir.context);
    if (LLVMLinkModules2(ls_ir.module, source))
        ls_refuse(LS_JIT_INVALID_IMAGE, "LLVM cannot read the kernel");
    return LLVMGetNamedFunction(ls_ir.module, request->kernel);
}

void
ls_extract_kernel(struct ls_kernel *kernel)
{
    kernel->function = extract(kernel->request, true);
    if (ls_has_indirect_calls())
        kernel->function = extract(kernel->request, false);
    ls_number_function_pointers();
}

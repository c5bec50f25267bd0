/* link_library.c: brings in what the kernel needs of the device library and of AMD's ocml.
 *
 * Besides the functions that are called by name, the device library stands in for intrinsics and
 * assembly statements (see devlib/primitives.h). What comes in may need more, so linking repeats
 * until nothing is added. What is still missing is refused later, if it is not dead code. */
#include "jit/amdgpu/amdgpu.h"
#include "jit/front/front.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>

#include <string.h>

struct library {
    LLVMMemoryBufferRef file;
    LLVMModuleRef module; /* lazy; linking uses it up */
};

static LLVMModuleRef
open_library(struct library *library)
{
    if (!library->module) {
        LLVMMemoryBufferRef view = LLVMCreateMemoryBufferWithMemoryRange(
            LLVMGetBufferStart(library->file), LLVMGetBufferSize(library->file), "library", false);
        LLVMGetBitcodeModuleInContext2(ls_ir.context, view, &library->module);
    }
    return library->module;
}

static struct library
find_library(const struct ls_request *request, const char *name)
{
    struct library library = {0};
    char *message, *path = ls_format("%s/%s", request->library_folder, name);
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &library.file, &message))
        ls_refuse(LS_JIT_NO_COMPILER, "cannot read the device library %s: %s", path, message);
    return library;
}

static LLVMValueRef
defined_in(struct library *library, const char *name, bool is_function)
{
    LLVMModuleRef module = open_library(library);
    LLVMValueRef found =
        is_function ? LLVMGetNamedFunction(module, name) : LLVMGetNamedGlobal(module, name);
    return found && !LLVMIsDeclaration(found) && LLVMGetLinkage(found) != LLVMInternalLinkage
               ? found
               : NULL;
}

static bool
is_wanted_from(struct library *library, LLVMValueRef global)
{
    return LLVMIsDeclaration(global) && LLVMGetFirstUse(global) &&
           !ls_starts_with(ls_name(global), "llvm.") && !ls_starts_with(ls_name(global), "ls.") &&
           defined_in(library, ls_name(global), LLVMIsAFunction(global));
}

static void
offer(LLVMValueRef global, struct library *preferred)
{
    if (LLVMIsDeclaration(global) || LLVMGetLinkage(global) == LLVMInternalLinkage ||
        LLVMGetLinkage(global) == LLVMPrivateLinkage || ls_starts_with(ls_name(global), "llvm."))
        return;
    LLVMSetLinkage(global, LLVMLinkOnceODRLinkage);
    if (!preferred || !LLVMIsAFunction(global) || !defined_in(preferred, ls_name(global), true))
        return;
    /* Its callers get a declaration instead, which the next round fills from `preferred`. */
    const char *name = ls_format("%s", ls_name(global));
    LLVMSetValueName2(global, "", 0);
    LLVMSetLinkage(global, LLVMInternalLinkage);
    LLVMReplaceAllUsesWith(
        global, LLVMAddFunction(LLVMGetGlobalParent(global), name, LLVMGlobalGetValueType(global)));
}

/* Returns whether it had anything to give. */
static bool
link_from(struct library *library, struct library *preferred)
{
    bool wanted = false;
    ls_each_function (function)
        wanted = wanted || is_wanted_from(library, function);
    ls_each_global (global)
        wanted = wanted || is_wanted_from(library, global);
    if (!wanted)
        return false;

    LLVMModuleRef source = open_library(library);
    LS_EACH(LLVMValueRef, function, LLVMGetFirstFunction(source), LLVMGetNextFunction)
    offer(function, preferred);
    LS_EACH(LLVMValueRef, global, LLVMGetFirstGlobal(source), LLVMGetNextGlobal)
    offer(global, preferred);
    LLVMSetTarget(source, LLVMGetTarget(ls_ir.module));
    LLVMSetDataLayout(source, LLVMGetDataLayoutStr(ls_ir.module));
    library->module = NULL;
    if (LLVMLinkModules2(ls_ir.module, source))
        ls_refuse(LS_JIT_INTERNAL, "cannot link the device library");
    return true;
}

static bool
is_aggregate(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMStructTypeKind ||
           LLVMGetTypeKind(type) == LLVMArrayTypeKind;
}

static bool
is_convertible(LLVMTypeRef from, LLVMTypeRef to)
{
    return from == to || (LLVMTypeIsSized(from) && LLVMTypeIsSized(to) && !is_aggregate(from) &&
                          !is_aggregate(to));
}

static bool
can_call_as(LLVMValueRef call, LLVMTypeRef type)
{
    unsigned count = LLVMCountParamTypes(type);
    if (LLVMGetNumArgOperands(call) != count ||
        (LLVMGetFirstUse(call) && !is_convertible(LLVMGetReturnType(type), LLVMTypeOf(call))))
        return false;
    LLVMTypeRef *types = LS_NEW(LLVMTypeRef, count);
    LLVMGetParamTypes(type, types);
    for (unsigned i = 0; i < count; i++)
        if (!is_convertible(LLVMTypeOf(LLVMGetOperand(call, i)), types[i]))
            return false;
    return true;
}

/* PTX passes a pointer as its generic address, which is longer than a private or shared one. */
static LLVMValueRef
build_argument(LLVMValueRef value, LLVMTypeRef type)
{
    if (ls_is_pointer(type) && LLVMTypeOf(value) == ls_ir.i64)
        value = ls_build_conversion(value, ls_ir.pointer);
    return ls_build_conversion(value, type);
}

static void
redirect(LLVMValueRef call, LLVMValueRef function)
{
    unsigned count = LLVMCountParams(function);
    LLVMValueRef *arguments = LS_NEW(LLVMValueRef, count);
    ls_build_before(call);
    for (unsigned i = 0; i < count; i++)
        arguments[i] =
            build_argument(LLVMGetOperand(call, i), LLVMTypeOf(LLVMGetParam(function, i)));
    LLVMValueRef result = ls_build_call(function, arguments, count);
    ls_replace(call, LLVMGetFirstUse(call) ? ls_build_conversion(result, LLVMTypeOf(call)) : NULL);
}

static const char *
stand_in_name(LLVMValueRef call)
{
    if (LLVMIsAInlineAsm(LLVMGetCalledValue(call)))
        return ls_amdgpu_assembly_function(call);
    if (!ls_calls_intrinsic(call, "llvm."))
        return NULL;
    char *name = ls_format("__ls_%s", ls_name(ls_callee(call)));
    for (char *dot; (dot = strchr(name, '.'));)
        *dot = '_';
    return name;
}

static bool
use_stand_in(LLVMValueRef call, struct library *library)
{
    const char *name = stand_in_name(call);
    LLVMValueRef model = name ? defined_in(library, name, true) : NULL;
    /* A stand-in may itself use the intrinsic that it stands for. */
    if (!model || strcmp(ls_name(ls_function_of(call)), name) == 0 ||
        !can_call_as(call, LLVMGlobalGetValueType(model)))
        return false;
    redirect(call, LLVMGetOrInsertFunction(ls_ir.module, name, strlen(name),
                                           LLVMGlobalGetValueType(model)));
    return true;
}

/* Headers and libraries of different ages disagree on address spaces and conventions. */
static void
match_callee(LLVMValueRef call, LLVMValueRef callee)
{
    LLVMTypeRef type = LLVMGlobalGetValueType(callee);
    if (LLVMGetCalledFunctionType(call) == type)
        LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(callee));
    else if (can_call_as(call, type))
        redirect(call, callee);
    else
        ls_refuse_at(call, LS_JIT_UNRESOLVED,
                     "%s is called with other types than it is defined with",
                     ls_demangled(ls_name(callee)));
}

bool
ls_library_defines(const struct ls_request *request, const char *function)
{
    static struct library own, ocml;
    if (!own.file) {
        own = find_library(request, "devlib.bc");
        ocml = find_library(request, "ocml.bc");
    }
    return defined_in(&own, function, true) || defined_in(&ocml, function, true);
}

void
ls_link_library(struct ls_kernel *kernel)
{
    struct library own = find_library(kernel->request, "devlib.bc");
    struct library ocml = find_library(kernel->request, "ocml.bc");
    for (bool changed = true; changed;) {
        changed = false;
        struct ls_list all = ls_all_instructions();
        for (LLVMValueRef instruction; (instruction = ls_list_pop(&all));)
            if (LLVMIsACallInst(instruction))
                changed |= use_stand_in(instruction, &own);
        changed |= link_from(&own, NULL) || link_from(&ocml, &own);
    }
    struct ls_list all = ls_all_instructions();
    for (LLVMValueRef instruction; (instruction = ls_list_pop(&all));)
        if (ls_callee(instruction) && !LLVMIsDeclaration(ls_callee(instruction)))
            match_callee(instruction, ls_callee(instruction));
    ls_declare_primitives();
}

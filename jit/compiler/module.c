/* module.c: reads a module, from bitcode or text, and knows how its kernels take arguments. */
#include "jit/compiler/compiler.h"
#include "jit/compiler/static_variables.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/IRReader.h>

#include <string.h>

/* For IR that was written without one. */
static const char DEVICE_TRIPLE[] = "amdgcn-amd-amdhsa";
static const char DEVICE_LAYOUT[] =
    "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32"
    "-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1";

static LLVMModuleRef
parse(const struct ls_request *request, bool lazily)
{
    LLVMModuleRef module;
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRangeCopy(request->module, request->module_size, "module");
    bool is_bitcode = request->module_size >= 4 && memcmp(request->module, "BC\xc0\xde", 4) == 0;
    if (is_bitcode && lazily && !LLVMGetBitcodeModuleInContext2(ls_ir.context, buffer, &module))
        return module;
    char *message;
    if (LLVMParseIRInContext2(ls_ir.context, buffer, &module, &message))
        ls_refuse(LS_JIT_INVALID_IMAGE, "%s: %.300s",
                  is_bitcode ? "the LLVM bitcode is damaged, or from a newer LLVM"
                             : "the image is neither a code object nor valid LLVM IR",
                  message);
    return module;
}

/* Offsets and function numbers go by name, and LLVM renames nothing that has one. */
static void
name_if_unnamed(LLVMValueRef value, unsigned *count)
{
    if (*ls_name(value))
        return;
    const char *name = ls_format("unnamed.%u", ++*count);
    LLVMSetValueName2(value, name, strlen(name));
}

void
ls_new_module(void)
{
    ls_ir.module = LLVMModuleCreateWithNameInContext("module", ls_ir.context);
    LLVMSetTarget(ls_ir.module, DEVICE_TRIPLE);
    LLVMSetDataLayout(ls_ir.module, DEVICE_LAYOUT);
    ls_ir.layout = LLVMCreateTargetData(DEVICE_LAYOUT);
}

void
ls_read_module(const struct ls_request *request, bool lazily)
{
    ls_ir.module = parse(request, lazily);
    const char *triple = LLVMGetTarget(ls_ir.module);
    if (!*triple)
        LLVMSetTarget(ls_ir.module, DEVICE_TRIPLE);
    else if (!ls_starts_with(triple, "amdgcn"))
        ls_refuse(LS_JIT_NO_BINARY, "the module is for %s; build it for %s", triple, DEVICE_TRIPLE);
    if (!*LLVMGetDataLayoutStr(ls_ir.module))
        LLVMSetDataLayout(ls_ir.module, DEVICE_LAYOUT);
    ls_ir.layout = LLVMCreateTargetData(LLVMGetDataLayoutStr(ls_ir.module));

    ls_bind_static_variables(ls_ir.module);
    unsigned unnamed = 0;
    ls_each_function (function)
        name_if_unnamed(function, &unnamed);
    ls_each_global (global) {
        name_if_unnamed(global, &unnamed);
        if (strcmp(ls_name(global), "llvm.global_ctors") == 0 &&
            LLVMGetArrayLength2(LLVMGlobalGetValueType(global)) > 0)
            ls_refuse(LS_JIT_UNSUPPORTED, "constructors that run on the device are not supported");
        if (ls_starts_with(ls_name(global), "llvm."))
            LLVMDeleteGlobal(global);
    }
}

/* The C API has no call for it, but the old pass manager reads a function before it runs. */
void
ls_read_body(LLVMValueRef function)
{
    if (LLVMIsDeclaration(function) || LLVMGetFirstBasicBlock(function))
        return;
    LLVMPassManagerRef no_passes = LLVMCreateFunctionPassManagerForModule(ls_ir.module);
    LLVMRunFunctionPassManager(no_passes, function);
    LLVMDisposePassManager(no_passes);
}

const char *
ls_verify_module(void)
{
    char *message;
    return LLVMVerifyModule(ls_ir.module, LLVMReturnStatusAction, &message) ? message : NULL;
}

struct ls_argument *
ls_lay_out_arguments(LLVMValueRef kernel, uint32_t *end, uint32_t *largest)
{
    struct ls_argument *arguments = LS_NEW(struct ls_argument, LLVMCountParams(kernel));
    *end = 0;
    *largest = 16;
    for (unsigned i = 0; i < LLVMCountParams(kernel); i++) {
        LLVMAttributeRef in_place = ls_get_attribute(kernel, i + 1, "byref");
        LLVMAttributeRef stated = in_place ? ls_get_attribute(kernel, i + 1, "align") : NULL;
        LLVMTypeRef type =
            in_place ? LLVMGetTypeAttributeValue(in_place) : LLVMTypeOf(LLVMGetParam(kernel, i));
        uint32_t alignment = stated ? (uint32_t)LLVMGetEnumAttributeValue(stated)
                                    : LLVMABIAlignmentOfType(ls_ir.layout, type);
        arguments[i] = (struct ls_argument){(uint32_t)ls_round_up(*end, alignment),
                                            (uint32_t)ls_size_of(type)};
        *end = arguments[i].offset + arguments[i].size;
        *largest = alignment > *largest ? alignment : *largest;
    }
    return arguments;
}

bool
ls_is_from_ptx(void)
{
    return LLVMGetModuleFlag(ls_ir.module, LS_PTX_MODULE_FLAG, strlen(LS_PTX_MODULE_FLAG));
}

/* ir.c: the context of a request, and questions about values and types. */
#include "jit/compiler/ir.h"

#include <llvm-c/ErrorHandling.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include <string.h>

struct ls_ir ls_ir;

static enum ls_jit_code blamed;

static void
on_fatal_error(const char *reason)
{
    ls_refuse(blamed, "LLVM: %s", reason);
}

static void
on_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *unused)
{
    (void)unused;
    if (LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSError)
        on_fatal_error(LLVMGetDiagInfoDescription(diagnostic));
}

void
ls_ir_start(enum ls_jit_code blame)
{
    blamed = blame;
    LLVMContextRef context = LLVMContextCreate();
    LLVMInstallFatalErrorHandler(on_fatal_error);
    LLVMContextSetDiagnosticHandler(context, on_diagnostic, NULL);
    ls_ir = (struct ls_ir){
        .context = context,
        .builder = LLVMCreateBuilderInContext(context),
        .none = LLVMVoidTypeInContext(context),
        .i1 = LLVMInt1TypeInContext(context),
        .i8 = LLVMInt8TypeInContext(context),
        .i16 = LLVMInt16TypeInContext(context),
        .i32 = LLVMInt32TypeInContext(context),
        .i64 = LLVMInt64TypeInContext(context),
        .i128 = LLVMInt128TypeInContext(context),
        .f32 = LLVMFloatTypeInContext(context),
        .f64 = LLVMDoubleTypeInContext(context),
        .pointer = LLVMPointerTypeInContext(context, LS_SPACE_FLAT),
    };
}

void
ls_run_passes(const char *passes, LLVMTargetMachineRef machine)
{
    LLVMErrorRef failure = LLVMRunPasses(ls_ir.module, ls_spell_passes(passes), machine,
                                         LLVMCreatePassBuilderOptions());
    if (failure)
        on_fatal_error(LLVMGetErrorMessage(failure));
}

static LLVMValueRef
first_from(LLVMBasicBlockRef block)
{
    while (block && !LLVMGetFirstInstruction(block))
        block = LLVMGetNextBasicBlock(block);
    return block ? LLVMGetFirstInstruction(block) : NULL;
}

LLVMValueRef
ls_first_instruction(LLVMValueRef function)
{
    return first_from(LLVMGetFirstBasicBlock(function));
}

LLVMValueRef
ls_next_instruction(LLVMValueRef instruction)
{
    LLVMValueRef next = LLVMGetNextInstruction(instruction);
    return next ? next : first_from(LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction)));
}

struct ls_list
ls_all_instructions(void)
{
    struct ls_list all = {0};
    ls_each_function (function)
        ls_each_instruction (instruction, function)
            ls_list_add(&all, instruction);
    return all;
}

struct ls_list
ls_users(LLVMValueRef value)
{
    struct ls_list users = {0};
    struct ls_map seen = {0};
    ls_each_use (use, value)
        if (ls_map_mark(&seen, LLVMGetUser(use)))
            ls_list_add(&users, LLVMGetUser(use));
    return users;
}

const char *
ls_name(LLVMValueRef value)
{
    size_t length;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

/* The C++ library's demangler has a C interface. */
char *cxa_demangle(const char *name, char *buffer, size_t *length,
                   int *status) __asm__("__cxa_demangle");

const char *
ls_demangled(const char *name)
{
    const char *plain = ls_starts_with(name, "_Z") ? cxa_demangle(name, NULL, NULL, NULL) : NULL;
    return plain ? plain : name;
}

LLVMOpcode
ls_opcode(LLVMValueRef value)
{
    return LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : LLVMGetInstructionOpcode(value);
}

LLVMValueRef
ls_function_of(LLVMValueRef instruction)
{
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

LLVMValueRef
ls_callee(LLVMValueRef instruction)
{
    return LLVMIsACallInst(instruction) ? LLVMIsAFunction(LLVMGetCalledValue(instruction)) : NULL;
}

bool
ls_calls_intrinsic(LLVMValueRef instruction, const char *prefix)
{
    LLVMValueRef callee = ls_callee(instruction);
    return callee && ls_starts_with(ls_name(callee), prefix);
}

bool
ls_is_kernel(LLVMValueRef function)
{
    return LLVMGetFunctionCallConv(function) == LLVMAMDGPUKERNELCallConv &&
           !LLVMIsDeclaration(function);
}

bool
ls_is_dynamic_alloca(LLVMValueRef instruction)
{
    return LLVMIsAAllocaInst(instruction) && !LLVMIsAConstantInt(LLVMGetOperand(instruction, 0));
}

bool
ls_constant_value(LLVMValueRef value, int64_t *number)
{
    if (!LLVMIsAConstantInt(value) || !ls_is_integer(LLVMTypeOf(value)) ||
        LLVMGetIntTypeWidth(LLVMTypeOf(value)) > 64)
        return false;
    *number = LLVMConstIntGetSExtValue(value);
    return true;
}

int
ls_address_operand(LLVMValueRef instruction)
{
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMLoad:
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
        return 0;
    case LLVMStore:
        return 1;
    default:
        return -1;
    }
}

LLVMTypeRef
ls_accessed_type(LLVMValueRef access)
{
    if (LLVMIsALoadInst(access))
        return LLVMTypeOf(access);
    return LLVMTypeOf(LLVMGetOperand(access, LLVMIsAStoreInst(access) ? 0 : 1));
}

bool
ls_is_integer(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMIntegerTypeKind;
}

bool
ls_is_pointer(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMPointerTypeKind;
}

bool
ls_is_vector(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind;
}

LLVMTypeRef
ls_element_type(LLVMTypeRef type)
{
    return ls_is_vector(type) ? LLVMGetElementType(type) : type;
}

LLVMTypeRef
ls_shaped_like(LLVMTypeRef element, LLVMTypeRef like)
{
    return ls_is_vector(like) ? LLVMVectorType(element, LLVMGetVectorSize(like)) : element;
}

uint64_t
ls_size_of(LLVMTypeRef type)
{
    return LLVMABISizeOfType(ls_ir.layout, type);
}

uint64_t
ls_alignment_of_global(LLVMValueRef global)
{
    unsigned stated = LLVMGetAlignment(global);
    return stated ? stated : LLVMABIAlignmentOfType(ls_ir.layout, LLVMGlobalGetValueType(global));
}

struct ls_step *
ls_steps(LLVMValueRef gep)
{
    unsigned count = (unsigned)LLVMGetNumOperands(gep) - 1;
    struct ls_step *steps = LS_NEW(struct ls_step, count);
    LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef index = LLVMGetOperand(gep, i + 1);
        int64_t number = 0;
        bool constant = ls_constant_value(index, &number);
        if (i > 0 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            steps[i].constant = (int64_t)LLVMOffsetOfElement(ls_ir.layout, type, (unsigned)number);
            type = LLVMStructGetTypeAtIndex(type, (unsigned)number);
            continue;
        }
        if (i > 0)
            type = LLVMGetElementType(type);
        if (constant)
            steps[i].constant = (int64_t)((uint64_t)number * ls_size_of(type));
        else
            steps[i] = (struct ls_step){index, (int64_t)ls_size_of(type), 0};
    }
    return steps;
}

unsigned
ls_attribute_kind(const char *name)
{
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

void
ls_add_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name, uint64_t value)
{
    LLVMAddAttributeAtIndex(function, index,
                            LLVMCreateEnumAttribute(ls_ir.context, ls_attribute_kind(name), value));
}

LLVMAttributeRef
ls_get_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name)
{
    return LLVMGetEnumAttributeAtIndex(function, index, ls_attribute_kind(name));
}

void
ls_remove_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name)
{
    LLVMRemoveEnumAttributeAtIndex(function, index, ls_attribute_kind(name));
}

void
ls_add_call_attribute(LLVMValueRef call, LLVMAttributeIndex index, const char *name, uint64_t value)
{
    LLVMAddCallSiteAttribute(
        call, index, LLVMCreateEnumAttribute(ls_ir.context, ls_attribute_kind(name), value));
}

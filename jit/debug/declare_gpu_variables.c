/* declare_gpu_variables.c: lets the debugger name what has no address of its own here: threadIdx
 * and its kin, and the variables in shared memory and in the data segment. Each becomes a local
 * variable, so it has the right value in every thread's frames. */
#include "jit/debug/debug.h"
#include "jit/front/front.h"

#include <string.h>

enum {
    DW_ATE_FLOAT = 4,
    DW_ATE_SIGNED = 5,
    DW_ATE_UNSIGNED = 7,
    DW_OP_DEREF = 6,
};

static LLVMDIBuilderRef debug;

static LLVMMetadataRef
basic_type(const char *name, uint64_t bits, unsigned encoding)
{
    return LLVMDIBuilderCreateBasicType(debug, name, strlen(name), bits, encoding, LLVMDIFlagZero);
}

static LLVMMetadataRef
array_type(LLVMMetadataRef element, uint64_t count)
{
    LLVMMetadataRef range = LLVMDIBuilderGetOrCreateSubrange(debug, 0, (int64_t)count);
    return LLVMDIBuilderCreateArrayType(debug, count * LLVMDITypeGetSizeInBits(element), 0, element,
                                        &range, 1);
}

/* For a variable that the source's debug information leaves out. IR has no signs or field names. */
static LLVMMetadataRef
describe_type(LLVMTypeRef type)
{
    uint64_t size = ls_size_of(type);
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        return array_type(describe_type(LLVMGetElementType(type)), LLVMGetArrayLength2(type));
    if (type == ls_ir.f32 || type == ls_ir.f64)
        return basic_type(size == 4 ? "float" : "double", 8 * size, DW_ATE_FLOAT);
    if (ls_is_integer(type))
        return basic_type(ls_format("int%u_t", 8 * (unsigned)size), 8 * size, DW_ATE_SIGNED);
    return array_type(describe_type(ls_ir.i8), size);
}

static LLVMMetadataRef
index_type(void)
{
    static LLVMMetadataRef type;
    if (type)
        return type;
    LLVMMetadataRef axes[3], word = basic_type("unsigned int", 32, DW_ATE_UNSIGNED);
    for (uint64_t i = 0; i < 3; i++)
        axes[i] = LLVMDIBuilderCreateMemberType(debug, NULL, &"xyz"[i], 1, NULL, 0, 32, 0, 32 * i,
                                                LLVMDIFlagZero, word);
    return type = LLVMDIBuilderCreateStructType(debug, NULL, "uint3", 5, NULL, 0, 96, 0,
                                                LLVMDIFlagZero, NULL, axes, 3, 0, NULL, "", 0);
}

/* What the debugger shows as a frame: a function, or a copy of one that clang has inlined. */
struct frame {
    LLVMMetadataRef subprogram, inlined_at;
};

static struct frame
frame_of(LLVMValueRef instruction)
{
    LLVMMetadataRef location = ls_debuggable_location(instruction);
    if (!location)
        return (struct frame){LLVMGetSubprogram(ls_function_of(instruction)), NULL};
    LLVMMetadataRef scope = LLVMDILocationGetScope(location);
    while (LLVMGetMetadataKind(scope) != LLVMDISubprogramMetadataKind)
        scope = ls_node_operand(scope, LS_BLOCK_SCOPE);
    return (struct frame){scope, LLVMDILocationGetInlinedAt(location)};
}

/* Stores the value where the builder stands. With `is_address`, the variable is what it points to.
 */
static void
declare(struct frame frame, const char *name, LLVMMetadataRef type, LLVMValueRef value,
        bool is_address)
{
    LLVMMetadataRef scope = frame.subprogram;
    unsigned line = LLVMDISubprogramGetLine(scope);
    LLVMValueRef room = LLVMBuildAlloca(LS_B, LLVMTypeOf(value), "");
    LLVMDIBuilderInsertDeclareRecordBefore(
        debug, room,
        LLVMDIBuilderCreateAutoVariable(debug, scope, name, strlen(name), LLVMDIScopeGetFile(scope),
                                        line, type, false, LLVMDIFlagZero, 0),
        LLVMDIBuilderCreateExpression(debug, &(uint64_t){DW_OP_DEREF}, is_address),
        LLVMDIBuilderCreateDebugLocation(ls_ir.context, line, 0, scope, frame.inlined_at),
        LLVMBuildStore(LS_B, value, room));
}

static void
declare_indices(struct frame frame)
{
    static const char *const names[] = {[LS_THREAD_ID] = "threadIdx",
                                        [LS_BLOCK_ID] = "blockIdx",
                                        [LS_BLOCK_DIM] = "blockDim",
                                        [LS_GRID_DIM] = "gridDim"};
    for (enum ls_primitive primitive = LS_THREAD_ID; primitive <= LS_GRID_DIM; primitive++) {
        LLVMValueRef value = LLVMGetPoison(LLVMArrayType2(ls_ir.i32, 3));
        for (unsigned axis = 0; axis < 3; axis++)
            value = LLVMBuildInsertValue(LS_B, value, ls_build_axis(primitive, axis), axis, "");
        declare(frame, names[primitive], index_type(), value, false);
    }
}

static LLVMMetadataRef
source_variable(LLVMValueRef global)
{
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(global, &count);
    for (unsigned i = 0; i < count; i++) {
        LLVMMetadataRef node = LLVMValueMetadataEntriesGetMetadata(entries, i);
        if (LLVMGetMetadataKind(node) == LLVMDIGlobalVariableExpressionMetadataKind)
            return LLVMDIGlobalVariableExpressionGetVariable(node);
    }
    return NULL;
}

static void
declare_global(struct frame frame, LLVMValueRef global)
{
    LLVMValueRef address = LLVMConstPointerCast(global, ls_ir.pointer);
    LLVMMetadataRef variable = source_variable(global);
    LLVMMetadataRef label = variable ? ls_node_operand(variable, LS_VARIABLE_NAME) : NULL;
    if (label) {
        unsigned length;
        const char *name = LLVMGetMDString(LLVMMetadataAsValue(ls_ir.context, label), &length);
        declare(frame, ls_format("%.*s", (int)length, name),
                ls_node_operand(variable, LS_VARIABLE_TYPE), address, true);
    } else if (ls_is_shared_variable(global)) {
        const char *whole = ls_demangled(ls_name(global)), *colon = strrchr(whole, ':');
        LLVMTypeRef type = LLVMGlobalGetValueType(global);
        /* Dynamic shared memory has no length, so it is shown as a pointer. */
        bool sized = ls_size_of(type) > 0 || LLVMGetTypeKind(type) != LLVMArrayTypeKind;
        declare(frame, colon ? colon + 1 : whole,
                sized ? describe_type(type)
                      : LLVMDIBuilderCreatePointerType(
                            debug, describe_type(LLVMGetElementType(type)), 64, 0, 0, "", 0),
                address, sized);
    }
}

/* `seen` holds the globals that the frame has already. */
static void
declare_globals_in(LLVMValueRef value, struct frame frame, struct ls_map *seen)
{
    if (LLVMIsAGlobalVariable(value) && ls_map_mark(seen, value))
        declare_global(frame, value);
    else if (LLVMIsAConstantExpr(value))
        declare_globals_in(LLVMGetOperand(value, 0), frame, seen);
}

static void
declare_in_function(LLVMValueRef function)
{
    struct ls_map frames = {0}; /* to the globals that each has seen */
    ls_build_at_start(function);
    ls_each_instruction (instruction, function) {
        struct frame frame = frame_of(instruction);
        const void *key = frame.inlined_at ? frame.inlined_at : frame.subprogram;
        if (!ls_map_get(&frames, key)) {
            ls_map_put(&frames, key, LS_NEW(struct ls_map, 1));
            declare_indices(frame);
        }
        for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
            declare_globals_in(LLVMGetOperand(instruction, (unsigned)i), frame,
                               ls_map_get(&frames, key));
    }
}

void
ls_declare_gpu_variables(struct ls_kernel *kernel)
{
    (void)kernel;
    debug = LLVMCreateDIBuilder(ls_ir.module);
    ls_each_function (function)
        if (ls_is_users_function(function))
            declare_in_function(function);
}

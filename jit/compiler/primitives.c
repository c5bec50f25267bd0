/* primitives.c: see primitives.h. */
#include "jit/compiler/primitives.h"

#include "jit/compiler/sites.h"

#include <string.h>

/* Values of LLVM's `memory` attribute: two bits for each kind of memory. */
enum { NO_MEMORY = 0, INACCESSIBLE_MEMORY = 3 << 2 };

/* Signatures give the result first: v void, b i1, i i32, l i64, q i128, p pointer. */
static const struct {
    const char *name, *signature;
} TABLE[] = {
    [LS_THREAD_ID] = {"ls.thread_id", "ii"},
    [LS_BLOCK_ID] = {"ls.block_id", "ii"},
    [LS_BLOCK_DIM] = {"ls.block_dim", "ii"},
    [LS_GRID_DIM] = {"ls.grid_dim", "ii"},
    [LS_WARP_SIZE] = {"ls.warp_size", "i"},
    [LS_LANE_ID] = {"ls.lane_id", "i"},
    [LS_ARCHITECTURE] = {"ls.architecture", "i"},
    [LS_IS_COOPERATIVE] = {"ls.is_cooperative", "b"},
    [LS_SHARED_BASE] = {"ls.shared_base", "p"},
    [LS_STATIC_SHARED_BYTES] = {"ls.static_shared_bytes", "i"},
    [LS_DYNAMIC_SHARED_BYTES] = {"ls.dynamic_shared_bytes", "i"},
    [LS_IS_PRIVATE] = {"ls.is_private", "bp"},
    [LS_FRAME] = {"ls.frame", "p"},
    [LS_ARGUMENTS] = {"ls.arguments", "p"},
    [LS_CHUNK] = {"ls.chunk", "i"},
    [LS_LANE] = {"ls.lane", "i"},
    [LS_WARP_BARRIER] = {"ls.warp_barrier", "v"},
    [LS_BARRIER] = {"ls.barrier", "v"},
    [LS_GRID_BARRIER] = {"ls.grid_barrier", "v"},
    [LS_YIELD] = {"ls.yield", "v"},
    [LS_BALLOT] = {"ls.ballot", "qb"},
    [LS_SHUFFLE] = {"ls.shuffle", "iii"},
    [LS_FIRST_LANE] = {"ls.first_lane", "ii"},
    [LS_SERVICE] = {"ls.service", "lillll"},
    [LS_PROBE] = {"ls.probe", "iippili"},
    [LS_NAME_LANES] = {"ls.name_lanes", "vq"},
    [LS_REJOIN] = {"ls.rejoin", "v"},
};

static LLVMTypeRef
type_of_letter(char letter)
{
    LLVMTypeRef types[] = {ls_ir.none, ls_ir.i1, ls_ir.i32, ls_ir.i64, ls_ir.i128, ls_ir.pointer};
    static const char letters[] = "vbilqp";
    return types[strchr(letters, letter) - letters];
}

static LLVMTypeRef
function_type(const char *signature)
{
    LLVMTypeRef parameters[8];
    unsigned count = 0;
    for (const char *letter = signature + 1; *letter; letter++)
        parameters[count++] = type_of_letter(*letter);
    return LLVMFunctionType(type_of_letter(signature[0]), parameters, count, false);
}

static void
set_attributes(LLVMValueRef function, enum ls_primitive primitive)
{
    ls_add_attribute(function, LS_FUNCTION, "nounwind", 0);
    if (ls_is_pure_primitive(primitive)) {
        ls_remove_attribute(function, LS_FUNCTION, "convergent");
        ls_add_attribute(function, LS_FUNCTION, "speculatable", 0);
        ls_add_attribute(function, LS_FUNCTION, "memory", NO_MEMORY);
    } else {
        ls_add_attribute(function, LS_FUNCTION, "convergent", 0);
        if (primitive >= LS_BALLOT)
            ls_add_attribute(function, LS_FUNCTION, "memory", INACCESSIBLE_MEMORY);
    }
    if (primitive != LS_SERVICE && primitive != LS_PROBE)
        ls_add_attribute(function, LS_FUNCTION, "willreturn", 0);
}

static LLVMValueRef
declaration(enum ls_primitive primitive)
{
    LLVMValueRef function = LLVMGetNamedFunction(ls_ir.module, TABLE[primitive].name);
    if (function)
        return function;
    function = LLVMAddFunction(ls_ir.module, TABLE[primitive].name,
                               function_type(TABLE[primitive].signature));
    set_attributes(function, primitive);
    return function;
}

void
ls_declare_primitives(void)
{
    for (enum ls_primitive primitive = LS_THREAD_ID; primitive < LS_COUNT_OF(TABLE); primitive++) {
        set_attributes(declaration(primitive), primitive);
        struct ls_list calls = ls_calls_of(primitive);
        for (LLVMValueRef call; (call = ls_list_pop(&calls));) {
            if (LLVMGetCalledFunctionType(call) != function_type(TABLE[primitive].signature))
                ls_refuse_at(call, LS_JIT_UNSUPPORTED, "%s is called with the wrong types",
                             TABLE[primitive].name);
            LLVMRemoveCallSiteEnumAttribute(call, LS_FUNCTION, ls_attribute_kind("convergent"));
        }
    }
}

static enum ls_primitive
primitive_named(const char *name)
{
    if (ls_starts_with(name, "ls."))
        for (enum ls_primitive primitive = LS_THREAD_ID; primitive < LS_COUNT_OF(TABLE);
             primitive++)
            if (strcmp(name, TABLE[primitive].name) == 0)
                return primitive;
    return LS_NO_PRIMITIVE;
}

enum ls_primitive
ls_primitive_of(LLVMValueRef value)
{
    LLVMValueRef callee = ls_callee(value);
    return callee ? primitive_named(ls_name(callee)) : LS_NO_PRIMITIVE;
}

bool
ls_is_primitive(LLVMValueRef function)
{
    return primitive_named(ls_name(function)) != LS_NO_PRIMITIVE;
}

struct ls_list
ls_calls_of(enum ls_primitive primitive)
{
    return ls_users(declaration(primitive));
}

LLVMValueRef
ls_build_primitive(enum ls_primitive primitive, LLVMValueRef *arguments)
{
    unsigned count = (unsigned)strlen(TABLE[primitive].signature) - 1;
    return ls_build_call(declaration(primitive), arguments, count);
}

LLVMValueRef
ls_build_axis(enum ls_primitive primitive, unsigned axis)
{
    return ls_build_primitive(primitive, (LLVMValueRef[]){ls_i32(axis)});
}

LLVMValueRef
ls_build_service(unsigned which, const LLVMValueRef *arguments, unsigned count)
{
    LLVMValueRef all[5] = {ls_i32(which)};
    for (unsigned i = 0; i < 4; i++)
        all[i + 1] = i < count ? ls_build_conversion(arguments[i], ls_ir.i64) : ls_i64(0);
    return ls_build_primitive(LS_SERVICE, all);
}

unsigned
ls_constant_argument(LLVMValueRef call, unsigned limit)
{
    int64_t number;
    if (!ls_constant_value(LLVMGetOperand(call, 0), &number) || number < 0 || number >= limit)
        ls_refuse_at(call, LS_JIT_UNSUPPORTED, "%s needs a constant below %u",
                     ls_name(ls_callee(call)), limit);
    return (unsigned)number;
}

LLVMValueRef
ls_build_frame_field(LLVMValueRef frame, size_t offset)
{
    return ls_build_offset(frame, ls_i64((int64_t)offset));
}

LLVMValueRef
ls_build_frame_load(LLVMValueRef frame, size_t offset, LLVMTypeRef type)
{
    return ls_build_load(type, ls_build_frame_field(frame, offset), 4);
}

void
ls_build_wait(LLVMValueRef frame, enum ls_wait kind)
{
    LLVMValueRef wait = ls_build_frame_load(frame, LS_IN_FRAME(wait), ls_ir.pointer);
    LLVMBuildCall2(LS_B, function_type("vpi"), wait, (LLVMValueRef[]){frame, ls_i32(kind)}, 2, "");
}

LLVMValueRef
ls_build_service_call(LLVMValueRef frame, LLVMValueRef which, LLVMValueRef lane, uint32_t site,
                      const LLVMValueRef *operands)
{
    LLVMValueRef service = ls_build_frame_load(frame, LS_IN_FRAME(service), ls_ir.pointer);
    LLVMValueRef all[] = {frame,       which,       lane,        ls_i32(site),
                          operands[0], operands[1], operands[2], operands[3]};
    return LLVMBuildCall2(LS_B, function_type("lpiiillll"), service, all, LS_COUNT_OF(all), "");
}

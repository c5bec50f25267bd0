/* origins.c: the pointer that each address derives from, so that an access can be held against the
 * bounds of its own array even where it lands in another.
 *
 * Offsets and casts keep the origin. A phi or a select of pointers gets a twin that chooses among
 * their origins. A pointer that comes out of memory, a call or an integer is its own origin. */
#include "jit/front/front.h"
#include "jit/probe/probes.h"

#include <string.h>

static struct ls_map origins, numbers;

LLVMValueRef
ls_strip_offsets(LLVMValueRef pointer, int64_t *offset)
{
    uint64_t sum = 0;
    bool is_constant = true;
    for (;; pointer = LLVMGetOperand(pointer, 0)) {
        LLVMOpcode opcode = ls_opcode(pointer);
        if (opcode == LLVMAddrSpaceCast || opcode == LLVMFreeze)
            continue;
        if (opcode != LLVMGetElementPtr || ls_is_vector(LLVMTypeOf(pointer)))
            break;
        const struct ls_step *steps = ls_steps(pointer);
        for (int i = 0; i + 1 < LLVMGetNumOperands(pointer); i++) {
            sum += (uint64_t)steps[i].constant;
            is_constant &= !steps[i].index;
        }
    }
    if (offset)
        *offset = is_constant ? (int64_t)sum : INT64_MIN;
    return pointer;
}

static LLVMAttributeRef
by_reference(LLVMValueRef value)
{
    LLVMValueRef function = LLVMIsAArgument(value) ? LLVMGetParamParent(value) : NULL;
    for (unsigned i = 0; function && ls_is_kernel(function) && i < LLVMCountParams(function); i++)
        if (LLVMGetParam(function, i) == value)
            return ls_get_attribute(function, i + 1, "byref");
    return NULL;
}

enum ls_memory_space
ls_space_of_pointer(LLVMValueRef pointer)
{
    LLVMValueRef root = ls_strip_offsets(pointer, NULL);
    if (LLVMIsAAllocaInst(root))
        return LS_MEMORY_SPACE_PRIVATE;
    if (by_reference(root))
        return LS_MEMORY_SPACE_ARGUMENT;
    if (ls_primitive_of(root) == LS_SHARED_BASE)
        return LS_MEMORY_SPACE_SHARED;
    unsigned own = LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
    switch (own ? own : LLVMGetPointerAddressSpace(LLVMTypeOf(root))) {
    case LS_SPACE_GLOBAL:
        return LS_MEMORY_SPACE_GLOBAL;
    case LS_SPACE_CONSTANT:
        return LS_MEMORY_SPACE_CONSTANT;
    case LS_SPACE_SHARED:
        return LS_MEMORY_SPACE_SHARED;
    case LS_SPACE_PRIVATE:
        return LS_MEMORY_SPACE_PRIVATE;
    default:
        return LS_MEMORY_SPACE_UNKNOWN;
    }
}

/* Without the function that it is declared in. The runtime knows the data segment's names. */
static const char *
name_of_variable(LLVMValueRef global)
{
    if (ls_starts_with(ls_name(global), LS_DATA_PREFIX))
        return "";
    const char *name = ls_demangled(ls_name(global)), *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

static uint32_t
add_object(LLVMValueRef root)
{
    enum ls_memory_space space = ls_space_of_pointer(root);
    if (LLVMIsAGlobalVariable(root)) {
        bool is_dynamic = ls_is_shared_variable(root) && LLVMIsDeclaration(root);
        return ls_add_object(name_of_variable(root),
                             is_dynamic ? LS_UNSIZED : ls_size_of(LLVMGlobalGetValueType(root)),
                             space, 0);
    }
    if (space == LS_MEMORY_SPACE_ARGUMENT)
        return ls_add_object("", ls_size_of(LLVMGetTypeAttributeValue(by_reference(root))), space,
                             0);
    if (!LLVMIsAAllocaInst(root))
        return 0;

    uint64_t size = ls_size_of(LLVMGetAllocatedType(root));
    return ls_add_object("",
                         ls_is_dynamic_alloca(root)
                             ? LS_UNSIZED
                             : size * LLVMConstIntGetZExtValue(LLVMGetOperand(root, 0)),
                         space, 0);
}

void
ls_name_object(LLVMValueRef root, uint32_t number)
{
    ls_map_put(&numbers, root, ls_i32(number));
}

uint32_t
ls_object_of(LLVMValueRef root)
{
    LLVMValueRef number = ls_map_get(&numbers, root);
    if (!number) {
        number = ls_i32(add_object(root));
        ls_map_put(&numbers, root, number);
    }
    return (uint32_t)LLVMConstIntGetZExtValue(number);
}

static void
follow_phi(LLVMValueRef phi, struct ls_origin *origin)
{
    ls_build_before(phi);
    origin->pointer = LLVMBuildPhi(LS_B, ls_ir.pointer, "");
    origin->object = LLVMBuildPhi(LS_B, ls_ir.i32, "");
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        struct ls_origin incoming = ls_origin_of(LLVMGetIncomingValue(phi, i));
        ls_add_incoming(origin->pointer, incoming.pointer, LLVMGetIncomingBlock(phi, i));
        ls_add_incoming(origin->object, incoming.object, LLVMGetIncomingBlock(phi, i));
    }
}

static void
follow_select(LLVMValueRef select, struct ls_origin *origin)
{
    struct ls_origin a = ls_origin_of(LLVMGetOperand(select, 1)),
                     b = ls_origin_of(LLVMGetOperand(select, 2));
    ls_build_before(select);
    LLVMValueRef condition = LLVMGetOperand(select, 0);
    origin->pointer = LLVMBuildSelect(LS_B, condition, a.pointer, b.pointer, "");
    origin->object = LLVMBuildSelect(LS_B, condition, a.object, b.object, "");
}

struct ls_origin
ls_origin_of(LLVMValueRef pointer)
{
    LLVMValueRef root = ls_strip_offsets(pointer, NULL);
    const struct ls_origin *known = ls_map_get(&origins, root);
    if (known)
        return *known;

    struct ls_origin *origin = LS_NEW(struct ls_origin, 1);
    if (LLVMIsASelectInst(root)) {
        follow_select(root, origin);
        ls_map_put(&origins, root, origin);
        return *origin;
    }
    ls_map_put(&origins, root, origin); /* first, since a phi may lead back to itself */
    if (LLVMIsAPHINode(root)) {
        follow_phi(root, origin);
        return *origin;
    }
    if (LLVMIsAInstruction(root))
        ls_build_after(root);
    else if (LLVMIsAArgument(root))
        ls_build_at_start(LLVMGetParamParent(root));
    *origin =
        (struct ls_origin){ls_build_conversion(root, ls_ir.pointer), ls_i32(ls_object_of(root))};
    return *origin;
}

/* recover_pointers.c: turns PTX's integer addresses back into pointers and indices.
 *
 * The engine, LLVM and the checker all want to know what an access derives from. So each address is
 * traced through sums, phis and choices to where it began, and rebuilt from there:
 *
 *     inttoptr (add (ptrtoint p), (shl i, 2))    =>    getelementptr [4 x i8], p, i
 *
 * Which term of a sum is the pointer is a guess, unless one comes from a variable. Any guess gives
 * the same address. But a value that mixes in a variable's address in some other way may lead
 * anywhere, so it stays an integer.
 *
 * Shared and local addresses wrap at 32 bits. Their terms are summed in 32 bits and added last.
 *
 * A private variable may hold pointers itself, so the pass repeats while that frees any.
 *
 * Needs: calls inlined, and registers in SSA form. */
#include "jit/ptx/ptx.h"

#include <stdlib.h>

enum { MAX_ROUNDS = 8 };

/* How sure it is that an integer is an address, from not at all upwards. */
enum origin { INDEX, UNKNOWN, POINTER, VARIABLE, MIXED };

struct address {
    LLVMValueRef base;   /* a flat pointer */
    LLVMValueRef offset; /* of 32 bits, in a short space; otherwise NULL */
};

struct recovery {
    struct ls_map origins;
    struct ls_map addresses[LS_SPACE_PRIVATE + 1], pointers;
    struct ls_list unfinished; /* of struct unfinished */
};

/* A phi whose pointer form has no incoming values yet. */
struct unfinished {
    LLVMValueRef phi;
    unsigned space;
};

static unsigned
space_of(LLVMValueRef pointer)
{
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
    return space == LS_SPACE_SHARED || space == LS_SPACE_PRIVATE ? space : LS_SPACE_FLAT;
}

static LLVMValueRef
root_of(LLVMValueRef pointer)
{
    while (ls_opcode(pointer) == LLVMGetElementPtr || ls_opcode(pointer) == LLVMAddrSpaceCast)
        pointer = LLVMGetOperand(pointer, 0);
    return pointer;
}

/* Origins. */

static enum origin derive_origin(const struct recovery *r, LLVMValueRef value);

static enum origin
origin_of(const struct recovery *r, LLVMValueRef value)
{
    if (LLVMIsAInstruction(value))
        return (enum origin)(uintptr_t)ls_map_get(&r->origins, value);
    return LLVMIsAArgument(value) ? UNKNOWN : ls_opcode(value) ? derive_origin(r, value) : INDEX;
}

static enum origin
surest_operand(const struct recovery *r, LLVMValueRef value)
{
    enum origin surest = INDEX;
    for (int i = 0; i < LLVMGetNumOperands(value); i++) {
        enum origin origin = origin_of(r, LLVMGetOperand(value, (unsigned)i));
        surest = origin > surest ? origin : surest;
    }
    return surest;
}

static enum origin
origin_of_pointer(const struct recovery *r, LLVMValueRef pointer)
{
    LLVMValueRef root = root_of(pointer);
    if (ls_opcode(root) != LLVMIntToPtr)
        return VARIABLE;
    enum origin inner = origin_of(r, LLVMGetOperand(root, 0));
    return inner > POINTER ? inner : POINTER;
}

static enum origin
derive_origin(const struct recovery *r, LLVMValueRef value)
{
    if (!ls_is_integer(LLVMTypeOf(value)) || LLVMTypeOf(value) == ls_ir.i1)
        return INDEX;
    LLVMOpcode opcode = ls_opcode(value);
    if (opcode == LLVMPtrToInt)
        return origin_of_pointer(r, LLVMGetOperand(value, 0));
    if (opcode == LLVMLoad || opcode == LLVMExtractValue)
        return UNKNOWN;
    enum origin surest = surest_operand(r, value);
    switch (opcode) {
    case LLVMAdd:
    case LLVMOr:
    case LLVMSub:
        if (origin_of(r, LLVMGetOperand(value, 1)) >= VARIABLE &&
            (opcode == LLVMSub || origin_of(r, LLVMGetOperand(value, 0)) >= VARIABLE))
            return MIXED;
        return surest;
    case LLVMPHI:
    case LLVMSelect:
        return surest;
    case LLVMZExt:
    case LLVMSExt:
    case LLVMTrunc:
        return surest >= POINTER ? surest : INDEX;
    default:
        return surest >= VARIABLE ? MIXED : INDEX;
    }
}

static void
find_origins(struct recovery *r, LLVMValueRef function)
{
    for (bool changed = true; changed;) {
        changed = false;
        ls_each_instruction (instruction, function) {
            enum origin origin = derive_origin(r, instruction);
            if (origin > origin_of(r, instruction)) {
                ls_map_put(&r->origins, instruction, (void *)(uintptr_t)origin);
                changed = true;
            }
        }
    }
}

/* Rebuilding. What stands for a value is built just after it. */

static void
build_after(LLVMValueRef value)
{
    if (LLVMIsAArgument(value))
        ls_build_at_start(LLVMGetParamParent(value));
    else if (LLVMIsAInstruction(value)) /* the builder folds constants, and needs no place */
        ls_build_after(value);
}

static LLVMValueRef pointer_for(struct recovery *r, LLVMValueRef pointer);
static struct address address_for(struct recovery *r, LLVMValueRef bits, unsigned space);

static struct address
at_start_of(LLVMValueRef base, unsigned space)
{
    return (struct address){base, space ? ls_i32(0) : NULL};
}

static struct address
as_it_is(LLVMValueRef bits, unsigned space)
{
    LLVMTypeRef type = LLVMPointerTypeInContext(ls_ir.context, space);
    build_after(bits);
    return at_start_of(ls_build_conversion(LLVMBuildIntToPtr(LS_B, bits, type, ""), ls_ir.pointer),
                       space);
}

static LLVMValueRef
build_indexing(LLVMValueRef base, LLVMValueRef bytes)
{
    int64_t factor;
    LLVMOpcode opcode = ls_opcode(bytes);
    if ((opcode != LLVMMul && opcode != LLVMShl) ||
        !ls_constant_value(LLVMGetOperand(bytes, 1), &factor) || factor <= 0 ||
        factor > (opcode == LLVMShl ? 16 : 1 << 16))
        return ls_build_offset(base, bytes);
    LLVMTypeRef element =
        LLVMArrayType2(ls_ir.i8, opcode == LLVMShl ? 1ull << factor : (uint64_t)factor);
    return LLVMBuildGEP2(LS_B, element, base, (LLVMValueRef[]){LLVMGetOperand(bytes, 0)}, 1, "");
}

static struct address
from_sum(struct recovery *r, LLVMValueRef sum, unsigned space)
{
    bool subtracts = ls_opcode(sum) == LLVMSub;
    bool swaps =
        !subtracts && origin_of(r, LLVMGetOperand(sum, 1)) > origin_of(r, LLVMGetOperand(sum, 0));
    struct address address = address_for(r, LLVMGetOperand(sum, swaps), space);
    build_after(sum);
    LLVMValueRef term = LLVMGetOperand(sum, !swaps);
    term = subtracts ? LLVMBuildNeg(LS_B, term, "") : term;
    if (space)
        address.offset =
            LLVMBuildAdd(LS_B, address.offset, ls_build_conversion(term, ls_ir.i32), "");
    else
        address.base = build_indexing(address.base, term);
    return address;
}

/* Compilers write `or` for a sum where they know the low bits to be zero. That shows here only if
 * the address is a constant way into an aligned variable. */
static bool
is_disguised_sum(struct recovery *r, LLVMValueRef bits, unsigned space)
{
    int64_t low, offset = 0;
    if (ls_opcode(bits) != LLVMOr || !ls_constant_value(LLVMGetOperand(bits, 1), &low))
        return false;
    struct address address = address_for(r, LLVMGetOperand(bits, 0), space);
    if (address.offset && !ls_constant_value(address.offset, &offset))
        return false;
    LLVMValueRef at = address.base;
    for (; at != root_of(at); at = LLVMGetOperand(at, 0)) {
        if (ls_opcode(at) == LLVMGetElementPtr &&
            (LLVMGetNumOperands(at) != 2 || ls_steps(at)->index))
            return false;
        offset += ls_opcode(at) == LLVMGetElementPtr ? ls_steps(at)->constant : 0;
    }
    return (LLVMIsAAllocaInst(at) || LLVMIsAGlobalVariable(at)) && !(offset & low) &&
           (uint64_t)low < LLVMGetAlignment(at);
}

static struct address
from_choice(struct recovery *r, LLVMValueRef choice, unsigned space)
{
    struct address then = address_for(r, LLVMGetOperand(choice, 1), space);
    struct address otherwise = address_for(r, LLVMGetOperand(choice, 2), space);
    LLVMValueRef condition = LLVMGetOperand(choice, 0);
    build_after(choice);
    return (struct address){
        LLVMBuildSelect(LS_B, condition, then.base, otherwise.base, ""),
        space ? LLVMBuildSelect(LS_B, condition, then.offset, otherwise.offset, "") : NULL};
}

static struct address
from_phi(struct recovery *r, LLVMValueRef phi, unsigned space)
{
    struct unfinished *unfinished = LS_NEW(struct unfinished, 1);
    *unfinished = (struct unfinished){phi, space};
    ls_list_add(&r->unfinished, unfinished);
    ls_build_before(phi);
    return (struct address){LLVMBuildPhi(LS_B, ls_ir.pointer, ""),
                            space ? LLVMBuildPhi(LS_B, ls_ir.i32, "") : NULL};
}

static void
finish_phi(struct recovery *r, struct unfinished unfinished)
{
    struct address own = address_for(r, unfinished.phi, unfinished.space);
    for (unsigned i = 0; i < LLVMCountIncoming(unfinished.phi); i++) {
        LLVMBasicBlockRef from = LLVMGetIncomingBlock(unfinished.phi, i);
        struct address incoming =
            address_for(r, LLVMGetIncomingValue(unfinished.phi, i), unfinished.space);
        ls_add_incoming(own.base, incoming.base, from);
        if (own.offset)
            ls_add_incoming(own.offset, incoming.offset, from);
    }
}

static struct address
trace(struct recovery *r, LLVMValueRef bits, unsigned space)
{
    LLVMOpcode opcode = ls_opcode(bits);
    enum origin origin = origin_of(r, bits);
    unsigned width = LLVMGetIntTypeWidth(LLVMTypeOf(bits));
    /* In a short space, nothing is gained unless the variable is known. */
    if (origin == MIXED || origin < (space ? POINTER : UNKNOWN) || width < (space ? 32 : 64))
        return as_it_is(bits, space);
    if (opcode == LLVMPtrToInt && space_of(LLVMGetOperand(bits, 0)) == space)
        return at_start_of(pointer_for(r, LLVMGetOperand(bits, 0)), space);
    if (opcode == LLVMAdd || opcode == LLVMSub || is_disguised_sum(r, bits, space))
        return from_sum(r, bits, space);
    if (space && (opcode == LLVMZExt || opcode == LLVMSExt || opcode == LLVMTrunc))
        return address_for(r, LLVMGetOperand(bits, 0), space);
    if (opcode == LLVMSelect)
        return from_choice(r, bits, space);
    return opcode == LLVMPHI ? from_phi(r, bits, space) : as_it_is(bits, space);
}

static struct address
address_for(struct recovery *r, LLVMValueRef bits, unsigned space)
{
    struct address *known = ls_map_get(&r->addresses[space], bits);
    if (!known) {
        known = LS_NEW(struct address, 1);
        *known = trace(r, bits, space);
        ls_map_put(&r->addresses[space], bits, known);
    }
    return *known;
}

static LLVMValueRef
rebuild_pointer(struct recovery *r, LLVMValueRef pointer)
{
    LLVMOpcode opcode = ls_opcode(pointer);
    if (ls_opcode(root_of(pointer)) != LLVMIntToPtr) {
        build_after(pointer);
        return ls_build_conversion(pointer, ls_ir.pointer);
    }
    if (opcode == LLVMAddrSpaceCast)
        return pointer_for(r, LLVMGetOperand(pointer, 0));
    if (opcode == LLVMIntToPtr) {
        struct address address = address_for(r, LLVMGetOperand(pointer, 0), space_of(pointer));
        build_after(pointer);
        if (!address.offset || LLVMIsNull(address.offset))
            return address.base;
        return ls_build_offset(address.base, LLVMBuildSExt(LS_B, address.offset, ls_ir.i64, ""));
    }
    LLVMValueRef base = pointer_for(r, LLVMGetOperand(pointer, 0));
    unsigned count = (unsigned)LLVMGetNumOperands(pointer) - 1;
    LLVMValueRef *indices = LS_NEW(LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++)
        indices[i] = LLVMGetOperand(pointer, i + 1);
    build_after(pointer);
    return LLVMBuildGEP2(LS_B, LLVMGetGEPSourceElementType(pointer), base, indices, count, "");
}

/* The same address, as a flat pointer. */
static LLVMValueRef
pointer_for(struct recovery *r, LLVMValueRef pointer)
{
    if (!ls_map_get(&r->pointers, pointer))
        ls_map_put(&r->pointers, pointer, rebuild_pointer(r, pointer));
    return ls_map_get(&r->pointers, pointer);
}

static void
recover_in(LLVMValueRef function)
{
    struct recovery r = {0};
    struct ls_list uses = {0}; /* pairs of an instruction and the index of an operand */
    find_origins(&r, function);
    ls_each_instruction (instruction, function) {
        bool passes_on = LLVMIsAPHINode(instruction) || LLVMIsASelectInst(instruction);
        for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
            LLVMValueRef operand = LLVMGetOperand(instruction, (unsigned)i);
            if ((passes_on || i == ls_address_operand(instruction)) &&
                ls_is_pointer(LLVMTypeOf(operand)) && ls_opcode(root_of(operand)) == LLVMIntToPtr) {
                ls_list_add(&uses, instruction);
                ls_list_add(&uses, (void *)(uintptr_t)i);
            }
        }
    }
    for (size_t i = 0; i < uses.count; i += 2) {
        LLVMValueRef user = uses.items[i];
        unsigned index = (unsigned)(uintptr_t)uses.items[i + 1];
        LLVMValueRef old = LLVMGetOperand(user, index);
        if (LLVMTypeOf(old) == ls_ir.pointer || ls_address_operand(user) >= 0)
            LLVMSetOperand(user, index, pointer_for(&r, old));
    }
    for (struct unfinished *phi; (phi = ls_list_pop(&r.unfinished)); free(phi))
        finish_phi(&r, *phi);
}

static size_t
count_private_loads(void)
{
    size_t count = 0;
    ls_each_function (function)
        ls_each_instruction (instruction, function)
            count += LLVMIsALoadInst(instruction) &&
                     LLVMIsAAllocaInst(root_of(LLVMGetOperand(instruction, 0)));
    return count;
}

void
ls_ptx_recover_pointers(struct ls_kernel *kernel)
{
    (void)kernel;
    /* Code that cannot be reached may hold a sum that is its own operand. */
    ls_run_passes("function(unreachableblockelim)", NULL);
    for (unsigned round = 0; round < MAX_ROUNDS; round++) {
        ls_each_function (function)
            recover_in(function);
        size_t before = count_private_loads();
        ls_run_passes(before ? "function(adce,sroa)" : "function(adce)", NULL);
        if (count_private_loads() == before)
            return;
    }
}

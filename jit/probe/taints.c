/* taints.c: follows undefined values through a kernel's arithmetic (see ls_taint in jit/probe.h).
 *
 * Each scalar that may be undefined gets a twin that says so. Operations that only move whole bytes
 * about, as the copying of padded structures does, keep track of each byte. Any other makes all of
 * its result undefined, and no longer a mere copy. What passes through a call that was not inlined,
 * or through a phi of aggregates, counts as defined, so that nothing correct is ever reported. */
#include "jit/probe/probes.h"

static const struct ls_map *sources;
static struct ls_map suspects, twins;

enum { SOURCE_BITS = -(1 << LS_TAINT_SHIFT) };

static bool
is_scalar(LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind != LLVMVoidTypeKind && kind != LLVMStructTypeKind && kind != LLVMArrayTypeKind &&
           kind != LLVMVectorTypeKind;
}

static bool
passes_taint_on(LLVMValueRef user)
{
    if (LLVMTypeOf(user) == ls_ir.none || ls_address_operand(user) >= 0 || LLVMIsAAllocaInst(user))
        return false;
    enum ls_primitive primitive = ls_primitive_of(user);
    return !LLVMIsACallInst(user) || LLVMIsAIntrinsicInst(user) || primitive == LS_SHUFFLE ||
           primitive == LS_FIRST_LANE;
}

void
ls_track_taints(const struct ls_map *given)
{
    sources = given;
    struct ls_list work = {0};
    for (size_t i = 0; i < given->capacity; i++)
        if (given->slots[i].key && ls_map_mark(&suspects, given->slots[i].key))
            ls_list_add(&work, (void *)given->slots[i].key);
    for (LLVMValueRef value; (value = ls_list_pop(&work));)
        ls_each_use (use, value)
            if (passes_taint_on(LLVMGetUser(use)) && ls_map_mark(&suspects, LLVMGetUser(use)))
                ls_list_add(&work, LLVMGetUser(use));
}

static LLVMValueRef
taint_or_zero(LLVMValueRef value)
{
    LLVMValueRef taint = ls_taint_of(value);
    return taint ? taint : ls_i32(0);
}

static LLVMValueRef
masked(LLVMValueRef taint, int64_t bits)
{
    return LLVMBuildAnd(LS_B, taint, ls_i32(bits), "");
}

static LLVMValueRef
build_worse(LLVMValueRef a, LLVMValueRef b)
{
    if (!a || a == b)
        return b;
    return b ? ls_build_intrinsic("llvm.umax", &ls_ir.i32, 1, (LLVMValueRef[]){a, b}, 2) : a;
}

static LLVMValueRef
of_computation(LLVMValueRef instruction)
{
    unsigned count = (unsigned)LLVMGetNumOperands(instruction);
    LLVMValueRef *taints = LS_NEW(LLVMValueRef, count), worst = NULL;
    for (unsigned i = 0; i < count; i++)
        taints[i] = ls_taint_of(LLVMGetOperand(instruction, i));
    ls_build_after(instruction);
    for (unsigned i = 0; i < count; i++)
        worst = build_worse(worst, taints[i]);
    return worst ? masked(worst, SOURCE_BITS) : NULL;
}

/* Bytes. A set of them has a bit for each that is undefined. */

static int64_t
all_bytes(LLVMValueRef value)
{
    uint64_t size = LLVMStoreSizeOfType(ls_ir.layout, LLVMTypeOf(value));
    return size < 8 ? (1 << size) - 1 : LS_TAINT_DEFINED_BYTES;
}

static LLVMValueRef
build_undefined_bytes(LLVMValueRef taint, LLVMValueRef value)
{
    return LLVMBuildSelect(LS_B, LLVMBuildIsNull(LS_B, taint, ""), ls_i32(0),
                           masked(LLVMBuildNot(LS_B, taint, ""), all_bytes(value)), "");
}

static LLVMValueRef
build_with_bytes(LLVMValueRef taint, LLVMValueRef undefined, LLVMValueRef value)
{
    undefined = masked(undefined, all_bytes(value));
    LLVMValueRef whole = LLVMBuildXor(
        LS_B, LLVMBuildOr(LS_B, taint, ls_i32(LS_TAINT_DEFINED_BYTES), ""), undefined, "");
    return LLVMBuildSelect(LS_B, LLVMBuildIsNull(LS_B, undefined, ""), ls_i32(0), whole, "");
}

/* The bytes of a constant in which any bit is set; or with `fully`, all are. */
static int64_t
bytes_of_constant(int64_t constant, bool fully)
{
    int64_t bytes = 0;
    for (unsigned i = 0; i < 8; i++) {
        uint8_t byte = (uint8_t)((uint64_t)constant >> 8 * i);
        bytes |= (int64_t)(fully ? byte == UINT8_MAX : byte != 0) << i;
    }
    return bytes;
}

/* Setting a bit field clears some bits and adds others. Its neighbours may have no value yet. */
static bool
makes_room_for_field(LLVMValueRef and)
{
    LLVMUseRef use = LLVMGetFirstUse(and);
    if (!use || LLVMGetNextUse(use) || ls_opcode(LLVMGetUser(use)) != LLVMOr)
        return false;
    LLVMValueRef word = LLVMGetOperand(and, 0);
    return LLVMIsALoadInst(word) || LLVMIsAPHINode(word) || ls_map_get(sources, word);
}

/* Which of the first operand's bytes remain, and how far up they move. False if it does more. */
static bool
moves_bytes(LLVMValueRef instruction, int64_t *kept, int64_t *shift)
{
    LLVMOpcode opcode = ls_opcode(instruction);
    int64_t constant;
    *kept = LS_TAINT_DEFINED_BYTES;
    *shift = 0;
    if (opcode == LLVMTrunc || opcode == LLVMZExt)
        return true;
    if ((opcode != LLVMAnd && opcode != LLVMShl && opcode != LLVMLShr) ||
        !ls_constant_value(LLVMGetOperand(instruction, 1), &constant))
        return false;
    if (opcode == LLVMAnd) {
        *kept = bytes_of_constant(constant, makes_room_for_field(instruction));
        return true;
    }
    *shift = opcode == LLVMShl ? constant / 8 : -constant / 8;
    return constant % 8 == 0 && constant >= 0 && constant < 64;
}

static LLVMValueRef
of_moved_bytes(LLVMValueRef instruction, int64_t kept, int64_t shift)
{
    LLVMValueRef operand = LLVMGetOperand(instruction, 0), taint = taint_or_zero(operand);
    ls_build_after(instruction);
    LLVMValueRef bytes = masked(build_undefined_bytes(taint, operand), kept);
    bytes = shift < 0 ? LLVMBuildLShr(LS_B, bytes, ls_i32(-shift), "")
                      : LLVMBuildShl(LS_B, bytes, ls_i32(shift), "");
    return build_with_bytes(taint, bytes, instruction);
}

static bool
is_part_of_word(LLVMValueRef value)
{
    int64_t kept, shift;
    return LLVMIsAInstruction(value) && moves_bytes(value, &kept, &shift);
}

static LLVMValueRef
of_joined_bytes(LLVMValueRef or)
{
    LLVMValueRef a = taint_or_zero(LLVMGetOperand(or, 0)), b = taint_or_zero(LLVMGetOperand(or, 1));
    ls_build_after(or);
    LLVMValueRef bytes =
        LLVMBuildOr(LS_B, build_undefined_bytes(a, or), build_undefined_bytes(b, or), "");
    return build_with_bytes(build_worse(a, b), bytes, or);
}

/* Choices. */

static LLVMValueRef
of_phi(LLVMValueRef phi)
{
    ls_build_before(phi);
    LLVMValueRef twin = LLVMBuildPhi(LS_B, ls_ir.i32, "");
    ls_map_put(&twins, phi, twin);
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
        ls_add_incoming(twin, taint_or_zero(LLVMGetIncomingValue(phi, i)),
                        LLVMGetIncomingBlock(phi, i));
    return twin;
}

static LLVMValueRef
of_select(LLVMValueRef select)
{
    LLVMValueRef condition = LLVMGetOperand(select, 0), doubt = ls_taint_of(condition);
    LLVMValueRef a = taint_or_zero(LLVMGetOperand(select, 1)),
                 b = taint_or_zero(LLVMGetOperand(select, 2));
    ls_build_after(select);
    LLVMValueRef chosen = LLVMBuildSelect(LS_B, condition, a, b, "");
    return doubt ? LLVMBuildSelect(LS_B, LLVMBuildIsNull(LS_B, doubt, ""), chosen,
                                   masked(doubt, SOURCE_BITS), "")
                 : chosen;
}

/* The taint crosses the lanes with its value. */
static LLVMValueRef
of_exchange(LLVMValueRef call)
{
    LLVMValueRef arguments[] = {ls_taint_of(LLVMGetOperand(call, 0)), LLVMGetOperand(call, 1)};
    ls_build_after(call);
    return arguments[0] ? ls_build_primitive(ls_primitive_of(call), arguments) : NULL;
}

static LLVMValueRef
of_member(LLVMValueRef extraction)
{
    unsigned depth = LLVMGetNumIndices(extraction);
    LLVMValueRef whole = LLVMGetOperand(extraction, 0);
    for (; depth == 1 && LLVMIsAInsertValueInst(whole); whole = LLVMGetOperand(whole, 0))
        if (LLVMGetIndices(whole)[0] == LLVMGetIndices(extraction)[0])
            return ls_taint_of(LLVMGetOperand(whole, 1));
    return NULL;
}

static LLVMValueRef
derive(LLVMValueRef instruction)
{
    int64_t kept, shift;
    switch (ls_opcode(instruction)) {
    case LLVMPHI:
        return of_phi(instruction);
    case LLVMSelect:
        return of_select(instruction);
    case LLVMExtractValue:
        return of_member(instruction);
    case LLVMBitCast:
    case LLVMAddrSpaceCast:
    case LLVMPtrToInt:
    case LLVMIntToPtr:
    case LLVMFreeze:
    case LLVMSExt:
        return ls_taint_of(LLVMGetOperand(instruction, 0));
    case LLVMOr:
        if (is_part_of_word(LLVMGetOperand(instruction, 0)) ||
            is_part_of_word(LLVMGetOperand(instruction, 1)))
            return of_joined_bytes(instruction);
        return of_computation(instruction);
    default:
        if (ls_primitive_of(instruction))
            return of_exchange(instruction);
        return moves_bytes(instruction, &kept, &shift) ? of_moved_bytes(instruction, kept, shift)
                                                       : of_computation(instruction);
    }
}

LLVMValueRef
ls_taint_of(LLVMValueRef value)
{
    if (!ls_map_get(&suspects, value) || !is_scalar(LLVMTypeOf(value)) ||
        ls_size_of(LLVMTypeOf(value)) > 8)
        return NULL;
    LLVMValueRef twin = ls_map_get(sources, value);
    twin = twin ? twin : ls_map_get(&twins, value);
    if (!twin) {
        twin = derive(value);
        twin = twin ? twin : ls_i32(0);
        ls_map_put(&twins, value, twin);
    }
    return twin == ls_i32(0) ? NULL : twin;
}

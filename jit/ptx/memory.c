/* memory.c: moves, loads and stores, and addresses.
 *
 * A global or constant address is the same as a generic one. A shared or local address is an offset
 * into its space. There are no caches to advise, and an asynchronous copy is done at once. */
#include "jit/ptx/instructions.h"

#define STORED_TYPES "b8 b16 b32 b64 b128 u8 s8 " LS_PTX_INTEGERS " f32 f64"
#define EVICTIONS                                                                                  \
    "L1::evict_normal L1::evict_unchanged L1::evict_first L1::evict_last L1::no_allocate"
#define PRIORITIES "L2::evict_normal L2::evict_unchanged L2::evict_first L2::evict_last"
#define PREFETCH_SIZES "L2::64B L2::128B L2::256B"

/* How many parts of a register an operand of mov stands for. */
static unsigned
count_parts(struct ls_ptx *t, const struct ls_ptx_operand *operand, struct ls_ptx_type type)
{
    const struct ls_ptx_symbol *reg = operand->kind == LS_PTX_NAME && !operand->selector
                                          ? ls_ptx_look_up(t, operand->name)
                                          : NULL;
    unsigned count = operand->kind == LS_PTX_VECTOR ? operand->count
                     : reg && reg->elements         ? reg->variable->lanes
                                                    : 1;
    if (count != 1 &&
        (type.kind != LS_PTX_BITS || (count != 2 && count != 4) || type.bits < 8 * count))
        ls_ptx_fail(t, "a .%s cannot be made of %u parts", ls_ptx_name_of_type(type), count);
    return count;
}

static void
move_scalar(struct ls_ptx *t, struct ls_ptx_type type)
{
    unsigned sources = count_parts(t, t->operands[1], type);
    unsigned targets = count_parts(t, t->operands[0], type);
    const struct ls_ptx_operand *from = ls_ptx_elements(t, t->operands[1], sources);
    const struct ls_ptx_operand *to = ls_ptx_elements(t, t->operands[0], targets);
    LLVMValueRef parts[4];
    for (unsigned i = 0; i < sources; i++)
        parts[i] =
            ls_ptx_read(t, &from[i], (struct ls_ptx_type){type.kind, type.bits / sources, false});
    LLVMValueRef whole = ls_ptx_pack(parts, sources);
    type.bits /= targets;
    for (unsigned i = 0; i < targets; i++)
        ls_ptx_write(t, &to[i], type, targets == 1 ? whole : ls_ptx_field(whole, type.bits, i));
}

void
ls_ptx_move(struct ls_ptx *t)
{
    unsigned lanes = ls_ptx_take_lanes(t);
    struct ls_ptx_type type =
        ls_ptx_take_type(t, "pred b16 b32 b64 b128 " LS_PTX_INTEGERS " f32 f64");
    if (lanes == 1) {
        move_scalar(t, type);
        return;
    }
    const struct ls_ptx_operand *to = ls_ptx_elements(t, t->operands[0], lanes);
    const struct ls_ptx_operand *from = ls_ptx_elements(t, t->operands[1], lanes);
    LLVMValueRef values[LS_PTX_MAX_ELEMENTS];
    for (unsigned i = 0; i < lanes; i++)
        values[i] = ls_ptx_read(t, &from[i], type);
    for (unsigned i = 0; i < lanes; i++)
        ls_ptx_write(t, &to[i], type, values[i]);
}

/* A load or a store. A vector is one access for each element. */
struct transfer {
    struct ls_ptx_type type;
    unsigned lanes;
    bool is_volatile;
    LLVMAtomicOrdering ordering;
    LLVMValueRef address;
    const struct ls_ptx_operand *elements;
};

static struct transfer
take_transfer(struct ls_ptx *t, bool stores)
{
    struct transfer transfer = {.lanes = ls_ptx_take_lanes(t)};
    enum ls_ptx_space space = ls_ptx_take_space(t);
    if (stores && space == LS_PTX_CONST)
        ls_ptx_fail(t, "the constant space cannot be written");
    transfer.type = ls_ptx_take_type(t, STORED_TYPES);
    transfer.is_volatile = ls_ptx_take_one(t, "weak volatile mmio") > 0;
    transfer.ordering = ls_ptx_take_ordering(t, stores ? "relaxed release" : "relaxed acquire");
    if (transfer.ordering && transfer.type.bits > 64)
        ls_ptx_fail(t, "atomic accesses of 128 bits are not supported");
    if (!stores && space == LS_PTX_GLOBAL)
        ls_ptx_take(t, "nc");
    /* Reading past the first cache is how older code polls. */
    transfer.is_volatile |= ls_ptx_take_one(t, stores ? "wb cg cs wt" : "ca cg cs lu cv") == 4;
    ls_ptx_take_one(t, EVICTIONS);
    ls_ptx_take_one(t, PRIORITIES);
    ls_ptx_take_one(t, PREFETCH_SIZES);
    ls_ptx_take_cache_hint(t);
    ls_ptx_need_operands(t, 2, 2);
    transfer.address = ls_ptx_address(t, t->operands[!stores], space);
    transfer.elements = ls_ptx_elements(t, t->operands[stores], transfer.lanes);
    return transfer;
}

/* `value` is NULL for a load. */
static LLVMValueRef
build_access(const struct transfer *transfer, unsigned index, LLVMValueRef value)
{
    unsigned size = transfer->type.bits / 8, offsets = size * (index | transfer->lanes);
    LLVMValueRef address =
        index ? ls_build_offset(transfer->address, ls_i64(index * size)) : transfer->address;
    LLVMValueRef access =
        value ? ls_build_store(value, address, offsets & -offsets)
              : ls_build_load(ls_ptx_llvm_type(transfer->type), address, offsets & -offsets);
    LLVMSetVolatile(access, transfer->is_volatile);
    LLVMSetOrdering(access, transfer->ordering);
    return access;
}

void
ls_ptx_load(struct ls_ptx *t)
{
    struct transfer transfer = take_transfer(t, false);
    for (unsigned i = 0; i < transfer.lanes; i++)
        ls_ptx_write_narrow(t, &transfer.elements[i], transfer.type,
                            build_access(&transfer, i, NULL));
}

void
ls_ptx_store(struct ls_ptx *t)
{
    struct transfer transfer = take_transfer(t, true);
    for (unsigned i = 0; i < transfer.lanes; i++)
        if (transfer.elements[i].kind != LS_PTX_SINK || transfer.lanes == 1)
            build_access(&transfer, i, ls_ptx_read_narrow(t, &transfer.elements[i], transfer.type));
}

/* Addresses. */

static enum ls_ptx_space
need_space(struct ls_ptx *t)
{
    enum ls_ptx_space space = ls_ptx_take_space(t);
    if (!space)
        ls_ptx_fail(t, "it needs a state space");
    return space;
}

void
ls_ptx_convert_address(struct ls_ptx *t)
{
    bool to_space = ls_ptx_take(t, "to");
    enum ls_ptx_space space = need_space(t);
    struct ls_ptx_type type = ls_ptx_take_type(t, "u64");
    LLVMValueRef bits = ls_ptx_in(t, 1, type);
    LLVMValueRef pointer = ls_ptx_pointer(bits, to_space ? LS_PTX_GENERIC : space);
    if (to_space)
        pointer = ls_build_conversion(pointer, ls_ptx_pointer_type(space));
    ls_ptx_out(t, type, LLVMBuildPtrToInt(LS_B, pointer, ls_ir.i64, ""));
}

static LLVMValueRef
is_in_constants(const struct ls_ptx *t, LLVMValueRef bits)
{
    LLVMValueRef found = ls_integer(ls_ir.i1, 0);
    for (size_t i = 0; i < t->constants.count; i++) {
        const struct ls_ptx_symbol *symbol = t->constants.items[i];
        LLVMValueRef offset = LLVMBuildSub(LS_B, bits, ls_ptx_as(symbol->value, ls_ir.i64), "");
        LLVMValueRef size = ls_i64((int64_t)symbol->variable->bytes);
        found = LLVMBuildOr(LS_B, found, ls_ptx_compare(LLVMIntULT, offset, size), "");
    }
    return found;
}

void
ls_ptx_test_space(struct ls_ptx *t)
{
    enum ls_ptx_space space = need_space(t);
    if (space == LS_PTX_PARAM)
        ls_ptx_fail(t, "the parameter space cannot be tested for");
    LLVMValueRef bits = ls_ptx_in(t, 1, LS_B64), pointer = ls_ptx_pointer(bits, LS_PTX_GENERIC);
    LLVMValueRef shared = ls_ptx_call("__ls_llvm_amdgcn_is_shared", ls_ir.i1, &pointer, 1);
    LLVMValueRef local = ls_build_primitive(LS_IS_PRIVATE, &pointer);
    ls_ptx_out(t, LS_PRED,
               space == LS_PTX_SHARED  ? shared
               : space == LS_PTX_LOCAL ? local
               : space == LS_PTX_CONST
                   ? is_in_constants(t, bits)
                   : LLVMBuildNot(LS_B, LLVMBuildOr(LS_B, shared, local, ""), ""));
}

/* Copies. */

/* Reads `wanted` bytes, which may be none, and fills the rest with zeros. */
static void
copy_to_shared(struct ls_ptx *t)
{
    bool only_16 = ls_ptx_need_one(t, "ca cg");
    enum ls_ptx_space destination = ls_ptx_take_space(t);
    if (destination != LS_PTX_SHARED || ls_ptx_take_space(t) != LS_PTX_GLOBAL)
        ls_ptx_fail(t, "it copies only to .shared from .global");
    ls_ptx_take_one(t, PREFETCH_SIZES);
    ls_ptx_take_cache_hint(t);
    ls_ptx_need_operands(t, 3, 4);
    int64_t size = (int64_t)ls_ptx_literal(t, 2, 16);
    if (size != 16 && (only_16 || (size != 4 && size != 8)))
        ls_ptx_fail(t, "it cannot copy %d bytes", (int)size);
    LLVMValueRef to = ls_ptx_address(t, t->operands[0], LS_PTX_SHARED), wanted = ls_i32(size);
    LLVMValueRef from = ls_ptx_address(t, t->operands[1], LS_PTX_GLOBAL);
    if (t->count == 4) {
        const struct ls_ptx_symbol *last =
            t->operands[3]->kind == LS_PTX_NAME ? ls_ptx_symbol_of(t, t->operands[3]) : NULL;
        wanted = last && last->variable && last->variable->type.kind == LS_PTX_PREDICATE
                     ? ls_ptx_select(ls_ptx_in(t, 3, LS_PRED), ls_i32(0), wanted)
                     : ls_ptx_in(t, 3, LS_B32);
    }
    LS_PTX_CALL("copy", ls_ir.none, to, from, ls_i32(size), wanted);
}

void
ls_ptx_copy(struct ls_ptx *t)
{
    ls_ptx_need(t, "async");
    int step = ls_ptx_take_one(t, "commit_group wait_all wait_group mbarrier");
    if (step < 0) {
        copy_to_shared(t);
        return;
    }
    ls_ptx_need_operands(t, step >= 2, step >= 2);
    if (step == 2)
        ls_ptx_literal(t, 0, UINT32_MAX);
    if (step < 3)
        return;
    ls_ptx_need(t, "arrive");
    ls_ptx_take_type(t, "b64");
    LLVMValueRef barrier = ls_ptx_address(t, t->operands[0], ls_ptx_take_space(t));
    if (ls_ptx_take(t, "noinc")) /* otherwise it adds an arrival to wait for, and then makes it */
        LS_PTX_CALL("mbarrier_arrive", ls_ir.i64, barrier, ls_i32(1), ls_i32(false));
}

/* Advice. */

void
ls_ptx_advise_cache(struct ls_ptx *t)
{
    ls_ptx_need_one(t, "L1 L2 " PRIORITIES);
    ls_ptx_address(t, t->operands[0], ls_ptx_take_space(t));
    if (t->count == 2)
        ls_ptx_literal(t, 1, 128);
}

void
ls_ptx_create_policy(struct ls_ptx *t)
{
    ls_ptx_need_one(t, "range fractional cvt");
    ls_ptx_take_space(t);
    ls_ptx_need_one(t, "L2 " PRIORITIES);
    ls_ptx_take_one(t, PRIORITIES);
    ls_ptx_out(t, ls_ptx_take_type(t, "b64"), ls_i64(0));
}

/* The stack, which keeps what it is given until the function returns. */

void
ls_ptx_allocate_stack(struct ls_ptx *t)
{
    struct ls_ptx_type type = ls_ptx_take_type(t, "u32 u64");
    uint64_t alignment = t->count == 3 ? ls_ptx_literal(t, 2, 1 << 23) : 8;
    if (!ls_is_power_of_two(alignment))
        ls_ptx_fail(t, "an alignment must be a power of two");
    LLVMValueRef size = LLVMBuildFreeze(LS_B, ls_ptx_in(t, 1, type), "");
    LLVMValueRef room = LLVMBuildArrayAlloca(LS_B, ls_ir.i8, size, "");
    LLVMSetAlignment(room, (unsigned)alignment);
    ls_ptx_out(t, type, LLVMBuildPtrToInt(LS_B, room, ls_ptx_bits(type.bits), ""));
}

void
ls_ptx_mark_stack(struct ls_ptx *t)
{
    struct ls_ptx_type type = ls_ptx_take_type(t, "u32 u64");
    if (t->variant)
        ls_ptx_out(t, type, LLVMConstNull(ls_ptx_bits(type.bits)));
    else
        ls_ptx_in(t, 0, type);
}

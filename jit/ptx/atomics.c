/* atomics.c: atomic operations, their orderings, and fences. */
#include "jit/ptx/instructions.h"

#include <string.h>

#define SCOPES "cta cluster gpu sys"

LLVMAtomicOrdering
ls_ptx_take_ordering(struct ls_ptx *t, const char *allowed)
{
    static const struct {
        const char *name;
        LLVMAtomicOrdering ordering;
    } orderings[] = {
        {"relaxed", LLVMAtomicOrderingMonotonic},
        {"acquire", LLVMAtomicOrderingAcquire},
        {"release", LLVMAtomicOrderingRelease},
        {"acq_rel", LLVMAtomicOrderingAcquireRelease},
    };
    for (size_t i = 0; i < LS_COUNT_OF(orderings); i++)
        if (ls_ptx_take(t, orderings[i].name)) {
            if (!strstr(allowed, orderings[i].name))
                ls_ptx_fail(t, ".%s is not valid here", orderings[i].name);
            ls_ptx_take_one(t, SCOPES);
            return orderings[i].ordering;
        }
    return LLVMAtomicOrderingNotAtomic;
}

void
ls_ptx_take_cache_hint(struct ls_ptx *t)
{
    if (!ls_ptx_take(t, "L2::cache_hint"))
        return;
    ls_ptx_need_operands(t, 1, LS_PTX_MAX_OPERANDS);
    ls_ptx_in(t, --t->count, LS_B64);
}

struct update {
    LLVMValueRef address, operand;
    struct ls_ptx_type type;
    enum ls_ptx_space space;
    LLVMAtomicOrdering ordering;
};

/* In global memory, single precision flushes subnormal numbers. */
static LLVMValueRef
add_real(struct ls_ptx *t, struct update update)
{
    if (ls_ptx_is_half(update.type)) {
        ls_ptx_need(t, "noftz");
        return ls_ptx_call(
            update.type.is_pair ? "__ls_ptx_atomic_add_pair" : "__ls_ptx_atomic_add_half",
            LLVMTypeOf(update.operand),
            LS_VALUES(update.address, update.operand, ls_i32(update.type.kind == LS_PTX_BFLOAT)));
    }
    if (update.type.bits == 32 && update.space == LS_PTX_GLOBAL)
        update.operand = ls_ptx_flush(update.operand);
    return LLVMBuildAtomicRMW(LS_B, LLVMAtomicRMWBinOpFAdd, update.address, update.operand,
                              update.ordering, false);
}

static LLVMValueRef
compare_and_swap(struct update update, LLVMValueRef replacement)
{
    LLVMAtomicOrdering on_failure = update.ordering == LLVMAtomicOrderingMonotonic
                                        ? LLVMAtomicOrderingMonotonic
                                        : LLVMAtomicOrderingAcquire;
    LLVMValueRef outcome = LLVMBuildAtomicCmpXchg(LS_B, update.address, update.operand, replacement,
                                                  update.ordering, on_failure, false);
    return LLVMBuildExtractValue(LS_B, outcome, 0, "");
}

void
ls_ptx_atomic(struct ls_ptx *t)
{
    enum { EXCHANGE = 8, SWAP };
    static const struct {
        const char *types;
        LLVMAtomicRMWBinOp operation[2]; /* unsigned and signed */
    } table[] = {
        {"u32 s32 u64 f32 f64 " LS_PTX_HALVES, {LLVMAtomicRMWBinOpAdd, LLVMAtomicRMWBinOpAdd}},
        {"u32 s32 u64 s64", {LLVMAtomicRMWBinOpUMin, LLVMAtomicRMWBinOpMin}},
        {"u32 s32 u64 s64", {LLVMAtomicRMWBinOpUMax, LLVMAtomicRMWBinOpMax}},
        {"u32", {LLVMAtomicRMWBinOpUIncWrap}},
        {"u32", {LLVMAtomicRMWBinOpUDecWrap}},
        {"b32 b64", {LLVMAtomicRMWBinOpAnd}},
        {"b32 b64", {LLVMAtomicRMWBinOpOr}},
        {"b32 b64", {LLVMAtomicRMWBinOpXor}},
        [EXCHANGE] = {"b32 b64", {LLVMAtomicRMWBinOpXchg}},
        [SWAP] = {"b16 b32 b64", {0}},
    };
    unsigned first = (unsigned)t->variant;
    int which = ls_ptx_need_one(t, t->variant ? "add min max inc dec and or xor exch cas"
                                              : "add min max inc dec and or xor");
    struct update update = {.type = ls_ptx_take_type(t, table[which].types)};
    update.space = ls_ptx_take_space(t);
    if (update.space && update.space != LS_PTX_SHARED && update.space != LS_PTX_GLOBAL)
        ls_ptx_fail(t, "it works only on global and shared memory");
    update.ordering = ls_ptx_take_ordering(t, "relaxed acquire release acq_rel");
    update.ordering = update.ordering ? update.ordering : LLVMAtomicOrderingMonotonic;
    ls_ptx_take_one(t, SCOPES);
    ls_ptx_take_cache_hint(t);
    ls_ptx_need_operands(t, first + 2 + (which == SWAP), first + 2 + (which == SWAP));
    update.address = ls_ptx_address(t, t->operands[first], update.space);
    update.operand = ls_ptx_in(t, first + 1, update.type);

    LLVMValueRef old =
        which == SWAP ? compare_and_swap(update, ls_ptx_in(t, 3, update.type))
        : ls_ptx_is_float(update.type)
            ? add_real(t, update)
            : LLVMBuildAtomicRMW(LS_B, table[which].operation[ls_ptx_is_signed(update.type)],
                                 update.address, update.operand, update.ordering, false);
    if (t->variant)
        ls_ptx_out(t, update.type, old);
}

/* A block runs on one host thread, so a fence within it only has to hold the compiler back. */
void
ls_ptx_fence(struct ls_ptx *t)
{
    enum { SYSTEM, DEVICE, BLOCK };
    int scope = SYSTEM;
    bool is_total = true;
    if (ls_ptx_take(t, "proxy")) {
        ls_ptx_need(t, "alias");
    } else {
        scope = ls_ptx_need_one(t, t->variant ? "sys gpu cta cluster" : "sys gl cta");
        is_total = !t->variant || ls_ptx_take_one(t, "sc acq_rel acquire release") == 0;
    }
    LLVMAtomicOrdering ordering =
        is_total ? LLVMAtomicOrderingSequentiallyConsistent : LLVMAtomicOrderingAcquireRelease;
    ls_build_fence(ordering, scope == SYSTEM ? "" : scope == DEVICE ? "agent" : "singlethread");
}

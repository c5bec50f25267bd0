/* barriers.c: barriers of a block and of a warp, and those in memory.
 *
 * A barrier that all threads use is the engine's own, whatever its number. One with a count of
 * threads is kept by the host (runtime/exec/barriers.c), and its warps run on fibers. */
#include "jit/ptx/instructions.h"

#include <string.h>

static bool
has_modifier(const struct ls_ptx_instruction *instruction, const char *word)
{
    for (unsigned i = 0; i < instruction->modifier_count; i++)
        if (strcmp(instruction->modifiers[i], word) == 0)
            return true;
    return false;
}

/* A reduction has a result before the number, and a predicate after the count. */
uint32_t
ls_ptx_counted_barrier(const struct ls_ptx_instruction *instruction)
{
    if (strcmp(instruction->name, "bar") != 0 && strcmp(instruction->name, "barrier") != 0)
        return 0;
    bool reduces = has_modifier(instruction, "red");
    if (instruction->operand_count != (reduces ? 4 : 2))
        return 0;
    const struct ls_ptx_operand *number =
        reduces ? instruction->operands->next : instruction->operands;
    return number->kind == LS_PTX_INTEGER ? 1u << number->number % LS_NAMED_BARRIERS : 0;
}

/* Returns how many threads voted, if they were asked to. */
static LLVMValueRef
build_barrier(struct ls_ptx *t, unsigned first, bool has_count, LLVMValueRef vote, bool waits,
              bool is_aligned)
{
    LLVMValueRef number = ls_ptx_in(t, first, LS_B32);
    bool is_literal = t->operands[first]->kind == LS_PTX_INTEGER;
    if (has_count || (is_literal &&
                      t->counted_barriers >> ls_ptx_literal(t, first, LS_NAMED_BARRIERS - 1) & 1)) {
        LLVMValueRef count = has_count ? ls_ptx_in(t, first + 1, LS_B32) : ls_i32(0);
        return LS_PTX_CALL("named_barrier", ls_ir.i32, number, count,
                           vote ? vote : ls_integer(ls_ir.i1, 0), ls_i32(waits),
                           ls_i32(is_aligned));
    }
    if (!vote)
        return ls_build_primitive(LS_BARRIER, NULL);
    return ls_ptx_call("__ockl_wgred_add_i32", ls_ir.i32,
                       LS_VALUES(ls_ptx_resize(vote, 32, false)));
}

static void
reduce_over_block(struct ls_ptx *t, bool is_aligned)
{
    enum { COUNT, ALL, ANY };
    int operation = ls_ptx_need_one(t, "popc and or");
    struct ls_ptx_type type = ls_ptx_take_type(t, operation == COUNT ? "u32" : "pred");
    ls_ptx_need_operands(t, 3, 4);
    LLVMValueRef vote = ls_ptx_in(t, t->count - 1, LS_PRED);
    vote = operation == ALL ? LLVMBuildNot(LS_B, vote, "") : vote;
    LLVMValueRef votes = build_barrier(t, 1, t->count == 4, vote, true, is_aligned);
    if (operation != COUNT)
        votes = ls_ptx_compare(operation == ALL ? LLVMIntEQ : LLVMIntNE, votes, ls_i32(0));
    ls_ptx_out(t, type, votes);
}

void
ls_ptx_barrier(struct ls_ptx *t)
{
    enum { SYNC, ARRIVE, REDUCE };
    if (ls_ptx_take(t, "warp")) {
        ls_ptx_need(t, "sync");
        ls_ptx_need_operands(t, 1, 1);
        ls_ptx_name_members(ls_ptx_in(t, 0, LS_B32));
        ls_build_primitive(LS_WARP_BARRIER, NULL);
        return;
    }
    ls_ptx_take(t, "cta");
    bool is_aligned = ls_ptx_take(t, "aligned") || strcmp(t->instruction->name, "bar") == 0;
    int kind = ls_ptx_need_one(t, "sync arrive red");
    if (kind == REDUCE) {
        reduce_over_block(t, is_aligned);
        return;
    }
    ls_ptx_need_operands(t, 1 + (kind == ARRIVE), 2);
    build_barrier(t, 0, t->count == 2, NULL, kind == SYNC, is_aligned);
}

/* mbarrier: see devlib/ptx_barriers.c. */

static void
arrive(struct ls_ptx *t, enum ls_ptx_space space, bool drops)
{
    bool never_completes = ls_ptx_take(t, "noComplete");
    ls_ptx_need_operands(t, 2 + never_completes, 3);
    LLVMValueRef barrier = ls_ptx_address(t, t->operands[1], space);
    LLVMValueRef count = t->count == 3 ? ls_ptx_in(t, 2, LS_B32) : ls_i32(1);
    ls_ptx_out(t, LS_B64, LS_PTX_CALL("mbarrier_arrive", ls_ir.i64, barrier, count, ls_i32(drops)));
}

static void
test_wait(struct ls_ptx *t, enum ls_ptx_space space)
{
    ls_ptx_need_operands(t, 3, 4);
    LLVMValueRef barrier = ls_ptx_address(t, t->operands[1], space);
    LLVMValueRef parity = ls_ptx_take(t, "parity") ? ls_ptx_in(t, 2, LS_B32)
                                                   : ls_ptx_field(ls_ptx_in(t, 2, LS_B64), 1, 63);
    parity = ls_ptx_resize(parity, 32, false);
    if (t->count == 4) /* how long it may wait */
        ls_ptx_in(t, 3, LS_B32);
    ls_ptx_out(t, LS_PRED, LS_PTX_CALL("mbarrier_has_passed", ls_ir.i1, barrier, parity));
}

void
ls_ptx_memory_barrier(struct ls_ptx *t)
{
    enum { INIT, INVALIDATE, PENDING, ARRIVE, DROP };
    int step = ls_ptx_need_one(t, "init inval pending_count arrive arrive_drop test_wait try_wait");
    enum ls_ptx_space space = ls_ptx_take_space(t);
    ls_ptx_take_type(t, "b64");
    if (step >= ARRIVE) {
        ls_ptx_take_ordering(t, "relaxed acquire release");
        if (step <= DROP)
            arrive(t, space, step == DROP);
        else
            test_wait(t, space);
        return;
    }
    ls_ptx_need_operands(t, step == INVALIDATE ? 1 : 2, step == INVALIDATE ? 1 : 2);
    if (step == PENDING) {
        LLVMValueRef state = ls_ptx_in(t, 1, LS_B64);
        ls_ptx_out(t, LS_B32, LS_PTX_CALL("mbarrier_pending", ls_ir.i32, state));
        return;
    }
    LLVMValueRef barrier = ls_ptx_address(t, t->operands[0], space);
    LLVMValueRef count = step == INIT ? ls_ptx_in(t, 1, LS_B32) : ls_i32(0);
    LS_PTX_CALL("mbarrier_init", ls_ir.none, barrier, count);
}

/* insert_meetings.c: the places at which a thread stops for the rest of its warp.
 *
 * Places are numbered in the order of the blocks. When all lanes have stopped, those at the
 * earliest place go on together, so lanes that parted rejoin at the next place that they share. A
 * place at the end of each loop keeps iterations in step, and calls push their place on a stack. */
#include "jit/compiler/flow.h"
#include "jit/reference/reference.h"

struct numbering {
    LLVMValueRef frame;
    uint32_t places;
};

static void
stop(struct numbering *numbering, enum ls_wait kind)
{
    ls_build_store(ls_i32(++numbering->places),
                   ls_build_frame_field(numbering->frame, LS_IN_FRAME(place)), 4);
    ls_build_wait(numbering->frame, kind);
}

static void
exchange(struct numbering *numbering, LLVMValueRef call, enum ls_wait kind)
{
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        ls_build_store(
            ls_build_conversion(LLVMGetOperand(call, i), ls_ir.i64),
            ls_build_frame_field(numbering->frame, LS_IN_FRAME(exchange) + sizeof(uint64_t) * i),
            8);
    stop(numbering, kind);
    ls_replace(call,
               LLVMGetFirstUse(call)
                   ? ls_build_frame_load(numbering->frame, LS_IN_FRAME(exchange), LLVMTypeOf(call))
                   : NULL);
}

static bool
wait_of_primitive(enum ls_primitive primitive, enum ls_wait *kind)
{
    static const struct {
        enum ls_primitive primitive;
        enum ls_wait kind;
    } table[] = {
        {LS_WARP_BARRIER, LS_WAIT_MEET},
        {LS_BARRIER, LS_WAIT_BARRIER},
        {LS_GRID_BARRIER, LS_WAIT_GRID_BARRIER},
        {LS_YIELD, LS_WAIT_YIELD},
        {LS_BALLOT, LS_WAIT_BALLOT},
        {LS_SHUFFLE, LS_WAIT_SHUFFLE},
        {LS_FIRST_LANE, LS_WAIT_FIRST_LANE},
    };
    for (size_t i = 0; i < LS_COUNT_OF(table); i++)
        if (table[i].primitive == primitive) {
            *kind = table[i].kind;
            return true;
        }
    return false;
}

static bool
shows_order(LLVMValueRef instruction)
{
    return LLVMIsAFenceInst(instruction) || ls_primitive_of(instruction) == LS_SERVICE ||
           (ls_address_operand(instruction) >= 0 &&
            (LLVMGetVolatile(instruction) || LLVMIsAtomic(instruction)));
}

static bool
ends_iteration(const struct ls_node *node, LLVMValueRef instruction)
{
    for (unsigned way = 0; LLVMIsABranchInst(instruction) && way < node->next_count; way++)
        if (node->next[way]->index <= node->index)
            return true;
    return false;
}

static void
keep_step(struct numbering *numbering, const struct ls_node *node, LLVMValueRef instruction)
{
    if (shows_order(instruction) || ends_iteration(node, instruction)) {
        stop(numbering, LS_WAIT_MEET);
    } else if (ls_callee(instruction) && !LLVMIsDeclaration(ls_callee(instruction))) {
        stop(numbering, LS_WAIT_CALL);
        ls_build_before(LLVMGetNextInstruction(instruction));
        ls_build_wait(numbering->frame, LS_WAIT_RETURN);
    }
}

void
ls_insert_meetings(LLVMValueRef function, bool keeps_step)
{
    const struct ls_flow *flow = ls_flow_of(function);
    ls_build_at_start(function);
    struct numbering numbering = {ls_build_primitive(LS_FRAME, NULL), 0};
    for (unsigned i = 0; i < flow->count; i++)
        ls_each_in_block (instruction, flow->nodes[i]->block) {
            enum ls_wait kind;
            ls_build_before(instruction);
            if (wait_of_primitive(ls_primitive_of(instruction), &kind))
                exchange(&numbering, instruction, kind);
            else if (keeps_step)
                keep_step(&numbering, flow->nodes[i], instruction);
        }
}

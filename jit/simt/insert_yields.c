/* insert_yields.c: lets other warps run while one waits for them.
 *
 * Warps of a block share a host thread, so a loop that polls a flag would keep the flag's writer
 * from running. A loop polls if one of its branches depends on a volatile or atomic read of an
 * address that need not move with the loop, or on the clock. Each such loop yields once an
 * iteration, which puts the kernel on fibers. A compare-and-swap that retries with what it last saw
 * waits for no one. */
#include "jit/compiler/flow.h"
#include "jit/front/front.h"
#include "jit/simt/simt.h"

#include <stdlib.h>

struct query {
    const struct ls_flow *flow;
    const struct ls_loop *loop;
    bool has_fence; /* which makes plain loads read again */
};

enum answer { NO, YES, ASK_OPERANDS };

typedef enum answer test(const struct query *query, LLVMValueRef instruction);

/* Whether the test holds for anything in the loop that the value is computed from. */
static bool
depends_on(const struct query *query, LLVMValueRef value, test *holds)
{
    struct ls_list work = {0};
    struct ls_map seen = {0};
    enum answer answer = NO;
    for (; value && answer != YES; value = ls_list_pop(&work)) {
        if (!LLVMIsAInstruction(value) || !ls_map_mark(&seen, value) ||
            !ls_loop_contains(query->loop, ls_node_of(query->flow, value)))
            continue;
        answer = holds(query, value);
        for (int i = 0; answer == ASK_OPERANDS && i < LLVMGetNumOperands(value); i++)
            ls_list_add(&work, LLVMGetOperand(value, (unsigned)i));
    }
    free(work.items);
    free(seen.slots);
    return answer == YES;
}

/* Whether some way round the loop leaves a phi of its header as it was. */
static bool
may_stay(const struct query *query, LLVMValueRef phi)
{
    struct ls_list work = {0};
    struct ls_map seen = {0};
    bool stays = false;
    for (LLVMValueRef value = phi; value && !stays; value = ls_list_pop(&work)) {
        if (!(LLVMIsAPHINode(value) || LLVMIsASelectInst(value)) || !ls_map_mark(&seen, value) ||
            !ls_loop_contains(query->loop, ls_node_of(query->flow, value)))
            continue;
        for (int i = 0; i < LLVMGetNumOperands(value); i++) {
            stays |= LLVMGetOperand(value, (unsigned)i) == phi;
            ls_list_add(&work, LLVMGetOperand(value, (unsigned)i));
        }
    }
    free(work.items);
    free(seen.slots);
    return stays;
}

static enum answer
always_moves(const struct query *query, LLVMValueRef instruction)
{
    if (!LLVMIsAPHINode(instruction) || ls_node_of(query->flow, instruction) != query->loop->header)
        return ASK_OPERANDS;
    return may_stay(query, instruction) ? NO : YES;
}

static enum answer
is_read(const struct query *query, LLVMValueRef instruction)
{
    (void)query;
    return ls_address_operand(instruction) >= 0 ? YES : ASK_OPERANDS;
}

static bool
reads_clock(LLVMValueRef instruction)
{
    return ls_primitive_of(instruction) == LS_SERVICE &&
           LLVMGetOperand(instruction, 0) == ls_i32(LS_SERVICE_CLOCK);
}

static enum answer
is_poll(const struct query *query, LLVMValueRef instruction)
{
    if (reads_clock(instruction))
        return YES;
    if (ls_address_operand(instruction) < 0 ||
        !(LLVMIsAtomic(instruction) || LLVMGetVolatile(instruction) || query->has_fence))
        return ASK_OPERANDS;
    if (LLVMIsAAtomicCmpXchgInst(instruction) &&
        depends_on(query, LLVMGetOperand(instruction, 1), is_read))
        return NO;
    return depends_on(query, LLVMGetOperand(instruction, 0), always_moves) ? ASK_OPERANDS : YES;
}

static bool
polls(const struct ls_flow *flow, const struct ls_loop *loop)
{
    struct query query = {flow, loop, false};
    bool reads = false;
    struct ls_list conditions = {0};
    for (unsigned i = loop->header->index; i < flow->count; i++) {
        if (!ls_loop_contains(loop, flow->nodes[i]))
            continue;
        ls_each_in_block (instruction, flow->nodes[i]->block) {
            if (LLVMIsAFenceInst(instruction))
                query.has_fence |= !ls_is_beside_barrier(instruction);
            else if (ls_address_operand(instruction) >= 0)
                reads |= LLVMIsAtomic(instruction) || LLVMGetVolatile(instruction);
            else
                reads |= reads_clock(instruction);
        }
        if (ls_condition_of(flow->nodes[i]))
            ls_list_add(&conditions, ls_condition_of(flow->nodes[i]));
    }
    for (size_t i = 0; (reads || query.has_fence) && i < conditions.count; i++)
        if (depends_on(&query, conditions.items[i], is_poll))
            return true;
    return false;
}

static void
yield_in_polling_loops(const struct ls_flow *flow)
{
    for (unsigned i = 0; i < flow->count; i++) {
        const struct ls_node *header = flow->nodes[i];
        if (!ls_is_header(header) || !polls(flow, header->loop))
            continue;
        for (size_t j = 0; j < header->previous.count; j++) {
            const struct ls_node *latch = header->previous.items[j];
            if (latch->index < header->index)
                continue;
            ls_build_before(LLVMGetBasicBlockTerminator(latch->block));
            ls_build_primitive(LS_YIELD, NULL);
        }
    }
}

void
ls_insert_yields(struct ls_kernel *kernel)
{
    ls_each_function (function)
        if (!LLVMIsDeclaration(function))
            yield_in_polling_loops(ls_flow_of(function));
    kernel->facts.polls = ls_calls_of(LS_YIELD).count > 0;
}

/* serialize_loops.c: an inner loop that does little but gather runs one lane at a time.
 *
 * A gather costs a load for each lane, and in a divergent loop for the idle lanes too. When each
 * thread walks a list of its own, as in a sparse matrix, scalar code does less. Such a loop moves
 * into a scalar function, which the emitter calls for each active lane. The rest of the kernel
 * stays a vector. */
#include "jit/simt/addresses.h"
#include "jit/simt/patterns.h"

/* In tenths of a cycle for one lane's iteration; rough figures for recent x86 cores. */
enum {
    GATHER = 20,
    SCATTER = 35,
    SCALAR_OPERATION = 4,
    SCALAR_ROW_WALK = 15, /* an access that was consecutive across lanes now strides */
    SCALAR_LEAST = 30,    /* the latency of a sum that each iteration adds to */
    MISPREDICTED_EXIT = 15,
    IDLE_PERCENT = 60,
};

struct candidate {
    struct ls_list nodes;
    const struct ls_node *preheader, *exit;
    bool diverges;
    unsigned scalar_cost, vector_cost;
};

static bool
count_cost(const struct ls_shapes *shapes, LLVMValueRef instruction, struct candidate *candidate)
{
    if (LLVMIsAFenceInst(instruction) ||
        (LLVMIsACallInst(instruction) && !LLVMIsAIntrinsicInst(instruction)))
        return false;
    if (LLVMIsAPHINode(instruction) || LLVMIsAGetElementPtrInst(instruction) ||
        LLVMIsACastInst(instruction))
        return true;
    candidate->scalar_cost += SCALAR_OPERATION;
    if (ls_address_operand(instruction) < 0) {
        candidate->vector_cost += !ls_is_uniform(shapes, instruction);
        return true;
    }
    enum ls_pattern pattern = ls_pattern_of(shapes, instruction);
    if (pattern >= LS_STRIDED)
        candidate->vector_cost += LLVMIsALoadInst(instruction) ? GATHER : SCATTER;
    else if (pattern != LS_ONE_ADDRESS &&
             !ls_is_invariant(shapes->flow, ls_node_of(shapes->flow, instruction)->loop,
                              ls_address_of(instruction)))
        candidate->scalar_cost += SCALAR_ROW_WALK;
    return !LLVMGetVolatile(instruction) && !LLVMIsAtomic(instruction);
}

/* It must be innermost, and leave to one block. */
static bool
examine(const struct ls_shapes *shapes, const struct ls_loop *loop, struct candidate *candidate)
{
    for (unsigned i = loop->header->index; i < shapes->flow->count; i++) {
        struct ls_node *node = shapes->flow->nodes[i];
        if (!ls_loop_contains(loop, node))
            continue;
        ls_list_add(&candidate->nodes, node);
        candidate->diverges |= ls_is_divergent(shapes, node);
        for (unsigned way = 0; way < node->next_count; way++) {
            if (node->next[way]->loop == loop)
                continue;
            if (ls_loop_contains(loop, node->next[way]) ||
                (candidate->exit && candidate->exit != node->next[way]))
                return false;
            candidate->exit = node->next[way];
        }
        ls_each_in_block (instruction, node->block)
            if (!count_cost(shapes, instruction, candidate))
                return false;
    }
    candidate->preheader = ls_preheader_of(loop);
    return candidate->exit && candidate->exit->loop == loop->parent;
}

static bool
pays(const struct candidate *candidate)
{
    unsigned scalar = candidate->scalar_cost > SCALAR_LEAST ? candidate->scalar_cost : SCALAR_LEAST;
    unsigned vector = candidate->vector_cost;
    if (candidate->diverges) {
        scalar += MISPREDICTED_EXIT;
        vector += vector * IDLE_PERCENT / 100;
    }
    return 3 * scalar < 2 * vector;
}

/* What the blocks use and do not compute. */
static struct ls_list
find_inputs(const struct ls_list *blocks)
{
    struct ls_list inputs = {0};
    for (size_t b = 0; b < blocks->count; b++)
        ls_each_in_block (instruction, (LLVMBasicBlockRef)blocks->items[b])
            for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
                LLVMValueRef operand = LLVMGetOperand(instruction, (unsigned)i);
                if ((LLVMIsAArgument(operand) ||
                     (LLVMIsAInstruction(operand) &&
                      !ls_list_has(blocks, LLVMGetInstructionParent(operand)))) &&
                    !ls_list_has(&inputs, operand))
                    ls_list_add(&inputs, operand);
            }
    return inputs;
}

static LLVMTypeRef *
types_of(const struct ls_list *values)
{
    LLVMTypeRef *types = LS_NEW(LLVMTypeRef, values->count);
    for (size_t i = 0; i < values->count; i++)
        types[i] = LLVMTypeOf(values->items[i]);
    return types;
}

static void
move_block(LLVMBasicBlockRef block, LLVMValueRef function, const struct ls_list *inputs)
{
    LLVMRemoveBasicBlockFromParent(block);
    LLVMAppendExistingBasicBlock(function, block);
    ls_each_in_block (instruction, block) {
        ls_strip_metadata(instruction);
        LLVMInstructionSetDebugLoc(instruction,
                                   ls_site_location(function, ls_site_of(instruction)));
        for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
            for (unsigned input = 0; input < inputs->count; input++)
                if (LLVMGetOperand(instruction, (unsigned)i) == inputs->items[input])
                    LLVMSetOperand(instruction, (unsigned)i, LLVMGetParam(function, input));
    }
}

/* The branch into the loop and the phis of its exit move too, so that no phi has to change. */
static void
outline(const struct candidate *candidate)
{
    struct ls_list blocks = {0}, outputs = {0};
    LLVMValueRef rest = LLVMGetFirstInstruction(candidate->exit->block);
    for (; LLVMIsAPHINode(rest); rest = LLVMGetNextInstruction(rest))
        ls_list_add(&outputs, rest);
    LLVMBasicBlockRef last = ls_split_before(rest);
    LLVMBasicBlockRef caller =
        ls_split_before(LLVMGetBasicBlockTerminator(candidate->preheader->block));
    ls_list_add(&blocks, candidate->preheader->block);
    for (size_t i = 0; i < candidate->nodes.count; i++)
        ls_list_add(&blocks, ((struct ls_node *)candidate->nodes.items[i])->block);
    ls_list_add(&blocks, last);

    struct ls_list inputs = find_inputs(&blocks);
    LLVMTypeRef result =
        LLVMStructTypeInContext(ls_ir.context, types_of(&outputs), (unsigned)outputs.count, false);
    LLVMValueRef function =
        ls_add_host_function(LS_SERIAL_PREFIX, result, types_of(&inputs), inputs.count);
    ls_add_attribute(function, LS_FUNCTION, "alwaysinline", 0);
    LLVMPositionBuilderAtEnd(LS_B, caller);
    LLVMValueRef call =
        ls_build_call(function, (LLVMValueRef *)inputs.items, (unsigned)inputs.count);
    for (unsigned i = 0; i < outputs.count; i++)
        LLVMReplaceAllUsesWith(outputs.items[i], LLVMBuildExtractValue(LS_B, call, i, ""));
    LLVMBuildBr(LS_B, candidate->exit->block);

    for (size_t i = 0; i < blocks.count; i++)
        move_block(blocks.items[i], function, &inputs);
    LLVMPositionBuilderAtEnd(LS_B, last);
    LLVMSetCurrentDebugLocation2(LS_B, NULL);
    ls_build_return((LLVMValueRef *)outputs.items, (unsigned)outputs.count);
}

void
ls_serialize_loops(struct ls_kernel *kernel)
{
    if (kernel->facts.width == 1)
        return;
    const struct ls_flow *flow = ls_flow_of(kernel->function);
    const struct ls_shapes *shapes = ls_analyze_shapes(flow, kernel->facts.width);
    struct ls_list chosen = {0};
    for (unsigned i = 0; i < flow->count; i++) {
        struct candidate candidate = {0};
        if (!ls_is_header(flow->nodes[i]) || !examine(shapes, flow->nodes[i]->loop, &candidate) ||
            !ls_chooses(kernel, LS_SERIAL_LOOPS, pays(&candidate)))
            continue;
        ls_list_add(&chosen, LS_NEW(struct candidate, 1));
        *(struct candidate *)chosen.items[chosen.count - 1] = candidate;
    }
    /* In order, since one loop's exit may be the next one's preheader. */
    for (size_t i = 0; i < chosen.count; i++)
        outline(chosen.items[i]);
}

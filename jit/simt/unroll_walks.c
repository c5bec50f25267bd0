/* unroll_walks.c: unrolls a loop in which each thread walks along a row of its own.
 *
 *     for (j = 0; j < n; j++) sum += a[row * n + j] * x[j];
 *
 * One iteration is a gather. Four are neighbouring fields, which group_accesses.c joins. */
#include "jit/front/front.h"
#include "jit/simt/addresses.h"
#include "jit/simt/patterns.h"

enum { FACTOR = 4, LARGEST_BODY = 48 };

static bool
is_walk(const struct ls_shapes *shapes, const struct ls_loop *loop, LLVMValueRef load)
{
    int64_t advance;
    return ls_pattern_of(shapes, load) >= LS_INTERLEAVED &&
           ls_find_advance(shapes->flow, loop, ls_address_of(load), &advance) &&
           advance == (int64_t)ls_size_of(LLVMTypeOf(load));
}

/* The loop is one block, whose iterations all lanes run together. */
static bool
is_chosen(const struct ls_kernel *kernel, const struct ls_shapes *shapes,
          const struct ls_node *node)
{
    if (!ls_is_header(node) || ls_latch_of(node->loop) != node || ls_is_divergent(shapes, node))
        return false;
    unsigned size = 0;
    bool walks = false, writes = false;
    ls_each_in_block (instruction, node->block) {
        if (LLVMIsACallInst(instruction) && !LLVMIsAIntrinsicInst(instruction))
            return false;
        size++;
        if (LLVMIsALoadInst(instruction))
            walks |= is_walk(shapes, node->loop, instruction);
        else
            writes |= ls_address_operand(instruction) >= 0;
    }
    return ls_chooses(kernel, LS_UNROLLING, walks && !writes && size <= LARGEST_BODY);
}

/* A loop's metadata begins with a reference to itself. */
static void
ask_for_unrolling(LLVMValueRef branch)
{
    LLVMMetadataRef count[] = {LLVMMDStringInContext2(ls_ir.context, "llvm.loop.unroll.count", 22),
                               LLVMValueAsMetadata(ls_i32(FACTOR))};
    LLVMMetadataRef parts[] = {LLVMTemporaryMDNode(ls_ir.context, NULL, 0),
                               LLVMMDNodeInContext2(ls_ir.context, count, 2)};
    LLVMMetadataRef whole = LLVMMDNodeInContext2(ls_ir.context, parts, 2);
    LLVMMetadataReplaceAllUsesWith(parts[0], whole);
    ls_set_metadata(branch, "llvm.loop", whole);
}

void
ls_unroll_walks(struct ls_kernel *kernel)
{
    const struct ls_flow *flow = ls_flow_of(kernel->function);
    const struct ls_shapes *shapes = ls_analyze_shapes(flow, kernel->facts.width);
    struct ls_list chosen = {0};
    for (unsigned i = 0; i < flow->count; i++)
        if (is_chosen(kernel, shapes, flow->nodes[i]))
            ls_list_add(&chosen, LLVMGetBasicBlockTerminator(flow->nodes[i]->block));
    if (chosen.count == 0)
        return;

    /* What the source asks of other loops has been heard already. */
    ls_each_function (function)
        ls_each_block (block, function)
            ls_strip_metadata(LLVMGetBasicBlockTerminator(block));
    for (LLVMValueRef branch; (branch = ls_list_pop(&chosen));)
        ask_for_unrolling(branch);
    ls_run_passes("function(loop-unroll<no-peeling;no-upperbound;full-unroll-max=0>)", NULL);
    ls_normalize_flow(kernel);
}

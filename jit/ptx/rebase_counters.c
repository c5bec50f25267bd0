/* rebase_counters.c: takes back the strength reduction that PTX has been through.
 *
 * A GPU's compiler gives each address in a loop a counter of its own, which starts at a value of
 * the thread's. Here that is a vector to update under a mask, and to keep across every barrier. A
 * counter that starts at zero is the same for all threads, and the sum is cheap to compute again:
 *
 *     p = phi(start, p + step)    =>    n = phi(0, n + step);  p = start + n
 *
 * Needs: addresses lowered, and control flow normalized. */
#include "jit/compiler/flow.h"
#include "jit/ptx/ptx.h"

static LLVMValueRef
build_sum(LLVMValueRef model, LLVMValueRef start, LLVMValueRef count)
{
    return LLVMIsAGetElementPtrInst(model)
               ? LLVMBuildGEP2(LS_B, LLVMGetGEPSourceElementType(model), start, &count, 1, "")
               : LLVMBuildAdd(LS_B, start, count, "");
}

/* From zero. The loop may have one already. */
static LLVMValueRef
counter_of(const struct ls_node *header, const struct ls_node *entry, const struct ls_node *latch,
           LLVMValueRef step)
{
    LLVMValueRef zero = LLVMConstNull(LLVMTypeOf(step));
    ls_each_phi (phi, header->block) {
        LLVMValueRef next = ls_incoming_from(phi, latch);
        if (ls_incoming_from(phi, entry) == zero && LLVMGetInstructionOpcode(next) == LLVMAdd &&
            LLVMGetOperand(next, 0) == phi && LLVMGetOperand(next, 1) == step)
            return phi;
    }
    ls_build_before(LLVMGetFirstInstruction(header->block));
    LLVMValueRef count = ls_build_phi(zero, entry->block);
    ls_build_before(LLVMGetBasicBlockTerminator(latch->block));
    ls_add_incoming(count, LLVMBuildAdd(LS_B, count, step, ""), latch->block);
    return count;
}

static void
rebase(const struct ls_flow *flow, const struct ls_node *header, LLVMValueRef phi)
{
    const struct ls_node *entry = ls_preheader_of(header->loop), *latch = ls_latch_of(header->loop);
    LLVMValueRef start = ls_incoming_from(phi, entry), next = ls_incoming_from(phi, latch);
    if (LLVMIsAConstant(start) ||
        !(LLVMIsAGetElementPtrInst(next) || LLVMGetInstructionOpcode(next) == LLVMAdd))
        return;
    unsigned side = LLVMGetOperand(next, 0) == phi;
    LLVMValueRef step = LLVMGetOperand(next, side);
    if (LLVMGetOperand(next, !side) != phi || (!side && LLVMIsAGetElementPtrInst(next)) ||
        !ls_is_invariant(flow, header->loop, step))
        return;

    LLVMValueRef count = counter_of(header, entry, latch, step);
    ls_build_after(phi);
    ls_replace(phi, build_sum(next, start, count));
}

void
ls_ptx_rebase_counters(struct ls_kernel *kernel)
{
    (void)kernel;
    ls_each_function (function) {
        const struct ls_flow *flow = LLVMIsDeclaration(function) ? NULL : ls_flow_of(function);
        for (unsigned i = 0; flow && i < flow->count; i++) {
            const struct ls_node *node = flow->nodes[i];
            ls_each_in_block (phi, node->block)
                if (LLVMIsAPHINode(phi) && ls_is_header(node) && node->previous.count == 2)
                    rebase(flow, node, phi);
        }
    }
    ls_run_passes("function(dce)", NULL);
}

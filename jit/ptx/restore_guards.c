/* restore_guards.c: turns branches that skip a body back into branches that enter it.
 *
 * PTX jumps past `if (a && b)` when !a || !b. The engine makes the mask of the body from the
 * condition, and a conjunction of comparisons is what a processor's masks do best.
 *
 *     br (or (sge i, n), (eq j, 0)), after, body    =>    br (and (slt i, n), (ne j, 0)), body,
 * after
 */
#include "jit/ptx/ptx.h"

enum { MAX_DEPTH = 8 };

/* Of a comparison, or of a disjunction, which LLVM may write as `a ? true : b`. */
static LLVMValueRef
right_side(LLVMValueRef condition)
{
    return LLVMGetOperand(condition, LLVMIsASelectInst(condition) ? 2 : 1);
}

static bool
can_invert(LLVMValueRef condition, unsigned depth)
{
    if (LLVMGetInstructionOpcode(condition) != LLVMOr &&
        !(LLVMIsASelectInst(condition) && LLVMGetOperand(condition, 1) == ls_integer(ls_ir.i1, 1)))
        return LLVMIsAICmpInst(condition);
    return depth < MAX_DEPTH && can_invert(LLVMGetOperand(condition, 0), depth + 1) &&
           can_invert(right_side(condition), depth + 1);
}

static LLVMValueRef
build_inverse(LLVMValueRef condition)
{
    static const LLVMIntPredicate inverses[] = {
        [LLVMIntEQ] = LLVMIntNE,   [LLVMIntNE] = LLVMIntEQ,   [LLVMIntUGT] = LLVMIntULE,
        [LLVMIntUGE] = LLVMIntULT, [LLVMIntULT] = LLVMIntUGE, [LLVMIntULE] = LLVMIntUGT,
        [LLVMIntSGT] = LLVMIntSLE, [LLVMIntSGE] = LLVMIntSLT, [LLVMIntSLT] = LLVMIntSGE,
        [LLVMIntSLE] = LLVMIntSGT,
    };
    LLVMValueRef a = LLVMGetOperand(condition, 0), b = right_side(condition);
    if (LLVMIsAICmpInst(condition)) {
        ls_build_before(condition);
        return LLVMBuildICmp(LS_B, inverses[LLVMGetICmpPredicate(condition)], a, b, "");
    }
    a = build_inverse(a);
    b = build_inverse(b);
    ls_build_before(condition);
    return LLVMBuildSelect(LS_B, a, b, ls_integer(ls_ir.i1, 0), "");
}

void
ls_ptx_restore_guards(struct ls_kernel *kernel)
{
    (void)kernel;
    ls_each_function (function)
        ls_each_block (block, function) {
            LLVMValueRef branch = LLVMGetBasicBlockTerminator(block);
            LLVMValueRef condition = LLVMIsABranchInst(branch) && LLVMIsConditional(branch)
                                         ? LLVMGetCondition(branch)
                                         : NULL;
            if (!condition || LLVMIsAICmpInst(condition) || !can_invert(condition, 0))
                continue;
            LLVMBasicBlockRef taken = LLVMGetSuccessor(branch, 0);
            LLVMSetCondition(branch, build_inverse(condition));
            LLVMSetSuccessor(branch, 0, LLVMGetSuccessor(branch, 1));
            LLVMSetSuccessor(branch, 1, taken);
        }
}

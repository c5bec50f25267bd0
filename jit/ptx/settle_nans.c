/* settle_nans.c: gives single-precision results the GPU's NaN, where that can be seen.
 *
 * Every NaN that the GPU computes is 0x7fffffff. x86 passes on an operand's bits, so each result
 * would need a comparison and a choice. But most results only go into more arithmetic. The
 * translation marks results and operands, and an operand is traced back, through phis and choices,
 * to the value as it was computed. A sum in a loop is then settled once, where it is stored.
 *
 *     operand(phi(0, result(x)))    =>    phi(0, x)
 *     result(x)                     =>    x != x ? 0x7fffffff : x
 *
 * Needs: calls inlined, and registers in SSA form. */
#include "jit/ptx/ptx.h"

struct tracing {
    LLVMValueRef result;   /* the marker */
    struct ls_map settled; /* the values that may be a marked result, or its bits */
    struct ls_map plain;   /* from such a value to one without the marks */
    struct ls_list phis;   /* whose copies still lack their incoming values */
};

static struct ls_list
calls_of(LLVMValueRef marker)
{
    return marker ? ls_users(marker) : (struct ls_list){0};
}

static void
find_settled(struct tracing *tracing)
{
    struct ls_list work = calls_of(tracing->result);
    for (LLVMValueRef value; (value = ls_list_pop(&work));) {
        if (!ls_map_mark(&tracing->settled, value))
            continue;
        ls_each_use (use, value) {
            LLVMValueRef user = LLVMGetUser(use);
            if ((LLVMIsAPHINode(user) || LLVMIsASelectInst(user) || LLVMIsABitCastInst(user)) &&
                !ls_is_vector(LLVMTypeOf(user)))
                ls_list_add(&work, user);
        }
    }
}

static LLVMValueRef
plain_value(struct tracing *tracing, LLVMValueRef value)
{
    if (!ls_map_get(&tracing->settled, value))
        return value;
    if (LLVMIsACallInst(value))
        return LLVMGetOperand(value, 0);
    LLVMValueRef copy = ls_map_get(&tracing->plain, value);
    if (copy)
        return copy;
    if (LLVMIsAPHINode(value)) {
        ls_build_before(value);
        copy = LLVMBuildPhi(LS_B, LLVMTypeOf(value), "");
        ls_list_add(&tracing->phis, value);
    } else {
        copy = LLVMInstructionClone(value);
        for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(value); i++)
            LLVMSetOperand(copy, i, plain_value(tracing, LLVMGetOperand(value, i)));
        ls_build_before(value);
        LLVMInsertIntoBuilder(LS_B, copy);
    }
    ls_map_put(&tracing->plain, value, copy);
    return copy;
}

void
ls_ptx_settle_nans(struct ls_kernel *kernel)
{
    (void)kernel;
    struct tracing tracing = {.result = LLVMGetNamedFunction(ls_ir.module, LS_PTX_RESULT)};
    struct ls_list operands = calls_of(LLVMGetNamedFunction(ls_ir.module, LS_PTX_OPERAND));
    find_settled(&tracing);
    for (LLVMValueRef call; (call = ls_list_pop(&operands));)
        ls_replace(call, plain_value(&tracing, LLVMGetOperand(call, 0)));
    for (LLVMValueRef phi; (phi = ls_list_pop(&tracing.phis));)
        for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
            ls_add_incoming(ls_map_get(&tracing.plain, phi),
                            plain_value(&tracing, LLVMGetIncomingValue(phi, i)),
                            LLVMGetIncomingBlock(phi, i));

    struct ls_list results = calls_of(tracing.result);
    for (LLVMValueRef call; (call = ls_list_pop(&results));) {
        LLVMValueRef x = LLVMGetOperand(call, 0);
        ls_build_before(call);
        LLVMValueRef is_nan = LLVMBuildFCmp(LS_B, LLVMRealUNO, x, x, "");
        ls_replace(call, LLVMBuildSelect(LS_B, is_nan, ls_ptx_nan(), x, ""));
    }
    ls_run_passes("function(adce)", NULL);
}

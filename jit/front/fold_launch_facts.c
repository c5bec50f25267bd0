/* fold_launch_facts.c: tells the optimiser what is known of the device and the launch: the warp
 * size, the block's shape, and the ranges that indices lie in. */
#include "jit/front/front.h"

static void
replace_all(enum ls_primitive primitive, uint32_t value)
{
    struct ls_list calls = ls_calls_of(primitive);
    for (LLVMValueRef call; (call = ls_list_pop(&calls));)
        ls_replace(call, ls_i32(value));
}

static void
bound(LLVMValueRef call, uint64_t least, uint64_t end)
{
    if (end == least + 1) {
        ls_replace(call, ls_i32((int64_t)least));
        return;
    }
    LLVMAddCallSiteAttribute(call, LLVMAttributeReturnIndex,
                             LLVMCreateConstantRangeAttribute(
                                 ls_ir.context, ls_attribute_kind("range"), 32, &least, &end));
}

static void
bound_by_axis(const struct ls_options *options, enum ls_primitive primitive, LLVMValueRef call)
{
    int64_t axis;
    if (!ls_constant_value(LLVMGetOperand(call, 0), &axis) || axis < 0 || axis > 2)
        return;
    uint64_t size = options->block[axis], most = size ? size : LS_MAX_BLOCK_THREADS;
    if (primitive == LS_THREAD_ID)
        bound(call, 0, most);
    else if (primitive == LS_BLOCK_DIM)
        bound(call, size ? size : 1, most + 1);
    else if (options->block[0]) /* see small_grid in code.h */
        bound(call, primitive == LS_GRID_DIM, INT32_MAX / most + (primitive == LS_GRID_DIM));
}

void
ls_fold_launch_facts(struct ls_kernel *kernel)
{
    const struct ls_options *options = kernel->options;
    replace_all(LS_WARP_SIZE, options->warp_size);
    replace_all(LS_ARCHITECTURE, options->architecture);
    struct ls_list calls = ls_calls_of(LS_LANE_ID);
    for (LLVMValueRef call; (call = ls_list_pop(&calls));)
        bound(call, 0, options->warp_size);
    for (enum ls_primitive primitive = LS_THREAD_ID; primitive <= LS_GRID_DIM; primitive++) {
        calls = ls_calls_of(primitive);
        for (LLVMValueRef call; (call = ls_list_pop(&calls));)
            bound_by_axis(options, primitive, call);
    }
}

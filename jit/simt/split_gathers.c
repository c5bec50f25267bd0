/* split_gathers.c: in `a[row * n + j]`, where only `row` differs between lanes, j moves into the
 * base. What is left is the same in every iteration, and need not be computed in the loop. */
#include "jit/simt/addresses.h"
#include "jit/simt/patterns.h"

struct split {
    LLVMValueRef access;
    struct ls_sum address;
    unsigned varying; /* that term's index */
};

static bool
can_split(const struct ls_shapes *shapes, struct split *split)
{
    const struct ls_sum *sum = &split->address;
    const struct ls_loop *loop = ls_node_of(shapes->flow, split->access)->loop;
    unsigned varying = 0;
    for (unsigned i = 0; i < sum->count; i++)
        if (!ls_is_uniform(shapes, sum->terms[i].value)) {
            varying++;
            split->varying = i;
        }
    return loop && varying == 1 && sum->count > 1 && ls_is_uniform(shapes, sum->root) &&
           sum->terms[split->varying].scale > 0 &&
           ls_is_invariant(shapes->flow, loop, sum->terms[split->varying].value);
}

static LLVMValueRef
build_step(LLVMValueRef address, struct ls_term term)
{
    LLVMValueRef index =
        LLVMBuildIntCast2(LS_B, term.value, ls_ir.i64, term.extension != LLVMZExt, "");
    if (term.scale <= 0)
        return ls_build_offset(address, LLVMBuildMul(LS_B, index, ls_i64(term.scale), ""));
    return LLVMBuildGEP2(LS_B, LLVMArrayType2(ls_ir.i8, (uint64_t)term.scale), address, &index, 1,
                         "");
}

static void
rebuild(const struct split *split)
{
    const struct ls_sum *sum = &split->address;
    ls_build_before(split->access);
    LLVMValueRef address = ls_build_offset(sum->root, ls_i64(sum->constant));
    for (unsigned i = 0; i < sum->count; i++)
        if (i != split->varying)
            address = build_step(address, sum->terms[i]);
    LLVMSetOperand(split->access, (unsigned)ls_address_operand(split->access),
                   build_step(address, sum->terms[split->varying]));
}

void
ls_split_gathers(struct ls_kernel *kernel)
{
    if (!ls_chooses(kernel, LS_SPLIT_GATHERS, true))
        return;
    const struct ls_shapes *shapes =
        ls_analyze_shapes(ls_flow_of(kernel->function), kernel->facts.width);
    struct ls_list splits = {0};
    ls_each_instruction (access, kernel->function) {
        if (ls_address_operand(access) < 0 ||
            ls_shape_of(shapes, ls_address_of(access)).kind != LS_VARYING ||
            ls_pattern_of(shapes, access) < LS_INTERLEAVED)
            continue;
        struct split *split = LS_NEW(struct split, 1);
        *split = (struct split){access, ls_take_apart(ls_address_of(access)), 0};
        if (can_split(shapes, split))
            ls_list_add(&splits, split);
    }
    for (size_t i = 0; i < splits.count; i++)
        rebuild(splits.items[i]);
    if (splits.count > 0)
        ls_run_passes("function(dce,lcssa)", NULL);
}

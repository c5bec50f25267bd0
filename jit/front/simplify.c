/* simplify.c: scalar optimisation that keeps lanes together.
 *
 * LLVM reasons about one thread. Some of its passes move a branch past the place where divergent
 * lanes meet again, which changes who takes part in a later ballot, or turns a lock that works
 * into one that deadlocks. So only the passes listed here run, and in kernels that could notice,
 * every join holds a convergent marker meanwhile.
 *
 * The reference engine removes dead code and no more, so that it checks the rest. */
#include "jit/compiler/flow.h"
#include "jit/front/front.h"

#define COMBINE "instcombine<no-verify-fixpoint>"

static const char CLEAN_UP[] =
    "function(sroa,lower-expect,lower-constant-intrinsics,sccp,instsimplify,simplifycfg,adce)";

static const char OPTIMIZE[] =
    "function(early-cse," COMBINE
    ",simplifycfg,loop-mssa(licm<no-allowspeculation>),loop(loop-rotate),loop-mssa(licm),"
    "simplifycfg," COMBINE ",loop(indvars,loop-deletion,loop-unroll-full),sroa,gvn,"
    "correlated-propagation," COMBINE ",dse,adce,loop-mssa(licm),simplifycfg)";

bool
ls_is_beside_barrier(LLVMValueRef fence)
{
    LLVMValueRef before = fence, after = fence;
    while (before && LLVMIsAFenceInst(before))
        before = LLVMGetPreviousInstruction(before);
    while (LLVMIsAFenceInst(after))
        after = LLVMGetNextInstruction(after);
    return ls_primitive_of(after) == LS_BARRIER ||
           (before && ls_primitive_of(before) == LS_BARRIER);
}

static bool
is_interaction(LLVMValueRef instruction)
{
    int64_t service;
    switch (ls_primitive_of(instruction)) {
    case LS_WARP_BARRIER:
    case LS_BALLOT:
    case LS_SHUFFLE:
    case LS_FIRST_LANE:
    case LS_PROBE:
        return true;
    case LS_SERVICE: /* a warp prints one statement before the next */
        return ls_constant_value(LLVMGetOperand(instruction, 0), &service) &&
               service == LS_SERVICE_PRINTF_END;
    default:
        if (LLVMIsAFenceInst(instruction))
            return !ls_is_beside_barrier(instruction);
        return (LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction)) &&
               LLVMGetVolatile(instruction);
    }
}

static bool
any_instruction(bool (*test)(LLVMValueRef))
{
    ls_each_function (function)
        ls_each_instruction (instruction, function)
            if (test(instruction))
                return true;
    return false;
}

bool
ls_lanes_interact(void)
{
    return any_instruction(is_interaction);
}

static bool
may_notice_order(LLVMValueRef instruction)
{
    if (LLVMIsAFenceInst(instruction))
        return !LLVMIsAtomicSingleThread(instruction);
    return is_interaction(instruction) ||
           (ls_address_operand(instruction) >= 0 && LLVMIsAtomic(instruction) &&
            LLVMGetFirstUse(instruction));
}

static void
mark(LLVMBasicBlockRef block)
{
    LLVMValueRef first = LLVMGetFirstInstruction(block);
    while (LLVMIsAPHINode(first))
        first = LLVMGetNextInstruction(first);
    ls_build_before(first);
    ls_build_primitive(LS_REJOIN, NULL);
}

static void
remove_marks(void)
{
    struct ls_list marks = ls_calls_of(LS_REJOIN);
    for (LLVMValueRef call; (call = ls_list_pop(&marks));)
        ls_replace(call, NULL);
}

/* A loop's header gets no marker, which would stop rotation; the join is at its one latch. */
static void
mark_joins(struct ls_kernel *kernel)
{
    /* Without a marker, a loop with two ways round could be split into two loops. */
    ls_each_function (function)
        ls_each_block (block, function)
            mark(block);
    ls_normalize_flow(kernel);
    remove_marks();
    ls_each_function (function) {
        if (LLVMIsDeclaration(function))
            continue;
        const struct ls_flow *flow = ls_flow_of(function);
        for (unsigned i = 0; i < flow->count; i++)
            if (flow->nodes[i]->previous.count > 1 && !ls_is_header(flow->nodes[i]))
                mark(flow->nodes[i]->block);
    }
}

void
ls_simplify(struct ls_kernel *kernel)
{
    /* So that copies of structures passed by value can be left out. */
    for (unsigned i = 1; i <= LLVMCountParams(kernel->function); i++)
        if (ls_get_attribute(kernel->function, i, "byref")) {
            ls_add_attribute(kernel->function, i, "noalias", 0);
            if (!ls_get_attribute(kernel->function, i, "readnone"))
                ls_add_attribute(kernel->function, i, "readonly", 0);
        }
    if (any_instruction(may_notice_order))
        mark_joins(kernel);
    ls_run_passes(CLEAN_UP, NULL);
    if (!kernel->options->reference)
        ls_run_passes(OPTIMIZE, NULL);
    remove_marks();
}

void
ls_scalarize(struct ls_kernel *kernel)
{
    (void)kernel;
    ls_run_passes("function(scalarizer<load-store>,instsimplify),globaldce", NULL);
}

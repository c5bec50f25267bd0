/* spill_carried.c: keeps in private memory what a loop with many ways round carries.
 *
 * Each way round a scheduler's loop (see free_lanes.c) changes a few of its values. As phis, all of
 * them would be merged on every way, and the code would grow with the product of the two numbers.
 */
#include "jit/simt/dependent_lanes.h"
#include "jit/simt/patterns.h"

struct spill {
    LLVMValueRef phi, slot;
};

/* Volatile, or inlining the scheduler would make phis of them again. */
static LLVMValueRef
load(const struct spill *spill)
{
    LLVMValueRef value = LLVMBuildLoad2(LS_B, LLVMGetAllocatedType(spill->slot), spill->slot, "");
    LLVMSetVolatile(value, true);
    return ls_build_conversion(value, LLVMTypeOf(spill->phi));
}

static void
store_at_end(const struct spill *spill, LLVMValueRef value, LLVMBasicBlockRef block)
{
    if (value == spill->phi || LLVMIsUndef(value))
        return;
    ls_build_before(LLVMGetBasicBlockTerminator(block));
    value = ls_build_conversion(value, LLVMGetAllocatedType(spill->slot));
    LLVMSetVolatile(LLVMBuildStore(LS_B, value, spill->slot), true);
}

/* A pointer to shared or private memory is worth more where its origin shows. */
static bool
is_worth_spilling(LLVMValueRef phi)
{
    LLVMTypeRef type = LLVMTypeOf(phi);
    if (ls_is_pointer(type))
        return !ls_is_worker_memory(phi);
    return type == ls_ir.i1 || type == ls_ir.i32 || type == ls_ir.i64 || type == ls_ir.f32 ||
           type == ls_ir.f64 || type == ls_ir.i16 || type == ls_ir.i8;
}

static void
store_incoming(const struct spill *spill, LLVMBasicBlockRef latch)
{
    for (unsigned i = 0; i < LLVMCountIncoming(spill->phi); i++) {
        LLVMValueRef value = LLVMGetIncomingValue(spill->phi, i);
        if (!LLVMIsAPHINode(value) || LLVMGetInstructionParent(value) != latch) {
            store_at_end(spill, value, LLVMGetIncomingBlock(spill->phi, i));
            continue;
        }
        for (unsigned way = 0; way < LLVMCountIncoming(value); way++)
            store_at_end(spill, LLVMGetIncomingValue(value, way), LLVMGetIncomingBlock(value, way));
    }
}

/* Loads go at the start of a block, before its stores. */
static void
load_for_users(const struct spill *spill)
{
    struct ls_map loads = {0};
    struct ls_list users = ls_users(spill->phi);
    for (LLVMValueRef user; (user = ls_list_pop(&users));)
        for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(user); i++) {
            if (LLVMGetOperand(user, i) != spill->phi)
                continue;
            LLVMBasicBlockRef block = LLVMIsAPHINode(user) ? LLVMGetIncomingBlock(user, i)
                                                           : LLVMGetInstructionParent(user);
            if (!ls_map_get(&loads, block)) {
                LLVMValueRef first = LLVMGetFirstInstruction(block);
                (LLVMIsAPHINode(first) ? ls_build_after : ls_build_before)(first);
                ls_map_put(&loads, block, load(spill));
            }
            LLVMSetOperand(user, i, ls_map_get(&loads, block));
        }
}

void
ls_spill_carried(LLVMBasicBlockRef latch)
{
    LLVMBasicBlockRef header = LLVMGetSuccessor(LLVMGetBasicBlockTerminator(latch), 0);
    struct ls_list spills = {0};
    ls_each_phi (phi, header) {
        if (!is_worth_spilling(phi))
            continue;
        struct spill *spill = LS_NEW(struct spill, 1);
        ls_build_before(phi);
        *spill = (struct spill){
            phi, ls_build_variable(LLVMTypeOf(phi) == ls_ir.i1 ? ls_ir.i32 : LLVMTypeOf(phi))};
        store_incoming(spill, latch);
        ls_list_add(&spills, spill);
    }
    for (size_t i = 0; i < spills.count; i++) {
        const struct spill *spill = spills.items[i];
        for (unsigned way = 0; way < LLVMCountIncoming(spill->phi); way++)
            LLVMSetOperand(spill->phi, way, LLVMGetPoison(LLVMTypeOf(spill->phi)));
    }
    ls_each_in_block (phi, latch)
        if (LLVMIsAPHINode(phi) && !LLVMGetFirstUse(phi))
            ls_replace(phi, NULL);
    for (const struct spill *spill; (spill = ls_list_pop(&spills));) {
        load_for_users(spill);
        ls_replace(spill->phi, NULL);
    }
}

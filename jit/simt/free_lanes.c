/* free_lanes.c: lets the lanes of a warp make progress independently, as they do since Volta.
 *
 * In the usual order of blocks, a lane that holds a lock waits after the loop for lanes that spin
 * on it, and an exchange in one branch runs without its members in the other. Each stretch of code
 * in which that can happen gets a second copy, inside a loop. There a lane runs from one *stop* to
 * the next, and notes where it is. At the top of the loop all lanes are together again; a scheduler
 * (devlib/stops.c) picks those that go on, and their exchange is made there, whatever their places.
 *
 *     v = shuffle(x, l)    =>    place = 7; value = x; lane = l; continue;
 *                                ...
 *                                case 7: v = shuffled;
 *
 * The first copy stays as fast as it was. Lanes leave it only when an exchange finds members
 * missing, which in most kernels never happens. A stretch that polls has only the second copy.
 *
 * The result is ordinary IR, so both engines run it. Needs: thread indices lowered. */
#include "jit/front/front.h"
#include "jit/simt/dependent_lanes.h"

#include <string.h>

#define SCHEDULER "__ls_goes_on"

enum { PLACE, STOP, MEMBERS, VALUE, LANE, SHUFFLED, BALLOT, SLOTS };

struct dispatcher {
    LLVMValueRef slots[SLOTS];
    LLVMValueRef choice, exits; /* switches on the place */
    LLVMBasicBlockRef entry, latch;
    struct ls_map copies; /* of blocks */
    uint32_t places, whole_warp;
};

/* Preparing. */

static void
start_block_at(LLVMValueRef instruction)
{
    LLVMBasicBlockRef tail = LLVMGetInstructionParent(instruction);
    if (LLVMGetFirstInstruction(tail) == instruction)
        return;
    ls_split_before(instruction);
    LLVMBuildBr(LS_B, tail);
}

/* The optimiser may have put other work between a mask and the exchange that it is for. */
static void
attach_masks(LLVMValueRef function)
{
    ls_each_block (block, function) {
        LLVMValueRef mask = NULL;
        ls_each_in_block (instruction, block) {
            if (ls_primitive_of(instruction) == LS_NAME_LANES) {
                mask = instruction;
            } else if (mask && ls_stop_at(instruction)) {
                ls_build_before(instruction);
                ls_move_here(mask);
                mask = NULL;
            }
        }
    }
}

static struct ls_list
stops_in(LLVMValueRef function)
{
    struct ls_list stops = {0};
    ls_each_instruction (instruction, function)
        if (ls_stop_at(instruction))
            ls_list_add(&stops, instruction);
    return stops;
}

/* A stop starts a block, and a barrier or an exchange has one to itself. */
static void
isolate(LLVMValueRef instruction)
{
    enum ls_stop stop = ls_stop_at(instruction);
    start_block_at(stop == LS_STOP_FOR_MEMBERS ? LLVMGetPreviousInstruction(instruction)
                                               : instruction);
    if (stop == LS_STOP_FOR_MEMBERS || stop == LS_STOP_AT_BARRIER)
        start_block_at(LLVMGetNextInstruction(instruction));
}

static void
demote_phi(LLVMValueRef phi)
{
    ls_build_after(phi);
    LLVMValueRef slot = ls_build_variable(LLVMTypeOf(phi));
    LLVMValueRef value = LLVMBuildLoad2(LS_B, LLVMTypeOf(phi), slot, "");
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        ls_build_before(LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(phi, i)));
        LLVMBuildStore(LS_B, LLVMGetIncomingValue(phi, i), slot);
    }
    ls_replace(phi, value);
}

/* A set of lanes has 128 bits, of which PTX uses 32, and vectors of such integers cost dearly. */
static LLVMTypeRef
kept_type(LLVMValueRef value)
{
    bool is_word = ls_primitive_of(value) == LS_BALLOT ||
                   (LLVMIsAZExtInst(value) && LLVMTypeOf(LLVMGetOperand(value, 0)) == ls_ir.i32);
    return is_word && LLVMTypeOf(value) == ls_ir.i128 ? ls_ir.i32 : LLVMTypeOf(value);
}

static void
demote_value(LLVMValueRef value)
{
    LLVMTypeRef type = kept_type(value);
    struct ls_list users = ls_users(value);
    LLVMValueRef slot = NULL;
    for (LLVMValueRef user; (user = ls_list_pop(&users));) {
        if (LLVMGetInstructionParent(user) == LLVMGetInstructionParent(value))
            continue;
        if (!slot) {
            ls_build_after(value);
            slot = ls_build_variable(type);
            LLVMBuildStore(LS_B, ls_build_conversion(value, type), slot);
        }
        bool has_mask = ls_stop_at(user) == LS_STOP_FOR_MEMBERS;
        ls_build_before(has_mask ? LLVMGetPreviousInstruction(user) : user);
        LLVMValueRef loaded =
            ls_build_conversion(LLVMBuildLoad2(LS_B, type, slot, ""), LLVMTypeOf(value));
        for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(user); i++)
            if (LLVMGetOperand(user, i) == value)
                LLVMSetOperand(user, i, loaded);
    }
}

/* Afterwards values pass between blocks only through variables, so any edge may be added. LLVM's
 * reg2mem would also split edges, and so change the stretches. */
static void
leave_ssa(LLVMValueRef function)
{
    ls_each_block (block, function)
        while (LLVMIsAPHINode(LLVMGetFirstInstruction(block)))
            demote_phi(LLVMGetFirstInstruction(block));
    struct ls_list values = {0};
    ls_each_instruction (instruction, function)
        if (LLVMGetInstructionParent(instruction) != LLVMGetEntryBasicBlock(function))
            ls_list_add(&values, instruction);
    for (LLVMValueRef value; (value = ls_list_pop(&values));)
        demote_value(value);
}

/* The dispatcher. */

static LLVMValueRef
load_slot(const struct dispatcher *d, unsigned slot)
{
    return LLVMBuildLoad2(LS_B, ls_ir.i32, d->slots[slot], "");
}

static void
store_slot(const struct dispatcher *d, unsigned slot, LLVMValueRef value)
{
    LLVMBuildStore(LS_B, ls_build_conversion(value, ls_ir.i32), d->slots[slot]);
}

static void
build_barrier(const struct dispatcher *d)
{
    LLVMBasicBlockRef waits = ls_new_block(""), after = ls_new_block("");
    LLVMValueRef stop = ls_build_primitive(LS_FIRST_LANE, (LLVMValueRef[]){load_slot(d, STOP)});
    LLVMBuildCondBr(LS_B, LLVMBuildICmp(LS_B, LLVMIntEQ, stop, ls_i32(LS_STOP_AT_BARRIER), ""),
                    waits, after);
    LLVMPositionBuilderAtEnd(LS_B, waits);
    ls_build_primitive(LS_BARRIER, NULL);
    LLVMBuildBr(LS_B, after);
    LLVMPositionBuilderAtEnd(LS_B, after);
}

/* `stops` has a bit for each kind that the stretch has. */
static void
build_dispatcher(struct dispatcher *d, unsigned stops)
{
    LLVMBasicBlockRef top = ls_new_block(""), schedule = ls_new_block("schedule");
    LLVMBasicBlockRef serve = ls_new_block("serve");
    d->entry = ls_new_block("");
    d->latch = ls_new_block("stopped");
    for (unsigned i = 0; i < SLOTS; i++)
        d->slots[i] = ls_build_variable(ls_ir.i32);
    for (unsigned i = 0; i < 2; i++) {
        LLVMPositionBuilderAtEnd(LS_B, i ? d->latch : d->entry);
        LLVMBuildBr(LS_B, top);
    }
    LLVMPositionBuilderAtEnd(LS_B, top);
    d->exits = LLVMBuildSwitch(LS_B, load_slot(d, PLACE), schedule, 0);
    LLVMPositionBuilderAtEnd(LS_B, schedule);
    LLVMTypeRef type =
        LLVMFunctionType(ls_ir.i1, (LLVMTypeRef[]){ls_ir.i32, ls_ir.i32, ls_ir.i32}, 3, false);
    LLVMValueRef scheduler =
        LLVMGetOrInsertFunction(ls_ir.module, SCHEDULER, strlen(SCHEDULER), type);
    LLVMValueRef state[] = {load_slot(d, PLACE), load_slot(d, STOP), load_slot(d, MEMBERS)};
    LLVMBuildCondBr(LS_B, ls_build_call(scheduler, state, LS_COUNT_OF(state)), serve, d->latch);

    LLVMPositionBuilderAtEnd(LS_B, serve);
    if (stops >> LS_STOP_FOR_MEMBERS & 1) {
        LLVMValueRef operands[] = {load_slot(d, VALUE), load_slot(d, LANE)};
        LLVMValueRef vote = ls_build_conversion(operands[0], ls_ir.i1);
        store_slot(d, SHUFFLED, ls_build_primitive(LS_SHUFFLE, operands));
        store_slot(d, BALLOT, ls_build_primitive(LS_BALLOT, &vote));
        ls_build_primitive(LS_WARP_BARRIER, NULL);
    }
    if (stops >> LS_STOP_AT_BARRIER & 1)
        build_barrier(d);
    d->choice = LLVMBuildSwitch(LS_B, load_slot(d, PLACE), d->latch, 0);
}

/* `exchange` is NULL unless the lane stops for members. */
static void
note_stop(const struct dispatcher *d, enum ls_stop stop, LLVMValueRef exchange,
          LLVMValueRef members)
{
    store_slot(d, PLACE, ls_i32(d->places));
    store_slot(d, STOP, ls_i32(stop));
    store_slot(d, MEMBERS, members ? members : ls_i32(0));
    for (unsigned i = 0; i < 2; i++)
        store_slot(d, VALUE + i,
                   exchange && i < LLVMGetNumArgOperands(exchange)
                       ? LLVMBuildFreeze(LS_B, LLVMGetOperand(exchange, i), "")
                       : ls_i32(0));
}

/* The second copy. */

/* Lanes leave by way of the loop's top. Otherwise their last steps would lie outside the loop, and
 * wait for the lanes that wait for them. */
static LLVMBasicBlockRef
copy_of(struct dispatcher *d, LLVMBasicBlockRef block)
{
    if (!ls_map_get(&d->copies, block)) {
        LLVMBasicBlockRef here = LLVMGetInsertBlock(LS_B), exit = ls_new_block("leave");
        LLVMPositionBuilderAtEnd(LS_B, exit);
        note_stop(d, LS_NO_STOP, NULL, NULL);
        LLVMBuildBr(LS_B, d->latch);
        LLVMAddCase(d->exits, ls_i32(d->places++), block);
        ls_map_put(&d->copies, block, exit);
        LLVMPositionBuilderAtEnd(LS_B, here);
    }
    return ls_map_get(&d->copies, block);
}

static void
copy_block(struct dispatcher *d, LLVMBasicBlockRef block)
{
    struct ls_map values = {0};
    LLVMPositionBuilderAtEnd(LS_B, ls_map_get(&d->copies, block));
    ls_each_in_block (instruction, block) {
        LLVMValueRef copy = LLVMInstructionClone(instruction);
        for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(copy); i++) {
            LLVMValueRef operand = LLVMGetOperand(copy, i);
            if (ls_map_get(&values, operand))
                LLVMSetOperand(copy, i, ls_map_get(&values, operand));
        }
        for (unsigned i = 0; LLVMIsATerminatorInst(copy) && i < LLVMGetNumSuccessors(copy); i++)
            LLVMSetSuccessor(copy, i, copy_of(d, LLVMGetSuccessor(copy, i)));
        LLVMSetCurrentDebugLocation2(LS_B, LLVMInstructionGetDebugLoc(instruction));
        LLVMInsertIntoBuilder(LS_B, copy);
        ls_map_put(&values, instruction, copy);
    }
}

static LLVMValueRef
stop_in(LLVMBasicBlockRef block)
{
    ls_each_in_block (instruction, block)
        if (ls_stop_at(instruction))
            return instruction;
    return NULL;
}

/* In the first copy: goes to the dispatcher unless every lane that is named is here. */
static void
leave_if_incomplete(const struct dispatcher *d, LLVMValueRef call, enum ls_stop stop)
{
    LLVMValueRef members = stop == LS_STOP_FOR_MEMBERS ? ls_members_of(call) : NULL;
    LLVMBasicBlockRef complete = LLVMGetInstructionParent(call);
    ls_split_before(call);
    LLVMValueRef named = members ? ls_build_conversion(members, ls_ir.i32) : ls_i32(d->whole_warp);
    LLVMValueRef here = ls_build_primitive(LS_BALLOT, (LLVMValueRef[]){ls_integer(ls_ir.i1, 1)});
    LLVMValueRef absent = LLVMBuildNot(LS_B, ls_build_conversion(here, ls_ir.i32), "");
    LLVMValueRef lacks = LLVMBuildIsNotNull(LS_B, LLVMBuildAnd(LS_B, named, absent, ""), "");
    if (!LLVMIsAConstant(named))
        lacks = LLVMBuildIsNotNull(LS_B, ls_build_primitive(LS_BALLOT, &lacks), "");
    /* With a block of its own for each way out, lanes could wait at all of them at once. */
    note_stop(d, stop, members ? call : NULL, members);
    LLVMBuildCondBr(LS_B, lacks, d->entry, complete);
}

/* Lanes stop before the block's work, and the dispatcher does a barrier or an exchange for them. */
static void
stop_in_copy(const struct dispatcher *d, LLVMBasicBlockRef copy, enum ls_stop stop)
{
    bool is_served = stop == LS_STOP_FOR_MEMBERS || stop == LS_STOP_AT_BARRIER;
    LLVMValueRef call = is_served ? stop_in(copy) : NULL;
    LLVMValueRef members = stop == LS_STOP_FOR_MEMBERS ? ls_members_of(call) : NULL;
    ls_split_before(call ? call : LLVMGetFirstInstruction(copy));
    note_stop(d, stop, members ? call : NULL, members);
    LLVMBuildBr(LS_B, d->latch);
    LLVMAddCase(d->choice, ls_i32(d->places), copy);
    if (!call)
        return;
    ls_build_before(call);
    unsigned slot = ls_primitive_of(call) == LS_SHUFFLE ? SHUFFLED : BALLOT;
    ls_replace(call, LLVMGetFirstUse(call)
                         ? ls_build_conversion(load_slot(d, slot), LLVMTypeOf(call))
                         : NULL);
}

static void
enter_through_dispatcher(struct dispatcher *d, const struct ls_node *node, unsigned first)
{
    LLVMBasicBlockRef entry = NULL;
    for (size_t i = 0; i < node->previous.count; i++) {
        const struct ls_node *from = node->previous.items[i];
        LLVMValueRef branch = LLVMGetBasicBlockTerminator(from->block);
        if (from->index >= first)
            continue;
        if (!entry) {
            entry = ls_new_block("");
            LLVMPositionBuilderAtEnd(LS_B, entry);
            note_stop(d, LS_STOP_IN_STEP, NULL, NULL);
            LLVMBuildBr(LS_B, d->entry);
            LLVMAddCase(d->choice, ls_i32(d->places++), ls_map_get(&d->copies, node->block));
        }
        for (unsigned way = 0; way < LLVMGetNumSuccessors(branch); way++)
            if (LLVMGetSuccessor(branch, way) == node->block)
                LLVMSetSuccessor(branch, way, entry);
    }
}

/* A loop that has stops gets one more at its latch, which keeps its iterations in step. */
static enum ls_stop
stop_of_node(const struct ls_flow *flow, const struct ls_node *node, unsigned first)
{
    if (stop_in(node->block))
        return ls_stop_at(stop_in(node->block));
    for (unsigned way = 0; way < node->next_count; way++)
        for (unsigned i = node->next[way]->index; i >= first && i < node->index; i++)
            if (stop_in(flow->nodes[i]->block))
                return LS_STOP_IN_STEP;
    return LS_NO_STOP;
}

/* Returns the latch of its loop. */
static LLVMBasicBlockRef
free_stretch(const struct ls_flow *flow, const struct ls_stretch *stretch, uint32_t whole_warp)
{
    struct dispatcher d = {.whole_warp = whole_warp};
    enum ls_stop *stops = LS_NEW(enum ls_stop, flow->count);
    unsigned kinds = 0;
    ls_build_before(LLVMGetBasicBlockTerminator(flow->nodes[stretch->first]->block));
    for (unsigned i = stretch->first; i <= stretch->last; i++) {
        ls_map_put(&d.copies, flow->nodes[i]->block, ls_new_block(""));
        stops[i] = stop_of_node(flow, flow->nodes[i], stretch->first);
        kinds |= 1u << stops[i];
    }
    build_dispatcher(&d, kinds);
    for (unsigned i = stretch->first; i <= stretch->last; i++)
        copy_block(&d, flow->nodes[i]->block);
    for (unsigned i = stretch->first; i <= stretch->last; i++) {
        LLVMBasicBlockRef block = flow->nodes[i]->block;
        if (stretch->polls)
            enter_through_dispatcher(&d, flow->nodes[i], stretch->first);
        else if (stops[i] == LS_STOP_FOR_MEMBERS || stops[i] == LS_STOP_AT_BARRIER)
            leave_if_incomplete(&d, stop_in(block), stops[i]);
        if (stops[i])
            stop_in_copy(&d, ls_map_get(&d.copies, block), stops[i]);
        d.places++;
    }
    return d.latch;
}

/* To the reference engine, whose chunk is a thread, whatever depends on the chunk may differ. */
static const struct ls_shapes *
analyze(const struct ls_kernel *kernel, LLVMValueRef function)
{
    static const struct ls_map none;
    const struct ls_flow *flow = ls_flow_of(function);
    return kernel->options->reference ? ls_analyze_block(flow, 1, &none)
                                      : ls_analyze_shapes(flow, kernel->facts.width);
}

static void
free_lanes_in(const struct ls_kernel *kernel, LLVMValueRef function, struct ls_list *latches)
{
    attach_masks(function);
    struct ls_list stops = stops_in(function);
    for (size_t i = 0; i < stops.count; i++)
        if (ls_stop_at(stops.items[i]) == LS_STOP_AT_BARRIER)
            start_block_at(stops.items[i]);
    if (!stops.count || !ls_find_dependent_lanes(analyze(kernel, function)).count)
        return;

    for (size_t i = 0; i < stops.count; i++)
        isolate(stops.items[i]);
    ls_each_block (block, function)
        if (LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(block)))
            start_block_at(LLVMGetBasicBlockTerminator(block));
    const struct ls_shapes *shapes = analyze(kernel, function);
    struct ls_list stretches = ls_find_dependent_lanes(shapes);
    uint32_t lanes = kernel->options->reference ? kernel->options->warp_size : kernel->facts.width;
    leave_ssa(function);
    for (const struct ls_stretch *stretch; (stretch = ls_list_pop(&stretches));)
        ls_list_add(latches, free_stretch(shapes->flow, stretch, (uint32_t)((1ull << lanes) - 1)));
}

void
ls_free_lanes(struct ls_kernel *kernel)
{
    struct ls_list latches = {0};
    ls_each_function (function)
        if (!LLVMIsDeclaration(function))
            free_lanes_in(kernel, function, &latches);
    if (!latches.count)
        return;
    ls_run_passes("function(mem2reg)", NULL);
    for (size_t i = 0; !kernel->options->reference && i < latches.count; i++)
        ls_spill_carried(latches.items[i]);
    ls_run_passes("function(unreachableblockelim)", NULL);
    ls_link_library(kernel);
    ls_inline_calls(kernel);
    ls_normalize_flow(kernel);
}

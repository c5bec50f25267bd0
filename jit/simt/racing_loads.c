/* racing_loads.c: the loads that may give each chunk a different value from one address.
 *
 * Chunks run one after another, so in
 *
 *     old = *counter;  if (threadIdx.x == 0) *counter = old + 1;  __syncthreads();
 *
 * the first chunk reads one value and the rest another. The other threads race, but thread 0 must
 * still have the value that it read. So a load is the same for the whole block only if nothing
 * between the same barriers may write its kind of memory. */
#include "jit/simt/patterns.h"
#include "jit/simt/segments.h"

enum { SHARED_MEMORY = 1, GLOBAL_MEMORY = 2, ANY_MEMORY = SHARED_MEMORY | GLOBAL_MEMORY };

static LLVMValueRef
root_of(LLVMValueRef pointer)
{
    while (LLVMIsAGetElementPtrInst(pointer) || LLVMIsAAddrSpaceCastInst(pointer) ||
           LLVMIsAIntToPtrInst(pointer))
        pointer = LLVMGetOperand(pointer, 0);
    return pointer;
}

static bool
is_launch_data(LLVMValueRef root)
{
    return ls_primitive_of(root) == LS_FRAME || ls_primitive_of(root) == LS_ARGUMENTS;
}

/* None for what is constant or private. */
static unsigned
memory_of(LLVMValueRef access)
{
    LLVMValueRef pointer = LLVMGetOperand(access, (unsigned)ls_address_operand(access)),
                 root = root_of(pointer);
    if (is_launch_data(root) || LLVMIsAAllocaInst(root) || LLVMIsConstant(root))
        return 0;
    if (ls_is_worker_memory(pointer))
        return SHARED_MEMORY;
    return LLVMIsALoadInst(root) && is_launch_data(root_of(LLVMGetOperand(root, 0))) ? GLOBAL_MEMORY
                                                                                     : ANY_MEMORY;
}

static unsigned
memory_written_by(LLVMValueRef instruction)
{
    if (ls_callee(instruction) && !LLVMIsDeclaration(ls_callee(instruction)))
        return ANY_MEMORY;
    return ls_address_operand(instruction) >= 0 && !LLVMIsALoadInst(instruction)
               ? memory_of(instruction)
               : 0;
}

unsigned *
ls_find_writes(const struct ls_flow *flow, unsigned (*written_by)(LLVMValueRef),
               bool (*is_barrier)(const struct ls_node *))
{
    unsigned *written = LS_NEW(unsigned, flow->count);
    for (unsigned i = 0; i < flow->count; i++)
        ls_each_in_block (instruction, flow->nodes[i]->block)
            written[i] |= written_by(instruction);
    for (bool changed = true; changed;) {
        changed = false;
        for (unsigned step = 0; step < 2 * flow->count; step++) {
            const struct ls_node *node =
                flow->nodes[step < flow->count ? step : 2 * flow->count - 1 - step];
            for (unsigned way = 0; way < node->next_count; way++) {
                unsigned *here = &written[node->index], *there = &written[node->next[way]->index];
                if (*here != *there && !is_barrier(node->next[way])) {
                    *here = *there |= *here;
                    changed = true;
                }
            }
        }
    }
    return written;
}

struct ls_map
ls_find_racing_loads(const struct ls_flow *flow)
{
    const unsigned *written = ls_find_writes(flow, memory_written_by, ls_is_barrier);
    struct ls_map racing = {0};
    for (unsigned i = 0; i < flow->count; i++)
        ls_each_in_block (instruction, flow->nodes[i]->block)
            if (LLVMIsALoadInst(instruction) && memory_of(instruction) & written[i])
                ls_map_mark(&racing, instruction);
    return racing;
}

/* Between two barriers of its own, the load is made by all threads at once, as on a GPU. */
void
ls_steady_conditions(const struct ls_shapes *hopeful, const struct ls_map *racing)
{
    struct ls_list work = {0};
    struct ls_map seen = {0};
    for (unsigned i = 0; i < hopeful->flow->count; i++)
        if (ls_condition_of(hopeful->flow->nodes[i]))
            ls_list_add(&work, ls_condition_of(hopeful->flow->nodes[i]));
    for (LLVMValueRef value; (value = ls_list_pop(&work));) {
        if (!LLVMIsAInstruction(value) || !ls_is_uniform(hopeful, value) ||
            !ls_map_mark(&seen, value))
            continue;
        for (int i = 0; i < LLVMGetNumOperands(value); i++)
            ls_list_add(&work, LLVMGetOperand(value, (unsigned)i));
        if (!ls_map_get(racing, value) ||
            !ls_is_converged(hopeful, ls_node_of(hopeful->flow, value)))
            continue;
        ls_build_before(value);
        ls_build_primitive(LS_BARRIER, NULL);
        ls_build_before(LLVMGetNextInstruction(value));
        ls_build_primitive(LS_BARRIER, NULL);
    }
}

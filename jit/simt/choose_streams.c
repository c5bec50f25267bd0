/* choose_streams.c: the stores that may pass the caches by.
 *
 * An ordinary store first reads the line that it overwrites, which is a quarter of the traffic of
 * `a[i] = b[i] + c[i]`. A streaming store does not, but leaves nothing in the cache for the next
 * kernel. So the runtime decides for each launch, from the bytes that a thread moves. */
#include "jit/front/front.h"
#include "jit/simt/addresses.h"
#include "jit/simt/patterns.h"

static const char MARK[] = "ls.streams";

bool
ls_may_stream(LLVMValueRef store)
{
    return ls_has_metadata(store, MARK);
}

/* Streaming stores become visible in no order, until the worker has finished its blocks. */
static bool
may_signal(void)
{
    ls_each_function (function)
        ls_each_instruction (instruction, function)
            if (LLVMIsAFenceInst(instruction)
                    ? !ls_is_beside_barrier(instruction) && !LLVMIsAtomicSingleThread(instruction)
                    : ls_address_operand(instruction) >= 0 &&
                          (LLVMIsAtomic(instruction) || LLVMGetVolatile(instruction)))
                return true;
    return false;
}

void
ls_choose_streams(struct ls_kernel *kernel)
{
    if (kernel->facts.schedule != LS_SCHEDULE_LOOPS || ls_calls_of(LS_SERVICE).count ||
        may_signal())
        return;
    const struct ls_flow *flow = ls_flow_of(kernel->function);
    const struct ls_shapes *shapes = ls_analyze_shapes(flow, kernel->facts.width);
    struct ls_list stores = {0}, counted = {0};
    struct ls_map read = {0};
    uint32_t bytes = 0;
    ls_each_instruction (access, kernel->function) {
        if (ls_address_operand(access) < 0 || ls_is_worker_memory(ls_address_of(access)))
            continue;
        if (LLVMIsALoadInst(access))
            ls_map_mark(&read, ls_take_apart(ls_address_of(access)).root);
        if (ls_pattern_of(shapes, access) != LS_CONSECUTIVE || counted.count == LS_MAX_LANES)
            continue;
        if (!ls_has_neighbour(access, &counted))
            bytes += (uint32_t)ls_size_of(ls_accessed_type(access));
        ls_list_add(&counted, access);
        if (LLVMIsAStoreInst(access))
            ls_list_add(&stores, access);
    }

    for (LLVMValueRef store; (store = ls_list_pop(&stores));) {
        bool is_read = ls_map_get(&read, ls_take_apart(ls_address_of(store)).root);
        if (!ls_chooses(kernel, LS_STREAMING, !is_read))
            continue;
        ls_set_metadata(store, MARK, LLVMMDNodeInContext2(ls_ir.context, NULL, 0));
        kernel->facts.streamed_bytes = ls_chooses(kernel, LS_STREAMING, false) ? UINT32_MAX : bytes;
    }
}

/* choose_sweep.c: whether one call should run a row of blocks, a row of threads at a time.
 *
 * A block of short rows touches a few bytes in each of many rows of an array, and its neighbour
 * goes on from there. A sweep makes those into long runs, which the hardware prefetches. It needs
 * threads that have nothing to do with their block. It does not suit a kernel with loops or with
 * strided accesses, which rather depends on what its own block has brought into the cache. */
#include "jit/simt/patterns.h"

static bool
streams_rows(const struct ls_kernel *kernel)
{
    const struct ls_flow *flow = ls_flow_of(kernel->function);
    for (unsigned i = 0; i < flow->count; i++)
        if (flow->nodes[i]->loop)
            return false;
    const struct ls_shapes *shapes = ls_analyze_shapes(flow, kernel->facts.width);
    ls_each_instruction (instruction, kernel->function)
        if (ls_address_operand(instruction) >= 0 &&
            ls_pattern_of(shapes, instruction) >= LS_STRIDED)
            return false;
    return true;
}

void
ls_choose_sweep(struct ls_kernel *kernel)
{
    uint32_t per_row = ls_chunks_per_row(kernel);
    kernel->facts.sweeps = kernel->facts.schedule == LS_SCHEDULE_LOOPS &&
                           !kernel->facts.grows_stack && per_row &&
                           per_row < ls_max_chunks(kernel) && !ls_calls_of(LS_BARRIER).count &&
                           !ls_calls_of(LS_SHARED_BASE).count && !ls_calls_of(LS_SERVICE).count &&
                           ls_chooses(kernel, LS_SWEEPS, streams_rows(kernel));
}

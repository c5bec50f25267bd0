/* segments.h: cuts a kernel at its barriers, so that it can run as loops over the block's chunks.
 *
 * A segment starts at a *cut* and holds all that follows until the next cuts. Every chunk runs a
 * segment before any starts the next, which is what a barrier asks. A cut can only be a block at
 * which all threads of the block are together. Besides the barriers there are cuts where segments
 * would otherwise overlap, and where a branch chooses between barriers, so that it leaves the loop
 * over the chunks.
 *
 * Threads that return early would wait at the return, so no later barrier would have them all. In
 * that case each way to the return gets a copy of it, a *departure*. Lanes that reach one leave
 * their chunk for good, and "all threads" means those that remain. */
#ifndef LS_SEGMENTS_H
#define LS_SEGMENTS_H

#include "jit/simt/shapes.h"

struct ls_segments {

    const struct ls_shapes *block_shapes; /* NULL if there is just one segment */
    const struct ls_node **start;         /* of each node's segment, by index */
};

/* Rewrites the kernel's control flow as far as needed, and returns that and its shapes in a chunk.
 * Turns the kernel's schedule to fibers if some barrier is not reached by all threads together. */
const struct ls_shapes *ls_plan_segments(struct ls_kernel *kernel, struct ls_segments *segments);
struct ls_segments ls_one_segment(const struct ls_flow *flow);

/* Part of that. Returns false if a barrier cannot be a cut. */
bool ls_cut_segments(const struct ls_shapes *block_shapes, struct ls_segments *segments);

/* racing_loads.c */
struct ls_map ls_find_racing_loads(const struct ls_flow *flow);
/* For each node, the bits that `written_by` gives anywhere between the same barriers. */
unsigned *ls_find_writes(const struct ls_flow *flow, unsigned (*written_by)(LLVMValueRef),
                         bool (*is_barrier)(const struct ls_node *));
/* Puts barriers round the racing loads that decide branches. `hopeful` knows of no races. */
void ls_steady_conditions(const struct ls_shapes *hopeful, const struct ls_map *racing);

static inline bool
ls_is_barrier(const struct ls_node *node)
{
    return ls_primitive_of(LLVMGetFirstInstruction(node->block)) == LS_BARRIER;
}

static inline bool
ls_is_cut(const struct ls_segments *segments, const struct ls_node *node)
{
    return segments->start[node->index] == node;
}

#endif

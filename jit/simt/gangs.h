/* gangs.h: several chunks that run the start of a segment in step, as one *gang*.
 *
 * A short loop in one chunk waits for its own last result, and reads a sliver of each row that it
 * passes. A gang has several sums under way, reads longer runs, and does once whatever is the same
 * in all its chunks: in a product of matrices, each load from the second serves several rows.
 *
 * A gang has no masks. At a branch where its lanes disagree, and after its last loop, it disbands,
 * and each chunk goes on alone from there. */
#ifndef LS_GANGS_H
#define LS_GANGS_H

#include "jit/simt/segments.h"

enum { LS_LARGEST_GANG = 8 };

struct ls_gang {
    unsigned size;
    bool *includes;          /* by the node's index */
    struct ls_map per_chunk; /* the instructions that each chunk runs for itself */
    /* For each node, the values from the gang's nodes that it or a later one of the segment needs.
     */
    struct ls_list *live;
};

/* NULL if the segment's chunks had better run alone. */
const struct ls_gang *ls_plan_gang(const struct ls_kernel *kernel, const struct ls_shapes *shapes,
                                   const struct ls_segments *segments, const struct ls_node *start);

static inline bool
ls_is_per_chunk(const struct ls_gang *gang, LLVMValueRef value)
{
    return ls_map_get(&gang->per_chunk, value) != NULL;
}

#endif

/* dependent_lanes.h: the parts of a function in which lanes may wait for others of their own warp
 * that the usual order of blocks (see flow.h) holds back. */
#ifndef LS_DEPENDENT_LANES_H
#define LS_DEPENDENT_LANES_H

#include "jit/devlib/stops.h"
#include "jit/simt/shapes.h"

/* Nodes that follow one another in that order. They have all of a loop, or lie within it. */
struct ls_stretch {
    unsigned first, last;
    bool polls;
};

/* Of struct ls_stretch, none of which overlap. Needs: each barrier at the start of a block. */
struct ls_list ls_find_dependent_lanes(const struct ls_shapes *shapes);

enum ls_stop ls_stop_at(LLVMValueRef instruction);
/* The mask of an instruction that stops for members. */
LLVMValueRef ls_members_of(LLVMValueRef instruction);

/* spill_carried.c. Needs: a loop with this one latch. */
void ls_spill_carried(LLVMBasicBlockRef latch);

#endif

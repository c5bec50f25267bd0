/* simt.h: the passes that prepare scalar IR for running many threads as one vector. */
#ifndef LS_SIMT_H
#define LS_SIMT_H

#include "base/tuning.h"
#include "jit/compiler/compiler.h"

/* Whether to make an optimisation that would be right here. */
static inline bool
ls_chooses(const struct ls_kernel *kernel, enum ls_optimization optimization, bool pays)
{
    uint32_t tuning = kernel->options->tuning;
    return tuning & LS_ALWAYS(optimization) || (pays && !(tuning & LS_NEVER(optimization)));
}

void ls_insert_yields(struct ls_kernel *kernel);
void ls_choose_layout(struct ls_kernel *kernel);
void ls_choose_thread_layout(struct ls_kernel *kernel);
void ls_lower_thread_ids(struct ls_kernel *kernel);
void ls_free_lanes(struct ls_kernel *kernel);
void ls_lower_private(struct ls_kernel *kernel);
void ls_unroll_walks(struct ls_kernel *kernel);
void ls_widen_indices(struct ls_kernel *kernel);
void ls_choose_sweep(struct ls_kernel *kernel);
void ls_group_accesses(struct ls_kernel *kernel);
void ls_serialize_loops(struct ls_kernel *kernel);
void ls_split_gathers(struct ls_kernel *kernel);
void ls_prefetch_tiles(struct ls_kernel *kernel);
void ls_choose_streams(struct ls_kernel *kernel);
bool ls_may_stream(LLVMValueRef store);

/* Functions whose names begin so are the host's scalar code already. */
#define LS_SERIAL_PREFIX "ls.serial"

/* layout.c: how threads lie in chunks (see abi.h). Sizes are constants if the block's shape is
 * known, and otherwise read from `frame`. */

uint32_t ls_max_chunks(const struct ls_kernel *kernel);
LLVMValueRef ls_build_block_dim(const struct ls_kernel *kernel, LLVMValueRef frame, unsigned axis);
LLVMValueRef ls_build_chunk_count(const struct ls_kernel *kernel, LLVMValueRef frame);
/* How many lanes of a chunk are threads; it may exceed the width. NULL if all always are. */
LLVMValueRef ls_build_live_lanes(const struct ls_kernel *kernel, LLVMValueRef frame,
                                 LLVMValueRef chunk);
/* How many chunks make a row, or 0 if rows do not begin where chunks do. */
uint32_t ls_chunks_per_row(const struct ls_kernel *kernel);

#endif

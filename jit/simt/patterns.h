/* patterns.h: how the lanes' addresses of an access lie in memory. It guides choices that change
 * only speed, so it may guess. */
#ifndef LS_PATTERNS_H
#define LS_PATTERNS_H

#include "jit/simt/shapes.h"

enum ls_pattern {
    LS_ONE_ADDRESS,
    LS_CONSECUTIVE,
    LS_OFTEN_ONE_ADDRESS, /* a divided thread index */
    LS_OFTEN_CONSECUTIVE, /* a clamped or wrapped one */
    LS_INTERLEAVED,       /* a small constant stride: a field of an array of structures */
    LS_STRIDED,           /* a row or more apart */
    LS_SCATTERED,         /* the addresses depend on data */
};

/* One wide load may cover this many elements for each lane. */
enum { LS_MAX_INTERLEAVE = 4 };
/* So many consecutive lanes are worth a vector access. */
enum { LS_SHORTEST_RUN = 4 };

enum ls_pattern ls_pattern_of(const struct ls_shapes *shapes, LLVMValueRef access);

/* Whether a pointer leads to shared or private memory, which only one worker uses. No guess. */
bool ls_is_worker_memory(LLVMValueRef pointer);

/* The largest power of two such that each group of so many lanes is consecutive. */
unsigned ls_run_length(const int64_t *offsets, unsigned width, int64_t size);
/* Whether those groups are worth a vector access each. */
bool ls_has_runs(const int64_t *offsets, unsigned width, int64_t size);
/* How many elements lie from the lowest lane's, at `least`, to the highest's; 0 if there are too
 * many for one wide load, or the lanes are not whole elements apart. */
unsigned ls_span(const int64_t *offsets, unsigned width, int64_t size, int64_t *least);

#endif

/* shapes.h: how a value differs among the lanes that compute it together, and where lanes that
 * have parted can be waiting.
 *
 * The two depend on each other: a branch on a value that is not uniform parts lanes, and a phi
 * where they meet again is varying. Both start from the best case and are weakened until they
 * agree. A shape speaks of active lanes only.
 *
 * The same analysis, with ls.chunk taken as varying, tells what is the same for a whole block. */
#ifndef LS_SHAPES_H
#define LS_SHAPES_H

#include "jit/compiler/flow.h"
#include "jit/simt/simt.h"

enum ls_shape_kind {
    LS_UNSEEN,
    LS_UNIFORM,
    LS_AFFINE,  /* lane l holds base + offsets[l], wrapping at the type's width */
    LS_WRAPPED, /* affine, unless a narrower value that it was extended from has wrapped */
    LS_VARYING,
};

/* The narrow value was witness + offsets[l]. Its extension differs from ext(witness) + offsets[l]
 * by 2^bits in the lanes that wrapped, and `scale` times that difference is part of this value. */
struct ls_wrap {
    const int64_t *offsets;
    unsigned bits;
    bool is_signed;
    int64_t scale;
};

struct ls_shape {
    enum ls_shape_kind kind;
    unsigned alignment;     /* this many low bits of the base are zero */
    const int64_t *offsets; /* NULL if all are zero */
    struct ls_wrap wrap;
};

struct ls_shapes {
    const struct ls_flow *flow;
    unsigned width;
    const struct ls_map *racing; /* NULL, unless the analysis is of the whole block */
    struct ls_map of_value;
    uint64_t *waiting; /* a set of nodes for each node */
    bool *divergent_join;
};

const struct ls_shapes *ls_analyze_shapes(const struct ls_flow *flow, unsigned width);
/* `racing` are the loads that may differ between chunks, even from one address. */
const struct ls_shapes *ls_analyze_block(const struct ls_flow *flow, unsigned width,
                                         const struct ls_map *racing);
struct ls_shape ls_shape_of(const struct ls_shapes *shapes, LLVMValueRef value);

static inline bool
ls_is_uniform(const struct ls_shapes *shapes, LLVMValueRef value)
{
    return ls_shape_of(shapes, value).kind == LS_UNIFORM;
}

static inline int64_t
ls_offset(const int64_t *offsets, unsigned lane)
{
    return offsets ? offsets[lane] : 0;
}

/* shape_rules.c */

/* The shape of an instruction other than a phi, from those of its operands. */
struct ls_shape ls_derive_shape(const struct ls_shapes *shapes, LLVMValueRef instruction);
/* The best shape that describes both. */
struct ls_shape ls_meet_shapes(struct ls_shape a, struct ls_shape b, unsigned width);
bool ls_same_shape(struct ls_shape a, struct ls_shape b, unsigned width);
/* The bits that an aligned base leaves to the offsets. */
uint64_t ls_low_bits(struct ls_shape shape, LLVMTypeRef type);
/* Whether extending the base alone extends every lane. */
bool ls_extends_exactly(const struct ls_shapes *shapes, LLVMValueRef value);
/* A zero extension that is known to see no negative value counts as signed. */
bool ls_is_signed_extension(LLVMValueRef extension);
void ls_offset_range(const int64_t *offsets, unsigned width, int64_t *least, int64_t *most);

/* divergence.c */

/* Returns whether it learnt anything. */
bool ls_spread_divergence(struct ls_shapes *shapes);
bool ls_is_divergent(const struct ls_shapes *shapes, const struct ls_node *node);
/* The later nodes at which other lanes may wait while this one runs, in order. */
struct ls_list ls_waiting_at(const struct ls_shapes *shapes, const struct ls_node *node);
/* Whether no lane is ever elsewhere while this node runs. */
bool ls_is_converged(const struct ls_shapes *shapes, const struct ls_node *node);

#endif

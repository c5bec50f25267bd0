/* emitter.h: the state of translating one function, shared by the files of this folder.
 *
 * The new function is first built without phis. A value that outlives its block lives in stack
 * variables, so that any control flow between the copies of blocks is right by construction, and
 * LLVM then turns those into registers.
 *
 * Code runs only while at least one lane is active. So a uniform value, even a load or a division,
 * needs no guard. Idle lanes hold garbage, which must never reach a mask, an address or a divisor.
 */
#ifndef LS_EMITTER_H
#define LS_EMITTER_H

#include "jit/emit/emit.h"
#include "jit/simt/gangs.h"

/* A value of the source, in all lanes. Its parts depend on the shape:
 *
 *     uniform    the scalar             wrapped    the base and the witness
 *     affine     the base               varying    a vector for each scalar in the type
 */
struct ls_lanes {
    struct ls_shape shape;
    LLVMTypeRef type;
    unsigned count;
    LLVMValueRef *parts;
};

struct ls_emitter {
    struct ls_kernel *kernel;
    unsigned width;
    const struct ls_flow *flow;
    const struct ls_shapes *shapes;
    struct ls_segments segments;
    const struct ls_map *functions; /* from scalar functions to vector ones */

    LLVMValueRef function, frame, arguments, shared;
    struct ls_map homes;           /* homes.c */
    struct ls_list spills;         /* lane_loop.c */
    LLVMValueRef event;            /* probe.c */
    const unsigned *shared_writes; /* probe.c */

    /* Of the current segment. */
    LLVMValueRef chunk, entry_mask;
    LLVMValueRef remaining;      /* with departures: where the entry mask is kept, as it shrinks */
    LLVMValueRef next_segment;   /* a variable: the index of the cut that was reached */
    LLVMBasicBlockRef chunk_end; /* NULL if the function runs just one chunk */
    bool has_disbanded;          /* the chunk enters the segment halfway */

    /* In a gang's code: whose turn it is. Otherwise NULL and 0. */
    const struct ls_gang *gang;
    unsigned member;

    /* Of the current block. */
    const struct ls_node *node;
    LLVMValueRef mask;
    bool has_coherent_copy; /* so the mask is seldom full here, unless that is known */
    struct ls_map values;   /* from the source to struct ls_lanes */
};

/* lanes.c */

LLVMTypeRef ls_vector_of(const struct ls_emitter *e, LLVMTypeRef element);
/* The scalar types in a type, in order. */
struct ls_list ls_leaves_of(LLVMTypeRef type);
struct ls_list ls_split_into_leaves(LLVMValueRef value);
LLVMValueRef ls_join_leaves(LLVMTypeRef type, LLVMValueRef **leaves);
/* With its parts still to be filled in. */
struct ls_lanes ls_new_lanes(struct ls_shape shape, LLVMTypeRef type);
struct ls_lanes ls_single(enum ls_shape_kind kind, LLVMTypeRef type, LLVMValueRef part);
LLVMTypeRef ls_part_type(const struct ls_emitter *e, struct ls_lanes lanes, unsigned part);
LLVMValueRef ls_splat(const struct ls_emitter *e, LLVMValueRef scalar);
/* An affine or wrapped value as a vector; or, if it is evenly spaced, in the one lane given. */
LLVMValueRef ls_build_affine(const struct ls_emitter *e, struct ls_lanes lanes, LLVMValueRef lane);
bool ls_is_evenly_spaced(const struct ls_emitter *e, struct ls_shape shape);
LLVMValueRef ls_constant_vector(LLVMTypeRef element, const int64_t *numbers, unsigned count);
LLVMValueRef ls_lane_numbers(const struct ls_emitter *e);
struct ls_lanes ls_spread(const struct ls_emitter *e, struct ls_lanes lanes); /* as varying */
struct ls_lanes ls_reshape(const struct ls_emitter *e, struct ls_lanes lanes,
                           struct ls_shape shape);
/* Whether a wrapped value is affine this time. */
LLVMValueRef ls_build_is_exact(const struct ls_emitter *e, struct ls_lanes lanes);
/* Lanes `first`, `first + 1` ... of two vectors laid end to end; or those that `picks` names. */
LLVMValueRef ls_build_slice(LLVMValueRef a, LLVMValueRef b, unsigned first, unsigned count);
LLVMValueRef ls_build_permutation(LLVMValueRef vector, const int64_t *picks, unsigned count);
LLVMValueRef ls_build_concatenation(LLVMValueRef *vectors, unsigned count);

static inline LLVMValueRef
ls_vector(const struct ls_emitter *e, struct ls_lanes scalar_lanes)
{
    return ls_spread(e, scalar_lanes).parts[0];
}

static inline bool
ls_is_full(LLVMValueRef mask)
{
    return mask == LLVMConstAllOnes(LLVMTypeOf(mask));
}

LLVMValueRef ls_build_mask_bits(LLVMValueRef mask);
LLVMValueRef ls_build_any(LLVMValueRef mask);
LLVMValueRef ls_build_all(LLVMValueRef mask);
/* The active lanes in which a condition holds. */
LLVMValueRef ls_build_active(const struct ls_emitter *e, LLVMValueRef condition);
LLVMValueRef ls_build_lowest_bit(LLVMValueRef bits);
LLVMValueRef ls_build_first_active(const struct ls_emitter *e, LLVMValueRef vector);
/* The 32-bit indices that were extended and added to one pointer, or NULL. */
LLVMValueRef ls_narrow_indices(const struct ls_emitter *e, LLVMValueRef addresses);

/* homes.c */

void ls_plan_homes(struct ls_emitter *e);
struct ls_lanes ls_get(struct ls_emitter *e, LLVMValueRef value);
void ls_define(struct ls_emitter *e, LLVMValueRef value, struct ls_lanes lanes);
/* Whether the current segment computes the value, and has nowhere else to get it from. */
bool ls_is_local(const struct ls_emitter *e, LLVMValueRef value);
/* For such values. The first is ls_get where what follows may not be reached; the second is for
 * entering the segment's code halfway. */
struct ls_lanes ls_peek(struct ls_emitter *e, LLVMValueRef value);
void ls_restore(struct ls_emitter *e, LLVMValueRef value, struct ls_lanes lanes);
/* Gives a phi its value in the lanes of `mask`; in all, if that is NULL. */
void ls_assign_phi(struct ls_emitter *e, LLVMValueRef phi, struct ls_lanes lanes,
                   LLVMValueRef mask);
void ls_begin_segment_homes(struct ls_emitter *e, const struct ls_node *start);
/* At the start of a chunk or an iteration: the values of these nodes are dead. */
void ls_forget_values(struct ls_emitter *e, const struct ls_node *start,
                      const struct ls_loop *loop);
bool ls_is_block_uniform(const struct ls_emitter *e, LLVMValueRef value);

/* control.c */

/* An edge, with the values that it gives to the phis at its end. */
struct ls_edge {
    const struct ls_node *to;
    struct ls_lanes *inputs;
};

struct ls_edge ls_read_edge(struct ls_emitter *e, const struct ls_node *to);
void ls_assign_phis(struct ls_emitter *e, const struct ls_edge *edge, LLVMValueRef mask);
/* Branches, and leaves the builder in the block for a true condition. Returns the other. */
LLVMBasicBlockRef ls_fork_on(LLVMValueRef condition);

/* From where the builder stands to the segment's ends. */
void ls_emit_segment(struct ls_emitter *e, const struct ls_node *start);
/* The same from any number of places. Each has all lanes at the end of the current node, and goes
 * on to `to`, or if that is NULL, as the branch says. */
struct ls_walk *ls_begin_walk(struct ls_emitter *e);
void ls_resume_walk(struct ls_walk *walk, const struct ls_node *to);
void ls_finish_walk(struct ls_walk *walk);

/* ranges.c: a scalar that implies that the condition has this outcome in all lanes, or NULL. */
LLVMValueRef ls_build_settled(const struct ls_emitter *e, LLVMValueRef condition, bool outcome);

/* division.c */
LLVMValueRef ls_build_division(const struct ls_emitter *e, LLVMValueRef division, LLVMValueRef a,
                               LLVMValueRef b);

/* gang.c */

/* For the gang that begins at the current chunk. Unless it returns NULL, the gang may disband, and
 * the builder is left there; each of its chunks then needs the rest. */
struct ls_gang_code *ls_emit_gang(struct ls_emitter *e, const struct ls_gang *gang,
                                  const struct ls_node *start, LLVMBasicBlockRef finished);
void ls_emit_rest_of_segment(const struct ls_gang_code *code);

/* chunks.c: the kernel's body, for a fiber or as loops. */

void ls_emit_one_chunk(struct ls_emitter *e);
void ls_emit_chunk_loops(struct ls_emitter *e);
/* The chunk has no lanes left in this segment. */
void ls_emit_chunk_end(struct ls_emitter *e);

/* function.c */

struct ls_lanes ls_emit_call(struct ls_emitter *e, LLVMValueRef call,
                             const struct ls_lanes *operands);

void ls_emit_return(struct ls_emitter *e, LLVMValueRef instruction);

/* lane_loop.c */

/* Builds what one lane does, from scalar operands. Returns its result, if it has one. */
typedef LLVMValueRef ls_lane_action(struct ls_emitter *e, LLVMValueRef instruction,
                                    LLVMValueRef *operands, LLVMValueRef lane, void *context);

/* Runs the action for each active lane, lowest first. */
struct ls_lanes ls_emit_per_lane(struct ls_emitter *e, LLVMValueRef instruction,
                                 const struct ls_lanes *operands, ls_lane_action *action,
                                 void *context);
/* The instruction itself, on other operands. */
ls_lane_action ls_copy_instruction;

/* The rest take the instruction's operands, and return its result. */

struct ls_lanes ls_emit_instruction(struct ls_emitter *e, LLVMValueRef instruction);
struct ls_lanes ls_emit_arithmetic(struct ls_emitter *e, LLVMValueRef instruction,
                                   const struct ls_lanes *operands);
struct ls_lanes ls_emit_composite(struct ls_emitter *e, LLVMValueRef instruction,
                                  const struct ls_lanes *operands);
struct ls_lanes ls_emit_load(struct ls_emitter *e, LLVMValueRef load,
                             const struct ls_lanes *operands);
struct ls_lanes ls_emit_store(struct ls_emitter *e, LLVMValueRef store,
                              const struct ls_lanes *operands);
void ls_emit_prefetch(struct ls_emitter *e, LLVMValueRef call, const struct ls_lanes *operands);
struct ls_lanes ls_emit_atomic(struct ls_emitter *e, LLVMValueRef atomic,
                               const struct ls_lanes *operands);
struct ls_lanes ls_emit_primitive(struct ls_emitter *e, LLVMValueRef call,
                                  const struct ls_lanes *operands);

struct ls_lanes ls_emit_probe(struct ls_emitter *e, LLVMValueRef call,
                              const struct ls_lanes *operands);

/* tuples.c. A store needs a full mask. */
bool ls_is_tuple(const struct ls_emitter *e, LLVMValueRef access);
struct ls_lanes ls_emit_tuple_load(struct ls_emitter *e, LLVMValueRef load,
                                   const struct ls_lanes *operands);
void ls_emit_tuple_store(struct ls_emitter *e, LLVMValueRef store, const struct ls_lanes *operands);

#endif

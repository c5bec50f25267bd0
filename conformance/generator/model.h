/* model.h: the state that the parts of the host model share.
 *
 * The model runs a whole block in lock step under a mask, so threads reconverge as early as the
 * tree allows, as a warp does on AMD hardware. That is only one schedule; it stands for all of
 * them because a kernel with a race is refused.
 */
#ifndef LS_GENERATOR_MODEL_H
#define LS_GENERATOR_MODEL_H

#include "conformance/generator/kernel.h"

enum { MASK_WORDS = MAX_THREADS / 64, MAX_WARPS = MAX_THREADS / 32, MAX_MEETINGS = 512 };

/* A set of a block's threads. */
struct mask {
    uint64_t words[MASK_WORDS];
};

static inline bool
ls_has(const struct mask *mask, unsigned thread)
{
    return mask->words[thread / 64] >> thread % 64 & 1;
}

static inline void
ls_include(struct mask *mask, unsigned thread)
{
    mask->words[thread / 64] |= UINT64_C(1) << thread % 64;
}

static inline void
ls_unite(struct mask *mask, const struct mask *more)
{
    for (int i = 0; i < MASK_WORDS; i++)
        mask->words[i] |= more->words[i];
}

static inline bool
ls_overlap(const struct mask *a, const struct mask *b)
{
    for (int i = 0; i < MASK_WORDS; i++)
        if (a->words[i] & b->words[i])
            return true;
    return false;
}

static inline bool
ls_any(const struct mask *mask)
{
    return ls_overlap(mask, mask);
}

#define ls_each_thread(thread, model, mask)                                                        \
    for (unsigned thread = 0; thread < (model)->threads; thread++)                                 \
        if (ls_has(mask, thread))

struct loop {
    struct mask broke, continued;
    struct loop *outer;
};

struct frame {
    const struct function *function;
    uint64_t *variables; /* by variable, then by thread */
    uint64_t *results;   /* by thread; NULL in the kernel */
    struct loop *loop;
};

/* An execution of a cross-lane operation. */
struct meeting {
    struct node *node;
    struct mask threads;
};

struct history;

struct model {
    struct kernel *kernel;
    struct verdict verdict;
    uint32_t warp_size, threads, block;
    int64_t fuel; /* in nodes */
    unsigned call_depth, loop_depth, irreducible_depth;
    struct frame *frame;

    struct mask live; /* threads that have not left the kernel */
    /* Threads that have touched common memory since the live ones were last all together. */
    struct mask strayed;
    /* Counts of the barriers passed, and of the points at which a warp's plain [0] and volatile
     * [1] accesses were put in order. */
    uint32_t epoch, warp_epochs[2][MAX_WARPS];

    uint8_t *memory[MAX_ARRAYS]; /* a private array holds each thread's copy in turn */
    struct history *histories[MAX_ARRAYS];

    struct meeting meetings[MAX_MEETINGS]; /* those within the loops now running */
    unsigned meeting_count;
};

/* model.c */
void ls_rule_out(struct model *model, enum problem problem, struct node *culprit);
/* The active lanes of the warp that `thread` is in. */
uint64_t ls_lanes(const struct model *model, const struct mask *mask, unsigned thread);
/* Returns the threads of `mask` for which the condition holds, and leaves the others in it. */
struct mask ls_split(struct model *model, struct node *condition, struct mask *mask);
void ls_call(struct model *model, struct node *call, const struct mask *mask, uint64_t *results);

/* model_value.c: sets the results of the threads in `mask`. */
void ls_evaluate(struct model *model, struct node *node, const struct mask *mask,
                 uint64_t *results);

/* The same for each child, in order. One that is absent gives zeros. */
typedef uint64_t operands[CHILD_COUNT][MAX_THREADS];
void ls_evaluate_children(struct model *model, struct node *node, const struct mask *mask,
                          operands in);

/* arithmetic.c. These withdraw the node's broken promises. */
/* Returns false if LLVM gives the operation no meaning. */
bool ls_apply_binary(struct node *node, uint64_t left, uint64_t right, uint64_t *result);
uint64_t ls_apply_cast(struct node *node, uint64_t operand);
bool ls_apply_compare(const struct node *node, uint64_t left, uint64_t right);
uint64_t ls_apply_real(const struct node *node, uint64_t left, uint64_t right);

/* model_memory.c */
/* Gives an array its first contents and an empty history, freeing what it had. */
void ls_reset_array(struct model *model, unsigned slot);
/* Runs a load, a store or an atomic. Only a load has results. */
void ls_access(struct model *model, struct node *node, const struct mask *mask, uint64_t *results);
void ls_observe(struct model *model, unsigned thread, uint64_t value);
void ls_pass_barrier(struct model *model, struct node *node, const struct mask *mask);
void ls_order_warps(struct model *model, const struct mask *mask, bool is_volatile);

#endif

/* flow.h: a function's blocks, in the order in which a warp runs them.
 *
 * A warp always runs the earliest block that any of its lanes waits at. The order is topological
 * but for back edges, and keeps each loop together. So lanes meet at the first block that they
 * have in common, and all finish an iteration before any starts the next.
 *
 * Needs: the form that ls_normalize_flow gives. */
#ifndef LS_FLOW_H
#define LS_FLOW_H

#include "jit/compiler/ir.h"

struct ls_loop {
    struct ls_node *header;
    struct ls_loop *parent;
};

struct ls_node {
    LLVMBasicBlockRef block;
    unsigned index;
    struct ls_node *next[2]; /* the first is taken if the condition holds */
    unsigned next_count;
    struct ls_list previous;
    struct ls_loop *loop; /* the innermost */
    bool doomed;          /* no path from here returns */
};

struct ls_flow {
    LLVMValueRef function;
    struct ls_node **nodes;
    unsigned count;
    struct ls_map by_block;
    bool has_departures; /* several returns; see segments.h */
};

const struct ls_flow *ls_flow_of(LLVMValueRef function);

static inline struct ls_node *
ls_node_of(const struct ls_flow *flow, LLVMValueRef instruction)
{
    return ls_map_get(&flow->by_block, LLVMGetInstructionParent(instruction));
}

static inline bool
ls_is_header(const struct ls_node *node)
{
    return node->loop && node->loop->header == node;
}

/* A NULL loop is the whole function. */
bool ls_loop_contains(const struct ls_loop *loop, const struct ls_node *node);
bool ls_is_invariant(const struct ls_flow *flow, const struct ls_loop *loop, LLVMValueRef value);
/* The header's two predecessors. The latch is the loop's last node. */
const struct ls_node *ls_preheader_of(const struct ls_loop *loop);
const struct ls_node *ls_latch_of(const struct ls_loop *loop);
/* NULL unless the node has two successors. */
LLVMValueRef ls_condition_of(const struct ls_node *node);
/* A guess: the way that goes round a loop, or that does not skip the other. */
static inline unsigned
ls_likely_way(const struct ls_node *node)
{
    return node->next[1]->index < node->next[0]->index;
}

/* The value that a phi takes on the edge from a node. */
LLVMValueRef ls_incoming_from(LLVMValueRef phi, const struct ls_node *from);

#endif

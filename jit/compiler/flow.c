/* flow.c: finds the loops of a reducible function and orders its blocks (see flow.h). */
#include "jit/compiler/flow.h"

struct search {
    struct ls_flow *flow;
    struct ls_list finished; /* in postorder */
    struct ls_map open;      /* nodes on the current path */
    struct ls_map latches;   /* from a header to the source of its back edge */
};

static struct ls_node *
explore(struct search *search, LLVMBasicBlockRef block)
{
    struct ls_node *node = ls_map_get(&search->flow->by_block, block);
    if (node)
        return node;
    node = LS_NEW(struct ls_node, 1);
    *node = (struct ls_node){.block = block, .doomed = true};
    ls_map_put(&search->flow->by_block, block, node);
    ls_map_put(&search->open, node, node);

    LLVMValueRef end = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(end); i++) {
        struct ls_node *next = explore(search, LLVMGetSuccessor(end, i));
        if (i > 0 && next == node->next[0])
            continue;
        node->next[node->next_count++] = next;
        ls_list_add(&next->previous, node);
        if (ls_map_get(&search->open, next))
            ls_map_put(&search->latches, next, node);
    }
    ls_map_put(&search->open, node, NULL);
    ls_list_add(&search->finished, node);
    return node;
}

static void
add_previous(struct ls_list *work, const struct ls_node *node)
{
    for (size_t i = 0; i < node->previous.count; i++)
        ls_list_add(work, node->previous.items[i]);
}

/* Outer loops are found first, so inner ones overwrite them. */
static void
find_loop(struct ls_node *header, struct ls_node *latch)
{
    struct ls_loop *loop = LS_NEW(struct ls_loop, 1);
    *loop = (struct ls_loop){header, header->loop};
    header->loop = loop;
    struct ls_list work = {0};
    for (struct ls_node *node = latch; node; node = ls_list_pop(&work))
        if (node->loop != loop) {
            node->loop = loop;
            add_previous(&work, node);
        }
}

static void
clear_doom(struct ls_node *exit)
{
    struct ls_list work = {0};
    for (struct ls_node *node = exit; node; node = ls_list_pop(&work))
        if (node->doomed) {
            node->doomed = false;
            add_previous(&work, node);
        }
}

bool
ls_loop_contains(const struct ls_loop *loop, const struct ls_node *node)
{
    const struct ls_loop *around = node->loop;
    while (around && around != loop)
        around = around->parent;
    return around == loop;
}

struct ordering {
    struct ls_flow *flow;
    struct ls_list ready;
    unsigned *arrived; /* forward edges seen so far, by the index of the search */
};

/* A failed assertion or a departure leaves its loop, but runs at once: its lanes will not be
 * needed again, so they should not be left waiting. */
static struct ls_node *
take_ready(struct ordering *ordering, const struct ls_loop *loop)
{
    struct ls_list *ready = &ordering->ready;
    size_t chosen = ready->count;
    for (size_t i = 0; i < ready->count; i++) {
        const struct ls_node *node = ready->items[i];
        bool departs = ordering->flow->has_departures &&
                       LLVMIsAReturnInst(LLVMGetFirstInstruction(node->block));
        if (departs || (node->doomed && !(loop && loop->header->doomed))) {
            chosen = i;
            break;
        }
        if (ls_loop_contains(loop, node))
            chosen = i;
    }
    if (chosen == ready->count)
        return NULL;
    struct ls_node *node = ready->items[chosen];
    for (ready->count--; chosen < ready->count; chosen++)
        ready->items[chosen] = ready->items[chosen + 1];
    return node;
}

static void
append(struct ordering *ordering, struct ls_node *node)
{
    ordering->flow->nodes[ordering->flow->count++] = node;
    for (unsigned i = node->next_count; i-- > 0;) {
        struct ls_node *next = node->next[i];
        bool back = ls_is_header(next) && ls_loop_contains(next->loop, node);
        if (!back && ++ordering->arrived[next->index] == next->previous.count - ls_is_header(next))
            ls_list_add(&ordering->ready, next);
    }
}

static void
order_loop(struct ordering *ordering, const struct ls_loop *loop)
{
    for (struct ls_node *node; (node = take_ready(ordering, loop));) {
        append(ordering, node);
        if (ls_is_header(node))
            order_loop(ordering, node->loop);
    }
}

const struct ls_flow *
ls_flow_of(LLVMValueRef function)
{
    struct ls_flow *flow = LS_NEW(struct ls_flow, 1);
    flow->function = function;
    struct search search = {.flow = flow};
    struct ls_node *entry = explore(&search, LLVMGetEntryBasicBlock(function));

    size_t count = search.finished.count, returns = 0;
    for (struct ls_node *node; (node = ls_list_pop(&search.finished));) {
        node->index = (unsigned)search.finished.count;
        if (ls_map_get(&search.latches, node))
            find_loop(node, ls_map_get(&search.latches, node));
        if (LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(node->block))) {
            clear_doom(node);
            flow->has_departures = returns++ > 0;
        }
    }

    flow->nodes = LS_NEW(struct ls_node *, count);
    struct ordering ordering = {.flow = flow, .arrived = LS_NEW(unsigned, count)};
    ls_list_add(&ordering.ready, entry);
    order_loop(&ordering, NULL);
    if (flow->count != count)
        ls_refuse(LS_JIT_INTERNAL, "the control flow of %s is not reducible", ls_name(function));
    for (unsigned i = 0; i < flow->count; i++)
        flow->nodes[i]->index = i;
    return flow;
}

LLVMValueRef
ls_condition_of(const struct ls_node *node)
{
    return node->next_count == 2 ? LLVMGetCondition(LLVMGetBasicBlockTerminator(node->block))
                                 : NULL;
}

LLVMValueRef
ls_incoming_from(LLVMValueRef phi, const struct ls_node *from)
{
    unsigned i = 0;
    while (LLVMGetIncomingBlock(phi, i) != from->block)
        i++;
    return LLVMGetIncomingValue(phi, i);
}

bool
ls_is_invariant(const struct ls_flow *flow, const struct ls_loop *loop, LLVMValueRef value)
{
    return !LLVMIsAInstruction(value) || !ls_loop_contains(loop, ls_node_of(flow, value));
}

const struct ls_node *
ls_preheader_of(const struct ls_loop *loop)
{
    void *const *entries = loop->header->previous.items;
    return entries[ls_loop_contains(loop, entries[0])];
}

const struct ls_node *
ls_latch_of(const struct ls_loop *loop)
{
    void *const *entries = loop->header->previous.items;
    return entries[!ls_loop_contains(loop, entries[0])];
}

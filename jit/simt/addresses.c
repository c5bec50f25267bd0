/* addresses.c: see addresses.h. Arithmetic that cannot overflow commutes with extension, and all
 * arithmetic of 64 bits wraps as addresses do. */
#include "jit/simt/addresses.h"

enum { MAX_DEPTH = 8 };

static int64_t
times(int64_t a, int64_t b)
{
    return (int64_t)((uint64_t)a * (uint64_t)b);
}

static void
add_constant(struct ls_sum *sum, int64_t bytes)
{
    sum->constant = (int64_t)((uint64_t)sum->constant + (uint64_t)bytes);
}

static bool
extended_constant(LLVMValueRef value, LLVMOpcode extension, int64_t *number)
{
    if (!ls_constant_value(value, number))
        return false;
    if (extension == LLVMZExt)
        *number = (int64_t)LLVMConstIntGetZExtValue(value);
    return true;
}

static bool
is_exact(struct ls_term term)
{
    LLVMOpcode opcode = LLVMGetInstructionOpcode(term.value);
    if (opcode == LLVMOr)
        return LLVMGetIsDisjoint(term.value);
    return (opcode == LLVMAdd || opcode == LLVMSub || opcode == LLVMMul || opcode == LLVMShl) &&
           (term.extension == LLVMSExt   ? LLVMGetNSW(term.value)
            : term.extension == LLVMZExt ? LLVMGetNUW(term.value)
                                         : true);
}

static bool
add_whole(struct ls_sum *sum, struct ls_term term)
{
    if (sum->count == LS_MAX_TERMS)
        return false;
    sum->terms[sum->count++] = term;
    return true;
}

/* False if there is no room. */
static bool
add_term(struct ls_sum *sum, struct ls_term term, unsigned depth)
{
    int64_t number;
    if (extended_constant(term.value, term.extension, &number)) {
        add_constant(sum, times(number, term.scale));
        return true;
    }
    LLVMOpcode opcode = LLVMGetInstructionOpcode(term.value);
    bool extends = opcode == LLVMZExt || (opcode == LLVMSExt && term.extension != LLVMZExt);
    if (depth == MAX_DEPTH || !(extends || is_exact(term)))
        return add_whole(sum, term);

    struct ls_term first = {LLVMGetOperand(term.value, 0), term.extension, term.scale};
    if (extends) {
        first.extension = opcode == LLVMZExt && !LLVMGetNNeg(term.value) ? LLVMZExt : LLVMSExt;
        return add_term(sum, first, depth + 1);
    }
    struct ls_term second = {LLVMGetOperand(term.value, 1), term.extension,
                             times(term.scale, opcode == LLVMSub ? -1 : 1)};
    if (opcode != LLVMMul && opcode != LLVMShl)
        return add_term(sum, first, depth + 1) && add_term(sum, second, depth + 1);
    if (!extended_constant(second.value, term.extension, &number))
        return add_whole(sum, term);
    first.scale = times(term.scale, opcode == LLVMMul ? number : (int64_t)(1ull << (number & 63)));
    return add_term(sum, first, depth + 1);
}

bool
ls_is_index_arithmetic(LLVMValueRef value)
{
    LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
    if (opcode == LLVMUDiv || opcode == LLVMURem)
        return LLVMIsConstant(LLVMGetOperand(value, 1));
    if (opcode == LLVMSDiv || opcode == LLVMSRem)
        return false;
    LLVMTypeRef type = LLVMTypeOf(value);
    return (ls_is_integer(type) || ls_is_pointer(type)) &&
           (LLVMIsABinaryOperator(value) || LLVMIsACastInst(value) || opcode == LLVMICmp ||
            opcode == LLVMGetElementPtr || opcode == LLVMSelect);
}

LLVMValueRef
ls_address_of(LLVMValueRef access)
{
    return LLVMGetOperand(access, (unsigned)ls_address_operand(access));
}

struct ls_sum
ls_take_apart(LLVMValueRef address)
{
    struct ls_sum sum = {.root = address};
    while (LLVMIsAGetElementPtrInst(sum.root) && !ls_is_vector(LLVMTypeOf(sum.root))) {
        struct ls_step step = *ls_steps(sum.root);
        struct ls_sum more = sum;
        add_constant(&more, step.constant);
        if (step.index && !add_term(&more, (struct ls_term){step.index, 0, step.stride}, 0))
            break;
        sum = more;
        sum.root = LLVMGetOperand(sum.root, 0);
    }
    return sum;
}

bool
ls_same_but_constant(const struct ls_sum *a, const struct ls_sum *b)
{
    if (a->root != b->root || a->count != b->count)
        return false;
    unsigned matched = 0;
    for (const struct ls_term *term = a->terms; term < a->terms + a->count; term++) {
        unsigned i = 0;
        while (i < b->count &&
               (matched >> i & 1 || b->terms[i].value != term->value ||
                b->terms[i].extension != term->extension || b->terms[i].scale != term->scale))
            i++;
        if (i == b->count)
            return false;
        matched |= 1u << i;
    }
    return true;
}

bool
ls_has_neighbour(LLVMValueRef access, const struct ls_list *accesses)
{
    struct ls_sum own = ls_take_apart(ls_address_of(access));
    for (size_t i = 0; i < accesses->count; i++) {
        struct ls_sum other = ls_take_apart(ls_address_of(accesses->items[i]));
        if (ls_same_but_constant(&own, &other))
            return true;
    }
    return false;
}

/* Adds how far one term, or the root, moves. */
static bool
add_advance(const struct ls_flow *flow, const struct ls_loop *loop, struct ls_term term,
            struct ls_sum *advance)
{
    if (ls_is_invariant(flow, loop, term.value))
        return true;
    if (!LLVMIsAPHINode(term.value) || ls_node_of(flow, term.value) != loop->header)
        return false;
    LLVMValueRef next = ls_incoming_from(term.value, ls_latch_of(loop));
    struct ls_sum now = {0}, then = {0};
    if (ls_is_pointer(LLVMTypeOf(next))) {
        now.root = term.value;
        then = ls_take_apart(next);
    } else if (!add_whole(&now, term) ||
               !add_term(&then, (struct ls_term){next, term.extension, term.scale}, 0)) {
        return false;
    }
    add_constant(advance, then.constant);
    return ls_same_but_constant(&now, &then);
}

bool
ls_find_advance(const struct ls_flow *flow, const struct ls_loop *loop, LLVMValueRef address,
                int64_t *bytes)
{
    struct ls_sum sum = ls_take_apart(address), advance = {0};
    bool known = add_advance(flow, loop, (struct ls_term){sum.root, 0, 1}, &advance);
    for (unsigned i = 0; known && i < sum.count; i++)
        known = add_advance(flow, loop, sum.terms[i], &advance);
    *bytes = advance.constant;
    return known;
}

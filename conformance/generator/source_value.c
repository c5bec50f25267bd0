/* source_value.c: expressions and accesses as C++. Each expression is unsigned, of its node's
 * width, and needs no brackets round it. */
#include "conformance/generator/source.h"

#include <inttypes.h>

/* Narrow operands are widened first, so that C++ does not make them int. */
static const char *
as_unsigned(struct writer *w, const char *value, unsigned bits)
{
    return bits < 32 ? ls_keep(w, "(u32)%s", value) : value;
}

static const char *
as_signed(struct writer *w, const char *value, unsigned bits)
{
    return bits == 1 ? ls_keep(w, "(-(i32)%s)", value) : ls_keep(w, "(i%u)%s", bits, value);
}

static const char *
fitted(struct writer *w, const char *value, unsigned bits)
{
    return bits == 1 ? ls_keep(w, "(bool)((%s) & 1)", value)
                     : ls_keep(w, "(%s)(%s)", ls_type(bits), value);
}

/* A promise of no signed overflow is made as C++ makes it: by using signed types. */
static const char *
write_binary(struct writer *w, const struct node *node, const char *in[])
{
    static const char *const signs[] = {"+", "-", "*", "&", "|",     "^",    "<<",    ">>",  ">>",
                                        "/", "%", "/", "%", "least", "most", "least", "most"};
    enum binary op = node->op;
    bool is_signed = op == ASHR || op == SDIV || op == SREM || op >= SMIN ||
                     (op <= MUL && node->flags & NO_SIGNED_WRAP);
    const char *left = (is_signed ? as_signed : as_unsigned)(w, in[0], node->bits);
    const char *right = (is_signed ? as_signed : as_unsigned)(w, in[1], node->bits);
    return fitted(w,
                  op >= UMIN ? ls_keep(w, "%s(%s, %s)", signs[op], left, right)
                             : ls_keep(w, "%s %s %s", left, signs[op], right),
                  node->bits);
}

static unsigned
operand_bits(const struct node *node)
{
    return node->child[0] ? node->child[0]->bits : node->bits;
}

static const char *
write_compare(struct writer *w, const struct node *node, const char *in[])
{
    static const char *const signs[] = {"==", "!=", "<", "<=", ">", ">=", "<", "<=", ">", ">="};
    for (int i = 0; i < 2 && node->op >= SLT; i++)
        in[i] = as_signed(w, in[i], operand_bits(node));
    return ls_keep(w, "(%s %s %s)", in[0], signs[node->op], in[1]);
}

static const char *
write_real(struct writer *w, const struct node *node, const char *in[])
{
    unsigned bits = node->bits;
    const char *type = bits == 32 ? "float" : "double";
    return ls_keep(w, "(u%u)__%s_as_%s((%s)(i%u)%s %c (%s)(i%u)(%s | 1))", bits, type,
                   bits == 32 ? "int" : "longlong", type, bits, in[0], "+-*/"[node->op], type, bits,
                   in[1]);
}

static const char *
write_builtin(struct writer *w, const struct node *node)
{
    static const char *const names[] = {[THREAD_ID] = "threadIdx",
                                        [BLOCK_ID] = "blockIdx",
                                        [BLOCK_DIM] = "blockDim",
                                        [GRID_DIM] = "gridDim",
                                        [THREAD_IN_BLOCK] = "thread_in_block()",
                                        [THREAD_IN_GRID] = "thread_in_grid()",
                                        [BLOCK_THREADS] = "block_threads()",
                                        [LANE_ID] = "lane_id()",
                                        [WARP_SIZE] = "(u32)warpSize"};
    return node->op < THREAD_IN_BLOCK ? ls_keep(w, "(u32)%s.%c", names[node->op], "xyz"[node->slot])
                                      : names[node->op];
}

static const char *
write_cross_lane(struct writer *w, const struct node *node, const char *in[])
{
    const char *call = node->op == BALLOT       ? ls_keep(w, "vote(m, %s)", in[0])
                       : node->op == FIRST_LANE ? ls_keep(w, "first_lane(m, %s)", in[0])
                                                : ls_keep(w, "read_lane(m, %s, %s)", in[0], in[1]);
    return ls_name_value(w, ls_type(node->bits), call);
}

static const char *
write_choice(struct writer *w, const struct node *node)
{
    const char *result = ls_name_value(w, ls_type(node->bits), NULL);
    struct source_branch branch = ls_open_branch(w, ls_source_value(w, node->child[0]));
    ls_line(w, "%s = %s;", result, ls_source_value(w, node->child[1]));
    ls_open_else(w, &branch);
    ls_line(w, "%s = %s;", result, ls_source_value(w, node->child[2]));
    ls_close_branch(w, &branch, false);
    return result;
}

static const char *
write_call(struct writer *w, const struct node *node, const char *in[])
{
    uint64_t seed = w->kernel->seed;
    const char *callee = ls_keep(w, "k%" PRIu64 "_f%u", seed, node->slot), *lanes = "m";
    if (node->child[2]) {
        const char *diverts = ls_name_value(w, "bool", in[2]);
        callee = ls_keep(w, "(%s ? k%" PRIu64 "_f%u : %s)", diverts, seed, node->other, callee);
        if (w->keeps_masks) {
            lanes = ls_name_value(w, "Lanes", ls_keep(w, "vote(m, %s)", diverts));
            lanes = ls_keep(w, "%s ? %s : m & ~%s", diverts, lanes, lanes);
        }
    }
    return ls_name_value(
        w, "u32",
        ls_keep(w, "%s(%s, %s, %s%s)", callee, lanes, in[0], in[1], ls_passed_arrays(w, false)));
}

const char *
ls_source_value(struct writer *w, const struct node *node)
{
    if (node->kind == NODE_CHOICE)
        return write_choice(w, node);
    if (node->kind == NODE_LOAD)
        return ls_source_access(w, node);

    const char *in[3] = {"", "", ""};
    for (int i = 0; i < 3 && node->child[i]; i++)
        in[i] = ls_source_value(w, node->child[i]);
    switch (node->kind) {
    case NODE_ARGUMENT:
        return ls_keep(w, "s%u", node->slot);
    case NODE_BUILTIN:
        return write_builtin(w, node);
    case NODE_VARIABLE:
        return ls_keep(w, "v%u", node->slot);
    case NODE_BINARY:
        return write_binary(w, node, in);
    case NODE_COMPARE:
        return write_compare(w, node, in);
    case NODE_CAST:
        return fitted(w, node->op == SEXT ? as_signed(w, in[0], operand_bits(node)) : in[0],
                      node->bits);
    case NODE_REAL:
        return write_real(w, node, in);
    case NODE_SELECT:
        return ls_keep(w, "(%s ? %s : %s)", in[0], in[1], in[2]);
    case NODE_CROSS:
        return write_cross_lane(w, node, in);
    case NODE_BROADCAST:
        return ls_name_value(
            w, "u32",
            ls_keep(w, "broadcast(a%d, %s, %" PRIu64 ")", MAILBOX_ARRAY, in[0], node->value));
    case NODE_CALL:
        return write_call(w, node, in);
    default:
        return ls_keep(w, "(%s)%" PRIu64 "ULL", ls_type(node->bits), node->value);
    }
}

static const char *
write_atomic(struct writer *w, const struct node *node, const char *address, const char *in[])
{
    static const char *const names[] = {
        [ADD] = "atomicAdd",
        [SUB] = "atomicAdd",
        [AND] = "atomicAnd",
        [OR] = "atomicOr",
        [XOR] = "atomicXor",
        [UMIN] = "atomicMin",
        [UMAX] = "atomicMax",
        [SMIN] = "atomicMin",
        [SMAX] = "atomicMax",
        [EXCHANGE] = "atomicExch",
        [TICKET] = "atomicAdd",
        [COMPARE_EXCHANGE] = "atomicCAS",
        [ADD_BY_RETRY] = "add_by_retry",
    };
    const char *type = ls_type(node->bits), *value = ls_name_value(w, type, in[2]);
    const char *operands = ls_keep(w, "%s, %s", address, value);
    if (node->op == SMIN || node->op == SMAX)
        operands = ls_keep(w, "(i%u *)(%s), (i%u)%s", node->bits, address, node->bits, value);
    else if (node->op == SUB)
        operands = ls_keep(w, "%s, 0 - %s", address, value);
    else if (node->op == COMPARE_EXCHANGE)
        operands = ls_keep(w, "%s, %s, %s", address, in[3], value);
    const char *old = ls_name_value(w, type, ls_keep(w, "%s(%s)", names[node->op], operands));
    if (node->op == TICKET)
        ls_line(w, "atomicAdd(a%d, (u32)((2 * %s + %s) * %s));", TALLY_ARRAY, old, value, value);
    return old;
}

const char *
ls_source_access(struct writer *w, const struct node *node)
{
    const char *in[CHILD_COUNT] = {"", "", "", ""}, *type = ls_type(node->bits), *old = NULL;
    for (int i = 0; i < CHILD_COUNT; i++)
        if (node->child[i])
            in[i] = ls_source_value(w, node->child[i]);
    const struct array *array = &w->kernel->arrays[node->slot];
    bool is_punned = array->bits != node->bits ||
                     (node->child[1] && w->kernel->arrays[node->other].bits != node->bits);
    const char *start = ls_keep(w, "(%s *)a%u", type, node->slot);
    if (node->child[1])
        start = ls_keep(w, "(%s ? (%s *)a%u : %s)", in[1], type, node->other, start);
    const char *address = ls_keep(w, "%s + %s", start, as_signed(w, in[0], operand_bits(node)));
    const char *place =
        ls_keep(w, "*(%s%s *)(%s)", array->is_volatile ? "volatile " : "", type, address);

    /* The model takes a warp to be in step at each volatile access. */
    if (array->is_volatile)
        ls_line(w, "sync_warp(m);");
    if (node->kind == NODE_ATOMIC)
        old = write_atomic(w, node, address, in);
    else if (node->kind == NODE_LOAD)
        old = ls_name_value(w, type, is_punned ? ls_keep(w, "peek(%s)", address) : place);
    else if (is_punned)
        ls_line(w, "poke(%s, %s);", address, in[2]);
    else
        ls_line(w, "%s = %s;", place, in[2]);
    if (array->is_volatile)
        ls_line(w, "sync_warp(m);");
    return old;
}

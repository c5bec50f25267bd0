/* arithmetic.c: LLVM's operations on one thread's values, written apart from LLVM's own folding
 * so that the two can disagree. Values are held zero-extended. */
#include "conformance/generator/model.h"

#include <string.h>

static void
keep_promise_if(struct node *node, enum node_flag promise, bool kept)
{
    if (!kept)
        node->flags &= ~promise;
}

/* The result of add, sub, mul or shl, given what it would be with no limit on width. */
static uint64_t
wrap(struct node *node, unsigned __int128 as_unsigned, __int128 as_signed)
{
    uint64_t result = ls_truncate((uint64_t)as_unsigned, node->bits);
    keep_promise_if(node, NO_UNSIGNED_WRAP, as_unsigned == result);
    keep_promise_if(node, NO_SIGNED_WRAP, as_signed == ls_signed(result, node->bits));
    return result;
}

static bool
is_defined(const struct node *node, uint64_t left, uint64_t right)
{
    switch (node->op) {
    case SHL:
    case LSHR:
    case ASHR:
        return right < node->bits;
    case UDIV:
    case UREM:
        return right != 0;
    case SDIV:
    case SREM:
        return right != 0 &&
               !(left == UINT64_C(1) << (node->bits - 1) && ls_signed(right, node->bits) == -1);
    default:
        return true;
    }
}

static uint64_t
binary(struct node *node, uint64_t a, uint64_t b)
{
    unsigned __int128 wide = a;
    int64_t signed_a = ls_signed(a, node->bits), signed_b = ls_signed(b, node->bits);
    switch (node->op) {
    case ADD:
        return wrap(node, wide + b, (__int128)signed_a + signed_b);
    case SUB:
        return wrap(node, wide - b, (__int128)signed_a - signed_b);
    case MUL:
        return wrap(node, wide * b, (__int128)signed_a * signed_b);
    case SHL:
        return wrap(node, wide << b, signed_a * ((__int128)1 << b));
    case AND:
        return a & b;
    case OR:
        keep_promise_if(node, EXACT, (a & b) == 0);
        return a | b;
    case XOR:
        return a ^ b;
    case LSHR:
    case ASHR:
        keep_promise_if(node, EXACT, ls_truncate(a, b) == 0);
        return node->op == LSHR ? a >> b : (uint64_t)(signed_a >> b);
    case UDIV:
        keep_promise_if(node, EXACT, a % b == 0);
        return a / b;
    case SDIV:
        keep_promise_if(node, EXACT, signed_a % signed_b == 0);
        return signed_a / signed_b;
    case UREM:
        return a % b;
    case SREM:
        return signed_a % signed_b;
    case UMIN:
    case UMAX:
        return (a < b) == (node->op == UMIN) ? a : b;
    default:
        return (signed_a < signed_b) == (node->op == SMIN) ? a : b;
    }
}

bool
ls_apply_binary(struct node *node, uint64_t left, uint64_t right, uint64_t *result)
{
    bool defined = is_defined(node, left, right);
    *result = defined ? ls_truncate(binary(node, left, right), node->bits) : 0;
    return defined;
}

uint64_t
ls_apply_cast(struct node *node, uint64_t operand)
{
    int64_t as_signed = ls_signed(operand, node->child[0]->bits);
    if (node->op == TRUNC)
        return wrap(node, operand, as_signed);
    keep_promise_if(node, EXACT, as_signed >= 0);
    return node->op == SEXT ? ls_truncate(as_signed, node->bits) : operand;
}

bool
ls_apply_compare(const struct node *node, uint64_t left, uint64_t right)
{
    unsigned op = node->op;
    if (op >= SLT) {
        /* With the sign bits flipped, signed order is unsigned order. */
        uint64_t sign = UINT64_C(1) << (node->child[0]->bits - 1);
        left ^= sign;
        right ^= sign;
        op -= SLT - ULT;
    }
    bool outcomes[] = {[EQ] = left == right,  [NE] = left != right, [ULT] = (left < right),
                       [ULE] = left <= right, [UGT] = left > right, [UGE] = left >= right};
    return outcomes[op];
}

/* The right operand is made odd first, so that no NaN arises: their bits differ among machines. */
uint64_t
ls_apply_real(const struct node *node, uint64_t left, uint64_t right)
{
    int64_t a = ls_signed(left, node->bits), b = ls_signed(right | 1, node->bits);
    uint64_t result = 0;
    if (node->bits == 32) {
        float x = (float)a, y = (float)b;
        float outcomes[] = {[FADD] = x + y, [FSUB] = x - y, [FMUL] = x * y, [FDIV] = x / y};
        memcpy(&result, &outcomes[node->op], sizeof *outcomes);
    } else {
        double x = (double)a, y = (double)b;
        double outcomes[] = {[FADD] = x + y, [FSUB] = x - y, [FMUL] = x * y, [FDIV] = x / y};
        memcpy(&result, &outcomes[node->op], sizeof *outcomes);
    }
    return result;
}

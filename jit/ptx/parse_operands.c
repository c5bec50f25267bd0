/* parse_operands.c: operands and initialisers. Constant expressions are C's, and are evaluated as
 * they are read: integers in 64 bits, and reals in double precision. */
#include "jit/ptx/parser.h"

#include <string.h>

typedef struct ls_ptx_operand operand;

enum { WARP_SIZE = 32 };

static operand parse_expression(struct ls_ptx_parser *p);

static operand
integer(uint64_t number, bool is_unsigned)
{
    return (operand){.kind = LS_PTX_INTEGER, .number = number, .is_unsigned = is_unsigned};
}

static operand
real(double number)
{
    operand result = {.kind = LS_PTX_DOUBLE};
    memcpy(&result.number, &number, sizeof number);
    return result;
}

static double
real_value(operand constant)
{
    double number;
    float single;
    memcpy(&number, &constant.number, sizeof number);
    memcpy(&single, &constant.number, sizeof single);
    if (constant.kind == LS_PTX_INTEGER)
        return constant.is_unsigned ? (double)constant.number : (double)(int64_t)constant.number;
    return constant.kind == LS_PTX_SINGLE ? single : number;
}

static uint64_t
integer_value(struct ls_ptx_parser *p, operand constant)
{
    if (constant.kind != LS_PTX_INTEGER)
        ls_ptx_reject(p, "an integer constant is needed here");
    return constant.number;
}

static operand
parse_bracketed(struct ls_ptx_parser *p, char close)
{
    operand inner = parse_expression(p);
    ls_ptx_expect(p, close);
    return inner;
}

static operand
parse_name(struct ls_ptx_parser *p)
{
    const char *name = ls_ptx_expect_word(p, LS_TOKEN_NAME, "an operand");
    if (strcmp(name, "_") == 0)
        return (operand){.kind = LS_PTX_SINK};
    if (strcmp(name, "WARP_SZ") == 0)
        return integer(WARP_SIZE, false);
    operand result = {.kind = LS_PTX_NAME, .name = name};
    if (strcmp(name, "generic") == 0 && ls_ptx_accept(p, '(')) {
        result = parse_bracketed(p, ')');
        result.generic = true;
    } else if (p->token.kind == LS_TOKEN_DOTTED) {
        result.selector = ls_ptx_expect_word(p, LS_TOKEN_DOTTED, "a selector");
    } else if (ls_ptx_accept(p, '[')) {
        result.indexed = true;
        operand index = parse_bracketed(p, ']');
        result.number = index.kind == LS_PTX_NAME ? 0 : integer_value(p, index);
        if (index.kind == LS_PTX_NAME)
            result.items = memcpy(LS_PTX_NEW(p, operand), &index, sizeof index);
    }
    return result;
}

static operand
parse_number(struct ls_ptx_parser *p)
{
    operand result = integer(p->token.number, p->token.is_unsigned);
    result.kind = p->token.number_kind;
    ls_ptx_advance(p);
    if (!ls_ptx_accept(p, '('))
        return result;
    uint64_t mask = integer_value(p, result);
    if (!mask || __builtin_ctzll(mask) % 8 || mask >> __builtin_ctzll(mask) != 0xff)
        ls_ptx_reject(p, "a mask must be one whole byte");
    result = parse_bracketed(p, ')');
    if (result.kind != LS_PTX_NAME)
        return integer((integer_value(p, result) & mask) >> __builtin_ctzll(mask), false);
    result.byte_mask = mask;
    return result;
}

static operand
apply_unary(struct ls_ptx_parser *p, int sign, operand x)
{
    if (x.kind == LS_PTX_NAME && (sign == '!' || sign == '-') && !x.inverted && !x.negated) {
        *(sign == '!' ? &x.inverted : &x.negated) = true;
        return x;
    }
    if (sign == '-' && (x.kind == LS_PTX_SINGLE || x.kind == LS_PTX_DOUBLE)) {
        x.number ^= 1ull << (x.kind == LS_PTX_SINGLE ? 31 : 63);
        return x;
    }
    if (sign == '+' && x.kind <= LS_PTX_DOUBLE)
        return x;
    uint64_t number = integer_value(p, x);
    return sign == '-'   ? integer(-number, x.is_unsigned)
           : sign == '!' ? integer(!number, false)
                         : integer(~number, true);
}

static operand parse_unary(struct ls_ptx_parser *p);

/* After the opening bracket: a cast, a list of a call, or a part of an expression. */
static operand
parse_round(struct ls_ptx_parser *p)
{
    bool to_unsigned = ls_ptx_accept_dotted(p, "u64");
    if (to_unsigned || ls_ptx_accept_dotted(p, "s64")) {
        ls_ptx_expect(p, ')');
        return integer(integer_value(p, parse_unary(p)), to_unsigned);
    }
    operand list = {.kind = LS_PTX_LIST};
    if (p->token.kind != ')')
        list.items = ls_ptx_parse_operands(p, &list.count);
    ls_ptx_expect(p, ')');
    return list.count == 1 && list.items->kind <= LS_PTX_DOUBLE ? *list.items : list;
}

static operand
parse_unary(struct ls_ptx_parser *p)
{
    int kind = p->token.kind;
    operand result;
    ls_ptx_descend(p);
    if (kind == '-' || kind == '+' || kind == '!' || kind == '~') {
        ls_ptx_advance(p);
        result = apply_unary(p, kind, parse_unary(p));
    } else if (ls_ptx_accept(p, '(')) {
        result = parse_round(p);
    } else if (kind == '[' || kind == '{') {
        ls_ptx_advance(p);
        result = (operand){.kind = kind == '[' ? LS_PTX_ADDRESS : LS_PTX_VECTOR};
        if (kind == '[' || p->token.kind != '}')
            result.items = ls_ptx_parse_operands(p, &result.count);
        ls_ptx_expect(p, kind == '[' ? ']' : '}');
    } else {
        result = kind == LS_TOKEN_NUMBER ? parse_number(p) : parse_name(p);
    }
    p->depth--;
    return result;
}

/* 0 for a token that is no binary operator. */
static int
precedence_of(int kind)
{
    static const int levels[][4] = {
        {LS_PTX_PAIR('|', '|')},
        {LS_PTX_PAIR('&', '&')},
        {'|'},
        {'^'},
        {'&'},
        {LS_PTX_PAIR('=', '='), LS_PTX_PAIR('!', '=')},
        {'<', '>', LS_PTX_PAIR('<', '='), LS_PTX_PAIR('>', '=')},
        {LS_PTX_PAIR('<', '<'), LS_PTX_PAIR('>', '>')},
        {'+', '-'},
        {'*', '/', '%'},
    };
    if (kind == LS_TOKEN_END || kind == ',' || kind == ';')
        return 0;
    for (size_t level = 0; level < sizeof levels / sizeof *levels; level++)
        for (int i = 0; i < 4; i++)
            if (levels[level][i] == kind)
                return (int)level + 1;
    return 0;
}

static bool
is_comparison(int kind)
{
    return precedence_of(kind) == precedence_of('<') ||
           precedence_of(kind) == precedence_of(LS_PTX_PAIR('=', '='));
}

static operand
compare(int kind, bool less, bool equal, bool greater)
{
    int first = kind > 0xff ? kind >> 8 : kind;
    if (first == '!')
        return integer(!equal, false);
    return integer((first == '<' && less) || (first == '>' && greater) || (kind > 0xff && equal),
                   false);
}

static operand
combine_reals(struct ls_ptx_parser *p, int kind, double a, double b)
{
    if (is_comparison(kind))
        return compare(kind, b > a, a == b, a > b);
    if (kind != '+' && kind != '-' && kind != '*' && kind != '/')
        ls_ptx_reject(p, "this operator needs integers");
    return real(kind == '+' ? a + b : kind == '-' ? a - b : kind == '*' ? a * b : a / b);
}

static operand
divide(struct ls_ptx_parser *p, int kind, uint64_t a, uint64_t b, bool is_unsigned)
{
    if (b == 0)
        ls_ptx_reject(p, "a constant is divided by zero");
    if (kind == '%')
        return integer(a % b, true);
    if (is_unsigned)
        return integer(a / b, true);
    return integer(b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b), false);
}

static operand
combine_integers(struct ls_ptx_parser *p, int kind, operand left, operand right)
{
    uint64_t a = left.number, b = right.number;
    bool is_unsigned = left.is_unsigned || right.is_unsigned;
    uint64_t bias = is_unsigned ? 0 : 1ull << 63;
    switch (kind) {
    case '+':
    case '-':
    case '*':
        return integer(kind == '+' ? a + b : kind == '-' ? a - b : a * b, is_unsigned);
    case '/':
    case '%':
        return divide(p, kind, a, b, is_unsigned);
    case '&':
    case '|':
    case '^':
        return integer(kind == '&' ? a & b : kind == '|' ? a | b : a ^ b, true);
    case LS_PTX_PAIR('<', '<'):
        return integer(a << b % 64, left.is_unsigned);
    case LS_PTX_PAIR('>', '>'):
        return integer(left.is_unsigned ? a >> b % 64 : (uint64_t)((int64_t)a >> b % 64),
                       left.is_unsigned);
    case LS_PTX_PAIR('&', '&'):
        return integer(a && b, false);
    case LS_PTX_PAIR('|', '|'):
        return integer(a || b, false);
    default:
        return compare(kind, b + bias > a + bias, a == b, a + bias > b + bias);
    }
}

static operand
combine(struct ls_ptx_parser *p, int kind, operand left, operand right)
{
    if (left.kind == LS_PTX_NAME && !left.indexed && (kind == '+' || kind == '-')) {
        left.number += kind == '+' ? integer_value(p, right) : -integer_value(p, right);
        return left;
    }
    if (left.kind > LS_PTX_DOUBLE && right.kind > LS_PTX_DOUBLE && kind == '|' && !left.second) {
        left.second = memcpy(LS_PTX_NEW(p, operand), &right, sizeof right);
        return left;
    }
    if (left.kind > LS_PTX_DOUBLE || right.kind > LS_PTX_DOUBLE)
        ls_ptx_reject(p, "only constants can be operands of an operator");
    if (left.kind == LS_PTX_INTEGER && right.kind == LS_PTX_INTEGER)
        return combine_integers(p, kind, left, right);
    return combine_reals(p, kind, real_value(left), real_value(right));
}

static operand
parse_binary(struct ls_ptx_parser *p, int weakest)
{
    operand left = parse_unary(p);
    for (int kind; precedence_of(kind = p->token.kind) >= weakest;) {
        ls_ptx_advance(p);
        left = combine(p, kind, left, parse_binary(p, precedence_of(kind) + 1));
    }
    return left;
}

static operand
parse_expression(struct ls_ptx_parser *p)
{
    operand first = parse_binary(p, 1);
    if (!ls_ptx_accept(p, '?'))
        return first;
    ls_ptx_descend(p);
    operand then = parse_bracketed(p, ':'), otherwise = parse_expression(p);
    p->depth--;
    return integer_value(p, first) ? then : otherwise;
}

operand *
ls_ptx_parse_operand(struct ls_ptx_parser *p)
{
    operand parsed = parse_expression(p);
    return memcpy(LS_PTX_NEW(p, operand), &parsed, sizeof parsed);
}

operand *
ls_ptx_parse_operands(struct ls_ptx_parser *p, unsigned *count)
{
    operand *first = ls_ptx_parse_operand(p), *last = first;
    for (*count = 1; ls_ptx_accept(p, ','); ++*count)
        last = last->next = ls_ptx_parse_operand(p);
    return first;
}

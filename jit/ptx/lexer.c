/* lexer.c: tokens. Line ends count only for messages, and each modifier is a token of its own, so
 * any spacing reads the same. */
#include "jit/ptx/parser.h"

#include <stdlib.h>
#include <string.h>

static bool
is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static bool
is_word_character(int c)
{
    return is_digit(c) || ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || c == '$';
}

/* 0 beyond the end. */
static int
peek(const struct ls_ptx_parser *p, const char *at, ptrdiff_t ahead)
{
    return p->end - at > ahead ? (unsigned char)at[ahead] : 0;
}

static const char *
skip_while(const struct ls_ptx_parser *p, const char *at, bool (*test)(int))
{
    while (test(peek(p, at, 0)))
        at++;
    return at;
}

/* The end of a decimal number with a point or an exponent; NULL if there is none here. */
static const char *
end_of_real(const struct ls_ptx_parser *p, const char *start)
{
    const char *whole = skip_while(p, start, is_digit), *at = whole;
    if (peek(p, at, 0) == '.')
        at = skip_while(p, at + 1, is_digit);
    if (whole == start && at <= start + 1)
        return NULL;
    int sign = peek(p, at, 1) == '+' || peek(p, at, 1) == '-';
    if ((peek(p, at, 0) | 32) == 'e' && is_digit(peek(p, at, 1 + sign)))
        at = skip_while(p, at + 1 + sign, is_digit);
    return at > whole && !is_word_character(peek(p, at, 0)) ? at : NULL;
}

static void
read_real(struct ls_ptx_parser *p, struct ls_ptx_token *token)
{
    double real = strtod(ls_ptx_intern(p, token->start, (size_t)(token->end - token->start)), NULL);
    memcpy(&token->number, &real, sizeof real);
    token->number_kind = LS_PTX_DOUBLE;
}

static void
read_digits(struct ls_ptx_parser *p, struct ls_ptx_token *token, const char *at, const char *end,
            unsigned base)
{
    if (at == end)
        ls_ptx_expected(p, "digits");
    for (; at < end; at++) {
        unsigned digit = (unsigned)(is_digit(*at) ? *at - '0' : (*at | 32) - 'a' + 10);
        if (digit >= base)
            ls_ptx_expected(p, "a number");
        if (__builtin_mul_overflow(token->number, base, &token->number) ||
            __builtin_add_overflow(token->number, digit, &token->number))
            ls_ptx_expected(p, "a number of at most 64 bits");
    }
}

static void
read_number(struct ls_ptx_parser *p, struct ls_ptx_token *token)
{
    const char *start = token->start, *end = token->end;
    int prefix = *start == '0' && end - start > 1 ? start[1] | 32 : 0;
    if (prefix == 'f' || prefix == 'd') {
        token->number_kind = prefix == 'f' ? LS_PTX_SINGLE : LS_PTX_DOUBLE;
        if (end - start != (prefix == 'f' ? 10 : 18))
            ls_ptx_expected(p, prefix == 'f' ? "8 digits after 0f" : "16 digits after 0d");
        read_digits(p, token, start + 2, end, 16);
        return;
    }
    bool has_suffix = end[-1] == 'U';
    if (prefix == 'x' || prefix == 'b')
        read_digits(p, token, start + 2, end - has_suffix, prefix == 'x' ? 16 : 2);
    else
        read_digits(p, token, start, end - has_suffix, *start == '0' ? 8 : 10);
    token->is_unsigned = has_suffix || token->number > INT64_MAX;
}

static void
read_string(struct ls_ptx_parser *p, struct ls_ptx_token *token)
{
    const char *at = token->start + 1;
    for (; peek(p, at, 0) != '"'; at++) {
        at += peek(p, at, 0) == '\\';
        if (peek(p, at, 0) == '\n' || peek(p, at, 0) == 0)
            ls_ptx_reject(p, "a string is not closed");
    }
    token->word = ls_ptx_intern(p, token->start + 1, (size_t)(at - token->start - 1));
    token->end = at + 1;
}

/* As in .shared::cta. */
static const char *
end_of_dotted(const struct ls_ptx_parser *p, const char *at)
{
    at = skip_while(p, at + 1, is_word_character);
    while (peek(p, at, 0) == ':' && peek(p, at, 1) == ':')
        at = skip_while(p, at + 2, is_word_character);
    return at;
}

static void
read_punctuation(struct ls_ptx_parser *p, struct ls_ptx_token *token)
{
    int first = peek(p, token->start, 0), second = peek(p, token->start, 1);
    if (first == '/' && second == '*')
        ls_ptx_reject(p, "a comment is not closed");
    if (first == '#')
        ls_ptx_reject(p, "the preprocessor's directives are not supported");
    if (!first || !strchr(",;:(){}[]<>@!|&^~+-*/%=?", first))
        ls_ptx_reject(p, "the byte 0x%02x does not belong in PTX", (unsigned)first);
    bool is_pair =
        (second == first && strchr("<>&|", first)) || (second == '=' && strchr("<>=!", first));
    token->kind = is_pair ? LS_PTX_PAIR(first, second) : first;
    token->end = token->start + 1 + is_pair;
}

void
ls_ptx_advance(struct ls_ptx_parser *p)
{
    struct ls_ptx_token *token = &p->token;
    const char *start = ls_ptx_skip_blanks(token->end, p->end), *real;
    uint32_t line = token->line;
    for (const char *at = token->end; at < start; at++)
        line += *at == '\n' || (*at == '\r' && peek(p, at, 1) != '\n');
    *token = (struct ls_ptx_token){.line = line, .start = start, .end = start};
    int first = peek(p, start, 0), second = peek(p, start, 1);
    if (start == p->end || first == LS_PTX_INPUT_MARK)
        return;
    if ((is_digit(first) || first == '.') && (real = end_of_real(p, start))) {
        token->kind = LS_TOKEN_NUMBER;
        token->end = real;
        read_real(p, token);
    } else if (is_digit(first)) {
        token->kind = LS_TOKEN_NUMBER;
        token->end = skip_while(p, start, is_word_character);
        read_number(p, token);
    } else if (is_word_character(first) || (first == '%' && is_word_character(second))) {
        token->kind = LS_TOKEN_NAME;
        token->end = skip_while(p, start + 1, is_word_character);
        token->word = ls_ptx_intern(p, start, (size_t)(token->end - start));
    } else if (first == '.' && is_word_character(second)) {
        token->kind = LS_TOKEN_DOTTED;
        token->end = end_of_dotted(p, start);
        token->word = ls_ptx_intern(p, start + 1, (size_t)(token->end - start - 1));
    } else if (first == '"') {
        token->kind = LS_TOKEN_STRING;
        read_string(p, token);
    } else {
        read_punctuation(p, token);
    }
}

void
ls_ptx_expected(struct ls_ptx_parser *p, const char *what)
{
    ptrdiff_t length = p->token.end - p->token.start;
    if (p->token.kind == LS_TOKEN_END)
        ls_ptx_reject(p, "expected %s, but the text ends", what);
    ls_ptx_reject(p, "expected %s, not '%.*s'", what, length < 60 ? (int)length : 60,
                  p->token.start);
}

bool
ls_ptx_accept(struct ls_ptx_parser *p, int kind)
{
    if (p->token.kind != kind)
        return false;
    ls_ptx_advance(p);
    return true;
}

bool
ls_ptx_accept_dotted(struct ls_ptx_parser *p, const char *word)
{
    return p->token.kind == LS_TOKEN_DOTTED && strcmp(p->token.word, word) == 0 &&
           ls_ptx_accept(p, LS_TOKEN_DOTTED);
}

void
ls_ptx_expect(struct ls_ptx_parser *p, char punctuation)
{
    if (!ls_ptx_accept(p, punctuation))
        ls_ptx_expected(p, (char[]){'\'', punctuation, '\'', '\0'});
}

const char *
ls_ptx_expect_word(struct ls_ptx_parser *p, int kind, const char *what)
{
    const char *word = p->token.word;
    if (!ls_ptx_accept(p, kind))
        ls_ptx_expected(p, what);
    return word;
}

uint64_t
ls_ptx_expect_integer(struct ls_ptx_parser *p, uint64_t most)
{
    uint64_t number = p->token.number;
    if (p->token.kind != LS_TOKEN_NUMBER || p->token.number_kind != LS_PTX_INTEGER)
        ls_ptx_expected(p, "an integer");
    if (number > most)
        ls_ptx_reject(p, "%llu is beyond the limit of %llu", (unsigned long long)number,
                      (unsigned long long)most);
    ls_ptx_advance(p);
    return number;
}

/* parser.h: what the files of the parser share. An error leaves at once, from any depth. */
#ifndef LS_PTX_PARSER_H
#define LS_PTX_PARSER_H

#include "jit/ptx/syntax.h"

#include <setjmp.h>

/* Punctuation is its own character, and two-character operators are LS_PTX_PAIR of theirs. */
enum {
    LS_TOKEN_END = 0, /* of one input */
    LS_TOKEN_NAME = 256,
    LS_TOKEN_DOTTED,
    LS_TOKEN_NUMBER,
    LS_TOKEN_STRING,
};

#define LS_PTX_PAIR(first, second) ((first) << 8 | (second))

struct ls_ptx_token {
    int kind;
    uint32_t line;
    const char *start, *end;
    const char *word; /* interned: a name, what follows the dot, or a string's contents */
    enum ls_ptx_operand_kind number_kind;
    bool is_unsigned;
    uint64_t number;
};

struct ls_ptx_parser {
    struct ls_ptx_tree *tree;
    struct ls_ptx_unit *unit;
    const char *end;
    struct ls_ptx_token token;
    const char *instruction; /* being parsed, for messages */
    unsigned depth;
    jmp_buf escape;
};

/* tree.c */

_Noreturn __attribute__((format(printf, 2, 3))) void ls_ptx_reject(struct ls_ptx_parser *p,
                                                                   const char *format, ...);
void *ls_ptx_allocate(struct ls_ptx_parser *p, size_t size);
#define LS_PTX_NEW(p, type) ((type *)ls_ptx_allocate(p, sizeof(type)))
const char *ls_ptx_intern(struct ls_ptx_parser *p, const char *name, size_t length);
/* Counts one level of nesting; the caller takes it off `depth` again. */
void ls_ptx_descend(struct ls_ptx_parser *p);

/* lexer.c */

void ls_ptx_advance(struct ls_ptx_parser *p);
_Noreturn void ls_ptx_expected(struct ls_ptx_parser *p, const char *what);
/* These step over the token if it is the one. */
bool ls_ptx_accept(struct ls_ptx_parser *p, int kind);
bool ls_ptx_accept_dotted(struct ls_ptx_parser *p, const char *word);
void ls_ptx_expect(struct ls_ptx_parser *p, char punctuation);
const char *ls_ptx_expect_word(struct ls_ptx_parser *p, int kind, const char *what);
uint64_t ls_ptx_expect_integer(struct ls_ptx_parser *p, uint64_t most);

/* parse_operands.c */

struct ls_ptx_operand *ls_ptx_parse_operand(struct ls_ptx_parser *p);
/* One or more, with commas between. */
struct ls_ptx_operand *ls_ptx_parse_operands(struct ls_ptx_parser *p, unsigned *count);

/* parse_variables.c */

bool ls_ptx_at_variable(const struct ls_ptx_parser *p);
/* Up to and including the semicolon. */
struct ls_ptx_variable *ls_ptx_parse_variables(struct ls_ptx_parser *p,
                                               enum ls_ptx_linkage linkage);
/* In round brackets, if there are any. */
struct ls_ptx_variable *ls_ptx_parse_parameters(struct ls_ptx_parser *p);

#endif

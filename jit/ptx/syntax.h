/* syntax.h: PTX as a tree. The parser knows the grammar and nothing of what an instruction means,
 * and uses no LLVM.
 *
 * Names are interned, so two are the same if their pointers are. Those of directives and modifiers
 * have no dot. Lists are linked through `next`. */
#ifndef LS_PTX_SYNTAX_H
#define LS_PTX_SYNTAX_H

#include "jit/ptx/text.h"
#include "jit/ptx/types.h"

enum {
    LS_PTX_MAX_NESTING = 256, /* of blocks, and of brackets and operators */
    LS_PTX_MAX_MODIFIERS = 16,
    LS_PTX_MAX_NAME = 1 << 20,
    LS_PTX_MAX_DIMENSIONS = 8,
};

#define LS_PTX_MAX_VARIABLE_BYTES ((uint64_t)1 << 34)

enum ls_ptx_space {
    LS_PTX_GENERIC,
    LS_PTX_REG,
    LS_PTX_PARAM,
    LS_PTX_LOCAL,
    LS_PTX_SHARED,
    LS_PTX_CONST,
    LS_PTX_GLOBAL,
};

enum ls_ptx_linkage { LS_PTX_INTERNAL, LS_PTX_EXTERN, LS_PTX_WEAK, LS_PTX_VISIBLE };

enum ls_ptx_operand_kind {
    LS_PTX_INTEGER,
    LS_PTX_SINGLE, /* `number` has the bits */
    LS_PTX_DOUBLE,
    LS_PTX_NAME,    /* name.selector + number, or name[items + number] */
    LS_PTX_SINK,    /* _ */
    LS_PTX_ADDRESS, /* [items] */
    LS_PTX_VECTOR,  /* {items} */
    LS_PTX_LIST,    /* (items) */
};

struct ls_ptx_operand {
    enum ls_ptx_operand_kind kind;
    bool is_unsigned;
    bool inverted, negated; /* !name and -name */
    bool indexed, generic;  /* name[number] and generic(name) */
    uint64_t number;
    uint64_t byte_mask; /* 0xff00(name): one byte of an address, in an initialiser */
    const char *name, *selector;
    struct ls_ptx_operand *items, *next;
    struct ls_ptx_operand *second; /* after a bar */
    unsigned count;                /* of items */
};

struct ls_ptx_variable {
    const char *name;
    enum ls_ptx_space space;
    enum ls_ptx_linkage linkage;
    struct ls_ptx_type type;
    uint32_t line, alignment, lanes; /* 1 unless it is a vector */
    uint32_t range;                  /* name<range> */
    bool managed, is_image;          /* a texture or a surface reference */
    unsigned rank;
    uint64_t dimensions[LS_PTX_MAX_DIMENSIONS], bytes;
    struct ls_ptx_operand *value;
    struct ls_ptx_variable *next;
};

struct ls_ptx_place {
    uint32_t file, line, column;
};

struct ls_ptx_instruction {
    const char *name, **modifiers;
    unsigned modifier_count, operand_count;
    struct ls_ptx_operand *guard, *operands;
};

enum ls_ptx_statement_kind {
    LS_PTX_INSTRUCTION,
    LS_PTX_LABEL,
    LS_PTX_VARIABLES,
    LS_PTX_BLOCK,
    LS_PTX_LOCATION,
    LS_PTX_PROTOTYPE, /* these three have a label */
    LS_PTX_CALL_TARGETS,
    LS_PTX_BRANCH_TARGETS,
};

struct ls_ptx_statement {
    enum ls_ptx_statement_kind kind;
    uint32_t line;
    const char *label;
    union {
        struct ls_ptx_instruction instruction;
        struct ls_ptx_variable *variables;
        struct ls_ptx_statement *block;
        struct ls_ptx_place places[2]; /* its own, and where it is inlined; that line may be 0 */
        struct ls_ptx_function *prototype;
        struct ls_ptx_operand *targets;
    };
    struct ls_ptx_statement *next;
};

struct ls_ptx_function {
    const char *name;
    const char *aliasee; /* if this is only another name for a function */
    enum ls_ptx_linkage linkage;
    uint32_t line;
    bool is_kernel, has_body;
    uint32_t max_threads[3], required_threads[3];
    struct ls_ptx_variable *results, *parameters;
    struct ls_ptx_statement *body;
    struct ls_ptx_function *next;
};

struct ls_ptx_file {
    uint32_t number;
    const char *name;
    struct ls_ptx_file *next;
};

/* One input. */
struct ls_ptx_unit {
    const char *name;
    uint32_t target;
    struct ls_ptx_variable *variables;
    struct ls_ptx_function *functions;
    struct ls_ptx_file *files;
    struct ls_ptx_unit *next;
};

/* Owns all that is parsed. Zero is empty. */
struct ls_ptx_tree {
    struct ls_ptx_unit *units;
    char error[512];
    bool out_of_memory;

    struct ls_ptx_page *pages;
    const char **names;
    size_t name_count, name_capacity;
};

bool ls_ptx_parse(struct ls_ptx_tree *tree, const char *text, size_t size);
void ls_ptx_free(struct ls_ptx_tree *tree);

/* The interned copy of a name, or NULL if the text never has it. */
const char *ls_ptx_find_name(const struct ls_ptx_tree *tree, const char *name, size_t length);

/* LS_PTX_GENERIC if the word is no state space. */
enum ls_ptx_space ls_ptx_space_named(const char *word);

#endif

/* parse.c: inputs, functions and statements. */
#include "jit/ptx/parser.h"

#include <string.h>

enum { NEWEST_MAJOR_VERSION = 9 };

static uint32_t
parse_small(struct ls_ptx_parser *p)
{
    return (uint32_t)ls_ptx_expect_integer(p, UINT32_MAX);
}

/* A pragma is advice to NVIDIA's assembler. */
static bool
skip_pragma(struct ls_ptx_parser *p)
{
    if (!ls_ptx_accept_dotted(p, "pragma"))
        return false;
    do
        ls_ptx_expect_word(p, LS_TOKEN_STRING, "a string");
    while (ls_ptx_accept(p, ','));
    ls_ptx_expect(p, ';');
    return true;
}

static void
parse_file(struct ls_ptx_parser *p)
{
    struct ls_ptx_file *file = LS_PTX_NEW(p, struct ls_ptx_file);
    file->number = parse_small(p);
    file->name = ls_ptx_expect_word(p, LS_TOKEN_STRING, "a file's name");
    while (ls_ptx_accept(p, ',')) /* its time and size */
        ls_ptx_expect_integer(p, UINT64_MAX);
    file->next = p->unit->files;
    p->unit->files = file;
}

/* Statements. */

static struct ls_ptx_place
parse_place(struct ls_ptx_parser *p)
{
    struct ls_ptx_place place;
    place.file = parse_small(p);
    place.line = parse_small(p);
    place.column = parse_small(p);
    return place;
}

static void
parse_location(struct ls_ptx_parser *p, struct ls_ptx_statement *statement)
{
    statement->kind = LS_PTX_LOCATION;
    statement->places[0] = parse_place(p);
    while (ls_ptx_accept(p, ',')) {
        const char *word = ls_ptx_expect_word(p, LS_TOKEN_NAME, "function_name or inlined_at");
        if (strcmp(word, "inlined_at") == 0)
            statement->places[1] = parse_place(p);
        else if (strcmp(word, "function_name") != 0)
            ls_ptx_reject(p, "expected function_name or inlined_at, not '%.60s'", word);
        else if (!ls_ptx_accept(p, LS_TOKEN_NAME) && !ls_ptx_accept(p, LS_TOKEN_DOTTED))
            ls_ptx_expected(p, "a label");
        else if (ls_ptx_accept(p, '+'))
            parse_small(p);
    }
}

static void
parse_instruction(struct ls_ptx_parser *p, const char *name, struct ls_ptx_instruction *instruction)
{
    const char *modifiers[LS_PTX_MAX_MODIFIERS];
    p->instruction = instruction->name = name;
    while (p->token.kind == LS_TOKEN_DOTTED) {
        if (instruction->modifier_count == LS_PTX_MAX_MODIFIERS)
            ls_ptx_reject(p, "there are more than %d modifiers", LS_PTX_MAX_MODIFIERS);
        modifiers[instruction->modifier_count++] = p->token.word;
        ls_ptx_advance(p);
    }
    size_t bytes = instruction->modifier_count * sizeof *modifiers;
    instruction->modifiers = memcpy(ls_ptx_allocate(p, bytes), modifiers, bytes);
    if (p->token.kind != ';')
        instruction->operands = ls_ptx_parse_operands(p, &instruction->operand_count);
    if (p->token.kind != ';')
        ls_ptx_expected(p, "',' or ';'");
    p->instruction = NULL;
    ls_ptx_advance(p);
}

static void
parse_guarded(struct ls_ptx_parser *p, struct ls_ptx_instruction *instruction)
{
    struct ls_ptx_operand *guard = instruction->guard = LS_PTX_NEW(p, struct ls_ptx_operand);
    guard->kind = LS_PTX_NAME;
    guard->inverted = ls_ptx_accept(p, '!');
    guard->name = ls_ptx_expect_word(p, LS_TOKEN_NAME, "a predicate");
    parse_instruction(p, ls_ptx_expect_word(p, LS_TOKEN_NAME, "an instruction"), instruction);
}

static void
parse_signature(struct ls_ptx_parser *p, struct ls_ptx_function *function)
{
    function->line = p->token.line;
    if (!function->is_kernel)
        function->results = ls_ptx_parse_parameters(p);
    function->name = ls_ptx_expect_word(p, LS_TOKEN_NAME, "the function's name");
    function->parameters = ls_ptx_parse_parameters(p);
}

static void
parse_labelled(struct ls_ptx_parser *p, struct ls_ptx_statement *statement)
{
    unsigned count;
    bool calls = ls_ptx_accept_dotted(p, "calltargets");
    statement->kind = LS_PTX_LABEL;
    if (calls || ls_ptx_accept_dotted(p, "branchtargets")) {
        statement->kind = calls ? LS_PTX_CALL_TARGETS : LS_PTX_BRANCH_TARGETS;
        statement->targets = ls_ptx_parse_operands(p, &count);
        ls_ptx_expect(p, ';');
    } else if (ls_ptx_accept_dotted(p, "callprototype")) {
        statement->kind = LS_PTX_PROTOTYPE;
        statement->prototype = LS_PTX_NEW(p, struct ls_ptx_function);
        parse_signature(p, statement->prototype);
        ls_ptx_accept_dotted(p, "noreturn");
        ls_ptx_expect(p, ';');
    }
}

static struct ls_ptx_statement *parse_block(struct ls_ptx_parser *p);

static struct ls_ptx_statement *
parse_statement(struct ls_ptx_parser *p)
{
    struct ls_ptx_statement *statement = LS_PTX_NEW(p, struct ls_ptx_statement);
    statement->line = p->token.line;
    if (ls_ptx_accept(p, '{')) {
        statement->kind = LS_PTX_BLOCK;
        statement->block = parse_block(p);
    } else if (ls_ptx_accept(p, '@')) {
        parse_guarded(p, &statement->instruction);
    } else if (ls_ptx_accept_dotted(p, "loc")) {
        parse_location(p, statement);
    } else if (ls_ptx_at_variable(p)) {
        statement->kind = LS_PTX_VARIABLES;
        statement->variables = ls_ptx_parse_variables(p, LS_PTX_INTERNAL);
    } else {
        const char *name = ls_ptx_expect_word(p, LS_TOKEN_NAME, "a statement or '}'");
        if (ls_ptx_accept(p, ':')) {
            statement->label = name;
            parse_labelled(p, statement);
        } else {
            parse_instruction(p, name, &statement->instruction);
        }
    }
    return statement;
}

/* After the opening brace. */
static struct ls_ptx_statement *
parse_block(struct ls_ptx_parser *p)
{
    struct ls_ptx_statement *first = NULL, **end = &first;
    ls_ptx_descend(p);
    while (!ls_ptx_accept(p, '}')) {
        if (ls_ptx_accept_dotted(p, "file")) {
            parse_file(p);
        } else if (!ls_ptx_accept(p, ';') && !skip_pragma(p)) {
            *end = parse_statement(p);
            end = &(*end)->next;
        }
    }
    p->depth--;
    return first;
}

/* Functions. */

static void
parse_extent(struct ls_ptx_parser *p, uint32_t extent[3])
{
    for (int axis = 0; axis < 3; axis++) {
        extent[axis] =
            axis == 0 || ls_ptx_accept(p, ',') ? (uint32_t)ls_ptx_expect_integer(p, UINT16_MAX) : 1;
        if (!extent[axis])
            ls_ptx_reject(p, "a block cannot be empty");
    }
}

static struct ls_ptx_function *
parse_function(struct ls_ptx_parser *p, enum ls_ptx_linkage linkage, bool is_kernel)
{
    struct ls_ptx_function *function = LS_PTX_NEW(p, struct ls_ptx_function);
    function->linkage = linkage;
    function->is_kernel = is_kernel;
    parse_signature(p, function);
    while (p->token.kind == LS_TOKEN_DOTTED) {
        if (ls_ptx_accept_dotted(p, "maxntid"))
            parse_extent(p, function->max_threads);
        else if (ls_ptx_accept_dotted(p, "reqntid"))
            parse_extent(p, function->required_threads);
        else if (ls_ptx_accept_dotted(p, "maxnreg") || ls_ptx_accept_dotted(p, "minnctapersm") ||
                 ls_ptx_accept_dotted(p, "maxnctapersm"))
            parse_small(p);
        else if (!ls_ptx_accept_dotted(p, "noreturn") && !skip_pragma(p))
            ls_ptx_reject(p, "the directive .%.60s is not supported here", p->token.word);
    }
    if (!ls_ptx_accept(p, ';')) {
        ls_ptx_expect(p, '{');
        function->has_body = true;
        function->body = parse_block(p);
    }
    return function;
}

static struct ls_ptx_function *
parse_alias(struct ls_ptx_parser *p)
{
    struct ls_ptx_function *alias = LS_PTX_NEW(p, struct ls_ptx_function);
    alias->line = p->token.line;
    alias->name = ls_ptx_expect_word(p, LS_TOKEN_NAME, "a name");
    ls_ptx_expect(p, ',');
    alias->aliasee = ls_ptx_expect_word(p, LS_TOKEN_NAME, "a function's name");
    ls_ptx_expect(p, ';');
    return alias;
}

/* Inputs. */

/* Sections hold what a debugger would read, and none of it changes what the code does. */
static void
skip_section(struct ls_ptx_parser *p)
{
    ls_ptx_expect_word(p, LS_TOKEN_DOTTED, "the section's name");
    ls_ptx_expect(p, '{');
    for (; !ls_ptx_accept(p, '}'); ls_ptx_advance(p))
        if (p->token.kind == LS_TOKEN_END || p->token.kind == '{')
            ls_ptx_expected(p, "'}'");
}

static void
parse_target(struct ls_ptx_parser *p)
{
    do {
        const char *word = ls_ptx_expect_word(p, LS_TOKEN_NAME, "a target");
        const char *digits = strncmp(word, "sm_", 3) == 0        ? word + 3
                             : strncmp(word, "compute_", 8) == 0 ? word + 8
                                                                 : "";
        size_t count = strspn(digits, "0123456789");
        if (count == 2 || count == 3) {
            for (p->unit->target = 0; count > 0; count--)
                p->unit->target = p->unit->target * 10 + (uint32_t)(*digits++ - '0');
        } else if (strcmp(word, "debug") != 0 && strcmp(word, "texmode_unified") != 0) {
            ls_ptx_reject(p, "the target %.60s is not supported", word);
        }
    } while (ls_ptx_accept(p, ','));
    if (p->unit->target < 20) /* where arithmetic had other defaults */
        ls_ptx_reject(p, ".target must name sm_20 or later");
}

static void
parse_header(struct ls_ptx_parser *p)
{
    double version;
    if (!ls_ptx_accept_dotted(p, "version"))
        ls_ptx_expected(p, ".version");
    if (p->token.kind != LS_TOKEN_NUMBER || p->token.number_kind != LS_PTX_DOUBLE)
        ls_ptx_expected(p, "a version such as 8.0");
    memcpy(&version, &p->token.number, sizeof version);
    if (!(version >= 1 && version < NEWEST_MAJOR_VERSION + 1))
        ls_ptx_reject(p, "versions of PTX after %d.x are not supported", NEWEST_MAJOR_VERSION);
    ls_ptx_advance(p);
    if (!ls_ptx_accept_dotted(p, "target"))
        ls_ptx_expected(p, ".target");
    parse_target(p);
    if (!ls_ptx_accept_dotted(p, "address_size"))
        return;
    if (p->token.number != 64)
        ls_ptx_expected(p, "an address size of 64");
    parse_small(p);
}

static enum ls_ptx_linkage
parse_linkage(struct ls_ptx_parser *p)
{
    if (ls_ptx_accept_dotted(p, "weak") || ls_ptx_accept_dotted(p, "common"))
        return LS_PTX_WEAK;
    return ls_ptx_accept_dotted(p, "extern")    ? LS_PTX_EXTERN
           : ls_ptx_accept_dotted(p, "visible") ? LS_PTX_VISIBLE
                                                : LS_PTX_INTERNAL;
}

static void
parse_declarations(struct ls_ptx_parser *p)
{
    struct ls_ptx_variable **variables = &p->unit->variables;
    struct ls_ptx_function **functions = &p->unit->functions;
    while (p->token.kind != LS_TOKEN_END) {
        enum ls_ptx_linkage linkage = parse_linkage(p);
        bool is_kernel = ls_ptx_accept_dotted(p, "entry");
        if (is_kernel || ls_ptx_accept_dotted(p, "func"))
            *functions = parse_function(p, linkage, is_kernel);
        else if (linkage || ls_ptx_at_variable(p))
            *variables = ls_ptx_parse_variables(p, linkage);
        else if (ls_ptx_accept_dotted(p, "alias"))
            *functions = parse_alias(p);
        else if (ls_ptx_accept_dotted(p, "file"))
            parse_file(p);
        else if (ls_ptx_accept_dotted(p, "section"))
            skip_section(p);
        else if (!ls_ptx_accept(p, ';') && !skip_pragma(p))
            ls_ptx_expected(p, "a declaration");
        while (*variables)
            variables = &(*variables)->next;
        if (*functions)
            functions = &(*functions)->next;
    }
}

static void
start_unit(struct ls_ptx_parser *p, const char *at)
{
    p->unit = LS_PTX_NEW(p, struct ls_ptx_unit);
    p->unit->name = "<ptx>";
    const char *line_end = at < p->end ? memchr(at, '\n', (size_t)(p->end - at)) : NULL;
    if (line_end && *at == LS_PTX_INPUT_MARK) {
        if (line_end > at + 1)
            p->unit->name = ls_ptx_intern(p, at + 1, (size_t)(line_end - at - 1));
        at = line_end + 1;
    }
    p->token = (struct ls_ptx_token){.line = 1, .end = ls_ptx_skip_mark(at, p->end)};
    ls_ptx_advance(p);
}

static void
parse_units(struct ls_ptx_parser *p, const char *text)
{
    struct ls_ptx_unit **end = &p->tree->units;
    do {
        start_unit(p, text);
        *end = p->unit;
        end = &p->unit->next;
        parse_header(p);
        parse_declarations(p);
        text = p->token.start;
    } while (text < p->end);
}

bool
ls_ptx_parse(struct ls_ptx_tree *tree, const char *text, size_t size)
{
    struct ls_ptx_parser parser = {.tree = tree, .end = text + size};
    if (setjmp(parser.escape))
        return false;
    parse_units(&parser, text);
    return true;
}

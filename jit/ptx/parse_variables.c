/* parse_variables.c: declarations of registers, variables and parameters. */
#include "jit/ptx/parser.h"

#include <string.h>

enum { MAX_ALIGNMENT = 1 << 20 };

enum ls_ptx_space
ls_ptx_space_named(const char *word)
{
    static const struct {
        const char *name;
        enum ls_ptx_space space;
    } spaces[] = {
        {"reg", LS_PTX_REG},
        {"param", LS_PTX_PARAM},
        {"global", LS_PTX_GLOBAL},
        {"shared", LS_PTX_SHARED},
        {"local", LS_PTX_LOCAL},
        {"const", LS_PTX_CONST},
        {"shared::cta", LS_PTX_SHARED},
        {"param::entry", LS_PTX_PARAM},
        {"param::func", LS_PTX_PARAM},
    };
    for (size_t i = 0; i < sizeof spaces / sizeof *spaces; i++)
        if (strcmp(word, spaces[i].name) == 0)
            return spaces[i].space;
    return LS_PTX_GENERIC;
}

bool
ls_ptx_at_variable(const struct ls_ptx_parser *p)
{
    return p->token.kind == LS_TOKEN_DOTTED &&
           (ls_ptx_space_named(p->token.word) || strcmp(p->token.word, "align") == 0);
}

static uint32_t
parse_alignment(struct ls_ptx_parser *p)
{
    uint32_t alignment = (uint32_t)ls_ptx_expect_integer(p, MAX_ALIGNMENT);
    if (!alignment || alignment & (alignment - 1))
        ls_ptx_reject(p, "an alignment must be a power of two");
    return alignment;
}

/* What a parameter says of the memory that it points to is only advice. */
static void
skip_pointer_advice(struct ls_ptx_parser *p)
{
    if (p->token.kind == LS_TOKEN_DOTTED && ls_ptx_space_named(p->token.word))
        ls_ptx_advance(p);
    if (ls_ptx_accept_dotted(p, "align"))
        parse_alignment(p);
}

static void
parse_qualifier(struct ls_ptx_parser *p, struct ls_ptx_variable *model)
{
    const char *word = ls_ptx_expect_word(p, LS_TOKEN_DOTTED, "a type");
    struct ls_ptx_type type = ls_ptx_type_named(word);
    if (ls_ptx_space_named(word) && !model->space) {
        model->space = ls_ptx_space_named(word);
    } else if (type.kind && !model->type.kind) {
        model->type = type;
    } else if (strcmp(word, "align") == 0) {
        model->alignment = parse_alignment(p);
    } else if (strcmp(word, "v2") == 0 || strcmp(word, "v4") == 0) {
        model->lanes = (uint32_t)(word[1] - '0');
    } else if (strcmp(word, "ptr") == 0 && model->space == LS_PTX_PARAM) {
        skip_pointer_advice(p);
    } else if (strcmp(word, "texref") == 0 || strcmp(word, "surfref") == 0) {
        model->type = LS_PTX_TYPE(BITS, 64);
        model->is_image = true;
    } else if (strcmp(word, "attribute") == 0 && ls_ptx_accept(p, '(')) {
        if (!ls_ptx_accept_dotted(p, "managed"))
            ls_ptx_expected(p, ".managed");
        ls_ptx_expect(p, ')');
        model->managed = true;
    } else {
        ls_ptx_reject(p, ".%.60s is not supported in this declaration", word);
    }
}

static struct ls_ptx_variable
parse_model(struct ls_ptx_parser *p)
{
    struct ls_ptx_variable model = {.line = p->token.line, .lanes = 1};
    while (p->token.kind == LS_TOKEN_DOTTED || !model.type.kind)
        parse_qualifier(p, &model);
    if (!model.space)
        ls_ptx_reject(p, "the declaration has no state space");
    if (model.type.bits < 8 && (model.type.kind != LS_PTX_PREDICATE || model.space != LS_PTX_REG))
        ls_ptx_reject(p, ".%s cannot be declared here", ls_ptx_name_of_type(model.type));
    if (!model.alignment)
        model.alignment = (model.type.bits + 7) / 8 * model.lanes;
    return model;
}

static void
parse_dimensions(struct ls_ptx_parser *p, struct ls_ptx_variable *variable)
{
    while (ls_ptx_accept(p, '[')) {
        if (variable->rank == LS_PTX_MAX_DIMENSIONS || variable->space == LS_PTX_REG)
            ls_ptx_reject(p, "%.60s has too many dimensions", variable->name);
        if (p->token.kind != ']' || variable->rank > 0) {
            const struct ls_ptx_operand *length = ls_ptx_parse_operand(p);
            if (length->kind != LS_PTX_INTEGER)
                ls_ptx_reject(p, "the length of an array must be an integer");
            variable->dimensions[variable->rank] = length->number;
        }
        variable->rank++;
        ls_ptx_expect(p, ']');
    }
}

static void
measure(struct ls_ptx_parser *p, struct ls_ptx_variable *variable)
{
    if (variable->rank && !variable->dimensions[0] && variable->value)
        variable->dimensions[0] = variable->value->count;
    variable->bytes = (variable->type.bits + 7) / 8 * variable->lanes;
    for (unsigned i = 0; i < variable->rank; i++)
        if (__builtin_mul_overflow(variable->bytes, variable->dimensions[i], &variable->bytes) ||
            variable->bytes > LS_PTX_MAX_VARIABLE_BYTES)
            ls_ptx_reject(p, "%.60s is larger than the limit of %d GiB", variable->name,
                          (int)(LS_PTX_MAX_VARIABLE_BYTES >> 30));
}

static struct ls_ptx_variable *
parse_declarator(struct ls_ptx_parser *p, const struct ls_ptx_variable *model)
{
    struct ls_ptx_variable *variable = LS_PTX_NEW(p, struct ls_ptx_variable);
    *variable = *model;
    variable->name = ls_ptx_expect_word(p, LS_TOKEN_NAME, "a name");
    if (ls_ptx_accept(p, '<')) {
        variable->range = (uint32_t)ls_ptx_expect_integer(p, INT32_MAX);
        ls_ptx_expect(p, '>');
    }
    parse_dimensions(p, variable);
    if (ls_ptx_accept(p, '=')) {
        if (variable->space < LS_PTX_CONST || variable->range || variable->linkage == LS_PTX_EXTERN)
            ls_ptx_reject(p, "%.60s cannot have an initial value", variable->name);
        variable->value = ls_ptx_parse_operand(p);
    }
    measure(p, variable);
    return variable;
}

struct ls_ptx_variable *
ls_ptx_parse_variables(struct ls_ptx_parser *p, enum ls_ptx_linkage linkage)
{
    struct ls_ptx_variable model = parse_model(p);
    model.linkage = linkage;
    struct ls_ptx_variable *first = parse_declarator(p, &model), *last = first;
    while (ls_ptx_accept(p, ','))
        last = last->next = parse_declarator(p, &model);
    ls_ptx_expect(p, ';');
    return first;
}

struct ls_ptx_variable *
ls_ptx_parse_parameters(struct ls_ptx_parser *p)
{
    struct ls_ptx_variable *first = NULL, **end = &first;
    if (!ls_ptx_accept(p, '(') || ls_ptx_accept(p, ')'))
        return NULL;
    do {
        struct ls_ptx_variable model = parse_model(p);
        *end = parse_declarator(p, &model);
        if (model.space > LS_PTX_PARAM || (*end)->range)
            ls_ptx_reject(p, "a parameter must be one .param or .reg");
        end = &(*end)->next;
    } while (ls_ptx_accept(p, ','));
    ls_ptx_expect(p, ')');
    return first;
}

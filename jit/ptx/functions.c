/* functions.c: signatures, parameters, and the walk over a body.
 *
 * A .param is a private variable, which is loaded whole for a call and stored whole on entry.
 * Everything is passed as integers, so that a prototype matches whatever types a callee names. */
#include "jit/ptx/translator.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PARAMETER_BYTES = 32764, MAX_LOCAL_BYTES = 512 << 10, MAX_VECTOR_BYTES = 32 };

static bool
is_scalar(const struct ls_ptx_variable *parameter)
{
    return parameter->rank == 0 && parameter->lanes == 1;
}

static LLVMTypeRef
passed_type(const struct ls_ptx_function *function, const struct ls_ptx_variable *parameter)
{
    if (is_scalar(parameter))
        return ls_ptx_bits(parameter->type.bits);
    if (function->is_kernel)
        return LLVMPointerTypeInContext(ls_ir.context, LS_SPACE_CONSTANT);
    uint64_t sizes = parameter->bytes | parameter->alignment | 8, word = sizes & -sizes;
    /* The device library's functions take vectors. */
    if (function->linkage == LS_PTX_EXTERN && ls_is_power_of_two(parameter->bytes) &&
        parameter->bytes <= MAX_VECTOR_BYTES)
        return parameter->bytes <= 8 ? ls_ptx_bits(8 * (unsigned)parameter->bytes)
                                     : LLVMVectorType(ls_ir.i32, (unsigned)parameter->bytes / 4);
    return LLVMArrayType2(ls_ptx_bits(8 * (unsigned)word), parameter->bytes / word);
}

static struct ls_list
passed_types(const struct ls_ptx_function *function, const struct ls_ptx_variable *parameters)
{
    struct ls_list types = {0};
    for (; parameters; parameters = parameters->next)
        ls_list_add(&types, passed_type(function, parameters));
    return types;
}

LLVMTypeRef
ls_ptx_function_type(const struct ls_ptx_function *function)
{
    struct ls_list results = passed_types(function, function->results);
    struct ls_list parameters = passed_types(function, function->parameters);
    LLVMTypeRef result = results.count == 1 ? results.items[0] : ls_ir.none;
    if (results.count > 1)
        result = LLVMStructTypeInContext(ls_ir.context, (LLVMTypeRef *)results.items,
                                         (unsigned)results.count, false);
    return LLVMFunctionType(result, (LLVMTypeRef *)parameters.items, (unsigned)parameters.count,
                            false);
}

static void
add_listed_attribute(LLVMValueRef kernel, const char *key, const char *list)
{
    LLVMAddAttributeAtIndex(kernel, LS_FUNCTION,
                            LLVMCreateStringAttribute(ls_ir.context, key, (unsigned)strlen(key),
                                                      list, (unsigned)strlen(list)));
}

static void
describe_kernel(const struct ls_ptx *t, const struct ls_ptx_function *source, LLVMValueRef kernel)
{
    LLVMSetFunctionCallConv(kernel, LLVMAMDGPUKERNELCallConv);
    uint64_t bytes = 0;
    unsigned index = 1;
    for (const struct ls_ptx_variable *each = source->parameters; each;
         each = each->next, index++) {
        bytes = ls_round_up(bytes, each->alignment) + each->bytes;
        if (each->space != LS_PTX_PARAM || bytes > MAX_PARAMETER_BYTES)
            ls_ptx_fail(t, "a kernel takes only .param, and at most %d bytes", MAX_PARAMETER_BYTES);
        if (is_scalar(each))
            continue;
        LLVMAddAttributeAtIndex(kernel, index,
                                LLVMCreateTypeAttribute(ls_ir.context, ls_attribute_kind("byref"),
                                                        LLVMArrayType2(ls_ir.i8, each->bytes)));
        ls_add_attribute(kernel, index, "align", each->alignment);
    }
    const uint32_t *required = source->required_threads;
    const uint32_t *most = required[0] ? required : source->max_threads;
    if (most[0])
        add_listed_attribute(kernel, LS_THREAD_RANGE,
                             ls_format("1,%llu", 1ull * most[0] * most[1] * most[2]));
    if (required[0])
        add_listed_attribute(kernel, LS_REQUIRED_BLOCK,
                             ls_format("%u,%u,%u", required[0], required[1], required[2]));
}

LLVMValueRef
ls_ptx_add_function(struct ls_ptx *t, const struct ls_ptx_function *source)
{
    LLVMValueRef function =
        LLVMAddFunction(ls_ir.module, source->name, ls_ptx_function_type(source));
    if (source->is_kernel)
        describe_kernel(t, source, function);
    return function;
}

/* Variables and parameters. */

static struct ls_ptx_symbol *
declare_variable(struct ls_ptx *t, const struct ls_ptx_variable *variable, LLVMValueRef storage)
{
    t->line = variable->line;
    if (variable->space == LS_PTX_REG) {
        ls_ptx_declare_register(t, variable);
        return NULL;
    }
    struct ls_ptx_symbol *symbol = ls_ptx_declare(t, variable->name, LS_SYMBOL_VARIABLE);
    symbol->variable = variable;
    symbol->value = storage;
    if (variable->space >= LS_PTX_SHARED) {
        symbol->value = ls_ptx_add_variable(t, variable);
        ls_ptx_initialize(t, symbol);
    } else if (variable->bytes > MAX_LOCAL_BYTES || variable->range || variable->managed) {
        ls_ptx_fail(t, "%.200s must be one variable of at most %d KiB", variable->name,
                    MAX_LOCAL_BYTES >> 10);
    } else if (!storage) {
        symbol->value = ls_build_variable(LLVMArrayType2(ls_ir.i8, variable->bytes));
        LLVMSetAlignment(symbol->value, variable->alignment);
    }
    return symbol;
}

/* The .param that an argument names; NULL for a register or a constant. */
static const struct ls_ptx_symbol *
parameter_named(struct ls_ptx *t, const struct ls_ptx_operand *operand,
                const struct ls_ptx_variable *parameter)
{
    const struct ls_ptx_symbol *symbol =
        operand->kind == LS_PTX_NAME ? ls_ptx_look_up(t, operand->name) : NULL;
    if (symbol && (symbol->kind != LS_SYMBOL_VARIABLE || symbol->variable->space != LS_PTX_PARAM))
        symbol = NULL;
    if (symbol ? symbol->variable->bytes != parameter->bytes : !is_scalar(parameter))
        ls_ptx_fail(t, "an argument does not have the size of %.200s", parameter->name);
    return symbol;
}

LLVMValueRef
ls_ptx_read_argument(struct ls_ptx *t, const struct ls_ptx_operand *operand,
                     const struct ls_ptx_variable *parameter, LLVMTypeRef type)
{
    const struct ls_ptx_symbol *symbol = parameter_named(t, operand, parameter);
    return symbol ? ls_build_load(type, symbol->value, symbol->variable->alignment)
                  : ls_ptx_as(ls_ptx_read(t, operand, parameter->type), type);
}

void
ls_ptx_write_argument(struct ls_ptx *t, const struct ls_ptx_operand *operand,
                      const struct ls_ptx_variable *parameter, LLVMValueRef value)
{
    const struct ls_ptx_symbol *symbol = parameter_named(t, operand, parameter);
    if (symbol)
        ls_build_store(value, symbol->value, symbol->variable->alignment);
    else
        ls_ptx_write(t, operand, parameter->type, value);
}

static void
declare_parameters(struct ls_ptx *t, LLVMValueRef function)
{
    for (const struct ls_ptx_variable *each = t->function->results; each; each = each->next)
        declare_variable(t, each, NULL);
    LLVMValueRef value = LLVMGetFirstParam(function);
    for (const struct ls_ptx_variable *each = t->function->parameters; each; each = each->next) {
        bool in_place = ls_is_pointer(LLVMTypeOf(value));
        struct ls_ptx_symbol *symbol = declare_variable(t, each, in_place ? value : NULL);
        if (!in_place)
            ls_ptx_write_argument(
                t, &(struct ls_ptx_operand){.kind = LS_PTX_NAME, .name = each->name}, each, value);
        if (symbol && t->function->is_kernel) /* its address is a flat one */
            symbol->value = ls_build_conversion(symbol->value, ls_ir.pointer);
        value = LLVMGetNextParam(value);
    }
}

void
ls_ptx_build_return(struct ls_ptx *t)
{
    struct ls_ptx_scope *inner = t->scope;
    while (t->scope->outer->outer)
        t->scope = t->scope->outer;
    struct ls_list values = {0};
    for (const struct ls_ptx_variable *each = t->function->results; each; each = each->next) {
        struct ls_ptx_operand result = {.kind = LS_PTX_NAME, .name = each->name};
        ls_list_add(&values,
                    ls_ptx_read_argument(t, &result, each, passed_type(t->function, each)));
    }
    t->scope = inner;
    if (values.count > 1)
        ls_build_return((LLVMValueRef *)values.items, (unsigned)values.count);
    else
        LLVMBuildRet(LS_B, ls_list_pop(&values));
}

/* Bodies. */

static void
declare_labels(struct ls_ptx *t, const struct ls_ptx_statement *statement)
{
    for (; statement; statement = statement->next) {
        if (!statement->label)
            continue;
        t->line = statement->line;
        struct ls_ptx_symbol *label = ls_ptx_declare(t, statement->label, LS_SYMBOL_LABEL);
        label->statement = statement;
    }
}

/* Most labels only mark a place for a debugger, and start no block. */
static void
survey(struct ls_ptx *t, const struct ls_ptx_statement *statement, struct ls_map *targets)
{
    for (; statement; statement = statement->next) {
        const struct ls_ptx_operand *named = NULL;
        if (statement->kind == LS_PTX_BLOCK)
            survey(t, statement->block, targets);
        else if (statement->kind == LS_PTX_BRANCH_TARGETS)
            named = statement->targets;
        else if (statement->kind != LS_PTX_INSTRUCTION)
            continue;
        else if (strcmp(statement->instruction.name, "bra") == 0)
            named = statement->instruction.operands;
        else
            t->counted_barriers |= ls_ptx_counted_barrier(&statement->instruction);
        for (; named; named = named->next)
            if (named->name)
                ls_map_mark(targets, named->name);
    }
}

static void
translate_block(struct ls_ptx *t, const struct ls_ptx_statement *statement,
                const struct ls_map *targets)
{
    struct ls_ptx_scope scope = {.outer = t->scope};
    t->scope = &scope;
    declare_labels(t, statement);
    for (; statement; statement = statement->next) {
        t->line = statement->line;
        if (statement->kind == LS_PTX_INSTRUCTION) {
            ls_ptx_locate(t);
            ls_ptx_translate_instruction(t, &statement->instruction);
        } else if (statement->kind == LS_PTX_LABEL && ls_map_get(targets, statement->label)) {
            LLVMBasicBlockRef block = ls_ptx_block_of(ls_ptx_look_up(t, statement->label));
            LLVMBuildBr(LS_B, block);
            LLVMPositionBuilderAtEnd(LS_B, block);
        } else if (statement->kind == LS_PTX_VARIABLES) {
            for (const struct ls_ptx_variable *each = statement->variables; each; each = each->next)
                declare_variable(t, each, NULL);
        } else if (statement->kind == LS_PTX_BLOCK) {
            translate_block(t, statement->block, targets);
        } else if (statement->kind == LS_PTX_LOCATION) {
            ls_ptx_note_location(t, statement);
        }
    }
    t->scope = scope.outer;
    free(scope.names.slots);
    free(scope.ranges.slots);
}

void
ls_ptx_define_function(struct ls_ptx *t, const struct ls_ptx_symbol *symbol)
{
    struct ls_ptx_scope parameters = {.outer = t->scope};
    struct ls_map targets = {0};
    t->function = symbol->function;
    t->scope = &parameters;
    t->carry = (struct ls_ptx_symbol){0};
    t->counted_barriers = 0;
    ls_ptx_split_depot(&t->tree, t->function->body);
    survey(t, t->function->body, &targets);

    LLVMPositionBuilderAtEnd(LS_B, LLVMAppendBasicBlockInContext(ls_ir.context, symbol->value, ""));
    ls_ptx_begin_lines(t, symbol->value);
    declare_parameters(t, symbol->value);
    translate_block(t, t->function->body, &targets);
    ls_ptx_build_return(t);
    ls_ptx_store_registers(t);
    t->scope = parameters.outer;
    free(targets.slots);
}

/* control.c: branches, calls, and the ways in which a thread ends. */
#include "jit/ptx/instructions.h"

LLVMBasicBlockRef
ls_ptx_block_of(struct ls_ptx_symbol *label)
{
    if (!label->block)
        label->block = ls_new_block("");
    return label->block;
}

static struct ls_ptx_symbol *
label_of(struct ls_ptx *t, const struct ls_ptx_operand *operand, enum ls_ptx_statement_kind kind)
{
    struct ls_ptx_symbol *label = ls_ptx_symbol_of(t, operand);
    if (label->kind != LS_SYMBOL_LABEL || label->statement->kind != kind || operand->number)
        ls_ptx_fail(t, "%.200s is not a label of the kind that is needed", operand->name);
    return label;
}

/* What follows a jump goes in a block that nothing reaches. */
static void
start_dead_block(void)
{
    LLVMPositionBuilderAtEnd(LS_B, ls_new_block(""));
}

void
ls_ptx_branch(struct ls_ptx *t)
{
    ls_ptx_take(t, "uni");
    LLVMBasicBlockRef target = ls_ptx_block_of(label_of(t, t->operands[0], LS_PTX_LABEL));
    LLVMBasicBlockRef next = ls_new_block("");
    if (t->instruction->guard)
        LLVMBuildCondBr(LS_B, ls_ptx_read(t, t->instruction->guard, LS_PRED), target, next);
    else
        LLVMBuildBr(LS_B, target);
    LLVMPositionBuilderAtEnd(LS_B, next);
}

void
ls_ptx_branch_by_index(struct ls_ptx *t)
{
    ls_ptx_need(t, "idx");
    ls_ptx_take(t, "uni");
    const struct ls_ptx_symbol *table = label_of(t, t->operands[1], LS_PTX_BRANCH_TARGETS);
    LLVMBasicBlockRef beyond = ls_new_block("");
    LLVMValueRef choice = LLVMBuildSwitch(LS_B, ls_ptx_in(t, 0, LS_B32), beyond, 0);
    int64_t index = 0;
    for (const struct ls_ptx_operand *each = table->statement->targets; each; each = each->next)
        LLVMAddCase(choice, ls_i32(index++), ls_ptx_block_of(label_of(t, each, LS_PTX_LABEL)));
    LLVMPositionBuilderAtEnd(LS_B, beyond);
    LLVMBuildUnreachable(LS_B);
    start_dead_block();
}

/* Calls. */

static const struct ls_ptx_symbol *
function_named(struct ls_ptx *t, const struct ls_ptx_operand *operand)
{
    const struct ls_ptx_symbol *symbol = ls_ptx_symbol_of(t, operand);
    if (symbol->kind != LS_SYMBOL_FUNCTION || symbol->function->is_kernel)
        ls_ptx_fail(t, "%.200s is not a function that can be called", operand->name);
    return symbol;
}

/* From a prototype, or from the first function of a list or a table. */
static const struct ls_ptx_function *
signature_named(struct ls_ptx *t, const struct ls_ptx_operand *operand)
{
    const struct ls_ptx_symbol *symbol = ls_ptx_symbol_of(t, operand);
    if (symbol->kind == LS_SYMBOL_VARIABLE && symbol->variable->value &&
        symbol->variable->value->items)
        return function_named(t, symbol->variable->value->items)->function;
    if (symbol->kind == LS_SYMBOL_LABEL && symbol->statement->kind == LS_PTX_CALL_TARGETS)
        return function_named(t, symbol->statement->targets)->function;
    return label_of(t, operand, LS_PTX_PROTOTYPE)->statement->prototype;
}

/* The items of a list in round brackets, if operand `*at` is one. To the parser, a lone constant
 * in brackets is only that constant. */
static const struct ls_ptx_operand *
take_list(const struct ls_ptx *t, unsigned *at)
{
    if (*at >= t->count || t->operands[*at]->kind == LS_PTX_NAME)
        return NULL;
    const struct ls_ptx_operand *list = t->operands[(*at)++];
    if (list->kind == LS_PTX_LIST)
        return list->items;
    struct ls_ptx_operand *lone = LS_NEW(struct ls_ptx_operand, 1);
    *lone = *list;
    lone->next = NULL;
    return lone;
}

static void
check_count(const struct ls_ptx *t, const struct ls_ptx_operand *given,
            const struct ls_ptx_variable *wanted, const char *what)
{
    for (; given && wanted; given = given->next)
        wanted = wanted->next;
    if (given || wanted)
        ls_ptx_fail(t, "it has too %s %s", given ? "many" : "few", what);
}

static LLVMValueRef
build_call(struct ls_ptx *t, const struct ls_ptx_function *signature, LLVMValueRef callee,
           const struct ls_ptx_operand *argument)
{
    LLVMTypeRef type = ls_ptx_function_type(signature);
    unsigned count = LLVMCountParamTypes(type);
    LLVMTypeRef *types = LS_NEW(LLVMTypeRef, count);
    LLVMValueRef *values = LS_NEW(LLVMValueRef, count);
    LLVMGetParamTypes(type, types);
    const struct ls_ptx_variable *parameter = signature->parameters;
    for (unsigned i = 0; argument; i++, argument = argument->next, parameter = parameter->next)
        values[i] = ls_ptx_read_argument(t, argument, parameter, types[i]);
    return LLVMBuildCall2(LS_B, type, callee, values, count, "");
}

void
ls_ptx_call_function(struct ls_ptx *t)
{
    ls_ptx_take(t, "uni");
    unsigned at = 0;
    const struct ls_ptx_operand *results = take_list(t, &at);
    ls_ptx_need_operands(t, at + 1, at + 3);
    const struct ls_ptx_operand *target = t->operands[at++], *arguments = take_list(t, &at);
    bool is_indirect = ls_ptx_symbol_of(t, target)->kind == LS_SYMBOL_REGISTER;
    ls_ptx_need_operands(t, at + is_indirect, at + is_indirect);
    const struct ls_ptx_function *signature =
        is_indirect ? signature_named(t, t->operands[at]) : function_named(t, target)->function;
    check_count(t, arguments, signature->parameters, "arguments");
    if (results)
        check_count(t, results, signature->results, "results");

    LLVMValueRef callee = is_indirect
                              ? ls_ptx_pointer(ls_ptx_read(t, target, LS_B64), LS_PTX_GENERIC)
                              : function_named(t, target)->value;
    LLVMValueRef call = build_call(t, signature, callee, arguments);
    const struct ls_ptx_variable *result = signature->results;
    for (unsigned i = 0; results && result; i++, results = results->next, result = result->next)
        ls_ptx_write_argument(t, results, result,
                              signature->results->next ? LLVMBuildExtractValue(LS_B, call, i, "")
                                                       : call);
}

/* Ends. */

void
ls_ptx_leave(struct ls_ptx *t)
{
    ls_ptx_take(t, "uni");
    if (t->variant && !t->function->is_kernel) {
        ls_ptx_call(LS_PTX_EXIT, ls_ir.none, NULL, 0);
        LLVMBuildUnreachable(LS_B);
    } else {
        ls_ptx_build_return(t);
    }
    start_dead_block();
}

void
ls_ptx_trap(struct ls_ptx *t)
{
    ls_build_intrinsic(t->variant ? "llvm.debugtrap" : "llvm.trap", NULL, 0, NULL, 0);
    LLVMBuildUnreachable(LS_B);
    start_dead_block();
}

void
ls_ptx_sleep(struct ls_ptx *t)
{
    ls_ptx_in(t, 0, ls_ptx_take_type(t, "u32"));
    ls_build_primitive(LS_YIELD, NULL);
}

/* For a profiler's counters, which do not exist here. */
void
ls_ptx_count_event(struct ls_ptx *t)
{
    ls_ptx_literal(t, 0, ls_ptx_take(t, "mask") ? UINT16_MAX : 15);
}

/* symbols.c: scopes, and the values of registers.
 *
 * Within a block, a register is simply the value last written to it. Only one that some block reads
 * before writing gets a variable, which the optimiser then turns into phis. That keeps the IR of a
 * whole module about as small as its text. */
#include "jit/ptx/translator.h"

#include <stdlib.h>
#include <string.h>

/* The last in its block. */
struct ls_ptx_write {
    struct ls_ptx_symbol *reg;
    LLVMBasicBlockRef block;
    LLVMValueRef value;
};

static struct ls_ptx_symbol *
add_symbol(struct ls_map *names, const char *name, enum ls_ptx_symbol_kind kind)
{
    struct ls_ptx_symbol *symbol = LS_NEW(struct ls_ptx_symbol, 1);
    symbol->kind = kind;
    ls_map_put(names, name, symbol);
    return symbol;
}

struct ls_ptx_symbol *
ls_ptx_declare(struct ls_ptx *t, const char *name, enum ls_ptx_symbol_kind kind)
{
    if (ls_map_get(&t->scope->names, name))
        ls_ptx_fail(t, "%.200s is declared twice", name);
    return add_symbol(&t->scope->names, name, kind);
}

static void
describe_register(struct ls_ptx_symbol *reg, const struct ls_ptx_variable *variable)
{
    reg->variable = variable;
    if (variable->lanes == 1)
        return;
    reg->elements = LS_NEW(struct ls_ptx_symbol, variable->lanes);
    for (uint32_t i = 0; i < variable->lanes; i++)
        reg->elements[i].variable = variable;
}

void
ls_ptx_declare_register(struct ls_ptx *t, const struct ls_ptx_variable *variable)
{
    if (!variable->range)
        describe_register(ls_ptx_declare(t, variable->name, LS_SYMBOL_REGISTER), variable);
    else if (ls_map_get(&t->scope->ranges, variable->name))
        ls_ptx_fail(t, "%.200s is declared twice", variable->name);
    else
        ls_map_put(&t->scope->ranges, variable->name, (void *)variable);
}

/* %r<10> declares %r0 to %r9, which are made when they are first named. */
static struct ls_ptx_symbol *
look_in_ranges(const struct ls_ptx *t, struct ls_ptx_scope *scope, const char *name)
{
    for (size_t stem = strlen(name); stem > 1 && strchr("0123456789", name[stem - 1]);) {
        const char *prefix = ls_ptx_find_name(&t->tree, name, --stem);
        const struct ls_ptx_variable *range = prefix ? ls_map_get(&scope->ranges, prefix) : NULL;
        if (range && strtoull(name + stem, NULL, 10) < range->range) {
            struct ls_ptx_symbol *reg = add_symbol(&scope->names, name, LS_SYMBOL_REGISTER);
            describe_register(reg, range);
            return reg;
        }
    }
    return NULL;
}

struct ls_ptx_symbol *
ls_ptx_look_up(struct ls_ptx *t, const char *name)
{
    struct ls_ptx_symbol *symbol = NULL;
    for (struct ls_ptx_scope *scope = t->scope; scope && !symbol; scope = scope->outer) {
        symbol = ls_map_get(&scope->names, name);
        if (!symbol && scope->ranges.count)
            symbol = look_in_ranges(t, scope, name);
    }
    return symbol;
}

struct ls_ptx_symbol *
ls_ptx_symbol_of(struct ls_ptx *t, const struct ls_ptx_operand *operand)
{
    if (operand->kind != LS_PTX_NAME)
        ls_ptx_fail(t, "a name is needed in place of a constant or a bracket");
    struct ls_ptx_symbol *symbol = ls_ptx_look_up(t, operand->name);
    if (!symbol)
        ls_ptx_fail(t, "%.200s is not declared", operand->name);
    return symbol;
}

/* The variable takes the type of its first reader, since a .b32 often holds floats. */
LLVMValueRef
ls_ptx_get(struct ls_ptx_symbol *reg, LLVMTypeRef type)
{
    if (reg->block != LLVMGetInsertBlock(LS_B)) {
        if (!reg->home)
            reg->home = ls_build_variable(type);
        reg->block = LLVMGetInsertBlock(LS_B);
        reg->value = LLVMBuildLoad2(LS_B, LLVMGetAllocatedType(reg->home), reg->home, "");
    }
    return ls_ptx_as(reg->value, type);
}

void
ls_ptx_set(struct ls_ptx *t, struct ls_ptx_symbol *reg, LLVMValueRef value)
{
    reg->block = LLVMGetInsertBlock(LS_B);
    if (!reg->write || reg->write->block != reg->block) {
        reg->write = LS_NEW(struct ls_ptx_write, 1);
        ls_list_add(&t->writes, reg->write);
    }
    *reg->write = (struct ls_ptx_write){reg, reg->block, reg->value = value};
}

void
ls_ptx_store_registers(struct ls_ptx *t)
{
    for (struct ls_ptx_write *write; (write = ls_list_pop(&t->writes)); free(write)) {
        LLVMValueRef home = write->reg->home;
        if (!home)
            continue;
        ls_build_before(LLVMGetBasicBlockTerminator(write->block));
        LLVMBuildStore(LS_B, ls_ptx_as(write->value, LLVMGetAllocatedType(home)), home);
    }
}

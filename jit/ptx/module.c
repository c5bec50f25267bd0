/* module.c: translates all inputs into one module, and links them as it goes.
 *
 * A name that inputs share stands for one declaration: a definition before a weak one, and that
 * before an external one. What stays external must be in the device library. */
#include "jit/front/front.h"
#include "jit/ptx/translator.h"

#include <string.h>

struct linker {
    struct ls_ptx *t;
    struct ls_map shared;   /* from a name to the symbol that inputs share */
    struct ls_map scopes;   /* from a unit to its own */
    struct ls_list symbols; /* each once */
};

static enum ls_ptx_linkage
linkage_of(const struct ls_ptx_symbol *symbol)
{
    return symbol->function ? symbol->function->linkage : symbol->variable->linkage;
}

static bool
is_defined(const struct ls_ptx_symbol *symbol)
{
    return symbol->function ? symbol->function->has_body || symbol->function->aliasee
                            : symbol->variable->linkage != LS_PTX_EXTERN;
}

static int
strength_of(const struct ls_ptx_symbol *symbol)
{
    return !is_defined(symbol) ? 0 : linkage_of(symbol) == LS_PTX_WEAK ? 1 : 2;
}

static void
enter_unit(struct linker *linker, const struct ls_ptx_unit *unit)
{
    if (!ls_map_get(&linker->scopes, unit))
        ls_map_put(&linker->scopes, unit, LS_NEW(struct ls_ptx_scope, 1));
    linker->t->unit = unit;
    linker->t->scope = ls_map_get(&linker->scopes, unit);
}

static const char *
enter_symbol(struct linker *linker, const struct ls_ptx_symbol *symbol)
{
    enter_unit(linker, symbol->unit);
    linker->t->line = symbol->function ? symbol->function->line : symbol->variable->line;
    return symbol->function ? symbol->function->name : symbol->variable->name;
}

static void
declare(struct linker *linker, struct ls_ptx_symbol declaration)
{
    const char *name = enter_symbol(linker, &declaration);
    struct ls_map *names = &linker->t->scope->names;
    bool is_shared = linkage_of(&declaration) != LS_PTX_INTERNAL;
    struct ls_ptx_symbol *symbol = ls_map_get(names, name);
    if (!symbol && is_shared)
        symbol = ls_map_get(&linker->shared, name);
    if (!symbol) {
        symbol = memcpy(LS_NEW(struct ls_ptx_symbol, 1), &declaration, sizeof declaration);
        ls_list_add(&linker->symbols, symbol);
    } else if (symbol->kind != declaration.kind ||
               (strength_of(symbol) == 2 && strength_of(&declaration) == 2)) {
        ls_ptx_fail(linker->t, "%.200s is defined twice", name);
    } else if (strength_of(&declaration) > strength_of(symbol)) {
        *symbol = declaration;
    }
    ls_map_put(names, name, symbol);
    if (is_shared)
        ls_map_put(&linker->shared, name, symbol);
}

static void
declare_unit(struct linker *linker, const struct ls_ptx_unit *unit)
{
    for (const struct ls_ptx_variable *each = unit->variables; each; each = each->next)
        declare(linker,
                (struct ls_ptx_symbol){.kind = LS_SYMBOL_VARIABLE, .variable = each, .unit = unit});
    for (const struct ls_ptx_function *each = unit->functions; each; each = each->next)
        declare(linker,
                (struct ls_ptx_symbol){.kind = LS_SYMBOL_FUNCTION, .function = each, .unit = unit});
}

static void
resolve_alias(struct linker *linker, struct ls_ptx_symbol *alias)
{
    const char *name = enter_symbol(linker, alias);
    const struct ls_ptx_symbol *target = ls_ptx_look_up(linker->t, alias->function->aliasee);
    if (!target || !target->function || !target->function->has_body)
        ls_ptx_fail(linker->t, "%.200s is not an alias of a function that is defined", name);
    alias->function = target->function;
    alias->value = target->value;
}

/* Shared names go first, since LLVM renames the later of two. */
static void
add_to_module(struct linker *linker, bool internal)
{
    for (size_t i = 0; i < linker->symbols.count; i++) {
        struct ls_ptx_symbol *symbol = linker->symbols.items[i];
        if ((linkage_of(symbol) == LS_PTX_INTERNAL) != internal)
            continue;
        enter_symbol(linker, symbol);
        if (symbol->variable)
            symbol->value = ls_ptx_add_variable(linker->t, symbol->variable);
        else if (!symbol->function->aliasee)
            symbol->value = ls_ptx_add_function(linker->t, symbol->function);
    }
}

static void
define(struct linker *linker, struct ls_ptx_symbol *symbol)
{
    enter_symbol(linker, symbol);
    if (symbol->variable)
        ls_ptx_initialize(linker->t, symbol);
    else
        ls_ptx_define_function(linker->t, symbol);
}

/* Dynamic shared memory is declared and never defined. */
static void
check_resolved(struct linker *linker, const struct ls_ptx_symbol *symbol,
               const struct ls_request *request)
{
    const char *name = enter_symbol(linker, symbol);
    if (!LLVMGetFirstUse(symbol->value) ||
        (symbol->variable ? symbol->variable->space == LS_PTX_SHARED
                          : ls_library_defines(request, name)))
        return;
    ls_refuse(LS_JIT_UNRESOLVED, "%.100s, line %u: undefined device symbol %s", symbol->unit->name,
              linker->t->line, ls_demangled(name));
}

static void
link_symbols(struct linker *linker, const struct ls_request *request)
{
    add_to_module(linker, false);
    add_to_module(linker, true);
    struct ls_list defined = {0}, undefined = {0};
    for (size_t i = 0; i < linker->symbols.count; i++) {
        struct ls_ptx_symbol *symbol = linker->symbols.items[i];
        if (symbol->value)
            ls_list_add(is_defined(symbol) ? &defined : &undefined, symbol);
        else
            resolve_alias(linker, symbol);
    }
    for (size_t i = 0; i < defined.count; i++)
        define(linker, defined.items[i]);
    for (size_t i = 0; i < undefined.count; i++)
        check_resolved(linker, undefined.items[i], request);
}

/* Under -rdc, clang's host code knows a file's own kernel or variable by a name with dots. PTX has
 * none, so `lockstep cc` writes dollar signs there. */
static void
restore_dots(LLVMValueRef global)
{
    char *name = ls_format("%s", ls_name(global));
    char *mark = strstr(name, LLVMIsAFunction(global) ? "$intern$" : "$static$");
    if (!mark)
        return;
    mark[0] = *strchr(mark + 1, '$') = '.';
    LLVMSetValueName2(global, name, strlen(name));
}

uint32_t
ls_ptx_translate(const struct ls_request *request)
{
    struct ls_ptx t = {0};
    if (!ls_ptx_parse(&t.tree, request->module, request->module_size))
        ls_refuse(t.tree.out_of_memory ? LS_JIT_NO_MEMORY : LS_JIT_INVALID_PTX, "%s", t.tree.error);
    ls_new_module();
    LLVMAddModuleFlag(ls_ir.module, LLVMModuleFlagBehaviorWarning, LS_PTX_MODULE_FLAG,
                      strlen(LS_PTX_MODULE_FLAG), LLVMValueAsMetadata(ls_i32(1)));
    struct linker linker = {.t = &t};
    uint32_t target = 0;
    for (const struct ls_ptx_unit *unit = t.tree.units; unit; unit = unit->next) {
        declare_unit(&linker, unit);
        target = unit->target > target ? unit->target : target;
    }
    link_symbols(&linker, request);
    ls_each_function (function)
        restore_dots(function);
    ls_each_global (global)
        restore_dots(global);
    ls_ptx_finish_lines();
    return target;
}

/* variables.c: variables that outlive a function, and their initial values.
 *
 * A managed variable takes the form that clang gives it: a pointer `x`, which the runtime fills in,
 * and the first value `x.managed`. */
#include "jit/ptx/translator.h"

#include <stdlib.h>
#include <string.h>

/* An initial value is runs of bytes, with addresses between them. */
struct filling {
    struct ls_ptx *t;
    const struct ls_ptx_variable *variable;
    char *bytes;
    struct ls_list pieces;
    uint64_t done; /* how many bytes the pieces cover */
};

static LLVMValueRef
add_global(const char *name, LLVMTypeRef type, uint32_t alignment, enum ls_address_space space)
{
    LLVMValueRef global = LLVMAddGlobalInAddressSpace(ls_ir.module, type, name, space);
    LLVMSetAlignment(global, alignment);
    return global;
}

LLVMValueRef
ls_ptx_add_variable(struct ls_ptx *t, const struct ls_ptx_variable *variable)
{
    if (variable->space < LS_PTX_SHARED || variable->range)
        ls_ptx_fail(t, "a variable such as %.200s is not supported here", variable->name);
    if (variable->managed)
        return add_global(variable->name, ls_ir.pointer, 8, LS_SPACE_GLOBAL);
    return add_global(variable->name, LLVMArrayType2(ls_ir.i8, variable->bytes),
                      variable->alignment,
                      variable->space == LS_PTX_SHARED  ? LS_SPACE_SHARED
                      : variable->space == LS_PTX_CONST ? LS_SPACE_CONSTANT
                                                        : LS_SPACE_GLOBAL);
}

LLVMValueRef
ls_ptx_variable_address(const struct ls_ptx_symbol *symbol)
{
    return symbol->variable->managed ? ls_build_load(ls_ir.pointer, symbol->value, 8)
                                     : symbol->value;
}

static void
add_bytes(struct filling *filling, uint64_t end)
{
    if (end > filling->done)
        ls_list_add(&filling->pieces,
                    LLVMConstStringInContext2(ls_ir.context, filling->bytes + filling->done,
                                              end - filling->done, true));
    filling->done = end;
}

/* In a packed structure an address comes byte by byte, and the first stands for all. */
static void
place_address(struct filling *filling, const struct ls_ptx_operand *value, uint64_t at)
{
    const struct ls_ptx_symbol *symbol = ls_ptx_symbol_of(filling->t, value);
    if (value->byte_mask > 0xff && at < filling->done)
        return;
    bool fits = value->byte_mask ? value->byte_mask == 0xff && at + 8 <= filling->variable->bytes
                                 : filling->variable->type.bits == 64;
    bool is_variable = symbol->kind == LS_SYMBOL_VARIABLE && !symbol->variable->managed &&
                       symbol->variable->space >= LS_PTX_CONST;
    if (!fits || at < filling->done || value->indexed || value->negated || value->inverted ||
        (!is_variable && symbol->kind != LS_SYMBOL_FUNCTION))
        ls_ptx_fail(filling->t, "the address of %.200s cannot be an initial value here",
                    value->name);
    add_bytes(filling, at);
    LLVMValueRef address = ls_build_offset(symbol->value, ls_i64((int64_t)value->number));
    ls_list_add(&filling->pieces, LLVMConstPtrToInt(address, ls_ir.i64));
    filling->done = at + 8;
}

static void
place_scalar(struct filling *filling, const struct ls_ptx_operand *value, uint64_t at)
{
    struct ls_ptx_type type = filling->variable->type;
    if (value->kind == LS_PTX_NAME) {
        place_address(filling, value, at);
        return;
    }
    if (type.bits > 64)
        ls_ptx_fail(filling->t, "%.200s cannot have an initial value", filling->variable->name);
    LLVMValueRef constant = ls_ptx_constant(filling->t, value, type);
    uint64_t bits = LLVMConstIntGetZExtValue(ls_ptx_as(constant, ls_ptx_bits(type.bits)));
    memcpy(filling->bytes + at, &bits, type.bits / 8);
}

/* A vector's elements are one more dimension. */
static void
place(struct filling *filling, const struct ls_ptx_operand *value, unsigned depth, uint64_t at,
      uint64_t bytes)
{
    const struct ls_ptx_variable *variable = filling->variable;
    if (depth == variable->rank + (variable->lanes > 1)) {
        place_scalar(filling, value, at);
        return;
    }
    uint64_t length = depth < variable->rank ? variable->dimensions[depth] : variable->lanes;
    if (value->kind != LS_PTX_VECTOR || value->count > length)
        ls_ptx_fail(filling->t, "the initial value of %.200s does not have its shape",
                    variable->name);
    for (const struct ls_ptx_operand *item = value->items; item; item = item->next) {
        place(filling, item, depth + 1, at, bytes / length);
        at += bytes / length;
    }
}

static LLVMValueRef
initial_value(struct ls_ptx *t, const struct ls_ptx_variable *variable)
{
    if (!variable->value)
        return LLVMConstNull(LLVMArrayType2(ls_ir.i8, variable->bytes));
    if (variable->bytes > LS_PTX_MAX_BYTES)
        ls_ptx_fail(t, "a variable with an initial value is limited to %d MiB",
                    LS_PTX_MAX_BYTES >> 20);
    struct filling filling = {.t = t, .variable = variable};
    filling.bytes = ls_allocate(variable->bytes, 1);
    place(&filling, variable->value, 0, 0, variable->bytes);
    add_bytes(&filling, variable->bytes);
    free(filling.bytes);
    return LLVMConstStructInContext(ls_ir.context, (LLVMValueRef *)filling.pieces.items,
                                    (unsigned)filling.pieces.count, true);
}

/* A variable has the type of its value, which is known only once all that it may name exists. */
static LLVMValueRef
retype(LLVMValueRef old, LLVMTypeRef type)
{
    if (LLVMGlobalGetValueType(old) == type)
        return old;
    const char *name = ls_format("%s", ls_name(old));
    LLVMSetValueName2(old, "", 0);
    return add_global(name, type, LLVMGetAlignment(old),
                      LLVMGetPointerAddressSpace(LLVMTypeOf(old)));
}

void
ls_ptx_initialize(struct ls_ptx *t, struct ls_ptx_symbol *symbol)
{
    const struct ls_ptx_variable *variable = symbol->variable;
    LLVMValueRef old = symbol->value;
    t->line = variable->line;
    if (variable->space == LS_PTX_CONST)
        ls_list_add(&t->constants, symbol);
    LLVMValueRef value = variable->space == LS_PTX_SHARED
                             ? LLVMGetUndef(LLVMGlobalGetValueType(old))
                             : initial_value(t, variable);
    if (variable->managed) {
        LLVMSetInitializer(old, LLVMConstNull(ls_ir.pointer));
        LLVMSetInitializer(add_global(ls_format("%s.managed", ls_name(old)), LLVMTypeOf(value),
                                      variable->alignment, LS_SPACE_GLOBAL),
                           value);
        return;
    }
    symbol->value = retype(old, LLVMTypeOf(value));
    LLVMSetInitializer(symbol->value, value);
    if (symbol->value != old) {
        LLVMReplaceAllUsesWith(old, symbol->value);
        LLVMDeleteGlobal(old);
    }
}

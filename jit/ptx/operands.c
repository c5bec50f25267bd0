/* operands.c: reads and writes operands, and checks them against the instruction's type. */
#include "jit/ptx/translator.h"

#include <string.h>

LLVMTypeRef
ls_ptx_llvm_type(struct ls_ptx_type type)
{
    if (type.kind == LS_PTX_FLOAT && type.bits >= 32 && !type.is_pair)
        return type.bits == 32 ? ls_ir.f32 : ls_ir.f64;
    return ls_ptx_bits(type.bits);
}

LLVMValueRef
ls_ptx_constant(const struct ls_ptx *t, const struct ls_ptx_operand *operand,
                struct ls_ptx_type type)
{
    LLVMTypeRef wanted = ls_ptx_llvm_type(type);
    if (operand->kind == LS_PTX_INTEGER && !ls_ptx_is_float(type))
        return ls_integer(wanted, type.bits == 1 ? operand->number != 0 : (int64_t)operand->number);
    bool takes_real = type.kind == LS_PTX_BITS
                          ? type.bits == (operand->kind == LS_PTX_SINGLE ? 32 : 64)
                          : !ls_is_integer(wanted);
    if (!takes_real || (operand->kind != LS_PTX_SINGLE && operand->kind != LS_PTX_DOUBLE))
        ls_ptx_fail(t, "an operand is not of type .%s", ls_ptx_name_of_type(type));
    LLVMValueRef real = operand->kind == LS_PTX_SINGLE
                            ? LLVMConstBitCast(ls_i32((int64_t)operand->number), ls_ir.f32)
                            : LLVMConstBitCast(ls_i64((int64_t)operand->number), ls_ir.f64);
    return ls_ptx_as(LLVMBuildFPCast(LS_B, real, type.bits == 32 ? ls_ir.f32 : ls_ir.f64, ""),
                     wanted);
}

/* Registers. */

static void
check_plain(const struct ls_ptx *t, const struct ls_ptx_operand *operand, bool may_invert)
{
    if (operand->negated || operand->generic || operand->byte_mask ||
        (operand->inverted && !may_invert) || (operand->second && operand != t->operands[0]))
        ls_ptx_fail(t, "an operator cannot be applied to %.200s here", operand->name);
}

static struct ls_ptx_symbol *
element_of(const struct ls_ptx *t, struct ls_ptx_symbol *reg, const struct ls_ptx_operand *operand)
{
    static const char letters[] = "xyzwrgba";
    const char *selector = operand->selector;
    if (!selector && !reg->elements)
        return reg;
    const char *letter = selector && !selector[1] ? strchr(letters, *selector) : NULL;
    if (!letter || !reg->elements || (letter - letters) % 4 >= reg->variable->lanes)
        ls_ptx_fail(t, selector ? "%.200s has no such element" : "%.200s is a vector",
                    operand->name);
    return &reg->elements[(letter - letters) % 4];
}

/* Bits go with any type, and integers of either sign with each other. */
static struct ls_ptx_symbol *
checked_register(const struct ls_ptx *t, struct ls_ptx_symbol *symbol,
                 const struct ls_ptx_operand *operand, struct ls_ptx_type type, bool may_be_wider)
{
    if (symbol->kind != LS_SYMBOL_REGISTER || operand->indexed)
        ls_ptx_fail(t, "%.200s is not a register", operand->name);
    struct ls_ptx_type own = symbol->variable->type;
    bool any_kind = own.kind == LS_PTX_BITS || type.kind == LS_PTX_BITS;
    if ((own.bits != type.bits &&
         !(may_be_wider && own.bits > type.bits && !ls_ptx_is_float(own))) ||
        (!any_kind && ls_ptx_is_float(own) != ls_ptx_is_float(type)))
        ls_ptx_fail(t, "%.200s is of type .%s, where .%s is needed", operand->name,
                    ls_ptx_name_of_type(own), ls_ptx_name_of_type(type));
    return element_of(t, symbol, operand);
}

static LLVMValueRef
address_of_symbol(struct ls_ptx *t, const struct ls_ptx_symbol *symbol,
                  const struct ls_ptx_operand *operand)
{
    if (symbol->kind == LS_SYMBOL_FUNCTION && !operand->number && !operand->selector)
        return symbol->value;
    if (symbol->kind != LS_SYMBOL_VARIABLE || operand->selector)
        ls_ptx_fail(t, "%.200s has no address", operand->name);
    uint64_t step =
        operand->indexed ? symbol->variable->type.bits / 8 * symbol->variable->lanes : 1;
    LLVMValueRef address = ls_ptx_variable_address(symbol);
    if (operand->items) {
        const struct ls_ptx_variable *index = ls_ptx_symbol_of(t, operand->items)->variable;
        struct ls_ptx_type type = LS_PTX_TYPE(SIGNED, index && index->type.bits == 64 ? 64 : 32);
        LLVMValueRef count = ls_ptx_resize(ls_ptx_read(t, operand->items, type), 64, true);
        address = ls_build_offset(address, LLVMBuildMul(LS_B, count, ls_i64((int64_t)step), ""));
    }
    return operand->number ? ls_build_offset(address, ls_i64((int64_t)(operand->number * step)))
                           : address;
}

static LLVMValueRef
read_operand(struct ls_ptx *t, const struct ls_ptx_operand *operand, struct ls_ptx_type type,
             bool may_be_wider)
{
    if (operand->kind != LS_PTX_NAME)
        return ls_ptx_constant(t, operand, type);
    check_plain(t, operand, type.kind == LS_PTX_PREDICATE);
    LLVMTypeRef wanted = ls_ptx_llvm_type(type);
    struct ls_ptx_symbol *symbol = ls_ptx_look_up(t, operand->name);
    LLVMValueRef value = symbol ? NULL : ls_ptx_special_register(t, operand);
    if (!value && !symbol)
        ls_ptx_fail(t, "%.200s is not declared, or not supported", operand->name);
    if (value || symbol->kind != LS_SYMBOL_REGISTER) {
        LLVMValueRef address = value ? NULL : address_of_symbol(t, symbol, operand);
        if (!ls_is_integer(wanted) || type.bits < (value ? 8 : 8 * ls_size_of(LLVMTypeOf(address))))
            ls_ptx_fail(t, "%.200s is not of type .%s", operand->name, ls_ptx_name_of_type(type));
        return value ? ls_build_conversion(value, wanted)
                     : LLVMBuildPtrToInt(LS_B, address, wanted, "");
    }
    symbol = checked_register(t, symbol, operand, type, may_be_wider);
    unsigned bits = symbol->variable->type.bits;
    value = ls_ptx_as(ls_ptx_get(symbol, bits == type.bits ? wanted : ls_ptx_bits(bits)), wanted);
    if (operand->number && !ls_is_integer(wanted))
        ls_ptx_fail(t, "an offset cannot be added to %.200s here", operand->name);
    if (operand->number)
        value = LLVMBuildAdd(LS_B, value, ls_ptx_like(value, (int64_t)operand->number), "");
    return operand->inverted ? LLVMBuildNot(LS_B, value, "") : value;
}

LLVMValueRef
ls_ptx_read(struct ls_ptx *t, const struct ls_ptx_operand *operand, struct ls_ptx_type type)
{
    return read_operand(t, operand, type, false);
}

LLVMValueRef
ls_ptx_read_narrow(struct ls_ptx *t, const struct ls_ptx_operand *operand, struct ls_ptx_type type)
{
    return read_operand(t, operand, type, true);
}

static void
write_operand(struct ls_ptx *t, const struct ls_ptx_operand *operand, struct ls_ptx_type type,
              LLVMValueRef value, bool may_be_wider)
{
    if (operand->kind == LS_PTX_SINK)
        return;
    if (operand->kind != LS_PTX_NAME || operand->number)
        ls_ptx_fail(t, "the destination must be a register");
    check_plain(t, operand, false);
    struct ls_ptx_symbol *reg =
        checked_register(t, ls_ptx_symbol_of(t, operand), operand, type, may_be_wider);
    if (reg->variable->type.bits != type.bits)
        value = ls_ptx_resize(ls_ptx_as(value, ls_ptx_bits(type.bits)), reg->variable->type.bits,
                              ls_ptx_is_signed(type));
    ls_ptx_set(t, reg, value);
}

void
ls_ptx_write(struct ls_ptx *t, const struct ls_ptx_operand *operand, struct ls_ptx_type type,
             LLVMValueRef value)
{
    write_operand(t, operand, type, value, false);
}

void
ls_ptx_write_narrow(struct ls_ptx *t, const struct ls_ptx_operand *operand, struct ls_ptx_type type,
                    LLVMValueRef value)
{
    write_operand(t, operand, type, value, true);
}

const struct ls_ptx_operand *
ls_ptx_elements(struct ls_ptx *t, const struct ls_ptx_operand *operand, unsigned count)
{
    static const char *const selectors[] = {"x", "y", "z", "w"};
    bool is_vector = operand->kind == LS_PTX_VECTOR;
    if (count == 1 && !is_vector)
        return operand;
    bool is_name = operand->kind == LS_PTX_NAME && !operand->selector;
    const struct ls_ptx_symbol *reg = is_name ? ls_ptx_look_up(t, operand->name) : NULL;
    unsigned given = is_vector              ? operand->count
                     : reg && reg->elements ? reg->variable->lanes
                     : is_name && !reg      ? LS_COUNT_OF(selectors) /* a special register */
                                            : 1;
    if (given != count)
        ls_ptx_fail(t, "a vector of %u elements is needed", count);
    struct ls_ptx_operand *elements = LS_NEW(struct ls_ptx_operand, count);
    const struct ls_ptx_operand *item = operand->items;
    for (unsigned i = 0; i < count; i++) {
        elements[i] = is_vector ? *item : *operand;
        if (is_vector)
            item = item->next;
        else
            elements[i].selector = selectors[i];
    }
    return elements;
}

uint64_t
ls_ptx_literal(const struct ls_ptx *t, unsigned index, uint64_t most)
{
    const struct ls_ptx_operand *operand = t->operands[index];
    if (operand->kind != LS_PTX_INTEGER || operand->number > most)
        ls_ptx_fail(t, "operand %u must be a constant from 0 to %llu", index + 1,
                    (unsigned long long)most);
    return operand->number;
}

/* Addresses. */

LLVMTypeRef
ls_ptx_pointer_type(enum ls_ptx_space space)
{
    return LLVMPointerTypeInContext(ls_ir.context, space == LS_PTX_SHARED  ? LS_SPACE_SHARED
                                                   : space == LS_PTX_LOCAL ? LS_SPACE_PRIVATE
                                                                           : LS_SPACE_FLAT);
}

LLVMValueRef
ls_ptx_pointer(LLVMValueRef bits, enum ls_ptx_space space)
{
    return ls_build_conversion(LLVMBuildIntToPtr(LS_B, bits, ls_ptx_pointer_type(space), ""),
                               ls_ir.pointer);
}

static LLVMValueRef
address_in_register(struct ls_ptx *t, struct ls_ptx_symbol *symbol,
                    const struct ls_ptx_operand *operand, enum ls_ptx_space space)
{
    /* A function's parameters lie in local memory, if their address is taken. */
    if (space == LS_PTX_PARAM && !t->function->is_kernel)
        space = LS_PTX_LOCAL;
    bool is_short = space == LS_PTX_SHARED || space == LS_PTX_LOCAL;
    unsigned bits = is_short && symbol->variable->type.bits == 32 ? 32 : 64;
    symbol = checked_register(t, symbol, operand, LS_PTX_TYPE(UNSIGNED, bits), false);
    LLVMValueRef base = ls_ptx_pointer(ls_ptx_get(symbol, ls_ptx_bits(bits)), space);
    int64_t offset = is_short ? (int32_t)operand->number : (int64_t)operand->number;
    return offset ? ls_build_offset(base, ls_i64(offset)) : base;
}

LLVMValueRef
ls_ptx_address(struct ls_ptx *t, const struct ls_ptx_operand *operand, enum ls_ptx_space space)
{
    if (operand->kind == LS_PTX_ADDRESS && operand->count == 1)
        operand = operand->items;
    else if (!operand->indexed)
        ls_ptx_fail(t, "an address in square brackets is needed");
    if (operand->kind == LS_PTX_INTEGER)
        return ls_ptx_pointer(ls_i64((int64_t)operand->number), space);
    struct ls_ptx_symbol *symbol = ls_ptx_symbol_of(t, operand);
    check_plain(t, operand, false);
    if (symbol->kind == LS_SYMBOL_REGISTER)
        return address_in_register(t, symbol, operand, space);
    if (symbol->kind != LS_SYMBOL_VARIABLE || (space && symbol->variable->space != space))
        ls_ptx_fail(t, "%.200s is not a variable of this state space", operand->name);
    return ls_build_conversion(address_of_symbol(t, symbol, operand), ls_ir.pointer);
}

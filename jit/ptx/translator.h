/* translator.h: what the files that translate PTX share.
 *
 * An instruction's function takes the modifiers that it knows, and any that is left over is an
 * error. So nothing is skipped, and the functions are also the grammar.
 *
 * A value of .f32 or .f64 is LLVM's float or double, and any other is an integer of its size.
 * Addresses are integers too, until recover_pointers.c. */
#ifndef LS_PTX_TRANSLATOR_H
#define LS_PTX_TRANSLATOR_H

#include "jit/ptx/ptx.h"
#include "jit/ptx/syntax.h"

enum { LS_PTX_MAX_OPERANDS = 8, LS_PTX_MAX_ELEMENTS = 16 };

enum ls_ptx_symbol_kind {
    LS_SYMBOL_REGISTER,
    LS_SYMBOL_VARIABLE,
    LS_SYMBOL_FUNCTION,
    LS_SYMBOL_LABEL, /* of a block, a prototype or a table */
};

struct ls_ptx_symbol {
    enum ls_ptx_symbol_kind kind;
    const struct ls_ptx_variable *variable;
    const struct ls_ptx_function *function;
    const struct ls_ptx_statement *statement;
    const struct ls_ptx_unit *unit;
    LLVMValueRef value;      /* a variable's address, a function, or what a register holds... */
    LLVMBasicBlockRef block; /* ...in this block; or a label's block */

    /* A register's. */
    LLVMValueRef home;
    struct ls_ptx_write *write;
    struct ls_ptx_symbol *elements;
};

struct ls_ptx_scope {
    struct ls_map names, ranges;
    struct ls_ptx_scope *outer;
};

struct ls_ptx {
    struct ls_ptx_tree tree;
    const struct ls_ptx_unit *unit;
    struct ls_ptx_scope *scope;
    struct ls_list constants; /* the variables of the constant space */
    uint32_t line;

    const struct ls_ptx_function *function;
    struct ls_list writes;
    struct ls_ptx_symbol carry;
    uint32_t counted_barriers; /* a bit for each that the function gives a number of threads */

    const struct ls_ptx_instruction *instruction;
    const struct ls_ptx_operand *operands[LS_PTX_MAX_OPERANDS];
    unsigned count;
    uint32_t taken; /* a bit for each modifier */
    bool took_second;
    int variant; /* from the table of instructions */
};

#define LS_PRED LS_PTX_TYPE(PREDICATE, 1)
#define LS_B32 LS_PTX_TYPE(BITS, 32)
#define LS_B64 LS_PTX_TYPE(BITS, 64)
#define LS_F32 LS_PTX_TYPE(FLOAT, 32)

/* modifiers.c. A list of words has spaces between them. */

_Noreturn __attribute__((format(printf, 2, 3))) void ls_ptx_fail(const struct ls_ptx *t,
                                                                 const char *format, ...);
bool ls_ptx_take(struct ls_ptx *t, const char *word);
/* The place in the list of the first modifier that is in it. If there is none, the first gives -1
 * and the second fails. */
int ls_ptx_take_one(struct ls_ptx *t, const char *words);
int ls_ptx_need_one(struct ls_ptx *t, const char *words);
void ls_ptx_need(struct ls_ptx *t, const char *word);
struct ls_ptx_type ls_ptx_take_type(struct ls_ptx *t, const char *allowed);
enum ls_ptx_space ls_ptx_take_space(struct ls_ptx *t);
/* 1 unless there is a .v2, .v4 or .v8. */
unsigned ls_ptx_take_lanes(struct ls_ptx *t);
void ls_ptx_need_operands(const struct ls_ptx *t, unsigned least, unsigned most);
/* What follows the bar in the first operand, or NULL. */
const struct ls_ptx_operand *ls_ptx_take_second(struct ls_ptx *t);

/* symbols.c */

struct ls_ptx_symbol *ls_ptx_declare(struct ls_ptx *t, const char *name,
                                     enum ls_ptx_symbol_kind kind);
void ls_ptx_declare_register(struct ls_ptx *t, const struct ls_ptx_variable *variable);
/* The first may give NULL. */
struct ls_ptx_symbol *ls_ptx_look_up(struct ls_ptx *t, const char *name);
struct ls_ptx_symbol *ls_ptx_symbol_of(struct ls_ptx *t, const struct ls_ptx_operand *operand);
LLVMValueRef ls_ptx_get(struct ls_ptx_symbol *reg, LLVMTypeRef type);
void ls_ptx_set(struct ls_ptx *t, struct ls_ptx_symbol *reg, LLVMValueRef value);
/* At a function's end, once every block has its terminator. */
void ls_ptx_store_registers(struct ls_ptx *t);

/* operands.c */

LLVMTypeRef ls_ptx_llvm_type(struct ls_ptx_type type);
LLVMValueRef ls_ptx_constant(const struct ls_ptx *t, const struct ls_ptx_operand *operand,
                             struct ls_ptx_type type);
LLVMValueRef ls_ptx_read(struct ls_ptx *t, const struct ls_ptx_operand *operand,
                         struct ls_ptx_type type);
void ls_ptx_write(struct ls_ptx *t, const struct ls_ptx_operand *operand, struct ls_ptx_type type,
                  LLVMValueRef value);
/* For loads, stores and conversions, whose registers may be wider than the type. */
LLVMValueRef ls_ptx_read_narrow(struct ls_ptx *t, const struct ls_ptx_operand *operand,
                                struct ls_ptx_type type);
void ls_ptx_write_narrow(struct ls_ptx *t, const struct ls_ptx_operand *operand,
                         struct ls_ptx_type type, LLVMValueRef value);
/* The `count` elements of a vector or a vector register. Any operand is its own one element. */
const struct ls_ptx_operand *ls_ptx_elements(struct ls_ptx *t, const struct ls_ptx_operand *operand,
                                             unsigned count);
uint64_t ls_ptx_literal(const struct ls_ptx *t, unsigned index, uint64_t most);
/* An address of the space as a flat pointer: from its bits, and from an operand in brackets. */
LLVMValueRef ls_ptx_pointer(LLVMValueRef bits, enum ls_ptx_space space);
LLVMValueRef ls_ptx_address(struct ls_ptx *t, const struct ls_ptx_operand *operand,
                            enum ls_ptx_space space);
LLVMTypeRef ls_ptx_pointer_type(enum ls_ptx_space space);

static inline LLVMValueRef
ls_ptx_in(struct ls_ptx *t, unsigned index, struct ls_ptx_type type)
{
    return ls_ptx_read(t, t->operands[index], type);
}

static inline void
ls_ptx_out(struct ls_ptx *t, struct ls_ptx_type type, LLVMValueRef value)
{
    ls_ptx_write(t, t->operands[0], type, value);
}

/* shorthand.c */

#define LS_VALUES(...) (LLVMValueRef[]){__VA_ARGS__}, LS_COUNT_OF(((LLVMValueRef[]){__VA_ARGS__}))

/* Calls a function of the device library. The first adds the prefix of devlib/ptx.h. */
#define LS_PTX_CALL(name, result, ...) ls_ptx_call("__ls_ptx_" name, result, LS_VALUES(__VA_ARGS__))
LLVMValueRef ls_ptx_call(const char *name, LLVMTypeRef result, LLVMValueRef *arguments,
                         unsigned count);
/* Calls llvm.NAME, which is overloaded on the type of its first argument. */
#define LS_PTX_LLVM(name, ...) ls_ptx_intrinsic(name, LS_VALUES(__VA_ARGS__))
LLVMValueRef ls_ptx_intrinsic(const char *name, LLVMValueRef *arguments, unsigned count);

LLVMTypeRef ls_ptx_bits(unsigned count);
LLVMValueRef ls_ptx_like(LLVMValueRef model, int64_t number);
LLVMValueRef ls_ptx_resize(LLVMValueRef value, unsigned bits, bool is_signed);
/* As ls_build_conversion, but it takes back a bitcast. */
LLVMValueRef ls_ptx_as(LLVMValueRef value, LLVMTypeRef type);
LLVMValueRef ls_ptx_compare(LLVMIntPredicate predicate, LLVMValueRef a, LLVMValueRef b);
LLVMValueRef ls_ptx_select(LLVMValueRef condition, LLVMValueRef then, LLVMValueRef otherwise);
LLVMValueRef ls_ptx_extreme(bool largest, bool is_signed, LLVMValueRef a, LLVMValueRef b);
/* To the range of an integer type, which may be wider or narrower than the value. */
LLVMValueRef ls_ptx_clamp(LLVMValueRef value, bool is_signed, struct ls_ptx_type range);
/* Field `index` of those of `bits` bits; and the value that has `count` such, the lowest first. */
LLVMValueRef ls_ptx_field(LLVMValueRef whole, unsigned bits, unsigned index);
LLVMValueRef ls_ptx_pack(const LLVMValueRef *fields, unsigned count);
LLVMValueRef ls_ptx_vector(const LLVMValueRef *elements, unsigned count);
LLVMValueRef ls_ptx_element(LLVMValueRef vector, unsigned index);

/* variables.c */

/* Of the shared, the constant or the global space. */
LLVMValueRef ls_ptx_add_variable(struct ls_ptx *t, const struct ls_ptx_variable *variable);
void ls_ptx_initialize(struct ls_ptx *t, struct ls_ptx_symbol *symbol);
/* In the variable's own space. */
LLVMValueRef ls_ptx_variable_address(const struct ls_ptx_symbol *symbol);

/* functions.c */

LLVMTypeRef ls_ptx_function_type(const struct ls_ptx_function *function);
LLVMValueRef ls_ptx_add_function(struct ls_ptx *t, const struct ls_ptx_function *source);
void ls_ptx_define_function(struct ls_ptx *t, const struct ls_ptx_symbol *symbol);
void ls_ptx_build_return(struct ls_ptx *t);
/* What a call passes for a parameter, and what it does with a result. */
LLVMValueRef ls_ptx_read_argument(struct ls_ptx *t, const struct ls_ptx_operand *operand,
                                  const struct ls_ptx_variable *parameter, LLVMTypeRef type);
void ls_ptx_write_argument(struct ls_ptx *t, const struct ls_ptx_operand *operand,
                           const struct ls_ptx_variable *parameter, LLVMValueRef value);

/* lines.c */

void ls_ptx_begin_lines(const struct ls_ptx *t, LLVMValueRef function);
void ls_ptx_note_location(const struct ls_ptx *t, const struct ls_ptx_statement *location);
/* Gives the builder the location of the statement being translated. */
void ls_ptx_locate(const struct ls_ptx *t);
void ls_ptx_finish_lines(void);

/* depots.c */

void ls_ptx_split_depot(const struct ls_ptx_tree *tree, struct ls_ptx_statement *body);

/* special_registers.c: NULL if the name is none. */

LLVMValueRef ls_ptx_special_register(struct ls_ptx *t, const struct ls_ptx_operand *operand);

/* control.c */

LLVMBasicBlockRef ls_ptx_block_of(struct ls_ptx_symbol *label);

/* barriers.c: the bit of the barrier, if the instruction gives one a number of threads. */

uint32_t ls_ptx_counted_barrier(const struct ls_ptx_instruction *instruction);

/* instructions.c */

void ls_ptx_translate_instruction(struct ls_ptx *t, const struct ls_ptx_instruction *instruction);

#endif

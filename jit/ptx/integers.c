/* integers.c: integer arithmetic.
 *
 * As in the hardware, a subtraction adds the complement, so the flag that it leaves is set when
 * nothing was borrowed. */
#include "jit/ptx/instructions.h"

enum part { LOW, HIGH, WIDE };

#define WORDS "u32 s32 u64 s64"

static LLVMValueRef
add(LLVMValueRef a, LLVMValueRef b)
{
    return LLVMBuildAdd(LS_B, a, b, "");
}

/* Sets the flag if the instruction has .cc. */
static LLVMValueRef
add_three(struct ls_ptx *t, LLVMValueRef a, LLVMValueRef b, LLVMValueRef carry, bool sets_flag)
{
    LLVMValueRef partial = add(a, b), sum = add(partial, ls_ptx_as(carry, LLVMTypeOf(a)));
    if (sets_flag)
        ls_ptx_set(t, &t->carry,
                   LLVMBuildOr(LS_B, ls_ptx_compare(LLVMIntULT, partial, a),
                               ls_ptx_compare(LLVMIntULT, sum, partial), ""));
    return sum;
}

static bool
take_saturation(struct ls_ptx *t, struct ls_ptx_type type)
{
    return ls_ptx_is_signed(type) && type.bits == 32 && ls_ptx_take(t, "sat");
}

void
ls_ptx_integer_add(struct ls_ptx *t)
{
    bool subtracts = t->variant == LLVMFSub, carries = ls_ptx_take(t, "cc");
    struct ls_ptx_type type = ls_ptx_take_type(t, carries ? WORDS : LS_PTX_INTEGERS);
    LLVMValueRef a = ls_ptx_in(t, 1, type), b = ls_ptx_in(t, 2, type), result;
    if (carries)
        result = add_three(t, a, subtracts ? LLVMBuildNot(LS_B, b, "") : b,
                           ls_integer(ls_ir.i1, subtracts), true);
    else if (take_saturation(t, type))
        result = LS_PTX_LLVM(subtracts ? "llvm.ssub.sat" : "llvm.sadd.sat", a, b);
    else
        result = subtracts ? LLVMBuildSub(LS_B, a, b, "") : add(a, b);
    ls_ptx_out(t, type, result);
}

void
ls_ptx_add_with_carry(struct ls_ptx *t)
{
    struct ls_ptx_type type = ls_ptx_take_type(t, WORDS);
    LLVMValueRef a = ls_ptx_in(t, 1, type), b = ls_ptx_in(t, 2, type);
    ls_ptx_out(t, type,
               add_three(t, a, t->variant ? LLVMBuildNot(LS_B, b, "") : b,
                         ls_ptx_get(&t->carry, ls_ir.i1), ls_ptx_take(t, "cc")));
}

static LLVMValueRef
product(struct ls_ptx *t, struct ls_ptx_type type, enum part part)
{
    LLVMValueRef a = ls_ptx_in(t, 1, type), b = ls_ptx_in(t, 2, type);
    bool is_signed = ls_ptx_is_signed(type);
    if (part == LOW)
        return LLVMBuildMul(LS_B, a, b, "");
    if (type.bits == 64)
        return LS_PTX_CALL("high_product", ls_ir.i64, a, b, ls_i32(is_signed));
    LLVMValueRef wide = LLVMBuildMul(LS_B, ls_ptx_resize(a, 2 * type.bits, is_signed),
                                     ls_ptx_resize(b, 2 * type.bits, is_signed), "");
    return part == WIDE ? wide : ls_ptx_field(wide, type.bits, 1);
}

static LLVMValueRef
accumulate(struct ls_ptx *t, struct ls_ptx_type type, enum part part, LLVMValueRef product)
{
    if (t->count < 4)
        return product;
    LLVMValueRef c = ls_ptx_in(t, 3, type);
    return part == HIGH && take_saturation(t, type) ? LS_PTX_LLVM("llvm.sadd.sat", product, c)
                                                    : add(product, c);
}

void
ls_ptx_integer_multiply(struct ls_ptx *t)
{
    bool carries = t->count == 4 && ls_ptx_take(t, "cc");
    enum part part = (enum part)ls_ptx_need_one(t, carries ? "lo hi" : "lo hi wide");
    struct ls_ptx_type type = ls_ptx_take_type(t, carries        ? WORDS
                                                  : part == WIDE ? "u16 s16 u32 s32"
                                                                 : LS_PTX_INTEGERS);
    LLVMValueRef result = product(t, type, part);
    type.bits <<= part == WIDE;
    ls_ptx_out(t, type,
               carries ? add_three(t, result, ls_ptx_in(t, 3, type), ls_integer(ls_ir.i1, 0), true)
                       : accumulate(t, type, part, result));
}

void
ls_ptx_multiply_with_carry(struct ls_ptx *t)
{
    struct ls_ptx_type type = ls_ptx_take_type(t, WORDS);
    LLVMValueRef result = product(t, type, (enum part)ls_ptx_need_one(t, "lo hi"));
    LLVMValueRef c = ls_ptx_in(t, 3, type), carry = ls_ptx_get(&t->carry, ls_ir.i1);
    ls_ptx_out(t, type, add_three(t, result, c, carry, ls_ptx_take(t, "cc")));
}

void
ls_ptx_multiply_24(struct ls_ptx *t)
{
    enum part part = (enum part)ls_ptx_need_one(t, "lo hi");
    struct ls_ptx_type type = ls_ptx_take_type(t, "u32 s32");
    LLVMValueRef a = ls_ptx_in(t, 1, type), b = ls_ptx_in(t, 2, type);
    LLVMValueRef result = LS_PTX_CALL("product_24", ls_ir.i32, a, b, ls_i32(ls_ptx_is_signed(type)),
                                      ls_i32(part == HIGH));
    ls_ptx_out(t, type, accumulate(t, type, part, result));
}

/* PTX leaves a division by zero open. The hardware gives all ones. */
void
ls_ptx_integer_divide(struct ls_ptx *t)
{
    static const LLVMOpcode opcodes[2][2] = {{LLVMUDiv, LLVMSDiv}, {LLVMURem, LLVMSRem}};
    struct ls_ptx_type type = ls_ptx_take_type(t, LS_PTX_INTEGERS);
    LLVMValueRef a = ls_ptx_in(t, 1, type), b = ls_ptx_in(t, 2, type);
    if (LLVMIsAConstant(a)) /* or the builder would fold an overflow to poison */
        a = LLVMBuildFreeze(LS_B, a, "");
    LLVMValueRef result =
        LLVMBuildBinOp(LS_B, opcodes[t->variant][ls_ptx_is_signed(type)], a, b, "");
    ls_ptx_out(t, type, ls_ptx_select(LLVMBuildIsNull(LS_B, b, ""), ls_ptx_like(a, -1), result));
}

void
ls_ptx_integer_sign(struct ls_ptx *t)
{
    struct ls_ptx_type type = ls_ptx_take_type(t, "s16 s32 s64");
    LLVMValueRef a = ls_ptx_in(t, 1, type);
    ls_ptx_out(t, type,
               t->variant ? LLVMBuildNeg(LS_B, a, "")
                          : LS_PTX_LLVM("llvm.abs", a, ls_integer(ls_ir.i1, 0)));
}

void
ls_ptx_integer_extreme(struct ls_ptx *t)
{
    struct ls_ptx_type type = ls_ptx_take_type(t, LS_PTX_INTEGERS);
    LLVMValueRef a = ls_ptx_in(t, 1, type), b = ls_ptx_in(t, 2, type);
    ls_ptx_out(t, type, ls_ptx_extreme(t->variant, ls_ptx_is_signed(type), a, b));
}

void
ls_ptx_sum_of_difference(struct ls_ptx *t)
{
    struct ls_ptx_type type = ls_ptx_take_type(t, LS_PTX_INTEGERS);
    LLVMValueRef a = ls_ptx_in(t, 1, type), b = ls_ptx_in(t, 2, type);
    LLVMValueRef larger = ls_ptx_extreme(true, ls_ptx_is_signed(type), a, b);
    LLVMValueRef smaller = ls_ptx_extreme(false, ls_ptx_is_signed(type), a, b);
    LLVMValueRef distance = LLVMBuildSub(LS_B, larger, smaller, "");
    ls_ptx_out(t, type, add(distance, ls_ptx_in(t, 3, type)));
}

void
ls_ptx_dot_product(struct ls_ptx *t)
{
    unsigned count = (unsigned)t->variant;
    unsigned first = count == 2 ? 2 * (unsigned)ls_ptx_need_one(t, "lo hi") : 0;
    struct ls_ptx_type left = ls_ptx_take_type(t, "u32 s32"),
                       right = ls_ptx_take_type(t, "u32 s32");
    LLVMValueRef a = ls_ptx_in(t, 1, left), b = ls_ptx_in(t, 2, right), sum = ls_ptx_in(t, 3, left);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef x = ls_ptx_resize(ls_ptx_field(a, 32 / count, i), 32, ls_ptx_is_signed(left));
        LLVMValueRef y = ls_ptx_resize(ls_ptx_field(b, 8, first + i), 32, ls_ptx_is_signed(right));
        sum = add(sum, LLVMBuildMul(LS_B, x, y, ""));
    }
    ls_ptx_out(t, left, sum);
}

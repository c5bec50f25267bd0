/* bits.c: logic, shifts and bit fields. The longer ones are in devlib/ptx_bits.c. */
#include "jit/ptx/instructions.h"

#define ANY_BITS "b16 b32 b64"

void
ls_ptx_logic(struct ls_ptx *t)
{
    struct ls_ptx_type type = ls_ptx_take_type(t, "pred " ANY_BITS);
    LLVMValueRef a = ls_ptx_in(t, 1, type), b = ls_ptx_in(t, 2, type);
    ls_ptx_out(t, type, LLVMBuildBinOp(LS_B, (LLVMOpcode)t->variant, a, b, ""));
}

void
ls_ptx_invert(struct ls_ptx *t)
{
    struct ls_ptx_type type = ls_ptx_take_type(t, t->variant ? ANY_BITS : "pred " ANY_BITS);
    LLVMValueRef a = ls_ptx_in(t, 1, type);
    ls_ptx_out(t, type,
               t->variant ? ls_ptx_resize(LLVMBuildIsNull(LS_B, a, ""), type.bits, false)
                          : LLVMBuildNot(LS_B, a, ""));
}

/* The upper half of the table is for bits that are set in the first input. */
static LLVMValueRef
look_up(unsigned table, const LLVMValueRef *inputs, unsigned count)
{
    if (count == 0)
        return ls_i32(-(int64_t)(table & 1));
    LLVMValueRef clear = look_up(table, inputs + 1, count - 1);
    LLVMValueRef set = look_up(table >> (1u << (count - 1)), inputs + 1, count - 1);
    LLVMValueRef differs = LLVMBuildXor(LS_B, clear, set, "");
    return LLVMBuildXor(LS_B, clear, LLVMBuildAnd(LS_B, inputs[0], differs, ""), "");
}

void
ls_ptx_truth_table(struct ls_ptx *t)
{
    int joins = ls_ptx_take_one(t, "and or");
    struct ls_ptx_type type = ls_ptx_take_type(t, "b32");
    ls_ptx_need_operands(t, 5 + (joins >= 0), 5 + (joins >= 0));
    LLVMValueRef inputs[3];
    for (unsigned i = 0; i < 3; i++)
        inputs[i] = ls_ptx_in(t, 1 + i, type);
    LLVMValueRef result = look_up((unsigned)ls_ptx_literal(t, 4, 0xff), inputs, 3);
    ls_ptx_out(t, type, result);
    if (joins >= 0 && ls_ptx_take_second(t))
        ls_ptx_write(t, ls_ptx_take_second(t), LS_PRED,
                     LLVMBuildBinOp(LS_B, joins ? LLVMOr : LLVMAnd,
                                    LLVMBuildIsNotNull(LS_B, result, ""), ls_ptx_in(t, 5, LS_PRED),
                                    ""));
}

/* A count beyond the width shifts everything out. */
void
ls_ptx_shift(struct ls_ptx *t)
{
    struct ls_ptx_type type =
        ls_ptx_take_type(t, t->variant ? ANY_BITS : ANY_BITS " " LS_PTX_INTEGERS);
    LLVMValueRef a = ls_ptx_in(t, 1, type), count = ls_ptx_in(t, 2, LS_PTX_TYPE(UNSIGNED, 32));
    LLVMValueRef within = ls_ptx_compare(LLVMIntULT, count, ls_i32(type.bits));
    if (ls_ptx_is_signed(type))
        count = ls_ptx_select(within, count, ls_i32(type.bits - 1));
    LLVMOpcode opcode = t->variant ? LLVMShl : ls_ptx_is_signed(type) ? LLVMAShr : LLVMLShr;
    LLVMValueRef result =
        LLVMBuildBinOp(LS_B, opcode, a, ls_ptx_resize(count, type.bits, false), "");
    ls_ptx_out(t, type,
               ls_ptx_is_signed(type) ? result : ls_ptx_select(within, result, ls_ptx_like(a, 0)));
}

void
ls_ptx_funnel_shift(struct ls_ptx *t)
{
    bool right = ls_ptx_need_one(t, "l r"), clamps = ls_ptx_need_one(t, "wrap clamp");
    struct ls_ptx_type type = ls_ptx_take_type(t, "b32");
    LLVMValueRef low = ls_ptx_in(t, 1, type), high = ls_ptx_in(t, 2, type);
    LLVMValueRef count = ls_ptx_in(t, 3, type);
    LLVMValueRef result = LS_PTX_LLVM(right ? "llvm.fshr" : "llvm.fshl", high, low, count);
    if (clamps)
        result = ls_ptx_select(ls_ptx_compare(LLVMIntULT, count, ls_i32(32)), result,
                               right ? high : low);
    ls_ptx_out(t, type, result);
}

static LLVMValueRef
leading_zeros(LLVMValueRef value)
{
    return ls_ptx_resize(LS_PTX_LLVM("llvm.ctlz", value, ls_integer(ls_ir.i1, 0)), 32, false);
}

void
ls_ptx_count_bits(struct ls_ptx *t)
{
    LLVMValueRef a = ls_ptx_in(t, 1, ls_ptx_take_type(t, "b32 b64"));
    ls_ptx_out(t, LS_B32,
               t->variant ? leading_zeros(a)
                          : ls_ptx_resize(LS_PTX_LLVM("llvm.ctpop", a), 32, false));
}

void
ls_ptx_reverse_bits(struct ls_ptx *t)
{
    struct ls_ptx_type type = ls_ptx_take_type(t, "b32 b64");
    LLVMValueRef a = ls_ptx_in(t, 1, type);
    ls_ptx_out(t, type, LS_PTX_LLVM("llvm.bitreverse", a));
}

/* The highest bit that is not a sign bit, or all ones if there is none. */
void
ls_ptx_find_highest_bit(struct ls_ptx *t)
{
    struct ls_ptx_type type = ls_ptx_take_type(t, "u32 s32 u64 s64");
    LLVMValueRef a = ls_ptx_in(t, 1, type);
    if (ls_ptx_is_signed(type))
        a = LLVMBuildXor(LS_B, a, LLVMBuildAShr(LS_B, a, ls_ptx_like(a, type.bits - 1), ""), "");
    LLVMValueRef above = leading_zeros(a);
    ls_ptx_out(t, LS_B32,
               ls_ptx_take(t, "shiftamt")
                   ? ls_ptx_select(LLVMBuildIsNull(LS_B, a, ""), ls_i32(-1), above)
                   : LLVMBuildSub(LS_B, ls_i32(type.bits - 1), above, ""));
}

/* Calls the library's `name` for the type's size. The first `typed` inputs have the type, and the
 * rest are words. `option` comes last. */
static void
call_library(struct ls_ptx *t, const char *name, struct ls_ptx_type type, unsigned typed,
             int option)
{
    LLVMValueRef arguments[LS_PTX_MAX_OPERANDS];
    for (unsigned i = 1; i < t->count; i++)
        arguments[i - 1] = ls_ptx_in(t, i, i <= typed ? type : LS_B32);
    arguments[t->count - 1] = ls_i32(option);
    ls_ptx_out(t, type,
               ls_ptx_call(ls_format("__ls_ptx_%s_%u", name, type.bits), ls_ptx_bits(type.bits),
                           arguments, t->count));
}

void
ls_ptx_find_nth_bit(struct ls_ptx *t)
{
    call_library(t, "nth_bit", ls_ptx_take_type(t, "b32"), 1, 0);
}

void
ls_ptx_extract_field(struct ls_ptx *t)
{
    struct ls_ptx_type type = ls_ptx_take_type(t, "u32 s32 u64 s64");
    call_library(t, "extract", type, 1, ls_ptx_is_signed(type));
}

void
ls_ptx_insert_field(struct ls_ptx *t)
{
    call_library(t, "insert", ls_ptx_take_type(t, "b32 b64"), 2, 0);
}

void
ls_ptx_make_mask(struct ls_ptx *t)
{
    call_library(t, "mask", ls_ptx_take_type(t, "b32"), 0, ls_ptx_need_one(t, "wrap clamp"));
}

void
ls_ptx_extend_field(struct ls_ptx *t)
{
    struct ls_ptx_type type = ls_ptx_take_type(t, "u32 s32");
    call_library(t, ls_ptx_is_signed(type) ? "sign_extend" : "zero_extend", type, 1,
                 ls_ptx_need_one(t, "wrap clamp"));
}

void
ls_ptx_permute(struct ls_ptx *t)
{
    call_library(t, "permute", ls_ptx_take_type(t, "b32"), 2,
                 1 + ls_ptx_take_one(t, "f4e b4e rc8 ecl ecr rc16"));
}

/* comparisons.c: comparisons, and the choices that depend on them. */
#include "jit/ptx/instructions.h"

#define PLAIN_TYPES "b16 b32 b64 " LS_PTX_INTEGERS " f32 f64"

LLVMIntPredicate
ls_ptx_take_relation(struct ls_ptx *t, bool is_signed)
{
    static const LLVMIntPredicate relations[][2] = {
        {LLVMIntEQ, LLVMIntEQ},   {LLVMIntNE, LLVMIntNE},   {LLVMIntULT, LLVMIntSLT},
        {LLVMIntULE, LLVMIntSLE}, {LLVMIntUGT, LLVMIntSGT}, {LLVMIntUGE, LLVMIntSGE},
    };
    int index =
        ls_ptx_need_one(t, is_signed ? "eq ne lt le gt ge" : "eq ne lt le gt ge lo ls hi hs");
    return relations[index < 6 ? index : index - 4][is_signed];
}

/* Fills in one outcome for each element, and returns how many there are. */
static unsigned
compare(struct ls_ptx *t, LLVMValueRef outcomes[2])
{
    static const LLVMRealPredicate relations[] = {
        LLVMRealOEQ, LLVMRealONE, LLVMRealOLT, LLVMRealOLE, LLVMRealOGT, LLVMRealOGE, LLVMRealUEQ,
        LLVMRealUNE, LLVMRealULT, LLVMRealULE, LLVMRealUGT, LLVMRealUGE, LLVMRealORD, LLVMRealUNO,
    };
    struct ls_ptx_real real = ls_ptx_take_real(t, PLAIN_TYPES " " LS_PTX_HALVES);
    LLVMValueRef a = ls_ptx_in(t, 1, real.type), b = ls_ptx_in(t, 2, real.type);
    if (!ls_ptx_is_float(real.type)) {
        outcomes[0] = ls_ptx_compare(ls_ptx_take_relation(t, ls_ptx_is_signed(real.type)), a, b);
        return 1;
    }
    int index = ls_ptx_need_one(t, "eq ne lt le gt ge equ neu ltu leu gtu geu num nan");
    for (unsigned i = 0; i < ls_ptx_element_count(real.type); i++) {
        LLVMValueRef x = ls_ptx_real_operand(real, a, i), y = ls_ptx_real_operand(real, b, i);
        outcomes[i] = LLVMBuildFCmp(LS_B, relations[index], x, y, "");
    }
    return ls_ptx_element_count(real.type);
}

static void
join_with_third(struct ls_ptx *t, LLVMValueRef *outcomes, unsigned count)
{
    static const LLVMOpcode opcodes[] = {LLVMAnd, LLVMOr, LLVMXor};
    if (t->count < 4)
        return;
    LLVMOpcode opcode = opcodes[ls_ptx_need_one(t, "and or xor")];
    LLVMValueRef c = ls_ptx_in(t, 3, LS_PRED);
    for (unsigned i = 0; i < count; i++)
        outcomes[i] = LLVMBuildBinOp(LS_B, opcode, outcomes[i], c, "");
}

void
ls_ptx_set_predicate(struct ls_ptx *t)
{
    LLVMValueRef outcomes[2];
    const struct ls_ptx_operand *second = ls_ptx_take_second(t);
    if (compare(t, outcomes) == 1 && second)
        outcomes[1] = LLVMBuildNot(LS_B, outcomes[0], "");
    join_with_third(t, outcomes, second ? 2 : 1);
    ls_ptx_out(t, LS_PRED, outcomes[0]);
    if (second)
        ls_ptx_write(t, second, LS_PRED, outcomes[1]);
}

/* True is all ones in an integer, and 1.0 otherwise. */
void
ls_ptx_set_value(struct ls_ptx *t)
{
    struct ls_ptx_type type = ls_ptx_take_type(t, "u16 s16 u32 s32 f32 " LS_PTX_HALVES);
    LLVMValueRef outcomes[2];
    unsigned count = compare(t, outcomes);
    if (count == 2 ? type.bits != 32 : type.is_pair)
        ls_ptx_fail(t, "the two types do not go together");
    join_with_third(t, outcomes, count);
    int64_t truth = !ls_ptx_is_float(type)       ? -1
                    : type.kind == LS_PTX_BFLOAT ? 0x3f80
                    : ls_ptx_is_half(type)       ? 0x3c00
                                                 : 0x3f800000;
    LLVMTypeRef element = ls_ptx_bits(type.bits / count);
    for (unsigned i = 0; i < count; i++)
        outcomes[i] =
            ls_ptx_select(outcomes[i], ls_integer(element, truth), LLVMConstNull(element));
    ls_ptx_out(t, type, ls_ptx_pack(outcomes, count));
}

void
ls_ptx_select_by_predicate(struct ls_ptx *t)
{
    struct ls_ptx_type type = ls_ptx_take_type(t, PLAIN_TYPES);
    LLVMValueRef a = ls_ptx_in(t, 1, type), b = ls_ptx_in(t, 2, type);
    ls_ptx_out(t, type, ls_ptx_select(ls_ptx_in(t, 3, LS_PRED), a, b));
}

void
ls_ptx_select_by_sign(struct ls_ptx *t)
{
    struct ls_ptx_type type = ls_ptx_take_type(t, PLAIN_TYPES);
    struct ls_ptx_real test = ls_ptx_take_real(t, "s32 f32");
    LLVMValueRef a = ls_ptx_in(t, 1, type), b = ls_ptx_in(t, 2, type);
    LLVMValueRef c = ls_ptx_in(t, 3, test.type), zero = LLVMConstNull(LLVMTypeOf(c));
    LLVMValueRef holds =
        ls_ptx_is_float(test.type)
            ? LLVMBuildFCmp(LS_B, LLVMRealOGE, ls_ptx_real_operand(test, c, 0), zero, "")
            : ls_ptx_compare(LLVMIntSGE, c, zero);
    ls_ptx_out(t, type, ls_ptx_select(holds, a, b));
}

/* Zero counts as normal. */
void
ls_ptx_test_class(struct ls_ptx *t)
{
    static const int kinds[] = {0x1f8, 0x204, 0x3fc, 0x003, 0x168, 0x090};
    int index = ls_ptx_need_one(t, "finite infinite number notanumber normal subnormal");
    struct ls_ptx_type type = ls_ptx_take_type(t, "f32 f64");
    LLVMValueRef a = ls_ptx_in(t, 1, type);
    ls_ptx_out(t, LS_PRED,
               ls_ptx_call(ls_format("__ls_llvm_amdgcn_class_f%u", type.bits), ls_ir.i1,
                           LS_VALUES(a, ls_i32(kinds[index]))));
}

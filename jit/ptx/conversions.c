/* conversions.c: cvt. */
#include "jit/ptx/instructions.h"

#define SCALARS "u8 s8 " LS_PTX_INTEGERS " f16 bf16 f32 f64"

struct conversion {
    struct ls_ptx *t;
    struct ls_ptx_real to, from;
    int whole; /* which integer rounding, or -1 */
    bool stays_finite;
};

static LLVMValueRef
between_integers(const struct conversion *c, LLVMValueRef x)
{
    bool is_signed = ls_ptx_is_signed(c->from.type);
    return ls_ptx_resize(c->to.sat ? ls_ptx_clamp(x, is_signed, c->to.type) : x, c->to.type.bits,
                         is_signed);
}

static LLVMValueRef
round_to_whole(const struct conversion *c, LLVMValueRef x)
{
    static const char *const names[] = {"llvm.roundeven", "llvm.trunc", "llvm.ceil", "llvm.floor"};
    return ls_ptx_intrinsic(names[c->whole], &x, 1);
}

/* front/define_arithmetic.c makes it saturate. A NaN gives 0, or the top bit alone where the
 * hardware works in 64 bits. */
static LLVMValueRef
to_integer(const struct conversion *c, LLVMValueRef x)
{
    struct ls_ptx_type type = c->to.type;
    bool is_signed = ls_ptx_is_signed(type);
    if (c->whole < 0)
        ls_ptx_fail(c->t, "it needs an integer rounding, such as .rzi");
    x = ls_ptx_real_operand(c->from, x, 0);
    if (LLVMIsAConstant(x)) /* or the builder would fold an overflow to poison */
        x = LLVMBuildFreeze(LS_B, x, "");
    LLVMValueRef whole = c->whole == LS_PTX_RZ ? x : round_to_whole(c, x);
    LLVMValueRef result = LLVMBuildCast(LS_B, is_signed ? LLVMFPToSI : LLVMFPToUI, whole,
                                        type.bits == 64 ? ls_ir.i64 : ls_ir.i32, "");
    result = ls_ptx_resize(ls_ptx_clamp(result, is_signed, type), type.bits, is_signed);
    if (type.bits < 64 && c->from.type.bits < 64)
        return result;
    return ls_ptx_select(LLVMBuildFCmp(LS_B, LLVMRealUNO, x, x, ""),
                         ls_ptx_like(result, (int64_t)(1ull << (type.bits - 1))), result);
}

static void
need_rounding(const struct conversion *c)
{
    if (c->to.rounding == LS_PTX_UNSTATED)
        ls_ptx_fail(c->t, "it needs a rounding modifier, such as .rn");
}

/* From a float or a double. */
static LLVMValueRef
to_half(const struct conversion *c, LLVMValueRef x)
{
    enum ls_ptx_rounding rounding = c->to.rounding == LS_PTX_UNSTATED ? LS_PTX_RN : c->to.rounding;
    if (LLVMTypeOf(x) == ls_ir.f32 && rounding == LS_PTX_RN && !c->stays_finite)
        return ls_ptx_real_result(c->to, x);
    x = LLVMBuildFPCast(LS_B, x, ls_ir.f64, "");
    return ls_ptx_half_result(c->to, LS_PTX_CALL("round_to_half", ls_ir.i16, x,
                                                 ls_i32(c->to.type.kind == LS_PTX_BFLOAT),
                                                 ls_i32(rounding), ls_i32(c->stays_finite)));
}

static LLVMValueRef
directed(const struct conversion *c, LLVMValueRef x, char from_letter)
{
    const char *name =
        ls_format("__ocml_cvt%s_f%u_%c%u", ls_ptx_rounding_name(c->to.rounding), c->to.type.bits,
                  from_letter, (unsigned)ls_size_of(LLVMTypeOf(x)) * 8);
    return ls_ptx_call(name, ls_ptx_llvm_type(c->to.type), &x, 1);
}

static LLVMValueRef
from_integer(const struct conversion *c, LLVMValueRef x)
{
    bool is_signed = ls_ptx_is_signed(c->from.type);
    unsigned bits = c->from.type.bits;
    LLVMOpcode opcode = is_signed ? LLVMSIToFP : LLVMUIToFP;
    need_rounding(c);
    x = ls_ptx_resize(x, bits < 32 ? 32 : bits, is_signed);
    if (ls_ptx_is_half(c->to.type))
        return to_half(
            c, bits == 64 ? LS_PTX_CALL("round_to_odd", ls_ir.f64, x, ls_i32(is_signed))
                          : LLVMBuildCast(LS_B, opcode, x, bits < 32 ? ls_ir.f32 : ls_ir.f64, ""));
    x = c->to.rounding == LS_PTX_RN || bits < c->to.type.bits
            ? LLVMBuildCast(LS_B, opcode, x, ls_ptx_llvm_type(c->to.type), "")
            : directed(c, x, is_signed ? 's' : 'u');
    return c->to.sat ? ls_ptx_real_result(c->to, x) : x;
}

/* A NaN keeps its payload between float and double, and from bfloat to float. */
static LLVMValueRef
between_reals(const struct conversion *c, LLVMValueRef x)
{
    struct ls_ptx_type to = c->to.type, from = c->from.type;
    bool is_plain = !c->from.ftz && !c->to.sat && c->whole < 0;
    if (from.bits == 32 && to.bits >= 32 && is_plain)
        return LLVMBuildFPCast(LS_B, x, ls_ptx_llvm_type(to), "");
    x = ls_ptx_real_operand(c->from, x, 0);
    if (from.bits == 32 && to.bits == 64)
        x = ls_ptx_real_result(c->from, x);
    if (c->whole >= 0)
        x = round_to_whole(c, x);
    if (to.bits < from.bits)
        need_rounding(c);
    if (ls_ptx_is_half(to) && to.kind == LS_PTX_FLOAT && from.bits == 64 && !c->to.sat)
        return LS_PTX_CALL("keep_payload", ls_ir.i16, to_half(c, x), x);
    if (ls_ptx_is_half(to))
        return to_half(c, x);
    x = from.bits == 64 && to.bits == 32 && c->to.rounding > LS_PTX_RN
            ? directed(c, x, 'f')
            : LLVMBuildFPCast(LS_B, x, ls_ptx_llvm_type(to), "");
    if (!c->to.sat && (from.bits == 64 || from.kind == LS_PTX_BFLOAT))
        return c->to.ftz ? ls_ptx_flush(x) : x;
    return ls_ptx_real_result(c->to, x);
}

static void
pack_integers(struct ls_ptx *t)
{
    ls_ptx_need(t, "sat");
    struct ls_ptx_type to = ls_ptx_take_type(t, "u2 s2 u4 s4 u8 s8 u16 s16");
    struct ls_ptx_type from = ls_ptx_take_type(t, "s32");
    unsigned count = to.bits == 16 ? 3 : 4;
    ls_ptx_need_operands(t, count, count);
    LLVMValueRef fields[2];
    for (unsigned i = 0; i < 2; i++)
        fields[i] =
            ls_ptx_resize(ls_ptx_clamp(ls_ptx_in(t, 2 - i, from), true, to), to.bits, false);
    LLVMValueRef result = ls_ptx_resize(ls_ptx_pack(fields, 2), 32, false);
    if (count == 4) {
        LLVMValueRef rest = ls_ptx_in(t, 3, ls_ptx_take_type(t, "b32"));
        result = LLVMBuildOr(LS_B, result, LLVMBuildShl(LS_B, rest, ls_i32(2 * to.bits), ""), "");
    }
    ls_ptx_out(t, LS_B32, result);
}

static void
take_modifiers(struct conversion *c)
{
    struct ls_ptx *t = c->t;
    struct ls_ptx_type to = c->to.type, from = c->from.type;
    bool to_real = ls_ptx_is_float(to), from_real = ls_ptx_is_float(from);
    bool to_single = to_real && to.bits == 32 && !to.is_pair,
         from_single = from_real && from.bits == 32;
    bool same = to.kind == from.kind && to.bits == from.bits && !to.is_pair;
    if (from_real && (!to_real || same))
        c->whole = ls_ptx_take_one(t, "rni rzi rpi rmi");
    else if (to_real)
        c->to.rounding = ls_ptx_take_rounding(t);
    bool ftz = (to_single || from_single) && ls_ptx_take(t, "ftz");
    c->to.ftz = ftz && to_single;
    c->from.ftz = ftz && from_single && !(to_real && ls_ptx_is_half(to)); /* as measured */
    c->to.sat = to.kind != LS_PTX_BFLOAT && ls_ptx_take(t, "sat");
    c->to.relu = to_real && ls_ptx_is_half(to) && from_single && ls_ptx_take(t, "relu");
    c->stays_finite = to_real && ls_ptx_is_half(to) && from_single && ls_ptx_take(t, "satfinite");
}

void
ls_ptx_convert(struct ls_ptx *t)
{
    if (ls_ptx_take(t, "pack")) {
        pack_integers(t);
        return;
    }
    struct conversion c = {.t = t, .to.rounding = LS_PTX_UNSTATED, .whole = -1};
    c.to.type = ls_ptx_take_type(t, SCALARS " f16x2 bf16x2 tf32");
    c.from.type =
        ls_ptx_take_type(t, c.to.type.is_pair || c.to.type.kind == LS_PTX_TF32 ? "f32" : SCALARS);
    ls_ptx_need_operands(t, 2 + c.to.type.is_pair, 2 + c.to.type.is_pair);
    if (c.to.type.kind == LS_PTX_TF32) {
        ls_ptx_need(t, "rna");
        LLVMValueRef a = ls_ptx_in(t, 1, c.from.type), finite = ls_i32(ls_ptx_take(t, "satfinite"));
        ls_ptx_out(t, LS_B32, LS_PTX_CALL("to_tf32", ls_ir.i32, a, finite));
        return;
    }
    take_modifiers(&c);
    if (c.to.type.is_pair) {
        c.to.type = (struct ls_ptx_type){c.to.type.kind, 16, false};
        LLVMValueRef halves[2];
        for (unsigned i = 0; i < 2; i++) /* the first source goes in the upper half */
            halves[i] = between_reals(&c, ls_ptx_in(t, 2 - i, c.from.type));
        ls_ptx_out(t, LS_B32, ls_ptx_pack(halves, 2));
        return;
    }
    LLVMValueRef x = ls_ptx_read_narrow(t, t->operands[1], c.from.type);
    if (ls_ptx_is_float(c.from.type))
        x = ls_ptx_is_float(c.to.type) ? between_reals(&c, x) : to_integer(&c, x);
    else
        x = ls_ptx_is_float(c.to.type) ? from_integer(&c, x) : between_integers(&c, x);
    ls_ptx_write_narrow(t, t->operands[0], c.to.type, x);
}

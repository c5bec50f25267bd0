/* video.c: the video instructions, which work on bytes and halves of words. Each computes its
 * result exactly, in a wider integer, and then saturates, merges or accumulates it. */
#include "jit/ptx/instructions.h"

#include <string.h>

struct video {
    struct ls_ptx *t;
    struct ls_ptx_type result, sources[2];
    LLVMIntPredicate relation;
    bool saturates, clamps_count;
};

struct part {
    unsigned bits, index;
};

static struct video
take_video(struct ls_ptx *t, bool compares)
{
    struct video v = {.t = t, .result = LS_PTX_TYPE(UNSIGNED, 32)};
    if (!compares)
        v.result = ls_ptx_take_type(t, "u32 s32");
    for (unsigned i = 0; i < 2; i++)
        v.sources[i] = ls_ptx_take_type(t, "u32 s32");
    if (compares)
        v.relation = ls_ptx_take_relation(t, true);
    v.saturates = !compares && ls_ptx_take(t, "sat");
    return v;
}

/* The operand without its selector and its sign. */
static struct ls_ptx_operand *
bare(const struct ls_ptx_operand *operand, bool may_negate)
{
    struct ls_ptx_operand *copy = memcpy(LS_NEW(struct ls_ptx_operand, 1), operand, sizeof *copy);
    copy->selector = NULL;
    copy->negated &= !may_negate;
    return copy;
}

static struct part
part_of(const struct ls_ptx *t, const struct ls_ptx_operand *operand)
{
    const char *selector = operand->selector;
    if (!selector)
        return (struct part){32, 0};
    struct part part = {*selector == 'b' ? 8 : 16, (unsigned)(selector[1] - '0')};
    if (strlen(selector) != 2 || !strchr("bh", *selector) || part.index >= 32 / part.bits)
        ls_ptx_fail(t, ".%.60s selects no part of a word", selector);
    return part;
}

static LLVMValueRef
read_part(const struct video *v, unsigned source, unsigned bits, bool may_negate)
{
    const struct ls_ptx_operand *operand = v->t->operands[1 + source];
    struct part part = part_of(v->t, operand);
    LLVMValueRef word = ls_ptx_read(v->t, bare(operand, may_negate), LS_B32);
    return ls_ptx_resize(ls_ptx_field(word, part.bits, part.index), bits,
                         ls_ptx_is_signed(v->sources[source]));
}

static LLVMValueRef
compute(const struct video *v, LLVMValueRef a, LLVMValueRef b)
{
    LLVMValueRef one = ls_ptx_like(a, 1), sum;
    switch ((enum ls_video_operation)v->t->variant) {
    case LS_VIDEO_ADD:
        return LLVMBuildAdd(LS_B, a, b, "");
    case LS_VIDEO_SUBTRACT:
        return LLVMBuildSub(LS_B, a, b, "");
    case LS_VIDEO_AVERAGE: /* halves round away from zero */
        sum = LLVMBuildAdd(LS_B, a, b, "");
        sum = ls_ptx_select(ls_ptx_compare(LLVMIntSLT, sum, ls_ptx_like(a, 0)), sum,
                            LLVMBuildAdd(LS_B, sum, one, ""));
        return LLVMBuildAShr(LS_B, sum, one, "");
    case LS_VIDEO_DISTANCE:
        return LS_PTX_LLVM("llvm.abs", LLVMBuildSub(LS_B, a, b, ""), ls_integer(ls_ir.i1, 0));
    case LS_VIDEO_MIN:
    case LS_VIDEO_MAX:
        return ls_ptx_extreme(v->t->variant == LS_VIDEO_MAX, true, a, b);
    case LS_VIDEO_SET:
        return ls_ptx_as(ls_ptx_compare(v->relation, a, b), LLVMTypeOf(a));
    default:
        b = v->clamps_count ? ls_ptx_extreme(false, false, b, ls_ptx_like(b, 32))
                            : LLVMBuildAnd(LS_B, b, ls_ptx_like(b, 31), "");
        return LLVMBuildBinOp(LS_B, v->t->variant == LS_VIDEO_LEFT ? LLVMShl : LLVMAShr, a, b, "");
    }
}

static LLVMValueRef
saturated(const struct video *v, LLVMValueRef exact, unsigned bits)
{
    return v->saturates
               ? ls_ptx_clamp(exact, true, (struct ls_ptx_type){v->result.kind, bits, false})
               : exact;
}

static LLVMValueRef
merge(LLVMValueRef word, LLVMValueRef value, struct part part)
{
    int64_t shift = part.bits * part.index, mask = ((1ll << part.bits) - 1) << shift;
    value = LLVMBuildShl(LS_B, ls_ptx_resize(value, 32, false), ls_i32(shift), "");
    return LLVMBuildOr(LS_B, LLVMBuildAnd(LS_B, word, ls_i32(~mask), ""),
                       LLVMBuildAnd(LS_B, value, ls_i32(mask), ""), "");
}

void
ls_ptx_video(struct ls_ptx *t)
{
    struct video v = take_video(t, t->variant == LS_VIDEO_SET);
    if (t->variant == LS_VIDEO_LEFT || t->variant == LS_VIDEO_RIGHT)
        v.clamps_count = ls_ptx_need_one(t, "wrap clamp");
    struct part part = part_of(t, t->operands[0]);
    int second = part.bits == 32 ? ls_ptx_take_one(t, "add min max") : -1;
    unsigned count = second >= 0 || part.bits < 32 ? 4 : 3;
    ls_ptx_need_operands(t, count, count);

    LLVMValueRef a = read_part(&v, 0, 64, false), b = read_part(&v, 1, 64, false);
    LLVMValueRef result = saturated(&v, compute(&v, a, b), part.bits);
    if (second >= 0) {
        LLVMValueRef c = ls_ptx_resize(ls_ptx_in(t, 3, LS_B32), 64, ls_ptx_is_signed(v.result));
        result = second == 0 ? LLVMBuildAdd(LS_B, result, c, "")
                             : ls_ptx_extreme(second == 2, true, result, c);
    } else if (count == 4) {
        result = merge(ls_ptx_in(t, 3, LS_B32), result, part);
    }
    ls_ptx_write(t, bare(t->operands[0], false), LS_B32, ls_ptx_resize(result, 32, false));
}

void
ls_ptx_video_multiply(struct ls_ptx *t)
{
    struct video v = take_video(t, false);
    bool negates = t->operands[1]->negated != t->operands[2]->negated;
    bool subtracts = t->operands[3]->negated;
    bool is_signed =
        ls_ptx_is_signed(v.sources[0]) || ls_ptx_is_signed(v.sources[1]) || negates || subtracts;
    LLVMValueRef a = read_part(&v, 0, 128, true), b = read_part(&v, 1, 128, true);
    LLVMValueRef c =
        ls_ptx_resize(ls_ptx_read(t, bare(t->operands[3], true), LS_B32), 128, is_signed);
    LLVMValueRef result = LLVMBuildMul(LS_B, a, b, "");
    result = LLVMBuildAdd(LS_B, negates ? LLVMBuildNeg(LS_B, result, "") : result,
                          subtracts ? LLVMBuildNeg(LS_B, c, "") : c, "");
    result = LLVMBuildAdd(LS_B, result, ls_ptx_like(a, ls_ptx_take(t, "po")), "");
    int scale = ls_ptx_take_one(t, "shr7 shr15");
    result = LLVMBuildAShr(LS_B, result, ls_ptx_like(a, scale < 0 ? 0 : 7 + 8 * scale), "");
    v.result.kind = is_signed ? LS_PTX_SIGNED : LS_PTX_UNSIGNED;
    ls_ptx_out(t, LS_B32, ls_ptx_resize(saturated(&v, result, 32), 32, false));
}

/* A selector's digits, the highest lane's first. Each is below `limit`. */
static const char *
digits_of(const struct ls_ptx *t, unsigned index, unsigned lanes, unsigned limit)
{
    static const char *const usual[2][3] = {{"h10", "h10", "h32"}, {"b3210", "b3210", "b7654"}};
    const char *selector = t->operands[index]->selector;
    selector = selector ? selector : usual[lanes == 4][index];
    size_t count = strspn(selector + 1, ls_format("%.*s", (int)limit, "01234567"));
    if (*selector != *usual[lanes == 4][0] || selector[1 + count] ||
        (index ? count != lanes : !count))
        ls_ptx_fail(t, ".%.60s is not a selector that fits here", selector);
    return selector + 1;
}

void
ls_ptx_video_packed(struct ls_ptx *t)
{
    unsigned lanes = strchr(t->instruction->name, '4') ? 4 : 2, bits = 32 / lanes;
    struct video v = take_video(t, t->variant == LS_VIDEO_SET);
    bool accumulates = !v.saturates && ls_ptx_take(t, "add");
    const char *chosen = digits_of(t, 0, lanes, lanes);
    LLVMValueRef words[2], result = ls_ptx_in(t, 3, LS_B32);
    for (unsigned i = 0; i < 2; i++)
        words[i] = ls_ptx_read(t, bare(t->operands[1 + i], false), LS_B32);
    for (unsigned lane = 0; lane < lanes; lane++) {
        LLVMValueRef x[2];
        for (unsigned i = 0; i < 2; i++) {
            unsigned from =
                (unsigned)(digits_of(t, 1 + i, lanes, 2 * lanes)[lanes - 1 - lane] - '0');
            x[i] = ls_ptx_resize(ls_ptx_field(words[from >= lanes], bits, from % lanes), 32,
                                 ls_ptx_is_signed(v.sources[i]));
        }
        if (!strchr(chosen, (int)('0' + lane)))
            continue;
        LLVMValueRef value = saturated(&v, compute(&v, x[0], x[1]), bits);
        result = accumulates ? LLVMBuildAdd(LS_B, result, value, "")
                             : merge(result, value, (struct part){bits, lane});
    }
    ls_ptx_write(t, bare(t->operands[0], false), LS_B32, result);
}

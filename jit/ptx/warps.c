/* warps.c: the instructions by which lanes exchange values (see devlib/ptx_warp.c). The old forms,
 * which have no member mask, mean the lanes that are active. */
#include "jit/ptx/instructions.h"

static LLVMValueRef
active_lanes(void)
{
    return ls_ptx_resize(ls_build_primitive(LS_BALLOT, (LLVMValueRef[]){ls_integer(ls_ir.i1, 1)}),
                         32, false);
}

void
ls_ptx_name_members(LLVMValueRef mask)
{
    ls_build_primitive(LS_NAME_LANES, (LLVMValueRef[]){ls_ptx_resize(mask, 128, false)});
}

/* `count` is how many other operands there are. */
static LLVMValueRef
take_members(struct ls_ptx *t, unsigned count)
{
    bool has_mask = ls_ptx_take(t, "sync");
    ls_ptx_need_operands(t, count + has_mask, count + has_mask);
    return has_mask ? ls_ptx_in(t, count, LS_B32) : active_lanes();
}

void
ls_ptx_active_mask(struct ls_ptx *t)
{
    ls_ptx_out(t, ls_ptx_take_type(t, "b32"), active_lanes());
}

void
ls_ptx_shuffle(struct ls_ptx *t)
{
    LLVMValueRef members = take_members(t, 4),
                 mode = ls_i32(ls_ptx_need_one(t, "up down bfly idx"));
    struct ls_ptx_type type = ls_ptx_take_type(t, "b32");
    LLVMValueRef a = ls_ptx_in(t, 1, type), b = ls_ptx_in(t, 2, type), c = ls_ptx_in(t, 3, type);
    LLVMValueRef source = LS_PTX_CALL("shuffle_source", ls_ir.i32, mode, b, c);
    LLVMValueRef in_range = LS_PTX_CALL("shuffle_is_in_range", ls_ir.i1, mode, source, c);
    source = ls_ptx_select(in_range, source, ls_build_primitive(LS_LANE_ID, NULL));
    ls_ptx_name_members(members);
    ls_ptx_out(t, type, ls_build_primitive(LS_SHUFFLE, (LLVMValueRef[]){a, source}));
    if (ls_ptx_take_second(t))
        ls_ptx_write(t, ls_ptx_take_second(t), LS_PRED, in_range);
}

void
ls_ptx_vote(struct ls_ptx *t)
{
    enum { BALLOT, ANY, ALL, UNANIMOUS };
    LLVMValueRef members = take_members(t, 2), a = ls_ptx_in(t, 1, LS_PRED);
    int mode = ls_ptx_need_one(t, "ballot any all uni");
    struct ls_ptx_type type = ls_ptx_take_type(t, mode == BALLOT ? "b32" : "pred");
    LLVMValueRef result =
        LS_PTX_CALL("ballot", ls_ir.i32, members, mode == ALL ? LLVMBuildNot(LS_B, a, "") : a);
    if (mode != BALLOT)
        result = ls_ptx_compare(mode == ANY ? LLVMIntNE : LLVMIntEQ, result, ls_i32(0));
    if (mode == UNANIMOUS) {
        LLVMValueRef against = LS_PTX_CALL("ballot", ls_ir.i32, members, LLVMBuildNot(LS_B, a, ""));
        result = LLVMBuildOr(LS_B, result, LLVMBuildIsNull(LS_B, against, ""), "");
    }
    ls_ptx_out(t, type, result);
}

void
ls_ptx_match(struct ls_ptx *t)
{
    bool all = ls_ptx_need_one(t, "any all");
    LLVMValueRef members = take_members(t, 2);
    struct ls_ptx_type type = ls_ptx_take_type(t, "b32 b64");
    LLVMValueRef a = ls_ptx_in(t, 1, type), lanes = NULL;
    for (unsigned word = 0; word < type.bits / 32; word++) {
        LLVMValueRef same = ls_ptx_call(all ? "__ls_ptx_match_all" : "__ls_ptx_match_any",
                                        ls_ir.i32, LS_VALUES(members, ls_ptx_field(a, 32, word)));
        lanes = lanes ? LLVMBuildAnd(LS_B, lanes, same, "") : same;
    }
    ls_ptx_out(t, LS_B32, lanes);
    if (all && ls_ptx_take_second(t))
        ls_ptx_write(t, ls_ptx_take_second(t), LS_PRED, LLVMBuildIsNotNull(LS_B, lanes, ""));
}

void
ls_ptx_reduce(struct ls_ptx *t)
{
    static const char *const names[] = {"add", "min", "max", "and", "or", "xor"};
    LLVMValueRef members = take_members(t, 2);
    int operation = ls_ptx_need_one(t, "add min max and or xor");
    struct ls_ptx_type type = ls_ptx_take_type(t, operation < 3 ? "u32 s32" : "b32");
    const char *name = ls_format("__ls_ptx_reduce_%s%s",
                                 operation && ls_ptx_is_signed(type) ? "s" : "", names[operation]);
    LLVMValueRef a = ls_ptx_in(t, 1, type);
    ls_ptx_out(t, type, ls_ptx_call(name, ls_ir.i32, LS_VALUES(members, a)));
}

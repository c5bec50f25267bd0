/* widen_indices.c: proves that index arithmetic does not wrap, where its flags allow.
 *
 * The extension of an affine value is only affine if no lane has wrapped, which otherwise costs a
 * check at every access. Arithmetic that cannot overflow commutes with extension, so the extension
 * moves to the leaves, where alignment makes it exact:
 *
 *     sext (add nsw (mul nsw y, n), x)    =>    add (sext (mul nsw y, n)), (sext x)
 */
#include "jit/simt/shapes.h"

enum { MAX_DEPTH = 12 };

struct widening {
    const struct ls_shapes *shapes;
    bool is_signed;
    LLVMTypeRef type;
};

static bool
cannot_overflow(const struct widening *widening, LLVMValueRef value)
{
    LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
    if (opcode == LLVMOr)
        return LLVMGetIsDisjoint(value);
    return (opcode == LLVMAdd || opcode == LLVMSub || opcode == LLVMMul || opcode == LLVMShl) &&
           (widening->is_signed ? LLVMGetNSW(value) : LLVMGetNUW(value));
}

static bool
can_widen(const struct widening *widening, LLVMValueRef value, unsigned depth)
{
    if (ls_extends_exactly(widening->shapes, value))
        return true;
    return depth < MAX_DEPTH && cannot_overflow(widening, value) &&
           can_widen(widening, LLVMGetOperand(value, 0), depth + 1) &&
           can_widen(widening, LLVMGetOperand(value, 1), depth + 1);
}

/* Each wide operation stands beside the narrow one, so what was outside a loop stays there. */
static LLVMValueRef
widen(const struct widening *widening, LLVMValueRef value, LLVMValueRef user)
{
    if (ls_extends_exactly(widening->shapes, value)) {
        ls_build_before(user);
        return LLVMBuildIntCast2(LS_B, value, widening->type, widening->is_signed, "");
    }
    LLVMValueRef a = widen(widening, LLVMGetOperand(value, 0), value);
    LLVMValueRef b = widen(widening, LLVMGetOperand(value, 1), value);
    ls_build_before(value);
    return LLVMBuildBinOp(LS_B, ls_opcode(value) == LLVMOr ? LLVMAdd : ls_opcode(value), a, b, "");
}

static void
widen_extension(const struct ls_shapes *shapes, LLVMValueRef extension,
                struct ls_list *replacements)
{
    LLVMValueRef narrow = LLVMGetOperand(extension, 0);
    struct widening widening = {shapes, ls_is_signed_extension(extension), LLVMTypeOf(extension)};
    if (!can_widen(&widening, narrow, 0)) {
        widening.is_signed = ls_opcode(extension) == LLVMSExt;
        if (!can_widen(&widening, narrow, 0))
            return;
    }
    ls_list_add(replacements, widen(&widening, narrow, extension));
    ls_list_add(replacements, extension);
}

void
ls_widen_indices(struct ls_kernel *kernel)
{
    struct ls_list replacements = {0}; /* made last, since the analysis knows only the old values */
    ls_each_function (function) {
        if (LLVMIsDeclaration(function))
            continue;
        const struct ls_shapes *shapes =
            ls_analyze_shapes(ls_flow_of(function), kernel->facts.width);
        ls_each_instruction (instruction, function)
            if ((LLVMIsASExtInst(instruction) || LLVMIsAZExtInst(instruction)) &&
                ls_shape_of(shapes, instruction).kind == LS_WRAPPED)
                widen_extension(shapes, instruction, &replacements);
    }
    if (replacements.count == 0)
        return;
    for (LLVMValueRef extension; (extension = ls_list_pop(&replacements));)
        ls_replace(extension, ls_list_pop(&replacements));
    ls_run_passes("function(dce)", NULL);
}

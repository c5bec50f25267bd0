/* shorthand.c: small pieces of IR that many instructions need (see translator.h). */
#include "jit/ptx/translator.h"

#include <string.h>

LLVMValueRef
ls_ptx_call(const char *name, LLVMTypeRef result, LLVMValueRef *arguments, unsigned count)
{
    LLVMTypeRef types[LS_PTX_MAX_ELEMENTS];
    for (unsigned i = 0; i < count; i++)
        types[i] = LLVMTypeOf(arguments[i]);
    LLVMTypeRef type = LLVMFunctionType(result, types, count, false);
    LLVMValueRef function = LLVMGetOrInsertFunction(ls_ir.module, name, strlen(name), type);
    return LLVMBuildCall2(LS_B, type, function, arguments, count, "");
}

LLVMValueRef
ls_ptx_intrinsic(const char *name, LLVMValueRef *arguments, unsigned count)
{
    LLVMTypeRef type = LLVMTypeOf(arguments[0]);
    return ls_build_intrinsic(name, &type, 1, arguments, count);
}

LLVMTypeRef
ls_ptx_bits(unsigned count)
{
    return LLVMIntTypeInContext(ls_ir.context, count);
}

LLVMValueRef
ls_ptx_like(LLVMValueRef model, int64_t number)
{
    return ls_integer(LLVMTypeOf(model), number);
}

LLVMValueRef
ls_ptx_resize(LLVMValueRef value, unsigned bits, bool is_signed)
{
    return LLVMBuildIntCast2(LS_B, value, ls_ptx_bits(bits), is_signed, "");
}

LLVMValueRef
ls_ptx_as(LLVMValueRef value, LLVMTypeRef type)
{
    if (LLVMIsABitCastInst(value) && LLVMTypeOf(LLVMGetOperand(value, 0)) == type)
        return LLVMGetOperand(value, 0);
    return ls_build_conversion(value, type);
}

LLVMValueRef
ls_ptx_compare(LLVMIntPredicate predicate, LLVMValueRef a, LLVMValueRef b)
{
    return LLVMBuildICmp(LS_B, predicate, a, b, "");
}

LLVMValueRef
ls_ptx_select(LLVMValueRef condition, LLVMValueRef then, LLVMValueRef otherwise)
{
    if (LLVMIsAConstantInt(condition))
        return LLVMIsNull(condition) ? otherwise : then;
    return LLVMBuildSelect(LS_B, condition, then, otherwise, "");
}

LLVMValueRef
ls_ptx_extreme(bool largest, bool is_signed, LLVMValueRef a, LLVMValueRef b)
{
    static const char *const names[] = {"llvm.umin", "llvm.umax", "llvm.smin", "llvm.smax"};
    return LS_PTX_LLVM(names[2 * is_signed + largest], a, b);
}

LLVMValueRef
ls_ptx_clamp(LLVMValueRef value, bool is_signed, struct ls_ptx_type range)
{
    unsigned own = LLVMGetIntTypeWidth(LLVMTypeOf(value)) - is_signed;
    unsigned bits = range.bits - ls_ptx_is_signed(range);
    if (is_signed && !ls_ptx_is_signed(range))
        value = ls_ptx_extreme(true, true, value, ls_ptx_like(value, 0));
    if (bits >= own)
        return value;
    int64_t most = (int64_t)((1ull << bits) - 1);
    if (is_signed && ls_ptx_is_signed(range))
        value = ls_ptx_extreme(true, true, value, ls_ptx_like(value, ~most));
    return ls_ptx_extreme(false, is_signed, value, ls_ptx_like(value, most));
}

LLVMValueRef
ls_ptx_field(LLVMValueRef whole, unsigned bits, unsigned index)
{
    if (index)
        whole = LLVMBuildLShr(LS_B, whole, ls_ptx_like(whole, (int64_t)bits * index), "");
    return ls_ptx_resize(whole, bits, false);
}

LLVMValueRef
ls_ptx_pack(const LLVMValueRef *fields, unsigned count)
{
    if (count == 1)
        return fields[0];
    unsigned bits = LLVMGetIntTypeWidth(LLVMTypeOf(fields[0]));
    LLVMValueRef whole = ls_ptx_resize(fields[0], bits * count, false);
    for (unsigned i = 1; i < count; i++) {
        LLVMValueRef field = ls_ptx_resize(fields[i], bits * count, false);
        field = LLVMBuildShl(LS_B, field, ls_ptx_like(field, (int64_t)bits * i), "");
        whole = LLVMBuildOr(LS_B, whole, field, "");
    }
    return whole;
}

LLVMValueRef
ls_ptx_vector(const LLVMValueRef *elements, unsigned count)
{
    LLVMValueRef vector = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(elements[0]), count));
    for (unsigned i = 0; i < count; i++)
        vector = LLVMBuildInsertElement(LS_B, vector, elements[i], ls_i32(i), "");
    return vector;
}

LLVMValueRef
ls_ptx_element(LLVMValueRef vector, unsigned index)
{
    return LLVMBuildExtractElement(LS_B, vector, ls_i32(index), "");
}

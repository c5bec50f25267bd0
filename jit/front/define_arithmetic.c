/* define_arithmetic.c: gives the GPU's result where C leaves it open and x86 has another.
 *
 *  - Integer division carries on after x / 0 and INT_MIN / -1, where x86 raises SIGFPE. The
 *    result is unspecified, as it is on the device.
 *  - A shift takes its count modulo the width.
 *  - A conversion from floating point to integer saturates, and turns NaN into 0.
 *
 * It runs before the optimiser, which would take these cases for impossible. */
#include "jit/front/front.h"

#include <math.h>

static LLVMValueRef
equals(LLVMValueRef a, LLVMValueRef b)
{
    return LLVMBuildICmp(LS_B, LLVMIntEQ, a, b, "");
}

static unsigned
width_of(LLVMTypeRef type)
{
    return LLVMGetIntTypeWidth(ls_element_type(type));
}

static LLVMValueRef
most_negative(LLVMTypeRef type)
{
    return LLVMBuildShl(LS_B, ls_integer(type, 1), ls_integer(type, width_of(type) - 1), "");
}

static void
guard_division(LLVMValueRef division, bool is_signed)
{
    LLVMValueRef divisor = LLVMGetOperand(division, 1);
    LLVMTypeRef type = LLVMTypeOf(division);
    int64_t known;
    if (ls_constant_value(divisor, &known) && known != 0 && known != -1)
        return;
    divisor = LLVMBuildFreeze(LS_B, divisor, "");
    LLVMValueRef traps = equals(divisor, ls_integer(type, 0));
    if (is_signed) {
        LLVMValueRef overflows =
            LLVMBuildAnd(LS_B, equals(divisor, ls_integer(type, -1)),
                         equals(LLVMGetOperand(division, 0), most_negative(type)), "");
        traps = LLVMBuildOr(LS_B, traps, overflows, "");
    }
    LLVMSetOperand(division, 1, LLVMBuildSelect(LS_B, traps, ls_integer(type, 1), divisor, ""));
}

static void
wrap_shift_count(LLVMValueRef shift)
{
    LLVMTypeRef type = LLVMTypeOf(shift);
    if (ls_is_power_of_two(width_of(type)))
        LLVMSetOperand(
            shift, 1,
            LLVMBuildAnd(LS_B, LLVMGetOperand(shift, 1), ls_integer(type, width_of(type) - 1), ""));
}

static LLVMValueRef
choose_if(LLVMRealPredicate predicate, LLVMValueRef x, double bound, LLVMValueRef then,
          LLVMValueRef otherwise)
{
    LLVMTypeRef type = LLVMTypeOf(x);
    LLVMValueRef limit = ls_constant_like(LLVMConstReal(ls_element_type(type), bound), type);
    return LLVMBuildSelect(LS_B, LLVMBuildFCmp(LS_B, predicate, x, limit, ""), then, otherwise, "");
}

/* The device converts to 32 bits at least, and then truncates. */
static void
saturate_conversion(LLVMValueRef conversion, bool is_signed)
{
    LLVMValueRef x = LLVMGetOperand(conversion, 0);
    LLVMTypeRef wanted = LLVMTypeOf(conversion);
    LLVMTypeRef type = width_of(wanted) < 32 ? ls_shaped_like(ls_ir.i32, wanted) : wanted;
    if (ls_size_of(ls_element_type(LLVMTypeOf(x))) < 4)
        x = LLVMBuildFPExt(LS_B, x, ls_shaped_like(ls_ir.f32, wanted), "");

    double top = ldexp(1, (int)width_of(type) - is_signed);
    LLVMValueRef zero = ls_integer(type, 0), least = is_signed ? most_negative(type) : zero;
    LLVMValueRef result = LLVMBuildCast(LS_B, ls_opcode(conversion), x, type, "");
    result = choose_if(LLVMRealOGE, x, top, LLVMBuildNot(LS_B, least, ""), result);
    result = choose_if(LLVMRealOGT, x, is_signed ? -top : 0, result, least);
    if (is_signed)
        result = choose_if(LLVMRealUNO, x, 0, zero, result);
    ls_replace(conversion, LLVMBuildIntCast2(LS_B, result, wanted, false, ""));
}

static void
define(LLVMValueRef instruction)
{
    LLVMOpcode opcode = ls_opcode(instruction);
    ls_build_before(instruction);
    if (opcode == LLVMUDiv || opcode == LLVMURem)
        guard_division(instruction, false);
    else if (opcode == LLVMSDiv || opcode == LLVMSRem)
        guard_division(instruction, true);
    else if (opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr)
        wrap_shift_count(instruction);
    else if (opcode == LLVMFPToSI || opcode == LLVMFPToUI)
        saturate_conversion(instruction, opcode == LLVMFPToSI);
}

void
ls_define_arithmetic(struct ls_kernel *kernel)
{
    (void)kernel;
    ls_each_function (function)
        ls_each_instruction (instruction, function)
            define(instruction);
}

/* lower_addresses.c: address arithmetic that means the same under the host's data layout.
 *
 * Every getelementptr gets a single 64-bit index over an array of bytes, with the constant part
 * last. Pointers to shared and private memory have 32 bits on the device and 64 here, so where
 * their bits show (in memory, or as integers) they are offsets from the start of their space. */
#include "jit/front/front.h"

static void
flatten(LLVMValueRef gep)
{
    if (ls_is_vector(LLVMTypeOf(gep)))
        return;
    const struct ls_step *steps = ls_steps(gep);
    LLVMValueRef address = LLVMGetOperand(gep, 0);
    uint64_t constant = 0;
    for (int i = 0; i + 1 < LLVMGetNumOperands(gep); i++) {
        constant += (uint64_t)steps[i].constant;
        if (!steps[i].index)
            continue;
        LLVMValueRef index = LLVMBuildIntCast2(LS_B, steps[i].index, ls_ir.i64, true, "");
        address = LLVMBuildGEP2(LS_B, LLVMArrayType2(ls_ir.i8, (uint64_t)steps[i].stride), address,
                                &index, 1, "");
    }
    ls_replace(gep, constant ? ls_build_offset(address, ls_i64((int64_t)constant)) : address);
}

static bool
is_short_pointer(LLVMTypeRef type)
{
    return ls_is_pointer(type) && (LLVMGetPointerAddressSpace(type) == LS_SPACE_SHARED ||
                                   LLVMGetPointerAddressSpace(type) == LS_SPACE_PRIVATE);
}

static LLVMValueRef
build_space_start(LLVMTypeRef type)
{
    if (LLVMGetPointerAddressSpace(type) == LS_SPACE_SHARED)
        return ls_build_primitive(LS_SHARED_BASE, NULL);
    return ls_build_frame_load(ls_build_primitive(LS_FRAME, NULL), LS_IN_FRAME(stack),
                               ls_ir.pointer);
}

static LLVMValueRef
build_bits(LLVMValueRef pointer)
{
    LLVMValueRef address =
        ls_build_conversion(ls_build_conversion(pointer, ls_ir.pointer), ls_ir.i64);
    LLVMValueRef start = ls_build_conversion(build_space_start(LLVMTypeOf(pointer)), ls_ir.i64);
    return ls_build_conversion(LLVMBuildSub(LS_B, address, start, ""), ls_ir.i32);
}

static LLVMValueRef
build_pointer(LLVMValueRef bits, LLVMTypeRef type)
{
    LLVMValueRef offset = LLVMBuildSExt(LS_B, ls_build_conversion(bits, ls_ir.i32), ls_ir.i64, "");
    return ls_build_conversion(ls_build_offset(build_space_start(type), offset), type);
}

static void
lower(LLVMValueRef instruction)
{
    LLVMOpcode opcode = ls_opcode(instruction);
    if (LLVMGetNumOperands(instruction) == 0)
        return;
    LLVMValueRef first = LLVMGetOperand(instruction, 0);
    LLVMTypeRef type = LLVMTypeOf(instruction);
    ls_build_before(instruction);
    if (opcode == LLVMGetElementPtr)
        flatten(instruction);
    else if (opcode == LLVMPtrToInt && is_short_pointer(LLVMTypeOf(first)))
        ls_replace(instruction, ls_build_conversion(build_bits(first), type));
    else if (opcode == LLVMIntToPtr && is_short_pointer(type))
        ls_replace(instruction, build_pointer(first, type));
    else if (opcode == LLVMLoad && is_short_pointer(type))
        ls_replace(
            instruction,
            build_pointer(ls_build_load(ls_ir.i32, first, LLVMGetAlignment(instruction)), type));
    else if (opcode == LLVMStore && is_short_pointer(LLVMTypeOf(first)))
        LLVMSetOperand(instruction, 0, build_bits(first));
}

void
ls_lower_addresses(struct ls_kernel *kernel)
{
    (void)kernel;
    ls_each_function (function)
        ls_each_instruction (instruction, function)
            lower(instruction);
}

/* buffers.c: buffer resources become 128-bit integers. LLVM models them as pointers of their own
 * address space, and on the host every pointer has 64 bits. The device library already takes them
 * as integers, so what is left are the ways between making one and using it. */
#include "jit/amdgpu/amdgpu.h"

enum { RESOURCE_SPACE = 8, FAT_POINTER_SPACE = 7 };

static bool
is_in_space(LLVMValueRef value, unsigned space)
{
    return LLVMTypeOf(value) == LLVMPointerTypeInContext(ls_ir.context, space);
}

static LLVMValueRef bits_of(LLVMValueRef resource, LLVMValueRef user, struct ls_map *known);

static LLVMValueRef
rebuild(LLVMValueRef resource, LLVMValueRef user, struct ls_map *known)
{
    LLVMValueRef arms[2];
    switch (ls_opcode(resource)) {
    case LLVMIntToPtr:
        if (LLVMIsAInstruction(resource))
            ls_build_before(resource);
        return ls_build_conversion(LLVMGetOperand(resource, 0), ls_ir.i128);
    case LLVMLoad:
        ls_build_before(resource);
        return ls_build_load(ls_ir.i128, LLVMGetOperand(resource, 0), 1);
    case LLVMFreeze:
        return bits_of(LLVMGetOperand(resource, 0), user, known);
    case LLVMSelect:
        for (unsigned i = 0; i < 2; i++)
            arms[i] = bits_of(LLVMGetOperand(resource, i + 1), user, known);
        ls_build_before(resource);
        return LLVMBuildSelect(LS_B, LLVMGetOperand(resource, 0), arms[0], arms[1], "");
    case LLVMPHI:
        ls_build_before(resource);
        return LLVMBuildPhi(LS_B, ls_ir.i128, "");
    default:
        if (!LLVMIsConstant(resource))
            ls_refuse_at(user, LS_JIT_UNSUPPORTED,
                         "this way of passing a buffer resource is not supported");
        return LLVMConstNull(ls_ir.i128);
    }
}

static LLVMValueRef
bits_of(LLVMValueRef resource, LLVMValueRef user, struct ls_map *known)
{
    LLVMValueRef bits = ls_map_get(known, resource);
    if (bits)
        return bits;
    bits = rebuild(resource, user, known);
    ls_map_put(known, resource, bits);
    for (unsigned i = 0; LLVMIsAPHINode(resource) && i < LLVMCountIncoming(resource); i++)
        ls_add_incoming(bits, bits_of(LLVMGetIncomingValue(resource, i), user, known),
                        LLVMGetIncomingBlock(resource, i));
    return bits;
}

void
ls_amdgpu_lower_buffers(struct ls_kernel *kernel)
{
    (void)kernel;
    struct ls_map known = {0};
    struct ls_list all = ls_all_instructions();
    for (LLVMValueRef user; (user = ls_list_pop(&all));) {
        if (is_in_space(user, FAT_POINTER_SPACE))
            ls_refuse_at(user, LS_JIT_UNSUPPORTED,
                         "pointers into buffer resources are not supported");
        if ((!LLVMIsAPtrToIntInst(user) && !LLVMIsAStoreInst(user)) ||
            !is_in_space(LLVMGetOperand(user, 0), RESOURCE_SPACE))
            continue;
        LLVMValueRef bits = bits_of(LLVMGetOperand(user, 0), user, &known);
        ls_build_before(user);
        if (LLVMIsAStoreInst(user))
            LLVMSetOperand(user, 0, bits);
        else
            LLVMReplaceAllUsesWith(user, ls_build_conversion(bits, LLVMTypeOf(user)));
    }
    if (known.count)
        ls_run_passes("function(adce)", NULL);
}

/* lower_intrinsics.c: leaves only intrinsics that compute a value from their operands. Hints go,
 * copies become loads and stores, and every way of stopping becomes a call of the host. */
#include "jit/front/front.h"

static bool
calls_any(LLVMValueRef call, const char *const *prefixes)
{
    for (; *prefixes; prefixes++)
        if (ls_calls_intrinsic(call, *prefixes))
            return true;
    return false;
}

#define CALLS_ANY(call, ...) calls_any(call, (const char *const[]){__VA_ARGS__, NULL})

static void
lower_call(LLVMValueRef call)
{
    ls_build_before(call);
    if (CALLS_ANY(call, "llvm.lifetime.", "llvm.assume", "llvm.experimental.noalias.",
                  "llvm.prefetch", "llvm.invariant.", "llvm.sideeffect", "llvm.donothing",
                  "llvm.stacksave", "llvm.stackrestore", "llvm.fake.use", "llvm.var.annotation")) {
        ls_replace(call, LLVMGetFirstUse(call) ? LLVMConstNull(LLVMTypeOf(call)) : NULL);
    } else if (CALLS_ANY(call, "llvm.canonicalize.", "llvm.launder.", "llvm.strip.invariant.",
                         "llvm.arithmetic.fence", "llvm.ptr.annotation", "llvm.annotation")) {
        ls_replace(call, LLVMGetOperand(call, 0));
    } else if (CALLS_ANY(call, "llvm.trap", "llvm.debugtrap", "llvm.ubsantrap")) {
        ls_build_service(LS_SERVICE_TRAP, NULL, 0);
        ls_replace(call, NULL);
    } else if (CALLS_ANY(call, "llvm.memcpy", "llvm.memmove", "llvm.memset")) {
        ls_expand_memory_intrinsic(call);
    }
}

static void
trap_if_reached(LLVMValueRef unreachable)
{
    LLVMValueRef before = LLVMGetPreviousInstruction(unreachable);
    if (before && ls_primitive_of(before) == LS_SERVICE) {
        unsigned service = ls_constant_argument(before, LS_SERVICE_PROBE);
        if (service == LS_SERVICE_ASSERT || service == LS_SERVICE_TRAP)
            return;
    }
    ls_build_before(unreachable);
    LLVMValueRef reason =
        LLVMBuildGlobalString(LS_B, "control reached code with undefined behaviour", "");
    ls_build_service(LS_SERVICE_TRAP, &reason, 1);
}

void
ls_lower_intrinsics(struct ls_kernel *kernel)
{
    (void)kernel;
    struct ls_list all = ls_all_instructions();
    for (size_t i = 0; i < all.count; i++)
        if (LLVMIsAUnreachableInst(all.items[i]))
            trap_if_reached(all.items[i]);
        else if (ls_calls_intrinsic(all.items[i], "llvm."))
            lower_call(all.items[i]);
}

/* lower_arguments.c: the kernel reads its parameters from the packed argument buffer. */
#include "jit/front/front.h"

void
ls_lower_arguments(struct ls_kernel *kernel)
{
    LLVMValueRef function = kernel->function;
    uint32_t size, alignment;
    const struct ls_argument *places = ls_lay_out_arguments(function, &size, &alignment);
    ls_build_at_start(function);
    LLVMValueRef buffer = ls_build_primitive(LS_ARGUMENTS, NULL);
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        LLVMValueRef parameter = LLVMGetParam(function, i);
        if (!LLVMGetFirstUse(parameter))
            continue;
        LLVMValueRef address = ls_build_offset(buffer, ls_i64(places[i].offset));
        LLVMReplaceAllUsesWith(parameter, ls_get_attribute(function, i + 1, "byref")
                                              ? ls_build_conversion(address, LLVMTypeOf(parameter))
                                              : ls_build_load(LLVMTypeOf(parameter), address, 1));
    }
}

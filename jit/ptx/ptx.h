/* ptx.h: the PTX front end. A module is translated once, when it is described, into IR of the same
 * form as HIP's. The passes then finish, for each kernel, what needs its calls inlined. */
#ifndef LS_PTX_H
#define LS_PTX_H

#include "jit/compiler/compiler.h"

/* Makes the translation the current module, and returns the highest target that the text names. */
uint32_t ls_ptx_translate(const struct ls_request *request);

void ls_ptx_recover_pointers(struct ls_kernel *kernel);
void ls_ptx_settle_nans(struct ls_kernel *kernel);
void ls_ptx_restore_guards(struct ls_kernel *kernel);
void ls_ptx_rebase_counters(struct ls_kernel *kernel);

/* What the translation leaves for those passes. */
#define LS_PTX_RESULT "ls.ptx.result"   /* a float that is the GPU's one NaN, if it is a NaN */
#define LS_PTX_OPERAND "ls.ptx.operand" /* a float whose bits do not matter, if it is a NaN */

static inline LLVMValueRef
ls_ptx_nan(void)
{
    return LLVMConstBitCast(ls_i32(INT32_MAX), ls_ir.f32);
}

#endif

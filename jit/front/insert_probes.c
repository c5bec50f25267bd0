/* insert_probes.c: announces every access to the host before it happens, one lane at a time. A
 * block that faulted is replayed with this code, to learn which thread it was. */
#include "jit/front/front.h"

void
ls_insert_probes(struct ls_kernel *kernel)
{
    (void)kernel;
    struct ls_list all = ls_all_instructions();
    for (LLVMValueRef access; (access = ls_list_pop(&all));) {
        int operand = ls_address_operand(access);
        if (operand < 0)
            continue;
        ls_build_before(access);
        LLVMValueRef facts[] = {
            LLVMGetOperand(access, (unsigned)operand),
            ls_i64((int64_t)LLVMStoreSizeOfType(ls_ir.layout, ls_accessed_type(access))),
            ls_i64(!LLVMIsALoadInst(access)),
        };
        ls_build_service(LS_SERVICE_PROBE, facts, LS_COUNT_OF(facts));
    }
}

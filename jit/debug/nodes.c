/* nodes.c: see debug.h. */
#include "jit/debug/debug.h"

struct ls_list
ls_node_operands(LLVMMetadataRef node)
{
    LLVMValueRef value = LLVMMetadataAsValue(ls_ir.context, node);
    unsigned count = LLVMGetMDNodeNumOperands(value);
    LLVMValueRef *operands = LS_NEW(LLVMValueRef, count);
    LLVMGetMDNodeOperands(value, operands);
    struct ls_list list = {0};
    for (unsigned i = 0; i < count; i++)
        ls_list_add(&list, operands[i] ? LLVMValueAsMetadata(operands[i]) : NULL);
    return list;
}

LLVMMetadataRef
ls_node_operand(LLVMMetadataRef node, enum ls_node_operand which)
{
    struct ls_list operands = ls_node_operands(node);
    return which < operands.count ? operands.items[which] : NULL;
}

void
ls_set_node_operand(LLVMMetadataRef node, enum ls_node_operand which, LLVMMetadataRef value)
{
    LLVMReplaceMDNodeOperandWith(LLVMMetadataAsValue(ls_ir.context, node), which, value);
}

/* written_pointers.c: which of its arguments a kernel may write through. If that accounts for all
 * its writes, a listener knows at the launch which allocations will only be read. */
#include "jit/probe/probes.h"

static struct ls_map seen;

static uint32_t
offset_of_parameter(const struct ls_kernel *kernel, LLVMValueRef value)
{
    uint32_t size, alignment;
    const struct ls_argument *places = ls_lay_out_arguments(kernel->function, &size, &alignment);
    for (unsigned i = 0; i < LLVMCountParams(kernel->function); i++)
        if (LLVMGetParam(kernel->function, i) == value && places[i].size >= sizeof(uint64_t))
            return places[i].offset;
    return LS_UNKNOWN_POINTER;
}

static uint32_t
offset_among_arguments(const struct ls_kernel *kernel, LLVMValueRef root)
{
    while (LLVMIsAIntToPtrInst(root) || LLVMIsAPtrToIntInst(root))
        root = ls_strip_offsets(LLVMGetOperand(root, 0), NULL);
    if (!LLVMIsALoadInst(root))
        return offset_of_parameter(kernel, root);
    int64_t offset;
    LLVMValueRef whole = ls_strip_offsets(ls_accessed_address(root), &offset);
    uint32_t start = offset_of_parameter(kernel, whole);
    bool is_field = ls_space_of_pointer(whole) == LS_MEMORY_SPACE_ARGUMENT &&
                    ls_is_beyond_doubt(root) && ls_size_of(LLVMTypeOf(root)) == sizeof(uint64_t);
    return is_field && start != LS_UNKNOWN_POINTER ? start + (uint32_t)offset : LS_UNKNOWN_POINTER;
}

void
ls_note_written_pointer(const struct ls_kernel *kernel, LLVMValueRef pointer)
{
    enum ls_memory_space space = ls_space_of_pointer(pointer);
    LLVMValueRef root = ls_strip_offsets(pointer, NULL);
    if (space == LS_MEMORY_SPACE_SHARED || space == LS_MEMORY_SPACE_PRIVATE ||
        space == LS_MEMORY_SPACE_ARGUMENT || LLVMIsAConstant(root) || !ls_map_mark(&seen, root))
        return;
    if (LLVMIsAPHINode(root) || LLVMIsASelectInst(root)) {
        for (int i = LLVMIsASelectInst(root) ? 1 : 0; i < LLVMGetNumOperands(root); i++)
            ls_note_written_pointer(kernel, LLVMGetOperand(root, (unsigned)i));
        return;
    }
    ls_add_probe((struct ls_probe){.kind = LS_PROBE_WRITES_THROUGH,
                                   .object = offset_among_arguments(kernel, root)});
}
